using static Wakefx.Native;

namespace Wakefx;

/// <summary>A moment of a world, kept in memory.</summary>
public sealed class Snapshot : IDisposable
{
    private readonly World _world;
    private readonly Handle _handle;

    /// <summary>Keeps the present moment.</summary>
    public Snapshot(World world)
    {
        _world = world;
        _handle = new Handle(wake_snapshot_create(world.Handle), wake_snapshot_destroy);
        world.Check(_handle.IsInvalid ? Status.ErrorMemory : Status.Ok);
        Take();
    }

    /// <summary>Keeps the present moment in place of the last. It allocates only if the world has grown.</summary>
    public void Take() => _world.Check(wake_snapshot_take(_world.Handle, _handle));

    /// <summary>Returns the world to that moment. Things made since then are gone, so drop them.</summary>
    public void Restore() => _world.Check(wake_snapshot_restore(_world.Handle, _handle));

    public void Dispose() => _handle.Dispose();
}

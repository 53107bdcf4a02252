using static Wakefx.Native;

namespace Wakefx;

/// <summary>A moment of a world, kept in memory.</summary>
public sealed class Snapshot : IDisposable
{
    private readonly World _world;
    private readonly Handle _handle;

    internal Snapshot(World world) => (_world, _handle) = (world, world.Made(wake_snapshot_create(world.Handle), wake_snapshot_destroy));

    // Another world's textures have other handles.
    internal Handle HandleIn(World world) => world == _world ? _handle : throw new ArgumentException("The snapshot belongs to another world.");

    public void Dispose() => _handle.Dispose();
}

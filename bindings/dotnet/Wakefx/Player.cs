using System.Numerics;

using static Wakefx.Native;

namespace Wakefx;

/// <summary>A scene at play in a world. It lasts until it or that world is disposed.</summary>
public sealed unsafe class Player : IDisposable
{
    private IntPtr _pointer;

    internal Player(World world, IntPtr pointer)
    {
        (World, _pointer) = (world, pointer);
        world.Players.Add(pointer);
    }

    public World World { get; }

    private IntPtr Pointer => World.Handle.IsClosed || _pointer == IntPtr.Zero ? throw new ObjectDisposedException(nameof(Player)) : _pointer;

    // It also keeps the world from being finalized during the call.
    private void Check(Status status)
    {
        var error = status == Status.Ok ? null : WakeException.From(status, wake_player_error(_pointer));
        World.Check(Status.Ok);
        if (error != null) throw error;
    }

    /// <summary>Plays one frame, up to this many seconds from the start. Time may not go back.</summary>
    public void Advance(double time) => Check(wake_player_advance(Pointer, time));

    public void Restart() => Check(wake_player_restart(Pointer));

    /// <summary>Says where the pointer will be, in the world, at the end of the next advance.</summary>
    public void Point(Vector3 position) => Check(wake_player_point(Pointer, position));

    public double Time
    {
        get
        {
            var time = wake_player_time(Pointer);
            GC.KeepAlive(World);
            return time;
        }
    }

    /// <summary>The scene's camera, for a picture of this size.</summary>
    public View GetView(float width, float height)
    {
        var view = new View(width, height);
        Check(wake_player_get_view(Pointer, &view));
        return view;
    }

    /// <summary>A component of the entity with this name, or null.</summary>
    public Thing? Find(string entity, Kind kind, int copy = 0)
    {
        var id = wake_player_component(Pointer, wake_player_find(Pointer, entity), copy, kind);
        return World.Find(id);
    }

    /// <summary>Takes its effects out of the world.</summary>
    public void Dispose()
    {
        if (World.IsDisposed || _pointer == IntPtr.Zero) return;
        wake_player_destroy(Pointer);
        World.Players.Remove(_pointer);
        _pointer = IntPtr.Zero;
    }
}

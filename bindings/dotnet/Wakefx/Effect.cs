using System.Numerics;

using static Wakefx.Native;

namespace Wakefx;

/// <summary>What every kind of effect can do: its life, its frame, and queries.</summary>
public abstract unsafe class Effect : Thing
{
    private protected Effect(World world, ulong id) : base(world, id) { }

    /// <summary>Null for the world's.</summary>
    public Clock? Clock
    {
        get => (Clock?)World.Find(wake_clock_of(LiveHandle, Id));
        set => World.Check(wake_set_clock(World.Handle, Id, World.IdOf(value)));
    }

    /// <summary>Says where it will be at the end of the next step.</summary>
    public void Move(Vector3 position) => World.Check(wake_move(World.Handle, Id, position.X, position.Y, position.Z));

    public void Move(float x, float y, float z = 0) => Move(new Vector3(x, y, z));

    /// <summary>Moves a blade's tip, or the far end of a beam, bolt or rope.</summary>
    public void MoveEnd(Vector3 position) => World.Check(wake_move_end(World.Handle, Id, position.X, position.Y, position.Z));

    public void MoveEnd(float x, float y, float z = 0) => MoveEnd(new Vector3(x, y, z));

    /// <summary>Moves and turns an instance or a blade. Other effects move to the transform's origin.</summary>
    public void Place(Transform transform) => World.Check(wake_place(World.Handle, Id, &transform));

    /// <summary>Lays a trail, blade, line or ghosts in a moving frame. Null returns to world space.</summary>
    public void SetFrame(Transform? frame)
    {
        var given = frame.GetValueOrDefault();
        World.Check(wake_set_frame(World.Handle, Id, frame is null ? null : &given));
    }

    /// <summary>Enters, leaves or changes a frame, with all that is there staying where it is in the world.</summary>
    public void ChangeFrame(Transform? frame)
    {
        var given = frame.GetValueOrDefault();
        World.Check(wake_change_frame(World.Handle, Id, frame is null ? null : &given));
    }

    /// <summary>Says that the next move is a teleport.</summary>
    public void Cut() => World.Check(wake_cut(World.Handle, Id));

    /// <summary>Forgets what is recorded or simulated.</summary>
    public void Clear() => World.Check(wake_clear(World.Handle, Id));

    /// <summary>Stops emitting, fades, and disposes of itself.</summary>
    public void Retire() => World.Check(wake_retire(World.Handle, Id));

    /// <summary>A fresh effect of the same kind and fields, with no history.</summary>
    public Effect Clone() => (Effect)World.Find(World.Made(wake_clone(World.Handle, Id)))!;

    /// <summary>The sum of its paths.</summary>
    public float GetLength()
    {
        float length;
        World.Check(wake_query_length(World.Handle, Id, &length));
        return length;
    }

    /// <summary>The points of each path, head first.</summary>
    public Vector3[][] GetPaths()
    {
        var found = Paths.Blank;
        World.Check(wake_query_paths(World.Handle, Id, &found));
        var paths = new Vector3[found.Count][];
        for (var i = 0; i < paths.Length; i++)
        {
            paths[i] = new ReadOnlySpan<Vector3>(found.Points + found.Starts[i], found.Starts[i + 1] - found.Starts[i]).ToArray();
        }
        GC.KeepAlive(World);
        return paths;
    }

    /// <summary>A box that holds every vertex, for any camera.</summary>
    public Box GetBounds()
    {
        Box bounds;
        World.Check(wake_query_bounds(World.Handle, Id, &bounds));
        return bounds;
    }

    /// <summary>The point at a distance from the head, or null if there is no path.</summary>
    public PathPoint? GetPointAt(float distance)
    {
        var point = PathPoint.Blank;
        return Found(wake_query_point_at(World.Handle, Id, distance, &point), &point);
    }

    public PathPoint? GetNearest(Vector3 position)
    {
        var point = PathPoint.Blank;
        return Found(wake_query_nearest(World.Handle, Id, position, &point), &point);
    }

    /// <summary>The deepest place at which a sphere or a capsule touches it, or null.</summary>
    public PathPoint? Touch(Capsule target)
    {
        var point = PathPoint.Blank;
        return Found(wake_query_touch(World.Handle, Id, target, &point), &point);
    }

    private protected PathPoint? Found(Status status, PathPoint* point)
    {
        World.Check(status);
        return point->Found ? *point : null;
    }
}

/// <summary>An effect that has a style. Setting one of the style's fields shows on all that share it.</summary>
public abstract partial class StyledEffect : Effect
{
    private protected StyledEffect(World world, ulong id) : base(world, id) { }

    /// <summary>Null for the kind's default.</summary>
    public Style? Style
    {
        get => (Style?)World.Find(wake_style_of(LiveHandle, Id));
        set => World.Check(wake_style_attach(World.Handle, Id, World.IdOf(value)));
    }

    public void ApplyPreset(string name) => World.Check(wake_preset_apply(World.Handle, Id, name));

    private protected unsafe void Add(ReadOnlySpan<Sample> samples)
    {
        fixed (Sample* first = samples) World.Check(wake_add_samples(World.Handle, Id, first, samples.Length));
    }
}

// The kinds of effect. Their fields are generated from the field table.

using System.Numerics;

using static Wakefx.Native;

namespace Wakefx;

/// <summary>A strip along an emitter's recent positions.</summary>
public sealed partial class Trail : StyledEffect
{
    internal Trail(World world, ulong id) : base(world, id) { }

    /// <summary>Records positions with their own times, on the world's clock.</summary>
    public void AddSamples(ReadOnlySpan<Sample> samples) => Add(samples);
}

/// <summary>The surface that a segment sweeps.</summary>
public sealed unsafe partial class Blade : StyledEffect
{
    internal Blade(World world, ulong id) : base(world, id) { }

    /// <summary>Records positions and tips with their own times, on the world's clock.</summary>
    public void AddSamples(ReadOnlySpan<Sample> samples) => Add(samples);

    /// <summary>The earliest place at which it touched the target since a time of the world, or null.</summary>
    public PathPoint? Sweep(Capsule target, double since)
    {
        var point = PathPoint.Blank;
        return Found(wake_query_sweep(World.Handle, Id, target, since, &point), &point);
    }
}

/// <summary>A thick polyline.</summary>
public sealed unsafe partial class Line : StyledEffect
{
    internal Line(World world, ulong id) : base(world, id) { }

    /// <summary>A width is a factor, and a colour a tint. Give one for each point, or none.</summary>
    public void SetPoints(ReadOnlySpan<Vector3> points, ReadOnlySpan<float> widths = default, ReadOnlySpan<Vector4> colors = default)
    {
        fixed (Vector3* positions = points)
        fixed (float* factors = widths)
        fixed (Vector4* tints = colors)
        {
            var list = Points.Of(points.Length, widths.Length, colors.Length) with { Positions = positions, Widths = factors, Colors = tints };
            World.Check(wake_line_set_points(World.Handle, Id, &list));
        }
    }
}

/// <summary>A ray that stops at the first hit, or reflects from it.</summary>
public sealed unsafe partial class Beam : StyledEffect
{
    internal Beam(World world, ulong id) : base(world, id) { }

    /// <summary>In the last step.</summary>
    public int HitCount => wake_beam_hit_count(LiveHandle, Id);

    public Hit GetHit(int index)
    {
        var hit = Hit.Blank;
        World.Check(wake_beam_get_hit(World.Handle, Id, index, &hit));
        return hit;
    }
}

/// <summary>A branching bolt.</summary>
public sealed partial class Lightning : StyledEffect
{
    internal Lightning(World world, ulong id) : base(world, id) { }
}

/// <summary>A simulated rope. Its nodes count from 0, and -1 is the last.</summary>
public sealed unsafe partial class Rope : StyledEffect
{
    internal Rope(World world, ulong id) : base(world, id) { }

    /// <summary>Holds a node from the end of the next step.</summary>
    public void Pin(int node, Vector3 position) => World.Check(wake_rope_pin(World.Handle, Id, node, position));

    public void Release(int node) => World.Check(wake_rope_release(World.Handle, Id, node));

    /// <summary>Removes the segment between a node and the next.</summary>
    public void Sever(int node) => World.Check(wake_rope_sever(World.Handle, Id, node));

    public void Push(int node, Vector3 impulse) => World.Check(wake_rope_push(World.Handle, Id, node, impulse));

    public RopeNode GetNode(int node)
    {
        var state = RopeNode.Blank;
        World.Check(wake_rope_get_node(World.Handle, Id, node, &state));
        return state;
    }

    /// <summary>For loading a saved game.</summary>
    public void SetNode(int node, RopeNode state)
    {
        state.Size = RopeNode.Blank.Size;
        World.Check(wake_rope_set_node(World.Handle, Id, node, &state));
    }

    /// <summary>The force on its last node during the last step.</summary>
    public float GetTension()
    {
        float tension;
        World.Check(wake_rope_get_tension(World.Handle, Id, &tension));
        return tension;
    }

    /// <summary>Where it holds its last node from, for a joint in your own physics. Null if no pin does.</summary>
    public Tether? GetTether()
    {
        var tether = Tether.Blank;
        World.Check(wake_rope_get_tether(World.Handle, Id, &tether));
        return tether.Holds ? tether : null;
    }

    /// <summary>The force that keeps a body on the last node within reach. The velocity holds the step's other forces.</summary>
    public Vector3 Pull(Vector3 position, Vector3 velocity, float mass, float dt)
    {
        Vector3 force;
        World.Check(wake_rope_pull(World.Handle, Id, position, velocity, mass, dt, &force));
        return force;
    }
}

/// <summary>Fading copies of a sprite.</summary>
public sealed unsafe partial class Ghosts : StyledEffect
{
    internal Ghosts(World world, ulong id) : base(world, id) { }

    public int Count => wake_ghosts_count(LiveHandle, Id);

    /// <summary>The oldest is 0.</summary>
    public Ghost GetGhost(int index)
    {
        var ghost = Ghost.Blank;
        World.Check(wake_ghosts_get_ghost(World.Handle, Id, index, &ghost));
        return ghost;
    }
}

/// <summary>Sparks, embers, puffs and flares.</summary>
public sealed unsafe partial class Particles : StyledEffect
{
    internal Particles(World world, ulong id) : base(world, id) { }

    public int Count => wake_particles_count(LiveHandle, Id);

    /// <summary>Names the effect whose path or hits they are born on.</summary>
    public void SetSource(Effect? source) => World.Check(wake_particles_set_source(World.Handle, Id, World.IdOf(source)));

    /// <summary>Oldest first. They are written to <paramref name="reuse"/> if they fit, and else to a new array.</summary>
    public Span<Particle> GetParticles(Span<Particle> reuse = default)
    {
        var count = Count;
        var list = count <= reuse.Length ? reuse[..count] : new Particle[count];
        if (list.IsEmpty) return list;
        list[0] = Particle.Blank;
        fixed (Particle* first = list) World.Check(wake_particles_list(World.Handle, Id, first, list.Length));
        return list;
    }
}

/// <summary>A spawned prefab. <see cref="Thing.Set(string, double)"/> reaches its parameters.</summary>
public sealed unsafe class Instance : Effect
{
    internal Instance(World world, ulong id) : base(world, id) { }

    public bool Emitting
    {
        get => GetNumber("emitting") != 0;
        set => Set("emitting", value ? 1 : 0);
    }

    /// <summary>Seconds since its spawn. Set it when loading a saved game.</summary>
    public double Time
    {
        get
        {
            var info = InstanceInfo.Blank;
            World.Check(wake_instance_get_info(World.Handle, Id, &info));
            return info.Time;
        }
        set => World.Check(wake_instance_set_time(World.Handle, Id, value));
    }

    /// <summary>The layer on the entity with this name, or null. With no kind, the entity's first.</summary>
    public Thing? Find(string name, Kind kind = Kind.Nothing) => World.Find(wake_instance_find(LiveHandle, Id, name, kind));
}

using System.Numerics;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

using static Wakefx.Native;

namespace Wakefx;

/// <summary>Holds effects, and steps them. Use it from one thread at a time.</summary>
public sealed unsafe class World : IDisposable
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate int NativeRayCast(IntPtr user, Ray* ray, Hit* hit);

    private readonly Handle _handle;
    private readonly NativeRayCast _nativeRayCast; // kept, or it would be collected while C holds it
    private readonly List<object> _textures = [];
    private RayCast? _rayCast;
    private ExceptionDispatchInfo? _thrown;
    private bool _isCallingBack;
    private ulong[] _ids = [];

    /// <summary>A player must go before its world, so the world's own handle frees those that are left.</summary>
    internal readonly List<IntPtr> Players = [];

    public World(Space space)
    {
        var players = Players;
        _handle = new Handle(wake_world_create(space, IntPtr.Zero), world =>
        {
            players.ForEach(wake_player_destroy);
            wake_world_destroy(world);
        });
        if (_handle.IsInvalid) throw new WakeException(Status.ErrorMemory, "cannot make a world: out of memory, or no such space");
        _nativeRayCast = CastRay;
        Space = space;
    }

    public Space Space { get; }
    public bool IsDisposed { get; private set; }

    /// <summary>Every call begins here.</summary>
    internal Handle Handle => IsDisposed ? throw new ObjectDisposedException(nameof(World))
        : _isCallingBack ? throw new InvalidOperationException("A callback must not use the world that called it.") : _handle;

    /// <summary>Every call ends here. What a callback threw has waited for the native code to return.</summary>
    internal void Check(Status status)
    {
        if (_thrown is { } thrown)
        {
            _thrown = null;
            thrown.Throw();
        }
        if (status != Status.Ok) throw WakeException.From(status, wake_world_error(_handle));
    }

    /// <summary>As <see cref="Check"/>, for a call that gives a null id or pointer when it fails.</summary>
    internal ulong Made(ulong id)
    {
        Check(id == 0 ? wake_world_error_status(_handle) : Status.Ok);
        return id;
    }

    internal Handle Made(IntPtr pointer, Action<IntPtr> destroy)
    {
        Made((ulong)pointer);
        return new(pointer, destroy);
    }

    internal ulong IdOf(Thing? thing) =>
        thing is null ? 0 : thing.World == this ? thing.Id : throw new ArgumentException("It belongs to another world.", nameof(thing));

    /// <summary>Before calling the host. No exception may pass through native code, so it is kept for <see cref="Check"/>.</summary>
    internal void BeginCallback() => _isCallingBack = true;

    internal void EndCallback(Exception? error = null)
    {
        _isCallingBack = false;
        if (error != null) _thrown ??= ExceptionDispatchInfo.Capture(error);
    }

    /// <summary>The thing with this id, or null if there is none.</summary>
    public Thing? Find(ulong id) => wake_kind_of(Handle, id) switch
    {
        Kind.Trail => new Trail(this, id),
        Kind.Blade => new Blade(this, id),
        Kind.Line => new Line(this, id),
        Kind.Beam => new Beam(this, id),
        Kind.Lightning => new Lightning(this, id),
        Kind.Rope => new Rope(this, id),
        Kind.Ghosts => new Ghosts(this, id),
        Kind.Particles => new Particles(this, id),
        Kind.Style => new Style(this, id),
        Kind.Collider => new Collider(this, id),
        Kind.Clock => new Clock(this, id),
        Kind.Prefab => new Prefab(this, id),
        Kind.Instance => new Instance(this, id),
        _ => null,
    };

    private T Create<T>(Kind kind, string? preset) where T : Thing => Adopt<T>(wake_create(Handle, kind), preset);

    private T Adopt<T>(ulong id, string? preset) where T : Thing
    {
        var thing = (T)Find(Made(id))!;
        try
        {
            if (preset != null) Check(wake_preset_apply(Handle, thing.Id, preset));
            return thing;
        }
        catch
        {
            thing.Dispose();
            throw;
        }
    }

    public Trail CreateTrail(string? preset = null) => Create<Trail>(Kind.Trail, preset);
    public Blade CreateBlade(string? preset = null) => Create<Blade>(Kind.Blade, preset);
    public Line CreateLine(string? preset = null) => Create<Line>(Kind.Line, preset);
    public Beam CreateBeam(string? preset = null) => Create<Beam>(Kind.Beam, preset);
    public Lightning CreateLightning(string? preset = null) => Create<Lightning>(Kind.Lightning, preset);
    public Rope CreateRope(string? preset = null) => Create<Rope>(Kind.Rope, preset);
    public Ghosts CreateGhosts(string? preset = null) => Create<Ghosts>(Kind.Ghosts, preset);
    public Particles CreateParticles(string? preset = null) => Create<Particles>(Kind.Particles, preset);
    public Collider CreateCollider() => Create<Collider>(Kind.Collider, null);

    /// <summary>A look for several effects to share. It starts from the default look of <paramref name="kind"/>.</summary>
    public Style CreateStyle(string? preset = null, Kind kind = Kind.Trail)
    {
        var def = StyleDef.Blank;
        Check(wake_style_def_init(Handle, kind, &def, def.Size));
        return Adopt<Style>(wake_style_create(Handle, &def), preset);
    }

    public Clock CreateClock() => new(this, Made(wake_clock_create(Handle)));

    /// <summary>For your own renderer.</summary>
    public Mesh CreateMesh(MeshLayout? layout = null) => new(this, layout ?? MeshLayout.Default);

    public Instance Spawn(Prefab prefab, Transform? transform = null)
    {
        var where = transform ?? new Transform(Vector3.Zero);
        return new(this, Made(wake_spawn(Handle, IdOf(prefab), &where)));
    }

    /// <summary>Advances by <paramref name="dt"/> seconds, and records where the emitters are.</summary>
    public void Step(double dt) => Check(wake_step(Handle, dt));

    /// <summary>Moves each effect to its position, in one call.</summary>
    public void MoveMany(ReadOnlySpan<Effect> effects, ReadOnlySpan<Vector3> positions)
    {
        if (effects.Length != positions.Length) throw new ArgumentException("There must be one position for each effect.", nameof(positions));
        if (effects.IsEmpty) return;
        if (_ids.Length < effects.Length) _ids = new ulong[2 * effects.Length];
        for (var i = 0; i < effects.Length; i++) _ids[i] = IdOf(effects[i]);
        fixed (ulong* ids = _ids)
        fixed (Vector3* rows = positions)
        {
            Check(wake_move_many(Handle, ids, UIntPtr.Zero, (float*)rows, (UIntPtr)sizeof(Vector3), (UIntPtr)effects.Length));
        }
    }

    /// <summary>Adds an offset to every position, and draws nothing for it.</summary>
    public void Shift(Vector3 offset) => Check(wake_world_shift(Handle, offset));

    /// <summary>Seconds stepped so far. Set it when loading a saved game.</summary>
    public double Time
    {
        get => wake_world_time(Handle);
        set => Check(wake_clock_set_time(Handle, 0, value));
    }

    public Kernel Kernel => wake_world_kernel(Handle);

    /// <summary>How many things of a kind are alive, retired ones included.</summary>
    public int GetCount(Kind kind) => wake_world_count(Handle, kind);

    /// <summary>A hash of all that has been simulated, equal in every language and on every processor.</summary>
    public ulong GetHash() => wake_world_hash(Handle);

    /// <summary>Keeps this moment, in a new snapshot or over an old one. Reuse allocates only if the world has grown.</summary>
    public Snapshot TakeSnapshot(Snapshot? reuse = null)
    {
        var snapshot = reuse ?? new Snapshot(this);
        Check(wake_snapshot_take(Handle, snapshot.HandleIn(this)));
        return snapshot;
    }

    /// <summary>Returns to that moment. Things made since then are gone, so drop them.</summary>
    public void Restore(Snapshot snapshot) => Check(wake_snapshot_restore(Handle, snapshot.HandleIn(this)));

    /// <summary>Lets beams and ropes meet your own physics. What it throws is thrown when the step has finished.</summary>
    public RayCast? RayCast
    {
        get => _rayCast;
        set
        {
            Check(wake_world_set_ray_cast(Handle, value is null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(_nativeRayCast), null));
            _rayCast = value;
        }
    }

    private int CastRay(IntPtr user, Ray* ray, Hit* hit)
    {
        BeginCallback();
        try
        {
            var found = _thrown is null && _rayCast!(in *ray, ref *hit);
            EndCallback();
            return found ? 1 : 0;
        }
        catch (Exception error)
        {
            EndCallback(error);
            return 0;
        }
    }

    /// <summary>What a draw's <see cref="DrawCall.Texture"/> stands for, or null.</summary>
    public object? GetTexture(ulong handle) => handle - 1 < (ulong)_textures.Count ? _textures[(int)handle - 1] : null;

    internal ulong HandleOf(object texture)
    {
        if (!_textures.Contains(texture)) _textures.Add(texture);
        return (ulong)_textures.IndexOf(texture) + 1;
    }

    /// <summary>Frees the world, its effects and its players.</summary>
    public void Dispose()
    {
        if (IsDisposed) return;
        Handle.Dispose();
        IsDisposed = true;
    }
}

using System.Numerics;
using System.Runtime.InteropServices;

using static Wakefx.Native;

namespace Wakefx;

/// <summary>Something in a world. The garbage collector does not remove it: dispose of it, or retire it.</summary>
public abstract unsafe class Thing : IDisposable, IEquatable<Thing>
{
    private const int MostNumbers = 48;

    private protected Thing(World world, ulong id) => (World, Id) = (world, id);

    public World World { get; }
    public ulong Id { get; }

    /// <summary>False once it is disposed, or has retired and faded.</summary>
    public bool IsAlive => !World.IsDisposed && wake_kind_of(World.Handle, Id) != Kind.Nothing;

    /// <summary>For calls that would give 0 for a stale id.</summary>
    private protected Handle LiveHandle => IsAlive ? World.Handle : throw new ObjectDisposedException(GetType().Name);

    /// <summary>Sets a field, or an instance's parameter, by its name in scene files.</summary>
    public void Set(string name, double value) => World.Check(wake_set_number(World.Handle, Id, name, value));

    public void Set(string name, string word) => World.Check(wake_set_word(World.Handle, Id, name, word));
    public void Set(string name, Vector3 value) => SetFloats(name, value);
    public void Set(string name, Vector4 value) => SetFloats(name, value);

    public double GetNumber(string name)
    {
        var value = GetValue(name);
        return value.Numbers[0];
    }

    public float[] GetNumbers(string name) => GetList<float>(name);

    private FieldValue GetValue(string name)
    {
        var value = FieldValue.Blank;
        World.Check(wake_get(World.Handle, Id, name, &value));
        return value;
    }

    private protected string GetWord(string name) => WakeException.Text(GetValue(name).Word);

    // Vectors and keys are all made of floats.
    private protected void SetFloats<T>(string name, T value) where T : unmanaged => SetList(name, new ReadOnlySpan<T>(&value, 1));

    private protected void SetList<T>(string name, ReadOnlySpan<T> items) where T : unmanaged
    {
        var floats = MemoryMarshal.Cast<T, float>(items);
        if (floats.Length > MostNumbers) throw new WakeException(Status.ErrorValue, $"{name} takes at most 8 items, not {items.Length}");
        var numbers = stackalloc double[MostNumbers];
        for (var i = 0; i < floats.Length; i++) numbers[i] = floats[i];
        World.Check(wake_set(World.Handle, Id, name, numbers, floats.Length));
    }

    private Span<float> Read(string name, Span<float> floats)
    {
        var numbers = stackalloc double[MostNumbers];
        var count = MostNumbers;
        World.Check(wake_get_numbers(World.Handle, Id, name, numbers, &count));
        for (var i = 0; i < count; i++) floats[i] = (float)numbers[i];
        return floats[..count];
    }

    private protected T GetFloats<T>(string name) where T : unmanaged => MemoryMarshal.Cast<float, T>(Read(name, stackalloc float[MostNumbers]))[0];
    private protected T[] GetList<T>(string name) where T : unmanaged => MemoryMarshal.Cast<float, T>(Read(name, stackalloc float[MostNumbers])).ToArray();

    private protected object? GetTexture(string name) => GetWord(name) switch
    {
        "" => World.GetTexture((ulong)GetNumber(name)),
        "none" => null,
        var word => Enum.Parse(name == "noise" ? typeof(BuiltinNoise) : typeof(BuiltinTexture), word, true),
    };

    private protected void SetTexture(string name, object? texture)
    {
        if (texture is null or Enum or string) Set(name, texture?.ToString()?.ToLowerInvariant() ?? "none");
        else Set(name, World.HandleOf(texture));
    }

    /// <summary>Removes it at once. A second call does nothing.</summary>
    public void Dispose()
    {
        if (IsAlive) World.Check(wake_destroy(World.Handle, Id));
    }

    public bool Equals(Thing? other) => other?.World == World && other.Id == Id;
    public override bool Equals(object? other) => Equals(other as Thing);
    public override int GetHashCode() => Id.GetHashCode();
}

/// <summary>A look that effects share.</summary>
public sealed unsafe partial class Style : Thing
{
    internal Style(World world, ulong id) : base(world, id) { }

    public void ApplyPreset(string name) => World.Check(wake_preset_apply(World.Handle, Id, name));

    /// <summary>Draws its colours, profile and material, for renderers without the wakefx shader.</summary>
    public Picture Bake(int width, int height)
    {
        var picture = new Picture(width, height);
        fixed (byte* pixels = picture.Pixels) World.Check(wake_style_bake(World.Handle, Id, width, height, pixels));
        return picture;
    }
}

/// <summary>A solid that stops beams and holds ropes out.</summary>
public sealed partial class Collider : Thing
{
    internal Collider(World world, ulong id) : base(world, id) { }

    /// <summary>Says where it will be at the end of the next step.</summary>
    public void Move(Vector3 position) => World.Check(wake_move(World.Handle, Id, position.X, position.Y, position.Z));

    public void Move(float x, float y, float z = 0) => Move(new Vector3(x, y, z));

    /// <summary>Says that the next move is a teleport.</summary>
    public void Cut() => World.Check(wake_cut(World.Handle, Id));
}

/// <summary>The speed of time for some effects: hit-stop, slow motion or a pause.</summary>
public sealed class Clock : Thing
{
    internal Clock(World world, ulong id) : base(world, id) { }

    /// <summary>0 freezes its effects, and 1 is the world's pace.</summary>
    public float Scale
    {
        get => wake_clock_scale(LiveHandle, Id);
        set => World.Check(wake_clock_set_scale(World.Handle, Id, value));
    }

    /// <summary>Set it when loading a saved game.</summary>
    public double Time
    {
        get => wake_clock_time(LiveHandle, Id);
        set => World.Check(wake_clock_set_time(World.Handle, Id, value));
    }
}

/// <summary>Several layers to spawn with one call. A scene gives them.</summary>
public sealed unsafe class Prefab : Thing
{
    internal Prefab(World world, ulong id) : base(world, id) { }

    public string Name
    {
        get
        {
            var info = PrefabInfo.Blank;
            World.Check(wake_prefab_get_info(World.Handle, Id, &info));
            var name = WakeException.Text(info.Name);
            GC.KeepAlive(World);
            return name;
        }
    }

    /// <summary>What each instance may set, with the defaults.</summary>
    public IReadOnlyDictionary<string, double[]> GetParameters()
    {
        var all = new Dictionary<string, double[]>();
        var each = Parameter.Blank;
        while (wake_prefab_get_parameter(LiveHandle, Id, all.Count, &each) == Status.Ok)
        {
            all.Add(WakeException.Text(each.Name), new ReadOnlySpan<double>(each.Value, each.Count).ToArray());
        }
        return all;
    }
}

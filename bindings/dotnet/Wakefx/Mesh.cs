using System.Numerics;
using System.Runtime.InteropServices;

using static Wakefx.Native;

namespace Wakefx;

/// <summary>A world as triangles, for your own renderer. Its spans last until it is built again or disposed.</summary>
public sealed unsafe class Mesh : IDisposable
{
    private readonly World _world;
    private readonly Handle _handle;
    private MeshLayout _layout;

    public Mesh(World world, MeshLayout? layout = null)
    {
        var def = layout ?? MeshLayout.Default;
        _handle = new Handle(wake_mesh_create(world.Handle, &def), wake_mesh_destroy);
        world.Check(_handle.IsInvalid ? Status.ErrorValue : Status.Ok);
        _world = world;
        _layout = def;
    }

    internal static int CheckBuffer(int buffer) => buffer is >= 0 and < 8 ? buffer : throw new ArgumentOutOfRangeException(nameof(buffer));

    private void Check(Status status)
    {
        if (status != Status.Ok) throw WakeException.From(status, wake_mesh_error(_handle));
    }

    internal MeshData Data
    {
        get
        {
            var data = MeshData.Blank;
            wake_mesh_get_data(_handle, &data);
            return data;
        }
    }

    /// <summary>Replaces what it held. With no view it is flat, one unit to a pixel, and nothing is culled.</summary>
    public void Build(View? view = null)
    {
        var given = view.GetValueOrDefault();
        Check(wake_build(_world.Handle, view is null ? null : &given, _handle));
    }

    public int DrawCount => (int)Data.DrawCount;
    public Box Bounds => Data.Bounds;

    /// <summary>Effects that the view's vertex budget left out.</summary>
    public int DroppedCount => (int)Data.EffectsDropped;

    /// <summary>One buffer of the layout, as <see cref="Vertex"/>, as your own struct, or as bytes.</summary>
    public ReadOnlySpan<T> GetVertices<T>(int buffer = 0) where T : unmanaged
    {
        var data = Data;
        var start = (&data.Vertices0)[CheckBuffer(buffer)];
        return MemoryMarshal.Cast<byte, T>(new ReadOnlySpan<byte>(start, start == null ? 0 : checked((int)(data.VertexCount * _layout.Strides[buffer]))));
    }

    /// <summary>As uint, or as ushort if the layout asks for two bytes.</summary>
    public ReadOnlySpan<T> GetIndices<T>() where T : unmanaged
    {
        var data = Data;
        return MemoryMarshal.Cast<byte, T>(new ReadOnlySpan<byte>(data.Indices, checked((int)data.IndexCount * _layout.IndexBytes)));
    }

    /// <summary>The table of materials: 18 texels for each.</summary>
    public ReadOnlySpan<Vector4> GetMaterials()
    {
        var data = Data;
        return new(data.Materials, (int)data.MaterialCount * sizeof(Material) / sizeof(Vector4));
    }

    /// <summary>A run of equal state. Draw them in order, two-sided.</summary>
    public DrawCall GetDraw(int index)
    {
        var draw = DrawCall.Blank;
        return wake_mesh_get_draw(_handle, (uint)index, &draw) == Status.Ok ? draw : throw new ArgumentOutOfRangeException(nameof(index));
    }

    /// <summary>A draw's profile and material, for renderers without the wakefx shader.</summary>
    /// <param name="draw">Its index.</param>
    /// <param name="extent">A typical stroke's length and width, or for a sprite 0 and its width.</param>
    /// <param name="width">Of the picture, along the stroke.</param>
    /// <param name="height">Of the picture, across it.</param>
    public Picture Bake(int draw, Vector2 extent, int width, int height)
    {
        var picture = new Picture(width, height);
        fixed (byte* pixels = picture.Pixels) Check(wake_mesh_bake(_handle, (uint)draw, extent, width, height, pixels));
        return picture;
    }

    public void Dispose() => _handle.Dispose();
}

/// <summary>RGBA8 pixels in sRGB, with straight alpha.</summary>
public sealed unsafe class Picture
{
    internal Picture(int width, int height) => (Width, Height, Pixels) = (width, height, new byte[checked(4 * width * height)]);

    public int Width { get; }
    public int Height { get; }
    public byte[] Pixels { get; }

    public static Picture Of(BuiltinTexture texture)
    {
        int width, height;
        if (wake_builtin_size(texture, &width, &height) != Status.Ok) throw new ArgumentOutOfRangeException(nameof(texture));
        var picture = new Picture(width, height);
        fixed (byte* pixels = picture.Pixels) wake_builtin_pixels(texture, pixels, (UIntPtr)picture.Pixels.Length);
        return picture;
    }
}

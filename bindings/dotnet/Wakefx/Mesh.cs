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

    internal Mesh(World world, MeshLayout layout)
    {
        _handle = world.Made(wake_mesh_create(world.Handle, &layout), wake_mesh_destroy);
        (_world, _layout) = (world, layout);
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

    /// <summary>Appends a line that lasts until the next build. The spans are as in <see cref="Line.SetPoints"/>.</summary>
    public void AddLine(
        ReadOnlySpan<Vector3> points, ReadOnlySpan<float> widths = default, ReadOnlySpan<Vector4> colors = default, Style? style = null, bool closed = false)
    {
        var def = LineDef.Blank;
        _world.Check(wake_def_init(_world.Handle, Kind.Line, &def, def.Size));
        (def.Style, def.Closed) = (_world.IdOf(style), closed);
        fixed (Vector3* positions = points)
        fixed (float* factors = widths)
        fixed (Vector4* tints = colors)
        {
            var list = Points.Of(points.Length, widths.Length, colors.Length) with { Positions = positions, Widths = factors, Colors = tints };
            Check(wake_mesh_add_line(_world.Handle, _handle, &def, &list));
        }
    }

    public int VertexCount => (int)Data.VertexCount;
    public int IndexCount => (int)Data.IndexCount;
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

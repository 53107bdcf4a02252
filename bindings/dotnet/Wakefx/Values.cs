using System.Numerics;

namespace Wakefx;

/// <summary>Pixels with y down, or metres with y up. It picks defaults, and never flips a coordinate.</summary>
public enum Space { TwoD, ThreeD }

public enum Kind { Nothing = -1, Trail, Blade, Line, Beam, Lightning, Rope, Ghosts, Style, Collider, Particles, Clock, Prefab, Instance }

/// <summary>Returns whether the ray meets something. If so, it sets at least the hit's distance and normal.</summary>
public delegate bool RayCast(in Ray ray, ref Hit hit);

public partial struct Transform
{
    /// <summary>A place, a turn about z in radians, and a scale.</summary>
    public Transform(Vector3 origin, float angle = 0, float scale = 1)
    {
        XAxis = scale * new Vector3(MathF.Cos(angle), MathF.Sin(angle), 0);
        YAxis = new Vector3(-XAxis.Y, XAxis.X, 0);
        ZAxis = scale * Vector3.UnitZ;
        Origin = origin;
    }

    public static implicit operator Transform(Matrix4x4 m) =>
        new() { XAxis = new(m.M11, m.M12, m.M13), YAxis = new(m.M21, m.M22, m.M23), ZAxis = new(m.M31, m.M32, m.M33), Origin = m.Translation };
}

public partial struct Capsule
{
    public Capsule(Vector3 a, Vector3 b, float radius) => (A, B, Radius) = (a, b, radius);

    /// <summary>A sphere.</summary>
    public Capsule(Vector3 center, float radius) : this(center, center, radius) { }
}

public partial struct CurveKey
{
    public CurveKey(float at, float value) => (At, Value) = (at, value);
}

public partial struct GradientKey
{
    public GradientKey(float at, Vector4 color) => (At, Color) = (at, color);
}

public partial struct RampKey
{
    public RampKey(float at, Vector4 color, float intensity = 1) => (At, Color, Intensity) = (at, color, intensity);
}

public partial struct VertexAttribute
{
    public VertexAttribute(int buffer, uint offset) => (Buffer, Offset) = (buffer, offset);
}

internal partial struct Points
{
    internal static Points Of(int count, int widths, int colors) => (widths == 0 || widths == count) && (colors == 0 || colors == count)
        ? Blank with { Count = count } : throw new ArgumentException("There must be a width or a colour for each point, or none.");
}

// The bits are those of wake_material_use.
public partial struct DrawCall
{
    public readonly bool HasMaterial => (MaterialUses & 1) != 0;

    /// <summary>Keep the texture's samples inside the material's texture_rect.</summary>
    public readonly bool HasAtlas => (MaterialUses & 2) != 0;

    /// <summary>It needs a copy of the picture so far.</summary>
    public readonly bool Refracts => (MaterialUses & 4) != 0;

    /// <summary>It needs the scene's depth.</summary>
    public readonly bool FadesByDepth => (MaterialUses & 8) != 0;
}

public unsafe partial struct View
{
    /// <summary>The pixels from (0, 0) to (width, height), with y down.</summary>
    public View(float width, float height)
    {
        View view;
        Native.wake_view_init(&view, (uint)sizeof(View), width, height);
        this = view;
    }

    /// <summary>A camera of the engine's own.</summary>
    public View(float width, float height, Matrix4x4 viewProjection) : this(width, height) => Matrix = viewProjection;
}

public unsafe partial struct MeshLayout
{
    /// <summary>One buffer of <see cref="Vertex"/>, with 32-bit indices. Start a layout from this.</summary>
    public static MeshLayout Default
    {
        get
        {
            MeshLayout layout;
            Native.wake_mesh_def_init(&layout, (uint)sizeof(MeshLayout));
            return layout;
        }
    }

    /// <summary>What the wakefx shader reads: <see cref="Vertex"/>, <see cref="VertexDetail"/> and <see cref="VertexMaterial"/>, in buffers 0, 1 and 2.</summary>
    public static MeshLayout Shading
    {
        get
        {
            var layout = Default with { Detail = new(1, 0), Material = new(2, 0), EdgeMargin = 1 };
            layout.SetStride(1, sizeof(VertexDetail));
            layout.SetStride(2, sizeof(VertexMaterial));
            return layout;
        }
    }

    /// <summary>Sets the bytes from one vertex to the next in a buffer.</summary>
    public void SetStride(int buffer, int bytes) => Strides[Mesh.CheckBuffer(buffer)] = (uint)bytes;
}

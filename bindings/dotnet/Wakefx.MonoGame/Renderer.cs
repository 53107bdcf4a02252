using System.Runtime.CompilerServices;

using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Wakefx.MonoGame;

/// <summary>Draws a world with the game's own device, and leaves the device's state as it was.</summary>
public sealed class Renderer : IDisposable
{
    private readonly GraphicsDevice _device;
    private readonly World _world;
    private readonly Mesh _mesh;
    private readonly Looks _looks;
    private readonly BasicEffect _blended;
    private readonly AlphaTestEffect _solid;
    private readonly BlendState _additive = new()
    {
        ColorSourceBlend = Blend.One,
        ColorDestinationBlend = Blend.One,
        AlphaSourceBlend = Blend.Zero,
        AlphaDestinationBlend = Blend.One,
    };
    private readonly RasterizerState _scissored = new() { CullMode = CullMode.None, ScissorTestEnable = true };
    private VertexPositionColorTexture[] _vertices = [];
    private short[] _indices = [];

    public Renderer(GraphicsDevice device, World world)
    {
        // MonoGame's own vertex, with what the Reach profile allows.
        var layout = MeshLayout.Default with { Color = new(0, 12), Uv = new(0, 16), Premultiply = true, IndexBytes = 2, SplitRepeats = true };
        layout.Detail = new(1, 0); // only read here, to lay baked looks along their strokes
        layout.SetStride(1, Unsafe.SizeOf<VertexDetail>());
        _mesh = world.CreateMesh(layout);
        (_device, _world, _looks) = (device, world, new Looks(device));
        _blended = new BasicEffect(device) { VertexColorEnabled = true };
        _solid = new AlphaTestEffect(device) { VertexColorEnabled = true, ReferenceAlpha = 127 };
    }

    /// <summary>The error allowed on screen to save vertices, in pixels. 0 is off.</summary>
    public float LodPixels { get; set; }

    /// <summary>Whole effects are dropped to keep within it. 0 is off.</summary>
    public uint VertexBudget { get; set; }

    /// <summary>Draws in pixels, between one SpriteBatch's End and the next Begin.</summary>
    /// <param name="transform">The camera, as SpriteBatch.Begin takes it.</param>
    public void Draw(Matrix? transform = null)
    {
        var viewport = _device.Viewport;
        Draw(transform ?? Matrix.Identity, Matrix.CreateOrthographicOffCenter(0, viewport.Width, viewport.Height, 0, 1e4f, -1e4f), false);
    }

    /// <summary>Draws in 3D, after the game's own geometry, which hides it.</summary>
    public void Draw(Matrix view, Matrix projection) => Draw(view, projection, true);

    /// <summary>Loads a scene's PNG files, for <see cref="Scene.LoadTexture"/>. The game disposes of them with its device.</summary>
    public static TextureLoader CreateTextureLoader(GraphicsDevice device) => (path, isNoise) =>
    {
        // A baked look uses a built-in noise.
        var texture = isNoise ? null : Texture2D.FromFile(device, path, DefaultColorProcessors.PremultiplyAlpha);
        return (texture, texture?.Width ?? 0);
    };

    private void Draw(Matrix view, Matrix projection, bool testsDepth)
    {
        var device = _device;
        _mesh.Build(new View(device.Viewport.Width, device.Viewport.Height, (view * projection).ToNumerics())
        {
            Cull = true,
            LodPixels = LodPixels,
            VertexBudget = VertexBudget,
        });
        CopyVertices();
        (_blended.View, _blended.Projection, _solid.View, _solid.Projection) = (view, projection, view, projection);

        var saved = (device.BlendState, device.BlendFactor, device.DepthStencilState, device.RasterizerState, device.SamplerStates[0], device.Textures[0]);
        try
        {
            device.RasterizerState = device.RasterizerState.ScissorTestEnable ? _scissored : RasterizerState.CullNone;
            device.SamplerStates[0] = SamplerState.LinearClamp;
            for (var i = 0; i < _mesh.DrawCount; i++) DrawOne(i, testsDepth);
        }
        finally
        {
            (device.BlendState, device.BlendFactor, device.DepthStencilState, device.RasterizerState, device.SamplerStates[0], device.Textures[0]) = saved;
        }
    }

    // MonoGame takes arrays, and not spans.
    private void CopyVertices()
    {
        var vertices = _mesh.GetVertices<VertexPositionColorTexture>();
        if (_vertices.Length < vertices.Length) _vertices = new VertexPositionColorTexture[2 * vertices.Length];
        vertices.CopyTo(_vertices);
    }

    // Counted from the draw's own first vertex, so that a backend uploads no more than the draw uses.
    private void CopyIndices(in DrawCall draw)
    {
        var indices = _mesh.GetIndices<ushort>().Slice((int)draw.FirstIndex, (int)draw.IndexCount);
        if (_indices.Length < indices.Length) _indices = new short[2 * indices.Length];
        var first = draw.FirstVertex - draw.BaseVertex;
        for (var i = 0; i < indices.Length; i++) _indices[i] = (short)(indices[i] - first);
    }

    private void DrawOne(int index, bool testsDepth)
    {
        var draw = _mesh.GetDraw(index);
        var texture = _world.GetTexture(draw.Texture) switch
        {
            null => _looks.Apply(_mesh, index, draw, _vertices.AsSpan((int)draw.FirstVertex, (int)draw.VertexCount)),
            Texture2D own => own,
            var other => throw new InvalidOperationException($"An effect's texture is a {other.GetType().Name}, and MonoGame needs a Texture2D."),
        };
        var writesDepth = testsDepth && draw.DepthWrite;
        _device.BlendState = draw.Blend == BlendMode.Additive ? _additive : BlendState.AlphaBlend;
        _device.DepthStencilState = writesDepth ? DepthStencilState.Default : testsDepth ? DepthStencilState.DepthRead : DepthStencilState.None;
        (_blended.Texture, _blended.TextureEnabled, _solid.Texture) = (texture, texture != null, texture);
        (writesDepth && texture != null ? _solid.CurrentTechnique : _blended.CurrentTechnique).Passes[0].Apply();
        CopyIndices(draw);
        _device.DrawUserIndexedPrimitives(
            PrimitiveType.TriangleList, _vertices, (int)draw.FirstVertex, (int)draw.VertexCount, _indices, 0, (int)draw.IndexCount / 3);
    }

    public void Dispose()
    {
        foreach (var part in (IDisposable[])[_mesh, _looks, _blended, _solid, _additive, _scissored]) part.Dispose();
    }
}

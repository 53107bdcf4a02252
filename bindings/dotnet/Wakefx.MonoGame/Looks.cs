using System.Runtime.InteropServices;

using Microsoft.Xna.Framework.Graphics;

namespace Wakefx.MonoGame;

/// <summary>Textures that stand in for the wakefx shader: the built-in ones, and baked profiles and materials.</summary>
internal sealed class Looks(GraphicsDevice device) : IDisposable
{
    private const int MostKept = 64;

    private readonly record struct Key(BuiltinTexture Builtin, Profile Profile, float Core, float Intensity, int Material, bool IsSprite);

    private readonly Dictionary<Key, (Texture2D Texture, long LastUse)> _made = [];
    private long _uses;

    /// <summary>Null for a draw that its vertex colours are enough for. For a baked look, it also maps the draw's vertices onto it.</summary>
    public unsafe Texture2D? Apply(Mesh mesh, int index, in DrawCall draw, Span<VertexPositionColorTexture> vertices)
    {
        var isBuiltin = draw.BuiltinTexture != BuiltinTexture.None;
        var hasMaterial = !isBuiltin && draw.HasMaterial;
        if (!isBuiltin && !hasMaterial && draw.Profile == Profile.Flat) return null;

        var details = mesh.GetVertices<VertexDetail>(1).Slice((int)draw.FirstVertex, vertices.Length);
        var isSprite = details[0].VMin == details[0].VMax && 2 * draw.IndexCount == 3 * draw.VertexCount;
        for (var i = 0; !isBuiltin && !isSprite && i < vertices.Length; i++) vertices[i].TextureCoordinate.X = details[i].Along;

        var material = hasMaterial ? mesh.Data.Materials[draw.MaterialRow] with { NoiseOffset = default } : default;
        var hash = new HashCode();
        hash.AddBytes(MemoryMarshal.AsBytes(new ReadOnlySpan<Material>(in material)));
        var key = isBuiltin ? new Key { Builtin = draw.BuiltinTexture }
            : new Key(default, draw.Profile, draw.Core, draw.Intensity, hash.ToHashCode(), isSprite);
        if (!_made.TryGetValue(key, out var found))
        {
            // A stroke is taken to be a few tiles of noise long.
            var tile = hasMaterial ? material.NoiseSize.X : 1;
            found.Texture = isBuiltin ? Upload(Picture.Of(draw.BuiltinTexture), 0)
                : Upload(mesh.Bake(index, new(key.IsSprite ? 0 : 2 * tile, tile / 2), key.IsSprite ? 64 : 256, 64), material.Additive);
            ForgetOldest();
        }
        _made[key] = (found.Texture, ++_uses);
        return found.Texture;
    }

    // Premultiplied as the content pipeline does it, so that one blend state suits every texture.
    private Texture2D Upload(Picture picture, float additive)
    {
        var pixels = picture.Pixels;
        for (var i = 0; i < pixels.Length; i++)
        {
            pixels[i] = (byte)MathF.Round(pixels[i] * (i % 4 == 3 ? 1 - additive : pixels[i | 3] / 255f));
        }
        var texture = new Texture2D(device, picture.Width, picture.Height);
        texture.SetData(pixels);
        return texture;
    }

    // A material with keys is a new one in each frame.
    private void ForgetOldest()
    {
        if (_made.Count < MostKept) return;
        var (key, (texture, _)) = _made.MinBy(pair => pair.Value.LastUse);
        _made.Remove(key);
        texture.Dispose();
    }

    public void Dispose()
    {
        foreach (var (texture, _) in _made.Values) texture.Dispose();
        _made.Clear();
    }
}

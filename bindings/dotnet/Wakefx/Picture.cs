using static Wakefx.Native;

namespace Wakefx;

/// <summary>RGBA8 pixels. Colours are sRGB with straight alpha, and a noise is linear.</summary>
public sealed unsafe class Picture
{
    private const int NoiseSize = 256;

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

    public static Picture Of(BuiltinNoise noise)
    {
        var picture = new Picture(NoiseSize, NoiseSize);
        fixed (byte* pixels = picture.Pixels)
        {
            return wake_noise_pixels(noise, pixels, (UIntPtr)picture.Pixels.Length) == Status.Ok ? picture : throw new ArgumentOutOfRangeException(nameof(noise));
        }
    }

    /// <summary>Makes a noise from the RGBA8 pixels of a grey picture that tiles.</summary>
    public static Picture NoiseFrom(int width, int height, ReadOnlySpan<byte> pixels)
    {
        if (width < 1 || 4L * width * height != pixels.Length) throw new ArgumentException("There must be width * height RGBA8 pixels.", nameof(pixels));
        var picture = new Picture(width, height);
        pixels.CopyTo(picture.Pixels);
        fixed (byte* noise = picture.Pixels)
        {
            return wake_noise_from_picture(width, height, noise) == Status.Ok ? picture : throw new ArgumentOutOfRangeException(nameof(height));
        }
    }
}

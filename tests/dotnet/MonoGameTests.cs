using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

using Wakefx.MonoGame;

namespace Wakefx.Tests;

/// <summary>On real MonoGame, which allows one thread, and so one test.</summary>
public sealed class MonoGameTests
{
    private const int Size = 200;

    [Fact]
    public void ItDrawsWithTheGamesDevice()
    {
        using var game = new Game();
        _ = new GraphicsDeviceManager(game);
        game.RunOneFrame();
        BlendsAndTexturesInTwoD(game.GraphicsDevice);
        IsHiddenInThreeD(game.GraphicsDevice);
        DrawsPastSixteenBitIndices(game.GraphicsDevice);
        Manual.Run(game.GraphicsDevice); // tests/dotnet/run makes it from the manual's page
        KeepPicturesOfTheLooks(game.GraphicsDevice);
    }

    private static Func<int, int, Color> Render(GraphicsDevice device, Color background, Action draw, string? name = null, int width = Size, int height = Size)
    {
        using var target = new RenderTarget2D(device, width, height, false, SurfaceFormat.Color, DepthFormat.Depth24);
        device.SetRenderTarget(target);
        device.Clear(background);
        draw();
        device.SetRenderTarget(null);
        var pixels = new Color[width * height];
        target.GetData(pixels);
        using var file = name is null ? Stream.Null : File.Create($"{Environment.GetEnvironmentVariable("WAKEFX_BUILD")}/screenshots/{name}.png");
        target.SaveAsPng(file, width, height);
        return (x, y) => pixels[y * width + x];
    }

    private static void Near(Color expected, Color actual) =>
        Assert.True(Vector3.Distance(expected.ToVector3(), actual.ToVector3()) < 0.012f, $"{actual} is not {expected}");

    private static Line Across(World world, float y, float width = 20)
    {
        var line = world.CreateLine();
        line.Width = width;
        line.SetPoints([new(0, y, 0), new(100, y, 0)]);
        return line;
    }

    private static void BlendsAndTexturesInTwoD(GraphicsDevice device)
    {
        using var world = new World(Space.TwoD);
        using var renderer = new Renderer(device, world);
        using var texture = new Texture2D(device, 2, 1);
        texture.SetData([Color.Red, Color.Lime]);
        var (half, added, textured, soft) = (Across(world, 20), Across(world, 50), Across(world, 80), Across(world, 130, 60));
        (half.Alpha, added.Blend, added.Color, textured.Texture, soft.Profile) = (0.5f, BlendMode.Additive, new(0.5f, 0, 0), texture, Profile.Sine);

        var pixel = Render(device, new(0, 0, 100), () =>
        {
            (device.BlendState, device.DepthStencilState, device.RasterizerState) = (BlendState.Opaque, DepthStencilState.Default, RasterizerState.CullClockwise);
            (device.SamplerStates[0], device.Textures[0]) = (SamplerState.PointWrap, texture);
            var before = (device.BlendState, device.DepthStencilState, device.RasterizerState, device.SamplerStates[0], device.Textures[0]);
            renderer.Draw(Matrix.CreateTranslation(50, 0, 0));
            Assert.Equal(before, (device.BlendState, device.DepthStencilState, device.RasterizerState, device.SamplerStates[0], device.Textures[0]));
        });
        Near(new(0, 0, 100), pixel(49, 20));
        Near(new(128, 128, 178), pixel(50, 20));
        Near(new(128, 0, 100), pixel(100, 50));
        Near(Color.Red, pixel(60, 80));
        Near(Color.Lime, pixel(140, 80));
        // A sine across, and a quarter of one along.
        foreach (var y in (int[])[130, 150]) Assert.Equal(255 * MathF.Sin(MathF.PI * (y - 99.5f) / 60) * MathF.Cos(MathF.PI / 4), pixel(100, y).R, 4.0);
    }

    private static void IsHiddenInThreeD(GraphicsDevice device)
    {
        using var world = new World(Space.ThreeD);
        using var renderer = new Renderer(device, world);
        var line = world.CreateLine();
        line.Width = 1;
        line.SetPoints([new(-4, 0, 0), new(4, 0, 0)]);
        var (view, projection) = (Matrix.CreateLookAt(new(0, 0, 5), Vector3.Zero, Vector3.Up), Matrix.CreatePerspectiveFieldOfView(MathF.PI / 2, 1, 0.1f, 50));
        using var wall = new BasicEffect(device) { View = view, Projection = projection, DiffuseColor = Vector3.UnitY };
        var pixel = Render(device, Color.Black, () =>
        {
            (device.DepthStencilState, device.RasterizerState) = (DepthStencilState.Default, RasterizerState.CullNone);
            wall.CurrentTechnique.Passes[0].Apply();
            device.DrawUserPrimitives<VertexPosition>(PrimitiveType.TriangleList, [new(new(0, 9, 1)), new(new(0, -9, 1)), new(new(-9, 0, 1))], 0, 1);
            renderer.Draw(view, projection);
        });
        // A metre is 20 pixels there.
        Assert.Equal([Color.Lime, Color.White, Color.White, Color.Black], [pixel(60, 100), pixel(140, 100), pixel(140, 109), pixel(140, 111)]);
    }

    private static void DrawsPastSixteenBitIndices(GraphicsDevice device)
    {
        using var world = new World(Space.TwoD);
        using var renderer = new Renderer(device, world);
        for (var row = 0; row < 20; row++)
        {
            Across(world, 0, 4).SetPoints(Enumerable.Range(0, 4000).Select(i => new System.Numerics.Vector3(i / 20f, 5 + 10 * row, 0)).ToArray());
        }
        var pixel = Render(device, Color.Black, () => renderer.Draw());
        for (var row = 0; row < 20; row++) Assert.Equal((Color.White, Color.Black), (pixel(190, 5 + 10 * row), pixel(190, 10 * row)));
    }

    // Each baked look must cover a fair part of its picture, and not all of it.
    private static void KeepPicturesOfTheLooks(GraphicsDevice device)
    {
        foreach (var name in (string[])["fire", "slash", "smoke", "laser"])
        {
            using var scene = new Scene();
            scene.Load($"{Environment.GetEnvironmentVariable("WAKEFX_ROOT")}/examples/looks/{name}.json");
            using var world = new World(scene.Space);
            using var renderer = new Renderer(device, world);
            var player = scene.CreatePlayer(world);
            for (var frame = 1; frame <= 60 * scene.Duration; frame++) player.Advance(frame / 60.0);
            var pixel = Render(device, new(30, 36, 52), () => renderer.Draw(), $"monogame-{name}", 640, 360);
            Assert.InRange(Enumerable.Range(0, 640 * 360).Count(i => pixel(i % 640, i / 640) != new Color(30, 36, 52)) / (640 * 360.0), 0.02, 0.6);
        }
    }
}

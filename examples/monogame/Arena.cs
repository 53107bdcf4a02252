using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Microsoft.Xna.Framework.Input;

namespace Example;

/// <summary>The window, the input and the drawing.</summary>
internal sealed class Arena : Game
{
    public const int Width = 960, Height = 540;
    private const int SavedFrame = 50;

    private static readonly Rectangle[] Walls =
        [new(0, (int)Hero.Floor, Width, 70), new(0, 0, Width, (int)Hero.Ceiling), new(900, 120, 24, 260)];

    private readonly string? _screenshot;
    private readonly Wakefx.World _world = new(Wakefx.Space.TwoD);
    private Wakefx.MonoGame.Renderer _effects = null!;
    private SpriteBatch _sprites = null!;
    private Texture2D _white = null!, _runner = null!;
    private Hero _hero = null!;
    private int _frame;

    public Arena(string? screenshot)
    {
        _screenshot = screenshot;
        var graphics = new GraphicsDeviceManager(this)
        {
            PreferredBackBufferWidth = Width,
            PreferredBackBufferHeight = Height,
            PreferMultiSampling = true,
            GraphicsProfile = GraphicsProfile.HiDef,
        };
        graphics.PreparingDeviceSettings += (_, settings) => settings.GraphicsDeviceInformation.PresentationParameters.MultiSampleCount = 4;
        IsMouseVisible = true;
    }

    protected override void LoadContent()
    {
        Window.Title = "A, D run - W jump - Shift dash - Space sword - Mouse: laser, grapple - Q lightning";
        _sprites = new SpriteBatch(GraphicsDevice);
        _effects = new Wakefx.MonoGame.Renderer(GraphicsDevice, _world);
        _white = new Texture2D(GraphicsDevice, 1, 1);
        _white.SetData([Color.White]);
        var figure = Wakefx.Picture.Of(Wakefx.BuiltinTexture.Runner);
        DefaultColorProcessors.PremultiplyAlpha(figure.Pixels);
        _runner = new Texture2D(GraphicsDevice, figure.Width, figure.Height);
        _runner.SetData(figure.Pixels);

        _hero = new Hero(_world, _runner);
        foreach (var wall in Walls)
        {
            var collider = _world.CreateCollider();
            collider.Shape = Wakefx.ColliderShape.Box;
            collider.Position = new(wall.Center.X, wall.Center.Y, 0);
            collider.HalfExtents = new(wall.Width / 2, wall.Height / 2, 1);
        }
    }

    private Controls ReadControls()
    {
        if (_screenshot != null) return new(1, new(820, 325, 0), _frame == 14, _frame == 20, _frame == 38, true, true, _frame > 34);
        var (keys, mouse) = (Keyboard.GetState(), Mouse.GetState());
        if (keys.IsKeyDown(Keys.Escape)) Exit();
        return new((keys.IsKeyDown(Keys.D) ? 1 : 0) - (keys.IsKeyDown(Keys.A) ? 1 : 0), new(mouse.X, mouse.Y, 0),
            keys.IsKeyDown(Keys.W), keys.IsKeyDown(Keys.LeftShift), keys.IsKeyDown(Keys.Space),
            mouse.LeftButton == ButtonState.Pressed, keys.IsKeyDown(Keys.Q), mouse.RightButton == ButtonState.Pressed);
    }

    protected override void Update(GameTime time)
    {
        if (_screenshot != null && _frame == SavedFrame) return;
        _hero.Update(ReadControls(), (float)time.ElapsedGameTime.TotalSeconds);
        _world.Step(time.ElapsedGameTime.TotalSeconds);
        _frame++;
    }

    protected override void Draw(GameTime time)
    {
        GraphicsDevice.Clear(new Color(14, 16, 30));
        _sprites.Begin();
        foreach (var wall in Walls) _sprites.Draw(_white, wall, new Color(52, 56, 74));
        _sprites.End();

        _effects.Draw();

        _sprites.Begin();
        _sprites.Draw(_runner, new Vector2(_hero.Position.X, _hero.Position.Y), null, Color.White, 0, _runner.Bounds.Center.ToVector2(),
            Hero.Height / _runner.Height, _hero.Facing < 0 ? SpriteEffects.FlipHorizontally : SpriteEffects.None, 0);
        _sprites.End();
        if (_screenshot != null && _frame == SavedFrame) SaveAndExit(_screenshot);
    }

    private void SaveAndExit(string path)
    {
        var pixels = new Color[Width * Height];
        GraphicsDevice.GetBackBufferData(pixels);
        using var picture = new Texture2D(GraphicsDevice, Width, Height);
        using var file = File.Create(path);
        picture.SetData(pixels);
        picture.SaveAsPng(file, Width, Height);
        Exit();
    }

    protected override void UnloadContent()
    {
        _effects.Dispose();
        _world.Dispose();
    }
}

using System.Numerics;

using Wakefx;

namespace Example;

internal readonly record struct Controls(float Run, Vector3 Aim, bool Jump, bool Dash, bool Slash, bool Laser, bool Bolt, bool Grapple);

/// <summary>The player's body and its five effects. Nothing here knows of MonoGame.</summary>
internal sealed class Hero
{
    public const float Floor = 470, Ceiling = 30, Height = 64;
    private const float Gravity = 1500, RunSpeed = 280, DashSpeed = 1500, DashSeconds = 0.2f, SlashSeconds = 0.2f, Mass = 70;

    private readonly World _world;
    private readonly Ghosts _ghosts;
    private readonly Blade _sword;
    private readonly Beam _laser;
    private readonly Lightning _bolt;
    private Rope? _grapple;
    private Vector3 _velocity;
    private float _dashLeft, _slashLeft;

    public Hero(World world, object sprite)
    {
        _world = world;
        _ghosts = world.CreateGhosts("dash");
        _ghosts.Texture = sprite;
        _ghosts.SpriteSize = new(Height);
        _ghosts.Lifetime = 0.8f;
        _ghosts.AlphaHead = 1;
        _sword = world.CreateBlade("slash");
        _sword.Base = new(25, 0, 0);
        _sword.Tip = new(105, 0, 0);
        _sword.Lifetime = 0.3f;
        _laser = world.CreateBeam("plasma");
        _laser.WidthScale = 0.4f;
        _laser.Bounces = 1;
        _laser.StartOffset = 40;
        var sparks = world.CreateParticles("ricochet");
        sparks.Source = ParticleSource.Hits;
        sparks.SetSource(_laser);
        _bolt = world.CreateLightning("storm");
    }

    public Vector3 Position { get; private set; } = new(110, Floor - Height / 2, 0);
    public float Facing { get; private set; } = 1;

    public void Update(Controls controls, float dt)
    {
        if (controls.Run != 0) Facing = controls.Run;
        if (controls.Dash && _dashLeft < -0.3f) _dashLeft = DashSeconds;
        if (controls.Slash && _slashLeft < -0.1f) _slashLeft = SlashSeconds;
        Throw(controls);
        Move(controls, dt);

        _ghosts.Emitting = _dashLeft > 0;
        _ghosts.FlipX = Facing < 0;
        _ghosts.Move(Position);
        var angle = 1 - 3.2f * Math.Clamp(_slashLeft / SlashSeconds, 0, 1);
        _sword.Emitting = _slashLeft > -dt;
        _sword.Place(new Transform(Position, Facing > 0 ? angle : MathF.PI - angle));
        _laser.Emitting = controls.Laser;
        _laser.Direction = controls.Aim - Position;
        _laser.Move(Position);
        _bolt.Emitting = controls.Bolt;
        _bolt.Move(controls.Aim.X - 40, Ceiling);
        _bolt.MoveEnd(controls.Aim.X, Floor);
        _dashLeft -= dt;
        _slashLeft -= dt;
    }

    private void Throw(Controls controls)
    {
        if (controls.Grapple == (_grapple != null)) return;
        _grapple?.Retire();
        _grapple = controls.Grapple ? _world.CreateRope("rope") : null;
        if (_grapple is null) return;
        _velocity.X = Math.Clamp(_velocity.X, -RunSpeed, RunSpeed);
        _grapple.From = new(Position.X + 120 * Facing, Ceiling, 0);
        _grapple.To = Position;
        _grapple.CollideWith = 0;
        _grapple.FadeOut = 0.2f;
        _grapple.Length = Vector3.Distance(_grapple.From, Position);
    }

    private void Move(Controls controls, float dt)
    {
        var stands = Position.Y >= Floor - Height / 2;
        _velocity.Y += Gravity * dt;
        if (stands && controls.Jump) _velocity.Y = -650;
        if (_grapple is null) _velocity.X = _dashLeft > 0 ? Facing * DashSpeed : controls.Run * RunSpeed;
        else _velocity += _grapple.Pull(Position, _velocity, Mass, dt) * dt / Mass;

        var next = Position + _velocity * dt;
        Position = new(Math.Clamp(next.X, 30, Arena.Width - 30), Math.Min(next.Y, Floor - Height / 2), 0);
        if (Position.Y < next.Y) _velocity.Y = 0;
        _grapple?.Pin(-1, Position); // -1 is the last node
        if (_grapple != null) _grapple.Length = Math.Max(_grapple.Length!.Value - 120 * dt, 150); // it reels in
    }
}

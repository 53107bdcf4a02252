using System.Diagnostics;
using System.Numerics;

namespace Wakefx.Tests;

/// <summary>Every kind and query, against geometry, physics and the C library.</summary>
public sealed class EffectTests : IDisposable
{
    private static readonly string Root = Environment.GetEnvironmentVariable("WAKEFX_ROOT")!;
    private readonly World _world = new(Space.ThreeD);

    public void Dispose() => _world.Dispose();

    private void Play(float seconds, Action<float>? each = null)
    {
        for (var frame = 1; frame <= MathF.Round(60 * seconds); frame++)
        {
            each?.Invoke(frame / 60f);
            _world.Step(1 / 60.0);
        }
    }

    private static void Near(Vector3 expected, Vector3 actual, float tolerance = 1e-3f) =>
        Assert.True(Vector3.Distance(expected, actual) <= tolerance, $"{actual} is not {expected}");

    [Fact]
    public void EveryBuiltInSceneHasTheHashOfC()
    {
        var program = Path.Combine(Environment.GetEnvironmentVariable("WAKEFX_BUILD")!, "tests/play_natively");
        foreach (var file in Directory.GetFiles(Path.Combine(Root, "scenes")))
        {
            using var scene = new Scene();
            scene.Load(file);
            using var world = new World(scene.Space);
            using var mesh = world.CreateMesh();
            var player = scene.CreatePlayer(world);
            for (var frame = 1; frame <= 120; frame++) player.Advance(frame / 60.0);
            mesh.Build();
            using var native = Process.Start(new ProcessStartInfo(program, [file]) { RedirectStandardOutput = true })!;
            Assert.Equal(native.StandardOutput.ReadLine(), $"{world.GetHash():x16} {mesh.GetVertices<Vertex>().Length}");
        }
    }

    [Fact]
    public void ATrailIsAsLongAsItsSpeedTimesItsLifetime()
    {
        var trail = _world.CreateTrail();
        trail.Lifetime = 0.75f;
        Play(2, time => trail.Move(new Vector3(4 * time, 1, 2)));
        Assert.Equal(3, trail.GetLength(), 0.001);
        Near(new(7, 1, 2), trail.GetPointAt(1)!.Value.Position);
        Near(new(6, 1, 2), trail.GetNearest(new(6, 9, 2))!.Value.Position);
        Near(new(8, 1, 2), trail.GetPaths()[0][0]);
        Assert.Null(trail.Touch(new Capsule(new(6, 5, 2), 1)));
        Assert.NotNull(trail.Touch(new Capsule(new(6, 5, 2), new(6, 1.5f, 2), 1)));
        Assert.True(trail.GetBounds().Max.X >= 8);
        trail.Retire();
        Play(1);
        Assert.False(trail.IsAlive);
    }

    [Fact]
    public void EveryPropertyTakesBackWhatItGives()
    {
        Thing[] things =
        [
            _world.CreateTrail("flame"), _world.CreateBlade("crescent"), _world.CreateLine(), _world.CreateBeam(), _world.CreateLightning(),
            _world.CreateRope(), _world.CreateGhosts(), _world.CreateParticles(), _world.CreateCollider(), _world.CreateStyle("magic"),
        ];
        var count = 0;
        foreach (var thing in things)
        {
            foreach (var property in thing.GetType().GetProperties().Where(each => each.CanRead && each.CanWrite))
            {
                var value = property.GetValue(thing);
                property.SetValue(thing, value);
                Assert.Equal(value, property.GetValue(thing));
                count++;
            }
        }
        Assert.True(count > 700);
    }

    [Fact]
    public void PropertiesAreTyped()
    {
        var (trail, texture) = (_world.CreateTrail(), new object());
        trail.Width = 2;
        trail.Blend = BlendMode.Additive;
        trail.Ramp = [new(0.5f, new(1, 0, 0, 1), 8)];
        trail.Texture = texture;
        trail.Noise = BuiltinNoise.Clouds;
        trail.MaxPoints = 40;
        Assert.Equal((2, 1, 40), (trail.WidthTail, trail.GetNumber("blend"), trail.MaxPoints));
        Assert.Equal([0.5f, 1, 0, 0, 1, 8], trail.GetNumbers("ramp"));
        Assert.Equal((texture, (object)BuiltinNoise.Clouds), (trail.Texture, trail.Noise));
        trail.MaxPoints = null;
        Assert.Equal((null, null), (trail.MaxPoints, trail.ColorTail));
    }

    [Fact]
    public void BeamsMeetCollidersAndTheHostsOwnPhysics()
    {
        var (beam, ball) = (_world.CreateBeam(), _world.CreateCollider());
        beam.To = new(10, 0, 0);
        (ball.Position, ball.Radius, ball.Reflects) = (new(5, 0, 0), 1, false);
        _world.Step(0.01);
        Assert.Equal(ball, _world.Find(beam.GetHit(0).Collider));
        Near(new(4, 0, 0), beam.GetHit(0).Point);
        _world.RayCast = (in Ray ray, ref Hit hit) =>
        {
            (hit.Distance, hit.Normal) = (2.5f, -ray.Direction);
            return ray.Effect == beam.Id;
        };
        GC.Collect();
        _world.Step(0.01);
        Assert.Equal(2.5, beam.GetLength(), 0.001);
    }

    [Fact]
    public void TheOtherKindsFollowTheirRules()
    {
        var (rope, blade, ghosts, sparks) = (_world.CreateRope(), _world.CreateBlade(), _world.CreateGhosts(), _world.CreateParticles());
        (rope.To, rope.Length, rope.Damping) = (new(0.2f, -1.9f, 0), 2, 5);
        (blade.Lifetime, ghosts.Interval, ghosts.Lifetime, sparks.Rate) = (20, 0.1f, 0.5f, 100);
        Play(10, time =>
        {
            blade.Place(Matrix4x4.CreateTranslation(time, 0, 0));
            ghosts.Move(time, 0);
            sparks.Move(time, 0);
        });
        Near(new(0, -2, 0), rope.GetNode(-1).Position, 0.02f);
        Assert.Equal(2, blade.Sweep(new Capsule(new(2.5f, 0.5f, 0), 0.5f), 0)!.Value.Position.X, 0.01);
        Assert.InRange(ghosts.Count, 4, 6);
        Assert.InRange(sparks.GetParticles(new Particle[99]).Length, 49, 51);
        Assert.Equal(sparks.Count, sparks.GetParticles(new Particle[3]).Length);
    }

    [Fact]
    public void AMeshHoldsALinesCorners()
    {
        using var world = new World(Space.TwoD);
        using var mesh = world.CreateMesh();
        var line = world.CreateLine();
        line.Width = 20;
        line.SetPoints([new(10, 50, 0), new(90, 50, 0)]);
        mesh.Build(new View(100, 100));
        Assert.Equal([(10, 40), (10, 60), (90, 40), (90, 60)], mesh.GetVertices<Vertex>().ToArray().Select(each => (each.X, each.Y)).Order());
        Assert.Equal((6, 6u), (mesh.GetIndices<uint>().Length, mesh.GetDraw(0).IndexCount));
    }

    [Fact]
    public void AShadingMeshHasAllThatARendererNeeds()
    {
        using var mesh = _world.CreateMesh(MeshLayout.Shading);
        var style = _world.CreateStyle(kind: Kind.Line);
        (style.Color, style.AlphaTail) = (Vector3.UnitX, 1);
        Assert.Equal([255, 0, 0, 255], style.Bake(1, 1).Pixels);
        Assert.Equal(_world.CreateLine().WidthTail, style.WidthTail);
        (style.Noise, style.DepthFade) = (BuiltinNoise.Clouds, 1);
        mesh.Build();
        mesh.AddLine([Vector3.Zero, 3 * Vector3.UnitX], style: style);
        var (draw, laid) = (mesh.GetDraw(0), mesh.GetVertices<VertexMaterial>(2).ToArray().Select(each => each.Laid).ToArray());
        Assert.Equal((true, false, false, true), (draw.HasMaterial, draw.HasAtlas, draw.Refracts, draw.FadesByDepth));
        Assert.Equal((mesh.VertexCount, 18), (laid.Length, mesh.GetMaterials().Length));
        Assert.InRange(laid.Max() - laid.Min(), 3, 5.01); // a pixel of margin past each end
        var noise = Picture.Of(draw.BuiltinNoise);
        Assert.Equal((256, 256), (noise.Width, noise.Height));
        Assert.Equal(128, Picture.NoiseFrom(4, 4, Enumerable.Repeat((byte)90, 64).ToArray()).Pixels[1], 1.0); // a flat picture has no slope
    }

    [Fact]
    public void APrefabTakesParametersTexturesAndAClockAndReloads()
    {
        static string Library(string lifetime) => """
            {"wakefx": 1, "space": "3d", "prefabs": {"shot": {"parameters": {"size": 1}, "entities": [
              {"name": "é", "trail": {"lifetime": LIFE, "texture": "tail.png", "widthScale": {"parameter": "size"}}}]}}}
            """.Replace("LIFE", lifetime);
        using var scene = new Scene { LoadTexture = (path, _) => (new Uri(path, UriKind.Relative), 8) };
        scene.Parse(Library("0.5"), "art/effects.json");
        var prefab = scene.GetPrefab(_world, "shot");
        Assert.Equal(("shot", "shot", false), (prefab.Name, scene.GetPrefabs()[0].Name, scene.GetPrefabs()[0].BuiltIn));
        Assert.Equal([1.0], prefab.GetParameters()["size"]);
        var shot = _world.Spawn(prefab);
        shot.Set("size", 3);
        shot.Clock = _world.CreateClock();
        shot.Clock.Scale = 0.5f;
        Play(2, time => shot.Move(time, 0));
        var tail = (Trail)shot.Find("é")!;
        Assert.Equal((3, "art/tail.png"), (tail.WidthScale, tail.Texture?.ToString()));
        Assert.Equal(1, tail.GetLength(), 0.01);
        scene.Parse(Library("0.25"), "art/effects.json");
        scene.Reload(_world);
        Assert.Equal(0.25f, tail.Lifetime);
    }

    [Fact]
    public void ARestoredSnapshotPlaysTheSameAgain()
    {
        var rope = _world.CreateRope();
        rope.To = new(3, 0, 0);
        using var snapshot = _world.TakeSnapshot();
        var before = _world.GetHash();
        Play(0.5f);
        var after = _world.GetHash();
        _world.Restore(snapshot);
        Assert.Equal(before, _world.GetHash());
        Play(0.5f);
        Assert.True(after != before && after == _world.GetHash());
    }

    [Fact]
    public void ASteadyFrameAllocatesNothing()
    {
        using var mesh = _world.CreateMesh();
        var trails = Enumerable.Range(0, 50).Select(Effect (_) => _world.CreateTrail()).ToArray();
        var positions = new Vector3[trails.Length];
        void Frame()
        {
            positions.AsSpan().Fill(new((float)_world.Time));
            _world.MoveMany(trails, positions);
            ((Trail)trails[0]).Tint = Vector4.One;
            _world.Step(0.01);
            mesh.Build(new View(640, 360, Matrix4x4.Identity));
        }
        Frame();
        var before = GC.GetAllocatedBytesForCurrentThread();
        for (var i = 0; i < 200; i++) Frame();
        Assert.Equal(before, GC.GetAllocatedBytesForCurrentThread());
    }
}

using System.Numerics;

namespace Wakefx.Tests;

/// <summary>Mistakes throw, and never crash the process.</summary>
public sealed class SafetyTests
{
    private const string Moving = """{"wakefx": 1, "entities": [{"motion": {"curve": {"velocity": [9, 0]}}, "trail": {"texture": "a.png"}}]}""";

    [Fact]
    public void BadValuesGiveTheLibrarysMessage()
    {
        using var world = new World(Space.ThreeD);
        var trail = world.CreateTrail();
        Assert.Contains("lifetime", Assert.Throws<WakeException>(() => trail.Lifetime = float.NaN).Message);
        Assert.Contains("\"neon\"", Assert.Throws<WakeException>(() => world.CreateTrail("neno")).Message);
        Assert.Equal(Status.ErrorName, Assert.Throws<WakeException>(() => trail.Set("lifetme", 1)).Status);
        Assert.Throws<WakeException>(() => trail.Move(new Vector3(float.NaN)));
        Assert.Throws<WakeException>(() => trail.Set(null!, 1));
        Assert.Throws<WakeException>(() => trail.Ramp = new RampKey[9]);
        Assert.Throws<WakeException>(() => world.CreateMesh(default(MeshLayout)));
        Assert.Throws<ArgumentException>(() => trail.Style = new World(Space.ThreeD).CreateStyle());
        Assert.Contains("line 1", Assert.Throws<WakeException>(() => new Scene().Parse("{")).Message);
        Assert.Equal(Status.ErrorName, Assert.Throws<WakeException>(() => new Scene().GetPrefab(world, "lazer")).Status);
        Assert.Throws<ArgumentException>(() => world.Restore(new World(Space.ThreeD).TakeSnapshot()));
        Assert.Throws<ArgumentException>(() => Picture.NoiseFrom(2, 2, new byte[15]));
        Assert.Equal((1, 0.5f), (world.GetCount(Kind.Trail), trail.Lifetime));
    }

    [Fact]
    public void WhatIsDisposedThrows()
    {
        var (world, scene) = (new World(Space.TwoD), new Scene());
        var (trail, gone, mesh, snapshot, player) = (world.CreateTrail(), world.CreateTrail(), world.CreateMesh(), world.TakeSnapshot(), scene.CreatePlayer(world));
        gone.Dispose();
        Assert.Throws<ObjectDisposedException>(() => gone.Move(1, 2));
        var prefab = scene.GetPrefab(world, "laser");
        prefab.Dispose();
        Assert.Throws<ObjectDisposedException>(() => world.Spawn(prefab));
        world.Dispose();
        scene.Dispose();
        Action[] uses = [() => world.Step(1), () => trail.Move(1, 2), () => mesh.Build(), () => world.Restore(snapshot), () => player.Advance(1), () => scene.Parse("{}")];
        foreach (var use in uses) Assert.Throws<ObjectDisposedException>(use);
        foreach (var each in (IDisposable[])[trail, player, mesh, snapshot, world, scene, mesh]) each.Dispose();
        Assert.Throws<ObjectDisposedException>(() => mesh.GetVertices<Vertex>().Length);
    }

    [Fact]
    public void FinalizersRunBesideWorkInAnyOrder()
    {
        static WeakReference Abandon(World kept)
        {
            var (world, scene) = (new World(Space.TwoD), new Scene());
            scene.Parse(Moving);
            scene.CreatePlayer(world).Advance(0.1);
            world.CreateMesh().Build();
            kept.CreateMesh().Build();
            _ = kept.TakeSnapshot();
            return new(world);
        }
        using var kept = new World(Space.TwoD);
        var (trail, abandoned) = (kept.CreateTrail(), new List<WeakReference>());
        for (var i = 1; i <= 600; i++)
        {
            abandoned.Add(Abandon(kept));
            if (i % 20 == 0) GC.Collect();
            trail.Move(2 * i, 0);
            kept.Step(0.01);
        }
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Assert.DoesNotContain(abandoned[..^1], world => world.IsAlive);
        Assert.Equal(100, trail.GetLength(), 0.01);
    }

    [Fact]
    public void WhatACallbackThrowsComesOutOfTheCall()
    {
        using var world = new World(Space.TwoD);
        var beam = world.CreateBeam();
        beam.To = new(100, 0, 0);
        world.RayCast = (in Ray _, ref Hit _) => throw new TimeoutException();
        Assert.Throws<TimeoutException>(() => world.Step(0.1));
        world.RayCast = (in Ray _, ref Hit _) =>
        {
            world.Dispose();
            return false;
        };
        Assert.Throws<InvalidOperationException>(() => world.Step(0.1));
        world.RayCast = null;

        using var scene = new Scene { LoadTexture = (path, _) => throw new FileNotFoundException(path) };
        scene.Parse(Moving);
        Assert.Equal("a.png", Assert.Throws<FileNotFoundException>(() => scene.CreatePlayer(world)).Message);
        world.Step(0.1);
        Assert.Equal((100, 0), (beam.GetLength(), world.GetCount(Kind.Trail)));
    }
}

// A program of release 1.1: a trail, a built-in prefab on a clock, particles and a mesh.

using System.Numerics;

using var world = new Wakefx.World(Wakefx.Space.ThreeD);
using var scene = new Wakefx.Scene();
using var mesh = world.CreateMesh(Wakefx.MeshLayout.Shading);
var trail = world.CreateTrail();
trail.Lifetime = 0.75f;
var sparks = world.CreateParticles();
(sparks.Rate, sparks.Noise) = (100, Wakefx.BuiltinNoise.Clouds);
var laser = world.Spawn(scene.GetPrefab(world, "laser"), new Wakefx.Transform(Vector3.UnitY));
laser.Set("range", 4);
laser.Clock = world.CreateClock();
laser.Clock.Scale = 0.5f;
for (var frame = 1; frame <= 120; frame++)
{
    trail.Move(new Vector3(frame / 15f, 0, 0));
    sparks.Move(Vector3.Zero);
    world.Step(1 / 60.0);
}
using var saved = world.TakeSnapshot();
world.Step(9);
world.Restore(saved);
mesh.Build();

var beam = (Wakefx.Beam)laser.Find("beam", Wakefx.Kind.Beam)!;
double[] errors = [trail.GetLength() - 3, beam.GetLength() - 4, laser.Time - 1, (sparks.Count - 50) / 200.0];
var hasMaterial = Enumerable.Range(0, mesh.DrawCount).Any(index => mesh.GetDraw(index).HasMaterial);
var isListed = scene.GetPrefabs().Any(each => each.BuiltIn && each.Name == "laser");
return errors.All(error => Math.Abs(error) < 0.01) && hasMaterial && isListed && mesh.GetVertices<Wakefx.Vertex>().Length > 0 ? 0 : 1;

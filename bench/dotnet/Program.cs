// A frame of 1,000 trails of 64 points: from C, from C#, and as a textbook C# trail. They take turns.

using System.Diagnostics;
using System.Numerics;
using System.Runtime.InteropServices;

using Wakefx;

const int Count = 1000, Points = 64, Turns = 31, Frames = 20;
const float Dt = 1 / 60f, Lifetime = (Points - 1.5f) * Dt;
var eye = new Vector3(0, 5, 90);
var view = new View(1920, 1080, Matrix4x4.CreateLookAt(eye, Vector3.Zero, Vector3.UnitY) * Matrix4x4.CreatePerspectiveFieldOfView(0.8f, 16 / 9f, 0.1f, 1000))
{
    Cull = true,
};

[DllImport("frame")]
static extern IntPtr stage_create(int count, float lifetime);

[DllImport("frame")]
static extern int stage_frame(IntPtr stage, Vector3[] positions, double dt, in View view);

Func<Vector3[], int> FromC()
{
    var stage = stage_create(Count, Lifetime);
    return positions => stage_frame(stage, positions, Dt, view);
}

Func<Vector3[], int> FromCSharp(bool oneByOne)
{
    var world = new World(Space.ThreeD);
    var mesh = world.CreateMesh();
    var trails = Enumerable.Range(0, Count).Select(Effect (_) =>
    {
        var trail = world.CreateTrail();
        (trail.Lifetime, trail.MinDistance) = (Lifetime, 0);
        return trail;
    }).ToArray();
    return positions =>
    {
        for (var i = 0; oneByOne && i < Count; i++) trails[i].Move(positions[i]);
        if (!oneByOne) world.MoveMany(trails, positions);
        world.Step(Dt);
        mesh.Build(view);
        return mesh.GetVertices<Vertex>().Length;
    };
}

Func<Vector3[], int> Textbook()
{
    var trails = Enumerable.Range(0, Count).Select(_ => new TextbookTrail(Lifetime)).ToArray();
    return positions =>
    {
        for (var i = 0; i < Count; i++) trails[i].Update(positions[i], Dt, eye);
        return Count * trails[0].Vertices.Length;
    };
}

(string Name, Func<Vector3[], int> Frame)[] rows =
    [("C", FromC()), ("C#, MoveMany", FromCSharp(false)), ("C#, Move for each", FromCSharp(true)), ("Textbook C#", Textbook())];
var times = rows.Select(_ => new List<double>()).ToArray();
var (bytes, vertices, places) = (new long[rows.Length], new int[rows.Length], new Vector3[Count]);
for (var turn = -Turns; turn < Turns; turn++)
{
    for (var row = 0; row < rows.Length; row++)
    {
        var (spent, allocated) = (TimeSpan.Zero, GC.GetAllocatedBytesForCurrentThread());
        for (var frame = 0; frame < Frames; frame++)
        {
            for (var i = 0; i < Count; i++)
            {
                var t = ((turn + Turns) * Frames + frame) * Dt * (1 + i % 7 / 10f) + i;
                places[i] = new(i % 40 - 20 + 6 * MathF.Sin(2 * t), i / 40 - 12 + 5 * MathF.Cos(3 * t), 8 * MathF.Sin(t));
            }
            var start = Stopwatch.GetTimestamp();
            vertices[row] = rows[row].Frame(places);
            spent += Stopwatch.GetElapsedTime(start);
        }
        bytes[row] = (GC.GetAllocatedBytesForCurrentThread() - allocated) / Frames;
        if (turn >= 0) times[row].Add(spent.TotalNanoseconds / (Frames * Count * Points));
    }
}

for (var row = 0; row < rows.Length; row++)
{
    var ratio = times[row].Zip(times[0], (own, c) => own / c).Order().ElementAt(Turns / 2);
    Console.WriteLine($"{rows[row].Name,-20}{times[row].Order().ElementAt(Turns / 2),6:F1} ns a point{ratio,7:F2}x C" +
        $"{bytes[row],10} bytes a frame{vertices[row] / 2.0 / Count,7:F1} points a trail");
}

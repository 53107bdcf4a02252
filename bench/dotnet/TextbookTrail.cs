using System.Numerics;

/// <summary>A trail as tutorials write it: a list of points, and a vertex array made again in each frame.</summary>
internal sealed class TextbookTrail(float lifetime)
{
    internal record struct Vertex(Vector3 Position, uint Color, Vector2 Uv);

    private readonly List<(Vector3 Position, float Age)> _points = [];

    public Vertex[] Vertices { get; private set; } = [];

    public void Update(Vector3 position, float dt, Vector3 eye)
    {
        for (var i = 0; i < _points.Count; i++) _points[i] = (_points[i].Position, _points[i].Age + dt);
        _points.Insert(0, (position, 0));
        while (_points[^1].Age > lifetime + dt) _points.RemoveAt(_points.Count - 1);

        Vertices = new Vertex[2 * _points.Count];
        for (var i = 0; i < _points.Count; i++)
        {
            var (point, age) = _points[i];
            var along = _points[Math.Max(i - 1, 0)].Position - _points[Math.Min(i + 1, _points.Count - 1)].Position;
            var left = Math.Max(1 - age / lifetime, 0);
            var side = Vector3.Normalize(Vector3.Cross(along, eye - point)) * 0.05f * left;
            var color = 0xFFFFFF | (uint)(255 * left) << 24;
            Vertices[2 * i] = new(point - side, color, new(1 - left, 0));
            Vertices[2 * i + 1] = new(point + side, color, new(1 - left, 1));
        }
    }
}

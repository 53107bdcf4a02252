// Draws a trail or a blade: an instance for each strip, which is one triangle strip.
//
// It is made of grids, in the order that the core draws them: the glow's body and its caps, then
// the stroke's. The first and last vertex of each piece come twice, so that the triangles that
// join it to the next have no area.

layout(location = 0) in uint a_trail;
layout(location = 1) in uvec2 a_head_and_count;

uniform ivec4 u_batch; // its first run, the runs of each strip, and its features
uniform mat4 u_projection;

out vec2 v_uv;
out vec4 v_color;
out vec4 v_place;
out vec4 v_ends;
out float v_into_cap;

const vec4 OUT_OF_SIGHT = vec4(2.0, 2.0, 2.0, 1.0);

struct Grid {
    int ribs, rails;
};

// With two rails a grid is one piece. With more, each segment is a piece that runs across, so
// that a stroke that crosses itself is still painted from head to tail.
int piece_vertices(Grid grid) {
    return 2 * (grid.rails == 2 ? grid.ribs : grid.rails) + 2;
}

int vertices_of(Grid grid) {
    return grid.rails == 2 ? piece_vertices(grid) : (grid.ribs - 1) * piece_vertices(grid);
}

// The rib and the rail of a vertex.
ivec2 cell_of(Grid grid, int vertex) {
    int size = piece_vertices(grid);
    int k = clamp(vertex % size - 1, 0, size - 3);
    return grid.rails == 2 ? ivec2(k / 2, k % 2) : ivec2(vertex / size + k % 2, k / 2);
}

// A cap is a fan of spokes, and the triangle between its hub and the body.
const int BODY = 0;
const int HEAD_HUB = 1;
const int HEAD_FAN = 2;
const int TAIL_HUB = 3;
const int TAIL_FAN = 4;

Grid grid_of(int part) {
    if (part == BODY)
        return Grid(last + 1, pass.rails);
    return part == HEAD_HUB || part == TAIL_HUB ? Grid(2, 2) : Grid(CAP_SPOKES, cap_rails());
}

// Finds the pass and the part that hold a vertex, and makes it count from their start. False if
// it is spare.
bool find_part(inout int vertex, out int part) {
    for (int passes = has(GLOW) ? 2 : 1; passes > 0; passes--) {
        begin_pass(passes == 2);
        for (part = BODY; part <= (has(ROUND_CAPS) ? TAIL_FAN : BODY); part++) {
            if (vertex < vertices_of(grid_of(part)))
                return true;
            vertex -= vertices_of(grid_of(part));
        }
    }
    return false;
}

void emit(int part, ivec2 cell) {
    int i = part == BODY ? cell.x : part < TAIL_HUB ? 0 : last;
    if (part == HEAD_HUB || part == TAIL_HUB)
        cell = ivec2(cell.y * (CAP_SPOKES - 1), cell.x);
    Rib rib = rib_at(i);
    Corner corner = body_corner(rib, cell.y);
    if (part != BODY)
        corner = cap_corner(rib, i, cell.x, cell.y);
    vec4 rect = floats(style_words(3u));
    gl_Position = u_projection * vec4(corner.position, 1.0);
    v_uv = rect.xy + vec2(corner.u, corner.share) * rect.zw;
    v_color = corner_color(rib, corner);
    v_place = vec4(corner.across, rib.half_width, rib.along, 1.0);
    v_ends = vec4(rib.ends, rect.y, rect.y + rect.w);
    v_into_cap = corner.into_cap;
}

void main() {
    // Every strip is drawn as long as the longest can be. Spare vertices meet out of sight.
    gl_Position = OUT_OF_SIGHT;
    v_uv = vec2(0.0);
    v_color = v_place = v_ends = vec4(0.0);
    v_into_cap = 0.0;
    first_run = u_batch.x + gl_InstanceID * u_batch.y;
    if (!open_points())
        return;
    open_strip(a_trail, a_head_and_count.x, a_head_and_count.y, uint(u_batch.z));

#if SHADING == WIRE
    // Each vertex has a line to the next, and to the one after.
    int vertex = gl_VertexID / 4;
    int ahead = (gl_VertexID % 2) * (1 + gl_VertexID % 4 / 2);
#else
    int vertex = gl_VertexID;
#endif
    int part;
    if (!find_part(vertex, part))
        return;
    Grid grid = grid_of(part);
#if SHADING == WIRE
    int size = piece_vertices(grid);
    vertex += min(ahead, size - 1 - vertex % size);
#endif
    emit(part, cell_of(grid, vertex));
}

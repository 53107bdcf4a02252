// Draws a trail or a blade: an instance for each strip, which is one triangle strip.
//
// It is made of grids, in the order that the core draws them: the glow's body and its caps, then
// the stroke's. The first and last vertex of each piece come twice, so that the triangles that
// join it to the next have no area.

layout(location = 0) in uint a_trail;
layout(location = 1) in uvec2 a_head_and_count;
layout(location = 2) in vec2 a_laid; // and its rate
layout(location = 3) in uvec2 a_row_and_seed;

uniform ivec4 u_batch; // its first run, the runs of each strip, and its features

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
    if (part == HEAD_HUB || part == TAIL_HUB) // WebGL has no ?: for structs
        return Grid(2, 2);
    return Grid(CAP_SPOKES, cap_rails());
}

// Finds the pass and the part that hold a vertex, and makes it count from their start. False if
// it is unused.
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

// As src/mesh/expand/material_body.h and wk_map_material.
void add_material(inout WakeVertex vertex, Rib rib, int i, float into_cap) {
    int newer = min(int(rib.place), strip.segments - 1);
    float recorded = mix(travelled_at(newer), travelled_at(newer + 1), rib.place - float(newer));
    float behind = travelled_at(0) - recorded + a_laid.y * rib.age * SECONDS_A_TICK;
    float life = strip.has_lifetime ? min(rib.age / strip.lifetime, 1.0) : rib.along;
    vec3 natural = cross(position_at(i + 1) - position_at(i - 1), facing_at(rib.center));
    float surface = BLADES == 1 ? -2.0 : dot(natural, rib.arm) < 0.0 ? -1.0 : 0.0;
    vertex.history = vec2(a_laid.x - behind - rib.extension - into_cap, life);
    vertex.side = vec4(rib.arm, surface);
    vertex.seed = float(a_row_and_seed.y);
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
    WakeVertex vertex = WakeVertex(corner.position, rect.xy + vec2(corner.u, corner.share) * rect.zw,
                                   corner_color(rib, corner), vec4(corner.across, rib.half_width, rib.along, 1.0),
                                   vec4(rib.ends, rect.y, rect.y + rect.w), vec2(0.0), vec4(0.0), 0.0);
    if (MATERIAL == 1)
        add_material(vertex, rib, i, corner.in_cap.x);
    WakeVaryings v = wake_vertex(vertex, u_eye);
    v.uv.zw = corner.in_cap;
    v.noise.y = v.side.w < 0.0 ? -corner.in_cap.y : corner.in_cap.y;
    write_varyings(vertex.position, v, int(a_row_and_seed.x), rect);
}

void main() {
    // Every strip gets as many vertices as the longest may need. Those left over are clipped.
    write_clipped_vertex();
    first_run = u_batch.x + gl_InstanceID * u_batch.y;
    if (!open_points())
        return;
    open_strip(a_trail, a_head_and_count.x, a_head_and_count.y, uint(u_batch.z));

#if WIRE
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
#if WIRE
    int size = piece_vertices(grid);
    vertex += min(ahead, size - 1 - vertex % size);
#endif
    emit(part, cell_of(grid, vertex));
}

// Passes on the vertices that the core has built, making up for what their layout lacks.

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec4 a_place;
layout(location = 4) in vec4 a_ends;
#if MATERIAL || ATLAS
layout(location = 5) in vec2 a_history;
layout(location = 6) in vec4 a_side;
layout(location = 7) in vec2 a_row_and_seed;
#endif

uniform vec4 u_eye;
uniform bool u_has_uv;
uniform bool u_has_color;
uniform bool u_has_detail;
uniform bool u_vertex_premultiplied;
uniform bool u_repeats;
uniform int u_row; // -1 if each vertex has its own
uniform sampler2D u_materials;

void main() {
    vec2 uv = u_has_uv ? a_uv : vec2(0.0, 0.5);
    WakeVertex vertex = WakeVertex(a_position, uv, u_has_color ? a_color : vec4(1.0), a_place, a_ends,
                                   vec2(0.0), vec4(0.0), 0.0);
    if (u_vertex_premultiplied)
        vertex.color.rgb /= max(vertex.color.a, 1e-6);
    if (!u_has_detail) {
        vertex.place = vec4(2.0 * uv.y - 1.0, 1.0, u_repeats ? 0.0 : uv.x, 1.0);
        vertex.ends = vec4(WAKE_NO_END, WAKE_NO_END, 0.0, 0.0);
    }
    int row = 0;
    vec4 rect = vec4(0.0);
#if MATERIAL || ATLAS
    row = u_row < 0 ? int(a_row_and_seed.x) : u_row;
    WakeMaterial material = wake_read_material(u_materials, row);
    rect = material.texture_rect;
    if (u_row < 0) {
        vertex.history = a_history;
        vertex.side = a_side;
        vertex.seed = a_row_and_seed.y;
    } else { // the noise goes by u, and the fragment shader finds the side
        vertex.history = vec2(-uv.x * material.noise_size.x, vertex.place.z);
        vertex.side.w = -2.0;
    }
#endif
    write_varyings(a_position, wake_vertex(vertex, u_eye), row, rect);
}

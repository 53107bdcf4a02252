// Passes on the vertices that the core has built. MATERIAL adds the third stream.
#version 450
#extension GL_GOOGLE_include_directive : require

#define WAKE_VERTEX_SHADER
#include "shaders/wakefx.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec4 a_place;
layout(location = 4) in vec4 a_ends;
#if MATERIAL
layout(location = 5) in vec2 a_history;
layout(location = 6) in ivec4 a_side;
layout(location = 7) in uvec2 a_row_and_seed;
#endif

layout(location = 0) out vec4 v_stroke[4];
#if MATERIAL
layout(location = 4) out vec4 v_material[3];
layout(location = 7) flat out uint v_row;
#endif

// As vertex_uniforms in draw.c.
layout(set = 1, binding = 0) uniform View {
    mat4 projection;
    vec4 eye;
} u;

void main() {
    WakeVertex vertex = WakeVertex(a_position, a_uv, a_color, a_place, a_ends, vec2(0.0), vec4(0.0), 0.0);
#if MATERIAL
    vertex.history = a_history;
    vertex.side = vec4(a_side);
    vertex.seed = float(a_row_and_seed.y);
#endif
    WakeVaryings v = wake_vertex(vertex, u.eye);
    gl_Position = u.projection * vec4(a_position, 1.0);
    v_stroke = vec4[](v.uv, v.color, v.place, v.ends);
#if MATERIAL
    v_material = vec4[](v.noise, v.side, v.offset);
    v_row = a_row_and_seed.x;
#endif
}

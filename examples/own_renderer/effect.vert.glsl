// renderer.c puts wakefx.glsl before this. The attributes are the three streams of a mesh.

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec4 a_place;
layout(location = 4) in vec4 a_ends;
layout(location = 5) in vec2 a_history;
layout(location = 6) in vec4 a_side;
layout(location = 7) in vec2 a_row_and_seed;

uniform mat4 u_matrix;
uniform WakeScene u_scene;

out WakeVaryings v;
flat out int v_row;

void main() {
    v = wake_vertex(WakeVertex(a_position, a_uv, a_color, a_place, a_ends, a_history, a_side,
                               a_row_and_seed.y),
                    u_scene.eye);
    v_row = int(a_row_and_seed.x);
    gl_Position = u_matrix * vec4(a_position, 1.0);
}

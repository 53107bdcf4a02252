// A box with no vertex buffer: six vertices for each of its six faces.
#version 450

layout(set = 1, binding = 0) uniform Box {
    mat4 projection;
    vec4 centre, half_size, color;
} u;

layout(location = 0) out vec3 v_color;

void main() {
    const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    int face = gl_VertexIndex / 6;
    vec3 corner = vec3(face < 3 ? 1 : -1, corners[gl_VertexIndex % 6]);
    corner = face % 3 == 0 ? corner : face % 3 == 1 ? corner.zxy : corner.yzx;
    gl_Position = u.projection * vec4(u.centre.xyz + corner * u.half_size.xyz, 1);
    v_color = u.color.rgb * vec3(0.35, 1, 0.6)[face % 3];
}

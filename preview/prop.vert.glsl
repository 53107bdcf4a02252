// Covers a prop with a rectangle on the screen.

layout(location = 0) in vec4 a_center;   // w: the rounding radius
layout(location = 1) in vec4 a_rotation;
layout(location = 2) in vec4 a_extents;  // w: 1 for a plane
layout(location = 3) in vec4 a_color;    // a: the glow
layout(location = 4) in vec4 a_finish;   // x: 1 for a mirror

uniform mat4 u_matrix;
uniform vec2 u_size;
uniform int u_pass; // 2 and 3 draw outlines, which a plane lacks, and 4 draws the sky

flat out vec4 v_center, v_extents, v_color;
flat out mat3 v_axes;
flat out float v_mirror;

vec3 rotate(vec3 v) {
    return v + 2.0 * cross(a_rotation.xyz, cross(a_rotation.xyz, v) + a_rotation.w * v);
}

void main() {
    v_center = a_center;
    v_extents = a_extents;
    v_color = a_color;
    v_mirror = a_finish.x;
    v_axes = mat3(rotate(vec3(1, 0, 0)), rotate(vec3(0, 1, 0)), rotate(vec3(0, 0, 1)));

    vec2 low = vec2(1), high = vec2(-1);
    int behind = 0;
    for (int i = 0; i < 8; i++) {
        vec3 side = vec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0;
        vec3 reach = v_axes * (side * (a_extents.xyz + a_center.w));
        vec4 corner = u_matrix * vec4(a_center.xyz + reach, 1);
        if (corner.w > 0.0) {
            low = min(low, corner.xy / corner.w);
            high = max(high, corner.xy / corner.w);
        } else {
            behind++;
        }
    }
    if (u_pass == 4 || a_extents.w > 0.0 || (behind > 0 && behind < 8)) {
        low = vec2(-1);
        high = vec2(1);
    }
    if (a_extents.w > 0.0 && (u_pass == 2 || u_pass == 3))
        low = high = vec2(-2);
    vec2 margin = 2.0 / u_size;
    low = max(low - margin, -1.0);
    high = max(min(high + margin, 1.0), low);
    gl_Position = vec4(mix(low, high, vec2(gl_VertexID & 1, gl_VertexID >> 1)), 0, 1);
}

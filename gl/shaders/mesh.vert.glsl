// Passes on the vertices that the core has built, making up for what their layout lacks.

layout(location = 0) in vec4 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec4 a_place;
layout(location = 4) in vec4 a_ends;

uniform mat4 u_projection;
uniform bool u_has_uv;
uniform bool u_has_color;
uniform bool u_has_detail;
uniform bool u_vertex_premultiplied;
uniform bool u_repeats;

out vec2 v_uv;
out vec4 v_color;
out vec4 v_place;
out vec4 v_ends;
out float v_into_cap;

// Only a round cap's vertices have exactly one end: the cap's own tip. The rim already fades
// there, so the distance serves only to tell how far past the cap's hub the vertex is.
void find_cap() {
    if ((v_ends.x < NO_END) == (v_ends.y < NO_END))
        return;
    float radius = max(abs(v_place.x), v_place.y);
    v_into_cap = v_place.x == 0.0 ? 0.0 : max(radius - min(v_ends.x, v_ends.y), 0.0);
    v_ends.xy = vec2(NO_END);
}

void main() {
    gl_Position = u_projection * a_position;
    v_uv = u_has_uv ? a_uv : vec2(0.0, 0.5);
    v_color = u_has_color ? a_color : vec4(1.0);
    if (u_vertex_premultiplied)
        v_color.rgb /= max(v_color.a, 1e-6);
    v_into_cap = 0.0;
    if (u_has_detail) {
        v_place = a_place;
        v_ends = vec4(min(a_ends.xy, NO_END), a_ends.zw);
        find_cap();
    } else {
        v_place = vec4(2.0 * v_uv.y - 1.0, 1.0, u_repeats ? 0.0 : v_uv.x, 1.0);
        v_ends = vec4(NO_END, NO_END, 0.0, 0.0);
    }
}

// Expands a trail or a blade as the core's stroker does. Each instance is a strip, and each of
// its segments has four vertices of its own, so that it can guard itself against a flip.

uniform mat4 u_projection;
uniform vec4 u_eye;   // and 1 for a perspective view
uniform vec4 u_pixel; // a plane that gives the size of a pixel
uniform float u_edge_margin;

out vec2 v_uv;
out vec4 v_color;
out vec4 v_place;
out vec4 v_ends;

// How many points each way are searched for a side, where the trail is seen end-on.
const int SEARCH = 16;

vec3 unit(vec3 a) {
    float squared = dot(a, a);
    return squared > 1e-30 ? a * inversesqrt(squared) : vec3(0.0);
}

float margin_at(vec3 position) {
    return u_edge_margin * max(dot(u_pixel, vec4(position, 1.0)), 0.0);
}

vec4 to_bytes(vec4 color) {
    return floor(clamp(color, 0.0, 1.0) * 255.0 + 0.5) / 255.0;
}

// Zero within a milliradian of end-on, where it is mostly rounding error.
vec3 plain_side(int i, vec4 eye) {
    vec3 tangent = position_at(i + 1) - position_at(i - 1);
    vec3 to_eye = eye.xyz - position_at(i) * eye.w;
    vec3 side = cross(tangent, to_eye);
    return dot(side, side) > 1e-6 * dot(tangent, tangent) * dot(to_eye, to_eye) ? unit(side)
                                                                                : vec3(0.0);
}

// A point with no side takes the nearest one toward the head or, failing that, the tail.
vec3 side_at(int i, vec4 eye) {
    int headward = min(i, SEARCH);
    int tries = headward + min(strip.last - i, SEARCH);
    for (int k = 0; k <= tries; k++) {
        vec3 side = plain_side(k <= headward ? i - k : i + k - headward, eye);
        if (side != vec3(0.0))
            return side;
    }
    vec3 to_eye = eye.xyz - position_at(0) * eye.w;
    bool upright = abs(to_eye.z) > 8.0 * (abs(to_eye.x) + abs(to_eye.y));
    return unit(upright ? vec3(to_eye.z, 0.0, -to_eye.x) : vec3(-to_eye.y, to_eye.x, 0.0));
}

float u_at(float from_head, float whole, uint mode, float tile_length) {
    if (mode == TEXTURE_STRETCH)
        return whole > 0.0 ? from_head / whole : 0.0;
    if (mode == TEXTURE_STATIC)
        return fract(strip.u_origin + travelled_at(0) / tile_length) - from_head / tile_length;
    return from_head / tile_length;
}

// `edge` is 0 at v_min and 1 at v_max.
void emit(int segment, int i, float edge) {
    uvec4 modes = style_words(0u); // index, curve_by, texture_mode, orientation
    vec4 rect = uintBitsToFloat(style_words(3u));
    vec4 up_and_tile = uintBitsToFloat(style_words(4u));
    vec4 widths_and_scroll = uintBitsToFloat(style_words(5u));

    // The cut ends move out by the margin.
    vec3 position = position_at(i);
    float outward = (i == 0 ? -1.0 : i == strip.last ? 1.0 : 0.0) * margin_at(position);
    vec3 shift = unit(position_at(i + 1) - position_at(i - 1)) * outward;
    float from_head = distance_at(i) + outward;
    float whole = distance_at(strip.last);

    float by_age = strip.is_mortal ? age_at(i) / max(strip.lifetime, 1.0) : 0.0;
    float along = clamp(modes.y == BY_AGE ? by_age : from_head / max(whole, 1e-30), 0.0, 1.0);
    float half_width = 0.5 * mix(widths_and_scroll.x, widths_and_scroll.y, along) * strip.width_scale;
    vec4 color = mix(uintBitsToFloat(style_words(1u)), uintBitsToFloat(style_words(2u)), along) *
                 uintBitsToFloat(trail_words(2u));
    vec4 extra = vec4(1.0);
    if (strip.has_extras) {
        extra = extra_at(i);
        half_width *= extra.w;
        color *= tint_at(i);
    }
    v_color = to_bytes(color);

#if BLADES
    vec3 reach = position - extra.xyz;
    float anchor = uintBitsToFloat(trail_words(5u).x);
    position = extra.xyz + reach * (anchor + (0.5 - anchor) * 2.0 * half_width);
    half_width *= length(reach);
    vec3 side = unit(reach);
    v_color = to_bytes(v_color * uintBitsToFloat(trail_words(edge > 0.5 ? 4u : 3u)));
#else
    vec4 eye = modes.w == FACE_FIXED ? vec4(up_and_tile.xyz, 0.0) : u_eye;
    vec3 side = side_at(i, eye);
    if (i > segment && dot(side, side_at(segment, eye)) < 0.0)
        side = -side;
#endif

    position += shift;
    float across = (2.0 * edge - 1.0) * (half_width + margin_at(position));
    float u = u_at(from_head, whole, modes.z, up_and_tile.w) + widths_and_scroll.z;
    gl_Position = u_projection * vec4(position + side * across, 1.0);
    v_uv = rect.xy + vec2(u, edge) * rect.zw;
    v_place = vec4(across, half_width, along, 1.0);
    v_ends = vec4(from_head, whole - from_head, rect.y, rect.y + rect.w);
}

void main() {
#if SHADING == WIRE
    const int VERTICES = 10;
    const int CORNERS[VERTICES] = int[](0, 1, 0, 2, 1, 2, 1, 3, 2, 3);
#else
    const int VERTICES = 4;
#endif
    // Every strip is drawn as long as the longest. The first spare vertex repeats the last real
    // one, and the rest meet out of sight, so that no triangle among them has any area.
    int count = (int(a_head_and_count.y) - 1) * VERTICES;
    int spare = SHADING == WIRE ? count : count + 1;
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    v_uv = vec2(0.0);
    v_color = v_place = v_ends = vec4(0.0);
    if (gl_VertexID >= spare || !open_strip())
        return;

    int vertex = min(gl_VertexID, count - 1);
    int segment = vertex / VERTICES;
    int corner = vertex % VERTICES;
#if SHADING == WIRE
    corner = CORNERS[corner];
#endif
    emit(segment, segment + corner / 2, float(corner % 2));
}

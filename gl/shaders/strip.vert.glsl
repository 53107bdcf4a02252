// Expands a trail or a blade as the core's stroker does: an instance for each strip, and two
// vertices for each point.

uniform usampler2D u_flips;
uniform mat4 u_projection;
uniform vec4 u_pixel; // a plane that gives the size of a pixel
uniform float u_edge_margin;

out vec2 v_uv;
out vec4 v_color;
out vec4 v_place;
out vec4 v_ends;

float margin_at(vec3 position) {
    return u_edge_margin * max(dot(u_pixel, vec4(position, 1.0)), 0.0);
}

vec4 to_bytes(vec4 color) {
    return floor(clamp(color, 0.0, 1.0) * 255.0 + 0.5) / 255.0;
}

bool is_turned_over(int i) {
    uint turned = point_words(u_flips, i - i % RUN).x >> uint(i % RUN);
    for (int first = 0; first + RUN <= i; first += RUN)
        turned ^= point_words(u_flips, first).x >> uint(RUN - 1);
    return (turned & 1u) != 0u;
}

float u_at(float from_head, float whole, uint mode, float tile_length) {
    if (mode == TEXTURE_STRETCH)
        return whole > 0.0 ? from_head / whole : 0.0;
    if (mode == TEXTURE_STATIC)
        return fract(strip.u_origin + travelled_at(0) / tile_length) - from_head / tile_length;
    return from_head / tile_length;
}

// From an end into the strip, passing over a repeat of the end, as a rest leaves.
vec3 inward_from(int end, vec3 position) {
    int way = end == 0 ? 1 : -1;
    vec3 neighbor = position_at(end + way);
    return unit((neighbor == position ? position_at(end + 2 * way) : neighbor) - position);
}

// `edge` is 0 at v_min and 1 at v_max.
void emit(int i, float edge) {
    uvec4 modes = style_words(0u); // index, curve_by, texture_mode, orientation
    vec4 rect = uintBitsToFloat(style_words(3u));
    float tile_length = uintBitsToFloat(style_words(4u).w);
    vec4 widths_and_scroll = uintBitsToFloat(style_words(5u));

    // The cut ends move out by the margin.
    vec3 position = position_at(i);
    float outward = (i == 0 ? -1.0 : i == strip.last ? 1.0 : 0.0) * margin_at(position);
    vec3 shift = vec3(0.0);
    if (outward != 0.0)
        shift = inward_from(i, position) * -abs(outward);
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
    vec3 side = side_at(i, faced_eye()) * (is_turned_over(i) ? -1.0 : 1.0);
#endif

    position += shift;
    float across = (2.0 * edge - 1.0) * (half_width + margin_at(position));
    float u = u_at(from_head, whole, modes.z, tile_length) + widths_and_scroll.z;
    gl_Position = u_projection * vec4(position + side * across, 1.0);
    v_uv = rect.xy + vec2(u, edge) * rect.zw;
    v_place = vec4(across, half_width, along, 1.0);
    v_ends = vec4(from_head, whole - from_head, rect.y, rect.y + rect.w);
}

void main() {
    int count = 2 * int(a_head_and_count.y);
#if SHADING == WIRE
    // Each vertex has a line to the next, and to the one after.
    int vertex = gl_VertexID / 4 + (gl_VertexID % 2) * (1 + gl_VertexID % 4 / 2);
    bool is_spare = gl_VertexID >= 4 * count;
#else
    int vertex = gl_VertexID;
    bool is_spare = vertex > count;
#endif
    // Every strip is drawn as long as the longest. The first spare vertex repeats the last real
    // one, and the rest meet out of sight, so that no triangle among them has any area.
    gl_Position = OUT_OF_SIGHT;
    v_uv = vec2(0.0);
    v_color = v_place = v_ends = vec4(0.0);
    if (is_spare || !open_strip())
        return;
    vertex = min(vertex, count - 1);
    emit(vertex / 2, float(vertex % 2));
}

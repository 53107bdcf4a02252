// Shade: the width, the colour and the u of a point, as src/mesh/shade_body.h finds them.

float whole_length() {
    return floats(slot_words(u_places, last)).x;
}

// From 0 at the head to 1 at the tail: where the style's curves are read.
float along_at(Point point) {
    float by_age = strip.has_lifetime ? point.age / strip.lifetime : 0.0;
    float along = strip.curve_by == BY_AGE ? by_age : ratio(point.distance, whole_length());
    return clamp(along, 0.0, 1.0);
}

// The two keys that `along` lies between, and its share of the way. Their eight places start at
// texel `part` of the wake_gpu_style_extra.
float find_keys(uint part, float along, out int newer, out int older) {
    vec4 low = floats(style_extra_words(part));
    vec4 high = floats(style_extra_words(part + 1u));
    int passed = int(dot(step(low, vec4(along)) + step(high, vec4(along)), vec4(1.0)));
    newer = max(passed - 1, 0);
    older = min(passed, 7);
    float from = newer < 4 ? low[newer & 3] : high[newer & 3];
    float to = older < 4 ? low[older & 3] : high[older & 3];
    return ratio(along - from, to - from);
}

float style_extra_number(uint part, int i) {
    return floats(style_extra_words(part + uint(i / 4)))[i % 4];
}

float curve_at(float along) {
    if (!has(CURVES))
        return 1.0;
    int newer, older;
    float share = find_keys(3u, along, newer, older);
    return mix(style_extra_number(5u, newer), style_extra_number(5u, older), share);
}

vec4 gradient_at(float along) {
    if (!has(CURVES))
        return vec4(1.0);
    int newer, older;
    float share = find_keys(7u, along, newer, older);
    return mix(floats(style_extra_words(9u + uint(newer))), floats(style_extra_words(9u + uint(older))), share);
}

float key_at(int key) {
    return style_extra_number(17u, key);
}

float glow_softness() {
    return floats(style_extra_words(2u)).y;
}

// In the world's units; for a blade, in lengths of the blade.
float half_width_at(Point point, float along, float pixel) {
    vec2 widths = floats(style_words(5u)).xy;
    float width = mix(widths.x, widths.y, along) * curve_at(along) * strip.width_scale * point.width;
    return 0.5 * width * (has(PIXEL_WIDTHS) ? pixel : 1.0);
}

vec4 stored_tint(int i) {
    return vec4((sample_words(u_tints, i).xxxx >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

vec4 tint_at(Point point) {
    if (!strip.has_extras)
        return vec4(1.0);
    int i = min(int(point.place), strip.segments - 1);
    return mix(stored_tint(i), stored_tint(i + 1), point.place - float(i));
}

vec4 color_at(Point point, float along, bool is_glow) {
    vec4 color = mix(floats(style_words(1u)), floats(style_words(2u)), along) * gradient_at(along);
    if (is_glow) {
        vec4 own = floats(style_extra_words(1u));
        color = vec4(mix(own.rgb, color.rgb, lessThan(own.rgb, vec3(0.0))), color.a * own.a);
    }
    return color * tint_at(point) * floats(trail_words(2u));
}

// What u gains over a unit of distance, before the texture's rectangle.
float u_slope() {
    if (strip.texture_mode == TEXTURE_STRETCH)
        return ratio(1.0, whole_length());
    return (strip.texture_mode == TEXTURE_STATIC ? -1.0 : 1.0) / floats(style_words(4u)).w;
}

float u_at(float from_head) {
    float u = strip.u_scroll + from_head * u_slope();
    if (strip.texture_mode == TEXTURE_STATIC)
        u += fract(strip.u_origin - travelled_at(0) * u_slope());
    return u;
}

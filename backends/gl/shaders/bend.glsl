// Refine: where a straight blend of width or colour between two points would be wrong. That is at
// each key, and wherever two factors change at once, since their product is a parabola.
// It follows src/mesh/refine/keys.c.

const float SHADE_TOLERANCE = 1.0 / 1024.0;
const float MOST_BEND_STEPS = 32.0;
// A key nearer to a point than this share of a segment counts as on the point.
const float ON_A_POINT = 1e-5;
// Keys as close as this are a hard step.
const float HARD_STEP = 2e-4;

// A segment's range of `along`, and how much the points' own factors change over it.
struct Span {
    float from, to;
    float width_change, tint_change;
    float width_tolerance;
};

bool may_bend() {
    return has(CURVES) || (has(POINT_FACTORS) && strip.has_extras);
}

float greatest(vec4 a) {
    return max(max(a.x, a.y), max(a.z, a.w));
}

Span span_between(Point a, Point b) {
    float widest = max(max(a.width, b.width), 1.0);
    Span span = Span(along_at(a), along_at(b), abs(b.width - a.width) / widest,
                     greatest(abs(tint_at(b) - tint_at(a))), SHADE_TOLERANCE);
    if (span.width_change > 0.0 && !has(PIXEL_WIDTHS | IS_BLADE)) { // too thin to see its shape
        float tolerance = 0.1 * u_smoothing_pixels * min(pixel_at(a.position), pixel_at(b.position));
        float half_width = 0.5 * greatest_width() * strip.width_scale * widest;
        span.width_tolerance = max(SHADE_TOLERANCE, ratio(tolerance, half_width));
    }
    return span;
}

// The greatest slope, and the bend, of mix(head, tail, along) times a factor that runs straight
// from `start` to `end` over a range of `along`.
vec2 slope_and_bend(vec4 head, vec4 tail, vec4 start, vec4 end, vec2 range) {
    vec4 change = tail - head;
    vec4 steepness = (end - start) / (range.y - range.x);
    vec4 slope = max(abs(change * start + mix(head, tail, range.x) * steepness),
                     abs(change * end + mix(head, tail, range.y) * steepness));
    return vec2(greatest(slope), greatest(abs(change * steepness)));
}

// How many steps a share of a span needs, that lies within a range between two keys.
int bend_steps(Span span, vec2 range, float share) {
    if (range.y - range.x < HARD_STEP)
        return 1;
    vec2 widths = floats(style_words(5u)).xy * ratio(1.0, greatest_width());
    vec2 width = slope_and_bend(widths.xxxx, widths.yyyy, vec4(curve_at(range.x)),
                                vec4(curve_at(range.y)), range);
    vec2 color = slope_and_bend(floats(style_words(1u)), floats(style_words(2u)),
                                gradient_at(range.x), gradient_at(range.y), range);
    // A chord of length d misses a parabola by bend * d^2 / 4.
    float change = span.to - span.from;
    float excess = max(dot(width, vec2(span.width_change, change)) / span.width_tolerance,
                       dot(color, vec2(span.tint_change, change)) / SHADE_TOLERANCE);
    return int(min(sqrt(max(excess * change, 0.0)) * 0.5 * share + 1.0, MOST_BEND_STEPS));
}

// Walks over the points that a span gains, in order. Returns how many are keys and how many are
// steps, and sets `share` to where the one numbered `wanted` lies.
ivec2 divide(Span span, bool with_steps, int wanted, out float share) {
    int key_count = has(CURVES) ? int(style_extra_words(0u).w) : 0;
    ivec2 added = ivec2(0);
    float newer_key = 0.0;
    float done = 0.0;
    share = 0.0;
    for (int key = 0; key <= key_count && done < 1.0; key++) {
        vec2 range = vec2(newer_key, key < key_count ? key_at(key) : 1.0);
        newer_key = range.y;
        if (range.y <= span.from)
            continue;
        float end = range.y < span.to ? (range.y - span.from) / (span.to - span.from) : 1.0;
        int steps = with_steps ? bend_steps(span, range, end - done) : 1;
        int k = wanted - (added.x + added.y) + 1;
        if (k >= 1 && k <= steps)
            share = mix(done, end, float(k) / float(steps));
        added += ivec2(end > ON_A_POINT && end < 1.0 - ON_A_POINT, steps - 1);
        done = end;
    }
    return added;
}

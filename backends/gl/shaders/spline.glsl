// Refine: the curve from one sample to the next, and how many steps it takes to follow it.
// It follows src/path/spline_body.h.

// As in batches.c.
const float MOST_STEPS = 64.0;

// p(t) = p0 + t * (chord + (1 - t) * mix(lead, lag, t)), where lead is the velocity at the start
// less the chord, and lag is the chord less the velocity at the end.
struct Cubic {
    vec3 chord, lead, lag;
};

struct Segment {
    Point from, to;
    Cubic tip, base;
    float pivot; // the place along a blade that moves least
};

vec3 offset_at(Cubic cubic, float t) {
    return t * (cubic.chord + (1.0 - t) * mix(cubic.lead, cubic.lag, t));
}

// How far the velocity where a chord meets a neighbour is from the chord itself.
vec3 bend_toward(vec3 neighbor, float neighbor_span, vec3 chord, float span) {
    return (neighbor * (span / neighbor_span) - chord) * (span / (span + neighbor_span));
}

// A Catmull-Rom cubic from b to c. An outer span of 0 leaves that end free: it goes on bending as
// the other end does, so that arcs stay round up to their ends.
Cubic cubic_through(vec3 a, vec3 b, vec3 c, vec3 d, vec3 spans) {
    vec3 chord = c - b;
    bvec2 joined = greaterThan(min(spans.xz, spans.yy), vec2(0.0));
    vec3 lag = joined.y ? -bend_toward(d - c, spans.z, chord, spans.y) : vec3(0.0);
    vec3 lead = joined.x ? bend_toward(b - a, spans.x, chord, spans.y) : lag;
    return Cubic(chord, lead, joined.y ? lag : lead);
}

// Centripetal spans. A reversal, past about 143 degrees, stays sharp.
vec3 trail_spans(vec3 before, vec3 chord, vec3 after) {
    vec3 lengths = vec3(length(before), length(chord), length(after));
    vec2 products = lengths.xz * lengths.y;
    vec3 spans = sqrt(lengths);
    spans.x = products.x > 1e-30 && dot(chord, before) > -0.8 * products.x ? spans.x : 0.0;
    spans.z = products.y > 1e-30 && dot(chord, after) > -0.8 * products.y ? spans.z : 0.0;
    return spans;
}

float move_between(Point a, Point b) {
    return distance(a.position, b.position) + distance(a.base, b.base);
}

// Spans of time. A neighbour at rest, or far faster, would only make this segment loop.
vec3 blade_spans(Point a, Point b, Point c, Point d) {
    vec3 spans = vec3(b.age - a.age, c.age - b.age, d.age - c.age);
    vec3 moves = vec3(move_between(a, b), move_between(b, c), move_between(c, d));
    spans.x = moves.x == 0.0 || moves.x * spans.y > 8.0 * moves.y * spans.x ? 0.0 : spans.x;
    spans.z = moves.z == 0.0 || moves.z * spans.y > 8.0 * moves.y * spans.z ? 0.0 : spans.z;
    return spans;
}

Segment segment_at(int i) {
    Point b = sample_at(i);
    Point c = sample_at(i + 1);
    Cubic none = Cubic(vec3(0.0), vec3(0.0), vec3(0.0));
    Segment segment = Segment(b, c, none, none, 0.0);
    if (!has(SMOOTHING))
        return segment;
    Point a = sample_at(i - 1);
    Point d = sample_at(i + 2);
    vec3 spans = has(IS_BLADE) ? blade_spans(a, b, c, d)
                               : trail_spans(b.position - a.position, c.position - b.position,
                                             d.position - c.position);
    segment.tip = cubic_through(a.position, b.position, c.position, d.position, spans);
    if (has(IS_BLADE)) {
        segment.base = cubic_through(a.base, b.base, c.base, d.base, spans);
        vec3 turn = segment.tip.chord - segment.base.chord;
        // A blade that only slides has no pivot, and rounding must not choose one.
        float damped = dot(turn, turn) + 1e-3 * dot(segment.base.chord, segment.base.chord);
        segment.pivot = clamp(ratio(-dot(segment.base.chord, turn), damped), -2.0, 1.0);
    }
    return segment;
}

float blade_length_at(Segment segment, float t) {
    return mix(distance(segment.from.position, segment.from.base),
               distance(segment.to.position, segment.to.base), t);
}

Point point_on(Segment segment, float t) {
    Point point = between(segment.from, segment.to, t);
    if (!has(SMOOTHING) || t <= 0.0 || t >= 1.0)
        return point;
    point.position = segment.from.position + offset_at(segment.tip, t);
    if (has(IS_BLADE)) {
        // The two cubics cut the corner of a turn, so the blade is stretched back about its pivot.
        vec3 base = segment.from.base + offset_at(segment.base, t);
        vec3 shrunk = point.position - base;
        vec3 reach = unit(shrunk) * blade_length_at(segment, t);
        point.base = base + (shrunk - reach) * segment.pivot;
        point.position = point.base + reach;
    }
    return point;
}

// The point that a share of the way reaches, when the segment is drawn in straight steps.
Point point_on_steps(Segment segment, float steps, float reached) {
    float whole = floor(reached);
    Point point = point_on(segment, whole / steps);
    if (reached > whole)
        point = between(point, point_on(segment, (whole + 1.0) / steps), reached - whole);
    return point;
}

float length_of_steps(Segment segment, float steps, float reached) {
    float total = 0.0;
    vec3 before = segment.from.position;
    for (float k = 1.0; k - 1.0 < reached; k += 1.0) {
        vec3 next = point_on(segment, k / steps).position;
        total += distance(before, next) * min(reached - k + 1.0, 1.0);
        before = next;
    }
    return total;
}

// A bound on how far a stroke is from a cubic when it is drawn as one chord. With n chords it
// is n^2 times less.
float chord_error(Cubic cubic, float half_width) {
    vec3 axis = unit(cubic.chord);
    vec2 along = vec2(dot(cubic.lead, axis), dot(cubic.lag, axis));
    vec3 lead = cubic.lead - axis * along.x;
    vec3 lag = cubic.lag - axis * along.y;
    // Half the acceleration is 2 * lead - lag at the start, and lead - 2 * lag at the end. Only its
    // part across a chord bends the curve off it, but shorter chords slant as the curve does.
    float sideways = max(length(2.0 * lead - lag), length(lead - 2.0 * lag));
    float forward = max(abs(2.0 * along.x - along.y), abs(along.x - 2.0 * along.y));
    vec2 speeds = length(cubic.chord) + vec2(along.x, -along.y);
    float most = max(dot(lead, lead), dot(lag, lag));
    float slant = ratio(most, min(speeds.x * speeds.x, speeds.y * speeds.y) + most);
    return 0.25 * (sideways + sqrt(slant) * forward + 2.0 * half_width * slant);
}

// Half-way, the cubics fall short of the blade's length, and each end makes up its share.
float blade_error(Segment segment) {
    vec3 shrunk = segment.from.position - segment.from.base + offset_at(segment.tip, 0.5) -
                  offset_at(segment.base, 0.5);
    float lack = abs(blade_length_at(segment, 0.5) - length(shrunk));
    float lever = max(abs(segment.pivot), 1.0 - segment.pivot);
    return max(chord_error(segment.tip, 0.0), chord_error(segment.base, 0.0)) + 2.0 * lack * lever;
}

float steps_for(Segment segment) {
    if (!has(SMOOTHING))
        return 1.0;
    float pixel = min(pixel_at(segment.from.position), pixel_at(segment.to.position));
    float tolerance = max(floats(style_extra_words(0u)).z, u_smoothing_pixels * pixel);
    float half_width = has(PIXEL_WIDTHS) ? 0.0 : 0.5 * greatest_width() * strip.width_scale;
    float error = has(IS_BLADE) ? blade_error(segment) : chord_error(segment.tip, half_width);
    return min(floor(sqrt(error / tolerance)) + 1.0, MOST_STEPS);
}

// A static texture is pinned by the recorded distances, so those are kept.
bool has_new_distances() {
    return has(MOTION) && strip.texture_mode != TEXTURE_STATIC;
}

bool is_measured() {
    return has(SMOOTHING) || has_new_distances();
}

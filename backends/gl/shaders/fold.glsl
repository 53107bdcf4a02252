// Where a ribbon is wider than its bends, its ribs must turn less than its path does, or they
// cross. It follows src/mesh/expand/ribbon_body.h and sides.c.
//
// Two ribs cross if the angle between them is more than their distance over the half-width: their
// room. Take the angle of the sides as a function along the path. The least function above it that
// keeps within the room, and the greatest below it, both make a ribbon with no fold, and so does
// their mean. A lag is how far one of them lies from the sides. Lags come in fours: above and
// below for the stroke, then for its glow.

// A rib turns by half of a lag, and the ribbon narrows with the cosine of that.
const float LONGEST_LAG = 1.7;
// Folds do not show in a ribbon whose half-width is under this many pixels.
const float LEAST_FOLD_PIXELS = 12.0;

const int FROM_HEAD = 0;
const int FROM_TAIL = 1;

// The side is in xyz, and the half-width in w.
vec4 side_at(int i) {
    return floats(slot_words(u_slots, i));
}

// How far from the centre line ribs must not cross, for the stroke and for its glow: well past the
// edge, since turning a rib also brings it closer to the one before.
vec2 fold_reach(float half_width, float pixel) {
    vec2 half_widths = half_width * pass_widths();
    vec2 outer = half_widths + u_edge_margin * pixel * vec2(1.0, has(SOFT_GLOW) ? 0.0 : 1.0);
    return min(1.5 * outer, 3.0 * (half_widths - LEAST_FOLD_PIXELS * pixel));
}

// What the lags gain over a segment, coming from one end of the strip.
vec4 lag_gains(int i, int end) {
    vec3 position = center_at(i);
    vec3 plane = plane_at(position);
    vec4 from = side_at(i);
    vec4 to = side_at(i + 1);
    // 3 sin / (2 + cos) is within 5% of the angle, up to a right one. Past that, a side is flipped.
    float cosine = dot(from.xyz, to.xyz);
    float turn = 3.0 * dot(cross(from.xyz, to.xyz), plane) / (2.0 + abs(cosine));
    turn *= (cosine < 0.0) == (end == FROM_TAIL) ? 1.0 : -1.0;

    vec3 next = center_at(i + 1);
    float seen = length(cross(next - position, plane));
    vec2 reach = min(fold_reach(from.w, pixel_at(position)), fold_reach(to.w, pixel_at(next)));
    vec2 room = vec2(reach.x > 0.0 ? seen / reach.x : 1e3, reach.y > 0.0 ? seen / reach.y : 1e3);
    return vec4(-turn, turn, -turn, turn) - room.xxyy;
}

// The lags at a point, as a function of those at another: clamp(there + gain, least, most).
struct Lags {
    vec4 gain, least, most;
};

// Walks from a point toward an end, as far as the point `limit`. Each segment clamps the lags, so
// the walk is over as soon as nothing further away could matter. Mostly that takes one step.
Lags lags_between(int i, int limit, int end) {
    Lags lags = Lags(vec4(0.0), vec4(0.0), vec4(LONGEST_LAG));
    int way = end == FROM_HEAD ? -1 : 1;
    for (; (limit - i) * way > 0 && lags.least != lags.most; i += way) {
        lags.gain += lag_gains(end == FROM_HEAD ? i - 1 : i, end);
        lags = Lags(lags.gain, clamp(lags.gain, lags.least, lags.most),
                    clamp(lags.gain + LONGEST_LAG, lags.least, lags.most));
    }
    return lags;
}

// The point of a run that is nearest to an end of the strip.
int edge_of_run(int first, int end) {
    return end == FROM_HEAD ? first : min(first + RUN - 1, last);
}

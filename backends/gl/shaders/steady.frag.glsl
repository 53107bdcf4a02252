// Copies a strip's points, with the jitter taken out of an additive blade that is nearly still, as
// src/mesh/refine/jitter_body.h does.

const float JITTER_PIXELS = 2.0;
const float JITTER_SHARE = 0.02;
const int JITTER_RIBS = 16;

bool is_still(Point newer, Point older) {
    return max(distance(newer.position, older.position), distance(newer.base, older.base)) <
           JITTER_SHARE * distance(newer.position, newer.base);
}

bool write_texel() {
    int i = open_slot();
    bool is_drawn = open_points();
    if (i > last)
        return false;
    Point own = point_at(i);
    if (is_drawn && has(ADDITIVE_BLADE)) {
        vec3 reach = own.position - own.base;
        vec3 across = unit(cross(reach, u_eye.xyz - own.base * u_eye.w));
        // Each holds the tip's value, then the base's.
        vec2 dip = vec2(min(JITTER_PIXELS * pixel_at(own.base), JITTER_SHARE * length(reach)));
        vec2 peak = dip;
        bool any_still = false;
        for (int way = -1; way <= 1; way += 2) {
            vec2 highest = vec2(0.0);
            vec2 lowest = vec2(0.0);
            Point before = own;
            for (int k = 1; k <= min(way < 0 ? i : last - i, JITTER_RIBS); k++) {
                Point other = point_at(i + way * k);
                vec2 apart = across * mat2x3(other.position - own.position, other.base - own.base);
                highest = max(highest, apart);
                lowest = min(lowest, apart);
                if (!(way < 0 ? is_still(other, before) : is_still(before, other)))
                    break;
                any_still = true;
                before = other;
            }
            dip = min(dip, highest);
            peak = min(peak, -lowest);
        }
        vec2 move = any_still ? 0.6 * (dip - peak) : vec2(0.0);
        own.position += across * move.x;
        own.base += across * move.y;
    }
    write_point(own, last);
    return true;
}

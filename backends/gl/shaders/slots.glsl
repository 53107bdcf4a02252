// Reads what the passes of stages.h have written for a strip.

uniform usampler2D u_runs;
uniform usampler2D u_slots;
uniform usampler2D u_positions; // with the age
uniform usampler2D u_places;    // the distance, the place, and the number of the last point
uniform usampler2D u_bases;     // with the width
uniform int u_slot_shift;

const int RUN = 16;

struct Point {
    vec3 position;  // of a blade, its tip
    float age;      // in ticks
    float distance; // from the head
    float place;    // among the samples: 2.5 is half-way from the third to the fourth
    vec3 base;
    float width; // the point's own factor
};

int first_run;
int last; // the strip's last point, once open_points has found it

// A run has two texels.
uvec4 run_words(int run, int part) {
    return fetch(u_runs, uint(2 * (first_run + run) + part), u_slot_shift);
}

uvec4 slot_words(usampler2D table, int slot) {
    return fetch(table, uint(first_run * RUN + slot), u_slot_shift);
}

// False if none of the strip is left to draw.
bool open_points() {
    last = int(slot_words(u_places, 0).z);
    return last > 0;
}

// Points beyond an end repeat it.
vec3 position_at(int i) {
    return floats(slot_words(u_positions, clamp(i, 0, last))).xyz;
}

// The unit vector out of an end. It skips a repeated point, which an emitter at rest leaves.
vec3 outward_from(int end) {
    int way = end == 0 ? 1 : -1;
    vec3 position = position_at(end);
    vec3 neighbor = position_at(end + way);
    return unit(position - (neighbor == position ? position_at(end + 2 * way) : neighbor));
}

// How far a point moves out, to give a butt end room for anti-aliasing.
float margin_at(int i) {
    bool is_cut = (i <= 0 || i >= last) && !has(SQUARE_CAPS | ROUND_CAPS);
    return is_cut ? u_edge_margin * pixel_at(position_at(i)) : 0.0;
}

// The position, moved out by that margin.
vec3 center_at(int i) {
    float margin = margin_at(i);
    return position_at(i) + (margin > 0.0 ? outward_from(clamp(i, 0, last)) * margin : vec3(0.0));
}

Point point_at(int i) {
    vec4 position = floats(slot_words(u_positions, i));
    vec4 place = floats(slot_words(u_places, i));
    vec4 base = strip.has_extras ? floats(slot_words(u_bases, i)) : vec4(0.0, 0.0, 0.0, 1.0);
    return Point(position.xyz, position.w, place.x, place.y, base.xyz, base.w);
}

// Unlike mix, it is exact where the two are equal, so that a repeated point stays a repeat.
Point between(Point a, Point b, float t) {
    if (t >= 1.0)
        return b;
    return Point(a.position + (b.position - a.position) * t, mix(a.age, b.age, t),
                 mix(a.distance, b.distance, t), mix(a.place, b.place, t),
                 a.base + (b.base - a.base) * t, mix(a.width, b.width, t));
}

// Two angles of up to half a turn either way, in a word.
uint pack_angles(vec2 angles) {
    uvec2 halves = uvec2(angles * (32767.0 / WK_PI) + 32768.5);
    return halves.x | halves.y << 16;
}

vec2 unpack_angles(uint word) {
    return (vec2(word & 0xFFFFu, word >> 16) - 32768.0) * (WK_PI / 32767.0);
}

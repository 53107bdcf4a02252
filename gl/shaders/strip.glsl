// Reads a strip from the tables. The rows are the wake_gpu_* records of wakefx.h, word for word.

layout(location = 0) in uint a_trail;
layout(location = 1) in uvec2 a_head_and_count;

uniform usampler2D u_styles;
uniform usampler2D u_trails;
uniform usampler2D u_samples;
uniform usampler2D u_distances;
uniform usampler2D u_extras;
uniform usampler2D u_tints;
uniform int u_table_shift;
uniform int u_now;
uniform vec4 u_eye; // and 1 for a perspective view

const uint ROW_TEXELS = 6u;
const uint BY_AGE = 0u;
const uint TEXTURE_STRETCH = 0u;
const uint TEXTURE_STATIC = 2u;
const uint FACE_FIXED = 1u;
const uint NEVER = 0x7FFFFFFFu;

const vec4 OUT_OF_SIGHT = vec4(2.0, 2.0, 2.0, 1.0);

// Points that share a word of flips.
const int RUN = 32;
// How many points each way are searched for a side, where the trail is seen end-on.
const int SEARCH = 16;

struct Strip {
    uint style, first_sample, ring_mask;
    int last;
    float lifetime; // in ticks
    bool is_mortal, has_extras;
    float width_scale, u_origin;
    // The last point, slid toward its neighbour until it is not past its lifetime.
    float tail_share;
    vec3 tail;
};

Strip strip;

ivec2 place_of(uint texel) {
    uint shift = uint(u_table_shift);
    return ivec2(texel & ((1u << shift) - 1u), texel >> shift);
}

uvec4 fetch(usampler2D table, uint texel) {
    return texelFetch(table, place_of(texel), 0);
}

uvec4 trail_words(uint part) {
    return fetch(u_trails, a_trail * ROW_TEXELS + part);
}

uvec4 style_words(uint part) {
    return fetch(u_styles, strip.style * ROW_TEXELS + part);
}

uint sample_of(int i) {
    return strip.first_sample + ((a_head_and_count.x + uint(i)) & strip.ring_mask);
}

uvec4 point_words(usampler2D table, int i) {
    return fetch(table, sample_of(i));
}

// The position, and the age in ticks.
vec4 stored_sample(int i) {
    uvec4 words = point_words(u_samples, i);
    return vec4(uintBitsToFloat(words.xyz), max(int(uint(u_now) - words.w), 0));
}

// False if none of the strip is left to draw.
bool open_strip() {
    uvec4 ring = trail_words(0u);
    uvec4 life = trail_words(1u);
    strip = Strip(ring.y, ring.z, ring.w, int(a_head_and_count.y) - 1, float(life.x),
                  life.x != NEVER, life.y != 0u, uintBitsToFloat(life.z), uintBitsToFloat(life.w),
                  1.0, vec3(0.0));
    vec4 newer = stored_sample(strip.last - 1);
    vec4 older = stored_sample(strip.last);
    if (older.w > strip.lifetime)
        strip.tail_share = max(strip.lifetime - newer.w, 0.0) / max(older.w - newer.w, 1.0);
    strip.tail = strip.tail_share < 1.0 ? newer.xyz + (older.xyz - newer.xyz) * strip.tail_share
                                        : older.xyz;
    return strip.last > 1 || newer.w <= strip.lifetime;
}

// Points beyond an end repeat it.
vec3 position_at(int i) {
    return i >= strip.last ? strip.tail : stored_sample(max(i, 0)).xyz;
}

float age_at(int i) {
    return min(stored_sample(i).w, strip.lifetime);
}

float travelled_at(int i) {
    return uintBitsToFloat(point_words(u_distances, i).x);
}

float distance_at(int i) {
    float head = travelled_at(0);
    float stored = head - travelled_at(i);
    return i == strip.last ? mix(head - travelled_at(i - 1), stored, strip.tail_share) : stored;
}

// A blade's base, and the point's own width.
vec4 extra_at(int i) {
    vec4 stored = uintBitsToFloat(point_words(u_extras, i));
    if (i < strip.last)
        return stored;
    return mix(uintBitsToFloat(point_words(u_extras, i - 1)), stored, strip.tail_share);
}

vec4 stored_tint(int i) {
    return vec4((point_words(u_tints, i).xxxx >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

vec4 tint_at(int i) {
    return i == strip.last ? mix(stored_tint(i - 1), stored_tint(i), strip.tail_share)
                           : stored_tint(i);
}

vec3 unit(vec3 a) {
    float squared = dot(a, a);
    return squared > 1e-30 ? a * inversesqrt(squared) : vec3(0.0);
}

vec4 faced_eye() {
    return style_words(0u).w == FACE_FIXED ? vec4(uintBitsToFloat(style_words(4u).xyz), 0.0) : u_eye;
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

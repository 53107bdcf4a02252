// Reads a strip's rows from the tables. They are the wake_gpu_* records of wakefx.h, word for word.

uniform usampler2D u_styles;
uniform usampler2D u_style_extras;
uniform usampler2D u_trails;
uniform usampler2D u_motions;
uniform usampler2D u_samples;
uniform usampler2D u_distances;
uniform usampler2D u_extras;
uniform usampler2D u_tints;
uniform usampler2D u_turbulences;
uniform int u_table_shift;
uniform int u_now;
uniform vec4 u_eye;   // and 1 for a perspective view
uniform vec4 u_pixel; // a plane that gives the size of a pixel
uniform float u_smoothing_pixels;
uniform float u_edge_margin;

// The bits of wake_gpu_feature, then those of backends/gl/batches.h.
const uint CURVES = 1u;
const uint SMOOTHING = 2u;
const uint PIXEL_WIDTHS = 4u;
const uint SQUARE_CAPS = 8u;
const uint ROUND_CAPS = 16u;
const uint GLOW = 32u;
const uint SOFT_GLOW = 64u;
const uint MOTION = 128u;
const uint POINT_FACTORS = 256u;
const uint CLOCK = 2048u;
const uint IS_BLADE = 1u << 16;
const uint HAS_PATTERN = 1u << 18;
const uint REPEATS = 1u << 19;
const uint ADDITIVE_BLADE = 1u << 20;
const uint STYLE_FEATURES = MOTION - 1u;

const uint BY_AGE = 0u;
const uint TEXTURE_STRETCH = 0u;
const uint TEXTURE_STATIC = 2u;
const uint FACE_FIXED = 1u;
const uint NEVER = 0x7FFFFFFFu;
const float SECONDS_A_TICK = 1e-5;

struct Strip {
    uint trail, style, features;
    uint first_sample, head, ring_mask;
    int segments;   // between its samples
    float lifetime; // in ticks
    bool has_lifetime, has_extras;
    uint now;
    float width_scale, u_origin, u_scroll;
    uint curve_by, texture_mode, orientation;
};

Strip strip;

uvec4 fetch(usampler2D table, uint texel, int shift) {
    return texelFetch(table, ivec2(texel & ((1u << shift) - 1u), texel >> shift), 0);
}

uvec4 style_words(uint part) {
    return fetch(u_styles, strip.style * 6u + part, u_table_shift);
}

uvec4 style_extra_words(uint part) {
    return fetch(u_style_extras, strip.style * 21u + part, u_table_shift);
}

uvec4 trail_words(uint part) {
    return fetch(u_trails, strip.trail * 6u + part, u_table_shift);
}

uvec4 motion_words(uint part) {
    return fetch(u_motions, strip.trail * 4u + part, u_table_shift);
}

uvec4 sample_words(usampler2D table, int i) {
    uint row = strip.first_sample + ((strip.head + uint(i)) & strip.ring_mask);
    return fetch(table, row, u_table_shift);
}

vec4 floats(uvec4 words) {
    return uintBitsToFloat(words);
}

bool has(uint features) {
    return (strip.features & features) != 0u;
}

// A batch has the features of all its strips. Rows for any that it lacks may not exist.
void open_strip(uint trail, uint head, uint count, uint batch_features) {
    strip.trail = trail;
    strip.head = head;
    strip.segments = int(count) - 1;

    uvec4 ring = trail_words(0u);
    strip.style = ring.y;
    strip.first_sample = ring.z;
    strip.ring_mask = ring.w;

    uvec4 life = trail_words(1u);
    strip.lifetime = float(life.x);
    strip.has_lifetime = life.x != NEVER;
    strip.has_extras = life.y != 0u;
    strip.width_scale = floats(life).z;
    strip.u_origin = floats(life).w;

    uvec4 clock = (batch_features & CLOCK) != 0u ? motion_words(3u) : uvec4(0u); // has_clock is y
    strip.now = clock.y != 0u ? clock.z : uint(u_now);
    strip.u_scroll = clock.y != 0u ? floats(clock).w : floats(style_words(5u)).z;

    uvec4 modes = style_words(0u);
    strip.curve_by = modes.y;
    strip.texture_mode = modes.z;
    strip.orientation = modes.w;

    strip.features = batch_features;
    if (has(STYLE_FEATURES))
        strip.features &= style_extra_words(0u).y | ~STYLE_FEATURES;
    if (has(MOTION) && motion_words(0u).y == 0u)
        strip.features &= ~MOTION;
}

// The running total of a sample's distance, as it was laid. It falls from head to tail.
float travelled_at(int i) {
    return floats(sample_words(u_distances, i)).x;
}

float pixel_at(vec3 position) {
    return max(dot(u_pixel, vec4(position, 1.0)), 0.0);
}

vec3 unit(vec3 a) {
    float squared = dot(a, a);
    return squared > 1e-30 ? a * inversesqrt(squared) : vec3(0.0);
}

vec3 perpendicular_to(vec3 a) {
    bool upright = abs(a.z) > 8.0 * (abs(a.x) + abs(a.y));
    return unit(upright ? vec3(a.z, 0.0, -a.x) : vec3(-a.y, a.x, 0.0));
}

float ratio(float a, float b) {
    return abs(b) > 1e-20 ? a / b : 0.0;
}

// The way that a ribbon faces. It is not of unit length.
vec3 facing_at(vec3 position) {
    return strip.orientation == FACE_FIXED ? floats(style_words(4u)).xyz
                                           : u_eye.xyz - position * u_eye.w;
}

// A width in pixels is laid out in the screen's own plane, so that it does not grow off centre.
bool lies_on_screen() {
    return has(PIXEL_WIDTHS) && strip.orientation != FACE_FIXED && u_eye.w != 0.0;
}

// The unit normal of the plane in which a ribbon spreads.
vec3 plane_at(vec3 position) {
    return lies_on_screen() ? -normalize(u_pixel.xyz) : unit(facing_at(position));
}

// Of the stroke, curve included.
float greatest_width() {
    vec2 widths = floats(style_words(5u)).xy;
    return has(CURVES) ? floats(style_extra_words(2u)).z : max(widths.x, widths.y);
}

// As factors on the stroke's width: its own, and its glow's.
vec2 pass_widths() {
    return vec2(1.0, has(GLOW) ? floats(style_extra_words(2u)).x : 1.0);
}

// Comes before every shader.

precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;

// The values of SHADING.
#define FLAT 0
#define SINE 1
#define NEON 2
#define WIRE 3

const float PI = 3.14159265;
const float GREATEST_HALF = 65504.0;
// Far from any end of a stroke, yet small enough for its gradient to be squared.
const float NO_END = 1e15;

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

vec3 decode_srgb(vec3 color) {
    vec3 curved = pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(curved, color / 12.92, lessThanEqual(color, vec3(0.04045)));
}

vec3 encode_srgb(vec3 color) {
    vec3 curved = 1.055 * pow(max(color, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, color * 12.92, lessThanEqual(color, vec3(0.0031308)));
}

// NaN and negative values become black, and infinity the greatest half float. It works on the
// bits, since a compiler may assume that no float is NaN.
vec3 make_finite(vec3 color) {
    uvec3 bits = floatBitsToUint(color);
    uvec3 is_light = uvec3(lessThanEqual(bits, uvec3(0x7F800000u)));
    return uintBitsToFloat(min(bits, uvec3(floatBitsToUint(GREATEST_HALF))) * is_light);
}

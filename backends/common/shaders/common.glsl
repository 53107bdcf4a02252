// Comes before every shader, and before shaders/wakefx.glsl.

precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;

const float GREATEST_HALF = 65504.0;

// NaN and negative values become black, and infinity the greatest half float. It works on the
// bits, since a compiler may assume that no float is NaN. On a driver where half floats overflow to
// NaN, GREATEST_VALID_BITS is raised so that NaN counts as infinity.
vec3 make_finite(vec3 color) {
    uvec3 bits = floatBitsToUint(color);
    uvec3 is_valid = uvec3(lessThanEqual(bits, uvec3(GREATEST_VALID_BITS)));
    return uintBitsToFloat(min(bits, uvec3(floatBitsToUint(GREATEST_HALF))) * is_valid);
}

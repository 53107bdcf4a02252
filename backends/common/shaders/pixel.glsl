// What the renderers' fragment shaders share, beyond shaders/wakefx.glsl.

// The values of wk_texels.
const int TEXELS_SRGB = 0;
const int TEXELS_LINEAR = 1;
const int TEXELS_WEIGHTED = 2;

WakeTexel texel_of(vec4 color, int kind, bool premultiplied) {
    WakeTexel texel = wake_straight_texel(color);
    if (kind == TEXELS_WEIGHTED)
        texel.light = min(color.rgb / max(color.a, 1e-6), 1.0);
    else if (premultiplied)
        texel = wake_premultiplied_texel(color);
    if (kind == TEXELS_SRGB)
        texel.light = wake_decode_srgb(texel.light);
    return texel;
}

// `curve` is from wk_depth_curve.
float depth_of(vec4 curve, float z) {
    return abs(curve.x + curve.y * z) / max(abs(curve.z + curve.w * z), 1e-12);
}

// If the vertex gives no side, this uses the direction in which `across` increases.
vec3 side_of(WakeVaryings v) {
    vec3 seen = dFdx(v.offset.xyz) * dFdx(v.place.x) + dFdy(v.offset.xyz) * dFdy(v.place.x);
    return v.side.xyz == vec3(0.0) ? seen : v.side.xyz;
}

// On an sRGB target, alpha-blended colour is clamped to white. Above that its soft edges turn hard.
vec3 encode_light(vec3 light, bool may_pass_white) {
    return wake_encode_srgb(may_pass_white ? light : min(light, 1.0));
}

// Only such a pixel writes depth.
bool is_opaque(WakeColor color) {
    return color.opacity * (1.0 - color.additive) >= 0.98;
}

vec3 picture_texel(sampler2D picture, ivec4 box, ivec2 pixel) {
    return make_finite(texelFetch(picture, clamp(pixel, box.xy, box.zw), 0).rgb);
}

// `box` has the picture's first and last pixels. It is filtered here, since the hardware cannot
// filter every format.
vec3 picture_behind(sampler2D picture, ivec4 box, vec2 shift) {
    vec2 place = gl_FragCoord.xy + clamp(shift, -1e4, 1e4) - 0.5;
    ivec2 low = ivec2(floor(place));
    vec2 share = fract(place);
    return mix(mix(picture_texel(picture, box, low), picture_texel(picture, box, low + ivec2(1, 0)), share.x),
               mix(picture_texel(picture, box, low + ivec2(0, 1)), picture_texel(picture, box, low + 1), share.x),
               share.y);
}

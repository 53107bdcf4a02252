// Shades a stroke: its edges, its profile and its texture. The colour goes out premultiplied.

#define TEXELS_SRGB 0
#define TEXELS_LINEAR 1
#define TEXELS_WEIGHTED 2

in vec2 v_uv;
in vec4 v_color;
in vec4 v_place; // across, half_width, along, facing
in vec4 v_ends;  // from_head, from_tail, v_min, v_max
in float v_into_cap; // how far past the base of a round cap; 0 elsewhere

uniform sampler2D u_image;
uniform int u_texture_kind;
uniform bool u_additive;
uniform bool u_premultiplied;
uniform float u_intensity;
uniform float u_core;
uniform float u_edge_margin;

out vec4 o_color;

// How much of a tube's colour is left at its outline.
const float TUBE_SHADE = 0.35;

// A square pixel, seen along the slope of a value, is a box blurred by a narrower box.
struct Filter {
    float box;  // in the value's units
    float blur; // as a share of the box
};

Filter filter_of(float value, float least_blur) {
    vec2 slope = abs(vec2(dFdx(value), dFdy(value)));
    float box = max(max(slope.x, slope.y), 1e-18);
    return Filter(box, max(min(slope.x, slope.y) / box, least_blur));
}

// The share of a pixel that lies before an edge `offset` from its centre.
float share_before(float offset, Filter pixel) {
    vec2 ends = clamp(offset / pixel.box, -1.0, 1.0) + vec2(0.5, -0.5);
    vec2 ramp = clamp(ends + 0.5 * pixel.blur, 0.0, pixel.blur);
    vec2 areas = ramp * ramp / (2.0 * pixel.blur) + max(ends - 0.5 * pixel.blur, 0.0);
    return areas.x - areas.y;
}

// The share of a pixel that lies between two edges, given how far it is inside each. It is
// exact even when both edges cross the same pixel.
float between(float inside_one, float inside_other, float least_blur) {
    // The filter shrinks to fit a narrow margin. With none, the edges would only be eaten.
    float room = clamp(sqrt(2.0) * u_edge_margin, 1e-3, 1.0);
    float one = share_before(inside_one / room, filter_of(inside_one, least_blur));
    float other = share_before(inside_other / room, filter_of(inside_other, least_blur));
    return u_edge_margin > 0.0 ? max(one + other - 1.0, 0.0) : 1.0;
}

// A core far brighter than white fills any pixel that it touches, and a thin one would look
// like twisted rope. It gets a wider filter, as far as the margin has room.
float least_blur_for(float across, float half_width) {
    float pixels = half_width / filter_of(across, 0.0).box;
    float thinness = SHADING == NEON ? clamp(2.0 - pixels / 3.0, 0.0, 1.0) : 0.0;
    return max(thinness * clamp(2.0 * u_edge_margin - 1.0, 0.0, 1.0), 1e-3);
}

// At d half-widths from the centre: the weights of the colour, of its grey, and of opacity.
vec3 profile_at(float d) {
#if SHADING == NEON
    float inner = exp(-0.25 * u_core * d * d);
    float core = inner * inner * inner * inner;
    float sum = 0.45 * core + 0.35 * inner + 0.2 * exp(-0.8 * d * d);
    float cover = sum * (1.0 - smoothstep(0.75, 1.0, abs(d)));
    float boost = 1.0 + 2.0 * core;
    return vec3(boost * (1.0 - 0.7 * core), boost * 0.7 * core, 1.0) * cover;
#else
    return vec3(1.0, 0.0, 1.0) * max(cos(0.5 * PI * d), 0.0);
#endif
}

// The profile's mean over the part of the stroke in this pixel. One sample would make a thin
// stroke sparkle as its core slid between pixel centres.
vec3 profile(float across, float half_width, Filter pixel) {
#if SHADING == NEON || SHADING == SINE
    float reach = 0.5 * (1.0 + pixel.blur) * pixel.box;
    vec2 span = clamp(vec2(across - reach, across + reach) / half_width, -1.0, 1.0);
    float fineness = SHADING == NEON ? 2.5 * sqrt(max(u_core, 3.0)) : 4.0;
    float count = clamp(ceil((span.y - span.x) * fineness), 1.0, 24.0);
    float part = (span.y - span.x) / count;
    float before = share_before(span.x * half_width - across, pixel);
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < count; i += 1.0) {
        float d = span.x + i * part;
        float after = share_before((d + 0.5 * part) * half_width - across, pixel);
        sum += vec4(profile_at(d), 1.0) * max(after - before, 1e-6);
        before = after;
    }
    float fade = SHADING == SINE ? max(cos(0.5 * PI * clamp(v_place.z, 0.0, 1.0)), 0.0) : 1.0;
    return sum.xyz * (fade / sum.w);
#else
    return vec3(1.0, 0.0, 1.0);
#endif
}

// Linear colour, the weight that it is drawn with, and opacity.
struct Texel {
    vec3 light;
    float weight, alpha;
};

Texel texel_at(float side) {
#if TEXTURED
    // Dividing after interpolation is what keeps a texture straight on a taper.
    float v = mix(v_ends.z, v_ends.w, 0.5 + 0.5 * side);
    vec2 uv = vec2(v_uv.x, abs(v_ends.w - v_ends.z) < 1e-6 ? v_uv.y : v);
    vec4 texel = texture(u_image, uv);
    // A round cap bends both edges of the texture to its tip. Fading each into its mirror image
    // on the way leaves no seam where they meet.
    vec4 slopes = vec4(dFdx(uv), dFdy(uv));
    if (v_into_cap > 0.0) {
        float sine = min(v_into_cap / max(abs(v_place.x), 1e-18), 1.0);
        vec2 mirrored = vec2(uv.x, v_ends.z + v_ends.w - uv.y);
        texel = mix(texel, textureGrad(u_image, mirrored, slopes.xy, slopes.zw), 0.5 * sine * sine);
    }
    float weight = texel.a;
    if (u_premultiplied && u_texture_kind != TEXELS_WEIGHTED)
        weight = max(weight, brightest(texel.rgb));
    if (u_premultiplied || u_texture_kind == TEXELS_WEIGHTED)
        texel.rgb = min(texel.rgb / max(weight, 1e-6), 1.0);
    return Texel(u_texture_kind == TEXELS_SRGB ? decode_srgb(texel.rgb) : texel.rgb, weight, texel.a);
#else
    return Texel(vec3(1.0), 1.0, 1.0);
#endif
}

vec3 for_target(vec3 light) {
#if LINEAR
    return light;
#else
    // Light that covers cannot be brighter than white here, or its soft edges would turn hard.
    return encode_srgb(u_additive || SHADING == NEON ? light : min(light, 1.0));
#endif
}

void main() {
#if SHADING == WIRE
    o_color = vec4(for_target(decode_srgb(mix(v_color.rgb, vec3(1.0), 0.25))), 1.0);
#else
    float across = v_place.x;
    float half_width = max(v_place.y, 1e-18);
    float facing = v_place.w;
    float blur = least_blur_for(across, half_width);
    float cover = between(v_place.y - across, v_place.y + across, blur) *
                  between(v_ends.x, v_ends.y, blur);
    // A tube's triangles are unsorted, so its far side is left out.
    cover *= facing < 0.0 ? 0.0 : clamp(v_color.a, 0.0, 1.0);

    vec3 weights = profile(across, half_width, filter_of(across, blur));
    float side = clamp(across / half_width, -1.0, 1.0);
    Texel texel = texel_at(side);
    vec3 light = decode_srgb(max(v_color.rgb, 0.0)) * texel.light * u_intensity;
    light = (light * weights.x + brightest(light) * weights.y) / max(weights.z, 1e-12);
    // `facing` alone would darken the whole of a tube that runs away from the eye.
    if (!u_additive)
        light *= mix(TUBE_SHADE, 1.0, clamp(facing, sqrt(1.0 - side * side), 1.0));

    cover *= weights.z;
    o_color = vec4(min(for_target(light) * (cover * texel.weight), GREATEST_HALF),
                   u_additive ? 0.0 : cover * texel.alpha);
#endif
}

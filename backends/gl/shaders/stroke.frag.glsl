// Binds shaders/wakefx.glsl to the renderer's textures and uniforms. The colour goes out premultiplied.

uniform sampler2D u_image;
uniform int u_texture_kind;
uniform bool u_premultiplied;
uniform float u_additive;
uniform float u_intensity;
uniform float u_core;
uniform float u_edge_margin;
uniform bool u_has_peaks;
uniform bool u_solid; // this pass draws what is opaque, and otherwise the rest

uniform vec4 u_eye;
uniform vec3 u_sun_direction;
uniform vec3 u_sun;
uniform vec3 u_ambient;
uniform vec4 u_fog;
uniform vec4 u_depth_curve;

layout(location = 0) out vec4 o_color;
layout(location = 1) out vec4 o_peak;

#if CUSTOM
#define wake_values u_values
uniform vec4 u_values[4];
WakeColor wake_custom(WakeColor color, WakeVaryings v);
#endif

WakeTexel texel_at(WakeVaryings v) {
#if !TEXTURED
    return wake_straight_texel(vec4(1.0));
#else
#if ATLAS
    vec4 color = wake_sample(u_image, v, v_rect);
#else
    vec4 color = wake_sample(u_image, v, vec4(0.0));
#endif
    return texel_of(color, u_texture_kind, u_premultiplied);
#endif
}

#if MATERIAL
uniform sampler2D u_materials;
uniform sampler2D u_noise;
uniform sampler2D u_depth;
uniform sampler2D u_picture;
uniform bool u_has_depth;
uniform vec2 u_depth_origin;
uniform ivec4 u_picture_box; // its first and last pixels; the last is negative if there is none

float scene_depth() {
    ivec2 texel = clamp(ivec2(gl_FragCoord.xy + u_depth_origin), ivec2(0), textureSize(u_depth, 0) - 1);
    return u_has_depth ? depth_of(u_depth_curve, texelFetch(u_depth, texel, 0).r) : WAKE_NO_END;
}
#endif

WakeVaryings varyings() {
#if MATERIAL || CUSTOM
    WakeVaryings v = WakeVaryings(v_uv, v_color, v_place, v_ends, v_noise, v_side, v_offset);
    v.side.xyz = side_of(v);
    return v;
#else
    return WakeVaryings(v_uv, v_color, v_place, v_ends, vec4(0.0), vec4(0.0), vec4(0.0));
#endif
}

vec3 for_target(vec3 light, bool may_pass_white) {
#if LINEAR
    return light;
#else
    return encode_light(light, may_pass_white);
#endif
}

// The brightness that the edges and the profile give to a pixel `across` from the centre line.
float light_at(float across, WakeVaryings v, WakeDraw draw, vec2 pixel) {
    vec3 weights = wk_profile(across, v.place, pixel, draw);
    return (weights.x + weights.y) * wk_between(v.place.y + vec2(-across, across), pixel, pixel, draw.edge_margin);
}

// For bloom_extract.frag.glsl. A stroke over six pixels wide always has a pixel at its peak.
vec4 peak_of(float light, WakeVaryings v, WakeDraw draw, vec2 pixel) {
    if (!u_has_peaks || abs(v.place.x) > 0.75 * pixel.x || v.place.y > 3.0 * pixel.x || light <= 0.0)
        return vec4(0.0);
    float lift = light_at(0.0, v, draw, pixel) / max(light_at(v.place.x, v, draw, pixel), 1e-6);
    return vec4(min(light * lift, GREATEST_HALF), 0.0, 0.0, 1.0);
}

void main() {
#if WIRE
    o_color = vec4(for_target(wake_decode_srgb(mix(v_color.rgb, vec3(1.0), 0.25)), false), 1.0);
    o_peak = vec4(0.0);
#else
    WakeVaryings v = varyings();
    WakeDraw draw = WakeDraw(PROFILE, u_core, u_intensity, u_additive, u_edge_margin);
    WakeScene scene = WakeScene(u_eye, u_sun_direction, u_sun, u_ambient, u_fog.rgb, u_fog.a);
    vec2 pixel = wk_filter_of(v.place.x, wk_least_blur(v, draw));
    float depth = depth_of(u_depth_curve, gl_FragCoord.z);
    WakeColor color = wake_stroke(v, draw, texel_at(v));
#if MATERIAL
    WakeMaterial material = wake_read_material(u_materials, v_row);
    color = wake_material(color, v, material, scene, u_noise);
#endif
#if CUSTOM
    color = wake_custom(color, v);
#endif
#if MATERIAL
    color = wake_fade(color, material, depth, scene_depth());
#endif
    color = wake_fog(color, scene, depth);
    color.light = for_target(color.light, color.additive > 0.5 || PROFILE == WAKE_PROFILE_NEON);
    o_color = min(wake_blend(color), GREATEST_HALF);
    o_peak = peak_of(wk_brightest(o_color.rgb), v, draw, pixel);
#if MATERIAL
    if (u_picture_box.z >= 0 && color.shift != vec2(0.0))
        o_color = wake_refract(o_color, color, picture_behind(u_picture, u_picture_box, color.shift));
#endif
#if DEPTH_WRITE
    if (is_opaque(color) != u_solid)
        discard;
#endif
#endif
}

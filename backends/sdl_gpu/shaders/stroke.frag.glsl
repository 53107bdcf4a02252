// Binds shaders/wakefx.glsl to SDL's descriptor sets. The colour goes out premultiplied.
#version 450
#extension GL_GOOGLE_include_directive : require

#define GREATEST_VALID_BITS 0x7F800000u
#include "backends/common/shaders/common.glsl"
#include "shaders/wakefx.glsl"
#include "backends/common/shaders/pixel.glsl"

layout(location = 0) in vec4 v_stroke[4];
layout(location = 0) out vec4 o_color;
layout(set = 2, binding = 0) uniform sampler2D u_image;

#if MATERIAL
layout(location = 4) in vec4 v_material[3];
layout(location = 7) flat in uint v_row;
layout(set = 2, binding = 1) uniform sampler2D u_noise;
layout(set = 2, binding = 2) uniform sampler2D u_depth;
layout(set = 2, binding = 3) uniform sampler2D u_picture;
// Not a storage buffer: on lavapipe, derivatives of what is read from one come out speckled.
layout(set = 2, binding = 4) uniform sampler2D u_materials;
#endif

// These and the block are as in draw.c.
const uint HAS_MATERIAL = 1u, HAS_ATLAS = 2u, HAS_PICTURE = 4u, HAS_DEPTH = 8u;
const uint HAS_TEXTURE = 16u, PREMULTIPLIED = 32u, LINEAR = 64u, SOLID_PART = 128u, SOFT_PART = 256u;

layout(set = 3, binding = 0) uniform Draw {
    vec4 eye;
    vec4 depth_curve;
    vec3 sun_direction;
    float core;
    vec3 sun;
    float intensity;
    vec3 ambient;
    float additive;
    vec3 fog_color;
    float fog_density;
    float edge_margin;
    int profile;
    int texels;
    uint flags;
} u;

bool has(uint flag) {
    return (u.flags & flag) != 0u;
}

WakeTexel texel_at(WakeVaryings v, vec4 rect) {
    if (!has(HAS_TEXTURE))
        return wake_straight_texel(vec4(1.0));
    return texel_of(wake_sample(u_image, v, rect), u.texels, has(PREMULTIPLIED));
}

#if MATERIAL
float scene_depth() {
    if (!has(HAS_DEPTH))
        return WAKE_NO_END;
    ivec2 texel = min(ivec2(gl_FragCoord.xy), textureSize(u_depth, 0) - 1);
    return depth_of(u.depth_curve, texelFetch(u_depth, texel, 0).r);
}
#endif

void main() {
    vec4 zero = vec4(0.0);
    WakeVaryings v = WakeVaryings(v_stroke[0], v_stroke[1], v_stroke[2], v_stroke[3], zero, zero, zero);
    WakeDraw draw = WakeDraw(u.profile, u.core, u.intensity, u.additive, u.edge_margin);
    WakeScene scene = WakeScene(u.eye, u.sun_direction, u.sun, u.ambient, u.fog_color, u.fog_density);
    float depth = depth_of(u.depth_curve, gl_FragCoord.z);
#if MATERIAL
    v.noise = v_material[0];
    v.side = v_material[1];
    v.offset = v_material[2];
    v.side.xyz = side_of(v);
    WakeMaterial material = wake_read_material(u_materials, int(v_row));
    WakeColor color = wake_stroke(v, draw, texel_at(v, has(HAS_ATLAS) ? material.texture_rect : zero));
    if (has(HAS_MATERIAL))
        color = wake_fade(wake_material(color, v, material, scene, u_noise), material, depth, scene_depth());
#else
    WakeColor color = wake_stroke(v, draw, texel_at(v, zero));
#endif
    color = wake_fog(color, scene, depth);
    if (!has(LINEAR))
        color.light = encode_light(color.light, color.additive > 0.5 || u.profile == WAKE_PROFILE_NEON);
    o_color = min(wake_blend(color), GREATEST_HALF);
#if MATERIAL
    if (has(HAS_PICTURE) && color.shift != vec2(0.0)) {
        ivec4 box = ivec4(0, 0, textureSize(u_picture, 0) - 1);
        o_color = wake_refract(o_color, color, picture_behind(u_picture, box, color.shift));
    }
#endif
    if (has(is_opaque(color) ? SOFT_PART : SOLID_PART))
        discard;
}

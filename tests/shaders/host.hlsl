// Calls every stage of the shading, as a Direct3D host would.
#include "wakefx.hlsl"

cbuffer Frame : register(b0) {
    float4x4 projection;
    WakeScene scene;
    WakeDraw draw;
};
Texture2D materials : register(t0);
Texture2D image : register(t1);
Texture2D noise_map : register(t2);
SamplerState repeating : register(s0);

struct Passed {
    float4 position : SV_Position;
    WakeVaryings v : TEXCOORD0;
    nointerpolation int row : TEXCOORD7;
};

Passed vertex_main(WakeVertex v : TEXCOORD0, int row : TEXCOORD8) {
    Passed passed;
    passed.position = mul(projection, float4(v.position, 1.0));
    passed.v = wake_vertex(v, scene.eye);
    passed.row = row;
    return passed;
}

float4 fragment_main(Passed passed) : SV_Target {
    WakeMaterial material = wake_read_material(materials, passed.row);
    float4 texel = wake_sample(image, repeating, passed.v, material.texture_rect);
    WakeColor color = wake_stroke(passed.v, draw, wake_premultiplied_texel(texel));
    color = wake_material(color, passed.v, material, scene, noise_map, repeating);
    color = wake_fog(wake_fade(color, material, passed.position.w, WAKE_NO_END), scene, passed.position.w);
    return wake_refract(wake_blend(color), color, wake_encode_srgb(texel.rgb));
}

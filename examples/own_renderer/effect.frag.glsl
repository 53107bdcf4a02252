// renderer.c puts wakefx.glsl before this. It writes linear, premultiplied light.

uniform WakeScene u_scene;
uniform WakeDraw u_draw;
uniform bool u_has_texture, u_has_material, u_refracts;
uniform sampler2D u_texture, u_noise, u_materials, u_picture;

in WakeVaryings v;
flat in int v_row;
out vec4 o_color;

void main() {
    float depth = 1.0 / gl_FragCoord.w;
    vec4 texel = u_has_texture ? wake_sample(u_texture, v, vec4(0.0)) : vec4(1.0);
    WakeColor color = wake_stroke(v, u_draw, wake_straight_texel(texel));
    if (u_has_material) {
        WakeMaterial material = wake_read_material(u_materials, v_row);
        color = wake_material(color, v, material, u_scene, u_noise);
        color = wake_fade(color, material, depth, WAKE_NO_END);
    }
    color = wake_fog(color, u_scene, depth);
    o_color = wake_blend(color);
    if (u_refracts) {
        vec2 place = (gl_FragCoord.xy + color.shift) / vec2(textureSize(u_picture, 0));
        o_color = wake_refract(o_color, color, textureLod(u_picture, place, 0.0).rgb);
    }
}

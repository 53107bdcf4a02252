// An engine's own bloom and tone mapping would go here.

uniform sampler2D u_picture;
uniform float u_exposure;
out vec4 o_color;

void main() {
    vec3 light = texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0).rgb * u_exposure;
    o_color = vec4(wake_encode_srgb(min(light, 1.0)), 1.0);
}

// Brings the host's picture into the HDR target, so that it comes out again as it went in.

uniform sampler2D u_host;
uniform vec2 u_origin;
uniform bool u_host_linear;
uniform float u_exposure;

out vec4 o_color;

void main() {
    vec4 host = texelFetch(u_host, max(ivec2(gl_FragCoord.xy + u_origin), 0), 0);
    vec3 light = u_host_linear ? host.rgb : wake_decode_srgb(host.rgb);
    o_color = vec4(make_finite(light / u_exposure), host.a);
}

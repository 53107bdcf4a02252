// Copies the pixels of a stroke that was put together in a layer.

uniform sampler2D u_image;

layout(location = 0) out vec4 o_color;
layout(location = 1) out vec4 o_peak;

void main() {
    o_color = texelFetch(u_image, ivec2(gl_FragCoord.xy), 0);
    o_peak = vec4(0.0);
}

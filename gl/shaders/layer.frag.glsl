// Hands on the pixels of a stroke that was put together in a layer.

uniform sampler2D u_image;

out vec4 o_color;

void main() {
    o_color = texelFetch(u_image, ivec2(gl_FragCoord.xy), 0);
}

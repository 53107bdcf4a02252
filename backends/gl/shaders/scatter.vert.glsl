// Puts one texel of each changed row where its table keeps it, as a point.

layout(location = 0) in uint a_row;
layout(location = 1) in uvec4 a_words;

uniform vec2 u_table_size;
uniform vec2 u_part; // which of a row's texels this is, and how many it has

flat out uvec4 v_words;

void main() {
    uint texel = a_row * uint(u_part.y) + uint(u_part.x);
    uint width = uint(u_table_size.x);
    vec2 centre = vec2(texel % width, texel / width) + 0.5;
    gl_Position = vec4(centre / u_table_size * 2.0 - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
    v_words = a_words;
}

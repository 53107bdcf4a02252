// Text and its panels, in pixels from the top left.

layout(location = 0) in vec2 a_position;
layout(location = 1) in vec4 a_color;
uniform vec2 u_size;
out vec4 v_color;

void main() {
    v_color = a_color;
    gl_Position = vec4(a_position / u_size * vec2(2, -2) + vec2(-1, 1), 0, 1);
}

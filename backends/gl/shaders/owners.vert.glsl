// Tells each run of slots which strip it belongs to: an instance for each strip, and a point for
// each of its runs.

layout(location = 0) in uint a_trail;
layout(location = 1) in uvec2 a_head_and_count;

uniform ivec4 u_batch; // its first run, the runs of each strip, and its features
uniform vec2 u_table_size;

flat out uvec4 v_words;

void main() {
    int first_run = u_batch.x + gl_InstanceID * u_batch.y;
    int run = first_run + gl_VertexID;
    int width = int(u_table_size.x);
    vec2 centre = vec2(run % width, run / width) + 0.5;
    gl_Position = vec4(centre / u_table_size * 2.0 - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
    v_words = uvec4(a_trail, a_head_and_count.x | a_head_and_count.y << 16, first_run, u_batch.z);
}

// Finds where a trail's side flips against the one before. The core carries each flip on to the
// tail, which a vertex could match only by walking the whole strip; so this walks each run of
// RUN points once, and leaves a word with a bit for each point that is turned over within it.

uniform vec2 u_table_size;

flat out uvec4 v_words;

void main() {
    int first = gl_VertexID * RUN;
    gl_Position = OUT_OF_SIGHT;
    gl_PointSize = 1.0;
    v_words = uvec4(0u);
    if (first >= int(a_head_and_count.y) || !open_strip())
        return;

    vec4 eye = faced_eye();
    vec3 before = vec3(0.0);
    uint turned = 0u;
    for (int i = max(first - 1, 0); i <= min(first + RUN - 1, strip.last); i++) {
        vec3 side = side_at(i, eye);
        turned ^= uint(dot(side, before) < 0.0);
        v_words.x |= turned << uint(max(i - first, 0));
        before = side;
    }
    vec2 centre = vec2(place_of(sample_of(first))) + 0.5;
    gl_Position = vec4(centre / u_table_size * 2.0 - 1.0, 0.0, 1.0);
}

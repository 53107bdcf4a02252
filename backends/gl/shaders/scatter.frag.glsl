// Writes a texel of a table. Tables hold integers, since plain ES 3.0 cannot draw to floats.

flat in uvec4 v_words;

out uvec4 o_words;

void main() {
    o_words = v_words;
}

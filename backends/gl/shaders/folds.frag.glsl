// Gives each point of a ribbon its final side, and the angles by which its stroke's rib and its
// glow's turn away from that.

bool is_flipped(int i) {
    uint flips = run_words(i / RUN, FROM_HEAD).z >> (i % RUN);
    for (int run = 0; run < i / RUN; run++)
        flips ^= run_words(run, FROM_HEAD).z >> (RUN - 1);
    return (flips & 1u) != 0u;
}

vec4 lags_from(int end, int i) {
    Lags lags = lags_between(i, edge_of_run(i - i % RUN, end), end);
    uvec4 words = run_words(i / RUN, end);
    vec4 entering = vec4(unpack_angles(words.x), unpack_angles(words.y));
    return clamp(entering + lags.gain, lags.least, lags.most);
}

bool write_texel() {
    int i = open_slot();
    if (has(IS_BLADE) || !open_points() || i > last)
        return false;
    vec4 lags = max(lags_from(FROM_HEAD, i), lags_from(FROM_TAIL, i));
    vec3 side = side_at(i).xyz * (is_flipped(i) ? -1.0 : 1.0);
    o_words = uvec4(floatBitsToUint(side), pack_angles(0.5 * (lags.xz - lags.yw)));
    return true;
}

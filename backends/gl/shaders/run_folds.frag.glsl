// Finds the lags that enter a run from each end of the strip: a texel for each.
//
// Also finds where a side opposes the one before, as at a reversal. It is then flipped, and so are
// all after it. A word has a bit for each point that is flipped by those within the run.

uint flips_in_run(int first) {
    uint flipped = 0u;
    uint flips = 0u;
    vec3 before = side_at(max(first - 1, 0)).xyz;
    for (int k = 0; k < RUN && first + k <= last; k++) {
        vec3 side = side_at(first + k).xyz;
        flipped ^= uint(dot(side, before) < 0.0);
        flips |= flipped << k;
        before = side;
    }
    return flips;
}

bool write_texel() {
    int end;
    int first = open_run(end);
    if (has(IS_BLADE) || !open_points() || first > last)
        return false;
    vec4 lags = lags_between(edge_of_run(first, end), end == FROM_HEAD ? 0 : last, end).least;
    o_words = uvec4(pack_angles(lags.xy), pack_angles(lags.zw),
                    end == FROM_HEAD ? flips_in_run(first) : 0u, 0u);
    return true;
}

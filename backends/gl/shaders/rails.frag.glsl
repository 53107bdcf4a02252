// Gives a blade the most rails that any of its points needs, in the texel of a strip's first run.

// A blade with gaps is several strips in a row. Each looks at this many runs of the others.
const int NEIGHBOR_RUNS = 64;

// False if the run belongs to another blade.
bool add_run(int run, inout vec2 rails) {
    if (run < 0 || run >= u_run_count)
        return false;
    uvec4 owner = owner_of(run);
    if (owner.x != strip.trail)
        return false;
    first_run = int(owner.z);
    int first = (run - first_run) * RUN;
    for (int i = open_points() ? min(first + RUN - 1, last) : -1; i >= first; i--)
        rails = max(rails, floats(slot_words(u_slots, i)).xy);
    return true;
}

bool write_texel() {
    int part;
    int first = open_run(part);
    if (first != 0 || part != 0 || !has(IS_BLADE) || !open_points())
        return false;
    int start = first_run;
    int end = first_run + last / RUN + NEIGHBOR_RUNS;
    vec2 rails = vec2(0.0);
    for (int run = start; run <= end; run++)
        if (!add_run(run, rails))
            break;
    for (int run = start - 1; run >= start - NEIGHBOR_RUNS; run--)
        if (!add_run(run, rails))
            break;
    o_words = uvec4(rails, 0, 0);
    return true;
}

// Sums the counts of each run of slots.

bool write_texel() {
    int part;
    int first = open_run(part);
    if (part != 0)
        return false;
    vec4 total = vec4(0.0);
    for (int i = first; i < first + RUN; i++)
        total += floats(slot_words(u_slots, i));
    write_floats(total);
    return true;
}

// Sums the counts of each run of slots.

void main() {
    int part;
    int first = open_run(part);
    if (part != 0)
        discard;
    vec4 total = vec4(0.0);
    for (int i = first; i < first + RUN; i++)
        total += floats(slot_words(u_slots, i));
    write_floats(total);
}

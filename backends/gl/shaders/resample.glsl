// Finds the segment that a slot falls in, when each segment gains some points. A pass by slot has
// counted those, and run_totals.frag.glsl has summed the counts.

// How many points each of a segment's two numbers stands for.
vec2 count_weights;

vec2 counts_of(int segment) {
    return floats(slot_words(u_slots, segment)).xy;
}

vec2 run_counts(int segment) {
    return floats(run_words(segment / RUN, 0)).xy;
}

vec2 total_counts(int segments) {
    vec2 total = vec2(0.0);
    for (int segment = 0; segment < segments; segment += RUN)
        total += run_counts(segment);
    return total;
}

// The slot at which a segment starts, given the sum of the counts before it.
int slot_of(int segment, vec2 before) {
    return segment + int(dot(before, count_weights));
}

int find_segment(int slot, int segments, out vec2 before) {
    int segment = 0;
    before = vec2(0.0);
    for (; segment + RUN < segments; segment += RUN) {
        vec2 next = before + run_counts(segment);
        if (slot_of(segment + RUN, next) > slot)
            break;
        before = next;
    }
    for (; segment + 1 < segments; segment++) {
        vec2 next = before + counts_of(segment);
        if (slot_of(segment + 1, next) > slot)
            break;
        before = next;
    }
    return segment;
}

// Writes a strip's points: its samples, the steps between them, and a tail cut at the lifetime.

// The points that smoothing adds to a segment, and its length.
vec2 measure_of(int segment) {
    return is_measured() ? counts_of(segment) : vec2(0.0);
}

bool write_texel() {
    int slot = open_slot();
    vec2 total = is_measured() ? total_counts(strip.segments) : vec2(0.0);
    // If there are too few slots, every segment loses the same share of its steps. As in batches.c.
    float room = 128.0 + 2.0 * float(strip.segments);
    count_weights = vec2(total.x > room ? room / total.x : 1.0, 0.0);

    int tail = strip.segments - 1;
    int tail_start = slot_of(tail, total - measure_of(tail));
    float share = tail_share();
    float tail_steps = float(slot_of(strip.segments, total) - tail_start) * max(share, 0.0);
    int last_point = share < 0.0 ? tail_start : tail_start + max(int(ceil(tail_steps)), 1);
    if (slot > last_point)
        return false;

    vec2 before = vec2(0.0);
    int i = is_measured() ? find_segment(slot, strip.segments, before) : min(slot, tail);
    int start = slot_of(i, before);
    float steps = float(slot_of(i + 1, before + measure_of(i)) - start);
    float reached = slot == last_point ? tail_steps : float(slot - start);
    Segment segment = segment_at(i);
    Point point = point_on_steps(segment, steps, reached);
    if (has_new_distances())
        point.distance = before.y + length_of_steps(segment, steps, reached);
    write_point(point, last_point);
    return true;
}

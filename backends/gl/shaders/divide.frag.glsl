// Copies a strip's points, with those that its widths and colours need between them.

// As in batches.c.
float room_for_bends() {
    return (has(CURVES) ? 64.0 : 0.0) +
           (has(POINT_FACTORS) ? 64.0 + 2.0 * float(strip.segments) : 0.0);
}

bool write_texel() {
    int slot = open_slot();
    bool bends = open_points() && may_bend();
    vec2 total = bends ? total_counts(last) : vec2(0.0);
    // There is always room for the keys. If there is none for the steps too, they are left out.
    bool with_steps = total.y <= room_for_bends();
    count_weights = vec2(1.0, with_steps);
    int last_point = slot_of(last, total);
    if (slot > last_point)
        return false;
    if (last_point == last || slot == last_point) {
        write_point(point_at(min(slot, last)), last_point);
        return true;
    }
    vec2 before;
    int i = find_segment(slot, last, before);
    Point point = point_at(i);
    int added = slot - slot_of(i, before);
    if (added > 0) {
        Point next = point_at(i + 1);
        float share;
        divide(span_between(point, next), with_steps, added - 1, share);
        point = between(point, next, share);
    }
    write_point(point, last_point);
    return true;
}

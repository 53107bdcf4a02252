// Counts the points that each segment gains at keys, and between them.

bool write_texel() {
    int i = open_slot();
    write_floats(vec4(0.0));
    if (!may_bend() || !open_points() || i >= last)
        return true;
    float share;
    ivec2 added = divide(span_between(point_at(i), point_at(i + 1)), true, -1, share);
    write_floats(vec4(added, 0.0, 0.0));
    return true;
}

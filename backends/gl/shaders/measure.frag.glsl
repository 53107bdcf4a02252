// Counts the points that smoothing adds to each segment, and measures the segment.

bool write_texel() {
    int i = open_slot();
    write_floats(vec4(0.0));
    if (i >= strip.segments || !is_measured())
        return true;
    Segment segment = segment_at(i);
    float steps = steps_for(segment);
    float size = has_new_distances() ? length_of_steps(segment, steps, steps) : 0.0;
    write_floats(vec4(steps - 1.0, size, 0.0, 0.0));
    return true;
}

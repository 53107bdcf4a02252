// Gives each point of a ribbon its side, and its half-width.

bool write_texel() {
    int i = open_slot();
    if (has(IS_BLADE) || !open_points() || i > last)
        return false;
    vec3 side = first_side(i, -1, i % RUN);
    if (side == vec3(0.0))
        side = floats(run_words(i / RUN, 0)).xyz;
    Point point = point_at(i);
    write_floats(vec4(side, half_width_at(point, along_at(point), pixel_at(center_at(i)))));
    return true;
}

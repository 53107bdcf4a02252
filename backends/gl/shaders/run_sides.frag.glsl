// A point that is seen end-on takes the nearest side toward the head or, failing that, toward the
// tail. This finds the side for a run's first point, so that the others need search no further.

bool write_texel() {
    int part;
    int first = open_run(part);
    if (part != 0 || has(IS_BLADE) || !open_points() || first > last)
        return false;
    vec3 side = first_side(first, -1, first + 1);
    if (side == vec3(0.0))
        side = first_side(first + 1, 1, last - first);
    if (side == vec3(0.0))
        side = perpendicular_to(facing_at(center_at(0)));
    write_floats(vec4(side, 0.0));
    return true;
}

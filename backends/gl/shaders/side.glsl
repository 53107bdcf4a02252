// The direction in which a ribbon spreads at a point, as src/mesh/expand/ribbon_body.h finds it.

// Zero within a milliradian of end-on, where it is mostly rounding error.
vec3 own_side(int i) {
    vec3 tangent = center_at(i + 1) - center_at(i - 1);
    vec3 center = center_at(i);
    vec3 facing = facing_at(center);
    vec3 side = cross(tangent, facing);
    if (lies_on_screen()) {
        vec3 plane = plane_at(center);
        side -= plane * dot(side, plane);
    }
    return dot(side, side) > 1e-6 * dot(tangent, tangent) * dot(facing, facing) ? unit(side)
                                                                                : vec3(0.0);
}

// The first side among `count` points from `from` on; zero if none has one.
vec3 first_side(int from, int way, int count) {
    vec3 side = vec3(0.0);
    for (int k = 0; k < count && side == vec3(0.0); k++)
        side = own_side(from + way * k);
    return side;
}

// Expand: the cross-section of a stroke at a point. It is the same for a glow, except for its width.
// It follows src/mesh/expand/ends.c and blade_body.h.

struct Section {
    Point point;
    float along;
    float pixel;
    vec3 center;
    vec3 arm;         // the unit vector toward the edge of v_max, which is a blade's tip
    float half_width; // in the world's units
    float extension;  // how far an end has moved out; negative at the head
};

// A square cap moves the end out by half the width, as well as by the margin.
void add_square_cap(inout Section section, int end, float pass_width) {
    float way = end == 0 ? -1.0 : 1.0;
    float square = section.half_width * pass_width;
    vec3 outward = outward_from(end);
    if (square > 0.0 && outward == vec3(0.0)) {
        vec3 facing = facing_at(section.center);
        outward = unit(cross(facing, perpendicular_to(facing))) * way;
    }
    if (square > 0.0) // the arm may have turned, to avoid a fold
        outward = unit(outward - section.arm * dot(outward, section.arm));
    float extension = square + u_edge_margin * section.pixel;
    section.center += outward * extension;
    section.extension = way * extension;
}

// `arm` is a ribbon's. A blade's is worked out here.
Section section_at(int i, float pass_width, vec3 arm) {
    Point point = point_at(i);
    vec3 center = center_at(i);
    float along = along_at(point);
    float pixel = pixel_at(center);
    Section section = Section(point, along, pixel, center, arm, half_width_at(point, along, pixel),
                              margin_at(i) * (i == 0 ? -1.0 : 1.0));
    if ((i == 0 || i == last) && has(SQUARE_CAPS))
        add_square_cap(section, i, pass_width);
    if (has(IS_BLADE)) {
        // A narrowing blade shrinks toward its anchor.
        vec3 reach = point.position - point.base;
        float anchor = floats(trail_words(5u)).x;
        section.center += reach * (anchor - 1.0 + (0.5 - anchor) * 2.0 * section.half_width);
        section.arm = unit(reach);
        section.half_width *= length(reach);
    }
    return section;
}

// Finds where a blade turns at each point, and how many rails it needs between its edges there,
// for its stroke and for its glow, as src/mesh/expand/blade_body.h does.
//
// Ribs that cross make bow ties, whose triangles overlap, unless a rail runs through the crossings.
// And a quad that both turns and narrows bends a texture at its diagonal, by an error that falls
// with the square of the strips across it.

// As in batches.c.
const float MOST_INNER_RAILS = 7.0;

bool write_texel() {
    int i = open_slot();
    if (!has(IS_BLADE) || !open_points() || i > last)
        return false;
    Section newer = section_at(max(i - 1, 0), 1.0, vec3(0.0));
    Section here = section_at(i, 1.0, vec3(0.0));
    Section older = section_at(min(i + 1, last), 1.0, vec3(0.0));
    vec3 move = older.center - newer.center;
    vec3 turn = older.arm - newer.arm;
    // The ribs on either side cross this far from the point half-way between their centres.
    float crossing = dot(turn, turn) > 1e-10 ? -dot(move, turn) / dot(turn, turn) : 1e30;
    float pivot = crossing + dot(newer.center - here.center + 0.5 * move, here.arm);
    vec2 half_widths = here.half_width * pass_widths();
    vec2 rails = vec2(lessThan(vec2(abs(pivot)), 0.98 * half_widths));

    if (has(HAS_PATTERN) || strip.texture_mode != TEXTURE_STRETCH) {
        vec2 narrowing = abs(older.half_width - here.half_width) * pass_widths();
        vec2 fanning = min(half_widths * sqrt(ratio(dot(turn, turn), dot(move, move))), 1.0);
        float tolerance = max(max(u_smoothing_pixels, 0.25) * here.pixel, 1e-30);
        vec2 strips = min(ceil(sqrt(narrowing * fanning / tolerance)), MOST_INNER_RAILS);
        rails = mix(rails, strips, greaterThan(strips, vec2(1.0)));
    }
    write_floats(vec4(rails, pivot, 0.0));
    return true;
}

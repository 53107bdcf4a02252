// Expand: the corners of a stroke. A rib is its cross-section at a point, and a rail runs from head
// to tail through one corner of each rib. It follows src/mesh/expand/expand_body.h and ends.c.

uniform float u_lod_pixels;

// A round cap has a spoke at each step of two quarter circles. As in batches.c.
const int MOST_CAP_STEPS = 16;
const int CAP_SPOKES = 2 * (MOST_CAP_STEPS + 1);

// The hub of a cap lies this share of its radius out from the end, behind a triangle of its own,
// to avoid a T-junction, which would show as flickering pixels.
const float HUB_OFFSET = 0.02;

// A glow is a pass under the stroke.
struct Pass {
    bool is_glow, is_soft;
    float width;     // a factor on the stroke's
    int pivot_rails; // of a blade
    int rails;
};

struct Rib {
    vec3 center, arm;
    float half_width;
    float inner, outer; // how far full opacity reaches, and the corners
    float pixel, along, u;
    float pivot;
    float place, age, extension; // of its point, and how far an end has moved out
    vec2 ends; // the distance inside each cut end
    vec4 color;
};

struct Corner {
    vec3 position;
    float across;
    float share; // of the way from v_min to v_max
    float u;
    vec2 in_cap; // toward the tail, and across
    bool is_edge;
};

Pass pass;

void begin_pass(bool is_glow) {
    pass.is_glow = is_glow;
    pass.is_soft = is_glow && has(SOFT_GLOW);
    pass.width = is_glow ? pass_widths().y : 1.0;
    pass.pivot_rails = BLADES == 1 ? int(run_words(0, 0)[int(is_glow)]) : 0;
    pass.rails = (pass.is_soft ? 4 : 2) + pass.pivot_rails;
}

float square_cap_at(int end) {
    if (!has(SQUARE_CAPS))
        return 0.0;
    Point point = point_at(end);
    return half_width_at(point, along_at(point), pixel_at(point.position)) * pass.width;
}

// The side, turned as far as folds.frag.glsl says.
vec3 ribbon_arm(uvec4 words, vec3 position) {
    vec3 side = floats(words).xyz;
    float angle = unpack_angles(words.w)[int(pass.is_glow)];
    return angle == 0.0 ? side
                        : unit(side * cos(angle) + cross(plane_at(position), side) * sin(angle));
}

Rib rib_at(int i) {
    uvec4 words = slot_words(u_slots, i);
    vec3 arm = BLADES == 1 ? vec3(0.0) : ribbon_arm(words, center_at(i));
    Section section = section_at(i, pass.width, arm);
    float from_head = section.point.distance + section.extension;
    Rib rib;
    rib.center = section.center;
    rib.arm = section.arm;
    rib.half_width = section.half_width * pass.width;
    // A soft edge needs no margin.
    rib.inner = rib.half_width * (pass.is_soft ? 1.0 - glow_softness() : 1.0);
    rib.outer = rib.half_width + (pass.is_soft ? 0.0 : u_edge_margin * section.pixel);
    rib.pixel = section.pixel;
    rib.along = section.along;
    rib.u = u_at(from_head);
    rib.place = section.point.place;
    rib.age = section.point.age;
    rib.extension = section.extension;
    rib.pivot = floats(words).z;
    rib.ends = has(ROUND_CAPS) ? vec2(WAKE_NO_END)
                               : vec2(square_cap_at(0) + from_head,
                                      square_cap_at(last) + whole_length() - from_head);
    rib.color = color_at(section.point, section.along, pass.is_glow);
    return rib;
}

// Where a rail between the edges lies, from -1 to 1 of the inner radius. Those of a blade each keep
// to a part of its width, so the one whose part holds the pivot runs through it.
float inner_rail_place(Rib rib, int rail) {
    int k = rail - (pass.rails - pass.pivot_rails) / 2;
    if (k < 0 || k >= pass.pivot_rails)
        return k < 0 ? -1.0 : 1.0;
    float part = 2.0 / float(pass.pivot_rails);
    return clamp(ratio(rib.pivot, rib.inner), float(k) * part - 1.0, float(k + 1) * part - 1.0);
}

Corner body_corner(Rib rib, int rail) {
    bool is_edge = rail == 0 || rail == pass.rails - 1;
    float place = is_edge ? (rail == 0 ? -1.0 : 1.0) : inner_rail_place(rib, rail);
    float across = place * (is_edge ? rib.outer : rib.inner);
    float share = 0.5 + 0.5 * place * (pass.is_soft && !is_edge ? 1.0 - glow_softness() : 1.0);
    return Corner(rib.center + rib.arm * across, across, share, rib.u, vec2(0.0, across), is_edge);
}

// At right angles to the arm, in the plane of the ribbon, so that a cap is whole even end-on.
vec3 cap_direction(Rib rib, int end) {
    vec3 plane = plane_at(rib.center);
    vec3 ahead = unit(cross(plane, rib.arm));
    vec3 seen = outward_from(end) * rib.outer;
    if (lies_on_screen()) {
        vec3 facing = facing_at(rib.center + seen);
        seen -= facing * ratio(dot(seen, plane), dot(facing, plane));
    }
    float agreement = dot(ahead, seen);
    return agreement > 0.0 || (agreement == 0.0 && end != 0) ? ahead : -ahead;
}

// How many chords make a quarter circle look round. One of angle a misses by radius * a^2 / 8.
float cap_steps(Rib rib) {
    float angle = sqrt(ratio(8.0 * max(0.1, 0.5 * u_lod_pixels) * rib.pixel, rib.outer));
    return floor(0.5 * WK_PI / clamp(angle, WK_PI / 32.0, WK_PI / (u_lod_pixels > 0.0 ? 2.0 : 8.0)) + 0.999);
}

// The hub, the edge, and where a soft glow begins to fade.
int cap_rails() {
    return pass.is_soft ? 3 : 2;
}

// Spokes that a small cap does not need all lie on its axis.
Corner cap_corner(Rib rib, int end, int spoke, int rail) {
    float turned = float(min(spoke, CAP_SPOKES - 1 - spoke)) / cap_steps(rib);
    float place = rail == 0 ? 0.0 : spoke <= MOST_CAP_STEPS ? -1.0 : 1.0;
    vec2 way = rail == 0       ? vec2(0.0, HUB_OFFSET)
               : turned == 0.0 ? vec2(place, 0.0)
               : turned < 1.0  ? vec2(place * cos(0.5 * WK_PI * turned), sin(0.5 * WK_PI * turned))
                               : vec2(0.0, 1.0);
    bool is_edge = rail == cap_rails() - 1;
    float radius = rib.half_width <= 0.0 ? 0.0 : is_edge || !pass.is_soft ? rib.outer : rib.inner;
    vec2 reach = way * radius;
    float u = rib.u + u_slope() * (end == 0 ? -reach.y : reach.y);
    return Corner(rib.center + rib.arm * reach.x + cap_direction(rib, end) * reach.y,
                  place * radius, 0.5 + 0.5 * place * ratio(radius, rib.outer),
                  has(REPEATS) ? u : clamp(u, 0.0, 1.0), vec2((end == 0 ? -reach.y : reach.y) * abs(place), reach.x), is_edge);
}

vec4 corner_color(Rib rib, Corner corner) {
    vec4 color = rib.color;
    if (BLADES == 1)
        color *= mix(floats(trail_words(3u)), floats(trail_words(4u)), corner.share);
    color.a *= pass.is_soft && corner.is_edge ? 0.0 : 1.0;
    // Rounded to bytes as the core's vertices are, so that a trail looks the same on either path.
    return floor(clamp(color, 0.0, 1.0) * 255.0 + 0.5) / 255.0;
}

// Widths, lifetimes, brightness and colours that suit a recording.

#include "look.h"

#include "common/vector.h"

// Widths, as fractions of the picture's height.
#define WIDEST 0.022
#define THINNEST_NEON 0.005 // any thinner, and only its white core would show
#define THINNEST 0.0028
#define USUAL_PIXELS 720

// Coverage is the area of all strokes in view, divided by the picture's height squared. Above the
// first limit strokes get thinner, and above the second dimmer.
#define WIDE_COVERAGE 0.3
#define BRIGHT_COVERAGE 0.24

// A smooth join narrows a stroke by the cosine of half its turn: by 3% at this turn, of 30 degrees.
#define SHARP_TURN_COSINE 0.866f

static float longest_segment_at_sharp_turn(const trajectory *path) {
    float longest = 0;
    wake_vec3 before = wk_zero();
    for (size_t i = 1; i < path->count; i++) {
        const wake_sample *sample = &path->samples[i];
        if (trajectory_is_break(sample) || trajectory_is_break(sample - 1)) {
            before = wk_zero();
            continue;
        }
        wake_vec3 segment = wk_sub(sample->position, sample[-1].position);
        if (wk_is_zero(segment)) // a pause at a corner leaves it as sharp
            continue;
        if (wk_dot(before, segment) < SHARP_TURN_COSINE * wk_length(before) * wk_length(segment))
            longest = wk_max(longest, wk_max(wk_length(before), wk_length(segment)));
        before = segment;
    }
    return longest;
}

motion motion_measure(wake_kind kind, const trajectory *trajectories, size_t count, double span,
                      double duration) {
    motion all = {kind, 0, span, duration};
    for (const trajectory *path = trajectories; path < trajectories + count; path++) {
        if (path->is_blade != (kind == WAKE_BLADE))
            continue;
        all.count++;
        all.corner_segment = fmax(all.corner_segment, longest_segment_at_sharp_turn(path));
        for (size_t i = 1; i < path->count; i++) {
            const wake_sample *sample = &path->samples[i];
            if (trajectory_is_break(sample) || trajectory_is_break(sample - 1))
                continue;
            all.length += path->is_blade ? wk_distance(sample[-1].tip, sample->tip)
                                         : wk_distance(sample[-1].position, sample->position);
            all.time += sample->time - sample[-1].time;
            all.steps++;
        }
    }
    return all;
}

double look_lifetime(const motion *all) {
    if (!(all->time > 0))
        return all->duration > 0 ? all->duration : 1;
    double typical_duration = all->time / (double)all->count;
    double reach = all->span * (all->kind == WAKE_BLADE ? 0.7 : 1.4);
    double to_cover_reach = all->length > 0 ? reach * all->time / all->length : INFINITY;
    // However fast it moves, a trail lasts a few samples, and 1/1000 of the recording.
    double least = fmax(3 * all->time / all->steps, all->duration / 1000);
    return fmax(fmin(to_cover_reach, typical_duration / 3), least);
}

// The length in view at once, in picture heights.
static double length_in_view(const motion *all, double lifetime) {
    double fraction = lifetime < all->duration ? lifetime / all->duration : 1;
    return all->length * fraction / all->span;
}

static double relative_width(const motion *all, double lifetime) {
    double length = length_in_view(all, lifetime);
    return length * WIDEST > WIDE_COVERAGE ? fmax(WIDE_COVERAGE / length, THINNEST) : WIDEST;
}

static void shape_trails(wake_style_def *style, const motion *all, double lifetime) {
    double coverage = relative_width(all, lifetime) * length_in_view(all, lifetime);
    double crowding = fmax(coverage / BRIGHT_COVERAGE, 1);
    style->profile = WAKE_PROFILE_NEON;
    style->intensity = (float)(3.5 / crowding);
    style->width_head = 1;
    style->width_tail = isinf(lifetime) ? 0.6f : 0.25f;
    style->alpha_tail = isinf(lifetime) ? 0.45f : 0;
    // With additive blending, many overlapping trails would add up to white.
    if (relative_width(all, lifetime) < THINNEST_NEON) {
        style->blend = WAKE_BLEND_ALPHA;
        style->profile = WAKE_PROFILE_FLAT;
        style->intensity = 1.3f;
    }
}

static void shape_blade(wake_style_def *style, const motion *all, double lifetime) {
    double crowding = fmax(length_in_view(all, lifetime) / 2, 1);
    style->smoothing = (float)(all->span / 4000);
    style->intensity = (float)fmax(3.5 / crowding, 0.05);
    style->width_head = style->width_tail = 1;
    style->alpha_tail = isinf(lifetime) ? 0.45f : 0;
}

wake_style_def look_style(const wake_world *world, const motion *all, double lifetime) {
    wake_style_def style = wake_style_defaults(world, all->kind);
    style.blend = WAKE_BLEND_ADDITIVE;
    style.color_head = (wake_rgb){1, 1, 1};
    style.alpha_head = 1;
    // Nothing ages with an infinite lifetime, so the fade that shows direction goes by length.
    style.curve_by = isinf(lifetime) ? WAKE_BY_LENGTH : WAKE_BY_AGE;
    if (all->kind == WAKE_BLADE)
        shape_blade(&style, all, lifetime);
    else
        shape_trails(&style, all, lifetime);
    return style;
}

void look_fit_style(wake_style_def *style, const motion *all, double lifetime) {
    float widest = fmaxf(style->width_head, style->width_tail);
    if (all->kind == WAKE_BLADE || widest <= 0)
        return;
    double height = style->width_unit == WAKE_WIDTH_PIXELS ? USUAL_PIXELS : all->span;
    float scale = (float)(relative_width(all, lifetime) * height) / widest;
    style->width_head *= scale;
    style->width_tail *= scale;
    style->feather *= scale;
    if (style->width_unit == WAKE_WIDTH_WORLD) {
        style->smoothing *= scale;
        style->noise_size.x *= scale;
    }
    // The GPU path draws no round joins, so they are used only where a smooth join would narrow a
    // segment that is long enough to show it.
    bool pinches = all->corner_segment > relative_width(all, lifetime) * all->span;
    if (pinches && style->join == WAKE_JOIN_SMOOTH)
        style->join = WAKE_JOIN_ROUND;
}

void look_color_blade(wake_blade_def *blade) {
    blade->base_color = (wake_rgba){0.3f, 0.05f, 1, 0};
    blade->tip_color = (wake_rgba){0.35f, 0.85f, 1, 1};
}

wake_rgba look_color(size_t index) {
    static const wake_rgba first[] = {{0.10f, 0.72f, 1.00f, 1}, {1.00f, 0.16f, 0.62f, 1},
                                      {1.00f, 0.60f, 0.10f, 1}, {0.25f, 1.00f, 0.35f, 1},
                                      {0.58f, 0.32f, 1.00f, 1}, {1.00f, 0.22f, 0.14f, 1}};
    if (index < sizeof first / sizeof *first)
        return first[index];
    // Steps of the golden angle never return to a hue, and keep neighbours far apart.
    double hue = 6 * fmod((double)index * 0.6180339887498949, 1);
    float channels[3];
    for (int i = 0; i < 3; i++) {
        double from_peak = fabs(remainder(hue - 2 * i, 6));
        channels[i] = (float)fmin(fmax(2 - from_peak, 0.18), 1);
    }
    return (wake_rgba){channels[0], channels[1], channels[2], 1};
}

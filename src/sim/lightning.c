// Lightning, by midpoint displacement. It keeps no state: a shape comes from the seed and the time.
#include "base/random.h"
#include "sim/fade.h"
#include "sim/previous.h"

#define MOST_BRANCHES 4096

// A finely divided trunk has many branches, so their own points must not grow with it too.
#define MOST_BRANCH_LEVELS 6

// The keys that a bolt's random numbers come from.
enum { SHAPE_KEY, BRANCH_KEY };

typedef struct lightning_state {
    wake_lightning_def def;
    wake_vec3 previous_from, previous_to;
    wk_change change;
} lightning_state;

static lightning_state *lightning_at(const wake_world *world, wk_ref ref) {
    return (lightning_state *)wk_cold(world, ref);
}

typedef struct bolt_tracer {
    const wake_lightning_def *def;
    wk_tracer *tracer;
    bool flat;
    int32_t branches_left;
} bolt_tracer;

typedef struct bolt {
    wake_vec3 from, to;
    uint64_t keys[2]; // it is `blend` of the way from one shape to the other
    float blend;
    float amplitude, width, opacity;
    int32_t levels, depth;
} bolt;

// A random vector at right angles to the axis, at most 1 long.
WK_INLINE wake_vec3 random_offset(const bolt_tracer *s, uint64_t key, uint32_t index,
                                  const wake_vec3 *across) {
    float a = wk_random_signed(key, 2 * (uint64_t)index),
          b = s->flat ? 0 : wk_random_signed(key, 2 * (uint64_t)index + 1);
    // The greater of its length and 1, exactly. A compiler would make a branch of wk_max here.
    const float excess = a * a + b * b - 1, radius = sqrtf(1 + (excess + fabsf(excess)) / 2);
    return wk_along(wk_scale(across[0], a / radius), across[1], b / radius);
}

static void find_across(const bolt *b, wake_vec3 *across) {
    wake_vec3 axis = wk_unit(wk_sub(b->to, b->from));
    across[0] = wk_perpendicular(axis);
    across[1] = wk_cross(axis, across[0]);
}

static void displace(const bolt_tracer *s, const bolt *b, const wake_vec3 *across, wk_path *path) {
    const uint32_t first = path->count, last = 1u << b->levels;
    const uint64_t keys[2] = {wk_hash(b->keys[0], SHAPE_KEY), wk_hash(b->keys[1], SHAPE_KEY)};
    wk_path_set_vec(path, WK_X, first, b->from);
    wk_path_set_vec(path, WK_X, first + last, b->to);
    float amplitude = b->amplitude;
    uint32_t number = 0; // level by level, so that more levels only add detail
    for (uint32_t half = last / 2; half > 0; half /= 2) {
        for (uint32_t i = first + half; i < first + last; i += 2 * half, number++) {
            wake_vec3 push = random_offset(s, keys[0], number, across);
            if (b->blend > 0) {
                push = wk_mix(push, random_offset(s, keys[1], number, across), b->blend);
            }
            const wake_vec3 middle =
                wk_mix(wk_path_point(path, i - half), wk_path_point(path, i + half), 0.5f);
            wk_path_set_vec(path, WK_X, i, wk_confine(wk_along(middle, push, amplitude)));
        }
        amplitude /= 2;
    }
}

// Only branches thin out.
static void end_bolt(const bolt_tracer *s, const bolt *b, wk_path *path) {
    const uint32_t last = 1u << b->levels;
    const float thinning = b->depth > 0 ? 0.9f / (float)last : 0;
    float *widths = wk_channel_of(path, WK_WIDTH) + path->count;
    for (int32_t i = 0; i <= (int32_t)last; i++) {
        widths[i] = b->width * (1 - thinning * (float)i);
    }
    s->tracer->kernels->fill(wk_channel_of(path, WK_ALPHA) + path->count, last + 1, b->opacity);
    path->count += last + 1;
    wk_path_end_piece(path);
}

static bolt branch_from(const bolt_tracer *s, const bolt *parent, const wake_vec3 *across,
                        wake_vec3 root, uint64_t key, float opacity) {
    float length = wk_distance(parent->from, parent->to), scale = s->def->branch_scale;
    float spread = 0.7f * wk_distance(root, parent->to) + 0.1f * length;
    wake_vec3 aim = wk_along(parent->to, random_offset(s, key, 1, across), spread);
    bolt branch = *parent;
    branch.from = root;
    branch.to = wk_confine(wk_mix(root, aim, scale * (0.5f + 0.5f * wk_random(key, 4))));
    branch.keys[0] = branch.keys[1] = wk_hash(key, 5);
    branch.blend = 0;
    branch.amplitude *= wk_min(wk_ratio(wk_distance(branch.from, branch.to), length), 1);
    branch.width *= scale;
    branch.opacity *= scale * opacity;
    branch.levels -= (parent->levels > 2) + (parent->levels > 5);
    branch.levels = branch.levels < MOST_BRANCH_LEVELS ? branch.levels : MOST_BRANCH_LEVELS;
    branch.depth++;
    return branch;
}

// Level of detail for a branch. Its coverage is its length on screen, reduced if it is faint or
// thinner than a pixel. It fades out as that falls to the view's lod_pixels.
static float visibility(const bolt_tracer *s, const bolt *branch) {
    const wk_camera *camera = s->tracer->camera;
    if (!camera || camera->lod_pixels == 0) {
        return 1;
    }
    const wk_style *style = s->tracer->style;
    const float pixel = wk_max(
        wk_min(wk_pixel_size(camera, branch->from), wk_pixel_size(camera, branch->to)), 1e-20f);
    const float width = 2 * wk_style_reach(style, s->def->width_scale * branch->width) /
                        style->corner_scale /
                        (style->def.width_unit == WAKE_WIDTH_PIXELS ? 1 : pixel);
    const float coverage =
        wk_distance(branch->from, branch->to) / pixel * branch->opacity * wk_min(width, 1);
    return wk_saturate((coverage / camera->lod_pixels - 1) / 3);
}

static void trace_bolt(bolt_tracer *s, const bolt *b) {
    wk_path *path = &s->tracer->path;
    const uint32_t first = path->count, last = 1u << b->levels;
    if (!wk_tracer_fit(s->tracer, path, (uint64_t)first + last + 1)) {
        return;
    }
    wake_vec3 across[2];
    find_across(b, across);
    displace(s, b, across, path);
    end_bolt(s, b, path);
    // While it morphs, the branches of one strike fade out and those of the next fade in.
    for (int32_t shape = 0; shape < 2 && b->depth < s->def->branch_depth; shape++) {
        float opacity = shape ? b->blend : 1 - b->blend;
        uint64_t branches = wk_hash(b->keys[shape], BRANCH_KEY);
        for (uint32_t i = 1; i < last && opacity > 0 && s->branches_left > 0; i++) {
            uint64_t key = wk_hash(branches, i);
            if (wk_random(key, 0) < s->def->branch_chance) {
                bolt branch =
                    branch_from(s, b, across, wk_path_point(path, first + i), key, opacity);
                s->branches_left--;
                branch.opacity *= visibility(s, &branch);
                if (branch.opacity > 0 || !s->tracer->camera) {
                    trace_bolt(s, &branch);
                }
            }
        }
    }
}

static float first_amplitude(const wake_lightning_def *def) {
    return def->jitter *
           (def->jitter_unit == WAKE_JITTER_LENGTH ? wk_distance(def->from, def->to) : 1);
}

// Each point moves as the nearest place between the ends does. A change of shape does not count as
// motion.
static void trace_lightning_motion(const lightning_state *state, wk_path *path) {
    const wake_vec3 from = state->def.from, to = state->def.to;
    for (uint32_t i = 0; i < path->count; i++) {
        wk_path_set_vec(path, WK_MOTION, i,
                        wk_mix(wk_sub(from, state->previous_from), wk_sub(to, state->previous_to),
                               wk_nearest_share(from, to, wk_path_point(path, i))));
    }
}

static void trace_lightning(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const wake_lightning_def *def = &lightning_at(world, ref)->def;
    wk_path *path =
        def->emitting && !wk_same(def->from, def->to) ? wk_trace_begin(tracer, 2) : NULL;
    if (!path) {
        return;
    }
    int64_t interval = wk_ticks(def->interval), now = wk_tick_of(world, ref);
    interval += interval == 0 && def->interval > 0; // less than a tick is not "never"
    uint64_t number = interval ? (uint64_t)(now / interval) : 0, seed = wk_hash(0, def->seed);
    float blend =
        def->morph && interval ? wk_smoothstep(0, (float)interval, (float)(now % interval)) : 0;
    bolt_tracer s = {def, tracer, world->space == WAKE_2D, MOST_BRANCHES};
    bolt trunk = {def->from,
                  def->to,
                  {wk_hash(seed, number), wk_hash(seed, number + 1)},
                  blend,
                  first_amplitude(def),
                  1,
                  1,
                  def->subdivisions,
                  0};
    path->channels |= WK_BIT(WK_WIDTH) | WK_BIT(WK_ALPHA);
    path->traits.jagged = true;
    path->traits.tint = wk_faded(world, ref, def->tint);
    path->traits.width_scale = def->width_scale;
    path->traits.noise_seed = def->noise_seed;
    trace_bolt(&s, &trunk);
    const lightning_state *state = lightning_at(world, ref);
    if (wk_has_just_changed(world, state->change) && wk_trace_motion(tracer, path)) {
        trace_lightning_motion(state, path);
    }
}

static wake_lightning_def *change_lightning(wake_world *world, wk_ref ref) {
    lightning_state *state = lightning_at(world, ref);
    if (wk_note_change(world, ref, &state->change)) {
        state->previous_from = state->def.from;
        state->previous_to = state->def.to;
    }
    return &state->def;
}

static wake_status adopt_lightning(wake_world *world, wk_ref ref, const void *def) {
    *change_lightning(world, ref) = *(const wake_lightning_def *)def;
    return WAKE_OK;
}

static void move_lightning(wake_world *world, wk_ref ref, wake_vec3 position) {
    change_lightning(world, ref)->from = position;
}

static void move_lightning_end(wake_world *world, wk_ref ref, wake_vec3 position) {
    change_lightning(world, ref)->to = position;
}

static void shift_lightning(wake_world *world, wk_ref ref, wake_vec3 offset) {
    lightning_state *state = lightning_at(world, ref);
    wk_shift(&state->def.from, offset);
    wk_shift(&state->def.to, offset);
    wk_shift(&state->previous_from, offset);
    wk_shift(&state->previous_to, offset);
}

static wk_extent lightning_extent(const wake_world *world, wk_ref ref) {
    const wake_lightning_def *def = &lightning_at(world, ref)->def;
    // The halving amplitudes add up to twice the first.
    float length = wk_distance(def->from, def->to), wander = 2 * first_amplitude(def);
    wk_extent extent = {{wk_mix(def->from, def->to, 0.5f), length / 2 + wander}, def->width_scale};
    for (int32_t depth = 0; depth < def->branch_depth && def->branch_chance > 0; depth++) {
        length = def->branch_scale * (1.7f * (length + wander) + 0.1f * length);
        extent.sphere.radius += length + wander;
    }
    return extent;
}

static wake_vec3 lightning_center(const wake_world *world, wk_ref ref) {
    const wake_lightning_def *def = &lightning_at(world, ref)->def;
    return wk_mix(def->from, def->to, 0.5f);
}

static bool retire_lightning(wake_world *world, wk_ref ref) {
    return wk_start_fade(world, ref, lightning_at(world, ref)->def.fade_out);
}

static wake_vec3 lightning_end(wake_world *world, wk_ref ref, float dt) {
    (void)dt;
    return lightning_at(world, ref)->def.to;
}

const wk_kind wk_lightning_kind = {
    {sizeof(wk_fade), sizeof(lightning_state), adopt_lightning},
    {move_lightning, move_lightning_end, shift_lightning, NULL, NULL, NULL, retire_lightning},
    {NULL, wk_step_fades, wk_has_faded_out, wk_hash_fade},
    {WK_CENTER_LINE, trace_lightning, NULL, lightning_center, lightning_center, lightning_extent,
     NULL, lightning_end}};

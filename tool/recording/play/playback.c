// Sets a recording up in a world: its scale, its effects, their look and the user's settings.

#include "playback.h"

#include "framing.h"
#include "look.h"
#include "quote.h"
#include "replay.h"
#include "settings.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_ASPECT (16.0 / 9)
#define TICK 1e-5            // of the library's clock
#define FINEST_INTERVAL 1e-3 // a hundred ticks
#define PICTURE_DETAIL 600   // samples closer than 1/600 of the picture's height are thinned

// The blade, if there is one, is first.
struct playback {
    const recording *rec;
    wake_world *world;
    wake_loader loader;
    playback_frame frame;
    framing seen;
    trajectory *trajectories;
    playback_effect *effects;
    size_t count, blades;
};

static bool out_of_memory(const recording *rec, failure *why) {
    return failure_set(why, "%s: out of memory", rec->path);
}

static bool world_failed(const playback *play, failure *why) {
    return failure_set(why, "%s: %s", play->rec->path, wake_world_error(play->world));
}

// Scaling by a power of two is exact.
static double power_of_two_above(double value) {
    return exp2(ceil(log2(value)));
}

// Ordinary coordinates are kept as they are, so that a mesh of floats needs no transform.
static playback_frame choose_frame(const recording *rec) {
    playback_frame frame = {{0, 0, 0}, 1, 1};
    double size = 0, farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        size = fmax(size, rec->max[axis] - rec->min[axis]);
        farthest = fmax(farthest, fmax(-rec->min[axis], rec->max[axis]));
    }
    for (int axis = 0; axis < 3 && farthest > 8 * size; axis++)
        frame.origin[axis] = (rec->min[axis] + rec->max[axis]) / 2;
    if (size > 1e-200 && (size < 0.1 || size > 1e4))
        frame.unit = power_of_two_above(size / 8);
    return frame;
}

// Picks the time scale. The oldest sample must fit the library's longest lifetime, and rows should
// be many ticks apart.
static double choose_second(const recording *rec, double lifetime) {
    double finest = lifetime > 0 ? lifetime : INFINITY, coarsest = 0;
    for (size_t i = 0; i < rec->track_count; i++) {
        double interval = rec->tracks[i].interval;
        finest = interval > 0 ? fmin(finest, interval) : finest;
        coarsest = fmax(coarsest, interval);
    }
    double oldest = fmin(lifetime + 60 * coarsest, rec->duration);
    oldest = isinf(lifetime) ? oldest : fmax(oldest, lifetime);
    double second = fmax(fmin(finest / FINEST_INTERVAL, 1), oldest / WAKE_MAX_LIFETIME);
    return power_of_two_above(fmax(second, 1e-30));
}

// A name may hold a comma, so each one is tried.
static bool find_blade(const recording *rec, const char *text, const recording_track *ends[2],
                       failure *why) {
    char *base = strdup(text);
    if (!base)
        return out_of_memory(rec, why);
    failure_usage(why, "--blade %s is not BASE,TIP: the names of two tracks", quote(text).text);
    for (char *comma = strchr(base, ','); comma && !ends[1]; comma = strchr(comma + 1, ',')) {
        *comma = '\0';
        ends[0] = *base && comma[1] ? trajectory_find_track(rec, base, why) : NULL;
        ends[1] =
            ends[0] ? trajectory_find_track(rec, comma + 1 + strspn(comma + 1, " "), why) : NULL;
        *comma = ',';
    }
    free(base);
    if (ends[1] && ends[0] == ends[1])
        return failure_usage(why, "--blade names %s twice; give two tracks",
                             quote(ends[0]->name).text);
    return ends[1] != NULL;
}

static bool add_trajectory(playback *play, const char *name, const recording_track *base,
                           const recording_track *tip, failure *why) {
    play->effects[play->count].name = name;
    return trajectory_make(play->rec, base, tip, &play->frame, &play->trajectories[play->count++],
                           why);
}

static bool make_trajectories(playback *play, const playback_options *options, failure *why) {
    const recording *rec = play->rec;
    const recording_track *ends[2] = {NULL, NULL};
    if (options->blade && !find_blade(rec, options->blade, ends, why))
        return false;
    if (ends[1] && !add_trajectory(play, ends[1]->name, ends[0], ends[1], why))
        return false;
    play->blades = play->count;
    for (const recording_track *track = rec->tracks; track < rec->tracks + rec->track_count;
         track++)
        if (track != ends[0] && track != ends[1] &&
            !add_trajectory(play, track->name, track, NULL, why))
            return false;
    play->seen = framing_choose(rec, play->trajectories, play->count, options->y_up);
    // Jitter far smaller than a ribbon's width would turn it in all directions, and make it spiky.
    for (size_t i = play->blades; i < play->count && !options->exact; i++)
        trajectory_thin(&play->trajectories[i],
                        framing_span(&play->seen, USUAL_ASPECT) / PICTURE_DETAIL);
    return true;
}

// What is worked out for the effects of one kind before they are made.
typedef struct plan {
    motion all;
    double lifetime; ///< in the file's seconds
    bool has_preset, own_colors;
} plan;

static plan plan_kind(const playback *play, wake_kind kind, const playback_options *options,
                      const setting *settings) {
    plan kind_plan = {motion_measure(kind, play->trajectories, play->count,
                                     framing_span(&play->seen, USUAL_ASPECT), play->rec->duration)};
    kind_plan.lifetime = options->whole_history ? INFINITY : look_lifetime(&kind_plan.all);
    for (const setting *one = settings; one < settings + options->setting_count; one++) {
        if (!setting_fits(one, kind))
            continue;
        kind_plan.lifetime =
            isnan(setting_lifetime(one)) ? kind_plan.lifetime : setting_lifetime(one);
        kind_plan.has_preset |= strcmp(one->field, "preset") == 0;
        kind_plan.own_colors |= setting_gives_color(one);
    }
    return kind_plan;
}

static setting_target target_of(playback *play, size_t first, size_t count) {
    return (setting_target){play->world, play->effects + first, count, play->frame, &play->loader};
}

// A preset is a whole look, and the width's unit decides what a width means, so they go first.
typedef enum stage { STAGE_PRESET, STAGE_UNIT, STAGE_REST } stage;

static bool apply_stage(stage wanted, const setting *settings, size_t count, wake_kind kind,
                        const setting_target *target, failure *why) {
    for (const setting *one = settings; one < settings + count; one++) {
        stage own_stage = strcmp(one->field, "preset") == 0      ? STAGE_PRESET
                          : strcmp(one->field, "widthUnit") == 0 ? STAGE_UNIT
                                                                 : STAGE_REST;
        // Valid lifetimes are already in the plan. The time scale may not fit any but the last.
        bool planned = !isnan(setting_lifetime(one));
        if (own_stage == wanted && !planned && setting_fits(one, kind) &&
            !setting_apply(one, target, why))
            return false;
    }
    return true;
}

static bool create_effects(playback *play, const plan *kind_plan, size_t first, failure *why) {
    wake_world *world = play->world;
    wake_style_def look = kind_plan->has_preset
                              ? wake_style_defaults(world, kind_plan->all.kind)
                              : look_style(world, &kind_plan->all, kind_plan->lifetime);
    wake_trail_def trail = wake_trail_defaults(world);
    wake_blade_def blade = wake_blade_defaults(world);
    bool colored = !kind_plan->has_preset && !kind_plan->own_colors;
    if (colored)
        look_color_blade(&blade);
    trail.style = blade.style = wake_style_create(world, &look);
    for (size_t i = first; trail.style && i < first + kind_plan->all.count; i++) {
        if (colored)
            trail.tint = look_color(i);
        play->effects[i].effect = kind_plan->all.kind == WAKE_BLADE
                                      ? wake_blade_create(world, &blade)
                                      : wake_trail_create(world, &trail);
        if (!play->effects[i].effect)
            return world_failed(play, why);
    }
    return trail.style || world_failed(play, why);
}

// Whatever a preset says, the lifetime and width suit the recording and no row is skipped.
static bool fit_effects(playback *play, const plan *kind_plan, const setting_target *target,
                        failure *why) {
    wake_world *world = play->world;
    wake_style_def look = {sizeof look};
    bool ok = wake_style_get(world, target->effects->effect, &look) == WAKE_OK;
    look_fit_style(&look, &kind_plan->all, kind_plan->lifetime);
    ok = ok && wake_style_set(world, target->effects->effect, &look) == WAKE_OK;
    double lifetime = kind_plan->lifetime / play->frame.second;
    for (size_t i = 0; ok && i < target->count; i++) {
        wake_effect effect = target->effects[i].effect;
        ok = (isinf(lifetime) ? wake_set_word(world, effect, "lifetime", "infinite")
                              : wake_set_number(world, effect, "lifetime", lifetime)) == WAKE_OK &&
             wake_set_number(world, effect, "minDistance", 0) == WAKE_OK;
    }
    return ok || world_failed(play, why);
}

static bool make_effects(playback *play, const playback_options *options, setting *settings,
                         failure *why) {
    size_t count = options->setting_count;
    for (size_t i = 0; i < count; i++)
        if (!setting_parse(options->settings[i], play->count > play->blades, play->blades > 0,
                           &settings[i], why))
            return false;
    const plan plans[2] = {plan_kind(play, WAKE_BLADE, options, settings),
                           plan_kind(play, WAKE_TRAIL, options, settings)};
    play->frame.second = 0;
    for (const plan *kind_plan = plans; kind_plan < plans + 2; kind_plan++)
        if (kind_plan->all.count > 0)
            play->frame.second =
                fmax(play->frame.second, choose_second(play->rec, kind_plan->lifetime));
    for (const plan *kind_plan = plans; kind_plan < plans + 2; kind_plan++) {
        wake_kind kind = kind_plan->all.kind;
        size_t first = kind == WAKE_BLADE ? 0 : play->blades;
        setting_target target = target_of(play, first, kind_plan->all.count);
        if (target.count > 0 && !(create_effects(play, kind_plan, first, why) &&
                                  apply_stage(STAGE_PRESET, settings, count, kind, &target, why) &&
                                  apply_stage(STAGE_UNIT, settings, count, kind, &target, why) &&
                                  fit_effects(play, kind_plan, &target, why) &&
                                  apply_stage(STAGE_REST, settings, count, kind, &target, why)))
            return false;
    }
    return true;
}

playback *playback_create(const recording *rec, wake_world *world, const playback_options *options,
                          failure *why) {
    playback *play = calloc(1, sizeof *play);
    setting *settings = calloc(options->setting_count + 1, sizeof *settings);
    if (play) {
        *play = (playback){rec, world, options->loader ? *options->loader : wake_loader_defaults(),
                           choose_frame(rec)};
        play->trajectories = calloc(rec->track_count, sizeof *play->trajectories);
        play->effects = calloc(rec->track_count, sizeof *play->effects);
    }
    bool ok =
        play && settings && play->trajectories && play->effects
            ? make_trajectories(play, options, why) && make_effects(play, options, settings, why)
            : out_of_memory(rec, why);
    free(settings);
    if (ok)
        return play;
    playback_free(play);
    return NULL;
}

void playback_free(playback *play) {
    if (!play)
        return;
    for (size_t i = 0; i < play->count; i++)
        free(play->trajectories[i].samples);
    free(play->trajectories);
    free(play->effects);
    free(play);
}

bool playback_seek(playback *play, double time, failure *why) {
    // The world's clock only drives scrolling. Rounding to ticks makes it independent of the steps.
    double clock = round(fmin(time / play->frame.second, 1e9) / TICK) * TICK;
    wake_status status = wake_step(play->world, fmax(clock - wake_world_time(play->world), 0));
    for (size_t i = 0; status == WAKE_OK && i < play->count; i++)
        status = replay_trajectory(play->world, play->effects[i].effect, &play->trajectories[i],
                                   time, play->frame.second);
    return status == WAKE_OK || world_failed(play, why);
}

const playback_effect *playback_effects(const playback *play, size_t *count) {
    *count = play->count;
    return play->effects;
}

bool playback_set(playback *play, size_t index, const char *field, const char *value,
                  failure *why) {
    setting one = {WAKE_NOTHING, "", value};
    (void)snprintf(one.field, sizeof one.field, "%s", field);
    setting_target target = target_of(play, index, 1);
    return setting_apply(&one, &target, why);
}

bool playback_get(playback *play, size_t index, const char *field, wake_value *value) {
    if (wake_get(play->world, play->effects[index].effect, field, value) != WAKE_OK)
        return false;
    setting_target target = target_of(play, index, 1);
    for (int32_t i = 0; i < value->count && !value->word; i++)
        value->numbers[i] *= setting_unit(&target, field, i);
    return true;
}

playback_frame playback_get_frame(const playback *play) {
    return play->frame;
}

playback_camera playback_fit_camera(const playback *play, double aspect) {
    wake_style_def look = {sizeof look};
    wake_style_get(play->world, play->effects[play->count - 1].effect, &look);
    bool has_width = play->count > play->blades && look.width_unit == WAKE_WIDTH_WORLD;
    return framing_camera(&play->seen, aspect,
                          has_width ? fmaxf(look.width_head, look.width_tail) / 2 : 0);
}

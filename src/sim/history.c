// Trails and blades: their defs and controls.
#include "sim/history.h"

#include <string.h>

static void note_reshaping(wk_history *history, const wk_history_cold *cold) {
    wk_set_flags(history, WK_RESHAPED,
                 (history->flags & WK_DRIFTS) || cold->frame || cold->def.max_length > 0);
}

// The noise at the head stays where it is.
static void set_laid_rate(const wake_world *world, wk_history_cold *cold) {
    const wake_blade_def *def = &cold->def;
    const float middle_age = def->lifetime == WAKE_INFINITE ? 1 : def->lifetime / 2;
    const float rate = wk_length(wk_along(def->drift, def->gravity, middle_age));
    cold->laid_origin += ((double)cold->laid_rate - rate) * wk_now(world);
    cold->laid_rate = rate;
}

static wake_status adopt_history(wake_world *world, wk_ref ref, const void *any_def) {
    wk_history *history = wk_history_at(world, ref);
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    wake_blade_def def;
    memset(&def, 0, sizeof def);
    memcpy(&def, any_def, ref.kind == WAKE_BLADE ? sizeof(wake_blade_def) : sizeof(wake_trail_def));
    const bool point_styles =
        def.point_width != 1 || !wk_is_white(def.point_tint) || (history->flags & WK_POINT_STYLES);
    WK_TRY(wk_history_fit_ring(world, ref, &def, point_styles || ref.kind == WAKE_BLADE));
    def.emitting = def.emitting && !(history->flags & WK_RETIRED);
    cold->def = def;
    cold->noise_seed =
        ref.kind == WAKE_BLADE ? def.noise_seed : ((const wake_trail_def *)any_def)->noise_seed;
    set_laid_rate(world, cold);
    cold->widest_point = wk_max(cold->widest_point, def.point_width);
    cold->point_width = def.point_width;
    const float tint[4] = {def.point_tint.r, def.point_tint.g, def.point_tint.b, def.point_tint.a};
    for (int32_t c = 0; c < 4; c++) {
        cold->point_tint[c] = wk_to_byte(tint[c]);
    }
    history->lifetime =
        def.lifetime == WAKE_INFINITE ? WK_NEVER : (int32_t)fmax((double)wk_ticks(def.lifetime), 1);
    history->min_interval = wk_interval_ticks(&def);
    bool drifts = !wk_is_zero(def.drift) || !wk_is_zero(def.gravity) || def.turbulence > 0;
    // Smoke must keep coming from an emitter at rest.
    history->min_distance_squared = drifts ? 0 : def.min_distance * def.min_distance;
    wk_set_flags(history, WK_DRIFTS, drifts || def.inherit_velocity != 0);
    if (def.emitting && (history->flags & (WK_EMITTING | WK_PLACED)) == WK_PLACED) {
        history->flags |= WK_MOVED; // the new strip starts where the emitter is, even at rest
    }
    wk_set_flags(history, WK_EMITTING, def.emitting);
    wk_set_flags(history, WK_JUMPS, def.jump_distance > 0);
    wk_set_flags(history, WK_POINT_STYLES, point_styles);
    wk_set_flags(history, WK_FIXED_RATE, def.sample_rate > 0);
    wk_set_flags(history, WK_TINTED, def.width_scale != 1 || !wk_is_white(def.tint));
    note_reshaping(history, cold);
    if (!def.emitting) {
        wk_history_close(history);
    }
    history->def_edits++;
    wk_history_expire(world, ref);
    return WAKE_OK;
}

static wake_status set_history_frame(wake_world *world, wk_ref ref, const wake_transform *frame) {
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    WK_TRY(wk_frame_set(world, &cold->frame, frame));
    note_reshaping(wk_history_at(world, ref), cold);
    return WAKE_OK;
}

static void move_trail(wake_world *world, wk_ref ref, wake_vec3 position) {
    wk_history_move(wk_history_at(world, ref), position);
}

static void move_blade_base(wake_world *world, wk_ref ref, wake_vec3 position) {
    wk_blade_move(world, ref, &position, NULL);
}

static void move_blade_tip(wake_world *world, wk_ref ref, wake_vec3 position) {
    wk_blade_move(world, ref, NULL, &position);
}

wake_status wake_blade_place(wake_world *world, wake_effect blade,
                             const wake_transform *transform) {
    wk_ref ref;
    WK_TRY(wk_find(world, blade, WK_KIND(WAKE_BLADE), &ref));
    WK_TRY(wk_check_transform(&world->error, transform));
    const wake_blade_def *def = &wk_history_cold_at(world, ref)->def;
    wake_vec3 base = wk_transform(transform, def->base), tip = wk_transform(transform, def->tip);
    WK_TRY(wk_check_vector(&world->error, base, "the transformed base"));
    WK_TRY(wk_check_vector(&world->error, tip, "the transformed tip"));
    wk_blade_move(world, ref, &base, &tip);
    return WAKE_OK;
}

// After a teleport, the old position must not start the next strip.
static void cut_history(wake_world *world, wk_ref ref) {
    wk_history *history = wk_history_at(world, ref);
    wk_history_close(history);
    wk_set_flags(history, WK_PLACED, history->flags & WK_MOVED);
}

static void release_history(wake_world *world, wk_ref ref) {
    wk_history_free_ring(world, ref);
    (void)wk_frame_set(world, &wk_history_cold_at(world, ref)->frame, NULL);
}

static void clear_history(wake_world *world, wk_ref ref) {
    wk_history *history = wk_history_at(world, ref);
    history->count = 0;
    wk_history_close(history);
    wk_set_flags(history, WK_BROKEN, false);
    wk_history_cold_at(world, ref)->distance_origin = 0;
    wk_history_cold_at(world, ref)->swing.happened = false;
    history->def_edits++;
}

static void shift_history(wake_world *world, wk_ref ref, wake_vec3 offset) {
    wk_history *history = wk_history_at(world, ref);
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    if (cold->frame) {
        wk_frame_shift(world, cold->frame, offset);
        return;
    }
    for (int32_t i = 0; i < 2; i++) {
        wk_pose *pose = i ? &cold->swing.to : &cold->swing.from;
        pose->base = wk_confine(wk_add(pose->base, offset));
        pose->tip = wk_confine(wk_add(pose->tip, offset));
    }
    wk_ring ring = wk_ring_of(world, history);
    for (uint32_t i = 0; i < history->count; i++) {
        uint32_t place = (history->head + i) & ring.mask;
        ring.samples[place].position = wk_confine(wk_add(ring.samples[place].position, offset));
        if (ref.kind == WAKE_BLADE) {
            wk_sample_extra *extra = wk_extras_of(world, ref) + place;
            extra->base = wk_confine(wk_add(extra->base, offset));
        }
    }
    history->emitter = wk_confine(wk_add(history->emitter, offset));
    cold->base = wk_confine(wk_add(cold->base, offset));
    history->sample_edits++;
}

static void retire_history(wake_world *world, wk_ref ref) {
    wk_history *history = wk_history_at(world, ref);
    wk_history_close(history);
    wk_set_flags(history, WK_EMITTING | WK_GROWS, false);
    wk_set_flags(history, WK_RETIRED, true);
    wk_history_cold_at(world, ref)->def.emitting = 0;
}

static bool history_has_faded(const wake_world *world, wk_ref ref) {
    return wk_history_has_faded(wk_history_at(world, ref));
}

const wk_kind wk_trail_kind = {
    {sizeof(wk_history), sizeof(wk_history_cold), adopt_history, NULL, release_history},
    {move_trail, NULL, shift_history, cut_history, clear_history, set_history_frame,
     retire_history},
    {wk_history_prepare_step, wk_history_step, history_has_faded},
    {WK_CENTER_LINE, wk_history_trace, wk_history_prefetch, wk_history_head, wk_history_center,
     wk_history_extent, NULL}};

const wk_kind wk_blade_kind = {
    {sizeof(wk_history), sizeof(wk_history_cold), adopt_history, NULL, release_history},
    {move_blade_base, move_blade_tip, shift_history, cut_history, clear_history, set_history_frame,
     retire_history},
    {wk_history_prepare_step, wk_history_step, history_has_faded},
    {WK_SWEPT_BLADE, wk_history_trace, wk_history_prefetch, wk_history_head, wk_history_center,
     wk_history_extent, NULL}};

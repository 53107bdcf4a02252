// Trails and blades: their defs and controls.
#include "sim/trail/history.h"

#include "base/random.h"
#include "base/transform.h"

#include <string.h>

// A retired trail with an infinite lifetime is gone after this, however slowly its emitter moved.
#define LONGEST_RUN_OUT (5 * WK_TICKS_PER_SECOND)

static void note_reshaping(wk_history *history, const wk_history_cold *cold) {
    wk_set_flags(history, WK_RESHAPED,
                 (history->flags & WK_DRIFTS) || cold->frame || cold->def.max_length > 0);
}

// The noise at the head stays where it is.
static void set_laid_rate(wk_history_cold *cold, double time) {
    const wake_blade_def *def = &cold->def;
    const float middle_age = def->lifetime == WAKE_INFINITE ? 1 : def->lifetime / 2;
    const float rate = wk_length(wk_along(def->drift, def->gravity, middle_age));
    cold->laid_origin += ((double)cold->laid_rate - rate) * time;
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
    cold->wind = ref.kind == WAKE_BLADE ? def.wind : ((const wake_trail_def *)any_def)->wind;
    set_laid_rate(cold, wk_time_of(world, ref));
    cold->widest_point = wk_max(cold->widest_point, def.point_width);
    cold->point_width = def.point_width;
    const float tint[4] = {def.point_tint.r, def.point_tint.g, def.point_tint.b, def.point_tint.a};
    for (int32_t c = 0; c < 4; c++) {
        cold->point_tint[c] = wk_to_byte(tint[c]);
    }
    history->lifetime =
        def.lifetime == WAKE_INFINITE ? WK_NEVER : (int32_t)fmax((double)wk_ticks(def.lifetime), 1);
    history->min_interval = wk_interval_ticks(&def);
    bool drifts = !wk_is_zero(def.drift) || !wk_is_zero(def.gravity) || def.turbulence > 0 ||
                  !wk_is_zero(cold->wind);
    // Smoke must keep coming from an emitter at rest.
    history->min_distance_squared = drifts ? 0 : def.min_distance * def.min_distance;
    wk_set_flags(history, WK_DRIFTS,
                 drifts || def.inherit_velocity != 0 || !wk_is_zero(cold->wind_offset));
    if (def.emitting && (history->flags & (WK_EMITTING | WK_PLACED)) == WK_PLACED) {
        history->flags |= WK_MOVED; // the new strip starts where the emitter is, even at rest
    }
    const bool has_last_move = !(~history->flags & (WK_RETIRED | WK_EMITTING));
    wk_set_flags(history, WK_EMITTING, def.emitting || has_last_move);
    wk_set_flags(history, WK_JUMPS, def.jump_distance > 0);
    wk_set_flags(history, WK_POINT_STYLES, point_styles);
    wk_set_flags(history, WK_FIXED_RATE, def.sample_rate > 0);
    wk_set_flags(history, WK_TINTED, def.width_scale != 1 || !wk_is_white(def.tint));
    note_reshaping(history, cold);
    if (!(history->flags & WK_EMITTING)) {
        wk_history_close(history);
    }
    history->def_edits++;
    wk_history_expire(world, ref);
    return WAKE_OK;
}

void wk_history_transform_samples(wake_world *world, wk_ref ref, const wake_transform *change) {
    wk_history *history = wk_history_at(world, ref);
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    wake_transform whole = *change;
    whole.origin = wk_transform(change, cold->wind_offset);
    cold->wind_offset = wk_zero();
    for (uint32_t i = 0; i < history->count; i++) {
        const uint32_t place = (history->head + i) & ring.mask;
        wk_transform_point(&whole, &ring.samples[place].position);
        if (ref.kind == WAKE_BLADE) {
            wk_transform_point(&whole, &wk_extras_of(world, ref)[place].base);
        }
    }
    history->sample_edits++;
}

static void transform_history(wake_world *world, wk_ref ref, const wake_transform *change) {
    wk_swing *swing = wk_swing_of(world, ref);
    for (int32_t i = 0; swing && i < 2; i++) {
        wk_pose *pose = i ? &swing->to : &swing->from;
        wk_transform_point(change, &pose->base);
        wk_transform_point(change, &pose->tip);
    }
    wk_transform_point(change, &wk_history_cold_at(world, ref)->base);
    wk_transform_point(change, &wk_history_at(world, ref)->emitter);
    wk_history_transform_samples(world, ref, change);
}

// Culling goes by recorded distances, so they must grow with the samples.
static void scale_distances(wake_world *world, wk_ref ref, const wake_transform *change) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    const wake_vec3 lengths = wk_axis_lengths(change);
    const float scale =
        wk_max(wk_max(lengths.x, lengths.y), world->space == WAKE_3D ? lengths.z : 0);
    for (uint32_t i = 0; fabsf(scale - 1) > 1e-3f && i < history->count; i++) {
        float *distance = &ring.distances[(history->head + i) & ring.mask];
        *distance = copysignf(wk_min(fabsf(*distance) * scale, 1e18f), *distance);
    }
}

static wake_status set_history_frame(wake_world *world, wk_ref ref, const wake_transform *frame,
                                     bool stays) {
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    wake_transform change;
    WK_TRY(wk_frame_set(world, ref, &cold->frame, frame, stays ? &change : NULL));
    note_reshaping(wk_history_at(world, ref), cold);
    if (stays) {
        transform_history(world, ref, &change);
        scale_distances(world, ref, &change);
        cold->carried.side = wk_unit(wk_transform_vector(&change, cold->carried.side));
    }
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
    if (wk_swing_of(world, ref)) {
        wk_swing_of(world, ref)->is_posed = false;
    }
}

static void clear_history(wake_world *world, wk_ref ref) {
    wk_history *history = wk_history_at(world, ref);
    history->count = 0;
    wk_history_close(history);
    wk_set_flags(history, WK_BROKEN, false);
    wk_history_cold_at(world, ref)->distance_origin = 0;
    if (wk_swing_of(world, ref)) {
        memset(wk_swing_of(world, ref), 0, sizeof(wk_swing));
    }
    history->def_edits++;
}

static void shift_history(wake_world *world, wk_ref ref, wake_vec3 offset) {
    const wk_block frame = wk_history_cold_at(world, ref)->frame;
    const wake_transform shift = wk_translation(offset);
    if (frame) {
        wk_frame_shift(world, frame, offset);
    } else {
        transform_history(world, ref, &shift);
    }
}

// Starts to shorten a retired trail. Its tail moves toward the head at the emitter's mean speed.
static void start_run_out(const wake_world *world, wk_ref ref) {
    const wk_history *history = wk_history_at(world, ref);
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    const uint32_t head = history->head & ring.mask,
                   tail = (history->head + history->count - 1) & ring.mask;
    const float pace = wk_ratio((float)wk_age(ring.samples[head].tick, ring.samples[tail].tick),
                                fabsf(ring.distances[head]) - fabsf(ring.distances[tail]));
    cold->run_out = cold->run_out_left =
        (int32_t)wk_clamp(history->count ? pace * cold->def.max_length : 0, 1, LONGEST_RUN_OUT);
}

static bool retire_history(wake_world *world, wk_ref ref) {
    wk_history *history = wk_history_at(world, ref);
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    if (history->flags & WK_RETIRED) {
        return true;
    }
    if (~history->flags & (WK_EMITTING | WK_MOVED)) {
        wk_history_close(history);
        wk_set_flags(history, WK_EMITTING | WK_GROWS, false);
    }
    if (history->lifetime == WK_NEVER && cold->def.max_length > 0) {
        start_run_out(world, ref);
    }
    wk_set_flags(history, WK_RETIRED, true);
    cold->def.emitting = 0;
    return true;
}

static bool history_has_ages(const wake_world *world, wk_ref ref) {
    return wk_history_at(world, ref)->count > 0;
}

static uint64_t hash_history(const wake_world *world, wk_ref ref, uint64_t hash) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_history_cold *cold = wk_history_cold_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    for (uint32_t i = 0; i < history->count; i++) {
        const uint32_t place = (history->head + i) & ring.mask;
        hash = wk_hash_vector(hash, wk_history_point(world, cold, ring.samples[place].position));
        hash = wk_hash(hash, (uint64_t)ring.samples[place].tick << 1 |
                                 (signbit(ring.distances[place]) != 0));
        if (history->flags & WK_HAS_EXTRAS) {
            const wk_sample_extra *extra = wk_extras_of(world, ref) + place;
            hash = wk_hash_float(wk_hash_vector(hash, extra->base), extra->width);
        }
    }
    return wk_hash(wk_hash_vector(hash, history->emitter), history->flags & (WK_OPEN | WK_RETIRED));
}

static bool history_has_faded(const wake_world *world, wk_ref ref) {
    return wk_history_has_faded(wk_history_at(world, ref));
}

const wk_kind wk_trail_kind = {
    {sizeof(wk_history), sizeof(wk_history_cold), adopt_history, NULL, wk_history_list_blocks},
    {move_trail, NULL, shift_history, cut_history, clear_history, set_history_frame,
     retire_history},
    {wk_history_prepare_step, wk_history_step, history_has_faded, hash_history, history_has_ages},
    {WK_CENTER_LINE, wk_history_trace, wk_history_prefetch, wk_history_head, wk_history_center,
     wk_history_extent, NULL}};

const wk_kind wk_blade_kind = {
    {sizeof(wk_history), sizeof(wk_blade_cold), adopt_history, NULL, wk_history_list_blocks},
    {move_blade_base, move_blade_tip, shift_history, cut_history, clear_history, set_history_frame,
     retire_history},
    {wk_history_prepare_step, wk_history_step, history_has_faded, hash_history, history_has_ages},
    {WK_SWEPT_BLADE, wk_history_trace, wk_history_prefetch, wk_history_head, wk_history_center,
     wk_history_extent, NULL}};

// Trails and blades: their defs and the memory of their rings.
#include "sim/history.h"

#include <string.h>

#define LEAST_RING_BITS 4

// An automatic ring begins no larger than this, and grows if it ever fills.
#define LARGEST_FIRST_RING 4096

static uint16_t ring_bits_for(uint64_t samples) {
    uint16_t bits = LEAST_RING_BITS;
    while ((1u << bits) < samples && (1u << bits) < WAKE_MAX_POINTS) {
        bits++;
    }
    return bits;
}

static void give_ring(wake_world *world, wk_block ring, wk_block extras, uint16_t bits) {
    wk_arena_give(&world->state.arena, ring, WK_RING_BYTES_A_SAMPLE << bits);
    wk_arena_give(&world->state.arena, extras, sizeof(wk_sample_extra) << bits);
}

static wake_status remake_ring(wake_world *world, wk_ref ref, uint16_t bits, bool with_extras) {
    wk_history *history = wk_history_at(world, ref), remade = *history;
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    remade.ring_bits = bits;
    remade.ring = wk_take_block(world, WK_RING_BYTES_A_SAMPLE << bits);
    wk_block extras = with_extras ? wk_take_block(world, sizeof(wk_sample_extra) << bits) : 0;
    if (!remade.ring || (with_extras && !extras)) {
        give_ring(world, remade.ring, extras, bits);
        return wk_out_of_memory(&world->error);
    }
    remade.count = wk_min_u32(history->count, 1u << bits);
    wk_ring from = wk_ring_of(world, history), to = wk_ring_of(world, &remade);
    const wk_sample_extra plain = {{0, 0, 0}, 1, {255, 255, 255, 255}};
    for (uint32_t i = 0; i < remade.count; i++) {
        uint32_t old_place = (history->head + i) & from.mask, place = (history->head + i) & to.mask;
        to.samples[place] = from.samples[old_place];
        to.distances[place] = from.distances[old_place];
        if (with_extras) {
            ((wk_sample_extra *)wk_block_at(world, extras))[place] =
                cold->extras ? wk_extras_of(world, ref)[old_place] : plain;
        }
    }
    give_ring(world, history->ring, cold->extras, history->ring_bits);
    wk_set_flags(&remade, WK_HAS_EXTRAS, with_extras);
    remade.sample_edits++;
    *history = remade;
    cold->extras = extras;
    return WAKE_OK;
}

static void fit_limit(wk_history *history, const wake_blade_def *def) {
    bool automatic = def->max_points == WAKE_AUTO;
    history->limit = automatic ? 1u << history->ring_bits : (uint32_t)def->max_points;
    history->count = wk_min_u32(history->count, history->limit);
    wk_set_flags(history, WK_GROWS, automatic && history->limit < WAKE_MAX_POINTS);
}

wake_status wk_history_reserve(wake_world *world, wk_ref ref, uint64_t more) {
    wk_history *history = wk_history_at(world, ref);
    if ((history->flags & WK_GROWS) && history->count + more > history->limit) {
        WK_TRY(remake_ring(world, ref, ring_bits_for(history->count + more),
                           history->flags & WK_HAS_EXTRAS));
        fit_limit(history, &wk_history_cold_at(world, ref)->def);
        world->revision++;
    }
    return WAKE_OK;
}

// Rounded down, so that frames exactly one interval apart all count.
static int32_t interval_ticks(const wake_blade_def *def) {
    double seconds =
        def->sample_rate > 0 ? fmin(1.0 / def->sample_rate, WAKE_MAX_LIFETIME) : def->min_interval;
    return (int32_t)(seconds * WK_TICKS_A_SECOND);
}

static uint16_t ring_bits_wanted(const wk_history *history, const wake_blade_def *def) {
    if (def->max_points != WAKE_AUTO) {
        return ring_bits_for((uint64_t)def->max_points);
    }
    int32_t interval = interval_ticks(def);
    double samples =
        def->lifetime == WAKE_INFINITE
            ? 256
            : def->lifetime * (interval ? (double)WK_TICKS_A_SECOND / interval : 120.0) + 4;
    uint16_t bits = ring_bits_for((uint64_t)fmin(samples, LARGEST_FIRST_RING));
    return bits > history->ring_bits ? bits : history->ring_bits;
}

static void note_reshaping(wk_history *history, const wk_history_cold *cold) {
    wk_set_flags(history, WK_RESHAPED,
                 (history->flags & WK_DRIFTS) || cold->frame || cold->def.max_length > 0);
}

static wake_status adopt_history(wake_world *world, wk_ref ref, const void *any_def) {
    wk_history *history = wk_history_at(world, ref);
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    wake_blade_def def;
    memset(&def, 0, sizeof def);
    memcpy(&def, any_def, ref.kind == WAKE_BLADE ? sizeof(wake_blade_def) : sizeof(wake_trail_def));
    bool pen =
        def.point_width != 1 || !wk_is_white(def.point_tint) || (history->flags & WK_HAS_PEN);
    bool extras = pen || ref.kind == WAKE_BLADE;
    uint16_t bits = ring_bits_wanted(history, &def);
    if (bits != history->ring_bits || (extras && !cold->extras)) {
        WK_TRY(remake_ring(world, ref, bits, extras));
    }
    def.emitting = def.emitting && !(history->flags & WK_RETIRED);
    cold->def = def;
    cold->widest_point = wk_max(cold->widest_point, def.point_width);
    fit_limit(history, &def);
    history->lifetime =
        def.lifetime == WAKE_INFINITE ? WK_NEVER : (int32_t)fmax((double)wk_ticks(def.lifetime), 1);
    history->min_interval = interval_ticks(&def);
    bool drifts = !wk_is_zero(def.drift) || !wk_is_zero(def.gravity) || def.turbulence > 0;
    // Smoke must keep coming from an emitter at rest.
    history->min_distance_squared = drifts ? 0 : def.min_distance * def.min_distance;
    wk_set_flags(history, WK_DRIFTS, drifts || def.inherit_velocity != 0);
    if (def.emitting && (history->flags & (WK_EMITTING | WK_PLACED)) == WK_PLACED) {
        history->flags |= WK_MOVED; // the new strip starts where the emitter is, even at rest
    }
    wk_set_flags(history, WK_EMITTING, def.emitting);
    wk_set_flags(history, WK_JUMPS, def.jump_distance > 0);
    wk_set_flags(history, WK_HAS_PEN, pen);
    wk_set_flags(history, WK_TINTED, def.width_scale != 1 || !wk_is_white(def.tint));
    note_reshaping(history, cold);
    if (!def.emitting) {
        wk_history_close(history);
    }
    history->def_edits++;
    wk_history_expire(world, ref);
    return WAKE_OK;
}

wake_status wk_history_set_frame(wake_world *world, wk_ref ref, const wake_transform *frame) {
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    WK_TRY(wk_frame_set(world, &cold->frame, frame));
    note_reshaping(wk_history_at(world, ref), cold);
    return WAKE_OK;
}

void wk_blade_move(wake_world *world, wk_ref ref, const wake_vec3 *base, const wake_vec3 *tip) {
    wk_history *history = wk_history_at(world, ref);
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    // Until an end is placed it keeps the local segment's distance from the other, not the
    // origin's.
    wake_vec3 reach = wk_sub(cold->def.tip, cold->def.base);
    if (base) {
        cold->base = *base;
    } else if (tip && !(history->flags & (WK_PLACED | WK_TIP_PLACED))) {
        cold->base = wk_confine(wk_sub(*tip, reach));
    }
    if (tip) {
        history->flags |= WK_TIP_PLACED;
    }
    wk_history_move(history, tip ? *tip
                             : history->flags & WK_TIP_PLACED
                                 ? history->emitter
                                 : wk_confine(wk_add(cold->base, reach)));
}

static void release_history(wake_world *world, wk_ref ref) {
    wk_history *history = wk_history_at(world, ref);
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    give_ring(world, history->ring, cold->extras, history->ring_bits);
    (void)wk_frame_set(world, &cold->frame, NULL);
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

const wk_effect_type wk_history_type = {sizeof(wk_history), sizeof(wk_history_cold), adopt_history,
                                        release_history,    clear_history,           shift_history,
                                        wk_history_trace,   wk_history_extent};

void wk_history_retire(wake_world *world, wk_ref ref) {
    wk_history *history = wk_history_at(world, ref);
    wk_history_close(history);
    wk_set_flags(history, WK_EMITTING | WK_GROWS, false);
    wk_set_flags(history, WK_RETIRED, true);
    wk_history_cold_at(world, ref)->def.emitting = 0;
}

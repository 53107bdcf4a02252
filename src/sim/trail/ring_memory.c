// Trails and blades: the size and the memory of their rings.
#include "sim/trail/history.h"

#include <string.h>

#define LEAST_RING_BITS 4

// An automatic ring starts with room for at most this frame rate, and at most this many samples. It
// grows when it is full.
#define USUAL_FRAME_RATE 60.0
#define LARGEST_FIRST_RING 4096

static uint16_t ring_bits_for(uint64_t samples) {
    uint16_t bits = LEAST_RING_BITS;
    while ((1u << bits) < samples && (1u << bits) < WAKE_MAX_POINTS) {
        bits++;
    }
    return bits;
}

static void give_ring(wake_world *world, wk_block ring, wk_block extras, uint16_t bits) {
    wk_arena_give(&world->state.arena, ring, WK_RING_BYTES_PER_SAMPLE << bits);
    wk_arena_give(&world->state.arena, extras, WK_RING_BYTES_PER_SAMPLE << bits);
}

static wake_status remake_ring(wake_world *world, wk_ref ref, uint16_t bits, bool with_extras) {
    wk_history *history = wk_history_at(world, ref), remade = *history;
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    remade.ring_bits = bits;
    remade.ring = wk_take_block(world, WK_RING_BYTES_PER_SAMPLE << bits);
    wk_block extras = with_extras ? wk_take_block(world, WK_RING_BYTES_PER_SAMPLE << bits) : 0;
    if (!remade.ring || (with_extras && !extras)) {
        give_ring(world, remade.ring, extras, bits);
        return wk_out_of_memory(&world->error);
    }
    remade.count = wk_min_u32(history->count, 1u << bits);
    wk_ring from = wk_ring_of(world, history), to = wk_ring_of(world, &remade);
    wk_sample_extra *old_extras = wk_extras_of(world, ref),
                    *new_extras = (wk_sample_extra *)wk_block_at(world, extras);
    const wk_sample_extra plain = {{0, 0, 0}, 1};
    const uint8_t white[4] = {255, 255, 255, 255};
    for (uint32_t i = 0; i < remade.count; i++) {
        uint32_t old_place = (history->head + i) & from.mask, place = (history->head + i) & to.mask;
        to.samples[place] = from.samples[old_place];
        to.distances[place] = from.distances[old_place];
        if (with_extras) {
            new_extras[place] = cold->extras ? old_extras[old_place] : plain;
            memcpy(wk_ring_tint(new_extras, to.mask, place),
                   cold->extras ? wk_ring_tint(old_extras, from.mask, old_place) : white,
                   sizeof white);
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

static uint16_t ring_bits_wanted(const wk_history *history, const wake_blade_def *def) {
    if (def->max_points != WAKE_AUTO) {
        return ring_bits_for((uint64_t)def->max_points);
    }
    const double allowed = (double)WK_TICKS_PER_SECOND / fmax(wk_interval_ticks(def), 1);
    const double rate = def->sample_rate > 0 ? allowed : fmin(allowed, USUAL_FRAME_RATE);
    const double samples = def->lifetime == WAKE_INFINITE ? 256 : def->lifetime * rate + 4;
    uint16_t bits = ring_bits_for((uint64_t)fmin(samples, LARGEST_FIRST_RING));
    return bits > history->ring_bits ? bits : history->ring_bits;
}

wake_status wk_history_fit_ring(wake_world *world, wk_ref ref, const wake_blade_def *def,
                                bool with_extras) {
    wk_history *history = wk_history_at(world, ref);
    const uint16_t bits = ring_bits_wanted(history, def);
    if (bits != history->ring_bits || (with_extras && !(history->flags & WK_HAS_EXTRAS))) {
        WK_TRY(remake_ring(world, ref, bits, with_extras));
    }
    fit_limit(history, def);
    return WAKE_OK;
}

wk_blocks wk_history_list_blocks(void *hot, void *cold) {
    wk_history *history = (wk_history *)hot;
    wk_history_cold *rest = (wk_history_cold *)cold;
    const size_t bytes = WK_RING_BYTES_PER_SAMPLE << history->ring_bits;
    const wk_blocks blocks = {
        {{&history->ring, bytes}, {&rest->extras, bytes}, {&rest->frame, sizeof(wk_frame)}}};
    return blocks;
}

// Particles: their def and controls.
#include "sim/particles/particles.h"

#include "base/random.h"

static void clear_particles(wake_world *world, wk_ref ref) {
    wk_emitter *emitter = wk_emitter_at(world, ref);
    wk_drop_particles(emitter, emitter->count);
    wk_expire_particles(world, emitter, wk_tick_of(world, ref), wk_tick_of(world, ref));
    emitter->running = emitter->continuous = false;
}

static wk_blocks list_particles_blocks(void *hot, void *cold) {
    wk_emitter *emitter = (wk_emitter *)cold;
    const wk_blocks blocks = {
        {{&emitter->ring, emitter->room * sizeof(wk_particle)}, {&emitter->hits, sizeof(wk_hits)}}};
    (void)hot;
    return blocks;
}

static wake_status reserve_for_def(wake_world *world, wk_ref ref, const wake_particles_def *def) {
    wk_emitter *emitter = wk_emitter_at(world, ref);
    const bool lacks_hits = def->source == WAKE_SOURCE_HITS && !emitter->hits;
    const wk_block hits = lacks_hits ? wk_take_block(world, sizeof(wk_hits)) : 0;
    if ((lacks_hits && !hits) ||
        (def->capacity != WAKE_AUTO &&
         wk_reserve_particles(world, ref, (uint32_t)def->capacity) != WAKE_OK)) {
        wk_arena_give(&world->state.arena, hits, sizeof(wk_hits));
        return wk_out_of_memory(&world->error);
    }
    emitter->hits = lacks_hits ? hits : emitter->hits;
    return WAKE_OK;
}

static wake_status adopt_particles(wake_world *world, wk_ref ref, const void *any_def) {
    const wake_particles_def *def = (const wake_particles_def *)any_def;
    wk_emitter *emitter = wk_emitter_at(world, ref);
    const wake_particles_def old = emitter->def;
    const int64_t now = wk_tick_of(world, ref);
    WK_TRY(reserve_for_def(world, ref, def));
    if (def->rate != old.rate) { // the part of an interval that has passed is kept
        emitter->rate_phase += old.rate * wk_seconds(now - emitter->rate_start);
        emitter->rate_start = now;
    }
    emitter->def = *def;
    emitter->def.emitting = def->emitting && !emitter->retired;
    emitter->running = emitter->running && (emitter->def.emitting || emitter->ends);
    emitter->hit_count = def->source == old.source ? emitter->hit_count : 0;
    const bool would_stay = def->lifetime == WAKE_INFINITE && (def->attached || emitter->retired);
    if (!def->attached != !old.attached || (def->attached && def->source != old.source) ||
        (would_stay && !emitter->def.emitting)) {
        clear_particles(world, ref);
    }
    wk_drop_particles(emitter, emitter->count - wk_min_u32(emitter->count, wk_particle_limit(def)));
    wk_expire_particles(world, emitter, now, now);
    return WAKE_OK;
}

static wake_status copy_particles(wake_world *world, wk_ref to, wk_ref from) {
    wk_emitter_at(world, to)->source = wk_emitter_at(world, from)->source;
    return WAKE_OK;
}

static void move_particles(wake_world *world, wk_ref ref, wake_vec3 position) {
    wk_emitter *emitter = wk_emitter_at(world, ref);
    emitter->position = position;
    emitter->placed = true;
}

static void shift_particles(wake_world *world, wk_ref ref, wake_vec3 offset) {
    wk_emitter *emitter = wk_emitter_at(world, ref);
    wk_shift(&emitter->position, offset);
    wk_shift(&emitter->origin, offset);
    for (int32_t i = 0; i < emitter->hit_count; i++) {
        wk_shift(&wk_hits_of(world, emitter)->points[i], offset);
    }
    if (!emitter->def.attached) {
        wk_shift_births(world, emitter, offset);
    }
}

static void cut_particles(wake_world *world, wk_ref ref) {
    wk_emitter_at(world, ref)->continuous = false;
}

// A move or a burst that waits for the next step still happens.
static bool retire_particles(wake_world *world, wk_ref ref) {
    wk_emitter *emitter = wk_emitter_at(world, ref);
    if (emitter->def.lifetime == WAKE_INFINITE) {
        clear_particles(world, ref);
        emitter->ends = 0;
        world->revision++;
    } else if (emitter->def.emitting &&
               (!emitter->running || !wk_same(emitter->position, emitter->origin))) {
        emitter->ends = INT64_MAX;
    }
    emitter->retired = true;
    emitter->def.emitting = 0;
    return true;
}

static bool particles_have_ages(const wake_world *world, wk_ref ref) {
    return wk_emitter_at(world, ref)->running || wk_emitter_at(world, ref)->count;
}

static bool particles_have_faded(const wake_world *world, wk_ref ref) {
    return wk_emitter_has_faded(wk_emitter_at(world, ref));
}

static uint64_t hash_particles(const wake_world *world, wk_ref ref, uint64_t hash) {
    const wk_emitter *emitter = wk_emitter_at(world, ref);
    for (uint32_t i = 0; i < emitter->count; i++) {
        const wk_particle *particle = wk_particle_at(world, emitter, i);
        hash = wk_hash_vector(wk_hash_vector(hash, particle->position), particle->velocity);
        hash = wk_hash(hash, (uint64_t)particle->tick << 32 | particle->bits);
    }
    hash = wk_hash(hash, (uint64_t)(emitter->timed + emitter->spaced + emitter->bursts));
    return wk_hash(wk_hash_vector(wk_hash_vector(hash, emitter->position), emitter->wind_offset),
                   emitter->retired);
}

wake_status wake_particles_set_source(wake_world *world, wake_effect particles,
                                      wake_effect source) {
    wk_ref ref, other;
    WK_TRY(wk_find(world, particles, WK_KIND(WAKE_PARTICLES), &ref));
    WK_TRY(source ? wk_find(world, source, WK_ANY_EFFECT & ~WK_KIND(WAKE_PARTICLES), &other)
                  : WAKE_OK);
    wk_emitter_at(world, ref)->source = source;
    return WAKE_OK;
}

const wk_kind wk_particles_kind = {
    {sizeof(wk_effect), sizeof(wk_emitter), adopt_particles, copy_particles, list_particles_blocks},
    {move_particles, NULL, shift_particles, cut_particles, clear_particles, NULL, retire_particles},
    {wk_prepare_particles, wk_step_particles, particles_have_faded, hash_particles,
     particles_have_ages},
    {WK_SPRITES, wk_trace_particles, NULL, wk_particles_head, wk_particles_head,
     wk_particles_extent, wk_particles_bounds}};

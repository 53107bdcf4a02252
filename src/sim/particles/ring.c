// The ring that holds an emitter's particles.
#include "sim/particles/particles.h"

wake_status wk_reserve_particles(wake_world *world, wk_ref ref, uint32_t count) {
    wk_emitter *emitter = wk_emitter_at(world, ref);
    if (count <= emitter->room) {
        return WAKE_OK;
    }
    uint32_t room = 2; // a cache line
    while (room < count) {
        room *= 2;
    }
    const wk_block ring = wk_take_block(world, room * sizeof(wk_particle));
    if (!ring) {
        return wk_out_of_memory(&world->error);
    }
    wk_particle *to = (wk_particle *)wk_block_at(world, ring);
    for (uint32_t i = 0; i < emitter->count; i++) {
        to[(emitter->oldest + i) & (room - 1)] = *wk_particle_at(world, emitter, i);
    }
    wk_arena_give(&world->state.arena, emitter->ring, emitter->room * sizeof(wk_particle));
    emitter->ring = ring;
    emitter->room = room;
    emitter->edits++;
    world->revision++;
    return WAKE_OK;
}

void wk_expire_particles(wake_world *world, wk_emitter *emitter, int64_t before, int64_t now) {
    const int64_t elapsed = now - before, life = wk_whole_life(&emitter->def);
    // Those that never die are made younger now and then, so that their 32-bit ticks cannot wrap.
    const int64_t too_old = life == WK_NEVER ? 2 * (int64_t)WK_OLDEST_AGE : life;
    uint32_t old = 0;
    for (; old < emitter->count; old++) {
        wk_particle *particle = wk_particle_at(world, emitter, old);
        if (wk_age((uint32_t)before, particle->tick) + elapsed < too_old) {
            break;
        }
        particle->tick = (uint32_t)(now - WK_OLDEST_AGE);
    }
    if (life == WK_NEVER) {
        emitter->edits += old > 0;
    } else {
        wk_drop_particles(emitter, old);
    }
    if (!emitter->count) {
        emitter->newer = wk_no_births();
    }
    if ((int32_t)(emitter->oldest - emitter->newer_from) >= 0) {
        emitter->older = emitter->newer;
        emitter->newer = wk_no_births();
        emitter->newer_from = emitter->oldest + emitter->count;
    }
}

void wk_shift_births(wake_world *world, wk_emitter *emitter, wake_vec3 offset) {
    emitter->older.positions = wk_box_empty();
    for (uint32_t i = 0; i < emitter->count; i++) {
        wk_shift(&wk_particle_at(world, emitter, i)->position, offset);
        wk_box_add(&emitter->older.positions, wk_particle_at(world, emitter, i)->position);
    }
    emitter->newer.positions = emitter->older.positions;
    emitter->edits++;
}

void wk_add_particle(wake_world *world, wk_emitter *emitter, const wk_particle *particle) {
    WK_ASSERT(emitter->room > 0);
    if (emitter->count == wk_min_u32(emitter->room, wk_particle_limit(&emitter->def))) {
        wk_drop_particles(emitter, 1);
    }
    *wk_particle_at(world, emitter, emitter->count++) = *particle;
    wk_box_add(&emitter->newer.positions, particle->position);
    wk_box_add(&emitter->newer.velocities, particle->velocity);
}

void wk_remove_particles_at(wake_world *world, wk_emitter *emitter, int32_t hit) {
    // The survivors move toward the newest end, so some pass from the `older` bounds to the
    // `newer`.
    uint32_t kept = emitter->count;
    for (uint32_t i = emitter->count; i-- > 0;) {
        const wk_particle particle = *wk_particle_at(world, emitter, i);
        if (particle.bits >> WK_BITS_ANCHOR != (uint32_t)hit) {
            *wk_particle_at(world, emitter, --kept) = particle;
        }
    }
    wk_box_merge(&emitter->newer.positions, &emitter->older.positions);
    wk_box_merge(&emitter->newer.velocities, &emitter->older.velocities);
    wk_drop_particles(emitter, kept);
    emitter->edits++;
}

// Trails and blades: where they are, for culling, sorting and hit tests.
#include "sim/trail/history.h"

wake_vec3 wk_history_head(const wake_world *world, wk_ref ref) {
    const wk_history *history = wk_history_at(world, ref);
    return history->flags & WK_RESHAPED
               ? wk_frame_point(world, wk_history_cold_at(world, ref)->frame, history->emitter)
               : history->emitter;
}

static wake_vec3 between_ends(const wk_history *history, const wk_ring *ring) {
    return wk_mix(ring->samples[history->head & ring->mask].position,
                  ring->samples[(history->head + history->count - 1) & ring->mask].position, 0.5f);
}

wake_vec3 wk_history_center(const wake_world *world, wk_ref ref) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    return history->flags & WK_RESHAPED ? wk_history_point(world, wk_history_cold_at(world, ref),
                                                           between_ends(history, &ring))
                                        : between_ends(history, &ring);
}

static wk_sphere sphere_of_samples(const wake_world *world, wk_ref ref, float *longest_blade) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    wake_box box = wk_box_empty();
    for (uint32_t i = 0; i < history->count; i++) {
        uint32_t place = (history->head + i) & ring.mask;
        wk_box_add(&box, ring.samples[place].position);
        if (ref.kind == WAKE_BLADE) {
            float length =
                wk_distance(ring.samples[place].position, wk_extras_of(world, ref)[place].base);
            *longest_blade = wk_max(*longest_blade, length);
        }
    }
    return wk_sphere_around(&box);
}

static float farthest_drift(const wake_world *world, wk_ref ref) {
    const wk_history *history = wk_history_at(world, ref);
    const wake_blade_def *def = &wk_history_cold_at(world, ref)->def;
    const wk_ring ring = wk_ring_of(world, history);
    float fastest = 0, age = 0;
    for (uint32_t i = 1; i < history->count; i++) {
        const wk_sample *newer = &ring.samples[(history->head + i - 1) & ring.mask],
                        *older = &ring.samples[(history->head + i) & ring.mask];
        fastest = wk_max(fastest, wk_ratio(wk_distance(newer->position, older->position),
                                           wk_age_seconds(wk_age(newer->tick, older->tick))));
        age = wk_max(wk_age_seconds(wk_age((uint32_t)wk_tick_of(world, ref), older->tick)), 0);
    }
    float speed =
        wk_length(def->drift) + 2 * def->turbulence + fabsf(def->inherit_velocity) * fastest;
    return (speed + wk_length(def->gravity) * age / 2) * age;
}

wk_extent wk_history_extent(const wake_world *world, wk_ref ref) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_history_cold *cold = wk_history_cold_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    wk_extent extent = {{{0, 0, 0}, 0}, 1};
    float longest_blade = 0;
    if (ref.kind == WAKE_BLADE || (history->flags & WK_BROKEN)) {
        extent.sphere = sphere_of_samples(world, ref, &longest_blade);
    } else if (history->count) {
        // No point of a curve is further from the middle of its ends than half its length.
        uint32_t head = history->head & ring.mask,
                 tail = (history->head + history->count - 1) & ring.mask;
        float travelled = fabsf(ring.distances[head]);
        extent.sphere.center = between_ends(history, &ring);
        extent.sphere.radius =
            (travelled - fabsf(ring.distances[tail])) * 0.501f + travelled * 1e-5f;
    }
    if (!(history->flags & (WK_TINTED | WK_HAS_EXTRAS | WK_RESHAPED))) {
        return extent;
    }
    extent.width_scale = cold->def.width_scale * cold->widest_point;
    if (history->flags & WK_DRIFTS) {
        extent.sphere = sphere_of_samples(world, ref, &longest_blade);
        extent.sphere.center = wk_add(extent.sphere.center, cold->wind_offset);
        extent.sphere.radius += farthest_drift(world, ref);
    }
    // A blade's width is a factor on its length, and a smoothed one swings about a point beyond its
    // base.
    extent.sphere.radius +=
        longest_blade * (3 + 2 * wk_style_reach(wk_style_of(world, ref), extent.width_scale));
    extent.sphere = wk_frame_sphere(world, cold->frame, extent.sphere);
    return extent;
}

bool wk_blade_pose(const wake_world *world, wk_ref ref, wk_pose *pose) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_history_cold *cold = wk_history_cold_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    pose->tip = wk_history_point(world, cold, ring.samples[history->head & ring.mask].position);
    pose->base =
        wk_history_point(world, cold, wk_extras_of(world, ref)[history->head & ring.mask].base);
    return history->flags & WK_OPEN;
}

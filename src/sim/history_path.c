// Trails and blades: from rings to paths.
#include "base/random.h"
#include "sim/history.h"

// Turbulence turns about three times a second. A power of two, so that ticks may wrap.
#define EDDY_BITS 15

static void add_extras(const wake_world *world, wk_ref ref, const wk_ring_run *run, wk_path *path) {
    const wk_sample_extra *extras = wk_extras_of(world, ref);
    bool blade = ref.kind == WAKE_BLADE, pen = wk_history_at(world, ref)->flags & WK_HAS_PEN;
    path->channels |=
        (blade ? WK_BASE_CHANNELS : 0) | (pen ? WK_BIT(WK_WIDTH) | WK_TINT_CHANNELS : 0);
    for (uint32_t i = 0; i < run->count; i++) {
        const wk_sample_extra *extra = &extras[(run->first + i) & run->mask];
        if (blade) {
            wk_path_set_vec(path, WK_BASE_X, i, extra->base);
        }
        for (int32_t c = 0; pen && c < 4; c++) {
            wk_channel_of(path, WK_RED + c)[i] = (float)extra->tint[c] / 255;
        }
        wk_channel_of(path, WK_WIDTH)[i] = extra->width;
    }
}

// A smooth random velocity for the point laid at a tick, at most 1 in each axis.
static wake_vec3 eddy_at(uint64_t seed, uint32_t tick, wake_space space) {
    const uint32_t period = 1u << EDDY_BITS;
    wake_vec3 ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        uint64_t key = wk_hash(seed, (tick + i * period) >> EDDY_BITS);
        ends[i] = wk_vec(wk_random_signed(key, 0), wk_random_signed(key, 1),
                         space == WAKE_3D ? wk_random_signed(key, 2) : 0);
    }
    return wk_mix(ends[0], ends[1], wk_smoothstep(0, (float)period, (float)(tick % period)));
}

static void add_drift(const wake_world *world, wk_ref ref, const wk_ring_run *run, wk_path *path) {
    const wake_blade_def *def = &wk_history_cold_at(world, ref)->def;
    wake_vec3 inherited = wk_zero();
    for (uint32_t i = 0; i < run->count; i++) {
        // Toward the newer neighbour, which outlives the point, so the velocity never changes.
        uint32_t newer = run->first + (i ? i - 1 : 0);
        const wk_sample *to = &run->samples[newer & run->mask],
                        *from = &run->samples[(newer + 1) & run->mask];
        if (to->tick != from->tick) {
            inherited =
                wk_scale(wk_sub(to->position, from->position),
                         def->inherit_velocity / wk_age_seconds(wk_age(to->tick, from->tick)));
        }
        wake_vec3 velocity = wk_add(def->drift, inherited);
        if (def->turbulence > 0) {
            uint32_t tick = run->samples[(run->first + i) & run->mask].tick;
            velocity = wk_along(
                velocity, eddy_at(wk_history_at(world, ref)->effect.serial, tick, world->space),
                def->turbulence);
        }
        float age = wk_channel_of(path, WK_AGE)[i];
        wake_vec3 moved = wk_scale(wk_along(velocity, def->gravity, age / 2), age);
        wk_path_set_vec(path, WK_X, i, wk_confine(wk_add(wk_path_point(path, i), moved)));
        if (ref.kind == WAKE_BLADE) {
            wk_path_set_vec(path, WK_BASE_X, i,
                            wk_confine(wk_add(wk_path_vec(path, WK_BASE_X, i), moved)));
        }
    }
    path->traits.displaced = true;
}

WK_NOINLINE static void add_from_cold(const wake_world *world, wk_ref ref, const wk_ring_run *run,
                                      wk_path *path, bool as_recorded) {
    const wk_history_cold *cold = wk_history_cold_at(world, ref);
    uint32_t flags = wk_history_at(world, ref)->flags;
    path->traits.tint = cold->def.tint;
    path->traits.width_scale = cold->def.width_scale;
    if (cold->def.max_length > 0) { // the newer strips have had their share of it
        const float head = fabsf(run->distances[wk_history_at(world, ref)->head & run->mask]);
        path->traits.max_length =
            cold->def.max_length - (head - fabsf(run->distances[run->first & run->mask]));
    }
    path->traits.travelled = cold->distance_origin + fabsf(run->distances[run->first & run->mask]);
    path->traits.blade = ref.kind == WAKE_BLADE ? &cold->def : NULL;
    if (flags & WK_HAS_EXTRAS) {
        add_extras(world, ref, run, path);
    }
    if ((flags & WK_DRIFTS) && !as_recorded) {
        add_drift(world, ref, run, path);
    }
    if (cold->frame) {
        wk_path_transform(path, (const wake_transform *)wk_block_at(world, cold->frame));
    }
}

WK_INLINE wk_ring_run whole_ring(const wake_world *world, const wk_history *history) {
    const wk_ring ring = wk_ring_of(world, history);
    wk_ring_run run = {ring.samples,  ring.distances, ring.mask,
                       history->head, history->count, (uint32_t)world->state.now};
    return run;
}

WK_INLINE void describe_strip(const wk_history *history, wk_path *path) {
    path->traits.has_history = true;
    path->traits.sole = !(history->flags & WK_BROKEN);
    path->traits.lifetime =
        history->lifetime == WK_NEVER ? HUGE_VALF : wk_age_seconds(history->lifetime);
}

WK_INLINE bool needs_cold(const wk_history *history, const wake_style_def *style) {
    return (history->flags & (WK_TINTED | WK_HAS_EXTRAS | WK_RESHAPED)) ||
           style->texture_mode == WAKE_TEXTURE_STATIC || style->dash_count;
}

void wk_history_trace(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    wk_ring_run run = whole_ring(world, history);
    for (uint32_t first = 0; first + 1 < history->count; first += run.count) {
        run.first = history->head + first;
        run.count = wk_strip_length(history, &ring, first);
        wk_path *path = run.count >= 2 ? wk_trace_begin(tracer, run.count) : NULL;
        if (!path) {
            continue;
        }
        world->kernels->gather(path, &run);
        describe_strip(history, path);
        if (needs_cold(history, &tracer->style->def)) {
            add_from_cold(world, ref, &run, path, tracer->ignores_limits);
        }
        wk_trace_end(tracer);
    }
}

bool wk_history_gather_simple(const wake_world *world, wk_ref ref, const wk_style *style,
                              const wk_allocator *allocator, wk_path *path) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring_run run = whole_ring(world, history);
    if (!wk_path_begin(path, allocator, run.count)) {
        return false;
    }
    describe_strip(history, path);
    world->kernels->gather_sealed(path, &run);
    if (needs_cold(history, &style->def)) {
        add_from_cold(world, ref, &run, path, false);
    }
    return true;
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
        age = wk_max(wk_age_seconds(wk_age((uint32_t)world->state.now, older->tick)), 0);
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
        extent.sphere.center =
            wk_mix(ring.samples[head].position, ring.samples[tail].position, 0.5f);
        extent.sphere.radius =
            (travelled - fabsf(ring.distances[tail])) * 0.501f + travelled * 1e-5f;
    }
    if (!(history->flags & (WK_TINTED | WK_HAS_EXTRAS | WK_RESHAPED))) {
        return extent;
    }
    extent.width_scale = cold->def.width_scale * cold->widest_point;
    if (history->flags & WK_DRIFTS) {
        extent.sphere = sphere_of_samples(world, ref, &longest_blade);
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
    pose->tip = ring.samples[history->head & ring.mask].position;
    pose->base = wk_extras_of(world, ref)[history->head & ring.mask].base;
    if (cold->frame) {
        const wake_transform *frame = (const wake_transform *)wk_block_at(world, cold->frame);
        pose->tip = wk_confine(wk_transform(frame, pose->tip));
        pose->base = wk_confine(wk_transform(frame, pose->base));
    }
    return history->flags & WK_OPEN;
}

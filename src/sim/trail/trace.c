// Trails and blades: from rings to paths.
#include "sim/trail/history.h"

#include "base/transform.h"

// Zero across a gap, and at a rest.
static wake_vec3 direction_after(const wk_ring *ring, uint32_t number) {
    const uint32_t place = number & ring->mask;
    return signbit(ring->distances[place])
               ? wk_zero()
               : wk_unit(wk_sub(ring->samples[(number + 1) & ring->mask].position,
                                ring->samples[place].position));
}

wk_carried_side wk_carry_side(const wake_world *world, wk_ref ref, uint32_t newest) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    const uint32_t target = history->head + newest;
    wk_carried_side carried = wk_history_cold_at(world, ref)->carried;
    if (history->count < newest + 2) {
        carried.side = wk_zero();
        return carried;
    }
    wake_vec3 from = direction_after(&ring, carried.number);
    if (wk_is_zero(carried.side) || carried.number - target > history->count - newest - 2) {
        carried.side = wk_zero();
        carried.number = target + 1;
    }
    for (uint32_t number = carried.number; number-- != target;) {
        const wake_vec3 to = direction_after(&ring, number);
        if (wk_is_zero(to)) {
            carried.side = signbit(ring.distances[number & ring.mask]) ? to : carried.side;
            continue;
        }
        const float straightness = 1 + wk_dot(from, to);
        const wake_vec3 turned =
            wk_along(carried.side, wk_add(from, to),
                     straightness > 1e-3f ? -wk_dot(carried.side, to) / straightness : 0);
        carried.side =
            wk_unit_or(wk_reject(turned, to), wk_side_across(to, wk_style_of(world, ref)->def.up));
        carried.number = number;
        from = to;
    }
    return carried;
}

static void find_strips(const wk_history *history, const wk_ring_span *span, wk_path *path) {
    while (path->count < span->count) {
        path->count = wk_min_u32(path->count + wk_strip_length(history, &span->ring, path->count),
                                 span->count);
        wk_path_end_piece(path);
    }
}

static void drift_points(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const wake_blade_def *def = &wk_history_cold_at(world, ref)->def;
    const wk_paint *paint = &tracer->style->stroke;
    const bool has_width =
        tracer->style->def.width_unit == WAKE_WIDTH_WORLD && !wk_path_has(&tracer->path, WK_BASE);
    const float scale = has_width ? def->width_scale : 0;
    const wk_drift drift = {def->drift,
                            def->gravity,
                            def->inherit_velocity,
                            def->turbulence,
                            paint->half_width * scale,
                            paint->half_width_change * scale,
                            wk_history_at(world, ref)->effect.serial,
                            world->space == WAKE_2D,
                            wk_history_cold_at(world, ref)->wind,
                            wk_last_step(world, ref)};
    (void)wk_trace_motion(tracer, &tracer->path);
    wk_path_link(&tracer->path);
    tracer->kernels->drift(&tracer->path, &drift);
}

// Points that will move keep their `laid` in a channel, since their distances are measured again.
static void pin_noise_to_points(const wake_world *world, wk_ref ref, const wk_ring *ring,
                                wk_tracer *tracer) {
    const wk_history_cold *cold = wk_history_cold_at(world, ref);
    wk_traits *traits = &tracer->path.traits;
    traits->noise_seed = cold->noise_seed;
    traits->laid = wk_wrap_laid(
        &tracer->style->def, wk_laid_at(world, ref, ring->distances[traits->number & ring->mask]));
    if (wk_history_at(world, ref)->flags & WK_RESHAPED) {
        tracer->kernels->pin_noise(&tracer->path, cold->laid_rate);
    }
}

static void apply_cold_part(const wake_world *world, wk_ref ref, const wk_ring *ring,
                            wk_tracer *tracer) {
    const wk_history_cold *cold = wk_history_cold_at(world, ref);
    wk_traits *traits = &tracer->path.traits;
    traits->tint = cold->def.tint;
    traits->width_scale = cold->def.width_scale;
    traits->max_length = wk_history_max_length(cold);
    traits->travelled = cold->distance_origin + fabsf(ring->distances[traits->number & ring->mask]);
    traits->blade = wk_path_has(&tracer->path, WK_BASE) ? &cold->def : NULL;
    if (tracer->style->def.shape != WAKE_SHAPE_FLAT) {
        traits->side = wk_carry_side(world, ref, 0).side;
    }
    if (traits->displaced) {
        drift_points(world, ref, tracer);
    }
    if (!wk_is_zero(cold->wind_offset)) {
        const wake_transform wind_offset = wk_translation(cold->wind_offset);
        tracer->kernels->transform(&tracer->path, &wind_offset);
    }
    if (cold->frame) {
        wk_trace_frame(world, cold->frame, tracer);
        traits->side = wk_unit(wk_transform_vector(wk_frame_at(world, cold->frame), traits->side));
    }
}

// The drawn length of one unbroken strip.
static float recorded_length(const wake_world *world, wk_ref ref) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    const uint32_t last = (history->head + history->count - 1) & ring.mask,
                   next = (last - 1) & ring.mask;
    const int64_t over =
        (int64_t)wk_age((uint32_t)wk_tick_of(world, ref), ring.samples[last].tick) -
        history->lifetime;
    const float clipped = wk_saturate(
        wk_ratio((float)over, (float)wk_age(ring.samples[next].tick, ring.samples[last].tick)));
    const float tail = wk_lerp(fabsf(ring.distances[last]), fabsf(ring.distances[next]), clipped);
    return wk_min(fabsf(ring.distances[history->head & ring.mask]) - tail,
                  wk_history_max_length(wk_history_cold_at(world, ref)));
}

// How many samples a query needs for the first `reach` of the path, with some for a spline's end.
WK_NOINLINE static uint32_t samples_within(const wake_world *world, wk_ref ref,
                                           const wk_tracer *tracer) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    const uint32_t spare = 4;
    if ((history->flags & WK_DRIFTS) || wk_history_cold_at(world, ref)->frame ||
        ((history->flags & WK_BROKEN) && tracer->style->def.curve_by == WAKE_BY_LENGTH)) {
        return history->count;
    }
    uint32_t count = 1;
    for (double length = 0; count < history->count && length <= tracer->reach * 1.001; count++) {
        const uint32_t newer = (history->head + count - 1) & ring.mask;
        length += signbit(ring.distances[newer])
                      ? 0
                      : wk_distance(ring.samples[newer].position,
                                    ring.samples[(newer + 1) & ring.mask].position);
    }
    return wk_min_u32(count + spare, history->count);
}

void wk_history_trace(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const wk_history *history = wk_history_at(world, ref);
    const wake_style_def *style = &tracer->style->def;
    const uint32_t flags = history->flags;
    const uint32_t count =
        WK_UNLIKELY(tracer->reach > 0) ? samples_within(world, ref, tracer) : history->count;
    wk_path *path = count >= 2 ? wk_trace_begin(tracer, count) : NULL;
    if (!path) {
        return;
    }
    const wk_ring_span span = {
        wk_ring_of(world, history), flags & WK_HAS_EXTRAS ? wk_extras_of(world, ref) : NULL,
        history->head, count, (uint32_t)wk_clock_at(world, history->effect.clock)->now};
    path->channels |= WK_BIT(WK_DISTANCE) | WK_BIT(WK_AGE) |
                      (ref.kind == WAKE_BLADE ? WK_BITS3(WK_BASE) : 0) |
                      (flags & WK_POINT_STYLES ? WK_POINT_FACTORS : 0);
    path->traits.has_history = true;
    path->traits.displaced = (flags & WK_DRIFTS) && !tracer->as_recorded;
    path->traits.lifetime =
        history->lifetime == WK_NEVER ? HUGE_VALF : wk_age_seconds(history->lifetime);
    path->traits.number = history->head;
    if (WK_UNLIKELY(count < history->count)) {
        path->traits.whole_length = recorded_length(world, ref);
    }
    tracer->kernels->unpack_ring(path, &span);
    find_strips(history, &span, path);
    if (wk_has_material(tracer->style)) {
        pin_noise_to_points(world, ref, &span.ring, tracer);
    }
    if ((flags & (WK_TINTED | WK_HAS_EXTRAS | WK_RESHAPED)) ||
        style->texture_mode == WAKE_TEXTURE_STATIC || style->dash_count ||
        style->shape != WAKE_SHAPE_FLAT) {
        apply_cold_part(world, ref, &span.ring, tracer);
    }
}

void wk_history_prefetch(const wake_world *world, wk_ref ref) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    const wk_sample_extra *extras =
        history->flags & WK_HAS_EXTRAS ? wk_extras_of(world, ref) : NULL;
    const uint32_t first = history->head & ~15u,
                   count = wk_min_u32(history->head - first + history->count, 128);
    if (wk_has_material(wk_style_of(world, ref))) {
        WK_PREFETCH(&wk_history_cold_at(world, ref)->laid_origin);
    }
    for (uint32_t i = 0; i < count; i += 16) {
        const uint32_t place = (first + i) & ring.mask;
        wk_prefetch_bytes(ring.samples + place, 16 * sizeof *ring.samples);
        WK_PREFETCH(ring.distances + place);
        if (extras) {
            wk_prefetch_bytes(extras + place, 16 * sizeof *extras);
        }
    }
}

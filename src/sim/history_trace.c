// Trails and blades: from rings to paths.
#include "sim/history.h"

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

static void find_strips(const wk_history *history, const wk_ring *ring, wk_path *path) {
    while (path->count < history->count) {
        path->count += wk_strip_length(history, ring, path->count);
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
                            world->space == WAKE_2D};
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
        &tracer->style->def, wk_laid_at(world, cold, ring->distances[traits->number & ring->mask]));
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
    traits->max_length = cold->def.max_length > 0 ? cold->def.max_length : HUGE_VALF;
    traits->travelled = cold->distance_origin + fabsf(ring->distances[traits->number & ring->mask]);
    traits->blade = wk_path_has(&tracer->path, WK_BASE) ? &cold->def : NULL;
    if (tracer->style->def.shape != WAKE_SHAPE_FLAT) {
        traits->side = wk_carry_side(world, ref, 0).side;
    }
    if (traits->displaced) {
        drift_points(world, ref, tracer);
    }
    if (cold->frame) {
        wake_transform frame = *wk_frame_at(world, cold->frame);
        tracer->kernels->transform(&tracer->path, &frame);
        frame.origin = wk_zero();
        traits->side = wk_unit(wk_transform(&frame, traits->side));
    }
}

void wk_history_trace(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const wk_history *history = wk_history_at(world, ref);
    const wake_style_def *style = &tracer->style->def;
    const uint32_t flags = history->flags;
    wk_path *path = history->count >= 2 ? wk_trace_begin(tracer, history->count) : NULL;
    if (!path) {
        return;
    }
    const wk_ring_span span = {wk_ring_of(world, history),
                               flags & WK_HAS_EXTRAS ? wk_extras_of(world, ref) : NULL,
                               history->head, history->count, (uint32_t)world->state.now};
    path->channels |= WK_BIT(WK_DISTANCE) | WK_BIT(WK_AGE) |
                      (ref.kind == WAKE_BLADE ? WK_BITS3(WK_BASE) : 0) |
                      (flags & WK_POINT_STYLES ? WK_POINT_FACTORS : 0);
    path->traits.has_history = true;
    path->traits.displaced = (flags & WK_DRIFTS) && !tracer->as_recorded;
    path->traits.lifetime =
        history->lifetime == WK_NEVER ? HUGE_VALF : wk_age_seconds(history->lifetime);
    path->traits.number = history->head;
    tracer->kernels->unpack_ring(path, &span);
    find_strips(history, &span.ring, path);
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

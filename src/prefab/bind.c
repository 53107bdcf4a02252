// Sets the fields of a part from its keys, its instance's parameters and its pose.
#include "prefab/instance.h"
#include "sim/particles/particles.h"

#include <string.h>

int32_t wk_bound_numbers(wk_wide keyed, int32_t keyed_count, wk_wide parameter,
                         int32_t parameter_count, double *numbers) {
    const double factors[2][4] = {{keyed.x, keyed.y, keyed.z, keyed.w},
                                  {parameter.x, parameter.y, parameter.z, parameter.w}};
    const int32_t counts[2] = {keyed_count, parameter_count};
    const int32_t count = keyed_count > parameter_count ? keyed_count : parameter_count;
    for (int32_t i = 0; i < 4; i++) {
        numbers[i] = 1;
        for (int32_t k = 0; k < 2 && i < count; k++) {
            numbers[i] *= counts[k] == 1 ? factors[k][0] : i < counts[k] ? factors[k][i] : 1;
        }
    }
    return count;
}

// Returns how many numbers it wrote. Unless `wanted`, it writes none if the keys have not changed
// since the last stop.
static int32_t read_binding(const wk_part_context *d, const wk_binding *binding, bool wanted,
                            double *numbers) {
    const wk_play_context *p = d->p;
    if (!wanted && binding->track.count < 2) {
        return 0;
    }
    const wk_wide keyed = wk_keys_at(p->world, p->prefab, binding->track, d->state->time);
    if (!wanted &&
        wk_wide_same(keyed, wk_keys_at(p->world, p->prefab, binding->track, d->state->last_time))) {
        return 0;
    }
    const int32_t parameter = binding->parameter;
    return parameter < 0
               ? wk_bound_numbers(keyed, binding->count, keyed, 0, numbers)
               : wk_bound_numbers(keyed, binding->count,
                                  wk_values_of(p->world, p->index)[parameter],
                                  wk_parameter_at(p->world, p->prefab, parameter)->count, numbers);
}

// Clamps the value, since a spline may overshoot its keys and a parameter may be any number.
static void write_binding(const wk_part_context *d, const wk_binding *binding, double *numbers,
                          int32_t count, wk_any_def *def) {
    const wk_field *field = wk_field_at(d->layer->kind, binding->field);
    wk_field_clamp(field, numbers, count);
    if (binding->role != WK_ROLE_NONE && binding->role != WK_ROLE_EMITTING) {
        wk_vary_numbers(binding->role, d->node, wk_node_copy_of(d->p, d->node, d->number).copy,
                        d->number, numbers);
        wk_field_clamp(field, numbers, count);
    }
    (void)wk_field_write(NULL, field, def, numbers, count);
}

// When particles are switched on or off within a step, their births start or stop at that tick.
static void time_the_switch(const wk_part_context *d, const wake_particles_def *def) {
    wk_emitter *emitter = wk_emitter_at(d->p->world, d->ref);
    const int64_t ticks = d->p->stop->ticks;
    if (def->emitting && !emitter->def.emitting) {
        emitter->begins = ticks;
        emitter->ends = 0;
        emitter->running = false;
    } else if (!def->emitting && emitter->def.emitting && def->lifetime != WAKE_INFINITE) {
        emitter->ends = ticks > 0 ? ticks : 1;
    }
}

// When an instance ends, a layer with no history keeps emitting, so that it can be seen to fade
// out.
static bool may_emit(const wk_part_context *d) {
    return wk_instance_at(d->p->world, d->p->index)->emitting && !d->state->hidden &&
           !(d->p->is_ending && wk_kind_at(d->layer->kind)->steps.has_ages);
}

wake_status wk_bind_fields(wk_part_context *d, const wk_posed_members *posed) {
    const wk_play_context *p = d->p;
    const wk_layer *layer = d->layer;
    const bool is_effect = wk_is_effect(layer->kind), is_enabled = !is_effect || may_emit(d);
    const bool switches = is_enabled != d->part->is_enabled;
    if (!posed && !switches && !(p->stop->refreshes ? layer->binding_count > 0 : layer->is_keyed)) {
        return WAKE_OK;
    }
    const wk_any_def *prototype = WK_IN_PREFAB(const wk_any_def, p->world, p->prefab, layer->def);
    const size_t size = wk_def_size(layer->kind);
    wk_any_def def;
    memcpy(&def, wk_cold(p->world, d->ref), size);
    if (posed) {
        posed->reset(&def, prototype);
    }
    if (switches) {
        def.trail.emitting = prototype->trail.emitting;
    }
    for (int32_t i = 0; i < layer->binding_count; i++) {
        const wk_binding *binding = wk_binding_at(p->world, p->prefab, layer, i);
        double numbers[4];
        const int32_t count =
            binding->of_style
                ? 0
                : read_binding(d, binding, p->stop->refreshes || posed || switches, numbers);
        if (count) {
            write_binding(d, binding, numbers, count, &def);
        }
    }
    if (posed) {
        posed->pose(d, &def);
    }
    if (!is_enabled) {
        def.trail.emitting = 0;
    }
    if (memcmp(&def, wk_cold(p->world, d->ref), size) != 0) {
        if (layer->kind == WAKE_PARTICLES && p->stop->is_timed && !p->stop->is_past) {
            time_the_switch(d, &def.particles);
        }
        const wake_status status = wk_def_put(p->world, d->ref, &def);
        wk_refresh_pointers(d);
        WK_TRY(status);
    }
    d->part->is_enabled = is_enabled;
    return WAKE_OK;
}

// An instance shares the prefab's style, and gets its own copy the first time that it changes a
// field.
static wake_status put_own_style(const wk_part_context *d, const wake_style_def *def) {
    wake_world *world = d->p->world;
    if (wk_style_index_of(world, d->ref) != d->layer->style) {
        WK_TRY(wk_style_reserve(world, d->ref));
        wk_style_put(world, d->ref, def);
        return WAKE_OK;
    }
    WK_TRY(wk_reserve_style_slot(world));
    const uint32_t style = wk_add_style(world, def);
    for (const wk_part *part = d->part; part < d->part + d->node->count; part++) {
        if (wk_holds(world, part->id)) {
            wk_part_use_style(world, wk_ref_of(part->id), style);
        }
    }
    wk_style_release(world, style);
    return WAKE_OK;
}

// The copies share one style, whose keys run on the time of the first.
wake_status wk_bind_style(wk_part_context *d) {
    const wk_play_context *p = d->p;
    const wake_style_def *now = wk_style_def_of(p->world, d->ref);
    wk_any_def def;
    bool is_copied = false;
    for (int32_t i = 0; i < d->layer->binding_count; i++) {
        const wk_binding *binding = wk_binding_at(p->world, p->prefab, d->layer, i);
        double numbers[4];
        const int32_t count =
            binding->of_style ? read_binding(d, binding, p->stop->refreshes, numbers) : 0;
        if (count && !is_copied) {
            def.style = *now;
            is_copied = true;
        }
        if (count) {
            write_binding(d, binding, numbers, count, &def);
        }
    }
    return is_copied && memcmp((const void *)&def, (const void *)now, sizeof *now) != 0
               ? put_own_style(d, &def.style)
               : WAKE_OK;
}

bool wk_bind_parameters(const wk_part_context *d) {
    const wk_play_context *p = d->p;
    const wk_prefab *nested = wk_prefab_of(p->world, d->ref.index);
    bool changed = false;
    for (int32_t i = 0; i < d->layer->binding_count; i++) {
        const wk_binding *binding = wk_binding_at(p->world, p->prefab, d->layer, i);
        double numbers[4];
        const bool wanted = p->stop->refreshes || wk_instance_at(p->world, d->ref.index)->restarts;
        const int32_t target =
            read_binding(d, binding, wanted, numbers)
                ? wk_find_parameter(p->world, nested,
                                    wk_text_at(p->world, p->prefab, binding->name))
                : WAKE_UNUSED;
        if (target >= 0) {
            wk_values_of(p->world, d->ref.index)[target] =
                wk_wide_of(numbers[0], numbers[1], numbers[2], numbers[3]);
            wk_instance_at(p->world, d->ref.index)->given |= 1u << target;
            changed = true;
        }
    }
    return changed;
}

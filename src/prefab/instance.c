// Making and removing instances, and the controls that they pass on to their layers.
#include "prefab/instance.h"

#include "base/random.h"
#include "sim/clock.h"
#include "sim/line.h"
#include "sim/particles/particles.h"

#include <string.h>

void wk_layer_def(const wake_world *world, const wk_prefab *prefab, const wk_layer *layer,
                  uint32_t number, wk_any_def *def) {
    const wk_node *node = wk_node_at(world, prefab, layer->node);
    memcpy(def, WK_IN_PREFAB(const char, world, prefab, layer->def), wk_def_size(layer->kind));
    for (int32_t role = WK_ROLE_TINT; node->varies && role < WK_ROLE_EMITTING; role++) {
        if (layer->varied[role] >= 0) {
            const wk_field *field = wk_field_at(layer->kind, layer->varied[role]);
            double numbers[WAKE_MAX_NUMBERS];
            const int32_t count = wk_field_read(field, def, numbers);
            wk_vary_numbers((wk_role)role, node,
                            wk_variant_at(world, prefab, node->first_copy + number), number,
                            numbers);
            wk_field_clamp(field, numbers, count);
            (void)wk_field_write(NULL, field, def, numbers, count);
        }
    }
}

void wk_part_use_style(wake_world *world, wk_ref ref, uint32_t style) {
    wk_slot *slot = &wk_effect_at(world, ref)->slot;
    wk_style_slot_at(world, style)->slot.link++;
    wk_style_release(world, slot->link);
    slot->link = style;
    *wk_style_member(wk_cold(world, ref)) = wk_id_of(world, wk_ref_to(WAKE_STYLE, style));
    world->revision++;
}

static wake_points points_of_layer(const wake_world *world, const wk_prefab *prefab,
                                   int32_t index) {
    const wk_layer *layer = wk_layer_at(world, prefab, index);
    const wake_points points = {
        sizeof points, layer->point_count, WK_IN_PREFAB(wake_vec3, world, prefab, layer->points),
        layer->point_widths ? WK_IN_PREFAB(float, world, prefab, layer->point_widths) : NULL,
        layer->point_colors ? WK_IN_PREFAB(wake_rgba, world, prefab, layer->point_colors) : NULL};
    return points;
}

wake_status wk_put_layer_points(wake_world *world, const wk_prefab *prefab, int32_t layer,
                                wk_ref line) {
    wake_points points = points_of_layer(world, prefab, layer);
    WK_TRY(wk_line_reserve(world, line, wk_points_bytes(&points)));
    points = points_of_layer(world, prefab, layer);
    return wk_line_put_points(world, line, &points);
}

// A beam, bolt or rope is off until its first stop, or it would appear where its prototype was.
// Particles in a nested instance are off too, because their first stop may be in the middle of a
// step.
static wake_status make_part(wake_world *world, uint32_t index, int32_t layer_index,
                             uint32_t number) {
    const wk_prefab *prefab = wk_prefab_of(world, index);
    const wk_layer *layer = wk_layer_at(world, prefab, layer_index);
    const uint32_t place = layer->first_part + number;
    const wake_kind kind = layer->kind;
    const bool is_enabled = !wk_kind_at(kind)->geometry.end &&
                            !(kind == WAKE_PARTICLES && wk_instance_at(world, index)->is_nested);
    wk_any_def def;
    wk_layer_def(world, prefab, layer, number, &def);
    if (wk_is_effect(kind)) {
        *wk_style_member(&def) = wk_id_of(world, wk_ref_to(WAKE_STYLE, layer->style));
        def.trail.emitting = def.trail.emitting && is_enabled;
    }
    const wk_part part = {wk_add_thing(world, kind, &def, layer->style), 0, true, is_enabled};
    if (!part.id) {
        return WAKE_ERROR_MEMORY;
    }
    wk_parts_of(world, index)[place] = part;
    if (wk_is_effect(kind)) {
        wk_use_clock(world, wk_ref_of(part.id), wk_instance_head(world, index)->clock);
    }
    return kind == WAKE_LINE ? wk_put_layer_points(world, prefab, layer_index, wk_ref_of(part.id))
                             : WAKE_OK;
}

static void link_sources(wake_world *world, uint32_t index) {
    const wk_prefab *prefab = wk_prefab_of(world, index);
    const wk_part *parts = wk_parts_of(world, index);
    for (int32_t i = 0; i < prefab->layer_count; i++) {
        const wk_layer *layer = wk_layer_at(world, prefab, i);
        if (layer->kind != WAKE_PARTICLES || layer->source < 0) {
            continue;
        }
        const wk_layer *source = wk_layer_at(world, prefab, layer->source);
        for (uint32_t k = 0; k < wk_node_at(world, prefab, layer->node)->count; k++) {
            const uint32_t paired = wk_paired_copy(wk_node_at(world, prefab, source->node), k);
            const wake_id id = parts[layer->first_part + k].id;
            if (wk_holds(world, id) && source->kind != WAKE_PARTICLES) {
                wk_emitter_at(world, wk_ref_of(id))->source = parts[source->first_part + paired].id;
            }
        }
    }
}

wake_status wk_make_parts(wake_world *world, uint32_t index) {
    const wk_prefab *prefab = wk_prefab_of(world, index);
    for (int32_t i = 0; i < prefab->layer_count; i++) {
        const wk_layer *layer = wk_layer_at(world, prefab, i);
        const uint32_t first = layer->first_part,
                       count = layer->nested ? 0 : wk_node_at(world, prefab, layer->node)->count;
        for (uint32_t k = 0; k < count; k++) {
            WK_TRY(wk_parts_of(world, index)[first + k].is_made ? WAKE_OK
                                                                : make_part(world, index, i, k));
        }
    }
    link_sources(world, index);
    return WAKE_OK;
}

// Undoes a failed spawn completely, so that later ids match those of a peer that did not fail.
static void unmake_instance(wake_world *world, uint32_t index) {
    for (uint32_t i = 0; i < wk_prefab_of(world, index)->part_count; i++) {
        const wake_id id = wk_parts_of(world, index)[i].id;
        if (wk_holds(world, id)) {
            wk_pool_untake(&world->state.pools[wk_id_kind(id)], wk_id_index(id));
        }
    }
    world->state.counters.created = wk_instance_head(world, index)->serial;
    wk_remove(world, wk_ref_to(WAKE_INSTANCE, index));
    wk_pool_untake(&world->state.pools[WAKE_INSTANCE], index);
}

wake_effect wk_add_instance(wake_world *world, uint32_t prefab_index, uint32_t clock,
                            bool is_nested) {
    const wk_prefab *prefab = wk_prefab_at(world, prefab_index);
    wk_pool *pool = &world->state.pools[WAKE_INSTANCE];
    const wk_block block = wk_pool_reserve(pool, &world->allocator)
                               ? wk_take_block(world, wk_instance_bytes(prefab))
                               : 0;
    if (!block) {
        (void)wk_out_of_memory(&world->error);
        return 0;
    }
    const uint32_t index = wk_pool_take(pool, WAKE_INSTANCE);
    wk_instance_head(world, index)->slot.link = prefab_index;
    // Serial numbers seed turbulence, so the instance uses none up: it shares its first layer's.
    wk_instance_head(world, index)->serial = world->state.counters.created & WK_SERIAL_MASK;
    wk_pool_hot(&world->state.pools[WAKE_PREFAB], prefab_index)->link++;
    wk_use_clock(world, wk_ref_to(WAKE_INSTANCE, index), clock);
    wk_instance *instance = wk_instance_at(world, index);
    instance->block = block;
    instance->bytes = (uint32_t)wk_instance_bytes(prefab);
    instance->root = wk_identity();
    instance->time.side = WK_AFTER;
    instance->rate = 1;
    instance->emitting = instance->is_new = instance->restarts = true;
    instance->is_nested = is_nested;
    wk_reset_parameters(world, index);
    if (wk_make_parts(world, index) != WAKE_OK) {
        unmake_instance(world, index);
        return 0;
    }
    return wk_pool_id(pool, index);
}

// A 2D host may leave the z axis out.
void wk_instance_place(wake_world *world, uint32_t index, const wake_transform *transform) {
    wk_instance *instance = wk_instance_at(world, index);
    instance->root = *transform;
    if (world->space == WAKE_2D && wk_is_zero(transform->z_axis)) {
        instance->root.z_axis.z = 1;
    }
    instance->is_stale = true;
}

static wake_effect start_instance(wake_world *world, wake_effect id) {
    if (id && wk_replay(world, wk_id_index(id), false) != WAKE_OK) {
        unmake_instance(world, wk_id_index(id));
        return 0;
    }
    return id;
}

wake_effect wake_spawn(wake_world *world, wake_prefab prefab, const wake_transform *transform) {
    wk_ref ref;
    if (wk_find(world, prefab, WK_KIND(WAKE_PREFAB), &ref) != WAKE_OK ||
        (transform && wk_check_transform(&world->error, transform) != WAKE_OK)) {
        return 0;
    }
    const wake_effect id = wk_add_instance(world, ref.index, 0, false);
    if (id && transform) {
        wk_instance_place(world, wk_id_index(id), transform);
    }
    return start_instance(world, id);
}

wake_effect wk_instance_clone(wake_world *world, uint32_t index) {
    const wk_effect head = *wk_instance_head(world, index);
    const wake_effect id =
        wk_add_instance(world, head.slot.link, wk_clock_at(world, head.clock)->leader, false);
    if (id) {
        const wk_instance *original = wk_instance_at(world, index);
        wk_instance *copy = wk_instance_at(world, wk_id_index(id));
        copy->root = original->root;
        copy->end = original->end;
        copy->has_end = original->has_end;
        copy->emitting = original->emitting;
        copy->given = original->given;
        memcpy(wk_values_of(world, wk_id_index(id)), wk_values_of(world, index),
               (size_t)wk_prefab_of(world, index)->parameter_count * sizeof(wk_wide));
    }
    return start_instance(world, id);
}

void wk_remove_part(wake_world *world, wake_id id) {
    while (wk_holds(world, id)) {
        const wk_ref ref = wk_ref_of(id);
        id = ref.kind == WAKE_INSTANCE ? wk_instance_at(world, ref.index)->older : 0;
        wk_remove(world, ref);
    }
}

static void release_instance(wake_world *world, wk_ref ref) {
    const wk_part *parts = wk_parts_of(world, ref.index);
    for (uint32_t i = 0; i < wk_prefab_of(world, ref.index)->part_count; i++) {
        wk_remove_part(world, parts[i].id);
    }
    wk_use_clock(world, ref, 0);
    wk_prefab_release(world, wk_instance_head(world, ref.index)->slot.link);
}

static wk_blocks list_instance_blocks(void *hot, void *cold) {
    wk_instance *instance = (wk_instance *)cold;
    const wk_blocks blocks = {{{&instance->block, instance->bytes}}};
    (void)hot;
    return blocks;
}

static void move_instance(wake_world *world, wk_ref ref, wake_vec3 position) {
    wk_instance *instance = wk_instance_at(world, ref.index);
    instance->root.origin = position;
    instance->is_stale = true;
}

static void move_instance_end(wake_world *world, wk_ref ref, wake_vec3 position) {
    wk_instance *instance = wk_instance_at(world, ref.index);
    instance->end = position;
    instance->has_end = instance->is_stale = true;
}

static void shift_instance(wake_world *world, wk_ref ref, wake_vec3 offset) {
    wk_instance *instance = wk_instance_at(world, ref.index);
    const wk_prefab *prefab = wk_prefab_of(world, ref.index);
    wk_shift(&instance->root.origin, offset);
    wk_shift(&instance->last_root.origin, offset);
    wk_shift(&instance->end, offset);
    for (int32_t i = 0; i < prefab->node_count; i++) {
        const wk_node *node = wk_node_at(world, prefab, i);
        wk_node_state *states = wk_node_states_in(world, instance->block) + node->first_copy;
        for (wk_node_state *state = states; state < states + node->count; state++) {
            wk_shift(&state->world.origin, offset);
            wk_shift(&state->position, node->end_of >= 0 ? offset : wk_zero());
        }
    }
}

static void cut_instance(wake_world *world, wk_ref ref) {
    wk_instance_at(world, ref.index)->was_cut = wk_instance_at(world, ref.index)->is_stale = true;
    for (uint32_t i = 0; i < wk_prefab_of(world, ref.index)->part_count; i++) {
        const wake_id id = wk_parts_of(world, ref.index)[i].id;
        if (wk_holds(world, id) && wk_kind_at(wk_ref_of(id).kind)->controls.cut) {
            wk_kind_at(wk_ref_of(id).kind)->controls.cut(world, wk_ref_of(id));
        }
    }
}

static void clear_instance(wake_world *world, wk_ref ref) {
    const wk_prefab *prefab = wk_prefab_of(world, ref.index);
    wk_instance *instance = wk_instance_at(world, ref.index);
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        wk_part *part = wk_parts_of(world, ref.index) + i;
        const wk_ref layer = wk_ref_of(part->id);
        if (layer.kind == WAKE_INSTANCE) {
            wk_remove_part(world, part->id);
            part->is_made = false;
        } else if (wk_holds(world, part->id) && layer.kind != WAKE_LINE &&
                   wk_kind_at(layer.kind)->controls.clear) {
            wk_kind_at(layer.kind)->controls.clear(world, layer);
        }
    }
    for (uint32_t i = 0; i < prefab->copy_count; i++) {
        wk_node_states_in(world, instance->block)[i].is_host_moved = false;
    }
    instance->time = wk_moment_at(0, WK_AFTER);
    instance->is_new = instance->restarts = instance->is_stale = true;
    instance->host_owns_time = false;
}

// A move since the last step still counts, so the layers are told of it first.
static bool retire_instance(wake_world *world, wk_ref ref) {
    if (wk_instance_at(world, ref.index)->is_stale) {
        (void)wk_replay(world, ref.index, false);
    }
    wk_instance_end(world, ref.index, NULL);
    return true;
}

static bool instance_has_faded(const wake_world *world, wk_ref ref) {
    bool has_faded = wk_instance_at(world, ref.index)->retired;
    for (uint32_t i = 0; has_faded && i < wk_prefab_of(world, ref.index)->part_count; i++) {
        has_faded = !wk_holds(world, wk_parts_of(world, ref.index)[i].id);
    }
    return has_faded;
}

static uint64_t hash_instance(const wake_world *world, wk_ref ref, uint64_t hash) {
    const wk_instance *instance = wk_instance_at(world, ref.index);
    const wake_transform *root = &instance->root;
    hash = wk_hash(hash, (uint64_t)wk_ticks(fmin(instance->time.seconds, 9e10)));
    hash = wk_hash_vector(wk_hash_vector(hash, root->x_axis), root->y_axis);
    hash = wk_hash_vector(wk_hash_vector(hash, root->z_axis), root->origin);
    for (int32_t i = 0; i < wk_prefab_of(world, ref.index)->parameter_count; i++) {
        const wk_wide value = wk_values_of(world, ref.index)[i];
        hash = wk_hash_float(wk_hash_vector(hash, wk_narrow(value)), wk_narrow_one(value.w));
    }
    return wk_hash(wk_hash_vector(hash, instance->has_end ? instance->end : wk_zero()),
                   (uint64_t)instance->emitting << 1 | instance->retired);
}

wake_status wk_instance_emit(wake_world *world, uint32_t index, bool emitting) {
    wk_instance *instance = wk_instance_at(world, index);
    if (instance->emitting == emitting) {
        return WAKE_OK;
    }
    instance->emitting = emitting;
    return wk_replay(world, index, true);
}

wake_status wk_instance_follow_clock(wake_world *world, uint32_t index, uint32_t leader) {
    for (uint32_t i = 0; i < wk_prefab_of(world, index)->part_count; i++) {
        for (wake_id id = wk_parts_of(world, index)[i].id; wk_holds(world, id);) {
            const wk_ref ref = wk_ref_of(id);
            id = ref.kind == WAKE_INSTANCE ? wk_instance_at(world, ref.index)->older : 0;
            WK_TRY(ref.kind == WAKE_INSTANCE ? wk_instance_follow_clock(world, ref.index, leader)
                   : wk_is_effect(ref.kind)  ? wk_follow_clock(world, ref, leader)
                                             : WAKE_OK);
        }
    }
    return wk_follow_clock(world, wk_ref_to(WAKE_INSTANCE, index), leader);
}

const wk_kind wk_instance_kind = {
    {sizeof(wk_effect), sizeof(wk_instance), NULL, NULL, list_instance_blocks, release_instance},
    {move_instance, move_instance_end, shift_instance, cut_instance, clear_instance, NULL,
     retire_instance},
    {wk_prepare_instances, wk_step_instances, instance_has_faded, hash_instance},
    {WK_CENTER_LINE}};

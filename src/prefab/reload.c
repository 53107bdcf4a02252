// Changes a prefab under its live instances. Only what differs between the old and the new def is
// written, so what a host has set on a layer stays.
#include "prefab/instance.h"

#include <string.h>

typedef struct reload {
    wake_world *world;
    uint32_t index;
    wk_prefab was, now;
    int32_t *old_indices; // for each new layer, the old one that it continues, or WAKE_UNUSED
    int32_t *new_indices; // the other way round
} reload;

typedef enum match_rule { SAME_NAME_AND_LOOK, SAME_NAME, SAME_LOOK, MATCH_RULES } match_rule;

static bool same_bytes(const reload *r, wk_offset was, wk_offset now, size_t bytes) {
    return !was == !now && (!was || memcmp(WK_IN_PREFAB(char, r->world, &r->was, was),
                                           WK_IN_PREFAB(char, r->world, &r->now, now), bytes) == 0);
}

// Layers with no names have the same name.
static bool layers_match(const reload *r, const wk_layer *was, const wk_layer *now,
                         match_rule how) {
    if (was->kind != now->kind || was->nested != now->nested) {
        return false;
    }
    const char *old_name =
                   wk_text_at(r->world, &r->was, wk_node_at(r->world, &r->was, was->node)->name),
               *name =
                   wk_text_at(r->world, &r->now, wk_node_at(r->world, &r->now, now->node)->name);
    return (how == SAME_LOOK || strcmp(old_name, name) == 0) &&
           (how == SAME_NAME || now->nested ||
            (same_bytes(r, was->def, now->def, wk_def_size(now->kind)) &&
             same_bytes(r, was->style_def, now->style_def, sizeof(wake_style_def))));
}

// Each search starts after the last match, so a long list with one change is quick.
static void match_layers(const reload *r, match_rule how) {
    const int32_t count = r->was.layer_count;
    for (int32_t i = 0, next = 0; i < r->now.layer_count; i++) {
        for (int32_t tried = 0; r->old_indices[i] < 0 && tried < count; tried++) {
            const int32_t k = (next + tried) % count;
            if (r->new_indices[k] < 0 && layers_match(r, wk_layer_at(r->world, &r->was, k),
                                                      wk_layer_at(r->world, &r->now, i), how)) {
                r->old_indices[i] = k;
                r->new_indices[k] = i;
            }
        }
        next = r->old_indices[i] < 0 ? next : r->old_indices[i] + 1;
    }
}

// With the same layers in the same order, even two that have swapped looks keep their places.
static bool keep_layer_order(const reload *r) {
    bool same = r->was.layer_count == r->now.layer_count;
    for (int32_t i = 0; same && i < r->now.layer_count; i++) {
        const wk_layer *was = wk_layer_at(r->world, &r->was, i),
                       *now = wk_layer_at(r->world, &r->now, i);
        same = layers_match(r, was, now, SAME_NAME) && was->node == now->node;
    }
    for (int32_t i = 0; same && i < r->now.layer_count; i++) {
        r->old_indices[i] = r->new_indices[i] = i;
    }
    return same;
}

static void pass_on_style(const reload *r, int32_t index) {
    wake_world *world = r->world;
    wk_layer *now = wk_layer_at(world, &r->now, index);
    if (r->old_indices[index] < 0 || !now->style_def) {
        wk_layer_add_style(world, &r->now, index);
        return;
    }
    const wk_layer *was = wk_layer_at(world, &r->was, r->old_indices[index]);
    now->style = was->style;
    wk_style_slot_at(world, now->style)->slot.link++;
    if (!same_bytes(r, was->style_def, now->style_def, sizeof(wake_style_def))) {
        wake_style_def def = wk_style_at(world, now->style)->def;
        const wk_fields fields = wk_style_fields();
        for (const wk_field *field = fields.rows; field < fields.rows + fields.count; field++) {
            if (!(field->flags & WK_SHORTHAND)) {
                wk_field_merge(field, &def, WK_IN_PREFAB(char, world, &r->was, was->style_def),
                               WK_IN_PREFAB(char, world, &r->now, now->style_def));
            }
        }
        wk_style_put(world, wk_ref_to(WAKE_STYLE, now->style), &def);
    }
}

static wake_status update_part(const reload *r, int32_t index, uint32_t number, wk_part part) {
    wake_world *world = r->world;
    const wk_layer *was = wk_layer_at(world, &r->was, r->old_indices[index]),
                   *now = wk_layer_at(world, &r->now, index);
    const wk_ref ref = wk_ref_of(part.id);
    if (now->nested) { // the outer instance sets again the parameters that it still binds
        wk_reset_parameters(world, ref.index);
        wk_instance_at(world, ref.index)->refreshes = true;
        return WAKE_OK;
    }
    wk_any_def def = wk_def_of(world, ref), old, fresh;
    wk_layer_def(world, &r->was, was, number, &old);
    wk_layer_def(world, &r->now, now, number, &fresh);
    const wk_fields fields = wk_fields_of(ref.kind);
    for (const wk_field *field = fields.rows; field < fields.rows + fields.count; field++) {
        wk_field_merge(field, &def, &old, &fresh);
    }
    for (int32_t i = 0; i < was->binding_count; i++) {
        const wk_binding *binding = wk_binding_at(world, &r->was, was, i);
        if (!binding->of_style) {
            wk_field_merge(fields.rows + binding->field, &def, NULL, &fresh);
        }
    }
    if (wk_is_effect(ref.kind)) {
        // If `emitting` is bound, the next stop sets it. Changing it here would cause a burst or a
        // cut.
        def.trail.emitting = now->binds_emitting
                                 ? ((const wake_trail_def *)wk_cold(world, ref))->emitting
                                 : def.trail.emitting && part.is_enabled;
    }
    const bool leaves_frame = was->local && !now->local, has_own_style = was->binds_style;
    const uint32_t style = now->style;
    const bool has_new_points =
        was->point_count != now->point_count ||
        !same_bytes(r, was->points, now->points, (size_t)now->point_count * sizeof(wake_vec3)) ||
        !same_bytes(r, was->point_widths, now->point_widths,
                    (size_t)now->point_count * sizeof(float)) ||
        !same_bytes(r, was->point_colors, now->point_colors,
                    (size_t)now->point_count * sizeof(wake_rgba));
    if (memcmp(&def, wk_cold(world, ref), wk_def_size(ref.kind)) != 0) {
        WK_TRY(wk_def_put(world, ref, &def));
    }
    if (has_own_style) {
        wk_part_use_style(world, ref, style);
    }
    if (leaves_frame && wk_kind_at(ref.kind)->controls.set_frame) {
        WK_TRY(wk_kind_at(ref.kind)->controls.set_frame(world, ref, NULL, true));
    }
    return has_new_points ? wk_put_layer_points(world, &r->now, index, ref) : WAKE_OK;
}

static void pass_on_parameters(const reload *r, uint32_t index, wk_block old_block) {
    wake_world *world = r->world;
    wk_instance *instance = wk_instance_at(world, index);
    const uint32_t given = instance->given;
    wk_reset_parameters(world, index);
    for (int32_t i = 0; i < r->was.parameter_count; i++) {
        const wk_parameter *was = wk_parameter_at(world, &r->was, i);
        const int32_t now =
            wk_find_parameter(world, &r->now, wk_text_at(world, &r->was, was->name));
        if ((given >> i & 1) && now >= 0 &&
            wk_parameter_at(world, &r->now, now)->count == was->count) {
            wk_values_of(world, index)[now] = wk_values_in(world, &r->was, old_block)[i];
            instance->given |= 1u << now;
        }
    }
}

// Keeps each node's heading, and any position that the host gave it. Old and new nodes are matched
// by index if their counts are equal (i < 0), and then by their layers, which wins.
static void pass_on_node_states(const reload *r, wk_block old_block, wk_block block) {
    const wake_world *world = r->world;
    const int32_t by_number = r->was.node_count == r->now.node_count ? r->now.node_count : 0;
    for (int32_t i = -by_number; i < r->now.layer_count; i++) {
        if (i >= 0 && r->old_indices[i] < 0) {
            continue;
        }
        const wk_node *was = wk_node_at(
            world, &r->was, i < 0 ? -i - 1 : wk_layer_at(world, &r->was, r->old_indices[i])->node);
        const wk_node *now =
            wk_node_at(world, &r->now, i < 0 ? -i - 1 : wk_layer_at(world, &r->now, i)->node);
        for (uint32_t k = 0; k < was->count && k < now->count; k++) {
            wk_node_state *state = wk_node_states_in(world, block) + now->first_copy + k;
            *state = wk_node_states_in(world, old_block)[was->first_copy + k];
            state->is_posed &= was->align && now->align;
            state->scale = wk_vec(1, 1, 1);
        }
    }
}

static wake_status pass_on_parts(const reload *r, uint32_t index, wk_block old_block) {
    wake_world *world = r->world;
    wake_status status = WAKE_OK;
    for (int32_t i = 0; i < r->was.layer_count; i++) {
        const wk_layer was = *wk_layer_at(world, &r->was, i);
        const int32_t new_index = r->new_indices[i];
        const uint32_t kept =
            new_index < 0
                ? 0
                : wk_node_at(world, &r->now, wk_layer_at(world, &r->now, new_index)->node)->count;
        for (uint32_t k = 0; k < wk_node_at(world, &r->was, was.node)->count; k++) {
            const wk_part part = wk_parts_in(world, &r->was, old_block)[was.first_part + k];
            if (k >= kept) {
                wk_remove_part(world, part.id);
                continue;
            }
            wk_parts_of(world, index)[wk_layer_at(world, &r->now, new_index)->first_part + k] =
                part;
            if (wk_holds(world, part.id) && update_part(r, new_index, k, part) != WAKE_OK) {
                status = WAKE_ERROR_MEMORY;
            }
        }
    }
    return status;
}

static wake_status update_instance(const reload *r, uint32_t index) {
    wake_world *world = r->world;
    wk_instance *instance = wk_instance_at(world, index);
    const wk_block old_block = instance->block;
    const uint32_t old_bytes = instance->bytes;
    instance->block = instance->next_block;
    instance->bytes = (uint32_t)wk_instance_bytes(&r->now);
    pass_on_parameters(r, index, old_block);
    pass_on_node_states(r, old_block, instance->block);
    const wake_status updated = pass_on_parts(r, index, old_block);
    wk_arena_give(&world->state.arena, old_block, old_bytes);
    const wake_status made = instance->retired ? WAKE_OK : wk_make_parts(world, index);
    wk_stop stop = wk_stop_at(wk_moment_at(instance->time.seconds, WK_AFTER), 0);
    stop.reschedules = true;
    const wake_status played = wk_play(world, index, instance->root, stop);
    return updated != WAKE_OK ? updated : made != WAKE_OK ? made : played;
}

static bool next_instance_of(const reload *r, wk_ref *ref) {
    while (wk_next(r->world, ref)) {
        if (wk_instance_head(r->world, ref->index)->slot.link == r->index) {
            return true;
        }
    }
    return false;
}

static bool reserve_instance_blocks(const reload *r) {
    const size_t bytes = wk_instance_bytes(&r->now);
    bool fits = true;
    for (wk_ref ref = wk_before(WAKE_INSTANCE); next_instance_of(r, &ref);) {
        const wk_block block = fits ? wk_take_block(r->world, bytes) : 0;
        wk_instance_at(r->world, ref.index)->next_block = block;
        fits = block != 0;
    }
    for (wk_ref ref = wk_before(WAKE_INSTANCE); !fits && next_instance_of(r, &ref);) {
        wk_arena_give(&r->world->state.arena, wk_instance_at(r->world, ref.index)->next_block,
                      bytes);
    }
    return fits;
}

static wake_status switch_over(const reload *r) {
    if (!keep_layer_order(r)) {
        for (int32_t how = 0; how < MATCH_RULES; how++) {
            match_layers(r, (match_rule)how);
        }
    }
    for (int32_t i = 0; i < r->now.layer_count; i++) {
        pass_on_style(r, i);
    }
    *wk_prefab_at(r->world, r->index) = r->now;
    wake_status status = WAKE_OK;
    for (wk_ref ref = wk_before(WAKE_INSTANCE); next_instance_of(r, &ref);) {
        const wake_status updated = update_instance(r, ref.index);
        status = status == WAKE_OK ? updated : status;
    }
    wk_prefab_release_styles(r->world, &r->was);
    r->world->revision++;
    return status;
}

wake_status wake_prefab_set(wake_world *world, wake_prefab prefab, const wake_prefab_def *def) {
    wk_ref ref;
    wk_prefab_input input;
    reload r = {world};
    WK_TRY(wk_find(world, prefab, WK_KIND(WAKE_PREFAB), &ref));
    WK_TRY(wk_input_read(world, &input, def, prefab));
    WK_TRY(wk_prefab_compile(world, &input, &r.now));
    r.index = ref.index;
    r.was = *wk_prefab_at(world, ref.index);
    const size_t bytes =
        ((size_t)r.now.layer_count + (size_t)r.was.layer_count + 1) * sizeof(int32_t);
    r.old_indices = (int32_t *)wk_allocate(&world->allocator, bytes);
    const bool fits = r.old_indices && wk_prefab_reserve_styles(world, &r.now) == WAKE_OK &&
                      reserve_instance_blocks(&r);
    if (fits) {
        memset(r.old_indices, 0xFF, bytes);
        r.new_indices = r.old_indices + r.now.layer_count;
    }
    const wake_status status = fits ? switch_over(&r) : wk_out_of_memory(&world->error);
    const wk_prefab *spare = fits ? &r.was : &r.now;
    wk_arena_give(&world->state.arena, spare->block, spare->bytes);
    wk_release(&world->allocator, r.old_indices, bytes);
    return status;
}

// Lays a checked def out in one block.
#include "prefab/prefab.h"
#include "sim/line.h"

#include <string.h>

// It runs twice: once to measure, when the prefab has no block, and once to write.
typedef struct compiler {
    wake_world *world;
    const wk_prefab_input *input;
    wk_prefab *prefab;
    uint64_t used, key_count;
} compiler;

// With no `bytes` it only makes room.
static wk_offset append_bytes(compiler *c, const void *bytes, size_t size) {
    const wk_offset at = size ? (wk_offset)c->used : 0;
    c->used += ((uint64_t)size + 7) / 8 * 8;
    if (c->prefab->block && bytes && size) {
        memcpy(WK_IN_PREFAB(char, c->world, c->prefab, at), bytes, size);
    }
    return at;
}

static wk_offset append_text(compiler *c, const char *text) {
    return append_bytes(c, text, text ? strlen(text) + 1 : 0);
}

static wk_keys append_track(compiler *c, const wake_track *track) {
    c->key_count += (uint64_t)track->count;
    const wk_keys keys = {
        append_bytes(c, track->keys, (size_t)track->count * sizeof(wake_track_key)), track->count,
        track->ease};
    return keys;
}

static void append_node(compiler *c, int32_t index) {
    const wake_prefab_node given = wk_input_node(c->input, index);
    wk_node node;
    memset(&node, 0, sizeof node);
    node.name = append_text(c, given.name);
    node.waves = append_bytes(c, given.waves, (size_t)given.wave_count * sizeof(wake_wave));
    node.wave_count = given.wave_count;
    node.parent = given.parent;
    node.end_of = given.end_of;
    node.first_copy = c->prefab->copy_count;
    node.count = (uint32_t)given.count;
    node.vary_seed = (uint32_t)given.vary_seed;
    node.path = append_track(c, &given.path);
    node.rotation = append_track(c, &given.rotation);
    node.scale = append_track(c, &given.scale);
    node.velocity = given.velocity;
    node.acceleration = given.acceleration;
    node.spin = given.spin;
    node.drag = given.drag;
    node.loop = given.loop;
    node.align = given.align != 0;
    node.hide_until_start = given.hide_until_start && (given.delay > 0 || given.vary_delay > 0);
    node.varies = given.count > 1 || given.tint_count || given.vary_width > 0 || given.vary_seed;
    node.turns = given.rotation.count || given.scale.count || given.align ||
                 !wk_is_zero(given.spin) || !wk_is_zero(given.vary_turn);
    node.moves = given.path.count > 1 || given.rotation.count > 1 || given.scale.count > 1 ||
                 given.wave_count || given.end_of >= 0 || !wk_is_zero(given.velocity) ||
                 !wk_is_zero(given.acceleration) || !wk_is_zero(given.spin);
    c->prefab->copy_count += node.count;
    if (c->prefab->block) {
        *wk_node_at(c->world, c->prefab, index) = node;
        for (int32_t i = 0; i < given.count; i++) {
            *wk_variant_at(c->world, c->prefab, node.first_copy + (uint32_t)i) =
                wk_make_variant(&given, i);
        }
    }
}

static const char *const role_names[] = {"", "tint", "widthScale", "seed", "noiseSeed", "emitting"};

static wk_binding compile_binding(compiler *c, const wk_layer *layer, const wake_binding *given) {
    wk_binding binding;
    memset(&binding, 0, sizeof binding);
    binding.track = append_track(c, &given->track);
    binding.count = given->track.count ? given->count : 0;
    binding.parameter = wk_input_find_parameter(c->input, given->parameter);
    if (layer->nested) {
        binding.name = append_text(c, given->field);
        return binding;
    }
    binding.field = wake_field_find(layer->kind, given->field);
    binding.of_style = binding.field >= wk_fields_of(layer->kind).count;
    if (wk_field_at(layer->kind, binding.field)->storage != WK_FLOAT) {
        binding.track.ease = WAKE_EASE_HOLD;
    }
    for (int32_t role = WK_ROLE_TINT; role < WK_ROLE_EMITTING; role++) {
        binding.role = layer->varied[role] == binding.field ? (wk_role)role : binding.role;
    }
    if (strcmp(given->field, role_names[WK_ROLE_EMITTING]) == 0) {
        binding.role = WK_ROLE_EMITTING;
    }
    return binding;
}

// With no `to`, a rope of some length hangs, and the rest keep the prototype's span.
static wake_vec3 span_of(wake_kind kind, const wk_any_def *def) {
    switch (kind) {
    case WAKE_BEAM: return wk_sub(def->beam.to, def->beam.from);
    case WAKE_LIGHTNING: return wk_sub(def->lightning.to, def->lightning.from);
    case WAKE_ROPE:
        return def->rope.length > 0 && !wk_is_zero(def->rope.gravity)
                   ? wk_scale(wk_unit(def->rope.gravity), def->rope.length)
                   : wk_sub(def->rope.to, def->rope.from);
    default: return wk_zero();
    }
}

static void append_prototype(compiler *c, wk_layer *layer, const wake_prefab_layer *given) {
    const wake_world *prototype_world = c->input->prototype_world;
    const wk_ref prototype = wk_ref_to(layer->kind, wk_id_index(given->prototype));
    wk_any_def def = wk_def_of(prototype_world, prototype);
    if (wk_is_effect(layer->kind)) {
        *wk_style_member(&def) = 0;
        layer->style_def =
            append_bytes(c, wk_style_def_of(prototype_world, prototype), sizeof(wake_style_def));
    }
    layer->def = append_bytes(c, &def, wk_def_size(layer->kind));
    layer->span = span_of(layer->kind, &def);
    for (int32_t role = WK_ROLE_TINT; role < WK_ROLE_EMITTING && !given->ignore_vary; role++) {
        // Ghosts must match the size of the host's sprite, so their width does not vary.
        const bool is_kept = role == WK_ROLE_WIDTH && layer->kind == WAKE_GHOSTS;
        layer->varied[role] =
            is_kept ? WAKE_UNUSED : wake_field_find(layer->kind, role_names[role]);
    }
    if (layer->kind == WAKE_LINE) {
        const wake_points points = wk_line_points(prototype_world, prototype);
        const size_t count = (size_t)points.count;
        layer->point_count = points.count;
        layer->points = append_bytes(c, points.positions, count * sizeof(wake_vec3));
        layer->point_widths =
            append_bytes(c, points.widths, points.widths ? count * sizeof(float) : 0);
        layer->point_colors =
            append_bytes(c, points.colors, points.colors ? count * sizeof(wake_rgba) : 0);
    }
}

// The shared style starts with the values that a new instance would set, so most instances need no
// copy of it.
static void preset_bound_style(const compiler *c, const wk_layer *layer,
                               const wk_binding *binding) {
    const wk_parameter none = {0, 0, {0, 0, 0, 0}};
    const wk_parameter *parameter =
        binding->parameter < 0 ? &none : wk_parameter_at(c->world, c->prefab, binding->parameter);
    const wk_field *field = wk_field_at(layer->kind, binding->field);
    double numbers[4];
    const int32_t count =
        wk_bound_numbers(wk_keys_at(c->world, c->prefab, binding->track, wk_moment_at(0, WK_AFTER)),
                         binding->count, parameter->value, parameter->count, numbers);
    wk_field_clamp(field, numbers, count);
    (void)wk_field_write(NULL, field, WK_IN_PREFAB(char, c->world, c->prefab, layer->style_def),
                         numbers, count);
}

static void append_layer(compiler *c, int32_t index) {
    const wake_prefab_layer given = wk_input_layer(c->input, index);
    wk_layer layer;
    memset(&layer, 0, sizeof layer);
    layer.nested = wk_is_nested(&given) ? given.prototype : 0;
    layer.kind = layer.nested ? WAKE_INSTANCE : (wake_kind)wk_id_kind(given.prototype);
    layer.node = given.node;
    layer.source = given.source;
    layer.from_node = given.from_node;
    layer.to_node = given.to_node;
    layer.first_part = c->prefab->part_count;
    layer.from = append_track(c, &given.from);
    layer.to = append_track(c, &given.to);
    layer.local = given.local != 0;
    layer.manual = given.manual != 0;
    for (int32_t role = 0; role < WK_ROLE_EMITTING; role++) {
        layer.varied[role] = WAKE_UNUSED;
    }
    if (!layer.nested) {
        append_prototype(c, &layer, &given);
    }
    layer.binding_count = given.binding_count;
    layer.bindings = append_bytes(c, NULL, (size_t)given.binding_count * sizeof(wk_binding));
    for (int32_t i = 0; i < given.binding_count; i++) {
        const wk_binding binding = compile_binding(c, &layer, &given.bindings[i]);
        layer.binds_style |= binding.of_style;
        layer.binds_emitting |= binding.role == WK_ROLE_EMITTING;
        layer.is_keyed |= binding.track.count > 1;
        if (c->prefab->block) {
            *wk_binding_at(c->world, c->prefab, &layer, i) = binding;
        }
        if (c->prefab->block && binding.of_style) {
            preset_bound_style(c, &layer, &binding);
        }
    }
    c->prefab->part_count += (uint32_t)wk_input_node(c->input, given.node).count;
    if (c->prefab->block) {
        *wk_layer_at(c->world, c->prefab, index) = layer;
    }
}

// Adds the times at which a track jumps to the node's list. If the list has no memory yet, it only
// counts them.
static void add_track_jumps(const compiler *c, wk_node *node, wk_keys keys) {
    const wake_track track = wk_track_of(c->world, c->prefab, keys);
    for (int32_t i = 0; i < track.count; i++) {
        if (wk_track_jumps_at(&track, i)) {
            if (node->jumps) {
                WK_IN_PREFAB(double, c->world, c->prefab, node->jumps)
                [node->jump_count] = track.keys[i].time;
            }
            node->jump_count++;
        }
    }
}

static void gather_jumps(const compiler *c) {
    for (int32_t i = 0; i < c->prefab->node_count; i++) {
        wk_node *node = wk_node_at(c->world, c->prefab, i);
        node->jump_count = 0;
        add_track_jumps(c, node, node->path);
        add_track_jumps(c, node, node->rotation);
        add_track_jumps(c, node, node->scale);
    }
    for (int32_t i = 0; i < c->prefab->layer_count; i++) {
        const wk_layer *layer = wk_layer_at(c->world, c->prefab, i);
        wk_node *node = wk_node_at(c->world, c->prefab, layer->node);
        add_track_jumps(c, node, layer->from);
        add_track_jumps(c, node, layer->to);
        for (int32_t k = 0; k < layer->binding_count; k++) {
            add_track_jumps(c, node, wk_binding_at(c->world, c->prefab, layer, k)->track);
        }
    }
}

// Shell's sort, since qsort may allocate.
static void sort_times(double *times, int32_t count) {
    for (int32_t gap = count / 2; gap > 0; gap = gap == 2 ? 1 : (int32_t)(gap / 2.2)) {
        for (int32_t i = gap; i < count; i++) {
            const double time = times[i];
            int32_t at = i;
            for (; at >= gap && times[at - gap] > time; at -= gap) {
                times[at] = times[at - gap];
            }
            times[at] = time;
        }
    }
}

// The lists of jump times go at the end of the block, which has room for one time for each key.
static void list_jumps(compiler *c) {
    gather_jumps(c);
    for (int32_t i = 0; i < c->prefab->node_count; i++) {
        wk_node *node = wk_node_at(c->world, c->prefab, i);
        node->jumps = append_bytes(c, NULL, (size_t)node->jump_count * sizeof(double));
    }
    gather_jumps(c);
    for (int32_t i = 0; i < c->prefab->node_count; i++) {
        const wk_node *node = wk_node_at(c->world, c->prefab, i);
        sort_times(WK_IN_PREFAB(double, c->world, c->prefab, node->jumps), node->jump_count);
    }
}

// Copies the flags that a node inherits from its parents, and returns its sort key for the posing
// order.
static int32_t trace_parents(const compiler *c, wk_node *node) {
    int32_t depth = 0;
    for (const wk_node *step = node;; step = wk_node_at(c->world, c->prefab, step->parent)) {
        node->is_animated |= step->moves;
        node->follows_end |= step->end_of >= 0;
        if (step->parent < 0) {
            return depth + (node->follows_end ? WAKE_MAX_NESTING + 1 : 0);
        }
        depth++;
    }
}

static void link_nodes(const compiler *c) {
    wk_prefab *prefab = c->prefab;
    int32_t starts[2 * (WAKE_MAX_NESTING + 1) + 1] = {0};
    for (int32_t i = 0; i < prefab->node_count; i++) {
        wk_node *node = wk_node_at(c->world, prefab, i);
        starts[trace_parents(c, node) + 1]++;
        prefab->end_follower_count += node->follows_end;
        node->is_timed = node->moves;
        prefab->is_timed |= node->moves;
        if (node->end_of >= 0) {
            wk_layer *followed = wk_layer_at(c->world, prefab, node->end_of);
            followed->end_is_followed = true;
            prefab->switches_followed |= followed->binds_emitting;
        }
        prefab->switches_followed |= node->hide_until_start;
    }
    for (size_t rank = 1; rank < sizeof starts / sizeof *starts; rank++) {
        starts[rank] += starts[rank - 1];
    }
    int32_t *order = WK_IN_PREFAB(int32_t, c->world, prefab, prefab->order);
    for (int32_t i = 0; i < prefab->node_count; i++) {
        order[starts[trace_parents(c, wk_node_at(c->world, prefab, i))]++] = i;
    }
    for (int32_t i = 0; i < prefab->layer_count; i++) {
        const wk_layer *layer = wk_layer_at(c->world, prefab, i);
        prefab->has_colliders |= layer->kind == WAKE_COLLIDER;
        wk_node *node = wk_node_at(c->world, prefab, layer->node);
        node->spawns |= layer->nested != 0;
        node->is_timed |=
            layer->nested || layer->is_keyed || layer->from.count > 1 || layer->to.count > 1;
        prefab->is_timed |= node->is_timed;
    }
}

static void append_all(compiler *c) {
    const wake_prefab_def *def = &c->input->def;
    wk_prefab *prefab = c->prefab;
    const size_t copies = prefab->copy_count;
    c->used = sizeof(double);
    prefab->copy_count = prefab->part_count = 0;
    prefab->name = append_text(c, def->name);
    prefab->nodes = append_bytes(c, NULL, (size_t)def->node_count * sizeof(wk_node));
    prefab->order = append_bytes(c, NULL, (size_t)def->node_count * sizeof(int32_t));
    prefab->layers = append_bytes(c, NULL, (size_t)def->layer_count * sizeof(wk_layer));
    prefab->parameters = append_bytes(c, NULL, (size_t)def->parameter_count * sizeof(wk_parameter));
    prefab->copies = append_bytes(c, NULL, copies * sizeof(wk_variant));
    for (int32_t i = 0; i < def->parameter_count; i++) {
        const wake_parameter given = wk_input_parameter(c->input, i);
        wk_parameter parameter = {append_text(c, given.name), given.count, {0, 0, 0, 0}};
        memcpy(&parameter.value, given.value, (size_t)given.count * sizeof(double));
        if (prefab->block) {
            *wk_parameter_at(c->world, prefab, i) = parameter;
        }
    }
    for (int32_t i = 0; i < def->node_count; i++) {
        append_node(c, i);
    }
    for (int32_t i = 0; i < def->layer_count; i++) {
        append_layer(c, i);
    }
}

wake_status wk_prefab_compile(wake_world *world, const wk_prefab_input *input, wk_prefab *prefab) {
    compiler c = {world, input, prefab, 0, 0};
    memset(prefab, 0, sizeof *prefab);
    prefab->node_count = input->def.node_count;
    prefab->layer_count = input->def.layer_count;
    prefab->parameter_count = input->def.parameter_count;
    prefab->tag = input->def.tag;
    prefab->duration = input->def.duration;
    prefab->step_rate = input->def.step_rate;
    append_all(&c);
    const uint64_t bytes =
        c.used + prefab->copy_count * (uint64_t)sizeof(wk_variant) + c.key_count * sizeof(double);
    if (bytes > INT32_MAX) {
        return WK_FAIL(&world->error, WAKE_ERROR_LIMIT, "a prefab takes at most 2 GiB");
    }
    prefab->bytes = (uint32_t)bytes;
    prefab->block = wk_take_block(world, prefab->bytes);
    if (!prefab->block) {
        return wk_out_of_memory(&world->error);
    }
    append_all(&c);
    list_jumps(&c);
    link_nodes(&c);
    return WAKE_OK;
}

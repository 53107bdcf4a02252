// Reads and checks a caller's wake_prefab_def.
#include "base/sized.h"
#include "prefab/prefab.h"

#include <string.h>

#define FARTHEST ((double)WAKE_MAX_COORDINATE)
#define SHORTEST_LOOP 0.0009

void wake_prefab_node_init(wake_prefab_node *node, uint32_t size) {
    wake_prefab_node ours;
    memset(&ours, 0, sizeof ours);
    ours.parent = ours.end_of = WAKE_UNUSED;
    ours.speed = 1;
    ours.hide_until_start = ours.count = 1;
    (void)wk_sized_init(node, size, &ours, sizeof ours);
}

void wake_prefab_layer_init(wake_prefab_layer *layer, uint32_t size) {
    wake_prefab_layer ours;
    memset(&ours, 0, sizeof ours);
    ours.source = ours.from_node = ours.to_node = WAKE_UNUSED;
    (void)wk_sized_init(layer, size, &ours, sizeof ours);
}

void wake_prefab_def_init(wake_prefab_def *def, uint32_t size) {
    wake_prefab_def ours;
    memset(&ours, 0, sizeof ours);
    (void)wk_sized_init(def, size, &ours, sizeof ours);
}

static void read_item(void *ours, size_t size, const void *array, int32_t index) {
    const size_t stride = *(const uint32_t *)array;
    memcpy(ours, (const char *)array + (size_t)index * stride, stride < size ? stride : size);
}

wake_prefab_node wk_input_node(const wk_prefab_input *input, int32_t index) {
    wake_prefab_node node = wake_prefab_node_defaults();
    read_item(&node, sizeof node, input->def.nodes, index);
    return node;
}

wake_prefab_layer wk_input_layer(const wk_prefab_input *input, int32_t index) {
    wake_prefab_layer layer = wake_prefab_layer_of(0, 0);
    read_item(&layer, sizeof layer, input->def.layers, index);
    return layer;
}

wake_parameter wk_input_parameter(const wk_prefab_input *input, int32_t index) {
    wake_parameter parameter = {0};
    read_item(&parameter, sizeof parameter, input->def.parameters, index);
    return parameter;
}

int32_t wk_input_find_parameter(const wk_prefab_input *input, const char *name) {
    for (int32_t i = 0; name && i < input->def.parameter_count; i++) {
        if (strcmp(wk_input_parameter(input, i).name, name) == 0) {
            return i;
        }
    }
    return WAKE_UNUSED;
}

static wake_status check_within(wk_error *error, const char *name, double number, double low,
                                double high) {
    return number >= low && number <= high
               ? WAKE_OK
               : WK_FAIL(error, WAKE_ERROR_VALUE, "%s must be from %.10g to %.10g, not %.10g", name,
                         low, high, number);
}

static wake_status check_array(wk_error *error, const char *name, const void *items,
                               int32_t count) {
    return count == 0 || (count > 0 && items)
               ? WAKE_OK
               : WK_FAIL(error, WAKE_ERROR_VALUE, "%s is a null pointer, or its count is negative",
                         name);
}

static wake_status check_sized_array(wk_error *error, const char *name, const void *items,
                                     int32_t count, int32_t most) {
    WK_TRY(check_array(error, name, items, count));
    if (count > most) {
        return WK_FAIL(error, WAKE_ERROR_LIMIT, "a prefab has at most %d %s, not %d", (int)most,
                       name, (int)count);
    }
    return count ? wk_sized_check(error, items, name) : WAKE_OK;
}

static wake_status check_values(wk_error *error, const char *name, const double *values) {
    for (int32_t i = 0; i < 4; i++) {
        WK_TRY(check_within(error, name, values[i], -1e18, 1e18));
    }
    return WAKE_OK;
}

static wake_status check_track(wk_error *error, const char *name, const wake_track *track) {
    int32_t ease; // an enum may hold anything, so it is not read as one
    memcpy(&ease, &track->ease, sizeof ease);
    WK_TRY(check_array(error, name, track->keys, track->count));
    WK_TRY(check_within(error, "ease", ease, WAKE_EASE_LINEAR, WAKE_EASE_HOLD));
    for (int32_t i = 0; i < track->count; i++) {
        if (!(track->keys[i].time >= (i ? track->keys[i - 1].time : -1e12) &&
              track->keys[i].time <= 1e12)) {
            return WK_FAIL(error, WAKE_ERROR_VALUE,
                           "%s must have finite times that never fall; key %d is at %g", name,
                           (int)i, track->keys[i].time);
        }
        WK_TRY(check_values(error, name, track->keys[i].value));
    }
    return WAKE_OK;
}

static wake_status check_node_motion(wk_error *error, const wake_prefab_node *node) {
    WK_TRY(check_track(error, "path", &node->path));
    WK_TRY(check_track(error, "rotation", &node->rotation));
    WK_TRY(check_track(error, "scale", &node->scale));
    WK_TRY(check_array(error, "waves", node->waves, node->wave_count));
    for (int32_t i = 0; i < node->wave_count; i++) {
        WK_TRY(wk_check_vector(error, node->waves[i].amplitude, "amplitude"));
        WK_TRY(wk_check_vector(error, node->waves[i].frequency, "frequency"));
        WK_TRY(wk_check_vector(error, node->waves[i].phase, "phase"));
    }
    WK_TRY(wk_check_vector(error, node->position, "position"));
    WK_TRY(wk_check_vector(error, node->velocity, "velocity"));
    WK_TRY(wk_check_vector(error, node->acceleration, "acceleration"));
    WK_TRY(wk_check_vector(error, node->spin, "spin"));
    WK_TRY(check_within(error, "drag", node->drag, 0, 1000));
    WK_TRY(check_within(error, "delay", node->delay, -FARTHEST, FARTHEST));
    WK_TRY(check_within(error, "speed", node->speed, 1e-6, 1e9));
    return node->loop == 0
               ? WAKE_OK
               : check_within(error, "loop", node->loop, SHORTEST_LOOP * node->speed, FARTHEST);
}

static wake_status check_node_copies(wk_error *error, const wake_prefab_node *node) {
    WK_TRY(check_within(error, "count", node->count, 1, WAKE_MAX_PARTS));
    WK_TRY(wk_check_vector(error, node->vary_position, "vary_position"));
    WK_TRY(wk_check_vector(error, node->vary_turn, "vary_turn"));
    WK_TRY(check_within(error, "vary_reach", node->vary_reach, 0, 1));
    WK_TRY(check_within(error, "vary_speed", node->vary_speed, 0, 0.99f));
    WK_TRY(check_within(error, "vary_width", node->vary_width, 0, 1));
    WK_TRY(check_within(error, "vary_delay", node->vary_delay, -FARTHEST, FARTHEST));
    WK_TRY(check_array(error, "tints", node->tints, node->tint_count));
    for (size_t i = 0; i < 4 * (size_t)node->tint_count; i++) {
        WK_TRY(check_within(error, "tints", ((const float *)(const void *)node->tints)[i], 0, 1));
    }
    return WAKE_OK;
}

static wake_kind kind_of_layer(const wk_prefab_input *input, int32_t index) {
    return (wake_kind)wk_id_kind(wk_input_layer(input, index).prototype);
}

static wake_status check_node(wk_error *error, const wk_prefab_input *input, int32_t index) {
    const wake_prefab_node node = wk_input_node(input, index);
    WK_TRY(check_node_motion(error, &node));
    WK_TRY(check_node_copies(error, &node));
    int32_t parent = node.parent;
    for (int32_t depth = 0; parent != WAKE_UNUSED; depth++) {
        WK_TRY(check_within(error, "parent", parent, 0, input->def.node_count - 1));
        if (depth == WAKE_MAX_NESTING) {
            return WK_FAIL(error, WAKE_ERROR_LIMIT,
                           "its parents form a circle, or are over %d deep", WAKE_MAX_NESTING);
        }
        parent = wk_input_node(input, parent).parent;
    }
    WK_TRY(check_within(error, "end_of", node.end_of, WAKE_UNUSED, input->def.layer_count - 1));
    const wake_kind followed = node.end_of < 0 ? WAKE_ROPE : kind_of_layer(input, node.end_of);
    if (!wk_is_effect(followed) || !wk_kind_at(followed)->geometry.end ||
        (node.end_of >= 0 && node.parent >= 0)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "end_of must be a rope, a beam or lightning, on a node with no parent");
    }
    return WAKE_OK;
}

// Each key, times the parameter's default, must be a value that the field takes.
static wake_status check_bound_values(wk_error *error, const wake_binding *binding,
                                      const wake_parameter *parameter, const wk_field *field,
                                      int32_t wanted) {
    for (int32_t i = 0; i < binding->track.count || i == 0; i++) {
        wk_wide keyed = {0, 0, 0, 0}, factor;
        double numbers[4];
        wk_any_def scratch;
        if (binding->track.count) {
            memcpy(&keyed, binding->track.keys[i].value, sizeof keyed);
        }
        memcpy(&factor, parameter->value, sizeof factor);
        const int32_t count = wk_bound_numbers(keyed, binding->track.count ? binding->count : 0,
                                               factor, parameter->count, numbers);
        if (field && parameter->count) {
            wk_field_round(field, numbers, count);
        }
        WK_TRY(field ? wk_field_write(error, field, &scratch, numbers, count)
                     : check_within(error, "its count of numbers", count, wanted, wanted));
    }
    return WAKE_OK;
}

static wake_status check_binding(wake_world *world, const wk_prefab_input *input, wk_ref prototype,
                                 const wake_binding *binding) {
    wk_error *error = &world->error;
    const int32_t index = wk_input_find_parameter(input, binding->parameter);
    WK_TRY(check_track(error, "track", &binding->track));
    if (!binding->field || (!binding->parameter && !binding->track.count)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "a binding needs a field, and a track or a parameter");
    }
    WK_TRY(binding->track.count ? check_within(error, "count", binding->count, 1, 4) : WAKE_OK);
    if (binding->parameter && index < 0) {
        return wk_fail_unknown(error, "parameter", binding->parameter, NULL, 0);
    }
    wake_parameter parameter = {0};
    if (index >= 0) {
        parameter = wk_input_parameter(input, index);
    }
    if (prototype.kind == WAKE_PREFAB) {
        const wk_prefab *nested = wk_prefab_at(world, prototype.index);
        const int32_t target = wk_find_parameter(world, nested, binding->field);
        return target < 0 ? wk_refuse_parameter(world, nested, binding->field)
                          : check_bound_values(error, binding, &parameter, NULL,
                                               wk_parameter_at(world, nested, target)->count);
    }
    const int32_t row = wake_field_find(prototype.kind, binding->field);
    if (row < 0) {
        return wk_fail_unknown(error, "field", binding->field, NULL, 0);
    }
    const wk_field *field = wk_field_at(prototype.kind, row);
    if (field->max_count > 4 || field->type == WAKE_FIELD_CHOICE ||
        field->type == WAKE_FIELD_TEXTURE) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "%s cannot have keys or a parameter", field->name);
    }
    return check_bound_values(error, binding, &parameter, field, 0);
}

// Adds the parts of `copies` instances. The sum also bounds the time that this takes.
static wake_status add_nested_parts(wake_world *world, wake_prefab id, wake_prefab self,
                                    int32_t depth, double copies, double *parts) {
    if (id == self || depth == WAKE_MAX_NESTING) {
        return WK_FAIL(&world->error, WAKE_ERROR_LIMIT,
                       "the prefab would contain itself, or others over %d deep", WAKE_MAX_NESTING);
    }
    if (!wk_holds(world, id) || *parts > WAKE_MAX_PARTS) {
        return WAKE_OK;
    }
    const wk_prefab *prefab = wk_prefab_at(world, wk_id_index(id));
    *parts += copies * ((double)prefab->copy_count + prefab->part_count);
    for (int32_t i = 0; i < prefab->layer_count; i++) {
        const wk_layer *layer = wk_layer_at(world, prefab, i);
        const uint32_t count = wk_node_at(world, prefab, layer->node)->count;
        WK_TRY(layer->nested
                   ? add_nested_parts(world, layer->nested, self, depth + 1, copies * count, parts)
                   : WAKE_OK);
    }
    return WAKE_OK;
}

static wake_status check_layer(wake_world *world, const wk_prefab_input *input, int32_t index,
                               wake_prefab self, double *parts) {
    wk_error *error = &world->error;
    const wake_prefab_layer layer = wk_input_layer(input, index);
    const int32_t last_node = input->def.node_count - 1;
    wk_ref prototype;
    WK_TRY(wk_look_up(wk_is_nested(&layer) ? world : input->prototype_world, error, layer.prototype,
                      WK_ANY_EFFECT | WK_KIND(WAKE_COLLIDER) | WK_KIND(WAKE_PREFAB), &prototype));
    WK_TRY(check_within(error, "node", layer.node, 0, last_node));
    WK_TRY(check_within(error, "from_node", layer.from_node, WAKE_UNUSED, last_node));
    WK_TRY(check_within(error, "to_node", layer.to_node, WAKE_UNUSED, last_node));
    WK_TRY(check_within(error, "source", layer.source, WAKE_UNUSED, input->def.layer_count - 1));
    WK_TRY(check_track(error, "from", &layer.from));
    WK_TRY(check_track(error, "to", &layer.to));
    WK_TRY(check_array(error, "bindings", layer.bindings, layer.binding_count));
    for (int32_t i = 0; i < layer.binding_count; i++) {
        WK_TRY(check_binding(world, input, prototype, &layer.bindings[i]));
    }
    const double copies = wk_input_node(input, layer.node).count;
    *parts += fmax(copies, 1);
    return wk_is_nested(&layer)
               ? add_nested_parts(world, layer.prototype, self, 1, fmax(copies, 1), parts)
               : WAKE_OK;
}

static wake_status check_parameter(wk_error *error, const wk_prefab_input *input, int32_t index) {
    const wake_parameter parameter = wk_input_parameter(input, index);
    if (!parameter.name || strcmp(parameter.name, "emitting") == 0 ||
        wk_input_find_parameter(input, parameter.name) != index) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "it needs a name of its own, and not \"emitting\"");
    }
    WK_TRY(check_within(error, "count", parameter.count, 1, 4));
    return check_values(error, "value", parameter.value);
}

// Puts the array's name and the index before the error message.
static wake_status locate(wk_error *error, const char *array, int32_t index, wake_status status) {
    if (status != WAKE_OK) {
        const wk_error reason = *error;
        wk_describe(error, status, "%s[%d]: %.280s", array, (int)index, reason.text);
    }
    return status;
}

static wake_status check_items(wake_world *world, const wk_prefab_input *input, wake_prefab self) {
    wk_error *error = &world->error;
    double parts = 0;
    for (int32_t i = 0; i < input->def.parameter_count; i++) {
        WK_TRY(locate(error, "parameters", i, check_parameter(error, input, i)));
    }
    for (int32_t i = 0; i < input->def.layer_count; i++) {
        WK_TRY(locate(error, "layers", i, check_layer(world, input, i, self, &parts)));
    }
    for (int32_t i = 0; i < input->def.node_count; i++) {
        WK_TRY(locate(error, "nodes", i, check_node(error, input, i)));
        parts += wk_input_node(input, i).count;
    }
    return parts <= WAKE_MAX_PARTS
               ? WAKE_OK
               : WK_FAIL(error, WAKE_ERROR_LIMIT,
                         "an instance has at most %d copies of nodes and layers", WAKE_MAX_PARTS);
}

wake_status wk_input_read(wake_world *world, wk_prefab_input *input, const wake_prefab_def *theirs,
                          wake_prefab self) {
    wk_error *error = &world->error;
    wake_prefab_def *def = &input->def;
    memset(def, 0, sizeof *def);
    WK_TRY(wk_sized_read(error, def, sizeof *def, theirs, "wake_prefab_def"));
    input->prototype_world = def->prototype_world ? def->prototype_world : world;
    WK_TRY(check_sized_array(error, "nodes", def->nodes, def->node_count, WAKE_MAX_PARTS));
    WK_TRY(check_sized_array(error, "layers", def->layers, def->layer_count, WAKE_MAX_PARTS));
    WK_TRY(check_sized_array(error, "parameters", def->parameters, def->parameter_count,
                             WAKE_MAX_PARAMETERS));
    WK_TRY(check_within(error, "duration", def->duration, 0, FARTHEST));
    WK_TRY(check_within(error, "step_rate", def->step_rate, 0, 10000));
    return check_items(world, input, self);
}

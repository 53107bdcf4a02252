// The parameters of an instance, which are its fields.
#include "prefab/instance.h"

#include <string.h>

void wk_reset_parameters(wake_world *world, uint32_t index) {
    const wk_prefab *prefab = wk_prefab_of(world, index);
    wk_instance_at(world, index)->given = 0;
    for (int32_t i = 0; i < prefab->parameter_count; i++) {
        wk_values_of(world, index)[i] = wk_parameter_at(world, prefab, i)->value;
    }
}

// Where a field has no keys, a value that it would refuse is an error, and is not clamped.
static wake_status check_parameter_uses(wake_world *world, const wk_prefab *prefab,
                                        int32_t parameter, wk_wide value) {
    const wk_parameter *declared = wk_parameter_at(world, prefab, parameter);
    for (int32_t i = 0; i < prefab->layer_count; i++) {
        const wk_layer *layer = wk_layer_at(world, prefab, i);
        for (int32_t k = 0; !layer->nested && k < layer->binding_count; k++) {
            const wk_binding *binding = wk_binding_at(world, prefab, layer, k);
            if (binding->parameter != parameter || binding->track.count > 1) {
                continue;
            }
            double numbers[4];
            wk_any_def scratch;
            wk_error reason;
            const int32_t count = wk_bound_numbers(
                wk_keys_at(world, prefab, binding->track, wk_moment_at(0, WK_AFTER)),
                binding->count, value, declared->count, numbers);
            const wk_field *field = wk_field_at(layer->kind, binding->field);
            wk_field_round(field, numbers, count);
            if (wk_field_write(&reason, field, &scratch, numbers, count) != WAKE_OK) {
                return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "parameter \"%.60s\": %.230s",
                               wk_text_at(world, prefab, declared->name), reason.text);
            }
        }
    }
    return WAKE_OK;
}

wake_status wk_set_parameter(wake_world *world, uint32_t index, int32_t parameter,
                             const double *values, int32_t count) {
    const wk_prefab *prefab = wk_prefab_of(world, index);
    if (parameter < 0 || parameter >= prefab->parameter_count) {
        return WK_FAIL(&world->error, WAKE_ERROR_NAME, "index is %d, but there are %d parameters",
                       (int)parameter, (int)prefab->parameter_count);
    }
    const wk_parameter *declared = wk_parameter_at(world, prefab, parameter);
    double numbers[4] = {0, 0, 0, 0};
    bool is_good = values && count == declared->count;
    for (int32_t i = 0; is_good && i < count; i++) {
        numbers[i] = values[i];
        is_good = fabs(values[i]) <= 1e18;
    }
    if (!is_good) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE,
                       "parameter \"%.60s\" takes %d finite number%s",
                       wk_text_at(world, prefab, declared->name), (int)declared->count,
                       declared->count == 1 ? "" : "s");
    }
    const wk_wide value = wk_wide_of(numbers[0], numbers[1], numbers[2], numbers[3]);
    WK_TRY(check_parameter_uses(world, prefab, parameter, value));
    wk_values_of(world, index)[parameter] = value;
    wk_instance_at(world, index)->given |= 1u << parameter;
    return wk_replay(world, index, true);
}

// `parameter` is set to WAKE_UNUSED for "emitting".
static wake_status name_parameter(wake_world *world, uint32_t index, const char *name,
                                  int32_t *parameter) {
    if (!name) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "name is a null pointer");
    }
    *parameter = wk_find_parameter(world, wk_prefab_of(world, index), name);
    return *parameter >= 0 || strcmp(name, "emitting") == 0
               ? WAKE_OK
               : wk_refuse_parameter(world, wk_prefab_of(world, index), name);
}

wake_status wk_set_parameter_named(wake_world *world, uint32_t index, const char *name,
                                   const double *values, int32_t count) {
    int32_t parameter;
    WK_TRY(name_parameter(world, index, name, &parameter));
    if (parameter >= 0) {
        return wk_set_parameter(world, index, parameter, values, count);
    }
    if (!values || count != 1 || (values[0] != 0 && values[0] != 1)) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "emitting takes 0 or 1");
    }
    return wk_instance_emit(world, index, values[0] == 1);
}

wake_status wk_get_parameter_named(wake_world *world, uint32_t index, const char *name,
                                   double *numbers, int32_t *count, const char **word) {
    int32_t parameter;
    WK_TRY(name_parameter(world, index, name, &parameter));
    if (parameter >= 0) {
        *count = wk_parameter_at(world, wk_prefab_of(world, index), parameter)->count;
        *word = NULL;
        memcpy(numbers, wk_values_of(world, index) + parameter, sizeof(wk_wide));
        return WAKE_OK;
    }
    const wk_instance *instance = wk_instance_at(world, index);
    const bool emits = instance->emitting && !instance->retired;
    *count = 1;
    *word = emits ? "true" : "false";
    numbers[0] = emits;
    return WAKE_OK;
}

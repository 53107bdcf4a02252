// Applying and listing presets. The presets themselves are in presets.c and
// material_presets.c.
#include "fields/preset.h"

#include "base/sized.h"

wake_status wk_settings_apply(wk_error *error, const wk_setting *settings, wake_space space,
                              wake_kind kind, void *def) {
    for (const wk_setting *setting = settings; setting->field; setting++) {
        const wk_field *field = wk_fields_find(wk_fields_of(kind), setting->field);
        if (!field || (setting->only_particles && kind != WAKE_PARTICLES)) {
            continue;
        }
        if (setting->word) {
            WK_TRY(wk_field_write_word(error, field, space, def, setting->word));
        } else {
            double numbers[WAKE_MAX_NUMBERS];
            const float *given = setting->list ? setting->list : setting->numbers;
            int32_t first = setting->per_space && space == WAKE_3D ? setting->count : 0;
            for (int32_t i = 0; i < setting->count; i++) {
                numbers[i] = given[first + i];
            }
            WK_TRY(wk_field_write(error, field, def, numbers, setting->count));
        }
    }
    return WAKE_OK;
}

int32_t wake_preset_count(void) {
    int32_t count = 0;
    while (wk_preset_at(count)) {
        count++;
    }
    return count;
}

wake_status wake_preset_at(int32_t index, wake_preset *preset) {
    const wk_preset *row = wk_preset_at(index);
    if (!row) {
        return WAKE_ERROR_VALUE;
    }
    wake_preset out = {sizeof out, row->kind, row->name, row->help};
    return wk_sized_write(NULL, preset, &out, sizeof out, "wake_preset");
}

// Gives each style with a material one row of a mesh's table.
#include "view/material_table.h"

#include "sim/style_slot.h"

#include <string.h>

typedef struct material_place {
    uint32_t edit; // of the style, which may change before a line is added; 0 matches none
    uint32_t row;
} material_place;

bool wk_material_table_use(wk_material_table *table, const wk_allocator *allocator,
                           const wake_world *world, uint32_t style) {
    const uint32_t styles = world->state.pools[WAKE_STYLE].count;
    if (WK_UNLIKELY(table->known_styles < styles)) {
        if (!wk_buffer_fit(&table->places, allocator, styles, sizeof(material_place))) {
            return false;
        }
        memset(WK_ITEMS(material_place, table->places) + table->known_styles, 0,
               (styles - table->known_styles) * sizeof(material_place));
        table->known_styles = styles;
    }
    material_place *place = WK_ITEMS(material_place, table->places) + style;
    const uint32_t edit = wk_style_slot_at(world, style)->edit;
    if (place->edit != edit && table->count == WAKE_MAX_MATERIALS) {
        table->overflowed = true;
        place->row = table->count - 1;
    } else if (place->edit != edit) {
        if (!wk_buffer_fit(&table->rows, allocator, table->count + 1, sizeof(wake_material))) {
            return false;
        }
        wake_material *row = WK_ITEMS(wake_material, table->rows) + table->count;
        *row = wk_style_at(world, style)->material;
        wk_material_scroll(row, &wk_style_at(world, style)->def, wk_now(world));
        place->edit = edit;
        place->row = table->count++;
    }
    table->current = place->row;
    return true;
}

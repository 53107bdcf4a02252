// Gives each style with a material a row of a mesh's table, or one for each time if it scrolls.
#include "view/material_table.h"

#include "sim/style_slot.h"

#include <string.h>

#define NO_ROW UINT32_MAX

// What a row was made from. A style may be edited before a line is added.
typedef struct row_source {
    uint32_t style, edit;
    uint32_t earlier; // another row of the same style
    int64_t tick;
} row_source;

// A style's newest row may be left from an earlier build, so it is valid only if that row names the
// same style.
static uint32_t newest_row(const wk_material_table *table, uint32_t style) {
    const uint32_t row = WK_ITEMS(uint32_t, table->newest)[style];
    return row < table->count && WK_ITEMS(row_source, table->sources)[row].style == style ? row
                                                                                          : NO_ROW;
}

bool wk_material_table_use(wk_material_table *table, const wk_allocator *allocator,
                           const wake_world *world, uint32_t style, int64_t tick) {
    const uint32_t styles = world->state.pools[WAKE_STYLE].count;
    if (WK_UNLIKELY(table->known_styles < styles)) {
        if (!wk_buffer_fit(&table->newest, allocator, styles, sizeof(uint32_t))) {
            return false;
        }
        memset(WK_ITEMS(uint32_t, table->newest) + table->known_styles, 0,
               (styles - table->known_styles) * sizeof(uint32_t));
        table->known_styles = styles;
    }
    const wake_style_def *def = &wk_style_at(world, style)->def;
    const row_source wanted = {style, wk_style_slot_at(world, style)->edit,
                               newest_row(table, style),
                               def->noise_scroll.x != 0 || def->noise_scroll.y != 0 ? tick : 0};
    for (table->current = wanted.earlier; table->current != NO_ROW;) {
        const row_source *source = WK_ITEMS(row_source, table->sources) + table->current;
        if (source->edit == wanted.edit && source->tick == wanted.tick) {
            return true;
        }
        table->current = source->earlier;
    }
    table->current = table->count ? table->count - 1 : 0;
    if (table->count == WAKE_MAX_MATERIALS) {
        table->overflowed = true;
        return true;
    }
    if (!wk_buffer_fit(&table->rows, allocator, table->count + 1, sizeof(wake_material)) ||
        !wk_buffer_fit(&table->sources, allocator, table->count + 1, sizeof wanted)) {
        return false;
    }
    table->current = WK_ITEMS(uint32_t, table->newest)[style] = table->count++;
    WK_ITEMS(row_source, table->sources)[table->current] = wanted;
    wake_material *row = WK_ITEMS(wake_material, table->rows) + table->current;
    *row = wk_style_at(world, style)->material;
    wk_material_scroll(row, def, wk_seconds(tick));
    return true;
}

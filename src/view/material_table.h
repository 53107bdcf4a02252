// The table of the materials that a build has used.
#ifndef WK_MATERIAL_TABLE_H
#define WK_MATERIAL_TABLE_H

#include "sim/state.h"

typedef struct wk_material_table {
    wk_buffer rows, sources;
    wk_buffer newest; ///< for each style, its last row
    uint32_t count, known_styles;
    uint32_t current; ///< the row of the effect that is being placed
    bool overflowed;  ///< past WAKE_MAX_MATERIALS, styles were given the last row
} wk_material_table;

static inline void wk_material_table_empty(wk_material_table *table) {
    table->count = table->current = 0;
    table->overflowed = false;
}

/// Finds or adds a style's row, and makes it current. False if memory was refused.
bool wk_material_table_use(wk_material_table *table, const wk_allocator *allocator,
                           const wake_world *world, uint32_t style, int64_t tick);

#endif

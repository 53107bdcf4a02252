// Pack: how the columns of a block become the words of the caller's buffers, and rows become
// triangles. It depends only on the layout and on a stroke's form, so each is worked out once.
#ifndef WK_PACKER_H
#define WK_PACKER_H

#include "base/simd/names.h"
#include "mesh/stroke.h"

/// Rows are expanded and packed this many at a time, so that their columns stay in the L1 cache.
#define WK_BLOCK_ROWS 128

/// Floats from one column of a block to the next, and from one rail to the next.
#define WK_COLUMN_STRIDE ((size_t)WK_BLOCK_ROWS + WK_MAX_LANES)
#define WK_RAIL_STRIDE (WK_COLUMN_COUNT * WK_COLUMN_STRIDE)

/// Consecutive words of a row of vertices in one buffer.
typedef struct wk_span {
    uint32_t buffer;
    uint32_t row_words;    ///< from one row to the next
    uint32_t first, count; ///< words
} wk_span;

/// Indices that repeat, each time for vertices further on. `count` is a multiple of three vectors,
/// and the table runs on for one more.
typedef struct wk_pattern {
    const uint32_t *indices;
    uint32_t count, advance;
} wk_pattern;

typedef struct wk_packer {
    uint32_t rails;
    bool is_sprite, has_material;
    bool is_fused;     ///< two rails of the default vertex, which one loop expands and packs
    uint64_t per_rail; ///< the columns that each rail has of its own. The rest are on rail 0.
    uint32_t span_count;
    const wk_span *spans;
    const uint32_t *sources; ///< for each word of each span, its column's place in a block
    wk_pattern strip, fan;
    const wake_vec2 *circle; ///< the cosine and sine of each rail, for a tube
    wk_buffer buffer;
} wk_packer;

typedef struct wk_packers {
    wk_buffer all;
    uint32_t count;
} wk_packers;

/// Sets stroke->packer, and makes that packer if it is new. False if memory was refused.
bool wk_choose_packer(wk_packers *packers, const wk_allocator *allocator, wk_stroke *stroke);
void wk_packers_free(wk_packers *packers, const wk_allocator *allocator);

/// A blade whose edges differ in colour.
static inline bool wk_has_edge_colors(const wk_stroke *stroke) {
    const wake_blade_def *blade = stroke->rows->traits.blade;
    return blade && !(wk_is_white(blade->base_color) && wk_is_white(blade->tip_color));
}

// A fan is a row for its hub, and a row at each end of each step. Where the stroke has no vertex on
// its centre line, one more triangle joins the hub to its end.

static inline uint32_t wk_fan_indices(uint32_t rails, uint32_t fans, uint32_t rows) {
    return (rails == 3 ? 0 : 3) * fans + (rails == 4 ? 18 : 6) * (rows - 2 * fans);
}

#endif

// The caller's vertex layout, as the 32-bit words that each of its buffers takes.
#ifndef WK_LAYOUT_H
#define WK_LAYOUT_H

#include "base/error.h"

/// The numbers that a vertex can have. Expanding fills a column of each that the layout wants.
enum {
    WK_VALUE_POSITION,
    WK_VALUE_U = WK_VALUE_POSITION + 3,
    WK_VALUE_V,
    WK_VALUE_COLOR, // four floats, or all four bytes in the first
    WK_VALUE_NORMAL = WK_VALUE_COLOR + 4,
    WK_VALUE_TANGENT = WK_VALUE_NORMAL + 3,
    WK_VALUE_AGE = WK_VALUE_TANGENT + 3,
    WK_VALUE_DISTANCE,
    WK_VALUE_ACROSS, // the members of wake_vertex_detail
    WK_VALUE_HALF_WIDTH,
    WK_VALUE_ALONG,
    WK_VALUE_FACING,
    WK_VALUE_FROM_HEAD,
    WK_VALUE_FROM_TAIL,
    WK_VALUE_V_MIN,
    WK_VALUE_V_MAX,
    WK_VALUE_LAID, // the four words of wake_vertex_material
    WK_VALUE_LIFE,
    WK_VALUE_SIDE,
    WK_VALUE_ROW,
    WK_VALUE_PREVIOUS,
    WK_VALUE_COUNT = WK_VALUE_PREVIOUS + 3,
    WK_MOST_ENCODINGS = 7,
    WK_COLUMN_COUNT = WK_VALUE_COUNT + WK_MOST_ENCODINGS ///< encoded words follow the values
};

/// A mask of `count` values.
#define WK_VALUES(first, count) ((((uint64_t)1 << (count)) - 1) << (first))

/// How one word is made from a pair of values.
typedef struct wk_encoding {
    wake_vertex_format format;
    uint32_t value;   ///< the first
    uint32_t padding; ///< the upper half of the word, if the pair has only one value
    bool is_padded;
} wk_encoding;

typedef struct wk_word {
    uint16_t buffer, offset; ///< the offset is in words
    uint32_t column;
} wk_word;

typedef struct wk_layout {
    wake_mesh_def def;
    uint64_t values;        ///< a bit for each that is wanted
    uint32_t buffers;       ///< a bit for each that is in use
    bool is_native;         ///< it is an array of wake_vertex, and perhaps one of each other stream
    bool carries_materials; ///< it has that stream, and there is memory for it
    uint32_t word_count, encoding_count;
    wk_word words[WK_VALUE_COUNT]; ///< by buffer, then by offset
    wk_encoding encodings[WK_MOST_ENCODINGS];
} wk_layout;

/// Checks a def, and takes it apart.
wake_status wk_layout_compile(wk_error *error, wk_layout *layout, const wake_mesh_def *def);

static inline bool wk_layout_wants(const wk_layout *layout, uint32_t value) {
    return layout->values >> value & 1;
}

static inline bool wk_layout_uses(const wk_layout *layout, int32_t buffer) {
    return layout->buffers >> buffer & 1;
}

#endif

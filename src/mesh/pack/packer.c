// Works out the packer for each form of stroke.
#include "mesh/pack/packer.h"

#include <string.h>

// A strip's pattern covers this many rows, so that it is whole vectors of any width.
#define PATTERN_ROWS WK_MAX_LANES

// The table has these extra rows, so that a vector load may start at any index of the pattern.
#define SPARE_ROWS (WK_MAX_LANES / 6 + 1)

static uint64_t values_per_rail(const wk_stroke *stroke) {
    uint64_t values = WK_VALUES(WK_VALUE_POSITION, 3) | WK_VALUES(WK_VALUE_V, 1) |
                      WK_VALUES(WK_VALUE_PREVIOUS, 3);
    if (stroke->shape == WK_SHAPE_SPRITE) {
        return values | WK_VALUES(WK_VALUE_U, 1) |
               (wk_has_material(stroke->plan->style)
                    ? WK_VALUES(WK_VALUE_ACROSS, 1) | WK_VALUES(WK_VALUE_FROM_HEAD, 2)
                    : 0);
    }
    values |= WK_VALUES(WK_VALUE_ACROSS, 1);
    if (stroke->shape == WK_SHAPE_TUBE) {
        return values | WK_VALUES(WK_VALUE_NORMAL, 3) | WK_VALUES(WK_VALUE_FACING, 1) |
               WK_VALUES(WK_VALUE_SIDE, 1);
    }
    if (stroke->pass->is_soft || wk_has_edge_colors(stroke)) {
        values |= WK_VALUES(WK_VALUE_COLOR, 4);
    }
    if (wk_path_has(stroke->rows, WK_MIN_ARM)) {
        values |= WK_VALUES(WK_VALUE_U, 1) | WK_VALUES(WK_VALUE_FROM_HEAD, 2) |
                  WK_VALUES(WK_VALUE_LAID, 1);
    }
    return values;
}

static uint32_t *put_triangle(uint32_t *to, uint32_t a, uint32_t b, uint32_t c) {
    to[0] = a;
    to[1] = b;
    to[2] = c;
    return to + 3;
}

// From the edge between vertex a and the next, to the edge between c and the next.
static uint32_t *put_quad(uint32_t *to, uint32_t a, uint32_t c) {
    return put_triangle(put_triangle(to, a, a + 1, c), c, a + 1, c + 1);
}

static uint32_t *make_strip_pattern(wk_packer *packer, uint32_t *to) {
    const uint32_t rails = packer->rails, *first = to, quads = packer->is_sprite ? 1 : rails - 1;
    for (uint32_t row = 0; row < (PATTERN_ROWS + SPARE_ROWS) * rails; row += rails) {
        for (uint32_t rail = 0; rail < quads; rail++) {
            to = put_quad(to, row + rail, row + rail + (packer->is_sprite ? 2 : rails));
        }
    }
    const wk_pattern pattern = {first, PATTERN_ROWS * 6 * quads, PATTERN_ROWS * rails};
    packer->strip = pattern;
    return to;
}

static void make_fan_pattern(wk_packer *packer, uint32_t *to) {
    const uint32_t rails = packer->rails, *first = to;
    const uint32_t hub = rails > 2, low = rails == 4, high = rails - 1 - low;
    // The hub lies a little way out, behind a triangle of its own, so that no T-junction sparkles.
    if (rails != 3) {
        to = put_triangle(to, rails + low, rails + high, hub);
    }
    for (uint32_t row = rails; row <= WK_MOST_CAP_STEPS * rails; row += rails) {
        to = put_triangle(to, row + low, hub, row + rails + low);
        to = put_triangle(to, hub, row + high, row + rails + high);
        if (rails == 4) {
            to = put_quad(put_quad(to, row, row + rails), row + high, row + rails + high);
        }
    }
    const wk_pattern pattern = {first, UINT32_MAX, 0}; // it never repeats
    packer->fan = pattern;
}

static void make_spans(wk_packer *packer, const wk_layout *layout, wk_span *spans,
                       uint32_t *sources) {
    packer->spans = spans;
    packer->sources = sources;
    wk_span *span = NULL;
    for (uint32_t buffer = 0; buffer < WAKE_MAX_BUFFERS; buffer++) {
        const uint32_t stride = layout->def.strides[buffer] / 4;
        for (uint32_t i = 0; i < packer->rails * layout->word_count; i++) {
            const wk_word *word = &layout->words[i % layout->word_count];
            const uint32_t rail = i / layout->word_count, offset = rail * stride + word->offset;
            if (word->buffer != buffer ||
                (!packer->has_material && (WK_VALUES(WK_VALUE_LAID, 4) >> word->column & 1))) {
                continue;
            }
            if (!span || span->buffer != buffer || span->first + span->count != offset) {
                const wk_span next = {buffer, packer->rails * stride, offset, 0};
                span = &spans[packer->span_count++];
                *span = next;
            }
            span->count++;
            *sources++ = (uint32_t)((packer->per_rail >> word->column & 1) * rail * WK_RAIL_STRIDE +
                                    word->column * WK_COLUMN_STRIDE);
        }
    }
}

static void make_circle(wk_packer *packer, wake_vec2 *circle) {
    const uint32_t sides = packer->rails - 1;
    for (uint32_t rail = 0; rail <= sides; rail++) {
        circle[rail].x = wk_cosine((double)(rail % sides) / sides);
        circle[rail].y = wk_sine((double)(rail % sides) / sides);
    }
    packer->circle = circle;
}

static bool make_packer(wk_packer *packer, const wk_allocator *allocator, const wk_layout *layout) {
    const size_t words = (size_t)packer->rails * layout->word_count;
    const size_t indices = (size_t)(PATTERN_ROWS + SPARE_ROWS) * 6 * packer->rails +
                           wk_fan_indices(4, 1, WK_MOST_CAP_STEPS + 2) + WK_MAX_LANES;
    if (!wk_scratch_fit(&packer->buffer, allocator,
                        indices * sizeof(uint32_t) + packer->rails * sizeof(wake_vec2) +
                            words * (sizeof(wk_span) + sizeof(uint32_t)),
                        1)) {
        return false;
    }
    for (uint32_t i = 0; i < layout->encoding_count; i++) {
        const uint64_t sources =
            WK_VALUES(layout->encodings[i].value, layout->encodings[i].is_padded ? 1 : 2);
        packer->per_rail |= packer->per_rail & sources ? WK_VALUES(WK_VALUE_COUNT + i, 1) : 0;
    }
    uint32_t *patterns = WK_ITEMS(uint32_t, packer->buffer);
    uint32_t *fan = make_strip_pattern(packer, patterns);
    if (packer->rails <= 4) {
        make_fan_pattern(packer, fan);
    }
    wk_span *spans = (wk_span *)(void *)(patterns + indices + words);
    make_spans(packer, layout, spans, patterns + indices);
    make_circle(packer, (wake_vec2 *)(void *)(spans + words));
    return true;
}

bool wk_choose_packer(wk_packers *packers, const wk_allocator *allocator, wk_stroke *stroke) {
    const uint64_t per_rail = values_per_rail(stroke);
    for (stroke->packer = 0; stroke->packer < packers->count; stroke->packer++) {
        const wk_packer *known = WK_ITEMS(wk_packer, packers->all) + stroke->packer;
        if (known->rails == stroke->rails && known->has_material == stroke->plan->writes_material &&
            known->is_sprite == (stroke->shape == WK_SHAPE_SPRITE) &&
            (known->per_rail & WK_VALUES(0, WK_VALUE_COUNT)) == per_rail) {
            return true;
        }
    }
    if (!wk_buffer_fit(&packers->all, allocator, packers->count + 1, sizeof(wk_packer))) {
        return false;
    }
    wk_packer *packer = WK_ITEMS(wk_packer, packers->all) + packers->count;
    memset(packer, 0, sizeof *packer);
    packer->rails = stroke->rails;
    packer->is_sprite = stroke->shape == WK_SHAPE_SPRITE;
    packer->has_material = stroke->plan->writes_material;
    packer->is_fused = stroke->plan->layout->is_native && stroke->rails == 2 &&
                       !(per_rail & WK_VALUES(WK_VALUE_COLOR, 1));
    packer->per_rail = per_rail;
    const bool made = make_packer(packer, allocator, stroke->plan->layout);
    packers->count += made;
    return made;
}

void wk_packers_free(wk_packers *packers, const wk_allocator *allocator) {
    for (uint32_t i = 0; i < packers->count; i++) {
        wk_buffer_free(&WK_ITEMS(wk_packer, packers->all)[i].buffer, allocator);
    }
    wk_buffer_free(&packers->all, allocator);
}

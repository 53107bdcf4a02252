// Checks the caller's vertex layout, and takes it apart into words.
#include "mesh/pack/layout.h"

#include <string.h>

#define LONGEST_STRIDE 1024
#define HALF_ONE 0x3C00

typedef struct attribute_use {
    const char *name;
    wake_attribute at;
    uint32_t value, count;
    wake_vertex_format format;
    uint32_t padding; // after an odd number of 16-bit values
    bool as_bytes;
} attribute_use;

static uint32_t words_of(const attribute_use *use) {
    return use->as_bytes ? 1 : use->format == WAKE_FORMAT_FLOAT ? use->count : (use->count + 1) / 2;
}

// `uses` are the attributes up to this one.
static wake_status check_attribute(wk_error *error, const wake_mesh_def *def,
                                   const attribute_use *uses, int32_t index) {
    const attribute_use *use = &uses[index];
    if (use->at.buffer < 0 || use->at.buffer >= WAKE_MAX_BUFFERS) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "%s.buffer must be from 0 to %d, or WAKE_UNUSED",
                       use->name, WAKE_MAX_BUFFERS - 1);
    }
    const uint32_t stride = def->strides[use->at.buffer], bytes = 4 * words_of(use);
    if (stride > LONGEST_STRIDE || stride % 4 || use->at.offset % 4 ||
        (uint64_t)use->at.offset + bytes > stride) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "%s takes %u bytes at offset %u, which must fit strides[%d] (%u, at most "
                       "%d), both multiples of 4",
                       use->name, (unsigned)bytes, (unsigned)use->at.offset, (int)use->at.buffer,
                       (unsigned)stride, LONGEST_STRIDE);
    }
    for (const attribute_use *other = uses; other < use; other++) {
        if (other->at.buffer == use->at.buffer && other->at.offset < use->at.offset + bytes &&
            use->at.offset < other->at.offset + 4 * words_of(other)) {
            return WK_FAIL(error, WAKE_ERROR_VALUE, "%s overlaps %s", use->name, other->name);
        }
    }
    return WAKE_OK;
}

static wake_status check_options(wk_error *error, const wake_mesh_def *def) {
    if (def->position_floats != 2 && def->position_floats != 3) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "position_floats must be 2 or 3");
    }
    if (def->index_bytes != 2 && def->index_bytes != 4) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "index_bytes must be 2 or 4");
    }
    if (!(def->edge_margin >= 0 && def->edge_margin <= 64)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "edge_margin must be from 0 to 64 pixels");
    }
    if ((uint32_t)def->position_format > WAKE_FORMAT_HALF) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "position_format must be float or half");
    }
    if ((uint32_t)def->uv_format > WAKE_FORMAT_SNORM16) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "uv_format must be float, half, unorm16 or snorm16");
    }
    if ((uint32_t)def->normal_format > WAKE_FORMAT_SNORM16 ||
        def->normal_format == WAKE_FORMAT_UNORM16) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "normal_format must be float, half or snorm16");
    }
    if (def->material.buffer != WAKE_UNUSED && def->detail.buffer == WAKE_UNUSED) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "material needs detail as well");
    }
    return WAKE_OK;
}

static void add_word(wk_layout *layout, wk_word word) {
    WK_ASSERT(layout->word_count < WK_VALUE_COUNT);
    wk_word *at = layout->words + layout->word_count++;
    for (; at > layout->words && (at[-1].buffer > word.buffer ||
                                  (at[-1].buffer == word.buffer && at[-1].offset > word.offset));
         at--) {
        *at = at[-1];
    }
    *at = word;
}

static void add_attribute(wk_layout *layout, const attribute_use *use) {
    layout->values |= WK_VALUES(use->value, use->count);
    layout->buffers |= 1u << use->at.buffer;
    for (uint32_t i = 0; i < words_of(use); i++) {
        wk_word word = {(uint16_t)use->at.buffer, (uint16_t)(use->at.offset / 4 + i),
                        use->value + i};
        if (use->format != WAKE_FORMAT_FLOAT) {
            const wk_encoding encoding = {use->format, use->value + 2 * i, use->padding << 16,
                                          2 * i + 1 == use->count};
            WK_ASSERT(layout->encoding_count < WK_MOST_ENCODINGS);
            word.column = WK_VALUE_COUNT + layout->encoding_count;
            layout->encodings[layout->encoding_count++] = encoding;
        }
        add_word(layout, word);
    }
}

static bool is_native(const wk_layout *layout) {
    const wake_mesh_def *def = &layout->def;
    const uint32_t columns[] = {
        WK_VALUE_POSITION, WK_VALUE_POSITION + 1, WK_VALUE_POSITION + 2, WK_VALUE_U,
        WK_VALUE_V,        WK_VALUE_COLOR};
    const bool has_details = wk_layout_wants(layout, WK_VALUE_ACROSS);
    const bool has_materials = wk_layout_wants(layout, WK_VALUE_LAID);
    bool native =
        layout->word_count == 6u + (has_details ? 8 : 0) + (has_materials ? 4 : 0) &&
        !def->float_color && !wk_layout_wants(layout, WK_VALUE_PREVIOUS) &&
        (!has_materials || def->strides[def->material.buffer] == sizeof(wake_vertex_material)) &&
        (!has_details ||
         (def->detail.buffer == 1 && def->strides[1] == sizeof(wake_vertex_detail)));
    for (int32_t i = 0; native && i < WK_COUNT(columns); i++) {
        native = layout->words[i].buffer == 0 && layout->words[i].column == columns[i];
    }
    return native && def->strides[0] == sizeof(wake_vertex);
}

wake_status wk_layout_compile(wk_error *error, wk_layout *layout, const wake_mesh_def *def) {
    WK_TRY(check_options(error, def));
    const wake_vertex_format floats = WAKE_FORMAT_FLOAT;
    const attribute_use uses[] = {
        {"position", def->position, WK_VALUE_POSITION, (uint32_t)def->position_floats,
         def->position_format, HALF_ONE, false},
        {"uv", def->uv, WK_VALUE_U, 2, def->uv_format, 0, false},
        {"color", def->color, WK_VALUE_COLOR, 4, floats, 0, !def->float_color},
        {"normal", def->normal, WK_VALUE_NORMAL, 3, def->normal_format, 0, false},
        {"tangent", def->tangent, WK_VALUE_TANGENT, 3, def->normal_format, 0, false},
        {"age", def->age, WK_VALUE_AGE, 1, floats, 0, false},
        {"distance", def->distance, WK_VALUE_DISTANCE, 1, floats, 0, false},
        {"detail", def->detail, WK_VALUE_ACROSS, 8, floats, 0, false},
        {"material", def->material, WK_VALUE_LAID, 4, floats, 0, false},
        {"previous_position", def->previous_position, WK_VALUE_PREVIOUS,
         (uint32_t)def->position_floats, floats, 0, false}};
    memset(layout, 0, sizeof *layout);
    layout->def = *def;
    for (int32_t i = 0; i < WK_COUNT(uses); i++) {
        if (uses[i].at.buffer != WAKE_UNUSED) {
            WK_TRY(check_attribute(error, def, uses, i));
            add_attribute(layout, &uses[i]);
        }
    }
    layout->is_native = is_native(layout);
    layout->carries_materials = wk_layout_wants(layout, WK_VALUE_LAID);
    return WAKE_OK;
}

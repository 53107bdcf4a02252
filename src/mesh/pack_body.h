// Pack: from columns of values to the caller's vertices and indices, which are never read.
// Included once for each instruction set.

WK_VECTOR vf WK_ISA(to_byte)(const float *column) {
    return vi_truncate(vf_mad(vf_saturate(vf_load(column)), vf_set(255), vf_set(0.5f)));
}

/// In the low 16 bits. A half float too small to have an exponent becomes 0.
WK_VECTOR vf WK_ISA(to_16_bits)(vf value, wake_format format) {
    if (format == WAKE_FORMAT_UNORM16) {
        return vi_truncate(vf_mad(vf_saturate(value), vf_set(65535), vf_set(0.5f)));
    }
    if (format == WAKE_FORMAT_SNORM16) { // rounded while it is positive, then moved back
        const vf raised =
            vi_truncate(vf_mad(vf_clamp(value, -1, 1), vf_set(32767), vf_set(32768.5f)));
        return vi_and(vi_add(raised, vi_set(0x8000)), vi_set(0xFFFF));
    }
    // The exponent's bias goes from 127 to 15, and half of the last place that is kept rounds it.
    const vf size = vf_min(vf_abs(value), vf_set(65504));
    const vf bits = vi_shift_right(vi_add(size, vi_set(0x1000 - (112u << 23))), 13);
    const vf sign = vi_and(vi_shift_right(value, 16), vi_set(0x8000));
    return vf_select(vf_less(size, vf_set(1.0f / 16384)), vi_set(0), vi_or(bits, sign));
}

WK_VECTOR void WK_ISA(encode)(const wk_layout *layout, const wk_packer *packer, float *block,
                              uint32_t count) {
    for (uint32_t k = 0; k < layout->encoding_count; k++) {
        const wk_encoding encoding = layout->encodings[k];
        const uint32_t rails = packer->per_rail >> (WK_VALUE_COUNT + k) & 1 ? packer->rails : 1;
        const uint64_t own = packer->per_rail >> encoding.value;
        for (uint32_t rail = 0; rail < rails; rail++) {
            const float *first =
                block + (own & 1) * rail * WK_RAIL_STRIDE + encoding.value * WK_COLUMN_STRIDE;
            const float *second = block + (own >> 1 & 1) * rail * WK_RAIL_STRIDE +
                                  (encoding.value + 1) * WK_COLUMN_STRIDE;
            float *to = block + rail * WK_RAIL_STRIDE + (WK_VALUE_COUNT + k) * WK_COLUMN_STRIDE;
            for (uint32_t i = 0; i < count && encoding.format == WAKE_FORMAT_FLOAT; i += WK_LANES) {
                vf word = WK_ISA(to_byte)(first + i);
                WK_UNROLL
                for (int32_t c = 1; c < 4; c++) {
                    word = vi_or(word, vi_shift_left(WK_ISA(to_byte)(
                                                         first + (size_t)c * WK_COLUMN_STRIDE + i),
                                                     8 * c));
                }
                vf_store(to + i, word);
            }
            for (uint32_t i = 0; i < count && encoding.format != WAKE_FORMAT_FLOAT; i += WK_LANES) {
                const vf high =
                    encoding.is_padded
                        ? vi_set(encoding.padding)
                        : vi_shift_left(WK_ISA(to_16_bits)(vf_load(second + i), encoding.format),
                                        16);
                vf_store(to + i,
                         vi_or(WK_ISA(to_16_bits)(vf_load(first + i), encoding.format), high));
            }
        }
    }
}

/// Writes WK_LANES rows, `row_words` apart. A span of a known size that fills its rows is
/// transposed whole; with `known` 0, any span goes four words at a time.
WK_VECTOR void WK_ISA(put_rows)(float *to, const float *block, const uint32_t *sources,
                                size_t row_words, size_t words, size_t known) {
    vf columns[WK_LONGEST_RECORD];
    if (known) {
        WK_UNROLL
        for (size_t k = 0; k < known; k++) {
            columns[k] = vf_load(block + sources[k]);
        }
        vf_store_records(to, columns, known);
        return;
    }
    for (size_t next = 0; next < words; next += 4) {
        const size_t first = next + 4 > words ? words - 4 : next; // the last four may overlap
        WK_UNROLL
        for (size_t k = 0; k < 4; k++) {
            columns[k] = vf_load(block + sources[first + k]);
        }
        vf_store_quads(to + first, row_words, columns);
    }
}

/// There are WK_LANES rows or more. The last vector overlaps the one before, so as to end in place.
WK_VECTOR void WK_ISA(pack_rows)(float *to, const float *block, const uint32_t *sources,
                                 const wk_span *span, uint32_t count, size_t known) {
    const size_t row_words = known ? known : span->row_words, words = span->count;
    for (uint32_t next = 0; next < count; next += WK_LANES) {
        const uint32_t i = wk_min_u32(next, count - WK_LANES);
        WK_ISA(put_rows)(to + i * row_words, block + i, sources, row_words, words, known);
    }
}

WK_KERNEL void WK_ISA(pack_span)(float *to, const float *block, const uint32_t *sources,
                                 const wk_span *span, uint32_t count) {
    if (count < WK_LANES || span->count < 4) {
        for (size_t k = 0; k < span->count; k++) {
            const float *column = block + sources[k];
            for (size_t i = 0, row_words = span->row_words; i < count; i++) {
                memcpy(to + i * row_words + k, column + i, sizeof *to);
            }
        }
        return;
    }
    switch (span->count == span->row_words ? span->count : 0) {
    case 4: WK_ISA(pack_rows)(to, block, sources, span, count, 4); break;
    case 8: WK_ISA(pack_rows)(to, block, sources, span, count, 8); break;
    case 12: WK_ISA(pack_rows)(to, block, sources, span, count, 12); break;
    case 16: WK_ISA(pack_rows)(to, block, sources, span, count, 16); break;
    case 24: WK_ISA(pack_rows)(to, block, sources, span, count, 24); break;
    default: WK_ISA(pack_rows)(to, block, sources, span, count, 0); break;
    }
}

WK_KERNEL void WK_ISA(expand_block)(const wk_stroke *stroke, const wk_packer *packer,
                                    const float *at, uint32_t count,
                                    const wk_vertex_target *target) {
    vf_box box = {v3_load(target->bounds->min[0], WK_MAX_LANES),
                  v3_load(target->bounds->max[0], WK_MAX_LANES)};
    const bool rail_colors = packer->per_rail >> WK_VALUE_COLOR & 1,
               free_arms = packer->per_rail >> WK_VALUE_U & 1;
    if (stroke->shape == WK_SHAPE_TUBE) {
        WK_ISA(expand_tube)(stroke, packer, at, count, target->block, &box);
    } else if (stroke->shape == WK_SHAPE_SPRITE) {
        WK_ISA(expand_sprites)(stroke, at, count, target->block, &box);
    } else if (stroke->rails > 2 || rail_colors) {
        WK_ISA(expand_flat)(stroke, at, count, target->block, &box, 0, rail_colors, free_arms);
    } else if (free_arms) {
        WK_ISA(expand_flat)(stroke, at, count, target->block, &box, 2, false, true);
    } else {
        WK_ISA(expand_flat)(stroke, at, count, target->block, &box, 2, false, false);
    }
    v3_store(target->bounds->min[0], WK_MAX_LANES, box.low);
    v3_store(target->bounds->max[0], WK_MAX_LANES, box.high);
}

WK_KERNEL void WK_ISA(write_vertices)(const wk_stroke *stroke, const wk_packer *packer,
                                      const wk_vertex_target *target) {
    const wk_layout *layout = stroke->plan->layout;
    const uint32_t rows = stroke->rows->count;
    for (uint32_t row = 0, count; row < rows; row += count) {
        // The last block is left a whole vector of rows, which is faster to pack than a part of
        // one.
        count = rows - row;
        count = count <= WK_BLOCK_ROWS             ? count
                : count < WK_BLOCK_ROWS + WK_LANES ? WK_BLOCK_ROWS - WK_LANES
                                                   : WK_BLOCK_ROWS;
        WK_ISA(expand_block)(stroke, packer, stroke->rows->data + row, count, target);
        WK_ISA(encode)(layout, packer, target->block, count);
        const uint32_t *sources = packer->sources;
        const size_t vertex = target->first_vertex + (size_t)row * stroke->rails;
        for (const wk_span *span = packer->spans; span < packer->spans + packer->span_count;
             sources += span++->count) {
            float *to = (float *)target->buffers[span->buffer] +
                        vertex * (layout->def.strides[span->buffer] / 4) + span->first;
            WK_ISA(pack_span)(to, target->block, sources, span, count);
        }
    }
}

WK_KERNEL void WK_ISA(write_indices)(uint32_t *to, uint32_t count, const uint32_t *end,
                                     const wk_pattern *pattern, uint32_t first) {
    const uint32_t *indices = pattern->indices, period = pattern->count, advance = pattern->advance;
    for (uint32_t part; count; count -= part, to += part, first += advance) {
        part = wk_min_u32(count, period);
        const uint32_t whole = end - to >= part + WK_LANES ? part : part / WK_LANES * WK_LANES;
        const vf offset = vi_set(first);
        uint32_t i = 0;
        for (; i < whole; i += WK_LANES) {
            vf_store((float *)(void *)(to + i),
                     vi_add(vf_load((const float *)(const void *)(indices + i)), offset));
        }
        for (; i < part; i++) {
            to[i] = indices[i] + first;
        }
    }
}

// Pack: from columns of values to the caller's vertices and indices, which are never read.
// Included once for each instruction set.

/// In the low 16 bits. A half float too small to have an exponent becomes 0.
WK_VECTOR vf WK_ISA(to_16_bits)(vf value, wake_vertex_format format) {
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
            for (uint32_t i = 0; i < count; i += WK_LANES) {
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

/// Prefetches the memory that will be written a few effects from now. The processor's own
/// prefetching stops at each page, and starts too late when the mesh has left the cache.
WK_VECTOR void WK_ISA(prefetch_ahead)(const float *to, size_t words) {
    WK_UNROLL
    for (size_t byte = 0; byte < words * sizeof *to; byte += WK_CACHE_LINE) {
        WK_PREFETCH((const char *)((uintptr_t)to + WK_PREFETCH_BYTES + byte));
    }
}

WK_VECTOR void WK_ISA(copy_records)(float *to, const float *from, size_t words, uint32_t count) {
    for (size_t at = 0; at < count * words; at += words) {
        WK_UNROLL
        for (size_t quad = at; quad < at + words; quad += 4) {
            memcpy(to + quad, from + quad, 4 * sizeof *to);
        }
    }
}

/// Writes a record of `words` values, a multiple of 4, for each lane or for only the first `left`.
WK_VECTOR void WK_ISA(put_records)(float *to, const vf *columns, size_t words, uint32_t left) {
    float staged[WK_LONGEST_RECORD * WK_LANES];
    const bool is_whole = WK_LANES == 1 || left >= WK_LANES;
    WK_ISA(prefetch_ahead)(to, words * WK_LANES);
    vf_store_records(wk_one_address(is_whole ? to : staged), columns, words);
    WK_ISA(copy_records)(to, staged, words, is_whole ? 0 : left);
}

/// Likewise, for vf_store_ribs.
WK_VECTOR void WK_ISA(put_ribs)(float *to, const vf *columns, float v_min, float v_max,
                                uint32_t left) {
    float staged[12 * WK_LANES];
    const bool is_whole = WK_LANES == 1 || left >= WK_LANES;
    WK_ISA(prefetch_ahead)(to, 12 * (size_t)WK_LANES);
    vf_store_ribs(wk_one_address(is_whole ? to : staged), columns, v_min, v_max);
    WK_ISA(copy_records)(to, staged, 12, is_whole ? 0 : left);
}

/// A span that fills its rows, and whose size the compiler knows, is transposed whole.
WK_VECTOR void WK_ISA(pack_records)(float *to, const float *block, const uint32_t *sources,
                                    uint32_t count, size_t words) {
    for (uint32_t i = 0; i < count; i += WK_LANES, to += words * WK_LANES, block += WK_LANES) {
        vf columns[WK_LONGEST_RECORD];
        WK_UNROLL
        for (size_t k = 0; k < words; k++) {
            columns[k] = vf_load(block + sources[k]);
        }
        WK_ISA(put_records)(to, columns, words, count - i);
    }
}

/// Any other span is packed four words at a time. The last four may overlap those before.
WK_VECTOR void WK_ISA(pack_quads)(float *to, const float *block, const uint32_t *sources,
                                  const wk_span *span, uint32_t count) {
    const size_t row_words = span->row_words, words = span->count;
    for (uint32_t next = 0; next < count; next += WK_LANES) {
        // The last vector of rows may also overlap the one before.
        const uint32_t i = count < WK_LANES ? 0 : wk_min_u32(next, count - WK_LANES);
        float *rows = to + i * row_words, staged[4 * WK_LANES];
        for (size_t word = 0; word < words; word += 4) {
            const size_t first = word + 4 > words ? words - 4 : word;
            const vf columns[4] = {
                vf_load(block + i + sources[first]), vf_load(block + i + sources[first + 1]),
                vf_load(block + i + sources[first + 2]), vf_load(block + i + sources[first + 3])};
            WK_ISA(prefetch_ahead)(rows + first * WK_LANES, 4 * (size_t)WK_LANES);
            if (count >= WK_LANES) {
                vf_store_quads(rows + first, row_words, columns);
                continue;
            }
            vf_store_records(staged, columns, 4);
            for (size_t row = 0; row < count; row++) {
                memcpy(rows + row * row_words + first, staged + 4 * row, 4 * sizeof *to);
            }
        }
    }
}

WK_KERNEL void WK_ISA(pack_span)(float *to, const float *block, const uint32_t *sources,
                                 const wk_span *span, uint32_t count) {
    if (span->count < 4) {
        for (size_t k = 0; k < span->count; k++) {
            const float *column = block + sources[k];
            for (size_t i = 0, row_words = span->row_words; i < count; i++) {
                memcpy(to + i * row_words + k, column + i, sizeof *to);
            }
        }
        return;
    }
    switch (span->count == span->row_words ? span->count : 0) {
    case 4: WK_ISA(pack_records)(to, block, sources, count, 4); break;
    case 8: WK_ISA(pack_records)(to, block, sources, count, 8); break;
    case 12: WK_ISA(pack_records)(to, block, sources, count, 12); break;
    case 16: WK_ISA(pack_records)(to, block, sources, count, 16); break;
    case 24: WK_ISA(pack_records)(to, block, sources, count, 24); break;
    default: WK_ISA(pack_quads)(to, block, sources, span, count); break;
    }
}

WK_VECTOR void WK_ISA(put_indices)(uint32_t *to, const uint32_t *pattern, vf offset) {
    vf_store((float *)(void *)to, vi_add(vf_load((const float *)(const void *)pattern), offset));
}

// It only copies, so a store that straddles two cache lines would halve its speed. The vectors at
// the two ends overlap those between, which are aligned.
WK_KERNEL void WK_ISA(write_indices)(uint32_t *to, uint32_t count, const wk_pattern *pattern,
                                     uint32_t first) {
    const uint32_t *indices = pattern->indices;
    const size_t period = pattern->count;
    if (count < WK_LANES) {
        for (uint32_t i = 0; i < count; i++) {
            to[i] = indices[i] + first;
        }
        return;
    }
    const vf advance = vi_set(pattern->advance);
    const size_t lead = (0 - (uintptr_t)to / sizeof *to) % WK_LANES;
    size_t last = count - WK_LANES;
    vf offset = vi_set(first);
    WK_ISA(put_indices)(to, indices, offset);
    for (; last >= period; last -= period, to += period, offset = vi_add(offset, advance)) {
        for (size_t i = lead; i < period; i += 3 * WK_LANES) {
            WK_ISA(prefetch_ahead)((const float *)(const void *)(to + i), 3 * (size_t)WK_LANES);
            WK_UNROLL
            for (size_t k = 0; k < 3 * (size_t)WK_LANES; k += WK_LANES) {
                WK_ISA(put_indices)(to + i + k, indices + i + k, offset);
            }
        }
    }
    for (size_t i = lead; i < last; i += WK_LANES) {
        WK_ISA(prefetch_ahead)((const float *)(const void *)(to + i), WK_LANES);
        WK_ISA(put_indices)(to + i, indices + i, offset);
    }
    WK_ISA(put_indices)(to + last, indices + last, offset);
}

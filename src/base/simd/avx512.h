// The SIMD wrapper on AVX-512F.
#include "base/simd/names.h"

#define WK_ISA(name) wk_avx512_##name
#define WK_LANES 16
// These versions treat 512-bit vectors as a feature of their own, which zig turns off.
#if defined(__clang__) && !defined(__apple_build_version__) && __clang_major__ >= 18 &&            \
    __clang_major__ < 22
#define WK_TARGET WK_TARGET_OF("avx512f,avx2,evex512")
#else
#define WK_TARGET WK_TARGET_OF("avx512f,avx2")
#endif

#ifndef WK_SIMD_AVX512_H
#define WK_SIMD_AVX512_H

#include "base/simd/x86_intrinsics.h"

typedef __m512 vf;
typedef __mmask16 vm;

WK_VECTOR vf vf_set(float a) {
    return _mm512_set1_ps(a);
}
WK_VECTOR vf vf_load(const float *from) {
    return _mm512_loadu_ps(from);
}
WK_VECTOR void vf_store(float *to, vf a) {
    _mm512_storeu_ps(to, a);
}
WK_VECTOR vf vf_add(vf a, vf b) {
    return _mm512_add_ps(a, b);
}
WK_VECTOR vf vf_sub(vf a, vf b) {
    return _mm512_sub_ps(a, b);
}
WK_VECTOR vf vf_mul(vf a, vf b) {
    return _mm512_mul_ps(a, b);
}
WK_VECTOR vf vf_div(vf a, vf b) {
    return _mm512_div_ps(a, b);
}
WK_VECTOR vf vf_min(vf a, vf b) {
    return _mm512_min_ps(a, b);
}
WK_VECTOR vf vf_max(vf a, vf b) {
    return _mm512_max_ps(a, b);
}
WK_VECTOR vf vf_sqrt(vf a) {
    return _mm512_sqrt_ps(a);
}

/// Transposes four vectors, each group of four lanes by itself.
WK_VECTOR void WK_ISA(transpose)(const vf *in, vf *out, size_t out_stride) {
    vf low01 = _mm512_unpacklo_ps(in[0], in[1]), high01 = _mm512_unpackhi_ps(in[0], in[1]);
    vf low23 = _mm512_unpacklo_ps(in[2], in[3]), high23 = _mm512_unpackhi_ps(in[2], in[3]);
    out[0] = _mm512_shuffle_ps(low01, low23, 0x44);
    out[out_stride] = _mm512_shuffle_ps(low01, low23, 0xEE);
    out[2 * out_stride] = _mm512_shuffle_ps(high01, high23, 0x44);
    out[3 * out_stride] = _mm512_shuffle_ps(high01, high23, 0xEE);
}

WK_VECTOR vf vf_abs(vf a) {
    return _mm512_abs_ps(a);
}
WK_VECTOR vm vf_less(vf a, vf b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
WK_VECTOR vf vf_select(vm mask, vf a, vf b) {
    return _mm512_mask_blend_ps(mask, b, a);
}
WK_VECTOR uint32_t vm_bits(vm mask) {
    return mask;
}

WK_VECTOR vf vf_previous(vf before, vf a) {
    __m512i lanes =
        _mm512_setr_epi32(15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
    return _mm512_permutex2var_ps(before, lanes, a);
}

#include "base/simd/x86_rows.h"

/// Transposes four vectors, with a group of four lanes as the unit.
WK_VECTOR void WK_ISA(transpose_groups)(const vf *in, vf *out, size_t out_stride) {
    vf low01 = _mm512_shuffle_f32x4(in[0], in[1], 0x44),
       high01 = _mm512_shuffle_f32x4(in[0], in[1], 0xEE);
    vf low23 = _mm512_shuffle_f32x4(in[2], in[3], 0x44),
       high23 = _mm512_shuffle_f32x4(in[2], in[3], 0xEE);
    out[0] = _mm512_shuffle_f32x4(low01, low23, 0x88);
    out[out_stride] = _mm512_shuffle_f32x4(low01, low23, 0xDD);
    out[2 * out_stride] = _mm512_shuffle_f32x4(high01, high23, 0x88);
    out[3 * out_stride] = _mm512_shuffle_f32x4(high01, high23, 0xDD);
}

WK_VECTOR void vf_load_records(const float *from, vf *columns) {
    const __m512i xy = _mm512_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29),
                  zw =
                      _mm512_setr_epi32(2, 6, 10, 14, 18, 22, 26, 30, 3, 7, 11, 15, 19, 23, 27, 31);
    const vf a = vf_load(from), b = vf_load(from + 16), c = vf_load(from + 32),
             d = vf_load(from + 48);
    const vf low_xy = _mm512_permutex2var_ps(a, xy, b), high_xy = _mm512_permutex2var_ps(c, xy, d);
    const vf low_zw = _mm512_permutex2var_ps(a, zw, b), high_zw = _mm512_permutex2var_ps(c, zw, d);
    columns[0] = _mm512_shuffle_f32x4(low_xy, high_xy, 0x44);
    columns[1] = _mm512_shuffle_f32x4(low_xy, high_xy, 0xEE);
    columns[2] = _mm512_shuffle_f32x4(low_zw, high_zw, 0x44);
    columns[3] = _mm512_shuffle_f32x4(low_zw, high_zw, 0xEE);
}

// Four ribs (pairs of vertices) fill three output vectors, and come from two input vectors. So one
// masked permute makes each output. The lanes that it skips keep the index vector's value, which is
// set to v there.
WK_VECTOR void vf_store_ribs(float *to, const vf *columns, float v_min, float v_max) {
    const __m512i picks[3] = {
        _mm512_setr_epi32(0, 4, 8, 12, 0, 28, 16, 20, 24, 12, 0, 28, 1, 5, 9, 13),
        _mm512_setr_epi32(0, 29, 17, 21, 25, 13, 0, 29, 2, 6, 10, 14, 0, 30, 18, 22),
        _mm512_setr_epi32(26, 14, 0, 30, 3, 7, 11, 15, 0, 31, 19, 23, 27, 15, 0, 31)};
    const vm at_min[3] = {0x0010, 0x1001, 0x0100}, at_max[3] = {0x0400, 0x0040, 0x4004};
    vf first[4], second[4];
    WK_ISA(transpose_groups)(columns, first, 1);
    WK_ISA(transpose_groups)(columns + 4, second, 1);
    WK_UNROLL
    for (size_t i = 0; i < 12; i++) {
        const vf indices =
            vf_select(at_min[i % 3], vf_set(v_min),
                      vf_select(at_max[i % 3], vf_set(v_max), _mm512_castsi512_ps(picks[i % 3])));
        vf_store(to + 16 * i, _mm512_mask2_permutex2var_ps(
                                  first[i / 3], _mm512_castps_si512(indices),
                                  (vm) ~(at_min[i % 3] | at_max[i % 3]), second[i / 3]));
    }
}

WK_VECTOR void vf_store_records(float *to, const vf *columns, size_t count) {
    vf rows[WK_LONGEST_RECORD], lines[WK_LONGEST_RECORD];
    WK_ISA(rows_of)(columns, rows, count);
    WK_UNROLL
    for (size_t i = 0; i < count / 4; i++) {
        WK_ISA(transpose_groups)(rows + 4 * i, lines + i, count / 4);
    }
    WK_UNROLL
    for (size_t i = 0; i < count; i++) {
        vf_store(to + 16 * i, lines[i]);
    }
}

WK_VECTOR vf vi_set(uint32_t a) {
    return _mm512_castsi512_ps(_mm512_set1_epi32((int)a));
}
WK_VECTOR vf vi_add(vf a, vf b) {
    return _mm512_castsi512_ps(_mm512_add_epi32(_mm512_castps_si512(a), _mm512_castps_si512(b)));
}
WK_VECTOR vf vi_and(vf a, vf b) {
    return _mm512_castsi512_ps(_mm512_and_si512(_mm512_castps_si512(a), _mm512_castps_si512(b)));
}
WK_VECTOR vf vi_or(vf a, vf b) {
    return _mm512_castsi512_ps(_mm512_or_si512(_mm512_castps_si512(a), _mm512_castps_si512(b)));
}
WK_VECTOR vf vi_shift_left(vf a, int32_t bits) {
    return _mm512_castsi512_ps(_mm512_slli_epi32(_mm512_castps_si512(a), (uint8_t)bits));
}
WK_VECTOR vf vi_shift_right(vf a, int32_t bits) {
    return _mm512_castsi512_ps(_mm512_srli_epi32(_mm512_castps_si512(a), (uint8_t)bits));
}
WK_VECTOR vf vi_truncate(vf a) {
    return _mm512_castsi512_ps(_mm512_cvttps_epi32(a));
}
WK_VECTOR vf vi_to_float(vf a) {
    return _mm512_cvtepi32_ps(_mm512_castps_si512(a));
}

WK_VECTOR vm vm_of(uint32_t bits) {
    return (vm)bits;
}

typedef struct vg {
    __m512i offsets;
    uint32_t first, span;
} vg;

WK_VECTOR vg vg_of(const uint32_t *indices) {
    vg at = {_mm512_sub_epi32(_mm512_loadu_si512(indices), _mm512_set1_epi32((int)indices[0])),
             indices[0], indices[15] - indices[0]};
    return at;
}

// Loads and permutes are several times faster than the gather instruction.
WK_VECTOR vf vf_gather(const float *from, vg at) {
    from += at.first;
    if (at.span < 16) {
        return _mm512_permutexvar_ps(at.offsets, vf_load(from));
    }
    if (at.span < 32) {
        return _mm512_permutex2var_ps(vf_load(from), at.offsets, vf_load(from + 16));
    }
    uint32_t offsets[16];
    float values[16];
    _mm512_storeu_si512(offsets, at.offsets);
    for (size_t i = 0; i < 16; i++) {
        values[i] = from[offsets[i]];
    }
    return vf_load(values);
}

WK_VECTOR void vf_store_quads(float *to, size_t stride, const vf *columns) {
    vf rows[4];
    WK_ISA(transpose)(columns, rows, 1);
    WK_UNROLL
    for (size_t i = 0; i < 4; i++) {
        _mm_storeu_ps(to + i * stride, _mm512_castps512_ps128(rows[i]));
        _mm_storeu_ps(to + (i + 4) * stride, _mm512_extractf32x4_ps(rows[i], 1));
        _mm_storeu_ps(to + (i + 8) * stride, _mm512_extractf32x4_ps(rows[i], 2));
        _mm_storeu_ps(to + (i + 12) * stride, _mm512_extractf32x4_ps(rows[i], 3));
    }
}

#include "base/simd/derived.h"

#endif

// The SIMD wrapper on AVX2.
#include "base/simd/names.h"

#define WK_ISA(name) wk_avx2_##name
#define WK_LANES 8
#define WK_TARGET WK_TARGET_OF("avx2")

#ifndef WK_SIMD_AVX2_H
#define WK_SIMD_AVX2_H

#include "base/simd/x86_intrinsics.h"

typedef __m256 vf;
typedef __m256 vm;

WK_VECTOR vf vf_set(float a) {
    return _mm256_set1_ps(a);
}
WK_VECTOR vf vf_load(const float *from) {
    return _mm256_loadu_ps(from);
}
WK_VECTOR void vf_store(float *to, vf a) {
    _mm256_storeu_ps(to, a);
}
WK_VECTOR vf vf_add(vf a, vf b) {
    return _mm256_add_ps(a, b);
}
WK_VECTOR vf vf_sub(vf a, vf b) {
    return _mm256_sub_ps(a, b);
}
WK_VECTOR vf vf_mul(vf a, vf b) {
    return _mm256_mul_ps(a, b);
}
WK_VECTOR vf vf_div(vf a, vf b) {
    return _mm256_div_ps(a, b);
}
WK_VECTOR vf vf_min(vf a, vf b) {
    return _mm256_min_ps(a, b);
}
WK_VECTOR vf vf_max(vf a, vf b) {
    return _mm256_max_ps(a, b);
}
WK_VECTOR vf vf_sqrt(vf a) {
    return _mm256_sqrt_ps(a);
}

/// Transposes four vectors, each group of four lanes by itself.
WK_VECTOR void WK_ISA(transpose)(const vf *in, vf *out, size_t out_stride) {
    vf low01 = _mm256_unpacklo_ps(in[0], in[1]), high01 = _mm256_unpackhi_ps(in[0], in[1]);
    vf low23 = _mm256_unpacklo_ps(in[2], in[3]), high23 = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    out[out_stride] = _mm256_shuffle_ps(low01, low23, 0xEE);
    out[2 * out_stride] = _mm256_shuffle_ps(high01, high23, 0x44);
    out[3 * out_stride] = _mm256_shuffle_ps(high01, high23, 0xEE);
}

WK_VECTOR vf vf_abs(vf a) {
    return _mm256_andnot_ps(vf_set(-0.0f), a);
}
WK_VECTOR vm vf_less(vf a, vf b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}
WK_VECTOR vf vf_select(vm mask, vf a, vf b) {
    return _mm256_blendv_ps(b, a, mask);
}
WK_VECTOR uint32_t vm_bits(vm mask) {
    return (uint32_t)_mm256_movemask_ps(mask);
}

WK_VECTOR vf vf_previous(vf before, vf a) {
    __m256i middle = _mm256_castps_si256(_mm256_permute2f128_ps(before, a, 0x21));
    return _mm256_castsi256_ps(_mm256_alignr_epi8(_mm256_castps_si256(a), middle, 12));
}

#include "base/simd/x86_rows.h"

WK_VECTOR void vf_load_records(const float *from, vf *columns) {
    vf rows[4];
    WK_UNROLL
    for (size_t i = 0; i < 4; i++) {
        vf low = _mm256_castps128_ps256(_mm_loadu_ps(from + 4 * i));
        rows[i] = _mm256_insertf128_ps(low, _mm_loadu_ps(from + 16 + 4 * i), 1);
    }
    WK_ISA(transpose)(rows, columns, 1);
}

WK_VECTOR void vf_store_records(float *to, const vf *columns, size_t count) {
    vf rows[WK_LONGEST_RECORD];
    WK_ISA(rows_of)(columns, rows, count);
    WK_UNROLL
    for (size_t i = 0; i < count; i += 2) {
        vf_store(to + 4 * i, _mm256_permute2f128_ps(rows[i], rows[i + 1], 0x20));
        vf_store(to + 4 * (count + i), _mm256_permute2f128_ps(rows[i], rows[i + 1], 0x31));
    }
}

WK_VECTOR vf vi_set(uint32_t a) {
    return _mm256_castsi256_ps(_mm256_set1_epi32((int)a));
}
WK_VECTOR vf vi_add(vf a, vf b) {
    return _mm256_castsi256_ps(_mm256_add_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)));
}
WK_VECTOR vf vi_and(vf a, vf b) {
    return _mm256_castsi256_ps(_mm256_and_si256(_mm256_castps_si256(a), _mm256_castps_si256(b)));
}
WK_VECTOR vf vi_or(vf a, vf b) {
    return _mm256_castsi256_ps(_mm256_or_si256(_mm256_castps_si256(a), _mm256_castps_si256(b)));
}
WK_VECTOR vf vi_shift_left(vf a, int32_t bits) {
    return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_castps_si256(a), bits));
}
WK_VECTOR vf vi_shift_right(vf a, int32_t bits) {
    return _mm256_castsi256_ps(_mm256_srli_epi32(_mm256_castps_si256(a), bits));
}
WK_VECTOR vf vi_truncate(vf a) {
    return _mm256_castsi256_ps(_mm256_cvttps_epi32(a));
}
WK_VECTOR vf vi_to_float(vf a) {
    return _mm256_cvtepi32_ps(_mm256_castps_si256(a));
}

WK_VECTOR vm vm_of(uint32_t bits) {
    const __m256i lanes = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    return _mm256_castsi256_ps(
        _mm256_cmpeq_epi32(_mm256_and_si256(_mm256_set1_epi32((int)bits), lanes), lanes));
}

typedef struct vg {
    __m256i offsets;
    uint32_t first, span;
} vg;

WK_VECTOR vg vg_of(const uint32_t *indices) {
    vg at = {_mm256_sub_epi32(_mm256_loadu_si256((const __m256i *)(const void *)indices),
                              _mm256_set1_epi32((int)indices[0])),
             indices[0], indices[7] - indices[0]};
    return at;
}

// Loads and permutes are several times faster than the gather instruction.
WK_VECTOR vf vf_gather(const float *from, vg at) {
    from += at.first;
    vf low = _mm256_permutevar8x32_ps(vf_load(from), at.offsets);
    if (at.span < 8) {
        return low;
    }
    if (at.span < 16) {
        return _mm256_blendv_ps(low, _mm256_permutevar8x32_ps(vf_load(from + 8), at.offsets),
                                _mm256_castsi256_ps(_mm256_slli_epi32(at.offsets, 28)));
    }
    return _mm256_i32gather_ps(from, at.offsets, 4);
}

WK_VECTOR void vf_store_quads(float *to, size_t stride, const vf *columns) {
    vf rows[4];
    WK_ISA(transpose)(columns, rows, 1);
    WK_UNROLL
    for (size_t i = 0; i < 4; i++) {
        _mm_storeu_ps(to + i * stride, _mm256_castps256_ps128(rows[i]));
        _mm_storeu_ps(to + (i + 4) * stride, _mm256_extractf128_ps(rows[i], 1));
    }
}

#include "base/simd/derived.h"

#endif

// The SIMD wrapper on AVX2 with FMA.
#include "base/simd/names.h"

#define WK_ISA(name) wk_avx2_##name
#define WK_LANES 8
#define WK_TARGET WK_TARGET_OF("avx2,fma")

#ifndef WK_SIMD_AVX2_H
#define WK_SIMD_AVX2_H

#include <immintrin.h>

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

WK_VECTOR vf vf_ticks_since(uint32_t now, vf ticks) {
    return _mm256_cvtepi32_ps(
        _mm256_sub_epi32(_mm256_set1_epi32((int)now), _mm256_castps_si256(ticks)));
}

WK_VECTOR vf vf_pack_color(vf r, vf g, vf b, vf a) {
    __m256i low =
        _mm256_or_si256(_mm256_cvtps_epi32(r), _mm256_slli_epi32(_mm256_cvtps_epi32(g), 8));
    __m256i high = _mm256_or_si256(_mm256_slli_epi32(_mm256_cvtps_epi32(b), 16),
                                   _mm256_slli_epi32(_mm256_cvtps_epi32(a), 24));
    return _mm256_castsi256_ps(_mm256_or_si256(low, high));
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
WK_VECTOR vf vf_fma(vf a, vf b, vf c) {
    return _mm256_fmadd_ps(a, b, c);
}
WK_VECTOR vf vf_fnma(vf a, vf b, vf c) {
    return _mm256_fnmadd_ps(a, b, c);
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

WK_VECTOR vf vf_rsqrt(vf a) {
    return WK_ISA(refine_rsqrt)(a, _mm256_rsqrt_ps(a));
}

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
    vf rows[16];
    WK_ISA(rows_of)(columns, rows, count);
    WK_UNROLL
    for (size_t i = 0; i < count; i += 2) {
        vf_store(to + 4 * i, _mm256_permute2f128_ps(rows[i], rows[i + 1], 0x20));
        vf_store(to + 4 * (count + i), _mm256_permute2f128_ps(rows[i], rows[i + 1], 0x31));
    }
}

// In address order, so that the processor can merge the pieces into whole lines.
WK_VECTOR void vf_stream_records(float *to, const vf *columns, size_t count) {
    vf rows[16];
    WK_ISA(rows_of)(columns, rows, count);
    if ((uintptr_t)to % 32 == 0) {
        WK_UNROLL
        for (size_t i = 0; i < count; i += 2) {
            _mm256_stream_ps(to + 4 * i, _mm256_permute2f128_ps(rows[i], rows[i + 1], 0x20));
        }
        WK_UNROLL
        for (size_t i = 0; i < count; i += 2) {
            _mm256_stream_ps(to + 4 * (count + i),
                             _mm256_permute2f128_ps(rows[i], rows[i + 1], 0x31));
        }
        return;
    }
    WK_UNROLL
    for (size_t i = 0; i < count; i++) {
        _mm_stream_ps(to + 4 * i, _mm256_castps256_ps128(rows[i]));
    }
    WK_UNROLL
    for (size_t i = 0; i < count; i++) {
        _mm_stream_ps(to + 4 * (count + i), _mm256_extractf128_ps(rows[i], 1));
    }
}

#include "base/simd/vec3.h"

#endif

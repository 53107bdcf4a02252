// Included ahead of the kernels, it runs their AVX-512 on SIMDe, so that any x86 can test them.

#include <immintrin.h>

#define SIMDE_X86_AVX512F_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#include "base/compiler.h"
#undef WK_TARGET_OF
#define WK_TARGET_OF(features)

// The rest, or their plain names, are missing from SIMDe 0.7.

#undef _mm512_shuffle_f32x4
#define _mm512_shuffle_f32x4 simde_mm512_shuffle_f32x4

#undef _mm512_cvtepi32_ps
#define _mm512_cvtepi32_ps(a) __builtin_convertvector(simde__m512i_to_private(a).i32, __m512)

#undef _mm512_cvttps_epi32
#define _mm512_cvttps_epi32 truncate_to_integers
static inline __m512i truncate_to_integers(__m512 a) {
    simde__m512i_private result;
    for (int i = 0; i < 16; i++)
        result.i32[i] = _mm_cvttss_si32(_mm_set_ss(a[i]));
    return simde__m512i_from_private(result);
}

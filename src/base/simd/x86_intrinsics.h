// The intrinsics of every x86 set, whatever the flags.
#ifndef WK_SIMD_X86_INTRINSICS_H
#define WK_SIMD_X86_INTRINSICS_H

#include <immintrin.h>

// Before version 19, clang-cl's immintrin.h leaves out the sets that no flag asks for.
#if defined(__clang__) && defined(_MSC_VER)
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <avx512fintrin.h>
// clang-format on
#endif

#endif

// Makes the compiler use strict IEEE arithmetic, which equal hashes and the checks for NaN rely on.
// Include it before any code that computes.
#ifndef WK_COMMON_FLOATS_H
#define WK_COMMON_FLOATS_H

// A fused multiply-add rounds once, not twice, so results would differ between processors.
#if defined(__clang__)
#pragma clang fp contract(off)
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) ||                                               \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Fast math changes results and lets NaN in. Give this file -fno-fast-math or /fp:precise."
#endif

#if (defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2) ||                                  \
    (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "x87's precision changes results. Give this file -msse2 -mfpmath=sse or /arch:SSE2."
#endif

#endif

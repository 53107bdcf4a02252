// The SIMD wrapper's vocabulary. A kernel is written once in these names, then
// included after each instruction set's header, which gives WK_ISA, WK_LANES and
// WK_TARGET their meaning until end.h. So one file holds every set, with no flags.
//
// vf is a vector of floats, or of 32 raw bits; vm is a mask of lanes. add, sub,
// mul, div, sqrt, less and select give the same bits on every set, and so do min
// and max for ordinary numbers. fma, fnma and rsqrt do not: keep them out of the
// simulation.
#ifndef WK_SIMD_NAMES_H
#define WK_SIMD_NAMES_H

#include "base/compiler.h"

#define WK_MAX_LANES 16
#define WK_VECTOR WK_TARGET WK_INLINE

/// The address of the object that was defined as WK_ISA(name) for a wake_kernel.
#if WK_X64
#define WK_FOR_KERNEL(kernel, name)                                                                \
    ((kernel) == WAKE_KERNEL_AVX512 ? &wk_avx512_##name                                            \
     : (kernel) == WAKE_KERNEL_AVX2 ? &wk_avx2_##name                                              \
     : (kernel) == WAKE_KERNEL_SSE2 ? &wk_sse2_##name                                              \
                                    : &wk_scalar_##name)
#elif WK_ARM64
#define WK_FOR_KERNEL(kernel, name)                                                                \
    ((kernel) == WAKE_KERNEL_NEON ? &wk_neon_##name : &wk_scalar_##name)
#else
#define WK_FOR_KERNEL(kernel, name) ((void)(kernel), &wk_scalar_##name)
#endif

#define vf WK_ISA(vf)
#define vm WK_ISA(vm)
#define vf_set WK_ISA(set)
#define vf_load WK_ISA(load)
#define vf_store WK_ISA(store)
#define vf_add WK_ISA(add)
#define vf_sub WK_ISA(sub)
#define vf_mul WK_ISA(mul)
#define vf_div WK_ISA(div)
#define vf_sqrt WK_ISA(sqrt)
#define vf_min WK_ISA(min)
#define vf_max WK_ISA(max)
#define vf_abs WK_ISA(abs)
#define vf_fma WK_ISA(fma)     // a * b + c
#define vf_fnma WK_ISA(fnma)   // c - a * b
#define vf_rsqrt WK_ISA(rsqrt) // good to about 22 bits
#define vf_less WK_ISA(less)
#define vf_select WK_ISA(select)
#define vm_bits WK_ISA(bits)

// (before, v): each lane takes the value of the lane below; the first, the last of `before`.
#define vf_previous WK_ISA(previous)
// (now, ticks): the signed difference of raw ticks, as floats.
#define vf_ticks_since WK_ISA(ticks_since)
// (r, g, b, a), each 0 to 255: raw RGBA8.
#define vf_pack_color WK_ISA(pack_color)
// (from, columns): reads a record of four values for each lane.
#define vf_load_records WK_ISA(load_records)
// (to, columns, count): writes a record of `count` values, a multiple of 4, for each lane.
#define vf_store_records WK_ISA(store_records)
// The same past the cache, to an address that is a multiple of 16.
#define vf_stream_records WK_ISA(stream_records)
// (to, from): copies 16 bytes past the cache.
#define vf_stream_quad WK_ISA(stream_quad)
// Makes streamed bytes visible to other threads.
#define vf_fence WK_ISA(fence)

// Three vectors as points; see vec3.h.
#define v3 WK_ISA(v3)
#define v3_set WK_ISA(v3_set)
#define v3_load WK_ISA(v3_load)
#define v3_store WK_ISA(v3_store)
#define v3_add WK_ISA(v3_add)
#define v3_sub WK_ISA(v3_sub)
#define v3_scale WK_ISA(v3_scale)
#define v3_select WK_ISA(v3_select)
#define v3_dot WK_ISA(v3_dot)
#define v3_dot_fused WK_ISA(v3_dot_fused)
#define v3_cross_fused WK_ISA(v3_cross_fused)

#endif

// The SIMD wrapper's vocabulary. A kernel is written once in these names, then
// included after each instruction set's header, which gives WK_ISA, WK_LANES and
// WK_TARGET their meaning until end.h. So one file holds every set, with no flags.
//
// vf is a vector of floats, or of 32 raw bits for the vi_ operations; vm is a mask of lanes.
// There is no fused or estimated operation, so every set gives the same bits. min and max give
// their second argument if the first is NaN, and may differ in the sign of a zero.
#ifndef WK_SIMD_NAMES_H
#define WK_SIMD_NAMES_H

#include "base/maths.h"

#define WK_MAX_LANES 16
#define WK_LONGEST_RECORD 24
#define WK_KERNEL WK_TARGET static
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
#elif WK_SIMD128
// Every engine that can load such a module has SIMD, and a download should not carry a second
// kernel.
#define WK_FOR_KERNEL(kernel, name) ((void)(kernel), &wk_simd128_##name)
#else
#define WK_FOR_KERNEL(kernel, name) ((void)(kernel), &wk_scalar_##name)
#endif

#define vf WK_ISA(vf)
#define vf_set WK_ISA(vf_set)
#define vf_load WK_ISA(vf_load)
#define vf_store WK_ISA(vf_store)
#define vf_add WK_ISA(vf_add)
#define vf_sub WK_ISA(vf_sub)
#define vf_mul WK_ISA(vf_mul)
#define vf_div WK_ISA(vf_div)
#define vf_sqrt WK_ISA(vf_sqrt)
#define vf_min WK_ISA(vf_min)
#define vf_max WK_ISA(vf_max)
#define vf_abs WK_ISA(vf_abs)
#define vf_less WK_ISA(vf_less)
#define vf_select WK_ISA(vf_select)

#define vi_set WK_ISA(vi_set)
#define vi_add WK_ISA(vi_add)
#define vi_and WK_ISA(vi_and)
#define vi_or WK_ISA(vi_or)
#define vi_shift_left WK_ISA(vi_shift_left)
#define vi_shift_right WK_ISA(vi_shift_right)
#define vi_truncate WK_ISA(vi_truncate) // toward 0; the value must fit
#define vi_to_float WK_ISA(vi_to_float)

#define vm WK_ISA(vm)
#define vm_bits WK_ISA(vm_bits) // a bit for each lane
#define vm_of WK_ISA(vm_of)     // the reverse

// (before, v): each lane takes the value of the lane below; the first, the last of `before`.
#define vf_previous WK_ISA(vf_previous)
// (indices): prepares an index for each lane. They must not fall from one lane to the next.
#define vg WK_ISA(vg)
#define vg_of WK_ISA(vg_of)
// (from, vg): it may read two vectors from the first index on.
#define vf_gather WK_ISA(vf_gather)
// (from, columns): reads a record of four values for each lane.
#define vf_load_records WK_ISA(vf_load_records)
// (to, columns, count): writes a record of `count` values, a multiple of 4, for each lane.
#define vf_store_records WK_ISA(vf_store_records)
// (to, columns, v_min, v_max): writes two wake_vertex for each lane, from eight columns: the
// first's position, their u, the second's position, and their colour.
#define vf_store_ribs WK_ISA(vf_store_ribs)
// (to, stride, columns): writes four values for each lane, `stride` floats apart.
#define vf_store_quads WK_ISA(vf_store_quads)

// The rest are made from those above, in derived.h.
#define vf_lanes WK_ISA(vf_lanes)
#define vf_negate WK_ISA(vf_negate)
#define vf_mad WK_ISA(vf_mad)
#define vf_lerp WK_ISA(vf_lerp)
#define vf_clamp WK_ISA(vf_clamp)
#define vf_saturate WK_ISA(vf_saturate)
#define vf_ratio WK_ISA(vf_ratio)
#define vf_less_bits WK_ISA(vf_less_bits)
#define vf_live WK_ISA(vf_live)
#define v3 WK_ISA(v3)
#define v3_set WK_ISA(v3_set)
#define v3_load WK_ISA(v3_load)
#define v3_store WK_ISA(v3_store)
#define v3_add WK_ISA(v3_add)
#define v3_sub WK_ISA(v3_sub)
#define v3_scale WK_ISA(v3_scale)
#define v3_along WK_ISA(v3_along)
#define v3_min WK_ISA(v3_min)
#define v3_max WK_ISA(v3_max)
#define v3_select WK_ISA(v3_select)
#define v3_previous WK_ISA(v3_previous)
#define v3_dot WK_ISA(v3_dot)
#define v3_cross WK_ISA(v3_cross)
#define v3_length WK_ISA(v3_length)
#define v3_unit_or WK_ISA(v3_unit_or)
#define v3_confine WK_ISA(v3_confine)

#endif

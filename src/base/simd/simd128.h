// The SIMD wrapper on WebAssembly's 128-bit vectors.
#include "base/simd/names.h"

#define WK_ISA(name) wk_simd128_##name
#define WK_LANES 4
#define WK_TARGET

#ifndef WK_SIMD_SIMD128_H
#define WK_SIMD_SIMD128_H

#include <wasm_simd128.h>

typedef v128_t vf;
typedef v128_t vm;

WK_VECTOR vf vf_set(float a) {
    return wasm_f32x4_splat(a);
}
WK_VECTOR vf vf_load(const float *from) {
    return wasm_v128_load(from);
}
WK_VECTOR void vf_store(float *to, vf a) {
    wasm_v128_store(to, a);
}
WK_VECTOR vf vf_add(vf a, vf b) {
    return wasm_f32x4_add(a, b);
}
WK_VECTOR vf vf_sub(vf a, vf b) {
    return wasm_f32x4_sub(a, b);
}
WK_VECTOR vf vf_mul(vf a, vf b) {
    return wasm_f32x4_mul(a, b);
}
WK_VECTOR vf vf_div(vf a, vf b) {
    return wasm_f32x4_div(a, b);
}
// With their arguments swapped, pmin and pmax are the single instructions of x86.
WK_VECTOR vf vf_min(vf a, vf b) {
    return wasm_f32x4_pmin(b, a);
}
WK_VECTOR vf vf_max(vf a, vf b) {
    return wasm_f32x4_pmax(b, a);
}
WK_VECTOR vf vf_sqrt(vf a) {
    return wasm_f32x4_sqrt(a);
}
WK_VECTOR vf vf_abs(vf a) {
    return wasm_f32x4_abs(a);
}
WK_VECTOR vm vf_less(vf a, vf b) {
    return wasm_f32x4_lt(a, b);
}
WK_VECTOR vf vf_select(vm mask, vf a, vf b) {
    return wasm_v128_bitselect(a, b, mask);
}
WK_VECTOR vf vf_previous(vf before, vf a) {
    return wasm_i32x4_shuffle(before, a, 3, 4, 5, 6);
}
WK_VECTOR uint32_t vm_bits(vm mask) {
    return (uint32_t)wasm_i32x4_bitmask(mask);
}

WK_VECTOR void WK_ISA(transpose)(const vf *in, vf *out) {
    vf low01 = wasm_i32x4_shuffle(in[0], in[1], 0, 4, 1, 5);
    vf high01 = wasm_i32x4_shuffle(in[0], in[1], 2, 6, 3, 7);
    vf low23 = wasm_i32x4_shuffle(in[2], in[3], 0, 4, 1, 5);
    vf high23 = wasm_i32x4_shuffle(in[2], in[3], 2, 6, 3, 7);
    out[0] = wasm_i64x2_shuffle(low01, low23, 0, 2);
    out[1] = wasm_i64x2_shuffle(low01, low23, 1, 3);
    out[2] = wasm_i64x2_shuffle(high01, high23, 0, 2);
    out[3] = wasm_i64x2_shuffle(high01, high23, 1, 3);
}

WK_VECTOR void vf_load_records(const float *from, vf *columns) {
    const vf rows[4] = {vf_load(from), vf_load(from + 4), vf_load(from + 8), vf_load(from + 12)};
    WK_ISA(transpose)(rows, columns);
}

WK_VECTOR vf vi_set(uint32_t a) {
    return wasm_i32x4_splat((int32_t)a);
}
WK_VECTOR vf vi_add(vf a, vf b) {
    return wasm_i32x4_add(a, b);
}
WK_VECTOR vf vi_and(vf a, vf b) {
    return wasm_v128_and(a, b);
}
WK_VECTOR vf vi_or(vf a, vf b) {
    return wasm_v128_or(a, b);
}
WK_VECTOR vf vi_shift_left(vf a, int32_t bits) {
    return wasm_i32x4_shl(a, (uint32_t)bits);
}
WK_VECTOR vf vi_shift_right(vf a, int32_t bits) {
    return wasm_u32x4_shr(a, (uint32_t)bits);
}
WK_VECTOR vf vi_truncate(vf a) {
    return wasm_i32x4_trunc_sat_f32x4(a);
}
WK_VECTOR vf vi_to_float(vf a) {
    return wasm_f32x4_convert_i32x4(a);
}

WK_VECTOR vm vm_of(uint32_t bits) {
    const vf lanes = wasm_i32x4_const(1, 2, 4, 8);
    return wasm_i32x4_eq(vi_and(vi_set(bits), lanes), lanes);
}

typedef const uint32_t *vg;

WK_VECTOR vg vg_of(const uint32_t *indices) {
    return indices;
}
WK_VECTOR vf vf_gather(const float *from, vg at) {
    return wasm_f32x4_make(from[at[0]], from[at[1]], from[at[2]], from[at[3]]);
}

WK_VECTOR void vf_store_quads(float *to, size_t stride, const vf *columns) {
    vf rows[4];
    WK_ISA(transpose)(columns, rows);
    for (size_t i = 0; i < 4; i++) {
        vf_store(to + i * stride, rows[i]);
    }
}

WK_VECTOR void vf_store_records(float *to, const vf *columns, size_t count) {
    for (size_t i = 0; i < count; i += 4) {
        vf_store_quads(to + i, count, columns + i);
    }
}

#include "base/simd/derived.h"

#endif

// The SIMD wrapper in plain C, one lane wide: the reference for the others.
#include "base/simd/names.h"

#define WK_ISA(name) wk_scalar_##name
#define WK_LANES 1
#define WK_TARGET

#ifndef WK_SIMD_SCALAR_H
#define WK_SIMD_SCALAR_H

#include <math.h>
#include <string.h>

// A union, since an x87 unit would alter raw bits that look like a signalling NaN.
typedef union vf {
    uint32_t raw;
    float value;
} vf;
typedef bool vm;

WK_VECTOR vf vf_set(float a) {
    vf r;
    r.value = a;
    return r;
}

WK_VECTOR vf vf_load(const float *from) {
    vf r;
    memcpy(&r, from, sizeof r);
    return r;
}

WK_VECTOR void vf_store(float *to, vf a) {
    memcpy(to, &a, sizeof a);
}
WK_VECTOR vf vf_add(vf a, vf b) {
    return vf_set(a.value + b.value);
}
WK_VECTOR vf vf_sub(vf a, vf b) {
    return vf_set(a.value - b.value);
}
WK_VECTOR vf vf_mul(vf a, vf b) {
    return vf_set(a.value * b.value);
}
WK_VECTOR vf vf_div(vf a, vf b) {
    return vf_set(a.value / b.value);
}
WK_VECTOR vf vf_min(vf a, vf b) {
    return vf_set(a.value < b.value ? a.value : b.value);
}
WK_VECTOR vf vf_max(vf a, vf b) {
    return vf_set(a.value > b.value ? a.value : b.value);
}
WK_VECTOR vf vf_sqrt(vf a) {
    return vf_set(sqrtf(a.value));
}
WK_VECTOR vf vf_abs(vf a) {
    return vf_set(fabsf(a.value));
}
WK_VECTOR vm vf_less(vf a, vf b) {
    return a.value < b.value;
}
WK_VECTOR vf vf_select(vm mask, vf a, vf b) {
    return mask ? a : b;
}
WK_VECTOR uint32_t vm_bits(vm mask) {
    return mask;
}

WK_VECTOR vf vf_previous(vf before, vf a) {
    (void)a;
    return before;
}

WK_VECTOR void vf_load_records(const float *from, vf *columns) {
    memcpy(columns, from, 4 * sizeof *columns);
}

WK_VECTOR void vf_store_records(float *to, const vf *columns, size_t count) {
    WK_UNROLL
    for (size_t i = 0; i < count; i++) {
        vf_store(to + i, columns[i]);
    }
}

WK_VECTOR vf vi_set(uint32_t a) {
    vf r;
    r.raw = a;
    return r;
}
WK_VECTOR vf vi_add(vf a, vf b) {
    return vi_set(a.raw + b.raw);
}
WK_VECTOR vf vi_and(vf a, vf b) {
    return vi_set(a.raw & b.raw);
}
WK_VECTOR vf vi_or(vf a, vf b) {
    return vi_set(a.raw | b.raw);
}
WK_VECTOR vf vi_shift_left(vf a, int32_t bits) {
    return vi_set(a.raw << bits);
}
WK_VECTOR vf vi_shift_right(vf a, int32_t bits) {
    return vi_set(a.raw >> bits);
}
WK_VECTOR vf vi_truncate(vf a) {
    return vi_set((uint32_t)(int32_t)a.value);
}
WK_VECTOR vf vi_to_float(vf a) {
    return vf_set((float)(int32_t)a.raw);
}

WK_VECTOR vm vm_of(uint32_t bits) {
    return bits & 1;
}

typedef uint32_t vg;

WK_VECTOR vg vg_of(const uint32_t *indices) {
    return *indices;
}
WK_VECTOR vf vf_gather(const float *from, vg at) {
    return vf_load(from + at);
}

WK_VECTOR void vf_store_quads(float *to, size_t stride, const vf *columns) {
    (void)stride;
    vf_store_records(to, columns, 4);
}

#include "base/simd/derived.h"

#endif

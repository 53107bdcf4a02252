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
WK_VECTOR vf vf_fma(vf a, vf b, vf c) {
    return vf_add(vf_mul(a, b), c);
}
WK_VECTOR vf vf_fnma(vf a, vf b, vf c) {
    return vf_sub(c, vf_mul(a, b));
}
WK_VECTOR vf vf_rsqrt(vf a) {
    return vf_set(1 / sqrtf(a.value));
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

WK_VECTOR vf vf_ticks_since(uint32_t now, vf ticks) {
    return vf_set((float)(int32_t)(now - ticks.raw));
}

WK_VECTOR vf vf_pack_color(vf r, vf g, vf b, vf a) {
    const uint8_t bytes[4] = {(uint8_t)(r.value + 0.5f), (uint8_t)(g.value + 0.5f),
                              (uint8_t)(b.value + 0.5f), (uint8_t)(a.value + 0.5f)};
    vf color;
    memcpy(&color, bytes, sizeof color);
    return color;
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

WK_VECTOR void vf_stream_records(float *to, const vf *columns, size_t count) {
    vf_store_records(to, columns, count);
}
WK_VECTOR void vf_stream_quad(float *to, const float *from) {
    memcpy(to, from, 16);
}
WK_VECTOR void vf_fence(void) {
}

#include "base/simd/vec3.h"

#endif

// The SIMD wrapper on NEON, which every 64-bit Arm processor has.
#include "base/simd/names.h"

#define WK_ISA(name) wk_neon_##name
#define WK_LANES 4
#define WK_TARGET

#ifndef WK_SIMD_NEON_H
#define WK_SIMD_NEON_H

#include <arm_neon.h>

typedef float32x4_t vf;
typedef uint32x4_t vm;

WK_VECTOR vf vf_set(float a) {
    return vdupq_n_f32(a);
}
WK_VECTOR vf vf_load(const float *from) {
    return vreinterpretq_f32_u8(vld1q_u8((const uint8_t *)from));
}
WK_VECTOR void vf_store(float *to, vf a) {
    vst1q_u8((uint8_t *)to, vreinterpretq_u8_f32(a));
}
WK_VECTOR vf vf_add(vf a, vf b) {
    return vaddq_f32(a, b);
}
WK_VECTOR vf vf_sub(vf a, vf b) {
    return vsubq_f32(a, b);
}
WK_VECTOR vf vf_mul(vf a, vf b) {
    return vmulq_f32(a, b);
}
WK_VECTOR vf vf_div(vf a, vf b) {
    return vdivq_f32(a, b);
}
WK_VECTOR vf vf_min(vf a, vf b) {
    return vminnmq_f32(a, b);
}
WK_VECTOR vf vf_max(vf a, vf b) {
    return vmaxnmq_f32(a, b);
}
WK_VECTOR vf vf_sqrt(vf a) {
    return vsqrtq_f32(a);
}
WK_VECTOR vf vf_abs(vf a) {
    return vabsq_f32(a);
}
WK_VECTOR vm vf_less(vf a, vf b) {
    return vcltq_f32(a, b);
}
WK_VECTOR vf vf_select(vm mask, vf a, vf b) {
    return vbslq_f32(mask, a, b);
}
WK_VECTOR vf vf_previous(vf before, vf a) {
    return vextq_f32(before, a, 3);
}

WK_VECTOR uint32_t vm_bits(vm mask) {
    static const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}

WK_VECTOR void WK_ISA(transpose)(const vf *in, vf *out) {
    vf low02 = vzip1q_f32(in[0], in[2]), high02 = vzip2q_f32(in[0], in[2]);
    vf low13 = vzip1q_f32(in[1], in[3]), high13 = vzip2q_f32(in[1], in[3]);
    out[0] = vzip1q_f32(low02, low13);
    out[1] = vzip2q_f32(low02, low13);
    out[2] = vzip1q_f32(high02, high13);
    out[3] = vzip2q_f32(high02, high13);
}

WK_VECTOR void vf_load_records(const float *from, vf *columns) {
    const vf rows[4] = {vf_load(from), vf_load(from + 4), vf_load(from + 8), vf_load(from + 12)};
    WK_ISA(transpose)(rows, columns);
}

WK_VECTOR vf vi_set(uint32_t a) {
    return vreinterpretq_f32_u32(vdupq_n_u32(a));
}
WK_VECTOR vf vi_add(vf a, vf b) {
    return vreinterpretq_f32_u32(vaddq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)));
}
WK_VECTOR vf vi_and(vf a, vf b) {
    return vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)));
}
WK_VECTOR vf vi_or(vf a, vf b) {
    return vreinterpretq_f32_u32(vorrq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)));
}
WK_VECTOR vf vi_shift_left(vf a, int32_t bits) {
    return vreinterpretq_f32_u32(vshlq_u32(vreinterpretq_u32_f32(a), vdupq_n_s32(bits)));
}
WK_VECTOR vf vi_shift_right(vf a, int32_t bits) {
    return vi_shift_left(a, -bits);
}
WK_VECTOR vf vi_truncate(vf a) {
    return vreinterpretq_f32_s32(vcvtq_s32_f32(a));
}
WK_VECTOR vf vi_to_float(vf a) {
    return vcvtq_f32_s32(vreinterpretq_s32_f32(a));
}

WK_VECTOR vm vm_of(uint32_t bits) {
    static const uint32_t lanes[4] = {1, 2, 4, 8};
    return vtstq_u32(vdupq_n_u32(bits), vld1q_u32(lanes));
}

typedef const uint32_t *vg;

WK_VECTOR vg vg_of(const uint32_t *indices) {
    return indices;
}
WK_VECTOR vf vf_gather(const float *from, vg at) {
    vf low = vld1q_lane_f32(from + at[1], vld1q_dup_f32(from + at[0]), 1);
    return vld1q_lane_f32(from + at[3], vld1q_lane_f32(from + at[2], low, 2), 3);
}

WK_VECTOR void vf_store_quads(float *to, size_t stride, const vf *columns) {
    vf rows[4];
    WK_ISA(transpose)(columns, rows);
    WK_UNROLL
    for (size_t i = 0; i < 4; i++) {
        vf_store(to + i * stride, rows[i]);
    }
}

WK_VECTOR void vf_store_records(float *to, const vf *columns, size_t count) {
    WK_UNROLL
    for (size_t i = 0; i < count; i += 4) {
        vf_store_quads(to + i, count, columns + i);
    }
}

#include "base/simd/derived.h"

#endif

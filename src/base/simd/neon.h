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
WK_VECTOR vf vf_fma(vf a, vf b, vf c) {
    return vfmaq_f32(c, a, b);
}
WK_VECTOR vf vf_fnma(vf a, vf b, vf c) {
    return vfmsq_f32(c, a, b);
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

// The estimate has only 8 good bits, and each step doubles them.
WK_VECTOR vf vf_rsqrt(vf a) {
    vf estimate = vrsqrteq_f32(a);
    estimate = vf_mul(estimate, vrsqrtsq_f32(vf_mul(a, estimate), estimate));
    return vf_mul(estimate, vrsqrtsq_f32(vf_mul(a, estimate), estimate));
}

WK_VECTOR uint32_t vm_bits(vm mask) {
    static const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}

WK_VECTOR vf vf_ticks_since(uint32_t now, vf ticks) {
    return vcvtq_f32_s32(
        vreinterpretq_s32_u32(vsubq_u32(vdupq_n_u32(now), vreinterpretq_u32_f32(ticks))));
}

WK_VECTOR vf vf_pack_color(vf r, vf g, vf b, vf a) {
    uint32x4_t low = vsliq_n_u32(vcvtnq_u32_f32(r), vcvtnq_u32_f32(g), 8);
    uint32x4_t high = vsliq_n_u32(vcvtnq_u32_f32(b), vcvtnq_u32_f32(a), 8);
    return vreinterpretq_f32_u32(vsliq_n_u32(low, high, 16));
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

WK_VECTOR void vf_store_records(float *to, const vf *columns, size_t count) {
    WK_UNROLL
    for (size_t i = 0; i < count; i += 4) {
        vf rows[4];
        WK_ISA(transpose)(columns + i, rows);
        vf_store(to + i, rows[0]);
        vf_store(to + i + count, rows[1]);
        vf_store(to + i + 2 * count, rows[2]);
        vf_store(to + i + 3 * count, rows[3]);
    }
}

// NEON has no intrinsic for a streaming store.
WK_VECTOR void vf_stream_records(float *to, const vf *columns, size_t count) {
    vf_store_records(to, columns, count);
}
WK_VECTOR void vf_stream_quad(float *to, const float *from) {
    vf_store(to, vf_load(from));
}
WK_VECTOR void vf_fence(void) {
}

#include "base/simd/vec3.h"

#endif

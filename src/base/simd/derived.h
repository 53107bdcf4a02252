// What is made from an instruction set's own operations. Each set's header includes this once.

/// 0, 1, 2 ...
WK_VECTOR vf vf_lanes(void) {
    static const float numbers[WK_MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                8, 9, 10, 11, 12, 13, 14, 15};
    return vf_load(numbers);
}

/// A bit for each lane that is in use, with `left` items to go.
WK_VECTOR uint32_t vf_live(uint32_t left) {
    return (1u << wk_min_u32(left, WK_LANES)) - 1;
}

WK_VECTOR uint32_t vf_less_bits(vf a, vf b) {
    return vm_bits(vf_less(a, b));
}
WK_VECTOR vf vf_negate(vf a) {
    return vf_sub(vf_set(0), a);
}

/// a * b + c, rounded twice
WK_VECTOR vf vf_mad(vf a, vf b, vf c) {
    return vf_add(vf_mul(a, b), c);
}
WK_VECTOR vf vf_lerp(vf a, vf b, vf t) {
    return vf_mad(vf_sub(b, a), t, a);
}

/// NaN becomes `low`.
WK_VECTOR vf vf_clamp(vf a, float low, float high) {
    return vf_min(vf_max(a, vf_set(low)), vf_set(high));
}
WK_VECTOR vf vf_saturate(vf a) {
    return vf_clamp(a, 0, 1);
}

/// 0 where the quotient would be meaningless. `b` is not negative.
WK_VECTOR vf vf_ratio(vf a, vf b) {
    return vf_select(vf_less(vf_set(1e-20f), b), vf_div(a, b), vf_set(0));
}

#if WK_LANES < 16 // AVX-512 has a quicker way of its own
WK_VECTOR void vf_store_ribs(float *to, const vf *columns, float v_min, float v_max) {
    const vf words[12] = {columns[0],    columns[1], columns[2],    columns[3],
                          vf_set(v_min), columns[7], columns[4],    columns[5],
                          columns[6],    columns[3], vf_set(v_max), columns[7]};
    vf_store_records(to, words, 12);
}
#endif

/// A point in each lane.
typedef struct v3 {
    vf x, y, z;
} v3;

WK_VECTOR v3 v3_set(wake_vec3 a) {
    v3 r = {vf_set(a.x), vf_set(a.y), vf_set(a.z)};
    return r;
}

/// y and z lie `stride` and twice `stride` floats after x.
WK_VECTOR v3 v3_load(const float *x, size_t stride) {
    v3 r = {vf_load(x), vf_load(x + stride), vf_load(x + 2 * stride)};
    return r;
}

WK_VECTOR void v3_store(float *x, size_t stride, v3 a) {
    vf_store(x, a.x);
    vf_store(x + stride, a.y);
    vf_store(x + 2 * stride, a.z);
}

WK_VECTOR v3 v3_add(v3 a, v3 b) {
    v3 r = {vf_add(a.x, b.x), vf_add(a.y, b.y), vf_add(a.z, b.z)};
    return r;
}

WK_VECTOR v3 v3_sub(v3 a, v3 b) {
    v3 r = {vf_sub(a.x, b.x), vf_sub(a.y, b.y), vf_sub(a.z, b.z)};
    return r;
}

WK_VECTOR v3 v3_scale(v3 a, vf s) {
    v3 r = {vf_mul(a.x, s), vf_mul(a.y, s), vf_mul(a.z, s)};
    return r;
}

/// a + b * s
WK_VECTOR v3 v3_along(v3 a, v3 b, vf s) {
    return v3_add(a, v3_scale(b, s));
}

WK_VECTOR v3 v3_min(v3 a, v3 b) {
    v3 r = {vf_min(a.x, b.x), vf_min(a.y, b.y), vf_min(a.z, b.z)};
    return r;
}

WK_VECTOR v3 v3_max(v3 a, v3 b) {
    v3 r = {vf_max(a.x, b.x), vf_max(a.y, b.y), vf_max(a.z, b.z)};
    return r;
}

WK_VECTOR v3 v3_select(vm mask, v3 a, v3 b) {
    v3 r = {vf_select(mask, a.x, b.x), vf_select(mask, a.y, b.y), vf_select(mask, a.z, b.z)};
    return r;
}

WK_VECTOR v3 v3_previous(v3 before, v3 a) {
    v3 r = {vf_previous(before.x, a.x), vf_previous(before.y, a.y), vf_previous(before.z, a.z)};
    return r;
}

WK_VECTOR vf v3_dot(v3 a, v3 b) {
    return vf_add(vf_add(vf_mul(a.x, b.x), vf_mul(a.y, b.y)), vf_mul(a.z, b.z));
}

WK_VECTOR v3 v3_cross(v3 a, v3 b) {
    v3 r = {vf_sub(vf_mul(a.y, b.z), vf_mul(a.z, b.y)), vf_sub(vf_mul(a.z, b.x), vf_mul(a.x, b.z)),
            vf_sub(vf_mul(a.x, b.y), vf_mul(a.y, b.x))};
    return r;
}

WK_VECTOR vf v3_length(v3 a) {
    return vf_sqrt(v3_dot(a, a));
}

WK_VECTOR v3 v3_unit_or(v3 a, v3 fallback) {
    const vf squared = v3_dot(a, a);
    return v3_select(vf_less(vf_set(1e-30f), squared),
                     v3_scale(a, vf_div(vf_set(1), vf_sqrt(squared))), fallback);
}

/// As wk_confine.
WK_VECTOR v3 v3_confine(v3 a) {
    const float limit = WAKE_MAX_COORDINATE;
    v3 r = {vf_clamp(a.x, -limit, limit), vf_clamp(a.y, -limit, limit),
            vf_clamp(a.z, -limit, limit)};
    return r;
}

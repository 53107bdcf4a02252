// A point in each lane. Each instruction set's header includes this once.

typedef struct v3 {
    vf x, y, z;
} v3;

WK_VECTOR v3 v3_set(const float *xyz) {
    v3 r = {vf_set(xyz[0]), vf_set(xyz[1]), vf_set(xyz[2])};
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

WK_VECTOR v3 v3_select(vm mask, v3 a, v3 b) {
    v3 r = {vf_select(mask, a.x, b.x), vf_select(mask, a.y, b.y), vf_select(mask, a.z, b.z)};
    return r;
}

WK_VECTOR vf v3_dot(v3 a, v3 b) {
    return vf_add(vf_add(vf_mul(a.x, b.x), vf_mul(a.y, b.y)), vf_mul(a.z, b.z));
}

WK_VECTOR vf v3_dot_fused(v3 a, v3 b) {
    return vf_fma(a.z, b.z, vf_fma(a.y, b.y, vf_mul(a.x, b.x)));
}

WK_VECTOR v3 v3_cross_fused(v3 a, v3 b) {
    v3 r = {vf_fnma(a.z, b.y, vf_mul(a.y, b.z)), vf_fnma(a.x, b.z, vf_mul(a.z, b.x)),
            vf_fnma(a.y, b.x, vf_mul(a.x, b.y))};
    return r;
}

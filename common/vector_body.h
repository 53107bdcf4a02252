// Vector arithmetic, written once for floats (common/vector.h) and doubles (scene/base/pose.h).
//
// Define these first. They are undefined again at the end.
//   VECTOR_REAL, VECTOR_TYPE  the types of a number and of a vector
//   VECTOR_OF(x, y, z, w)     makes a vector; one of three numbers leaves `w` out, uncompiled
//   VECTOR_FN(name)           the name of a function
//   VECTOR_SQRT               sqrtf or sqrt

static inline VECTOR_TYPE VECTOR_FN(add)(VECTOR_TYPE a, VECTOR_TYPE b) {
    return VECTOR_OF(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

static inline VECTOR_TYPE VECTOR_FN(sub)(VECTOR_TYPE a, VECTOR_TYPE b) {
    return VECTOR_OF(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
}

static inline VECTOR_TYPE VECTOR_FN(scale)(VECTOR_TYPE a, VECTOR_REAL s) {
    return VECTOR_OF(a.x * s, a.y * s, a.z * s, a.w * s);
}

/// a + b * s
static inline VECTOR_TYPE VECTOR_FN(along)(VECTOR_TYPE a, VECTOR_TYPE b, VECTOR_REAL s) {
    return VECTOR_FN(add)(a, VECTOR_FN(scale)(b, s));
}

static inline VECTOR_TYPE VECTOR_FN(mix)(VECTOR_TYPE a, VECTOR_TYPE b, VECTOR_REAL t) {
    return VECTOR_FN(along)(a, VECTOR_FN(sub)(b, a), t);
}

// The rest use x, y and z only.

static inline VECTOR_REAL VECTOR_FN(dot)(VECTOR_TYPE a, VECTOR_TYPE b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline VECTOR_TYPE VECTOR_FN(cross)(VECTOR_TYPE a, VECTOR_TYPE b) {
    return VECTOR_OF(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, 0);
}

static inline VECTOR_REAL VECTOR_FN(length)(VECTOR_TYPE a) {
    return VECTOR_SQRT(VECTOR_FN(dot)(a, a));
}

static inline VECTOR_REAL VECTOR_FN(distance)(VECTOR_TYPE a, VECTOR_TYPE b) {
    return VECTOR_FN(length)(VECTOR_FN(sub)(a, b));
}

#undef VECTOR_REAL
#undef VECTOR_TYPE
#undef VECTOR_OF
#undef VECTOR_FN
#undef VECTOR_SQRT

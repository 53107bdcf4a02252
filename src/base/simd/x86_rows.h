// What the x86 sets share. Each of their headers includes this once.

/// Turns columns into rows, so that each group of four lanes, read from row to
/// row, is the records of those four lanes in memory order.
WK_VECTOR void WK_ISA(rows_of)(const vf *columns, vf *rows, size_t count) {
    WK_UNROLL
    for (size_t i = 0; i < count / 4; i++) {
        WK_ISA(transpose)(columns + 4 * i, rows + i, count / 4);
    }
}

/// One Newton step doubles the good bits of an estimate of 1 / sqrt(a).
WK_VECTOR vf WK_ISA(refine_rsqrt)(vf a, vf estimate) {
    vf half = vf_mul(estimate, vf_set(0.5f));
    return vf_mul(half, vf_fnma(vf_mul(a, estimate), estimate, vf_set(3)));
}

WK_VECTOR void vf_stream_quad(float *to, const float *from) {
    _mm_stream_ps(to, _mm_loadu_ps(from));
}
WK_VECTOR void vf_fence(void) {
    _mm_sfence();
}

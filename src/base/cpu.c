// Which kernels this processor can run.
#include "base/cpu.h"

#include "base/compiler.h"

#if WK_X64
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif
#include <immintrin.h>

typedef struct cpu_leaf {
    uint32_t eax, ebx, ecx, edx;
} cpu_leaf;

static cpu_leaf read_leaf(uint32_t number) {
#ifdef _MSC_VER
    int r[4];
    __cpuidex(r, (int)number, 0);
    cpu_leaf leaf = {(uint32_t)r[0], (uint32_t)r[1], (uint32_t)r[2], (uint32_t)r[3]};
#else
    cpu_leaf leaf;
    __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
#endif
    return leaf;
}

// The registers that the operating system saves. A kernel can use only those.
WK_TARGET_OF("xsave") static uint64_t saved_registers(void) {
    return (uint64_t)_xgetbv(0);
}

static bool has_all(uint64_t bits, uint64_t wanted) {
    return (bits & wanted) == wanted;
}

wake_kernel wk_best_kernel(void) {
    const uint32_t osxsave_avx = 1u << 27 | 1u << 28;
    const uint32_t avx2 = 1u << 5, avx512f = 1u << 16;
    const uint32_t ymm_state = 0x06, zmm_state = 0xE6;
    if (read_leaf(0).eax < 7 || !has_all(read_leaf(1).ecx, osxsave_avx)) {
        return WAKE_KERNEL_SSE2;
    }
    uint32_t features = read_leaf(7).ebx;
    if (!has_all(features, avx2) || !has_all(saved_registers(), ymm_state)) {
        return WAKE_KERNEL_SSE2;
    }
    return has_all(features, avx512f) && has_all(saved_registers(), zmm_state) ? WAKE_KERNEL_AVX512
                                                                               : WAKE_KERNEL_AVX2;
}
#else
wake_kernel wk_best_kernel(void) {
    return WK_ARM64 ? WAKE_KERNEL_NEON : WK_SIMD128 ? WAKE_KERNEL_SIMD128 : WAKE_KERNEL_SCALAR;
}
#endif

wake_bool wake_kernel_available(wake_kernel kernel) {
    wake_kernel best = wk_best_kernel();
    return kernel == WAKE_KERNEL_BEST || (kernel == WAKE_KERNEL_SCALAR && !WK_SIMD128) ||
           kernel == best || (WK_X64 && kernel >= WAKE_KERNEL_SSE2 && kernel < best);
}

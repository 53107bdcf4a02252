// Replaces the library's CPU detection when AVX-512 is emulated.

#include "base/cpu.h"

wake_kernel wk_best_kernel(void) {
    return WAKE_KERNEL_AVX512;
}

wake_bool wake_kernel_available(wake_kernel kernel) {
    return kernel == WAKE_KERNEL_BEST || kernel == WAKE_KERNEL_SCALAR ||
           kernel == WAKE_KERNEL_AVX512;
}

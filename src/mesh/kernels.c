// The vector loops that turn paths into vertices, compiled once for each instruction set.
#include "mesh/kernels.h"

#include "mesh/expand/frames.h"
#include "mesh/expand/sides.h"
#include "path/particle.h"

#include <string.h>

// How far ahead of the writing the output is prefetched.
#define WK_PREFETCH_BYTES 2048

// NOLINTBEGIN(readability-duplicate-include)
// clang-format off
#include "base/simd/scalar.h"
#include "mesh/kernels_body.h"
#include "base/simd/end.h"

#if WK_X64
#include "base/simd/sse2.h"
#include "mesh/kernels_body.h"
#include "base/simd/end.h"

#include "base/simd/avx2.h"
#include "mesh/kernels_body.h"
#include "base/simd/end.h"

#include "base/simd/avx512.h"
#include "mesh/kernels_body.h"
#include "base/simd/end.h"
#elif WK_ARM64
#include "base/simd/neon.h"
#include "mesh/kernels_body.h"
#include "base/simd/end.h"
#elif WK_SIMD128
#include "base/simd/simd128.h"
#include "mesh/kernels_body.h"
#include "base/simd/end.h"
#endif
// clang-format on
// NOLINTEND(readability-duplicate-include)

const wk_mesh_kernels *wk_mesh_kernels_for(wake_kernel kernel) {
    return WK_FOR_KERNEL(kernel, mesh_kernels);
}

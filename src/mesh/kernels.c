// The stroker's vector loops, compiled once for each instruction set.
#include "mesh/kernels.h"

#include "base/ticks.h"

#include <string.h>

// NOLINTBEGIN(readability-duplicate-include)
// clang-format off
#include "base/simd/scalar.h"
#include "path/spline_body.h"
#include "mesh/kernel_body.h"
#include "base/simd/end.h"

#if WK_X64
#include "base/simd/sse2.h"
#include "path/spline_body.h"
#include "mesh/kernel_body.h"
#include "base/simd/end.h"

#include "base/simd/avx2.h"
#include "path/spline_body.h"
#include "mesh/kernel_body.h"
#include "base/simd/end.h"

#include "base/simd/avx512.h"
#include "path/spline_body.h"
#include "mesh/kernel_body.h"
#include "base/simd/end.h"
#elif WK_ARM64
#include "base/simd/neon.h"
#include "path/spline_body.h"
#include "mesh/kernel_body.h"
#include "base/simd/end.h"
#endif
// clang-format on
// NOLINTEND(readability-duplicate-include)

const wk_kernels *wk_kernels_for(wake_kernel kernel) {
    return WK_FOR_KERNEL(kernel, stroke_kernels);
}

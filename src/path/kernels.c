// The vector loops that make paths, compiled once for each instruction set.
#include "path/kernels.h"

#include "base/ticks.h"
#include "path/pose.h"
#include "path/turbulence.h"

// Scratch channels. Ticks last from unpacking to drift, and the rest from fitting to bending.
enum {
    WK_TICK = WK_SCRATCH,
    WK_INHERITED,                // three channels
    WK_EDDY = WK_INHERITED + 3,  // three channels, times the fourth: the weight
    WK_SPLINE_SPAN = WK_SCRATCH, // of the spline's parameter, in each segment
    WK_SPLINE_MOVE,              // how far the segment goes
    WK_SPLINE_REACH,             // a blade's length
    WK_SPLINE_PIVOT,
    WK_SPLINE_STEPS,
    WK_SPLINE_TIP, // lead and lag, three channels each
    WK_SPLINE_BASE = WK_SPLINE_TIP + 6
};

#define WK_MOST_SPLINE_STEPS 64

// NOLINTBEGIN(readability-duplicate-include)
// clang-format off
#include "base/simd/scalar.h"
#include "path/kernels_body.h"
#include "base/simd/end.h"

#if WK_X64
#include "base/simd/sse2.h"
#include "path/kernels_body.h"
#include "base/simd/end.h"

#include "base/simd/avx2.h"
#include "path/kernels_body.h"
#include "base/simd/end.h"

#include "base/simd/avx512.h"
#include "path/kernels_body.h"
#include "base/simd/end.h"
#elif WK_ARM64
#include "base/simd/neon.h"
#include "path/kernels_body.h"
#include "base/simd/end.h"
#elif WK_SIMD128
#include "base/simd/simd128.h"
#include "path/kernels_body.h"
#include "base/simd/end.h"
#endif
// clang-format on
// NOLINTEND(readability-duplicate-include)

const wk_path_kernels *wk_path_kernels_for(wake_kernel kernel) {
    return WK_FOR_KERNEL(kernel, path_kernels);
}

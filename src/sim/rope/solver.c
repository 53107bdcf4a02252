// The rope solver, compiled once for each instruction set.
#include "sim/rope/solver.h"

#include <string.h>

// NOLINTBEGIN(readability-duplicate-include)
// clang-format off
#include "base/simd/scalar.h"
#include "sim/rope/solver_body.h"
#include "base/simd/end.h"

#if WK_X64
#include "base/simd/sse2.h"
#include "sim/rope/solver_body.h"
#include "base/simd/end.h"

#include "base/simd/avx2.h"
#include "sim/rope/solver_body.h"
#include "base/simd/end.h"

#include "base/simd/avx512.h"
#include "sim/rope/solver_body.h"
#include "base/simd/end.h"
#elif WK_ARM64
#include "base/simd/neon.h"
#include "sim/rope/solver_body.h"
#include "base/simd/end.h"
#elif WK_SIMD128
#include "base/simd/simd128.h"
#include "sim/rope/solver_body.h"
#include "base/simd/end.h"
#endif
// clang-format on
// NOLINTEND(readability-duplicate-include)

const wk_rope_solver *wk_rope_solver_for(wake_kernel kernel) {
    return WK_FOR_KERNEL(kernel, rope_solver);
}

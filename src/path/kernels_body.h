// Included once for each instruction set.
// clang-format off
#include "path/channels_body.h"
#include "path/ring_body.h"
#include "path/particle_body.h"
#include "path/spline_body.h"
// clang-format on

static const wk_path_kernels WK_ISA(path_kernels) = {
    WK_ISA(unpack_ring), WK_ISA(drift),       WK_ISA(pin_noise),  WK_ISA(fly_particles),
    WK_ISA(transform),   WK_ISA(has_repeats), WK_ISA(measure),    WK_ISA(map),
    WK_ISA(fill),        WK_ISA(resample),    WK_ISA(fit_spline), WK_ISA(bend)};

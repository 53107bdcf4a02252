// Included once for each instruction set.
// clang-format off
#include "mesh/rows_body.h"
#include "mesh/refine/refine_body.h"
#include "mesh/refine/jitter_body.h"
#include "mesh/shade_body.h"
#include "mesh/expand/fold_body.h"
#include "mesh/expand/ribbon_body.h"
#include "mesh/expand/blade_body.h"
#include "mesh/expand/frames_body.h"
#include "mesh/expand/material_body.h"
#include "mesh/expand/expand_body.h"
#include "mesh/expand/tube_body.h"
#include "mesh/expand/quad_body.h"
#include "mesh/expand/sprite_body.h"
#include "mesh/expand/particle_body.h"
#include "mesh/pack/pack_body.h"
#include "mesh/fused_body.h"
#include "mesh/expand/motion_body.h"
#include "mesh/write_body.h"
// clang-format on

static const wk_mesh_kernels WK_ISA(mesh_kernels) = {
    WK_ISA(measure_turns),  WK_ISA(find_bends),   WK_ISA(crosses_plane),     WK_ISA(steady_blade),
    WK_ISA(shade_widths),   WK_ISA(ribbon_arms),  WK_ISA(blade_arms),        WK_ISA(miter_arms),
    WK_ISA(solid_frames),   WK_ISA(find_normals), WK_ISA(find_flips),        WK_ISA(free_arms),
    WK_ISA(repeat_row),     WK_ISA(add_fan),      WK_ISA(write_thin_ribbon), WK_ISA(write_ribs),
    WK_ISA(write_vertices), WK_ISA(write_indices)};

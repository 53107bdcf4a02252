// A frame as a game runs it: move, step, and build into its own buffers, with default settings.
#ifndef WAKEFX_BENCH_GAME_H
#define WAKEFX_BENCH_GAME_H

#include "bench.h"
#include "looks.h"

/// What a game held, and what its frames made on average.
typedef struct game_costs {
    double world_bytes; ///< for each effect
    double vertices, output_bytes;
    double strips; ///< left to the GPU
} game_costs;

/// n effects that are already full, on weaving paths. With `gpu` the mesh has gpu_extended, and a
/// frame also copies the changed rows, as a renderer would. The default layout is then wakefx_gl's.
candidate game_create(const look *which, int n, bool gpu);

game_costs game_get_costs(const candidate *who);

#endif

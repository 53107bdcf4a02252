// Draws one world from a CPU mesh and from a GPU mesh, and compares the pictures.

#ifndef WAKEFX_TESTS_GL_BOTH_PATHS_H
#define WAKEFX_TESTS_GL_BOTH_PATHS_H

#include "stage.h"

typedef enum gpu_level { GPU_PLAIN, GPU_EXTENDED } gpu_level;

extern wake_mesh *gpu_mesh;

/// Named in the message of a failure.
extern char being_compared[32];

/// Replaces the world and both meshes. A 3D world is seen from the side, in perspective.
void use_both_paths(wake_space space, float edge_margin, gpu_level level);
int release_gpu_mesh(void **state);

void render_on_gpu(void);

/// How many vertices the GPU mesh had to leave to the CPU.
uint32_t triangle_vertices(void);

/// Returns how many pixels are lit. A failure leaves both pictures in disagreement.ppm.
int assert_paths_agree(void);

/// The same, but this many pixels may differ however few are lit.
int assert_paths_agree_but_for(int pixels);

/// Steps effects along a knot that fills the picture, each at its own phase.
void advance(const wake_effect *effects, int count, int steps);

/// Advances, and checks that each frame agrees with nothing left to the CPU.
void run_and_compare(const wake_effect *effects, int count, int frames);

#endif

// What a renderer's shaders need in order to draw a style.
#ifndef WK_GPU_FEATURES_H
#define WK_GPU_FEATURES_H

#include <wakefx/wakefx.h>

/// Beside the bits of wake_gpu_feature: something that no shader draws.
#define WK_CPU_ONLY (1u << 31)

uint32_t wk_gpu_features(const wake_style_def *def, wake_space space);

#endif

// What a renderer's shaders need in order to draw a style.
#ifndef WK_GPU_FEATURES_H
#define WK_GPU_FEATURES_H

#include <wakefx/wakefx.h>

/// One more bit for wake_gpu_feature: the style uses something that no shader can draw.
#define WK_CPU_ONLY (1u << 31)

uint32_t wk_gpu_features(const wake_style_def *def, wake_space space);

#endif

// The public structs: their defaults and their ranges.

#ifndef WAKEFX_SDL_GPU_OPTIONS_H
#define WAKEFX_SDL_GPU_OPTIONS_H

#include "device.h"

/// Checks a caller's options and resolves them: `output` is never DETECT, and `depth_test` is off
/// with no depth target.
wake_status wksdl_options_read(wksdl_device *device, const wake_sdl_gpu_options *theirs,
                               wake_sdl_gpu_options *options);

/// Fails unless the pipelines can read this layout.
wake_status wksdl_layout_check(wksdl_device *device, const wake_mesh_def *layout);

#endif

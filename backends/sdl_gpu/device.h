// What every part of the renderer works through: SDL's device, memory and errors.

#ifndef WAKEFX_SDL_GPU_DEVICE_H
#define WAKEFX_SDL_GPU_DEVICE_H

#include "backends/common/heap.h"

#include <SDL3/SDL_gpu.h>
#include <wakefx/sdl_gpu.h>

typedef struct wksdl_device {
    SDL_GPUDevice *sdl;
    wk_heap heap;
    wk_last_error error;
} wksdl_device;

/// Records SDL's own error. `what` names the thing that it would not make.
wake_status wksdl_refused(wksdl_device *device, const char *what);

/// Makes the block at least `size` bytes, keeping what it holds.
wake_status wksdl_reserve(wksdl_device *device, wk_heap_block *block, size_t size);

#endif

// The shaders, and a pipeline for each kind of pass that they have been asked to draw in.

#ifndef WAKEFX_SDL_GPU_PIPELINES_H
#define WAKEFX_SDL_GPU_PIPELINES_H

#include "device.h"

/// The fragment shader's samplers. Without the material stream it has only the first.
enum { WKSDL_IMAGE, WKSDL_NOISE, WKSDL_DEPTH, WKSDL_PICTURE, WKSDL_MATERIALS, WKSDL_SAMPLERS };

typedef struct wksdl_pipelines {
    SDL_GPUShader *vertex[2], *fragment[2]; ///< without the material stream, and with it
    wk_heap_block list;
    size_t count;
} wksdl_pipelines;

wake_status wksdl_pipelines_init(wksdl_device *device, wksdl_pipelines *pipelines);
void wksdl_pipelines_free(const wksdl_device *device, wksdl_pipelines *pipelines);

/// Finds or makes one. The options are from wksdl_options_read.
wake_status wksdl_pipeline_for(wksdl_device *device, wksdl_pipelines *pipelines,
                               const wake_sdl_gpu_options *options, bool has_stream,
                               bool writes_depth, SDL_GPUGraphicsPipeline **pipeline);

#endif

// Records the draws of an upload in the host's render pass.

#ifndef WAKEFX_SDL_GPU_DRAW_H
#define WAKEFX_SDL_GPU_DRAW_H

#include "pipelines.h"
#include "upload.h"

typedef struct wksdl_job {
    wksdl_device *device;
    wksdl_pipelines *pipelines;
    const wksdl_textures *textures;
    const wksdl_upload *upload;
    SDL_GPUCommandBuffer *commands;
    SDL_GPURenderPass *pass;
    const float *projection;
    const wake_sdl_gpu_options *options; ///< from wksdl_options_read
} wksdl_job;

wake_status wksdl_draw(const wksdl_job *job);

#endif

// One build of a mesh on the GPU: its buffers, and all that is needed to draw them.

#ifndef WAKEFX_SDL_GPU_UPLOAD_H
#define WAKEFX_SDL_GPU_UPLOAD_H

#include "texture.h"

/// The first three are the vertex streams, in the order of their slots.
enum { WKSDL_VERTICES, WKSDL_DETAILS, WKSDL_MATERIAL_STREAM, WKSDL_INDICES, WKSDL_BUFFERS };

typedef struct wksdl_upload {
    SDL_GPUBuffer *buffers[WKSDL_BUFFERS];
    uint32_t capacities[WKSDL_BUFFERS];
    SDL_GPUTexture *materials;
    uint32_t material_lines; ///< its height
    SDL_GPUTransferBuffer *transfer;
    uint32_t transfer_capacity;
    wk_heap_block draws; ///< of wake_draw
    uint32_t draw_count;
    SDL_GPUIndexElementSize index_size;
    float edge_margin;
    wake_gpu_data build; ///< only for its camera: its pointers go stale
} wksdl_upload;

/// On failure there are no draws.
wake_status wksdl_upload_mesh(wksdl_device *device, wksdl_textures *textures, wksdl_upload *upload,
                              SDL_GPUCommandBuffer *commands, const wake_mesh *mesh);
void wksdl_upload_free(const wksdl_device *device, wksdl_upload *upload);

#endif

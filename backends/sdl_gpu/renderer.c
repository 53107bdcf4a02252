// The public functions: each checks its arguments, and calls the part that does the work.

#include "draw.h"
#include "options.h"

struct wake_sdl_gpu {
    wksdl_device device;
    wksdl_pipelines pipelines;
    wksdl_textures textures;
    wake_sdl_gpu_batch *batches;
};

struct wake_sdl_gpu_batch {
    wake_sdl_gpu *gpu;
    wake_sdl_gpu_batch *next;
    wksdl_upload upload;
};

static wake_sdl_gpu *create(wksdl_device *device) {
    if (!device->sdl || !device->heap.allocate != !device->heap.release) {
        wk_report(&device->error, WAKE_ERROR_VALUE, "%s",
                  device->sdl ? "allocate and release must be set together" : "the device is NULL");
        return NULL;
    }
    wk_heap_block block = {0};
    if (wksdl_reserve(device, &block, sizeof(wake_sdl_gpu)) != WAKE_OK)
        return NULL;
    wake_sdl_gpu *gpu = block.bytes;
    *gpu = (wake_sdl_gpu){*device};
    if (wksdl_pipelines_init(device, &gpu->pipelines) == WAKE_OK &&
        wksdl_textures_init(device, &gpu->textures) == WAKE_OK)
        return gpu;
    wake_sdl_gpu_destroy(gpu);
    return NULL;
}

wake_sdl_gpu *wake_sdl_gpu_create(SDL_GPUDevice *device, const wake_sdl_gpu_def *def) {
    wake_sdl_gpu_def whole = wake_sdl_gpu_defaults();
    if (def && !wk_struct_read(&whole, sizeof whole, def))
        return NULL;
    wksdl_device ours = {device, {whole.allocate, whole.release, whole.allocator_user}};
    wake_sdl_gpu *gpu = create(&ours);
    if (whole.error)
        (void)snprintf(whole.error, whole.error_size, "%s", ours.error.text);
    return gpu;
}

static void free_batch(wake_sdl_gpu_batch *batch) {
    wksdl_upload_free(&batch->gpu->device, &batch->upload);
    wk_heap_release(batch->gpu->device.heap, batch, sizeof *batch);
}

void wake_sdl_gpu_destroy(wake_sdl_gpu *gpu) {
    if (!gpu)
        return;
    while (gpu->batches) {
        wake_sdl_gpu_batch *batch = gpu->batches;
        gpu->batches = batch->next;
        free_batch(batch);
    }
    wksdl_textures_free(&gpu->device, &gpu->textures);
    wksdl_pipelines_free(&gpu->device, &gpu->pipelines);
    wk_heap_release(gpu->device.heap, gpu, sizeof *gpu);
}

const char *wake_sdl_gpu_error(const wake_sdl_gpu *gpu) {
    return gpu ? gpu->device.error.text : "the renderer is NULL";
}

wake_sdl_gpu_batch *wake_sdl_gpu_batch_create(wake_sdl_gpu *gpu) {
    wk_heap_block block = {0};
    if (!gpu || wksdl_reserve(&gpu->device, &block, sizeof(wake_sdl_gpu_batch)) != WAKE_OK)
        return NULL;
    wake_sdl_gpu_batch *batch = block.bytes;
    *batch = (wake_sdl_gpu_batch){gpu, gpu->batches};
    return gpu->batches = batch;
}

void wake_sdl_gpu_batch_destroy(wake_sdl_gpu_batch *batch) {
    if (!batch)
        return;
    wake_sdl_gpu_batch **link = &batch->gpu->batches;
    while (*link != batch)
        link = &(*link)->next;
    *link = batch->next;
    free_batch(batch);
}

wake_status wake_sdl_gpu_prepare(wake_sdl_gpu_batch *batch, SDL_GPUCommandBuffer *commands,
                                 const wake_mesh *mesh) {
    if (!batch)
        return WAKE_ERROR_VALUE;
    wake_sdl_gpu *gpu = batch->gpu;
    return wksdl_upload_mesh(&gpu->device, &gpu->textures, &batch->upload, commands, mesh);
}

wake_status wake_sdl_gpu_draw(wake_sdl_gpu_batch *batch, SDL_GPUCommandBuffer *commands,
                              SDL_GPURenderPass *pass, const float *projection,
                              const wake_sdl_gpu_options *options) {
    if (!batch)
        return WAKE_ERROR_VALUE;
    wake_sdl_gpu *gpu = batch->gpu;
    if (!commands || !pass || !projection)
        return wk_report(&gpu->device.error, WAKE_ERROR_VALUE, "the %s is NULL",
                         !commands ? "command buffer"
                         : !pass   ? "render pass"
                                   : "projection");
    for (int i = 0; i < 16; i++)
        if (!isfinite(projection[i]))
            return wk_report(&gpu->device.error, WAKE_ERROR_VALUE, "projection[%d] is %g", i,
                             projection[i]);
    wake_sdl_gpu_options resolved;
    wake_status status = wksdl_options_read(&gpu->device, options, &resolved);
    if (status != WAKE_OK)
        return status;
    return wksdl_draw(&(wksdl_job){&gpu->device, &gpu->pipelines, &gpu->textures, &batch->upload,
                                   commands, pass, projection, &resolved});
}

uint64_t wake_sdl_gpu_texture_create(wake_sdl_gpu *gpu, int32_t width, int32_t height,
                                     const uint8_t *pixels) {
    return gpu ? wksdl_texture_create(&gpu->device, &gpu->textures, width, height, pixels, false)
               : 0;
}

uint64_t wake_sdl_gpu_noise_create(wake_sdl_gpu *gpu, int32_t width, int32_t height,
                                   const uint8_t *pixels) {
    return gpu ? wksdl_texture_create(&gpu->device, &gpu->textures, width, height, pixels, true)
               : 0;
}

uint64_t wake_sdl_gpu_texture_borrow(wake_sdl_gpu *gpu, SDL_GPUTexture *texture, uint32_t flags) {
    return gpu ? wksdl_texture_borrow(&gpu->device, &gpu->textures, texture, flags) : 0;
}

wake_status wake_sdl_gpu_texture_destroy(wake_sdl_gpu *gpu, uint64_t texture) {
    return gpu ? wksdl_texture_destroy(&gpu->device, &gpu->textures, texture) : WAKE_ERROR_VALUE;
}

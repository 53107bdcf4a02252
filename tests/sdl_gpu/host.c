// The host's side of a frame: its targets, its passes, its copies, and reading the picture back.

#include "stage.h"

#include "backends/common/shading.h"
#include "common/formats.h"

typedef struct frame {
    SDL_GPUCommandBuffer *commands;
    uint32_t format;
    SDL_GPUTexture *color, *depth;
    SDL_GPUTexture *color_copy, *depth_copy; // the first also takes a multisampled target's result
    bool is_cleared;
} frame;

SDL_GPUTexture *make_texture(uint32_t format, SDL_GPUTextureUsageFlags usage, uint32_t width,
                             uint32_t height, uint32_t samples) {
    SDL_GPUTextureCreateInfo info = {
        SDL_GPU_TEXTURETYPE_2D, format, usage, width, height, 1, 1, samples};
    SDL_GPUTexture *texture = SDL_CreateGPUTexture(stage.device, &info);
    assert_non_null(texture);
    return texture;
}

static frame open_frame(SDL_GPUCommandBuffer *commands, uint32_t format) {
    const SDL_GPUTextureUsageFlags color = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
                                   depth = SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET,
                                   read = SDL_GPU_TEXTUREUSAGE_SAMPLER;
    uint32_t samples = stage.options.sample_count;
    frame made = {commands, format, make_texture(format, color, WIDTH, HEIGHT, samples),
                  .color_copy = make_texture(format, color | read, WIDTH, HEIGHT, 0)};
    if (stage.options.depth_format) {
        made.depth = make_texture(stage.options.depth_format, depth, WIDTH, HEIGHT, samples);
        made.depth_copy = make_texture(stage.options.depth_format, depth | read, WIDTH, HEIGHT, 0);
    }
    return made;
}

static SDL_GPURenderPass *begin_pass(frame *self) {
    SDL_GPULoadOp load = self->is_cleared ? SDL_GPU_LOADOP_LOAD : SDL_GPU_LOADOP_CLEAR;
    wake_rgb clear = self->format == BYTES ? stage.background : wk_to_linear(stage.background);
    SDL_GPUColorTargetInfo color = {self->color, .clear_color = {clear.r, clear.g, clear.b, 1},
                                    .load_op = load};
    if (stage.options.sample_count) {
        color.store_op = SDL_GPU_STOREOP_RESOLVE_AND_STORE;
        color.resolve_texture = self->color_copy;
    }
    SDL_GPUDepthStencilTargetInfo depth = {self->depth, stage.depth, load,
                                           .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE};
    self->is_cleared = true;
    return SDL_BeginGPURenderPass(self->commands, &color, 1, self->depth ? &depth : NULL);
}

static void copy_texture(const frame *self, SDL_GPUTexture *from, SDL_GPUTexture *to) {
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(self->commands);
    SDL_CopyGPUTextureToTexture(copy, &(SDL_GPUTextureLocation){from},
                                &(SDL_GPUTextureLocation){to}, WIDTH, HEIGHT, 1, false);
    SDL_EndGPUCopyPass(copy);
}

static void close_frame(const frame *self) {
    SDL_GPUTransferBufferCreateInfo room = {SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                            WIDTH * HEIGHT * 8};
    SDL_GPUTransferBuffer *transfer = SDL_CreateGPUTransferBuffer(stage.device, &room);
    SDL_GPUTextureRegion whole = {stage.options.sample_count ? self->color_copy : self->color,
                                  .w = WIDTH, .h = HEIGHT, .d = 1};
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(self->commands);
    SDL_DownloadFromGPUTexture(copy, &whole, &(SDL_GPUTextureTransferInfo){transfer});
    SDL_EndGPUCopyPass(copy);
    assert_true(SDL_SubmitGPUCommandBuffer(self->commands) && SDL_WaitForGPUIdle(stage.device));

    const uint8_t *bytes = SDL_MapGPUTransferBuffer(stage.device, transfer, false);
    for (size_t i = 0; i < WIDTH * HEIGHT; i++)
        for (size_t c = 0; c < 3; c++)
            stage.shown[i / WIDTH][i % WIDTH][c] =
                self->format == HALVES ? wk_attribute_read(WAKE_FORMAT_HALF, bytes, 4 * i + c)
                                       : bytes[4 * i + c] / 255.0f;
    SDL_UnmapGPUTransferBuffer(stage.device, transfer);
    SDL_ReleaseGPUTransferBuffer(stage.device, transfer);
    SDL_ReleaseGPUTexture(stage.device, self->color);
    SDL_ReleaseGPUTexture(stage.device, self->depth);
    SDL_ReleaseGPUTexture(stage.device, self->color_copy);
    SDL_ReleaseGPUTexture(stage.device, self->depth_copy);
}

wake_status render_batches(SDL_GPUCommandBuffer *commands, wake_sdl_gpu_batch **batches, int count,
                           uint32_t format) {
    frame now = open_frame(commands, format);
    SDL_GPURenderPass *pass = begin_pass(&now);
    wake_status status = WAKE_OK;
    for (int i = 0; i < count && status == WAKE_OK; i++)
        status = wake_sdl_gpu_draw(batches[i], commands, pass, stage.view.matrix, &stage.options);
    SDL_EndGPURenderPass(pass);
    close_frame(&now);
    return status;
}

// Draws one at a time, and breaks the pass to copy its targets where wakefx_gl would.
static wake_status render_with_copies(SDL_GPUCommandBuffer *commands) {
    frame now = open_frame(commands, stage.options.color_format);
    wake_sdl_gpu_options options = stage.options;
    options.draw_count = 1;
    SDL_GPURenderPass *pass = begin_pass(&now);
    wake_status status = WAKE_OK;
    wake_draw draw = {sizeof draw};
    wake_mesh_data data = {sizeof data};
    wake_mesh_get_data(stage.mesh, &data);
    for (; options.first_draw < data.draw_count && status == WAKE_OK; options.first_draw++) {
        wake_mesh_get_draw(stage.mesh, options.first_draw, &draw);
        options.color_texture = draw.material_uses & WAKE_USES_REFRACTION ? now.color_copy : NULL;
        options.depth_texture = draw.material_uses & WAKE_USES_DEPTH_FADE ? now.depth_copy : NULL;
        if (options.color_texture || options.depth_texture) {
            SDL_EndGPURenderPass(pass);
            if (options.color_texture)
                copy_texture(&now, now.color, options.color_texture);
            if (options.depth_texture)
                copy_texture(&now, now.depth, options.depth_texture);
            pass = begin_pass(&now);
        }
        status = wake_sdl_gpu_draw(stage.batch, commands, pass, stage.view.matrix, &options);
    }
    SDL_EndGPURenderPass(pass);
    close_frame(&now);
    return status;
}

wake_status render(void) {
    assert_ok(wake_build(stage.world, &stage.view, stage.mesh));
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(stage.device);
    wake_status prepared = wake_sdl_gpu_prepare(stage.batch, commands, stage.mesh);
    wake_status drawn = stage.gives_copies
                            ? render_with_copies(commands)
                            : render_batches(commands, &stage.batch, 1, stage.options.color_format);
    return prepared != WAKE_OK ? prepared : drawn;
}

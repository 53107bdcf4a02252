// Plain SDL_GPU. Nothing here uses wakefx.

#include "host.h"

#include <stdlib.h>

static const Uint32 box_vert[] = {
#include "box_vert.spv.h"
};
static const Uint32 box_frag[] = {
#include "box_frag.spv.h"
};

_Noreturn void fail(const char *why) {
    SDL_Log("%s", why);
    exit(1);
}

static void *require(void *object) {
    if (!object)
        fail(SDL_GetError());
    return object;
}

static SDL_GPUTexture *make_target(SDL_GPUDevice *device, SDL_GPUTextureFormat format,
                                   SDL_GPUTextureUsageFlags usage) {
    SDL_GPUTextureCreateInfo info = {
        SDL_GPU_TEXTURETYPE_2D, format, usage | SDL_GPU_TEXTUREUSAGE_SAMPLER, WIDTH, HEIGHT, 1, 1};
    return require(SDL_CreateGPUTexture(device, &info));
}

static SDL_GPUShader *load_shader(SDL_GPUDevice *device, SDL_GPUShaderStage stage,
                                  const Uint32 *code, size_t size) {
    SDL_GPUShaderCreateInfo info = {
        size,   (const Uint8 *)code,
        "main", SDL_GPU_SHADERFORMAT_SPIRV,
        stage,  .num_uniform_buffers = stage == SDL_GPU_SHADERSTAGE_VERTEX};
    return require(SDL_CreateGPUShader(device, &info));
}

static SDL_GPUGraphicsPipeline *make_boxes(SDL_GPUDevice *device) {
    SDL_GPUGraphicsPipelineCreateInfo info = {
        load_shader(device, SDL_GPU_SHADERSTAGE_VERTEX, box_vert, sizeof box_vert),
        load_shader(device, SDL_GPU_SHADERSTAGE_FRAGMENT, box_frag, sizeof box_frag),
        .rasterizer_state = {.enable_depth_clip = true},
        .depth_stencil_state = {SDL_GPU_COMPAREOP_LESS, .enable_depth_test = true,
                                .enable_depth_write = true},
        .target_info = {&(SDL_GPUColorTargetDescription){COLOR_FORMAT}, 1, DEPTH_FORMAT, true},
    };
    SDL_GPUGraphicsPipeline *pipeline = require(SDL_CreateGPUGraphicsPipeline(device, &info));
    SDL_ReleaseGPUShader(device, info.vertex_shader);
    SDL_ReleaseGPUShader(device, info.fragment_shader);
    return pipeline;
}

host host_open(bool has_window) {
    if (!SDL_Init(SDL_INIT_VIDEO))
        fail(SDL_GetError());
    host self = {require(SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, false, NULL))};
    if (has_window) {
        self.window = require(SDL_CreateWindow("wakefx on SDL_GPU", WIDTH, HEIGHT, 0));
        if (!SDL_ClaimWindowForGPUDevice(self.device, self.window) ||
            !SDL_SetGPUSwapchainParameters(self.device, self.window,
                                           SDL_GPU_SWAPCHAINCOMPOSITION_SDR_LINEAR,
                                           SDL_GPU_PRESENTMODE_VSYNC))
            fail(SDL_GetError());
    }
    self.color = make_target(self.device, COLOR_FORMAT, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET);
    self.depth = make_target(self.device, DEPTH_FORMAT, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET);
    self.depth_copy =
        make_target(self.device, DEPTH_FORMAT, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET);
    self.boxes = make_boxes(self.device);
    return self;
}

void host_close(const host *self) {
    SDL_ReleaseGPUGraphicsPipeline(self->device, self->boxes);
    SDL_ReleaseGPUTexture(self->device, self->color);
    SDL_ReleaseGPUTexture(self->device, self->depth);
    SDL_ReleaseGPUTexture(self->device, self->depth_copy);
    SDL_DestroyGPUDevice(self->device);
    SDL_Quit();
}

void host_draw(const host *self, SDL_GPUCommandBuffer *commands, const float *projection) {
    // Each has a centre, a half size and a colour.
    static const float boxes[][3][4] = {
        {{0, -0.1f, 0}, {5, 0.1f, 4}, {0.03f, 0.04f, 0.05f}},
        {{0, 1.5f, 0}, {0.5f, 1.5f, 0.5f}, {0.05f, 0.16f, 0.07f}},
    };
    SDL_GPUColorTargetInfo color = {self->color, .clear_color = {0.004f, 0.005f, 0.01f, 1},
                                    .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPUDepthStencilTargetInfo depth = {self->depth, 1, SDL_GPU_LOADOP_CLEAR};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &color, 1, &depth);
    SDL_BindGPUGraphicsPipeline(pass, self->boxes);
    for (size_t i = 0; i < SDL_arraysize(boxes); i++) {
        float uniforms[16 + 12];
        SDL_memcpy(uniforms, projection, 16 * sizeof(float));
        SDL_memcpy(uniforms + 16, boxes[i], sizeof boxes[i]);
        SDL_PushGPUVertexUniformData(commands, 0, uniforms, sizeof uniforms);
        SDL_DrawGPUPrimitives(pass, 36, 1, 0, 0);
    }
    SDL_EndGPURenderPass(pass);

    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(commands);
    SDL_CopyGPUTextureToTexture(copy, &(SDL_GPUTextureLocation){self->depth},
                                &(SDL_GPUTextureLocation){self->depth_copy}, WIDTH, HEIGHT, 1,
                                false);
    SDL_EndGPUCopyPass(copy);
}

void host_present(const host *self, SDL_GPUCommandBuffer *commands) {
    SDL_GPUBlitInfo blit = {{self->color, .w = WIDTH, .h = HEIGHT},
                            .load_op = SDL_GPU_LOADOP_DONT_CARE};
    SDL_GPUBlitRegion *screen = &blit.destination;
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(commands, self->window, &screen->texture, &screen->w,
                                               &screen->h))
        fail(SDL_GetError());
    if (screen->texture) // a minimised window has none
        SDL_BlitGPUTexture(commands, &blit);
    SDL_SubmitGPUCommandBuffer(commands);
}

void host_save(const host *self, SDL_GPUCommandBuffer *commands, const char *path) {
    SDL_GPUTransferBufferCreateInfo room = {SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                            WIDTH * HEIGHT * 4};
    SDL_GPUTransferBuffer *transfer = require(SDL_CreateGPUTransferBuffer(self->device, &room));
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(commands);
    SDL_DownloadFromGPUTexture(
        copy, &(SDL_GPUTextureRegion){self->color, .w = WIDTH, .h = HEIGHT, .d = 1},
        &(SDL_GPUTextureTransferInfo){transfer});
    SDL_EndGPUCopyPass(copy);
    SDL_SubmitGPUCommandBuffer(commands);
    SDL_WaitForGPUIdle(self->device);

    void *pixels = require(SDL_MapGPUTransferBuffer(self->device, transfer, false));
    SDL_Surface *surface =
        require(SDL_CreateSurfaceFrom(WIDTH, HEIGHT, SDL_PIXELFORMAT_RGBA32, pixels, WIDTH * 4));
    if (!SDL_SaveBMP(surface, path))
        fail(SDL_GetError());
    SDL_DestroySurface(surface);
    SDL_UnmapGPUTransferBuffer(self->device, transfer);
    SDL_ReleaseGPUTransferBuffer(self->device, transfer);
}

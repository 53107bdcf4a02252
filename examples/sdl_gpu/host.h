// What a game on SDL_GPU has before it adds effects: a device, targets and some geometry.

#ifndef EXAMPLE_SDL_GPU_HOST_H
#define EXAMPLE_SDL_GPU_HOST_H

#include <SDL3/SDL.h>

enum { WIDTH = 960, HEIGHT = 540 };

#define COLOR_FORMAT SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB
#define DEPTH_FORMAT SDL_GPU_TEXTUREFORMAT_D32_FLOAT

typedef struct host {
    SDL_GPUDevice *device;
    SDL_Window *window;
    SDL_GPUTexture *color, *depth, *depth_copy;
    SDL_GPUGraphicsPipeline *boxes;
} host;

_Noreturn void fail(const char *why);

host host_open(bool has_window);
void host_close(const host *self);

/// Clears the targets, draws a floor and a pillar, and copies their depth.
void host_draw(const host *self, SDL_GPUCommandBuffer *commands, const float *projection);

/// Each submits the commands.
void host_present(const host *self, SDL_GPUCommandBuffer *commands);
void host_save(const host *self, SDL_GPUCommandBuffer *commands, const char *path);

#endif

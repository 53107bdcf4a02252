// A host for the tests: one world and mesh, drawn by wakefx_sdl_gpu or by wakefx_gl.

#ifndef WAKEFX_TESTS_SDL_GPU_STAGE_H
#define WAKEFX_TESTS_SDL_GPU_STAGE_H

#include <SDL3/SDL.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <wakefx/gl.h>
#include <wakefx/sdl_gpu.h>

#include <cmocka.h>

#include "../common/near.h"

enum { WIDTH = 640, HEIGHT = 360, MIDDLE_X = WIDTH / 2, MIDDLE_Y = HEIGHT / 2 };

#define BYTES SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM
#define SRGB_BYTES SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB
#define HALVES SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT

/// The top row first. It holds what the target holds: light if that is of HALVES.
typedef float picture[HEIGHT][WIDTH][3];

typedef struct stage_state {
    SDL_GPUDevice *device;
    wake_sdl_gpu *gpu;
    wake_sdl_gpu_batch *batch;
    wake_gl *gl;
    struct headless *context;
    wake_world *world;
    wake_mesh *mesh;
    wake_view view;
    wake_sdl_gpu_options options;
    wake_rgb background;  ///< sRGB
    float depth;          ///< what the depth target is cleared to
    bool gives_copies;    ///< of the depth and the picture, fresh for each draw that reads one
    picture shown, by_gl; ///< from render and render_gl
} stage_state;

extern stage_state stage;

#define assert_ok(status) assert_int_equal(status, WAKE_OK)
#define SET(id, name, ...)                                                                         \
    assert_ok(wake_set(stage.world, id, name, (const double[]){__VA_ARGS__},                       \
                       sizeof((const double[]){__VA_ARGS__}) / sizeof(double)))
#define SET_WORD(id, name, word) assert_ok(wake_set_word(stage.world, id, name, word))
#define STAGED(test) cmocka_unit_test_setup(test, stage_open)

// stage.c

int stage_open(void **state);
void use_space(wake_space space);
void use_layout(const wake_mesh_def *layout);

/// A white line.
wake_effect add_line(double width, wake_vec3 from, wake_vec3 to);
wake_effect add_band(double width, float y); ///< a level one, across the picture
void assert_pixel(int x, int y, float red, float green, float blue);

// host.c

SDL_GPUTexture *make_texture(uint32_t format, SDL_GPUTextureUsageFlags usage, uint32_t width,
                             uint32_t height, uint32_t samples);

/// Builds the mesh and draws it into `shown`. Returns the first failure of the renderer.
wake_status render(void);

/// Draws `count` prepared batches into `shown` in one pass, in a target of this format.
wake_status render_batches(SDL_GPUCommandBuffer *commands, wake_sdl_gpu_batch **batches, int count,
                           uint32_t format);

// compare.c

/// Draws the built mesh into `by_gl`, with the same options.
void render_gl(void);

/// RMS differences of `shown` from `by_gl`, in sRGB, where 1 is white.
typedef struct difference {
    double whole;
    double drawn; ///< over the pixels where either differs from the background
    int drawn_pixels;
} difference;

/// With WAKEFX_PICTURES set to a folder, it saves the two there, one above the other.
difference compare(const char *name);

int run_gallery(void);
int run_drawing(void);
int run_failures(void);

#endif

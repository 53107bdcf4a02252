// A program of release 1.1: wakefx_sdl_gpu's defaults and refusals, which need no device.

#include <wakefx/sdl_gpu.h>

#include "../../1.0/programs/expect.h"

#include <string.h>

int main(void) {
    wake_sdl_gpu_options options = wake_sdl_gpu_options_defaults();
    EXPECT(options.size == sizeof options && options.output == WAKE_SDL_GPU_OUTPUT_DETECT);
    EXPECT(options.depth_test && !options.reversed_depth && !options.gl_depth_range);
    EXPECT(options.sun.r > options.ambient.r && options.fog_density == 0);
    EXPECT(!options.depth_texture && !options.color_texture);

    wake_mesh_def layout = wake_sdl_gpu_mesh_defaults();
    EXPECT(layout.strides[layout.material.buffer] == sizeof(wake_vertex_material));

    char why[128] = "";
    wake_sdl_gpu_def def = wake_sdl_gpu_defaults();
    def.error = why;
    def.error_size = sizeof why;
    wake_sdl_gpu *gpu = wake_sdl_gpu_create(NULL, &def);
    EXPECT(!gpu && strlen(why) > 0 && strlen(wake_sdl_gpu_error(gpu)) > 0);

    wake_sdl_gpu_batch *batch = wake_sdl_gpu_batch_create(gpu);
    EXPECT(!batch && wake_sdl_gpu_prepare(batch, NULL, NULL) != WAKE_OK);
    EXPECT(wake_sdl_gpu_draw(batch, NULL, NULL, NULL, &options) != WAKE_OK);
    EXPECT(!wake_sdl_gpu_texture_create(gpu, 1, 1, NULL) &&
           !wake_sdl_gpu_noise_create(gpu, 1, 1, NULL));
    EXPECT(!wake_sdl_gpu_texture_borrow(gpu, NULL, WAKE_SDL_GPU_TEXTURE_NEAREST));
    EXPECT(wake_sdl_gpu_texture_destroy(gpu, 1) != WAKE_OK);
    wake_sdl_gpu_batch_destroy(batch);
    wake_sdl_gpu_destroy(gpu);
    return 0;
}

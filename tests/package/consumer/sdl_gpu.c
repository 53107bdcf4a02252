// Succeeds if wakefx_sdl_gpu and SDL3 link and answer.

#include <SDL3/SDL.h>
#include <wakefx/sdl_gpu.h>

int main(void) {
    char why[64] = "";
    wake_sdl_gpu_def def = {sizeof def, sizeof why, why};
    return !wake_sdl_gpu_create(NULL, &def) && SDL_strstr(why, "device") ? 0 : 1;
}

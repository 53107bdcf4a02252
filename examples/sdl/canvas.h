// A window that draws a wakefx world with SDL2's own renderer. The 2D examples share it.

#ifndef CANVAS_H
#define CANVAS_H

#include <SDL.h>
#include <stdbool.h>
#include <wakefx/wakefx.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CANVAS_WIDTH = 960, CANVAS_HEIGHT = 540, CANVAS_TEXTURES = 32 };

typedef struct canvas {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *textures[CANVAS_TEXTURES]; // by wake_builtin
    wake_world *world;
    wake_mesh *mesh;
    Uint64 last_frame;
} canvas;

// Opens a window on a new 2D world. These exit with a message if SDL fails.
canvas canvas_open(const char *title);
void canvas_close(canvas *self);

// Clears the picture and gives the seconds since the last frame; false once the window is closed.
bool canvas_next_frame(canvas *self, float *dt);

SDL_Texture *canvas_texture(canvas *self, wake_builtin builtin);
void canvas_draw_disc(canvas *self, wake_vec3 center, float radius, SDL_Color color);
void canvas_draw_world(canvas *self);
void canvas_save(canvas *self, const char *bmp_path);

#ifdef __cplusplus
}
#endif

#endif

#include "gl_window.h"

#include <SDL_opengl.h>
#include <stdio.h>
#include <stdlib.h>

void fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

SDL_Window *open_window(const char *title) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        fail(SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window))
        fail(SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    return window;
}

void save_picture(const char *path) {
    SDL_Surface *image =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    if (!image)
        fail(SDL_GetError());
    for (int y = 0; y < HEIGHT; y++)
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (char *)image->pixels + y * image->pitch);
    if (SDL_SaveBMP(image, path) != 0)
        fail(SDL_GetError());
    SDL_FreeSurface(image);
}

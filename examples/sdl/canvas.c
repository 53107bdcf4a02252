// All that it takes to draw wakefx with SDL_RenderGeometry: a layout, textures and a loop.

#include "canvas.h"

#include <stdio.h>
#include <stdlib.h>

static void require(bool success) {
    if (!success) {
        fprintf(stderr, "SDL: %s\n", SDL_GetError());
        exit(1);
    }
}

// wakefx writes SDL's own vertex, so nothing is converted.
static wake_mesh *create_mesh(wake_world *world) {
    wake_mesh_def layout = wake_mesh_defaults();
    layout.strides[0] = sizeof(SDL_Vertex);
    layout.position.offset = offsetof(SDL_Vertex, position);
    layout.position_floats = 2;
    layout.color.offset = offsetof(SDL_Vertex, color);
    layout.uv.offset = offsetof(SDL_Vertex, tex_coord);
    layout.split_repeats = true; // SDL2 cannot wrap a texture
    return wake_mesh_create(world, &layout);
}

SDL_Texture *canvas_texture(canvas *self, wake_builtin builtin) {
    int32_t width, height;
    if (!self->textures[builtin] && wake_builtin_size(builtin, &width, &height) == WAKE_OK) {
        SDL_Surface *image =
            SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
        require(image);
        wake_builtin_pixels(builtin, image->pixels, (size_t)image->pitch * (size_t)height);
        self->textures[builtin] = SDL_CreateTextureFromSurface(self->renderer, image);
        SDL_FreeSurface(image);
    }
    return self->textures[builtin];
}

void canvas_draw_world(canvas *self) {
    wake_build(self->world, NULL, self->mesh);
    wake_mesh_data data = {sizeof data};
    wake_mesh_get_data(self->mesh, &data);

    for (uint32_t i = 0; i < data.draw_count; i++) {
        wake_draw draw = {sizeof draw};
        wake_mesh_get_draw(self->mesh, i, &draw);
        SDL_Texture *texture = canvas_texture(self, draw.builtin_texture);
        SDL_BlendMode blend =
            draw.blend == WAKE_BLEND_ADDITIVE ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
        if (texture)
            SDL_SetTextureBlendMode(texture, blend);
        SDL_SetRenderDrawBlendMode(self->renderer, blend);
        const int *indices = (const int *)data.indices + draw.first_index;
        require(SDL_RenderGeometry(self->renderer, texture, data.vertices[0],
                                   (int)data.vertex_count, indices, (int)draw.index_count) == 0);
    }
}

// ---- The window -------------------------------------------------------------

canvas canvas_open(const char *title) {
    canvas self = {.world = wake_world_create(WAKE_2D, NULL)};
    self.mesh = create_mesh(self.world);
    require(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    require(SDL_CreateWindowAndRenderer(CANVAS_WIDTH, CANVAS_HEIGHT, 0, &self.window,
                                        &self.renderer) == 0);
    SDL_SetWindowTitle(self.window, title);
    self.last_frame = SDL_GetPerformanceCounter();
    return self;
}

void canvas_close(canvas *self) {
    wake_mesh_destroy(self->mesh);
    wake_world_destroy(self->world);
    SDL_DestroyRenderer(self->renderer);
    SDL_DestroyWindow(self->window);
    SDL_Quit();
}

bool canvas_next_frame(canvas *self, float *dt) {
    SDL_RenderPresent(self->renderer);
    SDL_SetRenderDrawColor(self->renderer, 10, 12, 24, 255);
    SDL_RenderClear(self->renderer);

    Uint64 now = SDL_GetPerformanceCounter();
    *dt = fminf(0.05f, (float)(now - self->last_frame) / (float)SDL_GetPerformanceFrequency());
    self->last_frame = now;
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
    return true;
}

void canvas_draw_disc(canvas *self, wake_vec3 center, float radius, SDL_Color color) {
    SDL_SetRenderDrawBlendMode(self->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(self->renderer, color.r, color.g, color.b, color.a);
    for (int row = 0; row < (int)(2 * radius); row++) {
        float y = (float)row + 0.5f - radius, half = sqrtf(radius * radius - y * y);
        SDL_RenderFillRectF(self->renderer,
                            &(SDL_FRect){center.x - half, center.y + y, 2 * half, 1});
    }
}

void canvas_save(canvas *self, const char *bmp_path) {
    SDL_Surface *image =
        SDL_CreateRGBSurfaceWithFormat(0, CANVAS_WIDTH, CANVAS_HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    require(image);
    require(SDL_RenderReadPixels(self->renderer, NULL, SDL_PIXELFORMAT_RGB24, image->pixels,
                                 image->pitch) == 0);
    require(SDL_SaveBMP(image, bmp_path) == 0);
    SDL_FreeSurface(image);
}

// An OpenGL context and framebuffer that need no display.

#ifndef WAKEFX_HEADLESS_H
#define WAKEFX_HEADLESS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct headless headless;

typedef enum headless_api { HEADLESS_GL, HEADLESS_ES } headless_api;

/// Makes an OpenGL 3.3 core or ES 3.0 context current on this thread. On failure
/// returns NULL and points `why` at a sentence.
headless *headless_create(headless_api api, const char **why);
void headless_destroy(headless *context);

/// Binds an RGBA8 framebuffer with depth and stencil, cleared to opaque black,
/// and sets the viewport to all of it. False if the driver cannot make that size.
bool headless_resize(headless *context, int width, int height);

/// Copies the framebuffer to width * height * 4 bytes, the top row first.
void headless_read(const headless *context, uint8_t *rgba);

/// The loader to hand to wake_gl_create.
void *headless_loader(const char *name);

/// A loader whose functions do nothing and need no context. It accepts whatever
/// wakefx_gl asks, so that the renderer's own time can be measured without a driver's.
void *headless_null_loader(const char *name);

#ifdef __cplusplus
}
#endif

#endif

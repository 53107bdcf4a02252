// JavaScript cannot make a C function pointer, so these give the addresses of its imports.

#include "host.h"

#include "gl_imports.h"
#include "preview/painter.h"

#include <stdlib.h>

IMPORT("host", "castRay") wake_ray_cast_fn host_cast_ray;
IMPORT("host", "loadTexture") wake_load_texture_fn host_load_texture;

static failure last_failure;

wake_ray_cast_fn *wake_js_ray_cast(void) {
    return host_cast_ray;
}

wake_load_texture_fn *wake_js_texture_loader(void) {
    return host_load_texture;
}

const char *wake_js_painter_error(void) {
    return last_failure.text;
}

painter *wake_js_painter_create(void) {
    painter *self = malloc(sizeof *self);
    if (self ? painter_init(self, find_gl_function, &last_failure)
             : failure_set(&last_failure, "out of memory"))
        return self;
    wake_js_painter_destroy(self);
    return NULL;
}

void wake_js_painter_destroy(painter *self) {
    if (self)
        painter_free(self);
    free(self);
}

wake_gl *wake_js_painter_gl(const painter *self) {
    return self->gl;
}

wake_bool wake_js_paint(painter *self, const wake_subject *subject) {
    return painter_draw(self, subject, &last_failure);
}

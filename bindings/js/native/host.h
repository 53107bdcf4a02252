// What the JavaScript needs besides the public headers.

#ifndef WAKEFX_JS_HOST_H
#define WAKEFX_JS_HOST_H

#include "preview/subject.h"

#include <wakefx/gl.h>

wake_ray_cast_fn *wake_js_ray_cast(void);
wake_load_texture_fn *wake_js_texture_loader(void);

/// A renderer for the current WebGL context, which also draws a scene's sky and props.
struct painter *wake_js_painter_create(void);
void wake_js_painter_destroy(struct painter *self);
wake_gl *wake_js_painter_gl(const struct painter *self);
wake_bool wake_js_paint(struct painter *self, const wake_subject *subject);
const char *wake_js_painter_error(void);

#endif

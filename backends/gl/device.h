// What every part of the renderer works through: the driver, memory, errors and statistics.

#ifndef WAKEFX_GL_DEVICE_H
#define WAKEFX_GL_DEVICE_H

#include "driver.h"

#include "backends/common/heap.h"

typedef struct wkgl_device {
    wkgl_driver driver;
    wk_heap heap;
    bool half_floats;      ///< half-float targets can be drawn to
    bool overflows_to_nan; ///< a half float overflows to NaN, and not to infinity
    bool locked;           ///< by wake_gl_lock_target, so GL state must not be queried
    wake_gl_stats stats;
    wk_last_error error;
} wkgl_device;

/// A GL buffer that is filled again each time that it is used.
typedef struct wkgl_stream {
    GLuint buffer;
    size_t largest;
} wkgl_stream;

/// A texture of records that is filled again each time that it is used.
typedef struct wkgl_records {
    GLuint texture;
    GLint lines;
} wkgl_records;

/// As in particle.vert.glsl.
enum { WKGL_RECORDS_A_LINE = 64 };

/// Fails if the driver has raised an error since wkgl_take_error. `what` names the thing made.
wake_status wkgl_check(wkgl_device *device, const char *what);

/// Makes the block at least `size` bytes, keeping what it holds.
wake_status wkgl_block_reserve(wkgl_device *device, wk_heap_block *block, size_t size);

/// Fills the stream and leaves it bound to `binding`.
wake_status wkgl_stream_fill(wkgl_device *device, wkgl_stream *stream, GLenum binding,
                             const void *bytes, size_t size);

/// Fills a texture with a table of records, and binds it to a unit. Each record is
/// a whole number of texels of GL_RGBA32F or GL_RGBA32UI.
wake_status wkgl_records_fill(wkgl_device *device, wkgl_records *table, GLuint unit, GLenum format,
                              const void *records, uint32_t count, size_t record_size);

/// Binds a texture to a unit, to be sampled by its own parameters.
void wkgl_bind_texture(const wkgl_device *device, GLuint unit, GLuint texture);

#endif

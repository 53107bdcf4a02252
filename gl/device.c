// Errors, memory and uploads.

#include "device.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

wake_status wkgl_fail(wkgl_device *device, wake_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(device->error, sizeof device->error, format, arguments);
    va_end(arguments);
    return status;
}

wake_status wkgl_check(wkgl_device *device, const char *what) {
    GLenum error = wkgl_take_error(&device->driver);
    if (error == GL_NO_ERROR)
        return WAKE_OK;
    if (error == GL_OUT_OF_MEMORY)
        return wkgl_fail(device, WAKE_ERROR_GRAPHICS, "the driver has no memory for %s", what);
    return wkgl_fail(device, WAKE_ERROR_GRAPHICS, "the driver refused %s (GL error 0x%04X)", what,
                     error);
}

wake_status wkgl_block_reserve(wkgl_device *device, wkgl_block *block, size_t size) {
    if (size <= block->size)
        return WAKE_OK;
    if (size < block->size * 2)
        size = block->size * 2;
    void *bytes = device->allocate(device->allocator_user, size);
    if (!bytes)
        return wkgl_fail(device, WAKE_ERROR_MEMORY, "the allocator refused %llu bytes",
                         (unsigned long long)size);
    if (block->bytes)
        memcpy(bytes, block->bytes, block->size);
    wkgl_block_free(device, block);
    *block = (wkgl_block){bytes, size};
    return WAKE_OK;
}

void wkgl_block_free(wkgl_device *device, wkgl_block *block) {
    if (block->bytes)
        device->release(device->allocator_user, block->bytes, block->size);
    *block = (wkgl_block){0};
}

wake_status wkgl_stream_fill(wkgl_device *device, wkgl_stream *stream, GLenum binding,
                             const void *bytes, size_t size) {
    const wkgl_driver *gl = &device->driver;
    // Asking for errors stalls some drivers, so only a size that has never fitted is checked.
    bool is_record = size > stream->largest;
    if (is_record)
        wkgl_take_error(gl);
    if (!stream->buffer)
        gl->GenBuffers(1, &stream->buffer);
    gl->BindBuffer(binding, stream->buffer);
    // New storage each time, so that the driver never waits for the last frame's draws.
    gl->BufferData(binding, (ptrdiff_t)size, bytes, GL_STREAM_DRAW);
    device->stats.bytes_uploaded += size;
    if (!is_record)
        return WAKE_OK;
    wake_status status = wkgl_check(device, "a buffer");
    if (status == WAKE_OK)
        stream->largest = size;
    return status;
}

void wkgl_bind_texture(const wkgl_device *device, GLuint unit, GLuint texture) {
    device->driver.ActiveTexture(GL_TEXTURE0 + unit);
    device->driver.BindTexture(GL_TEXTURE_2D, texture);
    device->driver.BindSampler(unit, 0);
}

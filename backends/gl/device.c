// Driver errors, memory and uploads.

#include "device.h"

wake_status wkgl_check(wkgl_device *device, const char *what) {
    GLenum error = wkgl_take_error(&device->driver);
    if (error == GL_NO_ERROR)
        return WAKE_OK;
    if (error == GL_OUT_OF_MEMORY)
        return wk_report(&device->error, WAKE_ERROR_GRAPHICS, "the driver has no memory for %s",
                         what);
    return wk_report(&device->error, WAKE_ERROR_GRAPHICS, "the driver refused %s (GL error 0x%04X)",
                     what, error);
}

wake_status wkgl_block_reserve(wkgl_device *device, wk_heap_block *block, size_t size) {
    return wk_heap_reserve(device->heap, &device->error, block, size);
}

wake_status wkgl_stream_fill(wkgl_device *device, wkgl_stream *stream, GLenum binding,
                             const void *bytes, size_t size) {
    const wkgl_driver *gl = &device->driver;
    // Asking for errors stalls some drivers, so it is done only for a size larger than any before.
    bool is_largest = size > stream->largest;
    if (is_largest)
        wkgl_take_error(gl);
    if (!stream->buffer)
        gl->GenBuffers(1, &stream->buffer);
    gl->BindBuffer(binding, stream->buffer);
    // New storage each time, so that the driver never waits for the last frame's draws.
    gl->BufferData(binding, (ptrdiff_t)size, bytes, GL_STREAM_DRAW);
    device->stats.bytes_uploaded += size;
    if (!is_largest)
        return WAKE_OK;
    wake_status status = wkgl_check(device, "a buffer");
    if (status == WAKE_OK)
        stream->largest = size;
    return status;
}

wake_status wkgl_records_fill(wkgl_device *device, wkgl_records *table, GLuint unit, GLenum format,
                              const void *records, uint32_t count, size_t record_size) {
    const wkgl_driver *gl = &device->driver;
    GLenum layout = format == GL_RGBA32F ? GL_RGBA : GL_RGBA_INTEGER;
    GLenum type = format == GL_RGBA32F ? GL_FLOAT : GL_UNSIGNED_INT;
    GLint texels = (GLint)(record_size / 16);
    GLint whole_lines = (GLint)(count / WKGL_RECORDS_A_LINE);
    GLint rest = (GLint)(count % WKGL_RECORDS_A_LINE);
    if (!table->texture)
        gl->GenTextures(1, &table->texture);
    wkgl_bind_texture(device, unit, table->texture);
    if (whole_lines >= table->lines) {
        GLint lines = 2 * whole_lines < gl->max_size ? 2 * whole_lines + 1 : whole_lines + 1;
        wkgl_take_error(gl);
        gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, texels * WKGL_RECORDS_A_LINE, lines, 0,
                       layout, type, NULL);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        wake_status status = wkgl_check(device, "a table");
        table->lines = status == WAKE_OK ? lines : 0;
        if (status != WAKE_OK)
            return status;
    }
    if (whole_lines)
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, texels * WKGL_RECORDS_A_LINE, whole_lines, layout,
                          type, records);
    if (rest)
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, whole_lines, texels * rest, 1, layout, type,
                          (const char *)records + (count - (uint32_t)rest) * record_size);
    device->stats.bytes_uploaded += count * record_size;
    return WAKE_OK;
}

void wkgl_bind_texture(const wkgl_device *device, GLuint unit, GLuint texture) {
    device->driver.ActiveTexture(GL_TEXTURE0 + unit);
    device->driver.BindTexture(GL_TEXTURE_2D, texture);
    device->driver.BindSampler(unit, 0);
}

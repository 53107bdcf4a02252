// Makes render targets.

#include "target.h"

// No pixels are sent, but ES still wants the layout that goes with the format.
static const struct format {
    GLenum name, layout, type;
} formats[] = {
    {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}, // and the other formats of four bytes or fewer
    {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE},
    {GL_RGB565, GL_RGB, GL_UNSIGNED_BYTE},
    {GL_SRGB8, GL_RGB, GL_UNSIGNED_BYTE},
    {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
    {GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT},
    {GL_R16F, GL_RED, GL_FLOAT},
    {GL_RGB16F, GL_RGB, GL_FLOAT},
    {GL_RGBA16F, GL_RGBA, GL_FLOAT},
    {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
    {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    {GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
    {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
    {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV},
};

static GLuint allocate_texture(const wkgl_device *device, const wkgl_target *target, GLenum name) {
    const wkgl_driver *gl = &device->driver;
    const struct format *format = formats;
    for (size_t i = 1; i < sizeof formats / sizeof *formats; i++)
        format = formats[i].name == name ? &formats[i] : format;
    GLint filter = name == GL_RGBA16F ? GL_LINEAR : GL_NEAREST;
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    wkgl_bind_texture(device, 0, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)name, target->width, target->height, 0, format->layout,
                   format->type, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    return texture;
}

static wake_status allocate(wkgl_device *device, wkgl_target *target) {
    const wkgl_driver *gl = &device->driver;
    wkgl_take_error(gl);
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (target->color_format != GL_NONE)
        target->texture = allocate_texture(device, target, target->color_format);
    if (target->depth_format != GL_NONE)
        target->depth = allocate_texture(device, target, target->depth_format);
    // A window may be sRGB with no alpha. A texture like that can be copied to, but not drawn to.
    GLuint color = target->color_format == GL_SRGB8 ? 0 : target->texture;
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color, 0);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target->depth, 0);
    if (!color) {
        gl->DrawBuffers(1, &(GLenum){GL_NONE});
        gl->ReadBuffer(GL_NONE);
    }
    wake_status status = wkgl_check(device, "a render target");
    if (status == WAKE_OK && (color || target->depth) &&
        gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return wk_report(&device->error, WAKE_ERROR_GRAPHICS,
                         "the driver cannot draw to format 0x%04X",
                         color ? target->color_format : target->depth_format);
    return status;
}

wake_status wkgl_target_use(wkgl_device *device, wkgl_target *target, GLint width, GLint height,
                            GLenum color_format, GLenum depth_format) {
    GLint limit = device->driver.max_size;
    if (width > limit || height > limit)
        return wk_report(&device->error, WAKE_ERROR_LIMIT,
                         "a picture of %d x %d is past this driver's limit of %d a side", width,
                         height, limit);
    if (target->width != width || target->height != height ||
        target->color_format != color_format || target->depth_format != depth_format) {
        wkgl_target_delete(device, target);
        *target = (wkgl_target){0, 0, 0, width, height, color_format, depth_format};
        wake_status status = allocate(device, target);
        if (status != WAKE_OK) {
            wkgl_target_delete(device, target);
            return status;
        }
    }
    wkgl_target_bind(device, target);
    return WAKE_OK;
}

void wkgl_target_bind(const wkgl_device *device, const wkgl_target *target) {
    device->driver.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    device->driver.Viewport(0, 0, target->width, target->height);
}

void wkgl_target_delete(const wkgl_device *device, wkgl_target *target) {
    if (!target->framebuffer)
        return;
    device->driver.DeleteFramebuffers(1, &target->framebuffer);
    device->driver.DeleteTextures(1, &target->texture);
    device->driver.DeleteTextures(1, &target->depth);
    *target = (wkgl_target){0};
}

// Finds out what the host's framebuffer is, and copies from it.

#include "surface.h"

static GLint greater(GLint a, GLint b) {
    return a > b ? a : b;
}

wake_status wkgl_target_cover(wkgl_device *device, wkgl_target *target, const wkgl_surface *surface,
                              GLenum color_format, GLenum depth_format) {
    wkgl_rect view = surface->viewport;
    GLint width = greater(greater(view.x + view.width, target->width), 1);
    GLint height = greater(greater(view.y + view.height, target->height), 1);
    return wkgl_target_use(device, target, width, height, color_format, depth_format);
}

static GLint get_attachment(const wkgl_driver *gl, GLenum attachment, GLenum name) {
    GLint value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

// Depth is only copied between buffers of one format.
static GLenum depth_format_of(const wkgl_driver *gl, bool is_window) {
    GLenum attachment = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    if (get_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE)
        return GL_NONE;
    bool stencil = get_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (get_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    switch (get_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)) {
    case 0: return GL_NONE;
    case 16: return GL_DEPTH_COMPONENT16;
    case 32: return gl->es ? GL_DEPTH_COMPONENT : GL_DEPTH_COMPONENT32; // ES has no name for it
    default: return stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    }
}

// The colour of a multisampled framebuffer is also copied only between buffers of one format.
static GLenum color_format_of(const wkgl_driver *gl, GLenum buffer, bool is_window) {
    GLenum attachment = buffer;
    if (!gl->es && (buffer == GL_BACK || buffer == GL_FRONT || buffer == GL_FRONT_AND_BACK))
        attachment = buffer == GL_BACK ? GL_BACK_LEFT : GL_FRONT_LEFT;
    if (buffer == GL_NONE ||
        get_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE)
        return GL_NONE;
    GLint bits = get_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    GLint alpha = get_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE);
    // Desktop GL converts between formats, and may be unable to draw to the rare ones.
    if (get_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
        if (bits != 16)
            return bits < 16 ? GL_R11F_G11F_B10F : GL_RGBA32F;
        return gl->es && !alpha ? GL_RGB16F : GL_RGBA16F;
    }
    // Some desktop drivers call a window linear even while they encode it.
    bool can_encode =
        get_attachment(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB ||
        (is_window && !gl->es && bits == 8);
    if (can_encode && (gl->es || gl->IsEnabled(GL_FRAMEBUFFER_SRGB)))
        return gl->es && !alpha ? GL_SRGB8 : GL_SRGB8_ALPHA8;
    if (bits > 8 && (alpha || !gl->es))
        return bits > 10 ? GL_RGBA16 : GL_RGB10_A2;
    if (bits < 8 && gl->es)
        return !alpha ? GL_RGB565 : bits == 4 ? GL_RGBA4 : GL_RGB5_A1;
    return alpha ? GL_RGBA8 : GL_RGB8;
}

static bool is_linear(GLenum format) {
    return format == GL_SRGB8 || format == GL_SRGB8_ALPHA8 || format == GL_R11F_G11F_B10F ||
           format == GL_RGB16F || format == GL_RGBA16F || format == GL_RGBA32F;
}

wake_status wkgl_surface_describe(wkgl_device *device, const wkgl_state *host,
                                  wkgl_surface *surface) {
    const wkgl_driver *gl = &device->driver;
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return wk_report(&device->error, WAKE_ERROR_GRAPHICS,
                         "the bound framebuffer is incomplete, or the context is lost");
    bool is_window = host->draw_framebuffer == 0;
    GLenum buffer = (GLenum)wkgl_get(gl, GL_DRAW_BUFFER0);
    GLenum color = color_format_of(gl, buffer, is_window);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, host->draw_framebuffer);
    *surface = (wkgl_surface){
        .framebuffer = host->draw_framebuffer,
        .viewport = host->viewport,
        .color_buffer = buffer == GL_FRONT_AND_BACK ? GL_FRONT : buffer,
        .color_format = color,
        .depth_format = depth_format_of(gl, is_window),
        .read_buffer = (GLenum)wkgl_get(gl, GL_READ_BUFFER),
        .draw_buffers = {buffer},
        .draw_buffer_count = 1,
        .linear = is_linear(color),
    };
    for (GLint i = 1; !is_window && i < gl->draw_buffers; i++) {
        surface->draw_buffers[i] = (GLenum)wkgl_get(gl, GL_DRAW_BUFFER0 + (GLenum)i);
        surface->draw_buffer_count = surface->draw_buffers[i] ? i + 1 : surface->draw_buffer_count;
    }
    return WAKE_OK;
}

wkgl_surface wkgl_surface_of(const wkgl_target *target) {
    return (wkgl_surface){target->framebuffer,
                          {0, 0, target->width, target->height},
                          GL_COLOR_ATTACHMENT0,
                          target->color_format,
                          target->depth_format,
                          GL_COLOR_ATTACHMENT0,
                          {GL_COLOR_ATTACHMENT0},
                          1,
                          true};
}

void wkgl_surface_open(const wkgl_device *device, const wkgl_surface *surface) {
    wkgl_surface_bind(device, surface);
    if (surface->has_peaks || surface->draw_buffer_count > 1)
        device->driver.DrawBuffers(
            1 + surface->has_peaks,
            (const GLenum[]){surface->draw_buffers[0], GL_COLOR_ATTACHMENT0 + 1});
}

void wkgl_surface_close(const wkgl_device *device, const wkgl_surface *surface) {
    wkgl_surface_bind(device, surface);
    if (surface->has_peaks || surface->draw_buffer_count > 1)
        device->driver.DrawBuffers(surface->draw_buffer_count, surface->draw_buffers);
}

void wkgl_surface_bind(const wkgl_device *device, const wkgl_surface *surface) {
    wkgl_rect view = surface->viewport;
    device->driver.BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    device->driver.Viewport(view.x, view.y, view.width, view.height);
}

// ES resolves multisampling only between equal rectangles.
static void blit(const wkgl_driver *gl, wkgl_rect view, GLenum mask) {
    GLint right = view.x + view.width;
    GLint top = view.y + view.height;
    gl->BlitFramebuffer(view.x, view.y, right, top, view.x, view.y, right, top, mask, GL_NEAREST);
}

// A window may have a format that no texture has, and then cannot be resolved by a blit.
static void copy_window(const wkgl_device *device, wkgl_rect view, const wkgl_target *target) {
    GLint x = greater(view.x, 0);
    GLint y = greater(view.y, 0);
    wkgl_bind_texture(device, 0, target->texture);
    device->driver.CopyTexSubImage2D(GL_TEXTURE_2D, 0, x, y, x, y,
                                     greater(view.x + view.width - x, 0),
                                     greater(view.y + view.height - y, 0));
    device->driver.BindTexture(GL_TEXTURE_2D, 0);
}

wake_status wkgl_surface_copy(wkgl_device *device, const wkgl_surface *surface, wkgl_target *target,
                              bool with_color) {
    const wkgl_driver *gl = &device->driver;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, surface->framebuffer);
    // Naming a window's other buffer can make the driver allocate it, so it is done only if needed.
    bool redirect = with_color && surface->read_buffer != surface->color_buffer;
    if (redirect)
        gl->ReadBuffer(surface->color_buffer);
    if (with_color && (surface->framebuffer == 0 || target->color_format == GL_SRGB8))
        copy_window(device, surface->viewport, target);
    else if (with_color)
        blit(gl, surface->viewport, GL_COLOR_BUFFER_BIT);
    if (target->depth_format != GL_NONE)
        blit(gl, surface->viewport, GL_DEPTH_BUFFER_BIT);
    if (redirect)
        gl->ReadBuffer(surface->read_buffer);
    if (target->has_copied)
        return WAKE_OK;
    wake_status status = wkgl_check(device, "a copy of the host's framebuffer");
    target->has_copied = status == WAKE_OK;
    return status;
}

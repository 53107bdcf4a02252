// Makes render targets, and finds out what the host's framebuffer is.

#include "target.h"

// No pixels are sent, but ES still wants the layout that goes with the format.
static void allocate_color(const wkgl_driver *gl, const wkgl_target *target) {
    GLenum layout = GL_RGBA;
    GLenum type = GL_UNSIGNED_BYTE;
    GLint filter = GL_NEAREST;
    switch (target->color_format) {
    case GL_RGB8:
    case GL_RGB565: layout = GL_RGB; break;
    case GL_RGB10_A2: type = GL_UNSIGNED_INT_2_10_10_10_REV; break;
    case GL_R11F_G11F_B10F: layout = GL_RGB, type = GL_FLOAT; break;
    case GL_RGBA16F: type = GL_FLOAT, filter = GL_LINEAR; break;
    case GL_RGBA32F: type = GL_FLOAT; break;
    case GL_R32UI: layout = GL_RED_INTEGER, type = GL_UNSIGNED_INT; break;
    case GL_RGBA32UI: layout = GL_RGBA_INTEGER, type = GL_UNSIGNED_INT; break;
    default: break;
    }
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)target->color_format, target->width, target->height, 0,
                   layout, type, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static wake_status allocate(wkgl_device *device, wkgl_target *target) {
    const wkgl_driver *gl = &device->driver;
    wkgl_take_error(gl);
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->GenTextures(1, &target->texture);
    wkgl_bind_texture(device, 0, target->texture);
    allocate_color(gl, target);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture,
                             0);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    if (target->depth_format != GL_NONE) {
        gl->GenRenderbuffers(1, &target->depth);
        gl->BindRenderbuffer(GL_RENDERBUFFER, target->depth);
        gl->RenderbufferStorage(GL_RENDERBUFFER, target->depth_format, target->width,
                                target->height);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                    target->depth);
    }
    wake_status status = wkgl_check(device, "a render target");
    if (status == WAKE_OK && gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return wkgl_fail(device, WAKE_ERROR_GRAPHICS, "the driver cannot draw to format 0x%04X",
                         target->color_format);
    return status;
}

wake_status wkgl_target_use(wkgl_device *device, wkgl_target *target, GLint width, GLint height,
                            GLenum color_format, GLenum depth_format) {
    GLint limit = device->driver.max_size;
    if (width > limit || height > limit)
        return wkgl_fail(device, WAKE_ERROR_LIMIT,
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

void wkgl_target_bind(const wkgl_device *device, const wkgl_target *target) {
    device->driver.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    device->driver.Viewport(0, 0, target->width, target->height);
}

void wkgl_target_delete(const wkgl_device *device, wkgl_target *target) {
    if (!target->framebuffer)
        return;
    device->driver.DeleteFramebuffers(1, &target->framebuffer);
    device->driver.DeleteTextures(1, &target->texture);
    device->driver.DeleteRenderbuffers(1, &target->depth);
    *target = (wkgl_target){0};
}

static GLint ask(const wkgl_driver *gl, GLenum attachment, GLenum name) {
    GLint value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

// Depth is only copied between buffers of one format.
static GLenum depth_format_of(const wkgl_driver *gl, bool is_window) {
    GLenum attachment = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    if (ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE)
        return GL_NONE;
    bool stencil = ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    switch (ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)) {
    case 0: return GL_NONE;
    case 16: return GL_DEPTH_COMPONENT16;
    case 32: return GL_DEPTH_COMPONENT32;
    default: return stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    }
}

// So is the colour of a multisampled framebuffer.
static GLenum color_format_of(const wkgl_driver *gl, GLenum buffer, bool is_window) {
    GLenum attachment = buffer;
    if (!gl->es && (buffer == GL_BACK || buffer == GL_FRONT || buffer == GL_FRONT_AND_BACK))
        attachment = buffer == GL_BACK ? GL_BACK_LEFT : GL_FRONT_LEFT;
    if (buffer == GL_NONE || ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE)
        return GL_NONE;
    GLint bits = ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    if (ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
        if (bits < 16)
            return GL_R11F_G11F_B10F;
        return bits == 16 ? GL_RGBA16F : GL_RGBA32F;
    }
    // Some desktop drivers call a window linear even while they encode it.
    bool can_encode = ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB ||
                      (is_window && !gl->es && bits == 8);
    if (can_encode && (gl->es || gl->IsEnabled(GL_FRAMEBUFFER_SRGB)))
        return GL_SRGB8_ALPHA8;
    if (ask(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0)
        return bits > 8 ? GL_RGB10_A2 : GL_RGBA8;
    return bits == 5 && gl->es ? GL_RGB565 : GL_RGB8;
}

wake_status wkgl_surface_describe(wkgl_device *device, const wkgl_state *host,
                                  wake_gl_output output, wkgl_surface *surface) {
    const wkgl_driver *gl = &device->driver;
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return wkgl_fail(device, WAKE_ERROR_GRAPHICS,
                         "the bound framebuffer is incomplete, or the context is lost");
    bool is_window = host->draw_framebuffer == 0;
    GLenum buffer = (GLenum)wkgl_get(gl, GL_DRAW_BUFFER0);
    GLenum color = color_format_of(gl, buffer, is_window);
    bool looks_linear = color == GL_SRGB8_ALPHA8 || color == GL_R11F_G11F_B10F ||
                        color == GL_RGBA16F || color == GL_RGBA32F;
    *surface = (wkgl_surface){
        .framebuffer = host->draw_framebuffer,
        .viewport = host->viewport,
        .color_buffer = buffer == GL_FRONT_AND_BACK ? GL_FRONT : buffer,
        .color_format = color,
        .depth_format = depth_format_of(gl, is_window),
        .linear = output == WAKE_GL_OUTPUT_DETECT ? looks_linear : output == WAKE_GL_OUTPUT_LINEAR,
    };
    return WAKE_OK;
}

void wkgl_surface_bind(const wkgl_device *device, const wkgl_surface *surface) {
    wkgl_rect view = surface->viewport;
    device->driver.BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    device->driver.Viewport(view.x, view.y, view.width, view.height);
}

// The two rectangles are the same because ES resolves multisampling no other way.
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
    GLenum read_buffer = (GLenum)wkgl_get(gl, GL_READ_BUFFER);
    // Naming a window's other buffer can make the driver allocate it, so only do so at need.
    bool redirect = with_color && read_buffer != surface->color_buffer;
    if (redirect)
        gl->ReadBuffer(surface->color_buffer);
    if (with_color && surface->framebuffer == 0)
        copy_window(device, surface->viewport, target);
    else if (with_color)
        blit(gl, surface->viewport, GL_COLOR_BUFFER_BIT);
    if (target->depth_format != GL_NONE)
        blit(gl, surface->viewport, GL_DEPTH_BUFFER_BIT);
    if (redirect)
        gl->ReadBuffer(read_buffer);
    if (target->has_copied)
        return WAKE_OK;
    wake_status status = wkgl_check(device, "a copy of the host's framebuffer");
    target->has_copied = status == WAKE_OK;
    return status;
}

// A shader cannot read the framebuffer that it draws to, so it is given copies.

#include "backdrop.h"

// The host's texture may have a compare mode, or a mipmap filter with no mipmaps. A sampler object
// overrides both.
static wake_status borrow_depth(wkgl_device *device, wkgl_backdrop *backdrop, GLuint texture) {
    const wkgl_driver *gl = &device->driver;
    if (!device->locked && !gl->IsTexture(texture))
        return wk_report(&device->error, WAKE_ERROR_ID,
                         "depth_texture %u is not a texture of this context", texture);
    if (!backdrop->depth_sampler) {
        gl->GenSamplers(1, &backdrop->depth_sampler);
        gl->SamplerParameteri(backdrop->depth_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->SamplerParameteri(backdrop->depth_sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    wkgl_bind_texture(device, WKGL_UNIT_DEPTH, texture);
    gl->BindSampler(WKGL_UNIT_DEPTH, backdrop->depth_sampler);
    return WAKE_OK;
}

static wake_status copy_into(wkgl_device *device, wkgl_target *target, const wkgl_surface *surface,
                             GLuint unit) {
    bool is_depth = unit == WKGL_UNIT_DEPTH;
    wake_status status =
        wkgl_target_cover(device, target, surface, is_depth ? GL_NONE : surface->color_format,
                          is_depth ? surface->depth_format : GL_NONE);
    if (status == WAKE_OK)
        status = wkgl_surface_copy(device, surface, target, !is_depth);
    if (status == WAKE_OK)
        wkgl_bind_texture(device, unit, is_depth ? target->depth : target->texture);
    wkgl_surface_bind(device, surface);
    return status;
}

static wake_status update_depth(wkgl_device *device, wkgl_backdrop *backdrop,
                                const wkgl_surface *surface, const wake_gl_options *options,
                                const wkgl_view *view) {
    if (!options->depth_texture && (!options->depth_test || surface->depth_format == GL_NONE))
        return WAKE_OK;
    wake_status status = options->depth_texture
                             ? borrow_depth(device, backdrop, options->depth_texture)
                             : copy_into(device, &backdrop->depth, surface, WKGL_UNIT_DEPTH);
    backdrop->depth_origin = options->depth_texture ? view->host_origin : (wkgl_rect){0};
    backdrop->has_depth = backdrop->depth_is_current = status == WAKE_OK;
    return status;
}

wake_status wkgl_backdrop_update(wkgl_device *device, wkgl_backdrop *backdrop,
                                 const wkgl_surface *surface, const wake_gl_options *options,
                                 const wkgl_view *view, uint32_t uses) {
    wake_status status = WAKE_OK;
    backdrop->has_picture = false;
    if ((uses & WAKE_USES_DEPTH_FADE) && !backdrop->depth_is_current)
        status = update_depth(device, backdrop, surface, options, view);
    if (status == WAKE_OK && (uses & WAKE_USES_REFRACTION) && surface->color_format != GL_NONE) {
        status = copy_into(device, &backdrop->picture, surface, WKGL_UNIT_PICTURE);
        backdrop->has_picture = status == WAKE_OK;
    }
    return status;
}

void wkgl_set_backdrop(const wkgl_device *device, const wkgl_program *program,
                       const wkgl_backdrop *backdrop, const wkgl_surface *surface) {
    const wkgl_driver *gl = &device->driver;
    wkgl_rect box = backdrop->has_picture ? surface->viewport : (wkgl_rect){0};
    gl->Uniform1i(program->has_depth, backdrop->has_depth);
    gl->Uniform2f(program->depth_origin, (float)backdrop->depth_origin.x,
                  (float)backdrop->depth_origin.y);
    gl->Uniform4i(program->picture_box, box.x > 0 ? box.x : 0, box.y > 0 ? box.y : 0,
                  box.x + box.width - 1, box.y + box.height - 1);
}

void wkgl_backdrop_delete(const wkgl_device *device, wkgl_backdrop *backdrop) {
    wkgl_target_delete(device, &backdrop->depth);
    wkgl_target_delete(device, &backdrop->picture);
    device->driver.DeleteSamplers(1, &backdrop->depth_sampler);
}

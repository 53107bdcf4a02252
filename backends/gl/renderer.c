// The public functions: each checks its arguments, borrows the context, and gives it back.

#include "frame.h"
#include "options.h"
#include "painter.h"

#include "common/sized.h"

#include <stdio.h>
#include <string.h>

struct wake_gl {
    wkgl_device device;
    wake_gl_options options;
    wkgl_programs programs;
    wkgl_frame frame;
    wkgl_painter painter;
    wkgl_state locked_state; ///< these two are valid while the device is locked
    wkgl_surface locked_surface;
};

// Trying it is more reliable than reading the extensions, which differ between ES, WebGL and
// desktop.
static void try_half_floats(wkgl_device *device) {
    wkgl_state state;
    wkgl_target probe = {0};
    wkgl_state_borrow(&device->driver, &state, WKGL_COMMON_UNITS);
    device->half_floats = wkgl_target_use(device, &probe, 1, 1, GL_RGBA16F, GL_NONE) == WAKE_OK;
    if (device->half_floats) {
        float color[4] = {1e6f};
        device->driver.ClearBufferfv(GL_COLOR, 0, color);
        device->driver.ReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, color);
        device->overflows_to_nan = isnan(color[0]);
    }
    wkgl_target_delete(device, &probe);
    wkgl_state_restore(&device->driver, &state);
    device->error.text[0] = '\0';
}

static wake_gl *create(wkgl_device *device, wake_gl_loader_fn *loader, const wake_gl_def *def) {
    if (!loader || !def->allocate != !def->release) {
        wk_report(&device->error, WAKE_ERROR_VALUE, "%s",
                  loader ? "allocate and release must be set together" : "the loader is NULL");
        return NULL;
    }
    device->heap = (wk_heap){def->allocate, def->release, def->allocator_user};
    wk_heap_block block = {0};
    if (!wkgl_driver_load(&device->driver, loader, device->error.text, sizeof device->error.text) ||
        wkgl_block_reserve(device, &block, sizeof(wake_gl)) != WAKE_OK)
        return NULL;
    try_half_floats(device);
    wake_gl *gl = block.bytes;
    *gl = (wake_gl){*device, wake_gl_options_defaults()};
    return gl;
}

wake_gl *wake_gl_create(wake_gl_loader_fn *loader, const wake_gl_def *def) {
    wake_gl_def whole = wake_gl_defaults();
    if (def && !wk_struct_read(&whole, sizeof whole, def))
        return NULL;
    wkgl_device device = {0};
    wake_gl *gl = create(&device, loader, &whole);
    if (whole.error)
        (void)snprintf(whole.error, whole.error_size, "%s", device.error.text);
    return gl;
}

void wake_gl_destroy(wake_gl *gl) {
    if (!gl)
        return;
    if (gl->frame.open)
        wake_gl_end(gl);
    wkgl_painter_delete(&gl->device, &gl->painter);
    wkgl_frame_delete(&gl->device, &gl->frame);
    wkgl_programs_delete(&gl->device, &gl->programs);
    wake_gl_abandon(gl);
}

void wake_gl_abandon(wake_gl *gl) {
    if (!gl)
        return;
    wkgl_painter_free(&gl->device, &gl->painter);
    wk_heap_free(gl->device.heap, &gl->programs.strokes);
    wk_heap_release(gl->device.heap, gl, sizeof *gl);
}

const char *wake_gl_error(const wake_gl *gl) {
    return gl ? gl->device.error.text : "the renderer is NULL";
}

static wake_status write_record(void *theirs, const void *ours, uint32_t size) {
    return wk_struct_write(theirs, ours, size) ? WAKE_OK : WAKE_ERROR_VALUE;
}

wake_status wake_gl_get_info(const wake_gl *gl, wake_gl_info *info) {
    if (!gl)
        return WAKE_ERROR_VALUE;
    const wkgl_device *device = &gl->device;
    wake_gl_info ours = {sizeof ours, device->driver.es, device->half_floats,
                         device->driver.max_size};
    return write_record(info, &ours, sizeof ours);
}

wake_status wake_gl_get_stats(const wake_gl *gl, wake_gl_stats *stats) {
    return gl ? write_record(stats, &gl->device.stats, sizeof *stats) : WAKE_ERROR_VALUE;
}

wake_status wake_gl_get_options(const wake_gl *gl, wake_gl_options *options) {
    return gl ? write_record(options, &gl->options, sizeof *options) : WAKE_ERROR_VALUE;
}

wake_status wake_gl_set_options(wake_gl *gl, const wake_gl_options *options) {
    return gl ? wkgl_options_read(&gl->device, options, &gl->options) : WAKE_ERROR_VALUE;
}

static bool all_finite(const float *values, int count) {
    for (int i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static void borrow(wake_gl *gl, wkgl_state *state, uint32_t units) {
    if (!gl->device.locked) {
        wkgl_state_borrow(&gl->device.driver, state, WKGL_COMMON_UNITS | units);
        return;
    }
    *state = gl->locked_state;
    if (gl->frame.open && gl->frame.hdr) {
        state->draw_framebuffer = state->read_framebuffer = gl->frame.image.framebuffer;
        state->viewport = wkgl_surface_of(&gl->frame.image).viewport;
    }
    wkgl_state_assume(&gl->device.driver, state, WKGL_COMMON_UNITS | units);
}

static bool is_in_hdr(const wake_gl *gl, const wkgl_state *state) {
    return gl->frame.hdr && state->draw_framebuffer == gl->frame.image.framebuffer;
}

static wake_status find_surface(wake_gl *gl, const wkgl_state *state, wkgl_surface *surface) {
    if (is_in_hdr(gl, state)) {
        *surface = wkgl_surface_of(&gl->frame.image);
        surface->viewport = state->viewport;
        surface->has_peaks = gl->frame.has_peaks;
        return WAKE_OK;
    }
    *surface = gl->locked_surface;
    wake_status status =
        gl->device.locked ? WAKE_OK : wkgl_surface_describe(&gl->device, state, surface);
    *surface = wkgl_surface_as(*surface, gl->options.output);
    return status;
}

static wake_status begin_frame(wake_gl *gl, wkgl_state *state, const wake_rgb *background) {
    wkgl_surface host;
    wake_status status = find_surface(gl, state, &host);
    return status != WAKE_OK ? status
                             : wkgl_frame_begin(&gl->device, &gl->programs, &gl->frame,
                                                &gl->options, background, &host, state);
}

static wake_status paint(wake_gl *gl, const wkgl_state *state, const wkgl_surface *surface,
                         wake_mesh *mesh, const float *projection) {
    wkgl_view view = wkgl_view_of(projection, state, &gl->options);
    if (is_in_hdr(gl, state))
        view.host_origin = gl->frame.host.viewport;
    return wkgl_paint(&gl->device, &gl->programs, &gl->painter, surface, &gl->options, mesh, &view);
}

static wake_status paint_in_frame(wake_gl *gl, const wkgl_state *state, wake_mesh *mesh,
                                  const float *projection) {
    wkgl_surface surface;
    wake_status status = find_surface(gl, state, &surface);
    return status != WAKE_OK ? status : paint(gl, state, &surface, mesh, projection);
}

static wake_status paint_whole_frame(wake_gl *gl, wkgl_state *state, wake_mesh *mesh,
                                     const float *projection) {
    wake_status status = begin_frame(gl, state, NULL);
    if (status != WAKE_OK)
        return status;
    status = gl->frame.hdr ? paint_in_frame(gl, state, mesh, projection)
                           : paint(gl, state, &gl->frame.host, mesh, projection);
    wake_status ended = wkgl_frame_end(&gl->device, &gl->programs, &gl->frame, &gl->options, state);
    return ended != WAKE_OK ? ended : status;
}

static uint32_t units_for(const wake_mesh *mesh) {
    wake_gpu_data on_gpu = {sizeof on_gpu};
    wake_mesh_data data = {sizeof data};
    wake_gpu_get_data(mesh, &on_gpu);
    wake_mesh_get_data(mesh, &data);
    return (on_gpu.strip_count || on_gpu.run_count ? (uint32_t)WKGL_GPU_UNITS : 0) |
           (data.material_count ? (uint32_t)WKGL_MATERIAL_UNITS : 0);
}

wake_status wake_gl_draw(wake_gl *gl, wake_mesh *mesh, const float *projection) {
    if (!gl)
        return WAKE_ERROR_VALUE;
    if (!mesh)
        return wk_report(&gl->device.error, WAKE_ERROR_VALUE, "the mesh is NULL");
    if (projection && !all_finite(projection, 16))
        return wk_report(&gl->device.error, WAKE_ERROR_VALUE, "the projection is not finite");
    wkgl_state state;
    borrow(gl, &state, units_for(mesh));
    wake_status status = gl->frame.open ? paint_in_frame(gl, &state, mesh, projection)
                                        : paint_whole_frame(gl, &state, mesh, projection);
    wkgl_state_restore(&gl->device.driver, &state);
    return status;
}

wake_status wake_gl_begin(wake_gl *gl, const wake_rgb *background) {
    if (!gl)
        return WAKE_ERROR_VALUE;
    if (gl->frame.open)
        return wk_report(&gl->device.error, WAKE_ERROR_VALUE,
                         "a frame is open; call wake_gl_end first");
    if (background && !all_finite((const float[]){background->r, background->g, background->b}, 3))
        return wk_report(&gl->device.error, WAKE_ERROR_VALUE, "the background is not finite");
    wkgl_state state;
    borrow(gl, &state, 0);
    wake_status status = begin_frame(gl, &state, background);
    wkgl_state_restore(&gl->device.driver, &state);
    return status;
}

wake_status wake_gl_end(wake_gl *gl) {
    if (!gl)
        return WAKE_ERROR_VALUE;
    if (!gl->frame.open)
        return wk_report(&gl->device.error, WAKE_ERROR_VALUE,
                         "no frame is open; call wake_gl_begin first");
    wkgl_state state;
    borrow(gl, &state, 0);
    wake_status status =
        wkgl_frame_end(&gl->device, &gl->programs, &gl->frame, &gl->options, &state);
    wkgl_state_restore(&gl->device.driver, &state);
    return status;
}

wake_status wake_gl_read_hdr(wake_gl *gl, float *rgb, size_t count) {
    if (!gl)
        return WAKE_ERROR_VALUE;
    if (!rgb)
        return wk_report(&gl->device.error, WAKE_ERROR_VALUE, "rgb is NULL");
    if (gl->frame.open || !gl->frame.hdr)
        return wk_report(&gl->device.error, WAKE_ERROR_VALUE,
                         "there is nothing to read until a frame with hdr on has ended");
    const wkgl_target *image = &gl->frame.image;
    if (count / 3 / (size_t)image->width < (size_t)image->height)
        return wk_report(&gl->device.error, WAKE_ERROR_OVERFLOW,
                         "rgb needs room for %d x %d x 3 floats", image->width, image->height);
    wkgl_state state;
    borrow(gl, &state, 0);
    wake_status status = wkgl_frame_read(&gl->device, &gl->programs, &gl->frame, rgb);
    wkgl_state_restore(&gl->device.driver, &state);
    return status;
}

wake_status wake_gl_unlock_target(wake_gl *gl) {
    if (!gl)
        return WAKE_ERROR_VALUE;
    if (gl->frame.open)
        return wk_report(&gl->device.error, WAKE_ERROR_VALUE,
                         "a frame is open; call wake_gl_end first");
    gl->device.locked = false;
    gl->painter.textures.filter_count = 0;
    return WAKE_OK;
}

wake_status wake_gl_lock_target(wake_gl *gl) {
    wake_status status = wake_gl_unlock_target(gl);
    if (status != WAKE_OK)
        return status;
    borrow(gl, &gl->locked_state, 0);
    status = wkgl_surface_describe(&gl->device, &gl->locked_state, &gl->locked_surface);
    wkgl_state_restore(&gl->device.driver, &gl->locked_state);
    wkgl_state_reset(&gl->locked_state);
    gl->device.locked = status == WAKE_OK;
    return status;
}

static uint64_t create_texture(wake_gl *gl, int32_t width, int32_t height, const uint8_t *pixels,
                               bool is_noise) {
    if (!gl)
        return 0;
    GLuint name = 0;
    wkgl_state state;
    borrow(gl, &state, 0);
    wkgl_texture_create(&gl->device, &gl->painter.textures, width, height, pixels, is_noise, &name);
    wkgl_state_restore(&gl->device.driver, &state);
    return name;
}

uint64_t wake_gl_texture_create(wake_gl *gl, int32_t width, int32_t height, const uint8_t *pixels) {
    return create_texture(gl, width, height, pixels, false);
}

uint64_t wake_gl_noise_create(wake_gl *gl, int32_t width, int32_t height, const uint8_t *pixels) {
    return create_texture(gl, width, height, pixels, true);
}

wake_status wake_gl_texture_destroy(wake_gl *gl, uint64_t texture) {
    return gl ? wkgl_texture_destroy(&gl->device, &gl->painter.textures, texture)
              : WAKE_ERROR_VALUE;
}

wake_status wake_gl_set_fragment(wake_gl *gl, uint64_t material, const char *code) {
    if (!gl)
        return WAKE_ERROR_VALUE;
    wkgl_state state;
    borrow(gl, &state, 0);
    wake_status status =
        wkgl_fragment_set(&gl->device, &gl->programs, &gl->painter.fragments, material, code);
    wkgl_state_restore(&gl->device.driver, &state);
    return status;
}

wake_status wake_gl_set_fragment_values(wake_gl *gl, uint64_t material, const float *values) {
    if (!gl)
        return WAKE_ERROR_VALUE;
    wkgl_fragment *fragment = wkgl_fragment_find(&gl->painter.fragments, material);
    if (!fragment)
        return wk_report(&gl->device.error, WAKE_ERROR_ID,
                         "material %llu has no code; call wake_gl_set_fragment first",
                         (unsigned long long)material);
    if (!values)
        return wk_report(&gl->device.error, WAKE_ERROR_VALUE, "values is NULL");
    memcpy(fragment->values, values, sizeof fragment->values);
    return WAKE_OK;
}

// Starts the HDR target from a colour or from the host's picture, and resolves it to the host's
// framebuffer.

#include "frame.h"

#include "common/srgb.h"

#include <string.h>

static void clear_depth(const wkgl_driver *gl, const wake_gl_options *options) {
    float far_depth = options->reversed_depth ? 0.0f : 1.0f;
    gl->DepthMask(1);
    gl->ClearBufferfv(GL_DEPTH, 0, &far_depth);
    gl->DepthMask(0);
}

static void clear_color(const wkgl_driver *gl, wake_rgb background, bool linear) {
    float color[4] = {background.r, background.g, background.b, 1};
    for (int i = 0; linear && i < 3; i++)
        color[i] = wk_srgb_decode(color[i]);
    gl->ClearBufferfv(GL_COLOR, 0, color);
}

static void clear_host(const wkgl_driver *gl, const wkgl_surface *host,
                       const wake_gl_options *options, wake_rgb background) {
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(host->viewport.x, host->viewport.y, host->viewport.width, host->viewport.height);
    clear_color(gl, background, host->linear);
    if (host->depth_format != GL_NONE)
        clear_depth(gl, options);
    gl->Disable(GL_SCISSOR_TEST);
}

static wake_status use_image(wkgl_device *device, wkgl_frame *frame, GLenum depth_format) {
    wkgl_rect view = frame->host.viewport;
    return wkgl_target_use(device, &frame->image, view.width, view.height, GL_RGBA16F,
                           depth_format);
}

static wake_status import_color(wkgl_device *device, wkgl_programs *programs, wkgl_frame *frame) {
    const wkgl_driver *gl = &device->driver;
    const wkgl_program *program = wkgl_use_pass(device, programs, WKGL_PASS_IMPORT);
    if (!program)
        return device->error.status;
    gl->Uniform2f(program->origin, (float)frame->host.viewport.x, (float)frame->host.viewport.y);
    gl->Uniform1i(program->host_linear, frame->host.linear);
    gl->Uniform1f(program->exposure, frame->exposure);
    wkgl_bind_texture(device, WKGL_UNIT_HOST, frame->host_copy.texture);
    wkgl_fill_viewport(device, programs);
    return WAKE_OK;
}

static wake_status start_from_host(wkgl_device *device, wkgl_programs *programs, wkgl_frame *frame,
                                   const wake_gl_options *options, GLenum own_depth) {
    const wkgl_driver *gl = &device->driver;
    const wkgl_surface *host = &frame->host;
    wkgl_rect view = host->viewport;
    if (host->color_format == GL_NONE)
        return wk_report(&device->error, WAKE_ERROR_GRAPHICS,
                         "the bound framebuffer has no colour buffer");
    GLenum depth = options->depth_test ? host->depth_format : GL_NONE;
    wake_status status =
        wkgl_target_cover(device, &frame->host_copy, host, host->color_format, depth);
    if (status == WAKE_OK)
        status = wkgl_surface_copy(device, host, &frame->host_copy, true);
    if (status == WAKE_OK)
        status = use_image(device, frame, depth ? depth : own_depth);
    if (status != WAKE_OK)
        return status;
    if (depth) {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, frame->host_copy.framebuffer);
        gl->BlitFramebuffer(view.x, view.y, view.x + view.width, view.y + view.height, 0, 0,
                            view.width, view.height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    } else {
        clear_depth(gl, options);
    }
    return import_color(device, programs, frame);
}

static wake_status start_image(wkgl_device *device, wkgl_programs *programs, wkgl_frame *frame,
                               const wake_gl_options *options, const wake_rgb *background) {
    GLenum depth = options->reversed_depth ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24;
    if (!background)
        return start_from_host(device, programs, frame, options, depth);
    wake_status status = use_image(device, frame, depth);
    if (status == WAKE_OK) {
        clear_color(&device->driver, *background, true);
        clear_depth(&device->driver, options);
    }
    return status;
}

static wake_status start_peaks(wkgl_device *device, wkgl_frame *frame) {
    const wkgl_driver *gl = &device->driver;
    wake_status status = wkgl_target_use(device, &frame->peaks, frame->image.width,
                                         frame->image.height, GL_R16F, GL_NONE);
    if (status != WAKE_OK)
        return status;
    gl->ClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    wkgl_target_bind(device, &frame->image);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + 1, GL_TEXTURE_2D,
                             frame->peaks.texture, 0);
    frame->has_peaks = true;
    return WAKE_OK;
}

wake_status wkgl_frame_begin(wkgl_device *device, wkgl_programs *programs, wkgl_frame *frame,
                             const wake_gl_options *options, const wake_rgb *background,
                             const wkgl_surface *host, wkgl_state *state) {
    device->stats = (wake_gl_stats){sizeof device->stats};
    frame->hdr = frame->has_peaks = false;
    frame->host = *host;
    // A minimised window has no pixels, and that is no error.
    bool has_pixels = state->viewport.width > 0 && state->viewport.height > 0;
    if (has_pixels && (options->hdr || options->bloom || options->tone_map)) {
        frame->over_host = !background;
        frame->exposure = options->exposure;
        wake_status status = start_image(device, programs, frame, options, background);
        if (status == WAKE_OK && options->bloom)
            status = start_peaks(device, frame);
        if (status != WAKE_OK)
            return status;
        frame->hdr = true;
        frame->host_read_framebuffer = state->read_framebuffer;
        state->draw_framebuffer = state->read_framebuffer = frame->image.framebuffer;
        state->viewport = (wkgl_rect){0, 0, frame->image.width, frame->image.height};
    } else if (background) {
        clear_host(&device->driver, &frame->host, options, *background);
    }
    frame->open = true;
    return WAKE_OK;
}

// Draws the image and its halo to `surface`, which is bound.
static wake_status resolve(wkgl_device *device, wkgl_programs *programs, const wkgl_frame *frame,
                           const wkgl_surface *surface, const wake_gl_options *options) {
    const wkgl_driver *gl = &device->driver;
    const wkgl_program *program = wkgl_use_pass(device, programs, WKGL_PASS_RESOLVE);
    if (!program)
        return device->error.status;
    bool keep_host = frame->over_host && options->tone_map;
    gl->Uniform2f(program->origin, (float)surface->viewport.x, (float)surface->viewport.y);
    gl->Uniform1i(program->host_linear, surface->linear);
    gl->Uniform1f(program->exposure, frame->exposure);
    gl->Uniform1f(program->halo_gain, frame->bloom.gain);
    gl->Uniform1i(program->tone_map, options->tone_map);
    gl->Uniform1i(program->keep_host, keep_host);
    gl->Uniform1i(program->dither, options->dither && (options->bloom || options->tone_map));
    wkgl_bind_texture(device, WKGL_UNIT_IMAGE, frame->image.texture);
    wkgl_bind_texture(device, WKGL_UNIT_HALO, frame->bloom.levels[0].texture);
    wkgl_bind_texture(device, WKGL_UNIT_HOST, keep_host ? frame->host_copy.texture : 0);
    wkgl_fill_viewport(device, programs);
    return WAKE_OK;
}

wake_status wkgl_frame_end(wkgl_device *device, wkgl_programs *programs, wkgl_frame *frame,
                           const wake_gl_options *options, wkgl_state *state) {
    frame->open = false;
    if (!frame->hdr)
        return WAKE_OK;
    state->draw_framebuffer = frame->host.framebuffer;
    state->read_framebuffer = frame->host_read_framebuffer;
    state->viewport = frame->host.viewport;

    // The host's picture was divided by the exposure that the frame began with.
    if (!frame->over_host)
        frame->exposure = options->exposure;
    wake_gl_options resolved = *options;
    resolved.exposure = frame->exposure;

    // If the halo fails, the picture is still shown without it.
    wake_status bloomed = WAKE_OK;
    frame->bloom.gain = 0;
    if (options->bloom)
        bloomed = wkgl_bloom_run(device, programs, &frame->bloom, &frame->image,
                                 frame->has_peaks ? frame->peaks.texture : frame->image.texture,
                                 &resolved);
    wkgl_surface_open(device, &frame->host);
    wake_status shown = resolve(device, programs, frame, &frame->host, &resolved);
    wkgl_surface_close(device, &frame->host);
    return shown != WAKE_OK ? shown : bloomed;
}

// ES reads floats only four to a pixel, so each row is read as RGBA and then copied.
static void read_rows(const wkgl_driver *gl, const wkgl_target *target, float *row, float *rgb) {
    for (GLint y = target->height - 1; y >= 0; y--) {
        gl->ReadPixels(0, y, target->width, 1, GL_RGBA, GL_FLOAT, row);
        for (size_t x = 0; x < (size_t)target->width; x++, rgb += 3)
            memcpy(rgb, row + x * 4, 3 * sizeof *rgb);
    }
}

wake_status wkgl_frame_read(wkgl_device *device, wkgl_programs *programs, wkgl_frame *frame,
                            float *rgb) {
    const wkgl_target *image = &frame->image;
    wake_gl_stats of_frame = device->stats;
    wk_heap_block row = {0};
    wkgl_target sum = {0};
    wake_status status = wkgl_block_reserve(device, &row, (size_t)image->width * 4 * sizeof *rgb);
    if (status == WAKE_OK)
        status = wkgl_target_use(device, &sum, image->width, image->height, GL_RGBA16F, GL_NONE);
    if (status == WAKE_OK)
        status = resolve(device, programs, frame, &(wkgl_surface){.linear = true},
                         &(wake_gl_options){0});
    if (status == WAKE_OK) {
        read_rows(&device->driver, &sum, row.bytes, rgb);
        status = wkgl_check(device, "a read of the HDR target");
    }
    wkgl_target_delete(device, &sum);
    wk_heap_free(device->heap, &row);
    device->stats = of_frame;
    return status;
}

void wkgl_frame_delete(const wkgl_device *device, wkgl_frame *frame) {
    wkgl_target_delete(device, &frame->image);
    wkgl_target_delete(device, &frame->host_copy);
    wkgl_target_delete(device, &frame->peaks);
    wkgl_bloom_delete(device, &frame->bloom);
}

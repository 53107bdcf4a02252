// Sets the state of each draw, and blends a stroke once where that is asked for.

#include "painter.h"

typedef struct job {
    wkgl_device *device;
    wkgl_programs *programs;
    wkgl_painter *painter;
    const wkgl_surface *surface;
    const wake_gl_options *options;
    const float *projection;
    bool layer_ready;
} job;

// Shaders write premultiplied colour, and additive light has no alpha, so one blend serves all.
static void begin_drawing(const job *work) {
    const wkgl_driver *gl = &work->device->driver;
    wkgl_surface_bind(work->device, work->surface);
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    wkgl_switch(gl, GL_DEPTH_TEST, work->options->depth_test);
    gl->DepthFunc(work->options->reversed_depth ? GL_GEQUAL : GL_LEQUAL);
}

static void end_drawing(const job *work) {
    work->device->driver.Disable(GL_BLEND);
    work->device->driver.Disable(GL_DEPTH_TEST);
}

// Binds the draw's texture and makes its program current.
static wake_status use_state(const job *work, const wake_draw *draw, const wkgl_program **used) {
    wkgl_device *device = work->device;
    const wkgl_driver *gl = &device->driver;
    bool wire = work->options->wireframe;
    wkgl_variant variant = {
        .type = draw->type,
        .shading = wire ? WKGL_WIRE : (int)draw->profile,
        .textured = !wire && (draw->texture || draw->builtin_texture),
        .linear = work->surface->linear,
    };
    wkgl_texture_kind kind = WKGL_TEXELS_SRGB;
    if (variant.textured) {
        wake_status status = wkgl_texture_bind(device, &work->painter->textures, draw,
                                               work->options->linear_textures, &kind);
        if (status != WAKE_OK)
            return status;
    }
    const wkgl_program *program = wkgl_use_stroke(device, work->programs, variant);
    if (!program)
        return WAKE_ERROR_GRAPHICS;
    gl->UniformMatrix4fv(program->projection, 1, 0, work->projection);
    gl->Uniform1i(program->texture_kind, (GLint)kind);
    gl->Uniform1i(program->additive, draw->blend == WAKE_BLEND_ADDITIVE);
    gl->Uniform1i(program->premultiplied, draw->blend == WAKE_BLEND_PREMULTIPLIED);
    gl->Uniform1f(program->intensity, draw->intensity);
    gl->Uniform1f(program->core, draw->core);
    *used = program;
    return WAKE_OK;
}

static wake_status draw_triangles(const job *work, const wake_draw *draw) {
    const wkgl_program *program = NULL;
    wake_status status = use_state(work, draw, &program);
    if (status == WAKE_OK)
        wkgl_triangles_draw(work->device, &work->painter->triangles, program, draw);
    return status;
}

static wake_status draw_batch(const job *work, const wake_draw *draw) {
    wkgl_strips *strips = &work->painter->strips;
    const wkgl_program *program = NULL;
    wake_status status = WAKE_OK;
    if (!wkgl_strips_are_ready(strips)) {
        end_drawing(work);
        status = wkgl_strips_prepare(work->device, work->programs, strips);
        begin_drawing(work);
    }
    if (status == WAKE_OK)
        status = use_state(work, draw, &program);
    if (status == WAKE_OK)
        wkgl_strips_draw(work->device, strips, program, work->options->wireframe);
    return status;
}

static wake_status draw_strips(const job *work, const wake_draw *draw) {
    wkgl_strips *strips = &work->painter->strips;
    wake_status status = WAKE_OK;
    for (; wkgl_strips_next_is_in(strips, draw); strips->next++)
        if (status == WAKE_OK)
            status = draw_batch(work, draw);
    return status;
}

// The layer has a copy of the surface's depth, since only what is visible may take part.
static wake_status prepare_layer(job *work) {
    wkgl_device *device = work->device;
    GLenum depth = work->options->depth_test ? work->surface->depth_format : GL_NONE;
    GLenum bytes = work->surface->color_format == GL_SRGB8_ALPHA8 ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    wake_status status = wkgl_target_cover(device, &work->painter->layer, work->surface,
                                           device->half_floats ? GL_RGBA16F : bytes, depth);
    if (status == WAKE_OK && depth != GL_NONE)
        status = wkgl_surface_copy(device, work->surface, &work->painter->layer, false);
    wkgl_surface_bind(device, work->surface);
    work->layer_ready = status == WAKE_OK;
    return status;
}

static wake_status blend_layer(const job *work) {
    wkgl_device *device = work->device;
    if (!wkgl_use_pass(device, work->programs, WKGL_PASS_LAYER))
        return WAKE_ERROR_GRAPHICS;
    wkgl_bind_texture(device, WKGL_UNIT_IMAGE, work->painter->layer.texture);
    device->driver.Disable(GL_DEPTH_TEST);
    wkgl_fill_viewport(device, work->programs);
    wkgl_switch(&device->driver, GL_DEPTH_TEST, work->options->depth_test);
    wkgl_bind_texture(device, WKGL_UNIT_IMAGE, 0);
    return WAKE_OK;
}

// A stencil would let a faint edge pixel shut out the solid one that comes after it, leaving a
// seam. Keeping the greatest value of each pixel in a layer gives the union, soft edges and all.
static wake_status draw_once(job *work, const wake_draw *draw) {
    const wkgl_driver *gl = &work->device->driver;
    wake_status status = work->layer_ready ? WAKE_OK : prepare_layer(work);
    if (status != WAKE_OK)
        return status;
    wkgl_rect box = wkgl_triangles_extent(&work->painter->triangles, draw, work->projection,
                                          work->surface->viewport);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(box.x, box.y, box.width, box.height);
    gl->BindFramebuffer(GL_FRAMEBUFFER, work->painter->layer.framebuffer);
    gl->ClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    gl->BlendEquationSeparate(GL_MAX, GL_MAX);
    status = draw_triangles(work, draw);
    gl->BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
    gl->BindFramebuffer(GL_FRAMEBUFFER, work->surface->framebuffer);
    if (status == WAKE_OK)
        status = blend_layer(work);
    gl->Disable(GL_SCISSOR_TEST);
    return status;
}

static wake_status draw_all(job *work, const wake_mesh *mesh) {
    begin_drawing(work);
    wake_status result = WAKE_OK;
    for (uint32_t i = 0; i < work->painter->triangles.data.draw_count; i++) {
        wake_draw draw = {sizeof draw};
        wake_mesh_get_draw(mesh, i, &draw);
        if (draw.type == WAKE_DRAW_TRIANGLES && draw.index_count == 0)
            continue;
        bool once = draw.blend_once && !work->options->wireframe;
        wake_status status = draw.type != WAKE_DRAW_TRIANGLES ? draw_strips(work, &draw)
                             : once                           ? draw_once(work, &draw)
                                                              : draw_triangles(work, &draw);
        if (status != WAKE_OK)
            result = status;
    }
    end_drawing(work);
    return result;
}

wake_status wkgl_paint(wkgl_device *device, wkgl_programs *programs, wkgl_painter *painter,
                       const wkgl_surface *surface, const wake_gl_options *options, wake_mesh *mesh,
                       const float *projection) {
    wkgl_rect view = surface->viewport;
    if (view.width < 1 || view.height < 1)
        return WAKE_OK;
    wake_view pixels = wake_view_defaults((float)view.width, (float)view.height);
    job work = {device,  programs, painter,
                surface, options,  projection ? projection : pixels.matrix};
    wake_status status =
        wkgl_triangles_upload(device, &painter->triangles, mesh, options->wireframe);
    if (status == WAKE_OK)
        status = wkgl_strips_upload(device, programs, &painter->strips, mesh);
    return status == WAKE_OK ? draw_all(&work, mesh) : status;
}

void wkgl_painter_delete(const wkgl_device *device, wkgl_painter *painter) {
    wkgl_textures_delete(device, &painter->textures);
    wkgl_triangles_delete(device, &painter->triangles);
    wkgl_strips_delete(device, &painter->strips);
    wkgl_target_delete(device, &painter->layer);
}

void wkgl_painter_free(wkgl_device *device, wkgl_painter *painter) {
    wkgl_block_free(device, &painter->textures.made);
    wkgl_block_free(device, &painter->triangles.edges);
    wkgl_block_free(device, &painter->strips.batches.items);
}

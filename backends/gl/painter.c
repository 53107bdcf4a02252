// Sets the state of each draw, and blends a stroke once where that is asked for.

#include "painter.h"

typedef struct job {
    wkgl_device *device;
    wkgl_programs *programs;
    wkgl_painter *painter;
    const wkgl_surface *surface;
    const wake_gl_options *options;
    const wkgl_view *view;
    bool layer_ready;
} job;

// Shaders write premultiplied colour, and additive light has no alpha, so one blend serves all.
static const GLint over[4] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA};

static void begin_drawing(const job *work) {
    const wkgl_driver *gl = &work->device->driver;
    wkgl_surface_open(work->device, work->surface);
    wkgl_blend_on(gl, over, GL_FUNC_ADD);
    wkgl_switch(gl, GL_DEPTH_TEST, work->options->depth_test);
    gl->DepthFunc(work->options->reversed_depth ? GL_GEQUAL : GL_LEQUAL);
}

static void end_drawing(const job *work) {
    wkgl_surface_close(work->device, work->surface);
    wkgl_blend_off(&work->device->driver);
    work->device->driver.Disable(GL_DEPTH_TEST);
}

static wkgl_variant variant_for(const job *work, const wake_draw *draw) {
    if (work->options->wireframe)
        return (wkgl_variant){draw->type, .wire = true, .linear = work->surface->linear};
    bool textured = draw->texture || draw->builtin_texture;
    return (wkgl_variant){
        .type = draw->type,
        .profile = draw->profile,
        .textured = textured,
        .linear = work->surface->linear,
        .atlas = textured && (draw->material_uses & WAKE_USES_ATLAS),
        .material = draw->material_uses & WAKE_USES_MATERIAL,
        .depth_write = draw->depth_write && work->options->depth_test && !draw->blend_once,
        .fragment = wkgl_fragment_find(&work->painter->fragments, draw->material),
    };
}

// The noise comes first, since making it uses the unit of the texture.
static wake_status bind_textures(const job *work, const wake_draw *draw, wkgl_variant variant,
                                 wk_texels *kind) {
    wkgl_textures *textures = &work->painter->textures;
    wake_status status = WAKE_OK;
    if (variant.material && (draw->noise_texture || draw->builtin_noise))
        status = wkgl_noise_bind(work->device, textures, draw);
    if (status == WAKE_OK && variant.textured)
        status =
            wkgl_texture_bind(work->device, textures, draw, work->options->linear_textures, kind);
    return status;
}

static void set_uniforms(const job *work, const wkgl_program *program, const wake_draw *draw,
                         wkgl_variant variant) {
    const wkgl_driver *gl = &work->device->driver;
    wkgl_set_view(work->device, program, work->view, &work->painter->strips.view.data);
    gl->Uniform1f(program->additive, draw->blend == WAKE_BLEND_ADDITIVE);
    gl->Uniform1i(program->premultiplied, draw->blend == WAKE_BLEND_PREMULTIPLIED);
    gl->Uniform1f(program->intensity, draw->intensity);
    gl->Uniform1f(program->core, draw->core);
    gl->Uniform1i(program->has_peaks, work->surface->has_peaks);
    if (variant.material)
        wkgl_set_backdrop(work->device, program, &work->painter->backdrop, work->surface);
    if (variant.fragment)
        gl->Uniform4fv(program->values, 4, variant.fragment->values);
}

static void draw_geometry(const job *work, const wkgl_program *program, const wake_draw *draw) {
    wkgl_painter *painter = work->painter;
    bool wire = work->options->wireframe;
    if (draw->type == WAKE_DRAW_TRIANGLES)
        wkgl_triangles_draw(work->device, &painter->triangles, program, draw);
    else if (draw->type == WAKE_DRAW_GPU_PARTICLES)
        wkgl_particles_draw(work->device, &painter->particles, program, &painter->strips.view, draw,
                            wire);
    else
        wkgl_strips_draw(work->device, &painter->strips, program, wire);
}

// For a draw of strips, it draws only the next batch.
static wake_status draw_shaded(const job *work, const wake_draw *draw) {
    const wkgl_driver *gl = &work->device->driver;
    wkgl_variant variant = variant_for(work, draw);
    wk_texels kind = WK_TEXELS_SRGB;
    wake_status status = bind_textures(work, draw, variant, &kind);
    if (status != WAKE_OK)
        return status;
    const wkgl_program *program = wkgl_use_stroke(work->device, work->programs, variant);
    if (!program)
        return work->device->error.status;
    gl->Uniform1i(program->texture_kind, (GLint)kind);
    set_uniforms(work, program, draw, variant);
    // What is opaque goes first and writes depth. Its soft edges then blend over all of that.
    if (variant.depth_write) {
        gl->Uniform1i(program->solid, true);
        gl->DepthMask(1);
        draw_geometry(work, program, draw);
        gl->DepthMask(0);
        gl->Uniform1i(program->solid, false);
        work->painter->backdrop.depth_is_current = false;
    }
    draw_geometry(work, program, draw);
    return WAKE_OK;
}

static wake_status draw_batch(const job *work, const wake_draw *draw) {
    wkgl_strips *strips = &work->painter->strips;
    wake_status status = WAKE_OK;
    if (!wkgl_strips_are_ready(strips)) {
        end_drawing(work);
        status = wkgl_strips_prepare(work->device, work->programs, strips);
        begin_drawing(work);
    }
    return status == WAKE_OK ? draw_shaded(work, draw) : status;
}

static wake_status draw_strips(const job *work, const wake_draw *draw) {
    wkgl_strips *strips = &work->painter->strips;
    wake_status status = WAKE_OK;
    for (; wkgl_strips_next_is_in(strips, draw); strips->next++)
        if (status == WAKE_OK)
            status = draw_batch(work, draw);
    return status;
}

// The layer has a copy of the surface's depth, so that hidden parts of the stroke are left out.
static wake_status prepare_layer(job *work) {
    wkgl_device *device = work->device;
    GLenum depth = work->options->depth_test ? work->surface->depth_format : GL_NONE;
    GLenum format = work->surface->color_format;
    GLenum bytes = format == GL_SRGB8_ALPHA8 || format == GL_SRGB8 ? GL_SRGB8_ALPHA8 : GL_RGBA8;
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
        return device->error.status;
    wkgl_bind_texture(device, WKGL_UNIT_IMAGE, work->painter->layer.texture);
    device->driver.Disable(GL_DEPTH_TEST);
    wkgl_fill_viewport(device, work->programs);
    wkgl_switch(&device->driver, GL_DEPTH_TEST, work->options->depth_test);
    wkgl_bind_texture(device, WKGL_UNIT_IMAGE, 0);
    return WAKE_OK;
}

// With a stencil, a faint edge pixel would block a solid pixel drawn after it, and leave a seam.
// So the stroke is drawn into a layer with GL_MAX, which gives the union with its soft edges.
static wake_status draw_once(job *work, const wake_draw *draw) {
    const wkgl_driver *gl = &work->device->driver;
    wake_status status = work->layer_ready ? WAKE_OK : prepare_layer(work);
    if (status != WAKE_OK)
        return status;
    wkgl_rect box = wkgl_triangles_extent(&work->painter->triangles, draw, work->view->projection,
                                          work->surface->viewport);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(box.x, box.y, box.width, box.height);
    gl->BindFramebuffer(GL_FRAMEBUFFER, work->painter->layer.framebuffer);
    gl->ClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    wkgl_blend_on(gl, over, GL_MAX);
    status = draw_shaded(work, draw);
    wkgl_blend_on(gl, over, GL_FUNC_ADD);
    gl->BindFramebuffer(GL_FRAMEBUFFER, work->surface->framebuffer);
    if (status == WAKE_OK)
        status = blend_layer(work);
    gl->Disable(GL_SCISSOR_TEST);
    return status;
}

static wake_status draw_one(job *work, const wake_draw *draw) {
    bool wire = work->options->wireframe;
    bool is_strips = draw->type == WAKE_DRAW_GPU_TRAILS || draw->type == WAKE_DRAW_GPU_BLADES;
    // If a copy fails, the draw goes on without it.
    wake_status copied =
        wkgl_backdrop_update(work->device, &work->painter->backdrop, work->surface, work->options,
                             work->view, wire ? 0 : draw->material_uses);
    wake_status drawn = is_strips                   ? draw_strips(work, draw)
                        : draw->blend_once && !wire ? draw_once(work, draw)
                                                    : draw_shaded(work, draw);
    // The layer's copy of the depth is out of date.
    work->layer_ready = work->layer_ready && !draw->depth_write;
    return drawn != WAKE_OK ? drawn : copied;
}

static wake_status draw_all(job *work, const wake_mesh *mesh) {
    begin_drawing(work);
    wake_status result = WAKE_OK;
    for (uint32_t i = 0; i < work->painter->triangles.data.draw_count; i++) {
        wake_draw draw = {sizeof draw};
        wake_mesh_get_draw(mesh, i, &draw);
        if (draw.type == WAKE_DRAW_TRIANGLES && draw.index_count == 0)
            continue;
        wake_status status = draw_one(work, &draw);
        if (status != WAKE_OK)
            result = status;
    }
    end_drawing(work);
    return result;
}

// A sampler that is never read still needs a texture behind it, so all of them get the table.
static wake_status upload_materials(wkgl_device *device, wkgl_painter *painter) {
    const wake_mesh_data *data = &painter->triangles.data;
    wkgl_backdrop_reset(&painter->backdrop);
    if (data->material_count == 0)
        return WAKE_OK;
    wake_status status =
        wkgl_records_fill(device, &painter->materials, WKGL_UNIT_MATERIALS, GL_RGBA32F,
                          data->materials, data->material_count, sizeof *data->materials);
    for (GLuint unit = WKGL_UNIT_NOISE; unit < WKGL_UNITS; unit++)
        wkgl_bind_texture(device, unit, painter->materials.texture);
    return status;
}

wake_status wkgl_paint(wkgl_device *device, wkgl_programs *programs, wkgl_painter *painter,
                       const wkgl_surface *surface, const wake_gl_options *options, wake_mesh *mesh,
                       const wkgl_view *view) {
    if (surface->viewport.width < 1 || surface->viewport.height < 1)
        return WAKE_OK;
    job work = {device, programs, painter, surface, options, view};
    wake_status status =
        wkgl_triangles_upload(device, &painter->triangles, mesh, options->wireframe);
    if (status == WAKE_OK)
        status = upload_materials(device, painter);
    if (status == WAKE_OK)
        status = wkgl_strips_upload(device, programs, &painter->strips, mesh);
    if (status == WAKE_OK)
        status = wkgl_particles_upload(device, &painter->particles, &painter->strips.view.data);
    return status == WAKE_OK ? draw_all(&work, mesh) : status;
}

void wkgl_painter_delete(const wkgl_device *device, wkgl_painter *painter) {
    wkgl_textures_delete(device, &painter->textures);
    wkgl_triangles_delete(device, &painter->triangles);
    wkgl_strips_delete(device, &painter->strips);
    wkgl_particles_delete(device, &painter->particles);
    wkgl_backdrop_delete(device, &painter->backdrop);
    device->driver.DeleteTextures(1, &painter->materials.texture);
    wkgl_target_delete(device, &painter->layer);
}

void wkgl_painter_free(wkgl_device *device, wkgl_painter *painter) {
    wkgl_fragments_free(device, &painter->fragments);
    wk_heap_free(device->heap, &painter->textures.made);
    wk_heap_free(device->heap, &painter->textures.filters);
    wk_heap_free(device->heap, &painter->triangles.edges);
    wk_heap_free(device->heap, &painter->strips.batches.items);
}

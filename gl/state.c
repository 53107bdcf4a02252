// Saves, neutralises and restores GL state.

#include "state.h"

#include <string.h>

typedef enum api { BOTH, DESKTOP, ES } api;

typedef struct setting {
    GLenum name;
    api only;
    GLint neutral;
} setting;

// The first ones are those that the renderer itself turns on.
enum { OWN_SWITCHES = 3 };
static const setting switches[] = {
    {GL_BLEND},
    {GL_DEPTH_TEST},
    {GL_SCISSOR_TEST},
    {GL_CULL_FACE},
    {GL_DITHER},
    {GL_POLYGON_OFFSET_FILL},
    {GL_RASTERIZER_DISCARD},
    {GL_SAMPLE_ALPHA_TO_COVERAGE},
    {GL_SAMPLE_COVERAGE},
    {GL_STENCIL_TEST},
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, ES},
    {GL_PRIMITIVE_RESTART, DESKTOP},
    {GL_PROGRAM_POINT_SIZE, DESKTOP, 1},
    {GL_COLOR_LOGIC_OP, DESKTOP},
    {GL_LINE_SMOOTH, DESKTOP},
    {GL_POLYGON_SMOOTH, DESKTOP},
    {GL_SAMPLE_ALPHA_TO_ONE, DESKTOP},
    {GL_SAMPLE_MASK, DESKTOP},
    {GL_CLIP_DISTANCE0, DESKTOP},
    {GL_CLIP_DISTANCE0 + 1, DESKTOP},
    {GL_CLIP_DISTANCE0 + 2, DESKTOP},
    {GL_CLIP_DISTANCE0 + 3, DESKTOP},
    {GL_CLIP_DISTANCE0 + 4, DESKTOP},
    {GL_CLIP_DISTANCE0 + 5, DESKTOP},
    {GL_CLIP_DISTANCE0 + 6, DESKTOP},
    {GL_CLIP_DISTANCE0 + 7, DESKTOP},
};
enum { SWITCHES = sizeof switches / sizeof *switches };

static const setting store[WKGL_STORE_SETTINGS] = {
    {GL_PACK_ALIGNMENT, BOTH, 4}, {GL_PACK_ROW_LENGTH},          {GL_PACK_SKIP_PIXELS},
    {GL_PACK_SKIP_ROWS},          {GL_PACK_SWAP_BYTES, DESKTOP}, {GL_UNPACK_ALIGNMENT, BOTH, 4},
    {GL_UNPACK_ROW_LENGTH},       {GL_UNPACK_SKIP_PIXELS},       {GL_UNPACK_SKIP_ROWS},
};

static bool applies(const wkgl_driver *gl, const setting *item) {
    return item->only == BOTH || (item->only == ES) == gl->es;
}

static GLuint get_name(const wkgl_driver *gl, GLenum binding) {
    return (GLuint)wkgl_get(gl, binding);
}

static wkgl_rect get_rect(const wkgl_driver *gl, GLenum name) {
    GLint values[4] = {0};
    gl->GetIntegerv(name, values);
    return (wkgl_rect){values[0], values[1], values[2], values[3]};
}

static void save_units(const wkgl_driver *gl, wkgl_state *saved, GLuint count) {
    for (; saved->units < count; saved->units++) {
        gl->ActiveTexture(GL_TEXTURE0 + saved->units);
        saved->textures[saved->units] = get_name(gl, GL_TEXTURE_BINDING_2D);
        saved->samplers[saved->units] = get_name(gl, GL_SAMPLER_BINDING);
    }
}

static void save_bindings(const wkgl_driver *gl, wkgl_state *saved) {
    saved->draw_framebuffer = get_name(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    saved->read_framebuffer = get_name(gl, GL_READ_FRAMEBUFFER_BINDING);
    saved->program = get_name(gl, GL_CURRENT_PROGRAM);
    saved->vertex_array = get_name(gl, GL_VERTEX_ARRAY_BINDING);
    saved->renderbuffer = get_name(gl, GL_RENDERBUFFER_BINDING);
    saved->array_buffer = get_name(gl, GL_ARRAY_BUFFER_BINDING);
    saved->pack_buffer = get_name(gl, GL_PIXEL_PACK_BUFFER_BINDING);
    saved->unpack_buffer = get_name(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
    saved->active_texture = get_name(gl, GL_ACTIVE_TEXTURE);
    save_units(gl, saved, WKGL_COMMON_UNITS);
}

static void restore_bindings(const wkgl_driver *gl, const wkgl_state *saved) {
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, saved->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, saved->read_framebuffer);
    gl->UseProgram(saved->program);
    gl->BindVertexArray(saved->vertex_array);
    gl->BindRenderbuffer(GL_RENDERBUFFER, saved->renderbuffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, saved->array_buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, saved->pack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, saved->unpack_buffer);
    for (GLuint unit = 0; unit < saved->units; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, saved->textures[unit]);
        gl->BindSampler(unit, saved->samplers[unit]);
    }
    gl->ActiveTexture(saved->active_texture);
}

static void borrow_settings(const wkgl_driver *gl, wkgl_state *saved) {
    for (unsigned i = 0; i < SWITCHES; i++) {
        if (!applies(gl, &switches[i]))
            continue;
        bool on = gl->IsEnabled(switches[i].name);
        saved->switches |= (uint32_t)on << i;
        if (on != switches[i].neutral)
            wkgl_switch(gl, switches[i].name, !on);
    }
    for (int i = 0; i < WKGL_STORE_SETTINGS; i++) {
        saved->store[i] = applies(gl, &store[i]) ? wkgl_get(gl, store[i].name) : store[i].neutral;
        if (saved->store[i] != store[i].neutral)
            gl->PixelStorei(store[i].name, store[i].neutral);
    }
}

static void restore_settings(const wkgl_driver *gl, const wkgl_state *saved) {
    for (unsigned i = 0; i < SWITCHES; i++) {
        bool on = saved->switches >> i & 1;
        if (i < OWN_SWITCHES || (applies(gl, &switches[i]) && on != switches[i].neutral))
            wkgl_switch(gl, switches[i].name, on);
    }
    for (int i = 0; i < WKGL_STORE_SETTINGS; i++)
        if (saved->store[i] != store[i].neutral)
            gl->PixelStorei(store[i].name, saved->store[i]);
}

void wkgl_state_borrow(const wkgl_driver *gl, wkgl_state *saved) {
    static const GLenum blend[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    memset(saved, 0, sizeof *saved);
    save_bindings(gl, saved);
    borrow_settings(gl, saved);
    saved->viewport = get_rect(gl, GL_VIEWPORT);
    saved->scissor = get_rect(gl, GL_SCISSOR_BOX);
    for (size_t i = 0; i < sizeof blend / sizeof *blend; i++)
        saved->blend[i] = get_name(gl, blend[i]);
    saved->depth_function = get_name(gl, GL_DEPTH_FUNC);
    saved->depth_mask = wkgl_get(gl, GL_DEPTH_WRITEMASK);
    gl->GetIntegerv(GL_COLOR_WRITEMASK, saved->color_mask);
    if (!gl->es) {
        gl->GetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
    gl->ColorMask(1, 1, 1, 1);
    gl->DepthMask(0);
}

void wkgl_state_borrow_all_units(const wkgl_driver *gl, wkgl_state *saved) {
    save_units(gl, saved, WKGL_UNITS);
}

void wkgl_state_restore(const wkgl_driver *gl, const wkgl_state *saved) {
    const wkgl_rect *view = &saved->viewport;
    const wkgl_rect *scissor = &saved->scissor;
    const GLint *mask = saved->color_mask;
    restore_bindings(gl, saved);
    restore_settings(gl, saved);
    gl->Viewport(view->x, view->y, view->width, view->height);
    gl->Scissor(scissor->x, scissor->y, scissor->width, scissor->height);
    gl->BlendFuncSeparate(saved->blend[0], saved->blend[1], saved->blend[2], saved->blend[3]);
    gl->BlendEquationSeparate(saved->blend[4], saved->blend[5]);
    gl->DepthFunc(saved->depth_function);
    gl->DepthMask(saved->depth_mask != 0);
    gl->ColorMask(mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
    if (!gl->es)
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)saved->polygon_mode[0]);
}

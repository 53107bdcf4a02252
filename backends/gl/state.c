// Saves, neutralises and restores GL state.

#include "state.h"

#include <string.h>

typedef enum api { BOTH, DESKTOP } api;

typedef struct setting {
    GLenum name;
    api only;
    GLint neutral;
} setting;

// The first ones are those that the renderer itself turns on.
// ES restarts primitives only at an index that no mesh uses, so that switch is left alone.
enum { OWN_SWITCHES = 2 };
static const setting switches[] = {
    {GL_DEPTH_TEST},
    {GL_SCISSOR_TEST},
    {GL_CULL_FACE},
    {GL_DITHER},
    {GL_POLYGON_OFFSET_FILL},
    {GL_RASTERIZER_DISCARD},
    {GL_SAMPLE_ALPHA_TO_COVERAGE},
    {GL_SAMPLE_COVERAGE},
    {GL_STENCIL_TEST},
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
    return item->only == BOTH || !gl->es;
}

static GLuint get_name(const wkgl_driver *gl, GLenum binding) {
    return (GLuint)wkgl_get(gl, binding);
}

static wkgl_rect get_rect(const wkgl_driver *gl, GLenum name) {
    GLint values[4] = {0};
    gl->GetIntegerv(name, values);
    return (wkgl_rect){values[0], values[1], values[2], values[3]};
}

static void save_units(const wkgl_driver *gl, wkgl_state *saved) {
    for (GLuint unit = 0; unit < WKGL_UNITS; unit++) {
        if (!(saved->units >> unit & 1))
            continue;
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        saved->textures[unit] = get_name(gl, GL_TEXTURE_BINDING_2D);
        saved->samplers[unit] = get_name(gl, GL_SAMPLER_BINDING);
    }
}

static void save_bindings(const wkgl_driver *gl, wkgl_state *saved) {
    saved->draw_framebuffer = get_name(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    saved->read_framebuffer = get_name(gl, GL_READ_FRAMEBUFFER_BINDING);
    saved->program = get_name(gl, GL_CURRENT_PROGRAM);
    saved->vertex_array = get_name(gl, GL_VERTEX_ARRAY_BINDING);
    saved->array_buffer = get_name(gl, GL_ARRAY_BUFFER_BINDING);
    saved->pack_buffer = get_name(gl, GL_PIXEL_PACK_BUFFER_BINDING);
    saved->unpack_buffer = get_name(gl, GL_PIXEL_UNPACK_BUFFER_BINDING);
    saved->active_texture = get_name(gl, GL_ACTIVE_TEXTURE);
    save_units(gl, saved);
}

static void restore_bindings(const wkgl_driver *gl, const wkgl_state *saved) {
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, saved->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, saved->read_framebuffer);
    gl->UseProgram(saved->program);
    gl->BindVertexArray(saved->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, saved->array_buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, saved->pack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, saved->unpack_buffer);
    for (GLuint unit = 0; unit < WKGL_UNITS; unit++) {
        if (!(saved->units >> unit & 1))
            continue;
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

static const wkgl_blend no_blend = {
    false, {1, 1, 1, 1}, {GL_ONE, GL_NONE, GL_ONE, GL_NONE}, {GL_FUNC_ADD, GL_FUNC_ADD}};

static void get_for_buffer(const wkgl_driver *gl, bool indexed, GLuint buffer, GLenum name,
                           GLint *values) {
    if (indexed)
        gl->GetIntegeri_v(name, buffer, values);
    else if (buffer == 0)
        gl->GetIntegerv(name, values);
}

static void save_blend(const wkgl_driver *gl, GLuint buffer, wkgl_blend *blend) {
    static const GLenum factors[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                     GL_BLEND_DST_ALPHA};
    bool own_function = gl->BlendFuncSeparatei != NULL;
    blend->on =
        gl->ColorMaski ? gl->IsEnabledi(GL_BLEND, buffer) : buffer == 0 && gl->IsEnabled(GL_BLEND);
    get_for_buffer(gl, gl->ColorMaski != NULL, buffer, GL_COLOR_WRITEMASK, blend->mask);
    for (int i = 0; i < 4; i++)
        get_for_buffer(gl, own_function, buffer, factors[i], &blend->factors[i]);
    get_for_buffer(gl, own_function, buffer, GL_BLEND_EQUATION_RGB, &blend->equations[0]);
    get_for_buffer(gl, own_function, buffer, GL_BLEND_EQUATION_ALPHA, &blend->equations[1]);
}

// The indexed calls are used where they exist, since the plain ones set every draw buffer.
static void set_blend(const wkgl_driver *gl, GLuint buffer, const wkgl_blend *blend) {
    const GLint *mask = blend->mask;
    const GLenum *factors = (const GLenum *)blend->factors;
    const GLenum *equations = (const GLenum *)blend->equations;
    if (gl->ColorMaski) {
        (blend->on ? gl->Enablei : gl->Disablei)(GL_BLEND, buffer);
        gl->ColorMaski(buffer, mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
    } else if (buffer == 0) {
        wkgl_switch(gl, GL_BLEND, blend->on);
        gl->ColorMask(mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
    }
    if (gl->BlendFuncSeparatei) {
        gl->BlendFuncSeparatei(buffer, factors[0], factors[1], factors[2], factors[3]);
        gl->BlendEquationSeparatei(buffer, equations[0], equations[1]);
    } else if (buffer == 0) {
        gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
        gl->BlendEquationSeparate(equations[0], equations[1]);
    }
}

void wkgl_blend_on(const wkgl_driver *gl, const GLint factors[4], GLenum equation) {
    wkgl_blend blend = {true, {1, 1, 1, 1}, {0}, {(GLint)equation, (GLint)equation}};
    memcpy(blend.factors, factors, sizeof blend.factors);
    for (GLuint buffer = 0; buffer < WKGL_OWN_BUFFERS; buffer++)
        set_blend(gl, buffer, &blend);
}

void wkgl_blend_off(const wkgl_driver *gl) {
    for (GLuint buffer = 0; buffer < WKGL_OWN_BUFFERS; buffer++)
        set_blend(gl, buffer, &no_blend);
}

// If the host's clip space has y down, wkgl_view_of flips the host's matrix to make up for this.
static void neutralise(const wkgl_driver *gl, const wkgl_state *saved) {
    if (!gl->es)
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    if (gl->ClipControl && saved->clip_origin != GL_LOWER_LEFT)
        gl->ClipControl(GL_LOWER_LEFT, saved->clip_depth);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    wkgl_blend_off(gl);
    gl->DepthMask(0);
}

void wkgl_state_borrow(const wkgl_driver *gl, wkgl_state *saved, uint32_t units) {
    *saved = (wkgl_state){.units = units};
    save_bindings(gl, saved);
    borrow_settings(gl, saved);
    saved->viewport = get_rect(gl, GL_VIEWPORT);
    saved->scissor = get_rect(gl, GL_SCISSOR_BOX);
    for (GLuint buffer = 0; buffer < WKGL_OWN_BUFFERS; buffer++)
        save_blend(gl, buffer, &saved->blends[buffer]);
    saved->depth_function = get_name(gl, GL_DEPTH_FUNC);
    saved->depth_mask = wkgl_get(gl, GL_DEPTH_WRITEMASK);
    saved->clip_origin = gl->ClipControl ? get_name(gl, GL_CLIP_ORIGIN) : GL_LOWER_LEFT;
    saved->clip_depth = gl->ClipControl ? get_name(gl, GL_CLIP_DEPTH_MODE) : GL_NEGATIVE_ONE_TO_ONE;
    if (!gl->es)
        gl->GetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
    neutralise(gl, saved);
}

void wkgl_state_reset(wkgl_state *state) {
    *state = (wkgl_state){.draw_framebuffer = state->draw_framebuffer,
                          .read_framebuffer = state->read_framebuffer,
                          .viewport = state->viewport,
                          .scissor = state->viewport,
                          .active_texture = GL_TEXTURE0,
                          .blends = {no_blend, no_blend, no_blend},
                          .clip_origin = state->clip_origin,
                          .clip_depth = state->clip_depth,
                          .depth_function = GL_LESS,
                          .depth_mask = 1,
                          .polygon_mode = {GL_FILL}};
    for (int i = 0; i < WKGL_STORE_SETTINGS; i++)
        state->store[i] = store[i].neutral;
}

void wkgl_state_assume(const wkgl_driver *gl, wkgl_state *saved, uint32_t units) {
    saved->units = units;
    for (unsigned i = 0; i < SWITCHES; i++)
        if (applies(gl, &switches[i]))
            wkgl_switch(gl, switches[i].name, switches[i].neutral);
    for (int i = 0; i < WKGL_STORE_SETTINGS; i++)
        if (applies(gl, &store[i]))
            gl->PixelStorei(store[i].name, store[i].neutral);
    gl->BindFramebuffer(GL_FRAMEBUFFER, saved->draw_framebuffer);
    gl->Viewport(saved->viewport.x, saved->viewport.y, saved->viewport.width,
                 saved->viewport.height);
    neutralise(gl, saved);
}

void wkgl_state_restore(const wkgl_driver *gl, const wkgl_state *saved) {
    const wkgl_rect *view = &saved->viewport;
    const wkgl_rect *scissor = &saved->scissor;
    restore_bindings(gl, saved);
    restore_settings(gl, saved);
    gl->Viewport(view->x, view->y, view->width, view->height);
    gl->Scissor(scissor->x, scissor->y, scissor->width, scissor->height);
    for (GLuint buffer = 0; buffer < WKGL_OWN_BUFFERS; buffer++)
        set_blend(gl, buffer, &saved->blends[buffer]);
    gl->DepthFunc(saved->depth_function);
    gl->DepthMask(saved->depth_mask != 0);
    if (saved->clip_origin != GL_LOWER_LEFT)
        gl->ClipControl(saved->clip_origin, saved->clip_depth);
    if (!gl->es)
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)saved->polygon_mode[0]);
}

// Drawing inside a host: its state, its picture, its depth and its kinds of framebuffer.

#include "stage.h"

// One of each way of drawing: plain, textured, blended once, and bright enough to bloom.
static void add_each_sort_of_draw(void) {
    SET(add_band(9, 20), "alpha", 0.5);
    SET_WORD(add_band(20, 50), "texture", "chain");
    wake_effect once = add_line(12, POINTS({10, 80}, {100, 100}, {60, 70}, {60, 110}));
    SET(once, "alpha", 0.5);
    SET(once, "blendOnce", 1);
    SET(add_band(3, 120), "intensity", 6);
    wake_effect trail = wake_trail_create(stage.world, NULL);
    SET_WORD(trail, "blend", "additive");
    SET(trail, "turbulence", 9);
    SET(trail, "gradient", 0.5, 1, 1, 0, 1);
    for (int i = 0; i < 10; i++) {
        assert_ok(wake_move(stage.world, trail, 12.0f * (float)i, 34, 0));
        assert_ok(wake_step(stage.world, 0.02));
    }
    wake_mesh_def layout = wake_gl_mesh_defaults();
    layout.gpu_extended = 1;
    use_layout(&layout);
}

static const GLenum SWITCHES[] = {GL_BLEND,
                                  GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_RASTERIZER_DISCARD,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_SAMPLE_COVERAGE,
                                  GL_SCISSOR_TEST,
                                  GL_STENCIL_TEST};
static const GLenum DESKTOP_SWITCHES[] = {GL_COLOR_LOGIC_OP, GL_PRIMITIVE_RESTART,
                                          GL_CLIP_DISTANCE0, GL_POLYGON_SMOOTH};
static const GLenum STORE[] = {GL_PACK_ALIGNMENT,     GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS,
                               GL_PACK_SKIP_ROWS,     GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                               GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};
static const GLenum VALUES[] = {GL_ACTIVE_TEXTURE,
                                GL_ARRAY_BUFFER_BINDING,
                                GL_BLEND_DST_ALPHA,
                                GL_BLEND_DST_RGB,
                                GL_BLEND_EQUATION_ALPHA,
                                GL_BLEND_EQUATION_RGB,
                                GL_BLEND_SRC_ALPHA,
                                GL_BLEND_SRC_RGB,
                                GL_COLOR_CLEAR_VALUE,
                                GL_COLOR_WRITEMASK,
                                GL_CURRENT_PROGRAM,
                                GL_DEPTH_FUNC,
                                GL_DEPTH_WRITEMASK,
                                GL_DITHER,
                                GL_DRAW_FRAMEBUFFER_BINDING,
                                GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                GL_PIXEL_PACK_BUFFER_BINDING,
                                GL_PIXEL_UNPACK_BUFFER_BINDING,
                                GL_READ_BUFFER,
                                GL_READ_FRAMEBUFFER_BINDING,
                                GL_RENDERBUFFER_BINDING,
                                GL_SCISSOR_BOX,
                                GL_STENCIL_FUNC,
                                GL_VERTEX_ARRAY_BINDING,
                                GL_VIEWPORT};

enum { UNITS = 20 };

typedef struct context_state {
    GLint values[128][4];
} context_state;

static context_state read_state(void) {
    context_state state = {0};
    GLint(*next)[4] = state.values;
    for (size_t i = 0; i < COUNT(SWITCHES); i++)
        glGetIntegerv(SWITCHES[i], *next++);
    for (size_t i = 0; i < COUNT(STORE); i++)
        glGetIntegerv(STORE[i], *next++);
    for (size_t i = 0; i < COUNT(VALUES); i++)
        glGetIntegerv(VALUES[i], *next++);
    if (stage.api == HEADLESS_GL) {
        for (size_t i = 0; i < COUNT(DESKTOP_SWITCHES); i++)
            glGetIntegerv(DESKTOP_SWITCHES[i], *next++);
        glGetIntegerv(GL_POLYGON_MODE, *next++);
        glGetIntegerv(GL_PROGRAM_POINT_SIZE, *next++);
    }
    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, *next++);
        glGetIntegerv(GL_SAMPLER_BINDING, *next++);
    }
    glActiveTexture(active);
    return state;
}

static void use_a_program(void) {
    const char *stages[] = {"void main() { gl_Position = vec4(0.0); }", "void main() {}"};
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const char *version = stage.api == HEADLESS_ES ? "#version 300 es\n" : "#version 330\n";
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, (const char *[]){version, stages[i]}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
}

static void bind_odd_objects(void) {
    GLuint name;
    use_a_program();
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    const GLenum bindings[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER,
                               GL_PIXEL_UNPACK_BUFFER};
    for (size_t i = 0; i < COUNT(bindings); i++) {
        glGenBuffers(1, &name);
        glBindBuffer(bindings[i], name);
    }
    for (int unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glGenSamplers(1, &name);
        glBindSampler(unit, name);
    }
    glReadBuffer(GL_NONE);
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, name);
}

static void set_odd_state(void) {
    for (size_t i = 0; i < COUNT(SWITCHES); i++)
        glEnable(SWITCHES[i]);
    for (size_t i = 0; i < COUNT(STORE); i++)
        glPixelStorei(STORE[i], 8);
    if (stage.api == HEADLESS_GL) {
        for (size_t i = 0; i < COUNT(DESKTOP_SWITCHES); i++)
            glEnable(DESKTOP_SWITCHES[i]);
        glLogicOp(GL_INVERT);
        glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    }
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_SRC_ALPHA, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glCullFace(GL_FRONT_AND_BACK);
    glColorMask(0, 1, 0, 0);
    glDepthFunc(GL_NEVER);
    glStencilFunc(GL_NEVER, 1, 1);
    glScissor(3, 4, 5, 6);
    glClearColor(1, 0, 1, 0);
}

// Drops the context under the renderer, as a phone does, and starts again with a new one.
static void lose_context(void) {
    const char *why;
    headless_destroy(stage.context);
    wake_gl_abandon(stage.gl);
    stage.context = headless_create(stage.api, &why);
    assert_non_null(stage.context);
    assert_true(headless_resize(stage.context, SIDE, SIDE));
    stage.gl = wake_gl_create(headless_loader, NULL);
    assert_non_null(stage.gl);
}

static void read_despite_odd_state(void) {
    GLint framebuffer;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    for (size_t i = 0; i < COUNT(STORE); i++)
        glPixelStorei(STORE[i], i % 4 == 0 ? 4 : 0);
    headless_read(stage.context, stage.shown.at[0][0]);
}

static void odd_state_and_a_lost_context_change_nothing(void **state) {
    add_each_sort_of_draw();
    stage.options.depth_test = 1;
    for (stage.options.bloom = 0; stage.options.bloom < 2; stage.options.bloom++) {
        render_over();
        picture usual = stage.shown;
        assert_in_range(usual.at[20][64][0], 128, 190);
        assert_true(usual.at[34][100][0] > 100);

        lose_context();
        bind_odd_objects();
        set_odd_state();
        assert_int_equal(glGetError(), GL_NO_ERROR);
        context_state before = read_state();
        wake_gl_destroy(stage.gl);
        stage.gl = wake_gl_create(headless_loader, NULL);
        draw();
        assert_true(wake_gl_texture_create(stage.gl, 1, 1, (const uint8_t[4]){0}) != 0);
        if (stage.options.bloom) {
            assert_ok(wake_gl_read_hdr(stage.gl, stage.light[0][0], (size_t)PIXELS * 3));
            assert_near(stage.light[20][64][0], 0.5, 0.01);
        }
        context_state after = read_state();
        assert_memory_equal(&before, &after, sizeof before);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        read_despite_odd_state();
        lose_context();
        assert_int_equal(difference(&usual, &stage.shown), 0);
    }
}

static void the_hosts_picture_survives_an_hdr_frame(void **state) {
    glEnable(GL_SCISSOR_TEST);
    for (int x = 0; x < SIDE; x++) {
        glScissor(x, 0, 1, SIDE);
        clear_to((float)(2 * x + 1) / 255, (float)(254 - 2 * x) / 255, 0);
    }
    glDisable(GL_SCISSOR_TEST);
    picture before;
    headless_read(stage.context, before.at[0][0]);
    stage.options.bloom = stage.options.tone_map = 1;
    stage.options.exposure = 1.7f;
    render_over();
    assert_memory_equal(&before, &stage.shown, sizeof before);
}

// The host has something near in the left half of a viewport that is off the corner.
static void draw_behind_a_wall(framebuffer target, float near_depth, float far_depth) {
    open_framebuffer(&target);
    glViewport(32, 16, 64, 64);
    glClearBufferfv(GL_DEPTH, 0, &far_depth);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 64, SIDE);
    glClearBufferfv(GL_DEPTH, 0, &near_depth);
    glDisable(GL_SCISSOR_TEST);
    draw();
    assert_int_equal(glGetError(), GL_NO_ERROR);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.previous);
    glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    close_framebuffer(&target);
    headless_read(stage.context, stage.shown.at[0][0]);
}

static void the_hosts_depth_hides_strokes_on_request(void **state) {
    wake_effect line = add_band(20, 32);
    const framebuffer kinds[] = {{GL_RGBA8, GL_DEPTH24_STENCIL8},
                                 {GL_RGBA8, GL_DEPTH_COMPONENT16},
                                 {GL_RGBA8, GL_DEPTH_COMPONENT32F},
                                 {GL_RGBA8, GL_DEPTH_COMPONENT24, 4},
                                 {GL_RGBA8, GL_DEPTH32F_STENCIL8, 4}};
    for (size_t kind = 0; kind < COUNT(kinds); kind++) {
        for (int mode = 0; mode < 16; mode++) {
            stage.options.depth_test = mode & 1;
            stage.options.hdr = mode >> 1 & 1;
            stage.options.reversed_depth = mode >> 2 & 1;
            SET(line, "blendOnce", mode >> 3);
            float near_depth = stage.options.reversed_depth ? 0.9f : 0.1f;
            draw_behind_a_wall(kinds[kind], near_depth, 1 - near_depth);
            assert_int_equal(stage.shown.at[80][63][0], stage.options.depth_test ? 0 : 255);
            assert_int_equal(stage.shown.at[80][64][0], 255);
            assert_int_equal(stage.shown.at[70][95][0], 255);
            assert_int_equal(stage.shown.at[69][95][0], 0);
            assert_int_equal(stage.shown.at[80][96][0], 0);
        }
    }
}

static void strokes_write_no_depth(void **state) {
    use_space(WAKE_3D);
    look_from((wake_vec3){0, 0, 5});
    add_line(2, POINTS({-9, 0, 1}, {9, 0, 1}));
    wake_effect behind = add_line(2, POINTS({0, -9, -1}, {0, 9, -1}));
    SET(behind, "color", 0, 1, 0);
    SET(behind, "layer", 1);
    stage.options.depth_test = 1;
    render();
    assert_memory_equal(stage.shown.at[64][64], ((const uint8_t[]){0, 255, 0, 255}), 4);
}

static void meshes_and_the_hosts_geometry_share_a_frame(void **state) {
    wake_effect line = add_band(20, 64);
    SET_WORD(line, "blend", "additive");
    stage.options.hdr = stage.options.depth_test = 1;
    assert_ok(wake_gl_set_options(stage.gl, &stage.options));
    assert_ok(wake_gl_begin(stage.gl, &BLACK));
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 64, SIDE);
    clear_to(7, 0, 0);
    glClearBufferfv(GL_DEPTH, 0, &(float){0.1f});
    glDisable(GL_SCISSOR_TEST);
    draw();
    draw();
    assert_ok(wake_gl_end(stage.gl));
    assert_ok(wake_gl_read_hdr(stage.gl, stage.light[0][0], (size_t)PIXELS * 3));
    assert_near(stage.light[64][10][0], 7, 0);
    assert_near(stage.light[64][100][0], 2, 0.002);

    wake_gl_stats stats = {sizeof stats};
    wake_mesh_data data = {sizeof data};
    assert_ok(wake_gl_get_stats(stage.gl, &stats));
    assert_ok(wake_mesh_get_data(stage.mesh, &data));
    assert_int_equal(stats.draw_calls, 2 + 1); // the last shows the image
    assert_int_equal(stats.bytes_uploaded,
                     2 * (data.vertex_count * (24 + 32) + data.index_count * 4));
}

static void linear_framebuffers_get_linear_light(void **state) {
    wake_effect line = add_band(20, 64);
    SET(line, "color", 0.5, 1, 1);
    SET(line, "alpha", 0.5);
    double half_grey = pow((128.0 / 255 + 0.055) / 1.055, 2.4) * 0.5;
    if (stage.api == HEADLESS_GL)
        glEnable(GL_FRAMEBUFFER_SRGB);
    for (stage.options.hdr = 0; stage.options.hdr < 2; stage.options.hdr++) {
        float light[4];
        framebuffer floats = {GL_RGBA16F};
        open_framebuffer(&floats);
        clear_to(0, 0, 4);
        draw();
        glReadPixels(64, 64, 1, 1, GL_RGBA, GL_FLOAT, light);
        close_framebuffer(&floats);
        assert_near(light[0], half_grey, 0.002);
        assert_near(light[1], 0.5, 1.0 / 255);
        assert_near(light[2], 2.5, 0.01);

        uint8_t bytes[4];
        framebuffer encoded = {GL_SRGB8_ALPHA8};
        open_framebuffer(&encoded);
        clear_to(0, 0, 0.2f);
        draw();
        glReadPixels(64, 64, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
        close_framebuffer(&encoded);
        assert_near(bytes[0], srgb_byte(half_grey), 1.5);
        assert_near(bytes[2], srgb_byte(0.6), 1.5);
    }
    if (stage.api == HEADLESS_GL)
        glDisable(GL_FRAMEBUFFER_SRGB);

    stage.options.hdr = 0;
    stage.options.output = WAKE_GL_OUTPUT_LINEAR;
    render();
    assert_near(stage.shown.at[64][64][0], 255 * half_grey, 1);
}

static void any_viewport_is_drawn_without_error(void **state) {
    SET(add_band(400, 0), "blendOnce", 1);
    stage.options.bloom = 1;
    const GLint viewports[][4] = {
        {0, 0, 0, 0}, {5, 5, 1, 1}, {-20, -9, 37, 51}, {100, 100, 99, 77}};
    for (size_t i = 0; i < COUNT(viewports); i++) {
        const GLint *box = viewports[i];
        clear_to(0, 0, 0);
        glViewport(box[0], box[1], box[2], box[3]);
        render_over();
        for (int p = 0; p < PIXELS; p++) {
            int x = p % SIDE - box[0];
            int y = SIDE - 1 - p / SIDE - box[1];
            bool inside = x >= 0 && x < box[2] && y >= 0 && y < box[3];
            assert_int_equal(stage.shown.at[p / SIDE][p % SIDE][0], inside ? 255 : 0);
        }
    }
}

int test_host(void) {
    const struct CMUnitTest host[] = {
        STAGE_TEST(odd_state_and_a_lost_context_change_nothing),
        STAGE_TEST(the_hosts_picture_survives_an_hdr_frame),
        STAGE_TEST(the_hosts_depth_hides_strokes_on_request),
        STAGE_TEST(strokes_write_no_depth),
        STAGE_TEST(meshes_and_the_hosts_geometry_share_a_frame),
        STAGE_TEST(linear_framebuffers_get_linear_light),
        STAGE_TEST(any_viewport_is_drawn_without_error),
    };
    return cmocka_run_group_tests(host, NULL, NULL);
}

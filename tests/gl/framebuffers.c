// Rarer set-ups of a host: more draw buffers, odd formats, clip control, and no queries.

#include "both_paths.h"

#define LOAD(type, name) ((type)headless_loader(name))

static void a_second_draw_buffer_and_its_state_are_untouched(void **state) {
    const bool indexed = stage.api == HEADLESS_GL || has_extension("GL_OES_draw_buffers_indexed");
    const bool es = stage.api == HEADLESS_ES;
    SET(add_band(20, 64), "intensity", 3);
    SET(add_band(20, 30), "blendOnce", 1);
    framebuffer target = {GL_RGBA8, GL_DEPTH24_STENCIL8};
    GLuint second;
    open_framebuffer(&target);
    glGenRenderbuffers(1, &second);
    glBindRenderbuffer(GL_RENDERBUFFER, second);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER, second);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glClearBufferfv(GL_COLOR, 1, (const float[]){0, 0, 1, 1});
    if (indexed) {
        LOAD(PFNGLCOLORMASKIPROC, es ? "glColorMaskiOES" : "glColorMaski")(1, 1, 0, 1, 0);
        LOAD(PFNGLENABLEIPROC, es ? "glEnableiOES" : "glEnablei")(GL_BLEND, 1);
    }
    for (stage.options.bloom = 0; stage.options.bloom < 2; stage.options.bloom++) {
        uint8_t pixel[4];
        GLint values[4];
        clear_to(0, 0, 0);
        draw();
        for (int i = 0; i < 2; i++) {
            glReadBuffer(GL_COLOR_ATTACHMENT0 + i);
            glReadPixels(64, 64, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
            assert_memory_equal(pixel, ((uint8_t[]){i ? 0 : 255, i ? 0 : 255, 255, 255}), 4);
        }
        glGetIntegerv(GL_DRAW_BUFFER1, values);
        assert_int_equal(values[0], GL_COLOR_ATTACHMENT1);
        if (indexed) {
            glGetIntegeri_v(GL_COLOR_WRITEMASK, 1, values);
            assert_memory_equal(values, ((GLint[]){1, 0, 1, 0}), sizeof values);
            assert_true(
                LOAD(PFNGLISENABLEDIPROC, es ? "glIsEnablediOES" : "glIsEnabledi")(GL_BLEND, 1));
            assert_false(glIsEnabled(GL_BLEND));
        }
    }
    glColorMask(1, 1, 1, 1);
    glDisable(GL_BLEND);
    close_framebuffer(&target);
    glDeleteRenderbuffers(1, &second);
}

static bool can_draw_to(framebuffer kind) {
    GLint previous;
    GLuint name, buffers[2];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &previous);
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, kind.samples, i ? kind.depth : kind.color,
                                         SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    bool can = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    can &= glGetError() == GL_NO_ERROR;
    close_framebuffer(
        &(framebuffer){.name = name, .buffers = {buffers[0], buffers[1]}, .previous = previous});
    return can;
}

// Resolves into a single-sampled twin, which is the only way that ES allows.
static void read_centre_and_corner(const framebuffer *target, float colors[2][4]) {
    framebuffer twin = {target->color};
    open_framebuffer(&twin);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->name);
    glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, twin.name);
    for (int i = 0; i < 2; i++) {
        uint8_t bytes[4] = {0};
        const bool floats = target->color == GL_RGB16F;
        glReadPixels(i ? 2 : 64, i ? 2 : 64, 1, 1, GL_RGBA, floats ? GL_FLOAT : GL_UNSIGNED_BYTE,
                     floats ? (void *)colors[i] : bytes);
        for (int c = 0; c < 4 && !floats; c++)
            colors[i][c] = (float)bytes[c] / 255;
    }
    close_framebuffer(&twin);
}

static void hdr_works_over_every_format_that_the_driver_has(void **state) {
    const framebuffer kinds[] = {
        {GL_SRGB8, GL_DEPTH_COMPONENT16},      {GL_RGBA8, GL_DEPTH_COMPONENT32},
        {GL_RGB16F, GL_DEPTH_COMPONENT16, 4},  {GL_RGBA4, GL_DEPTH_COMPONENT16, 4},
        {GL_RGB5_A1, GL_DEPTH_COMPONENT16, 4}, {GL_RGBA16, GL_DEPTH_COMPONENT16},
        {GL_RGBA16, GL_DEPTH_COMPONENT16, 4},  {GL_RGB565, GL_DEPTH_COMPONENT16, 4}};
    SET(add_band(20, 64), "color", 1, 0, 0);
    stage.options.hdr = stage.options.depth_test = 1;
    int tried = 0;
    for (size_t i = 0; i < COUNT(kinds); i++) {
        framebuffer target = kinds[i];
        float colors[2][4];
        if (!can_draw_to(target)) {
            print_message("This driver has no format 0x%X with 0x%X.\n", target.color,
                          target.depth);
            continue;
        }
        open_framebuffer(&target);
        clear_to(0, 0, 1);
        glClearBufferfv(GL_DEPTH, 0, &(float){1});
        draw();
        assert_int_equal(glGetError(), GL_NO_ERROR);
        read_centre_and_corner(&target, colors);
        close_framebuffer(&target);
        assert_near(colors[0][0] - colors[0][2], 1, 0.01);
        assert_near(colors[1][2] - colors[1][0], 1, 0.01);
        tried++;
    }
    assert_true(tried >= 3);
}

static void a_deep_framebuffer_keeps_its_precision(void **state) {
    framebuffer target = {GL_RGBA16, GL_DEPTH_COMPONENT16};
    uint16_t before[4], after[4];
    if (!can_draw_to(target))
        skip();
    open_framebuffer(&target);
    clear_to(0.00049f, 0.0013f, 0.0022f);
    glReadPixels(5, 5, 1, 1, GL_RGBA, GL_UNSIGNED_SHORT, before);
    stage.options.hdr = 1;
    draw();
    glReadPixels(5, 5, 1, 1, GL_RGBA, GL_UNSIGNED_SHORT, after);
    close_framebuffer(&target);
    for (int c = 0; c < 3; c++)
        assert_near(after[c], before[c], 1);
}

static void clip_control_turns_only_the_hosts_own_matrix_over(void **state) {
    const char *extension =
        stage.api == HEADLESS_GL ? "GL_ARB_clip_control" : "GL_EXT_clip_control";
    if (!has_extension(extension))
        skip();
    PFNGLCLIPCONTROLPROC control =
        LOAD(PFNGLCLIPCONTROLPROC, stage.api == HEADLESS_GL ? "glClipControl" : "glClipControlEXT");
    use_both_paths(WAKE_2D, 1, GPU_EXTENDED);
    wake_effect trail = wake_trail_create(stage.world, NULL);
    SET(trail, "smoothing", 0.1);
    SET(trail, "intensity", 3);
    stage.options.bloom = 1;
    stage.options.dither = 0;
    const wake_view view = wake_view_defaults(SIDE, SIDE);
    for (int own_matrix = 0; own_matrix < 2; own_matrix++) {
        stage.view = own_matrix ? &view : NULL;
        advance(&trail, 1, 20);
        control(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        render_on_gpu();
        const picture controlled = stage.shown;
        control(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        assert_true(assert_paths_agree() > 100);
        int unlike = 0;
        for (int i = 0; i < PIXELS; i++) {
            const int y = own_matrix ? SIDE - 1 - i / SIDE : i / SIDE;
            unlike +=
                abs(controlled.at[y][i % SIDE][0] - stage.shown.at[i / SIDE][i % SIDE][0]) > 8;
        }
        assert_in_range(unlike, 0, 10);
    }
}

static int queries;

static void counted_get_integer(GLenum name, GLint *value) {
    queries++;
    glGetIntegerv(name, value);
}

static void counted_get_float(GLenum name, GLfloat *value) {
    queries++;
    glGetFloatv(name, value);
}

static GLboolean counted_is_enabled(GLenum name) {
    queries++;
    return glIsEnabled(name);
}

static GLenum counted_get_error(void) {
    queries++;
    return glGetError();
}

static GLenum counted_status(GLenum target) {
    queries++;
    return glCheckFramebufferStatus(target);
}

static void *counting_loader(const char *name) {
    const char *names[] = {"glGetIntegerv", "glGetFloatv", "glIsEnabled", "glGetError",
                           "glCheckFramebufferStatus"};
    void *functions[] = {(void *)counted_get_integer, (void *)counted_get_float,
                         (void *)counted_is_enabled, (void *)counted_get_error,
                         (void *)counted_status};
    for (size_t i = 0; i < COUNT(names); i++)
        if (strcmp(name, names[i]) == 0)
            return functions[i];
    return headless_loader(name);
}

static void a_locked_renderer_asks_the_driver_nothing(void **state) {
    use_both_paths(WAKE_2D, 1, GPU_EXTENDED);
    wake_effect effects[] = {wake_trail_create(stage.world, NULL),
                             wake_create(stage.world, WAKE_PARTICLES)};
    assert_ok(wake_preset_apply(stage.world, effects[0], "exhaust"));
    assert_ok(wake_preset_apply(stage.world, effects[1], "embers"));
    assert_ok(wake_preset_apply(stage.world, add_band(1, 64), "haze"));
    advance(effects, 2, 30);
    wake_gl *usual = stage.gl;
    for (stage.options.bloom = 0; stage.options.bloom < 2; stage.options.bloom++) {
        render();
        const picture expected = stage.shown;
        stage.gl = wake_gl_create(counting_loader, NULL);
        assert_ok(wake_gl_lock_target(stage.gl));
        render_on_gpu();
        render();
        queries = 0;
        render_on_gpu();
        render();
        const int asked = queries;
        wake_gl_destroy(stage.gl);
        stage.gl = usual;
        assert_int_equal(asked, 0);
        assert_int_equal(difference(&expected, &stage.shown), 0);
        use_both_paths(WAKE_2D, 1, GPU_EXTENDED);
        assert_ok(wake_preset_apply(stage.world, add_band(1, 64), "flame"));
    }
}

int test_framebuffers(void) {
    const struct CMUnitTest framebuffers[] = {
        STAGE_TEST(a_second_draw_buffer_and_its_state_are_untouched),
        STAGE_TEST(hdr_works_over_every_format_that_the_driver_has),
        STAGE_TEST(a_deep_framebuffer_keeps_its_precision),
        STAGE_TEST(clip_control_turns_only_the_hosts_own_matrix_over),
        STAGE_TEST(a_locked_renderer_asks_the_driver_nothing),
    };
    return cmocka_run_group_tests(framebuffers, NULL, release_gpu_mesh);
}

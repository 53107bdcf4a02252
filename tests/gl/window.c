// The default framebuffer, which GL describes in other words than one that the host has made.

#include "stage.h"

#define EGL_NO_X11
#include <EGL/egl.h>

// A pbuffer is a window that needs no display.
static void draw_in_window(EGLint samples) {
    bool es = stage.api == HEADLESS_ES;
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext usual = eglGetCurrentContext();
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_STENCIL_SIZE,
                             es ? 8 : 0,
                             EGL_SAMPLES,
                             samples,
                             EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3,
                              EGL_NONE};
    EGLConfig config;
    EGLint found = 0;
    assert_true(eglChooseConfig(display, wanted, &config, 1, &found) && found);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    EGLSurface window = eglCreatePbufferSurface(
        display, config, (const EGLint[]){EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE});
    assert_true(eglMakeCurrent(display, window, window, context));

    // Its only buffer is called the front one on the desktop, yet Mesa starts on the back.
    if (!es)
        glDrawBuffer(GL_FRONT);

    // Blue, with something near in the left half.
    clear_to(0, 0, 1);
    glClearBufferfv(GL_DEPTH, 0, &(float){1});
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 64, SIDE);
    glClearBufferfv(GL_DEPTH, 0, &(float){0.1f});
    wake_gl *gl = wake_gl_create(headless_loader, NULL);
    wake_gl_set_options(gl, &stage.options);
    wake_status status = wake_gl_draw(gl, stage.mesh, NULL);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, stage.shown.at);
    wake_gl_destroy(gl);
    GLenum error = glGetError();

    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, usual);
    eglDestroySurface(display, window);
    eglDestroyContext(display, context);
    assert_ok(status);
    assert_int_equal(error, GL_NO_ERROR);
}

static void a_window_lends_its_picture_and_its_depth(void **state) {
    wake_effect line = add_band(20, 64);
    SET(line, "alpha", 0.5);
    SET(line, "blendOnce", 1);
    assert_ok(wake_build(stage.world, NULL, stage.mesh));
    stage.options.depth_test = 1;
    for (int mode = 0; mode < 4; mode++) {
        stage.options.hdr = mode % 2;
        draw_in_window(mode / 2 * 4);
        assert_int_equal(stage.shown.at[64][10][0], 0);
        assert_int_equal(stage.shown.at[64][10][2], 255);
        assert_near(stage.shown.at[64][100][0], stage.options.hdr ? 188 : 128, 1);
    }
}

int test_window(void) {
    const struct CMUnitTest window[] = {
        STAGE_TEST(a_window_lends_its_picture_and_its_depth),
    };
    return cmocka_run_group_tests(window, NULL, NULL);
}

// A host's use of wakefx_gl: a neon trail, whose centre has a known colour, by both paths.

#include "expect.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <wakefx/gl.h>

enum { SIDE = 33 };

static void *load(const char *name) {
    return (void *)eglGetProcAddress(name);
}

static void open_context(void) {
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_RED_SIZE, 8,
        EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    EXPECT(eglInitialize(display, NULL, NULL) &&
           eglChooseConfig(display, wanted, &config, 1, &count));
    EGLSurface surface = eglCreatePbufferSurface(
        display, config, (EGLint[]){EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE});
    EGLContext context =
        eglCreateContext(display, config, NULL, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    EXPECT(eglMakeCurrent(display, surface, surface, context));
}

int main(void) {
    open_context();
    wake_gl_def def = wake_gl_defaults();
    wake_gl *gl = wake_gl_create(load, &def);
    wake_gl_options options = wake_gl_options_defaults();
    options.hdr = 1;
    EXPECT_OK(wake_gl_set_options(gl, &options));

    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_style_def look = wake_style_defaults(world, WAKE_TRAIL);
    look.width_head = look.width_tail = 30;
    look.alpha_head = look.alpha_tail = 1;
    look.color_head = (wake_rgb){1, 0, 0};
    look.profile = WAKE_PROFILE_NEON;
    look.intensity = 5;
    wake_effect trail = wake_trail_create(world, NULL);
    EXPECT_OK(wake_style_set(world, trail, &look));
    wake_sample samples[] = {{-0.2, {-100, SIDE / 2.0f, 0}}, {0, {100, SIDE / 2.0f, 0}}};
    EXPECT_OK(wake_add_samples(world, trail, samples, 2));

    wake_mesh_def layout = wake_gl_mesh_defaults();
    for (layout.gpu = 0; layout.gpu < 2; layout.gpu++) {
        wake_mesh *mesh = wake_mesh_create(world, &layout);
        EXPECT_OK(wake_build(world, NULL, mesh));
        EXPECT_OK(wake_gl_begin(gl, &(wake_rgb){0, 0, 0}));
        EXPECT_OK(wake_gl_draw(gl, mesh, NULL));
        EXPECT_OK(wake_gl_end(gl));
        static float rgb[SIDE][SIDE][3];
        EXPECT_OK(wake_gl_read_hdr(gl, &rgb[0][0][0], sizeof rgb / sizeof(float)));
        EXPECT_NEAR(rgb[SIDE / 2][SIDE / 2][0], 15, 0.3);
        EXPECT_NEAR(rgb[SIDE / 2][SIDE / 2][1], 10.5, 0.3);
        wake_mesh_destroy(mesh);
    }
    wake_world_destroy(world);
    wake_gl_destroy(gl);
    return 0;
}

// The EGL context behind headless.h.

#include "headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 8, PLATFORM_ANGLE = 0x3202 };

struct headless {
    EGLDisplay display;
    EGLContext context;
    GLuint framebuffer;
    GLuint renderbuffers[2];
    int width, height;
};

void *headless_loader(const char *name) {
    void (*function)(void) = eglGetProcAddress(name);
    void *address;
    memcpy((void *)&address, (const void *)&function, sizeof address);
    return address;
}

static EGLContext create_context(EGLDisplay display, headless_api api) {
    static const EGLint gl[] = {EGL_CONTEXT_MAJOR_VERSION,
                                3,
                                EGL_CONTEXT_MINOR_VERSION,
                                3,
                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                EGL_NONE};
    static const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    bool is_es = api == HEADLESS_ES;
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             is_es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config;
    EGLint found = 0;
    if (!eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted, &config, 1, &found) || found == 0)
        return EGL_NO_CONTEXT;
    return eglCreateContext(display, config, EGL_NO_CONTEXT, is_es ? es : gl);
}

static bool open_display(headless *context, EGLenum platform, void *device, headless_api api) {
    context->display = eglGetPlatformDisplay(platform, device, NULL);
    if (context->display == EGL_NO_DISPLAY || !eglInitialize(context->display, NULL, NULL))
        return false;
    context->context = create_context(context->display, api);
    if (context->context == EGL_NO_CONTEXT)
        return false;
    if (eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context))
        return true;
    eglDestroyContext(context->display, context->context);
    return false;
}

// Drivers other than Mesa have no surfaceless platform, and list their devices instead.
static bool open_any_device(headless *context, headless_api api) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query || !query(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++)
        if (open_display(context, EGL_PLATFORM_DEVICE_EXT, devices[i], api))
            return true;
    return false;
}

headless *headless_create(headless_api api, const char **why) {
    headless *context = calloc(1, sizeof *context);
    if (!context) {
        *why = "out of memory";
        return NULL;
    }
    if (!open_display(context, EGL_PLATFORM_SURFACELESS_MESA, NULL, api) &&
        !open_any_device(context, api) && !open_display(context, PLATFORM_ANGLE, NULL, api)) {
        *why = "EGL offers no OpenGL 3.3 or ES 3.0 context; install a driver (on Debian, "
               "libegl-mesa0 and libgl1-mesa-dri)";
        free(context);
        return NULL;
    }
    glGenFramebuffers(1, &context->framebuffer);
    glGenRenderbuffers(2, context->renderbuffers);
    return context;
}

// The display is shared by the whole process, so it stays initialised: terminating it would
// end other contexts, and unload the driver under a leak checker.
void headless_destroy(headless *context) {
    if (!context)
        return;
    if (eglGetCurrentContext() == context->context)
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context->display, context->context);
    free(context);
}

bool headless_resize(headless *context, int width, int height) {
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH24_STENCIL8};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_STENCIL_ATTACHMENT};
    GLint limit = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &limit);
    if (width < 1 || height < 1 || width > limit || height > limit)
        return false;

    glBindFramebuffer(GL_FRAMEBUFFER, context->framebuffer);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, context->renderbuffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, formats[i], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  context->renderbuffers[i]);
    }
    context->width = context->height = 0;
    if (glGetError() == GL_OUT_OF_MEMORY ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return false;

    context->width = width;
    context->height = height;
    glViewport(0, 0, width, height);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 1});
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    return true;
}

void headless_read(const headless *context, uint8_t *rgba) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, context->framebuffer);
    size_t stride = (size_t)context->width * 4;
    glReadPixels(0, 0, context->width, context->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    for (int y = 0; y < context->height / 2; y++) {
        uint8_t *upper = rgba + (size_t)y * stride;
        uint8_t *lower = rgba + (size_t)(context->height - 1 - y) * stride;
        for (size_t i = 0; i < stride; i++) {
            uint8_t kept = upper[i];
            upper[i] = lower[i];
            lower[i] = kept;
        }
    }
}

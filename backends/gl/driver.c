// Loads the GL functions and checks that the context is new enough.

#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool load(wake_gl_loader_fn *loader, const char *name, void *slot) {
    void *address = loader(name);
    memcpy(slot, (const void *)&address, sizeof address);
    return address != NULL;
}

// Gives the version as 10 * major + minor.
static bool check_version(wkgl_driver *driver, long *number, char *why, size_t room) {
    static const char es_prefix[] = "OpenGL ES";
    if (!driver->GetString) {
        (void)snprintf(why, room,
                       "the loader has no glGetString. Either no OpenGL context is current, or the "
                       "loader lacks the functions of OpenGL 1.1, as wglGetProcAddress does: take "
                       "those from opengl32.dll");
        return false;
    }
    const char *version = (const char *)driver->GetString(GL_VERSION);
    if (!version) {
        (void)snprintf(why, room, "no OpenGL context is current on this thread");
        return false;
    }
    driver->es = strncmp(version, es_prefix, sizeof es_prefix - 1) == 0;
    char *end;
    long major = strtol(version + strcspn(version, "0123456789"), &end, 10);
    long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    *number = 10 * major + minor;
    if (*number >= (driver->es ? 30 : 33))
        return true;
    (void)snprintf(why, room, "OpenGL 3.3 or OpenGL ES 3.0 is needed, and the context is %s",
                   version);
    return false;
}

static GLint query_max_size(const wkgl_driver *driver) {
    GLint limits[4] = {wkgl_get(driver, GL_MAX_TEXTURE_SIZE),
                       wkgl_get(driver, GL_MAX_RENDERBUFFER_SIZE)};
    driver->GetIntegerv(GL_MAX_VIEWPORT_DIMS, limits + 2);
    GLint least = limits[0];
    for (int i = 1; i < 4; i++)
        least = limits[i] < least ? limits[i] : least;
    return least;
}

static bool has_extension(const wkgl_driver *driver, const char *name) {
    for (GLint i = wkgl_get(driver, GL_NUM_EXTENSIONS); i-- > 0;) {
        const char *listed = (const char *)driver->GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (listed && strcmp(listed, name) == 0)
            return true;
    }
    return false;
}

// The suffix of a feature's function names, or NULL if the context lacks the feature. The loader
// cannot be asked, since many loaders return an address for any name.
static const char *suffix_for(const wkgl_driver *driver, bool in_core, const char *feature) {
    static const char *const vendors[] = {"ARB", "OES", "EXT"};
    for (size_t i = 0; !in_core && i < sizeof vendors / sizeof *vendors; i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "GL_%s_%s", vendors[i], feature);
        if (has_extension(driver, name))
            return vendors[i];
    }
    return in_core ? "" : NULL;
}

static bool load_optional(wake_gl_loader_fn *loader, const char *name, const char *suffix,
                          void *slot) {
    char whole[64];
    (void)snprintf(whole, sizeof whole, "%s%s", name, suffix ? suffix : "");
    return suffix && (load(loader, whole, slot) || load(loader, name, slot));
}

static void load_features(wkgl_driver *gl, wake_gl_loader_fn *loader, long version) {
    const char *clip = suffix_for(gl, !gl->es && version >= 45, "clip_control");
    const char *masks = suffix_for(gl, version >= 32, "draw_buffers_indexed");
    const char *blends = gl->es ? masks : suffix_for(gl, version >= 40, "draw_buffers_blend");
    // The desktop's extension adds no suffix.
    load_optional(loader, "glClipControl", clip && !gl->es ? "" : clip, (void *)&gl->ClipControl);
    if (!load_optional(loader, "glColorMaski", masks, (void *)&gl->ColorMaski) ||
        !load_optional(loader, "glDisablei", masks, (void *)&gl->Disablei) ||
        !load_optional(loader, "glEnablei", masks, (void *)&gl->Enablei) ||
        !load_optional(loader, "glIsEnabledi", masks, (void *)&gl->IsEnabledi))
        gl->ColorMaski = NULL;
    if (!gl->ColorMaski ||
        !load_optional(loader, "glBlendEquationSeparatei", blends,
                       (void *)&gl->BlendEquationSeparatei) ||
        !load_optional(loader, "glBlendFuncSeparatei", blends, (void *)&gl->BlendFuncSeparatei))
        gl->BlendFuncSeparatei = NULL;
}

bool wkgl_driver_load(wkgl_driver *driver, wake_gl_loader_fn *loader, char *why, size_t room) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define ROW(result, name, parameters) {"gl" #name, offsetof(wkgl_driver, name)},
        WKGL_FUNCTIONS(ROW)
#undef ROW
    };
    const char *missing = NULL;
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (!load(loader, functions[i].name, (char *)driver + functions[i].offset))
            missing = functions[i].name;
    long version = 0;
    if (!check_version(driver, &version, why, room))
        return false;
    if (!driver->es && !load(loader, "glPolygonMode", (void *)&driver->PolygonMode))
        missing = "glPolygonMode";
    if (missing) {
        (void)snprintf(why, room, "the loader has no %s", missing);
        return false;
    }
    load_features(driver, loader, version);
    driver->max_size = query_max_size(driver);
    GLint buffers = wkgl_get(driver, GL_MAX_DRAW_BUFFERS);
    driver->draw_buffers = buffers < WKGL_MOST_DRAW_BUFFERS ? buffers : WKGL_MOST_DRAW_BUFFERS;
    return true;
}

GLint wkgl_get(const wkgl_driver *driver, GLenum name) {
    GLint value = 0;
    driver->GetIntegerv(name, &value);
    return value;
}

void wkgl_switch(const wkgl_driver *driver, GLenum capability, bool on) {
    if (on)
        driver->Enable(capability);
    else
        driver->Disable(capability);
}

GLenum wkgl_take_error(const wkgl_driver *driver) {
    // A lost context may report an error for ever.
    enum { MAX_FLAGS = 8 };
    GLenum first = driver->GetError();
    GLenum next = first;
    for (int i = 0; i < MAX_FLAGS && next != GL_NO_ERROR; i++)
        next = driver->GetError();
    return first;
}

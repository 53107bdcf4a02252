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

static bool check_version(wkgl_driver *driver, char *why, size_t room) {
    static const char es_prefix[] = "OpenGL ES";
    const char *version = driver->GetString ? (const char *)driver->GetString(GL_VERSION) : NULL;
    if (!version) {
        (void)snprintf(why, room, "no OpenGL context is current on this thread");
        return false;
    }
    driver->es = strncmp(version, es_prefix, sizeof es_prefix - 1) == 0;
    char *end;
    long major = strtol(version + strcspn(version, "0123456789"), &end, 10);
    long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    if (major > 3 || (major == 3 && (driver->es || minor >= 3)))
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
    if (!check_version(driver, why, room))
        return false;
    if (!driver->es && !load(loader, "glPolygonMode", (void *)&driver->PolygonMode))
        missing = "glPolygonMode";
    if (missing) {
        (void)snprintf(why, room, "the loader has no %s", missing);
        return false;
    }
    driver->max_size = query_max_size(driver);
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

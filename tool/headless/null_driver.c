// A GL driver that does nothing, and answers just enough for wakefx_gl to carry on.

#include "headless.h"

#include <GL/glcorearb.h>
#include <string.h>

typedef void any_function(void);

// The caller cleans up the stack on every platform that has EGL, so one body serves for all
// functions whose result is nothing or zero.
static GLuint return_zero(void) {
    return 0;
}

static GLuint return_one(void) {
    return 1;
}

static GLenum framebuffer_status(GLenum target) {
    (void)target;
    return GL_FRAMEBUFFER_COMPLETE;
}

static const GLubyte *get_string(GLenum name) {
    (void)name;
    return (const GLubyte *)"3.3";
}

static void get_integer(GLenum name, GLint *values) {
    enum { SIDE = 16384 };
    bool is_limit = name == GL_MAX_TEXTURE_SIZE || name == GL_MAX_RENDERBUFFER_SIZE;
    values[0] = is_limit ? SIDE : 0;
    if (name == GL_MAX_VIEWPORT_DIMS)
        values[0] = values[1] = SIDE;
    if (name == GL_DRAW_BUFFER0)
        values[0] = GL_BACK;
    if (name == GL_VIEWPORT)
        memcpy(values, (const GLint[]){0, 0, 1280, 720}, 4 * sizeof *values);
}

static void get_status(GLuint object, GLenum name, GLint *value) {
    (void)object;
    (void)name;
    *value = GL_TRUE;
}

// 8 answers both questions: the bits in each channel, and whether there is an attachment.
static void get_attachment(GLenum target, GLenum attachment, GLenum name, GLint *value) {
    (void)target;
    (void)attachment;
    (void)name;
    *value = 8;
}

static void generate(GLsizei count, GLuint *names) {
    for (GLsizei i = 0; i < count; i++)
        names[i] = 1;
}

void *headless_null_loader(const char *name) {
    static const struct {
        const char *prefix;
        any_function *function;
    } answers[] = {
        {"glGetString", (any_function *)get_string},
        {"glGetIntegerv", (any_function *)get_integer},
        {"glGetShaderiv", (any_function *)get_status},
        {"glGetProgramiv", (any_function *)get_status},
        {"glCheckFramebufferStatus", (any_function *)framebuffer_status},
        {"glGetFramebufferAttachment", (any_function *)get_attachment},
        {"glCreate", (any_function *)return_one},
        {"glIsTexture", (any_function *)return_one},
        {"glGenerateMipmap", (any_function *)return_zero},
        {"glGen", (any_function *)generate},
        {"", (any_function *)return_zero},
    };
    size_t i = 0;
    while (strncmp(name, answers[i].prefix, strlen(answers[i].prefix)) != 0)
        i++;
    void *address;
    memcpy((void *)&address, (const void *)&answers[i].function, sizeof address);
    return address;
}

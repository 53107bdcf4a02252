// Compiles and links shaders.

#include "program.h"

enum { LOG_BYTES = 1024 };

#ifdef __wasm__
#define PRELUDE                                                                                    \
    "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
#else
#define PRELUDE "#version 330 core\n"
#endif

static bool attach(GLuint program, GLenum stage, const char *name, const char *text, failure *why) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *const[]){PRELUDE, text}, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[LOG_BYTES] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || failure_set(why, "the OpenGL driver refused a shader of %s: %s", name, log);
}

static bool link_program(GLuint program, const char *name, failure *why) {
    glLinkProgram(program);
    GLint linked = 0;
    char log[LOG_BYTES] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || failure_set(why, "the OpenGL driver refused the program %s: %s", name, log);
}

GLuint program_create(const char *name, const char *vertex, const char *fragment, failure *why) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, name, vertex, why) &&
        attach(program, GL_FRAGMENT_SHADER, name, fragment, why) &&
        link_program(program, name, why))
        return program;
    glDeleteProgram(program);
    return 0;
}

// Compiles and links embedded shaders.

#include "program.h"

#include "support/embedded.h"

#include <stdio.h>

enum { LOG_BYTES = 1024 };

static bool attach(GLuint program, GLenum stage, const char *name, failure *why) {
    char file[64];
    (void)snprintf(file, sizeof file, "%s.%s", name, stage == GL_VERTEX_SHADER ? "vert" : "frag");
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &embedded_find(embedded_shaders, file)->text, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[LOG_BYTES] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || failure_set(why, "the OpenGL driver refused the shader %s: %s", file, log);
}

static bool link_program(GLuint program, const char *name, failure *why) {
    glLinkProgram(program);
    GLint linked = 0;
    char log[LOG_BYTES] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || failure_set(why, "the OpenGL driver refused the program %s: %s", name, log);
}

GLuint program_create(const char *name, failure *why) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, name, why) &&
        attach(program, GL_FRAGMENT_SHADER, name, why) && link_program(program, name, why))
        return program;
    glDeleteProgram(program);
    return 0;
}

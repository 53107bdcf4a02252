// A floor and five pillars, as instances of a cube that the vertex shader makes.

#include "pillars.h"

#define GL_GLEXT_PROTOTYPES // where OpenGL must be loaded, include your loader's header instead
#include <SDL_opengl.h>

static const char *const vertex_source =
    "#version 330 core\n"
    "uniform mat4 view_projection;\n"
    "out vec3 position;\n"
    "void main() {\n"
    "    int bit = 1 << gl_VertexID;\n"
    "    vec3 corner = vec3((0x287a & bit) != 0, (0x02af & bit) != 0, (0x31e3 & bit) != 0);\n"
    "    vec3 size = gl_InstanceID == 5 ? vec3(12, -0.2, 12) : vec3(0.7, 3, 0.7);\n"
    "    float angle = 1.5708 * float(gl_InstanceID) + 0.5;\n"
    "    vec3 foot = gl_InstanceID < 4 ? 3.0 * vec3(cos(angle), 0, sin(angle)) : vec3(0);\n"
    "    position = foot + (corner - vec3(0.5, 0, 0.5)) * size;\n"
    "    gl_Position = view_projection * vec4(position, 1);\n"
    "}\n";

static const char *const fragment_source =
    "#version 330 core\n"
    "in vec3 position;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));\n"
    "    float light = 0.55 + 0.45 * dot(normal, vec3(0.6, -0.2, 0.77));\n"
    "    color = vec4(vec3(0.22, 0.24, 0.3) * light, 1);\n"
    "}\n";

static GLuint program, vertex_array;

static void attach(GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

void pillars_create(void) {
    program = glCreateProgram();
    attach(GL_VERTEX_SHADER, vertex_source);
    attach(GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    glGenVertexArrays(1, &vertex_array);

    // This state is set once. wakefx_gl leaves it as it finds it.
    glUseProgram(program);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.02f, 0.02f, 0.04f, 1);
}

void pillars_draw(const float *view_projection) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE,
                       view_projection);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 14, 6);
}

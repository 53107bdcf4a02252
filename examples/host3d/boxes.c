// The vertex shader makes each box as one strip of 14 vertices. Bit i of its three masks is the
// x, y and z of vertex i.

#include "boxes.h"

#define GL_GLEXT_PROTOTYPES // where OpenGL must be loaded, include your loader's header instead
#include <SDL_opengl.h>

static const char *const vertex_source =
    "#version 330 core\n"
    "uniform mat4 view_projection;\n"
    "uniform vec3 center, size;\n"
    "out vec3 position;\n"
    "void main() {\n"
    "    int bit = 1 << gl_VertexID;\n"
    "    vec3 corner = vec3((0x287a & bit) != 0, (0x02af & bit) != 0, (0x31e3 & bit) != 0);\n"
    "    position = center + (corner - 0.5) * size;\n"
    "    gl_Position = view_projection * vec4(position, 1);\n"
    "}\n";

static const char *const fragment_source =
    "#version 330 core\n"
    "uniform vec3 paint;\n"
    "in vec3 position;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));\n"
    "    float light = 0.6 + 0.4 * dot(normal, vec3(0.48, 0.8, 0.36));\n"
    "    color = vec4(paint * light, 1);\n"
    "}\n";

static GLuint program, vertex_array;

static void attach(GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

void boxes_create(void) {
    program = glCreateProgram();
    attach(GL_VERTEX_SHADER, vertex_source);
    attach(GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    glGenVertexArrays(1, &vertex_array);

    // This state is set once. wakefx_gl leaves it as it finds it.
    glUseProgram(program);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.07f, 0.09f, 0.15f, 1);
}

void boxes_draw(const float *view_projection, const box *boxes, int count) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE,
                       view_projection);
    for (int i = 0; i < count; i++) {
        glUniform3fv(glGetUniformLocation(program, "center"), 1, boxes[i].center);
        glUniform3fv(glGetUniformLocation(program, "size"), 1, boxes[i].size);
        glUniform3fv(glGetUniformLocation(program, "paint"), 1, boxes[i].color);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
    }
}

#include "renderer.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>
#include <gl_window.h>
#include <stdlib.h>

enum { UNIT_TEXTURE, UNIT_NOISE, UNIT_MATERIALS, UNIT_PICTURE };
enum { STREAMS = 3, TEXELS_PER_MATERIAL = sizeof(wake_material) / sizeof(float[4]) };

static GLuint effect_program, show_program, framebuffer, buffers[STREAMS + 1];
static GLuint hdr_target, hdr_copy, materials; // refraction reads the copy
static GLuint builtins[WAKE_BUILTIN_RING + 1], noises[WAKE_NOISE_PUFFS + 1];

static void attach(GLuint program, GLenum stage, const char *path) {
    char *library = SDL_LoadFile(WAKEFX_SHADER_DIR "/wakefx.glsl", NULL);
    char *own = SDL_LoadFile(path, NULL);
    if (!library || !own)
        fail(SDL_GetError());
    const char *parts[] = {"#version 330 core\n",
                           stage == GL_VERTEX_SHADER ? "#define WAKE_VERTEX_SHADER\n" : "", library,
                           own};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 4, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    SDL_free(library);
    SDL_free(own);
}

static GLuint create_program(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    GLint linked;
    attach(program, GL_VERTEX_SHADER, vertex);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        fail("the shaders do not compile");
    return program;
}

// With pixels it gets mipmaps. It is left bound.
static GLuint create_texture(GLint format, int width, int height, const uint8_t *pixels) {
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    pixels ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    if (pixels)
        glGenerateMipmap(GL_TEXTURE_2D);
    return name;
}

static void create_builtins(void) {
    static uint8_t pixels[4 * 1024 * 1024];
    for (wake_noise noise = WAKE_NOISE_SMOOTH; noise <= WAKE_NOISE_PUFFS; noise++) {
        wake_noise_pixels(noise, pixels, sizeof pixels);
        noises[noise] = create_texture(GL_RGBA8, WAKE_NOISE_SIZE, WAKE_NOISE_SIZE, pixels);
    }
    for (wake_builtin texture = WAKE_BUILTIN_FIRE; texture <= WAKE_BUILTIN_RING; texture++) {
        int32_t width, height;
        wake_builtin_size(texture, &width, &height);
        wake_builtin_pixels(texture, pixels, sizeof pixels);
        builtins[texture] = create_texture(GL_SRGB8_ALPHA8, width, height, pixels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
}

wake_mesh_def renderer_layout(void) {
    wake_mesh_def def = wake_mesh_defaults();
    def.detail = (wake_attribute){.buffer = 1};
    def.strides[1] = sizeof(wake_vertex_detail);
    def.material = (wake_attribute){.buffer = 2};
    def.strides[2] = sizeof(wake_vertex_material);
    def.edge_margin = 1;
    return def;
}

static void create_vertex_array(void) {
    const struct {
        int stream, count;
        GLenum type;
        size_t offset;
    } attributes[] = {{0, 3, GL_FLOAT, offsetof(wake_vertex, x)},
                      {0, 2, GL_FLOAT, offsetof(wake_vertex, u)},
                      {0, 4, GL_UNSIGNED_BYTE, offsetof(wake_vertex, color)},
                      {1, 4, GL_FLOAT, offsetof(wake_vertex_detail, across)},
                      {1, 4, GL_FLOAT, offsetof(wake_vertex_detail, from_head)},
                      {2, 2, GL_FLOAT, offsetof(wake_vertex_material, laid)},
                      {2, 4, GL_BYTE, offsetof(wake_vertex_material, side)},
                      {2, 2, GL_UNSIGNED_SHORT, offsetof(wake_vertex_material, row)}};
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(STREAMS + 1, buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[STREAMS]);
    for (GLuint i = 0; i < SDL_arraysize(attributes); i++) {
        glBindBuffer(GL_ARRAY_BUFFER, buffers[attributes[i].stream]);
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, attributes[i].count, attributes[i].type,
                              attributes[i].type == GL_UNSIGNED_BYTE,
                              (GLsizei)renderer_layout().strides[attributes[i].stream],
                              (const void *)attributes[i].offset);
    }
}

void renderer_create(void) {
    effect_program = create_program(OWN_DIR "/effect.vert.glsl", OWN_DIR "/effect.frag.glsl");
    show_program = create_program(OWN_DIR "/show.vert.glsl", OWN_DIR "/show.frag.glsl");
    create_builtins();
    create_vertex_array();
    materials = create_texture(GL_RGBA32F, 1, 1, NULL);
    hdr_copy = create_texture(GL_RGBA16F, WIDTH, HEIGHT, NULL);
    hdr_target = create_texture(GL_RGBA16F, WIDTH, HEIGHT, NULL);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, hdr_target, 0);
}

static GLint uniform(const char *name) {
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation((GLuint)program, name);
}

static void bind(const char *name, GLint unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glUniform1i(uniform(name), unit);
}

static void set_light(const char *name, wake_rgb srgb) {
    float color[] = {srgb.r, srgb.g, srgb.b};
    for (int i = 0; i < 3; i++)
        color[i] =
            color[i] <= 0.04045f ? color[i] / 12.92f : powf((color[i] + 0.055f) / 1.055f, 2.4f);
    glUniform3fv(uniform(name), 1, color);
}

static void upload(const wake_mesh_data *data) {
    for (int i = 0; i < STREAMS; i++) {
        glBindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)data->vertex_count * renderer_layout().strides[i],
                     data->vertices[i], GL_STREAM_DRAW);
    }
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)data->index_count * 4, data->indices,
                 GL_STREAM_DRAW);
    bind("u_materials", UNIT_MATERIALS, materials);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, TEXELS_PER_MATERIAL, (GLsizei)data->material_count,
                 0, GL_RGBA, GL_FLOAT, data->materials);
}

static void submit_draw(const wake_draw *draw) {
    glUniform1i(uniform("u_draw.profile"), (GLint)draw->profile);
    glUniform1f(uniform("u_draw.core"), draw->core);
    glUniform1f(uniform("u_draw.intensity"), draw->intensity);
    glUniform1f(uniform("u_draw.additive"), draw->blend == WAKE_BLEND_ADDITIVE ? 1.0f : 0.0f);
    glUniform1f(uniform("u_draw.edge_margin"), renderer_layout().edge_margin);
    glUniform1i(uniform("u_has_texture"), draw->builtin_texture != WAKE_BUILTIN_NONE);
    glUniform1i(uniform("u_has_material"), (draw->material_uses & WAKE_USES_MATERIAL) != 0);
    glUniform1i(uniform("u_refracts"), (draw->material_uses & WAKE_USES_REFRACTION) != 0);
    bind("u_noise", UNIT_NOISE, noises[draw->builtin_noise]);
    bind("u_texture", UNIT_TEXTURE, builtins[draw->builtin_texture]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, draw->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    bind("u_picture", UNIT_PICTURE, hdr_copy);
    if (draw->material_uses & WAKE_USES_REFRACTION)
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, WIDTH, HEIGHT);
    glDrawElements(GL_TRIANGLES, (GLsizei)draw->index_count, GL_UNSIGNED_INT,
                   (const void *)(draw->first_index * sizeof(uint32_t)));
}

void renderer_draw(const wake_mesh *mesh, const wake_view *view, wake_vec3 eye,
                   const wake_scene_settings *settings) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glUseProgram(effect_program);
    glUniformMatrix4fv(uniform("u_matrix"), 1, GL_FALSE, view->matrix);
    glUniform4f(uniform("u_scene.eye"), eye.x, eye.y, eye.z, 1);
    glUniform3fv(uniform("u_scene.sun_direction"), 1, &settings->sun_direction.x);
    glUniform1f(uniform("u_scene.fog_density"), settings->fog_density);
    set_light("u_scene.sun", settings->sun);
    set_light("u_scene.ambient", settings->ambient);
    set_light("u_scene.fog_color", settings->fog_color);

    wake_mesh_data data = {sizeof data};
    wake_mesh_get_data(mesh, &data);
    upload(&data);
    wake_draw draw = {sizeof draw};
    for (uint32_t i = 0; wake_mesh_get_draw(mesh, i, &draw) == WAKE_OK; i++)
        submit_draw(&draw);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glUseProgram(show_program);
    glUniform1f(uniform("u_exposure"), settings->exposure);
    bind("u_picture", UNIT_PICTURE, hdr_target);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

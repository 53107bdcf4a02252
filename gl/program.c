// Puts shaders together from the embedded sources, and compiles them.

#include "program.h"

#include "shaders.h"

#include <stdio.h>

enum { LOG_SIZE = 256 };

typedef struct recipe {
    const char *defines;
    const char *vertex_library, *vertex, *fragment;
} recipe;

static bool attach(wkgl_device *device, GLuint program, GLenum stage, const recipe *parts) {
    const wkgl_driver *gl = &device->driver;
    bool is_vertex = stage == GL_VERTEX_SHADER;
    const char *sources[] = {
        gl->es ? "#version 300 es\n" : "#version 330 core\n",
        parts->defines,
        shader_common,
        is_vertex ? parts->vertex_library : "",
        is_vertex ? parts->vertex : parts->fragment,
    };
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, sizeof sources / sizeof *sources, sources, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->AttachShader(program, shader);
    } else {
        char log[LOG_SIZE] = "";
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
        wkgl_fail(device, WAKE_ERROR_GRAPHICS, "the driver refused a shader: %s", log);
    }
    gl->DeleteShader(shader);
    return compiled;
}

static bool link_stages(wkgl_device *device, GLuint program, const recipe *parts) {
    const wkgl_driver *gl = &device->driver;
    if (!attach(device, program, GL_VERTEX_SHADER, parts) ||
        !attach(device, program, GL_FRAGMENT_SHADER, parts))
        return false;
    gl->LinkProgram(program);
    GLint linked = 0;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        wkgl_fail(device, WAKE_ERROR_GRAPHICS, "the driver refused a program: %s", log);
    }
    return linked;
}

static void find_uniforms(const wkgl_driver *gl, wkgl_program *program) {
    static const struct {
        const char *name;
        GLint unit;
    } samplers[] = {
        {"u_image", WKGL_UNIT_IMAGE},
        {"u_halo", WKGL_UNIT_HALO},
        {"u_host", WKGL_UNIT_HOST},
        {"u_styles", WKGL_UNIT_TABLES},
        {"u_trails", WKGL_UNIT_TABLES + 1},
        {"u_samples", WKGL_UNIT_TABLES + 2},
        {"u_distances", WKGL_UNIT_TABLES + 3},
        {"u_extras", WKGL_UNIT_TABLES + 4},
        {"u_tints", WKGL_UNIT_TABLES + 5},
        {"u_flips", WKGL_UNIT_TABLES + 6},
    };
    for (size_t i = 0; i < sizeof samplers / sizeof *samplers; i++)
        gl->Uniform1i(gl->GetUniformLocation(program->name, samplers[i].name), samplers[i].unit);
#define FIND(uniform) program->uniform = gl->GetUniformLocation(program->name, "u_" #uniform);
    WKGL_UNIFORMS(FIND)
#undef FIND
}

static const wkgl_program *use(wkgl_device *device, wkgl_program *program, const recipe *parts) {
    const wkgl_driver *gl = &device->driver;
    if (program->name) {
        gl->UseProgram(program->name);
        return program;
    }
    GLuint name = gl->CreateProgram();
    if (!link_stages(device, name, parts)) {
        gl->DeleteProgram(name);
        return NULL;
    }
    program->name = name;
    gl->UseProgram(name);
    find_uniforms(gl, program);
    return program;
}

const wkgl_program *wkgl_use_pass(wkgl_device *device, wkgl_programs *programs, wkgl_pass pass) {
    static const recipe recipes[WKGL_PASSES] = {
        [WKGL_PASS_IMPORT] = {"", "", shader_fill_vert, shader_import_frag},
        [WKGL_PASS_RESOLVE] = {"", "", shader_fill_vert, shader_resolve_frag},
        [WKGL_PASS_BLOOM_EXTRACT] = {"", "", shader_fill_vert, shader_bloom_extract_frag},
        [WKGL_PASS_BLOOM_DOWN] = {"", "", shader_fill_vert, shader_bloom_down_frag},
        [WKGL_PASS_BLOOM_UP] = {"", "", shader_fill_vert, shader_bloom_up_frag},
        [WKGL_PASS_LAYER] = {"", "", shader_fill_vert, shader_layer_frag},
        [WKGL_PASS_SCATTER] = {"", "", shader_scatter_vert, shader_scatter_frag},
        [WKGL_PASS_FLIPS] = {"", shader_strip, shader_flips_vert, shader_scatter_frag},
    };
    return use(device, &programs->passes[pass], &recipes[pass]);
}

const wkgl_program *wkgl_use_stroke(wkgl_device *device, wkgl_programs *programs,
                                    wkgl_variant variant) {
    int index = (((int)variant.type * WKGL_SHADINGS + variant.shading) * 2 + variant.textured) * 2 +
                variant.linear;
    wkgl_program *program = &programs->strokes[index];
    char defines[96] = "";
    if (!program->name)
        (void)snprintf(
            defines, sizeof defines,
            "#define SHADING %d\n#define TEXTURED %d\n#define LINEAR %d\n#define BLADES %d\n",
            variant.shading, variant.textured, variant.linear,
            variant.type == WAKE_DRAW_GPU_BLADES);
    recipe parts = {defines, "", shader_mesh_vert, shader_stroke_frag};
    if (variant.type != WAKE_DRAW_TRIANGLES)
        parts = (recipe){defines, shader_strip, shader_strip_vert, shader_stroke_frag};
    return use(device, program, &parts);
}

void wkgl_fill_viewport(wkgl_device *device, wkgl_programs *programs) {
    const wkgl_driver *gl = &device->driver;
    if (!programs->no_attributes)
        gl->GenVertexArrays(1, &programs->no_attributes);
    gl->BindVertexArray(programs->no_attributes);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    device->stats.draw_calls++;
}

void wkgl_programs_delete(const wkgl_device *device, wkgl_programs *programs) {
    for (int i = 0; i < WKGL_PASSES; i++)
        device->driver.DeleteProgram(programs->passes[i].name);
    for (int i = 0; i < WKGL_VARIANTS; i++)
        device->driver.DeleteProgram(programs->strokes[i].name);
    device->driver.DeleteVertexArrays(1, &programs->no_attributes);
}

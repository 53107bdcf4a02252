// Puts shaders together from the embedded sources, and compiles them.

#include "program.h"

#include "shaders.h"

#include <stdio.h>

enum { LOG_SIZE = 256, MOST_FILES = 7 };

// Each stage is its files one after another, the last of which has `main`.
typedef struct recipe {
    const char *vertex[MOST_FILES], *fragment[MOST_FILES];
    const char *defines;
} recipe;

static bool attach(wkgl_device *device, GLuint program, GLenum stage, const recipe *parts) {
    const wkgl_driver *gl = &device->driver;
    const char *const *files = stage == GL_VERTEX_SHADER ? parts->vertex : parts->fragment;
    const char *sources[3 + MOST_FILES] = {gl->es ? "#version 300 es\n" : "#version 330 core\n",
                                           parts->defines ? parts->defines : "", shader_common};
    GLsizei count = 3;
    for (int i = 0; i < MOST_FILES && files[i]; i++)
        sources[count++] = files[i];
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, sources, NULL);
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
        {"u_looks", WKGL_UNIT_TABLES + 6},
        {"u_motions", WKGL_UNIT_TABLES + 7},
        {"u_eddies", WKGL_UNIT_TABLES + 8},
        {"u_owners", WKGL_UNIT_OWNERS},
        {"u_runs", WKGL_UNIT_RUNS},
        {"u_slots", WKGL_UNIT_SLOTS},
        {"u_positions", WKGL_UNIT_POINTS},
        {"u_places", WKGL_UNIT_POINTS + 1},
        {"u_bases", WKGL_UNIT_POINTS + 2},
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

#define FILL(...)                                                                                  \
    {                                                                                              \
        {shader_fill_vert}, {                                                                      \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define STAGE(...) FILL(shader_tables, shader_slots, shader_stage, __VA_ARGS__)

const wkgl_program *wkgl_use_pass(wkgl_device *device, wkgl_programs *programs, wkgl_pass pass) {
    static const recipe recipes[WKGL_PASSES] = {
        [WKGL_PASS_IMPORT] = FILL(shader_import_frag),
        [WKGL_PASS_RESOLVE] = FILL(shader_resolve_frag),
        [WKGL_PASS_BLOOM_EXTRACT] = FILL(shader_bloom_extract_frag),
        [WKGL_PASS_BLOOM_DOWN] = FILL(shader_bloom_down_frag),
        [WKGL_PASS_BLOOM_UP] = FILL(shader_bloom_up_frag),
        [WKGL_PASS_LAYER] = FILL(shader_layer_frag),
        [WKGL_PASS_SCATTER] = {{shader_scatter_vert}, {shader_scatter_frag}},
        [WKGL_PASS_OWNERS] = {{shader_owners_vert}, {shader_scatter_frag}},
        [WKGL_PASS_DRIFT] = STAGE(shader_trace, shader_drift_frag),
        [WKGL_PASS_MEASURE] = STAGE(shader_trace, shader_spline, shader_measure_frag),
        [WKGL_PASS_RUN_TOTALS] = STAGE(shader_run_totals_frag),
        [WKGL_PASS_SMOOTH] =
            STAGE(shader_trace, shader_spline, shader_resample, shader_smooth_frag),
        [WKGL_PASS_STEADY] = STAGE(shader_steady_frag),
        [WKGL_PASS_COUNT_BENDS] = STAGE(shader_shade, shader_bend, shader_count_bends_frag),
        [WKGL_PASS_DIVIDE] = STAGE(shader_shade, shader_bend, shader_resample, shader_divide_frag),
        [WKGL_PASS_PIVOTS] = STAGE(shader_shade, shader_section, shader_pivots_frag),
        [WKGL_PASS_RAILS] = STAGE(shader_rails_frag),
        [WKGL_PASS_RUN_SIDES] = STAGE(shader_side, shader_run_sides_frag),
        [WKGL_PASS_SIDES] = STAGE(shader_shade, shader_side, shader_sides_frag),
        [WKGL_PASS_RUN_FOLDS] = STAGE(shader_fold, shader_run_folds_frag),
        [WKGL_PASS_FOLDS] = STAGE(shader_fold, shader_folds_frag),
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
    recipe parts = {{shader_mesh_vert}, {shader_stroke_frag}, defines};
    if (variant.type != WAKE_DRAW_TRIANGLES)
        parts = (recipe){{shader_tables, shader_slots, shader_shade, shader_section, shader_expand,
                          shader_strip_vert},
                         {shader_stroke_frag},
                         defines};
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

// Puts shaders together from the embedded sources, and compiles them.

#include "program.h"

#include "shaders.h"

#include <stdio.h>
#include <string.h>

enum { LOG_SIZE = 256, MOST_FILES = 8 };

// Each stage is its files one after another, the last of which has `main`.
typedef struct recipe {
    const char *vertex[MOST_FILES], *fragment[MOST_FILES];
    const char *defines; // NULL for a pass, which needs no shading
} recipe;

static bool attach(wkgl_device *device, GLuint program, GLenum stage, const recipe *parts) {
    const wkgl_driver *gl = &device->driver;
    const char *const *files = stage == GL_VERTEX_SHADER ? parts->vertex : parts->fragment;
    bool shades = parts->defines && stage == GL_FRAGMENT_SHADER;
    const char *sources[6 + MOST_FILES] = {gl->es ? "#version 300 es\n" : "#version 330 core\n",
                                           parts->defines ? parts->defines : "",
                                           shades ? "" : "#define WAKE_VERTEX_SHADER\n",
                                           device->overflows_to_nan
                                               ? "#define GREATEST_VALID_BITS 0x7FFFFFFFu\n"
                                               : "#define GREATEST_VALID_BITS 0x7F800000u\n",
                                           shader_common,
                                           shader_wakefx};
    GLsizei count = 6;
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
        wk_report(&device->error, WAKE_ERROR_GRAPHICS, "the driver refused a shader: %s", log);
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
        wk_report(&device->error, WAKE_ERROR_GRAPHICS, "the driver refused a program: %s", log);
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
        {"u_peaks", WKGL_UNIT_HALO},
        {"u_host", WKGL_UNIT_HOST},
        {"u_styles", WKGL_UNIT_TABLES},
        {"u_trails", WKGL_UNIT_TABLES + 1},
        {"u_samples", WKGL_UNIT_TABLES + 2},
        {"u_distances", WKGL_UNIT_TABLES + 3},
        {"u_extras", WKGL_UNIT_TABLES + 4},
        {"u_tints", WKGL_UNIT_TABLES + 5},
        {"u_style_extras", WKGL_UNIT_TABLES + 6},
        {"u_motions", WKGL_UNIT_TABLES + 7},
        {"u_turbulences", WKGL_UNIT_TABLES + 8},
        {"u_owners", WKGL_UNIT_OWNERS},
        {"u_runs", WKGL_UNIT_RUNS},
        {"u_slots", WKGL_UNIT_SLOTS},
        {"u_positions", WKGL_UNIT_POINTS},
        {"u_places", WKGL_UNIT_POINTS + 1},
        {"u_bases", WKGL_UNIT_POINTS + 2},
        {"u_emitters", WKGL_UNIT_EMITTERS},
        {"u_materials", WKGL_UNIT_MATERIALS},
        {"u_noise", WKGL_UNIT_NOISE},
        {"u_depth", WKGL_UNIT_DEPTH},
        {"u_picture", WKGL_UNIT_PICTURE},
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

static uint64_t key_of(wkgl_variant v) {
    const bool flags[] = {v.wire, v.textured, v.linear, v.atlas, v.material, v.depth_write};
    uint64_t key = (uint64_t)v.type << 2 | v.profile;
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        key = key << 1 | flags[i];
    return key | (uint64_t)(v.fragment ? v.fragment->number : 0) << 32;
}

static const wkgl_program *add_stroke(wkgl_device *device, wkgl_programs *programs,
                                      wkgl_variant v) {
    char defines[256];
    (void)snprintf(
        defines, sizeof defines,
        "#define PROFILE %d\n#define WIRE %d\n#define TEXTURED %d\n#define LINEAR %d\n"
        "#define ATLAS %d\n#define MATERIAL %d\n#define DEPTH_WRITE %d\n#define CUSTOM %d\n"
        "#define BLADES %d\n",
        v.profile, v.wire, v.textured, v.linear, v.atlas, v.material, v.depth_write,
        v.fragment != NULL, v.type == WAKE_DRAW_GPU_BLADES);
    // The host's code comes last, with its lines numbered from 1.
    recipe parts = {{shader_varyings, shader_mesh_vert},
                    {shader_varyings, shader_pixel, shader_stroke_frag, "#line 1\n",
                     v.fragment ? v.fragment->code.bytes : NULL},
                    defines};
    static const char *const strip[MOST_FILES] = {shader_varyings,  shader_tables,  shader_slots,
                                                  shader_shade,     shader_section, shader_expand,
                                                  shader_strip_vert};
    static const char *const particle[MOST_FILES] = {shader_varyings, shader_tables, shader_slots,
                                                     shader_shade, shader_particle_vert};
    if (v.type != WAKE_DRAW_TRIANGLES)
        memcpy((void *)parts.vertex,
               (const void *)(v.type == WAKE_DRAW_GPU_PARTICLES ? particle : strip), sizeof strip);
    if (wkgl_block_reserve(device, &programs->strokes,
                           (programs->stroke_count + 1) * sizeof(wkgl_program)) != WAKE_OK)
        return NULL;
    wkgl_program *program = (wkgl_program *)programs->strokes.bytes + programs->stroke_count;
    *program = (wkgl_program){.variant = key_of(v)};
    const wkgl_program *made = use(device, program, &parts);
    programs->stroke_count += made != NULL;
    return made;
}

const wkgl_program *wkgl_use_stroke(wkgl_device *device, wkgl_programs *programs,
                                    wkgl_variant variant) {
    wkgl_program *strokes = programs->strokes.bytes;
    uint64_t key = key_of(variant);
    for (size_t i = 0; i < programs->stroke_count; i++)
        if (strokes[i].variant == key) {
            device->driver.UseProgram(strokes[i].name);
            return &strokes[i];
        }
    return add_stroke(device, programs, variant);
}

void wkgl_programs_remove(const wkgl_device *device, wkgl_programs *programs,
                          const wkgl_fragment *fragment) {
    wkgl_program *strokes = programs->strokes.bytes;
    for (size_t i = programs->stroke_count; i-- > 0;) {
        if (strokes[i].variant >> 32 == fragment->number) {
            device->driver.DeleteProgram(strokes[i].name);
            strokes[i] = strokes[--programs->stroke_count];
        }
    }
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
    for (size_t i = 0; i < programs->stroke_count; i++)
        device->driver.DeleteProgram(((const wkgl_program *)programs->strokes.bytes)[i].name);
    device->driver.DeleteVertexArrays(1, &programs->no_attributes);
}

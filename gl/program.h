// The shader programs, each compiled when it is first used.

#ifndef WAKEFX_GL_PROGRAM_H
#define WAKEFX_GL_PROGRAM_H

#include "device.h"

/// Programs that fill the viewport, and those that write to tables.
typedef enum wkgl_pass {
    WKGL_PASS_IMPORT,
    WKGL_PASS_RESOLVE,
    WKGL_PASS_BLOOM_EXTRACT,
    WKGL_PASS_BLOOM_DOWN,
    WKGL_PASS_BLOOM_UP,
    WKGL_PASS_LAYER,
    WKGL_PASS_SCATTER,
    WKGL_PASS_OWNERS,
    WKGL_PASS_DRIFT,
    WKGL_PASS_MEASURE,
    WKGL_PASS_RUN_TOTALS,
    WKGL_PASS_SMOOTH,
    WKGL_PASS_STEADY,
    WKGL_PASS_COUNT_BENDS,
    WKGL_PASS_DIVIDE,
    WKGL_PASS_PIVOTS,
    WKGL_PASS_RAILS,
    WKGL_PASS_RUN_SIDES,
    WKGL_PASS_SIDES,
    WKGL_PASS_RUN_FOLDS,
    WKGL_PASS_FOLDS,
    WKGL_PASSES
} wkgl_pass;

/// A stroke is shaded by one of the profiles, or as wire.
enum { WKGL_WIRE = WAKE_PROFILE_NEON + 1, WKGL_SHADINGS };

typedef struct wkgl_variant {
    wake_draw_type type;
    int shading;
    bool textured, linear;
} wkgl_variant;

enum { WKGL_VARIANTS = (WAKE_DRAW_GPU_BLADES + 1) * WKGL_SHADINGS * 2 * 2 };

/// Texture units, by what the shaders find on them.
enum {
    WKGL_UNIT_IMAGE,
    WKGL_UNIT_HALO,
    WKGL_UNIT_HOST,
    // The tables, in the order of tables.h, share units with the last two.
    WKGL_UNIT_TABLES = WKGL_UNIT_HALO,
    // What the stages write.
    WKGL_UNIT_OWNERS = WKGL_UNIT_TABLES + 9,
    WKGL_UNIT_RUNS,
    WKGL_UNIT_SLOTS,
    WKGL_UNIT_POINTS, ///< and the next two
};

// clang-format off
#define WKGL_UNIFORMS(X) \
    X(additive) X(batch) X(core) X(dither) X(edge_margin) X(exposure) X(eye) \
    X(halo_gain) X(has_color) X(has_detail) X(has_uv) X(host_linear) X(intensity) \
    X(keep_host) X(lod_pixels) X(now) X(origin) X(part) X(pixel) X(premultiplied) X(projection) \
    X(repeats) X(run_count) X(slot_shift) X(smoothing_pixels) X(table_shift) X(table_size) \
    X(texture_kind) X(threshold) X(tone_map) X(vertex_premultiplied) X(weights)
// clang-format on

/// Where each uniform is in a program. GL ignores the -1 of one that it lacks.
typedef struct wkgl_program {
    GLuint name;
#define WKGL_LOCATION(uniform) GLint uniform;
    WKGL_UNIFORMS(WKGL_LOCATION)
#undef WKGL_LOCATION
} wkgl_program;

typedef struct wkgl_programs {
    wkgl_program passes[WKGL_PASSES];
    wkgl_program strokes[WKGL_VARIANTS];
    GLuint no_attributes; ///< a vertex array for passes, since a core context needs one
} wkgl_programs;

/// These make the program current. NULL means WAKE_ERROR_GRAPHICS, with the compiler's message.
const wkgl_program *wkgl_use_pass(wkgl_device *device, wkgl_programs *programs, wkgl_pass pass);
const wkgl_program *wkgl_use_stroke(wkgl_device *device, wkgl_programs *programs,
                                    wkgl_variant variant);

/// Runs the current pass over the viewport.
void wkgl_fill_viewport(wkgl_device *device, wkgl_programs *programs);

void wkgl_programs_delete(const wkgl_device *device, wkgl_programs *programs);

#endif

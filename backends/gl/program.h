// The shader programs, each compiled when it is first used.

#ifndef WAKEFX_GL_PROGRAM_H
#define WAKEFX_GL_PROGRAM_H

#include "device.h"
#include "state.h"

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

/// The host's own fragment code, for one tag.
typedef struct wkgl_fragment {
    uint64_t tag;
    uint32_t number; ///< never reused
    wk_heap_block code;
    float values[16];
} wkgl_fragment;

/// What a program that draws strokes is compiled for.
typedef struct wkgl_variant {
    wake_draw_type type;
    wake_profile profile;
    bool wire, textured, linear, atlas, material, depth_write;
    const wkgl_fragment *fragment; ///< or NULL
} wkgl_variant;

// clang-format off
#define WKGL_UNIFORMS(X) \
    X(additive) X(ambient) X(batch) X(core) X(depth_curve) X(depth_origin) X(dither) X(edge_margin) \
    X(exposure) X(eye) X(fog) X(halo_gain) X(has_color) X(has_depth) X(has_detail) X(has_peaks) \
    X(has_uv) X(host_linear) X(intensity) X(keep_host) X(lod_pixels) X(now) X(origin) X(part) \
    X(picture_box) X(pixel) X(premultiplied) X(projection) X(repeats) X(row) X(run_count) \
    X(slot_shift) X(smoothing_pixels) X(solid) X(sun) X(sun_direction) X(table_shift) X(table_size) \
    X(texture_kind) X(threshold) X(tone_map) X(values) X(vertex_premultiplied) X(weights)
// clang-format on

/// Where each uniform is in a program. GL ignores the -1 of one that it lacks.
typedef struct wkgl_program {
    GLuint name;
    uint64_t variant; ///< the key of its wkgl_variant; 0 for a pass
#define WKGL_LOCATION(uniform) GLint uniform;
    WKGL_UNIFORMS(WKGL_LOCATION)
#undef WKGL_LOCATION
} wkgl_program;

typedef struct wkgl_programs {
    wkgl_program passes[WKGL_PASSES];
    wk_heap_block strokes;
    size_t stroke_count;
    GLuint no_attributes; ///< a vertex array for passes, since a core context needs one
} wkgl_programs;

/// These make the program current. On failure they return NULL, with the error on the device.
/// A stroke's program is valid until the next is asked for.
const wkgl_program *wkgl_use_pass(wkgl_device *device, wkgl_programs *programs, wkgl_pass pass);
const wkgl_program *wkgl_use_stroke(wkgl_device *device, wkgl_programs *programs,
                                    wkgl_variant variant);

/// Deletes the programs that were made with some fragment code.
void wkgl_programs_remove(const wkgl_device *device, wkgl_programs *programs,
                          const wkgl_fragment *fragment);

/// Runs the current pass over the viewport.
void wkgl_fill_viewport(wkgl_device *device, wkgl_programs *programs);

void wkgl_programs_delete(const wkgl_device *device, wkgl_programs *programs);

#endif

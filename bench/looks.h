// The presets, features and layouts that get a row each.
#ifndef WAKEFX_BENCH_LOOKS_H
#define WAKEFX_BENCH_LOOKS_H

#include <stdbool.h>
#include <wakefx/wakefx.h>

typedef enum layout {
    LAYOUT_DEFAULT,
    LAYOUT_GL,
    LAYOUT_AGE,
    LAYOUT_NORMALS,
    LAYOUT_FLOAT_COLOR,
    LAYOUT_THREE_ARRAYS,
    LAYOUT_16_BYTES
} layout;

/// A field's word, or else its numbers.
typedef struct setting {
    const char *field, *word;
    int32_t count;
    double numbers[20];
} setting;

/// Only the name is needed; the rest make it differ from the plain trail.
typedef struct look {
    char name[48];
    setting change;
    layout layout;
    float lod_pixels;
    bool fine; ///< smoothing may work finer than a view usually allows
    const char *preset;
    wake_kind kind; ///< of the preset
    bool material;  ///< the plain trail gets every field of the material
    int particles;  ///< alive in each effect, if not as many as give a trail's vertices
} look;

/// The first is the plain trail. Returns false past the last.
bool look_by_index(int index, look *found);

wake_kind look_kind(const look *which);

/// Makes an effect of about TRAIL_POINTS points, and says how long it takes to fill.
wake_effect look_create(wake_world *world, const look *which, double *fill_seconds);

wake_mesh_def layout_def(layout which);

#endif

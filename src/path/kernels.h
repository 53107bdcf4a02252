// The vector loops that make paths, chosen at run time.
#ifndef WK_PATH_KERNELS_H
#define WK_PATH_KERNELS_H

#include "path/camera.h"
#include "path/particle.h"
#include "path/places.h"
#include "path/ring.h"

/// (value - origin) * scale + offset
typedef struct wk_mapping {
    float origin, scale, offset;
} wk_mapping;

/// How closely chords must follow a spline.
typedef struct wk_tolerance {
    float distance;
    wk_plane on_screen; ///< a distance at each point; the greater of the two counts
    float half_width;   ///< of the stroke, whose outer edge has more error than its middle
} wk_tolerance;

typedef struct wk_path_kernels {
    /// Fills positions, distances and ages, and the extras that the path has channels for.
    void (*unpack_ring)(wk_path *path, const wk_ring_span *span);

    /// Moves the points of a linked path that was just unpacked.
    void (*drift)(wk_path *path, const wk_drift *drift);

    /// Fills WK_LAID for a path that was just unpacked, from traits.laid and a rate per second of
    /// age.
    void (*pin_noise)(wk_path *path, float rate);

    /// Fills a path with the particles that are alive, where they are now. There must be room.
    void (*fly_particles)(wk_path *path, const wk_flight *flight);

    void (*transform)(wk_path *path, const wake_transform *transform);

    /// Whether any segment of a linked path has no length.
    bool (*has_repeats)(const wk_path *path);

    /// Sets the distances of a linked path from its positions.
    void (*measure)(wk_path *path);

    /// These write whole vectors, and so up to 15 values too many.
    void (*map)(float *to, const float *from, uint32_t count, const wk_mapping *mapping);
    void (*fill)(float *to, uint32_t count, float value);

    /// Writes every channel of `from` to `to`, a value for each place.
    void (*resample)(wk_path *to, const wk_path *from, const wk_places *places);

    /// Fits a spline to a linked path, and lists the places that keep chords close to it. False if
    /// the path's own points are enough.
    bool (*fit_spline)(wk_path *path, const wk_tolerance *tolerance, wk_places *places);

    /// Moves points that were resampled at those places from the chords onto the spline.
    void (*bend)(wk_path *to, const wk_path *from, const wk_places *places);
} wk_path_kernels;

/// The kernel must be available.
const wk_path_kernels *wk_path_kernels_for(wake_kernel kernel);

#endif

// What each kind of thing can do, as one row of functions. The rest of the core goes through these
// rows, and does not ask which kind it has. A function is NULL where a kind has nothing to do.
#ifndef WK_KIND_H
#define WK_KIND_H

#include "sim/state.h"

/// Where an effect is: a sphere about its paths, and its greatest factor on the style's width.
typedef struct wk_extent {
    wk_sphere sphere;
    float width_scale;
} wk_extent;

#define WK_MOST_BLOCKS 3

typedef struct wk_owned {
    wk_block *block; ///< NULL if the item is not used
    size_t bytes;
} wk_owned;

typedef struct wk_blocks {
    wk_owned items[WK_MOST_BLOCKS];
} wk_blocks;

typedef struct wk_kind_life {
    uint32_t hot_size, cold_size;
    /// Takes a checked def. On failure nothing has changed. A new thing is all zeros.
    wake_status (*adopt)(wake_world *world, wk_ref ref, const void *def);
    /// Gives a clone what its def does not hold.
    wake_status (*copy)(wake_world *world, wk_ref to, wk_ref from);
    /// The blocks that it owns, which are freed or copied with it. No block may refer to another.
    wk_blocks (*list_blocks)(void *hot, void *cold);
    /// Releases whatever else it holds.
    void (*release)(wake_world *world, wk_ref ref);
} wk_kind_life;

/// The public calls of the same names. A NULL move, move_end or set_frame is refused.
typedef struct wk_kind_controls {
    void (*move)(wake_world *world, wk_ref ref, wake_vec3 position);
    void (*move_end)(wake_world *world, wk_ref ref, wake_vec3 position);
    void (*shift)(wake_world *world, wk_ref ref, wake_vec3 offset);
    void (*cut)(wake_world *world, wk_ref ref);
    void (*clear)(wake_world *world, wk_ref ref);
    /// With `stays`, it is wake_change_frame.
    wake_status (*set_frame)(wake_world *world, wk_ref ref, const wake_transform *frame,
                             bool stays);
    /// False if it has nothing to fade, and is to be removed at once.
    bool (*retire)(wake_world *world, wk_ref ref);
} wk_kind_controls;

/// The first two take all of a kind at once, so that it can batch them.
typedef struct wk_kind_steps {
    /// Does all that can fail, before the clocks move.
    wake_status (*prepare)(wake_world *world, wake_kind kind);
    /// Returns whether any may have faded.
    bool (*step)(wake_world *world, wake_kind kind);
    bool (*has_faded)(const wake_world *world, wk_ref ref);
    /// Adds what its def does not hold to the world's hash.
    uint64_t (*hash)(const wake_world *world, wk_ref ref, uint64_t hash);
    /// Whether it holds ticks of its clock, whose time must then never jump.
    bool (*has_ages)(const wake_world *world, wk_ref ref);
    /// Does now, for a query, any work that was put off until the next step.
    void (*settle)(wake_world *world, wk_ref ref);
} wk_kind_steps;

typedef struct wk_kind_geometry {
    wk_primitive primitive;
    /// Gives the tracer its points: sprites only if the tracer has a camera. Queries see
    /// the centre line.
    void (*trace)(const wake_world *world, wk_ref ref, wk_tracer *tracer);
    /// Prefetches the memory that `trace` will read.
    void (*prefetch)(const wake_world *world, wk_ref ref);
    /// Some point of it that is quick to find. If that is in view, culling asks no more.
    wake_vec3 (*head)(const wake_world *world, wk_ref ref);
    /// What it is sorted by.
    wake_vec3 (*center)(const wake_world *world, wk_ref ref);
    wk_extent (*extent)(const wake_world *world, wk_ref ref);
    /// A box round its vertices for any camera, if its centre line cannot give one. It may be
    /// empty.
    wake_box (*bounds)(const wake_world *world, wk_ref ref);
    /// Where its far end is likely to be after a step of `dt`, for prefab nodes with `end_of`.
    wake_vec3 (*end)(wake_world *world, wk_ref ref, float dt);
} wk_kind_geometry;

typedef struct wk_kind {
    wk_kind_life life;
    wk_kind_controls controls;
    wk_kind_steps steps;
    wk_kind_geometry geometry;
} wk_kind;

extern const wk_kind wk_trail_kind, wk_blade_kind, wk_line_kind, wk_beam_kind, wk_lightning_kind,
    wk_rope_kind, wk_ghosts_kind, wk_style_kind, wk_collider_kind, wk_particles_kind, wk_clock_kind,
    wk_prefab_kind, wk_instance_kind;

static inline const wk_kind *wk_kind_at(wake_kind kind) {
    static const wk_kind *const rows[WK_KINDS] = {
        &wk_trail_kind, &wk_blade_kind,  &wk_line_kind,    &wk_beam_kind,     &wk_lightning_kind,
        &wk_rope_kind,  &wk_ghosts_kind, &wk_style_kind,   &wk_collider_kind, &wk_particles_kind,
        &wk_clock_kind, &wk_prefab_kind, &wk_instance_kind};
    return rows[kind];
}

#endif

// The benchmark's contestants, and the race in which they take turns.
#ifndef WAKEFX_BENCH_H
#define WAKEFX_BENCH_H

#include <stdbool.h>
#include <wakefx/wakefx.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TRAIL_POINTS 64
#define ROPE_NODES 32
#define FRAME_TIME (1.0 / 60)

/// Far enough back to see every trail.
#define EYE_DISTANCE 400.0f

typedef struct contestant {
    void *self;
    /// One frame's work, with a new position for each of its n emitters.
    void (*frame)(void *self, const wake_vec3 *positions);
    /// The same without a mesh, to fill the rings quickly. It may be NULL.
    void (*feed)(void *self, const wake_vec3 *positions);
    void (*destroy)(void *self);
    double points; ///< that one frame handles
    int frames;    ///< so far
    double ns;     ///< the race's result: the median time a point
} contestant;

typedef enum trail_variant {
    TRAILS_PLAIN,
    TRAILS_NEW_INDICES,
    TRAILS_MIXED,
    TRAILS_SORTED,
    TRAILS_FLAT,
    TRAILS_MITRED,
    TRAILS_SMOOTHED,
    TRAILS_GRADIENT,
    TRAILS_CUSTOM_LAYOUT,
    TRAILS_DETAIL,
    TRAILS_GPU
} trail_variant;

/// What a contestant of ours held and did in its last frame.
typedef struct trail_costs {
    double world_bytes, uploaded_bytes; ///< for each trail
    unsigned draw_calls;
} trail_costs;

contestant wakefx_trails(int n, wake_kernel kernel, trail_variant variant);
trail_costs wakefx_trail_costs(const contestant *who);
contestant ogre_trails(int n);
contestant floor_trails(int n, bool streaming);
contestant wakefx_ropes(int n, wake_kernel kernel);
contestant verlet_ropes(int n);

/// The most that a rope released level grows during its first swings, as a share of its length.
double wakefx_rope_stretch(void);
double verlet_rope_stretch(void);

/// Warms the contestants, gives each `turns` turns in rotation, and sets their `ns`.
void race(contestant *contestants, int count, int n, int turns);

/// Zeroed and aligned to a cache line; it ends the program if there is none.
void *bench_allocate(size_t bytes);

/// Ends the program with a message unless `holds`.
void bench_require(bool holds, const char *what);

#ifdef __cplusplus
}
#endif

#endif

// The candidates that the benchmark times. In a race, several take turns at the same work.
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

/// Where n emitters are in one frame, and where the camera is. It looks at the origin.
typedef struct motion {
    /// Writes n positions, then n more for the far ends of blades, beams, bolts and ropes.
    void (*place)(wake_vec3 *positions, int n, int frame);
    wake_vec3 eye;
    float fov;
} motion;

/// As in a game: near the camera, on 3D paths whose speed and bend keep changing.
extern const motion weaving;

/// The best case: far from the camera, on circles. It writes no far ends.
extern const motion circling;

typedef struct candidate {
    void *self;
    /// One frame's work, with a new position for each of its emitters.
    void (*frame)(void *self, const wake_vec3 *positions);
    /// The same without a mesh, to fill the rings quickly. It may be NULL.
    void (*feed)(void *self, const wake_vec3 *positions);
    void (*destroy)(void *self);
    int n;           ///< of its emitters
    double points;   ///< that one frame handles
    int frames;      ///< so far
    double frame_ns; ///< the race's result: the median time a frame
} candidate;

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

/// What a candidate of ours held and did in its last frame.
typedef struct trail_costs {
    double world_bytes, uploaded_bytes; ///< for each trail
    unsigned draw_calls;
} trail_costs;

/// The best case: rings of exactly TRAIL_POINTS, and the library's buffers, which keep indices.
candidate wakefx_trails(int n, wake_kernel kernel, trail_variant variant);
trail_costs wakefx_trail_costs(const candidate *who);
candidate ogre_trails(int n, wake_vec3 eye);
candidate floor_trails(int n, bool streaming);
candidate floor_memset(size_t bytes);
candidate wakefx_ropes(int n, wake_kernel kernel);
candidate verlet_ropes(int n);

typedef enum missile_work {
    MISSILES_SPAWN,
    MISSILES_FRAME,
    MISSILES_GPU_FRAME,
    MISSILES_STEP
} missile_work;

/// Unless `spawned`, each is three cloned effects.
candidate wakefx_missiles(int n, bool spawned, missile_work work);

/// n ropes and n beams.
candidate wakefx_level(int n, int colliders);

/// The most that a rope released from the horizontal stretches during its first swings, as a share
/// of its length.
double wakefx_rope_stretch(void);
double verlet_rope_stretch(void);

/// Warms up the candidates, gives each `turns` turns of `frames` frames in rotation, and sets their
/// `frame_ns`.
void race(candidate *candidates, int count, const motion *moves, int turns, int frames);

/// A 1080p view from the motion's camera.
wake_view motion_view(const motion *moves);

/// A world that keeps in `held` the bytes that it and its meshes hold.
wake_world *bench_world(wake_space space, wake_kernel kernel, size_t *held);

/// Zeroed and aligned to a cache line; it ends the program if there is none.
void *bench_allocate(size_t bytes);

/// Ends the program with a message unless `holds`.
void bench_require(bool holds, const char *what);

#ifdef __cplusplus
}
#endif

#endif

// Ropes and beams in a level of scattered colliders, of which each meets only a few.
#include "bench.h"

#include <stdlib.h>

#define ROOM 10.0f ///< metres of level across, for each collider in a row

typedef struct level {
    wake_world *world;
    int n;
    wake_effect effects[]; // a rope and a beam for each emitter
} level;

static float scatter(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return (float)(*seed >> 8) / 16777216.0f;
}

// A larger level has the same density, so each effect has as many colliders near it.
static void add_colliders(wake_world *world, int count) {
    const float width = ROOM * sqrtf((float)count);
    uint32_t seed = 1;
    for (int i = 0; i < count; i++) {
        wake_collider_def def = wake_collider_defaults(world);
        def.shape = (wake_collider_shape)(WAKE_COLLIDER_SPHERE + i % 3);
        def.position.x = (scatter(&seed) - 0.5f) * width;
        def.position.y = scatter(&seed) * 4 - 2;
        def.position.z = (scatter(&seed) - 0.5f) * width;
        def.radius = 1;
        def.half_axis = def.half_extents = (wake_vec3){1, 1.5f, 0.5f};
        bench_require(wake_collider_create(world, &def) != 0, wake_world_error(world));
    }
}

static void run_level(void *self, const wake_vec3 *positions) {
    const level *l = self;
    for (int i = 0; i < 2 * l->n; i++) {
        const wake_vec3 p = positions[i / 2];
        wake_move(l->world, l->effects[i], p.x + (float)(i / 2 % 10 * 8 - 36), 2 + p.y / 4,
                  p.z + (float)(i / 20 % 10 * 8 - 36));
    }
    bench_require(wake_step(l->world, FRAME_TIME) == WAKE_OK, wake_world_error(l->world));
}

static void destroy_level(void *self) {
    wake_world_destroy(((level *)self)->world);
    free(self);
}

candidate wakefx_level(int n, int colliders) {
    level *l = bench_allocate(sizeof *l + (size_t)n * 2 * sizeof *l->effects);
    l->world = wake_world_create(WAKE_3D, NULL);
    l->n = n;
    add_colliders(l->world, colliders);
    wake_rope_def rope = wake_rope_defaults(l->world);
    wake_beam_def beam = wake_beam_defaults(l->world);
    rope.length = 4;
    beam.bounces = 2;
    for (int i = 0; i < 2 * n; i++) {
        beam.direction = (wake_vec3){cosf((float)i), -0.03f, sinf((float)i)};
        l->effects[i] =
            i % 2 ? wake_beam_create(l->world, &beam) : wake_rope_create(l->world, &rope);
    }
    return (candidate){l, run_level, NULL, destroy_level, n, n};
}

// 2D ropes released from the horizontal, with one pin: wakefx's at the default quality, and
// textbook Verlet.
#include "bench.h"

#include <stdlib.h>

#define ROPE_LENGTH 200.0f
#define GRAVITY 980.0f
#define VERLET_PASSES 5
#define SWING_FRAMES 300

typedef struct verlet_node {
    float x, y, old_x, old_y;
} verlet_node;

typedef struct verlet_set {
    int n;
    verlet_node nodes[][ROPE_NODES];
} verlet_set;

static void step_verlet_rope(verlet_node *nodes) {
    const float rest = ROPE_LENGTH / (ROPE_NODES - 1),
                fall = GRAVITY * (float)(FRAME_TIME * FRAME_TIME), keep = 0.992f;
    for (verlet_node *node = nodes + 1; node < nodes + ROPE_NODES; node++) {
        *node = (verlet_node){node->x + (node->x - node->old_x) * keep,
                              node->y + (node->y - node->old_y) * keep + fall, node->x, node->y};
    }
    for (int pass = 0; pass < VERLET_PASSES; pass++) {
        for (int i = 0; i + 1 < ROPE_NODES; i++) {
            float dx = nodes[i + 1].x - nodes[i].x, dy = nodes[i + 1].y - nodes[i].y;
            float span = sqrtf(dx * dx + dy * dy), error = span > 0 ? (span - rest) / span : 0;
            float first = i == 0 ? 0 : error / 2, second = error - first;
            nodes[i].x += dx * first;
            nodes[i].y += dy * first;
            nodes[i + 1].x -= dx * second;
            nodes[i + 1].y -= dy * second;
        }
    }
}

static void run_verlet(void *self, const wake_vec3 *unused) {
    verlet_set *set = self;
    (void)unused;
    for (int i = 0; i < set->n; i++) {
        step_verlet_rope(set->nodes[i]);
    }
}

candidate verlet_ropes(int n) {
    verlet_set *set = bench_allocate(sizeof *set + (size_t)n * sizeof set->nodes[0]);
    set->n = n;
    for (int i = 0; i < n * ROPE_NODES; i++) {
        float x = ROPE_LENGTH * (float)(i % ROPE_NODES) / (ROPE_NODES - 1);
        set->nodes[i / ROPE_NODES][i % ROPE_NODES] = (verlet_node){x, 0, x, 0};
    }
    return (candidate){set, run_verlet, NULL, free, n, (double)n * ROPE_NODES};
}

double verlet_rope_stretch(void) {
    verlet_set *set = verlet_ropes(1).self;
    const verlet_node *nodes = set->nodes[0];
    float longest = 0;
    for (int frame = 0; frame < SWING_FRAMES; frame++) {
        float length = 0;
        run_verlet(set, NULL);
        for (int i = 1; i < ROPE_NODES; i++) {
            length += hypotf(nodes[i].x - nodes[i - 1].x, nodes[i].y - nodes[i - 1].y);
        }
        longest = fmaxf(longest, length);
    }
    free(set);
    return longest / ROPE_LENGTH - 1;
}

static wake_effect add_rope(wake_world *world) {
    wake_rope_def def = wake_rope_defaults(world);
    def.segments = ROPE_NODES - 1;
    def.to.x = ROPE_LENGTH;
    wake_effect rope = wake_rope_create(world, &def);
    bench_require(rope != 0, wake_world_error(world));
    return rope;
}

static void run_ropes(void *world, const wake_vec3 *unused) {
    (void)unused;
    bench_require(wake_step(world, FRAME_TIME) == WAKE_OK, wake_world_error(world));
}

static void destroy_ropes(void *world) {
    wake_world_destroy(world);
}

candidate wakefx_ropes(int n, wake_kernel kernel) {
    wake_world_def def = wake_world_defaults();
    def.kernel = kernel;
    wake_world *world = wake_world_create(WAKE_2D, &def);
    for (int i = 0; i < n; i++) {
        add_rope(world);
    }
    return (candidate){world, run_ropes, NULL, destroy_ropes, n, (double)n * ROPE_NODES};
}

double wakefx_rope_stretch(void) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = add_rope(world);
    float longest = 0, length = 0;
    for (int frame = 0; frame < SWING_FRAMES; frame++) {
        run_ropes(world, NULL);
        wake_query_length(world, rope, &length);
        longest = fmaxf(longest, length);
    }
    wake_world_destroy(world);
    return longest / ROPE_LENGTH - 1;
}

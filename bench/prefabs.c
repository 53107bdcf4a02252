// A missile of three layers: as instances of a prefab, and as the same effects made by hand.
#include "bench.h"

#include <stdlib.h>

enum { LAYERS = 3 };

static const struct {
    wake_kind kind;
    const char *preset;
    float behind, delay;
} missile[LAYERS] = {
    {WAKE_TRAIL, "exhaust"}, {WAKE_TRAIL, "plume", 0.2f, 0.1f}, {WAKE_PARTICLES, "embers"}};

typedef struct missiles {
    wake_world *world;
    wake_mesh *mesh; // NULL if it is only stepped
    wake_view view;
    bool on_gpu;
    uint32_t sequence;
    wake_prefab prefab; // null by hand
    wake_effect prototypes[LAYERS];
    int n;
    wake_effect effects[]; // one for each instance, or LAYERS for each by hand
} missiles;

static wake_prefab make_prefab(const missiles *s) {
    const wake_parameter parameters[] = {{sizeof *parameters, 1, "power", {1}},
                                         {sizeof *parameters, 3, "team", {1, 1, 1}}};
    const wake_binding bindings[] = {{"widthScale", "power"}, {"color", "team"}};
    wake_prefab_node nodes[LAYERS];
    wake_prefab_layer layers[LAYERS];
    for (int i = 0; i < LAYERS; i++) {
        nodes[i] = wake_prefab_node_defaults();
        nodes[i].position.x = -missile[i].behind;
        nodes[i].delay = missile[i].delay;
        layers[i] = wake_prefab_layer_of(i, s->prototypes[i]);
    }
    layers[0].bindings = bindings;
    layers[0].binding_count = 2;
    const wake_prefab_def def = {sizeof def, LAYERS, LAYERS, 2, nodes, layers, parameters};
    return wake_prefab_create(s->world, &def);
}

static void launch(missiles *s) {
    for (int i = 0; i < s->n * (s->prefab ? 1 : LAYERS); i++) {
        s->effects[i] = s->prefab ? wake_spawn(s->world, s->prefab, NULL)
                                  : wake_clone(s->world, s->prototypes[i % LAYERS]);
    }
    bench_require(s->effects[s->n - 1] != 0, wake_world_error(s->world));
}

static void launch_and_destroy(void *self, const wake_vec3 *unused) {
    missiles *s = self;
    (void)unused;
    launch(s);
    for (int i = 0; i < s->n * (s->prefab ? 1 : LAYERS); i++) {
        wake_destroy(s->world, s->effects[i]);
    }
}

static void fly(void *self, const wake_vec3 *positions) {
    const missiles *s = self;
    for (int i = 0; i < s->n; i++) {
        const wake_vec3 p = positions[i];
        for (int k = 0; k < (s->prefab ? 1 : LAYERS); k++) {
            wake_move(s->world, s->effects[s->prefab ? i : i * LAYERS + k], p.x - missile[k].behind,
                      p.y, p.z);
        }
    }
    bench_require(wake_step(s->world, FRAME_TIME) == WAKE_OK, wake_world_error(s->world));
}

static void fly_and_build(void *self, const wake_vec3 *positions) {
    missiles *s = self;
    fly(self, positions);
    bench_require(wake_build(s->world, &s->view, s->mesh) == WAKE_OK, wake_mesh_error(s->mesh));
    wake_gpu_changes changes = {sizeof changes};
    if (s->on_gpu && wake_gpu_take_changes(s->mesh, s->sequence, &changes) == WAKE_OK) {
        s->sequence = changes.sequence;
    }
}

static void destroy_missiles(void *self) {
    missiles *s = self;
    wake_mesh_destroy(s->mesh);
    wake_world_destroy(s->world);
    free(s);
}

candidate wakefx_missiles(int n, bool spawned, missile_work work) {
    missiles *s = bench_allocate(sizeof *s + (size_t)n * LAYERS * sizeof *s->effects);
    s->world = wake_world_create(WAKE_3D, NULL);
    s->n = n;
    for (int i = 0; i < LAYERS; i++) {
        s->prototypes[i] = wake_create(s->world, missile[i].kind);
        wake_preset_apply(s->world, s->prototypes[i], missile[i].preset);
    }
    s->prefab = spawned ? make_prefab(s) : 0;
    bench_require(s->prefab || !spawned, wake_world_error(s->world));
    if (work == MISSILES_SPAWN) {
        return (candidate){s, launch_and_destroy, NULL, destroy_missiles, n, n};
    }
    wake_mesh_def def = wake_mesh_defaults();
    def.gpu_extended = s->on_gpu = work == MISSILES_GPU_FRAME;
    s->mesh = wake_mesh_create(s->world, &def);
    s->view = motion_view(&weaving);
    launch(s);
    return (candidate){s, work == MISSILES_STEP ? fly : fly_and_build, fly, destroy_missiles, n, n};
}

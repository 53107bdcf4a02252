// Spawning a rig's prefabs as a game would, with no player.
#ifndef SPAWNING_H
#define SPAWNING_H

#include "rig.h"

/// A file with one prefab, named "p".
#define PREFAB(top, entities) "{'wakefx': 1, 'prefabs': {'p': {" top "'entities': [" entities "]}}}"

#define assert_ok(call) assert_int_equal((call), WAKE_OK)

static inline void load(rig *r, const char *text) {
    if (parse(r, text) != WAKE_OK)
        fail_msg("%s", wake_scene_error(r->scene));
    if (!r->world)
        r->world = wake_world_create(WAKE_2D, NULL);
}

static inline wake_effect spawn(rig *r, const char *name, float x, float y) {
    wake_prefab prefab = wake_scene_prefab(r->scene, r->world, name, &r->loader);
    if (!prefab)
        fail_msg("%s", wake_scene_error(r->scene));
    wake_effect instance =
        wake_spawn(r->world, prefab, &(wake_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {x, y, 0}});
    assert_int_not_equal(instance, 0);
    return instance;
}

static inline void step(rig *r, double seconds, double fps) {
    for (long frame = 0; frame < lround(seconds * fps); frame++)
        assert_ok(wake_step(r->world, 1 / fps));
}

static inline wake_effect layer(rig *r, wake_effect instance, const char *name) {
    wake_effect found = wake_instance_find(r->world, instance, name, WAKE_NOTHING);
    assert_int_not_equal(found, 0);
    return found;
}

static inline double value_of(rig *r, wake_id id, const char *name, int index) {
    wake_value value = {sizeof value};
    assert_ok(wake_get(r->world, id, name, &value));
    return value.numbers[index];
}

static inline wake_paths paths_of(rig *r, wake_effect effect) {
    wake_paths all = {sizeof all};
    assert_ok(wake_query_paths(r->world, effect, &all));
    return all;
}

static inline double length_of(rig *r, wake_effect effect) {
    float total = 0;
    assert_ok(wake_query_length(r->world, effect, &total));
    return total;
}

static inline wake_vec3 tail_of(rig *r, wake_effect effect) {
    wake_paths all = paths_of(r, effect);
    assert_true(all.count > 0);
    return all.points[all.starts[all.count] - 1];
}

static inline uint32_t draw_count(rig *r) {
    wake_mesh *mesh = wake_mesh_create(r->world, NULL);
    wake_mesh_data data = {sizeof data};
    assert_ok(wake_build(r->world, NULL, mesh));
    wake_mesh_get_data(mesh, &data);
    wake_mesh_destroy(mesh);
    return data.draw_count;
}

#endif

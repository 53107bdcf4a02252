// Creating, reading, changing and removing effects and colliders, through their defs.
#include "base/sized.h"
#include "prefab/instance.h"
#include "sim/clock.h"
#include "sim/thing.h"

static bool has_own_def(wake_kind kind) {
    return wk_has_fields(kind) && kind != WAKE_STYLE;
}

wake_status wake_def_init(const wake_world *world, wake_kind kind, void *def, uint32_t size) {
    if (!has_own_def(kind)) {
        return WAKE_ERROR_KIND;
    }
    wk_any_def ours;
    wk_def_defaults(kind, wake_world_space(world), &ours);
    WK_TRY(wk_sized_init(def, size, &ours, wk_def_size(kind)));
    return world ? WAKE_OK : WAKE_ERROR_VALUE;
}

static wake_status read_def(wake_world *world, wake_kind kind, wk_any_def *ours,
                            const void *theirs) {
    WK_TRY(wk_sized_check(&world->error, theirs, "def"));
    if (*(const uint32_t *)theirs < wk_def_size(kind)) {
        wk_def_defaults(kind, world->space, ours);
    }
    ours->size = wk_def_size(kind);
    WK_TRY(wk_sized_read(&world->error, ours, ours->size, theirs, "def"));
    return wk_def_check(&world->error, kind, ours);
}

static wake_id create_from_def(wake_world *world, wake_kind kind, const void *theirs) {
    wk_any_def def;
    uint32_t style = 0;
    if (!world) {
        return 0;
    }
    if (!theirs) {
        wk_def_defaults(kind, world->space, &def);
    } else if (read_def(world, kind, &def, theirs) != WAKE_OK) {
        return 0;
    }
    if (wk_is_effect(kind) &&
        wk_style_index(world, &world->error, *wk_style_member(&def), kind, &style) != WAKE_OK) {
        return 0;
    }
    return wk_add_thing(world, kind, &def, style);
}

static wake_status get_def(wake_world *world, wake_id id, wake_kind kind, void *theirs) {
    wk_ref ref;
    WK_TRY(wk_find(world, id, WK_KIND(kind), &ref));
    return wk_sized_write(&world->error, theirs, wk_cold(world, ref), wk_def_size(kind), "def");
}

static wake_status set_def(wake_world *world, wake_id id, wake_kind kind, const void *theirs) {
    wk_ref ref;
    wk_any_def def;
    WK_TRY(wk_find(world, id, WK_KIND(kind), &ref));
    WK_TRY(read_def(world, kind, &def, theirs));
    // The def may have been read before an edit gave the effect a style of its own.
    if (wk_is_effect(kind) && !*wk_style_member(&def)) {
        *wk_style_member(&def) = *wk_style_member(wk_cold(world, ref));
    }
    return wk_def_put(world, ref, &def);
}

#define WK_DEFINE_DEF_CALLS(name, kind, id)                                                        \
    wake_id wake_##name##_create(wake_world *world, const wake_##name##_def *def) {                \
        return create_from_def(world, kind, def);                                                  \
    }                                                                                              \
    wake_status wake_##name##_get(wake_world *world, wake_id id, wake_##name##_def *def) {         \
        return get_def(world, id, kind, def);                                                      \
    }                                                                                              \
    wake_status wake_##name##_set(wake_world *world, wake_id id, const wake_##name##_def *def) {   \
        return set_def(world, id, kind, def);                                                      \
    }

// clang-format off
WK_DEFINE_DEF_CALLS(trail, WAKE_TRAIL, trail)
WK_DEFINE_DEF_CALLS(blade, WAKE_BLADE, blade)
WK_DEFINE_DEF_CALLS(line, WAKE_LINE, line)
WK_DEFINE_DEF_CALLS(beam, WAKE_BEAM, beam)
WK_DEFINE_DEF_CALLS(lightning, WAKE_LIGHTNING, bolt)
WK_DEFINE_DEF_CALLS(rope, WAKE_ROPE, rope)
WK_DEFINE_DEF_CALLS(ghosts, WAKE_GHOSTS, ghosts)
WK_DEFINE_DEF_CALLS(particles, WAKE_PARTICLES, particles)
WK_DEFINE_DEF_CALLS(collider, WAKE_COLLIDER, collider)
// clang-format on

wake_id wake_create(wake_world *world, wake_kind kind) {
    if (world && !wake_kind_name(kind)) {
        wk_describe(&world->error, WAKE_ERROR_VALUE, "kind %d is not a wake_kind", (int)kind);
        return 0;
    }
    if (world && (kind == WAKE_PREFAB || kind == WAKE_INSTANCE)) {
        wk_describe(&world->error, WAKE_ERROR_KIND,
                    "there is no default %s: see wake_prefab_create and wake_spawn",
                    wake_kind_name(kind));
        return 0;
    }
    if (kind == WAKE_STYLE || kind == WAKE_CLOCK) {
        return kind == WAKE_STYLE ? wake_style_create(world, NULL) : wake_clock_create(world);
    }
    return create_from_def(world, kind, NULL);
}

wake_effect wake_clone(wake_world *world, wake_effect effect) {
    wk_ref ref;
    if (wk_find(world, effect, WK_ANY_DRIVEN, &ref) != WAKE_OK) {
        return 0;
    }
    if (ref.kind == WAKE_INSTANCE) {
        return wk_instance_clone(world, ref.index);
    }
    wk_any_def def = wk_def_of(world, ref);
    wake_id id = wk_add_thing(world, ref.kind, &def, wk_effect_at(world, ref)->slot.link);
    wk_ref copy = wk_ref_to(ref.kind, wk_id_index(id));
    const wk_kind_life *life = &wk_kind_at(ref.kind)->life;
    if (id && life->copy && life->copy(world, copy, ref) != WAKE_OK) {
        world->state.counters.created = wk_effect_at(world, copy)->serial; // it seeds turbulence
        wk_remove(world, copy);
        wk_pool_untake(&world->state.pools[copy.kind], copy.index);
        return 0;
    }
    if (id) {
        wk_use_clock(world, copy, wk_clock_of(world, ref)->leader);
    }
    return id;
}

wake_status wake_destroy(wake_world *world, wake_id id) {
    wk_ref ref;
    WK_TRY(wk_find(world, id, WK_ANY_KIND, &ref));
    if (ref.kind == WAKE_STYLE) {
        wk_style_destroy(world, ref.index);
    } else if (ref.kind == WAKE_CLOCK) {
        wk_clock_destroy(world, ref.index);
    } else if (ref.kind == WAKE_PREFAB) {
        wk_prefab_destroy(world, ref.index);
    } else {
        wk_remove(world, ref);
    }
    return WAKE_OK;
}

wake_kind wake_kind_of(const wake_world *world, wake_id id) {
    wk_ref ref;
    return wk_look_up(world, NULL, id, WK_ANY_KIND, &ref) == WAKE_OK ? ref.kind : WAKE_NOTHING;
}

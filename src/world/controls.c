// The calls that drive any kind of effect: move, emit, cut, clear, retire.
#include "sim/collider.h"
#include "sim/ghosts.h"
#include "sim/history.h"
#include "sim/line.h"
#include "sim/rope.h"
#include "world/world.h"

#include <string.h>

#define ANY_SPAN (WK_KIND(WAKE_BEAM) | WK_KIND(WAKE_LIGHTNING) | WK_KIND(WAKE_ROPE))

// Where things that keep their place in their def have it.
static wake_vec3 *place_in_def(const wake_world *world, wk_ref ref, wk_end end) {
    void *def = wk_cold(world, ref);
    switch (ref.kind) {
    case WAKE_LINE: return &((wake_line_def *)def)->offset;
    case WAKE_BEAM:
        return end == WK_HEAD ? &((wake_beam_def *)def)->from : &((wake_beam_def *)def)->to;
    case WAKE_LIGHTNING:
        return end == WK_HEAD ? &((wake_lightning_def *)def)->from
                              : &((wake_lightning_def *)def)->to;
    case WAKE_ROPE:
        return end == WK_HEAD ? &((wake_rope_def *)def)->from : &((wake_rope_def *)def)->to;
    default: return &((wake_collider_def *)def)->position;
    }
}

WK_NOINLINE static wake_status move_anything(wake_world *world, wake_id id, wake_vec3 position,
                                             wk_end end) {
    wk_ref ref;
    if (!world) {
        return WAKE_ERROR_VALUE;
    }
    WK_TRY(wk_find(world, id,
                   end == WK_HEAD ? WK_ANY_KIND & ~WK_KIND(WAKE_STYLE)
                                  : ANY_SPAN | WK_KIND(WAKE_BLADE),
                   &ref));
    WK_TRY(wk_check_vector(&world->error, position, "position"));
    if (ref.kind == WAKE_TRAIL) {
        wk_history_move(wk_history_at(world, ref), position);
    } else if (ref.kind == WAKE_BLADE) {
        wk_blade_move(world, ref, end == WK_HEAD ? &position : NULL,
                      end == WK_HEAD ? NULL : &position);
    } else if (ref.kind == WAKE_GHOSTS) {
        wk_ghosts_move(world, ref, position);
    } else {
        *place_in_def(world, ref, end) = position;
    }
    if (ref.kind == WAKE_ROPE) {
        wk_rope_lay_if_new(world, wk_rope_at(world, ref));
    }
    return WAKE_OK;
}

// Trails come by the thousand, so they go first and by the shortest way.
WK_INLINE wake_status move_start(wake_world *world, wake_id id, wake_vec3 position) {
    if (world && wk_pool_holds(&world->state.pools[WAKE_TRAIL], id) && wk_in_range(position)) {
        wk_history_move(wk_history_at(world, wk_ref_to(WAKE_TRAIL, wk_id_index(id))), position);
        return WAKE_OK;
    }
    return move_anything(world, id, position, WK_HEAD);
}

wake_status wake_move(wake_world *world, wake_id id, float x, float y, float z) {
    return move_start(world, id, wk_vec(x, y, z));
}

wake_status wake_move_end(wake_world *world, wake_effect effect, float x, float y, float z) {
    return move_anything(world, effect, wk_vec(x, y, z), WK_TAIL);
}

wake_status wake_move_many(wake_world *world, const wake_id *ids, size_t id_stride,
                           const float *positions, size_t position_stride, size_t count) {
    if (!world || (count > 0 && (!ids || !positions))) {
        return WK_FAIL(world ? &world->error : NULL, WAKE_ERROR_VALUE,
                       "ids or positions is a null pointer");
    }
    const bool solid = world->space == WAKE_3D;
    id_stride = id_stride ? id_stride : sizeof *ids;
    position_stride = position_stride ? position_stride : (solid ? 3 : 2) * sizeof(float);
    wake_status first_failure = WAKE_OK;
    wk_error first_reason;
    for (size_t row = 0; row < count; row++) {
        const char *column = (const char *)positions + row * position_stride;
        wake_id id;
        wake_vec3 position = {0, 0, 0};
        memcpy(&id, (const char *)ids + row * id_stride, sizeof id);
        memcpy(&position.x, column, sizeof(float));
        memcpy(&position.y, column + sizeof(float), sizeof(float));
        if (solid) {
            memcpy(&position.z, column + 2 * sizeof(float), sizeof(float));
        }
        wake_status status = move_start(world, id, position);
        if (WK_UNLIKELY(status != WAKE_OK) && first_failure == WAKE_OK) {
            first_failure = WK_FAIL(&first_reason, status, "row %lu: %.250s", (unsigned long)row,
                                    world->error.text);
        }
    }
    if (first_failure != WAKE_OK) {
        world->error = first_reason;
    }
    return first_failure;
}

wake_status wake_blade_place(wake_world *world, wake_effect blade,
                             const wake_transform *transform) {
    wk_ref ref;
    WK_TRY(wk_find(world, blade, WK_KIND(WAKE_BLADE), &ref));
    WK_TRY(wk_check_transform(&world->error, transform));
    const wake_blade_def *def = &wk_history_cold_at(world, ref)->def;
    wake_vec3 base = wk_transform(transform, def->base), tip = wk_transform(transform, def->tip);
    WK_TRY(wk_check_vector(&world->error, base, "the transformed base"));
    WK_TRY(wk_check_vector(&world->error, tip, "the transformed tip"));
    wk_blade_move(world, ref, &base, &tip);
    return WAKE_OK;
}

wake_status wake_emit(wake_world *world, wake_effect effect, wake_bool emitting) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_EFFECT, &ref));
    wk_any_def def = wk_def_of(world, ref);
    if (!def.trail.emitting == !emitting) {
        return WAKE_OK;
    }
    def.trail.emitting = emitting != 0;
    return wk_def_put(world, ref, &def);
}

wake_status wake_cut(wake_world *world, wake_effect effect) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_EFFECT, &ref));
    if (WK_KIND(ref.kind) & WK_ANY_HISTORY) {
        wk_history_cut(wk_history_at(world, ref));
    } else if (ref.kind == WAKE_GHOSTS) {
        wk_ghosts_cut(world, ref);
    } else if (ref.kind == WAKE_ROPE) {
        wk_rope_at(world, ref)->teleports = true;
    }
    return WAKE_OK;
}

wake_status wake_clear(wake_world *world, wake_effect effect) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_EFFECT, &ref));
    if (wk_type_of(ref.kind)->clear) {
        wk_type_of(ref.kind)->clear(world, ref);
    }
    world->revision++;
    return WAKE_OK;
}

wake_status wake_retire(wake_world *world, wake_effect effect) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_EFFECT, &ref));
    if (WK_KIND(ref.kind) & WK_ANY_HISTORY) {
        wk_history_retire(world, ref);
    } else if (ref.kind == WAKE_GHOSTS) {
        wk_ghosts_retire(world, ref);
    } else {
        wk_remove(world, ref);
    }
    return WAKE_OK;
}

wake_status wake_set_frame(wake_world *world, wake_effect effect, const wake_transform *frame) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_HISTORY | WK_KIND(WAKE_LINE), &ref));
    return ref.kind == WAKE_LINE ? wk_line_set_frame(world, ref, frame)
                                 : wk_history_set_frame(world, ref, frame);
}

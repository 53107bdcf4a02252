// The calls that drive any kind of effect: move, emit, cut, clear, retire.
#include "prefab/instance.h"
#include "sim/clock.h"
#include "sim/thing.h"

#include <string.h>

WK_NOINLINE static wake_status refuse_move(wake_world *world, wake_id id, wake_vec3 position,
                                           wk_end end) {
    wk_ref ref;
    WK_TRY(wk_find(world, id, WK_ANY_KIND, &ref));
    const wk_kind_controls *controls = &wk_kind_at(ref.kind)->controls;
    return (end == WK_HEAD ? controls->move : controls->move_end)
               ? wk_check_vector(&world->error, position, "position")
               : wk_wrong_kind(&world->error, ref.kind);
}

// This runs thousands of times a frame, so it works out the reason for a failure only after one.
WK_INLINE wake_status move_thing(wake_world *world, wake_id id, wake_vec3 position, wk_end end) {
    if (world && wk_holds(world, id) && wk_in_range(position)) {
        const wk_ref ref = wk_ref_of(id);
        const wk_kind_controls *controls = &wk_kind_at(ref.kind)->controls;
        if (end == WK_HEAD ? controls->move : controls->move_end) {
            (end == WK_HEAD ? controls->move : controls->move_end)(world, ref, position);
            return WAKE_OK;
        }
    }
    return refuse_move(world, id, position, end);
}

wake_status wake_move(wake_world *world, wake_id id, float x, float y, float z) {
    return move_thing(world, id, wk_vec(x, y, z), WK_HEAD);
}

wake_status wake_move_end(wake_world *world, wake_effect effect, float x, float y, float z) {
    return move_thing(world, effect, wk_vec(x, y, z), WK_TAIL);
}

wake_status wake_move_many(wake_world *world, const wake_id *ids, size_t id_stride,
                           const float *positions, size_t position_stride, size_t count) {
    if (!world || (count > 0 && (!ids || !positions))) {
        return WK_FAIL(world ? &world->error : NULL, WAKE_ERROR_VALUE,
                       "ids or positions is a null pointer");
    }
    const bool is_3d = world->space == WAKE_3D;
    id_stride = id_stride ? id_stride : sizeof *ids;
    position_stride = position_stride ? position_stride : (is_3d ? 3 : 2) * sizeof(float);
    wake_status first_failure = WAKE_OK;
    wk_error first_reason;
    for (size_t row = 0; row < count; row++) {
        const char *column = (const char *)positions + row * position_stride;
        wake_id id;
        wake_vec3 position = {0, 0, 0};
        memcpy(&id, (const char *)ids + row * id_stride, sizeof id);
        memcpy(&position.x, column, sizeof(float));
        memcpy(&position.y, column + sizeof(float), sizeof(float));
        if (is_3d) {
            memcpy(&position.z, column + 2 * sizeof(float), sizeof(float));
        }
        wake_status status = move_thing(world, id, position, WK_HEAD);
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

wake_status wake_emit(wake_world *world, wake_effect effect, wake_bool emitting) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_DRIVEN, &ref));
    return ref.kind == WAKE_INSTANCE ? wk_instance_emit(world, ref.index, emitting != 0)
                                     : wk_emit(world, ref, emitting != 0);
}

wake_status wake_place(wake_world *world, wake_effect effect, const wake_transform *transform) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_DRIVEN, &ref));
    WK_TRY(wk_check_transform(&world->error, transform));
    if (ref.kind == WAKE_INSTANCE) {
        wk_instance_place(world, ref.index, transform);
        return WAKE_OK;
    }
    return ref.kind == WAKE_BLADE ? wake_blade_place(world, effect, transform)
                                  : move_thing(world, effect, transform->origin, WK_HEAD);
}

wake_status wake_set_clock(wake_world *world, wake_effect effect, wake_clock clock) {
    wk_ref ref;
    uint32_t leader;
    WK_TRY(wk_find(world, effect, WK_ANY_DRIVEN, &ref));
    WK_TRY(wk_find_clock(world, &world->error, clock, &leader));
    WK_TRY(ref.kind == WAKE_INSTANCE ? wk_reserve_followers(world) : WAKE_OK);
    world->revision++;
    return ref.kind == WAKE_INSTANCE ? wk_instance_follow_clock(world, ref.index, leader)
                                     : wk_follow_clock(world, ref, leader);
}

wake_status wake_cut(wake_world *world, wake_effect effect) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_DRIVEN | WK_KIND(WAKE_COLLIDER), &ref));
    if (wk_kind_at(ref.kind)->controls.cut) {
        wk_kind_at(ref.kind)->controls.cut(world, ref);
    }
    return WAKE_OK;
}

wake_status wake_clear(wake_world *world, wake_effect effect) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_DRIVEN, &ref));
    if (wk_kind_at(ref.kind)->controls.clear) {
        wk_kind_at(ref.kind)->controls.clear(world, ref);
    }
    world->revision++;
    return WAKE_OK;
}

wake_status wake_retire(wake_world *world, wake_effect effect) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_DRIVEN, &ref));
    wk_retire(world, ref);
    return WAKE_OK;
}

static wake_status put_frame(wake_world *world, wake_effect effect, const wake_transform *frame,
                             bool stays) {
    wk_ref ref;
    WK_TRY(wk_find(world, effect, WK_ANY_DRIVEN, &ref));
    const wk_kind_controls *controls = &wk_kind_at(ref.kind)->controls;
    world->revision += stays;
    return controls->set_frame ? controls->set_frame(world, ref, frame, stays)
                               : wk_wrong_kind(&world->error, ref.kind);
}

wake_status wake_set_frame(wake_world *world, wake_effect effect, const wake_transform *frame) {
    return put_frame(world, effect, frame, false);
}

wake_status wake_change_frame(wake_world *world, wake_effect effect, const wake_transform *frame) {
    return put_frame(world, effect, frame, true);
}

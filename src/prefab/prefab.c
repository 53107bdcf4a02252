// Prefabs as things in a world: creating, inspecting and releasing them.
#include "prefab/prefab.h"

#include "base/sized.h"

#include <string.h>

int32_t wk_find_parameter(const wake_world *world, const wk_prefab *prefab, const char *name) {
    for (int32_t i = 0; i < prefab->parameter_count; i++) {
        if (strcmp(wk_text_at(world, prefab, wk_parameter_at(world, prefab, i)->name), name) == 0) {
            return i;
        }
    }
    return WAKE_UNUSED;
}

wake_status wk_refuse_parameter(wake_world *world, const wk_prefab *prefab, const char *name) {
    const char *names[WAKE_MAX_PARAMETERS];
    for (int32_t i = 0; i < prefab->parameter_count; i++) {
        names[i] = wk_text_at(world, prefab, wk_parameter_at(world, prefab, i)->name);
    }
    (void)wk_fail_unknown(&world->error, "parameter", name, names, prefab->parameter_count);
    const char *prefab_name = wk_text_at(world, prefab, prefab->name);
    if (!prefab_name[0]) {
        return WAKE_ERROR_NAME;
    }
    const wk_error reason = world->error;
    return WK_FAIL(&world->error, WAKE_ERROR_NAME, "prefab \"%.60s\": %.240s", prefab_name,
                   reason.text);
}

wake_status wk_prefab_reserve_styles(wake_world *world, const wk_prefab *prefab) {
    return wk_pool_reserve_many(&world->state.pools[WAKE_STYLE], &world->allocator,
                                (uint32_t)prefab->layer_count)
               ? WAKE_OK
               : wk_out_of_memory(&world->error);
}

void wk_layer_add_style(wake_world *world, const wk_prefab *prefab, int32_t index) {
    wk_layer *layer = wk_layer_at(world, prefab, index);
    if (layer->style_def) {
        layer->style =
            wk_add_style(world, WK_IN_PREFAB(wake_style_def, world, prefab, layer->style_def));
    }
}

void wk_prefab_release_styles(wake_world *world, const wk_prefab *prefab) {
    for (int32_t i = 0; i < prefab->layer_count; i++) {
        if (wk_layer_at(world, prefab, i)->style_def) {
            wk_style_release(world, wk_layer_at(world, prefab, i)->style);
        }
    }
}

wake_prefab wake_prefab_create(wake_world *world, const wake_prefab_def *def) {
    wk_prefab_input input;
    wk_prefab prefab;
    if (!world || wk_input_read(world, &input, def, 0) != WAKE_OK ||
        wk_prefab_compile(world, &input, &prefab) != WAKE_OK) {
        return 0;
    }
    wk_pool *pool = &world->state.pools[WAKE_PREFAB];
    if (!wk_pool_reserve(pool, &world->allocator) ||
        wk_prefab_reserve_styles(world, &prefab) != WAKE_OK) {
        wk_arena_give(&world->state.arena, prefab.block, prefab.bytes);
        (void)wk_out_of_memory(&world->error);
        return 0;
    }
    for (int32_t i = 0; i < prefab.layer_count; i++) {
        wk_layer_add_style(world, &prefab, i);
    }
    const uint32_t index = wk_pool_take(pool, WAKE_PREFAB);
    wk_pool_hot(pool, index)->link = 1;
    *wk_prefab_at(world, index) = prefab;
    return wk_pool_id(pool, index);
}

void wk_prefab_release(wake_world *world, uint32_t index) {
    if (--wk_pool_hot(&world->state.pools[WAKE_PREFAB], index)->link == 0) {
        wk_remove(world, wk_ref_to(WAKE_PREFAB, index));
    }
}

void wk_prefab_destroy(wake_world *world, uint32_t index) {
    wk_pool_expire(&world->state.pools[WAKE_PREFAB], index);
    wk_prefab_release(world, index);
}

static wake_status find_prefab(wake_world *world, wake_id id, const wk_prefab **prefab) {
    wk_ref ref;
    WK_TRY(wk_find(world, id, WK_KIND(WAKE_PREFAB) | WK_KIND(WAKE_INSTANCE), &ref));
    *prefab = wk_prefab_at(world, ref.kind == WAKE_PREFAB ? ref.index
                                                          : wk_effect_at(world, ref)->slot.link);
    return WAKE_OK;
}

wake_status wake_prefab_get_info(wake_world *world, wake_id id, wake_prefab_info *info) {
    const wk_prefab *prefab;
    WK_TRY(find_prefab(world, id, &prefab));
    const wake_prefab_info ours = {sizeof ours,
                                   prefab->parameter_count,
                                   prefab->node_count,
                                   prefab->layer_count,
                                   wk_text_at(world, prefab, prefab->name),
                                   prefab->tag,
                                   prefab->duration};
    return wk_sized_write(&world->error, info, &ours, sizeof ours, "wake_prefab_info");
}

wake_status wake_prefab_get_parameter(wake_world *world, wake_id id, int32_t index,
                                      wake_parameter *parameter) {
    const wk_prefab *prefab;
    WK_TRY(find_prefab(world, id, &prefab));
    if (index < 0 || index >= prefab->parameter_count) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "index is %d, but there are %d parameters",
                       (int)index, (int)prefab->parameter_count);
    }
    const wk_parameter *found = wk_parameter_at(world, prefab, index);
    const wk_wide v = found->value;
    const wake_parameter ours = {
        sizeof ours, found->count, wk_text_at(world, prefab, found->name), {v.x, v.y, v.z, v.w}};
    return wk_sized_write(&world->error, parameter, &ours, sizeof ours, "wake_parameter");
}

static wk_blocks list_prefab_blocks(void *hot, void *cold) {
    wk_prefab *prefab = (wk_prefab *)cold;
    const wk_blocks blocks = {{{&prefab->block, prefab->bytes}}};
    (void)hot;
    return blocks;
}

static void release_prefab(wake_world *world, wk_ref ref) {
    wk_prefab_release_styles(world, wk_prefab_at(world, ref.index));
}

const wk_kind wk_prefab_kind = {
    {sizeof(wk_slot), sizeof(wk_prefab), NULL, NULL, list_prefab_blocks, release_prefab},
    {NULL},
    {NULL},
    {WK_CENTER_LINE}};

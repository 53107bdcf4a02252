// The public calls that reach inside an instance: its layers and its nodes.
#include "base/sized.h"
#include "prefab/instance.h"

#include <string.h>

wake_effect wake_instance_find(const wake_world *world, wake_effect instance, const char *name,
                               wake_kind kind) {
    wk_ref ref;
    if (!name || wk_look_up(world, NULL, instance, WK_KIND(WAKE_INSTANCE), &ref) != WAKE_OK) {
        return 0;
    }
    const wk_prefab *prefab = wk_prefab_of(world, ref.index);
    wake_effect nested = 0;
    for (int32_t i = 0; i < prefab->layer_count; i++) {
        const wk_layer *layer = wk_layer_at(world, prefab, i);
        const wk_offset text = wk_node_at(world, prefab, layer->node)->name;
        const wake_id id = wk_parts_of(world, ref.index)[layer->first_part].id;
        if (text && strcmp(wk_text_at(world, prefab, text), name) == 0 &&
            (kind == WAKE_NOTHING || kind == layer->kind) && wk_holds(world, id)) {
            return id;
        }
        nested = nested || !layer->nested ? nested : wake_instance_find(world, id, name, kind);
    }
    return nested;
}

wake_id wake_instance_layer(const wake_world *world, wake_effect instance, int32_t layer,
                            int32_t copy) {
    wk_ref ref;
    if (wk_look_up(world, NULL, instance, WK_KIND(WAKE_INSTANCE), &ref) != WAKE_OK || layer < 0 ||
        layer >= wk_prefab_of(world, ref.index)->layer_count) {
        return 0;
    }
    const wk_prefab *prefab = wk_prefab_of(world, ref.index);
    const wk_layer *found = wk_layer_at(world, prefab, layer);
    const wake_id id = (uint32_t)copy < wk_node_at(world, prefab, found->node)->count
                           ? wk_parts_of(world, ref.index)[found->first_part + (uint32_t)copy].id
                           : 0;
    return wk_holds(world, id) ? id : 0;
}

wake_status wake_instance_get_info(wake_world *world, wake_effect instance,
                                   wake_instance_info *info) {
    wk_ref ref;
    WK_TRY(wk_find(world, instance, WK_KIND(WAKE_INSTANCE), &ref));
    const wk_instance *found = wk_instance_at(world, ref.index);
    const wake_instance_info ours = {
        sizeof ours,
        found->retired,
        wk_id_of(world, wk_ref_to(WAKE_PREFAB, wk_instance_head(world, ref.index)->slot.link)),
        found->time.seconds,
        found->next_jump,
        found->root};
    return wk_sized_write(&world->error, info, &ours, sizeof ours, "wake_instance_info");
}

static wake_status find_node_copy(wake_world *world, wake_effect instance, int32_t node,
                                  int32_t copy, wk_play_context *p) {
    wk_ref ref;
    WK_TRY(wk_find(world, instance, WK_KIND(WAKE_INSTANCE), &ref));
    const wk_play_context found = {world, ref.index, wk_prefab_of(world, ref.index),
                                   &wk_instance_at(world, ref.index)->root};
    *p = found;
    return node >= 0 && node < p->prefab->node_count &&
                   (uint32_t)copy < wk_node_at(world, p->prefab, node)->count
               ? WAKE_OK
               : WK_FAIL(&world->error, WAKE_ERROR_VALUE, "the prefab has no copy %d of a node %d",
                         (int)copy, (int)node);
}

wake_status wake_instance_move_node(wake_world *world, wake_effect instance, int32_t node,
                                    int32_t copy, wake_vec3 position, wake_vec3 direction) {
    wk_play_context p;
    WK_TRY(find_node_copy(world, instance, node, copy, &p));
    WK_TRY(wk_check_vector(&world->error, position, "position"));
    WK_TRY(wk_check_vector(&world->error, direction, "direction"));
    wk_node_state *current = wk_node_state_at(&p, node, (uint32_t)copy);
    current->host_takes_over |= !current->is_host_moved;
    current->is_host_moved = wk_instance_at(world, p.index)->is_stale = true;
    current->host_position = position;
    current->host_direction = direction;
    return WAKE_OK;
}

wake_status wake_instance_get_node(wake_world *world, wake_effect instance, int32_t node,
                                   int32_t copy, wake_instance_node *state) {
    wk_play_context p;
    WK_TRY(find_node_copy(world, instance, node, copy, &p));
    const wk_node_copy m = wk_node_copy_of(&p, wk_node_at(world, p.prefab, node), (uint32_t)copy);
    const wk_node_state *current = wk_node_state_at(&p, node, (uint32_t)copy);
    const wk_turn_and_scale pose = wk_orientation_of(&p, m.node, (uint32_t)copy);
    const wk_moment time =
        m.node->is_timed ? current->time : wk_node_time(&m, wk_instance_at(world, p.index)->time);
    const wake_instance_node ours = {sizeof ours,   current->hidden, time.seconds,   current->world,
                                     pose.turn,     pose.scale,      m.copy->origin, m.copy->turn,
                                     m.copy->reach, m.copy->width,   m.copy->tint,   m.copy->speed};
    return wk_sized_write(&world->error, state, &ours, sizeof ours, "wake_instance_node");
}

// The public calls that find a player's entities and their components.
#include "player.h"

#include "scene/base/sized.h"

int32_t wake_player_entity_count(const wake_player *player) {
    return player ? wks_scene_group(player)->entities.count : 0;
}

// NULL if there is no such copy of it.
static const wks_entity *find_entity(const wake_player *player, int32_t entity, int32_t copy) {
    const wks_entity *found = entity >= 0 && entity < wake_player_entity_count(player)
                                  ? wks_entity_at(wks_scene_group(player), entity)
                                  : NULL;
    return found && copy >= 0 && copy < found->count ? found : NULL;
}

wake_status wake_player_entity_at(const wake_player *player, int32_t entity, int32_t copy,
                                  wake_entity *out) {
    const wks_entity *found = find_entity(player, entity, copy);
    if (!found)
        return WAKE_ERROR_ID;
    wake_transform pose = wks_node_of(player, entity, copy).transform;
    wake_entity all = {
        0, pose.origin, found->name, found->count, found->motion.pointer, found->prefab, pose};
    return wks_write_record(out, &all, sizeof all);
}

int32_t wake_player_find(const wake_player *player, const char *name) {
    return player && name ? wks_find_entity(wks_scene_group(player), name) : -1;
}

wake_id wake_player_component(const wake_player *player, int32_t entity, int32_t copy,
                              wake_kind kind) {
    const wks_entity *found = find_entity(player, entity, copy);
    if (!found || ((unsigned)kind >= WKS_KINDS && kind != WAKE_INSTANCE))
        return 0;
    return wake_instance_layer(player->world, player->instance,
                               kind == WAKE_INSTANCE ? found->prefab_layer : found->layers[kind],
                               copy);
}

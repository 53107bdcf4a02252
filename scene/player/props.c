// A player's props: the plain solids that the host draws.
#include "player.h"

#include "scene/base/sized.h"

void wks_list_props(wake_player *player) {
    const wks_group *group = wks_scene_group(player);
    player->prop_count = 0;
    for (int32_t i = 0; i < group->entities.count; i++) {
        const wks_entity *entity = wks_entity_at(group, i);
        bool has_prop = entity->prop.is.given ? entity->prop.is.on && entity->sprite_layer < 0
                                              : entity->components[WAKE_COLLIDER] != NULL;
        for (int32_t copy = 0; has_prop && copy < entity->count; copy++)
            if (!wks_node_of(player, i, copy).hidden)
                player->props[player->prop_count++] = (wks_entity_copy){i, copy};
    }
}

int32_t wake_player_prop_count(const wake_player *player) {
    return player ? player->prop_count : 0;
}

static wake_prop shape_of_collider(wake_world *world, wake_collider collider) {
    wake_collider_def def = {sizeof def};
    wake_collider_get(world, collider, &def);
    return (wake_prop){0,          def.shape,  def.position,  def.rotation,
                       def.normal, def.radius, def.half_axis, def.half_extents};
}

static wake_prop shape_of_prop(const wks_prop *prop, const wake_instance_node *pose,
                               wake_space space) {
    double radius = prop->radius > 0 ? prop->radius : space == WAKE_2D ? 8 : 0.1;
    wks_vec scale = {fabsf(pose->scale.x), fabsf(pose->scale.y), fabsf(pose->scale.z), 0};
    wks_vec signs = {copysign(1, pose->scale.x), copysign(1, pose->scale.y),
                     copysign(1, pose->scale.z), 0};
    wks_vec extents = wks_length(prop->half_extents) > 0 ? prop->half_extents
                                                         : (wks_vec){radius, radius, radius, 0};
    wks_vec normal = wks_length(prop->normal) > 0 ? wks_unit(prop->normal)
                                                  : (wks_vec){0, space == WAKE_2D ? -1 : 1, 0, 0};
    return (wake_prop){0,
                       (wake_collider_shape)prop->shape,
                       pose->transform.origin,
                       pose->rotation,
                       wks_to_vec3(wks_multiply(normal, signs)),
                       wks_to_float(radius * fmax(scale.x, scale.y)),
                       wks_to_vec3(wks_multiply(prop->half_axis, wks_from_vec3(pose->scale))),
                       wks_to_vec3(wks_multiply(extents, scale))};
}

wake_status wake_player_prop_at(const wake_player *player, int32_t index, wake_prop *prop) {
    if (index < 0 || index >= wake_player_prop_count(player))
        return WAKE_ERROR_ID;
    wks_entity_copy which = player->props[index];
    const wks_entity *entity = wks_entity_at(wks_scene_group(player), which.entity);
    const wks_prop *given = &entity->prop;
    wake_instance_node node = wks_node_of(player, which.entity, which.copy);
    wake_collider collider = wake_player_component(player, which.entity, which.copy, WAKE_COLLIDER);
    wake_prop all = collider ? shape_of_collider(player->world, collider)
                             : shape_of_prop(given, &node, wake_world_space(player->world));
    // A spline may overshoot its keys.
    wake_rgb color = wks_to_rgb(wks_track_at(&given->color, node.time));
    all.color = (wake_rgb){wk_saturate(color.r) * node.tint.r, wk_saturate(color.g) * node.tint.g,
                           wk_saturate(color.b) * node.tint.b};
    all.glow = (float)fmax(wks_track_at(&given->glow, node.time).x, 0);
    all.light = (float)fmax(wks_track_at(&given->light, node.time).x, 0);
    all.mirror = given->mirror;
    return wks_write_record(prop, &all, sizeof all);
}

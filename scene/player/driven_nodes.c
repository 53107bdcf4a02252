// The entities that the player moves itself: bodies, and those that follow the pointer.
#include "player.h"

void wks_start_driven_nodes(wake_player *player) {
    const wks_group *group = wks_scene_group(player);
    wks_nbody *system = &player->nbody;
    system->count = 0;
    system->constant = player->model->document.nbody.constant;
    system->softening = player->model->document.nbody.softening;
    for (int32_t i = 0; i < group->entities.count; i++) {
        const wks_entity *entity = wks_entity_at(group, i);
        const wks_body *body = &entity->motion.body;
        player->has_end_followers |= entity->motion.end_of.name != NULL;
        for (int32_t copy = 0; body->is.given && copy < entity->count; copy++) {
            wake_instance_node node = wks_node_of(player, i, copy);
            system->bodies[system->count++] =
                (wks_point_mass){.position = wks_apply_vary(&node, body->offset),
                                 .velocity = wks_rotate(wks_from_quat(node.turn),
                                                        wks_scale(body->velocity, node.speed)),
                                 .mass = body->mass};
        }
    }
    wks_nbody_start(system);
}

static wks_vec pointer_at(const wks_pointer *pointer, double seconds) {
    double span = pointer->end - pointer->start;
    return span > 0 ? wks_mix(pointer->from, pointer->to, (seconds - pointer->start) / span)
                    : pointer->to;
}

// A body that has been flung out of the world's range stays where it last was.
static void move_node(wake_player *player, wks_entity_copy which, wks_vec position,
                      wks_vec direction) {
    wake_instance_move_node(player->world, player->instance, which.entity, which.copy,
                            wks_to_vec3(position), wks_to_vec3(wks_unit(direction)));
}

void wks_move_driven_nodes(wake_player *player, double time) {
    const wks_group *group = wks_scene_group(player);
    if (!player->nbody.count && !player->pointer.followed)
        return;
    wks_nbody_seek(&player->nbody, time);
    for (int32_t i = 0, body = 0; i < group->entities.count; i++) {
        const wks_entity *entity = wks_entity_at(group, i);
        for (wks_entity_copy which = {i, 0}; which.copy < entity->count; which.copy++) {
            if (entity->motion.body.is.given) {
                move_node(player, which, wks_nbody_position(&player->nbody, body, time),
                          player->nbody.bodies[body].velocity);
                body++;
            } else if (entity->motion.pointer && player->pointer.followed) {
                wks_vec origin = wks_from_vec3(wks_node_of(player, i, which.copy).origin);
                move_node(
                    player, which,
                    wks_add(wks_sub(origin, entity->position), pointer_at(&player->pointer, time)),
                    (wks_vec){0});
            }
        }
    }
}

// The entities whose motion is no function of time: bodies, and what follows the pointer.
#include "player.h"

void wks_start_free_nodes(wake_player *player) {
    const wks_group *cast = wks_cast_of(player);
    wks_nbody *system = &player->nbody;
    system->count = 0;
    system->constant = player->model->document.nbody.constant;
    system->softening = player->model->document.nbody.softening;
    for (int32_t i = 0; i < cast->entities.count; i++) {
        const wks_entity *entity = wks_entity_at(cast, i);
        const wks_body *body = &entity->motion.body;
        player->has_riders |= entity->motion.end_of.name != NULL;
        for (int32_t copy = 0; body->is.given && copy < entity->count; copy++) {
            wake_instance_node node = wks_node_of(player, i, copy);
            system->particles[system->count++] =
                (wks_particle){.position = wks_spread(&node, body->offset),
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
static void move_node(wake_player *player, wks_actor actor, wks_vec position, wks_vec way) {
    wake_instance_move_node(player->world, player->instance, actor.entity, actor.copy,
                            wks_to_vec3(position), wks_to_vec3(wks_unit(way)));
}

void wks_move_free_nodes(wake_player *player, double time) {
    const wks_group *cast = wks_cast_of(player);
    if (!player->nbody.count && !player->pointer.followed)
        return;
    wks_nbody_seek(&player->nbody, time);
    for (int32_t i = 0, body = 0; i < cast->entities.count; i++) {
        const wks_entity *entity = wks_entity_at(cast, i);
        for (wks_actor actor = {i, 0}; actor.copy < entity->count; actor.copy++) {
            if (entity->motion.body.is.given) {
                move_node(player, actor, wks_nbody_position(&player->nbody, body, time),
                          player->nbody.particles[body].velocity);
                body++;
            } else if (entity->motion.pointer && player->pointer.followed) {
                wks_vec origin = wks_from_vec3(wks_node_of(player, i, actor.copy).origin);
                move_node(
                    player, actor,
                    wks_add(wks_sub(origin, entity->position), pointer_at(&player->pointer, time)),
                    (wks_vec){0});
            }
        }
    }
}

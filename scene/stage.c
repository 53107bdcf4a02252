// The public calls that tell a host what is on stage: the camera, entities and props.
#include "player.h"

static wake_camera flat_camera(wks_vec size) {
    float x = (float)size.x / 2, y = (float)size.y / 2, distance = (float)fmax(size.x, size.y);
    return (wake_camera){0, {x, y, -distance}, {x, y, 0}, {0, -1, 0},
                         0, (float)size.y,     0,         2 * distance};
}

static wks_vec anchor_now(const wake_player *player, const wks_anchor *anchor) {
    return anchor->entity.name
               ? wks_from_vec3(wks_node_of(player, anchor->entity.index, 0).transform.origin)
               : wks_track_at(&anchor->point, player->time);
}

static wake_camera camera_now(const wake_player *player) {
    const wks_document *document = &player->model->document;
    const wks_camera *camera = &document->camera;
    if (document->space == WAKE_2D)
        return flat_camera(document->size);
    wks_vec target = anchor_now(player, &camera->target), up = wks_unit(camera->up);
    wks_vec back = wks_sub(anchor_now(player, &camera->eye), target);
    back = wks_rotate(wks_turn_about(up, WKS_RADIANS(camera->orbit * player->time)), back);
    if (wks_length(back) == 0)
        back.z = 1e-3;
    // Looking straight down, the far side of the floor is at the top of the picture.
    if (wks_length(wks_cross(wks_unit(back), up)) < 1e-6)
        up = fabs(up.z) < 0.5 ? (wks_vec){0, 0, -1, 0} : (wks_vec){0, 1, 0, 0};

    double distance = wks_length(back);
    double z_near =
        camera->z_near > 0 ? camera->z_near : fmax(fmin(0.05, distance / 100), distance / 1000);
    double z_far = camera->z_far > 0 ? camera->z_far : fmax(1e4, 100 * fmax(distance, z_near));
    return (wake_camera){0,
                         wks_to_vec3(wks_add(target, back)),
                         wks_to_vec3(target),
                         wks_to_vec3(up),
                         camera->height > 0 ? 0 : (float)camera->fov,
                         (float)camera->height,
                         (float)fmin(z_near, z_far * 0.99),
                         (float)fmin(z_far, WAKE_MAX_COORDINATE)};
}

wake_status wake_player_get_camera(const wake_player *player, wake_camera *camera) {
    if (!player)
        return WAKE_ERROR_VALUE;
    wake_camera all = camera_now(player);
    return wks_give_record(camera, &all, sizeof all);
}

wake_status wake_player_get_view(wake_player *player, wake_view *view) {
    if (!player)
        return WAKE_ERROR_VALUE;
    wake_camera c = camera_now(player);
    wks_vec size = player->model->document.size;
    if (view && view->size >= offsetof(wake_view, smoothing_pixels) && view->width > 0 &&
        player->model->document.space == WAKE_2D)
        c.span = (float)fmax(size.y, size.x * view->height / view->width);
    wake_status status =
        c.fov > 0 ? wake_view_perspective(view, c.eye, c.target, c.up, c.fov, c.z_near, c.z_far)
                  : wake_view_orthographic(view, c.eye, c.target, c.up, c.span, c.z_near, c.z_far);
    if (status == WAKE_OK && view && view->size > offsetof(wake_view, sort_across_blends))
        view->sort_across_blends |= player->model->document.sort_across_blends;
    if (status != WAKE_OK)
        wks_write_failure(
            &player->report, status, WKS_KEY(NULL, "camera"),
            "it gives no view; the view needs a size, and the eye must be clear of the target");
    return status;
}

int32_t wake_player_entity_count(const wake_player *player) {
    return player ? wks_cast_of(player)->entities.count : 0;
}

// NULL if there is no such copy of it.
static const wks_entity *find_entity(const wake_player *player, int32_t entity, int32_t copy) {
    const wks_entity *found = entity >= 0 && entity < wake_player_entity_count(player)
                                  ? wks_entity_at(wks_cast_of(player), entity)
                                  : NULL;
    return found && copy >= 0 && copy < found->count ? found : NULL;
}

wake_status wake_player_entity_at(const wake_player *player, int32_t entity, int32_t copy,
                                  wake_entity *out) {
    const wks_entity *facts = find_entity(player, entity, copy);
    if (!facts)
        return WAKE_ERROR_ID;
    wake_transform pose = wks_node_of(player, entity, copy).transform;
    wake_entity all = {
        0, pose.origin, facts->name, facts->count, facts->motion.pointer, facts->prefab, pose};
    return wks_give_record(out, &all, sizeof all);
}

int32_t wake_player_find(const wake_player *player, const char *name) {
    return player && name ? wks_find_entity(wks_cast_of(player), name) : -1;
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

void wks_list_props(wake_player *player) {
    const wks_group *cast = wks_cast_of(player);
    player->prop_count = 0;
    for (int32_t i = 0; i < cast->entities.count; i++) {
        const wks_entity *entity = wks_entity_at(cast, i);
        bool has_prop = entity->prop.is.given ? entity->prop.is.on && entity->sprite_layer < 0
                                              : entity->components[WAKE_COLLIDER] != NULL;
        for (int32_t copy = 0; has_prop && copy < entity->count; copy++)
            if (!wks_node_of(player, i, copy).hidden)
                player->props[player->prop_count++] = (wks_actor){i, copy};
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
    wks_actor actor = player->props[index];
    const wks_entity *entity = find_entity(player, actor.entity, actor.copy);
    if (!entity)
        return WAKE_ERROR_ID;
    const wks_prop *look = &entity->prop;
    wake_instance_node node = wks_node_of(player, actor.entity, actor.copy);
    wake_collider collider = wake_player_component(player, actor.entity, actor.copy, WAKE_COLLIDER);
    wake_prop all = collider ? shape_of_collider(player->world, collider)
                             : shape_of_prop(look, &node, wake_world_space(player->world));
    // A spline may overshoot its keys.
    wake_rgb color = wks_to_rgb(wks_track_at(&look->color, node.time));
    all.color = (wake_rgb){wk_saturate(color.r) * node.tint.r, wk_saturate(color.g) * node.tint.g,
                           wk_saturate(color.b) * node.tint.b};
    all.glow = (float)fmax(wks_track_at(&look->glow, node.time).x, 0);
    all.light = (float)fmax(wks_track_at(&look->light, node.time).x, 0);
    all.mirror = look->mirror;
    return wks_give_record(prop, &all, sizeof all);
}

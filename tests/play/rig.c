// Short ways to make effects and read them back.

#include "rig.h"

static void check_call(const wake_world *world, wake_status status) {
    if (status != WAKE_OK)
        fail_msg("%s", wake_world_error(world));
}

void set_numbers(wake_world *world, wake_id id, const char *name, const double *numbers,
                 int count) {
    check_call(world, wake_set(world, id, name, numbers, count));
}

void set_word(wake_world *world, wake_id id, const char *name, const char *word) {
    check_call(world, wake_set_word(world, id, name, word));
}

void set_vector(wake_world *world, wake_id id, const char *name, wake_vec3 vector) {
    set_field(world, id, name, vector.x, vector.y, vector.z);
}

wake_value field_of(wake_world *world, wake_id id, const char *name) {
    wake_value value = {sizeof value};
    check_call(world, wake_get(world, id, name, &value));
    return value;
}

void assert_blames(const wake_world *world, const char *text) {
    if (!strstr(wake_world_error(world), text))
        fail_msg("\"%s\" does not mention %s", wake_world_error(world), text);
}

wake_effect make_span(wake_world *world, wake_kind kind, wake_vec3 from, wake_vec3 to) {
    wake_effect effect = wake_create(world, kind);
    set_vector(world, effect, "from", from);
    set_vector(world, effect, "to", to);
    return effect;
}

static wake_collider make_solid(wake_world *world, const char *shape, wake_vec3 position) {
    wake_collider collider = wake_create(world, WAKE_COLLIDER);
    set_word(world, collider, "shape", shape);
    move_to(world, collider, position);
    return collider;
}

wake_collider make_plane(wake_world *world, wake_vec3 point, wake_vec3 normal) {
    wake_collider plane = make_solid(world, "plane", point);
    set_vector(world, plane, "normal", normal);
    return plane;
}

wake_collider make_sphere(wake_world *world, wake_vec3 center, double radius) {
    wake_collider sphere = make_solid(world, "sphere", center);
    set_field(world, sphere, "radius", radius);
    return sphere;
}

wake_collider make_capsule(wake_world *world, wake_vec3 center, wake_vec3 half_axis,
                           double radius) {
    wake_collider capsule = make_solid(world, "capsule", center);
    set_vector(world, capsule, "halfAxis", half_axis);
    set_field(world, capsule, "radius", radius);
    return capsule;
}

wake_collider make_box(wake_world *world, wake_vec3 center, wake_vec3 half_extents) {
    wake_collider box = make_solid(world, "box", center);
    set_vector(world, box, "halfExtents", half_extents);
    return box;
}

wake_prefab_def prefab_def_of(const wake_prefab_node *nodes, int node_count,
                              const wake_prefab_layer *layers, int layer_count) {
    wake_prefab_def def = wake_prefab_defaults();
    def.nodes = nodes;
    def.node_count = node_count;
    def.layers = layers;
    def.layer_count = layer_count;
    return def;
}

void move_to(wake_world *world, wake_id id, wake_vec3 position) {
    check_call(world, wake_move(world, id, position.x, position.y, position.z));
}

void move_ends(wake_world *world, wake_effect effect, wake_vec3 from, wake_vec3 to) {
    move_to(world, effect, from);
    check_call(world, wake_move_end(world, effect, to.x, to.y, to.z));
}

void run_for(wake_world *world, double seconds, double frame_rate) {
    for (long frame = lround(seconds * frame_rate); frame > 0; frame--)
        check_call(world, wake_step(world, 1 / frame_rate));
}

wake_paths paths_of(wake_world *world, wake_effect effect) {
    wake_paths paths = {sizeof paths};
    check_call(world, wake_query_paths(world, effect, &paths));
    return paths;
}

double length_of(wake_world *world, wake_effect effect) {
    float length = NAN;
    check_call(world, wake_query_length(world, effect, &length));
    return length;
}

wake_box bounds_of(wake_world *world, wake_effect effect) {
    wake_box bounds;
    check_call(world, wake_query_bounds(world, effect, &bounds));
    return bounds;
}

wake_path_point point_along(wake_world *world, wake_effect effect, double distance) {
    wake_path_point point = {sizeof point};
    check_call(world, wake_query_point_at(world, effect, (float)distance, &point));
    return point;
}

wake_hit hit_of(wake_world *world, wake_effect beam, int index) {
    wake_hit hit = {sizeof hit};
    check_call(world, wake_beam_get_hit(world, beam, index, &hit));
    return hit;
}

wake_rope_node node_of(wake_world *world, wake_effect rope, int node) {
    wake_rope_node found = {sizeof found};
    check_call(world, wake_rope_get_node(world, rope, node, &found));
    return found;
}

double tension_of(wake_world *world, wake_effect rope) {
    float tension = NAN;
    check_call(world, wake_rope_get_tension(world, rope, &tension));
    return tension;
}

wake_ghost ghost_of(wake_world *world, wake_effect ghosts, int index) {
    wake_ghost ghost = {sizeof ghost};
    check_call(world, wake_ghosts_get_ghost(world, ghosts, index, &ghost));
    return ghost;
}

double distance_to_segment(wake_vec3 point, wake_vec3 a, wake_vec3 b) {
    wake_vec3 span = vec_sub(b, a), offset = vec_sub(point, a);
    double squared = vec_dot(span, span), share = squared > 0 ? vec_dot(offset, span) / squared : 0;
    return vec_distance(offset, vec_scale(span, fmin(fmax(share, 0), 1)));
}

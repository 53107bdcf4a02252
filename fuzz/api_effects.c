// Calls that are particular to one kind of effect, and queries.

#include "api.h"

// Creates a thing from an edited default, or edits the def of one that may exist.
#define DEF_CALL(kind, start, prepare)                                                             \
    static bool use_##kind##_def(api_run *run) {                                                   \
        wake_##kind##_def def = start;                                                             \
        wake_id id = take_byte(run->in) & 1 ? take_id(run) : 0;                                    \
        if (id)                                                                                    \
            wake_##kind##_get(take_world(run), id, take_pointer(run->in, &def));                   \
        prepare;                                                                                   \
        take_edits(run->in, &def, sizeof def);                                                     \
        const wake_##kind##_def *given = take_pointer(run->in, &def);                              \
        return id ? wake_##kind##_set(take_world(run), id, given) == WAKE_OK                       \
                  : remember(run, wake_##kind##_create(take_world(run), given));                   \
    }

#define EFFECT_DEF_CALL(kind)                                                                      \
    DEF_CALL(kind, wake_##kind##_defaults(run->world),                                             \
             def.style = take_byte(run->in) < 192 ? def.style : take_id(run))

EFFECT_DEF_CALL(trail)
EFFECT_DEF_CALL(blade)
EFFECT_DEF_CALL(line)
EFFECT_DEF_CALL(beam)
EFFECT_DEF_CALL(lightning)
EFFECT_DEF_CALL(rope)
EFFECT_DEF_CALL(ghosts)
EFFECT_DEF_CALL(particles)
DEF_CALL(collider, wake_collider_defaults(run->world), def.position = take_vec3(run->in))
DEF_CALL(style, wake_style_defaults(run->world, (wake_kind)take_below(run->in, WAKE_STYLE)),
         def.join = (wake_join)take_below(run->in, 4))

static bool transform(api_run *run) {
    wake_transform frame = take_transform(run->in);
    return (take_byte(run->in) & 1 ? wake_set_frame : wake_blade_place)(
               take_world(run), take_id(run), take_pointer(run->in, &frame)) == WAKE_OK;
}

static bool add_samples(api_run *run) {
    wake_sample samples[6];
    int32_t count = take_below(run->in, COUNT(samples) + 2) - 1;
    double time = wake_world_time(run->world) - take_double(run->in);
    for (int32_t i = 0; i < count; i++) {
        samples[i].time = time += take_double(run->in) / 16;
        samples[i].position = take_vec3(run->in);
        samples[i].tip = take_vec3(run->in);
    }
    return wake_add_samples(take_world(run), take_id(run), take_pointer(run->in, samples), count) ==
           WAKE_OK;
}

static bool set_points(api_run *run) {
    line_points room;
    wake_points points = take_points(run->in, &room);
    return wake_line_set_points(take_world(run), take_id(run), take_pointer(run->in, &points)) ==
           WAKE_OK;
}

// A host's physics may answer with nonsense too.
static wake_bool cast_ray(void *user, const wake_ray *ray, wake_hit *hit) {
    input *in = user;
    REQUIRE(is_finite(ray->origin) && is_finite(ray->direction) && isfinite(ray->length));
    if (take_byte(in) < 128)
        return false;
    hit->distance = take_float(in);
    hit->normal = take_vec3(in);
    hit->friction = take_float(in);
    return true;
}

static bool set_ray_cast(api_run *run) {
    wake_ray_cast_fn *cast = take_rarely(run->in) ? NULL : cast_ray;
    return wake_world_set_ray_cast(take_world(run), cast, run->in) == WAKE_OK;
}

static bool handle_rope(api_run *run) {
    wake_world *world = take_world(run);
    wake_id id = take_id(run);
    int32_t node = take_int(run->in);
    switch (take_below(run->in, 4)) {
    case 0: return wake_rope_pin(world, id, node, take_vec3(run->in)) == WAKE_OK;
    case 1: return wake_rope_release(world, id, node) == WAKE_OK;
    case 2: return wake_rope_sever(world, id, node) == WAKE_OK;
    default: return wake_rope_push(world, id, node, take_vec3(run->in)) == WAKE_OK;
    }
}

static bool read_records(api_run *run) {
    wake_world *world = take_world(run);
    wake_id id = take_id(run);
    int32_t index = take_int(run->in);
    wake_hit hit = {sizeof hit};
    wake_rope_node node = {sizeof node};
    wake_ghost ghost = {sizeof ghost};
    float tension = 0;
    if (wake_beam_get_hit(world, id, index, take_pointer(run->in, &hit)) == WAKE_OK)
        REQUIRE(index < wake_beam_hit_count(world, id) && is_finite(hit.point) &&
                is_finite(hit.normal));
    if (wake_ghosts_get_ghost(world, id, index, take_pointer(run->in, &ghost)) == WAKE_OK)
        REQUIRE(index < wake_ghosts_count(world, id) && is_finite(ghost.position));
    // Asking for a node lays a rope that has not been laid yet.
    bool laid = wake_rope_get_node(world, id, index, take_pointer(run->in, &node)) == WAKE_OK;
    wake_rope_get_tension(world, id, take_pointer(run->in, &tension));
    REQUIRE(is_finite(node.position) && is_finite(node.velocity) && isfinite(tension));
    return laid;
}

static bool use_particles(api_run *run) {
    wake_world *world = take_world(run);
    wake_id id = take_id(run);
    if (take_byte(run->in) & 1)
        return wake_particles_set_source(world, id, take_id(run)) == WAKE_OK;
    wake_particle list[8] = {{sizeof *list}};
    const int32_t room = take_below(run->in, COUNT(list) + 2) - 1;
    if (wake_particles_list(world, id, take_pointer(run->in, list), room) == WAKE_OK)
        for (int32_t i = 0; i < room && i < wake_particles_count(world, id); i++)
            REQUIRE(is_finite(list[i].position) && is_finite(list[i].velocity) &&
                    list[i].age >= 0 && (i == 0 || list[i].age <= list[i - 1].age));
    return false;
}

static bool query_shape(api_run *run) {
    wake_world *world = take_world(run);
    wake_id id = take_id(run);
    wake_paths paths = {sizeof paths};
    if (wake_query_paths(world, id, take_pointer(run->in, &paths)) == WAKE_OK)
        for (int32_t i = 0; paths.count > 0 && i < paths.starts[paths.count]; i++)
            REQUIRE(is_finite(paths.points[i]));
    float length = 0;
    wake_box bounds = {{0, 0, 0}, {0, 0, 0}};
    wake_query_length(world, id, take_pointer(run->in, &length));
    wake_query_bounds(world, id, take_pointer(run->in, &bounds));
    REQUIRE(isfinite(length) && length >= 0 && is_finite(bounds.min) && is_finite(bounds.max));
    return false;
}

static bool query_point(api_run *run) {
    wake_world *world = take_world(run);
    wake_id id = take_id(run);
    wake_path_point point = {sizeof point}, *out = take_pointer(run->in, &point);
    wake_capsule target = {take_vec3(run->in), take_vec3(run->in), take_float(run->in)};
    switch (take_below(run->in, 4)) {
    case 0: wake_query_point_at(world, id, target.radius, out); break;
    case 1: wake_query_nearest(world, id, target.a, out); break;
    case 2: wake_query_touch(world, id, target, out); break;
    default: wake_query_sweep(world, id, target, take_double(run->in), out);
    }
    REQUIRE(is_finite(point.position) && is_finite(point.direction));
    REQUIRE(isfinite(point.distance) && isfinite(point.width) && isfinite(point.age));
    return false;
}

api_call *const effect_calls[] = {
    use_trail_def, use_blade_def,  use_line_def,      use_beam_def,  use_lightning_def,
    use_rope_def,  use_ghosts_def, use_collider_def,  use_style_def, transform,
    add_samples,   set_points,     set_ray_cast,      handle_rope,   read_records,
    query_shape,   query_point,    use_particles_def, use_particles, NULL};

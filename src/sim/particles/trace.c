// Where particles are: for a mesh, for culling, and for the host.
#include "base/sized.h"
#include "sim/particles/particles.h"
#include "sim/previous.h"

static const wake_vec3 *anchors_of(const wake_world *world, const wk_emitter *emitter) {
    return emitter->def.source == WAKE_SOURCE_HITS ? wk_hits_of(world, emitter)->points
                                                   : &emitter->origin;
}

// NULL if memory ran out.
static wk_path *fly_all(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const wk_emitter *emitter = wk_emitter_at(world, ref);
    const wk_flight flight = {&emitter->def,
                              wk_particles_of(world, emitter),
                              emitter->room - 1,
                              emitter->oldest,
                              emitter->count,
                              (uint32_t)wk_tick_of(world, ref),
                              emitter->def.attached ? anchors_of(world, emitter) : NULL,
                              emitter->wind_offset};
    wk_path *path = wk_trace_begin(tracer, emitter->count);
    if (path) {
        tracer->kernels->fly_particles(path, &flight);
    }
    return path;
}

// Motion vectors use each particle's velocity at the middle of the last step, or at the middle of
// its life if it was born in that step.
static void trace_particle_motion(const wake_world *world, wk_ref ref, wk_path *path) {
    const wk_emitter *emitter = wk_emitter_at(world, ref);
    const wake_particles_def *def = &emitter->def;
    const wake_vec3 *carried = def->source == WAKE_SOURCE_HITS
                                   ? wk_hits_of(world, emitter)->velocities
                                   : &emitter->velocity;
    const float step = wk_last_step(world, ref);
    for (uint32_t i = 0; i < path->count; i++) {
        const float age = wk_channel_of(path, WK_AGE)[i], span = wk_min(age, step);
        const wake_vec3 velocity = wk_path_vec(path, WK_PARTICLE_VELOCITY, i);
        const wake_vec3 slowing = wk_scale(wk_along(velocity, def->gravity, -age), def->drag);
        wake_vec3 mean =
            wk_along(wk_add(velocity, def->wind), wk_sub(slowing, def->gravity), span / 2);
        if (def->attached) {
            mean =
                wk_add(mean, carried[wk_integers_of(path, WK_PARTICLE_BITS)[i] >> WK_BITS_ANCHOR]);
        }
        wk_path_set_vec(path, WK_MOTION, i, wk_confine(wk_scale(mean, span)));
    }
}

void wk_trace_particles(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const wk_emitter *emitter = wk_emitter_at(world, ref);
    wk_path *path = tracer->camera && emitter->count ? fly_all(world, ref, tracer) : NULL;
    if (path) {
        path->traits.tint = emitter->def.tint;
        path->traits.width_scale = emitter->def.width_scale;
        path->traits.noise_seed = emitter->def.noise_seed;
        wk_path_end_piece(path);
    }
    if (path && wk_trace_motion(tracer, path)) {
        trace_particle_motion(world, ref, path);
    }
}

wake_vec3 wk_particles_head(const wake_world *world, wk_ref ref) {
    const wk_emitter *emitter = wk_emitter_at(world, ref);
    wk_ref source;
    if (emitter->def.source == WAKE_SOURCE_PATH &&
        wk_look_up(world, NULL, emitter->source, WK_ANY_EFFECT, &source) == WAKE_OK) {
        return wk_kind_at(source.kind)->geometry.head(world, source);
    }
    return anchors_of(world, emitter)[0];
}

static void add_boxes(wake_box *sum, wake_vec3 min, wake_vec3 max) {
    sum->min = wk_add(sum->min, min);
    sum->max = wk_add(sum->max, max);
}

// Holds every particle's centre, and as much again as `stretch` can add.
static wake_box flight_bounds(const wake_world *world, wk_ref ref) {
    const wk_emitter *emitter = wk_emitter_at(world, ref);
    const wake_particles_def *def = &emitter->def;
    wk_births all = emitter->older;
    wk_box_merge(&all.positions, &emitter->newer.positions);
    wk_box_merge(&all.velocities, &emitter->newer.velocities);
    const float age = 1.001f * wk_age_seconds(wk_age((uint32_t)wk_tick_of(world, ref),
                                                     wk_particle_at(world, emitter, 0)->tick));
    const float flown = def->drag * age > 1.001f ? 1.001f / def->drag : age;
    const wake_vec3 zero = wk_zero(), fallen = wk_scale(def->gravity, age * age / 2);
    wake_box box = all.positions;
    add_boxes(&box, emitter->wind_offset, emitter->wind_offset);
    add_boxes(&box, wk_scale(wk_lower(all.velocities.min, zero), flown),
              wk_scale(wk_upper(all.velocities.max, zero), flown));
    add_boxes(&box, wk_lower(fallen, zero), wk_upper(fallen, zero));
    if (def->attached) {
        const wake_vec3 *anchors = anchors_of(world, emitter);
        wake_box around = {anchors[0], anchors[0]};
        for (int32_t i = 1; def->source == WAKE_SOURCE_HITS && i < emitter->hit_count; i++) {
            wk_box_add(&around, anchors[i]);
        }
        add_boxes(&box, around.min, around.max);
    }
    box.min = wk_confine(box.min);
    box.max = wk_confine(box.max);
    const float speed = wk_length(wk_upper(all.velocities.max, wk_scale(all.velocities.min, -1))) +
                        wk_length(def->gravity) * age;
    return wk_box_padded(box, def->stretch * speed / 2);
}

// From a sprite's centre to its corner, in its half-widths.
static float corner_reach(const wake_particles_def *def) {
    return def->width_scale * sqrtf(1 + def->aspect * def->aspect);
}

wk_extent wk_particles_extent(const wake_world *world, wk_ref ref) {
    const wk_emitter *emitter = wk_emitter_at(world, ref);
    const wake_box box = emitter->count ? flight_bounds(world, ref) : wk_box_empty();
    const wk_extent extent = {wk_sphere_around(&box), corner_reach(&emitter->def)};
    return extent;
}

wake_box wk_particles_bounds(const wake_world *world, wk_ref ref) {
    const wk_emitter *emitter = wk_emitter_at(world, ref);
    const wk_style *style = wk_style_of(world, ref);
    const float half_width = style->def.width_unit == WAKE_WIDTH_WORLD ? style->half_width : 0;
    return emitter->count
               ? wk_box_padded(flight_bounds(world, ref), half_width * corner_reach(&emitter->def))
               : wk_box_empty();
}

int32_t wake_particles_count(const wake_world *world, wake_effect particles) {
    wk_ref ref;
    if (wk_look_up(world, NULL, particles, WK_KIND(WAKE_PARTICLES), &ref) != WAKE_OK) {
        return 0;
    }
    const wk_emitter *emitter = wk_emitter_at(world, ref);
    const float life = wk_life_in_ticks(&emitter->def), step = wk_life_step(&emitter->def);
    int32_t alive = 0;
    for (uint32_t i = 0; i < emitter->count; i++) {
        alive += wk_is_alive(wk_particle_at(world, emitter, i), (uint32_t)wk_tick_of(world, ref),
                             life, step);
    }
    return alive;
}

static wake_particle read_particle(const wk_path *path, uint32_t i) {
    const wake_particles_def *def = path->traits.particles;
    const float shortfall =
        def->random * (float)(wk_integers_of(path, WK_PARTICLE_BITS)[i] & 255) / 256;
    const wake_particle particle = {sizeof particle, wk_channel_of(path, WK_AGE)[i],
                                    def->lifetime * (1 - shortfall), wk_path_point(path, i),
                                    wk_path_vec(path, WK_PARTICLE_VELOCITY, i)};
    return particle;
}

wake_status wake_particles_list(wake_world *world, wake_effect particles, wake_particle *list,
                                int32_t count) {
    wk_ref ref;
    WK_TRY(wk_find(world, particles, WK_KIND(WAKE_PARTICLES), &ref));
    const int32_t alive = wake_particles_count(world, particles);
    if (alive > count) {
        return WK_FAIL(&world->error, WAKE_ERROR_OVERFLOW,
                       "count is %d, but %d particles are alive", (int)count, (int)alive);
    }
    if (!alive) {
        return WAKE_OK;
    }
    WK_TRY(wk_sized_check(&world->error, list, "wake_particle"));
    const wk_path *path = fly_all(world, ref, &world->tracer);
    if (!path) {
        return wk_out_of_memory(&world->error);
    }
    const uint32_t size = list->size;
    for (uint32_t i = 0; i < path->count; i++) {
        const wake_particle particle = read_particle(path, i);
        (void)wk_sized_init((char *)list + (size_t)i * size, size, &particle, sizeof particle);
    }
    return WAKE_OK;
}

// Where a particle starts, and how fast. All that is random comes from its key.
#include "base/random.h"
#include "sim/particles/particles.h"

// The use of each random number that comes from a key.
enum {
    RANDOM_BITS,
    RANDOM_SPEED,
    RANDOM_TILT,
    RANDOM_TWIST,
    RANDOM_ALONG,
    RANDOM_ACROSS,
    RANDOM_SCATTER
};

// The segment in which a rising channel passes `value`, and the share of the way along it.
static uint32_t find_passing(const wk_path *path, wk_channel channel, float value, float *share) {
    const float *values = wk_channel_of(path, channel);
    uint32_t low = 0, high = path->count - 1;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        *(values[middle] <= value ? &low : &high) = middle;
    }
    *share = wk_saturate(wk_ratio(value - values[low], values[low + 1] - values[low]));
    return low;
}

static wake_vec3 point_across(const wk_path *path, uint32_t i, float across) {
    const wake_vec3 tip = wk_path_point(path, i);
    return wk_path_has(path, WK_BASE) ? wk_mix(wk_path_vec(path, WK_BASE, i), tip, across) : tip;
}

bool wk_place_on_path(const wake_world *world, uint64_t key, wk_birthplace *place) {
    const wk_path *path = &world->tracer.path;
    const bool has_history = path->traits.has_history;
    const wk_channel by = has_history ? WK_AGE : WK_DISTANCE;
    const float *values = wk_channel_of(path, by), whole = values[path->count - 1];
    float value = wk_random(key, RANDOM_ALONG) * whole, share;
    if (has_history) { // it has aged since then, and its tail may have gone
        const float delay = (float)wk_seconds(place->now - place->tick);
        const float span = whole < 0.999f * path->traits.lifetime ? whole - delay : whole;
        value = wk_min(delay + wk_random(key, RANDOM_ALONG) * span, whole);
        if (span < 0 || value < values[0]) {
            return false;
        }
    }
    const uint32_t i = find_passing(path, by, value, &share);
    if (wk_is_break(path, i + 1)) {
        return false;
    }
    float across = 1;
    if (path->traits.blade) { // within the part that is drawn
        const float anchor = 0.5f * (float)path->traits.blade->taper;
        const float width = wk_style_width_at(world->tracer.style, wk_along_at(path, i));
        across = wk_lerp(anchor, wk_random(key, RANDOM_ACROSS), width * path->traits.width_scale);
    }
    const wake_vec3 newer = point_across(path, i, across),
                    older = point_across(path, i + 1, across);
    place->position = wk_mix(newer, older, share);
    place->velocity =
        wk_scale(wk_sub(newer, older), has_history ? wk_ratio(1, values[i + 1] - values[i]) : 0);
    return true;
}

// Evenly over a cone's cap, or in 2D over its arc.
static wake_vec3 direction_in_cone(wake_vec3 axis, float degrees, uint64_t key, bool flat) {
    if (flat) {
        const double turns = (double)(wk_random_signed(key, RANDOM_TILT) * degrees) / 360;
        return wk_along(wk_scale(axis, wk_cosine(turns)), wk_vec(-axis.y, axis.x, 0),
                        wk_sine(turns));
    }
    const float cosine =
        1 - wk_random(key, RANDOM_TILT) * (degrees > 0 ? 1 - wk_cosine((double)degrees / 360) : 0);
    const float sine = sqrtf(wk_max(1 - cosine * cosine, 0)), twist = wk_random(key, RANDOM_TWIST);
    const wake_vec3 side = wk_perpendicular(axis);
    return wk_along(wk_along(wk_scale(axis, cosine), side, sine * wk_cosine(twist)),
                    wk_cross(axis, side), sine * wk_sine(twist));
}

static wake_vec3 point_in_ball(uint64_t key, bool flat) {
    for (uint64_t number = RANDOM_SCATTER;; number += 3) {
        const wake_vec3 p = wk_vec(wk_random_signed(key, number), wk_random_signed(key, number + 1),
                                   flat ? 0 : wk_random_signed(key, number + 2));
        if (wk_dot(p, p) <= 1) {
            return p;
        }
    }
}

wk_particle wk_launch_particle(const wake_world *world, const wake_particles_def *def, uint64_t key,
                               const wk_birthplace *place) {
    const bool flat = world->space == WAKE_2D;
    wake_vec3 offset = wk_zero(), velocity = wk_scale(place->velocity, def->inherit_velocity);
    if (def->speed != 0) {
        const wake_vec3 direction =
            direction_in_cone(wk_unit_or(def->direction, place->normal), def->spread, key, flat);
        velocity = wk_along(velocity, direction,
                            def->speed * (1 - def->random * wk_random(key, RANDOM_SPEED)));
        offset = wk_scale(direction, def->speed < 0 ? def->radius : 0);
    }
    if (def->speed >= 0 && def->radius > 0) {
        offset = wk_scale(point_in_ball(key, flat), def->radius);
    }
    const uint32_t random = (uint32_t)wk_hash(key, RANDOM_BITS) & ((1u << WK_BITS_ANCHOR) - 1);
    const wk_particle particle = {wk_confine(wk_add(place->position, offset)),
                                  (uint32_t)place->tick, wk_confine(velocity),
                                  random | (uint32_t)place->hit << WK_BITS_ANCHOR};
    return particle;
}

// A heavy load on a light rope. Links alone would let it stretch the rope by half, so the solver
// holds it by a straight tether. This file does what that leaves undone: it follows the rope round
// solids, and lets the rope feel the tension.
#include "sim/rope/lane.h"

// Limits on straightening in one substep. Above this frequency, in radians a substep, the spring
// overshoots. Over this distance, in links, a node could be pulled through a solid.
#define HIGHEST_FREQUENCY 0.4f
#define LONGEST_STRAIGHTENING 0.05f

#define TAUT 0.999f

// The path that a tight string would take from a pin: the contacts that it still presses on.
typedef struct taut_path {
    wake_vec3 pin;
    wk_rope_hold *bends; // written over the touches already passed
    uint32_t count;
} taut_path;

static wk_rope_touch *touch_at(wk_rope_hold *holds, uint32_t i) {
    return &holds[i / 2].touches[i % 2];
}

static wake_vec3 taut_point(const taut_path *path, uint32_t i) {
    return i ? touch_at(path->bends, i - 1)->point : path->pin;
}

// Drops the bends that a pull toward `next` would lift off their solids, or slide along them.
static void pull_toward(taut_path *path, wake_vec3 next) {
    for (; path->count; path->count--) {
        const wk_rope_touch *bend = touch_at(path->bends, path->count - 1);
        wake_vec3 pull = wk_add(wk_unit(wk_sub(taut_point(path, path->count - 1), bend->point)),
                                wk_unit(wk_sub(next, bend->point)));
        if (wk_dot(pull, bend->normal) < -0.5f * wk_length(pull)) {
            return;
        }
    }
}

static taut_path find_taut_path(const wk_rope_lane *lane, uint32_t pin, uint32_t last) {
    wk_rope_hold *holds = wk_lane_holds(lane);
    taut_path path = {wk_lane_position(lane, pin), holds + pin, 0};
    // Two touches at one corner have no direction between them.
    const float apart = 0.1f * wk_lane_rest(lane);
    for (uint32_t i = 2 * pin; i < 2 * last; i++) {
        wk_rope_touch touch = *touch_at(holds, i);
        if (!wk_is_zero(touch.normal) &&
            wk_distance(touch.point, taut_point(&path, path.count)) > apart) {
            pull_toward(&path, touch.point);
            *touch_at(path.bends, path.count++) = touch;
        }
    }
    pull_toward(&path, wk_lane_position(lane, last));
    return path;
}

static float taut_length(const taut_path *path) {
    float length = 0;
    for (uint32_t i = 0; i < path->count; i++) {
        length += wk_distance(taut_point(path, i), taut_point(path, i + 1));
    }
    return length;
}

static void tether_load(const wk_rope_lane *lane, uint32_t pin, uint32_t last) {
    taut_path path = find_taut_path(lane, pin, last);
    const float links = (float)(last - pin),
                reach = links * wk_lane_rest(lane) - taut_length(&path);
    wake_vec3 back = wk_sub(taut_point(&path, path.count), wk_lane_position(lane, last));
    float excess = wk_length(back) - wk_max(reach, 0);
    // The path jumps a little as contacts come and go. So the rope counts as taut a little early,
    // and only the pull of the reel and of the pin becomes motion. Otherwise each jump would kick
    // the load.
    if (path.count == 0 || !(excess > -0.01f * wk_lane_rest(lane))) {
        return;
    }
    back = wk_unit(back);
    float hauled = -links * lane->batch->rest_change[lane->lane] -
                   wk_dot(wk_lane_vector(lane, pin, WK_ROW_MOTION),
                          wk_unit(wk_sub(taut_point(&path, 1), path.pin)));
    float tug = wk_max(hauled - wk_dot(wk_lane_vector(lane, last, WK_ROW_MOTION), back), 0);
    wk_lane_add(lane, last, WK_ROW_POSITION, wk_scale(back, wk_max(excess, 0)));
    wk_lane_add(lane, last, WK_ROW_MOTION, wk_scale(back, tug));
    wake_vec3 pull = wk_scale(back, tug / wk_lane_weight(lane, last));
    lane->batch->pull[0][lane->lane] += pull.x;
    lane->batch->pull[1][lane->lane] += pull.y;
    lane->batch->pull[2][lane->lane] += pull.z;
}

static bool is_touching(const wk_rope_hold *hold) {
    return !wk_is_zero(hold[-1].touches[1].normal) || !wk_is_zero(hold->touches[0].normal) ||
           !wk_is_zero(hold->touches[1].normal);
}

static wake_vec3 lane_total(const wk_rope_lane *lane, float (*axes)[WK_MAX_LANES]) {
    return wk_vec(axes[0][lane->lane], axes[1][lane->lane], axes[2][lane->lane]);
}

// A taut span vibrates far faster than its load swings. So its nodes are drawn to the chord by a
// critically damped spring at its fundamental frequency, which also gives the sag that such a
// string has.
static void straighten_span(const wk_rope_lane *lane, uint32_t first, uint32_t last,
                            float wave_speed) {
    const float links = (float)(last - first),
                frequency = wk_min((float)WK_PI * wave_speed / links, HIGHEST_FREQUENCY);
    const wake_vec3 from = wk_lane_position(lane, first), to = wk_lane_position(lane, last),
                    axis = wk_unit(wk_sub(to, from));
    const wake_vec3 from_motion = wk_lane_vector(lane, first, WK_ROW_MOTION),
                    to_motion = wk_lane_vector(lane, last, WK_ROW_MOTION);
    for (uint32_t i = first + 1; i < last; i++) {
        wake_vec3 lag = wk_sub(wk_mix(from_motion, to_motion, (float)(i - first) / links),
                               wk_lane_vector(lane, i, WK_ROW_MOTION));
        wake_vec3 change =
            wk_reject(wk_along(wk_scale(lag, 2 * frequency),
                               wk_sub(from, wk_lane_position(lane, i)), frequency * frequency),
                      axis);
        change = wk_scale(
            change,
            wk_min(wk_ratio(LONGEST_STRAIGHTENING * wk_lane_rest(lane), wk_length(change)), 1));
        wk_lane_add(lane, i, WK_ROW_POSITION, change);
        wk_lane_add(lane, i, WK_ROW_MOTION, change);
    }
}

// Links carry a few times the rope's own weight. Tension past that is all in the tether.
static void straighten(wk_rope_lane *lane, uint32_t pin, uint32_t last, bool touches) {
    const wake_vec3 pull = lane_total(lane, lane->batch->pull);
    const wake_rope_def *def = &wk_rope_at(lane->world, lane->ref)->def;
    const float weight = def->mass * wk_length(lane_total(lane, lane->batch->fall));
    // The spring's energy is not taken from the load, so this applies only to a load that is heavy
    // enough to hide the error.
    const float tension = (wk_distance(pull, lane->pull_so_far) - 3 * weight) *
                          wk_saturate(def->end_mass / (5 * def->mass) - 1);
    lane->pull_so_far = pull;
    // A slack rope that whips has tension too, and straightening that would feed it energy.
    const float chord = wk_distance(wk_lane_position(lane, pin), wk_lane_position(lane, last));
    if (!(tension > 0) || (!touches && chord < TAUT * (float)(last - pin) * wk_lane_rest(lane))) {
        return;
    }
    const float wave_speed = sqrtf(
        wk_ratio(tension * wk_lane_weight(lane, last - 1), wk_lane_rest(lane))); // links a substep
    for (uint32_t first = pin, i = pin + 1; i <= last; i++) {
        if (i == last || is_touching(wk_lane_holds(lane) + i)) {
            straighten_span(lane, first, i, wave_speed);
            first = i;
        }
    }
}

void wk_rope_hold_load(wk_rope_lane *lane, bool touches) {
    const uint32_t last = lane->batch->node_count - 1;
    wk_rope *rope = wk_rope_at(lane->world, lane->ref);
    uint32_t pin = last - 1;
    while (pin > 0 && wk_lane_weight(lane, pin) > 0 &&
           *wk_lane_value(lane, pin, WK_ROW_LINK) != 0) {
        pin--;
    }
    const bool is_held =
        wk_lane_weight(lane, pin) == 0 && *wk_lane_value(lane, pin, WK_ROW_LINK) != 0;
    if (is_held && !rope->def.pin_end && rope->def.end_mass > 0) {
        if (touches) {
            tether_load(lane, pin, last);
        }
        straighten(lane, pin, last, touches);
    } else if (is_held && rope->def.pin_end && touches && lane->share == 1) {
        const taut_path path = find_taut_path(lane, pin, last); // for a load that the host owns
        rope->bend = taut_point(&path, path.count);
        rope->wound = taut_length(&path);
    }
    wk_rope_hold *holds = wk_lane_holds(lane);
    for (uint32_t i = 0; touches && i <= last; i++) {
        holds[i].touches[0].normal = holds[i].touches[1].normal = wk_zero();
    }
}

// A load on a rope that is bent round solids. The solver's tethers run straight to the pins, so
// they go slack there, and links alone would let a heavy load stretch a light rope by half.
#include "effects/rope_lane.h"

// The way that a string pulled tight would take from a pin: the touches that it still bears on.
typedef struct taut_way {
    wake_vec3 pin;
    wk_rope_hold *bends; // written over the touches already passed
    uint32_t count;
} taut_way;

static wk_rope_touch *touch_at(wk_rope_hold *holds, uint32_t i) {
    return &holds[i / 2].touches[i % 2];
}

static wake_vec3 way_point(const taut_way *way, uint32_t i) {
    return i ? touch_at(way->bends, i - 1)->point : way->pin;
}

// Drops the bends that a pull toward `next` would lift off their solids, or slide along them.
static void pull_toward(taut_way *way, wake_vec3 next) {
    for (; way->count; way->count--) {
        const wk_rope_touch *bend = touch_at(way->bends, way->count - 1);
        wake_vec3 pull = wk_add(wk_unit(wk_sub(way_point(way, way->count - 1), bend->point)),
                                wk_unit(wk_sub(next, bend->point)));
        if (wk_dot(pull, bend->normal) < -0.5f * wk_length(pull)) {
            return;
        }
    }
}

static taut_way find_taut_way(const wk_rope_lane *lane, uint32_t pin, uint32_t last) {
    wk_rope_hold *holds = wk_lane_holds(lane);
    taut_way way = {wk_lane_position(lane, pin), holds + pin, 0};
    // Two touches at one corner have no direction between them.
    const float apart = 0.1f * wk_lane_rest(lane);
    for (uint32_t i = 2 * pin; i < 2 * last; i++) {
        wk_rope_touch touch = *touch_at(holds, i);
        if (!wk_is_zero(touch.normal) &&
            wk_distance(touch.point, way_point(&way, way.count)) > apart) {
            pull_toward(&way, touch.point);
            *touch_at(way.bends, way.count++) = touch;
        }
    }
    pull_toward(&way, wk_lane_position(lane, last));
    return way;
}

static void tether_load(const wk_rope_lane *lane, uint32_t pin, uint32_t last) {
    taut_way way = find_taut_way(lane, pin, last);
    float links = (float)(last - pin), reach = links * wk_lane_rest(lane);
    for (uint32_t i = 0; i < way.count; i++) {
        reach -= wk_distance(way_point(&way, i), way_point(&way, i + 1));
    }
    wake_vec3 back = wk_sub(way_point(&way, way.count), wk_lane_position(lane, last));
    float excess = wk_length(back) - wk_max(reach, 0);
    // The way jumps a little as touches come and go. So the rope counts as taut a little early,
    // and only what the reel and the pin haul in becomes motion, or each jump would kick the load.
    if (way.count == 0 || !(excess > -0.01f * wk_lane_rest(lane))) {
        return;
    }
    back = wk_unit(back);
    float hauled = -links * lane->batch->rest_change[lane->lane] -
                   wk_dot(wk_lane_vector(lane, pin, WK_ROW_MOTION),
                          wk_unit(wk_sub(way_point(&way, 1), way.pin)));
    float tug = wk_max(hauled - wk_dot(wk_lane_vector(lane, last, WK_ROW_MOTION), back), 0);
    wk_lane_add(lane, last, WK_ROW_POSITION, wk_scale(back, wk_max(excess, 0)));
    wk_lane_add(lane, last, WK_ROW_MOTION, wk_scale(back, tug));
    wake_vec3 pull = wk_scale(back, tug / wk_lane_weight(lane, last));
    lane->batch->pull[0][lane->lane] += pull.x;
    lane->batch->pull[1][lane->lane] += pull.y;
    lane->batch->pull[2][lane->lane] += pull.z;
}

void wk_rope_hold_load(const wk_rope_lane *lane) {
    const uint32_t last = lane->batch->node_count - 1;
    uint32_t pin = last;
    while (pin > 0 && wk_lane_weight(lane, pin) > 0 &&
           *wk_lane_value(lane, pin - 1, WK_ROW_LINK) != 0) {
        pin--;
    }
    if (pin < last && wk_lane_weight(lane, pin) == 0 &&
        wk_rope_at(lane->world, lane->ref)->def.end_mass > 0) {
        tether_load(lane, pin, last);
    }
    wk_rope_hold *holds = wk_lane_holds(lane);
    for (uint32_t i = 0; i <= last; i++) {
        holds[i].touches[0].normal = holds[i].touches[1].normal = wk_zero();
    }
}

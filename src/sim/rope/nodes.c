// What a host can do to a rope's nodes.
#include "base/sized.h"
#include "sim/rope/rope.h"

typedef struct found_node {
    wk_rope *rope;
    wk_rope_node *node;
    uint32_t index;
} found_node;

static wake_status find_node(wake_world *world, wake_effect id, int32_t node, found_node *found) {
    wk_ref ref;
    WK_TRY(wk_find(world, id, WK_KIND(WAKE_ROPE), &ref));
    wk_rope *rope = wk_rope_at(world, ref);
    if (node < WAKE_ROPE_END || node > rope->def.segments) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "node must be from 0 to %d, not %d",
                       (int)rope->def.segments, (int)node);
    }
    found->rope = rope;
    found->index = node == WAKE_ROPE_END ? wk_rope_last(rope) : (uint32_t)node;
    found->node = wk_rope_nodes(world, rope) + found->index;
    return WAKE_OK;
}

static void set_pinned(const wake_world *world, const found_node *found, bool pinned) {
    wk_rope *rope = found->rope;
    if (found->index == 0) {
        rope->def.pin_start = pinned;
    } else if (found->index == wk_rope_last(rope)) {
        rope->def.pin_end = pinned;
    } else if (pinned != (found->node->weight == 0)) {
        rope->inner_pins = pinned ? rope->inner_pins + 1 : rope->inner_pins - 1;
    }
    found->node->weight = pinned ? 0 : wk_rope_node_weight(rope, found->index);
    wk_rope_lay_if_new(world, rope);
}

static void put_pin(const wake_world *world, const found_node *found, wake_vec3 position) {
    wk_rope *rope = found->rope;
    *(found->index == 0                    ? &rope->def.from
      : found->index == wk_rope_last(rope) ? &rope->def.to
                                           : &wk_rope_holds(world, rope)[found->index].pin) =
        position;
}

wake_status wake_rope_pin(wake_world *world, wake_effect rope, int32_t node, wake_vec3 position) {
    found_node found;
    WK_TRY(find_node(world, rope, node, &found));
    WK_TRY(wk_check_vector(&world->error, position, "position"));
    put_pin(world, &found, position);
    set_pinned(world, &found, true);
    return WAKE_OK;
}

wake_status wake_rope_release(wake_world *world, wake_effect rope, int32_t node) {
    found_node found;
    WK_TRY(find_node(world, rope, node, &found));
    set_pinned(world, &found, false);
    return WAKE_OK;
}

wake_status wake_rope_sever(wake_world *world, wake_effect rope, int32_t node) {
    found_node found;
    WK_TRY(find_node(world, rope, node, &found));
    if (found.index == wk_rope_last(found.rope)) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE,
                       "node is the last, and has no segment after it");
    }
    found.node->link = 0;
    return WAKE_OK;
}

wake_status wake_rope_push(wake_world *world, wake_effect rope, int32_t node, wake_vec3 impulse) {
    found_node found;
    WK_TRY(find_node(world, rope, node, &found));
    WK_TRY(wk_check_vector(&world->error, impulse, "impulse"));
    float rate = (float)found.rope->rate;
    wake_vec3 velocity = wk_along(wk_scale(found.node->motion, rate),
                                  wk_rope_vector(world, impulse), found.node->weight);
    found.node->motion = wk_scale(wk_confine(velocity), 1 / rate);
    found.rope->started = true; // laying it again would lose the push
    return WAKE_OK;
}

static wake_rope_node read_rope_node(const wake_world *world, const found_node *found) {
    const wk_rope *rope = found->rope;
    const wake_rope_node node = {sizeof node,
                                 found->node->weight == 0,
                                 wk_rope_drawn(world, rope, found->index),
                                 wk_scale(found->node->motion, (float)rope->rate),
                                 found->index < wk_rope_last(rope) && found->node->link == 0,
                                 rope->length / (float)rope->def.segments};
    return node;
}

wake_status wake_rope_get_node(wake_world *world, wake_effect rope, int32_t node,
                               wake_rope_node *out) {
    found_node found;
    WK_TRY(find_node(world, rope, node, &found));
    const wake_rope_node ours = read_rope_node(world, &found);
    return wk_sized_write(&world->error, out, &ours, sizeof ours, "wake_rope_node");
}

wake_status wake_rope_set_node(wake_world *world, wake_effect rope, int32_t node,
                               const wake_rope_node *state) {
    found_node found;
    WK_TRY(find_node(world, rope, node, &found));
    wake_rope_node ours = read_rope_node(world, &found);
    WK_TRY(wk_sized_read(&world->error, &ours, sizeof ours, state, "wake_rope_node"));
    WK_TRY(wk_check_vector(&world->error, ours.position, "position"));
    WK_TRY(wk_check_vector(&world->error, ours.velocity, "velocity"));
    if (!(ours.rest_length >= 0 && ours.rest_length <= 4 * WAKE_MAX_COORDINATE)) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE,
                       "rest_length must be a length, or 0 to keep it, not %g", ours.rest_length);
    }
    wk_rope *held = found.rope;
    held->length =
        ours.rest_length > 0 ? ours.rest_length * (float)held->def.segments : held->length;
    wk_rope_choose_rate(world, held);
    if (!held->started) {
        held->started = true;
        held->lag = wk_rope_lag(world, wk_ref_to(WAKE_ROPE, wk_id_index(rope)));
    }
    if (ours.pinned) {
        put_pin(world, &found, ours.position);
    }
    set_pinned(world, &found, ours.pinned != 0);
    const wk_trend trend = {ours.position, ours.velocity};
    wk_rope_holds(world, held)[found.index].trend = trend;
    found.node->motion = wk_scale(wk_rope_vector(world, ours.velocity), 1 / (float)held->rate);
    found.node->position = wk_along(wk_rope_vector(world, wk_sub(ours.position, held->origin)),
                                    found.node->motion, held->lag);
    found.node->link = !ours.severed && found.index < wk_rope_last(held) ? 1.0f : 0.0f;
    return WAKE_OK;
}

static wake_tether tether_of(const wake_world *world, const wk_rope *rope) {
    const wk_rope_node *nodes = wk_rope_nodes(world, rope);
    uint32_t pin = wk_rope_last(rope) - 1;
    while (pin > 0 && nodes[pin].weight > 0 && nodes[pin].link != 0) {
        pin--;
    }
    const float length = rope->def.length != WAKE_AUTO && rope->def.reel_speed == 0
                             ? rope->def.length
                             : rope->length;
    const float reach = length * (float)(wk_rope_last(rope) - pin) / (float)rope->def.segments;
    const wake_tether tether = {sizeof tether, nodes[pin].weight == 0 && nodes[pin].link != 0,
                                rope->wound > 0 ? wk_add(rope->origin, rope->bend)
                                                : wk_rope_drawn(world, rope, pin),
                                wk_max(reach - rope->wound, 0)};
    return tether;
}

wake_status wake_rope_get_tether(wake_world *world, wake_effect rope, wake_tether *tether) {
    found_node found;
    WK_TRY(find_node(world, rope, WAKE_ROPE_END, &found));
    const wake_tether ours = tether_of(world, found.rope);
    return wk_sized_write(&world->error, tether, &ours, sizeof ours, "wake_tether");
}

wake_status wake_rope_pull(wake_world *world, wake_effect rope, wake_vec3 position,
                           wake_vec3 velocity, float mass, float dt, wake_vec3 *force) {
    found_node found;
    WK_TRY(find_node(world, rope, WAKE_ROPE_END, &found));
    WK_TRY(wk_check_vector(&world->error, position, "position"));
    WK_TRY(wk_check_vector(&world->error, velocity, "velocity"));
    if (!(mass > 0 && mass <= 1e9f && dt >= 0 && dt <= WAKE_MAX_LIFETIME) || !force) {
        return WK_FAIL(
            &world->error, WAKE_ERROR_VALUE,
            "mass must be above 0 and up to 1e9, dt from 0 to 3600, and force a pointer");
    }
    const wake_tether tether = tether_of(world, found.rope);
    const wake_vec3 out = wk_rope_vector(world, wk_sub(position, tether.anchor)),
                    outward = wk_unit(out),
                    next = wk_along(out, wk_rope_vector(world, velocity), dt);
    // It pulls along the rope as that lies now, which keeps a swing's angular momentum and energy.
    const float along = wk_dot(next, outward), across = wk_length(wk_reject(next, outward));
    const float excess =
        along - sqrtf(wk_max((tether.reach - across) * (tether.reach + across), 0));
    *force = tether.holds && excess > 0 && dt > 1e-6f
                 ? wk_confine(wk_scale(outward, -wk_min(excess / dt / dt * mass, 1e30f)))
                 : wk_zero();
    return WAKE_OK;
}

wake_status wake_rope_get_tension(wake_world *world, wake_effect rope, float *tension) {
    found_node found;
    WK_TRY(find_node(world, rope, WAKE_ROPE_END, &found));
    if (!tension) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "tension is a null pointer");
    }
    *tension = found.rope->tension;
    return WAKE_OK;
}

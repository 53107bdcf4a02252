// What a host can do to a rope's nodes.
#include "sim/rope.h"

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

wake_status wake_rope_pin(wake_world *world, wake_effect rope, int32_t node, wake_vec3 position) {
    found_node found;
    WK_TRY(find_node(world, rope, node, &found));
    WK_TRY(wk_check_vector(&world->error, position, "position"));
    wk_rope *held = found.rope;
    *(found.index == 0                    ? &held->def.from
      : found.index == wk_rope_last(held) ? &held->def.to
                                          : &wk_rope_holds(world, held)[found.index].pin) =
        position;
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

wake_status wake_rope_get_node(wake_world *world, wake_effect rope, int32_t node,
                               wake_rope_node *out) {
    found_node found;
    WK_TRY(find_node(world, rope, node, &found));
    wake_rope_node ours = {sizeof ours, found.node->weight == 0,
                           wk_rope_drawn(world, found.rope, found.index),
                           wk_scale(found.node->motion, (float)found.rope->rate)};
    return wk_sized_write(&world->error, out, &ours, sizeof ours, "wake_rope_node");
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

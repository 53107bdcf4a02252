// Ropes: their defs, their first shape and their paths.
#include "sim/rope/rope.h"

#include "base/random.h"

#include <string.h>

static size_t rope_bytes(int32_t segments) {
    return ((size_t)segments + 1) * (sizeof(wk_rope_node) + sizeof(wk_rope_hold));
}

float wk_rope_node_weight(const wk_rope *rope, uint32_t node) {
    bool is_end = node == 0 || node == wk_rope_last(rope);
    float share = rope->def.mass / (float)rope->def.segments * (is_end ? 0.5f : 1);
    return 1 / (share + (node == wk_rope_last(rope) ? rope->def.end_mass : 0));
}

static int32_t automatic_rate(const wk_rope *rope) {
    float pace = sqrtf(wk_ratio(wk_length(rope->def.gravity), rope->length));
    // On a very long rope, the fall of a short substep is lost in the rounding of its positions.
    float least = pace > 0 ? wk_clamp(500 * pace, 240, 600) : 600;
    // A rope's weight stretches it by about (segments * pace / rate)^2.
    return 120 * (int32_t)ceilf(wk_clamp(8 * (float)rope->def.segments * pace, least, 4800) / 120);
}

void wk_rope_choose_rate(const wake_world *world, wk_rope *rope) {
    int32_t rate = rope->def.quality != WAKE_AUTO ? rope->def.quality : automatic_rate(rope);
    wk_rope_node *nodes = wk_rope_nodes(world, rope);
    for (uint32_t i = 0; rate != rope->rate && i <= wk_rope_last(rope); i++) {
        nodes[i].motion = wk_scale(nodes[i].motion, (float)rope->rate / (float)rate);
    }
    rope->rate = rate;
}

// A catenary's slope changes evenly along its length. The higher `tautness` is, the less it
// changes.
static wake_vec3 sagging_link(wake_vec3 along, wake_vec3 down, float tautness, uint32_t link,
                              uint32_t links) {
    return wk_unit_or(
        wk_along(wk_scale(along, tautness), down, 0.5f - ((float)link + 0.5f) / (float)links),
        along);
}

static float find_tautness(float span_share, uint32_t links) {
    float low = 0, high = 1; // of tautness / (1 + tautness)
    for (int32_t round = 0; round < 20; round++) {
        float middle = (low + high) / 2, span = 0;
        for (uint32_t link = 0; link < links; link++) {
            span +=
                sagging_link(wk_vec(1, 0, 0), wk_vec(0, 1, 0), middle / (1 - middle), link, links)
                    .x;
        }
        *(span < span_share * (float)links ? &low : &high) = middle;
    }
    return low / (1 - low);
}

static void lay_rope(const wake_world *world, wk_rope *rope) {
    const wake_rope_def *def = &rope->def;
    const uint32_t links = wk_rope_last(rope);
    wk_rope_node *nodes = wk_rope_nodes(world, rope);
    wake_vec3 gap = wk_rope_vector(world, wk_sub(def->to, def->from)),
              gravity = wk_unit(wk_rope_vector(world, def->gravity));
    float span = wk_length(gap);
    rope->origin = def->from;
    rope->length = def->length == WAKE_AUTO ? span : def->length;
    wake_vec3 along = wk_unit_or(gap, wk_perpendicular(gravity)),
              across = wk_reject(gravity, along);
    wake_vec3 down = wk_length(across) > 1e-3f ? wk_unit(across) : wk_perpendicular(along);
    // With no gap to span, a loose end has only one way to hang.
    bool hangs = span == 0 && !def->pin_end, slack = !hangs && rope->length > span;
    float tautness = slack ? find_tautness(span / rope->length, links) : 0;
    nodes[0].position = wk_zero();
    for (uint32_t i = 0; i < links; i++) {
        wake_vec3 way = slack   ? sagging_link(along, down, tautness, i, links)
                        : hangs ? down
                                : along;
        nodes[i + 1].position = wk_along(nodes[i].position, way, rope->length / (float)links);
    }
    wake_vec3 short_by = def->pin_end ? wk_sub(gap, nodes[links].position) : wk_zero();
    for (uint32_t i = 0; i <= links; i++) {
        bool inner_pin = i > 0 && i < links && nodes[i].weight == 0;
        nodes[i].position =
            inner_pin ? wk_rope_vector(world, wk_sub(wk_rope_pin_of(world, rope, i), rope->origin))
                      : wk_along(nodes[i].position, short_by, (float)i / (float)links);
        nodes[i].motion = wk_zero();
    }
}

void wk_rope_lay_if_new(const wake_world *world, wk_rope *rope) {
    if (!rope->started) {
        lay_rope(world, rope);
        wk_rope_choose_rate(world, rope);
    }
}

// Unpins and joins every node, and puts each where the same share of `old` was.
static void resample_nodes(const wake_world *world, wk_rope *rope, const wk_rope *old) {
    wk_rope_node *nodes = wk_rope_nodes(world, rope);
    const uint32_t last = wk_rope_last(rope);
    for (uint32_t i = 0; i <= last; i++) {
        if (old && old->started) {
            float at = (float)i * (float)wk_rope_last(old) / (float)last;
            uint32_t before = wk_min_u32((uint32_t)at, wk_rope_last(old) - 1);
            const wk_rope_node *pair = wk_rope_nodes(world, old) + before;
            nodes[i].position = wk_mix(pair[0].position, pair[1].position, at - (float)before);
            nodes[i].motion = wk_mix(pair[0].motion, pair[1].motion, at - (float)before);
        }
        nodes[i].weight = 1;
        nodes[i].link = i < last ? 1 : 0;
    }
    memset(wk_rope_holds(world, rope), 0, (last + 1) * sizeof(wk_rope_hold));
    rope->inner_pins = 0;
    rope->was_drawn = false;
}

static void follow_def(const wake_world *world, wk_rope *rope) {
    wk_rope_node *nodes = wk_rope_nodes(world, rope);
    for (uint32_t i = 0, last = wk_rope_last(rope); i <= last; i++) {
        bool pinned = i == 0      ? rope->def.pin_start != 0
                      : i == last ? rope->def.pin_end != 0
                                  : nodes[i].weight == 0;
        nodes[i].weight = pinned ? 0 : wk_rope_node_weight(rope, i);
    }
    wk_rope_lay_if_new(world, rope);
    wk_rope_choose_rate(world, rope);
}

static wake_status adopt_rope(wake_world *world, wk_ref ref, const void *any_def) {
    wk_rope *rope = wk_rope_at(world, ref), old = *rope;
    const wake_rope_def *def = (const wake_rope_def *)any_def;
    if (def->segments != old.def.segments) {
        world->state.counters.longest_rope =
            wk_max_u32(world->state.counters.longest_rope, (uint32_t)def->segments + 1);
        WK_TRY(wk_ropes_prepare_step(world, ref.kind));
        wk_block block = wk_take_block(world, rope_bytes(def->segments));
        if (!block) {
            return wk_out_of_memory(&world->error);
        }
        rope->block = block;
        rope->def.segments = def->segments;
        resample_nodes(world, rope, &old);
        wk_arena_give(&world->state.arena, old.block, rope_bytes(old.def.segments));
    }
    rope->def = *def;
    follow_def(world, rope);
    return WAKE_OK;
}

static wk_blocks list_rope_blocks(void *hot, void *cold) {
    wk_rope *rope = (wk_rope *)cold;
    const wk_blocks blocks = {{{&rope->block, rope_bytes(rope->def.segments)}}};
    (void)hot;
    return blocks;
}

static bool retire_rope(wake_world *world, wk_ref ref) {
    return wk_start_fade(world, ref, wk_rope_at(world, ref)->def.fade_out);
}

static uint64_t hash_rope(const wake_world *world, wk_ref ref, uint64_t hash) {
    const wk_rope *rope = wk_rope_at(world, ref);
    const wk_rope_node *nodes = wk_rope_nodes(world, rope);
    for (uint32_t i = 0; i <= wk_rope_last(rope); i++) {
        hash = wk_hash_vector(wk_hash_vector(hash, wk_rope_drawn(world, rope, i)), nodes[i].motion);
        hash = wk_hash_float(wk_hash_float(hash, nodes[i].weight), nodes[i].link);
    }
    return wk_hash_fade(world, ref, wk_hash_float(hash, rope->length));
}

static void clear_rope(wake_world *world, wk_ref ref) {
    wk_rope *rope = wk_rope_at(world, ref);
    rope->started = rope->teleports = false;
    rope->tension = rope->wound = 0;
    resample_nodes(world, rope, NULL);
    follow_def(world, rope);
}

static void shift_rope(wake_world *world, wk_ref ref, wake_vec3 offset) {
    wk_rope *rope = wk_rope_at(world, ref);
    wk_shift(&rope->origin, offset);
    wk_shift(&rope->def.from, offset);
    wk_shift(&rope->def.to, offset);
    wk_rope_hold *holds = wk_rope_holds(world, rope);
    for (uint32_t i = 0; i <= wk_rope_last(rope); i++) {
        wk_shift(&holds[i].pin, offset);
        wk_shift(&holds[i].drawn, offset);
        wk_shift(&holds[i].trend.last, offset);
        holds[i].surface.offset -= wk_dot(holds[i].surface.normal, offset);
    }
}

static void move_rope(wake_world *world, wk_ref ref, wake_vec3 position) {
    wk_rope_at(world, ref)->def.from = position;
    wk_rope_lay_if_new(world, wk_rope_at(world, ref));
}

static void move_rope_end(wake_world *world, wk_ref ref, wake_vec3 position) {
    wk_rope_at(world, ref)->def.to = position;
    wk_rope_lay_if_new(world, wk_rope_at(world, ref));
}

static void cut_rope(wake_world *world, wk_ref ref) {
    wk_rope_at(world, ref)->teleports = true;
    wk_rope_at(world, ref)->was_drawn = false;
}

float wk_rope_lag(const wake_world *world, wk_ref ref) {
    const wk_clock *clock = wk_clock_of(world, ref);
    const int32_t rate = wk_rope_at(world, ref)->rate;
    const double phase = (double)(wk_rope_phase(clock->now, rate) % WK_TICKS_PER_SECOND) +
                         wk_clock_at(world, clock->leader)->remainder * rate;
    return (float)(1 - phase / WK_TICKS_PER_SECOND);
}

wake_vec3 wk_rope_drawn(const wake_world *world, const wk_rope *rope, uint32_t node) {
    const wk_rope_node *at = wk_rope_nodes(world, rope) + node;
    if (at->weight == 0) {
        return wk_rope_pin_of(world, rope, node);
    }
    return wk_confine(wk_add(rope->origin, wk_along(at->position, at->motion, -rope->lag)));
}

void wk_rope_note_drawn(const wake_world *world, wk_rope *rope) {
    wk_rope_hold *holds = wk_rope_holds(world, rope);
    for (uint32_t i = 0; i <= wk_rope_last(rope); i++) {
        const wake_vec3 drawn = wk_rope_drawn(world, rope, i);
        holds[i].drawn_motion = rope->was_drawn ? wk_sub(drawn, holds[i].drawn) : wk_zero();
        holds[i].drawn = drawn;
    }
    rope->was_drawn = true;
}

static void trace_rope(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const wk_rope *rope = wk_rope_at(world, ref);
    const wk_rope_node *nodes = wk_rope_nodes(world, rope);
    const uint32_t last = wk_rope_last(rope);
    wk_path *path = rope->def.emitting ? wk_trace_begin(tracer, last + 1) : NULL;
    if (!path) {
        return;
    }
    for (uint32_t i = 0; i <= last; i++) {
        wk_trace_point(path, wk_rope_drawn(world, rope, i));
        if (nodes[i].link == 0) {
            wk_path_end_piece(path);
        }
    }
    for (uint32_t i = 0; wk_trace_motion(tracer, path) && i <= last; i++) {
        wk_path_set_vec(path, WK_MOTION, i, wk_rope_holds(world, rope)[i].drawn_motion);
    }
    path->traits.tint = wk_faded(world, ref, rope->def.tint);
    path->traits.noise_seed = rope->def.noise_seed;
    path->traits.width_scale = rope->def.width_scale;
}

static wake_vec3 rope_start(const wake_world *world, wk_ref ref) {
    return wk_rope_drawn(world, wk_rope_at(world, ref), 0);
}

static wake_vec3 rope_center(const wake_world *world, wk_ref ref) {
    const wk_rope *rope = wk_rope_at(world, ref);
    const wk_rope_node *nodes = wk_rope_nodes(world, rope);
    const wake_vec3 ends = wk_mix(nodes[0].position, nodes[wk_rope_last(rope)].position, 0.5f);
    return wk_add(rope->origin, wk_mix(ends, nodes[wk_rope_last(rope) / 2].position, 0.5f));
}

static wk_extent rope_extent(const wake_world *world, wk_ref ref) {
    const wk_rope *rope = wk_rope_at(world, ref);
    wake_box box = wk_box_empty();
    for (uint32_t i = 0; i <= wk_rope_last(rope); i++) {
        wk_box_add(&box, wk_rope_drawn(world, rope, i));
    }
    wk_extent extent = {wk_sphere_around(&box), rope->def.width_scale};
    return extent;
}

static wake_vec3 rope_end(wake_world *world, wk_ref ref, float dt) {
    wake_rope_node node = {sizeof node};
    (void)wake_rope_get_node(world, wk_id_of(world, ref), WAKE_ROPE_END, &node);
    return wk_confine(wk_along(node.position, node.velocity, dt));
}

const wk_kind wk_rope_kind = {
    {sizeof(wk_fade), sizeof(wk_rope), adopt_rope, NULL, list_rope_blocks},
    {move_rope, move_rope_end, shift_rope, cut_rope, clear_rope, NULL, retire_rope},
    {wk_ropes_prepare_step, wk_ropes_step, wk_has_faded_out, hash_rope},
    {WK_CENTER_LINE, trace_rope, NULL, rope_start, rope_center, rope_extent, NULL, rope_end}};

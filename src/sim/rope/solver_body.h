// The rope solver's loops. Included once for each instruction set.
// Only exact operations, and no lane's result may depend on what the other lanes hold.
// Corrections are first-order in the stretch, which needs no square root; a substep's
// stretch is tiny. Each sweep is a loop of its own, since short chains overlap best.

#define vf_node WK_ISA(node)
#define vf_tether WK_ISA(tether)

typedef struct vf_node {
    v3 position, motion;
    vf weight, link;
} vf_node;

typedef struct vf_tether {
    v3 anchor;
    vf reach;
} vf_tether;

#ifndef WK_UNTETHERED
#define WK_UNTETHERED 1e18f
#define WK_NEXT_TO_NOTHING 1e-25f
#endif

WK_VECTOR float *WK_ISA(rows_at)(float *rows, size_t node) {
    return rows + node * WK_ROPE_ROWS * WK_LANES;
}

// In a flat batch nothing reads or stores z, so the compiler drops the work on it.
WK_VECTOR void WK_ISA(put_rows)(float *rows, v3 a, bool flat) {
    vf_store(rows, a.x);
    vf_store(rows + WK_LANES, a.y);
    if (!flat) {
        vf_store(rows + 2 * (size_t)WK_LANES, a.z);
    }
}

WK_VECTOR vf WK_ISA(square_of)(v3 a, bool flat) {
    return flat ? vf_add(vf_mul(a.x, a.x), vf_mul(a.y, a.y)) : v3_dot(a, a);
}

WK_VECTOR vf_node WK_ISA(read_node)(float *rows, size_t i) {
    const float *at = WK_ISA(rows_at)(rows, i);
    vf_node node = {v3_load(at + WK_ROW_POSITION * WK_LANES, WK_LANES),
                    v3_load(at + WK_ROW_MOTION * WK_LANES, WK_LANES),
                    vf_load(at + WK_ROW_WEIGHT * WK_LANES), vf_load(at + WK_ROW_LINK * WK_LANES)};
    return node;
}

WK_VECTOR void WK_ISA(write_node)(float *rows, size_t i, const vf_node *node, bool flat) {
    float *at = WK_ISA(rows_at)(rows, i);
    WK_ISA(put_rows)(at + WK_ROW_POSITION * WK_LANES, node->position, flat);
    WK_ISA(put_rows)(at + WK_ROW_MOTION * WK_LANES, node->motion, flat);
}

WK_VECTOR void WK_ISA(nudge)(vf_node *node, v3 change) {
    node->position = v3_add(node->position, change);
    node->motion = v3_add(node->motion, change);
}

/// A pinned node keeps its motion, which carries it to its pin.
WK_VECTOR vf_node WK_ISA(moved_node)(float *rows, size_t i, vf keep, v3 fall, bool may_be_pinned) {
    vf_node node = WK_ISA(read_node)(rows, i);
    v3 falling = v3_add(v3_scale(node.motion, keep), fall);
    node.motion =
        may_be_pinned ? v3_select(vf_less(vf_set(0), node.weight), falling, node.motion) : falling;
    node.position = v3_add(node.position, node.motion);
    return node;
}

/// Returns what it did to b, times b's mass.
WK_VECTOR v3 WK_ISA(correct_link)(vf_node *a, vf_node *b, vf rest_squared, bool flat,
                                  bool irregular) {
    v3 apart = v3_sub(a->position, b->position);
    vf squared = WK_ISA(square_of)(apart, flat), weights = vf_add(a->weight, b->weight);
    vf excess = vf_sub(squared, rest_squared);
    vf share = vf_div(irregular ? vf_mul(excess, a->link) : excess,
                      vf_mul(vf_add(squared, rest_squared), weights));
    v3 pull = v3_scale(apart, irregular ? vf_select(vf_less(vf_set(0), weights), share, vf_set(0))
                                        : share);
    v3 back = v3_scale(pull, a->weight);
    a->position = v3_sub(a->position, back);
    a->motion = v3_sub(a->motion, back);
    WK_ISA(nudge)(b, v3_scale(pull, b->weight));
    return pull;
}

/// Moves the nodes and corrects the even links. Returns the last one's pull.
WK_VECTOR v3 WK_ISA(sweep_even)(const wk_rope_batch *batch, vf rest_squared, bool flat,
                                bool irregular) {
    const v3 fall = v3_load(batch->fall[0], WK_MAX_LANES);
    const vf keep = vf_load(batch->keep);
    const size_t count = batch->node_count;
    float *rows = batch->rows;
    vf_node a = WK_ISA(moved_node)(rows, 0, keep, fall, true);
    for (size_t i = 1;; i += 2) {
        vf_node b = WK_ISA(moved_node)(rows, i, keep, fall, irregular);
        v3 pull = WK_ISA(correct_link)(&a, &b, rest_squared, flat, irregular);
        WK_ISA(write_node)(rows, i - 1, &a, flat);
        WK_ISA(write_node)(rows, i, &b, flat);
        if (i + 1 == count) {
            return pull;
        }
        a = WK_ISA(moved_node)(rows, i + 1, keep, fall, irregular);
        if (i + 2 == count) {
            WK_ISA(write_node)(rows, i + 1, &a, flat);
            return pull;
        }
    }
}

WK_VECTOR v3 WK_ISA(sweep_odd)(const wk_rope_batch *batch, vf rest_squared, bool flat,
                               bool irregular) {
    float *rows = batch->rows;
    v3 pull = {vf_set(0), vf_set(0), vf_set(0)};
    for (size_t i = 1, count = batch->node_count; i + 1 < count; i += 2) {
        vf_node a = WK_ISA(read_node)(rows, i), b = WK_ISA(read_node)(rows, i + 1);
        pull = WK_ISA(correct_link)(&a, &b, rest_squared, flat, irregular);
        WK_ISA(write_node)(rows, i, &a, flat);
        WK_ISA(write_node)(rows, i + 1, &b, flat);
    }
    return pull;
}

WK_VECTOR vf_tether WK_ISA(no_tether)(void) {
    vf_tether tether = {{vf_set(0), vf_set(0), vf_set(0)}, vf_set(WK_UNTETHERED)};
    return tether;
}

WK_VECTOR void WK_ISA(extend_tether)(vf_tether *tether, vf link, vf rest) {
    tether->reach =
        vf_select(vf_less(vf_set(0), link), vf_add(tether->reach, rest), vf_set(WK_UNTETHERED));
}

WK_VECTOR void WK_ISA(anchor_if_pinned)(vf_tether *tether, const vf_node *node) {
    vm loose = vf_less(vf_set(0), node->weight);
    tether->anchor = v3_select(loose, tether->anchor, node->position);
    tether->reach = vf_select(loose, tether->reach, vf_set(0));
}

/// Draws a node toward the anchor if it is out of reach, and returns how far.
WK_VECTOR v3 WK_ISA(hold_within_reach)(float *rows, size_t i, vf_node node, const vf_tether *tether,
                                       bool flat) {
    v3 back = v3_sub(tether->anchor, node.position);
    vf squared = WK_ISA(square_of)(back, flat),
       reach_squared = vf_mul(tether->reach, tether->reach);
    vf excess = vf_max(vf_sub(squared, reach_squared), vf_set(0));
    v3 moved = v3_scale(
        back, vf_div(excess, vf_max(vf_add(squared, squared), vf_set(WK_NEXT_TO_NOTHING))));
    WK_ISA(nudge)(&node, moved);
    WK_ISA(write_node)(rows, i, &node, flat);
    return moved;
}

WK_VECTOR v3 WK_ISA(times_mass)(v3 moved, const wk_rope_batch *batch, size_t node) {
    vf weight = WK_ISA(read_node)(batch->rows, node).weight;
    return v3_scale(moved,
                    vf_select(vf_less(vf_set(0), weight), vf_div(vf_set(1), weight), vf_set(0)));
}

/// Returns the pull on the last node.
WK_VECTOR v3 WK_ISA(sweep_from_start)(const wk_rope_batch *batch, vf rest, bool flat,
                                      bool irregular) {
    float *rows = batch->rows;
    vf_tether tether = WK_ISA(no_tether)();
    v3 moved = tether.anchor;
    vf_node node = WK_ISA(read_node)(rows, 0);
    WK_ISA(anchor_if_pinned)(&tether, &node);
    for (size_t i = 1, count = batch->node_count; i < count; i++) {
        const vf link = node.link;
        node = WK_ISA(read_node)(rows, i);
        if (irregular) {
            WK_ISA(extend_tether)(&tether, link, rest);
            WK_ISA(anchor_if_pinned)(&tether, &node);
        } else {
            tether.reach = vf_add(tether.reach, rest);
        }
        moved = WK_ISA(hold_within_reach)(rows, i, node, &tether, flat);
    }
    return WK_ISA(times_mass)(moved, batch, batch->node_count - 1);
}

/// Returns the pull on the last node, which is none unless it is a pin.
WK_VECTOR v3 WK_ISA(sweep_from_end)(const wk_rope_batch *batch, vf rest, bool flat) {
    const size_t count = batch->node_count;
    float *rows = batch->rows;
    vf_tether tether = WK_ISA(no_tether)();
    v3 drawn_in = tether.anchor;
    vf on_last = vf_set(1); // 0 once an inner pin has taken over
    for (size_t i = count; i-- > 0;) {
        vf_node node = WK_ISA(read_node)(rows, i);
        WK_ISA(extend_tether)(&tether, node.link, rest);
        if (i + 1 < count) {
            on_last = vf_select(vf_less(vf_set(0), node.weight), on_last, vf_set(0));
        }
        WK_ISA(anchor_if_pinned)(&tether, &node);
        drawn_in = v3_sub(
            drawn_in, v3_scale(WK_ISA(hold_within_reach)(rows, i, node, &tether, flat), on_last));
    }
    return WK_ISA(times_mass)(drawn_in, batch, count - 2);
}

WK_VECTOR void WK_ISA(solve)(wk_rope_batch *batch, bool flat, bool irregular) {
    vf rest = vf_add(vf_load(batch->rest), vf_load(batch->rest_change));
    vf rest_squared = vf_max(vf_mul(rest, rest), vf_set(WK_NEXT_TO_NOTHING));
    vf_store(batch->rest, rest);
    v3 even = WK_ISA(sweep_even)(batch, rest_squared, flat, irregular);
    v3 odd = WK_ISA(sweep_odd)(batch, rest_squared, flat, irregular);
    v3 pull = v3_add(v3_load(batch->pull[0], WK_MAX_LANES), batch->node_count % 2 ? odd : even);
    pull = v3_add(pull, WK_ISA(sweep_from_start)(batch, rest, flat, irregular));
    if (irregular) {
        pull = v3_add(pull, WK_ISA(sweep_from_end)(batch, rest, flat));
    }
    vf_store(batch->pull[0], pull.x);
    vf_store(batch->pull[1], pull.y);
    if (!flat) {
        vf_store(batch->pull[2], pull.z);
    }
}

WK_TARGET static void WK_ISA(substep)(wk_rope_batch *batch) {
    if (batch->flat && !batch->irregular) {
        WK_ISA(solve)(batch, true, false);
    } else if (batch->flat) {
        WK_ISA(solve)(batch, true, true);
    } else if (!batch->irregular) {
        WK_ISA(solve)(batch, false, false);
    } else {
        WK_ISA(solve)(batch, false, true);
    }
}

// A node is two records of four floats. Each node is transposed two nodes after it is copied, so
// that the loads do not stall on the stores.
WK_TARGET static void WK_ISA(load_ropes)(wk_rope_batch *batch) {
    const size_t count = batch->node_count, half = 4 * (size_t)WK_LANES, lag = 2;
    float *rows = batch->rows;
    vf weakest = vf_set(1);
    for (size_t i = 0; i < count + lag; i++) {
        if (i < count) {
            float *to = WK_ISA(rows_at)(rows, i);
            WK_UNROLL
            for (size_t lane = 0; lane < WK_LANES; lane++) {
                const char *node = (const char *)(batch->nodes[lane] + i);
                memcpy(to + 4 * lane, node, 16);
                memcpy(to + half + 4 * lane, node + 16, 16);
            }
        }
        if (i >= lag) {
            float *at = WK_ISA(rows_at)(rows, i - lag);
            vf columns[WK_ROPE_ROWS];
            vf_load_records(at, columns);
            vf_load_records(at + half, columns + 4);
            WK_UNROLL
            for (size_t row = 0; row < WK_ROPE_ROWS; row++) {
                vf_store(at + row * WK_LANES, columns[row]);
            }
            weakest = i + 1 < count + lag ? vf_min(weakest, columns[WK_ROW_LINK]) : weakest;
        }
    }
    batch->irregular |= vm_bits(vf_less(weakest, vf_set(1))) != 0;
}

WK_TARGET static void WK_ISA(save_ropes)(const wk_rope_batch *batch, uint32_t ropes) {
    const size_t records = 2 * (size_t)batch->node_count, record_rows = 4 * (size_t)WK_LANES;
    for (float *rows = batch->rows; rows < batch->rows + records * record_rows;
         rows += record_rows) {
        vf columns[4];
        WK_UNROLL
        for (size_t c = 0; c < 4;
             c++) { // adding 0 turns -0 into 0, the one thing that another lane could change
            columns[c] = vf_add(vf_load(rows + c * WK_LANES), vf_set(0));
        }
        vf_store_records(rows, columns, 4);
    }
    for (size_t lane = 0; lane < ropes; lane++) {
        wk_rope_node *node = batch->nodes[lane];
        for (const float *from = batch->rows + 4 * lane, *end = from + records * record_rows;
             from < end; from += 2 * record_rows, node++) {
            memcpy(node, from, 16);
            memcpy((char *)node + 16, from + record_rows, 16);
        }
    }
}

static const wk_rope_solver WK_ISA(rope_solver) = {WK_LANES, WK_ISA(load_ropes), WK_ISA(substep),
                                                   WK_ISA(save_ropes)};

// The rope solver's loops. Included once for each instruction set.
// Only exact operations, and no lane's result may depend on what the other lanes hold.

#define vf_node WK_ISA(node)
#define vf_tether WK_ISA(tether)

typedef struct vf_node {
    v3 position, motion;
    v3 unbound; ///< where it would be with no constraints
    vf weight, link;
} vf_node;

typedef struct vf_tether {
    v3 anchor;
    vf reach;
} vf_tether;

WK_VECTOR float *WK_ISA(row_at)(const wk_rope_batch *batch, uint32_t node, size_t row) {
    return batch->rows + ((size_t)node * WK_ROPE_ROWS + row) * WK_LANES;
}

// In a flat batch nothing reads or stores z, so the compiler drops the work on it.
WK_VECTOR void WK_ISA(put_rows)(float *rows, v3 a, bool flat) {
    vf_store(rows, a.x);
    vf_store(rows + WK_LANES, a.y);
    if (!flat) {
        vf_store(rows + 2 * (size_t)WK_LANES, a.z);
    }
}

WK_VECTOR vf WK_ISA(span_of)(v3 a, bool flat) {
    return vf_sqrt(flat ? vf_add(vf_mul(a.x, a.x), vf_mul(a.y, a.y)) : v3_dot(a, a));
}

WK_VECTOR vf_node WK_ISA(read_node)(const wk_rope_batch *batch, uint32_t i) {
    vf_node node;
    node.unbound = node.position = v3_load(WK_ISA(row_at)(batch, i, WK_ROW_POSITION), WK_LANES);
    node.motion = v3_load(WK_ISA(row_at)(batch, i, WK_ROW_MOTION), WK_LANES);
    node.weight = vf_load(WK_ISA(row_at)(batch, i, WK_ROW_WEIGHT));
    node.link = vf_load(WK_ISA(row_at)(batch, i, WK_ROW_LINK));
    return node;
}

WK_VECTOR void WK_ISA(write_node)(const wk_rope_batch *batch, uint32_t i, const vf_node *node,
                                  bool flat) {
    WK_ISA(put_rows)(WK_ISA(row_at)(batch, i, WK_ROW_POSITION), node->position, flat);
    WK_ISA(put_rows)
    (WK_ISA(row_at)(batch, i, WK_ROW_MOTION),
     v3_add(node->motion, v3_sub(node->position, node->unbound)), flat);
}

/// A pinned node keeps its motion, which carries it to its pin.
WK_VECTOR vf_node WK_ISA(moved_node)(const wk_rope_batch *batch, uint32_t i) {
    vf_node node = WK_ISA(read_node)(batch, i);
    v3 falling =
        v3_add(v3_scale(node.motion, vf_load(batch->keep)), v3_load(batch->fall[0], WK_MAX_LANES));
    node.motion = v3_select(vf_less(vf_set(0), node.weight), falling, node.motion);
    node.unbound = node.position = v3_add(node.position, node.motion);
    return node;
}

/// Returns what it did to b, times b's mass.
WK_VECTOR v3 WK_ISA(correct_link)(vf_node *a, vf_node *b, vf rest, bool flat) {
    v3 apart = v3_sub(a->position, b->position);
    vf span = WK_ISA(span_of)(apart, flat), give = vf_mul(span, vf_add(a->weight, b->weight));
    vf share = vf_select(vf_less(vf_set(1e-20f), give),
                         vf_div(vf_mul(vf_sub(span, rest), a->link), give), vf_set(0));
    v3 pull = v3_scale(apart, share);
    a->position = v3_sub(a->position, v3_scale(pull, a->weight));
    b->position = v3_add(b->position, v3_scale(pull, b->weight));
    return pull;
}

/// Brings a node within reach of the last pin passed, and returns how far it moved.
WK_VECTOR v3 WK_ISA(hold_within_reach)(vf_tether *tether, vf_node *node, bool flat) {
    vm loose = vf_less(vf_set(0), node->weight);
    tether->anchor = v3_select(loose, tether->anchor, node->position);
    tether->reach = vf_select(loose, tether->reach, vf_set(0));
    v3 back = v3_sub(tether->anchor, node->position);
    vf span = vf_add(WK_ISA(span_of)(back, flat), vf_set(1e-20f));
    v3 moved = v3_scale(back, vf_div(vf_max(vf_sub(span, tether->reach), vf_set(0)), span));
    node->position = v3_add(node->position, moved);
    return moved;
}

WK_VECTOR vf_tether WK_ISA(no_tether)(void) {
    vf_tether tether = {{vf_set(0), vf_set(0), vf_set(0)}, vf_set(1e30f)};
    return tether;
}

WK_VECTOR void WK_ISA(pay_out)(vf_tether *tether, vf link, vf rest) {
    tether->reach = vf_select(vf_less(vf_set(0), link), vf_add(tether->reach, rest), vf_set(1e30f));
}

WK_VECTOR v3 WK_ISA(settle_node)(const wk_rope_batch *batch, uint32_t i, vf_node *node,
                                 vf_tether *tether, vf rest, bool flat) {
    v3 moved = WK_ISA(hold_within_reach)(tether, node, flat);
    WK_ISA(pay_out)(tether, node->link, rest);
    WK_ISA(write_node)(batch, i, node, flat);
    return moved;
}

WK_VECTOR v3 WK_ISA(times_mass)(v3 moved, vf weight) {
    return v3_scale(moved,
                    vf_select(vf_less(vf_set(0), weight), vf_div(vf_set(1), weight), vf_set(0)));
}

/// One sweep does it all: an odd link needs only the even links on either side of it.
WK_VECTOR v3 WK_ISA(sweep_from_start)(const wk_rope_batch *batch, vf rest, bool flat) {
    const uint32_t count = batch->node_count;
    vf_tether tether = WK_ISA(no_tether)();
    vf_node even = WK_ISA(moved_node)(batch, 0), odd = WK_ISA(moved_node)(batch, 1);
    v3 pull = WK_ISA(correct_link)(&even, &odd, rest, flat);
    WK_ISA(settle_node)(batch, 0, &even, &tether, rest, flat);
    uint32_t i = 2;
    for (; i + 1 < count; i += 2) {
        vf_node next = WK_ISA(moved_node)(batch, i + 1);
        even = WK_ISA(moved_node)(batch, i);
        pull = WK_ISA(correct_link)(&even, &next, rest, flat);
        WK_ISA(correct_link)(&odd, &even, rest, flat);
        WK_ISA(settle_node)(batch, i - 1, &odd, &tether, rest, flat);
        WK_ISA(settle_node)(batch, i, &even, &tether, rest, flat);
        odd = next;
    }
    if (i < count) {
        even = WK_ISA(moved_node)(batch, i);
        pull = WK_ISA(correct_link)(&odd, &even, rest, flat);
        WK_ISA(settle_node)(batch, i - 1, &odd, &tether, rest, flat);
        odd = even;
    }
    return v3_add(
        pull, WK_ISA(times_mass)(WK_ISA(settle_node)(batch, count - 1, &odd, &tether, rest, flat),
                                 odd.weight));
}

/// Returns the pull on the last node, which is none unless it is a pin.
WK_VECTOR v3 WK_ISA(sweep_from_end)(const wk_rope_batch *batch, vf rest, bool flat) {
    vf_tether tether = WK_ISA(no_tether)();
    v3 drawn_in = tether.anchor;
    vf weight = vf_load(WK_ISA(row_at)(batch, batch->node_count - 2, WK_ROW_WEIGHT));
    vf on_last = vf_set(1); // 0 once an inner pin has taken over
    for (uint32_t i = batch->node_count; i-- > 0;) {
        vf_node node = WK_ISA(read_node)(batch, i);
        WK_ISA(pay_out)(&tether, node.link, rest);
        if (i + 1 < batch->node_count) {
            on_last = vf_select(vf_less(vf_set(0), node.weight), on_last, vf_set(0));
        }
        drawn_in =
            v3_sub(drawn_in, v3_scale(WK_ISA(hold_within_reach)(&tether, &node, flat), on_last));
        WK_ISA(write_node)(batch, i, &node, flat);
    }
    return WK_ISA(times_mass)(drawn_in, weight);
}

WK_VECTOR void WK_ISA(solve)(wk_rope_batch *batch, bool flat) {
    vf rest = vf_add(vf_load(batch->rest), vf_load(batch->rest_change));
    vf_store(batch->rest, rest);
    v3 pull =
        v3_add(v3_load(batch->pull[0], WK_MAX_LANES), WK_ISA(sweep_from_start)(batch, rest, flat));
    if (batch->pinned_beyond) {
        pull = v3_add(pull, WK_ISA(sweep_from_end)(batch, rest, flat));
    }
    vf_store(batch->pull[0], pull.x);
    vf_store(batch->pull[1], pull.y);
    if (!flat) {
        vf_store(batch->pull[2], pull.z);
    }
}

WK_TARGET static void WK_ISA(substep)(wk_rope_batch *batch) {
    if (batch->flat) {
        WK_ISA(solve)(batch, true);
    } else {
        WK_ISA(solve)(batch, false);
    }
}

// A node is two records of four floats. The records lie in the rows' own memory
// while they are turned, and the two loops keep each store well ahead of its load.
WK_TARGET static void WK_ISA(load_ropes)(wk_rope_batch *batch) {
    const size_t records = 2 * (size_t)batch->node_count, record_rows = 4 * (size_t)WK_LANES;
    for (size_t lane = 0; lane < WK_LANES; lane++) {
        const char *nodes = (const char *)batch->nodes[lane];
        for (size_t i = 0; i < records; i++) {
            memcpy(batch->rows + i * record_rows + 4 * lane, nodes + 16 * i, 16);
        }
    }
    for (float *rows = batch->rows; rows < batch->rows + records * record_rows;
         rows += record_rows) {
        vf columns[4];
        vf_load_records(rows, columns);
        WK_UNROLL
        for (size_t c = 0; c < 4; c++) {
            vf_store(rows + c * WK_LANES, columns[c]);
        }
    }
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
        char *nodes = (char *)batch->nodes[lane];
        for (size_t i = 0; i < records; i++) {
            memcpy(nodes + 16 * i, batch->rows + i * record_rows + 4 * lane, 16);
        }
    }
}

static const wk_rope_solver WK_ISA(rope_solver) = {WK_LANES, WK_ISA(load_ropes), WK_ISA(substep),
                                                   WK_ISA(save_ropes)};

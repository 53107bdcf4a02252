// Runs expand and pack over a stroke's rows. Included once for each instruction set.

WK_KERNEL void WK_ISA(expand_block)(const wk_stroke *stroke, const wk_packer *packer,
                                    const float *at, uint32_t count,
                                    const wk_vertex_target *target) {
    vf_box box = WK_ISA(load_box)(target->bounds);
    const bool rail_colors = packer->per_rail >> WK_VALUE_COLOR & 1,
               free_arms = packer->per_rail >> WK_VALUE_U & 1;
    if (stroke->shape == WK_SHAPE_TUBE) {
        WK_ISA(expand_tube)(stroke, packer, at, count, target->block, &box);
    } else if (stroke->rows->traits.particles) {
        WK_ISA(expand_particles)(stroke, at, count, target->block, &box);
    } else if (stroke->shape == WK_SHAPE_SPRITE) {
        WK_ISA(expand_sprites)(stroke, at, count, target->block, &box);
    } else if (stroke->rails > 2 || rail_colors) {
        WK_ISA(expand_flat)(stroke, at, count, target->block, &box, 0, rail_colors, free_arms);
    } else if (free_arms) {
        WK_ISA(expand_flat)(stroke, at, count, target->block, &box, 2, false, true);
    } else {
        WK_ISA(expand_flat)(stroke, at, count, target->block, &box, 2, false, false);
    }
    WK_ISA(store_box)(target->bounds, &box);
}

WK_KERNEL void WK_ISA(write_vertices)(const wk_stroke *stroke, const wk_packer *packer,
                                      const wk_vertex_target *target) {
    const wk_layout *layout = stroke->plan->layout;
    const uint32_t rows = stroke->rows->count;
    for (uint32_t row = 0, count; row < rows; row += count) {
        // Leave at least one whole vector of rows for the last block, since that packs faster.
        count = rows - row;
        count = count <= WK_BLOCK_ROWS             ? count
                : count < WK_BLOCK_ROWS + WK_LANES ? WK_BLOCK_ROWS - WK_LANES
                                                   : WK_BLOCK_ROWS;
        WK_ISA(expand_block)(stroke, packer, stroke->rows->data + row, count, target);
        if (wk_layout_wants(layout, WK_VALUE_PREVIOUS)) {
            WK_ISA(expand_previous)(stroke, stroke->rows->data + row, count, target->block);
        }
        WK_ISA(encode)(layout, packer, target->block, count);
        const uint32_t *sources = packer->sources;
        const size_t vertex = target->first_vertex + (size_t)row * stroke->rails;
        for (const wk_span *span = packer->spans; span < packer->spans + packer->span_count;
             sources += span++->count) {
            float *to = (float *)target->buffers[span->buffer] +
                        vertex * (layout->def.strides[span->buffer] / 4) + span->first;
            WK_ISA(pack_span)(to, target->block, sources, span, count);
        }
    }
}

// Expand: the arms of blades. Included once for each instruction set.

/// Turns each pair of base and tip into a point on the centre line and an arm toward the tip.
WK_VECTOR void WK_ISA(center_blade)(const wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    const float anchor = 0.5f * (float)rows->traits.blade->taper;
    // A glow spreads evenly about the tapered blade.
    const vf to_factor =
        vf_set(stroke->pass->is_glow ? wk_ratio(2, stroke->plan->style->def.glow_width) : 2);
    float *at = rows->data;
    for (const float *end = at + rows->count; at < end; at += WK_LANES) {
        const v3 base = v3_load(at + WK_BASE * stride, stride),
                 reach = v3_sub(v3_load(at, stride), base);
        const vf half_width = vf_load(at + WK_HALF_WIDTH * stride), length = v3_length(reach);
        const vf factor = vf_min(vf_mul(half_width, to_factor), vf_set(1e12f));
        v3_store(at, stride,
                 v3_along(base, reach, vf_mad(factor, vf_set(0.5f - anchor), vf_set(anchor))));
        v3_store(at + WK_ARM * stride, stride, v3_scale(reach, vf_ratio(vf_set(1), length)));
        vf_store(at + WK_HALF_WIDTH * stride, vf_mul(half_width, length));
    }
    rows->channels = (rows->channels & ~WK_BITS3(WK_BASE)) | WK_BITS3(WK_ARM) | WK_BIT(WK_PIVOT);
}

// Adds rails between the edges, for two reasons. Ribs that cross make bow ties, whose triangles
// overlap unless a rail runs through the crossings. And a quad that both turns and narrows bends a
// texture at its diagonal, by an error that falls with the square of the strips across it.
WK_KERNEL void WK_ISA(blade_arms)(wk_stroke *stroke) {
    const uint32_t most_strips = 7;
    const wk_path *rows = stroke->rows;
    const size_t stride = rows->stride;
    const bool patterned =
        stroke->plan->textured || stroke->plan->style->def.profile != WAKE_PROFILE_FLAT;
    const float unseen = wk_max(stroke->plan->camera->smoothing_pixels, 0.25f);
    uint32_t crosses = 0, strips = 1;
    WK_ISA(center_blade)(stroke);
    for (uint32_t i = 0, count = rows->count; i < count; i += WK_LANES) {
        float *at = rows->data + i;
        const uint32_t breaks = wk_breaks_at(rows, i), live = vf_live(count - i);
        const v3 center = v3_load(at, stride), before = WK_ISA(before_or_own)(at, stride, breaks);
        const v3 step = WK_ISA(change_across)(at, stride, breaks);
        const v3 turn = WK_ISA(change_across)(at + WK_ARM * stride, stride, breaks);
        const vf turn_squared = v3_dot(turn, turn),
                 half_width = vf_load(at + WK_HALF_WIDTH * stride);
        // The ribs on either side cross this far from the point halfway between their centres.
        const vf crossing =
            vf_select(vf_less(vf_set(1e-10f), turn_squared),
                      vf_div(vf_negate(v3_dot(step, turn)), turn_squared), vf_set(1e30f));
        const vf pivot =
            vf_add(crossing, v3_dot(v3_along(v3_sub(before, center), step, vf_set(0.5f)),
                                    v3_load(at + WK_ARM * stride, stride)));
        vf_store(at + WK_PIVOT * stride, pivot);
        crosses |= vf_less_bits(vf_abs(pivot), vf_mul(half_width, vf_set(0.98f))) & live;
        if (patterned) {
            const vf narrowing = WK_ISA(change_after)(at + WK_HALF_WIDTH * stride);
            const vf fanning = vf_min(
                vf_mul(half_width, vf_sqrt(vf_ratio(turn_squared, v3_dot(step, step)))), vf_set(1));
            const vf error = vf_mul(narrowing, fanning), pixel = vf_load(at + WK_PIXEL * stride);
            while (strips < most_strips &&
                   (vf_less_bits(vf_mul(pixel, vf_set(unseen * (float)(strips * strips))), error) &
                    ~(breaks >> 1) & live)) {
                strips++;
            }
        }
    }
    stroke->pivot_rails = strips > 1 ? strips : crosses != 0;
}

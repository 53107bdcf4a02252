// Shade and expand: the quads of particles. Included once for each instruction set.

#define vf_turn WK_ISA(turn)

/// From a sprite's right toward its bottom.
typedef struct vf_turn {
    vf cosine, sine;
} vf_turn;

/// From 0 up to 1.
WK_VECTOR vf WK_ISA(random_in)(vf bits, int32_t first, int32_t count) {
    return vf_mul(vi_to_float(vi_and(vi_shift_right(bits, first), vi_set((1u << count) - 1))),
                  vf_set(1.0f / (float)(1u << count)));
}

WK_VECTOR vf WK_ISA(whole_part)(vf value) {
    return vi_to_float(vi_truncate(vf_clamp(value, 0, 1e9f)));
}

WK_VECTOR vf_turn WK_ISA(both_turns)(vf_turn a, vf_turn b) {
    const vf_turn sum = {vf_sub(vf_mul(a.cosine, b.cosine), vf_mul(a.sine, b.sine)),
                         vf_mad(a.sine, b.cosine, vf_mul(a.cosine, b.sine))};
    return sum;
}

/// By a share of half a turn, from -1 to 1.
WK_VECTOR vf_turn WK_ISA(turn_by)(vf share) {
    const vf sine = WK_ISA(quarter_sine)(share),
             cosine = WK_ISA(quarter_sine)(vf_sub(vf_set(1), vf_abs(share)));
    const vf_turn half = {cosine, sine};
    return WK_ISA(both_turns)(half, half);
}

/// The way that a particle is seen to move in its own plane. Returns its speed there.
WK_VECTOR vf WK_ISA(heading_of)(const wk_plan *plan, const float *at, size_t stride,
                                vf_turn *heading) {
    const wake_vec3 *axes = plan->particle_axes;
    v3 velocity = v3_load(at + WK_PARTICLE_VELOCITY * stride, stride);
    const vf whole_speed = v3_length(velocity);
    if (plan->perspective != 0) { // what flies straight at the eye does not move on screen
        const v3 to_eye = WK_ISA(toward)(plan->eye, 1, v3_load(at, stride)),
                 back = v3_set(wk_scale(plan->camera->forward, -1));
        velocity = v3_sub(velocity,
                          v3_scale(to_eye, vf_ratio(v3_dot(velocity, back), v3_dot(to_eye, back))));
    }
    const vf x = v3_dot(velocity, v3_set(axes[0])), y = v3_dot(velocity, v3_set(axes[1]));
    const vf speed = vf_sqrt(vf_min(vf_mad(x, x, vf_mul(y, y)), vf_set(1e36f))),
             scale = vf_ratio(vf_set(1), speed);
    heading->cosine =
        vf_select(vf_less(vf_set(0), scale), vf_clamp(vf_mul(x, scale), -1, 1), vf_set(1));
    heading->sine = vf_clamp(vf_mul(y, scale), -1, 1);
    return vf_min(speed, whole_speed);
}

WK_VECTOR void WK_ISA(find_frame)(const wake_particles_def *def, vf along, vf age, vf bits,
                                  vf *rect) {
    const wk_frames frames = wk_frames_of(def);
    const vf count = vf_set(frames.columns * frames.rows), half = vf_set(0.5f);
    vf frame = WK_ISA(whole_part)(def->flipbook_rate > 0 ? vf_mul(age, vf_set(def->flipbook_rate))
                                                         : vf_mul(along, count));
    if (def->flipbook_random) {
        frame = vf_add(
            frame, WK_ISA(whole_part)(vf_mul(WK_ISA(random_in)(bits, WK_BITS_FRAME, 8), count)));
    }
    frame = vf_sub(frame, vf_mul(WK_ISA(whole_part)(vf_div(vf_add(frame, half), count)), count));
    const vf row = WK_ISA(whole_part)(vf_div(vf_add(frame, half), vf_set(frames.columns)));
    rect[2] = vf_set(1 / frames.columns);
    rect[3] = vf_set(1 / frames.rows);
    rect[0] = vf_mul(vf_sub(frame, vf_mul(row, vf_set(frames.columns))), rect[2]);
    rect[1] = vf_mul(row, rect[3]);
}

/// A sprite under two pixels would blink as it passed between their centres. So it stays at that
/// size, and fades instead of shrinking. Returns the factor on its opacity.
WK_VECTOR vf WK_ISA(keep_visible)(vf *width, vf *length, vf pixel) {
    const vf least = vf_add(pixel, pixel), area = vf_mul(*width, *length);
    *width = vf_max(*width, least);
    *length = vf_max(*length, least);
    return vf_ratio(area, vf_mul(*width, *length));
}

WK_VECTOR void WK_ISA(expand_particles)(const wk_stroke *stroke, const float *at, uint32_t count,
                                        float *to, vf_box *box) {
    const wk_plan *plan = stroke->plan;
    const wake_particles_def *def = stroke->rows->traits.particles;
    const size_t stride = stroke->rows->stride;
    const vf_paint paint = WK_ISA(paint_of)(stroke);
    vf_widths widths = WK_ISA(widths_of)(stroke, false);
    widths.in_pixels = plan->style->def.width_unit == WAKE_WIDTH_PIXELS;
    const double turns = (double)def->rotation * wk_turns_per_degree(plan->space);
    const vf_turn shared = {vf_set(turns != 0 ? wk_cosine(turns) : 1),
                            vf_set(turns != 0 ? wk_sine(turns) : 0)};
    const v3 axes[2] = {v3_set(plan->particle_axes[0]), v3_set(plan->particle_axes[1])};
    const bool has_frames = def->flipbook.x >= 2 || def->flipbook.y >= 2;
    for (uint32_t i = 0; i < count; i += WK_LANES, at += WK_LANES, to += WK_LANES) {
        const vf bits = vf_load(at + WK_PARTICLE_BITS * stride), one = vf_set(1);
        const vf_width shaded = WK_ISA(width_at)(&widths, at, stride);
        vf width = vf_mul(shaded.half, vf_mad(WK_ISA(random_in)(bits, WK_BITS_SIZE, 6),
                                              vf_set(-2 * def->random), vf_set(2)));
        vf length = vf_mul(width, vf_set(def->aspect));
        vf_turn turn = shared;
        if (def->stretch > 0) {
            vf_turn heading;
            length = vf_mad(WK_ISA(heading_of)(plan, at, stride, &heading), vf_set(def->stretch),
                            length);
            turn = WK_ISA(both_turns)(turn, heading);
        }
        if (def->rotation_spread > 0) {
            const vf either_way =
                vf_mad(WK_ISA(random_in)(bits, WK_BITS_TURN, 6), vf_set(2), vf_set(-63.0f / 64));
            turn = WK_ISA(both_turns)(
                turn, WK_ISA(turn_by)(vf_mul(either_way, vf_set(def->rotation_spread / 180))));
        }
        vf_quad quad;
        WK_ISA(color_at)(&paint, at, stride, shaded.along, quad.color);
        const vf brightness = vf_mad(WK_ISA(random_in)(bits, WK_BITS_BRIGHTNESS, 5),
                                     vf_set(-0.5f * def->random), one);
        WK_UNROLL
        for (int32_t c = 0; c < 3; c++) {
            quad.color[c] = vf_mul(quad.color[c], brightness);
        }
        if (plan->layout->def.edge_margin > 0) {
            quad.color[3] =
                vf_mul(quad.color[3], WK_ISA(keep_visible)(&width, &length, shaded.pixel));
        }
        quad.right = v3_scale(v3_along(v3_scale(axes[0], turn.cosine), axes[1], turn.sine),
                              WK_ISA(only_live)(length, count - i));
        quad.down = v3_scale(
            v3_along(v3_scale(axes[1], turn.cosine), axes[0], vf_negate(turn.sine)), width);
        quad.top_left = v3_along(v3_load(at, stride), v3_add(quad.right, quad.down), vf_set(-0.5f));
        quad.rect[0] = quad.rect[1] = vf_set(0);
        quad.rect[2] = quad.rect[3] = one;
        if (has_frames) {
            WK_ISA(find_frame)(def, shaded.along, vf_load(at + WK_AGE * stride), bits, quad.rect);
        }
        quad.seed = vi_shift_left(bits, 16);
        WK_ISA(put_quad)(stroke, at, to, box, &quad);
    }
}

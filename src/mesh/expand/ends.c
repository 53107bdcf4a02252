// The ends of flat strokes: square and round caps, feathers and the edge margin.
#include "mesh/steps.h"

// The distance to the end, where a piece continues through the seam of a loop. It is not WK_NO_END,
// since a shader reads that at one end only as a round cap.
#define FAR_END 1e12f

static float outward_sign(wk_end end) {
    return end == WK_HEAD ? -1.0f : 1.0f;
}

// The unit vector out of an end, skipping a repeated point, which a stop leaves. Zero for a dot.
static wake_vec3 outward_tangent(const wk_path *rows, wk_piece piece, wk_end end) {
    const ptrdiff_t row = wk_end_row(piece, end), inward = end == WK_HEAD ? 1 : -1;
    const wake_vec3 point = wk_path_point(rows, row), next = wk_path_point(rows, row + inward);
    const bool repeats = wk_same(point, next) && piece.last - piece.first > 1;
    return wk_unit(wk_sub(point, repeats ? wk_path_point(rows, row + 2 * inward) : next));
}

// Returns the distance at which the end is cut.
static float extend_end(const wk_stroke *stroke, wk_piece piece, wk_end end, wake_vec3 outward,
                        float margin) {
    wk_path *rows = stroke->rows;
    const uint32_t row = wk_end_row(piece, end);
    const wake_vec3 point = wk_path_point(rows, row);
    const float sign = outward_sign(end);
    const float square =
        stroke->plan->cap == WAKE_CAP_SQUARE ? wk_channel_of(rows, WK_HALF_WIDTH)[row] : 0;
    const float extension = square + margin * wk_pixel_size(stroke->plan->camera, point);
    if (square > 0 && wk_is_zero(outward)) {
        const wake_vec3 facing = wk_facing_at(stroke->plan, point);
        outward = wk_scale(wk_unit(wk_cross(facing, wk_perpendicular(facing))), sign);
    }
    if (square > 0 &&
        stroke->shape == WK_SHAPE_RIBBON) { // its arm may have turned, to avoid a fold
        outward = wk_unit(wk_reject(outward, wk_path_vec(rows, WK_ARM, row)));
    }
    wk_path_set_vec(rows, WK_X, row, wk_along(point, outward, extension));
    if (wk_path_has(rows, WK_BASE)) {
        wk_path_set_vec(rows, WK_BASE, row,
                        wk_along(wk_path_vec(rows, WK_BASE, row), outward, extension));
    }
    if (wk_path_has(rows, WK_PIECE_DISTANCE)) {
        wk_channel_of(rows, WK_PIECE_DISTANCE)[row] += sign * extension;
    }
    if (wk_path_has(rows, WK_LAID)) {
        wk_channel_of(rows, WK_LAID)[row] -= sign * extension;
    }
    if (wk_path_has(rows, WK_U) && !(stroke->plan->steps & WK_STEP_TILES)) {
        const float gain = wk_path_has(rows, WK_U_GAIN) ? wk_channel_of(rows, WK_U_GAIN)[row]
                                                        : stroke->texturing.u_per_length;
        wk_channel_of(rows, WK_U)[row] += sign * extension * gain;
    }
    float *distance = wk_channel_of(rows, WK_DISTANCE) + row;
    const float cut = *distance + sign * square;
    *distance += sign * extension;
    return cut;
}

static void use_end_channels(wk_stroke *stroke) {
    const wk_source from_head = {WK_FROM_HEAD, 1, 0}, from_tail = {WK_FROM_TAIL, 1, 0};
    stroke->from_ends[WK_HEAD] = from_head;
    stroke->from_ends[WK_TAIL] = from_tail;
}

void wk_extend_ends(wk_workspace *work, wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const wk_layout *layout = stroke->plan->layout;
    const bool is_cut = stroke->plan->style->def.feather == 0 && stroke->shape != WK_SHAPE_TUBE;
    const float margin = is_cut ? layout->def.edge_margin : 0;
    // A material needs the distance from the head. Where nothing is cut, it starts a pixel inside.
    const bool measures = margin > 0 || wk_has_material(stroke->plan->style);
    const float slack = is_cut ? 0 : wk_pixel_size(stroke->plan->camera, wk_path_point(rows, 0));
    for (uint32_t index = 0;
         index < rows->piece_count && !(rows->traits.closed && rows->piece_count == 1); index++) {
        const wk_piece piece = wk_piece_at(rows, index);
        const wake_vec3 outward[2] = {outward_tangent(rows, piece, WK_HEAD),
                                      outward_tangent(rows, piece, WK_TAIL)};
        wk_mapping inside[2] = {{0, 0, FAR_END}, {0, 0, FAR_END}};
        for (int32_t end = WK_HEAD; end <= WK_TAIL; end++) {
            if (wk_is_open_end(rows, piece, (wk_end)end)) {
                const wk_mapping from_cut = {
                    extend_end(stroke, piece, (wk_end)end, outward[end], margin),
                    -outward_sign((wk_end)end), slack};
                inside[end] = from_cut;
            }
        }
        if (measures && rows->piece_count == 1) {
            for (int32_t end = WK_HEAD; end <= WK_TAIL; end++) {
                stroke->from_ends[end].channel = WK_DISTANCE;
                stroke->from_ends[end].scale = inside[end].scale;
                stroke->from_ends[end].offset = slack - inside[end].origin * inside[end].scale;
            }
        } else if (measures && wk_layout_wants(layout, WK_VALUE_FROM_HEAD)) {
            use_end_channels(stroke);
            wk_map_piece(&work->tracer, rows, piece, WK_FROM_HEAD, WK_DISTANCE, inside[WK_HEAD]);
            wk_map_piece(&work->tracer, rows, piece, WK_FROM_TAIL, WK_DISTANCE, inside[WK_TAIL]);
        }
    }
}

// At right angles to the arm, in the plane of the stroke, so that a cap is whole even end-on.
static wake_vec3 cap_direction(const wk_stroke *stroke, wk_piece piece, wk_end end) {
    const uint32_t row = wk_end_row(piece, end);
    const wake_vec3 tangent = outward_tangent(stroke->rows, piece, end),
                    center = wk_path_point(stroke->rows, row);
    if (stroke->shape != WK_SHAPE_RIBBON && stroke->shape != WK_SHAPE_JOINED &&
        !wk_is_zero(tangent)) {
        return tangent;
    }
    const wake_vec3 plane = stroke->plan->on_screen ? wk_ribbon_plane(stroke->plan, center)
                                                    : wk_facing_at(stroke->plan, center);
    const wake_vec3 ahead = wk_unit(wk_cross(plane, wk_path_vec(stroke->rows, WK_ARM, row)));
    const float agreement = wk_dot(
        ahead, wk_as_seen(stroke->plan, center, wk_scale(tangent, wk_outer_radius(stroke, row))));
    return wk_scale(ahead, agreement > 0 ? 1 : agreement < 0 ? -1 : outward_sign(end));
}

// A head's cap is a tail's turned half round, so that its triangles wind as the rest do.
static void add_round_cap(wk_workspace *work, wk_stroke *stroke, wk_piece piece, wk_end end) {
    wk_path *rows = stroke->rows;
    const uint32_t row = wk_end_row(piece, end), hub = rows->count;
    const float sign = outward_sign(end), outer = wk_outer_radius(stroke, row);
    const wake_vec3 outward = cap_direction(stroke, piece, end),
                    side = wk_scale(wk_path_vec(rows, WK_ARM, row), sign);
    const uint32_t steps =
        wk_arc_steps(stroke->plan, wk_channel_of(rows, WK_PIXEL)[row], outer, (float)WK_PI / 2);
    WK_ASSERT(steps <= WK_MOST_CAP_STEPS);
    work->kernels->add_fan(rows, row, steps, side, outward, sign);
    if (wk_path_has(rows, WK_FROM_HEAD)) {
        work->tracer.kernels->fill(
            wk_channel_of(rows, end == WK_HEAD ? WK_FROM_HEAD : WK_FROM_TAIL) + hub, steps + 2,
            outer);
    }
    stroke->fan_count++;
}

// Two rows, of which the outer one is clear.
static void add_feathered_end(wk_workspace *work, const wk_stroke *stroke, wk_piece piece,
                              wk_end end) {
    wk_path *rows = stroke->rows;
    const uint32_t row = wk_end_row(piece, end), clear = rows->count + (end == WK_TAIL);
    const float feather = wk_outer_radius(stroke, row) - wk_channel_of(rows, WK_HALF_WIDTH)[row];
    work->kernels->repeat_row(rows, row, 2);
    wk_path_set_vec(rows, WK_X, clear,
                    wk_along(wk_path_point(rows, row), cap_direction(stroke, piece, end), feather));
    wk_channel_of(rows, WK_ALPHA)[clear] = 0;
}

bool wk_cap_ends(wk_workspace *work, wk_stroke *stroke) {
    wk_path *rows = stroke->rows;
    const bool round = stroke->plan->cap == WAKE_CAP_ROUND;
    if (round) {
        work->kernels->free_arms(rows);
        if (wk_layout_wants(stroke->plan->layout, WK_VALUE_FROM_HEAD)) {
            use_end_channels(stroke);
            wk_fill_channel(&work->tracer, rows, WK_FROM_HEAD, WK_NO_END);
            wk_fill_channel(&work->tracer, rows, WK_FROM_TAIL, WK_NO_END);
        }
    } else if (!wk_path_has(rows, WK_ALPHA)) {
        wk_fill_channel(&work->tracer, rows, WK_ALPHA, 1);
    }
    for (uint32_t index = 0, count = 2 * rows->piece_count; index < count; index++) {
        const wk_piece piece = wk_piece_at(rows, index / 2);
        const wk_end end = (wk_end)(index % 2);
        if (!wk_needs_cap(rows, piece, end)) {
            continue;
        }
        if (!wk_tracer_fit(&work->tracer, rows, (uint64_t)rows->count + WK_MOST_CAP_STEPS + 2)) {
            return false;
        }
        if (round) {
            add_round_cap(work, stroke, piece, end);
        } else {
            add_feathered_end(work, stroke, piece, end);
        }
    }
    return true;
}

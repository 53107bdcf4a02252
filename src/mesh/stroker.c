// Runs the steps that a plan names, in order.
#include "mesh/stroker.h"

#include "mesh/steps.h"

// So that no count of one effect can wrap.
#define MOST_INDICES (1u << 30)

const wk_size wk_no_size = {0, 0, 0, 0};

static const wk_source no_end = {WK_X, 0, WK_NO_END};

void wk_stroker_open(wk_stroker *stroker, const wk_allocator *allocator, wake_kernel kernel,
                     const wk_layout *layout, const wk_camera *camera, wake_space space) {
    wk_tracer_open(&stroker->work.tracer, allocator, wk_path_kernels_for(kernel), camera);
    stroker->work.kernels = wk_mesh_kernels_for(kernel);
    stroker->work.past_limit = false;
    stroker->work.tracer.wants_motion = wk_layout_wants(layout, WK_VALUE_PREVIOUS);
    wk_plan_open(&stroker->plan, layout, camera, space);
    for (int32_t axis = 0; axis < 3; axis++) {
        for (int32_t lane = 0; lane < WK_MAX_LANES; lane++) {
            stroker->bounds.min[axis][lane] = FLT_MAX;
            stroker->bounds.max[axis][lane] = -FLT_MAX;
        }
    }
}

void wk_stroker_free(wk_stroker *stroker) {
    const wk_allocator *allocator = stroker->work.tracer.allocator;
    wk_tracer_free(&stroker->work.tracer);
    wk_buffer_free(&stroker->work.patches, allocator);
    for (int32_t i = 0; i < WK_COUNT(stroker->copies); i++) {
        wk_buffer_free(&stroker->copies[i].buffer, allocator);
    }
    wk_packers_free(&stroker->packers, allocator);
    wk_buffer_free(&stroker->block, allocator);
}

static void measure_from_piece_heads(const wk_tracer *tracer, wk_path *path) {
    for (uint32_t index = 0; index < path->piece_count; index++) {
        const wk_piece piece = wk_piece_at(path, index);
        const wk_mapping from_head = {wk_channel_of(path, WK_DISTANCE)[piece.first], 1, 0};
        wk_map_piece(tracer, path, piece, WK_PIECE_DISTANCE, WK_DISTANCE, from_head);
    }
}

static bool refine_path(wk_workspace *work, const wk_plan *plan, wk_path *path,
                        wk_texturing *texturing) {
    const uint32_t steps = plan->steps;
    if (!wk_layout_wants(plan->layout, WK_VALUE_AGE) && path->traits.along.channel != WK_AGE &&
        !plan->writes_material) {
        path->channels &= ~WK_BIT(WK_AGE); // one fewer to resample
    }
    if (steps & WK_STEP_STEADY) {
        work->kernels->steady_blade(plan->camera, path);
    }
    if ((steps & WK_STEP_THIN) && !wk_thin_points(work, plan, path)) {
        return false;
    }
    wk_map_texture(work, plan, path, texturing);
    if (path->piece_count > 1 &&
        (wk_layout_wants(plan->layout, WK_VALUE_DISTANCE) || (steps & WK_STEP_DASHES))) {
        measure_from_piece_heads(&work->tracer, path);
    }
    return (!((steps & WK_STEP_KEYS) || (path->channels & WK_POINT_FACTORS)) ||
            wk_insert_keys(work, plan, path)) &&
           (!(steps & WK_STEP_TILES) || wk_insert_repeats(work, path)) &&
           (!(steps & WK_STEP_NEAR_CLIP) || wk_clip_to_near_plane(work, plan, path)) &&
           (!(steps & WK_STEP_DASHES) || wk_cut_dashes(work, plan, path));
}

// Returns how many corners were flagged.
static uint32_t find_arms(wk_workspace *work, wk_stroke *stroke) {
    const wk_mesh_kernels *kernels = work->kernels;
    const bool extends = stroke->plan->steps & WK_STEP_EXTEND,
               square = stroke->plan->cap == WAKE_CAP_SQUARE;
    if (extends && !square) {
        wk_extend_ends(work, stroke);
    }
    (stroke->shape == WK_SHAPE_RIBBON ? kernels->ribbon_arms : kernels->shade_widths)(stroke);
    if (square) { // it goes by the width, and on a ribbon by the arm
        wk_extend_ends(work, stroke);
    }
    switch (stroke->shape) {
    case WK_SHAPE_RIBBON: return 0;
    case WK_SHAPE_JOINED: return kernels->miter_arms(stroke);
    case WK_SHAPE_BLADE: kernels->blade_arms(stroke); return 0;
    default: return kernels->solid_frames(stroke);
    }
}

static uint32_t count_rails(const wk_stroke *stroke) {
    const wk_pass *pass = stroke->pass;
    if (stroke->shape == WK_SHAPE_TUBE) {
        return wk_tube_sides(stroke) + 1;
    }
    if (!pass->is_soft) {
        return 2 + stroke->pivot_rails;
    }
    // The two rails where the fade begins are one, if it begins on the centre line.
    return pass->paint->softness == 1 && !stroke->pivot_rails ? 3 : 4 + stroke->pivot_rails;
}

static bool make_rows(wk_workspace *work, wk_stroke *stroke) {
    const uint32_t steps = stroke->plan->steps;
    const bool tube = stroke->shape == WK_SHAPE_TUBE;
    // Joins need corners. And in a glow much wider than its legs are long, they would only pile up.
    if (stroke->shape == WK_SHAPE_JOINED &&
        (stroke->rows->count == 2 || (stroke->pass->is_glow && stroke->rows->traits.jagged))) {
        stroke->shape = WK_SHAPE_RIBBON;
    }
    const uint32_t corners = find_arms(work, stroke);
    stroke->rails = count_rails(stroke);
    if (stroke->plan->writes_material &&
        (stroke->shape == WK_SHAPE_RIBBON || stroke->shape == WK_SHAPE_JOINED)) {
        work->kernels->find_flips(stroke);
    }
    if (steps & WK_STEP_NORMALS) {
        work->kernels->find_normals(stroke);
    }
    return (!corners || (tube ? wk_join_tube(work, stroke, corners)
                              : wk_join_corners(work, stroke, corners))) &&
           (!(steps & WK_STEP_TILES) || wk_wrap_tiles(work, stroke->rows)) &&
           (!(steps & WK_STEP_CAPS) ||
            (tube ? wk_cap_tube(work, stroke) : wk_cap_ends(work, stroke)));
}

static uint64_t count_indices(const wk_stroke *stroke) {
    const wk_path *rows = stroke->rows;
    if (stroke->shape == WK_SHAPE_SPRITE) {
        return 6 * (uint64_t)rows->count;
    }
    const uint32_t strips = rows->piece_count - stroke->fan_count,
                   strip_rows = wk_integers_of(rows, WK_STARTS)[strips];
    return (uint64_t)(strip_rows - strips) * 6 * (stroke->rails - 1) +
           wk_fan_indices(stroke->rails, stroke->fan_count, rows->count - strip_rows);
}

static wk_stroke *begin_pass(wk_stroker *stroker, uint32_t pass) {
    wk_stroke *stroke = &stroker->strokes[pass];
    stroke->plan = &stroker->plan;
    stroke->pass = &stroker->plan.passes[pass];
    stroke->rows = &stroker->work.tracer.path;
    stroke->shape = stroker->plan.shape;
    stroke->rails = 4; // a sprite's corners
    stroke->pivot_rails = stroke->fan_count = 0;
    stroke->from_ends[WK_HEAD] = stroke->from_ends[WK_TAIL] = no_end;
    return stroke;
}

static bool find_packer(wk_stroker *stroker, wk_stroke *stroke) {
    wk_tracer *tracer = &stroker->work.tracer;
    tracer->out_of_memory |= !wk_choose_packer(&stroker->packers, tracer->allocator, stroke) ||
                             !wk_scratch_fit(&stroker->block, tracer->allocator,
                                             stroke->rails * WK_RAIL_STRIDE, sizeof(float));
    return !tracer->out_of_memory;
}

static bool prepare_pass(wk_stroker *stroker, uint32_t pass) {
    wk_tracer *tracer = &stroker->work.tracer;
    wk_stroke *stroke = begin_pass(stroker, pass);
    const wk_plan *plan = &stroker->plan;
    if (pass > 0) {
        stroke->texturing = stroker->strokes[0].texturing;
    }
    if (pass + 1 < plan->pass_count) {
        stroke->rows = &stroker->copies[pass];
        stroke->rows->count = 0;
        if (!wk_tracer_fit(tracer, stroke->rows, tracer->path.count)) {
            return false;
        }
        wk_path_copy(stroke->rows, &tracer->path);
    }
    return (stroke->shape == WK_SHAPE_SPRITE || make_rows(&stroker->work, stroke)) &&
           find_packer(stroker, stroke);
}

WK_NOINLINE static bool prepare_passes(wk_stroker *stroker) {
    const wk_plan *plan = &stroker->plan;
    wk_tracer *tracer = &stroker->work.tracer;
    if (plan->primitive != WK_SPRITES &&
        !refine_path(&stroker->work, plan, &tracer->path, &stroker->strokes[0].texturing)) {
        return false;
    }
    wk_size size = {0, 0, 0, 0};
    stroker->is_bare = false;
    for (uint32_t pass = 0; pass < plan->pass_count; pass++) {
        const wk_stroke *stroke = &stroker->strokes[pass];
        if (!prepare_pass(stroker, pass)) {
            return false;
        }
        const uint64_t indices = size.indices + count_indices(stroke);
        if (indices > MOST_INDICES) {
            tracer->out_of_memory = true;
            return false;
        }
        size.vertices += stroke->rows->count * stroke->rails;
        size.indices = (uint32_t)indices;
        size.glow_indices = stroke->pass->is_glow ? size.indices : size.glow_indices;
    }
    if (plan->pass_count == 1 && tracer->path.piece_count == 1) {
        size.strip_rails = stroker->strokes[0].rails;
    }
    stroker->size = size;
    return true;
}

// Whether the steps can only make one ribbon of two rails, with a row for each point.
static bool is_bare_ribbon(const wk_plan *plan, const wk_path *path) {
    return plan->is_bare_ribbon && path->piece_count == 1 && !(path->channels & WK_POINT_FACTORS);
}

// Its arms wait until it is written, when one loop can find and use them.
static bool prepare_bare_ribbon(wk_stroker *stroker) {
    wk_stroke *stroke = &stroker->strokes[0];
    if (!stroker->is_bare) { // otherwise the last effect's setup still holds
        begin_pass(stroker, 0);
        stroke->rails = 2;
        stroker->is_bare = find_packer(stroker, stroke);
    }
    const wk_size size = {2 * stroke->rows->count, 6 * (stroke->rows->count - 1), 0, 2};
    stroker->size = size;
    wk_map_texture(&stroker->work, &stroker->plan, stroke->rows, &stroke->texturing);
    if (stroker->plan.steps & WK_STEP_EXTEND) {
        stroke->from_ends[WK_HEAD] = stroke->from_ends[WK_TAIL] = no_end;
        wk_extend_ends(&stroker->work, stroke);
    }
    return stroker->is_bare;
}

const wk_size *wk_stroker_prepare(wk_stroker *stroker) {
    wk_tracer *tracer = &stroker->work.tracer;
    if (stroker->plan.primitive == WK_SPRITES ? !tracer->path.count : !wk_trace_finish(tracer)) {
        return &wk_no_size;
    }
    if (stroker->plan.writes_material) {
        const wk_path *path = &tracer->path;
        stroker->closed_length =
            path->traits.closed ? wk_channel_of(path, WK_DISTANCE)[path->count - 1] : 0;
    }
    const bool prepared = is_bare_ribbon(&stroker->plan, &tracer->path)
                              ? prepare_bare_ribbon(stroker)
                              : prepare_passes(stroker);
    return prepared ? &stroker->size : &wk_no_size;
}

static const wk_packer *packer_of(const wk_stroker *stroker, const wk_stroke *stroke) {
    return WK_ITEMS(wk_packer, stroker->packers.all) + stroke->packer;
}

void wk_stroker_write_vertices(wk_stroker *stroker, void *const *buffers, uint32_t first_vertex,
                               uint32_t material_row) {
    const wk_mesh_kernels *kernels = stroker->work.kernels;
    wk_vertex_target target = {buffers, first_vertex, WK_ITEMS(float, stroker->block),
                               &stroker->bounds};
    for (uint32_t pass = 0; stroker->plan.writes_material && pass < stroker->plan.pass_count;
         pass++) {
        wk_map_material(&stroker->strokes[pass], stroker->closed_length, material_row);
    }
    if (stroker->is_bare) {
        if (packer_of(stroker, stroker->strokes)->is_fused &&
            kernels->write_thin_ribbon(stroker->strokes, &target)) {
            return;
        }
        kernels->ribbon_arms(stroker->strokes);
        if (stroker->plan.writes_material) {
            kernels->find_flips(stroker->strokes);
        }
    }
    for (uint32_t pass = 0; pass < stroker->plan.pass_count; pass++) {
        const wk_stroke *stroke = &stroker->strokes[pass];
        const wk_packer *packer = packer_of(stroker, stroke);
        if (packer->is_fused) {
            kernels->write_ribs(stroke, &target);
        } else {
            kernels->write_vertices(stroke, packer, &target);
        }
        target.first_vertex += stroke->rows->count * stroke->rails;
    }
}

WK_NOINLINE static void write_pieces(const wk_stroker *stroker, uint32_t *to, uint32_t first) {
    const wk_mesh_kernels *kernels = stroker->work.kernels;
    uint32_t written = 0;
    for (uint32_t pass = 0; pass < stroker->plan.pass_count; pass++) {
        const wk_stroke *stroke = &stroker->strokes[pass];
        const wk_packer *packer = packer_of(stroker, stroke);
        const uint32_t pieces = stroke->rows->piece_count, rails = stroke->rails;
        for (uint32_t index = 0; index < pieces; index++) {
            const wk_piece piece = wk_piece_at(stroke->rows, index);
            const bool is_fan = index + stroke->fan_count >= pieces;
            const uint32_t segments = piece.last - piece.first;
            const uint32_t part =
                is_fan ? wk_fan_indices(rails, 1, segments + 1) : segments * 6 * (rails - 1);
            kernels->write_indices(to + written, part, is_fan ? &packer->fan : &packer->strip,
                                   first + piece.first * rails);
            written += part;
        }
        first += stroke->rows->count * rails;
    }
    WK_ASSERT(written == stroker->size.indices);
}

void wk_stroker_write_indices(const wk_stroker *stroker, uint32_t *to, uint32_t first) {
    const uint32_t count = stroker->size.indices;
    if (stroker->size.strip_rails || stroker->plan.shape == WK_SHAPE_SPRITE) {
        stroker->work.kernels->write_indices(to, count,
                                             &packer_of(stroker, stroker->strokes)->strip, first);
    } else {
        write_pieces(stroker, to, first);
    }
}

wake_box wk_stroker_bounds(const wk_stroker *stroker) {
    const wk_lane_bounds *lanes = &stroker->bounds;
    wake_box bounds = wk_box_empty();
    for (int32_t i = 0; i < WK_MAX_LANES; i++) {
        const wake_box lane = {{lanes->min[0][i], lanes->min[1][i], lanes->min[2][i]},
                               {lanes->max[0][i], lanes->max[1][i], lanes->max[2][i]}};
        wk_box_merge(&bounds, &lane);
    }
    return bounds;
}

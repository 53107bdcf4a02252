// Lines: points that the host gives, kept in the world or drawn for one frame.
#include "sim/line.h"

#include "base/random.h"
#include "base/sized.h"
#include "base/transform.h"
#include "sim/fade.h"
#include "sim/frame.h"

#include <string.h>

#define WIDEST_POINT 1e4f

typedef struct kept_line {
    wake_line_def def;
    wk_block points; // positions, then widths and colours if there are any
    wk_block frame;
    size_t capacity; // in bytes
    int32_t count;
    bool has_widths, has_colors;
    wk_extent extent; // before the offset and the frame
    float length;     // likewise; 0 until a query has needed it

    // For motion vectors.
    wake_vec3 previous_offset;
    wk_block previous_points;
    int32_t previous_count;
    wk_change offset_change, points_change;
} kept_line;

static kept_line *line_at(const wake_world *world, wk_ref ref) {
    return (kept_line *)wk_cold(world, ref);
}

static wake_points points_of(const wake_world *world, const kept_line *line) {
    wake_points points = {sizeof points, line->count, NULL, NULL, NULL};
    if (line->count) {
        points.positions = (const wake_vec3 *)wk_block_at(world, line->points);
        const float *widths = (const float *)(const void *)(points.positions + line->count);
        points.widths = line->has_widths ? widths : NULL;
        points.colors =
            line->has_colors
                ? (const wake_rgba *)(const void *)(widths + (line->has_widths ? line->count : 0))
                : NULL;
    }
    return points;
}

void wake_points_init(wake_points *points, uint32_t size) {
    const wake_points none = {sizeof none, 0, NULL, NULL, NULL};
    (void)wk_sized_init(points, size, &none, sizeof none);
}

static bool is_share(float value) {
    return value >= 0 && value <= 1;
}

wake_status wk_points_read(wk_error *error, wake_points *ours, const wake_points *theirs) {
    wake_points_init(ours, sizeof *ours);
    WK_TRY(wk_sized_read(error, ours, sizeof *ours, theirs, "wake_points"));
    if (ours->count > WAKE_MAX_POINTS) {
        return WK_FAIL(error, WAKE_ERROR_LIMIT, "points: a line has at most %d, not %d",
                       WAKE_MAX_POINTS, (int)ours->count);
    }
    if (ours->count < 0 || (ours->count > 0 && !ours->positions)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "points: positions is a null pointer, or count is negative");
    }
    for (int32_t i = 0; i < ours->count; i++) {
        if (WK_UNLIKELY(!wk_in_range(ours->positions[i]))) {
            return wk_check_vector(error, ours->positions[i], "points");
        }
        if (ours->widths && !(ours->widths[i] >= 0 && ours->widths[i] <= WIDEST_POINT)) {
            return WK_FAIL(error, WAKE_ERROR_VALUE, "widths[%d] must be from 0 to %g, not %g",
                           (int)i, WIDEST_POINT, ours->widths[i]);
        }
        const wake_rgba *color = ours->colors ? &ours->colors[i] : NULL;
        if (color && !(is_share(color->r) && is_share(color->g) && is_share(color->b) &&
                       is_share(color->a))) {
            return WK_FAIL(error, WAKE_ERROR_VALUE, "colors[%d] must have numbers from 0 to 1",
                           (int)i);
        }
    }
    return WAKE_OK;
}

static wake_status fit_points(wake_world *world, kept_line *line, size_t bytes) {
    if (bytes > line->capacity) {
        // A line that has grown once is likely to grow again.
        size_t capacity = line->points ? bytes + bytes / 2 : bytes;
        wk_block block = wk_take_block(world, capacity);
        if (!block) {
            return wk_out_of_memory(&world->error);
        }
        wk_arena_give(&world->state.arena, line->points, line->capacity);
        line->points = block;
        line->capacity = capacity;
    }
    return WAKE_OK;
}

static void measure_line(const wake_world *world, kept_line *line) {
    const wake_points points = points_of(world, line);
    wake_box box = wk_box_empty();
    line->extent.width_scale = 1;
    line->length = 0;
    for (int32_t i = 0; i < points.count; i++) {
        wk_box_add(&box, points.positions[i]);
        line->extent.width_scale =
            wk_max(line->extent.width_scale, points.widths ? points.widths[i] : 1);
    }
    line->extent.sphere = wk_sphere_around(&box);
}

wake_points wk_line_points(const wake_world *world, wk_ref ref) {
    return points_of(world, line_at(world, ref));
}

size_t wk_points_bytes(const wake_points *points) {
    return (size_t)points->count * (sizeof(wake_vec3) + (points->widths ? sizeof(float) : 0) +
                                    (points->colors ? sizeof(wake_rgba) : 0));
}

wake_status wk_line_reserve(wake_world *world, wk_ref ref, size_t bytes) {
    return fit_points(world, line_at(world, ref), bytes);
}

static void keep_offset(const wake_world *world, wk_ref ref) {
    kept_line *line = line_at(world, ref);
    if (wk_note_change(world, ref, &line->offset_change)) {
        line->previous_offset = line->def.offset;
    }
}

// Saves the old points for motion vectors. If the count changes, the points have no motion.
static wake_status keep_points(wake_world *world, wk_ref ref, int32_t count) {
    kept_line *line = line_at(world, ref);
    const size_t bytes = (size_t)count * sizeof(wake_vec3);
    if (!world->keeps_motion || count != line->count || count == 0) {
        line->points_change = 0;
        return WAKE_OK;
    }
    if (line->previous_count != count) {
        const wk_block block = wk_take_block(world, bytes);
        if (!block) {
            return wk_out_of_memory(&world->error);
        }
        wk_arena_give(&world->state.arena, line->previous_points,
                      (size_t)line->previous_count * sizeof(wake_vec3));
        line->previous_points = block;
        line->previous_count = count;
    }
    if (wk_note_change(world, ref, &line->points_change)) {
        memcpy(wk_block_at(world, line->previous_points), wk_block_at(world, line->points), bytes);
    }
    return WAKE_OK;
}

wake_status wk_line_put_points(wake_world *world, wk_ref ref, const wake_points *points) {
    kept_line *kept = line_at(world, ref);
    const size_t count = (size_t)points->count;
    const void *const parts[3] = {points->positions, points->widths, points->colors};
    const size_t sizes[3] = {count * sizeof(wake_vec3), points->widths ? count * sizeof(float) : 0,
                             points->colors ? count * sizeof(wake_rgba) : 0};
    WK_TRY(fit_points(world, kept, wk_points_bytes(points)));
    for (size_t part = 0, at = 0; part < 3; at += sizes[part++]) {
        if (parts[part] && sizes[part]) {
            memcpy((char *)wk_block_at(world, kept->points) + at, parts[part], sizes[part]);
        }
    }
    kept->points_change = kept->count == points->count ? kept->points_change : 0;
    kept->count = points->count;
    kept->has_widths = points->widths != NULL;
    kept->has_colors = points->colors != NULL;
    measure_line(world, kept);
    return WAKE_OK;
}

wake_status wake_line_set_points(wake_world *world, wake_effect line, const wake_points *points) {
    wk_ref ref;
    wake_points ours;
    WK_TRY(wk_find(world, line, WK_KIND(WAKE_LINE), &ref));
    WK_TRY(wk_points_read(&world->error, &ours, points));
    WK_TRY(keep_points(world, ref, ours.count));
    return wk_line_put_points(world, ref, &ours);
}

static wake_status copy_line(wake_world *world, wk_ref to, wk_ref from) {
    kept_line *copy = line_at(world, to);
    const kept_line *line = line_at(world, from);
    if (line->count) {
        WK_TRY(fit_points(world, copy, line->capacity));
        memcpy(wk_block_at(world, copy->points), wk_block_at(world, line->points), line->capacity);
    }
    copy->count = line->count;
    copy->has_widths = line->has_widths;
    copy->has_colors = line->has_colors;
    copy->extent = line->extent;
    return WAKE_OK;
}

// Copies one float of each item into a channel. A loop's last point repeats its first.
static void trace_column(wk_path *path, wk_channel channel, const float *first, size_t stride,
                         uint32_t count) {
    float *to = wk_channel_of(path, channel);
    for (size_t i = 0; i < count; i++) {
        to[i] = first[i * stride];
    }
    to[count] = *first;
    path->channels |= WK_BIT(channel);
}

void wk_trace_points(wk_tracer *tracer, const wake_line_def *def, const wake_points *points) {
    const uint32_t count = (uint32_t)points->count;
    wk_path *path = def->emitting && count >= 2 ? wk_trace_begin(tracer, count + 1) : NULL;
    if (!path) {
        return;
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        trace_column(path, WK_X + axis, (const float *)(const void *)points->positions + axis, 3,
                     count);
    }
    if (points->widths) {
        trace_column(path, WK_WIDTH, points->widths, 1, count);
    }
    for (uint32_t c = 0; c < 4 && points->colors; c++) {
        trace_column(path, WK_RED + c, (const float *)(const void *)points->colors + c, 4, count);
    }
    path->count = count + (def->closed != 0);
    wk_path_end_piece(path);
    path->traits.closed = def->closed != 0;
    path->traits.tint = def->tint;
    path->traits.width_scale = def->width_scale;
    path->traits.noise_seed = def->noise_seed;
    if (!wk_is_zero(def->offset)) {
        const wake_transform offset = wk_translation(def->offset);
        tracer->kernels->transform(path, &offset);
    }
}

static wake_status set_line_frame(wake_world *world, wk_ref ref, const wake_transform *frame,
                                  bool stays) {
    kept_line *line = line_at(world, ref);
    wake_transform change;
    WK_TRY(wk_frame_set(world, ref, &line->frame, frame, stays ? &change : NULL));
    if (stays) {
        line->offset_change = line->points_change = 0;
        wk_transform_point(&change, &line->def.offset);
        change.origin = wk_zero();
        for (int32_t i = 0; i < line->count; i++) {
            wk_transform_point(&change, (wake_vec3 *)wk_block_at(world, line->points) + i);
        }
        measure_line(world, line);
    }
    return WAKE_OK;
}

static wake_status adopt_line(wake_world *world, wk_ref ref, const void *def) {
    keep_offset(world, ref);
    line_at(world, ref)->def = *(const wake_line_def *)def;
    return WAKE_OK;
}

static wk_blocks list_line_blocks(void *hot, void *cold) {
    kept_line *line = (kept_line *)cold;
    const wk_blocks blocks = {
        {{&line->points, line->capacity},
         {&line->frame, sizeof(wk_frame)},
         {&line->previous_points, (size_t)line->previous_count * sizeof(wake_vec3)}}};
    (void)hot;
    return blocks;
}

static bool retire_line(wake_world *world, wk_ref ref) {
    return wk_start_fade(world, ref, line_at(world, ref)->def.fade_out);
}

static uint64_t hash_line(const wake_world *world, wk_ref ref, uint64_t hash) {
    const kept_line *line = line_at(world, ref);
    const wake_points points = points_of(world, line);
    for (int32_t i = 0; i < points.count; i++) {
        hash = wk_hash_vector(hash, wk_frame_point(world, line->frame, points.positions[i]));
        hash = points.widths ? wk_hash_float(hash, points.widths[i]) : hash;
    }
    return wk_hash_fade(world, ref, hash);
}

static void move_line(wake_world *world, wk_ref ref, wake_vec3 position) {
    keep_offset(world, ref);
    line_at(world, ref)->def.offset = position;
}

static void clear_line(wake_world *world, wk_ref ref) {
    line_at(world, ref)->count = 0;
}

static void shift_line(wake_world *world, wk_ref ref, wake_vec3 offset) {
    kept_line *line = line_at(world, ref);
    if (line->frame) {
        wk_frame_shift(world, line->frame, offset);
        return;
    }
    // The points move, not the offset, so that points given later mean what they say.
    for (int32_t i = 0; i < line->count; i++) {
        wk_shift((wake_vec3 *)wk_block_at(world, line->points) + i, offset);
    }
    for (int32_t i = 0; i < line->previous_count; i++) {
        wk_shift((wake_vec3 *)wk_block_at(world, line->previous_points) + i, offset);
    }
    wk_shift(&line->extent.sphere.center, offset);
}

// How many points from the head cover `reach`. `length` is set to theirs.
static int32_t points_within(const wake_points *points, float reach, float *length) {
    double sum = 0;
    int32_t count = 1;
    for (; count < points->count && sum <= reach; count++) {
        sum += wk_distance(points->positions[count - 1], points->positions[count]);
    }
    *length = (float)sum;
    return count;
}

static void measure_length(wake_world *world, wk_ref ref) {
    kept_line *line = line_at(world, ref);
    const wake_points points = points_of(world, line);
    if (line->length == 0) {
        (void)points_within(&points, HUGE_VALF, &line->length);
    }
}

static void trace_line_motion(const wake_world *world, const kept_line *line, wk_tracer *tracer) {
    const bool slides = wk_has_just_changed(world, line->offset_change),
               bends = wk_has_just_changed(world, line->points_change);
    const wake_vec3 slide = slides ? wk_sub(line->def.offset, line->previous_offset) : wk_zero();
    const wake_vec3 *now = (const wake_vec3 *)wk_block_at(world, line->points),
                    *was =
                        bends ? (const wake_vec3 *)wk_block_at(world, line->previous_points) : now;
    for (uint32_t i = 0; (slides || bends) && i < tracer->path.count; i++) {
        const uint32_t point = i < (uint32_t)line->count ? i : 0;
        wk_path_set_vec(&tracer->path, WK_MOTION, i, wk_add(slide, wk_sub(now[point], was[point])));
    }
    tracer->path.channels |= slides || bends ? WK_BITS3(WK_MOTION) : 0;
}

static void trace_line(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const kept_line *line = line_at(world, ref);
    wake_points points = points_of(world, line);
    // The length of a spline, or of a line in a frame, is known only once all is traced.
    const bool is_partial = tracer->reach > 0 && line->count && !line->def.closed && !line->frame &&
                            tracer->smoothing == 0;
    if (is_partial) {
        float covered;
        points.count = points_within(&points, tracer->reach * 1.001f, &covered);
    }
    wk_trace_points(tracer, &line->def, &points);
    if (tracer->path.count && tracer->wants_motion) {
        trace_line_motion(world, line, tracer);
    }
    if (tracer->path.count && line->frame) {
        wk_trace_frame(world, line->frame, tracer);
    }
    tracer->path.traits.tint = wk_faded(world, ref, line->def.tint);
    tracer->path.traits.whole_length = points.count < line->count ? line->length : 0;
}

static wk_extent line_extent(const wake_world *world, wk_ref ref) {
    const kept_line *line = line_at(world, ref);
    wk_extent extent = line->extent;
    extent.sphere.center = wk_add(extent.sphere.center, line->def.offset);
    extent.sphere = wk_frame_sphere(world, line->frame, extent.sphere);
    extent.width_scale *= line->def.width_scale;
    return extent;
}

static wake_vec3 line_center(const wake_world *world, wk_ref ref) {
    const kept_line *line = line_at(world, ref);
    return wk_frame_point(world, line->frame, wk_add(line->extent.sphere.center, line->def.offset));
}

static void prefetch_line(const wake_world *world, wk_ref ref) {
    const kept_line *line = line_at(world, ref);
    if (line->count) {
        wk_prefetch_bytes(wk_block_at(world, line->points),
                          (size_t)line->count * sizeof(wake_vec3));
    }
}

const wk_kind wk_line_kind = {
    {sizeof(wk_fade), sizeof(kept_line), adopt_line, copy_line, list_line_blocks},
    {move_line, NULL, shift_line, NULL, clear_line, set_line_frame, retire_line},
    {NULL, wk_step_fades, wk_has_faded_out, hash_line, NULL, measure_length},
    {WK_CENTER_LINE, trace_line, prefetch_line, line_center, line_center, line_extent, NULL}};

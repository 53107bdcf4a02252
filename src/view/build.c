// Strokes the listed effects into the mesh. On one thread each is written as soon as it
// is stroked. On several, all are counted, then placed, then stroked again and written.
#include "sim/ghosts.h"
#include "sim/history.h"
#include "sim/line.h"
#include "view/mesh.h"

#include <string.h>

#define ITEMS_A_TASK 64

// Simple trails are placed this many at a time, and written while their slots are in the cache.
#define SIMPLE_RUN 128

// Above this a mesh would push the rings out of the cache and not stay there itself.
#define STREAMING_VERTICES (12 * 1024 * 1024 / sizeof(wake_vertex))

typedef struct build_job {
    const wake_world *world;
    wake_mesh *mesh;
    uint32_t tasks;
} build_job;

// What to stroke: an effect, or the points of a line for this frame only.
typedef struct subject {
    const wake_world *world;
    wk_ref ref;
    const wake_line_def *line;
    const wake_points *points;
} subject;

static wk_stroker *stroker_at(const wake_mesh *mesh, uint32_t index) {
    return WK_ITEMS(wk_stroker, mesh->strokers) + index;
}

static bool open_strokers(const wake_world *world, wake_mesh *mesh, uint32_t count) {
    if (!wk_buffer_fit(&mesh->strokers, &mesh->allocator, count, sizeof(wk_stroker))) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i == mesh->stroker_count) {
            memset(stroker_at(mesh, mesh->stroker_count++), 0, sizeof(wk_stroker));
        }
        wk_stroker_open(stroker_at(mesh, i), &mesh->allocator, world->kernels, &mesh->camera,
                        &mesh->def, wk_now(world));
    }
    return true;
}

static wk_need need_of_ribbon(uint32_t points) {
    wk_need need = {2 * points, 6 * (points - 1), 0, true};
    return need;
}

WK_INLINE void stroke_pass(const subject *what, wk_stroker *stroker, const wk_style *style,
                           const wk_paint *paint) {
    if (stroker->shading.paint != paint) {
        wk_stroker_use(stroker, style, paint);
    }
    if (what->points) {
        wk_trace_points(&stroker->tracer, what->line, what->points, NULL);
    } else if (what->ref.kind == WAKE_GHOSTS) {
        wk_ghosts_stroke(what->world, what->ref, stroker);
    } else {
        wk_type_of(what->ref.kind)->trace(what->world, what->ref, &stroker->tracer);
    }
}

WK_INLINE wk_need stroke_subject(const subject *what, const wake_mesh *mesh, wk_stroker *stroker,
                                 const wk_style *style) {
    wk_need need = {0, 0, 0, false};
    wk_stroker_clear(stroker);
    if (style->def.glow_width > 0 && what->ref.kind != WAKE_GHOSTS) {
        stroke_pass(what, stroker, style, &style->glow);
        need.glow_indices = stroker->geometry.index_count;
    }
    stroke_pass(what, stroker, style, &style->stroke);
    if (stroker->deferred) {
        wk_need ribbon = need_of_ribbon(stroker->tracer.path.count);
        if (!wk_needs_windows(mesh, &ribbon)) {
            return ribbon;
        }
        wk_stage_ribbon(stroker, &stroker->tracer.path);
    }
    need.vertices = stroker->geometry.vertex_count;
    need.indices = stroker->geometry.index_count;
    return need;
}

WK_INLINE wk_need stroke_item(const wake_world *world, const wake_mesh *mesh, wk_stroker *stroker,
                              const wk_item *item) {
    const subject what = {world, wk_item_ref(item), NULL, NULL};
    return stroke_subject(&what, mesh, stroker, wk_style_at(world, item->style));
}

// Rings are read in an order that the processor cannot guess, and a line too late is a stall.
WK_INLINE void prefetch_items(const wake_world *world, const wk_item *item, const wk_item *end) {
    const ptrdiff_t slot_lead = 6, ring_lead = 2;
    const uint32_t most_lines = 20;
    if (end - item <= slot_lead) {
        return;
    }
    WK_PREFETCH(wk_hot(world, wk_item_ref(item + slot_lead)));
    wk_ref ref = wk_item_ref(item + ring_lead);
    if (ref.kind <= WAKE_BLADE) {
        const wk_history *history = wk_history_at(world, ref);
        uint32_t lines = wk_min_u32(
            (uint32_t)(WK_RING_BYTES_A_SAMPLE << history->ring_bits) / WK_CACHE_LINE, most_lines);
        for (uint32_t line = 0; line < lines; line++) {
            WK_PREFETCH(wk_block_at(world, history->ring + line));
        }
    }
}

// Notes the spot for the next build, and whether the last one left the right indices there.
WK_INLINE void keep_spot(wake_mesh *mesh, uint32_t ordinal, wk_spot spot) {
    wk_spot *kept = WK_ITEMS(wk_spot, mesh->spots) + ordinal;
    spot.keeps_indices =
        ordinal < mesh->spot_count && spot.ribbon_points &&
        spot.ribbon_points == kept->ribbon_points && spot.first_vertex == kept->first_vertex &&
        spot.first_index == kept->first_index && spot.base_vertex == kept->base_vertex;
    *kept = spot;
}

WK_INLINE void place_item(const wake_world *world, wake_mesh *mesh, uint32_t i, const wk_need *need,
                          wk_geometry *staged) {
    const wk_item *item = WK_ITEMS(wk_item, mesh->items) + i;
    if (item->effect & WK_ITEM_ON_GPU) {
        wk_mesh_place_strips(mesh, world, item);
    }
    keep_spot(mesh, i, wk_mesh_place(mesh, wk_style_at(world, item->style), need, staged));
}

// Simple trails and those on the GPU need no stroking to be counted.
WK_INLINE wk_need count_item(const wake_world *world, const wake_mesh *mesh, wk_stroker *stroker,
                             const wk_item *item, const wk_item *end) {
    const wk_need nothing = {0, 0, 0, false};
    if (item->effect & (WK_ITEM_SIMPLE | WK_ITEM_ON_GPU)) {
        return item->effect & WK_ITEM_SIMPLE
                   ? need_of_ribbon(wk_history_at(world, wk_item_ref(item))->count)
                   : nothing;
    }
    prefetch_items(world, item, end);
    return stroke_item(world, mesh, stroker, item);
}

static uint32_t end_of_simple_run(const wake_mesh *mesh, uint32_t first, uint32_t limit) {
    while (first < limit && (WK_ITEMS(wk_item, mesh->items)[first].effect & WK_ITEM_SIMPLE)) {
        first++;
    }
    return first;
}

// Returns false if geometry that has a place could not be written there.
static bool build_in_order(const wake_world *world, wake_mesh *mesh) {
    const wk_item *items = WK_ITEMS(wk_item, mesh->items), *end = items + mesh->item_count;
    wk_stroker *stroker = stroker_at(mesh, 0);
    uint32_t i = 0;
    while (i < mesh->item_count) {
        const uint32_t first = i,
                       run_end =
                           end_of_simple_run(mesh, i, wk_min_u32(i + SIMPLE_RUN, mesh->item_count));
        do {
            wk_need need = count_item(world, mesh, stroker, items + i, end);
            if (WK_UNLIKELY(stroker->tracer.out_of_memory)) {
                mesh->status = WAKE_ERROR_MEMORY;
            }
            place_item(world, mesh, i++, &need, &stroker->geometry);
        } while (i < run_end);
        const wk_spot *spot = WK_ITEMS(wk_spot, mesh->spots) + first;
        if (spot->placed &&
            !(run_end > first ? wk_write_simple_trails(world, mesh, stroker, first, run_end)
                              : wk_layout_write(mesh, stroker, spot))) {
            return false;
        }
    }
    world->kernels->fence();
    return true;
}

static void count_some_items(void *context, int32_t task) {
    const build_job *job = (const build_job *)context;
    const wake_mesh *mesh = job->mesh;
    const wk_item *items = WK_ITEMS(wk_item, mesh->items);
    uint32_t end = wk_task_start(mesh->item_count, job->tasks, (uint32_t)task + 1);
    for (uint32_t i = wk_task_start(mesh->item_count, job->tasks, (uint32_t)task); i < end; i++) {
        WK_ITEMS(wk_need, mesh->needs)
        [i] =
            count_item(job->world, mesh, stroker_at(mesh, (uint32_t)task), items + i, items + end);
    }
}

static void write_some_items(void *context, int32_t task) {
    const build_job *job = (const build_job *)context;
    const wake_mesh *mesh = job->mesh;
    const wk_item *items = WK_ITEMS(wk_item, mesh->items);
    wk_stroker *stroker = stroker_at(mesh, (uint32_t)task);
    uint32_t i = wk_task_start(mesh->item_count, job->tasks, (uint32_t)task);
    const uint32_t end = wk_task_start(mesh->item_count, job->tasks, (uint32_t)task + 1);
    while (i < end && !stroker->tracer.out_of_memory) {
        const wk_spot *spot = WK_ITEMS(wk_spot, mesh->spots) + i;
        const uint32_t run_end = end_of_simple_run(mesh, i, end);
        if (run_end > i) {
            (void)wk_write_simple_trails(job->world, mesh, stroker, i, run_end);
        } else if (spot->placed) {
            (void)count_item(job->world, mesh, stroker, items + i, items + end);
            (void)(stroker->tracer.out_of_memory || wk_layout_write(mesh, stroker, spot));
        }
        i = wk_max_u32(run_end, i + 1);
    }
    job->world->kernels->fence();
}

static bool strokers_ran_out(const wake_mesh *mesh, uint32_t count) {
    bool ran_out = false;
    for (uint32_t i = 0; i < count; i++) {
        ran_out |= stroker_at(mesh, i)->tracer.out_of_memory;
    }
    return ran_out;
}

static bool build_in_parallel(const wake_world *world, wake_mesh *mesh, uint32_t tasks) {
    build_job job = {world, mesh, tasks};
    if (!wk_scratch_fit(&mesh->needs, &mesh->allocator, mesh->item_count, sizeof(wk_need))) {
        return false;
    }
    wk_run_tasks(world, count_some_items, &job, tasks);
    const wk_need *needs = WK_ITEMS(wk_need, mesh->needs);
    for (uint32_t i = 0; i < mesh->item_count; i++) {
        if (wk_needs_windows(
                mesh, &needs[i])) { // its draws depend on its triangles, not just their number
            return build_in_order(world, mesh);
        }
    }
    if (strokers_ran_out(mesh, tasks)) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->item_count; i++) {
        place_item(world, mesh, i, &needs[i], NULL);
    }
    wk_run_tasks(world, write_some_items, &job, tasks);
    return !strokers_ran_out(mesh, tasks);
}

static wake_status conclude(wake_mesh *mesh, uint32_t strokers) {
    bool past_limit = false;
    for (uint32_t i = 0; i < strokers; i++) {
        wake_box bounds = wk_stroker_bounds(stroker_at(mesh, i));
        wk_box_merge(&mesh->bounds, &bounds);
        past_limit |= stroker_at(mesh, i)->past_limit;
    }
    mesh->draw_style = NULL;
    if (mesh->status == WAKE_ERROR_OVERFLOW) {
        return WK_FAIL(&mesh->error, mesh->status,
                       "the buffers are too small: the mesh needs %.0f vertices and %.0f indices",
                       (double)mesh->vertices_needed, (double)mesh->indices_needed);
    }
    if (mesh->status != WAKE_OK) {
        return wk_out_of_memory(&mesh->error);
    }
    return past_limit ? WK_FAIL(&mesh->error, WAKE_ERROR_LIMIT,
                                "a stroke needs more than %d dashes or atlas tiles: lengthen dash "
                                "or tileLength",
                                WAKE_MAX_PIECES)
                      : WAKE_OK;
}

// For when what was placed cannot be trusted.
static wake_status abandon(wake_mesh *mesh) {
    wk_mesh_empty(mesh);
    mesh->spot_count = 0;
    return wk_out_of_memory(&mesh->error);
}

static wake_status check_pair(const wake_world *world, wake_mesh *mesh) {
    if (!mesh || !world || world->space != mesh->space) {
        return WK_FAIL(mesh ? &mesh->error : NULL, WAKE_ERROR_VALUE,
                       "the world is a null pointer, or not of the mesh's space");
    }
    return WAKE_OK;
}

wake_status wake_build(const wake_world *world, const wake_view *view, wake_mesh *mesh) {
    wk_camera camera;
    WK_TRY(check_pair(world, mesh));
    WK_TRY(wk_camera_from(&mesh->error, &camera, view, world->space));
    mesh->camera = camera;
    mesh->streams = mesh->vertex_count > STREAMING_VERTICES;
    mesh->spot_count =
        mesh->external ? 0 : mesh->spot_count; // the caller may have reused its memory
    wk_mesh_empty(mesh);
    wk_gpu_note_build(mesh, world);
    if (!wk_list_items(world, mesh)) {
        return abandon(mesh);
    }
    uint32_t tasks = wk_task_count(world, mesh->item_count, ITEMS_A_TASK);
    if (!open_strokers(world, mesh, tasks) ||
        !(tasks > 1 ? build_in_parallel(world, mesh, tasks) : build_in_order(world, mesh))) {
        return abandon(mesh);
    }
    mesh->spot_count = mesh->item_count;
    return conclude(mesh, tasks);
}

wake_status wake_mesh_add_line(const wake_world *world, wake_mesh *mesh,
                               const wake_line_def *their_def, const wake_points *their_points) {
    WK_TRY(check_pair(world, mesh));
    wake_line_def def = wake_line_defaults(world);
    wake_points points;
    uint32_t style_index;
    WK_TRY(their_def ? wk_sized_read(&mesh->error, &def, sizeof def, their_def, "wake_line_def")
                     : WAKE_OK);
    WK_TRY(wk_def_check(&mesh->error, WAKE_LINE, &def));
    WK_TRY(wk_style_index(world, &mesh->error, def.style, WAKE_LINE, &style_index));
    WK_TRY(wk_points_read(&mesh->error, &points, their_points));
    const wk_style *style = wk_style_at(world, style_index);
    const subject what = {world, {WAKE_LINE, 0}, &def, &points};
    if (!(mesh->camera.layer_mask >> (style->def.layer & 63) & 1)) {
        return WAKE_OK;
    }
    if (!open_strokers(world, mesh, 1)) {
        return wk_out_of_memory(&mesh->error);
    }
    wk_stroker *stroker = stroker_at(mesh, 0);
    wk_need need = stroke_subject(&what, mesh, stroker, style);
    // With room to stage a ribbon already taken, the write cannot fail.
    if (stroker->tracer.out_of_memory ||
        (need.is_ribbon && !wk_stroker_fit(stroker, need.vertices, 0))) {
        return wk_out_of_memory(&mesh->error);
    }
    wk_spot spot = wk_mesh_place(mesh, style, &need, &stroker->geometry);
    if (spot.placed) {
        (void)wk_layout_write(mesh, stroker, &spot);
        world->kernels->fence();
    }
    return conclude(mesh, 1);
}

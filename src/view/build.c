// Takes the listed effects through the pipeline into the mesh. On one thread each is written as
// soon as it has a place. On several, all are counted, then placed, then prepared again and
// written.
#include "base/sized.h"
#include "fields/field.h"
#include "sim/line.h"
#include "sim/style_slot.h"
#include "view/budget.h"
#include "view/draws.h"
#include "view/gpu/gpu.h"
#include "view/item.h"
#include "view/order.h"

#include <string.h>

#define ITEMS_PER_TASK 64

typedef struct build_job {
    const wake_world *world;
    wake_mesh *mesh;
    uint32_t tasks;
} build_job;

static bool open_workers(const wake_world *world, wake_mesh *mesh, uint32_t count) {
    if (!wk_buffer_fit(&mesh->workers, &mesh->allocator, count, sizeof(wk_worker))) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i == mesh->worker_count) {
            memset(wk_worker_at(mesh, mesh->worker_count++), 0, sizeof(wk_worker));
        }
        wk_stroker_open(&wk_worker_at(mesh, i)->stroker, &mesh->allocator, world->kernel,
                        &mesh->layout, &mesh->camera, world->space);
    }
    return true;
}

static bool ran_out(const wk_worker *worker) {
    return worker->stroker.work.tracer.out_of_memory;
}

// 16-bit indices are first written as 32-bit ones. An effect that is too large for one draw needs
// those to be split into draws.
WK_INLINE const wk_size *ready_indices(const wake_mesh *mesh, wk_worker *worker,
                                       const wk_size *size) {
    if (mesh->layout.def.index_bytes == 4 || !size->indices) {
        return size;
    }
    if (!wk_scratch_fit(&worker->wide_indices, &mesh->allocator, size->indices, sizeof(uint32_t))) {
        worker->stroker.work.tracer.out_of_memory = true;
        return &wk_no_size;
    }
    wk_stroker_write_indices(&worker->stroker, WK_ITEMS(uint32_t, worker->wide_indices), 0);
    return size;
}

// Effects are read in an order that the processor cannot guess, so each cache miss would be a
// stall.
WK_INLINE void prefetch_items(const wake_world *world, const wk_item *item, const wk_item *end) {
    const ptrdiff_t slot_lead = 6, data_lead = 2;
    if (end - item <= slot_lead) {
        return;
    }
    WK_PREFETCH(wk_hot(world, wk_item_ref(item + slot_lead)));
    const wk_ref ref = wk_item_ref(item + data_lead);
    if (wk_kind_at(ref.kind)->geometry.prefetch) {
        wk_kind_at(ref.kind)->geometry.prefetch(world, ref);
    }
}

WK_INLINE const wk_size *prepare_listed(const wake_world *world, const wake_mesh *mesh,
                                        wk_worker *worker, const wk_item *item,
                                        const wk_item *end) {
    prefetch_items(world, item, end);
    return ready_indices(mesh, worker, wk_prepare_item(world, &worker->stroker, item));
}

WK_INLINE void write_prepared(const wake_mesh *mesh, wk_worker *worker,
                              const wk_placement *placement) {
    const uint32_t count = placement->size.indices,
                   first = placement->first_vertex - placement->base_vertex;
    if (!count) {
        return;
    }
    wk_stroker_write_vertices(&worker->stroker, mesh->target.vertices, placement->first_vertex,
                              placement->material_row);
    if (placement->keeps_indices) {
        return;
    }
    if (mesh->layout.def.index_bytes == 4) {
        wk_stroker_write_indices(&worker->stroker,
                                 (uint32_t *)mesh->target.indices + placement->first_index, first);
        return;
    }
    const uint32_t *wide = WK_ITEMS(uint32_t, worker->wide_indices);
    uint16_t *to = (uint16_t *)mesh->target.indices + placement->first_index;
    for (uint32_t i = 0; i < count; i++) {
        to[i] = (uint16_t)(first + wide[i]);
    }
}

// Also notes whether the last build left the right indices there.
WK_INLINE const wk_placement *place_item(const wake_world *world, wake_mesh *mesh, uint32_t i,
                                         const wk_size *size, uint32_t *indices) {
    wk_placement *kept = WK_ITEMS(wk_placement, mesh->placements) + i;
    const bool same =
        i < mesh->placement_count && size->strip_rails &&
        size->strip_rails == kept->size.strip_rails && size->vertices == kept->size.vertices &&
        size->indices == kept->size.indices && mesh->vertex_count == kept->first_vertex &&
        mesh->index_count == kept->first_index;
    const uint32_t base_vertex = same ? kept->base_vertex : 0;
    const wk_item *item = WK_ITEMS(wk_item, mesh->items) + i;
    const wk_style *style = wk_style_at(world, item->style);
    if (style->material_uses && size->indices) {
        wk_use_material(mesh, world, item->style, wk_tick_of(world, wk_item_ref(item)));
        kept->material_row = mesh->materials.current;
    }
    if (!wk_append_to_draw(mesh, style, size, kept)) {
        wk_place(mesh, style, size, indices, kept);
    }
    kept->keeps_indices = same && base_vertex == kept->base_vertex;
    return kept;
}

static void place_on_gpu(const wake_world *world, wake_mesh *mesh, uint32_t i) {
    const wk_item *item = WK_ITEMS(wk_item, mesh->items) + i;
    if (wk_style_at(world, item->style)->material_uses) {
        wk_use_material(mesh, world, item->style, wk_tick_of(world, wk_item_ref(item)));
    }
    (wk_is_particles(wk_item_ref(item)) ? wk_gpu_place_particles : wk_gpu_place_strips)(mesh, world,
                                                                                        item);
    memset(&WK_ITEMS(wk_placement, mesh->placements)[i].size, 0, sizeof(wk_size));
}

static void build_in_order(const wake_world *world, wake_mesh *mesh) {
    const wk_item *items = WK_ITEMS(wk_item, mesh->items), *end = items + mesh->item_count;
    wk_worker *worker = wk_worker_at(mesh, 0);
    for (uint32_t i = 0; i < mesh->item_count; i++) {
        if (items[i].effect & WK_ITEM_ON_GPU) {
            place_on_gpu(world, mesh, i);
            continue;
        }
        const wk_size *size = prepare_listed(world, mesh, worker, items + i, end);
        if (WK_UNLIKELY(ran_out(worker))) {
            mesh->status = WAKE_ERROR_MEMORY;
        }
        write_prepared(mesh, worker,
                       place_item(world, mesh, i, size, WK_ITEMS(uint32_t, worker->wide_indices)));
    }
}

static void count_some_items(void *context, int32_t task) {
    const build_job *job = (const build_job *)context;
    const wake_mesh *mesh = job->mesh;
    const wk_item *items = WK_ITEMS(wk_item, mesh->items);
    wk_size *sizes = WK_ITEMS(wk_size, mesh->sizes);
    const uint32_t end = wk_task_start(mesh->item_count, job->tasks, (uint32_t)task + 1);
    for (uint32_t i = wk_task_start(mesh->item_count, job->tasks, (uint32_t)task); i < end; i++) {
        sizes[i] = items[i].effect & WK_ITEM_ON_GPU
                       ? wk_no_size
                       : *prepare_listed(job->world, mesh, wk_worker_at(mesh, (uint32_t)task),
                                         items + i, items + end);
    }
}

static void write_some_items(void *context, int32_t task) {
    const build_job *job = (const build_job *)context;
    const wake_mesh *mesh = job->mesh;
    const wk_item *items = WK_ITEMS(wk_item, mesh->items);
    wk_worker *worker = wk_worker_at(mesh, (uint32_t)task);
    const uint32_t end = wk_task_start(mesh->item_count, job->tasks, (uint32_t)task + 1);
    for (uint32_t i = wk_task_start(mesh->item_count, job->tasks, (uint32_t)task); i < end; i++) {
        const wk_placement *placement = WK_ITEMS(wk_placement, mesh->placements) + i;
        if (placement->size.indices &&
            prepare_listed(job->world, mesh, worker, items + i, items + end)->indices) {
            write_prepared(mesh, worker, placement);
        }
    }
}

static bool any_ran_out(const wake_mesh *mesh, uint32_t workers) {
    bool any = false;
    for (uint32_t i = 0; i < workers; i++) {
        any |= ran_out(wk_worker_at(mesh, i));
    }
    return any;
}

// False if what was placed may not have been written.
static bool build_in_parallel(const wake_world *world, wake_mesh *mesh, uint32_t tasks) {
    build_job job = {world, mesh, tasks};
    if (!wk_scratch_fit(&mesh->sizes, &mesh->allocator, mesh->item_count, sizeof(wk_size))) {
        return false;
    }
    wk_run_tasks(world, count_some_items, &job, tasks);
    if (any_ran_out(mesh, tasks)) {
        return false;
    }
    const wk_size *sizes = WK_ITEMS(wk_size, mesh->sizes);
    for (uint32_t i = 0; i < mesh->item_count; i++) {
        if (wk_needs_windows(mesh, &sizes[i])) { // its draws depend on its triangles
            build_in_order(world, mesh);
            return true;
        }
    }
    for (uint32_t i = 0; i < mesh->item_count; i++) {
        if (WK_ITEMS(wk_item, mesh->items)[i].effect & WK_ITEM_ON_GPU) {
            place_on_gpu(world, mesh, i);
        } else {
            place_item(world, mesh, i, &sizes[i], NULL);
        }
    }
    wk_run_tasks(world, write_some_items, &job, tasks);
    return !any_ran_out(mesh, tasks);
}

static wake_status conclude(wake_mesh *mesh, uint32_t workers) {
    bool past_limit = false;
    for (uint32_t i = 0; i < workers; i++) {
        const wk_stroker *stroker = &wk_worker_at(mesh, i)->stroker;
        const wake_box bounds = wk_stroker_bounds(stroker);
        wk_box_merge(&mesh->bounds, &bounds);
        past_limit |= stroker->work.past_limit;
    }
    mesh->open_style = NULL;
    if (mesh->status == WAKE_ERROR_OVERFLOW) {
        return WK_FAIL(&mesh->error, mesh->status,
                       "the buffers are too small: the mesh needs %.0f vertices and %.0f indices",
                       (double)mesh->vertices_needed, (double)mesh->indices_needed);
    }
    if (mesh->status != WAKE_OK) {
        return wk_out_of_memory(&mesh->error);
    }
    if (mesh->materials.overflowed) {
        return WK_FAIL(&mesh->error, WAKE_ERROR_LIMIT,
                       "more than %d styles in view have a material or an atlas: share styles",
                       WAKE_MAX_MATERIALS);
    }
    return past_limit ? WK_FAIL(&mesh->error, WAKE_ERROR_LIMIT,
                                "a stroke needs more than %d dashes or atlas tiles: lengthen dash "
                                "or tileLength",
                                WAKE_MAX_PIECES)
                      : WAKE_OK;
}

// Empties the mesh, when memory ran out and what was placed may not have been written.
static wake_status abandon(wake_mesh *mesh) {
    wk_mesh_empty(mesh);
    mesh->placement_count = 0;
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
    if (mesh->external) { // the caller may have reused its memory
        mesh->placement_count = 0;
    }
    wk_mesh_empty(mesh);
    wk_gpu_note_build(mesh, world);
    if (!wk_list_items(world, mesh)) {
        return abandon(mesh);
    }
    const uint32_t tasks = wk_task_count(world, mesh->item_count, ITEMS_PER_TASK);
    if (!open_workers(world, mesh, tasks) ||
        (camera.vertex_budget && !wk_apply_budget(world, mesh))) {
        return abandon(mesh);
    }
    if (tasks == 1) {
        build_in_order(world, mesh);
    } else if (!build_in_parallel(world, mesh, tasks)) {
        return abandon(mesh);
    }
    mesh->placement_count = mesh->item_count;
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
    if (!(mesh->camera.layer_mask >> (style->def.layer & 63) & 1)) {
        return WAKE_OK;
    }
    if (!open_workers(world, mesh, 1)) {
        return wk_out_of_memory(&mesh->error);
    }
    wk_worker *worker = wk_worker_at(mesh, 0);
    wk_trace_points(
        wk_stroker_begin(&worker->stroker, style, WK_CENTER_LINE, wk_clock_at(world, 0)->now), &def,
        &points);
    const wk_size *size = ready_indices(mesh, worker, wk_stroker_prepare(&worker->stroker));
    if (ran_out(worker)) {
        return wk_out_of_memory(&mesh->error);
    }
    wk_placement placement;
    wk_use_material(mesh, world, style_index, wk_clock_at(world, 0)->now);
    placement.material_row = mesh->materials.current;
    wk_place(mesh, style, size, WK_ITEMS(uint32_t, worker->wide_indices), &placement);
    write_prepared(mesh, worker, &placement);
    return conclude(mesh, 1);
}

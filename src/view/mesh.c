// Making meshes, and reading what they hold.
#include "view/mesh.h"

#include "base/sized.h"
#include "material/bake.h"

#include <string.h>

void wake_mesh_def_init(wake_mesh_def *def, uint32_t size) {
    const wake_attribute unused = {WAKE_UNUSED, 0};
    wake_mesh_def defaults = {sizeof defaults, {sizeof(wake_vertex)}};
    defaults.uv.offset = offsetof(wake_vertex, u);
    defaults.color.offset = offsetof(wake_vertex, color);
    defaults.normal = defaults.tangent = defaults.age = defaults.distance = defaults.detail =
        defaults.material = defaults.previous_position = unused;
    defaults.position_floats = 3;
    defaults.index_bytes = 4;
    (void)wk_sized_init(def, size, &defaults, sizeof defaults);
}

void wk_mesh_empty(wake_mesh *mesh) {
    mesh->vertex_count = mesh->index_count = mesh->draw_count = 0;
    wk_gpu_empty(&mesh->gpu);
    mesh->vertices_needed = mesh->indices_needed = mesh->effects_dropped = 0;
    mesh->status = WAKE_OK;
    mesh->bounds = wk_box_empty();
    mesh->open_style = NULL;
    wk_material_table_empty(&mesh->materials);
}

bool wk_mesh_grow(wake_mesh *mesh, uint64_t vertices, uint64_t indices) {
    const wake_mesh_def *def = &mesh->layout.def;
    size_t capacity = UINT32_MAX;
    bool grown = vertices <= UINT32_MAX && indices <= UINT32_MAX;
    for (int32_t i = 0; i < WAKE_MAX_BUFFERS; i++) {
        if (wk_layout_uses(&mesh->layout, i)) {
            grown = grown && wk_buffer_fit(&mesh->own_vertices[i], &mesh->allocator, vertices,
                                           def->strides[i]);
            size_t fits = mesh->own_vertices[i].capacity / def->strides[i];
            capacity = fits < capacity ? fits : capacity;
            mesh->target.vertices[i] = mesh->own_vertices[i].data;
        }
    }
    grown = grown &&
            wk_buffer_fit(&mesh->own_indices, &mesh->allocator, indices, (size_t)def->index_bytes);
    mesh->target.vertex_capacity = (uint32_t)capacity;
    mesh->target.indices = mesh->own_indices.data;
    mesh->target.index_capacity = mesh->own_indices.capacity / (size_t)def->index_bytes;
    return grown;
}

wake_mesh *wake_mesh_create(wake_world *world, const wake_mesh_def *def) {
    wake_mesh_def ours = wake_mesh_defaults();
    wk_layout layout;
    if (!world ||
        (def &&
         wk_sized_read(&world->error, &ours, sizeof ours, def, "wake_mesh_def") != WAKE_OK) ||
        wk_layout_compile(&world->error, &layout, &ours) != WAKE_OK) {
        return NULL;
    }
    wake_mesh *mesh = (wake_mesh *)wk_allocate(&world->allocator, sizeof *mesh);
    if (!mesh) {
        (void)wk_out_of_memory(&world->error);
        return NULL;
    }
    mesh->allocator = world->allocator;
    mesh->space = world->space;
    mesh->layout = layout;
    world->keeps_motion |= wk_layout_wants(&layout, WK_VALUE_PREVIOUS);
    mesh->layout.def.gpu = ours.gpu || ours.gpu_extended;
    (void)wk_camera_from(NULL, &mesh->camera, NULL, world->space);
    wk_mesh_empty(mesh);
    return mesh;
}

void wake_mesh_destroy(wake_mesh *mesh) {
    if (!mesh) {
        return;
    }
    wk_allocator allocator = mesh->allocator;
    for (uint32_t i = 0; i < mesh->worker_count; i++) {
        wk_stroker_free(&wk_worker_at(mesh, i)->stroker);
        wk_buffer_free(&wk_worker_at(mesh, i)->wide_indices, &allocator);
    }
    for (int32_t i = 0; i < WAKE_MAX_BUFFERS; i++) {
        wk_buffer_free(&mesh->own_vertices[i], &allocator);
    }
    wk_buffer *const buffers[] = {
        &mesh->own_indices,       &mesh->draws,           &mesh->items,
        &mesh->spare_items,       &mesh->ranks,           &mesh->sizes,
        &mesh->placements,        &mesh->workers,         &mesh->materials.rows,
        &mesh->materials.sources, &mesh->materials.newest};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is the pointers that are counted
    for (int32_t i = 0; i < WK_COUNT(buffers); i++) {
        wk_buffer_free(buffers[i], &allocator);
    }
    wk_gpu_free(&mesh->gpu, &allocator);
    wk_release(&allocator, mesh, sizeof *mesh);
}

const char *wake_mesh_error(const wake_mesh *mesh) {
    return mesh ? mesh->error.text : "the mesh is a null pointer";
}

wake_status wake_mesh_get_def(const wake_mesh *mesh, wake_mesh_def *def) {
    return mesh ? wk_sized_write(NULL, def, &mesh->layout.def, sizeof *def, "wake_mesh_def")
                : WAKE_ERROR_VALUE;
}

static bool holds_only_materials(const wk_layout *layout, int32_t buffer) {
    return layout->def.material.buffer == buffer &&
           layout->def.strides[buffer] == sizeof(wake_vertex_material);
}

static wake_status check_buffers(wake_mesh *mesh, const wake_buffers *buffers) {
    for (int32_t i = 0; i < WAKE_MAX_BUFFERS && buffers->vertex_capacity; i++) {
        if (wk_layout_uses(&mesh->layout, i) &&
            ((!buffers->vertices[i] && !holds_only_materials(&mesh->layout, i)) ||
             (uintptr_t)buffers->vertices[i] % 4)) {
            return WK_FAIL(&mesh->error, WAKE_ERROR_VALUE,
                           "vertices[%d] is in use, so it must be a pointer aligned to 4 bytes",
                           (int)i);
        }
    }
    if (buffers->index_capacity &&
        (!buffers->indices ||
         (uintptr_t)buffers->indices % (uint32_t)mesh->layout.def.index_bytes)) {
        return WK_FAIL(&mesh->error, WAKE_ERROR_VALUE,
                       "indices must be a pointer aligned to the size of an index");
    }
    return WAKE_OK;
}

wake_status wake_mesh_set_buffers(wake_mesh *mesh, const wake_buffers *buffers) {
    if (!mesh) {
        return WAKE_ERROR_VALUE;
    }
    wake_buffers ours;
    memset(&ours, 0, sizeof ours);
    if (buffers) {
        WK_TRY(wk_sized_read(&mesh->error, &ours, sizeof ours, buffers, "wake_buffers"));
        WK_TRY(check_buffers(mesh, &ours));
    }
    mesh->target = ours;
    mesh->external = buffers != NULL;
    mesh->layout.carries_materials = wk_layout_wants(&mesh->layout, WK_VALUE_LAID) &&
                                     (!buffers || ours.vertices[mesh->layout.def.material.buffer]);
    mesh->placement_count = 0;
    wk_mesh_empty(mesh);
    return WAKE_OK;
}

static uint32_t saturated_count(uint64_t count) {
    return count > UINT32_MAX ? UINT32_MAX : (uint32_t)count;
}

// A half float keeps 11 bits, from 2^-14 up to 65504.
static float past_rounding(float bound, float outward) {
    return wk_clamp(bound + outward * (fabsf(bound) / 2000 + 1.0f / 16384), -65504, 65504);
}

static wake_box box_of_halves(wake_box box) {
    box.min = wk_vec(past_rounding(box.min.x, -1), past_rounding(box.min.y, -1),
                     past_rounding(box.min.z, -1));
    box.max = wk_vec(past_rounding(box.max.x, 1), past_rounding(box.max.y, 1),
                     past_rounding(box.max.z, 1));
    return box;
}

wake_status wake_mesh_get_data(const wake_mesh *mesh, wake_mesh_data *data) {
    if (!mesh) {
        return WAKE_ERROR_VALUE;
    }
    wake_mesh_data ours = {sizeof ours,
                           mesh->draw_count,
                           {NULL},
                           mesh->target.indices,
                           mesh->vertex_count,
                           mesh->index_count,
                           saturated_count(mesh->vertices_needed),
                           saturated_count(mesh->indices_needed),
                           {{0, 0, 0}, {0, 0, 0}},
                           mesh->effects_dropped,
                           mesh->materials.count,
                           WK_ITEMS(wake_material, mesh->materials.rows),
                           mesh->layout.carries_materials,
                           0};
    for (int32_t i = 0; i < WAKE_MAX_BUFFERS; i++) {
        ours.vertices[i] = mesh->target.vertices[i];
    }
    if (mesh->vertex_count) {
        ours.bounds = mesh->layout.def.position_format == WAKE_FORMAT_HALF
                          ? box_of_halves(mesh->bounds)
                          : mesh->bounds;
    }
    return wk_sized_write(NULL, data, &ours, sizeof ours, "wake_mesh_data");
}

wake_status wake_mesh_get_draw(const wake_mesh *mesh, uint32_t index, wake_draw *draw) {
    if (!mesh || index >= mesh->draw_count) {
        return WAKE_ERROR_VALUE;
    }
    return wk_sized_write(NULL, draw, WK_ITEMS(wake_draw, mesh->draws) + index, sizeof *draw,
                          "wake_draw");
}

wake_status wake_mesh_bake(wake_mesh *mesh, uint32_t draw, wake_vec2 extent, int32_t width,
                           int32_t height, uint8_t *pixels) {
    if (!mesh || draw >= mesh->draw_count ||
        !(extent.x >= 0 && extent.y > 0 && wk_in_range(wk_vec(extent.x, extent.y, 0)))) {
        return WK_FAIL(mesh ? &mesh->error : NULL, WAKE_ERROR_VALUE,
                       "draw must be one of the mesh's, and extent a length and a width");
    }
    const wake_draw *source = WK_ITEMS(wake_draw, mesh->draws) + draw;
    wk_style white;
    wk_style_of_draw(&white, source,
                     source->material_uses & WAKE_USES_MATERIAL
                         ? WK_ITEMS(wake_material, mesh->materials.rows) + source->material_row
                         : NULL);
    const wk_bake bake = {&white, extent.x, extent.y};
    return wk_bake_pixels(&mesh->error, &mesh->allocator, &bake, width, height, pixels);
}

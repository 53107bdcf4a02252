// What a renderer needs to know about the last build.
#include "base/sized.h"
#include "view/gpu/gpu.h"
#include "view/gpu/rows.h"

void wk_gpu_note_build(wake_mesh *mesh, const wake_world *world) {
    const wk_state *state = &world->state;
    const wk_camera *camera = &mesh->camera;
    const wake_gpu_data data = {
        sizeof data,
        0,
        NULL,
        state->pools[WAKE_STYLE].count,
        2 * wk_max_u32(state->pools[WAKE_TRAIL].count, state->pools[WAKE_BLADE].count),
        wk_gpu_sample_row(state->arena.used),
        (uint32_t)wk_clock_at(world, 0)->now,
        camera->eye,
        camera->perspective,
        camera->pixel.normal,
        camera->pixel.offset,
        camera->smoothing_pixels,
        camera->lod_pixels};
    wk_gpu_feed *feed = &mesh->gpu;
    // A revision never falls, so a lower one means a new world at the address of the old one.
    // One with a higher revision is not noticed: see wake_gpu_take_changes.
    if (feed->world != world || feed->restores != world->restores ||
        feed->revision > world->revision) {
        wk_gpu_forget(feed);
    }
    feed->data = data;
    feed->world = world;
    feed->revision = world->revision;
    feed->restores = world->restores;
}

wake_status wake_gpu_get_data(const wake_mesh *mesh, wake_gpu_data *data) {
    if (!mesh) {
        return WAKE_ERROR_VALUE;
    }
    wake_gpu_data ours = mesh->gpu.data;
    ours.strip_count = mesh->gpu.strip_count;
    ours.strips = WK_ITEMS(wake_gpu_strip, mesh->gpu.strips);
    ours.strip_material_count = mesh->gpu.strip_material_count;
    ours.strip_materials = WK_ITEMS(wake_gpu_strip_material, mesh->gpu.strip_materials);
    ours.emitter_count = mesh->gpu.emitter_count;
    ours.emitters = WK_ITEMS(wake_gpu_emitter, mesh->gpu.emitters);
    ours.run_count = mesh->gpu.run_count;
    ours.runs = WK_ITEMS(wake_gpu_run, mesh->gpu.runs);
    return wk_sized_write(NULL, data, &ours, sizeof ours, "wake_gpu_data");
}

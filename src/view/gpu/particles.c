// Lists effects of particles as runs of their rings, for a vertex shader.
#include "view/draws.h"
#include "view/gpu/gpu.h"
#include "view/gpu/rows.h"

#include <assert.h>

// A renderer draws each run as long as the longest in its draw, so a flare wastes few vertices.
#define LONGEST_RUN 64

static_assert(sizeof(wake_particles_def) == 168,
              "a new member must reach wake_gpu_emitter, or keep its particles on the CPU");

// Particles that are attached to hits each have an origin of their own.
bool wk_gpu_can_draw_particles(const wake_world *world, wk_ref ref, const wk_style *style) {
    const wake_particles_def *def = &wk_emitter_at(world, ref)->def;
    return !(style->gpu_features & WK_CPU_ONLY) &&
           !(def->attached && def->source == WAKE_SOURCE_HITS);
}

static wake_gpu_emitter describe_emitter(const wake_mesh *mesh, const wake_world *world,
                                         const wk_item *item) {
    const wk_emitter *emitter = wk_emitter_at(world, wk_item_ref(item));
    const wake_particles_def *def = &emitter->def;
    const wk_frames frames = wk_frames_of(def);
    wake_vec3 axes[2];
    wk_particle_axes(&mesh->camera, wk_style_at(world, item->style), world->space, axes);
    const float turns = wk_turns_per_degree(world->space);
    const wake_gpu_emitter row = {
        item->style,
        wk_gpu_sample_row(emitter->ring),
        emitter->room - 1,
        (uint16_t)mesh->materials.current,
        (uint16_t)def->noise_seed,
        wk_life_in_ticks(def),
        def->random,
        def->drag,
        def->stretch,
        def->gravity,
        def->width_scale,
        wk_add(def->attached ? emitter->origin : wk_zero(), emitter->wind_offset),
        def->aspect,
        def->tint,
        axes[0],
        (float)wk_fraction((double)def->rotation * turns),
        axes[1],
        def->rotation_spread / 360,
        {frames.columns, frames.rows},
        def->flipbook_rate,
        def->flipbook_random ? 1.0f : 0.0f,
        (uint32_t)wk_tick_of(world, wk_item_ref(item)),
        {0, 0, 0}};
    return row;
}

void wk_gpu_place_particles(wake_mesh *mesh, const wake_world *world, const wk_item *item) {
    const wk_ref ref = wk_item_ref(item);
    const wk_emitter *emitter = wk_emitter_at(world, ref);
    const wk_style *style = wk_style_at(world, item->style);
    const wk_allocator *allocator = &mesh->allocator;
    wk_gpu_feed *feed = &mesh->gpu;
    if (mesh->status != WAKE_OK || !emitter->count) {
        return;
    }
    if (!wk_buffer_fit(&feed->emitters, allocator, feed->emitter_count + 1,
                       sizeof(wake_gpu_emitter)) ||
        !wk_buffer_fit(&feed->emitter_slots, allocator, feed->emitter_count + 1,
                       sizeof(uint32_t)) ||
        !wk_buffer_fit(&feed->runs, allocator,
                       (uint64_t)feed->run_count + emitter->room / LONGEST_RUN + 1,
                       sizeof(wake_gpu_run)) ||
        !wk_buffer_fit(&mesh->draws, allocator, mesh->draw_count + 1, sizeof(wake_draw))) {
        mesh->status = WAKE_ERROR_MEMORY;
        return;
    }
    wake_draw *draw = wk_draw_for(mesh, style, WAKE_DRAW_GPU_PARTICLES);
    for (uint32_t first = 0; first < emitter->count; first += LONGEST_RUN) {
        const wake_gpu_run run = {feed->emitter_count,
                                  (emitter->oldest + first) & (emitter->room - 1),
                                  wk_min_u32(emitter->count - first, LONGEST_RUN)};
        WK_ITEMS(wake_gpu_run, feed->runs)[feed->run_count++] = run;
        draw->strip_count++;
        draw->strip_points = wk_max_u32(draw->strip_points, run.count);
    }
    draw->strip_features |= style->gpu_features;
    WK_ITEMS(uint32_t, feed->emitter_slots)[feed->emitter_count] = ref.index;
    WK_ITEMS(wake_gpu_emitter, feed->emitters)
    [feed->emitter_count++] = describe_emitter(mesh, world, item);
}

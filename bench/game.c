// Any look, through the public API alone.
#include "game.h"

#include <stdlib.h>
#include <string.h>

// Bolts and smoothed curves change their size from frame to frame.
#define SPARE_ROOM 3
#define LEAST_ROOM 65536

typedef struct game {
    int n;
    bool has_far_ends, gpu;
    wake_world *world;
    wake_effect *ids;
    wake_view view;
    wake_mesh *mesh;
    wake_buffers buffers;
    size_t held, held_by_world, vertex_bytes, index_bytes;
    uint32_t sequence;
    char *upload;
    size_t upload_room;
    double frames, vertices, indices, strips; // totals
} game;

static void move_and_step(game *g, const wake_vec3 *positions) {
    bool ok = wake_move_many(g->world, g->ids, 0, &positions->x, sizeof *positions, (size_t)g->n) ==
              WAKE_OK;
    for (int i = 0; g->has_far_ends && ok && i < g->n; i++) {
        wake_vec3 end = positions[g->n + i];
        ok = wake_move_end(g->world, g->ids[i], end.x, end.y, end.z) == WAKE_OK;
    }
    bench_require(ok && wake_step(g->world, FRAME_TIME) == WAKE_OK, wake_world_error(g->world));
}

static wake_mesh_data build(game *g) {
    wake_mesh_data data = {sizeof data};
    bench_require(wake_build(g->world, &g->view, g->mesh) == WAKE_OK, wake_mesh_error(g->mesh));
    wake_mesh_get_data(g->mesh, &data);
    return data;
}

// The first frame sends everything, and is not timed, so timed frames find room.
static void upload(game *g, const void *rows, size_t bytes) {
    if (bytes > g->upload_room) {
        free(g->upload);
        g->upload = bench_allocate(g->upload_room = 2 * bytes);
    }
    if (bytes) {
        memcpy(g->upload, rows, bytes);
    }
}

static uint32_t upload_strips(game *g) {
    wake_gpu_data data = {sizeof data};
    wake_gpu_changes changes = {sizeof changes};
    bench_require(wake_gpu_get_data(g->mesh, &data) == WAKE_OK &&
                      wake_gpu_take_changes(g->mesh, g->sequence, &changes) == WAKE_OK,
                  wake_mesh_error(g->mesh));
    g->sequence = changes.sequence;
    upload(g, data.strips, data.strip_count * sizeof *data.strips);
    upload(g, changes.styles, changes.style_count * sizeof *changes.styles);
    upload(g, changes.trails, changes.trail_count * sizeof *changes.trails);
    upload(g, changes.samples, changes.sample_count * sizeof *changes.samples);
    upload(g, changes.extras, changes.extra_count * sizeof *changes.extras);
    upload(g, changes.style_extras, changes.style_extra_count * sizeof *changes.style_extras);
    upload(g, changes.motions, changes.motion_count * sizeof *changes.motions);
    upload(g, changes.turbulences, changes.turbulence_count * sizeof *changes.turbulences);
    upload(g, data.strip_materials, data.strip_material_count * sizeof *data.strip_materials);
    upload(g, data.emitters, data.emitter_count * sizeof *data.emitters);
    upload(g, data.runs, data.run_count * sizeof *data.runs);
    return data.strip_count + data.emitter_count;
}

static void run_game(void *self, const wake_vec3 *positions) {
    game *g = self;
    move_and_step(g, positions);
    wake_mesh_data data = build(g);
    uint32_t strips = g->gpu ? upload_strips(g) : 0;
    bench_require(data.vertex_count / 4 + strips >= (uint32_t)g->n, "not every effect was drawn");
    g->frames++;
    g->vertices += data.vertex_count;
    g->indices += data.index_count;
    g->strips += strips;
}

static void destroy_game(void *self) {
    game *g = self;
    wake_mesh_destroy(g->mesh);
    wake_world_destroy(g->world);
    for (int i = 0; i < WAKE_MAX_BUFFERS; i++) {
        free(g->buffers.vertices[i]);
    }
    free(g->buffers.indices);
    free(g->upload);
    free(g->ids);
    free(g);
}

// Returns the frames that it took to fill them.
static int add_effects(game *g, const look *which) {
    double seconds;
    g->ids = bench_allocate((size_t)g->n * sizeof *g->ids);
    g->ids[0] = look_create(g->world, which, &seconds);
    for (int i = 1; i < g->n; i++) {
        g->ids[i] = wake_clone(g->world, g->ids[0]);
        bench_require(g->ids[i] && (wake_field_find(look_kind(which), "seed") < 0 ||
                                    wake_set_number(g->world, g->ids[i], "seed", i) == WAKE_OK),
                      wake_world_error(g->world));
    }
    const int frames = (int)(seconds / FRAME_TIME) + 6;
    wake_vec3 *positions = bench_allocate(2 * (size_t)g->n * sizeof *positions);
    for (int frame = 0; frame < frames; frame++) {
        weaving.place(positions, g->n, frame);
        move_and_step(g, positions);
    }
    free(positions);
    return frames;
}

// A first build, in the library's memory, shows how large the buffers must be.
static void add_mesh(game *g, const wake_mesh_def *def) {
    g->mesh = wake_mesh_create(g->world, def);
    bench_require(g->mesh != NULL, wake_world_error(g->world));
    wake_mesh_data first = build(g);
    g->buffers = (wake_buffers){sizeof g->buffers, SPARE_ROOM * first.vertex_count + LEAST_ROOM};
    g->buffers.index_capacity = SPARE_ROOM * (size_t)first.index_count + 3 * LEAST_ROOM;
    g->index_bytes = (size_t)def->index_bytes;
    g->buffers.indices = bench_allocate(g->buffers.index_capacity * g->index_bytes);
    for (int i = 0; i < WAKE_MAX_BUFFERS; i++) {
        const size_t bytes = (size_t)g->buffers.vertex_capacity * def->strides[i];
        g->buffers.vertices[i] = bytes ? bench_allocate(bytes) : NULL;
        g->vertex_bytes += i == def->material.buffer && !first.material_count ? 0 : def->strides[i];
    }
    bench_require(wake_mesh_set_buffers(g->mesh, &g->buffers) == WAKE_OK, wake_mesh_error(g->mesh));
}

candidate game_create(const look *which, int n, bool gpu) {
    game *g = bench_allocate(sizeof *g);
    wake_kind kind = look_kind(which);
    g->n = n;
    g->gpu = gpu;
    g->has_far_ends = kind == WAKE_BLADE || (kind >= WAKE_BEAM && kind <= WAKE_ROPE);
    g->world = bench_world(WAKE_3D, WAKE_KERNEL_BEST, &g->held);
    g->view = motion_view(&weaving);
    g->view.lod_pixels = which->lod_pixels;
    if (which->fine) {
        g->view.smoothing_pixels = 0;
    }
    int frames = add_effects(g, which);
    g->held_by_world = g->held;
    wake_mesh_def def =
        layout_def(gpu && which->layout == LAYOUT_DEFAULT ? LAYOUT_GL : which->layout);
    def.gpu = def.gpu_extended = gpu;
    add_mesh(g, &def);
    return (candidate){g, run_game, NULL, destroy_game, n, (double)n * TRAIL_POINTS, frames};
}

game_costs game_get_costs(const candidate *who) {
    const game *g = who->self;
    double bytes = g->vertices * (double)g->vertex_bytes + g->indices * (double)g->index_bytes;
    return (game_costs){(double)g->held_by_world / g->n, g->vertices / g->frames, bytes / g->frames,
                        g->strips / g->frames};
}

// wakefx's trails at their best, through the public API.
#include "bench.h"
#include "looks.h"

#include <stdlib.h>

#ifdef BENCH_HAS_GL
#include <headless.h>
#include <wakefx/gl.h>
#endif

typedef struct trails {
    int n;
    trail_variant variant;
    wake_world *world;
    wake_mesh *mesh;
    wake_view view;
    wake_effect *ids;
    wake_effect first_line; // a line drawn first, whose changing size moves every index after it
    int frames;
    size_t held, held_by_world, held_by_empty_mesh;
    uint32_t points;
    struct wake_gl *gl;
} trails;

static wake_style_def style_for(const trails *t) {
    wake_style_def style = wake_style_defaults(t->world, WAKE_TRAIL);
    style.color_head = (wake_rgb){1, 0.8f, 0.3f};
    style.color_tail = (wake_rgb){1, 0.1f, 0.4f};
    style.width_head = 0.1f;
    style.blend = t->variant == TRAILS_SORTED ? WAKE_BLEND_ALPHA : WAKE_BLEND_ADDITIVE;
    style.join = t->variant == TRAILS_MITRED ? WAKE_JOIN_MITER : WAKE_JOIN_SMOOTH;
    style.smoothing = t->variant == TRAILS_SMOOTHED ? 0.0005f : 0; // about one point more a segment
    if (t->variant == TRAILS_GRADIENT) {
        style.gradient_count = 4;
        for (int k = 0; k < 4; k++) {
            style.gradient[k] = (wake_gradient_key){(float)k / 3, {1, (float)(k % 2), 1, 1}};
        }
    }
    return style;
}

static wake_mesh_def layout_for(trail_variant variant) {
    bool detailed = variant == TRAILS_DETAIL || variant == TRAILS_GPU;
    wake_mesh_def def = layout_def(variant == TRAILS_CUSTOM_LAYOUT ? LAYOUT_THREE_ARRAYS
                                   : detailed                      ? LAYOUT_GL
                                                                   : LAYOUT_DEFAULT);
    def.gpu = variant == TRAILS_GPU;
    return def;
}

static void feed_trails(void *self, const wake_vec3 *positions) {
    trails *t = self;
    bench_require(wake_move_many(t->world, t->ids, 0, &positions->x, sizeof *positions,
                                 (size_t)t->n) == WAKE_OK &&
                      wake_step(t->world, FRAME_TIME) == WAKE_OK,
                  wake_world_error(t->world));
}

static void run_trails(void *self, const wake_vec3 *positions) {
    static const wake_vec3 line_points[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    trails *t = self;
    if (t->first_line) {
        wake_points points = wake_points_of(line_points, 2 + t->frames++ % 2);
        wake_line_set_points(t->world, t->first_line, &points);
    }
    feed_trails(self, positions);
    if (!t->held_by_world) { // the rings are full, and the mesh holds nothing yet
        t->held_by_world = t->held - t->held_by_empty_mesh;
    }
    bench_require(wake_build(t->world, t->variant == TRAILS_FLAT ? NULL : &t->view, t->mesh) ==
                      WAKE_OK,
                  wake_mesh_error(t->mesh));
#ifdef BENCH_HAS_GL
    if (t->gl) {
        bench_require(wake_gl_draw(t->gl, t->mesh, t->view.matrix) == WAKE_OK,
                      wake_gl_error(t->gl));
        wake_gpu_data strips = {sizeof strips};
        wake_gpu_get_data(t->mesh, &strips);
        bench_require(strips.strip_count == (uint32_t)t->n &&
                          strips.strips[0].count == TRAIL_POINTS,
                      "not every strip was drawn");
        return;
    }
#endif
    wake_mesh_data data = {sizeof data};
    wake_mesh_get_data(t->mesh, &data);
    bench_require(data.vertex_count >= 2 * t->points, "not every point was drawn");
}

static void destroy_trails(void *self) {
    trails *t = self;
#ifdef BENCH_HAS_GL
    wake_gl_destroy(t->gl);
#endif
    wake_mesh_destroy(t->mesh);
    wake_world_destroy(t->world);
    free(t->ids);
    free(t);
}

static void add_trails(trails *t) {
    wake_style_def style = style_for(t);
    wake_trail_def def = wake_trail_defaults(t->world);
    def.style = wake_style_create(t->world, &style);
    def.min_distance = 0.01f;
    t->ids = bench_allocate((size_t)t->n * sizeof *t->ids);
    for (int i = 0; i < t->n; i++) {
        def.max_points = t->variant == TRAILS_MIXED ? 8 + i * 23 % 57 : TRAIL_POINTS;
        // Every point is drawn, and the last is clipped halfway along its segment.
        def.lifetime = (float)((def.max_points - 1.5) * FRAME_TIME);
        t->ids[i] = wake_trail_create(t->world, &def);
        t->points += (uint32_t)def.max_points;
    }
    if (t->variant == TRAILS_NEW_INDICES) {
        t->first_line = wake_line_create(t->world, NULL);
    }
}

candidate wakefx_trails(int n, wake_kernel kernel, trail_variant variant) {
    trails *t = bench_allocate(sizeof *t);
    t->n = n;
    t->variant = variant;
    t->world = bench_world(variant == TRAILS_FLAT ? WAKE_2D : WAKE_3D, kernel, &t->held);
    add_trails(t);
    wake_mesh_def def = layout_for(variant);
    size_t before = t->held;
    t->mesh = wake_mesh_create(t->world, &def);
    t->held_by_empty_mesh = t->held - before;
    t->view = motion_view(&circling);
    t->view.smoothing_pixels = 0;
#ifdef BENCH_HAS_GL
    t->gl = variant == TRAILS_GPU ? wake_gl_create(headless_null_loader, NULL) : NULL;
#endif
    return (candidate){t, run_trails, feed_trails, destroy_trails, n, t->points};
}

trail_costs wakefx_trail_costs(const candidate *who) {
    const trails *t = who->self;
    trail_costs costs = {(double)t->held_by_world / t->n, 0, 0};
#ifdef BENCH_HAS_GL
    wake_gl_stats stats = {sizeof stats};
    if (t->gl && wake_gl_get_stats(t->gl, &stats) == WAKE_OK) {
        costs.uploaded_bytes = (double)stats.bytes_uploaded / t->n;
        costs.draw_calls = stats.draw_calls;
    }
#endif
    return costs;
}

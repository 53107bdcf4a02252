// wakefx's trails, through the public API as a game would use it.
#include "bench.h"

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
    wake_effect pilot; // a line drawn first, whose changing size moves every index after it
    int frames;
    size_t held, held_by_world;
    uint32_t points;
    struct wake_gl *gl;
} trails;

static void *count_allocation(void *user, size_t bytes) {
    ((trails *)user)->held += bytes;
    return malloc(bytes);
}

static void count_release(void *user, void *memory, size_t bytes) {
    ((trails *)user)->held -= bytes;
    free(memory);
}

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
    wake_mesh_def def = wake_mesh_defaults();
    if (variant == TRAILS_CUSTOM_LAYOUT) { // three arrays, and short indices
        def.uv = (wake_attribute){1, 0};
        def.color = (wake_attribute){2, 0};
        def.strides[0] = 12;
        def.strides[1] = 8;
        def.strides[2] = 4;
        def.index_bytes = 2;
    } else if (variant == TRAILS_DETAIL || variant == TRAILS_GPU) {
        def.detail = (wake_attribute){1, 0};
        def.strides[1] = sizeof(wake_vertex_detail);
        def.edge_margin = 1;
        def.gpu = variant == TRAILS_GPU;
    }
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
    static const wake_vec3 pilot_points[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    trails *t = self;
    if (t->pilot) {
        wake_points points = wake_points_of(pilot_points, 2 + t->frames++ % 2);
        wake_line_set_points(t->world, t->pilot, &points);
    }
    feed_trails(self, positions);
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
        t->pilot = wake_line_create(t->world, NULL);
    }
}

contestant wakefx_trails(int n, wake_kernel kernel, trail_variant variant) {
    trails *t = bench_allocate(sizeof *t);
    wake_world_def def = wake_world_defaults();
    def.kernel = kernel;
    def.allocate = count_allocation;
    def.release = count_release;
    def.allocator_user = t;
    t->n = n;
    t->variant = variant;
    t->world = wake_world_create(variant == TRAILS_FLAT ? WAKE_2D : WAKE_3D, &def);
    add_trails(t);
    t->held_by_world = t->held;
    wake_mesh_def layout = layout_for(variant);
    t->mesh = wake_mesh_create(t->world, &layout);
    t->view = wake_view_defaults(1920, 1080);
    t->view.smoothing_pixels = 0;
    wake_view_perspective(&t->view, (wake_vec3){0, 0, EYE_DISTANCE}, (wake_vec3){0, 0, 0},
                          (wake_vec3){0, 1, 0}, 45, 1, 2 * EYE_DISTANCE);
#ifdef BENCH_HAS_GL
    t->gl = variant == TRAILS_GPU ? wake_gl_create(headless_null_loader, NULL) : NULL;
#endif
    return (contestant){t, run_trails, feed_trails, destroy_trails, t->points, 0, 0};
}

trail_costs wakefx_trail_costs(const contestant *who) {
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

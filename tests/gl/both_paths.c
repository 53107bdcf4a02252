// The CPU's picture as the reference for the GPU's.

#include "both_paths.h"

#include <stdio.h>

wake_mesh *gpu_mesh;
char being_compared[32];

void use_both_paths(wake_space space, float edge_margin, gpu_level level) {
    use_space(space);
    being_compared[0] = 0;
    wake_mesh_def layout = wake_gl_mesh_defaults();
    layout.edge_margin = edge_margin;
    use_layout(&layout);
    layout.gpu = level == GPU_PLAIN;
    layout.gpu_extended = level == GPU_EXTENDED;
    wake_mesh_destroy(gpu_mesh);
    gpu_mesh = wake_mesh_create(stage.world, &layout);
    if (space == WAKE_3D)
        look_from((wake_vec3){20, 30, 62});
}

int release_gpu_mesh(void **state) {
    wake_mesh_destroy(gpu_mesh);
    gpu_mesh = NULL;
    return 0;
}

void render_on_gpu(void) {
    wake_mesh *cpu_mesh = stage.mesh;
    stage.mesh = gpu_mesh;
    render();
    stage.mesh = cpu_mesh;
}

uint32_t triangle_vertices(void) {
    wake_mesh_data data = {sizeof data};
    assert_ok(wake_mesh_get_data(gpu_mesh, &data));
    return data.vertex_count;
}

static void save_side_by_side(const picture *left, const picture *right) {
    FILE *file = fopen("disagreement.ppm", "wb");
    if (!file)
        return;
    (void)fprintf(file, "P6 %d %d 255\n", 2 * SIDE, SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < 2 * SIDE; x++)
            (void)fwrite((x < SIDE ? left : right)->at[y][x % SIDE], 1, 3, file);
    (void)fclose(file);
}

int assert_paths_agree_but_for(int pixels) {
    render();
    picture cpu = stage.shown;
    render_on_gpu();
    int lit = 0;
    int unlike = 0;
    for (int i = 0; i < PIXELS; i++) {
        const uint8_t *a = cpu.at[i / SIDE][i % SIDE];
        const uint8_t *b = stage.shown.at[i / SIDE][i % SIDE];
        lit += (a[0] | a[1] | a[2] | b[0] | b[1] | b[2]) != 0;
        unlike += abs(a[0] - b[0]) > 8 || abs(a[1] - b[1]) > 8 || abs(a[2] - b[2]) > 8;
    }
    // On a grid of sixteenths of a pixel, the last bit of a vertex can move a whole edge visibly.
    GLint grid_bits;
    glGetIntegerv(GL_SUBPIXEL_BITS, &grid_bits);
    if (unlike > pixels && unlike >= (grid_bits < 8 ? 0.01 : 0.005) * lit) {
        save_side_by_side(&cpu, &stage.shown);
        fail_msg("%s at %g s: %d of %d lit pixels differ", being_compared,
                 wake_world_time(stage.world), unlike, lit);
    }
    return lit;
}

int assert_paths_agree(void) {
    return assert_paths_agree_but_for(0);
}

void advance(const wake_effect *effects, int count, int steps) {
    float centre = wake_world_space(stage.world) == WAKE_2D ? 64 : 0;
    float depth = wake_world_space(stage.world) == WAKE_2D ? 0 : 20;
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < count; i++) {
            float t = 5 * (float)wake_world_time(stage.world) + 2.1f * (float)i;
            wake_vec3 p = {centre + 42 * sinf(t), centre + 36 * cosf(1.5f * t),
                           depth * sinf(2 * t)};
            wake_move(stage.world, effects[i], p.x, p.y, p.z);
            if (wake_kind_of(stage.world, effects[i]) == WAKE_BLADE)
                wake_move_end(stage.world, effects[i], p.x + 18 * sinf(t), p.y + 18 * cosf(t), p.z);
        }
        assert_ok(wake_step(stage.world, 1.0 / 60));
    }
}

void run_and_compare(const wake_effect *effects, int count, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        advance(effects, count, 1 + frame % 3);
        assert_paths_agree();
        assert_int_equal(triangle_vertices(), 0);
    }
}

// A 3D engine's use: columns of ids, two cameras, its own vertex layout, buffers and allocator.

#include "expect.h"

#include <wakefx/wakefx.h>

typedef struct vertex {
    float color[4], normal[3], position[3];
} vertex;

typedef struct ship {
    wake_effect trail;
    float position[3];
} ship;

enum { VERTICES = 512, INDICES = 2048 };
static vertex vertices[VERTICES];
static uint16_t indices[INDICES];

static void *allocate(void *held, size_t bytes) {
    *(size_t *)held += bytes;
    return malloc(bytes);
}

static void release(void *held, void *memory, size_t bytes) {
    *(size_t *)held -= bytes;
    free(memory);
}

static wake_mesh *create_mesh(wake_world *world) {
    wake_mesh_def layout = wake_mesh_defaults();
    layout.strides[0] = sizeof(vertex);
    layout.position.offset = offsetof(vertex, position);
    layout.color.offset = offsetof(vertex, color);
    layout.float_color = 1;
    layout.normal = (wake_attribute){0, offsetof(vertex, normal)};
    layout.uv.buffer = WAKE_UNUSED;
    layout.index_bytes = 2;
    return wake_mesh_create(world, &layout);
}

// The trails run along x, so from far along y or z they must spread along the other.
static void look_along(const wake_world *world, wake_mesh *mesh, int axis) {
    wake_view view = wake_view_defaults(640, 720);
    wake_vec3 eye = {0, axis == 1 ? 500.0f : 0, axis == 2 ? 500.0f : 0};
    EXPECT_OK(wake_view_perspective(&view, eye, (wake_vec3){0}, (wake_vec3){1, 0, 0}, 60, 1, 1000));
    EXPECT_OK(wake_build(world, &view, mesh));
    wake_mesh_data data = {sizeof data};
    EXPECT_OK(wake_mesh_get_data(mesh, &data));
    EXPECT(data.draw_count == 1 && data.index_count > 0);
    for (uint32_t i = 0; i < data.index_count; i++) {
        const vertex *corner = &vertices[indices[i]];
        EXPECT_NEAR(fabsf(corner->position[3 - axis]), 0.25, 1e-3);
        EXPECT_NEAR(corner->normal[axis], 1, 1e-3);
        EXPECT_NEAR(corner->color[1], 0.5, 0.01);
    }
}

int main(void) {
    size_t held = 0;
    wake_world_def def = wake_world_defaults();
    def.allocate = allocate;
    def.release = release;
    def.allocator_user = &held;
    wake_world *world = wake_world_create(WAKE_3D, &def);

    wake_style_def look = wake_style_defaults(world, WAKE_TRAIL);
    look.width_head = look.width_tail = 0.5f;
    look.color_head = (wake_rgb){1, 0.5f, 0};
    wake_trail_def trail = wake_trail_defaults(world);
    trail.style = wake_style_create(world, &look);
    ship ships[] = {{wake_trail_create(world, &trail), {-6, 0, 0}},
                    {wake_trail_create(world, &trail), {1, 0, 0}}};
    for (int frame = 0; frame < 40; frame++) {
        ships[0].position[0] += 0.1f;
        ships[1].position[0] += 0.1f;
        EXPECT_OK(wake_move_many(world, &ships[0].trail, sizeof(ship), ships[0].position,
                                 sizeof(ship), 2));
        EXPECT_OK(wake_step(world, 1.0 / 60));
    }

    wake_mesh *mesh = create_mesh(world);
    wake_buffers buffers = {sizeof buffers, 4, {vertices}, indices, INDICES};
    EXPECT_OK(wake_mesh_set_buffers(mesh, &buffers));
    EXPECT(wake_build(world, NULL, mesh) == WAKE_ERROR_OVERFLOW);
    buffers.vertex_capacity = VERTICES;
    EXPECT_OK(wake_mesh_set_buffers(mesh, &buffers));
    look_along(world, mesh, 1);
    look_along(world, mesh, 2);

    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
    EXPECT(held == 0);
    return 0;
}

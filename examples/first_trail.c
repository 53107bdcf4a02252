// A first trail, with no window and no other library: it prints its triangles as an SVG picture.
//
//     first_trail > trail.svg

#include <stdio.h>
#include <wakefx/wakefx.h>

static void print_triangle(wake_vertex a, wake_vertex b, wake_vertex c) {
    printf("<polygon points='%g,%g %g,%g %g,%g' fill='#%02x%02x%02x' fill-opacity='%.3f'/>\n", a.x,
           a.y, b.x, b.y, c.x, c.y, a.color[0], a.color[1], a.color[2], a.color[3] / 255.0);
}

int main(void) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);

    wake_style_def look = wake_style_defaults(world, WAKE_TRAIL);
    look.width_head = 24;
    look.color_head = (wake_rgb){0.3f, 0.9f, 1};
    look.color_tail = (wake_rgb){0.8f, 0.2f, 1};

    wake_trail_def def = wake_trail_defaults(world);
    def.style = wake_style_create(world, &look);
    def.lifetime = 2;
    wake_effect trail = wake_trail_create(world, &def);

    // In a game this is the frame loop: move, step, build, draw.
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    for (int frame = 0; frame <= 120; frame++) {
        float time = (float)frame / 60;
        wake_move(world, trail, 40 + 280 * time, 180 + 100 * sinf(4.5f * time), 0);
        wake_step(world, 1.0 / 60);
        wake_build(world, NULL, mesh);
    }

    wake_mesh_data data = {sizeof data};
    wake_mesh_get_data(mesh, &data);
    const wake_vertex *vertices = data.vertices[0];
    const uint32_t *indices = data.indices;
    puts("<svg xmlns='http://www.w3.org/2000/svg' width='640' height='360' "
         "shape-rendering='crispEdges'>\n<rect width='640' height='360'/>");
    for (uint32_t i = 0; i < data.index_count; i += 3)
        print_triangle(vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]);
    puts("</svg>");

    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
    return 0;
}

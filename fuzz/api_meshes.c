// Calls on views and meshes, none of which may change the world.

#include "api.h"

#include "common/formats.h"

#include <stdlib.h>

static bool aim_view(api_run *run) {
    input *in = run->in;
    wake_vec3 eye = take_vec3(in), target = take_vec3(in), up = take_vec3(in), lens = take_vec3(in);
    run->view = wake_view_defaults(640, 360);
    uint8_t choice = take_byte(in);
    run->view.cull = choice & 1;
    run->view.lod_pixels = choice & 2 ? take_float(in) : 0;
    run->view.vertex_budget = choice & 4 ? take_byte(in) * (1u + (choice >> 3)) : 0;
    (take_byte(in) & 1 ? wake_view_orthographic : wake_view_perspective)(
        take_pointer(in, &run->view), eye, target, up, lens.x, lens.y, lens.z);
    take_edits(in, &run->view, sizeof run->view);
    return false;
}

static wake_attribute take_attribute(input *in, wake_mesh_def *def, uint32_t bytes) {
    int32_t buffer = take_below(in, 4) - 1;
    if (buffer == WAKE_UNUSED)
        return (wake_attribute){WAKE_UNUSED, 0};
    def->strides[buffer] += bytes;
    return (wake_attribute){buffer, def->strides[buffer] - bytes};
}

static void take_layout(input *in, wake_mesh_def *def) {
    def->position_floats = 2 + take_below(in, 2);
    def->float_color = take_below(in, 2);
    def->premultiply = take_below(in, 2);
    uint8_t formats = take_byte(in);
    def->position_format = formats & 1 ? WAKE_FORMAT_HALF : WAKE_FORMAT_FLOAT;
    def->uv_format = (wake_vertex_format)(formats >> 1 & 3);
    def->normal_format = (wake_vertex_format)(formats >> 3 & 3); // one of the four is refused
    def->strides[0] = wk_attribute_bytes(def->position_format, (uint32_t)def->position_floats);
    def->uv = take_attribute(in, def, wk_attribute_bytes(def->uv_format, 2));
    def->color = take_attribute(in, def, def->float_color ? 16 : 4);
    def->normal = take_attribute(in, def, wk_attribute_bytes(def->normal_format, 3));
    def->tangent = take_attribute(in, def, wk_attribute_bytes(def->normal_format, 3));
    def->age = take_attribute(in, def, 4);
    def->distance = take_attribute(in, def, 4);
    def->detail = take_attribute(in, def, sizeof(wake_vertex_detail));
    def->edge_margin = take_float(in);
}

static bool replace_mesh(api_run *run) {
    wake_mesh_def def = wake_mesh_defaults();
    uint8_t choice = take_byte(run->in);
    def.gpu = choice & 1;
    def.gpu_extended = (choice & 8) != 0;
    def.index_bytes = choice & 2 ? 2 : 4;
    if (choice & 4)
        take_layout(run->in, &def);
    if (take_rarely(run->in))
        take_edits(run->in, &def, sizeof def);
    wake_mesh_destroy(run->mesh);
    run->mesh = wake_mesh_create(take_world(run), take_pointer(run->in, &def));
    return false;
}

void free_buffers(wake_buffers *buffers) {
    for (int i = 0; i < WAKE_MAX_BUFFERS; i++)
        free(buffers->vertices[i]);
    free(buffers->indices);
}

// Each buffer is exactly as large as it claims, so that ASan sees any write past it.
static bool lend_buffers(api_run *run) {
    wake_mesh_def def = {sizeof def};
    if (wake_mesh_get_def(run->mesh, &def) != WAKE_OK)
        return false;
    wake_buffers lent = {sizeof lent, 1u + take_byte(run->in)};
    lent.index_capacity = 1 + 3 * (size_t)take_byte(run->in);
    lent.indices = malloc(lent.index_capacity * (size_t)def.index_bytes);
    for (int i = 0; i < WAKE_MAX_BUFFERS; i++)
        if (def.strides[i] > 0 && def.strides[i] < 4096)
            lent.vertices[i] = malloc((size_t)lent.vertex_capacity * def.strides[i]);
    bool taken = wake_mesh_set_buffers(run->mesh, take_pointer(run->in, &lent)) == WAKE_OK;
    free_buffers(taken ? &run->buffers : &lent);
    if (taken)
        run->buffers = lent;
    return false;
}

static void check_extended_rows(const wake_mesh *mesh, const wake_gpu_data *data,
                                const wake_gpu_changes *changes) {
    wake_mesh_def def = {sizeof def};
    REQUIRE(wake_mesh_get_def(mesh, &def) == WAKE_OK);
    REQUIRE(def.gpu_extended ||
            !(changes->style_extra_count | changes->motion_count | changes->turbulence_count));
    for (uint32_t i = 0; i < changes->style_extra_count; i++)
        REQUIRE(changes->style_extras[i].index < data->style_capacity &&
                changes->style_extras[i].key_count <= WAKE_GPU_MAX_KEYS);
    for (uint32_t i = 0; i < changes->motion_count; i++)
        REQUIRE(changes->motions[i].index < data->trail_capacity);
    for (uint32_t i = 0; i < changes->turbulence_count; i++)
        REQUIRE(changes->turbulences[i].index < data->sample_capacity &&
                is_finite(changes->turbulences[i].velocity));
}

static void check_gpu_tables(api_run *run) {
    wake_gpu_data data = {sizeof data};
    wake_gpu_changes changes = {sizeof changes};
    uint32_t sequence = take_rarely(run->in) ? (uint32_t)take_int(run->in) : run->gpu_sequence;
    if (wake_gpu_get_data(run->mesh, take_pointer(run->in, &data)) != WAKE_OK ||
        wake_gpu_take_changes(run->mesh, sequence, take_pointer(run->in, &changes)) != WAKE_OK)
        return;
    run->gpu_sequence = changes.sequence;
    for (uint32_t i = 0; i < data.strip_count; i++)
        REQUIRE(data.strips[i].trail < data.trail_capacity);
    for (uint32_t i = 0; i < changes.style_count; i++)
        REQUIRE(changes.styles[i].index < data.style_capacity);
    for (const wake_gpu_trail *t = changes.trails; t && t < changes.trails + changes.trail_count;
         t++)
        REQUIRE(t->index < data.trail_capacity && t->style < data.style_capacity &&
                t->first_sample + t->ring_mask < data.sample_capacity);
    for (uint32_t i = 0; i < changes.sample_count; i++)
        REQUIRE(changes.samples[i].index < data.sample_capacity &&
                is_finite(changes.samples[i].position));
    for (uint32_t i = 0; i < changes.extra_count; i++)
        REQUIRE(changes.extras[i].index < data.sample_capacity);
    check_extended_rows(run->mesh, &data, &changes);
}

static void check_budget(const wake_mesh *mesh, const wake_view *view) {
    wake_mesh_data data = {sizeof data};
    REQUIRE(wake_mesh_get_data(mesh, &data) == WAKE_OK);
    bool has_budget = view && view->size >= sizeof *view && view->vertex_budget > 0;
    REQUIRE(has_budget ? data.vertex_count <= view->vertex_budget : data.effects_dropped == 0);
}

static bool build(api_run *run) {
    if (!run->mesh)
        run->mesh = wake_mesh_create(run->world, NULL);
    const wake_view *view = take_byte(run->in) & 1 ? &run->view : NULL;
    wake_status status = wake_build(run->world, view, run->mesh);
    REQUIRE(wake_mesh_error(run->mesh) != NULL);
    if (run->mesh)
        check_mesh(run->mesh);
    if (status == WAKE_OK) {
        check_budget(run->mesh, view);
        check_gpu_tables(run);
    }
    return false;
}

static bool add_line(api_run *run) {
    line_points room;
    wake_points points = take_points(run->in, &room);
    wake_line_def def = wake_line_defaults(run->world);
    def.style = take_byte(run->in) & 1 ? take_id(run) : 0;
    take_edits(run->in, &def, sizeof def);
    wake_mesh_add_line(take_world(run), run->mesh, take_pointer(run->in, &def),
                       take_pointer(run->in, &points));
    if (run->mesh)
        check_mesh(run->mesh);
    return false;
}

api_call *const mesh_calls[] = {build, aim_view, replace_mesh, lend_buffers, add_line, NULL};

// A world with a mesh, and short ways to fill it.

#include "rig.h"

#include <stdio.h>

rig open_rig(wake_space space) {
    return open_rig_with(space, NULL);
}

rig open_rig_with(wake_space space, const wake_world_def *def) {
    rig r = {wake_world_create(space, def), NULL};
    assert_non_null(r.world);
    use_layout(&r, NULL);
    return r;
}

void close_rig(rig r) {
    wake_mesh_destroy(r.mesh);
    wake_world_destroy(r.world);
}

void use_layout(rig *r, const wake_mesh_def *layout) {
    wake_mesh_destroy(r->mesh);
    r->mesh = wake_mesh_create(r->world, layout);
    if (!r->mesh)
        fail_msg("no mesh: %s", wake_world_error(r->world));
}

wake_mesh_def detailed_layout(void) {
    wake_mesh_def layout = wake_mesh_defaults();
    layout.strides[1] = sizeof(wake_vertex_detail);
    layout.detail = (wake_attribute){1, 0};
    return layout;
}

wake_mesh_def material_layout(void) {
    wake_mesh_def layout = detailed_layout();
    layout.material = (wake_attribute){4, 0};
    layout.strides[4] = sizeof(wake_vertex_material);
    return layout;
}

wake_mesh_def full_layout(void) {
    wake_mesh_def layout = detailed_layout();
    layout.strides[2] = sizeof(surface);
    layout.normal = (wake_attribute){2, offsetof(surface, normal)};
    layout.tangent = (wake_attribute){2, offsetof(surface, tangent)};
    layout.age = (wake_attribute){2, offsetof(surface, age)};
    layout.distance = (wake_attribute){2, offsetof(surface, distance)};
    return layout;
}

static void set_field(rig r, wake_id id, const char *name, char *text) {
    double values[WAKE_MAX_VALUES];
    int count = 0;
    bool is_word = text[0] >= 'a';
    while (!is_word && *text) {
        values[count++] = strtod(text, &text);
        text += *text == ',';
    }
    if (is_word ? wake_set_word(r.world, id, name, text)
                : wake_set(r.world, id, name, values, count))
        fail_msg("%s: %s", name, wake_world_error(r.world));
}

void set_fields(rig r, wake_id id, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *name = strtok(text, " "); name; name = strtok(NULL, " ")) {
        char *value = name + strcspn(name, "=");
        assert_int_equal(*value, '=');
        *value = '\0';
        set_field(r, id, name, value + 1);
    }
}

wake_id add(rig r, wake_kind kind, const char *fields) {
    wake_id id = kind == WAKE_STYLE ? wake_style_create(r.world, NULL) : wake_create(r.world, kind);
    assert_int_not_equal(id, 0);
    set_fields(r, id, "%s", fields);
    return id;
}

wake_effect add_line(rig r, const char *fields, const wake_vec3 *points, int count) {
    wake_effect line = add(r, WAKE_LINE, fields);
    wake_points given = wake_points_of(points, count);
    assert_ok(wake_line_set_points(r.world, line, &given));
    return line;
}

void move_to(rig r, wake_effect effect, wake_vec3 position, double dt) {
    assert_ok(wake_move(r.world, effect, position.x, position.y, position.z));
    assert_ok(wake_step(r.world, dt));
}

void swing_to(rig r, wake_effect blade, wake_vec3 base, wake_vec3 tip, double dt) {
    assert_ok(wake_move_end(r.world, blade, tip.x, tip.y, tip.z));
    move_to(r, blade, base, dt);
}

void glide(rig r, wake_effect effect, wake_vec3 from, wake_vec3 to, double seconds, int steps) {
    for (int i = 0; i <= steps; i++)
        move_to(r, effect, vec_add(from, vec_scale(vec_sub(to, from), (double)i / steps)),
                i ? seconds / steps : 0);
}

built draw_flat(rig r) {
    return build_mesh(r.world, NULL, r.mesh);
}

built draw_for(rig r, wake_view view) {
    return build_mesh(r.world, &view, r.mesh);
}

double length_of(rig r, wake_effect effect) {
    float length = NAN;
    assert_ok(wake_query_length(r.world, effect, &length));
    return length;
}

wake_paths paths_of(rig r, wake_effect effect) {
    wake_paths paths = {.size = sizeof paths};
    assert_ok(wake_query_paths(r.world, effect, &paths));
    return paths;
}

wake_box bounds_of(rig r, wake_effect effect) {
    wake_box box = {0};
    assert_ok(wake_query_bounds(r.world, effect, &box));
    return box;
}

wake_vec3 head_of(rig r, wake_effect effect) {
    wake_paths paths = paths_of(r, effect);
    assert_true(paths.count > 0);
    return paths.points[0];
}

wake_vec3 tail_of(rig r, wake_effect effect) {
    wake_paths paths = paths_of(r, effect);
    assert_true(paths.count > 0);
    return paths.points[paths.starts[paths.count] - 1];
}

wake_vec3 rib_center(const built *mesh, uint32_t point) {
    return vec_add(position_at(mesh, 2 * point), vec_scale(rib_span(mesh, point), 0.5));
}

wake_vec3 rib_span(const built *mesh, uint32_t point) {
    assert_true(2 * point + 1 < mesh->data.vertex_count);
    return vec_sub(position_at(mesh, 2 * point + 1), position_at(mesh, 2 * point));
}

double distance_to_path(wake_vec3 p, const wake_vec3 *points, int count) {
    double least = HUGE_VAL;
    for (int i = 1; i < count; i++) {
        wake_vec3 along = vec_sub(points[i], points[i - 1]), away = vec_sub(p, points[i - 1]);
        double share = fmin(fmax(vec_dot(away, along) / vec_dot(along, along), 0), 1);
        least = fmin(least, vec_distance(away, vec_scale(along, share)));
    }
    return least;
}

double fraction(double value) {
    return value - floor(value);
}

wake_vec3 project(const wake_view *view, wake_vec3 p) {
    const float *m = view->matrix;
    double clip[4];
    for (int i = 0; i < 4; i++)
        clip[i] = (double)m[i] * p.x + (double)m[4 + i] * p.y + (double)m[8 + i] * p.z + m[12 + i];
    return vec(clip[0] / clip[3], clip[1] / clip[3], clip[2] / clip[3]);
}

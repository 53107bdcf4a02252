// One grey line, far from the origin and with an awkward name, in each mesh format.

#include "support.h"

#include "../common/near.h"

#include <jansson.h>

#define NAME "a\"\\\nf 1 1 1\n%s \xC3\xA9\\"

// In the file it runs from (5e5, 5e6) to 10 further in x, and is 2 wide.
static void write_line(const char *path, bool empty) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    const wake_vec3 ends[2] = {{0, 0, 0}, {40, 0, 0}};
    wake_points points = wake_points_of(ends, empty ? 0 : 2);
    output_entity entities[2] = {{NAME, 0, wake_line_create(world, NULL)},
                                 {NULL, 7, wake_line_create(world, NULL)}};
    wake_effect line = entities[0].effect;
    assert_int_equal(wake_line_set_points(world, line, &points) |
                         wake_set_number(world, line, "width", 8) |
                         wake_set_number(world, line, "alpha", 0.2) |
                         wake_set(world, line, "color", (double[]){0.4, 0.4, 0.4}, 3),
                     WAKE_OK);
    output_geometry geometry = {world, NULL, entities, 2, {500000.125, 5e6, 0}, 0.25};
    assert_done(output_mesh(path, &geometry, &why));
    wake_world_destroy(world);
}

static double number_at(const json_t *root, const char *key, size_t index) {
    const json_t *value = json_array_get(json_object_get(root, key), index);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

static size_t size_of(const json_t *root, const char *key) {
    assert_true(json_is_array(json_object_get(root, key)));
    return json_array_size(json_object_get(root, key));
}

static void json_is_in_the_inputs_coordinates(void **state) {
    write_line("a.json", false);
    json_t *root = json_load_file("a.json", JSON_REJECT_DUPLICATES, NULL);
    assert_int_equal(json_object_size(root), 7);
    assert_int_equal(size_of(root, "positions") + size_of(root, "normals"), 2 * 4 * 3);
    assert_int_equal(size_of(root, "uvs"), 4 * 2);
    assert_int_equal(size_of(root, "indices"), 6);
    for (size_t i = 0; i < 4; i++) {
        assert_true(fabs(fabs(number_at(root, "positions", 3 * i) - 500005.125) - 5) < 1e-4);
        assert_true(fabs(fabs(number_at(root, "positions", 3 * i + 1) - 5e6) - 1) < 1e-4);
        assert_near(number_at(root, "colors", 4 * i), 0.4, 1e-6);
        assert_near(number_at(root, "colors", 4 * i + 3), 0.2, 1e-6);
    }
    const char *name = "", *blend = "";
    double x0 = 0, x1 = 0, other;
    assert_int_equal(json_unpack(root, "{s[{ss s[FFFFFF!]}!] s[{ss}!]}", "paths", "entity", &name,
                                 "points", &x0, &other, &other, &x1, &other, &other, "draws",
                                 "blend", &blend),
                     0);
    assert_string_equal(name, NAME);
    assert_string_equal(blend, "alpha");
    assert_true(x0 == 500000.125 && x1 == 500010.125);
    json_decref(root);

    write_line("empty.json", true);
    root = json_load_file("empty.json", 0, NULL);
    assert_int_equal(size_of(root, "positions") + size_of(root, "paths"), 0);
    json_decref(root);
}

static void obj_keeps_names_in_their_comments(void **state) {
    write_line("a.obj", false);
    char *text = read_file("a.obj", NULL);
    int vertices = 0, faces = 0;
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        assert_int_not_equal(line[strlen(line) - 1], '\\');
        if (strncmp(line, "v ", 2) == 0) {
            vertices++;
            assert_true(fabs(fabs(strtod(line + 2, NULL) - 500005.125) - 5) < 1e-4);
        }
        faces += *line == 'f';
        for (char *at = line; *line == 'f' && (at = strpbrk(at + 1, " /"));)
            assert_in_range(strtol(at + 1, NULL, 10), 1, 4);
    }
    assert_int_equal(vertices, 4);
    assert_int_equal(faces, 2);
    free(text);
}

static void glb_has_linear_colours_and_the_origin_on_its_node(void **state) {
    write_line("a.glb", false);
    size_t size;
    char *bytes = read_file("a.glb", &size);
    uint32_t header[5];
    memcpy(header, bytes, sizeof header);
    assert_int_equal(header[2], size);
    json_t *root = json_loadb(bytes + sizeof header, header[3], 0, NULL), *unlit;
    const char *name = "", *mode = "";
    int index = 0, two_sided = 0, colors = 0, offset = 0;
    double x = 0, scale = 0;
    assert_int_equal(json_unpack(root, "{s[{s[F] s[F] s{s[si]}}] s[{ss sb s{so}}] s[{s[{s{si}}]}]}",
                                 "nodes", "translation", &x, "scale", &scale, "extras", "entities",
                                 &name, &index, "materials", "alphaMode", &mode, "doubleSided",
                                 &two_sided, "extensions", "KHR_materials_unlit", &unlit, "meshes",
                                 "primitives", "attributes", "COLOR_0", &colors),
                     0);
    assert_true(x == 500000.125 && scale == 0.25 && index == 7 && two_sided);
    assert_string_equal(name, NAME);
    assert_string_equal(mode, "BLEND");
    json_unpack(json_array_get(json_object_get(root, "accessors"), colors), "{si}", "byteOffset",
                &offset);
    float color[4];
    memcpy(color, bytes + sizeof header + header[3] + 8 + offset, sizeof color);
    assert_near(color[0], 0.132868, 1e-5);
    assert_near(color[3], 0.2, 1e-6);
    json_decref(root);
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_folder(json_is_in_the_inputs_coordinates), in_folder(obj_keeps_names_in_their_comments),
        in_folder(glb_has_linear_colours_and_the_origin_on_its_node)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

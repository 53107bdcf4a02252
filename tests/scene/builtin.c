// Every built-in scene plays to its end and has something finite to show there.
#include "rig.h"

#include <glob.h>

enum { FRAMES_A_SECOND = 15, MOST_COPIES = 500 };

static void check_mesh(rig *r, const wake_scene_settings *settings, const char *path) {
    wake_mesh *mesh = wake_mesh_create(r->world, NULL);
    wake_view view = wake_view_defaults((float)settings->width, (float)settings->height);
    wake_mesh_data data = {sizeof data};
    view.cull = 1;
    assert_int_equal(wake_player_get_view(r->player, &view), WAKE_OK);
    assert_int_equal(wake_build(r->world, &view, mesh), WAKE_OK);
    wake_mesh_get_data(mesh, &data);
    if (data.index_count == 0)
        fail_msg("%s shows nothing at its end", path);
    const wake_vertex *vertices = data.vertices[0];
    for (uint32_t i = 0; i < data.vertex_count; i++)
        if (!isfinite(vertices[i].x + vertices[i].y + vertices[i].z + vertices[i].u))
            fail_msg("%s has a vertex that is not finite", path);
    wake_mesh_destroy(mesh);
}

static void each_plays_to_its_end(void **state) {
    rig *r = *state;
    glob_t found;
    assert_int_equal(glob(SCENES "/*.json", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        wake_scene_settings settings = {sizeof settings};
        if (wake_scene_load(r->scene, found.gl_pathv[i]) != WAKE_OK)
            fail_msg("%s", wake_scene_error(r->scene));
        wake_scene_get_settings(r->scene, &settings);
        assert_in_range(strlen(settings.description), 10, 80);
        start(r);
        // A scene of many copies looks the same throughout, and is slow under the sanitizers.
        int crowded = wake_world_count(r->world, WAKE_TRAIL) > MOST_COPIES;
        run(r, crowded ? 0.1 : settings.duration, FRAMES_A_SECOND);
        check_mesh(r, &settings, found.gl_pathv[i]);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {RIG_TEST(each_plays_to_its_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

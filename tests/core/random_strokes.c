// What holds for any path, any style and any camera.

#include "scenery.h"

enum { SEEDS = 1500 };

static void assert_finite_floats(const void *memory, size_t bytes) {
    const float *values = memory;
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        assert_true(isfinite(values[i]));
}

static bool has_world_widths(rig r, wake_effect effect) {
    wake_style_def style = {.size = sizeof style};
    assert_ok(wake_style_get(r.world, effect, &style));
    return style.width_unit == WAKE_WIDTH_WORLD;
}

static void every_mesh_is_sound_and_inside_its_effects_bounds(void **state) {
    for (int seed = 0; seed < SEEDS; seed++) {
        scenery scene;
        open_scenery(&scene, open_rig(WAKE_3D), seed, 1, 0.1 + 0.2 * (seed % 4));
        wake_mesh_def layout = full_layout();
        if (seed % 3 == 0)
            use_layout(&scene.rig, &layout);
        for (int round = 0; round < 3; round++) {
            play_scenery(&scene, 2 + 14 * round);
            wake_view view = random_view(&scene.random);
            view.cull = 0;
            built mesh = draw_for(scene.rig, view);
            wake_box bounds = bounds_of(scene.rig, scene.effects[0]);
            for (uint32_t i = 0; i < mesh.data.vertex_count; i++)
                if (!box_holds(bounds, position_at(&mesh, i)) &&
                    has_world_widths(scene.rig, scene.effects[0]))
                    fail_msg("seed %d: vertex %u is outside the effect's bounds", seed, i);
            for (int b = 1; seed % 3 == 0 && b <= 2; b++)
                assert_finite_floats(mesh.data.vertices[b],
                                     (size_t)mesh.data.vertex_count * layout.strides[b]);
        }
        close_rig(scene.rig);
    }
}

static bool shows_a_vertex(const built *mesh, const wake_view *view) {
    for (uint32_t i = 0; i < mesh->data.index_count; i++) {
        wake_vec3 clip = project(view, position_at(mesh, mesh->indices[i]));
        if (fabsf(clip.x) < 1 && fabsf(clip.y) < 1 && fabsf(clip.z) < 1)
            return true;
    }
    return false;
}

static void culling_never_drops_what_is_in_view(void **state) {
    int culled = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        scenery scene;
        open_scenery(&scene, open_rig(WAKE_3D), SEEDS + seed, 1, 0.1 + 0.2 * (seed % 3));
        play_scenery(&scene, 25);
        for (int round = 0; round < 6; round++) {
            wake_view view = random_view(&scene.random);
            assert_ok(wake_build(scene.rig.world, &view, scene.rig.mesh));
            if (read_mesh(scene.rig.mesh).data.index_count)
                continue;
            view.cull = 0;
            built whole = draw_for(scene.rig, view);
            culled += whole.data.index_count > 0;
            if (shows_a_vertex(&whole, &view))
                fail_msg("seed %d: culled, though in view", seed);
        }
        close_rig(scene.rig);
    }
    assert_at_least(culled, SEEDS / 2.0);
}

// Points on a small grid repeat, reverse and line up with the eye far more often than random ones.
static void degenerate_paths_at_any_scale_stay_finite(void **state) {
    const double scales[] = {1e-30, 1e-12, 1e-4, 1, 1e4, 4e8};
    for (int seed = 0; seed < SEEDS; seed++) {
        scenery scene;
        open_scenery(&scene, open_rig(WAKE_3D), 2 * SEEDS + seed, 1, 0.4);
        rig r = scene.rig;
        wake_effect effect = scene.effects[0];
        double scale = scales[seed % COUNT(scales)];
        if (scale > 1)
            set_fields(r, effect, "tileLength=%g dash=%g,%g", scale, scale, scale / 3);
        wake_vec3 points[9];
        for (int i = 0; i < COUNT(points); i++) {
            wake_vec3 p = random_point(&scene.random, 1.4);
            points[i] = vec_scale(vec(roundf(p.x), roundf(p.y / 2), roundf(p.z)), scale);
            if (wake_kind_of(r.world, effect) == WAKE_BLADE)
                swing_to(r, effect, points[i / 2], points[i], 0.02);
            else if (wake_kind_of(r.world, effect) == WAKE_TRAIL)
                move_to(r, effect, points[i], 0.02);
        }
        wake_points given = wake_points_of(points, COUNT(points));
        if (wake_kind_of(r.world, effect) == WAKE_LINE)
            assert_ok(wake_line_set_points(r.world, effect, &given));
        wake_mesh_def layout = full_layout();
        use_layout(&r, seed % 5 < 2 ? &layout : NULL);
        draw_flat(r);
        built mesh = draw_for(r, perspective_view(vec(0, 0, 1), vec(0, 0, 0), 90, 640, 480));
        for (int b = 1; seed % 5 < 2 && b <= 2; b++)
            assert_finite_floats(mesh.data.vertices[b],
                                 (size_t)mesh.data.vertex_count * layout.strides[b]);
        close_rig(r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mesh_is_sound_and_inside_its_effects_bounds),
        cmocka_unit_test(culling_never_drops_what_is_in_view),
        cmocka_unit_test(degenerate_paths_at_any_scale_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

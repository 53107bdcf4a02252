// What is drawn, in which order, and in how many draws.

#include "rig.h"

static void add_mark(rig r, const char *fields, float z) {
    add_line(r, fields, POINTS({0, 0, z}, {1, 0, z}));
}

// One digit for each draw: its material.
static void assert_order(const built *mesh, const char *materials) {
    char seen[16] = "";
    for (uint32_t i = 0; i < mesh->data.draw_count && i + 1 < sizeof seen; i++)
        seen[i] = (char)('0' + draw_at(mesh->mesh, i).material);
    assert_string_equal(seen, materials);
}

static void layers_come_first_and_additive_effects_last_in_each(void **state) {
    rig r = open_rig(WAKE_2D);
    add_mark(r, "material=6 layer=300", 0);
    add_mark(r, "material=5 blend=additive", 0);
    add_mark(r, "material=2", 5);
    add_mark(r, "material=3 blend=premultiplied", -5);
    add_mark(r, "material=1 blend=additive layer=-2", 0);
    add_mark(r, "material=4", 9);
    built mesh = draw_flat(r);
    assert_order(&mesh, "123456");
    assert_int_equal(draw_at(r.mesh, 0).layer, -2);
    close_rig(r);
}

static void creation_order_holds_across_kinds_and_reused_slots(void **state) {
    rig r = open_rig(WAKE_2D);
    wake_effect gone = add(r, WAKE_LINE, "");
    add_mark(r, "material=1", 0);
    glide(r, add(r, WAKE_TRAIL, "material=2"), vec(0, 0, 0), vec(9, 0, 0), 0.1, 2);
    assert_ok(wake_destroy(r.world, gone));
    add_mark(r, "material=3", 0);
    add_mark(r, "material=1", 0);
    built mesh = draw_flat(r);
    assert_order(&mesh, "1231");
    close_rig(r);
}

static void translucent_effects_go_back_to_front_in_3d(void **state) {
    rig r = open_rig(WAKE_3D);
    add_mark(r, "material=2", 0);
    add_mark(r, "material=3 blend=premultiplied", 4);
    add_mark(r, "material=4 blend=additive", -9);
    add_mark(r, "material=1", -4);
    for (int side = -1; side <= 1; side += 2) {
        built mesh = draw_for(r, perspective_view(vec(0, 0, 20 * side), vec(0, 0, 0), 60, 80, 60));
        assert_order(&mesh, side > 0 ? "1234" : "3214");
        mesh = draw_for(r, orthographic_view(vec(0, 0, 20 * side), vec(0, 0, 0), 9, 80, 60));
        assert_order(&mesh, side > 0 ? "1234" : "3214");
    }
    close_rig(r);
}

static void additive_effects_are_grouped_by_state(void **state) {
    const char *const states[] = {"",
                                  "texture=1",
                                  "texture=2",
                                  "texture=1 textureMode=tile",
                                  "texture=fire",
                                  "profile=sine",
                                  "profile=neon",
                                  "profile=neon core=5",
                                  "intensity=2",
                                  "material=1"};
    rig r = open_rig(WAKE_2D);
    for (int i = 0; i < 5 * COUNT(states); i++)
        set_fields(r, add_line(r, "blend=additive", POINTS({0}, {9})), "width=%d %s", 1 + i,
                   states[i % COUNT(states)]);
    assert_int_equal(draw_flat(r).data.draw_count, COUNT(states));
    for (uint32_t i = 0; i < COUNT(states); i++)
        assert_int_equal(draw_at(r.mesh, i).index_count, 5 * 6);
    close_rig(r);
}

static void a_run_of_equal_state_is_one_draw(void **state) {
    rig r = open_rig(WAKE_2D);
    add_mark(r, "width=3 color=1,0,0 intensity=4", 0);
    add_mark(r, "shape=tube cap=round intensity=4 layer=1", 0);
    assert_int_equal(draw_flat(r).data.draw_count, 1);
    assert_near(draw_at(r.mesh, 0).intensity, 4, 0);
    add_mark(r, "blendOnce=true layer=2", 0);
    add_mark(r, "blendOnce=true layer=2", 0);
    assert_int_equal(draw_flat(r).data.draw_count, 3);
    assert_true(draw_at(r.mesh, 2).blend_once);
    close_rig(r);
}

static void a_layer_mask_skips_whole_layers(void **state) {
    rig r = open_rig(WAKE_2D);
    add_mark(r, "material=1 layer=-1", 0);
    add_mark(r, "material=2 layer=0", 0);
    add_mark(r, "material=3 layer=40", 0);
    wake_view view = wake_view_defaults(100, 100);
    view.layer_mask = 1ULL << 63 | 1ULL << 40;
    built mesh = draw_for(r, view);
    assert_order(&mesh, "13");
    close_rig(r);
}

static void an_effect_is_drawn_when_only_its_middle_or_its_edge_shows(void **state) {
    const wake_view view = orthographic_view(vec(50, 0, 10), vec(50, 0, 0), 20, 100, 100);
    const double heights[] = {0, 14, 500};
    for (int i = 0; i < 3 * COUNT(heights); i++) {
        rig r = open_rig(WAKE_3D);
        wake_vec3 from = vec(0, heights[i / 3], 0), to = vec(100, heights[i / 3], 0);
        if (i % 3 == WAKE_TRAIL)
            glide(r, add(r, WAKE_TRAIL, "width=10"), from, to, 0.4, 1);
        if (i % 3 == WAKE_LINE)
            add_line(r, "width=10", POINTS(from, to));
        if (i % 3 == WAKE_BLADE) {
            wake_effect blade = add(r, WAKE_BLADE, "width=1");
            swing_to(r, blade, vec_sub(from, vec(0, 5, 0)), from, 0);
            swing_to(r, blade, vec_sub(to, vec(0, 5, 0)), to, 0.1);
        }
        built mesh = draw_for(r, view);
        assert_int_equal(mesh_coverage(&mesh, 50, 9.5) + mesh_coverage(&mesh, 50, -1), i < 6);
        assert_int_equal(mesh.data.draw_count, i < 6);
        close_rig(r);
    }
}

static void smoothing_spends_fewer_vertices_far_away(void **state) {
    rig r = open_rig(WAKE_3D);
    add_line(r, "smoothing=0.0001 join=smooth closed=true",
             POINTS({1, 0}, {0, 1}, {-1, 0}, {0, -1}));
    uint32_t close =
        draw_for(r, perspective_view(vec(0, 0, 3), vec(0, 0, 0), 60, 800, 600)).data.vertex_count;
    uint32_t distant =
        draw_for(r, perspective_view(vec(0, 0, 300), vec(0, 0, 0), 60, 800, 600)).data.vertex_count;
    assert_in_range(distant, 10, close / 4);
    close_rig(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_come_first_and_additive_effects_last_in_each),
        cmocka_unit_test(creation_order_holds_across_kinds_and_reused_slots),
        cmocka_unit_test(translucent_effects_go_back_to_front_in_3d),
        cmocka_unit_test(additive_effects_are_grouped_by_state),
        cmocka_unit_test(a_run_of_equal_state_is_one_draw),
        cmocka_unit_test(a_layer_mask_skips_whole_layers),
        cmocka_unit_test(an_effect_is_drawn_when_only_its_middle_or_its_edge_shows),
        cmocka_unit_test(smoothing_spends_fewer_vertices_far_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

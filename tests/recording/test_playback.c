// What a recording lays down in a world, in the file's own units.

#include "playback.h"
#include "support.h"

#define SETTINGS(...)                                                                              \
    .settings = (const char *[]){__VA_ARGS__},                                                     \
    .setting_count = COUNT(((const char *[]){__VA_ARGS__}))

typedef struct stage {
    recording *rec;
    wake_world *world;
    playback *play;
    failure why;
} stage;

static stage try_stage(recording *rec, playback_options options) {
    stage set = {rec, wake_world_create(WAKE_3D, NULL)};
    options.exact = true;
    set.play = playback_create(rec, set.world, &options, &set.why);
    return set;
}

static stage open_stage(recording *rec, playback_options options) {
    stage set = try_stage(rec, options);
    if (!set.play)
        fail_msg("%s", set.why.text);
    return set;
}

static void close_stage(stage *set) {
    playback_free(set->play);
    wake_world_destroy(set->world);
    recording_free(set->rec);
}

static recording *table_of(const char *text) {
    return read_text(text, (recording_options){0});
}

static wake_effect effect_at(const stage *set, size_t index) {
    size_t count;
    return playback_effects(set->play, &count)[index].effect;
}

static wake_paths paths_at(stage *set, double time) {
    wake_paths paths = {sizeof paths};
    if (!playback_seek(set->play, time, &set->why))
        fail_msg("%s", set->why.text);
    assert_int_equal(wake_query_paths(set->world, effect_at(set, 0), &paths), WAKE_OK);
    return paths;
}

static double file_x(const stage *set, wake_vec3 point) {
    playback_frame frame = playback_get_frame(set->play);
    return frame.origin[0] + point.x * frame.unit;
}

// 101 rows along x, from `start` to `start + length`.
static recording *straight_run(double duration, double start, double length) {
    draft table;
    draft_open(&table, "t_s,x,y\n");
    for (int i = 0; i <= 100; i++)
        fprintf(table.out, "%.17g,%.17g,%.17g\n", duration * i / 100, start + length * i / 100,
                10 * start);
    return draft_read(&table);
}

static wake_mesh *build_mesh(const stage *set, wake_mesh_data *data) {
    playback_camera camera = playback_fit_camera(set->play, 1);
    wake_view view = wake_view_defaults(500, 500);
    wake_view_orthographic(&view, camera.eye, camera.target, camera.up, camera.span, camera.z_near,
                           camera.z_far);
    wake_mesh *mesh = wake_mesh_create(set->world, NULL);
    assert_int_equal(wake_build(set->world, &view, mesh), WAKE_OK);
    wake_mesh_get_data(mesh, data);
    return mesh;
}

static double widest_across_y(const stage *set) {
    wake_mesh_data data = {sizeof data};
    wake_mesh *mesh = build_mesh(set, &data);
    const wake_vertex *vertices = data.vertices[0];
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < data.vertex_count; i++) {
        low = fmin(low, vertices[i].y);
        high = fmax(high, vertices[i].y);
    }
    wake_mesh_destroy(mesh);
    return (high - low) * playback_get_frame(set->play).unit;
}

static void any_scale_plays_alike(void **state) {
    static const double cases[][3] = {{10, 0, 10},      {0.1, 0, 1},  {1e-4, 0, 1e-9},
                                      {604800, 0, 100}, {10, 5e5, 2}, {3e7, -1e11, 3e11},
                                      {10, 0, 1e30}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        double duration = cases[i][0], start = cases[i][1], length = cases[i][2];
        char lifetime[50], width[50];
        snprintf(lifetime, sizeof lifetime, "lifetime=%.17g", 0.25 * duration);
        snprintf(width, sizeof width, "trail.width=%.17g", 0.01 * length);
        stage set = open_stage(straight_run(duration, start, length),
                               (playback_options){SETTINGS(lifetime, width)});
        wake_paths paths = paths_at(&set, 0.805 * duration);
        assert_int_equal(paths.count, 1);
        assert_int_equal(paths.starts[1], 25 + 2);
        assert_near(file_x(&set, paths.points[0]), start + 0.805 * length, 1e-6 * length);
        assert_near(file_x(&set, paths.points[26]), start + 0.555 * length, 2e-4 * length);
        assert_near(widest_across_y(&set), 0.01 * length, 1e-5 * length);
        wake_value value = {sizeof value};
        assert_true(playback_get(set.play, 0, "lifetime", &value));
        assert_near(value.numbers[0], 0.25 * duration, 1e-6 * duration);
        close_stage(&set);
    }
}

// A week along 1e6 units is rescaled in both time and distance.
static void settings_are_in_the_files_units(void **state) {
    stage set = open_stage(
        straight_run(604800, 0, 1e6),
        (playback_options){SETTINGS("wind=[3,0,0]", "gravity=[1e-5,0,0]", "noiseSize=[5000,2]",
                                    "noiseScroll=[0.1,0]", "depthFade=700", "intensity=2")});
    playback_frame frame = playback_get_frame(set.play);
    double unit = frame.unit, second = frame.second;
    assert_true(unit > 1 && second > 1);
    const struct {
        const char *field;
        int index;
        double in_file, in_world;
    } cases[] = {{"wind", 0, 3, 3 * second / unit},
                 {"gravity", 0, 1e-5, 1e-5 * second * second / unit},
                 {"noiseSize", 0, 5000, 5000 / unit},
                 {"noiseSize", 1, 2, 2},
                 {"noiseScroll", 0, 0.1, 0.1 * second},
                 {"depthFade", 0, 700, 700 / unit},
                 {"intensity", 0, 2, 2}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        wake_value value = {sizeof value};
        assert_int_equal(wake_get(set.world, effect_at(&set, 0), cases[i].field, &value), WAKE_OK);
        assert_near(value.numbers[cases[i].index] / cases[i].in_world, 1, 1e-6);
        assert_true(playback_get(set.play, 0, cases[i].field, &value));
        assert_near(value.numbers[cases[i].index] / cases[i].in_file, 1, 1e-6);
    }
    close_stage(&set);
}

static void the_whole_history_holds_every_row(void **state) {
    static const double durations[] = {0, 0.1, 10, 604800};
    for (size_t i = 0; i < COUNT(durations); i++) {
        stage set =
            open_stage(straight_run(durations[i], 0, 0.1), (playback_options){.whole_history = 1});
        wake_paths paths = paths_at(&set, durations[i]);
        assert_int_equal(paths.count, 1);
        assert_int_equal(paths.starts[1], 101);
        for (int k = 0; k <= 100; k++)
            assert_near(file_x(&set, paths.points[k]), 0.1 - k / 1000.0, 1e-7);
        close_stage(&set);
    }
}

static void the_last_lifetime_given_holds(void **state) {
    static const char *const lasts[] = {"lifetime=infinite", "trail.lifetime=\"infinite\"",
                                        "lifetime=1e6", "lifetime=0"};
    for (size_t i = 0; i < COUNT(lasts); i++) {
        stage set = open_stage(straight_run(10, 0, 10),
                               (playback_options){SETTINGS("lifetime=604800", lasts[i])});
        float length;
        paths_at(&set, 7.25);
        assert_int_equal(wake_query_length(set.world, effect_at(&set, 0), &length), WAKE_OK);
        assert_near(length, i < 3 ? 7.25 : 0, 1e-3);
        close_stage(&set);
    }
}

static void frames_leave_no_trace(void **state) {
    const char *corner = "t,x,y\n0,0,0\n1,1,0\n2,1,1\n3,0,1\n";
    stage set = open_stage(table_of(corner), (playback_options){SETTINGS("lifetime=2")});
    for (int frame = 0; frame < 3 * 60; frame++)
        paths_at(&set, frame / 60.0);
    wake_paths paths = paths_at(&set, 2.25);
    static const float expected[4][2] = {{0.75f, 1}, {1, 1}, {1, 0}, {0.25f, 0}};
    assert_int_equal(paths.count, 1);
    assert_int_equal(paths.starts[1], 4);
    for (int i = 0; i < 4; i++) {
        assert_near(paths.points[i].x, expected[i][0], 1e-4);
        assert_near(paths.points[i].y, expected[i][1], 1e-4);
    }
    close_stage(&set);
}

static void nothing_crosses_a_break_or_outlives_its_track(void **state) {
    const char *broken = "t,x,y\n0,0,0\n1,1,0\n2,,\n3,100,0\n4,101,0\n";
    stage set = open_stage(table_of(broken), (playback_options){SETTINGS("lifetime=10")});
    static const double lengths[][2] = {{0.5, 0.5}, {2.5, 1}, {4, 2}, {10.5, 1.5}, {15, 0}};
    for (size_t i = 0; i < COUNT(lengths); i++) {
        float length;
        paths_at(&set, lengths[i][0]);
        assert_int_equal(wake_query_length(set.world, effect_at(&set, 0), &length), WAKE_OK);
        assert_near(length, lengths[i][1], 1e-3);
    }
    close_stage(&set);
}

static void a_sparse_swing_keeps_its_length_between_rows(void **state) {
    draft table;
    draft_open(&table, "t,hilt_x,hilt_y,\"a,b_x\",\"a,b_y\"\n");
    for (int i = 0; i <= 6; i++)
        fprintf(table.out, "%g,0,0,%.9f,%.9f\n", i / 10.0, cos(i * M_PI / 4), sin(i * M_PI / 4));
    stage set = open_stage(draft_read(&table),
                           (playback_options){.blade = "hilt,a,b", SETTINGS("lifetime=1")});
    wake_paths paths = paths_at(&set, 0.35);
    assert_int_equal(wake_kind_of(set.world, effect_at(&set, 0)), WAKE_BLADE);
    assert_int_equal(paths.count, 1);
    assert_near(atan2f(paths.points[0].y, paths.points[0].x), 3.5 * M_PI / 4, 1e-3);
    assert_true(paths.starts[1] > 12);
    for (int i = 0; i < paths.starts[1]; i++)
        assert_near(hypotf(paths.points[i].x, paths.points[i].y), 1, 0.005);
    close_stage(&set);
}

static void a_blade_joins_tracks_with_different_clocks(void **state) {
    const char *text = "t,id,x,y\n0,base,0,0\n2,base,2,0\n4,base,4,0\n1,tip,1,1\n3,tip,3,1\n";
    stage set =
        open_stage(table_of(text), (playback_options){.blade = "base,tip", .whole_history = true});
    wake_paths paths = paths_at(&set, 4);
    assert_int_equal(paths.count, 1);
    assert_near(paths.points[0].x, 3, 1e-6);
    assert_near(paths.points[paths.starts[1] - 1].x, 1, 1e-6);
    close_stage(&set);
}

static void the_camera_holds_everything_and_fills_the_picture(void **state) {
    for (int variant = 0; variant < 8; variant++) {
        bool y_up = variant & 1, flat = variant & 2;
        double aspect = variant & 4 ? 0.5 : 2;
        draft table;
        draft_open(&table, y_up ? "t,x,z,y\n" : "t,x,y,z\n");
        for (int i = 0; i < 200; i++)
            fprintf(table.out, "%d,%f,%f,%f\n", i, 3 * cos(i * 0.1), sin(i * 0.1),
                    flat ? 1.7 : i * 0.01);
        stage set =
            open_stage(draft_read(&table), (playback_options){.y_up = y_up, .whole_history = true});
        playback_camera camera = playback_fit_camera(set.play, aspect);
        wake_view view = wake_view_defaults((float)(100 * aspect), 100);
        assert_int_equal(wake_view_orthographic(&view, camera.eye, camera.target, camera.up,
                                                camera.span, camera.z_near, camera.z_far),
                         WAKE_OK);
        wake_paths paths = paths_at(&set, 199);
        const float *m = view.matrix;
        double farthest[3] = {0, 0, 0};
        for (const wake_vec3 *p = paths.points; p < paths.points + paths.starts[1]; p++)
            for (int k = 0; k < 3; k++)
                farthest[k] = fmax(farthest[k], fabsf(m[k] * p->x + m[4 + k] * p->y +
                                                      m[8 + k] * p->z + m[12 + k]));
        assert_near(fmax(farthest[0], farthest[1]), 0.875, 0.075);
        assert_true(farthest[2] < 1);
        // On screen the vertical rises, unless the motion is flat and it points at the eye.
        const float *vertical = m + (y_up ? 4 : 8);
        assert_near(vertical[0], 0, 1e-6);
        assert_true(flat ? fabsf(vertical[1]) < 1e-6f && vertical[2] < 0 : vertical[1] > 0);
        close_stage(&set);
    }
}

#define TWO_TRACKS "t,x_a,y_a,x_b,y_b\n0,0,0,0,1\n1,1,0,1,1\n"

static wake_rgba tint_of(const stage *set, size_t index) {
    wake_trail_def def = {sizeof def};
    assert_int_equal(wake_trail_get(set->world, effect_at(set, index), &def), WAKE_OK);
    return def.tint;
}

static void a_set_colour_replaces_those_of_the_tracks(void **state) {
    stage set = open_stage(table_of(TWO_TRACKS), (playback_options){0});
    assert_true(fabsf(tint_of(&set, 0).r - tint_of(&set, 1).r) > 0.5f);
    close_stage(&set);
    set = open_stage(table_of(TWO_TRACKS), (playback_options){SETTINGS("color=[1,0,0]")});
    wake_value value = {sizeof value};
    assert_true(playback_get(set.play, 1, "colorHead", &value));
    assert_near(value.numbers[0] * tint_of(&set, 1).r, 1, 0);
    assert_near(value.numbers[1], 0, 0);
    close_stage(&set);
}

static void a_crowd_cannot_add_up_to_white(void **state) {
    draft table;
    draft_open(&table, "t,id,x,y\n");
    for (int i = 0; i < 400; i++)
        fprintf(table.out, "%d,%d,%d,%d\n", i % 2, i / 2, 400 * (i % 2), i / 2);
    stage set = open_stage(draft_read(&table), (playback_options){.whole_history = true});
    wake_style_def look = {sizeof look};
    assert_int_equal(wake_style_get(set.world, effect_at(&set, 0), &look), WAKE_OK);
    assert_int_equal(look.blend, WAKE_BLEND_ALPHA);
    assert_true(look.width_head < 1);
    close_stage(&set);
}

static void a_preset_is_fitted_to_the_recording(void **state) {
    stage set =
        open_stage(straight_run(1000, 0, 5000), (playback_options){SETTINGS("preset=neon")});
    wake_value width = {sizeof width}, intensity = {sizeof intensity};
    assert_true(playback_get(set.play, 0, "widthHead", &width));
    assert_true(playback_get(set.play, 0, "intensity", &intensity));
    assert_in_range((int)width.numbers[0], 5000 / 200, 5000 / 20);
    assert_near(intensity.numbers[0], 5, 0);
    // The preset's stroke is 0.48 wide, and a tile of its noise is 1 long.
    wake_value noise = {sizeof noise};
    assert_true(playback_get(set.play, 0, "noiseSize", &noise));
    assert_near(noise.numbers[0] / width.numbers[0], 1 / 0.48, 1e-4);
    close_stage(&set);
}

// Whether a triangle lies over this point of the file.
static bool is_covered(const stage *set, const wake_mesh_data *data, double x, double y) {
    playback_frame frame = playback_get_frame(set->play);
    x = (x - frame.origin[0]) / frame.unit;
    y = (y - frame.origin[1]) / frame.unit;
    const wake_vertex *vertices = data->vertices[0];
    const uint32_t *indices = data->indices;
    for (size_t i = 0; i < data->index_count; i += 3) {
        int turns = 0;
        for (size_t k = 0; k < 3; k++) {
            wake_vertex a = vertices[indices[i + k]], b = vertices[indices[i + (k + 1) % 3]];
            double side = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
            turns += (side > 0) - (side < 0);
        }
        if (abs(turns) == 3)
            return true;
    }
    return false;
}

// The first leg runs along y = 0, and the track turns back at x = 20.
static void a_sparse_hairpin_keeps_its_width(void **state) {
    const char *const tables[] = {"t,x,y\n0,0,0\n1,20,0\n2,3,4\n3,18,9\n",
                                  "t,x,y\n0,0,0\n1,20,0\n2,20,0\n3,3,4\n"};
    const playback_options looks[] = {
        {.whole_history = true, SETTINGS("width=0.4")},
        {.whole_history = true, SETTINGS("preset=neon", "width=0.4")}};
    for (size_t i = 0; i < 4; i++) {
        stage set = open_stage(table_of(tables[i % 2]), looks[i / 2]);
        paths_at(&set, 3);
        wake_mesh_data data = {sizeof data};
        wake_mesh *mesh = build_mesh(&set, &data);
        for (int x = 1; x < 20; x++)
            assert_true(is_covered(&set, &data, x, -0.19) && !is_covered(&set, &data, x, -0.21));
        wake_mesh_destroy(mesh);
        close_stage(&set);
    }
}

static void check_join(recording *rec, playback_options options, const char *expected) {
    stage set = open_stage(rec, options);
    wake_value join = {sizeof join};
    assert_true(playback_get(set.play, 0, "join", &join));
    assert_string_equal(join.word, expected);
    close_stage(&set);
}

// The GPU path can draw those.
static void joins_stay_smooth_where_no_pinch_would_show(void **state) {
    draft jitter;
    draft_open(&jitter, "t,x,y\n");
    for (int i = 0; i < 1000; i++)
        fprintf(jitter.out, "%d,%d,%d\n", i, i, i % 2);
    check_join(draft_read(&jitter), (playback_options){0}, "smooth");
    check_join(table_of("t,x,y\n0,0,0\n1,10,0\n2,20,2\n"), (playback_options){0}, "smooth");
    check_join(table_of("t,x,y\n0,0,0\n1,9,0\n2,,\n3,9,5\n4,0,5\n"), (playback_options){0},
               "smooth");
    check_join(table_of("t,x,y\n0,0,0\n1,10,0\n2,0,2\n"),
               (playback_options){SETTINGS("join=smooth")}, "smooth");
}

static void bad_options_are_named(void **state) {
    const struct {
        playback_options options;
        const char *said;
        bool usage;
    } cases[] = {{{.blade = "a,c"}, "no track \"c\"; its tracks are \"a\", \"b\""},
                 {{.blade = "a"}, "BASE,TIP", true},
                 {{.blade = "a,a"}, "twice", true},
                 {{SETTINGS("width")}, "FIELD=VALUE", true},
                 {{SETTINGS("widht=1")}, "did you mean \"width\""},
                 {{SETTINGS("rope.width=1")}, "matches nothing"},
                 {{SETTINGS("blade.width=1")}, "matches nothing"},
                 {{SETTINGS("lifetime=-1")}, "--set lifetime"},
                 {{SETTINGS("preset=fir")}, "--set preset: unknown preset"},
                 {{SETTINGS("blend=loud")}, "additive"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        stage set = try_stage(table_of(TWO_TRACKS), cases[i].options);
        assert_null(set.play);
        if (!strstr(set.why.text, cases[i].said) || set.why.usage != cases[i].usage)
            fail_msg("%s", set.why.text);
        close_stage(&set);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_scale_plays_alike),
        cmocka_unit_test(settings_are_in_the_files_units),
        cmocka_unit_test(the_whole_history_holds_every_row),
        cmocka_unit_test(the_last_lifetime_given_holds),
        cmocka_unit_test(frames_leave_no_trace),
        cmocka_unit_test(nothing_crosses_a_break_or_outlives_its_track),
        cmocka_unit_test(a_sparse_swing_keeps_its_length_between_rows),
        cmocka_unit_test(a_blade_joins_tracks_with_different_clocks),
        cmocka_unit_test(the_camera_holds_everything_and_fills_the_picture),
        cmocka_unit_test(a_set_colour_replaces_those_of_the_tracks),
        cmocka_unit_test(a_crowd_cannot_add_up_to_white),
        cmocka_unit_test(a_preset_is_fitted_to_the_recording),
        cmocka_unit_test(a_sparse_hairpin_keeps_its_width),
        cmocka_unit_test(joins_stay_smooth_where_no_pinch_would_show),
        cmocka_unit_test(bad_options_are_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What `gpu_extended` adds to the GPU path, compared with the same world's CPU mesh.

#include "both_paths.h"

#include <stdio.h>

// A picture with fewer lit pixels than this shows nothing worth comparing.
enum { LEAST_LIT = 60 };

// Rounding can move a pixel's centre into or out of a sliver, where a ribbon is folded.
enum { STRAY_PIXELS = 2 };

// Returns how many pixels are lit.
static int compare_with_nothing_on_the_cpu(void) {
    int lit = assert_paths_agree_but_for(STRAY_PIXELS);
    assert_int_equal(triangle_vertices(), 0);
    return lit;
}

static void assert_gpu_draws_the_same(void) {
    assert_in_range(compare_with_nothing_on_the_cpu(), LEAST_LIT, PIXELS);
}

// ---- Random styles on random paths ----

static uint32_t random_state;

static float between(float low, float high) {
    random_state = random_state * 747796405u + 2891336453u;
    uint32_t word = ((random_state >> ((random_state >> 28) + 4)) ^ random_state) * 277803737u;
    return low + (high - low) * (float)((word ^ word >> 22) >> 8) / (1 << 24);
}

static int below(int count) {
    return (int)between(0, (float)count);
}

static int one_in(int count) {
    return below(count) == 0;
}

static wake_vec3 random_vector(float size) {
    wake_vec3 vector;
    vector.x = between(-size, size);
    vector.y = between(-size, size);
    vector.z = wake_world_space(stage.world) == WAKE_3D ? between(-size, size) : 0;
    return vector;
}

static void set_random(wake_effect effect, const char *name, int count, float low, float high) {
    double values[4];
    for (int i = 0; i < count; i++)
        values[i] = between(low, high);
    assert_ok(wake_set(stage.world, effect, name, values, count));
}

static void set_random_vector(wake_effect effect, const char *name, float size) {
    wake_vec3 vector = random_vector(size);
    SET(effect, name, vector.x, vector.y, vector.z);
}

static void set_random_word(wake_effect effect, const char *name, const char *a, const char *b,
                            const char *c) {
    const char *words[] = {a, b, c};
    SET_WORD(effect, name, words[below(3)]);
}

// Now and then two keys share a place, which makes a hard step.
static void set_random_keys(wake_effect effect, const char *name, int channels, float most) {
    double values[WAKE_MAX_VALUES];
    int keys = 1 + below(WAKE_MAX_KEYS);
    int count = 0;
    float place = 0;
    for (int key = 0; key < keys; key++) {
        place = one_in(5) ? place : fminf(place + between(0, 2.2f / (float)keys), 1);
        values[count++] = place;
        for (int channel = 0; channel < channels; channel++)
            values[count++] = between(0.3f, most);
    }
    assert_ok(wake_set(stage.world, effect, name, values, count));
}

static void give_random_look(wake_effect effect, wake_kind kind) {
    float widest = kind == WAKE_BLADE ? 1.1f : 14;
    set_random(effect, "widthHead", 1, 0.4f * widest, widest);
    set_random(effect, "widthTail", 1, 0, widest);
    set_random(effect, "colorHead", 3, 0.5f, 1);
    set_random(effect, "colorTail", 3, 0.2f, 1);
    set_random(effect, "alphaTail", 1, 0, 1);
    set_random(effect, "tileLength", 1, 40, 90);
    set_random(effect, "scroll", 1, 0, (float)below(2));
    set_random_word(effect, "texture", "soft", "smoke", "fire");
    set_random_word(effect, "textureMode", "stretch", "tile", "static");
    set_random_word(effect, "curveBy", "age", "age", "length");
    set_random_word(effect, "cap", "butt", "square", "round");
    set_random_word(effect, "blend", "alpha", "alpha", "additive");
    set_random_word(effect, "profile", "flat", "flat", "neon");
    set_random_word(effect, "widthUnit", "world", "world", "pixels");
    if (one_in(2))
        SET(effect, "texture", 0);
    if (one_in(2))
        set_random_keys(effect, "widthCurve", 1, 1.5f);
    if (one_in(2))
        set_random_keys(effect, "gradient", 4, 1);
    if (one_in(2))
        set_random(effect, "smoothing", 1, 0.05f, 0.6f);
    if (one_in(6))
        SET_WORD(effect, "orientation", "fixed");
    if (one_in(3)) {
        set_random(effect, "glowWidth", 1, 1.3f, 2.5f);
        set_random(effect, "glowAlpha", 1, 0.2f, 0.7f);
        set_random(effect, "glowSoftness", 1, 0, (float)below(2));
        if (one_in(2))
            set_random(effect, "glowColor", 3, 0, 1);
    }
}

static void give_random_motion(wake_effect effect, wake_kind kind) {
    set_random(effect, "lifetime", 1, 0.5f, 1.2f);
    if (one_in(4))
        set_random_vector(effect, "drift", 20);
    if (one_in(4))
        set_random_vector(effect, "gravity", 30);
    if (one_in(4))
        set_random(effect, "inheritVelocity", 1, -0.1f, 0.2f);
    if (one_in(4))
        set_random(effect, "turbulence", 1, 2, 15);
    if (one_in(4)) {
        set_random(effect, "widthScale", 1, 0.7f, 1.4f);
        set_random(effect, "tint", 4, 0.6f, 1);
    }
    if (kind == WAKE_BLADE) {
        set_random_word(effect, "taper", "base", "middle", "tip");
        set_random(effect, "baseColor", 4, 0.2f, 1);
    }
}

// An emitter that curves about the middle of the picture, and now and then does something hard.
typedef struct wanderer {
    wake_vec3 place, velocity;
    float angle, spin, grip; // of a blade, which turns about `grip` of the way along it
    int resting, end_on;     // steps left of each
    int may_cut;
} wanderer;

static void wander(wanderer *w, wake_effect effect, float dt) {
    int event = below((int)(2 / dt));
    if (event == 0)
        w->velocity = (wake_vec3){-w->velocity.x, -w->velocity.y, -w->velocity.z};
    w->resting = event == 1 ? 3 : w->resting - 1;
    w->end_on = event == 2 && stage.view ? (int)(0.35f / dt) : w->end_on - 1;
    if (event == 3 && w->may_cut)
        assert_ok(wake_cut(stage.world, effect));
    if (event == 4) {
        set_random(effect, "pointWidth", 1, 0.5f, 1.5f);
        set_random(effect, "pointTint", 4, 0.5f, 1);
    }
    if (w->end_on > 0) {
        w->place.z -= 30 * dt;
    } else if (w->resting <= 0) {
        wake_vec3 push = random_vector(400);
        float *place = &w->place.x;
        float *velocity = &w->velocity.x;
        for (int axis = 0; axis < 3; axis++) {
            float stiffness = 9 + 7 * (float)axis;
            velocity[axis] += ((&push.x)[axis] * (axis < 2) - stiffness * place[axis]) * dt;
            place[axis] += velocity[axis] * dt;
        }
        w->angle += w->spin * dt;
    }
    float centre = stage.view ? 0 : 64;
    wake_vec3 p = {centre + w->place.x, centre + w->place.y, w->place.z};
    if (wake_kind_of(stage.world, effect) == WAKE_BLADE) {
        wake_vec3 reach = {30 * cosf(w->angle), 30 * sinf(w->angle), 0};
        p = (wake_vec3){p.x - w->grip * reach.x, p.y - w->grip * reach.y, p.z};
        assert_ok(wake_move_end(stage.world, effect, p.x + reach.x, p.y + reach.y, p.z));
    }
    assert_ok(wake_move(stage.world, effect, p.x, p.y, p.z));
    assert_ok(wake_step(stage.world, dt));
}

// Down the z axis, from where every end-on stretch of a path is exactly so.
static void look_down_z(void) {
    static wake_view view;
    view = wake_view_defaults(SIDE, SIDE);
    assert_ok(wake_view_orthographic(&view, (wake_vec3){0, 0, 200}, (wake_vec3){0},
                                     (wake_vec3){0, 1, 0}, SIDE, 1, 400));
    stage.view = &view;
}

static void look_from_afar(void) {
    static wake_view view;
    view = wake_view_defaults(SIDE, SIDE);
    assert_ok(wake_view_perspective(&view, (wake_vec3){60, 90, 240}, (wake_vec3){0},
                                    (wake_vec3){0, 1, 0}, 30, 1, 600));
    stage.view = &view;
}

static double number_of(wake_effect effect, const char *name) {
    wake_value value = {sizeof value};
    assert_ok(wake_get(stage.world, effect, name, &value));
    return value.numbers[0];
}

static void try_seed(uint32_t seed, wake_kind kind) {
    random_state = seed * 2 + (kind == WAKE_BLADE);
    use_both_paths(seed % 3 ? WAKE_3D : WAKE_2D, seed % 7 ? 1 : 0, GPU_EXTENDED);
    (void)snprintf(being_compared, sizeof being_compared, "seed %u", (unsigned)seed);
    if (seed % 3)
        (seed % 3 == 1 ? look_down_z : look_from_afar)();
    wake_effect effect = wake_create(stage.world, kind);
    give_random_look(effect, kind);
    give_random_motion(effect, kind);
    wanderer w = {random_vector(30)};
    w.velocity = (wake_vec3){-4 * w.place.y + 40, 4 * w.place.x, -2 * w.place.z};
    // With a gap, turbulence and glows that cover go to the CPU, and caps are painted in another
    // order.
    w.may_cut =
        number_of(effect, "turbulence") == 0 &&
        (number_of(effect, "blend") == WAKE_BLEND_ADDITIVE ||
         (number_of(effect, "glowWidth") == 0 && number_of(effect, "cap") != WAKE_CAP_ROUND));
    w.spin = between(-9, 9);
    w.grip = between(-0.3f, 0.7f);
    float dt = one_in(2) ? 1.0f / 60 : between(0.02f, 0.12f);
    int lit = 0;
    for (int picture = 0; picture < 3; picture++) {
        for (int step = 0; (float)step * dt < 0.55f; step++)
            wander(&w, effect, dt);
        lit += compare_with_nothing_on_the_cpu();
    }
    assert_in_range(lit, LEAST_LIT, 3 * PIXELS);
}

// WAKEFX_SEED tries that one alone.
static void try_seeds(wake_kind kind, uint32_t count) {
    const char *chosen = getenv("WAKEFX_SEED");
    uint32_t first = chosen ? (uint32_t)strtoul(chosen, NULL, 10) : 0;
    for (uint32_t seed = first; seed < (chosen ? first + 1 : count); seed++)
        try_seed(seed, kind);
}

static void random_trails_agree(void **state) {
    try_seeds(WAKE_TRAIL, 150);
}

static void random_blades_agree(void **state) {
    try_seeds(WAKE_BLADE, 75);
}

// ---- Presets ----

static void try_preset(const wake_preset *preset, wake_space space) {
    static wake_view view;
    use_both_paths(space, 1, GPU_EXTENDED);
    (void)snprintf(being_compared, sizeof being_compared, "%s", preset->name);
    view = wake_view_defaults(SIDE, SIDE);
    assert_ok(wake_view_perspective(&view, (wake_vec3){0.4f, 1.2f, 1.8f}, (wake_vec3){0},
                                    (wake_vec3){0, 1, 0}, 45, 0.1f, 50));
    stage.view = space == WAKE_3D ? &view : NULL;
    wake_effect effect = wake_create(stage.world, preset->kind);
    assert_ok(wake_preset_apply(stage.world, effect, preset->name));
    if (strcmp(preset->name, "skid") == 0) // it is black
        SET(effect, "color", 1, 1, 1);
    // A stroke wider than the whole knot is nothing but slivers.
    wake_style_def style = {sizeof style};
    assert_ok(wake_style_get(stage.world, effect, &style));
    float centre = space == WAKE_2D ? 64 : 0;
    float size = space == WAKE_2D ? 45 : 0.6f;
    if (style.edge_fade > 0 && preset->kind == WAKE_TRAIL)
        SET(effect, "widthScale", fmin(1, size / fmaxf(style.width_head, style.width_tail)));
    for (int step = 1; step <= 180; step++) {
        float t = (float)step / 9;
        wake_vec3 p = {centre + size * sinf(t), centre + 0.8f * size * cosf(0.7f * t),
                       space == WAKE_2D ? 0 : size * cosf(t)};
        assert_ok(wake_move(stage.world, effect, p.x, p.y, p.z));
        if (preset->kind == WAKE_BLADE)
            assert_ok(wake_move_end(stage.world, effect, p.x + size * sinf(3 * t),
                                    p.y + size * cosf(3 * t), p.z));
        assert_ok(wake_step(stage.world, 1.0 / 60));
        if (step % 60 == 0)
            assert_gpu_draws_the_same();
    }
}

static void every_preset_but_streak_is_on_the_gpu_and_agrees(void **state) {
    int tried = 0;
    for (int32_t i = 0; i < wake_preset_count(); i++) {
        wake_preset preset = {sizeof preset};
        assert_ok(wake_preset_at(i, &preset));
        if (preset.kind > WAKE_BLADE || strcmp(preset.name, "streak") == 0)
            continue;
        try_preset(&preset, WAKE_2D);
        try_preset(&preset, WAKE_3D);
        tried++;
    }
    assert_in_range(tried, 15, wake_preset_count());
}

// ---- Particular cases ----

static wake_effect add_trail(double width, double lifetime) {
    wake_effect trail = wake_create(stage.world, WAKE_TRAIL);
    SET(trail, "width", width);
    SET(trail, "lifetime", lifetime);
    SET(trail, "alpha", 0.5);
    return trail;
}

static void a_long_end_on_stretch_keeps_the_side_before_it(void **state) {
    use_both_paths(WAKE_3D, 1, GPU_PLAIN);
    look_down_z();
    wake_effect trail = add_trail(12, 9);
    for (int step = -3; step < 303; step++) {
        float aside = 10 * (float)(step < 0 ? step : step < 300 ? 0 : step - 299);
        assert_ok(wake_move(stage.world, trail, aside, aside, 0.3f * (float)step));
        assert_ok(wake_step(stage.world, 1.0 / 60));
    }
    assert_gpu_draws_the_same();
    // The path is the line y = x, so nothing may be lit further from it than the half-width.
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (abs(x + y + 1 - SIDE) > 11)
                assert_int_equal(stage.shown.at[y][x][0], 0);
}

static void features_come_and_go_while_styles_share_a_draw(void **state) {
    static const struct {
        const char *name;
        double on;
    } switches[] = {{"turbulence", 25}, {"glowWidth", 2},    {"cap", WAKE_CAP_ROUND},
                    {"smoothing", 0.1}, {"glowSoftness", 1}, {"inheritVelocity", 0.3}};
    enum { SWITCHES = sizeof switches / sizeof *switches };
    use_both_paths(WAKE_2D, 1, GPU_EXTENDED);
    wake_effect trails[] = {add_trail(7, 0.5), add_trail(7, 0.6), add_trail(7, 0.4)};
    advance(trails, 3, 20);
    for (int turn = 0; turn < 4 * SWITCHES; turn++) {
        SET(trails[turn / (2 * SWITCHES)], switches[turn % SWITCHES].name,
            turn / SWITCHES % 2 ? 0 : switches[turn % SWITCHES].on);
        assert_gpu_draws_the_same();
        run_and_compare(trails, 3, 2);
        wake_mesh_data data = {sizeof data};
        assert_ok(wake_mesh_get_data(gpu_mesh, &data));
        assert_int_equal(data.draw_count, 1);
    }
}

static void a_steady_trail_uploads_only_its_new_sample(void **state) {
    use_both_paths(WAKE_2D, 1, GPU_EXTENDED);
    wake_effect trail = add_trail(9, 0.5);
    assert_ok(wake_preset_apply(stage.world, trail, "magic"));
    SET(trail, "glowWidth", 2);
    SET(trail, "gravity", 0, 20);
    for (int turbulence = 0; turbulence < 2; turbulence++) {
        SET(trail, "turbulence", turbulence);
        for (int frame = 0; frame < 80; frame++) {
            advance(&trail, 1, 1);
            render_on_gpu();
        }
        wake_gl_stats stats = {sizeof stats};
        assert_ok(wake_gl_get_stats(stage.gl, &stats));
        assert_int_equal(stats.bytes_uploaded,
                         sizeof(wake_gpu_strip) + sizeof(wake_gpu_sample) +
                             (size_t)turbulence * sizeof(wake_gpu_turbulence));
        assert_gpu_draws_the_same();
    }
}

static void lay_spiral(wake_effect trail, int count, float turns, float radius) {
    static wake_sample samples[20000];
    for (int i = 0; i < count; i++) {
        float share = (float)i / (float)count;
        float angle = 6.2832f * turns * share;
        float reach = radius * (0.3f + 0.7f * share);
        samples[i] =
            (wake_sample){share - 1.0, {64 + reach * cosf(angle), 64 + reach * sinf(angle), 0}};
    }
    SET(trail, "minDistance", 0);
    assert_ok(wake_add_samples(stage.world, trail, samples, count));
}

// They need more slots than the stages hold at once, and the long one would pad all the rest.
static void very_many_and_very_long_strips_agree(void **state) {
    use_both_paths(WAKE_2D, 1, GPU_EXTENDED);
    for (int i = 0; i < 4000; i++) {
        wake_effect trail = add_trail(i == 2000 ? 5 : 0.05, 2);
        SET(trail, "smoothing", 1);
        SET(trail, "color", i % 2, 1 - i / 4000.0, i / 4000.0);
        lay_spiral(trail, i == 2000 ? 20000 : 4, i == 2000 ? 3 : 0.05f * (float)(1 + i % 11),
                   i == 2000 ? 60 : 20 + (float)i / 100);
    }
    assert_gpu_draws_the_same();
}

// With too little room for every step, a curve is coarser, but it must still be whole.
static void smoothing_that_runs_out_of_room_still_reaches_the_tail(void **state) {
    static wake_view view;
    use_both_paths(WAKE_2D, 1, GPU_EXTENDED);
    view = wake_view_defaults(SIDE, SIDE);
    view.smoothing_pixels = 0;
    stage.view = &view;
    wake_effect trail = add_trail(4, 0.93);
    SET(trail, "smoothing", 1e-4);
    lay_spiral(trail, 20, 1.5f, 60);
    assert_gpu_draws_the_same();
}

static void a_pixel_width_trail_agrees_as_it_passes_the_eye(void **state) {
    use_both_paths(WAKE_3D, 1, GPU_EXTENDED);
    look_from((wake_vec3){0, 0, 20});
    wake_effect trail = add_trail(5, 0.5);
    SET_WORD(trail, "widthUnit", "pixels");
    for (int step = 0; step < 50; step++) {
        float z = (float)step * 1.5f - 40;
        assert_ok(wake_move(stage.world, trail, 9 + 3 * sinf(z / 5), 4, z));
        assert_ok(wake_step(stage.world, 1.0 / 60));
        if (step == 22)
            assert_gpu_draws_the_same();
        if (step > 22)
            assert_in_range(assert_paths_agree_but_for(STRAY_PIXELS), LEAST_LIT, PIXELS);
    }
}

static void a_trail_with_a_gap_agrees_whichever_path_it_takes(void **state) {
    use_both_paths(WAKE_2D, 1, GPU_EXTENDED);
    wake_effect trails[] = {add_trail(14, 0.6), add_trail(9, 0.6)};
    SET(trails[0], "turbulence", 30);
    SET(trails[1], "glowWidth", 3);
    SET(trails[1], "glowColor", 1, 0, 0);
    run_and_compare(trails, 2, 15);
    for (int i = 0; i < 2; i++)
        assert_ok(wake_cut(stage.world, trails[i]));
    for (int frame = 0; frame < 10; frame++) {
        advance(trails, 2, 4);
        assert_in_range(assert_paths_agree(), LEAST_LIT, PIXELS);
    }
    // The gaps have gone by now.
    assert_gpu_draws_the_same();
}

int test_gpu_extended(void) {
    const struct CMUnitTest gpu_extended[] = {
        STAGE_TEST(random_trails_agree),
        STAGE_TEST(random_blades_agree),
        STAGE_TEST(every_preset_but_streak_is_on_the_gpu_and_agrees),
        STAGE_TEST(a_long_end_on_stretch_keeps_the_side_before_it),
        STAGE_TEST(features_come_and_go_while_styles_share_a_draw),
        STAGE_TEST(a_steady_trail_uploads_only_its_new_sample),
        STAGE_TEST(very_many_and_very_long_strips_agree),
        STAGE_TEST(smoothing_that_runs_out_of_room_still_reaches_the_tail),
        STAGE_TEST(a_trail_with_a_gap_agrees_whichever_path_it_takes),
        STAGE_TEST(a_pixel_width_trail_agrees_as_it_passes_the_eye),
    };
    return cmocka_run_group_tests(gpu_extended, NULL, release_gpu_mesh);
}

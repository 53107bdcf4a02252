// A renderer's copy of the GPU tables, kept from changes alone, against the CPU's mesh.

#include "scenery.h"

enum { MOST_ROWS = 4096, MOST_SAMPLES = 1 << 17 };

typedef struct tables {
    wake_mesh *mesh;
    uint32_t sequence;
    wake_gpu_data data;
    wake_gpu_style styles[MOST_ROWS];
    wake_gpu_trail trails[MOST_ROWS];
    wake_gpu_sample samples[MOST_SAMPLES];
    wake_gpu_extra extras[MOST_SAMPLES];
    wake_gpu_style_extra style_extras[MOST_ROWS];
    wake_gpu_motion motions[MOST_ROWS];
    wake_gpu_turbulence turbulences[MOST_SAMPLES];
    bool extended;
} tables;

static tables gpu;

static void open_tables(rig r, bool extended) {
    wake_mesh_def layout = wake_mesh_defaults();
    layout.gpu = !extended;
    layout.gpu_extended = extended;
    memset(&gpu, 0, sizeof gpu);
    gpu.extended = extended;
    gpu.mesh = wake_mesh_create(r.world, &layout);
}

#define COPY_ROWS(table, count, capacity)                                                          \
    for (uint32_t i = 0; i < changes.count; i++) {                                                 \
        assert_true(changes.table[i].index < gpu.data.capacity);                                   \
        gpu.table[changes.table[i].index] = changes.table[i];                                      \
        bytes += sizeof *changes.table;                                                            \
    }

// Returns the bytes that a renderer would upload.
static size_t update_tables(rig r, const wake_view *view) {
    assert_ok(wake_build(r.world, view, gpu.mesh));
    gpu.data.size = sizeof gpu.data;
    assert_ok(wake_gpu_get_data(gpu.mesh, &gpu.data));
    assert_true(gpu.data.sample_capacity <= MOST_SAMPLES && gpu.data.trail_capacity <= MOST_ROWS);
    wake_gpu_changes changes = {.size = sizeof changes};
    assert_ok(wake_gpu_take_changes(gpu.mesh, gpu.sequence, &changes));
    gpu.sequence = changes.sequence;
    size_t bytes = gpu.data.strip_count * sizeof(wake_gpu_strip);
    COPY_ROWS(styles, style_count, style_capacity)
    COPY_ROWS(trails, trail_count, trail_capacity)
    COPY_ROWS(samples, sample_count, sample_capacity)
    COPY_ROWS(extras, extra_count, sample_capacity)
    COPY_ROWS(style_extras, style_extra_count, style_capacity)
    COPY_ROWS(motions, motion_count, trail_capacity)
    COPY_ROWS(turbulences, turbulence_count, sample_capacity)
    if (!gpu.extended)
        assert_int_equal(
            changes.style_extra_count + changes.motion_count + changes.turbulence_count, 0);
    return bytes;
}

typedef struct strip_point {
    wake_vec3 tip, base;
    double age, distance, width; ///< the age is a share of the lifetime
} strip_point;

static strip_point stored_point(const wake_gpu_strip *strip, uint32_t i) {
    const wake_gpu_trail *trail = &gpu.trails[strip->trail];
    uint32_t row = trail->first_sample + ((strip->head + i) & trail->ring_mask);
    const wake_gpu_sample *sample = &gpu.samples[row];
    return (strip_point){sample->position, gpu.extras[row].base,
                         fmax((int32_t)(gpu.data.now - sample->tick), 0) / trail->lifetime,
                         sample->distance, trail->has_extras ? gpu.extras[row].width : 1};
}

static strip_point clipped_point(const wake_gpu_strip *strip, uint32_t i) {
    strip_point p = stored_point(strip, i);
    if (p.age <= 1)
        return p;
    assert_int_equal(i + 1, strip->count);
    strip_point q = stored_point(strip, i - 1);
    double share = (p.age - 1) / (p.age - q.age);
    return (strip_point){vec_add(p.tip, vec_scale(vec_sub(q.tip, p.tip), share)),
                         vec_add(p.base, vec_scale(vec_sub(q.base, p.base), share)), 1,
                         p.distance + share * (q.distance - p.distance),
                         p.width + share * (q.width - p.width)};
}

// A row of the CPU's vertices, from v = 0 to v = 1.
typedef struct rib {
    wake_vec3 center;
    double width, u;
} rib;

static rib take_rib(const built *cpu, uint32_t *vertex) {
    assert_true(*vertex < cpu->data.vertex_count);
    const wake_vertex *first = &cpu->vertices[*vertex], *last = first + 1;
    while (last + 1 < cpu->vertices + cpu->data.vertex_count && last[1].v >= last->v)
        last++;
    *vertex += (uint32_t)(last - first) + 1;
    wake_vec3 from = vec(first->x, first->y, first->z);
    wake_vec3 span = vec_sub(vec(last->x, last->y, last->z), from);
    return (rib){vec_add(from, vec_scale(span, 0.5)), vec_length(span), first->u};
}

static void assert_strip(const wake_gpu_strip *strip, const wake_draw *draw, const built *cpu,
                         uint32_t *vertex) {
    const wake_gpu_trail *trail = &gpu.trails[strip->trail];
    const wake_gpu_style *style = &gpu.styles[trail->style];
    for (uint32_t i = 0; i < strip->count; i++) {
        strip_point p = clipped_point(strip, i);
        double width = (style->width_head + p.age * (style->width_tail - style->width_head)) *
                       trail->width_scale * p.width;
        wake_vec3 center = p.tip;
        if (draw->type == WAKE_DRAW_GPU_BLADES) {
            wake_vec3 reach = vec_sub(p.tip, p.base);
            center = vec_add(p.base, vec_scale(reach, trail->taper + (0.5 - trail->taper) * width));
            width *= vec_length(reach);
        }
        // Where points differ in width, the CPU adds ribs between them.
        bool may_add = i > 0 && p.width != clipped_point(strip, i - 1).width;
        rib found = take_rib(cpu, vertex);
        while (may_add &&
               fmax(vec_length(vec_sub(found.center, center)), fabs(found.width - width)) > 1e-4)
            found = take_rib(cpu, vertex);
        assert_true(!may_add || (draw->strip_features & WAKE_GPU_POINT_FACTORS));
        assert_near_point(found.center, center, 1e-3);
        assert_near(found.width, width, 1e-3);
        if (style->texture_mode == WAKE_TEXTURE_STATIC) {
            double u = trail->u_origin + p.distance / style->tile_length + style->u_scroll;
            assert_near(remainder(found.u - u, 1), 0, 1e-3);
        }
    }
}

static void assert_tables_match(rig r, wake_view view) {
    update_tables(r, &view);
    built cpu = draw_for(r, view), listed = read_mesh(gpu.mesh);
    uint32_t vertex = 0;
    for (uint32_t d = 0; d < listed.data.draw_count; d++) {
        wake_draw draw = draw_at(gpu.mesh, d);
        assert_int_not_equal(draw.type, WAKE_DRAW_TRIANGLES);
        for (uint32_t s = draw.first_strip; s < draw.first_strip + draw.strip_count; s++) {
            assert_in_range(gpu.data.strips[s].count, 2, draw.strip_points);
            assert_strip(&gpu.data.strips[s], &draw, &cpu, &vertex);
        }
    }
    assert_int_equal(vertex, cpu.data.vertex_count);
}

static wake_effect add_plain(rig r, int index) {
    return add(r, index % 3 ? WAKE_TRAIL : WAKE_BLADE, "blend=alpha smoothing=0 lifetime=0.3");
}

static void edit_at_random(scenery *scene) {
    const char *const edits[] = {
        "widthHead=0.7",      "widthTail=0.4",  "widthScale=2",    "pointWidth=0.5",
        "maxPoints=16",       "maxPoints=auto", "lifetime=0.1",    "lifetime=1.5",
        "emitting=false",     "emitting=true",  "minDistance=0.5", "minInterval=0.05",
        "textureMode=static", "tileLength=0.7", "scroll=2",        "jumpDistance=0.4"};
    rig r = scene->rig;
    int index = random_below(&scene->random, scene->count);
    int event = random_below(&scene->random, COUNT(edits) + 4) - 4;
    wake_effect *effect = &scene->effects[index];
    if (event >= 0) {
        set_fields(r, *effect, "%s", edits[event]);
    } else if (event == -1) {
        assert_ok(wake_clear(r.world, *effect));
    } else if (event == -2) {
        assert_ok(wake_world_shift(r.world, random_point(&scene->random, 0.1)));
    } else {
        assert_ok(event == -3 ? wake_retire(r.world, *effect) : wake_destroy(r.world, *effect));
        *effect = add_plain(r, index);
    }
}

static void tables_follow_wraps_cuts_edits_and_culling(void **state) {
    scenery scene = {.rig = open_rig(WAKE_3D), .random = 8, .count = 12};
    for (int i = 0; i < scene.count; i++)
        scene.effects[i] = add_plain(scene.rig, i);
    open_tables(scene.rig, false);
    for (int frame = 0; frame < 1500; frame++) {
        play_scenery(&scene, frame % 50 ? 1 : 20);
        if (frame % 3 == 0)
            edit_at_random(&scene);
        wake_view view = random_view(&scene.random);
        view.cull = frame % 40 > 30;
        assert_tables_match(scene.rig, view);
    }
    wake_mesh_destroy(gpu.mesh);
    close_rig(scene.rig);
}

static void a_steady_trail_costs_32_bytes_a_frame(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_effect trails[200];
    for (int i = 0; i < COUNT(trails); i++)
        trails[i] = add(r, WAKE_TRAIL, "");
    open_tables(r, false);
    for (int frame = 0; frame < 200; frame++) {
        for (int i = 0; i < COUNT(trails); i++)
            assert_ok(wake_move(r.world, trails[i], (float)frame, (float)i, 0));
        assert_ok(wake_step(r.world, 1.0 / 60));
        size_t bytes = update_tables(r, NULL);
        if (frame > 40)
            assert_int_equal(bytes, 32 * COUNT(trails));
    }
    assert_int_equal(read_mesh(gpu.mesh).data.draw_count, 1);
    gpu.sequence = 0;
    assert_at_least((double)update_tables(r, NULL), 30.0 * sizeof(wake_gpu_sample) * COUNT(trails));
    wake_mesh_destroy(gpu.mesh);
    close_rig(r);
}

static void other_effects_stay_triangles_in_their_turn(void **state) {
    rig r = open_rig(WAKE_2D);
    const char *const fields[] = {"lifetime=9", "lifetime=9 cap=round", "lifetime=9"};
    for (int i = 0; i < COUNT(fields); i++)
        glide(r, add(r, WAKE_TRAIL, fields[i]), vec(0, i, 0), vec(50, i, 0), 0.1, 5);
    open_tables(r, false);
    update_tables(r, NULL);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(draw_at(gpu.mesh, i).type,
                         i == 1 ? WAKE_DRAW_TRIANGLES : WAKE_DRAW_GPU_TRAILS);
    assert_ok(wake_step(r.world, 0.1));
    wake_gpu_changes changes = {.size = sizeof changes};
    assert_int_equal(wake_gpu_take_changes(gpu.mesh, gpu.sequence, &changes), WAKE_ERROR_VALUE);
    wake_mesh_destroy(gpu.mesh);
    close_rig(r);
}

// Builds one effect, and returns its only draw.
static wake_draw draw_of(wake_kind kind, const char *fields, bool extended) {
    rig r = open_rig(WAKE_2D);
    wake_effect effect = add(r, kind, "lifetime=9");
    set_fields(r, effect, "%s", fields);
    glide(r, effect, vec(0, 0, 0), vec(50, 9, 0), 0.1, 5);
    open_tables(r, extended);
    update_tables(r, NULL);
    wake_draw draw = draw_at(gpu.mesh, 0);
    assert_int_equal(draw.type == WAKE_DRAW_TRIANGLES, read_mesh(gpu.mesh).data.vertex_count > 0);
    assert_int_equal(draw.type == WAKE_DRAW_TRIANGLES, gpu.data.strip_count == 0);
    wake_mesh_destroy(gpu.mesh);
    close_rig(r);
    return draw;
}

static void only_an_extended_mesh_lists_a_feature(void **state) {
    const uint32_t of_ribbons = WAKE_GPU_PIXEL_WIDTHS | WAKE_GPU_SQUARE_CAPS | WAKE_GPU_ROUND_CAPS;
    const struct {
        const char *fields;
        uint32_t features;
    } cases[] = {{"widthCurve=0,1,1,0.5", WAKE_GPU_CURVES},
                 {"gradient=0.5,1,0,0,1", WAKE_GPU_CURVES},
                 {"smoothing=0.5", WAKE_GPU_SMOOTHING},
                 {"widthUnit=pixels", WAKE_GPU_PIXEL_WIDTHS},
                 {"cap=square", WAKE_GPU_SQUARE_CAPS},
                 {"cap=round", WAKE_GPU_ROUND_CAPS},
                 {"glowWidth=2 glowSoftness=0", WAKE_GPU_GLOW},
                 {"glowWidth=2 glowSoftness=1", WAKE_GPU_GLOW | WAKE_GPU_SOFT_GLOW},
                 {"drift=1,0", WAKE_GPU_MOTION},
                 {"gravity=0,1", WAKE_GPU_MOTION},
                 {"inheritVelocity=0.5", WAKE_GPU_MOTION},
                 {"turbulence=1", WAKE_GPU_MOTION},
                 {"glowSoftness=1 glowAlpha=0.1 sides=5 miterLimit=2 dashSpeed=3 priority=2", 0}};
    for (wake_kind kind = WAKE_TRAIL; kind <= WAKE_BLADE; kind++) {
        wake_draw_type listed = kind == WAKE_BLADE ? WAKE_DRAW_GPU_BLADES : WAKE_DRAW_GPU_TRAILS;
        for (int i = 0; i < COUNT(cases); i++) {
            wake_draw plain = draw_of(kind, cases[i].fields, false);
            assert_int_equal(plain.type, cases[i].features ? WAKE_DRAW_TRIANGLES : listed);
            assert_int_equal(plain.strip_features, 0);
            wake_draw extended = draw_of(kind, cases[i].fields, true);
            assert_int_equal(extended.type, listed);
            assert_int_equal(extended.strip_features,
                             cases[i].features & ~(kind == WAKE_BLADE ? of_ribbons : 0));
        }
    }
}

static void what_no_shader_draws_stays_on_the_cpu(void **state) {
    const char *const cases[] = {"join=miter",     "join=bevel",
                                 "join=round",     "shape=cross",
                                 "shape=tube",     "dash=4,2",
                                 "feather=1",      "curveBy=speed",
                                 "blendOnce=1",    "textureMode=perSegment",
                                 "maxLength=9",    "textureMode=tile textureRect=0,0,0.5,1",
                                 "maxPoints=40000"};
    for (int i = 0; i < 2 * COUNT(cases); i++)
        assert_int_equal(draw_of(WAKE_TRAIL, cases[i / 2], i % 2).type, WAKE_DRAW_TRIANGLES);
}

// By the formula beside wake_gpu_motion.
static wake_vec3 moved_sample(const wake_gpu_strip *strip, uint32_t i) {
    const wake_gpu_trail *trail = &gpu.trails[strip->trail];
    const wake_gpu_motion *motion = &gpu.motions[strip->trail];
    uint32_t rows[3] = {i, i ? i - 1 : 0, i ? i : 1};
    for (int k = 0; k < 3; k++)
        rows[k] = trail->first_sample + ((strip->head + rows[k]) & trail->ring_mask);
    const wake_gpu_sample *sample = &gpu.samples[rows[0]];
    const wake_gpu_sample *newer = &gpu.samples[rows[1]], *older = &gpu.samples[rows[2]];
    double age = (gpu.data.now - sample->tick) * 1e-5;
    wake_vec3 velocity = vec_add(motion->drift, vec_scale(motion->gravity, age / 2));
    velocity = vec_add(velocity, vec_scale(gpu.turbulences[rows[0]].velocity, motion->turbulence));
    velocity = vec_add(velocity,
                       vec_scale(vec_sub(newer->position, older->position),
                                 motion->inherit_velocity / ((newer->tick - older->tick) * 1e-5)));
    return vec_add(sample->position, vec_scale(velocity, age));
}

static void motion_and_turbulence_put_samples_where_queries_find_them(void **state) {
    const char *const edits[] = {"drift=1,2,0",  "turbulence=3",  "inheritVelocity=0.4",
                                 "maxPoints=20", "turbulence=0",  "gravity=0,-9,1",
                                 "turbulence=1", "maxPoints=auto"};
    for (wake_space space = WAKE_2D; space <= WAKE_3D; space++) {
        rig r = open_rig(space);
        // So thin that each sample has only its own eddy.
        wake_effect trail = add(r, WAKE_TRAIL, "width=0.001 lifetime=0.8 minInterval=0.03");
        open_tables(r, true);
        move_to(r, trail, vec(0, 9, 0), 0.02);
        for (int frame = 1; frame < 60 * COUNT(edits); frame++) {
            if (frame % 60 == 1)
                set_fields(r, trail, "%s", edits[frame / 60]);
            move_to(r, trail, vec(9 * sin(frame * 0.1), 9 * cos(frame * 0.17), 0), 0.02);
            update_tables(r, NULL);
            wake_paths paths = paths_of(r, trail);
            assert_int_equal(gpu.data.strip_count, 1);
            assert_int_equal(paths.starts[1], gpu.data.strips->count);
            for (uint32_t i = 0; i + 1 < gpu.data.strips->count; i++)
                assert_near_point(moved_sample(gpu.data.strips, i), paths.points[i], 1e-3);
        }
        wake_mesh_destroy(gpu.mesh);
        close_rig(r);
    }
}

static void a_steady_extended_trail_sends_only_its_new_sample(void **state) {
    rig r = open_rig(WAKE_3D);
    wake_effect calm =
        add(r, WAKE_TRAIL, "gradient=0.5,1,0,0,1 smoothing=0.1 gravity=-1 cap=round");
    wake_effect turbulent = add(r, WAKE_TRAIL, "turbulence=1 glowWidth=2");
    open_tables(r, true);
    for (int frame = 0; frame < 200; frame++) {
        assert_ok(wake_move(r.world, calm, (float)frame, 0, 0));
        move_to(r, turbulent, vec(frame, 1, 0), 1.0 / 60);
        size_t bytes = update_tables(r, NULL);
        if (frame > 40)
            assert_int_equal(bytes, 32 + 48);
    }
    wake_mesh_destroy(gpu.mesh);
    close_rig(r);
}

// Takes from one array, so that each world made after `used` is reset has the same address.
static void *allocate_from_array(void *used, size_t bytes) {
    static max_align_t memory[(1 << 20) / sizeof(max_align_t)];
    size_t *items = used;
    max_align_t *block = memory + *items;
    *items += bytes / sizeof *memory + 1;
    return *items <= (size_t)COUNT(memory) ? block : NULL;
}

static void release_nothing(void *used, void *memory, size_t bytes) {
}

static void a_new_world_at_the_address_of_the_last_is_sent_afresh(void **state) {
    rig owner = open_rig(WAKE_3D);
    open_tables(owner, false);
    for (int level = 1; level <= 2; level++) {
        size_t used = 0;
        wake_world_def def = wake_world_defaults();
        def.allocate = allocate_from_array;
        def.release = release_nothing;
        def.allocator_user = &used;
        rig r = {wake_world_create(WAKE_3D, &def), owner.mesh};
        wake_effect trail = add(r, WAKE_TRAIL, "");
        set_fields(r, trail, "widthHead=%d widthScale=%d", level, level);
        glide(r, trail, vec(0, 0, 0), vec(level, 0, 0), 0.2, 20 / level);
        assert_tables_match(r, perspective_view(vec(0, 0, 9), vec(0, 0, 0), 60, 800, 600));
        wake_world_destroy(r.world);
    }
    wake_mesh_destroy(gpu.mesh);
    close_rig(owner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_follow_wraps_cuts_edits_and_culling),
        cmocka_unit_test(a_steady_trail_costs_32_bytes_a_frame),
        cmocka_unit_test(other_effects_stay_triangles_in_their_turn),
        cmocka_unit_test(only_an_extended_mesh_lists_a_feature),
        cmocka_unit_test(what_no_shader_draws_stays_on_the_cpu),
        cmocka_unit_test(motion_and_turbulence_put_samples_where_queries_find_them),
        cmocka_unit_test(a_steady_extended_trail_sends_only_its_new_sample),
        cmocka_unit_test(a_new_world_at_the_address_of_the_last_is_sent_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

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
} tables;

static tables gpu;

static void open_tables(rig r) {
    wake_mesh_def layout = wake_mesh_defaults();
    layout.gpu = 1;
    memset(&gpu, 0, sizeof gpu);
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

static void assert_strip(const wake_gpu_strip *strip, bool blade, const built *cpu, uint32_t rib) {
    const wake_gpu_trail *trail = &gpu.trails[strip->trail];
    const wake_gpu_style *style = &gpu.styles[trail->style];
    for (uint32_t i = 0; i < strip->count; i++, rib++) {
        strip_point p = clipped_point(strip, i);
        double width = (style->width_head + p.age * (style->width_tail - style->width_head)) *
                       trail->width_scale * p.width;
        wake_vec3 reach = vec_sub(p.tip, p.base);
        wake_vec3 middle =
            vec_add(p.base, vec_scale(reach, trail->taper + (0.5 - trail->taper) * width));
        assert_near_point(rib_center(cpu, rib), blade ? middle : p.tip, 1e-3);
        assert_near(vec_length(rib_span(cpu, rib)), width * (blade ? vec_length(reach) : 1), 1e-3);
        if (style->texture_mode == WAKE_TEXTURE_STATIC) {
            double u = trail->u_origin + p.distance / style->tile_length + style->u_scroll;
            assert_near(remainder(cpu->vertices[2 * rib].u - u, 1), 0, 1e-3);
        }
    }
}

static void assert_tables_match(rig r, wake_view view) {
    update_tables(r, &view);
    built cpu = draw_for(r, view), listed = read_mesh(gpu.mesh);
    uint32_t rib = 0;
    for (uint32_t d = 0; d < listed.data.draw_count; d++) {
        wake_draw draw = draw_at(gpu.mesh, d);
        assert_int_not_equal(draw.type, WAKE_DRAW_TRIANGLES);
        for (uint32_t s = draw.first_strip; s < draw.first_strip + draw.strip_count; s++) {
            assert_in_range(gpu.data.strips[s].count, 2, draw.strip_points);
            assert_strip(&gpu.data.strips[s], draw.type == WAKE_DRAW_GPU_BLADES, &cpu, rib);
            rib += gpu.data.strips[s].count;
        }
    }
    assert_int_equal(2 * rib, cpu.data.vertex_count);
}

static wake_effect add_plain(rig r, int actor) {
    return add(r, actor % 3 ? WAKE_TRAIL : WAKE_BLADE, "blend=alpha smoothing=0 lifetime=0.3");
}

static void meddle(scenery *scene) {
    const char *const edits[] = {
        "widthHead=0.7",      "widthTail=0.4",  "widthScale=2",    "pointWidth=0.5",
        "maxPoints=16",       "maxPoints=auto", "lifetime=0.1",    "lifetime=1.5",
        "emitting=false",     "emitting=true",  "minDistance=0.5", "minInterval=0.05",
        "textureMode=static", "tileLength=0.7", "scroll=2",        "jumpDistance=0.4"};
    rig r = scene->rig;
    int actor = random_below(&scene->random, scene->count);
    int event = random_below(&scene->random, COUNT(edits) + 4) - 4;
    wake_effect *effect = &scene->effects[actor];
    if (event >= 0) {
        set_fields(r, *effect, "%s", edits[event]);
    } else if (event == -1) {
        assert_ok(wake_clear(r.world, *effect));
    } else if (event == -2) {
        assert_ok(wake_world_shift(r.world, random_point(&scene->random, 0.1)));
    } else {
        assert_ok(event == -3 ? wake_retire(r.world, *effect) : wake_destroy(r.world, *effect));
        *effect = add_plain(r, actor);
    }
}

static void tables_follow_wraps_cuts_edits_and_culling(void **state) {
    scenery scene = {.rig = open_rig(WAKE_3D), .random = 8, .count = 12};
    for (int i = 0; i < scene.count; i++)
        scene.effects[i] = add_plain(scene.rig, i);
    open_tables(scene.rig);
    for (int frame = 0; frame < 1500; frame++) {
        play_scenery(&scene, frame % 50 ? 1 : 20);
        if (frame % 3 == 0)
            meddle(&scene);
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
    open_tables(r);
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
    const char *const looks[] = {"lifetime=9", "lifetime=9 cap=round", "lifetime=9"};
    for (int i = 0; i < COUNT(looks); i++)
        glide(r, add(r, WAKE_TRAIL, looks[i]), vec(0, i, 0), vec(50, i, 0), 0.1, 5);
    open_tables(r);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_follow_wraps_cuts_edits_and_culling),
        cmocka_unit_test(a_steady_trail_costs_32_bytes_a_frame),
        cmocka_unit_test(other_effects_stay_triangles_in_their_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

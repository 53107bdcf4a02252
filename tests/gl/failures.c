// Bad arguments, refused memory, and drivers that are old, small or failing.

#include "stage.h"

#include "../common/allocations.h"

// ---- A driver with faults that a test switches on ----

static struct faults {
    const char *version, *missing;
    bool no_half_floats, no_memory, bad_compiler;
    GLint max_texture_size;
    GLenum error;
} faults;

static const GLubyte *faulty_get_string(GLenum name) {
    return faults.version ? (const GLubyte *)faults.version : glGetString(name);
}

static void faulty_get_integer(GLenum name, GLint *value) {
    glGetIntegerv(name, value);
    if (name == GL_MAX_TEXTURE_SIZE && faults.max_texture_size)
        *value = faults.max_texture_size;
}

static void faulty_image(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height,
                         GLint border, GLenum layout, GLenum type, const void *pixels) {
    if (faults.no_memory)
        faults.error = GL_OUT_OF_MEMORY;
    else if (!faults.no_half_floats || format != GL_RGBA16F)
        glTexImage2D(target, level, format, width, height, border, layout, type, pixels);
}

static GLenum faulty_get_error(void) {
    GLenum error = faults.error ? faults.error : glGetError();
    faults.error = GL_NO_ERROR;
    return error;
}

static void faulty_source(GLuint shader, GLsizei count, const char *const *parts,
                          const GLint *lengths) {
    glShaderSource(shader, faults.bad_compiler ? 1 : count,
                   faults.bad_compiler ? (const char *[]){"?"} : parts, lengths);
}

static void *faulty_loader(const char *name) {
    const char *names[] = {"glGetString", "glGetIntegerv", "glTexImage2D", "glGetError",
                           "glShaderSource"};
    void *functions[] = {(void *)faulty_get_string, (void *)faulty_get_integer,
                         (void *)faulty_image, (void *)faulty_get_error, (void *)faulty_source};
    if (faults.missing && strcmp(name, faults.missing) == 0)
        return NULL;
    for (size_t i = 0; i < COUNT(names); i++)
        if (strcmp(name, names[i]) == 0)
            return functions[i];
    return headless_loader(name);
}

static wake_gl *create_with(struct faults chosen) {
    faults = chosen;
    wake_gl *gl = wake_gl_create(faulty_loader, NULL);
    assert_non_null(gl);
    return gl;
}

static void assert_fails(const wake_gl *gl, wake_status status, wake_status expected,
                         const char *word) {
    assert_int_equal(status, expected);
    if (!strstr(wake_gl_error(gl), word))
        fail_msg("\"%s\" does not mention %s", wake_gl_error(gl), word);
}

static int red_at_centre(void) {
    headless_read(stage.context, stage.shown.at[0][0]);
    return stage.shown.at[64][64][0];
}

static void an_unfit_context_is_refused_with_the_reason(void **state) {
    char why[200];
    wake_gl_def def = wake_gl_defaults();
    def.error = why;
    def.error_size = sizeof why;
    const struct faults unfit[] = {
        {"3.2 Old"}, {"OpenGL ES 2.0"}, {"OpenGL ES-CM 1.1"}, {NULL, "glBindSampler"}};
    for (size_t i = 0; i < sizeof unfit / sizeof *unfit; i++) {
        faults = unfit[i];
        assert_null(wake_gl_create(faulty_loader, &def));
        assert_non_null(strstr(why, faults.version ? faults.version : faults.missing));
    }
    faults = (struct faults){NULL, "glGetString"};
    assert_null(wake_gl_create(faulty_loader, &def));
    assert_non_null(strstr(why, "1.1"));
    assert_null(wake_gl_create(NULL, &def));
    assert_non_null(strstr(why, "loader"));
    assert_null(wake_gl_create(headless_loader, &(wake_gl_def){0}));
}

static void without_half_floats_all_but_hdr_works(void **state) {
    wake_gl *gl = create_with((struct faults){.no_half_floats = true});
    wake_gl_info info = {sizeof info};
    assert_ok(wake_gl_get_info(gl, &info));
    assert_false(info.hdr);
    assert_int_equal(info.es, stage.api == HEADLESS_ES);
    stage.options.bloom = 1;
    assert_fails(gl, wake_gl_set_options(gl, &stage.options), WAKE_ERROR_GRAPHICS, "half-float");

    wake_effect line = add_line(20, POINTS({0, 64}, {100, 64}, {64, 20}, {64, 100}));
    SET(line, "alpha", 0.5);
    SET(line, "blendOnce", 1);
    assert_ok(wake_build(stage.world, NULL, stage.mesh));
    assert_ok(wake_gl_draw(gl, stage.mesh, NULL));
    assert_near(red_at_centre(), 128, 1);
    wake_gl_destroy(gl);
}

static void the_drivers_limits_are_kept(void **state) {
    wake_gl *gl = create_with((struct faults){.max_texture_size = 64});
    wake_gl_info info = {sizeof info};
    assert_ok(wake_gl_get_info(gl, &info));
    assert_int_equal(info.max_size, 64);
    assert_int_equal(wake_gl_texture_create(gl, 65, 1, stage.shown.at[0][0]), 0);
    assert_non_null(strstr(wake_gl_error(gl), "64"));
    stage.options.hdr = 1;
    assert_ok(wake_gl_set_options(gl, &stage.options));
    assert_fails(gl, wake_gl_begin(gl, &BLACK), WAKE_ERROR_LIMIT, "128 x 128");
    glViewport(0, 0, 64, 64);
    assert_ok(wake_gl_begin(gl, &BLACK));
    wake_gl_destroy(gl);
}

static void a_history_too_long_for_a_texture_is_refused(void **state) {
    wake_gl *gl = create_with((struct faults){.max_texture_size = 64});
    wake_mesh_def layout = wake_gl_mesh_defaults();
    layout.gpu = 1;
    use_layout(&layout);
    wake_effect trail = wake_trail_create(stage.world, NULL);
    SET(trail, "maxPoints", 5000);
    static wake_sample samples[5000];
    for (int i = 0; i < 5000; i++)
        samples[i] = (wake_sample){(i - 5000) * 1e-5, {2.0f * (float)i, 64, 0}};
    assert_ok(wake_add_samples(stage.world, trail, samples, 5000));
    assert_ok(wake_build(stage.world, NULL, stage.mesh));
    assert_fails(gl, wake_gl_draw(gl, stage.mesh, NULL), WAKE_ERROR_LIMIT, "gpu off");
    wake_gl_destroy(gl);

    assert_ok(wake_step(stage.world, 0.01));
    assert_fails(stage.gl, wake_gl_draw(stage.gl, stage.mesh, NULL), WAKE_ERROR_VALUE, "build");
}

static void a_failing_driver_is_reported_and_may_recover(void **state) {
    wake_gl *gl = create_with((struct faults){0});
    add_band(20, 64);
    stage.options.hdr = 1;
    assert_ok(wake_gl_set_options(gl, &stage.options));
    assert_ok(wake_build(stage.world, NULL, stage.mesh));
    faults.no_memory = true;
    assert_fails(gl, wake_gl_draw(gl, stage.mesh, NULL), WAKE_ERROR_GRAPHICS, "no memory");
    assert_int_equal(wake_gl_texture_create(gl, 1, 1, stage.shown.at[0][0]), 0);
    faults = (struct faults){.bad_compiler = true};
    assert_fails(gl, wake_gl_draw(gl, stage.mesh, NULL), WAKE_ERROR_GRAPHICS, "shader");
    faults = (struct faults){0};
    assert_ok(wake_gl_draw(gl, stage.mesh, NULL));
    assert_int_equal(red_at_centre(), 255);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_fails(gl, wake_gl_draw(gl, stage.mesh, NULL), WAKE_ERROR_GRAPHICS, "incomplete");
    wake_gl_destroy(gl);
}

// ---- Memory ----

static wake_gl *create_counted(allocations *counts) {
    wake_gl_def def = wake_gl_defaults();
    def.allocate = counted_allocate;
    def.release = counted_release;
    def.allocator_user = counts;
    return wake_gl_create(headless_null_loader, &def);
}

static wake_status draw_filled_then_as_wire(wake_gl *gl) {
    wake_status status = WAKE_OK;
    stage.options.bloom = 1;
    for (int wire = 0; wire < 2 && status == WAKE_OK; wire++) {
        stage.options.wireframe = wire;
        assert_ok(wake_gl_set_options(gl, &stage.options));
        status = wake_gl_draw(gl, stage.mesh, NULL);
    }
    return status;
}

static void each_refused_allocation_is_survived(void **state) {
    SET_WORD(add_band(20, 64), "texture", "soft");
    assert_ok(wake_build(stage.world, NULL, stage.mesh));
    for (int turn = 1;; turn++) {
        allocations counts = {.refuse_at = turn};
        wake_gl *gl = create_counted(&counts);
        int failures = !gl;
        if (gl) {
            failures += wake_gl_texture_create(gl, 1, 1, stage.shown.at[0][0]) == 0;
            failures += draw_filled_then_as_wire(gl) == WAKE_ERROR_MEMORY;
            counts.refuse_at = 0;
            assert_ok(draw_filled_then_as_wire(gl));
            int calls = counts.calls;
            assert_ok(draw_filled_then_as_wire(gl));
            assert_int_equal(counts.calls, calls);
        }
        turn % 2 ? wake_gl_destroy(gl) : wake_gl_abandon(gl);
        assert_int_equal(counts.held, 0);
        assert_int_equal(failures, counts.calls >= turn);
        if (failures == 0) {
            assert_true(turn > 5);
            return;
        }
    }
}

// ---- Arguments ----

static void bad_options_change_nothing(void **state) {
    wake_gl_options options;
    const struct {
        const char *name;
        float *value;
    } fields[] = {{"bloom_threshold", &options.bloom_threshold},
                  {"bloom_strength", &options.bloom_strength},
                  {"bloom_radius", &options.bloom_radius},
                  {"exposure", &options.exposure}};
    assert_ok(wake_gl_set_options(stage.gl, &stage.options));
    for (int i = 0; i < 16; i++) {
        options = stage.options;
        options.wireframe = 1;
        *fields[i / 4].value = (const float[]){NAN, INFINITY, -1, 1e30f}[i % 4];
        assert_fails(stage.gl, wake_gl_set_options(stage.gl, &options), WAKE_ERROR_VALUE,
                     fields[i / 4].name);
        assert_ok(wake_gl_get_options(stage.gl, &options));
        assert_memory_equal(&options, &stage.options, sizeof options);
    }
    assert_fails(stage.gl, wake_gl_set_options(stage.gl, &(wake_gl_options){0}), WAKE_ERROR_VALUE,
                 "defaults");
}

static void a_shorter_struct_is_read_and_written_at_its_size(void **state) {
    wake_gl_options options;
    memset(&options, 0xFF, sizeof options);
    wake_gl_options_init(&options, offsetof(wake_gl_options, exposure));
    options.bloom_radius = 0.25f;
    assert_ok(wake_gl_set_options(stage.gl, &options));
    assert_ok(wake_gl_get_options(stage.gl, &options));
    assert_true(isnan(options.exposure));
    options.size = sizeof options;
    assert_ok(wake_gl_get_options(stage.gl, &options));
    assert_near(options.exposure, 1, 0);
    assert_near(options.bloom_radius, 0.25, 0);
}

static void calls_out_of_turn_and_bad_arguments_are_errors(void **state) {
    wake_gl *gl = stage.gl;
    float *light = stage.light[0][0];
    render();
    assert_fails(gl, wake_gl_read_hdr(gl, light, (size_t)PIXELS * 3), WAKE_ERROR_VALUE, "hdr");
    render_light();
    assert_fails(gl, wake_gl_read_hdr(gl, light, (size_t)PIXELS * 3 - 1), WAKE_ERROR_OVERFLOW,
                 "room");
    assert_fails(gl, wake_gl_read_hdr(gl, NULL, (size_t)PIXELS * 3), WAKE_ERROR_VALUE, "rgb");
    assert_fails(gl, wake_gl_end(gl), WAKE_ERROR_VALUE, "wake_gl_begin");
    assert_fails(gl, wake_gl_begin(gl, &(wake_rgb){0, NAN, 0}), WAKE_ERROR_VALUE, "background");
    assert_ok(wake_gl_begin(gl, NULL));
    assert_fails(gl, wake_gl_begin(gl, NULL), WAKE_ERROR_VALUE, "wake_gl_end");
    assert_fails(gl, wake_gl_draw(gl, NULL, NULL), WAKE_ERROR_VALUE, "mesh");
    assert_fails(gl, wake_gl_draw(gl, stage.mesh, (const float[16]){[15] = INFINITY}),
                 WAKE_ERROR_VALUE, "projection");
    assert_ok(wake_gl_end(gl));
    assert_int_equal(wake_gl_texture_create(gl, 1, 1, NULL), 0);
    assert_int_equal(wake_gl_texture_create(gl, -1, 1, stage.shown.at[0][0]), 0);
    assert_int_equal(wake_gl_get_stats(gl, NULL), WAKE_ERROR_VALUE);
    assert_int_equal(wake_gl_get_info(gl, &(wake_gl_info){0}), WAKE_ERROR_VALUE);
}

static void a_null_renderer_is_an_error(void **state) {
    const wake_status statuses[] = {
        wake_gl_get_info(NULL, &(wake_gl_info){sizeof(wake_gl_info)}),
        wake_gl_get_stats(NULL, &(wake_gl_stats){sizeof(wake_gl_stats)}),
        wake_gl_get_options(NULL, &stage.options),
        wake_gl_set_options(NULL, &stage.options),
        wake_gl_draw(NULL, stage.mesh, NULL),
        wake_gl_begin(NULL, NULL),
        wake_gl_end(NULL),
        wake_gl_read_hdr(NULL, stage.light[0][0], 3),
        wake_gl_texture_destroy(NULL, 1),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        assert_int_equal(statuses[i], WAKE_ERROR_VALUE);
    assert_int_equal(wake_gl_texture_create(NULL, 1, 1, stage.shown.at[0][0]), 0);
    assert_non_null(wake_gl_error(NULL));
    wake_gl_destroy(NULL);
    wake_gl_abandon(NULL);
    wake_gl_def_init(NULL, 8);
    wake_gl_options_init(NULL, 8);
    wake_gl_mesh_def_init(NULL, 8);
}

int test_failures(void) {
    const struct CMUnitTest failures[] = {
        STAGE_TEST(an_unfit_context_is_refused_with_the_reason),
        STAGE_TEST(without_half_floats_all_but_hdr_works),
        STAGE_TEST(the_drivers_limits_are_kept),
        STAGE_TEST(a_history_too_long_for_a_texture_is_refused),
        STAGE_TEST(a_failing_driver_is_reported_and_may_recover),
        STAGE_TEST(each_refused_allocation_is_survived),
        STAGE_TEST(bad_options_change_nothing),
        STAGE_TEST(a_shorter_struct_is_read_and_written_at_its_size),
        STAGE_TEST(calls_out_of_turn_and_bad_arguments_are_errors),
        STAGE_TEST(a_null_renderer_is_an_error),
    };
    return cmocka_run_group_tests(failures, NULL, NULL);
}

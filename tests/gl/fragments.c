// The host's own fragment code.

#include "stage.h"

static const char TINT[] = "WakeColor wake_custom(WakeColor color, WakeVaryings v) {\n"
                           "    color.light *= wake_values[1].rgb * v.place.z;\n"
                           "    return color;\n"
                           "}";

static void code_shades_only_the_styles_with_its_tag(void **state) {
    SET(add_band(20, 30), "material", 7);
    add_band(20, 90);
    assert_ok(wake_gl_set_fragment(stage.gl, 7, TINT));
    assert_ok(wake_gl_set_fragment_values(stage.gl, 7, (const float[16]){[4] = 4, [5] = 2}));
    render_light();
    assert_near(stage.light[30][95][0], 4 * 95.5 / SIDE, 0.03);
    assert_near(stage.light[30][95][1], 2 * 95.5 / SIDE, 0.03);
    assert_near(stage.light[90][95][0], 1, 0);
    assert_ok(wake_gl_set_fragment(stage.gl, 7, NULL));
    render_light();
    assert_near(stage.light[30][95][0], 1, 0);
}

static void code_that_does_not_compile_changes_nothing(void **state) {
    SET(add_band(20, 30), "material", 7);
    assert_ok(wake_gl_set_fragment(stage.gl, 7, TINT));
    assert_int_equal(wake_gl_set_fragment(stage.gl, 7, "float x = nonsense;"), WAKE_ERROR_GRAPHICS);
    assert_non_null(strstr(wake_gl_error(stage.gl), "nonsense"));
    render_light();
    assert_near(total_light(), 0, 0);
    assert_ok(wake_gl_set_fragment(stage.gl, 7, NULL));
    assert_int_equal(wake_gl_set_fragment_values(stage.gl, 7, (const float[16]){0}), WAKE_ERROR_ID);
}

int test_fragments(void) {
    const struct CMUnitTest fragments[] = {
        STAGE_TEST(code_shades_only_the_styles_with_its_tag),
        STAGE_TEST(code_that_does_not_compile_changes_nothing),
    };
    return cmocka_run_group_tests(fragments, NULL, NULL);
}

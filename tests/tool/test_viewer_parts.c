// The parts of the viewer that need no window: keys, the orbit, values and text.

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "../common/near.h"
#include "common/vector.h"
#include "preview/camera.h"
#include "viewer/keys.h"
#include "viewer/orbit.h"
#include "viewer/overlay.h"
#include "viewer/value.h"

#include <string.h>

static const wake_camera level = {sizeof level, {0, 0, 10}, {0, 0, 0}, {0, 1, 0}, 90, 0, 0.1f, 100};

static void assert_point(wake_vec3 point, float x, float y, float z) {
    assert_true(wk_length(wk_sub(point, (wake_vec3){x, y, z})) < 1e-3f);
}

static void every_key_in_the_help_does_what_it_says(void **state) {
    (void)state;
    for (const binding *row = bindings; row < bindings + binding_count; row++) {
        for (int i = 0; i < 2 && row->presses[i].key; i++) {
            const key_press *press = &row->presses[i];
            int amount = 99, held = press->modifiers & (KMOD_RSHIFT | KMOD_LCTRL);
            assert_ptr_equal(keys_find(press->key, held | KMOD_NUM, row->in_fields, &amount), row);
            assert_int_equal(amount, press->amount);
        }
    }
    int amount;
    char text[32];
    keys_describe(keys_find(SDLK_i, KMOD_LSHIFT, false, &amount), text, sizeof text);
    assert_string_equal(text, "Shift+I / Ctrl+I");
    assert_null(keys_find(SDLK_TAB, KMOD_LALT, false, &amount));
}

static void dragging_turns_the_scene_with_the_pointer(void **state) {
    (void)state;
    orbit moved = {0};
    orbit_turn(&moved, &level, 0.5f, 0);
    assert_point(orbit_apply(&moved, level).eye, -10, 0, 0);

    // Down raises the eye, which stops short of the pole.
    moved = (orbit){0};
    orbit_turn(&moved, &level, 0, -5);
    float steepest = 89 * WK_RADIANS_PER_DEGREE;
    assert_point(orbit_apply(&moved, level).eye, 0, 10 * sinf(steepest), 10 * cosf(steepest));
}

static void panning_and_zooming_keep_the_point_under_the_pointer(void **state) {
    (void)state;
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        wake_camera own = level;
        own.fov = orthographic ? 0 : 90;
        own.span = 20;
        assert_point(camera_point(&own, 0.25f, 0.1f), 5, 2, 0);

        orbit moved = {0};
        orbit_zoom(&moved, &own, 5, 0.25f, 0.1f);
        wake_camera now = orbit_apply(&moved, own);
        assert_near(camera_span(&now), 10, 1e-4);
        assert_point(camera_point(&now, 0.25f, 0.1f), 5, 2, 0);

        orbit_pan(&moved, &own, -0.5f, 0.2f);
        now = orbit_apply(&moved, own);
        assert_point(camera_point(&now, -0.25f, 0.3f), 5, 2, 0);
    }
}

static wake_field trail_field(const char *name) {
    wake_field field = {sizeof field};
    assert_int_equal(wake_field_at(WAKE_TRAIL, wake_field_find(WAKE_TRAIL, name), &field), WAKE_OK);
    return field;
}

static void check_step(const char *name, double from, int steps, const char *expected) {
    wake_field field = trail_field(name);
    wake_value value = {sizeof value, 1, {from}};
    assert_true(value_step(&field, &value, 0, steps));
    assert_string_equal(value_format(&field, &value, 0).text, expected);
}

static void steps_suit_the_size_and_range_of_a_value(void **state) {
    (void)state;
    check_step("widthHead", 0.48, 1, "0.49");
    check_step("widthHead", 12, 10, "22");
    check_step("widthHead", 1, -1, "0.99");
    check_step("widthHead", 0.99, 2, "1.1");
    check_step("widthHead", 0, -1, "0");
    check_step("alphaHead", 0.9, 10, "1");
    check_step("layer", 0, -1, "-1");
    check_step("lifetime", INFINITY, -1, "3500");
}

static void keys_are_spelt_as_in_a_scene_file(void **state) {
    (void)state;
    wake_field field = trail_field("widthCurve");
    wake_value value = {sizeof value, 4, {0, 1, 0.25, 2}};
    value_text spelt = value_format(&field, &value, 2);
    assert_string_equal(spelt.text, "[[0, 1], [0.25, 2]]");
    assert_int_equal(spelt.element_start, strlen("[[0, 1], ["));
    assert_int_equal(spelt.element_end, strlen("[[0, 1], [0.25"));
    value.count = 0;
    assert_false(value_step(&field, &value, 0, 1));
}

static void any_text_can_be_measured_and_wrapped(void **state) {
    (void)state;
    assert_int_equal(overlay_text_width("\xE2\x82\xAC\t\n\x7F\xFF"), overlay_text_width("?????"));
    assert_int_equal(overlay_wrap("one two three", overlay_text_width("one two th")), 8);
    assert_int_equal(overlay_wrap("unbroken", overlay_text_width("unb")), 3);
    assert_int_equal(overlay_wrap("narrow", -5), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_in_the_help_does_what_it_says),
        cmocka_unit_test(dragging_turns_the_scene_with_the_pointer),
        cmocka_unit_test(panning_and_zooming_keep_the_point_under_the_pointer),
        cmocka_unit_test(steps_suit_the_size_and_range_of_a_value),
        cmocka_unit_test(keys_are_spelt_as_in_a_scene_file),
        cmocka_unit_test(any_text_can_be_measured_and_wrapped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

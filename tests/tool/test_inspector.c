// The viewer's inspector, on a scene with every kind of effect and on a recording.

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "../common/near.h"
#include "viewer/neon.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FIELDS = 128 };

static inspector open_inspector(const char *input) {
    failure why = {0};
    inspector edits = {0};
    show *shown = show_open(input, &(show_options){.fps = 60}, &why);
    if (!shown || !show_start(shown, NULL, &why) || !inspector_attach(&edits, shown, false, &why)) {
        fail_msg("%s", why.text);
        abort();
    }
    return edits;
}

static inspector open_text(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
    inspector edits = open_inspector(path);
    assert_int_equal(remove(path), 0);
    return edits;
}

static void close_inspector(inspector *edits) {
    show_close(edits->shown);
    inspector_free(edits);
}

static double number_of(const inspector *edits, size_t part, const char *field) {
    wake_value value;
    assert_true(show_get(edits->shown, &edits->shown->parts[part], field, &value));
    return value.numbers[0];
}

// A step moves the value one way or the other, unless there is none to move.
static void step_picked_field(inspector *edits) {
    wake_field field;
    inspector_report report;
    value_text before = inspector_read(edits, edits->field, &field);
    for (int direction = 1; direction >= -1; direction -= 2) {
        if (!inspector_step(edits, direction, &report) && strcmp(before.text, "[]") == 0)
            return;
        if (strcmp(before.text, inspector_read(edits, edits->field, &field).text) != 0)
            return;
    }
    fail_msg("%s stays at %s: %s", field.name, before.text, report.text);
}

// A restart plays the document again, so what survives it is what Ctrl+S would write.
static void every_field_can_be_changed_and_is_kept(void **state) {
    (void)state;
    inspector edits = open_text(
        "inspector-kinds.json",
        "{\"wakefx\": 1, \"entities\": [{\"trail\": {\"preset\": \"fire\"}, \"blade\": {},"
        "\"line\": {\"points\": [[0, 0], [9, 9]], \"dash\": true, \"widthTail\": 3},"
        "\"beam\": {\"to\": [9, 9]}, \"lightning\": {\"to\": [9, 9]}, \"rope\": {\"to\": [9, 9]},"
        "\"ghosts\": {}, \"collider\": {}}]}");
    assert_int_equal(edits.target_count, 8);
    static value_text live[MAX_FIELDS];
    for (edits.target = 0; edits.target < edits.target_count; edits.target++) {
        failure why;
        wake_field field;
        int count = wake_field_count(inspector_lead(&edits, &why)->kind);
        assert_in_range(count, 1, MAX_FIELDS);
        for (edits.field = count - 1; edits.field >= 0; edits.field--)
            step_picked_field(&edits);
        for (int i = 0; i < count; i++)
            live[i] = inspector_read(&edits, i, &field);
        assert_true(show_start(edits.shown, NULL, &why));
        for (int i = 0; i < count; i++) {
            value_text kept = inspector_read(&edits, i, &field);
            if (strcmp(kept.text, live[i].text) != 0)
                fail_msg("%s was %s, and comes back as %s", field.name, live[i].text, kept.text);
        }
    }
    close_inspector(&edits);
}

static void neon_keys_move_each_neon_effect_from_its_own_value(void **state) {
    (void)state;
    inspector edits = open_text("inspector-neon.json",
                                "{\"wakefx\": 1, \"space\": \"3d\", \"entities\": ["
                                "{\"trail\": {\"width\": 1}}, {\"trail\": {\"preset\": \"neon\"}},"
                                "{\"trail\": {\"preset\": \"neon\", \"widthHead\": 0.2, "
                                "\"widthTail\": 0.1}}]}");
    inspector_report report;
    assert_true(neon_change(&edits, NEON_WIDTH, 1, &report));
    assert_string_equal(report.text, "Width: 0.26");
    assert_near(number_of(&edits, 0, "widthHead"), 1, 1e-6);
    assert_near(number_of(&edits, 2, "widthHead"), 0.24, 1e-6);
    assert_near(number_of(&edits, 2, "widthTail"), 0.12, 1e-6);
    close_inspector(&edits);
}

static void tracks_that_share_a_style_move_by_one_step(void **state) {
    (void)state;
    inspector edits =
        open_text("inspector-tracks.csv", "t,x_a,y_a,x_b,y_b\n0,0,0,0,900\n1,4000,0,9,0\n");
    inspector_report report;
    double core = number_of(&edits, 1, "core"), width = number_of(&edits, 1, "widthHead");
    assert_true(neon_change(&edits, NEON_CORE, 1, &report));
    assert_near(number_of(&edits, 1, "core"), core + 2, 1e-6);

    // The step in width suits the recording's own units.
    assert_true(neon_change(&edits, NEON_WIDTH, 1, &report));
    assert_in_range(100 * number_of(&edits, 1, "widthHead") / width, 102, 130);
    close_inspector(&edits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_can_be_changed_and_is_kept),
        cmocka_unit_test(neon_keys_move_each_neon_effect_from_its_own_value),
        cmocka_unit_test(tracks_that_share_a_style_move_by_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

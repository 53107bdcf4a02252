// The field table: every field by name, its range, its words, and the presets.

#include "stage.h"

#include <ctype.h>

typedef void field_check(wake_world *world, wake_id id, const wake_field *field);

// Each field gets a fresh thing of its kind, in both spaces.
static void for_every_field(field_check *check) {
    for (int variant = 0; variant < 2 * KINDS; variant++) {
        const wake_kind kind = (wake_kind)(variant / 2);
        wake_world *world = wake_world_create((wake_space)(variant % 2), NULL);
        wake_field field = {sizeof field};
        assert_at_least(wake_field_count(kind), 10);
        for (int i = 0; i < wake_field_count(kind); i++) {
            wake_id id = wake_create(world, kind);
            assert_ok(wake_field_at(kind, i, &field));
            check(world, id, &field);
            assert_ok(wake_destroy(world, id));
        }
        assert_int_equal(wake_field_at(kind, wake_field_count(kind), &field), WAKE_ERROR_VALUE);
        wake_world_destroy(world);
    }
}

static void check_description(wake_world *world, wake_id id, const wake_field *field) {
    wake_kind kind = wake_kind_of(world, id);
    wake_field found = {sizeof found};
    assert_ok(wake_field_at(kind, wake_field_find(kind, field->name), &found));
    assert_ptr_equal(found.help, field->help); // so no field hides another of its name
    assert_at_least(strlen(field->help), 10);
    assert_non_null(field->unit);
    assert_true(field->min < field->max);
    assert_in_range(field->max_count, field->min_count, WAKE_MAX_NUMBERS);
    assert_int_equal(field->of_style,
                     kind != WAKE_COLLIDER && wake_field_find(WAKE_STYLE, field->name) >= 0);
}

static void every_field_has_its_own_name_and_a_description(void **state) {
    for_every_field(check_description);
}

static void check_default(wake_world *world, wake_id id, const wake_field *field) {
    wake_value value = field_of(world, id, field->name);
    for (int i = 0; i < value.count && !value.word; i++)
        if (!(value.numbers[i] >= field->min && value.numbers[i] <= field->max))
            fail_msg("%s starts at %g", field->name, value.numbers[i]);
    set_numbers(world, id, field->name, value.numbers, value.count);
}

static void every_default_is_within_its_range(void **state) {
    for_every_field(check_default);
}

// Numbers that floats hold exactly, all different, and rising as keys must.
static void make_up_numbers(const wake_field *field, double *numbers) {
    const bool whole = field->type == WAKE_FIELD_INTEGER || field->type == WAKE_FIELD_CHOICE ||
                       field->type == WAKE_FIELD_BOOL || field->type == WAKE_FIELD_TEXTURE;
    for (int i = 0; i < field->max_count; i++)
        numbers[i] =
            whole ? fmin(field->max, 37) : ceil(8 * fmax(field->min, 0)) / 8 + (i + 3) / 64.0;
}

static void check_round_trip(wake_world *world, wake_id id, const wake_field *field) {
    const wake_kind kind = wake_kind_of(world, id);
    const wake_id untouched = wake_create(world, kind);
    double numbers[WAKE_MAX_NUMBERS];
    make_up_numbers(field, numbers);
    set_numbers(world, id, field->name, numbers, field->max_count);
    double read[WAKE_MAX_NUMBERS];
    int32_t count = WAKE_MAX_NUMBERS;
    assert_ok(wake_get_numbers(world, id, field->name, read, &count));
    assert_int_equal(count, field->max_count);
    assert_memory_equal(read, numbers, (size_t)count * sizeof(double));
    wake_field other = {sizeof other};
    for (int i = 0; wake_field_at(kind, i, &other) == WAKE_OK && !field->shorthand; i++) {
        if (other.help == field->help)
            continue;
        wake_value ours = field_of(world, id, other.name),
                   theirs = field_of(world, untouched, other.name);
        if (!other.shorthand && !theirs.word &&
            memcmp(ours.numbers, theirs.numbers, sizeof ours.numbers) != 0)
            fail_msg("setting %s changed %s", field->name, other.name);
    }
    assert_ok(wake_destroy(world, untouched));
}

static void every_field_round_trips_and_changes_no_other(void **state) {
    for_every_field(check_round_trip);
}

static void check_words(wake_world *world, wake_id id, const wake_field *field) {
    for (int i = 0; field->words[i]; i++) {
        set_word(world, id, field->name, field->words[i]);
        wake_value value = field_of(world, id, field->name);
        if (value.word)
            assert_string_equal(value.word, field->words[i]);
        else // a word that stands for plain numbers
            assert_true(field->type == WAKE_FIELD_COLOR || field->type == WAKE_FIELD_LIST);
        if (field->type == WAKE_FIELD_CHOICE || field->type == WAKE_FIELD_BOOL)
            assert_near(value.numbers[0], i, 0);
    }
    for (int i = 0; field->words[i]; i++) {
        char capitals[64] = "";
        for (int k = 0; field->words[i][k]; k++)
            capitals[k] = (char)toupper(field->words[i][k]);
        set_word(world, id, field->name, capitals);
        const char *word = field_of(world, id, field->name).word;
        if (word)
            assert_string_equal(word, field->words[i]);
    }
    assert_int_not_equal(wake_set_word(world, id, field->name, "%s%n"), WAKE_OK);
    assert_blames(world, field->name);
    assert_blames(world, "%s%n");
}

static void every_word_is_taken_and_any_other_refused(void **state) {
    for_every_field(check_words);
}

static void check_refusals(wake_world *world, wake_id id, const wake_field *field) {
    const double wrong[] = {NAN, -INFINITY, 1e300, 2 * field->max + 1, 2 * fmin(field->min, 0) - 2};
    const wake_value before = field_of(world, id, field->name);
    double numbers[WAKE_MAX_NUMBERS + 1] = {0};
    for (int i = 0; i < COUNT(wrong); i++) {
        make_up_numbers(field, numbers);
        numbers[field->max_count - 1] = wrong[i];
        assert_int_equal(wake_set(world, id, field->name, numbers, field->max_count),
                         WAKE_ERROR_VALUE);
        assert_blames(world, field->name);
    }
    make_up_numbers(field, numbers);
    assert_int_equal(wake_set(world, id, field->name, numbers, field->max_count + 1),
                     WAKE_ERROR_VALUE);
    assert_int_equal(wake_set(world, id, field->name, numbers, -1), WAKE_ERROR_VALUE);
    if (field->type == WAKE_FIELD_INTEGER)
        assert_int_equal(wake_set_number(world, id, field->name, numbers[0] - 0.5),
                         WAKE_ERROR_VALUE);
    const wake_value after = field_of(world, id, field->name);
    assert_memory_equal(after.numbers, before.numbers, sizeof after.numbers);
    assert_int_equal(wake_set(world, id, field->name, NULL, 0) == WAKE_OK, field->optional);
}

static void a_value_out_of_range_is_refused_by_name_and_changes_nothing(void **state) {
    for_every_field(check_refusals);
}

static void counts_past_their_limits_are_refused_before_any_work(void **state) {
    counting_allocator allocator = {0};
    wake_world_def def = counted_world_def(&allocator);
    wake_world *world = wake_world_create(WAKE_3D, &def);
    const size_t calls = allocator.calls;
    wake_lightning_def bolt = wake_lightning_defaults(world);
    wake_rope_def rope = wake_rope_defaults(world);
    wake_beam_def beam = wake_beam_defaults(world);
    wake_ghosts_def ghosts = wake_ghosts_defaults(world);
    bolt.subdivisions = 13;
    rope.segments = 1025;
    beam.bounces = 65;
    ghosts.capacity = INT32_MAX;
    assert_int_equal(wake_lightning_create(world, &bolt), 0);
    assert_blames(world, "subdivisions must be a whole number from 0 to 12");
    assert_int_equal(wake_rope_create(world, &rope), 0);
    assert_blames(world, "segments must be a whole number from 1 to 1024");
    assert_int_equal(wake_beam_create(world, &beam), 0);
    assert_blames(world, "bounces must be a whole number from 0 to 64");
    assert_int_equal(wake_ghosts_create(world, &ghosts), 0);
    assert_blames(world, "capacity");
    assert_int_equal(allocator.calls, calls);
    wake_world_destroy(world);
}

static void names_reach_the_members_of_the_defs(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = wake_create(world, WAKE_ROPE);
    set_field(world, rope, "gravity", 5);
    set_field(world, rope, "to", 1, 2);
    set_field(world, rope, "tint", 0, 0.5, 0);
    set_field(world, rope, "width", 7);
    set_field(world, rope, "colorHead", 1, 0, 0.25);
    wake_rope_def def = {sizeof def};
    wake_style_def look = {sizeof look};
    assert_ok(wake_rope_get(world, rope, &def));
    assert_ok(wake_style_get(world, def.style, &look));
    assert_near_point(def.gravity, vec(0, 5, 0), 0);
    assert_near_point(def.to, vec(1, 2, 0), 0);
    assert_true(def.tint.g == 0.5f && def.tint.a == 1 && look.width_head == 7 &&
                look.width_tail == 7);
    assert_near(field_of(world, rope, "colorTail").numbers[2], 0.25, 0);
    wake_world_destroy(world);
}

static void a_def_read_before_a_restyle_does_not_undo_it(void **state) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect trail = wake_create(world, WAKE_TRAIL);
    wake_trail_def def = {sizeof def};
    assert_ok(wake_trail_get(world, trail, &def));
    set_field(world, trail, "widthHead", 33);
    assert_ok(wake_trail_set(world, trail, &def));
    assert_near(field_of(world, trail, "widthHead").numbers[0], 33, 0);
    assert_ok(wake_style_attach(world, trail, 0));
    assert_near(field_of(world, trail, "widthHead").numbers[0],
                wake_style_defaults(world, WAKE_TRAIL).width_head, 0);
    wake_world_destroy(world);
}

static void a_misspelt_name_gets_a_suggestion(void **state) {
    const char *const pairs[][2] = {{"widht", "width"},
                                    {"end_mass", "endMass"},
                                    {"PINEND", "pinEnd"},
                                    {"colourHead", "colorHead"},
                                    {"segment", "segments"}};
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect rope = wake_create(world, WAKE_ROPE);
    for (int i = 0; i < COUNT(pairs); i++) {
        assert_int_equal(wake_set_number(world, rope, pairs[i][0], 1), WAKE_ERROR_NAME);
        assert_blames(world, pairs[i][0]);
        assert_non_null(strstr(strstr(wake_world_error(world), "did you mean"), pairs[i][1]));
    }
    assert_int_equal(wake_preset_apply(world, rope, "noen"), WAKE_ERROR_NAME);
    assert_blames(world, "\"neon\"");
    char long_name[5000] = {0};
    memset(long_name, 'q', sizeof long_name - 1);
    assert_int_equal(wake_set_number(world, rope, long_name, 1), WAKE_ERROR_NAME);
    assert_null(strstr(wake_world_error(world), "did you mean"));
    assert_int_equal(wake_set_number(world, rope, "", 1), WAKE_ERROR_NAME);
    wake_world_destroy(world);
}

static void every_preset_applies_to_every_kind(void **state) {
    wake_preset preset = {sizeof preset};
    assert_at_least(wake_preset_count(), 10);
    for (int variant = 0; variant < 2 * wake_preset_count(); variant++) {
        stage s = open_stage((wake_space)(variant % 2), NULL, 0);
        assert_ok(wake_preset_at(variant / 2, &preset));
        wake_mesh *mesh = wake_mesh_create(s.world, NULL);
        for (int kind = 0; kind <= WAKE_STYLE; kind++)
            if (wake_preset_apply(s.world, s.ids[kind], preset.name) != WAKE_OK)
                fail_msg("%s on a %s: %s", preset.name, wake_kind_name((wake_kind)kind),
                         wake_world_error(s.world));
        play_frames(&s, 0, 5);
        assert_at_least(build_mesh(s.world, NULL, mesh).data.index_count, 6);
        wake_mesh_destroy(mesh);
        wake_world_destroy(s.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_has_its_own_name_and_a_description),
        cmocka_unit_test(every_default_is_within_its_range),
        cmocka_unit_test(every_field_round_trips_and_changes_no_other),
        cmocka_unit_test(every_word_is_taken_and_any_other_refused),
        cmocka_unit_test(a_value_out_of_range_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(counts_past_their_limits_are_refused_before_any_work),
        cmocka_unit_test(names_reach_the_members_of_the_defs),
        cmocka_unit_test(a_def_read_before_a_restyle_does_not_undo_it),
        cmocka_unit_test(a_misspelt_name_gets_a_suggestion),
        cmocka_unit_test(every_preset_applies_to_every_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

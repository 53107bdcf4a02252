// Saving: nothing lost, and nothing harmed by a failure.
#include "rig.h"

#include <glob.h>
#include <jansson.h>
#include <locale.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *contents(const char *path) {
    static char text[8192];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    return text;
}

static char *canonical(const char *path) {
    json_t *json = json_load_file(path, 0, NULL);
    assert_non_null(json);
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return text;
}

static void every_builtin_scene_keeps_its_values_and_their_order(void **state) {
    rig *r = *state;
    glob_t found;
    assert_int_equal(glob(SCENES "/*.json", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        assert_int_equal(wake_scene_load(r->scene, found.gl_pathv[i]), WAKE_OK);
        assert_int_equal(wake_scene_save(r->scene, "scene.json"), WAKE_OK);
        char *before = canonical(found.gl_pathv[i]), *after = canonical("scene.json");
        assert_string_equal(before, after);
        free(before);
        free(after);
    }
    globfree(&found);
}

static void numbers_and_text_stay_as_they_were_typed(void **state) {
    rig *r = *state;
    assert_int_equal(
        parse(r, SCENE("'duration': 0.30000000000000004,",
                       "{'name': '\\'%s\\\\ \xC3\xA9', 'trail': {'lifetime': 0.6, 'width': 12}}")),
        WAKE_OK);
    assert_int_equal(wake_scene_set(r->scene, 0, WAKE_TRAIL, "color", "[0.1,0.2,1]"), WAKE_OK);
    assert_int_equal(wake_scene_save(r->scene, "scene.json"), WAKE_OK);
    const char *text = contents("scene.json");
    assert_contains(text, "\"duration\": 0.30000000000000004,\n");
    assert_contains(text, "\"\\\"%s\\\\ \xC3\xA9\"");
    assert_contains(text, "{\"lifetime\": 0.6, \"width\": 12, \"color\": [0.1, 0.2, 1]}");
}

static void words_match_in_any_case_and_are_saved_as_typed(void **state) {
    rig *r = *state;
    play(
        r,
        SCENE("'space': '3D', 'toneMap': 'True', 'presets': {'p': {'kind': 'Trail', 'cap': "
              "'Round'}},",
              "{'prop': {'shape': 'BOX'}, 'trail': {'preset': 'p', 'textureMode': 'PERSEGMENT'}}"));
    wake_scene_settings settings = {sizeof settings};
    wake_scene_get_settings(r->scene, &settings);
    assert_int_equal(settings.space, WAKE_3D);
    assert_true(settings.tone_map);
    assert_string_equal(field(r, 0, WAKE_TRAIL, "cap").word, "round");
    assert_string_equal(field(r, 0, WAKE_TRAIL, "textureMode").word, "perSegment");
    assert_int_equal(wake_scene_override(r->scene, "join=Bevel"), WAKE_OK);
    assert_int_equal(wake_scene_save(r->scene, "scene.json"), WAKE_OK);
    assert_contains(contents("scene.json"), "\"BOX\"");
    assert_contains(contents("scene.json"), "\"PERSEGMENT\"");
    assert_contains(contents("scene.json"), "\"Bevel\"");

    assert_int_equal(wake_scene_override(r->scene, "join=BEVE"), WAKE_ERROR_NAME);
    assert_int_equal(wake_scene_override(r->scene, "join=BEVELS"), WAKE_ERROR_NAME);
    // Keys are names: one in another case would be passed over, so it is refused.
    assert_int_equal(parse(r, SCENE("'presets': {'p': {'Width': 1}},", "")), WAKE_ERROR_NAME);
}

static void a_link_and_a_mode_survive(void **state) {
    rig *r = *state;
    assert_int_equal(wake_scene_save(r->scene, "scene.json"), WAKE_OK);
    assert_int_equal(chmod("scene.json", 0640), 0);
    assert_int_equal(symlink("scene.json", "link.json"), 0);
    assert_int_equal(wake_scene_override(r->scene, "duration=5"), WAKE_OK);
    assert_int_equal(wake_scene_save(r->scene, "link.json"), WAKE_OK);
    struct stat info;
    assert_true(lstat("link.json", &info) == 0 && S_ISLNK(info.st_mode));
    assert_true(stat("scene.json", &info) == 0 && (info.st_mode & 0777) == 0640);
    assert_contains(contents("scene.json"), "\"duration\": 5");
    assert_int_equal(unlink("link.json"), 0);
}

static void a_failed_write_leaves_the_old_file_and_no_other(void **state) {
    rig *r = *state;
    assert_int_equal(wake_scene_save(r->scene, "scene.json"), WAKE_OK);
    assert_int_equal(parse(r, every_component), WAKE_OK);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    wake_status status = wake_scene_save(r->scene, "scene.json");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, WAKE_ERROR_FILE);
    assert_contains(wake_scene_error(r->scene), "scene.json: cannot save");
    assert_string_equal(contents("scene.json"), "{\n  \"wakefx\": 1\n}\n");

    assert_int_equal(wake_scene_save(r->scene, "absent/scene.json"), WAKE_ERROR_FILE);
    assert_int_equal(wake_scene_save(r->scene, "."), WAKE_ERROR_FILE);
    glob_t found;
    assert_int_equal(glob("*", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    globfree(&found);
}

// It runs in the user's own locale, which may write numbers with a comma.
int main(void) {
    (void)setlocale(LC_NUMERIC, "");
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_builtin_scene_keeps_its_values_and_their_order),
        RIG_TEST(numbers_and_text_stay_as_they_were_typed),
        RIG_TEST(words_match_in_any_case_and_are_saved_as_typed),
        RIG_TEST(a_link_and_a_mode_survive),
        RIG_TEST(a_failed_write_leaves_the_old_file_and_no_other),
    };
    char folder[] = "saved-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return unlink("scene.json") || chdir("..") || rmdir(folder) || failures;
}

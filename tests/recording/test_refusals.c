// Bad, ambiguous and oversized files get a message with the line, the cause and the way out.

#include "support.h"

#include <unistd.h>

typedef struct refusal {
    const char *text;
    const char *start; ///< of the message, after the file's name
    const char *way_out;
    recording_options options;
} refusal;

static void assert_refused(const refusal *expected, size_t bytes) {
    failure why;
    if (try_bytes(expected->text, bytes, expected->options, &why))
        fail_msg("accepted:\n%.300s", expected->text);
    char start[200];
    snprintf(start, sizeof start, "table.csv: %s", expected->start);
    if (why.usage || strncmp(why.text, start, strlen(start)) != 0 ||
        !strstr(why.text, expected->way_out))
        fail_msg("%s\nfor:\n%.300s", why.text, expected->text);
}

static void assert_all_refused(const refusal *all, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_refused(&all[i], strlen(all[i].text));
}

static void bad_files(void **state) {
    static const refusal all[] = {
        {"", "is empty", "t,x,y,z"},
        {"Dear diary,\nnothing moved.\n", "holds no table", "t,x,y,z"},
        {"t,x,y\n", "line 1: no rows", "add a row"},
        {"t,x,y\n0,1,2\n\n1,abc,2\n", "line 4: \"abc\" in column \"x\" is not a number", "blank"},
        {"t,x,y\n0,1x,2\n1,1,2\n", "line 2: \"1x\"", "correct"},
        {"t,x,y\n0,m,m\n1,1,2\n", "line 2: \"m\"", "correct"},
        {"t,x,y\n0,1,2\ns,m,m\n", "line 3: \"s\"", "write a number"},
        {"t,x,y\n0,0x10,2\n", "line 2: \"0x10\"", "correct"},
        {"t,x,y\n0,1,inf\n", "line 2: \"inf\"", "correct"},
        {"t,x,y\n0,1,1e999\n", "line 2: \"1e999\"", "1e100"},
        {"t,x,y\n0,1,2\n,1,2\n", "line 3: \"\" in column \"t\" is not a time", "ISO 8601"},
        {"t,x,y\n0,1,2\n#DIV/0!,1,2\n", "line 3: \"#DIV/0!\"", "write a number"},
        {"t,x,y\n2023-02-29T00:00:00,1,2\n", "line 2: \"2023-02-29", "ISO 8601"},
        {"t,x,y\n01/02/2024 10:00,1,2\n", "line 2: \"01/02/2024", "ISO 8601"},
        {"t,x,y\n2024-01-01T00:00Z,1,2\n2024-01-01T00:01,1,2\n", "line 3:", "with a zone"},
        {"t,x,y\n0,1,5,2,5\n", "line 2: has 5 cells where the header has 3", "semicolons"},
        {"t,x,y\n0,1,2\n1,\"2,3\n2,3,4\n", "line 3: a quote opens", "close it"},
        {"t,id,x,y\n0,,1,2\n", "line 2: \"\" in column \"id\"", "id=none"},
        {"t,id,x,y\n0,Zo\xEB,1,2\n", "line 2: the name \"Zo\\xEB\" is not UTF-8", "save"},
        {"t,x,y\n0,,2\n1,nan,2\n", "every row's x or y is blank", "--columns"},
        {"t,lat,lon\n0,1,2\n1,2,3\n", "line 1: no x and y among the columns \"t\"", "--columns"},
        {"t,x,y\n0,1,2\n", "line 1: --columns gives \"east\" for x", "\"t\", \"x\"", {0, "x=east"}},
        {"0,1,2\n1,2,3\n", "--columns gives \"4\" for y", "\"3\"", {0, "t=1,x=2,y=4"}}};
    assert_all_refused(all, COUNT(all));
    assert_refused(&(refusal){"\xFF\xFEt\0,\0x\0", "is not UTF-8 text", "UTF-16"}, 8);
}

static void ambiguous_files(void **state) {
    static const refusal all[] = {
        {"0,1,2\n1,2,3\n", "no header names the columns", "--columns t=1,x=2,y=3"},
        {"0 1 2 3 0 0 0 1\n1 2 3 4 0 0 0 1\n", "no header", "--columns t=1,x=2,y=3,z=4"},
        {"1,2\n2,3\n", "no header", "--columns x=1,y=2 --rate"},
        {"Trial\nt,x,y,x,y\n0,1,2,3,4\n", "line 2: is ambiguous: \"y\"", "--columns x=2"},
        {"Subject,Bo,Trial,A\nt,x,y,x,y\n0,1,2,3,4\n", "line 2: is ambiguous", "--columns x=2"},
        {"x,y\n1,2\n", "line 1: no time", "--rate HZ"},
        {"# fps: 25\nframe,x,y\n1,2,3\n", "line 2: \"frame\" counts frames", "suggests --rate 25"},
        {"t,time,x,y\n0,5,1,2\n", "line 1: is ambiguous", "--columns t=2"},
        {"t,id,track,x,y\n0,1,1,1,2\n", "line 1: is ambiguous", "--columns id=3"},
        {"t,x,y,X\n0,1,2,3\n", "line 1: is ambiguous", "--columns x=2"},
        {"t,id,hand_x,hand_y,toe_x,toe_y\n0,1,1,2,3,4\n", "line 1: is ambiguous", "id=none"},
        {"t,fish,x,y\n0,a,1,2\n0,b,3,4\n1,a,1,3\n1,b,3,5\n", "line 3: is ambiguous", "id=NAME"},
        {"id,t,x,y\n1,0,1,2\n2,1,3,4\n3,2,1,3\n", "line 1: is ambiguous", "id=none"},
        {"time,x,y\n1700000000000,1,2\n", "line 2: \"1700000000000\"", "_ms"},
        {"time,x,y\n23:59:59,1,2\n00:00:01,1,2\n", "line 3: \"00:00:01\"", "date column"},
        {"t,x,y\n0.5,\"1,234\",2\n", "line 2: \"1,234\" can be read two ways", "thousands"},
        {"t;x;y\n0,5;1.234;2\n", "line 2: \"1.234\" can be read two ways", "thousands"},
        {"run t x y\n0 1 2\n1 2 3\n", "line 1: is ambiguous", "quotes"}};
    assert_all_refused(all, COUNT(all));
}

static void malformed_options_are_bad_usage(void **state) {
    static const recording_options all[] = {{0, "x"}, {0, "q=1"},         {0, "x=1,x=2"}, {0, "x="},
                                            {0, ""},  {0, "t=1,frame=2"}, {-1},           {NAN}};
    for (size_t i = 0; i < COUNT(all); i++) {
        failure why;
        assert_null(try_bytes("t,x,y\n0,1,2\n", 12, all[i], &why));
        assert_true(why.usage);
    }
}

// `piece` is printed `count` times with its number.
static void assert_over_limit(const char *header, const char *piece, int count, const char *start) {
    draft table;
    draft_open(&table, header);
    for (int i = 0; i < count; i++)
        fprintf(table.out, piece, i);
    fclose(table.out);
    assert_refused(&(refusal){table.text, start, "limit"}, table.size);
    free(table.text);
}

static void limits(void **state) {
    assert_over_limit("t,x,y\n0,1,2\n", "%09d", RECORDING_MAX_LINE / 4, "line 3: is over");
    assert_over_limit("t,x,y", ",c%d", RECORDING_MAX_COLUMNS, "line 1: is over");
    assert_over_limit("t,x,y,id\n0,1,2,", "%d", RECORDING_MAX_NAME, "line 2: the name");
    assert_over_limit("id,t,x,y\n", "%d,0,0,0\n", RECORDING_MAX_TRACKS + 1, "line 100002: is over");
}

static void unreadable_and_huge_files(void **state) {
    failure why;
    recording_options options = {0};
    assert_null(recording_load("no such table.csv", &options, &why));
    assert_non_null(strstr(why.text, "no such table.csv: cannot open"));
    assert_null(recording_load(".", &options, &why));
    assert_non_null(strstr(why.text, "directory"));
    FILE *sparse = tmpfile();
    assert_int_equal(ftruncate(fileno(sparse), RECORDING_MAX_BYTES + 1L), 0);
    assert_null(recording_read(sparse, "huge.csv", &options, &why));
    assert_non_null(strstr(why.text, "limit of 2000000000 bytes"));
    assert_int_equal(ftell(sparse), 0);
    fclose(sparse);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_files), cmocka_unit_test(ambiguous_files),
        cmocka_unit_test(malformed_options_are_bad_usage), cmocka_unit_test(limits),
        cmocka_unit_test(unreadable_and_huge_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

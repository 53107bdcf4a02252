// The ways of writing one table all give the same reading.

#include "support.h"

typedef struct form {
    const char *text;
    recording_options options;
} form;

#define NBSP "\xC2\xA0"

static const recording_options no_options = {0};

// At 0, 0.5 and 1 s: (1.5, -2), (2.5, 0.25) and (1234.5, 4).
static const form one_track[] = {
    {"t,x,y\n0,1.5,-2\n0.5,2.5,0.25\n1,1234.5,4\n"},
    {"t,x,y\r\n0,1.5,-2\r\n0.5,2.5,0.25\r\n1,1234.5,4"},
    {"t,x,y\r0,1.5,-2\r0.5,2.5,0.25\r1,1234.5,4\r"},
    {"\xEF\xBB\xBFt,x,y\n0,1.5,-2\n\n,,\n0.5,2.5,0.25\n  \n1,1234.5,4\n\n"},
    {"Y , Time , X\n4 , 11 , 1234.5\n-2 , 10 , 1.5\n.25 , 10.5 , +25e-1\n"},
    {"\"t\",\"x\",\"y\"\n\"0\",\"1.5\",\"-2\"\n\"0.5\",\"2.5\",\"0.25\"\n\"1\",\"1,234.5\","
     "\"4\"\n"},
    {"t,x,y\n0,\"1,5\",-2\n\"0,5\",\"2,5\",\"0,25\"\n1,\"1234,5\",4\n"},
    {"sep=;\nt;x;y\n0;1,5;-2\n0,5;2,500;0,25\n1;1.234,5;4\n"},
    {"t;x;y;\n0;1,5;\xE2\x88\x92"
     "2;\n0,5;2,5;0,25;\n1;1 234,5;4;\n"},
    {"t\tx\ty\n0\t1,5\t-2\n0,5\t2,5\t0,25\n1\t1234,5\t4\n"},
    {"t\t\tx\ty\n0\t1.5\t-2\n0.5\t2.5\t\t0.25\n1\t1234.5\t4\n"},
    {"  t     x     y\n  0   1.5    -2\n0.5\t2.5  0.25\n  1 1234.5    4 # last\n"},
    {"time (s) x (m) y (m)\n0 1.5 -2\n0.5 2.5 0.25\n1 1234.5 4\n"},
    {"t" NBSP "x" NBSP "y\n0 1.5 -2\n0.5 2.5 0.25\n1 1" NBSP "234.5 4\n"},
    {"#" NBSP "t" NBSP " x" NBSP "y\n0" NBSP "1.5" NBSP "-2\n" NBSP "\n0.5 " NBSP " 2.5 0.25\n"
     "1" NBSP "1234.5" NBSP "4"},
    {"time" NBSP "(ms);pos" NBSP "x;\"pos" NBSP "y\"\n0;" NBSP "1,5" NBSP ";-2\n500;2,5;0,25\n"
     "1000;1" NBSP "234,5;4\n"},
    {"# made by hand\n# t x y\n# x y in metres\n0 1.5 -2\n# pause\n0.5 2.5 0.25\n1 1234.5 4\n"},
    {"# columns: t, x, y\n0 1.5 -2\n0.5 2.5 0.25\n1 1234.5 4\n"},
    {"#\tt\tx\ty\n0\t1.5\t-2\n0.5\t2.5\t0.25\n1\t1234.5\t4\n"},
    {"% t x y\n0 1.5 -2\n0.5 2.5 0.25\n1 1234.5 4\n"},
    {"Run 3 of 12: x and y\nRate,2,Rows,3\n\nt,x,y\n0,1.5,-2\n0.5,2.5,0.25\n1,1234.5,4\n"},
    {",t,x,y,note\n0,0,1.5,-2,\"a, \"\"b\"\"\n# c\"\n1,0.5,2.5,0.25,5\" disk\n2,1,1234.5,4\n"},
    {"t,x,y,note\n0,1.5,-2,caf\xE9\nt,x,y,note\n0.5,2.5,0.25,\n1,1234.5,4,\n"},
    {"time,x,y\nms,m,m\n0,1.5,-2\n500,2.5,0.25\n1000,1234.5,4\n"},
    {"time,x,y\n[ms],,\n0,1.5,-2\ntime,x,y\n[ms],,\n500,2.5,0.25\n1000,1234.5,4\n"},
    {"frame,x,y\n-,,\n,mm,mm\n5,1.5,-2\n6,2.5,0.25\n7,1234.5,4\n", {2}},
    {"x,y\npx,px\n1.5,-2\n2.5,0.25\n1234.5,4\n", {2}},
    {"t,x,y\n(frame),(pixel),(pixel)\n0,1.5,-2\n2,2.5,0.25\n4,1234.5,4\n", {4}},
    {",a,a,b,b\nt,x,y,x,y\n0,1.5,-2,9,9\n0.5,2.5,0.25,9,9\n1,1234.5,4,9,9\n", {0, "x=x,y=y"}},
    {",a,a,b,b\nt,u,v,u,v\n0,1.5,-2,9,9\n0.5,2.5,0.25,9,9\n1,1234.5,4,9,9\n", {0, "x=u,y=v"}},
    {",a,a,b,b\nt,x,y,x,y\n0,9,9,1.5,-2\n0.5,9,9,2.5,0.25\n1,9,9,1234.5,4\n", {0, "x=b_x"}},
    {"t_ms,posX,posY,velX,velY\n0,1.5,-2,9,9\n500,2.5,0.25,9,9\n1000,1234.5,4,9,9\n"},
    {"Time\xEF\xBC\x88ms\xEF\xBC\x89,x,y\n0,1.5,-2\n500,2.5,0.25\n1000,1234.5,4\n"},
    {"TimeUS,x_m,y_m\n0,1.5,-2\n500000,2.5,0.25\n1000000,1234.5,4\n"},
    {"#timestamp [ns],px,py,vx,vy\n1700000000000000001,1.5,-2,9,9\n"
     "1700000000500000001,2.5,0.25,9,9\n1700000001000000001,1234.5,4,9,9\n"},
    {"timestamp,x,y\n2024-02-29T23:59:59.5Z,1.5,-2\n2024-03-01T02:00:00+02:00,2.5,0.25\n"
     "20240229T190000.5-0500,1234.5,4\n"},
    {"Date;Time;x;y\n2023-12-31;23:59:59,5;1,5;-2\n2024-01-01;00:00:00;2,5;0,25\n"
     "2024-01-01;0:00:00,5;1234,5;4\n"},
    {"time,x,y\n9:59:59.5,1.5,-2\n10:00:00,2.5,0.25\n10:00:00.5,1234.5,4\n"},
    {"frame,t,x,y\n7,0,1.5,-2\n8,0.5,2.5,0.25\n9,1,1234.5,4\n"},
    {"Frame,x,y\n100,1.5,-2\n110,2.5,0.25\n120,1234.5,4\n", {20}},
    {"x,y\n1.5,-2\n2.5,0.25\n1234.5,4\n", {2}},
    {"Trial 3 4\n0,1.5,-2\n0.5,2.5,0.25\n1,1234.5,4\n", {0, "t=1,x=2,y=3"}},
    {"a,b,c\n1.5,-2,0\n2.5,0.25,0.5\n1234.5,4,1\n", {0, "t=3, x=1, y=2"}},
    {"when,east,north\n0,1.5,-2\n0.5,2.5,0.25\n1,1234.5,4\n", {0, "t=when,x=East,y=north"}},
    {"t,x,y,z\n0,1.5,9,-2\n0.5,2.5,9,0.25\n1,1234.5,9,4\n", {0, "y=z"}},
    {"t,id,x,y,z\n0,1,1.5,-2,9\n0.5,2,2.5,0.25,9\n1,3,1234.5,4,9\n", {0, "id=none,z=none"}},
};

static void every_form_of_one_track(void **state) {
    static const double expected[3][3] = {{0, 1.5, -2}, {0.5, 2.5, 0.25}, {1, 1234.5, 4}};
    for (const form *f = one_track; f < one_track + COUNT(one_track); f++) {
        recording *rec = read_text(f->text, f->options);
        bool same = rec->track_count == 1 && rec->tracks->count == 3 && rec->tracks->strips == 1;
        for (size_t i = 0; same && i < 3; i++) {
            const recording_sample *sample = &rec->tracks->samples[i];
            same = fabs(sample->time - expected[i][0]) < 1e-12 && sample->position[2] == 0 &&
                   sample->position[0] == expected[i][1] && sample->position[1] == expected[i][2];
        }
        if (!same)
            fail_msg("misread:\n%s\nas:\n%s%s", f->text, rec->read, rec->assumed);
        recording_free(rec);
    }
}

// "a" goes from (1, 2, 3) to (4, 5, 6), and "b 2" from (7, 8, 9) to (10, 11, 12).
static void every_form_of_two_tracks(void **state) {
    static const char *const texts[] = {
        "t,id,x,y,z\n0,a,1,2,3\n0,b 2,7,8,9\n1,a,4,5,6\n1,b 2,10,11,12\n",
        "Track ID,z,y,x,t,name\na,6,5,4,1,n\na,3,2,1,0,n\nb 2,9,8,7,0,n\nb 2,12,11,10,1,n\n",
        "# t particle x y z\n0 a 1 2 3\n0 \"b 2\" 7 8 9\n1 a 4 5 6\n1 \"b 2\" 10 11 12\n",
        "t,x_a,y_a,z_a,x_b 2,y_b 2,z_b 2\n0,1,2,3,7,8,9\n1,4,5,6,10,11,12\n",
        ("t,a" NBSP "x,a y,a z,b" NBSP "2" NBSP "x,b 2 y,b 2 z\n0,1,2,3,7,8,9\n1,4,5,6,10,11,12\n"),
        "t,a.X (mm),b 2.X (mm),a.Y (mm),b 2.Y (mm),a.Z (mm),b 2.Z (mm)\n"
        "0,1,7,2,8,3,9\n1,4,10,5,11,6,12\n",
        "t,X (a),Y (a),Z (a),X (b 2),Y (b 2),Z (b 2)\n0,1,2,3,7,8,9\n1,4,5,6,10,11,12\n",
        "t,a_x,a_y,a_z,a_vel_x,a_vel_y,b 2_x,b 2_y,b 2_z,q_x,q_y,q_z,q_w\n"
        "0,1,2,3,0,0,7,8,9,0,0,0,1\n1,4,5,6,0,0,10,11,12,0,0,0,1\n"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        recording *rec = read_text(texts[i], no_options);
        assert_int_equal(rec->track_count, 2);
        assert_string_equal(rec->tracks[0].name, "a");
        assert_string_equal(rec->tracks[1].name, "b 2");
        for (int n = 0; n < 12; n++) {
            assert_int_equal(rec->tracks[n / 6].count, 2);
            assert_near(rec->tracks[n / 6].samples[n / 3 % 2].position[n % 3], n + 1, 0);
        }
        recording_free(rec);
    }
}

// At 10 frames a second, one track goes from (1, 2) to (3, 4), and the other from (5, 6) to (7, 8).
static void headers_of_several_rows(void **state) {
    static const struct {
        const char *first, *second, *text;
    } files[] = {
        // DeepLabCut, with one animal and with two
        {"ear", "paw",
         "scorer,m,m,m,m,m,m\nbodyparts,ear,ear,ear,paw,paw,paw\n"
         "coords,x,y,likelihood,x,y,likelihood\n0,1,2,0.9,5,6,0.9\n1,3,4,0.9,7,8,0.9\n"},
        {"rat1_ear", "rat2_ear",
         "scorer,m,m,m,m,m,m,m,m\nindividuals,rat1,rat1,rat1,rat1,rat2,rat2,rat2,rat2\n"
         "bodyparts,ear,ear,paw,paw,ear,ear,paw,paw\ncoords,x,y,x,y,x,y,x,y\n"
         "0,1,2,,,5,6,,\n1,3,4,,,7,8,,\n"},
        // Vicon's markers, and its objects
        {"Ann:LHEE", "Ann:RHEE",
         "Trajectories\r\n10\r\n,,Ann:LHEE,,,Ann:RHEE,,,\r\nFrame,Sub Frame,X,Y,Z,X,Y,Z\r\n"
         ",,mm,mm,mm,mm,mm,mm\r\n1,0,1,2,0,5,6,0\r\n2,0,3,4,0,7,8,0\r\n\r\n"},
        {"bat_T", "ball_T",
         "Objects\n10\n,,bat,,,,ball\nFrame,Sub Frame,RX,RY,TX,TY,RX,RY,TX,TY\n"
         ",,rad,rad,mm,mm,rad,rad,mm,mm\n1,0,9,9,1,2,9,9,5,6\n2,0,9,9,3,4,9,9,7,8\n"},
        // TrackMate
        {"0", "1",
         "LABEL,ID,TRACK_ID,POSITION_X,POSITION_Y,POSITION_T,FRAME\n"
         "Label,Spot ID,Track ID,X,Y,T,Frame\nLabel,Spot ID,Track ID,X,Y,T,Frame\n"
         ",,,(pixel),(pixel),(frame),\n"
         "ID4,4,0,1,2,0,0\nID5,5,0,3,4,1,1\nID6,6,1,5,6,0,0\nID7,7,1,7,8,1,1\n"},
        // Two files joined, so that the names come again
        {"ear", "paw", ",ear,ear,paw,paw\nt,x,y,x,y\n0,1,2,5,6\nt,x,y,x,y\n0.1,3,4,7,8\n"},
        // Merged cells in a spreadsheet, with numbers for labels
        {"1", "2", "Trial 3\n;1;;2;\n\nt;x;y;x;y\ns;m;m;m;m\n0;1;2;5;6\n0,1;3;4;7;8\n"}};
    for (size_t i = 0; i < COUNT(files); i++) {
        recording *rec = read_text(files[i].text, (recording_options){10});
        assert_int_equal(rec->track_count, 2);
        assert_string_equal(rec->tracks[0].name, files[i].first);
        assert_string_equal(rec->tracks[1].name, files[i].second);
        assert_near(rec->duration, 0.1, 1e-12);
        for (int n = 0; n < 8; n++) {
            assert_int_equal(rec->tracks[n / 4].count, 2);
            assert_near(rec->tracks[n / 4].samples[n / 2 % 2].position[n % 2], n + 1, 0);
        }
        recording_free(rec);
    }
}

static void a_first_row_with_missing_values_is_no_header(void **state) {
    recording *rec = read_text("a_x,a_y,b_x,b_y\n,,mm,mm\nNaN,NaN,NaN,NaN\nNaN,NaN,1,2\n3,4,5,6\n",
                               (recording_options){1});
    assert_int_equal(rec->tracks[1].count, 2);
    assert_int_equal(rec->tracks[1].samples[0].line, 4);
    assert_near(rec->tracks[0].samples[0].time, 1, 0);
    assert_non_null(strstr(rec->read, "3 rows"));
    recording_free(rec);
}

static void times_in_frames_with_no_rate_say_so(void **state) {
    recording *rec = read_text("T,X,Y\n(frames),(um),(um)\n3,0,0\n7,1,1\n", no_options);
    assert_near(rec->duration, 4, 0);
    assert_non_null(strstr(rec->assumed, "a frame lasts a second; give the true rate with --rate"));
    recording_free(rec);
}

static void blanks_and_gaps_break_strips(void **state) {
    recording *rec = read_text("t,x,y,z\n0,,,\n1,0,0,5\n2,1,0,\n3,,0,0\n4,2,0,0\n5,NaN,0,0\n"
                               "6,3,0,0\n7,4,0,0\n8,4,0,0\n9,4,0,0\n10,4,0,0\n11,4,0,0\n"
                               "31,5,0,0\n52,6,0,0\n",
                               no_options);
    const recording_track *track = rec->tracks;
    assert_int_equal(track->count, 11);
    assert_int_equal(track->strips, 4);
    for (size_t i = 0; i < track->count; i++)
        assert_int_equal(track->samples[i].starts_strip, i == 0 || i == 2 || i == 3 || i == 10);
    assert_near(track->samples[1].position[2], 0, 0);
    assert_near(rec->duration, 51, 0);
    assert_non_null(strstr(rec->assumed, "z is 0 in 1 sample "));
    assert_non_null(strstr(rec->assumed, "gaps of over 20 median intervals, in 1 place"));
    recording_free(rec);
}

static void tracks_may_start_late_end_early_or_be_empty(void **state) {
    recording *rec = read_text(
        "t,x_a,y_a,x_b,y_b,x_c,y_c\n0,1,1,,,,\n1,2,2,5,5,,\n2,,,6,6,,\n3,,,7,7\n", no_options);
    char *json;
    size_t size;
    FILE *out = open_memstream(&json, &size);
    failure why;
    assert_true(recording_print_json(rec, out, &why));
    fclose(out);
    assert_string_equal(json,
                        "{\"duration\": 3.0, \"tracks\": [{\"name\": \"a\", \"samples\": 2, "
                        "\"start\": 0.0, \"end\": 1.0, \"min\": [1.0, 1.0, 0.0], \"max\": [2.0, "
                        "2.0, 0.0]}, {\"name\": \"b\", \"samples\": 3, \"start\": 1.0, \"end\": "
                        "3.0, \"min\": [5.0, 5.0, 0.0], \"max\": [7.0, 7.0, 0.0]}]}\n");
    assert_non_null(strstr(rec->assumed, "left out: \"c\""));
    free(json);
    recording_free(rec);
}

static void names_cannot_drive_a_terminal(void **state) {
    recording *rec = read_text("t,id,x,y\n0,\"\x1B[2J%s\n\xC2\x9B\",1,1\n", no_options);
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    recording_print_text(rec, out);
    fclose(out);
    assert_non_null(strstr(text, "nothing moves"));
    assert_non_null(strstr(text, "\"\\x1B[2J%s\\x0A\\xC2\\x9B\": 1 sample,"));
    free(text);
    recording_free(rec);
}

static void rows_cross_the_edges_of_the_buffer(void **state) {
    enum { ROWS = 150000 };
    draft table;
    draft_open(&table, "t,x,y\r\n");
    for (int i = ROWS; i-- > 0;)
        fprintf(table.out, "%d.%02d,%d,-%d.5\r\n", 1700000000 + i / 100, i % 100, i, i);
    recording *rec = draft_read(&table);
    assert_int_equal(rec->tracks->count, ROWS);
    for (int i = 0; i < ROWS; i++) {
        const recording_sample *sample = &rec->tracks->samples[i];
        assert_near(sample->time, i / 100.0, 1e-6);
        assert_near(sample->position[1], -i - 0.5, 0);
        assert_int_equal(sample->line, ROWS - i + 1);
    }
    recording_free(rec);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_one_track),
        cmocka_unit_test(every_form_of_two_tracks),
        cmocka_unit_test(headers_of_several_rows),
        cmocka_unit_test(a_first_row_with_missing_values_is_no_header),
        cmocka_unit_test(times_in_frames_with_no_rate_say_so),
        cmocka_unit_test(blanks_and_gaps_break_strips),
        cmocka_unit_test(tracks_may_start_late_end_early_or_be_empty),
        cmocka_unit_test(names_cannot_drive_a_terminal),
        cmocka_unit_test(rows_cross_the_edges_of_the_buffer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Output appears whole or not at all, and harms nothing that was there.

#include "staged.h"
#include "support.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 160 };

static const output_movie_def movie_def = {SIDE, SIDE, 25, 0};

// The path to give, and the file that it would replace first.
static const char *const movies[][2] = {
    {"f%04d.png", "f0000.png"}, {"a.webp", "a.webp"}, {"a.gif", "a.gif"}, {"a.mp4", "a.mp4"}};

static const uint8_t *noise(void) {
    static uint8_t pixels[SIDE * SIDE * 4];
    static uint32_t seed = 1;
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)((seed = seed * 1664525 + 1013904223) >> 24);
    return pixels;
}

static bool write_movie(const char *path) {
    output_movie *movie = output_movie_open(path, &movie_def, &why);
    for (int i = 0; movie && i < 4; i++)
        if (!output_movie_add(movie, noise(), &why)) {
            output_movie_abort(movie);
            return false;
        }
    return movie && output_movie_commit(movie, &why);
}

static bool write_text(const char *path, const char *text) {
    staged *file = staged_open(path, &why);
    return file && staged_finish(file, fputs(text, file->stream) >= 0, &why);
}

static void assert_untouched(const char *path) {
    assert_file_holds(path, "old");
    assert_int_equal(count_files(), 1);
    remove(path);
}

static void a_full_disk_leaves_the_old_file(void **state) {
    struct rlimit before, small;
    getrlimit(RLIMIT_FSIZE, &before);
    small = (struct rlimit){4096, before.rlim_max};
    static const float dark[SIDE * SIDE * 3];
    for (size_t i = 0; i < COUNT(movies) + 2; i++) {
        const char *path = i < COUNT(movies) ? movies[i][1] : i % 2 ? "a.png" : "a.pfm";
        write_file(path, "old");
        setrlimit(RLIMIT_FSIZE, &small);
        bool written = i < COUNT(movies) ? write_movie(movies[i][0])
                       : i % 2           ? output_png(path, noise(), SIDE, SIDE, &why)
                                         : output_pfm(path, dark, SIDE, SIDE, &why);
        setrlimit(RLIMIT_FSIZE, &before);
        assert_false(written);
        assert_said(path);
        assert_untouched(path);
    }
}

static void a_signal_leaves_the_old_file(void **state) {
    skip_without_ffmpeg();
    for (size_t i = 0; i < COUNT(movies); i++) {
        int number = i % 2 ? SIGINT : SIGTERM, status;
        write_file(movies[i][1], "old");
        pid_t child = fork();
        if (child == 0) {
            output_movie *movie = output_movie_open(movies[i][0], &movie_def, &why);
            if (movie && output_movie_add(movie, noise(), &why) && count_files() > 1)
                raise(number);
            _exit(1);
        }
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == number);
        assert_untouched(movies[i][1]);
    }
}

static void a_broken_ffmpeg_leaves_the_old_file(void **state) {
    static const char *const cases[][2] = {
        {NULL, "not on PATH; install it"},
        {"#!/bin/sh\necho half; kill -9 $$\n", "signal 9"},
        {"#!/bin/sh\necho half; exit 0\n", "stopped early"},
        {"#!/bin/sh\n/bin/cat; exit 3\n", "status 3"},
        {"#!/bin/sh\n/bin/cat; echo No space left >&2\n", "No space left"}};
    const char *path = getenv("PATH");
    char *usual_path = strdup(path ? path : "");
    setenv("PATH", ".", 1);
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        const char *movie = i % 2 ? "a.gif" : "a.mp4";
        write_file(movie, "old");
        if (cases[i / 2][0])
            write_file("ffmpeg", cases[i / 2][0]);
        chmod("ffmpeg", 0755);
        assert_false(write_movie(movie));
        assert_said(cases[i / 2][1]);
        remove("ffmpeg");
        assert_untouched(movie);
    }
    setenv("PATH", usual_path, 1);
    free(usual_path);
}

static void one_bad_frame_leaves_no_others(void **state) {
    mkdir("f2.png", 0755);
    assert_false(write_movie("f%d.png"));
    assert_said("f2.png: cannot write: Is a directory");
    assert_int_equal(count_files(), 1);
}

static void a_path_is_only_a_path(void **state) {
    assert_done(write_movie("%s%n-%03d-%d.png"));
    assert_int_equal(access("%s%n-003-%d.png", F_OK), 0);
    assert_int_equal(output_format_of("100%done/a.PNG"), OUTPUT_PNG);
    assert_int_equal(output_format_of("a.png/b"), OUTPUT_UNKNOWN);
    skip_without_ffmpeg();
    static const char *const paths[] = {"-y $(touch b) %04d.mp4", "concat:a|b.gif"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        assert_done(write_movie(paths[i]));
        assert_int_equal(access(paths[i], F_OK), 0);
    }
    assert_int_equal(count_files(), 4 + 2);
}

static void links_and_permissions_are_kept(void **state) {
    struct stat status;
    assert_int_equal(symlink("middle", "link") | symlink("real", "middle"), 0);
    assert_done(write_text("link", "one"));
    chmod("real", 0640);
    assert_done(write_text("link", "two"));
    assert_file_holds("real", "two");
    assert_true(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("real", &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_int_equal(count_files(), 3);
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_false(write_text("loop", "x"));
    assert_false(write_text("no folder/a", "x"));
    assert_said("create its folder");
}

static void a_pipe_is_written_to_and_kept(void **state) {
    char got[8] = "";
    struct stat status;
    mkfifo("pipe.json", 0600);
    int reader = open("pipe.json", O_RDONLY | O_NONBLOCK);
    assert_done(write_text("pipe.json", "{}"));
    assert_int_equal(read(reader, got, sizeof got), 2);
    assert_true(stat("pipe.json", &status) == 0 && S_ISFIFO(status.st_mode));
    close(reader);
}

static void standard_output_is_appended_to_and_checked(void **state) {
    fflush(stdout);
    write_file("log", "old ");
    int usual = dup(STDOUT_FILENO), log = open("log", O_WRONLY | O_APPEND), closed[2];
    dup2(log, STDOUT_FILENO);
    bool appended = write_text("-", "a") && write_text("log", "b");
    assert_int_equal(pipe(closed), 0);
    close(closed[0]);
    dup2(closed[1], STDOUT_FILENO);
    bool piped = write_text("-", "a");
    dup2(usual, STDOUT_FILENO);
    assert_true(appended);
    assert_file_holds("log", "old ab");
    assert_false(piped);
    assert_said("standard output: cannot write");
}

int main(void) {
    output_catch_signals();
    const struct CMUnitTest tests[] = {in_folder(a_full_disk_leaves_the_old_file),
                                       in_folder(a_signal_leaves_the_old_file),
                                       in_folder(a_broken_ffmpeg_leaves_the_old_file),
                                       in_folder(one_bad_frame_leaves_no_others),
                                       in_folder(links_and_permissions_are_kept),
                                       in_folder(a_pipe_is_written_to_and_kept),
                                       in_folder(standard_output_is_appended_to_and_checked),
                                       in_folder(a_path_is_only_a_path)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

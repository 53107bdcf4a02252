// Scratch folders and small file helpers.

#include "support.h"

#include <dirent.h>
#include <unistd.h>

failure why;

int enter_folder(void **state) {
    char name[] = "output-test-XXXXXX";
    *state = mkdtemp(name) ? strdup(name) : NULL;
    return *state ? chdir(*state) : -1;
}

static int visit_files(int (*visit)(const char *)) {
    DIR *folder = opendir(".");
    int count = 0;
    for (struct dirent *entry; folder && (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            count++;
            if (visit)
                visit(entry->d_name);
        }
    if (folder)
        closedir(folder);
    return count;
}

int leave_folder(void **state) {
    visit_files(remove);
    int status = chdir("..") || rmdir(*state);
    free(*state);
    return status;
}

int count_files(void) {
    return visit_files(NULL);
}

void check_done(bool done, const failure *reason) {
    if (!done)
        fail_msg("%s", reason->text);
}

char *read_file(const char *path, size_t *size) {
    FILE *in = fopen(path, "rb");
    assert_non_null(in);
    fseek(in, 0, SEEK_END);
    size_t length = (size_t)ftell(in);
    rewind(in);
    char *bytes = calloc(length + 1, 1);
    assert_int_equal(fread(bytes, 1, length, in), length);
    fclose(in);
    if (size)
        *size = length;
    return bytes;
}

void write_file(const char *path, const char *text) {
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    fputs(text, out);
    fclose(out);
}

void assert_file_holds(const char *path, const char *text) {
    char *held = read_file(path, NULL);
    assert_string_equal(held, text);
    free(held);
}

void assert_said(const char *part) {
    if (!strstr(why.text, part))
        fail_msg("\"%s\" is not in: %s", part, why.text);
}

void skip_without_ffmpeg(void) {
    if (system("command -v ffmpeg >/dev/null") != 0)
        skip();
}

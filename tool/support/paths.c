// File names, on POSIX.

#include "paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool path_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

char *path_unused(const char *after, const char *extension) {
    const char *slash = strrchr(after, '/');
    const char *name = slash ? slash + 1 : after;
    const char *dot = strrchr(name, '.');
    int stem = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
    size_t room = (size_t)stem + sizeof "-2147483647" + strlen(extension);
    char *path = malloc(room);
    if (!path)
        return NULL;
    (void)snprintf(path, room, "%.*s%s", stem, name, extension);
    struct stat taken;
    for (int number = 2; lstat(path, &taken) == 0; number++)
        (void)snprintf(path, room, "%.*s-%d%s", stem, name, number, extension);
    return path;
}

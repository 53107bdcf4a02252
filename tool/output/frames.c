// Numbered PNG frames, which all appear together at the end.

#include "format.h"
#include "movie.h"
#include "picture.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

typedef struct frames {
    staged **files;
    size_t count, capacity;
} frames;

bool output_frame_path(const char *path, int64_t number, char *name, size_t room) {
    number_place place;
    return output_format_of(path) == OUTPUT_PNG_FRAMES && format_find_number(path, &place) &&
           (size_t)snprintf(name, room, "%.*s%0*lld%s", (int)place.start, path, place.digits,
                            (long long)number, path + place.end) < room;
}

static staged *open_frame(const output_movie *movie, failure *why) {
    char path[PATH_MAX];
    if (output_frame_path(movie->path, movie->def.first_number + movie->frames, path, sizeof path))
        return staged_open(path, why);
    staged_fail(movie->path, ENAMETOOLONG, why);
    return NULL;
}

static bool add_frame(output_movie *movie, const uint8_t *rgba, failure *why) {
    frames *all = movie->state;
    if (all->count == all->capacity) {
        size_t capacity = 2 * all->capacity + 64;
        staged **files = realloc(all->files, capacity * sizeof(staged *));
        if (!files)
            return staged_fail(movie->path, ENOMEM, why);
        all->files = files;
        all->capacity = capacity;
    }
    staged *file = open_frame(movie, why);
    if (!file)
        return false;
    all->files[all->count++] = file;
    return picture_write_png(file, rgba, movie->def.width, movie->def.height, why) &&
           staged_close(file, why);
}

static bool commit_frames(output_movie *movie, failure *why) {
    frames *all = movie->state;
    size_t count = all->count;
    all->count = 0;
    return staged_commit(all->files, count, why);
}

static void release_frames(output_movie *movie) {
    frames *all = movie->state;
    for (size_t i = 0; i < all->count; i++)
        staged_discard(all->files[i]);
    free(all->files);
}

const movie_encoder frames_encoder = {sizeof(frames), NULL, add_frame, commit_frames,
                                      release_frames};

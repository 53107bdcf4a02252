// Answers a player's requests for files. Each is opened once, however often the scene restarts.

#include "assets.h"

#include "recording/play/trajectory.h"
#include "recording/read/load.h"
#include "size.h"
#include "support/paths.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

typedef struct texture {
    struct texture *next;
    uint64_t handle;
    int32_t width;
    wake_bool is_noise;
    char path[];
} texture;

// The samples of a track, or of a blade's two.
typedef struct motion {
    struct motion *next;
    const recording_track *base, *tip;
    trajectory trajectory;
} motion;

typedef struct cached_recording {
    struct cached_recording *next;
    recording *contents;
    double rate;
    char columns[];
} cached_recording;

typedef struct named_file {
    struct named_file *next;
    char path[];
} named_file;

struct assets {
    named_file *named;
    wake_gl *gl;
    texture *textures;
    cached_recording *recordings;
    motion *motions;
    wake_loader loader;
    failure why;
};

assets *assets_create(void) {
    return calloc(1, sizeof(assets));
}

void assets_destroy(assets *self) {
    if (!self)
        return;
    for (texture *next, *item = self->textures; item; item = next) {
        next = item->next;
        if (self->gl)
            wake_gl_texture_destroy(self->gl, item->handle);
        free(item);
    }
    for (cached_recording *next, *item = self->recordings; item; item = next) {
        next = item->next;
        recording_free(item->contents);
        free(item);
    }
    for (motion *next, *item = self->motions; item; item = next) {
        next = item->next;
        free(item->trajectory.samples);
        free(item);
    }
    for (named_file *next, *item = self->named; item; item = next) {
        next = item->next;
        free(item);
    }
    free(self);
}

void assets_use_renderer(assets *self, wake_gl *gl) {
    self->gl = gl;
}

bool assets_include(const assets *self, const char *path) {
    for (const named_file *item = self->named; item; item = item->next)
        if (path_same_file(path, item->path))
            return true;
    for (const texture *item = self->textures; item; item = item->next)
        if (path_same_file(path, item->path))
            return true;
    for (const cached_recording *item = self->recordings; item; item = item->next)
        if (path_same_file(path, item->contents->path))
            return true;
    return false;
}

static void *allocate(assets *self, size_t bytes) {
    void *memory = malloc(bytes);
    if (!memory)
        failure_set(&self->why, "out of memory");
    return memory;
}

// ---- Textures

static uint8_t *decode_png(assets *self, FILE *file, png_image *image) {
    uint8_t *pixels = NULL;
    if (png_image_begin_read_from_stdio(image, file)) {
        if (!show_size_allowed(image->width, image->height)) {
            failure_set(&self->why, "it is %ux%u, and a texture may have " SHOW_SIZE_LIMITS,
                        image->width, image->height);
            return NULL;
        }
        image->format = PNG_FORMAT_RGBA;
        image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // as paint programs mean it
        pixels = allocate(self, (size_t)image->width * image->height * 4);
        if (!pixels || png_image_finish_read(image, NULL, pixels, 0, NULL))
            return pixels;
    }
    free(pixels);
    failure_set(&self->why, "it cannot be read as a PNG (%s); export it as one", image->message);
    return NULL;
}

static bool read_texture(assets *self, texture *item) {
    FILE *file = fopen(item->path, "rb");
    if (!file)
        return failure_set(&self->why, "%s", strerror(errno));
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t *pixels = decode_png(self, file, &image);
    png_image_free(&image);
    (void)fclose(file);
    if (!pixels)
        return false;
    item->width = (int32_t)image.width;
    if (self->gl)
        item->handle = (item->is_noise ? wake_gl_noise_create : wake_gl_texture_create)(
            self->gl, item->width, (int32_t)image.height, pixels);
    else
        item->handle = self->textures ? self->textures->handle + 1 : 1;
    free(pixels);
    return item->handle || failure_set(&self->why, "%s", wake_gl_error(self->gl));
}

static const texture *find_texture(assets *self, const char *path, wake_bool is_noise) {
    for (const texture *item = self->textures; item; item = item->next)
        if (strcmp(item->path, path) == 0 && item->is_noise == is_noise)
            return item;
    texture *item = allocate(self, sizeof *item + strlen(path) + 1);
    if (!item)
        return NULL;
    *item = (texture){self->textures, .is_noise = is_noise};
    memcpy(item->path, path, strlen(path) + 1);
    if (!read_texture(self, item)) {
        free(item);
        return NULL;
    }
    return self->textures = item;
}

static wake_bool load_texture(void *user, wake_texture_request *request) {
    assets *self = user;
    const texture *item = find_texture(self, request->path, request->is_noise);
    if (!item) {
        request->error = self->why.text;
        return 0;
    }
    request->texture = item->handle;
    request->width = item->width;
    return 1;
}

// ---- Recordings

static const recording *find_recording(assets *self, const wake_recording_request *request) {
    if (!request->path) {
        failure_set(&self->why, "it names no file; add \"file\"");
        return NULL;
    }
    const char *columns = request->columns ? request->columns : "";
    for (const cached_recording *item = self->recordings; item; item = item->next)
        if (strcmp(item->contents->path, request->path) == 0 && item->rate == request->rate &&
            strcmp(item->columns, columns) == 0)
            return item->contents;
    cached_recording *item = allocate(self, sizeof *item + strlen(columns) + 1);
    if (!item)
        return NULL;
    recording_options options = {request->rate, request->columns};
    *item = (cached_recording){self->recordings,
                               recording_load(request->path, &options, &self->why), request->rate};
    if (!item->contents) {
        free(item);
        return NULL;
    }
    memcpy(item->columns, columns, strlen(columns) + 1);
    self->recordings = item;
    return item->contents;
}

static const recording_track *find_track(assets *self, const recording *from, const char *name,
                                         int32_t index) {
    if (name)
        return trajectory_find_track(from, name, &self->why);
    if ((size_t)index < from->track_count)
        return &from->tracks[index];
    failure_set(&self->why, "%s has no track %d; its %zu are numbered from 0", from->path, index,
                from->track_count);
    return NULL;
}

static const motion *find_motion(assets *self, const wake_recording_request *request) {
    const recording *from = find_recording(self, request);
    const recording_track *base =
        from ? find_track(self, from, request->track, request->track_index) : NULL;
    bool is_blade = request->tip || request->tip_index >= 0;
    const recording_track *tip =
        base && is_blade ? find_track(self, from, request->tip, request->tip_index) : NULL;
    if (!base || (is_blade && !tip))
        return NULL;
    for (const motion *item = self->motions; item; item = item->next)
        if (item->base == base && item->tip == tip)
            return item;
    motion *item = allocate(self, sizeof *item);
    if (!item)
        return NULL;
    *item = (motion){self->motions, base, tip};
    static const playback_frame as_in_file = {.unit = 1, .second = 1};
    if (trajectory_make(from, base, tip, &as_in_file, &item->trajectory, &self->why))
        return self->motions = item;
    free(item->trajectory.samples);
    free(item);
    return NULL;
}

static wake_bool load_recording(void *user, wake_recording_request *request) {
    assets *self = user;
    const motion *item = find_motion(self, request);
    if (!item) {
        request->error = self->why.text;
        return 0;
    }
    request->samples = item->trajectory.samples;
    request->count = (int32_t)item->trajectory.count;
    return 1;
}

const wake_loader *assets_loader(assets *self) {
    self->loader = wake_loader_defaults();
    self->loader.load_texture = load_texture;
    self->loader.load_recording = load_recording;
    self->loader.user = self;
    return &self->loader;
}

// ---- Files that a scene names, but that a run may never open

static wake_bool note_path(assets *self, const char *path, const char **error) {
    if (self->named && strcmp(self->named->path, path) == 0)
        return 1;
    named_file *item = allocate(self, sizeof *item + strlen(path) + 1);
    if (!item) {
        *error = self->why.text;
        return 0;
    }
    item->next = self->named;
    memcpy(item->path, path, strlen(path) + 1);
    self->named = item;
    return 1;
}

static wake_bool note_texture(void *user, wake_texture_request *request) {
    return note_path(user, request->path, &request->error);
}

static wake_bool note_recording(void *user, wake_recording_request *request) {
    return !request->path || note_path(user, request->path, &request->error);
}

wake_status assets_note_textures(assets *self, wake_scene *scene) {
    wake_loader loader = wake_loader_defaults();
    loader.load_texture = note_texture;
    loader.user = self;
    return wake_scene_request_textures(scene, &loader);
}

// Only a new player asks for recordings. It asks before it builds anything, so the paths are noted
// even if it then fails.
bool assets_note_recordings(assets *self, wake_scene *scene, failure *why) {
    wake_scene_settings settings = {sizeof settings};
    wake_scene_get_settings(scene, &settings);
    wake_world *world = wake_world_create(settings.space, NULL);
    if (!world)
        return failure_set(why, "out of memory");
    wake_loader loader = wake_loader_defaults();
    loader.load_recording = note_recording;
    loader.user = self;
    self->why.text[0] = '\0';
    wake_player_destroy(wake_player_create(scene, world, &loader));
    wake_world_destroy(world);
    return !self->why.text[0] || failure_set(why, "%s", self->why.text);
}

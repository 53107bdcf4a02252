// Which show the viewer has open: the gallery, reloading and saving.

#include "gallery.h"

#include "notice.h"
#include "support/embedded.h"
#include "support/terminal.h"

#include <string.h>

#define FIRST_SCENE "neon-orbits"
#define POINTER_SCENE "pointer"

enum { OWN_FILE = -1 };

static int gallery_count(void) {
    int count = 0;
    while (embedded_scenes[count].name)
        count++;
    return count;
}

static int index_of(const char *name) {
    return (int)(embedded_find(embedded_scenes, name) - embedded_scenes);
}

// A --set that suits one scene would match nothing in the next.
static show_options options_at(const viewer *self, int index) {
    const show_options *given = &self->given->show;
    if (index == self->first_index)
        return *given;
    return (show_options){given->kernel, given->fps, .lod_pixels = given->lod_pixels,
                          .vertex_budget = given->vertex_budget};
}

static struct stat stamp_of(const char *path) {
    struct stat stamp;
    return stat(path, &stamp) == 0 ? stamp : (struct stat){0};
}

static bool same_stamp(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

static void set_title(const viewer *self) {
    char title[256];
    (void)snprintf(title, sizeof title, "wakefx: %s", self->shown->name);
    SDL_SetWindowTitle(self->window.handle, title);
}

static void announce(viewer *self) {
    const char *description = self->shown->settings.description;
    set_title(self);
    notice_info(self, "%s%s%s", self->shown->name, *description ? ": " : "", description);
}

bool gallery_read_first(viewer *self, failure *why) {
    const char *input = self->given->input;
    if (input)
        self->watched = stamp_of(input);
    self->shown = input ? show_open(input, &self->given->show, why)
                        : show_open_built_in(FIRST_SCENE, &self->given->show, why);
    if (!self->shown)
        return false;
    self->gallery_index = self->shown->built_in ? index_of(self->shown->name) : OWN_FILE;
    self->first_index = self->gallery_index;
    return true;
}

static bool start_at(viewer *self, show *shown, double time, bool keep_selection, failure *why) {
    return show_start(shown, self->painter.gl, why) && show_run_to(shown, time, why) &&
           inspector_attach(&self->inspector, shown, keep_selection, why);
}

bool gallery_start(viewer *self, failure *why) {
    self->paused = !isnan(self->given->time);
    if (!start_at(self, self->shown, self->paused ? self->given->time : 0, false, why))
        return false;
    announce(self);
    return true;
}

// The open show is replaced only if the next one starts.
static bool replace(viewer *self, show *next, double time, bool keep_selection, failure *why) {
    if (!next || !start_at(self, next, time, keep_selection, why)) {
        show_close(next);
        return false;
    }
    show_close(self->shown);
    self->shown = next;
    self->file_error.text[0] = '\0';
    self->needs_drawing = true;
    return true;
}

static void go_to(viewer *self, int index) {
    failure why;
    show_options wanted = options_at(self, index);
    struct stat stamp = index == OWN_FILE ? stamp_of(self->given->input) : (struct stat){0};
    show *next = index == OWN_FILE ? show_open(self->given->input, &wanted, &why)
                                   : show_open_built_in(embedded_scenes[index].name, &wanted, &why);
    if (!replace(self, next, 0, false, &why)) {
        notice_error(self, &why);
        return;
    }
    self->gallery_index = index;
    self->watched = stamp;
    self->orbit = (orbit){0};
    self->paused = false;
    announce(self);
}

void gallery_move(viewer *self, int direction) {
    int first = self->first_index == OWN_FILE ? OWN_FILE : 0, last = gallery_count() - 1;
    int index = self->gallery_index + direction;
    go_to(self, index < first ? last : index > last ? first : index);
}

void gallery_go_to_pointer_scene(viewer *self) {
    go_to(self, index_of(POINTER_SCENE));
}

// The stamp is taken before the file is read, so a write that is still going on is seen again.
void gallery_watch(viewer *self) {
    const show *shown = self->shown;
    if (shown->built_in)
        return;
    struct stat stamp = stamp_of(shown->name);
    // Editors that save by renaming leave a moment with no file, and a pipe is read only once.
    if (!S_ISREG(stamp.st_mode) || same_stamp(&stamp, &self->watched))
        return;
    self->watched = stamp;
    double time = shown->follows_pointer && !self->paused ? 0 : shown->time;
    show *next = show_open(shown->name, &shown->options, &self->file_error);
    if (replace(self, next, time, true, &self->file_error))
        notice_info(self, "Reloaded %s", self->shown->name);
    else
        terminal_report(self->file_error.text);
    self->needs_drawing = true;
}

void gallery_save(viewer *self) {
    failure why;
    // The file then holds edits that the open scene lacks.
    if (self->file_error.text[0]) {
        failure_set(&why, "Not saved: it would overwrite your edit of %s; fix or undo that first",
                    self->shown->name);
    } else if (show_save(self->shown, &why)) {
        // The file now holds each --set, so a reload must not apply them again.
        self->shown->options.setting_count = 0;
        self->watched = stamp_of(self->shown->name);
        self->inspector.changed = false;
        set_title(self);
        notice_info(self, "Saved %s", self->shown->name);
        return;
    }
    notice_error(self, &why);
}

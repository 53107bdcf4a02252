// Describes a recording, for people and as JSON.

#include "quote.h"

#include <jansson.h>
#include <string.h>

static double start_of(const recording_track *track) {
    return track->samples[0].time;
}

static double end_of(const recording_track *track) {
    return track->samples[track->count - 1].time;
}

static void print_notes(const char *title, const char *notes, FILE *out) {
    if (*notes)
        (void)fprintf(out, "%s:\n", title);
    while (*notes) {
        size_t length = strcspn(notes, "\n");
        (void)fprintf(out, "  %.*s\n", (int)length, notes);
        notes += length + (notes[length] != '\0');
    }
}

static void print_track(const recording_track *track, int axes, FILE *out) {
    (void)fprintf(out, "  %s: %zu sample%s", quote(track->name).text, track->count,
                  plural(track->count));
    if (track->strips > 1)
        (void)fprintf(out, " in %zu strips", track->strips);
    (void)fprintf(out, ", %.7g to %.7g s", start_of(track), end_of(track));
    for (int axis = 0; axis < axes; axis++)
        (void)fprintf(out, ", %c %.9g to %.9g", "xyz"[axis], track -> min[axis],
                      track -> max[axis]);
    (void)fputc('\n', out);
}

void recording_print_text(const recording *rec, FILE *out) {
    size_t samples = 0;
    for (size_t i = 0; i < rec->track_count; i++)
        samples += rec->tracks[i].count;
    (void)fprintf(out, "%s: a recording of %zu track%s, %zu sample%s, %.7g s\n", rec->path,
                  rec->track_count, plural(rec->track_count), samples, plural(samples),
                  rec->duration);
    print_notes("Read", rec->read, out);
    print_notes("Assumed", rec->assumed, out);
    (void)fputs("Tracks:\n", out);
    for (size_t i = 0; i < rec->track_count; i++)
        print_track(&rec->tracks[i], rec->has_z ? 3 : 2, out);
}

bool recording_print_json(const recording *rec, FILE *out, failure *why) {
    json_t *tracks = json_array();
    int failed = 0;
    for (const recording_track *t = rec->tracks; t < rec->tracks + rec->track_count; t++)
        failed |= json_array_append_new(tracks, json_pack("{ss sI sf sf s[fff] s[fff]}", "name",
                                                          t->name, "samples", (json_int_t)t->count,
                                                          "start", start_of(t), "end", end_of(t),
                                                          "min", t->min[0], t->min[1], t->min[2],
                                                          "max", t->max[0], t->max[1], t->max[2]));
    json_t *root = json_pack("{sf so}", "duration", rec->duration, "tracks", tracks);
    bool built = root && !failed;
    if (built) {
        (void)json_dumpf(root, out, JSON_ENSURE_ASCII);
        (void)fputc('\n', out);
    }
    json_decref(root);
    return built || failure_set(why, "%s: out of memory", rec->path);
}

// Sorts each track, finds its breaks and bounds, and checks that the id column makes sense.

#include "tracks.h"

#include <math.h>
#include <stdlib.h>

// A gap of exactly 20 intervals is not a break, even after rounding errors.
#define LONGEST_GAP (20 * (1 + 1e-6))

typedef struct tally {
    size_t samples, sorted_tracks, blank_breaks, gap_breaks, shared_times;
    uint32_t shared_line; ///< of a sample with the time of the one before it
} tally;

static int compare_numbers(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static int compare_samples(const void *a, const void *b) {
    const recording_sample *first = a, *second = b;
    int order = compare_numbers(&first->time, &second->time);
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

static void sort_samples(recording_track *track, tally *counts) {
    for (size_t i = 1; i < track->count; i++)
        if (track->samples[i].time < track->samples[i - 1].time) {
            qsort(track->samples, track->count, sizeof *track->samples, compare_samples);
            counts->sorted_tracks++;
            return;
        }
}

static void drop_missing(recording_track *track, tally *counts) {
    size_t kept = 0;
    bool broken = true;
    for (size_t i = 0; i < track->count; i++) {
        recording_sample sample = track->samples[i];
        sample.starts_strip = broken;
        broken = isnan(sample.position[0]);
        if (broken)
            continue;
        counts->blank_breaks += sample.starts_strip && kept > 0;
        track->samples[kept++] = sample;
    }
    track->count = kept;
    counts->samples += kept;
}

static bool find_interval(recording_track *track, tally *counts) {
    double *intervals = malloc((track->count + 1) * sizeof *intervals);
    if (!intervals)
        return false;
    size_t count = 0;
    for (size_t i = 1; i < track->count; i++) {
        const recording_sample *sample = &track->samples[i], *before = sample - 1;
        const double *p = sample->position, *q = before->position;
        if (sample->time > before->time)
            intervals[count++] = sample->time - before->time;
        else if ((p[0] != q[0] || p[1] != q[1] || p[2] != q[2]) && counts->shared_times++ == 0)
            counts->shared_line = sample->line;
    }
    qsort(intervals, count, sizeof *intervals, compare_numbers);
    track->interval = count ? (intervals[(count - 1) / 2] + intervals[count / 2]) / 2 : 0;
    free(intervals);
    return true;
}

static void break_at_gaps(recording_track *track, tally *counts) {
    for (size_t i = 0; i < track->count; i++) {
        recording_sample *sample = &track->samples[i];
        if (!sample->starts_strip &&
            sample->time - sample[-1].time > LONGEST_GAP * track->interval) {
            sample->starts_strip = true;
            counts->gap_breaks++;
        }
        track->strips += sample->starts_strip;
    }
}

static void drop_empty_tracks(recording *rec, const reader *from) {
    name_list dropped = {""};
    size_t kept = 0;
    for (size_t i = 0; i < rec->track_count; i++) {
        recording_track track = rec->tracks[i];
        if (track.count > 0) {
            rec->tracks[kept++] = track;
            continue;
        }
        name_list_add(&dropped, track.name);
        free(track.name);
        free(track.samples);
    }
    if (kept < rec->track_count)
        reader_note(from->assumed, "tracks with no position are left out: %s", dropped.text);
    rec->track_count = kept;
}

static void measure(recording *rec) {
    double start = INFINITY;
    for (size_t i = 0; i < rec->track_count; i++)
        start = fmin(start, rec->tracks[i].samples[0].time);
    for (recording_track *track = rec->tracks; track < rec->tracks + rec->track_count; track++) {
        for (size_t i = 0; i < track->count; i++) {
            recording_sample *sample = &track->samples[i];
            sample->time -= start;
            for (int axis = 0; axis < 3; axis++) {
                double value = sample->position[axis];
                track->min[axis] = i ? fmin(track->min[axis], value) : value;
                track->max[axis] = i ? fmax(track->max[axis], value) : value;
            }
        }
        rec->duration = fmax(rec->duration, track->samples[track->count - 1].time);
        for (int axis = 0; axis < 3; axis++) {
            bool first = track == rec->tracks;
            rec->min[axis] = first ? track->min[axis] : fmin(rec->min[axis], track->min[axis]);
            rec->max[axis] = first ? track->max[axis] : fmax(rec->max[axis], track->max[axis]);
        }
    }
}

static bool check_ids(const recording *rec, const table *head, const layout *columns,
                      const tally *counts, const reader *from) {
    if (columns->id_chosen || columns->wide)
        return true;
    if (columns->id == NO_COLUMN && *columns->ignored.text && counts->shared_times > 1 &&
        3 * counts->shared_times >= counts->samples)
        return reader_fail(from, counts->shared_line,
                           "is ambiguous: many rows, like this one, repeat a time at another "
                           "position; if one of %s names the track give --columns id=NAME, and if "
                           "it is all one track give --columns id=none",
                           columns->ignored.text);
    if (columns->id != NO_COLUMN && rec->track_count > 2 && counts->samples == rec->track_count &&
        rec->duration > 0)
        return reader_fail(from, head->header_line,
                           "is ambiguous: every row has its own %s, which makes tracks of one "
                           "sample; if it is all one track give --columns id=none, or else name "
                           "the track's column with --columns id=NAME",
                           quote(head->names[columns->id]).text);
    return true;
}

static void note_tally(const tally *counts, const reader *from) {
    if (counts->sorted_tracks)
        reader_note(from->assumed, "rows were out of order, and are sorted by time");
    if (counts->shared_times)
        reader_note(from->assumed,
                    "rows that share a time stay in the file's order (%zu, as on line %u)",
                    counts->shared_times, counts->shared_line);
    if (counts->blank_breaks)
        reader_note(from->assumed, "strips break at blank or NaN positions, in %zu place%s",
                    counts->blank_breaks, plural(counts->blank_breaks));
    if (counts->gap_breaks)
        reader_note(from->assumed,
                    "strips break at gaps of over 20 median intervals, in %zu place%s",
                    counts->gap_breaks, plural(counts->gap_breaks));
}

bool tracks_finish(recording *rec, const table *head, const layout *columns, const reader *from) {
    tally counts = {0};
    for (recording_track *track = rec->tracks; track < rec->tracks + rec->track_count; track++) {
        sort_samples(track, &counts);
        drop_missing(track, &counts);
        if (!find_interval(track, &counts))
            return reader_out_of_memory(from);
        break_at_gaps(track, &counts);
    }
    drop_empty_tracks(rec, from);
    if (rec->track_count == 0)
        return reader_fail(from, 0,
                           "every row's x or y is blank or NaN; fill them in, or name other "
                           "columns with --columns x=NAME,y=NAME");
    measure(rec);
    note_tally(&counts, from);
    if (rec->min[0] == rec->max[0] && rec->min[1] == rec->max[1] && rec->min[2] == rec->max[2])
        reader_note(from->read, "nothing moves, so there is no trail to draw");
    return check_ids(rec, head, columns, &counts, from);
}

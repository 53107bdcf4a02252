// Reads each row's time, id and positions.

#include "rows.h"

#include "numbers.h"
#include "times.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// As seconds since 1970 this is the year 5138; as milliseconds, 1973.
#define LEAST_EPOCH_MILLISECONDS 1e11L
#define HALF_A_DAY 43200

typedef struct row_reader {
    const reader *from;
    const table *head;
    const layout *columns;
    recording *rec;
    cells *row;
    uint32_t line;       ///< where the row begins
    json_t *track_index; ///< by name
    decimal_marks marks;
    const time_unit *unit; ///< NULL if the file names none
    bool in_header;        ///< no row has come since the names
    bool counts_frames;    ///< by the name or the unit of the clock's column
    time_form form;        ///< of the first time
    long double first_time, last_time;
    size_t rows, samples, full_rows, short_rows, blank_z, comments;
} row_reader;

static bool bad_cell(const row_reader *in, int column, const char *cause) {
    return reader_fail(in->from, in->line, "%s in column %s %s",
                       quote(cells_at(in->row, column)).text, quote(in->head->names[column]).text,
                       cause);
}

static bool check_magnitude(const row_reader *in, int column, long double value) {
    return fabsl(value) <= RECORDING_MAX_NUMBER ||
           bad_cell(in, column, "is over the limit of 1e100; correct it, or leave it blank");
}

static bool is_present(const char *cell) {
    return *cell && !number_is_missing(cell);
}

static bool scan_number(row_reader *in, int column, number *value) {
    const char *cell = cells_at(in->row, column);
    if (!number_scan(cell, value))
        return false;
    marks_add(&in->marks, value, cell, in->line);
    return true;
}

// A missing position leaves NaN in x.
static bool read_position(row_reader *in, const position_columns *group, double position[3]) {
    bool missing = false, blank_z = false;
    for (int axis = 0; axis < 3; axis++) {
        int column = group->axis[axis];
        const char *cell = cells_at(in->row, column);
        number value;
        position[axis] = 0;
        if (axis == 2 && !*cell) {
            blank_z = column != NO_COLUMN;
        } else if (scan_number(in, column, &value)) {
            position[axis] = strtod(value.plain, NULL);
            if (!check_magnitude(in, column, position[axis]))
                return false;
        } else if (!is_present(cell)) {
            missing = true;
        } else {
            return bad_cell(in, column,
                            "is not a number; correct it, leave it blank to break the strip, or "
                            "start the line with # to skip it");
        }
    }
    in->blank_z += blank_z && !missing;
    if (missing)
        position[0] = NAN;
    return true;
}

static bool scan_dated_time(row_reader *in, int column, long double *time, time_form *form) {
    *form = time_scan(cells_at(in->row, column), time);
    if (*form == TIME_INVALID)
        return bad_cell(in, column,
                        "is not a time; write a number, h:mm:ss, or ISO 8601 as in "
                        "2024-03-31T14:05:09.25Z, or name another column with --columns t=NAME");
    int date = in->columns->date;
    if (*form != TIME_CLOCK || date == NO_COLUMN)
        return true;
    long double day;
    *form = time_scan(cells_at(in->row, date), &day);
    *time += day;
    return *form >= TIME_LOCAL ||
           bad_cell(in, date, "is not a date in ISO 8601; write the year first, as in 2024-03-31");
}

static bool check_time(const row_reader *in, int column, long double time, time_form form) {
    if (form != in->form)
        return bad_cell(in, column,
                        "is not written like the first time; write all as numbers, or all as dates "
                        "with a zone, or all without");
    if (form == TIME_CLOCK && in->last_time - time > HALF_A_DAY && in->last_time < 2 * HALF_A_DAY)
        return bad_cell(in, column,
                        "is ambiguous: it may be earlier than the row above, or past midnight; add "
                        "a date column, or sort the rows");
    if (form == TIME_NUMBER && column == in->columns->time && !in->unit &&
        fabsl(time) >= LEAST_EPOCH_MILLISECONDS)
        return bad_cell(in, column,
                        "is ambiguous: it is too large for seconds since 1970; end the column's "
                        "name with _s, _ms, _us or _ns, or read milliseconds with --columns "
                        "frame=NAME --rate 1000");
    return true;
}

static bool read_time(row_reader *in, int column, double *seconds) {
    double rate = in->counts_frames ? in->from->options->rate : 0;
    long double time = 0;
    time_form form = TIME_NUMBER;
    number value;
    if (scan_number(in, column, &value))
        time = strtold(value.plain, NULL);
    else if (in->counts_frames)
        return bad_cell(in, column,
                        "is not a frame number; correct it, or name another column with --columns "
                        "frame=NAME");
    else if (!scan_dated_time(in, column, &time, &form))
        return false;
    if (!in->form) {
        in->form = form;
        in->first_time = in->last_time = time;
    }
    if (!check_magnitude(in, column, time) || !check_time(in, column, time, form))
        return false;
    in->last_time = time;
    time -= in->first_time;
    *seconds = (double)(rate > 0                          ? time / rate
                        : form == TIME_NUMBER && in->unit ? time * in->unit->seconds
                                                          : time);
    return true;
}

// Arrays double, so one is full when its count is a power of two.
static bool is_full(size_t count) {
    return (count & (count - 1)) == 0;
}

static bool check_name(const row_reader *in, const char *name) {
    if (strlen(name) > RECORDING_MAX_NAME)
        return reader_fail(in->from, in->line,
                           "the name %s is over the limit of %d bytes; shorten it",
                           quote(name).text, RECORDING_MAX_NAME);
    json_t *as_text = json_string(name);
    bool valid = as_text != NULL;
    json_decref(as_text);
    return valid || reader_fail(in->from, in->line,
                                "the name %s is not UTF-8 text; save the table as CSV in UTF-8",
                                quote(name).text);
}

static bool add_track(row_reader *in, const char *name) {
    recording *rec = in->rec;
    if (rec->track_count == RECORDING_MAX_TRACKS)
        return reader_fail(in->from, in->line,
                           "is over the limit of %d tracks; if the id column only counts rows, "
                           "give --columns id=none",
                           RECORDING_MAX_TRACKS);
    if (!check_name(in, name))
        return false;
    if (is_full(rec->track_count)) {
        recording_track *tracks = realloc(rec->tracks, (2 * rec->track_count + 1) * sizeof *tracks);
        if (!tracks)
            return reader_out_of_memory(in->from);
        rec->tracks = tracks;
    }
    json_t *index = json_integer((json_int_t)rec->track_count);
    char *kept = strdup(name);
    rec->tracks[rec->track_count++] = (recording_track){.name = kept};
    return (json_object_set_new(in->track_index, name, index) == 0 && kept) ||
           reader_out_of_memory(in->from);
}

static bool find_track(row_reader *in, size_t *track) {
    const char *name = cells_at(in->row, in->columns->id);
    if (!*name)
        return bad_cell(in, in->columns->id,
                        "names no track; fill it in, or ignore the column with --columns id=none");
    json_t *known = json_object_get(in->track_index, name);
    *track = known ? (size_t)json_integer_value(known) : in->rec->track_count;
    return known || add_track(in, name);
}

static bool add_sample(row_reader *in, recording_track *track, recording_sample sample) {
    if (++in->samples > RECORDING_MAX_SAMPLES || track->count == RECORDING_MAX_TRACK_SAMPLES)
        return reader_fail(in->from, in->line,
                           "is over the limit of %d samples in a track, or %d in all; split or "
                           "thin the file",
                           RECORDING_MAX_TRACK_SAMPLES, RECORDING_MAX_SAMPLES);
    if (is_full(track->count)) {
        recording_sample *grown = realloc(track->samples, (2 * track->count + 1) * sizeof *grown);
        if (!grown)
            return reader_out_of_memory(in->from);
        track->samples = grown;
    }
    track->samples[track->count++] = sample;
    return true;
}

static bool any_position(const row_reader *in, bool (*is)(const char *cell)) {
    const positions *tracks = &in->columns->tracks;
    for (size_t i = 0; i < tracks->count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (is(cells_at(in->row, tracks->at[i].axis[axis])))
                return true;
    return false;
}

static int clock_column(const row_reader *in) {
    return in->columns->time != NO_COLUMN ? in->columns->time : in->columns->frame;
}

static bool read_samples(row_reader *in) {
    const layout *columns = in->columns;
    int clock = clock_column(in);
    bool lacks_time_or_id = (clock != NO_COLUMN && !is_present(cells_at(in->row, clock))) ||
                            (columns->id != NO_COLUMN && !*cells_at(in->row, columns->id));
    if (lacks_time_or_id && !any_position(in, is_present))
        return true;
    recording_sample sample = {.line = in->line};
    size_t first = 0;
    if ((clock != NO_COLUMN && !read_time(in, clock, &sample.time)) ||
        (columns->id != NO_COLUMN && !find_track(in, &first)))
        return false;
    for (size_t i = 0; i < columns->tracks.count; i++) {
        recording_track *track = &in->rec->tracks[first + i];
        if (clock == NO_COLUMN)
            sample.time = (double)track->count / in->from->options->rate;
        if (!read_position(in, &columns->tracks.at[i], sample.position) ||
            !add_sample(in, track, sample))
            return false;
    }
    in->rows++;
    in->in_header = false;
    return true;
}

static bool repeats_header(const row_reader *in) {
    for (size_t i = 0; i < in->head->width; i++)
        if (strcmp(cells_at(in->row, (int)i), in->head->written[i]) != 0)
            return false;
    return in->head->header_line != 0;
}

// A row just below the names is part of the header if it has words in place of numbers, like units.
static bool continues_header(row_reader *in) {
    const char *time = cells_at(in->row, clock_column(in));
    if (!in->in_header || time_or_number(time) || any_position(in, time_or_number))
        return false;
    words unit = words_of(time);
    if (unit.count == 1 && time_unit_in(time))
        in->unit = time_unit_in(time);
    else if (!any_position(in, is_present))
        return false;
    in->counts_frames |= unit.count == 1 && words_in(&unit, "frame frames");
    reader_note(in->from->read, "line %u: units, or more of the header", in->line);
    return true;
}

static bool check_width(row_reader *in) {
    size_t width = in->head->width, filled = cells_filled(in->row);
    in->short_rows += in->row->count < width;
    in->full_rows += in->row->count >= width;
    if (filled <= width || *in->row->cell[width] == '#')
        return true;
    return reader_fail(in->from, in->line, "has %zu cells where the %s has %zu; %s", filled,
                       in->head->header_line ? "header" : "first row", width,
                       in->head->delimiter == ','
                           ? "quote cells that hold commas, or separate them with semicolons"
                           : "name every column, and quote cells that hold the delimiter");
}

static bool read_row(row_reader *in, lines *source, text_line line) {
    cells *row = in->row;
    in->line = line.number;
    cells_split(row, line, in->head->delimiter);
    while (!row->complete && !row->out_of_memory)
        if (!lines_next(source, &line, in->from) || !cells_continue(row, line))
            return !source->failed &&
                   reader_fail(in->from, in->line,
                               "a quote opens here and does not close; close it or remove it");
    if (!cells_check(row, in->line, in->from))
        return false;
    size_t filled = cells_filled(row);
    // A spreadsheet puts quotes round a comment that holds the delimiter.
    bool comment = filled == 1 && *row->cell[0] == '#';
    in->comments += comment;
    bool names = repeats_header(in);
    in->in_header |= names;
    if (filled == 0 || comment || names || continues_header(in))
        return true;
    return check_width(in) && read_samples(in);
}

static void note_time(const row_reader *in) {
    const reader *from = in->from;
    double rate = from->options->rate;
    if (clock_column(in) == NO_COLUMN) {
        reader_note(from->read, "time: each track's rows, at %g a second", rate);
        return;
    }
    quoted name = quote(in->head->names[clock_column(in)]);
    if (in->counts_frames) {
        reader_note(from->read, "time: %s, as frames at %g a second", name.text,
                    rate > 0 ? rate : 1);
        if (rate == 0)
            reader_note(from->assumed, "a frame lasts a second; give the true rate with --rate HZ");
        return;
    }
    const char *as = in->form == TIME_NUMBER  ? (in->unit ? in->unit->name : "seconds")
                     : in->form == TIME_CLOCK ? "h:mm:ss"
                                              : "ISO 8601";
    reader_note(from->read, "time: %s, in %s", name.text, as);
    if (in->form == TIME_NUMBER && !in->unit)
        reader_note(from->assumed, "%s is in seconds, as it names no unit", name.text);
    if (in->form == TIME_LOCAL)
        reader_note(from->assumed, "the times name no zone, so the clocks are taken not to change");
    if (rate > 0)
        reader_note(from->assumed, "--rate is not used, as the file has times (for frames, give "
                                   "--columns frame=NAME)");
}

static void note_rows(const row_reader *in) {
    const reader *from = in->from;
    note_time(in);
    reader_note(from->read, "%zu row%s", in->rows, plural(in->rows));
    if (in->comments)
        reader_note(from->read, "%zu comment%s among the rows, skipped", in->comments,
                    plural(in->comments));
    if (in->short_rows)
        reader_note(from->assumed, "cells missing from the end of %zu row%s are blank",
                    in->short_rows, plural(in->short_rows));
    if (in->blank_z)
        reader_note(from->assumed, "z is 0 in %zu sample%s where it is blank", in->blank_z,
                    plural(in->blank_z));
}

bool rows_read(lines *source, cells *row, const table *head, const layout *columns, recording *rec,
               const reader *from) {
    row_reader in = {from, head, columns, rec, row, head->header_line, json_object()};
    in.in_header = head->header_line != 0;
    in.counts_frames = columns->frame != NO_COLUMN;
    if (columns->time != NO_COLUMN)
        in.unit = time_unit_in(head->names[columns->time]);
    bool ok = true;
    for (size_t i = 0; ok && columns->id == NO_COLUMN && i < columns->tracks.count; i++)
        ok = add_track(&in, columns->wide ? columns->tracks.at[i].stem : "track");
    text_line line;
    while (ok && lines_next(source, &line, from)) {
        if (line.number < head->first_line)
            continue;
        if (line_is_comment(line))
            in.comments++;
        else
            ok = read_row(&in, source, line);
    }
    json_decref(in.track_index);
    if (!ok || source->failed)
        return false;
    if (in.rows == 0)
        return reader_fail(from, head->header_line,
                           "no rows follow the header%s; add a row of numbers for each sample",
                           in.comments ? ", only comments (quote an id that starts with #)" : "");
    // With spaces as the delimiter, nothing shows which cell is missing.
    if (head->delimiter == ' ' && in.full_rows == 0)
        return reader_fail(from, head->header_line,
                           "is ambiguous: the header has %zu names, and no row has as many cells; "
                           "put quotes round a name that holds a space",
                           head->width);
    note_rows(&in);
    return marks_check(&in.marks, head->delimiter, from);
}

// Reads a recording stage by stage: header, columns, rows, tracks.

#include "load.h"

#include "header.h"
#include "rows.h"
#include "tracks.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_RATE 1e-12
#define GREATEST_RATE 1e15

static void note_table(const table *head, const reader *from) {
    const char *delimiter = head->delimiter == ','    ? "commas"
                            : head->delimiter == ';'  ? "semicolons"
                            : head->delimiter == '\t' ? "tabs"
                                                      : "spaces";
    if (head->header_line)
        reader_note(from->read, "header on line %u; cells separated by %s", head->header_line,
                    delimiter);
    else
        reader_note(from->read, "no header, rows from line %u; cells separated by %s",
                    head->first_line, delimiter);
}

static void note_columns(const table *head, const layout *columns, const recording *rec,
                         const reader *from) {
    name_list used = {""};
    for (size_t i = 0; i < columns->tracks.count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (columns->tracks.at[i].axis[axis] != NO_COLUMN)
                name_list_add(&used, head->names[columns->tracks.at[i].axis[axis]]);
    reader_note(from->read, "positions (%s form): %s", columns->wide ? "wide" : "long", used.text);
    if (columns->id != NO_COLUMN)
        reader_note(from->read, "tracks: by %s", quote(head->names[columns->id]).text);
    else if (!columns->wide)
        reader_note(from->assumed, "all rows are one track, as no column is an id");
    if (!rec->has_z)
        reader_note(from->assumed, "z is 0, as no column gives it");
    if (*columns->ignored.text)
        reader_note(from->assumed, "columns ignored: %s", columns->ignored.text);
}

static bool read_table(FILE *stream, const choices *chosen, recording *rec, const reader *from) {
    lines source = {0};
    cells row;
    table head = {0};
    layout columns = {0};
    bool ok = (cells_open(&row) || reader_out_of_memory(from)) &&
              lines_open(&source, stream, from) &&
              header_find(&source, &row, chosen, &head, from) &&
              columns_map(&head, chosen, &columns, from);
    if (ok) {
        for (size_t i = 0; i < columns.tracks.count; i++)
            rec->has_z |= columns.tracks.at[i].axis[2] != NO_COLUMN;
        note_table(&head, from);
        note_columns(&head, &columns, rec, from);
        ok = rows_read(&source, &row, &head, &columns, rec, from) &&
             tracks_finish(rec, &head, &columns, from);
    }
    positions_free(&columns.tracks);
    table_free(&head);
    lines_close(&source);
    cells_close(&row);
    return ok;
}

static bool read_with_notes(FILE *stream, const choices *chosen, recording *rec, reader *from) {
    size_t read_size, assumed_size;
    rec->path = strdup(from->path);
    from->read = open_memstream(&rec->read, &read_size);
    from->assumed = open_memstream(&rec->assumed, &assumed_size);
    bool ok = rec->path && from->read && from->assumed ? read_table(stream, chosen, rec, from)
                                                       : reader_out_of_memory(from);
    if (from->read)
        (void)fclose(from->read);
    if (from->assumed)
        (void)fclose(from->assumed);
    return ok && ((rec->read && rec->assumed) || reader_out_of_memory(from));
}

recording *recording_read(FILE *stream, const char *path, const recording_options *options,
                          failure *why) {
    reader from = {path, options, why};
    if (options->rate != 0 && !(options->rate >= LEAST_RATE && options->rate <= GREATEST_RATE)) {
        failure_usage(why, "--rate is from %g to %g a second", LEAST_RATE, GREATEST_RATE);
        return NULL;
    }
    choices chosen;
    recording *rec = calloc(1, sizeof *rec);
    bool ok = choices_parse(options->columns, &chosen, why) &&
              (rec ? read_with_notes(stream, &chosen, rec, &from) : reader_out_of_memory(&from));
    free(chosen.text);
    if (ok)
        return rec;
    recording_free(rec);
    return NULL;
}

recording *recording_load(const char *path, const recording_options *options, failure *why) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        failure_set(why, "%s: cannot open: %s; check the path", path, strerror(errno));
        return NULL;
    }
    recording *rec = recording_read(stream, path, options, why);
    (void)fclose(stream);
    return rec;
}

// Collects the cells that libcsv hands over.

#include "cells.h"

#include <stdlib.h>
#include <string.h>

bool cells_open(cells *row) {
    *row = (cells){.cell = malloc(RECORDING_MAX_COLUMNS * sizeof *row->cell),
                   .text = malloc(RECORDING_MAX_LINE + RECORDING_MAX_COLUMNS + 1),
                   .complete = true};
    csv_init(&row->parser, CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
    csv_set_blk_size(&row->parser, 65536);
    return row->cell && row->text;
}

void cells_close(cells *row) {
    csv_free(&row->parser);
    free(row->cell);
    free(row->text);
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static void keep_cell(void *bytes, size_t length, void *user) {
    cells *row = user;
    if (!bytes && row->delimiter == ' ')
        return;
    if (row->count == RECORDING_MAX_COLUMNS) {
        row->too_many = true;
        return;
    }
    const char *start = bytes ? bytes : "", *end = start + length;
    while (start < end && is_blank(*start))
        start++;
    while (end > start && is_blank(end[-1]))
        end--;
    length = (size_t)(end - start);
    char *kept = row->text + row->used;
    memcpy(kept, start, length);
    kept[length] = '\0';
    row->cell[row->count++] = kept;
    row->used += length + 1;
}

static void end_row(int ending, void *user) {
    (void)ending;
    ((cells *)user)->complete = true;
}

static void feed(cells *row, const char *text, size_t length) {
    if (csv_parse(&row->parser, text, length, keep_cell, end_row, row) != length)
        row->out_of_memory = true;
}

bool cells_continue(cells *row, text_line line) {
    if (row->bytes + line.length > RECORDING_MAX_LINE)
        return false;
    row->bytes += line.length + 1;
    const char *at = line.text, *end = at + line.length, *tab;
    while (row->delimiter == ' ' && (tab = memchr(at, '\t', (size_t)(end - at)))) {
        feed(row, at, (size_t)(tab - at));
        feed(row, " ", 1);
        at = tab + 1;
    }
    feed(row, at, (size_t)(end - at));
    feed(row, "\n", 1);
    return true;
}

void cells_split(cells *row, text_line line, char delimiter) {
    if (!row->complete)
        csv_fini(&row->parser, NULL, NULL, NULL);
    csv_set_delim(&row->parser, (unsigned char)delimiter);
    row->delimiter = delimiter;
    row->count = row->used = row->bytes = 0;
    row->complete = row->too_many = false;
    cells_continue(row, line);
}

const char *cells_at(const cells *row, int column) {
    return column >= 0 && (size_t)column < row->count ? row->cell[column] : "";
}

size_t cells_filled(const cells *row) {
    size_t count = row->count;
    while (count > 0 && !*row->cell[count - 1])
        count--;
    return count;
}

bool cells_check(const cells *row, uint32_t line, const reader *from) {
    if (row->out_of_memory)
        return reader_out_of_memory(from);
    return !row->too_many ||
           reader_fail(from, line,
                       "is over the limit of %d columns; write a row for each sample, with an id "
                       "column",
                       RECORDING_MAX_COLUMNS);
}

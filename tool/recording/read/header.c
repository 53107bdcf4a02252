// The header is the line above the numbers that best names an x and a y.

#include "header.h"

#include "times.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// In the order tried, from the least likely to be inside a cell: "1,5;2,5" splits at its semicolon.
static const char delimiters[] = "\t;, ";

enum { MAX_CANDIDATES = 16, MAX_ROWS_ABOVE_HEADER = 100, MAX_LABEL_ROWS = 4 };
enum { FITS_ROW = 2 }; // a header scores 2 if it fits the first row, and 1 if it is not a comment

typedef struct split_line {
    text_line line; ///< its number is 0 for none
    char delimiter;
    size_t width;
    bool comment;
} split_line;

typedef struct scan {
    cells *row;
    split_line candidates[MAX_CANDIDATES]; ///< the latest lines that name an x and a y
    size_t candidate_count;
    split_line first_row;  ///< the first row of numbers below the candidates
    split_line block;      ///< the first row of a block of numbers that looks like a table
    text_line above_block; ///< the text just above it
    bool block_confirmed, empty;
} scan;

static size_t count_numbers(const cells *row) {
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += time_or_number(row->cell[i]);
    return count;
}

static split_line as_numbers(cells *row, text_line line) {
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        cells_split(row, line, *delimiter);
        if (count_numbers(row) >= 2)
            return (split_line){line, *delimiter, row->count, false};
    }
    return (split_line){{NULL, 0, 0}};
}

static text_line skip(text_line line, const char *characters) {
    while (line.length > 0 && strchr(characters, *line.text)) {
        line.text++;
        line.length--;
    }
    return line;
}

// "# columns: t x y" becomes "t x y". Other languages start the same line with % or //.
static text_line uncommented(text_line line) {
    if (line_trimmed(line).length == 0 || !strchr("#%/", *line_trimmed(line).text))
        return line;
    line = skip(line_trimmed(line), "#%/ ");
    size_t label = strcspn(line.text, ":\t;, \r\n");
    if (label + 1 < line.length && strncmp(line.text + label, ": ", 2) == 0)
        line = (text_line){line.text + label + 2, line.length - label - 2, line.number};
    return line;
}

// With spaces as the delimiter, "x (m)" is still one name.
static void split_names(cells *row, text_line line, char delimiter) {
    cells_split(row, uncommented(line), delimiter);
    size_t kept = 0;
    for (size_t i = 0; i < row->count; i++) {
        if (delimiter == ' ' && kept > 0 && *row->cell[i] && strchr("([", *row->cell[i]))
            row->cell[i][-1] = ' ';
        else
            row->cell[kept++] = row->cell[i];
    }
    row->count = kept;
}

static split_line as_header(cells *row, text_line line, const choices *chosen) {
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        split_names(row, line, *delimiter);
        if (row->too_many || columns_have_positions(row->cell, row->count, chosen))
            return (split_line){line, *delimiter, row->count, line_is_comment(line)};
    }
    return (split_line){{NULL, 0, 0}};
}

// A title may hold two numbers too. So a block is confirmed only by a second row of the same shape.
static void follow_block(scan *state, split_line numbers, text_line last_text) {
    if (state->block_confirmed)
        return;
    state->block_confirmed =
        state->block.delimiter == numbers.delimiter && state->block.width == numbers.width;
    if (!state->block_confirmed) {
        state->block = numbers;
        state->above_block = last_text;
    }
}

static void find_stated_rate(text_line line, table *out) {
    char text[120];
    (void)snprintf(text, sizeof text, "%.*s", (int)line.length, line.text);
    words parts = words_of(text);
    double rate = strtod(text + strcspn(text, "0123456789"), NULL);
    if (words_in(&parts, "framerate fps rate hz frequency") > 0 && rate > 0 && isfinite(rate)) {
        out->rate_line = line.number;
        out->stated_rate = rate;
    }
}

// Tabs may be there only to align columns, and a header in a comment may use another delimiter.
// Returns whether the header then has as many cells as the row.
static bool fit_to_row(cells *row, split_line *header, split_line first, char *delimiter) {
    bool is_certain = !header->comment && strchr(";,", header->delimiter);
    *delimiter = is_certain || !first.line.number ? header->delimiter : first.delimiter;
    if (!first.line.number)
        return false;
    for (int pass = 0; pass < (is_certain ? 1 : 2); pass++) {
        char row_delimiter = pass && *delimiter == '\t' ? ' ' : *delimiter;
        char header_delimiter = pass && header->delimiter == '\t' ? ' ' : header->delimiter;
        cells_split(row, first.line, row_delimiter);
        size_t least = cells_filled(row), most = row->count;
        split_names(row, header->line, header_delimiter);
        if (row->count >= least && cells_filled(row) <= most) {
            *delimiter = row_delimiter;
            header->delimiter = header_delimiter;
            return true;
        }
    }
    return false;
}

// Returns the best candidate's score, or -1. In a tie, the one nearest to the rows wins.
static int choose_header(scan *state, split_line *best, char *delimiter) {
    int best_score = -1;
    size_t count = state->candidate_count;
    for (size_t i = count > MAX_CANDIDATES ? count - MAX_CANDIDATES : 0; i < count; i++) {
        split_line header = state->candidates[i % MAX_CANDIDATES];
        char row_delimiter;
        int score = FITS_ROW * fit_to_row(state->row, &header, state->first_row, &row_delimiter) +
                    !header.comment;
        if (score >= best_score) {
            best_score = score;
            *best = header;
            *delimiter = row_delimiter;
        }
    }
    return best_score;
}

static void scan_lines(lines ahead, const choices *chosen, scan *state, table *out) {
    text_line line, last_text = {NULL, 0, 0};
    size_t rows = 0;
    while (rows < MAX_ROWS_ABOVE_HEADER && lines_next_buffered(&ahead, &line)) {
        if (skip(line, delimiters).length == 0)
            continue;
        state->empty = false;
        split_line numbers = as_numbers(state->row, line);
        // A header may hold numbers too: "t,car 1 x,car 1 y" split at its spaces.
        bool is_row = numbers.line.number && !line_is_comment(line) &&
                      (numbers.delimiter != ' ' || state->candidate_count > 0 ||
                       2 * count_numbers(state->row) > numbers.width);
        if (is_row) {
            rows++;
            follow_block(state, numbers, last_text);
            // Under a title that mentions x and y, these may be settings, with the header to come.
            if (state->candidate_count > 0 && !state->first_row.line.number) {
                split_line header;
                state->first_row = numbers;
                if (choose_header(state, &header, &out->delimiter) >= FITS_ROW)
                    return;
            }
            continue;
        }
        last_text = line;
        find_stated_rate(line, out);
        split_line header = as_header(state->row, line, chosen);
        if (header.line.number) {
            state->candidates[state->candidate_count++ % MAX_CANDIDATES] = header;
            state->first_row.line.number = 0;
        }
    }
}

static bool copy_names(const cells *row, bool numbered, table *out, const reader *from) {
    out->names = calloc(row->count + 1, sizeof *out->names);
    out->written = calloc(row->count + 1, sizeof *out->written);
    if (!out->names || !out->written)
        return reader_out_of_memory(from);
    out->width = row->count;
    for (size_t i = 0; i < out->width; i++) {
        char number_text[24];
        (void)snprintf(number_text, sizeof number_text, "%zu", i + 1);
        const char *name = numbered ? number_text : row->cell[i];
        out->names[i] = strdup(name);
        out->written[i] = strdup(name);
        if (!out->names[i] || !out->written[i])
            return reader_out_of_memory(from);
    }
    return true;
}

static bool use_header(cells *row, split_line header, table *out, const reader *from) {
    split_names(row, header.line, header.delimiter);
    out->header_line = header.line.number;
    out->first_line = header.line.number + 1;
    return cells_check(row, out->header_line, from) && copy_names(row, false, out, from);
}

static text_line line_above(lines ahead, uint32_t number) {
    text_line line, above = {NULL, 0, 0};
    while (lines_next_buffered(&ahead, &line) && line.number < number)
        if (skip(line, delimiters).length > 0)
            above = line;
    return above;
}

static bool repeats(char *const *texts, size_t count, size_t at) {
    for (size_t i = 0; *texts[at] && i < count; i++)
        if (i != at && strcasecmp(texts[i], texts[at]) == 0)
            return true;
    return false;
}

// Leaves in each cell the label for a repeated name, or "". A label spans the blanks to its right.
// False for a title, whose cells do not divide those columns into groups.
static bool find_labels(cells *row, const table *head) {
    char *label = "", *first = NULL;
    bool differ = false;
    for (size_t i = 0; i < head->width; i++) {
        label = *cells_at(row, (int)i) ? row->cell[i] : label;
        row->cell[i] = repeats(head->names, head->width, i) ? label : "";
        first = first || !*row->cell[i] ? first : label;
        differ |= *row->cell[i] && strcasecmp(first, label) != 0;
    }
    for (size_t i = 0; differ && i < head->width; i++)
        differ = !*row->cell[i] || repeats(row->cell, head->width, i);
    return differ;
}

// Names that repeat are told apart by the rows above them: "x" under "nose" becomes "nose_x".
static bool stack_labels(const lines *source, cells *row, split_line header, table *out,
                         const reader *from) {
    text_line line = line_above(*source, header.line.number);
    for (int n = 0; n < MAX_LABEL_ROWS && line.number;
         n++, line = line_above(*source, line.number)) {
        split_names(row, line, header.delimiter);
        bool labelled = find_labels(row, out);
        for (size_t i = 0; labelled && i < out->width; i++) {
            char *name = malloc(strlen(row->cell[i]) + strlen(out->names[i]) + 2);
            if (!name)
                return reader_out_of_memory(from);
            (void)sprintf(name, "%s%s%s", row->cell[i], *row->cell[i] ? "_" : "", out->names[i]);
            free(out->names[i]);
            out->names[i] = name;
        }
    }
    return true;
}

// Such a choice means the first column of that name, so the names must stay as the file has them.
static bool chooses_repeated_name(const choices *chosen, const table *head) {
    for (role each = ROLE_X; each < ROLE_COUNT; each++)
        for (size_t i = 0; choice_is_column(chosen->of[each]) && i < head->width; i++)
            if (strcasecmp(head->names[i], chosen->of[each]) == 0 &&
                repeats(head->names, head->width, i))
                return true;
    return false;
}

// With no line naming an x and a y, the text above the numbers is their header if it fits them.
static bool use_block(scan *state, table *out, const reader *from) {
    if (!state->block.line.number)
        return reader_fail(from, 0,
                           "%s; a recording is a table with a header such as t,x,y,z and a row of "
                           "numbers for each sample",
                           state->empty ? "is empty" : "holds no table of positions");
    split_line header = {state->above_block, state->block.delimiter, 0, true};
    if (header.line.number && fit_to_row(state->row, &header, state->block, &out->delimiter))
        return use_header(state->row, header, out, from);
    out->delimiter = state->block.delimiter;
    out->first_line = state->block.line.number;
    cells_split(state->row, state->block.line, out->delimiter);
    return cells_check(state->row, out->first_line, from) &&
           copy_names(state->row, true, out, from);
}

bool header_find(const lines *source, cells *row, const choices *chosen, table *out,
                 const reader *from) {
    *out = (table){0};
    scan state = {.row = row, .empty = true};
    // Column numbers fit any line, so they cannot help to find the header.
    choices named = *chosen;
    if (named.of[ROLE_X] && named.of[ROLE_X][strspn(named.of[ROLE_X], "0123456789")] == '\0')
        named.of[ROLE_X] = NULL;
    scan_lines(*source, &named, &state, out);
    split_line header = {{NULL, 0, 0}};
    int score = choose_header(&state, &header, &out->delimiter);
    bool by_number = named.of[ROLE_X] != chosen->of[ROLE_X];
    if (score < 0 || (score < FITS_ROW && by_number && state.block.line.number))
        return use_block(&state, out, from);
    return use_header(row, header, out, from) &&
           (chooses_repeated_name(chosen, out) || stack_labels(source, row, header, out, from));
}

void table_free(table *head) {
    for (size_t i = 0; i < head->width; i++) {
        free(head->names[i]);
        free(head->written[i]);
    }
    free(head->names);
    free(head->written);
}

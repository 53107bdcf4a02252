// The header is the line above the numbers that best names an x and a y.

#include "header.h"

#include "times.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Least likely to be part of a cell first: "1,5;2,5" splits at its semicolon.
static const char delimiters[] = "\t;, ";

enum { MAX_CANDIDATES = 16, MAX_ROWS_ABOVE_HEADER = 100, MAX_LABEL_ROWS = 4 };
enum { FITS_ROW = 2 }; // in a header's score, where not being a comment counts 1

typedef struct split_line {
    text_line line; ///< its number is 0 for none
    char delimiter;
    size_t width;
    bool comment;
} split_line;

typedef struct survey {
    cells *row;
    split_line candidates[MAX_CANDIDATES]; ///< the latest lines that name an x and a y
    size_t candidate_count;
    split_line first_row; ///< of numbers, below the candidates
    split_line run;       ///< the first of the rows of numbers that look like a table
    text_line above_run;  ///< the text just above it
    bool run_settled, empty;
} survey;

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

// Between spaces, "x (m)" is still one name.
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

// A title may hold two numbers as well, but the next line is not then of the same shape.
static void follow_run(survey *seen, split_line numbers, text_line last_text) {
    if (seen->run_settled)
        return;
    seen->run_settled =
        seen->run.delimiter == numbers.delimiter && seen->run.width == numbers.width;
    if (!seen->run_settled) {
        seen->run = numbers;
        seen->above_run = last_text;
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

// Tabs and spaces may line columns up rather than part them, and a comment may use any delimiter.
// Returns whether the header then has as many cells as the row.
static bool fit_to_row(cells *row, split_line *header, split_line first, char *delimiter) {
    bool firm = !header->comment && strchr(";,", header->delimiter);
    *delimiter = firm || !first.line.number ? header->delimiter : first.delimiter;
    if (!first.line.number)
        return false;
    for (int pass = 0; pass < (firm ? 1 : 2); pass++) {
        char of_rows = pass && *delimiter == '\t' ? ' ' : *delimiter;
        char of_header = pass && header->delimiter == '\t' ? ' ' : header->delimiter;
        cells_split(row, first.line, of_rows);
        size_t least = cells_filled(row), most = row->count;
        split_names(row, header->line, of_header);
        if (row->count >= least && cells_filled(row) <= most) {
            *delimiter = of_rows;
            header->delimiter = of_header;
            return true;
        }
    }
    return false;
}

// Returns the best candidate's score, or -1. Of equals, the one nearest to the rows wins.
static int choose_header(survey *seen, split_line *best, char *delimiter) {
    int best_score = -1;
    size_t count = seen->candidate_count;
    for (size_t i = count > MAX_CANDIDATES ? count - MAX_CANDIDATES : 0; i < count; i++) {
        split_line header = seen->candidates[i % MAX_CANDIDATES];
        char of_rows;
        int score =
            FITS_ROW * fit_to_row(seen->row, &header, seen->first_row, &of_rows) + !header.comment;
        if (score >= best_score) {
            best_score = score;
            *best = header;
            *delimiter = of_rows;
        }
    }
    return best_score;
}

static void look_over(lines ahead, const choices *chosen, survey *seen, table *out) {
    text_line line, last_text = {NULL, 0, 0};
    size_t rows = 0;
    while (rows < MAX_ROWS_ABOVE_HEADER && lines_next_buffered(&ahead, &line)) {
        if (skip(line, delimiters).length == 0)
            continue;
        seen->empty = false;
        split_line numbers = as_numbers(seen->row, line);
        // A header may hold numbers too: "t,car 1 x,car 1 y" split at its spaces.
        bool is_row = numbers.line.number && !line_is_comment(line) &&
                      (numbers.delimiter != ' ' || seen->candidate_count > 0 ||
                       2 * count_numbers(seen->row) > numbers.width);
        if (is_row) {
            rows++;
            follow_run(seen, numbers, last_text);
            // Under a title that mentions x and y, these may be settings, with the header to come.
            if (seen->candidate_count > 0 && !seen->first_row.line.number) {
                split_line header;
                seen->first_row = numbers;
                if (choose_header(seen, &header, &out->delimiter) >= FITS_ROW)
                    return;
            }
            continue;
        }
        last_text = line;
        find_stated_rate(line, out);
        split_line header = as_header(seen->row, line, chosen);
        if (header.line.number) {
            seen->candidates[seen->candidate_count++ % MAX_CANDIDATES] = header;
            seen->first_row.line.number = 0;
        }
    }
}

static bool keep_names(const cells *row, bool numbered, table *out, const reader *from) {
    out->names = calloc(row->count + 1, sizeof *out->names);
    for (; out->names && out->width < row->count; out->width++) {
        char number_text[24];
        (void)snprintf(number_text, sizeof number_text, "%zu", out->width + 1);
        out->names[out->width] = strdup(numbered ? number_text : row->cell[out->width]);
        if (!out->names[out->width])
            return reader_out_of_memory(from);
    }
    return out->names || reader_out_of_memory(from);
}

static bool use_header(cells *row, split_line header, table *out, const reader *from) {
    split_names(row, header.line, header.delimiter);
    out->header_line = header.line.number;
    out->first_line = header.line.number + 1;
    return cells_check(row, out->header_line, from) && keep_names(row, false, out, from);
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
// False for a title, whose cells do not part those columns into groups.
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

// With no line naming an x and a y, the text above the numbers is their header if it fits them.
static bool use_run(survey *seen, table *out, const reader *from) {
    if (!seen->run.line.number)
        return reader_fail(from, 0,
                           "%s; a recording is a table with a header such as t,x,y,z and a row of "
                           "numbers for each sample",
                           seen->empty ? "is empty" : "holds no table of positions");
    split_line header = {seen->above_run, seen->run.delimiter, 0, true};
    if (header.line.number && fit_to_row(seen->row, &header, seen->run, &out->delimiter))
        return use_header(seen->row, header, out, from);
    out->delimiter = seen->run.delimiter;
    out->first_line = seen->run.line.number;
    cells_split(seen->row, seen->run.line, out->delimiter);
    return cells_check(seen->row, out->first_line, from) && keep_names(seen->row, true, out, from);
}

bool header_find(const lines *source, cells *row, const choices *chosen, table *out,
                 const reader *from) {
    *out = (table){0};
    survey seen = {.row = row, .empty = true};
    // Column numbers fit any line, so they cannot help to find the header.
    choices named = *chosen;
    if (named.of[ROLE_X] && named.of[ROLE_X][strspn(named.of[ROLE_X], "0123456789")] == '\0')
        named.of[ROLE_X] = NULL;
    look_over(*source, &named, &seen, out);
    split_line header = {{NULL, 0, 0}};
    int score = choose_header(&seen, &header, &out->delimiter);
    bool by_number = named.of[ROLE_X] != chosen->of[ROLE_X];
    if (score < 0 || (score < FITS_ROW && by_number && seen.run.line.number))
        return use_run(&seen, out, from);
    // --columns x=x means the first of the names as the file has them.
    bool as_written = chosen->of[ROLE_X] && strcasecmp(chosen->of[ROLE_X], "x") == 0;
    return use_header(row, header, out, from) &&
           (as_written || stack_labels(source, row, header, out, from));
}

void table_free(table *head) {
    for (size_t i = 0; i < head->width; i++)
        free(head->names[i]);
    free(head->names);
}

// Decimal commas, thousands separators, and words for a missing value.

#include "numbers.h"

#include "words.h"

#include <string.h>

enum { POINT, COMMA };

static size_t digits_at(const char *at) {
    size_t count = 0;
    while (at[count] >= '0' && at[count] <= '9')
        count++;
    return count;
}

// The bytes of a thousands separator at `at`, with exactly three digits after it; or 0.
static size_t separator_at(const char *at) {
    static const char *const separators[] = {
        ",", ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"};
    for (size_t i = 0; *at && i < sizeof separators / sizeof *separators; i++) {
        size_t length = *at == *separators[i] ? strlen(separators[i]) : 0;
        if (length && strncmp(at, separators[i], length) == 0 && digits_at(at + length) == 3)
            return length;
    }
    return 0;
}

static bool is_mark(char c) {
    return c == '.' || c == ',';
}

static const char *copy(const char *at, size_t count, char **to) {
    memcpy(*to, at, count);
    *to += count;
    return at + count;
}

// Copies the groups of three that follow the leading digits, and returns where they end.
static const char *copy_thousands(const char *at, char **to, number *out) {
    size_t length = separator_at(at);
    char separator = *at;
    if (length == 0)
        return at;
    if (is_mark(separator) && !is_mark(at[4])) {
        out->ambiguous = at[4] != 'e' && at[4] != 'E';
        return at;
    }
    while (*at == separator && separator_at(at) == length)
        at = copy(at + length, 3, to);
    if (is_mark(separator))
        out->mark = separator == ',' ? '.' : ',';
    return at;
}

static const char *copy_exponent(const char *at, char **to) {
    if (*at != 'e' && *at != 'E')
        return at;
    size_t before = at[1] == '+' || at[1] == '-' ? 2 : 1, digits = digits_at(at + before);
    return digits ? copy(at, before + digits, to) : at;
}

bool number_scan(const char *cell, number *out) {
    if (strlen(cell) >= sizeof out->plain)
        return false;
    char *to = out->plain;
    out->mark = 0;
    out->ambiguous = false;
    size_t minus = strncmp(cell, "\xE2\x88\x92", 3) == 0 ? 3 : *cell == '-';
    if (minus)
        *to++ = '-';
    const char *start = cell + (minus ? minus : *cell == '+');
    size_t digits = digits_at(start);
    const char *at = copy(start, digits, &to);
    if (digits >= 1 && digits <= 3 && *start != '0')
        at = copy_thousands(at, &to, out);
    if (is_mark(*at) && (!out->mark || out->mark == *at)) {
        out->mark = *at;
        *to++ = '.';
        size_t decimals = digits_at(at + 1);
        at = copy(at + 1, decimals, &to);
        digits += decimals;
    }
    at = copy_exponent(at, &to);
    *to = '\0';
    bool comment_follows = (*at == ' ' || *at == '\t') && at[strspn(at, " \t")] == '#';
    return digits > 0 && (*at == '\0' || comment_follows);
}

bool number_is_missing(const char *cell) {
    return word_in((word){cell, strlen(cell)}, "nan -nan +nan na n/a #n/a <na> null none - --");
}

void marks_add(decimal_marks *marks, const number *value, const char *cell, uint32_t line) {
    int which = value->mark == ',' ? COMMA : POINT;
    if (value->mark && !value->ambiguous) {
        marks->certain[which] = true;
    } else if (value->mark && !marks->ambiguous_line[which]) {
        marks->ambiguous_line[which] = line;
        marks->ambiguous[which] = quote(cell);
    }
}

bool marks_check(const decimal_marks *marks, char delimiter, const reader *from) {
    bool commas_usual = marks->certain[COMMA] || delimiter == ';';
    bool in_doubt[2] = {marks->certain[COMMA] || marks->ambiguous_line[COMMA],
                        marks->certain[POINT] || !commas_usual};
    for (int which = COMMA; which >= POINT; which--)
        if (marks->ambiguous_line[which] && in_doubt[which])
            return reader_fail(from, marks->ambiguous_line[which],
                               "%s can be read two ways, as its %s may mark decimals or "
                               "thousands; save the numbers with decimal points and no thousands "
                               "separators",
                               marks->ambiguous[which].text, which == COMMA ? "comma" : "point");
    if (marks->certain[COMMA] || marks->ambiguous_line[COMMA])
        reader_note(from->read, "numbers have decimal commas");
    return true;
}

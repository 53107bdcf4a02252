// Reads dates and times.

#include "times.h"

#include "numbers.h"

#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool take(const char **at, const char *any_of) {
    bool found = **at && strchr(any_of, **at);
    *at += found;
    return found;
}

// Takes between `least` and `most` digits; -1 if there are too few.
static int take_digits(const char **at, int least, int most) {
    int value = 0, count = 0;
    for (; count < most && is_digit(**at); count++)
        value = 10 * value + (*(*at)++ - '0');
    return count >= least ? value : -1;
}

static int days_in_month(int year, int month) {
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month == 2 ? 28 + leap : 30 + (month + month / 8) % 2;
}

// Years are counted from March, which puts the leap day last.
static int days_since_1970(int year, int month, int day) {
    year -= month < 3;
    int days_before_month = (153 * ((month + 9) % 12) + 2) / 5;
    return 365 * year + year / 4 - year / 100 + year / 400 + days_before_month + day - 719469;
}

static bool take_date(const char **at, long double *seconds) {
    int year = take_digits(at, 4, 4);
    int least = take(at, "-/") ? 1 : 2;
    int month = take_digits(at, least, 2);
    if (take(at, "-/") != (least == 1))
        return false;
    int day = take_digits(at, least, 2);
    if (year < 1 || month < 1 || month > 12 || day < 1 || day > days_in_month(year, month))
        return false;
    *seconds = 86400.0L * days_since_1970(year, month, day);
    return true;
}

static long double take_fraction(const char **at) {
    long double digits = 0, scale = 1;
    if (take(at, ".,"))
        for (; is_digit(**at); ++*at)
            if (scale < 1e18L) {
                digits = 10 * digits + (**at - '0');
                scale *= 10;
            }
    return digits / scale;
}

// With no date, 1:30 might be hours or minutes, so seconds are required; and hours may pass 24.
static bool take_clock(const char **at, bool dated, long double *seconds) {
    int hours = take_digits(at, 1, dated ? 2 : 6);
    bool colons = take(at, ":");
    int minutes = take_digits(at, 2, 2);
    bool has_seconds = colons ? take(at, ":") : is_digit(**at);
    int whole = has_seconds ? take_digits(at, 2, 2) : 0;
    if (hours < 0 || minutes < 0 || minutes > 59 || whole < 0 || whole > 60 ||
        (dated ? hours > 24 : !colons || !has_seconds))
        return false;
    *seconds += 3600.0L * hours + 60 * minutes + whole + (has_seconds ? take_fraction(at) : 0);
    return true;
}

static bool take_zone(const char **at, long double *seconds) {
    take(at, " ");
    if (strcmp(*at, "UTC") == 0) {
        *at += 3;
        return true;
    }
    if (take(at, "Zz"))
        return true;
    int sign = **at == '-' ? -1 : 1;
    int hours = take(at, "+-") ? take_digits(at, 2, 2) : -1;
    int minutes = take(at, ":") || is_digit(**at) ? take_digits(at, 2, 2) : 0;
    *seconds -= sign * (3600 * hours + 60 * minutes);
    return hours >= 0 && hours < 24 && minutes >= 0 && minutes < 60;
}

time_form time_scan(const char *cell, long double *seconds) {
    const char *at = cell;
    if (!take_date(&at, seconds)) {
        at = cell;
        *seconds = 0;
        return take_clock(&at, false, seconds) && !*at ? TIME_CLOCK : TIME_INVALID;
    }
    if (*at && !(take(&at, "Tt ") && take_clock(&at, true, seconds)))
        return TIME_INVALID;
    if (!*at)
        return TIME_LOCAL;
    return take_zone(&at, seconds) && !*at ? TIME_ZONED : TIME_INVALID;
}

bool time_or_number(const char *cell) {
    number value;
    long double seconds;
    return number_scan(cell, &value) || time_scan(cell, &seconds);
}

const time_unit *time_unit_in(const char *name) {
    static const time_unit units[] = {
        {"seconds", "s sec secs second seconds", 1},
        {"milliseconds", "ms msec millis millisecond milliseconds", 1e-3L},
        {"microseconds", "us \xC2\xB5s \xCE\xBCs usec micros microsecond microseconds", 1e-6L},
        {"nanoseconds", "ns nsec nanos nanosecond nanoseconds", 1e-9L},
        {"picoseconds", "ps", 1e-12L},
        {"minutes", "min mins minute minutes", 60},
        {"hours", "h hr hrs hour hours", 3600},
        {"days", "d day days", 86400}};
    words parts = words_of(name);
    // A format, as in "Time (h:m:s)", is not a unit.
    for (size_t i = 0; parts.count && !strchr(name, ':') && i < sizeof units / sizeof *units; i++)
        if (word_in(parts.at[parts.count - 1], units[i].spellings))
            return &units[i];
    return NULL;
}

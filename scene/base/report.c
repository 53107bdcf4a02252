// Error messages that name the file, the field's path, the cause and how to fix it.
#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NAMES_LISTED = 24 };

// Control characters in a user's text must not reach a terminal.
static void append(wks_report *report, const char *text) {
    size_t used = strlen(report->text);
    for (; *text && used + 1 < sizeof report->text; text++)
        report->text[used++] = (unsigned char)*text < ' ' || *text == 0x7F ? '?' : *text;
    report->text[used] = '\0';
}

static void append_path(wks_report *report, const wks_path *at) {
    char part[96];
    if (at->parent)
        append_path(report, at->parent);
    if (at->key)
        (void)snprintf(part, sizeof part, "%s%.80s", at->parent ? "." : "", at->key);
    else
        (void)snprintf(part, sizeof part, "[%lu]", (unsigned long)at->index);
    append(report, part);
}

// A path that is too long, or finds no memory, is left out.
static void note_path(wks_report *report, const wks_path *at) {
    json_t *path = at ? json_array() : NULL;
    bool ok = path != NULL;
    for (; ok && at; at = at->parent)
        ok =
            json_array_insert_new(
                path, 0, at->key ? json_string(at->key) : json_integer((json_int_t)at->index)) == 0;
    size_t length = ok ? json_dumpb(path, report->path, sizeof report->path, 0) : 0;
    report->path[length < sizeof report->path ? length : 0] = '\0';
    json_decref(path);
}

void wks_write_failure(wks_report *report, wake_status status, const wks_path *at,
                       const char *format, ...) {
    char cause[WKS_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    report->status = status;
    report->text[0] = '\0';
    report->line = report->column = 0;
    note_path(report, at);
    if (report->file) {
        append(report, report->file);
        append(report, ": ");
    }
    if (at) {
        append_path(report, at);
        append(report, ": ");
    }
    append(report, cause);
}

void wks_write_mismatch(wks_report *report, const wks_path *at, const char *expected,
                        const json_t *found) {
    char text[64] = "";
    size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(9);
    if (json_dumpb(found, text, sizeof text - 1, flags) >= sizeof text)
        (void)snprintf(text, sizeof text, "%s",
                       json_is_array(found)    ? "this long list"
                       : json_is_object(found) ? "an object"
                                               : "this long text");
    wks_write_failure(report, WAKE_ERROR_VALUE, at, "expected %s, not %s", expected, text);
}

void wks_write_unknown(wks_report *report, const wks_path *at, const char *what, const char *name,
                       const wks_names *known) {
    wks_write_failure(report, WAKE_ERROR_NAME, at, "unknown %s \"%.80s\"", what, name);
    int32_t nearest = wake_nearest_name(name, known->items, known->count);
    if (nearest >= 0) {
        append(report, "; did you mean \"");
        append(report, known->items[nearest]);
        append(report, "\"?");
        return;
    }
    for (int32_t i = 0; i < known->count && i < MOST_NAMES_LISTED; i++) {
        append(report, i == 0 ? "; use one of: " : ", ");
        append(report, known->items[i]);
    }
    if (known->count > MOST_NAMES_LISTED)
        append(report, " and others");
}

bool wks_accepted(wks_report *report, const wks_path *at, const wake_world *world,
                  wake_status status) {
    return status == WAKE_OK || WKS_FAIL(report, status, at, "%s", wake_world_error(world));
}

bool wks_created(wks_report *report, const wks_path *at, const wake_world *world, wake_id id) {
    return id ||
           WKS_FAIL(report, wake_world_error_status(world), at, "%s", wake_world_error(world));
}

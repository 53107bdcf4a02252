// Text to JSON values, within the limits, with advice on common mistakes.
#include "json.h"

#include <string.h>

// Counting first keeps an oversized file from ever being built in memory.
static bool within_limits(wks_report *report, const char *text, size_t bytes) {
    if (bytes > WAKE_SCENE_MAX_BYTES)
        return WKS_FAIL(
            report, WAKE_ERROR_LIMIT, NULL,
            "it is over the limit of %d MiB for a scene; keep long motions in recordings",
            WAKE_SCENE_MAX_BYTES >> 20);
    long depth = 0, values = 0, line = 1;
    bool quoted = false;
    for (size_t i = 0; i < bytes; i++) {
        char c = text[i];
        if (quoted) {
            i += c == '\\';
            quoted = c != '"';
            continue;
        }
        bool opens = c == '[' || c == '{';
        quoted = c == '"';
        line += c == '\n';
        depth += opens - (c == ']' || c == '}');
        values += opens || c == ',';
        if (depth > WAKE_SCENE_MAX_DEPTH)
            return WKS_FAIL(report, WAKE_ERROR_LIMIT, NULL,
                            "line %ld: brackets are nested past the limit of %d deep; look for "
                            "some left open",
                            line, WAKE_SCENE_MAX_DEPTH);
        if (values > WAKE_SCENE_MAX_VALUES)
            return WKS_FAIL(report, WAKE_ERROR_LIMIT, NULL,
                            "it is over the limit of %d values in a scene; use fewer points, or "
                            "keep long motions in recordings",
                            WAKE_SCENE_MAX_VALUES);
    }
    return true;
}

static const char *advice_for(const json_error_t *error, const char *text, size_t bytes) {
    switch (json_error_code(error)) {
    case json_error_duplicate_key: return "keep only one of the two";
    case json_error_invalid_utf8: return "a scene is JSON text, saved as UTF-8";
    case json_error_premature_end_of_input: return "the text ends early; close every bracket";
    case json_error_null_character:
    case json_error_null_byte_in_key: return "remove the \\u0000";
    case json_error_numeric_overflow: return "use a smaller number";
    default: break;
    }
    size_t end =
        error->position > 0 && (size_t)error->position <= bytes ? (size_t)error->position : 0;
    char last = end ? text[end - 1] : ' ';
    if (last == '/' || last == '#')
        return "JSON has no comments; put notes in a \"description\"";
    if (last == '`')
        return "remove the Markdown fence around the JSON";
    if (strstr(error->text, "'NaN'") || strstr(error->text, "'Infinity'"))
        return "JSON has no such number; write a finite one, or \"infinite\" for a lifetime";
    if (last == '\'')
        return "JSON puts text in double quotes";
    if (last == ']' || last == '}') {
        while (end > 1 && strchr(" \t\r\n", text[end - 2]))
            end--;
        if (end > 1 && text[end - 2] == ',')
            return "remove the comma before it";
    }
    return "fix the JSON there";
}

static json_t *parse(wks_report *report, const char *text, size_t bytes) {
    if (!within_limits(report, text, bytes))
        return NULL;
    json_error_t error;
    json_t *value = json_loadb(text, bytes, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (value)
        return value;
    if (!error.text[0] || json_error_code(&error) == json_error_out_of_memory)
        (void)WKS_NO_MEMORY(report);
    else
        wks_write_failure(report, WAKE_ERROR_FILE, NULL, "line %d, column %d: %s; %s", error.line,
                          error.column, error.text, advice_for(&error, text, bytes));
    report->line = error.line > 0 ? error.line : 0;
    // jansson gives column 0 when it fails before the first character of a line.
    report->column = error.column > 0 ? error.column : report->line > 0;
    return NULL;
}

static bool starts_with(const char *text, size_t bytes, const char *mark) {
    return bytes >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0;
}

json_t *wks_parse_document(wks_report *report, const char *text, size_t bytes) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (starts_with(text, bytes, byte_order_mark)) {
        text += strlen(byte_order_mark);
        bytes -= strlen(byte_order_mark);
    }
    const char *problem = NULL;
    if (bytes == 0)
        problem = "the file is empty; the smallest scene is {\"wakefx\": 1}";
    else if (starts_with(text, bytes, "\xFF\xFE") || starts_with(text, bytes, "\xFE\xFF"))
        problem = "the file is UTF-16; save it as UTF-8";
    else if (memchr(text, '\0', bytes) && bytes <= WAKE_SCENE_MAX_BYTES)
        problem = "the file is binary; a scene is JSON text, saved as UTF-8";
    if (!problem)
        return parse(report, text, bytes);
    wks_write_failure(report, WAKE_ERROR_FILE, NULL, "%s", problem);
    return NULL;
}

json_t *wks_parse_value(wks_report *report, const char *text) {
    wks_report attempt = {0};
    json_t *value = parse(&attempt, text, strlen(text));
    if (value)
        return value;
    if (attempt.status != WAKE_ERROR_FILE || strspn(text, "[{\"") > 0) {
        wake_status status = attempt.status == WAKE_ERROR_FILE ? WAKE_ERROR_VALUE : attempt.status;
        wks_write_failure(report, status, NULL, "the value %.80s: %s", text, attempt.text);
        return NULL;
    }
    value = json_string(text);
    if (!value)
        (void)WKS_INVALID(report, NULL, "the value is not UTF-8 text, or memory ran out");
    return value;
}

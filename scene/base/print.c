// JSON values to text that stays pleasant to edit: what fits on a line is kept
// on one, and 0.6 is not written as 0.59999999999999998.
#include "json.h"

#include <string.h>

enum { LINE_WIDTH = 100, INDENT = 2 };

typedef struct printer {
    wks_text *text;
    size_t line_start;
    bool failed;
} printer;

static int put_bytes(const char *bytes, size_t count, void *context) {
    printer *out = context;
    out->failed = out->failed || !wks_text_reserve(out->text, count);
    if (out->failed)
        return -1;
    if (count > 0)
        memcpy(out->text->bytes + out->text->length, bytes, count);
    out->text->length += count;
    return 0;
}

static void put(printer *out, const char *text) {
    put_bytes(text, strlen(text), out);
}

static void start_line(printer *out, int depth) {
    put(out, "\n");
    out->line_start = out->text->length;
    for (int i = 0; i < depth * INDENT; i++)
        put(out, " ");
}

static bool line_is_full(const printer *out) {
    return out->text->length - out->line_start >= LINE_WIDTH;
}

static size_t digits_needed(const json_t *real) {
    size_t digits = 15;
    for (bool same = false; digits < 17; digits++) {
        char text[40];
        size_t length =
            json_dumpb(real, text, sizeof text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        json_t *read_back = json_loadb(text, length, JSON_DECODE_ANY, NULL);
        same = json_equal(real, read_back);
        json_decref(read_back);
        if (same)
            break;
    }
    return digits;
}

static void put_scalar(printer *out, const json_t *value) {
    size_t digits = json_is_real(value) ? digits_needed(value) : 0;
    if (json_dump_callback(value, put_bytes, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits)))
        out->failed = true;
}

static void put_key(printer *out, const char *key) {
    json_t *text = json_string_nocheck(key);
    put_scalar(out, text);
    json_decref(text);
    put(out, ": ");
}

// It gives up once the line is full, so trying is cheap however large the value.
static void put_flat(printer *out, json_t *value) {
    const char *separator = "";
    if (json_is_array(value)) {
        put(out, "[");
        for (size_t i = 0; i < json_array_size(value) && !line_is_full(out); i++) {
            put(out, i ? ", " : "");
            put_flat(out, json_array_get(value, i));
        }
        put(out, "]");
    } else if (json_is_object(value)) {
        const char *key;
        json_t *member;
        put(out, "{");
        json_object_foreach(value, key, member) {
            if (line_is_full(out))
                break;
            put(out, separator);
            put_key(out, key);
            put_flat(out, member);
            separator = ", ";
        }
        put(out, "}");
    } else {
        put_scalar(out, value);
    }
}

static bool put_if_it_fits(printer *out, const char *before, json_t *value) {
    size_t length = out->text->length;
    put(out, before);
    put_flat(out, value);
    if (!line_is_full(out))
        return true;
    out->text->length = length;
    return false;
}

static void put_value(printer *out, json_t *value, int depth) {
    if (depth > 0 && put_if_it_fits(out, "", value))
        return;
    if (json_is_array(value)) {
        put(out, "[");
        for (size_t i = 0; i < json_array_size(value); i++) {
            json_t *item = json_array_get(value, i);
            put(out, i ? "," : "");
            if (i > 0 && !json_is_object(item) && put_if_it_fits(out, " ", item))
                continue;
            start_line(out, depth + 1);
            put_value(out, item, depth + 1);
        }
        start_line(out, depth);
        put(out, "]");
    } else if (json_is_object(value)) {
        const char *key, *separator = "";
        json_t *member;
        put(out, "{");
        json_object_foreach(value, key, member) {
            put(out, separator);
            start_line(out, depth + 1);
            put_key(out, key);
            put_value(out, member, depth + 1);
            separator = ",";
        }
        start_line(out, depth);
        put(out, "}");
    } else {
        put_scalar(out, value);
    }
}

bool wks_print_document(wks_text *text, json_t *document) {
    printer out = {text, text->length, false};
    put_value(&out, document, 0);
    put(&out, "\n");
    return !out.failed;
}

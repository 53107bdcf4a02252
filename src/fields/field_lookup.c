// Finding fields by name or number, and guessing what a wrong name meant.
#include "base/maths.h"
#include "base/sized.h"
#include "fields/field.h"

#include <string.h>

#define LONGEST_NAME 48

const wk_field *wk_fields_find(wk_fields fields, const char *name) {
    for (int32_t i = 0; i < fields.count; i++) {
        if (fields.rows[i].name[0] == name[0] && strcmp(fields.rows[i].name, name) == 0) {
            return &fields.rows[i];
        }
    }
    return NULL;
}

const wk_field *wk_field_at(wake_kind kind, int32_t index) {
    wk_fields own = wk_fields_of(kind);
    return index < own.count ? &own.rows[index] : &wk_style_fields().rows[index - own.count];
}

int32_t wake_field_count(wake_kind kind) {
    if (!wk_has_fields(kind)) {
        return 0;
    }
    return wk_fields_of(kind).count +
           (kind != WAKE_STYLE && kind != WAKE_COLLIDER ? wk_style_fields().count : 0);
}

int32_t wake_field_find(wake_kind kind, const char *name) {
    if (!name || !wk_has_fields(kind)) {
        return -1;
    }
    const wk_fields own = wk_fields_of(kind), styles = wk_style_fields();
    const wk_field *found = wk_fields_find(own, name);
    if (found) {
        return (int32_t)(found - own.rows);
    }
    found = wake_field_count(kind) > own.count ? wk_fields_find(styles, name) : NULL;
    return found ? own.count + (int32_t)(found - styles.rows) : -1;
}

wake_status wake_field_at(wake_kind kind, int32_t index, wake_field *field) {
    static const char *const no_words[] = {NULL};
    if (index < 0 || index >= wake_field_count(kind)) {
        return WAKE_ERROR_VALUE;
    }
    const wk_field *row = wk_field_at(kind, index);
    wake_field out = {sizeof out,
                      row->type,
                      row->name,
                      row->unit,
                      row->help,
                      row->words ? row->words : no_words,
                      row->min,
                      row->max,
                      row->min_count,
                      row->max_count,
                      row->key_size,
                      kind == WAKE_STYLE || index >= wk_fields_of(kind).count,
                      (row->flags & WK_SHORTHAND) != 0,
                      (row->flags & (WK_COUNTED | WK_MAY_BE_AUTO)) != 0};
    return wk_sized_write(NULL, field, &out, sizeof out, "wake_field");
}

// Drops case and separators, so that width_head matches widthHead.
static uint32_t fold_name(const char *name, char *folded) {
    uint32_t length = 0;
    for (; *name && length < LONGEST_NAME; name++) {
        if (*name != '_' && *name != '-' && *name != ' ') {
            folded[length++] = (char)wk_lower_case(*name);
        }
    }
    return length;
}

// Insertions, deletions, changes and swaps of neighbours.
static uint32_t edit_distance(const char *a, uint32_t rows, const char *b, uint32_t columns) {
    uint8_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (uint32_t i = 0; i <= rows; i++) {
        for (uint32_t j = 0; j <= columns; j++) {
            uint32_t best = i + j;
            if (i > 0 && j > 0) {
                best = wk_min_u32(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = wk_min_u32(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1] ? 1u : 0u));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = wk_min_u32(best, cost[i - 2][j - 2] + 1u);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

int32_t wake_nearest_name(const char *name, const char *const *names, int32_t count) {
    if (!name || !names) {
        return -1;
    }
    char wrong[LONGEST_NAME], known[LONGEST_NAME];
    uint32_t length = fold_name(name, wrong), least = length / 2 + 1;
    int32_t nearest = -1;
    for (int32_t i = 0; i < count; i++) {
        uint32_t distance =
            names[i] ? edit_distance(wrong, length, known, fold_name(names[i], known)) : least;
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

wake_status wk_fail_unknown(wk_error *error, const char *what, const char *name,
                            const char *const *names, int32_t count) {
    int32_t nearest = wake_nearest_name(name, names, count);
    if (nearest < 0) {
        return WK_FAIL(error, WAKE_ERROR_NAME, "there is no %s \"%.60s\"", what, name);
    }
    return WK_FAIL(error, WAKE_ERROR_NAME, "there is no %s \"%.60s\"; did you mean \"%s\"?", what,
                   name, names[nearest]);
}

// Reading, checking and writing a def's members as lists of numbers.
#include "fields/field.h"

#include <stdio.h>
#include <string.h>

static double load_number(wk_storage storage, const void *def, size_t offset, int32_t i) {
    const char *member = (const char *)def + offset;
    switch (storage) {
    case WK_FLOAT: return ((const float *)(const void *)member)[i];
    case WK_UINT64: return (double)*(const uint64_t *)(const void *)member;
    default: break;
    }
    uint32_t bits; // an enum may hold anything, so it is not read as one
    memcpy(&bits, member, sizeof bits);
    return storage == WK_INT32 ? (double)(int32_t)bits : (double)bits;
}

static void store_number(wk_storage storage, void *def, size_t offset, int32_t i, double number) {
    char *member = (char *)def + offset;
    if (storage == WK_FLOAT) {
        ((float *)(void *)member)[i] = (float)number;
    } else if (storage == WK_UINT64) {
        *(uint64_t *)(void *)member = (uint64_t)number;
    } else {
        uint32_t bits = (uint32_t)(int64_t)number;
        memcpy(member, &bits, sizeof bits);
    }
}

static int32_t partner_of(const wk_field *field, const void *def) {
    return (int32_t)load_number(WK_INT32, def, field->partner, 0);
}

static void store_all(const wk_field *field, void *def, const double *numbers, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        store_number(field->storage, def, field->offset, i, numbers[i]);
        if (field->flags & WK_SHORTHAND) {
            store_number(field->storage, def, field->partner, i, numbers[i]);
        }
    }
    if (field->flags & WK_COUNTED) {
        int32_t keys = count / field->key_size;
        store_number(WK_INT32, def, field->partner, 0, keys);
    }
    if (field->type == WAKE_FIELD_TEXTURE) {
        store_number(WK_INT32, def, field->partner, 0, WAKE_BUILTIN_NONE);
    }
}

int32_t wk_field_read(const wk_field *field, const void *def, double *numbers) {
    bool counted = field->flags & WK_COUNTED;
    int32_t count = counted ? partner_of(field, def) * field->key_size : field->max_count;
    for (int32_t i = 0; i < count; i++) {
        numbers[i] = load_number(field->storage, def, field->offset, i);
    }
    return count;
}

static bool number_is_allowed(const wk_field *field, double number) {
    // A def holds floats, so the minimum rounded to a float is allowed too.
    if ((number >= field->min || number == (float)field->min) && number <= field->max) {
        return field->storage == WK_FLOAT || number == floor(number);
    }
    return ((field->flags & WK_MAY_BE_AUTO) && number == WAKE_AUTO) ||
           ((field->flags & WK_MAY_BE_INFINITE) && number == HUGE_VAL);
}

static wake_status check_numbers(wk_error *error, const wk_field *field, const double *numbers,
                                 int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!number_is_allowed(field, numbers[i])) {
            return WK_FAIL(
                error, WAKE_ERROR_VALUE, "%s must be %s from %.10g to %.10g%s%s, not %.10g",
                field->name, field->storage == WK_FLOAT ? "a number" : "a whole number", field->min,
                field->max, field->flags & WK_MAY_BE_AUTO ? ", or \"auto\"" : "",
                field->flags & WK_MAY_BE_INFINITE ? ", or \"infinite\"" : "", numbers[i]);
        }
    }
    if (field->type == WAKE_FIELD_KEYS) {
        double last = 0;
        for (int32_t i = 0; i < count; last = numbers[i], i += field->key_size) {
            if (numbers[i] < last || numbers[i] > 1) {
                return WK_FAIL(error, WAKE_ERROR_VALUE,
                               "%s must have its keys in rising order from 0 to 1; one is at %g",
                               field->name, numbers[i]);
            }
            // Only the last number of a key may be above 1.
            for (int32_t k = i + 1; k < i + field->key_size - 1 && k < count; k++) {
                if (numbers[k] > 1) {
                    return WK_FAIL(error, WAKE_ERROR_VALUE,
                                   "%s must have colours from 0 to 1, not %g; a key's last number "
                                   "is its intensity",
                                   field->name, numbers[k]);
                }
            }
        }
    } else if ((field->flags & WK_COUNTED) && count > 0) {
        float period = 0;
        for (int32_t i = 0; i < count; i++) {
            period += (float)numbers[i];
        }
        if (period == 0) {
            return WK_FAIL(
                error, WAKE_ERROR_VALUE,
                "%s has only lengths of 0: give one above 0, or false for a solid stroke",
                field->name);
        }
    }
    return WAKE_OK;
}

static uint32_t count_words(const char *const *words) {
    uint32_t count = 0;
    while (words[count]) {
        count++;
    }
    return count;
}

static wake_status check_member(wk_error *error, const wk_field *field, const void *def) {
    if (field->type == WAKE_FIELD_TEXTURE &&
        (uint32_t)partner_of(field, def) >= count_words(field->words)) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "builtin_%s is not a built-in %s", field->name,
                       field->name);
    }
    if ((field->flags & WK_COUNTED) && (uint32_t)partner_of(field, def) > WAKE_MAX_KEYS) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "%s must have from 0 to %d keys, not %d",
                       field->name, WAKE_MAX_KEYS, (int)partner_of(field, def));
    }
    // In a C def every handle is valid, and any value but 0 is true.
    if ((field->flags & WK_SHORTHAND) || field->storage == WK_UINT64 ||
        field->type == WAKE_FIELD_BOOL) {
        return WAKE_OK;
    }
    double numbers[WAKE_MAX_NUMBERS];
    return check_numbers(error, field, numbers, wk_field_read(field, def, numbers));
}

wake_status wk_def_check(wk_error *error, wake_kind kind, const void *def) {
    wk_fields fields = wk_fields_of(kind);
    for (int32_t i = 0; i < fields.count; i++) {
        WK_TRY(check_member(error, &fields.rows[i], def));
    }
    return WAKE_OK;
}

void wk_def_defaults(wake_kind kind, wake_space space, void *def) {
    uint32_t size = wk_def_size(kind);
    memset(def, 0, size);
    memcpy(def, &size, sizeof size);
    wk_fields fields = wk_fields_of(kind);
    for (const wk_field *field = fields.rows; field < fields.rows + fields.count; field++) {
        if (!(field->flags & (WK_SHORTHAND | WK_COUNTED))) {
            store_all(field, def, field->defaults[space], field->max_count);
        }
    }
}

static wake_status refuse_count(wk_error *error, const wk_field *field, int32_t count) {
    if (field->type == WAKE_FIELD_KEYS) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "%s takes up to %d keys of %d numbers, not %d numbers", field->name,
                       WAKE_MAX_KEYS, field->key_size, (int)count);
    }
    if (field->min_count == field->max_count) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "%s takes %d number%s, not %d", field->name,
                       field->max_count, field->max_count == 1 ? "" : "s", (int)count);
    }
    return WK_FAIL(error, WAKE_ERROR_VALUE, "%s takes %d to %d numbers, not %d", field->name,
                   field->min_count, field->max_count, (int)count);
}

wake_status wk_field_write(wk_error *error, const wk_field *field, void *def, const double *numbers,
                           int32_t count) {
    bool emptied = count == 0 && (field->flags & (WK_COUNTED | WK_MAY_BE_AUTO));
    if (!emptied &&
        (count < field->min_count || count > field->max_count || count % field->key_size)) {
        return refuse_count(error, field, count);
    }
    WK_TRY(check_numbers(error, field, numbers, count));
    if (field->flags & WK_COUNTED) {
        store_all(field, def, numbers, count);
        return WAKE_OK;
    }
    double missing = emptied ? WAKE_AUTO : field->type == WAKE_FIELD_COLOR;
    double whole[4] = {missing, missing, missing, missing};
    for (int32_t i = 0; i < count; i++) {
        whole[count == 1 && (field->flags & WK_VERTICAL) ? 1 : i] = numbers[i];
    }
    store_all(field, def, whole, field->max_count);
    return WAKE_OK;
}

void wk_field_round(const wk_field *field, double *numbers, int32_t count) {
    for (int32_t i = 0; field->storage != WK_FLOAT && i < count; i++) {
        numbers[i] = floor(numbers[i] + 0.5);
    }
}

void wk_field_clamp(const wk_field *field, double *numbers, int32_t count) {
    wk_field_round(field, numbers, count);
    for (int32_t i = 0; i < count; i++) {
        if (!number_is_allowed(field, numbers[i])) {
            numbers[i] = fmin(fmax(numbers[i], field->min), field->max);
        }
    }
}

void wk_field_merge(const wk_field *field, void *def, const void *was, const void *now) {
    const size_t bytes = field->storage == WK_UINT64 ? 8 : (size_t)field->max_count * 4;
    const size_t partner_bytes = field->flags & WK_SHORTHAND ? bytes
                                 : (field->flags & WK_COUNTED) || field->type == WAKE_FIELD_TEXTURE
                                     ? sizeof(int32_t)
                                     : 0;
    const char *old = (const char *)was, *fresh = (const char *)now;
    if (!old || memcmp(old + field->offset, fresh + field->offset, bytes) != 0 ||
        memcmp(old + field->partner, fresh + field->partner, partner_bytes) != 0) {
        memcpy((char *)def + field->offset, fresh + field->offset, bytes);
        memcpy((char *)def + field->partner, fresh + field->partner, partner_bytes);
    }
}

static wake_status refuse_word(wk_error *error, const wk_field *field, const char *word) {
    char list[160] = "";
    for (const char *const *known = field->words; known && *known; known++) {
        size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "", *known);
    }
    bool only_words = field->type == WAKE_FIELD_CHOICE || field->type == WAKE_FIELD_BOOL;
    const char *numbers = field->max_count == 1 ? "a number" : "numbers";
    return WK_FAIL(error, field->words ? WAKE_ERROR_NAME : WAKE_ERROR_VALUE,
                   "%s cannot be \"%.60s\": it takes %s%s%s%s", field->name, word,
                   only_words ? "" : numbers, field->words && !only_words ? ", or " : "",
                   field->words && field->words[1] ? "one of " : "", list);
}

const char *const wk_tint_words[] = {"dash", "damage", "heal", NULL};

wake_status wk_field_write_word(wk_error *error, const wk_field *field, wake_space space, void *def,
                                const char *word) {
    static const double tints[][3] = {
        {80 / 255.0, 140 / 255.0, 1}, {1, 60 / 255.0, 60 / 255.0}, {200 / 255.0, 1, 200 / 255.0}};
    int32_t index = 0;
    while (field->words && field->words[index] && !wk_same_word(field->words[index], word)) {
        index++;
    }
    if (!field->words || !field->words[index]) {
        return refuse_word(error, field, word);
    }
    if (field->words == wk_tint_words) {
        return wk_field_write(error, field, def, tints[index], 3);
    }
    if (field->flags &
        (WK_COUNTED | WK_MAY_BE_AUTO)) { // "true" is the only word here that is not empty
        return wk_field_write(error, field, def, field->defaults[space], 2 * index);
    }
    double number = field->flags & WK_MAY_BE_INFINITE ? HUGE_VAL : (double)index;
    if (field->type == WAKE_FIELD_TEXTURE) {
        store_number(WK_UINT64, def, field->offset, 0, 0);
        store_number(WK_INT32, def, field->partner, 0, number);
        return WAKE_OK;
    }
    return wk_field_write(error, field, def, &number, 1);
}

const char *wk_field_word(const wk_field *field, const void *def) {
    double first = load_number(field->storage, def, field->offset, 0);
    switch (field->type) {
    case WAKE_FIELD_BOOL: return field->words[first != 0];
    case WAKE_FIELD_CHOICE: return field->words[(int32_t)first];
    case WAKE_FIELD_TEXTURE: return first == 0 ? field->words[partner_of(field, def)] : NULL;
    default: break;
    }
    bool special = field->flags & WK_COUNTED ? partner_of(field, def) == 0
                                             : !(first >= field->min && first <= field->max) &&
                                                   (first == WAKE_AUTO || first == HUGE_VAL);
    return special && field->words ? field->words[0] : NULL;
}

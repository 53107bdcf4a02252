// Shorthand for rows of the field table. WK_DEF names the struct that they describe.
#ifndef WK_FIELD_ROWS_H
#define WK_FIELD_ROWS_H

#include "fields/field.h"

#define WK_FAR ((double)WAKE_MAX_COORDINATE)
#define WK_LONGEST ((double)WAKE_MAX_LIFETIME)
#define WK_LARGEST_HANDLE 9007199254740992.0

extern const char *const wk_bool_words[];
extern const char *const wk_auto_words[];

// clang-format off
#define WK_AT(member) (uint16_t)offsetof(WK_DEF, member)
#define WK_BOTH(...) {{__VA_ARGS__}, {__VA_ARGS__}}
#define WK_EACH(in_2d, in_3d) {{in_2d}, {in_3d}}
#define WK_EACH_XYZ(x2, y2, z2, x3, y3, z3) {{x2, y2, z2}, {x3, y3, z3}}

#define WK_NUMBER(name, member, min, max, defaults, unit, help) \
    {name, WAKE_FIELD_NUMBER, WK_FLOAT, WK_AT(member), 0, 1, 1, 1, 0, min, max, defaults, NULL, unit, help}
#define WK_NUMBER_OR(flag, words, name, member, min, max, defaults, unit, help) \
    {name, WAKE_FIELD_NUMBER, WK_FLOAT, WK_AT(member), 0, 1, 1, 1, flag, min, max, defaults, words, unit, help}
#define WK_INTEGER(name, member, min, max, value, help) \
    {name, WAKE_FIELD_INTEGER, WK_INT32, WK_AT(member), 0, 1, 1, 1, 0, min, max, WK_BOTH(value), NULL, "", help}
#define WK_INTEGER_OR_AUTO(name, member, min, max, unit, help) \
    {name, WAKE_FIELD_INTEGER, WK_INT32, WK_AT(member), 0, 1, 1, 1, WK_MAY_BE_AUTO, min, max, WK_BOTH(WAKE_AUTO), wk_auto_words, unit, help}
#define WK_BITS(name, member, value, help) \
    {name, WAKE_FIELD_INTEGER, WK_UINT32, WK_AT(member), 0, 1, 1, 1, 0, 0, UINT32_MAX, WK_BOTH(value), NULL, "", help}
#define WK_HANDLE(name, member, help) \
    {name, WAKE_FIELD_INTEGER, WK_UINT64, WK_AT(member), 0, 1, 1, 1, 0, 0, WK_LARGEST_HANDLE, WK_BOTH(0), NULL, "", help}
#define WK_SWITCH(name, member, value, help) \
    {name, WAKE_FIELD_BOOL, WK_INT32, WK_AT(member), 0, 1, 1, 1, 0, 0, 1, WK_BOTH(value), wk_bool_words, "", help}
#define WK_CHOICE(name, member, words, value, help) \
    {name, WAKE_FIELD_CHOICE, WK_INT32, WK_AT(member), 0, 1, 1, 1, 0, 0, WK_COUNT(words) - 2, WK_BOTH(value), words, "", help}
#define WK_XYZ(name, member, min, defaults, unit, help) \
    {name, WAKE_FIELD_VECTOR, WK_FLOAT, WK_AT(member), 0, 2, 3, 1, 0, min, WK_FAR, defaults, NULL, unit, help}
#define WK_GRAVITY(defaults, help) \
    {"gravity", WAKE_FIELD_VECTOR, WK_FLOAT, WK_AT(gravity), 0, 1, 3, 1, WK_VERTICAL, -1e6, 1e6, defaults, NULL, "units/s^2", help}
#define WK_RGB(name, member, flags, words, value, help) \
    {name, WAKE_FIELD_COLOR, WK_FLOAT, WK_AT(member), 0, 3, 3, 1, flags, 0, 1, WK_BOTH(value, value, value), words, "", help}
#define WK_RGBA(name, member, words, defaults, help) \
    {name, WAKE_FIELD_COLOR, WK_FLOAT, WK_AT(member), 0, 3, 4, 1, 0, 0, 1, defaults, words, "", help}
#define WK_LIST(name, member, count, min, max, defaults, unit, help) \
    {name, WAKE_FIELD_LIST, WK_FLOAT, WK_AT(member), 0, count, count, 1, 0, min, max, defaults, NULL, unit, help}
#define WK_KEYS(name, member, key_size, max, help) \
    {name, WAKE_FIELD_KEYS, WK_FLOAT, WK_AT(member), WK_AT(member##_count), key_size, WAKE_MAX_KEYS * (key_size), key_size, WK_COUNTED, 0, max, WK_BOTH(0), NULL, "", help}
#define WK_TEXTURE(name, member, builtin, words, help) \
    {name, WAKE_FIELD_TEXTURE, WK_UINT64, WK_AT(member), WK_AT(builtin), 1, 1, 1, 0, 0, WK_LARGEST_HANDLE, WK_BOTH(0), words, "", help}
#define WK_PAIR(name, type, member, count, max, unit, help) \
    {name, type, WK_FLOAT, WK_AT(member##_head), WK_AT(member##_tail), count, count, 1, WK_SHORTHAND, 0, max, WK_BOTH(0), NULL, unit, help}
// clang-format on

#endif

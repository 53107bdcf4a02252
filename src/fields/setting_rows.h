// Shorthand for the rows of presets.
#ifndef WK_SETTING_ROWS_H
#define WK_SETTING_ROWS_H

#include "fields/preset.h"

// clang-format off
#define WK_WORD(field, word) {field, word, 0, false, {0}}
#define WK_VALUE(field, value) {field, NULL, 1, false, {value}}
#define WK_NUMBERS(field, count, ...) {field, NULL, count, false, {__VA_ARGS__}}
#define WK_KEYED(field, keys) {field, NULL, WK_COUNT(keys), false, {0}, keys}
#define WK_SIZED(field, pixels, metres) {field, NULL, 1, true, {pixels, metres}}
#define WK_RISING(field, pixels, metres) {field, NULL, 3, true, {0, -(pixels), 0, 0, metres, 0}}
#define WK_NOISE(name, pixels, metres, across) WK_WORD("noise", name), {"noiseSize", NULL, 2, true, {pixels, across, metres, across}}
#define WK_ENDS(field, head, tail) WK_VALUE(field "Head", head), WK_VALUE(field "Tail", tail)
#define WK_ON(field) WK_WORD(field, "true")
#define WK_ADDITIVE WK_WORD("blend", "additive")
#define WK_DONE {NULL, NULL, 0, false, {0}}
// clang-format on

#endif

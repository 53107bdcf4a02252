// Random numbers with no state: the same key always gives the same number.
#ifndef WK_RANDOM_H
#define WK_RANDOM_H

#include "base/maths.h"

#include <string.h>

/// Derives a new key from a key and a number, with SplitMix64's mixing constants.
static inline uint64_t wk_hash(uint64_t key, uint64_t number) {
    uint64_t x = key + (number + 1) * 0x9E3779B97F4A7C15u;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9u;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBu;
    return x ^ (x >> 31);
}

static inline uint64_t wk_hash_float(uint64_t key, float number) {
    const float value = number + 0.0f; // -0 and 0 are one number
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return wk_hash(key, bits);
}

static inline uint64_t wk_hash_vector(uint64_t key, wake_vec3 v) {
    return wk_hash_float(wk_hash_float(wk_hash_float(key, v.x), v.y), v.z);
}

/// From 0 up to 1.
static inline float wk_random(uint64_t key, uint64_t number) {
    return (float)(wk_hash(key, number) >> 40) / 16777216.0f;
}

/// From -1 up to 1.
static inline float wk_random_signed(uint64_t key, uint64_t number) {
    return 2 * wk_random(key, number) - 1;
}

#endif

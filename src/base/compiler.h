// The only place that names compiler extensions.
#ifndef WK_COMPILER_H
#define WK_COMPILER_H

#include "common/floats.h"

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define WK_X64 1
#else
#define WK_X64 0
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#define WK_ARM64 1
#else
#define WK_ARM64 0
#endif

#ifdef __wasm_simd128__
#define WK_SIMD128 1
#else
#define WK_SIMD128 0
#endif

#if defined(__GNUC__) || defined(__clang__)
#if defined(__wasm__) && defined(__OPTIMIZE_SIZE__) // code that is built for size
#define WK_INLINE static inline
#else
#define WK_INLINE static inline __attribute__((always_inline))
#endif
#define WK_NOINLINE __attribute__((noinline))
#define WK_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define WK_PREFETCH(address) __builtin_prefetch(address)
#define WK_TARGET_OF(features) __attribute__((target(features)))
#define WK_PRINTF(format_at, first) __attribute__((format(printf, format_at, first)))
#else
#define WK_INLINE static __forceinline
#define WK_NOINLINE __declspec(noinline)
#define WK_UNLIKELY(condition) (condition)
#define WK_TARGET_OF(features)
#define WK_PRINTF(format_at, first)
#if WK_X64
#include <xmmintrin.h>
#define WK_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define WK_PREFETCH(address) ((void)(address))
#endif
#endif

// A short loop over vectors must be unrolled, even at -O2, or they do not stay in registers.
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) &&                           \
    !defined(__SANITIZE_ADDRESS__)
#define WK_UNROLL _Pragma("GCC unroll 24")
#else
#define WK_UNROLL
#endif

// GCC would unroll a short loop before it could vectorise it.
#if defined(__GNUC__) && !defined(__clang__)
#define WK_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define WK_KEEP_LOOP
#endif

/// Hides how an address was chosen. For WebAssembly, clang would repeat the choice at each store.
static inline float *wk_one_address(float *chosen) {
#ifdef __wasm__
    __asm__("" : "+r"(chosen));
#endif
    return chosen;
}

/// For the library's own invariants. A caller's mistake gives a status instead.
#define WK_ASSERT(condition) assert(condition)

/// The place of the lowest bit that is set. There must be one.
static inline uint32_t wk_lowest_bit(uint64_t bits) {
#if defined(__GNUC__) || defined(__clang__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t place = 0;
    while (!(bits >> place & 1)) {
        place++;
    }
    return place;
#endif
}

#define WK_COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

#endif

// Error messages that name the file, the field's path, the cause and the way out.
#ifndef WKS_REPORT_H
#define WKS_REPORT_H

#include <jansson.h>
#include <stdbool.h>
#include <wakefx/scene.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define WKS_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define WKS_PRINTF(text, first)
#endif

#define WKS_COUNT(array) (sizeof(array) / sizeof *(array))

enum { WKS_MESSAGE_BYTES = 1536, WKS_PATH_BYTES = 256, WKS_MAX_NAMES = 1024 };

/// A place in a document. Each lives on the stack of the function that reads it.
typedef struct wks_path {
    const struct wks_path *parent; ///< NULL at the top level
    const char *key;               ///< NULL for an item of an array
    size_t index;
} wks_path;

#define WKS_KEY(parent, key) (&(const wks_path){(parent), (key), 0})
#define WKS_ITEM(parent, index) (&(const wks_path){(parent), NULL, (size_t)(index)})

typedef struct wks_report {
    wake_status status;
    const char *file; ///< may be NULL
    char text[WKS_MESSAGE_BYTES];
    char path[WKS_PATH_BYTES]; ///< of the failure, as JSON; "" if it has none
    int32_t line, column;      ///< of broken JSON, or 0
} wks_report;

/// The names that would have been right in some place.
typedef struct wks_names {
    const char *items[WKS_MAX_NAMES];
    int32_t count;
} wks_names;

void wks_names_add(wks_names *names, const char *name);

/// `words` ends with NULL, or is NULL.
void wks_names_add_all(wks_names *names, const char *const *words);

/// The index of `name` in such a list, or -1.
int32_t wks_find_name(const char *const *names, const char *name);

/// A word is a value from a fixed list. Unlike a name, it matches in any letter case.
bool wks_same_word(const char *a, const char *b);
int32_t wks_find_word(const char *const *words, const char *word);

void wks_write_failure(wks_report *report, wake_status status, const wks_path *at,
                       const char *format, ...) WKS_PRINTF(4, 5);
void wks_write_mismatch(wks_report *report, const wks_path *at, const char *expected,
                        const json_t *found);
void wks_write_unknown(wks_report *report, const wks_path *at, const char *what, const char *name,
                       const wks_names *known);

/// Each writes a message and is false, so that a caller can return it.
#define WKS_FAIL(report, status, at, ...)                                                          \
    (wks_write_failure(report, status, at, __VA_ARGS__), false)
#define WKS_INVALID(report, at, ...) WKS_FAIL(report, WAKE_ERROR_VALUE, at, __VA_ARGS__)
#define WKS_NO_MEMORY(report) WKS_FAIL(report, WAKE_ERROR_MEMORY, NULL, "out of memory")
#define WKS_MISMATCH(report, at, expected, found)                                                  \
    (wks_write_mismatch(report, at, expected, found), false)
#define WKS_UNKNOWN(report, at, what, name, known)                                                 \
    (wks_write_unknown(report, at, what, name, known), false)

/// Passes on a refusal by the core, in its own words. True if there was none.
bool wks_accepted(wks_report *report, const wks_path *at, const wake_world *world,
                  wake_status status);

/// Copies a record to a caller's struct, at the size that the caller gave it.
wake_status wks_give_record(void *to, const void *from, size_t size);

#endif

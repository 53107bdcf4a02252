// Error messages that name the file, the field's path, the cause and how to fix it.
#ifndef WKS_REPORT_H
#define WKS_REPORT_H

#include "names.h"

#include <jansson.h>
#include <stdbool.h>
#include <wakefx/scene.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define WKS_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define WKS_PRINTF(text, first)
#endif

#define WKS_COUNT(array) (sizeof(array) / sizeof *(array))

enum { WKS_MESSAGE_BYTES = 1536, WKS_PATH_BYTES = 256 };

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

/// If a call to the core failed, reports its status and its message. True if it succeeded.
bool wks_accepted(wks_report *report, const wks_path *at, const wake_world *world,
                  wake_status status);

/// The same for a call that returns an id. True if it is not null.
bool wks_created(wks_report *report, const wks_path *at, const wake_world *world, wake_id id);

#endif

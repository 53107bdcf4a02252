// Between text and JSON values: parsing within the limits, and tidy printing.
#ifndef WKS_TEXT_H
#define WKS_TEXT_H

#include "report.h"

/// A whole file. Returns a new reference, or NULL.
json_t *wks_parse_document(wks_report *report, const char *text, size_t bytes);

/// JSON, or a bare word as a string. Returns a new reference, or NULL.
json_t *wks_parse_value(wks_report *report, const char *text);

/// Bytes that grow. All zeros is empty; free `bytes` with wks_release.
typedef struct wks_text {
    char *bytes;
    size_t length, capacity;
} wks_text;

/// Makes room for `more` bytes after `length`.
bool wks_text_reserve(wks_text *text, size_t more);

/// Appends a document as a person would lay it out. False if memory is refused.
bool wks_print_document(wks_text *text, json_t *document);

#endif

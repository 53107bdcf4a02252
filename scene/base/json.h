// Between text and JSON values: parsing within the limits, and readable printing.
#ifndef WKS_JSON_H
#define WKS_JSON_H

#include "report.h"
#include "text.h"

/// A whole file. Returns a new reference, or NULL.
json_t *wks_parse_document(wks_report *report, const char *text, size_t bytes);

/// JSON, or a bare word as a string. Returns a new reference, or NULL.
json_t *wks_parse_value(wks_report *report, const char *text);

/// Appends a document, indented, with short values on one line. False if memory is refused.
bool wks_print_document(wks_text *text, json_t *document);

#endif

// Reads JSON into the format's structs, as its tables direct.
#ifndef WKS_READ_H
#define WKS_READ_H

#include "format.h"
#include "scene/base/memory.h"

typedef struct wks_reader {
    wks_report *report;
    wks_arena *arena;
} wks_reader;

/// Names are not yet resolved, and the constant fields of components not yet
/// checked. The result points into `json`.
bool wks_read_document(const wks_reader *reader, json_t *json, wks_document *document);

/// How a value of this type is written, for messages and the reference page.
const char *wks_type_form(wks_type type);

#endif

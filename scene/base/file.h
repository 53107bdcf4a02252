// Reading and replacing whole files.
#ifndef WKS_FILE_H
#define WKS_FILE_H

#include "report.h"
#include "text.h"

/// It stops reading just past WAKE_SCENE_MAX_BYTES, and the parser then refuses the text.
bool wks_read_file(wks_report *report, const char *path, wks_text *text);

/// The file is replaced whole, or left as it was.
bool wks_replace_file(wks_report *report, const char *path, const wks_text *text);

/// `name`, taken from the folder that holds `file` (which may be NULL) unless it
/// is absolute. Free it with wks_release. NULL if memory is refused.
char *wks_path_beside(const char *file, const char *name);

#endif

// Reads a table of positions over time into tracks.

#ifndef WAKEFX_TOOL_LOAD_H
#define WAKEFX_TOOL_LOAD_H

#include "recording.h"

/// Returns NULL on failure. A malformed --columns is a usage failure.
recording *recording_load(const char *path, const recording_options *options, failure *why);

/// The same from an open stream, which is read once from start to end. `path` is for messages.
recording *recording_read(FILE *stream, const char *path, const recording_options *options,
                          failure *why);

#endif

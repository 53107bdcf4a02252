// Puts the samples that were read in order, and finds where strips break.

#ifndef WAKEFX_TOOL_TRACKS_H
#define WAKEFX_TOOL_TRACKS_H

#include "columns.h"

/// Leaves `rec` as recording.h describes it.
bool tracks_finish(recording *rec, const table *head, const layout *columns, const reader *from);

#endif

// A temporary world, in which to try fields and to make the prototypes of layers.
#ifndef WKS_SCRATCH_H
#define WKS_SCRATCH_H

#include "report.h"

/// A world whose memory comes from the scene library's allocator. NULL on failure.
wake_world *wks_scratch_world(wks_report *report, wake_space space);

#endif

// A line on the terminal that shows the progress of long work.

#ifndef WAKEFX_TOOL_PROGRESS_H
#define WAKEFX_TOOL_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    const char *counted;
    int64_t total;
    double started, next_print; ///< seconds
    bool on_terminal, printed;
} progress;

/// `counted` names one piece of the work: "frame". Nothing is printed unless standard error is a
/// terminal and the work takes more than a moment.
progress progress_begin(const char *counted, int64_t total);
void progress_update(progress *meter, int64_t done);

/// Wipes the line, so that what follows starts on a clean one.
void progress_end(progress *meter);

#endif

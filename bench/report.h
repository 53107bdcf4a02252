// Prints results, as tables or as one JSON list.
#ifndef WAKEFX_BENCH_REPORT_H
#define WAKEFX_BENCH_REPORT_H

#include <stdbool.h>
#include <wakefx/wakefx.h>

typedef struct report {
    bool json;
    int rows;
    const char *setup;   ///< "typical" or "best case", of the rows to come
    const char *heading; ///< is printed above the next row, so a section with no rows has none
} report;

/// Our time beside a baseline's, in nanoseconds a point.
typedef struct comparison {
    const char *name;
    int n;
    wake_kernel kernel;
    double ns;
    const char *baseline;
    double baseline_ns;
    const char *extra_names[2]; ///< further figures; NULL for none
    double extras[2];
} comparison;

/// One look. Each x_ is its time over another's, so less is better.
typedef struct look_result {
    const char *name;
    int n;
    wake_kernel kernel;
    double vertices, frame_us, ns; ///< ns is for a vertex
    double x_plain;                ///< for a vertex, over the plain trail's
    double x_frame;                ///< for an effect, over the plain trail's
    double x_memset;               ///< over a memset of its own output
    double gpu_us, gpu_x_frame;    ///< with gpu_extended; the plain trail stays on the CPU
    const char *gpu_path;          ///< "yes", "part" or "no"
} look_result;

void report_comparison(report *out, comparison row);
void report_look(report *out, look_result row);
void report_end(const report *out);

#endif

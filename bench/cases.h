// The cases that --case chooses among.
#ifndef WAKEFX_BENCH_CASES_H
#define WAKEFX_BENCH_CASES_H

#include "report.h"

typedef struct benchmark {
    report out;
    bool quick;
    const char *only_case, *only_text;
    int only_n;
} benchmark;

/// Runs those that the options select, and prints their rows.
void run_cases(benchmark *run);

#endif

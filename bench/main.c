// wakefx-bench: the command line.
#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: wakefx-bench [--json] [--quick] [--case NAME] [--only TEXT] [--n COUNT]\n"
    "  --json       print a JSON list in place of tables\n"
    "  --quick      take fewer turns\n"
    "  --case NAME  only typical, looks, material, trails (the best case), variants, ropes,\n"
    "               prefabs or colliders\n"
    "  --only TEXT  only the rows whose case holds TEXT, such as preset/ or slash\n"
    "  --n COUNT    only this many effects; looks have a tenth as many bolts\n"
    "ns is the median time a point; ratio is the baseline's time over ours.\n"
    "For looks, ns is the time a vertex, and each x_ is the row's time over another's:\n"
    "  x_plain      a vertex of the plain trail\n"
    "  x_frame      a whole plain trail; gpu_x_frame is the same with gpu_extended\n"
    "  x_memset     a memset of the row's own vertices and indices\n";

static bool read_options(benchmark *run, int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        char *end = NULL;
        if (strcmp(argv[i], "--json") == 0) {
            run->out.json = true;
        } else if (strcmp(argv[i], "--quick") == 0) {
            run->quick = true;
        } else if (strcmp(argv[i], "--case") == 0 && i + 1 < argc) {
            run->only_case = argv[++i];
        } else if (strcmp(argv[i], "--only") == 0 && i + 1 < argc) {
            run->only_text = argv[++i];
        } else if (strcmp(argv[i], "--n") == 0 && i + 1 < argc) {
            long n = strtol(argv[++i], &end, 10);
            if (*end || n < 1 || n > 1000000) {
                return false;
            }
            run->only_n = (int)n;
        } else {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    benchmark run = {.only_text = ""};
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        return fputs(usage, stdout) < 0;
    }
    if (!read_options(&run, argc, argv)) {
        (void)fputs(usage, stderr);
        return 2;
    }
    run_cases(&run);
    if (run.out.rows == 0) {
        (void)fprintf(stderr, "wakefx-bench: no row matches --case and --only\n%s", usage);
        return 2;
    }
    report_end(&run.out);
    return 0;
}

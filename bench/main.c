// wakefx-bench: runs the races and reports them. docs/performance.md has the method.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_CONTESTANTS 16
#define VARIANT_TRAILS 10000
#define ROPES 1000

static const char usage[] =
    "usage: wakefx-bench [--json] [--quick] [--case NAME] [--n COUNT]\n"
    "  --json       print a JSON list in place of a table\n"
    "  --quick      take fewer turns\n"
    "  --case NAME  only trails (with trails-gpu), variants or ropes\n"
    "  --n COUNT    only this many trails or ropes\n"
    "ns is the median time a point; ratio is the baseline's time over ours.\n";

typedef struct report {
    bool json, quick;
    const char *only_case;
    int only_n;
    int rows;
} report;

typedef struct field {
    contestant all[MOST_CONTESTANTS];
    wake_kernel kernels[MOST_CONTESTANTS];
    int count;
} field;

typedef struct row {
    const char *name;
    int n;
    wake_kernel kernel;
    double ns;
    const char *baseline;
    double baseline_ns;
    const char *extra_names[2]; // further figures; NULL for none
    double extras[2];
} row;

static void print_row(report *out, row r) {
    if (out->json) {
        printf("%s\n  {\"case\": \"%s\", \"n\": %d, \"kernel\": \"%s\", \"ns\": %.3f, "
               "\"baseline\": \"%s\", \"ratio\": %.3f",
               out->rows ? "," : "", r.name, r.n, wake_kernel_name(r.kernel), r.ns, r.baseline,
               r.baseline_ns / r.ns);
    } else {
        printf("%-20s %7d %-7s %8.2f  %-8s %8.2f %8.2f", r.name, r.n, wake_kernel_name(r.kernel),
               r.ns, r.baseline, r.baseline_ns, r.baseline_ns / r.ns);
    }
    for (int i = 0; i < 2 && r.extra_names[i]; i++) {
        printf(out->json ? ", \"%s\": %.4g" : "  %s %.4g", r.extra_names[i], r.extras[i]);
    }
    printf(out->json ? "}" : "\n");
    out->rows++;
    (void)fflush(stdout);
}

static const contestant *enter(field *f, contestant who, wake_kernel kernel) {
    f->kernels[f->count] = kernel;
    f->all[f->count] = who;
    return &f->all[f->count++];
}

static void disband(field *f) {
    for (int i = 0; i < f->count; i++) {
        f->all[i].destroy(f->all[i].self);
    }
}

static wake_kernel best_kernel(void) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_kernel kernel = wake_world_kernel(world);
    wake_world_destroy(world);
    return kernel;
}

static int turns_for(const report *out, int n) {
    return (n >= 100000 ? 5 : 11) * (out->quick ? 1 : 3);
}

static void race_trails(report *out, int n) {
    field f = {0};
    for (wake_kernel kernel = WAKE_KERNEL_SCALAR; wake_kernel_name(kernel); kernel++) {
        if (wake_kernel_available(kernel)) {
            enter(&f, wakefx_trails(n, kernel, TRAILS_PLAIN), kernel);
        }
    }
    const int ours = f.count;
    const contestant *plain = enter(&f, floor_trails(n, false), WAKE_KERNEL_BEST);
    const contestant *streaming = enter(&f, floor_trails(n, true), WAKE_KERNEL_BEST);
    const contestant *ogre = NULL, *gpu = NULL;
#ifdef BENCH_HAS_OGRE
    ogre = enter(&f, ogre_trails(n), WAKE_KERNEL_BEST);
#endif
#ifdef BENCH_HAS_GL
    gpu = enter(&f, wakefx_trails(n, WAKE_KERNEL_BEST, TRAILS_GPU), WAKE_KERNEL_BEST);
#endif
    race(f.all, f.count, n, turns_for(out, n));
    double floor_ns = fmin(plain->ns, streaming->ns);
    for (int i = 0; i < ours && ogre; i++) {
        print_row(out, (row){"trails", n, f.kernels[i], f.all[i].ns, "ogre", ogre->ns});
    }
    for (int i = 0; i < ours; i++) {
        print_row(out, (row){"trails",
                             n,
                             f.kernels[i],
                             f.all[i].ns,
                             "floor",
                             floor_ns,
                             {"bytes_held"},
                             {wakefx_trail_costs(&f.all[i]).world_bytes}});
    }
    if (gpu) {
        trail_costs costs = wakefx_trail_costs(gpu);
        print_row(out, (row){"trails-gpu",
                             n,
                             best_kernel(),
                             gpu->ns,
                             ogre ? "ogre" : "floor",
                             ogre ? ogre->ns : floor_ns,
                             {"bytes_uploaded", "draw_calls"},
                             {costs.uploaded_bytes, costs.draw_calls}});
    }
    disband(&f);
}

static void race_variants(report *out, int n) {
    static const char *const names[TRAILS_GPU] = {
        "trails",        "trails-new-indices", "trails-mixed",    "trails-sorted", "trails-2d",
        "trails-mitred", "trails-smoothed",    "trails-gradient", "trails-custom", "trails-detail"};
    field f = {0};
    for (trail_variant variant = TRAILS_PLAIN; variant < TRAILS_GPU; variant++) {
        enter(&f, wakefx_trails(n, WAKE_KERNEL_BEST, variant), best_kernel());
    }
    race(f.all, f.count, n, turns_for(out, n));
    for (int i = 1; i < f.count; i++) {
        print_row(out, (row){names[i], n, f.kernels[i], f.all[i].ns, names[0], f.all[0].ns});
    }
    disband(&f);
}

static void race_ropes(report *out, int n) {
    field f = {0};
    const contestant *verlet = enter(&f, verlet_ropes(n), WAKE_KERNEL_SCALAR);
    for (wake_kernel kernel = WAKE_KERNEL_SCALAR; wake_kernel_name(kernel); kernel++) {
        if (wake_kernel_available(kernel)) {
            enter(&f, wakefx_ropes(n, kernel), kernel);
        }
    }
    race(f.all, f.count, n, turns_for(out, n));
    for (int i = 1; i < f.count; i++) {
        print_row(out, (row){"ropes",
                             n,
                             f.kernels[i],
                             f.all[i].ns,
                             "verlet",
                             verlet->ns,
                             {"stretch", "baseline_stretch"},
                             {wakefx_rope_stretch(), verlet_rope_stretch()}});
    }
    disband(&f);
}

static bool wants(const report *out, const char *name) {
    return !out->only_case || strcmp(out->only_case, name) == 0;
}

static bool read_options(report *out, int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        char *end = NULL;
        if (strcmp(argv[i], "--json") == 0) {
            out->json = true;
        } else if (strcmp(argv[i], "--quick") == 0) {
            out->quick = true;
        } else if (strcmp(argv[i], "--case") == 0 && i + 1 < argc) {
            out->only_case = argv[++i];
        } else if (strcmp(argv[i], "--n") == 0 && i + 1 < argc) {
            long n = strtol(argv[++i], &end, 10);
            if (*end || n < 1 || n > 1000000) {
                return false;
            }
            out->only_n = (int)n;
        } else {
            return false;
        }
    }
    return wants(out, "trails") || wants(out, "variants") || wants(out, "ropes");
}

int main(int argc, char **argv) {
    report out = {0};
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        return fputs(usage, stdout) < 0;
    }
    if (!read_options(&out, argc, argv)) {
        (void)fputs(usage, stderr);
        return 2;
    }
    printf(out.json
               ? "["
               : "case                       n kernel        ns  baseline       ns    ratio\n");
    for (int n = 100; wants(&out, "trails") && n <= (out.only_n ? 100 : 100000); n *= 10) {
        race_trails(&out, out.only_n ? out.only_n : n);
    }
    if (wants(&out, "variants")) {
        race_variants(&out, out.only_n ? out.only_n : VARIANT_TRAILS);
    }
    if (wants(&out, "ropes")) {
        race_ropes(&out, out.only_n ? out.only_n : ROPES);
    }
    printf(out.json ? "\n]\n" : "\n");
    return 0;
}

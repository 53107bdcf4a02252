// Every JSON row begins with the same keys, whatever it measures.
#include "report.h"

#include <stdio.h>

static void begin_json(const report *out, const comparison *row) {
    printf("%s\n  {\"case\": \"%s\", \"n\": %d, \"kernel\": \"%s\", \"ns\": %.3f, "
           "\"baseline\": \"%s\", \"ratio\": %.3f",
           out->rows ? "," : "[", row->name, row->n, wake_kernel_name(row->kernel), row->ns,
           row->baseline, row->baseline_ns / row->ns);
}

static void print_heading(report *out, const char *columns) {
    if (out->heading) {
        printf("%s%s\n%s\n", out->rows ? "\n" : "", out->heading, columns);
    }
    out->heading = NULL;
}

static void end_row(report *out) {
    if (out->json) {
        printf(", \"setup\": \"%s\"}", out->setup);
    } else {
        printf("\n");
    }
    out->rows++;
    (void)fflush(stdout);
}

void report_comparison(report *out, comparison row) {
    if (out->json) {
        begin_json(out, &row);
    } else {
        print_heading(out,
                      "case                       n kernel        ns  baseline       ns    ratio");
        printf("%-20s %7d %-7s %8.2f  %-8s %8.2f %8.2f", row.name, row.n,
               wake_kernel_name(row.kernel), row.ns, row.baseline, row.baseline_ns,
               row.baseline_ns / row.ns);
    }
    for (int i = 0; i < 2 && row.extra_names[i]; i++) {
        printf(out->json ? ", \"%s\": %.4g" : "  %s %.4g", row.extra_names[i], row.extras[i]);
    }
    end_row(out);
}

void report_look(report *out, look_result row) {
    if (out->json) {
        begin_json(
            out, &(comparison){row.name, row.n, row.kernel, row.ns, "plain", row.ns / row.x_plain});
        printf(", \"vertices\": %.0f, \"frame_us\": %.1f, \"x_plain\": %.3f, \"x_frame\": %.3f, "
               "\"x_memset\": %.3f, \"gpu_us\": %.1f, \"gpu_x_frame\": %.3f, \"gpu_path\": \"%s\"",
               row.vertices, row.frame_us, row.x_plain, row.x_frame, row.x_memset, row.gpu_us,
               row.gpu_x_frame, row.gpu_path);
    } else {
        print_heading(out, "case                         n vertices frame_us     ns x_plain "
                           "x_frame x_memset   gpu_us gpu_x_frame gpu_path");
        printf("%-23s %6d %8.0f %8.0f %6.2f %7.2f %7.2f %8.2f %8.0f %11.2f %s", row.name, row.n,
               row.vertices, row.frame_us, row.ns, row.x_plain, row.x_frame, row.x_memset,
               row.gpu_us, row.gpu_x_frame, row.gpu_path);
    }
    end_row(out);
}

void report_end(const report *out) {
    if (out->json) {
        printf("\n]\n");
    }
}

// Prints and wipes the progress line.

#include "progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define PRINT_INTERVAL 0.2
#define WIPE_LINE "\r\033[K"

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

progress progress_begin(const char *counted, int64_t total) {
    double now = seconds_now();
    return (progress){counted, total, now, now + PRINT_INTERVAL, isatty(STDERR_FILENO) == 1, false};
}

void progress_update(progress *meter, int64_t done) {
    if (!meter->on_terminal || done < 1 || done > meter->total)
        return;
    double now = seconds_now();
    if (now < meter->next_print)
        return;
    double share = (double)done / (double)meter->total;
    int64_t left = (int64_t)((now - meter->started) * (1 - share) / share + 0.5);
    (void)fprintf(stderr, WIPE_LINE "%s %" PRId64 " of %" PRId64 " (%d%%), %" PRId64 ":%02d left",
                  meter->counted, done, meter->total, (int)(share * 100), left / 60,
                  (int)(left % 60));
    meter->next_print = now + PRINT_INTERVAL;
    meter->printed = true;
}

void progress_end(progress *meter) {
    if (meter->printed)
        (void)fputs(WIPE_LINE, stderr);
    meter->printed = false;
}

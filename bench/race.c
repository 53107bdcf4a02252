// The timing of the candidates' turns.
#include "bench.h"

#include <stdlib.h>
#include <time.h>

// With more emitters, a frame's data is too large to stay in the caches.
#define MOST_CACHED 10000

// This thread's CPU time, which other programs disturb less than wall-clock time.
static double thread_nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

// Returns the time a frame.
static double run_frames(candidate *who, const motion *moves, wake_vec3 *positions, int frames,
                         bool feed_only) {
    const size_t stride = 2 * (size_t)who->n;
    for (int frame = 0; frame < frames; frame++) {
        moves->place(positions + (size_t)frame * stride, who->n, who->frames++);
    }
    double start = thread_nanoseconds();
    for (int frame = 0; frame < frames; frame++) {
        (feed_only ? who->feed : who->frame)(who->self, positions + (size_t)frame * stride);
    }
    return (thread_nanoseconds() - start) / frames;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void race(candidate *candidates, int count, const motion *moves, int turns, int frames) {
    int n = 1;
    for (int i = 0; i < count; i++) {
        n = candidates[i].n > n ? candidates[i].n : n;
    }
    wake_vec3 *positions = bench_allocate((size_t)frames * 2 * (size_t)n * sizeof *positions);
    double *times = bench_allocate((size_t)count * (size_t)turns * sizeof *times);
    for (candidate *who = candidates; who < candidates + count; who++) {
        for (int frame = 0; who->feed && frame < TRAIL_POINTS + 2; frame++) {
            run_frames(who, moves, positions, 1, true);
        }
        run_frames(who, moves, positions, 1, false);
        run_frames(who, moves, positions, 1, false);
    }
    for (int turn = 0; turn < turns; turn++) {
        for (int i = 0; i < count; i++) {
            if (n <= MOST_CACHED) { // the others have just emptied the caches
                run_frames(&candidates[i], moves, positions, 1, false);
            }
            times[i * turns + turn] = run_frames(&candidates[i], moves, positions, frames, false);
        }
    }
    for (int i = 0; i < count; i++) {
        qsort(times + i * turns, (size_t)turns, sizeof *times, compare_times);
        candidates[i].frame_ns = times[i * turns + turns / 2];
    }
    free(times);
    free(positions);
}

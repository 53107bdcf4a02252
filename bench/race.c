// The motion that every contestant follows, and the timing of their turns.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// A turn is at least this many emitter moves long, so that reading the clock does not count.
#define MOVES_A_TURN 10000

void bench_require(bool holds, const char *what) {
    if (!holds) {
        (void)fprintf(stderr, "wakefx-bench: %s\n", what);
        exit(1);
    }
}

void *bench_allocate(size_t bytes) {
    void *memory = aligned_alloc(64, (bytes + 63) / 64 * 64);
    bench_require(memory != NULL, "out of memory");
    return memory ? memset(memory, 0, bytes) : NULL;
}

// Each emitter rides a tilted circle of its own, and goes round in about two seconds.
static void place_emitters(wake_vec3 *positions, int n, int frame) {
    enum { PHASES = 127 };
    float cosines[PHASES], sines[PHASES];
    for (int phase = 0; phase < PHASES; phase++) {
        cosines[phase] = cosf(0.05f * (float)(frame + phase));
        sines[phase] = sinf(0.05f * (float)(frame + phase));
    }
    for (int i = 0; i < n; i++) {
        float radius = 2 + (float)(i % 7) / 2, cosine = cosines[i % PHASES],
              sine = sines[i % PHASES];
        positions[i].x = (float)(i * 37 % 101) - 50 + radius * cosine;
        positions[i].y = (float)(i * 53 % 103) - 50 + radius * sine;
        positions[i].z = (float)(i * 71 % 107) - 50 + radius * sine / 2;
    }
}

// This thread's own time, which other programs disturb less than they do the wall's.
static double thread_nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double run_frames(contestant *who, wake_vec3 *positions, int n, int frames, bool feed_only) {
    for (int frame = 0; frame < frames; frame++) {
        place_emitters(positions + (size_t)frame * (size_t)n, n, who->frames++);
    }
    double start = thread_nanoseconds();
    for (int frame = 0; frame < frames; frame++) {
        (feed_only ? who->feed : who->frame)(who->self, positions + (size_t)frame * (size_t)n);
    }
    return (thread_nanoseconds() - start) / frames / who->points;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void race(contestant *contestants, int count, int n, int turns) {
    const int frames = (MOVES_A_TURN + n - 1) / n;
    wake_vec3 *positions = bench_allocate((size_t)frames * (size_t)n * sizeof *positions);
    double *times = bench_allocate((size_t)count * (size_t)turns * sizeof *times);
    for (contestant *who = contestants; who < contestants + count; who++) {
        for (int frame = 0; who->feed && frame < TRAIL_POINTS + 2; frame++) {
            run_frames(who, positions, n, 1, true);
        }
        run_frames(who, positions, n, 1, false);
        run_frames(who, positions, n, 1, false);
    }
    for (int turn = 0; turn < turns; turn++) {
        for (int i = 0; i < count; i++) {
            if (n <= MOVES_A_TURN) { // the others have just emptied the caches
                run_frames(&contestants[i], positions, n, 1, false);
            }
            times[i * turns + turn] = run_frames(&contestants[i], positions, n, frames, false);
        }
    }
    for (int i = 0; i < count; i++) {
        qsort(times + i * turns, (size_t)turns, sizeof *times, compare_times);
        contestants[i].ns = times[i * turns + turns / 2];
    }
    free(times);
    free(positions);
}

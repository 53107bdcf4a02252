// Lower bounds, set by memory speed. floor_trails records a sample, reads every ring and writes as
// many bytes as the vertices take, with almost no arithmetic. floor_memset only writes.
#include "bench.h"

#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define RING_FLOATS (5 * TRAIL_POINTS)
#define MESH_FLOATS (12 * TRAIL_POINTS)

typedef void copy_fn(float *mesh, const float *ring, bool streaming);

typedef struct floor_loop {
    int n, head;
    bool streaming;
    copy_fn *copy;
    float *rings, *mesh;
} floor_loop;

// Five vectors in and twelve out, as a trail's samples and vertices are.
#define DEFINE_COPY(name, lanes, stream)                                                           \
    static void name(float *mesh, const float *ring, bool streaming) {                             \
        typedef float vector __attribute__((vector_size(4 * (lanes))));                            \
        const vector *in = (const vector *)ring;                                                   \
        vector *out = (vector *)mesh;                                                              \
        for (int i = 0; i < TRAIL_POINTS / (lanes); i++, in += 5) {                                \
            __builtin_prefetch(in + 2 * RING_FLOATS / (lanes));                                    \
            for (int line = 16; line < 5 * (lanes); line += 16) {                                  \
                __builtin_prefetch((const float *)in + 2 * RING_FLOATS + line);                    \
            }                                                                                      \
            vector sum = in[0] + in[1] + in[2] + in[3] + in[4];                                    \
            for (int k = 0; k < 12; k++, out++) {                                                  \
                if (streaming) {                                                                   \
                    stream((float *)out, sum);                                                     \
                } else {                                                                           \
                    *out = sum;                                                                    \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

// clang-format off
#ifdef __x86_64__
DEFINE_COPY(copy_narrow, 4, _mm_stream_ps)
__attribute__((target("avx2"))) DEFINE_COPY(copy_avx2, 8, _mm256_stream_ps)
__attribute__((target("avx512f"))) DEFINE_COPY(copy_avx512, 16, _mm512_stream_ps)
#else
#define STORE(to, value) memcpy(to, &(value), sizeof(value))
DEFINE_COPY(copy_narrow, 4, STORE)
#endif

static copy_fn *widest_copy(void) {
#ifdef __x86_64__
    if (wake_kernel_available(WAKE_KERNEL_AVX2)) {
        return wake_kernel_available(WAKE_KERNEL_AVX512) ? copy_avx512 : copy_avx2;
    }
#endif
    return copy_narrow;
}
// clang-format on

static void run_floor(void *self, const wake_vec3 *positions) {
    floor_loop *loop = self;
    loop->head = (loop->head + 1) % TRAIL_POINTS;
    for (size_t i = 0; i < (size_t)loop->n; i++) {
        float *ring = loop->rings + i * RING_FLOATS;
        loop->copy(loop->mesh + i * MESH_FLOATS, ring, loop->streaming);
        memcpy(ring + 4 * loop->head, &positions[i], sizeof *positions);
        ring[4 * TRAIL_POINTS + loop->head] = 1;
    }
}

static void destroy_floor(void *self) {
    floor_loop *loop = self;
    free(loop->rings);
    free(loop->mesh);
    free(loop);
}

candidate floor_trails(int n, bool streaming) {
    floor_loop *loop = bench_allocate(sizeof *loop);
    *loop = (floor_loop){n,
                         0,
                         streaming,
                         widest_copy(),
                         bench_allocate(((size_t)n + 2) * RING_FLOATS * sizeof(float)),
                         bench_allocate((size_t)n * MESH_FLOATS * sizeof(float))};
    return (candidate){loop, run_floor, NULL, destroy_floor, n, (double)n * TRAIL_POINTS};
}

typedef struct block {
    size_t bytes;
    char *memory;
} block;

static void run_memset(void *self, const wake_vec3 *unused) {
    block *all = self;
    (void)unused;
    memset(all->memory, 1, all->bytes); // some processors write zeros faster
}

static void destroy_memset(void *self) {
    free(((block *)self)->memory);
    free(self);
}

candidate floor_memset(size_t bytes) {
    block *all = bench_allocate(sizeof *all);
    *all = (block){bytes, bench_allocate(bytes)};
    return (candidate){all, run_memset, NULL, destroy_memset};
}

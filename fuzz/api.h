// A run of calls on one world, each chosen and filled in from the fuzzer's bytes.

#ifndef WAKEFX_FUZZ_API_H
#define WAKEFX_FUZZ_API_H

#include "budget.h"
#include "input.h"

typedef struct api_run {
    input *in;
    budget memory;
    wake_world *world;
    wake_id ids[8]; ///< the latest, whether alive or stale
    size_t id_count;
    wake_view view;
    wake_mesh *mesh;
    wake_buffers buffers;
    uint32_t gpu_sequence;
    wake_snapshot *snapshot;
    uint64_t snapshot_hash;
} api_run;

/// Returns false if the library refused it, and so must have changed nothing.
typedef bool api_call(api_run *run);

/// Each list ends with NULL.
extern api_call *const world_calls[];
extern api_call *const effect_calls[];
extern api_call *const mesh_calls[];
extern api_call *const game_calls[];

wake_world *take_world(api_run *run);
wake_id take_id(api_run *run);

/// Also true if either is 0, which means that there was no memory to work it out.
bool same_hash(wake_world *world, uint64_t hash);

/// Keeps an id for later calls to use. False for the null id.
bool remember(api_run *run, wake_id id);

enum { MAX_LINE_POINTS = 12 };

typedef struct line_points {
    wake_vec3 positions[MAX_LINE_POINTS];
    float widths[MAX_LINE_POINTS];
    wake_rgba colors[MAX_LINE_POINTS];
} line_points;

wake_points take_points(input *in, line_points *room);
void free_buffers(wake_buffers *buffers);

#endif

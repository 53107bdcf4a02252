// Keeps a blade that trembles, or is seen nearly edge-on, from folding by less than a pixel or two.
//
// Such a fold covers three times the few pixel centres that it hits, which shows as bright specks.
// So an end that steps back a little stays on the rib before, as the eye sees it, until it moves on
// again. One that goes on back makes a true fold, and is left alone.
#include "mesh/steps.h"

typedef struct rib_end {
    wk_channel channel;
    const float *sweeps;
    float heading; // 1 or -1
    float behind;  // how far it is behind where it is held, as a sweep
} rib_end;

static bool goes_on_back(const wk_path *path, const rib_end *end, uint32_t row) {
    float behind = 0;
    do {
        behind -= end->heading * end->sweeps[row++];
    } while (behind > 0 && behind < 1 && !wk_is_break(path, row + 1));
    return behind >= 1;
}

// Takes an end from a rib to the next, and returns whether it is to be held there.
static bool step_end(const wk_path *path, rib_end *end, uint32_t row) {
    const float back = -end->heading * end->sweeps[row];
    if (end->behind == 0 && back > 0 && goes_on_back(path, end, row)) {
        end->heading = -end->heading;
        return false;
    }
    end->behind = wk_max(end->behind + back, 0);
    return end->behind > 0;
}

// Moves an end of the next rib into the plane through this rib and the eye.
static void hold_end(const wk_camera *camera, wk_path *path, wk_channel channel, uint32_t row) {
    const wake_vec3 base = wk_path_vec(path, WK_BASE, row),
                    point = wk_path_vec(path, channel, row + 1);
    const wake_vec3 normal = wk_cross(wk_sub(wk_path_point(path, row), base),
                                      wk_along(camera->eye, base, -camera->perspective));
    const float off = wk_ratio(wk_dot(wk_sub(point, base), normal), wk_dot(normal, normal));
    wk_path_set_vec(path, channel, row + 1, wk_along(point, normal, -off));
}

// Follows both ends from a flagged rib until neither is held. Returns the rib that comes next.
static uint32_t follow_ends(const wk_camera *camera, wk_path *path, uint32_t row) {
    rib_end ends[2] = {{WK_X, wk_channel_of(path, WK_SWEEP), 0, 0},
                       {WK_BASE, wk_channel_of(path, WK_SWEEP + 1), 0, 0}};
    for (int32_t k = 0; k < 2; k++) {
        ends[k].heading = ends[k].sweeps[row - 1] < 0 ? -1.0f : 1.0f;
    }
    do {
        for (int32_t k = 0; k < 2; k++) {
            if (step_end(path, &ends[k], row) && ends[k].behind > WK_LEAST_SWEEP) {
                hold_end(camera, path, ends[k].channel, row);
            }
        }
        row++;
    } while (wk_max(ends[0].behind, ends[1].behind) > WK_LEAST_SWEEP &&
             !wk_is_break(path, row + 1));
    return row;
}

void wk_steady_blade(wk_workspace *work, const wk_plan *plan, wk_path *path) {
    const uint32_t flagged = work->kernels->find_backsteps(plan->camera, path),
                   *rows = wk_integers_of(path, WK_FLAGGED);
    for (uint32_t k = 0, next = 0; k < flagged; k++) {
        next = rows[k] >= next ? follow_ends(plan->camera, path, rows[k]) : next;
    }
}

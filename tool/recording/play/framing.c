// Flat motion is seen face on; any other from a little above, on the side that shows most of it.

#include "framing.h"

#include "common/vector.h"

#define ELEVATION (24 * WK_RADIANS_PER_DEGREE)
#define FLAT_RATIO 0.05 // of the longest side
#define MARGIN 1.12f    // room for the halo

enum { AZIMUTHS = 24, TRIAL_SAMPLES = 20000 };

static const wake_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

typedef struct extent {
    wake_vec3 basis[3];
    float low[3], high[3];
} extent;

static void include(extent *box, wake_vec3 point) {
    for (int i = 0; i < 3; i++) {
        float along = wk_dot(point, box->basis[i]);
        box->low[i] = wk_min(along, box->low[i]);
        box->high[i] = wk_max(along, box->high[i]);
    }
}

// Looks at every `stride`th sample.
static framing frame_from(wake_vec3 toward_eye, wake_vec3 up, const trajectory *trajectories,
                          size_t count, size_t stride) {
    wake_vec3 right = wk_cross(up, toward_eye);
    right = wk_scale(right, 1 / wk_length(right));
    extent box = {{right, wk_cross(toward_eye, right), toward_eye},
                  {INFINITY, INFINITY, INFINITY},
                  {-INFINITY, -INFINITY, -INFINITY}};
    for (const trajectory *path = trajectories; path < trajectories + count; path++)
        for (size_t i = 0; i < path->count; i += stride) {
            if (trajectory_is_break(&path->samples[i]))
                continue;
            include(&box, path->samples[i].position);
            if (path->is_blade)
                include(&box, path->samples[i].tip);
        }
    framing seen = {toward_eye,
                    up,
                    {0, 0, 0},
                    box.high[0] - box.low[0],
                    box.high[1] - box.low[1],
                    box.high[2] - box.low[2]};
    for (int i = 0; i < 3; i++)
        seen.middle = wk_along(seen.middle, box.basis[i], (box.low[i] + box.high[i]) / 2);
    return seen;
}

// The axis along which the recording is flat, the vertical by preference; or -1.
static int flat_axis(const recording *rec, int vertical) {
    if (!rec->has_z)
        return 2;
    double sides[3];
    for (int axis = 0; axis < 3; axis++)
        sides[axis] = rec->max[axis] - rec->min[axis];
    double longest = fmax(sides[0], fmax(sides[1], sides[2]));
    int order[3] = {vertical, 3 - vertical, 0}, flattest = vertical;
    for (int i = 1; i < 3; i++)
        flattest = sides[order[i]] < sides[flattest] ? order[i] : flattest;
    return sides[flattest] <= FLAT_RATIO * longest ? flattest : -1;
}

framing framing_choose(const recording *rec, const trajectory *trajectories, size_t count,
                       bool y_up) {
    int vertical = y_up ? 1 : 2, flat = flat_axis(rec, vertical);
    // Seen from the front or from above, x runs to the right.
    wake_vec3 front = y_up ? axes[2] : wk_scale(axes[1], -1);
    if (flat == vertical)
        return frame_from(axes[vertical], wk_scale(front, -1), trajectories, count, 1);
    if (flat >= 0)
        return frame_from(flat == 0 ? axes[0] : front, axes[vertical], trajectories, count, 1);
    size_t samples = 0;
    for (size_t i = 0; i < count; i++)
        samples += trajectories[i].count;
    wake_vec3 best = front;
    float best_fill = -1;
    for (int i = 0; i < AZIMUTHS; i++) {
        float azimuth = (float)(2 * i + 1 - AZIMUTHS) * 90 * WK_RADIANS_PER_DEGREE / AZIMUTHS;
        wake_vec3 horizontal = wk_along(wk_scale(front, cosf(azimuth)), axes[0], sinf(azimuth));
        wake_vec3 toward_eye =
            wk_along(wk_scale(horizontal, cosf(ELEVATION)), axes[vertical], sinf(ELEVATION));
        framing trial = frame_from(toward_eye, axes[vertical], trajectories, count,
                                   samples / TRIAL_SAMPLES + 1);
        float fill = trial.width * trial.height / framing_span(&trial, 16.0 / 9);
        if (fill > best_fill) {
            best_fill = fill;
            best = toward_eye;
        }
    }
    return frame_from(best, axes[vertical], trajectories, count, 1);
}

float framing_span(const framing *seen, double aspect) {
    float span = fmaxf(seen->height, (float)(seen->width / aspect));
    return span > 1e-6f ? span : 1;
}

playback_camera framing_camera(const framing *seen, double aspect, float clearance) {
    framing padded = *seen;
    if (framing_span(seen, 1) > fmaxf(seen->width, seen->height))
        padded.width = padded.height = 1;
    padded.width += 2 * clearance;
    padded.height += 2 * clearance;
    // Far enough that nothing is clipped from any side, as the viewer orbits.
    float distance = 2 * (padded.width + padded.height + padded.depth);
    return (playback_camera){wk_along(seen->middle, seen->toward_eye, distance),
                             seen->middle,
                             seen->up,
                             MARGIN * framing_span(&padded, aspect),
                             distance / 100,
                             2 * distance};
}

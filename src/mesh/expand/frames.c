// The frames of tubes and crosses.
#include "mesh/expand/frames.h"

void wk_pad_directions(wk_path *path) {
    for (uint32_t index = 0; index < path->piece_count; index++) {
        const uint32_t last = wk_piece_at(path, index).last;
        wk_path_set_vec(path, WK_DIRECTION, last, wk_path_vec(path, WK_DIRECTION, last - 1));
    }
    if (path->traits.closed) {
        wk_path_set_vec(path, WK_DIRECTION, -1, wk_path_vec(path, WK_DIRECTION, path->count - 1));
        wk_path_set_vec(path, WK_DIRECTION, path->count - 1, wk_path_vec(path, WK_DIRECTION, 0));
    }
}

wake_vec3 wk_first_side(const wk_plan *plan, const wk_path *path, uint32_t piece) {
    const wake_vec3 direction = wk_path_vec(path, WK_DIRECTION, wk_piece_at(path, piece).first);
    const wake_vec3 given = piece ? wk_zero() : wk_reject(path->traits.side, direction);
    return wk_length(given) > 1e-3f ? wk_unit(given)
                                    : wk_side_across(direction, plan->style->def.up);
}

// Around a loop a frame comes back turned. Spreading that turn evenly hides the seam.
static void close_frames(wk_path *path) {
    float *cosines = wk_channel_of(path, WK_TWIST), *sines = wk_channel_of(path, WK_TWIST + 1);
    const float *distance = wk_channel_of(path, WK_DISTANCE);
    const wk_piece piece = wk_piece_at(path, path->piece_count - 1);
    const uint32_t last = piece.last;
    const double turns = atan2f(cosines[last] * sines[0] - sines[last] * cosines[0],
                                cosines[last] * cosines[0] + sines[last] * sines[0]) /
                         (2 * WK_PI);
    for (uint32_t i = piece.first + 1; i <= last; i++) {
        const double part =
            turns * wk_ratio(distance[i] - distance[piece.first], wk_piece_length(path, piece));
        const float cosine = cosines[i], by_cosine = wk_cosine(part), by_sine = wk_sine(part);
        cosines[i] = cosine * by_cosine - sines[i] * by_sine;
        sines[i] = sines[i] * by_cosine + cosine * by_sine;
    }
}

void wk_sum_twists(wk_path *path) {
    float *cosines = wk_channel_of(path, WK_TWIST), *sines = wk_channel_of(path, WK_TWIST + 1);
    for (uint32_t index = 0; index < path->piece_count; index++) {
        const wk_piece piece = wk_piece_at(path, index);
        float cosine = cosines[piece.first], sine = sines[piece.first];
        for (uint32_t i = piece.first + 1; i <= piece.last; i++) {
            const float next = cosine * cosines[i] - sine * sines[i];
            sines[i] = sine = sine * cosines[i] + cosine * sines[i];
            cosines[i] = cosine = next;
        }
    }
    if (path->traits.closed) {
        close_frames(path);
    }
}

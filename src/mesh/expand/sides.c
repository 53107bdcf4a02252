// The rare cases in finding a ribbon's sides.
#include "mesh/expand/sides.h"

// The most that either envelope lags behind the sides, in radians. A rib turns by half of it, and a
// ribbon narrows with the cosine of that.
#define LONGEST_LAG 1.7f

void wk_borrow_sides(const wk_plan *plan, wk_path *path, wk_channel channel, bool at_points) {
    for (uint32_t index = 0; index < path->piece_count; index++) {
        const wk_piece piece = wk_piece_at(path, index);
        const uint32_t end = piece.last + at_points;
        uint32_t first_good = piece.first;
        while (first_good < end && wk_is_zero(wk_path_vec(path, channel, first_good))) {
            first_good++;
        }
        wake_vec3 before =
            first_good < end
                ? wk_path_vec(path, channel, first_good)
                : wk_perpendicular(wk_facing_at(plan, wk_path_point(path, piece.first)));
        for (uint32_t i = piece.first; i < end; i++) {
            wake_vec3 side = wk_path_vec(path, channel, i);
            if (wk_is_zero(side)) {
                side = before;
            } else if (at_points && wk_dot(side, before) < 0) {
                side = wk_scale(side, -1);
            }
            wk_path_set_vec(path, channel, i, side);
            before = side;
        }
    }
}

// Two ribs cross if the angle between them is more than their distance over the half-width: their
// room. Take the angle of the sides as a function along the path. The least function above it that
// keeps within the room, and the greatest below it, both make a ribbon with no fold, and so does
// their mean. Up and down are how far those two envelopes lie from the sides.
typedef struct lags {
    float up, down;
} lags;

// Follows both envelopes from the start of a segment, toward the tail (`step` 1) or the head (-1),
// until they meet the sides again or reach `end`. Returns the segment that comes next.
WK_INLINE ptrdiff_t follow_envelopes(const wk_path *path, ptrdiff_t segment, ptrdiff_t step,
                                     ptrdiff_t end, lags *lag) {
    const float *turn = wk_channel_of(path, WK_TURN), *room = wk_channel_of(path, WK_ROOM);
    float *ups = wk_channel_of(path, WK_TURN_UP) + (step > 0),
          *downs = wk_channel_of(path, WK_TURN_DOWN) + (step > 0);
    float up = lag->up, down = lag->down;
    do {
        const float ahead = step > 0 ? turn[segment] : -turn[segment];
        up = wk_clamp(up - (room[segment] + ahead), 0, LONGEST_LAG);
        down = wk_clamp(down - (room[segment] - ahead), 0, LONGEST_LAG);
        ups[segment] = wk_max(ups[segment], up);
        downs[segment] = wk_max(downs[segment], down);
        segment += step;
    } while (up + down > 0 && segment != end);
    lag->up = up;
    lag->down = down;
    return segment;
}

bool wk_spread_turns(wk_path *path, wk_range measured, uint32_t flagged, wk_range *turned) {
    const uint32_t *tight = wk_integers_of(path, WK_FLAGGED), last = path->count - 1;
    const ptrdiff_t head = (ptrdiff_t)measured.first - 1, tail = measured.end;
    lags forward = {0, 0}, backward = {0, 0};
    ptrdiff_t after = 0, before = last;
    for (uint32_t k = 0; k < flagged; k++) {
        after = (ptrdiff_t)tight[k] >= after ? follow_envelopes(path, tight[k], 1, tail, &forward)
                                             : after;
    }
    for (uint32_t k = flagged; k-- > 0;) {
        before = (ptrdiff_t)tight[k] <= before
                     ? follow_envelopes(path, tight[k], -1, head, &backward)
                     : before;
    }
    if (path->traits.closed) { // they run on through the seam, whose two rows must stay together
        float *ups = wk_channel_of(path, WK_TURN_UP), *downs = wk_channel_of(path, WK_TURN_DOWN);
        follow_envelopes(path, 0, 1, tail, &forward);
        follow_envelopes(path, tail - 1, -1, head, &backward);
        ups[0] = ups[last] = wk_max(ups[0], ups[last]);
        downs[0] = downs[last] = wk_max(downs[0], downs[last]);
        before = head;
        after = tail;
    }
    turned->first = (uint32_t)(before + 1);
    turned->end = (uint32_t)(after + 1);
    return (measured.end == last || forward.up + forward.down == 0) &&
           (measured.first == 0 || backward.up + backward.down == 0);
}

// A list of places on a path.
#include "path/places.h"

#include <string.h>

#define MOST_PLACES (1u << 27)

bool wk_places_grow(wk_places *places, uint64_t count) {
    wk_places grown = *places;
    memset(&grown.buffer, 0, sizeof grown.buffer);
    const uint64_t capacity = 2 * count + 128, stride = capacity + WK_SLACK_AFTER;
    if (places->out_of_memory || count > MOST_PLACES ||
        !wk_scratch_fit(&grown.buffer, places->allocator, 3 * stride, sizeof(float))) {
        places->out_of_memory = true;
        return false;
    }
    grown.capacity = (uint32_t)capacity;
    grown.segments = WK_ITEMS(uint32_t, grown.buffer);
    grown.shares = WK_ITEMS(float, grown.buffer) + stride;
    grown.starts = grown.segments + 2 * stride;
    if (places->capacity) {
        memcpy(grown.segments, places->segments, places->count * sizeof *grown.segments);
        memcpy(grown.shares, places->shares, places->count * sizeof *grown.shares);
        memcpy(grown.starts, places->starts, places->piece_count * sizeof *grown.starts);
    }
    wk_buffer_free(&places->buffer, places->allocator);
    *places = grown;
    return true;
}

void wk_places_keep(wk_places *places, const wk_path *path, uint32_t end) {
    const uint32_t *starts = wk_integers_of(path, WK_STARTS), first = places->next_point;
    WK_ASSERT(first <= end && end <= path->count);
    if (!wk_places_fit(places, end - first)) {
        return;
    }
    while (starts[places->next_piece] < end) {
        places->starts[places->piece_count++] =
            places->count + starts[places->next_piece++] - first;
    }
    wk_places_add_points(places, first, end);
    places->next_point = end;
}

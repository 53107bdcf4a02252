// A list of places on a path, in order. Resampling a path at them is how every stage adds, repeats
// or drops points: splines, keys, dashes, joins and level of detail only make different lists.
#ifndef WK_PLACES_H
#define WK_PLACES_H

#include "path/path.h"

typedef struct wk_places {
    uint32_t *segments; ///< a place lies `share` of the way from this point to the next
    float *shares;      ///< from 0 to 1
    uint32_t *starts;   ///< of the new pieces
    uint32_t count, piece_count, capacity;
    uint32_t next_point, next_piece; ///< of the path: how far wk_places_keep has come
    bool out_of_memory;              ///< places were lost
    const wk_allocator *allocator;
    wk_buffer buffer;
} wk_places;

static inline void wk_places_clear(wk_places *places) {
    places->count = places->piece_count = places->next_point = places->next_piece = 0;
    places->out_of_memory = false;
}

bool wk_places_grow(wk_places *places, uint64_t count);

/// Makes room for this many more, and for a whole vector past them.
static inline bool wk_places_fit(wk_places *places, uint64_t more) {
    return places->count + more < places->capacity || wk_places_grow(places, places->count + more);
}

static inline void wk_places_add(wk_places *places, uint32_t segment, float share) {
    if (wk_places_fit(places, 1)) {
        places->segments[places->count] = segment;
        places->shares[places->count++] = share;
    }
}

/// The next place begins a piece.
static inline void wk_places_begin_piece(wk_places *places) {
    if (wk_places_fit(places, 2)) {
        places->starts[places->piece_count++] = places->count;
    }
}

/// Adds the path's own points from `first` up to `end`.
static inline void wk_places_add_points(wk_places *places, uint32_t first, uint32_t end) {
    if (first >= end || !wk_places_fit(places, end - first)) {
        return;
    }
    uint32_t *segments = places->segments + places->count;
    float *shares = places->shares + places->count;
    places->count += end - first;
    for (; first < end; first += 8, segments += 8, shares += 8) { // a size that vectorises
        WK_KEEP_LOOP
        for (uint32_t k = 0; k < 8; k++) {
            segments[k] = first + k;
            shares[k] = 0;
        }
    }
}

/// For lists that keep every point and piece: adds those before point `end` that are not yet in.
void wk_places_keep(wk_places *places, const wk_path *path, uint32_t end);

#endif

// The scalar steps of the pipeline, in the order in which stroker.c runs them. Those that return a
// bool give false if memory ran out, or if nothing is left to draw.
#ifndef WK_STEPS_H
#define WK_STEPS_H

#include "mesh/workspace.h"

// Refine

/// detail.c
bool wk_thin_points(wk_workspace *work, const wk_plan *plan, wk_path *path);
uint32_t wk_tube_sides(const wk_stroke *stroke);

/// texture.c
void wk_map_texture(wk_workspace *work, const wk_plan *plan, wk_path *path,
                    wk_texturing *texturing);
bool wk_insert_repeats(wk_workspace *work, wk_path *path);

/// Says where the material stream comes from. `closed_length` is 0 unless the path is a loop.
void wk_map_material(wk_stroke *stroke, float closed_length, uint32_t row);

/// keys.c
bool wk_insert_keys(wk_workspace *work, const wk_plan *plan, wk_path *path);

/// slices.c
bool wk_clip_to_near_plane(wk_workspace *work, const wk_plan *plan, wk_path *path);
bool wk_cut_dashes(wk_workspace *work, const wk_plan *plan, wk_path *path);

// Expand

/// ends.c
void wk_extend_ends(wk_workspace *work, wk_stroke *stroke);

/// joins.c and tube.c: add rows at the corners that a kernel has flagged.
bool wk_join_corners(wk_workspace *work, const wk_stroke *stroke, uint32_t flagged);
bool wk_join_tube(wk_workspace *work, const wk_stroke *stroke, uint32_t flagged);

/// texture.c: repeats the row at each edge of a tile, and brings u into 0..1.
bool wk_wrap_tiles(wk_workspace *work, wk_path *rows);

/// ends.c and tube.c: append a piece for each end.
bool wk_cap_ends(wk_workspace *work, wk_stroke *stroke);
bool wk_cap_tube(wk_workspace *work, const wk_stroke *stroke);

/// Whether an end of a piece is a real one, and not the seam of a closed path.
static inline bool wk_is_open_end(const wk_path *path, wk_piece piece, wk_end end) {
    return wk_is_break(path, end == WK_HEAD ? piece.first : piece.last + 1);
}

static inline uint32_t wk_end_row(wk_piece piece, wk_end end) {
    return end == WK_HEAD ? piece.first : piece.last;
}

static inline bool wk_needs_cap(const wk_path *rows, wk_piece piece, wk_end end) {
    return wk_is_open_end(rows, piece, end) &&
           wk_channel_of(rows, WK_HALF_WIDTH)[wk_end_row(piece, end)] > 0;
}

#endif

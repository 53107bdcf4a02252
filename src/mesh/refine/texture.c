// The coordinates of a texture and of a material along a stroke, and splitting it into tiles where
// no sampler can wrap it.
#include "mesh/steps.h"

// A tile's edge this near to a point, in tiles, counts as on the point.
#define ON_A_REPEAT 2e-5f

static float count_tiles(const wk_path *path) {
    const float *u = wk_channel_of(path, WK_U);
    float tiles = 0;
    for (uint32_t index = 0; index < path->piece_count; index++) {
        const wk_piece piece = wk_piece_at(path, index);
        tiles += fabsf(u[piece.last] - u[piece.first]);
    }
    return tiles;
}

// Each piece starts the texture anew, so several need a channel for u.
static void map_pieces(const wk_tracer *tracer, wk_path *path, bool stretch,
                       wk_texturing *texturing) {
    wk_mapping mapping = {0, texturing->u.scale, texturing->u.offset};
    for (uint32_t index = 0; index < path->piece_count; index++) {
        const wk_piece piece = wk_piece_at(path, index);
        mapping.origin = wk_channel_of(path, WK_DISTANCE)[piece.first];
        mapping.scale = stretch ? wk_ratio(1, wk_piece_length(path, piece)) : mapping.scale;
        wk_map_piece(tracer, path, piece, WK_U, WK_DISTANCE, mapping);
        if (stretch && path->traits.has_history) { // a trail's ends stay as they were before a gap
            const wk_mapping gain = {0, 0, mapping.scale};
            wk_map_piece(tracer, path, piece, WK_U_GAIN, WK_DISTANCE, gain);
        }
    }
    const wk_texturing own = {{WK_U, 1, 0}, stretch ? 0 : mapping.scale};
    *texturing = own;
}

static void map_by_mode(const wk_tracer *tracer, const wk_plan *plan, wk_path *path,
                        wake_texture_mode mode, float scroll, wk_texturing *texturing) {
    wk_source *u = &texturing->u;
    const bool pinned = mode == WAKE_TEXTURE_STATIC && path->traits.has_history;
    u->channel = WK_DISTANCE;
    u->offset = scroll;
    if (mode == WAKE_TEXTURE_PER_SEGMENT) {
        u->channel = WK_U;
        u->scale = 1;
        texturing->u_per_length = 0;
        return;
    }
    if (pinned) {
        u->offset += (float)wk_fraction(path->traits.travelled / plan->style->tile_length);
    }
    texturing->u_per_length = u->scale =
        mode == WAKE_TEXTURE_STRETCH
            ? wk_ratio(1, wk_channel_of(path, WK_DISTANCE)[path->count - 1])
            : (pinned ? -1 : 1) / plan->style->tile_length;
    if (path->piece_count > 1 && !pinned) {
        map_pieces(tracer, path, mode == WAKE_TEXTURE_STRETCH, texturing);
    }
}

static void store_u(const wk_tracer *tracer, wk_path *path, wk_source *u) {
    const wk_piece all = {0, path->count - 1};
    const wk_mapping mapping = {0, u->scale, u->offset};
    const wk_source own = {WK_U, 1, 0};
    wk_map_piece(tracer, path, all, WK_U, u->channel, mapping);
    *u = own;
}

void wk_map_texture(wk_workspace *work, const wk_plan *plan, wk_path *path,
                    wk_texturing *texturing) {
    map_by_mode(&work->tracer, plan, path, plan->style->def.texture_mode, plan->u_scroll,
                texturing);
    if (!(plan->steps & WK_STEP_TILES)) {
        return;
    }
    store_u(&work->tracer, path, &texturing->u);
    if (!(count_tiles(path) <= WAKE_MAX_PIECES)) {
        work->past_limit = true;
        map_by_mode(&work->tracer, plan, path, WAKE_TEXTURE_STRETCH, 0, texturing);
        store_u(&work->tracer, path, &texturing->u);
    }
}

void wk_map_material(wk_stroke *stroke, float closed_length, uint32_t row) {
    const wk_traits *traits = &stroke->rows->traits;
    const wk_source own = {WK_LAID, 1, 0}, by_distance = {WK_DISTANCE, -1, traits->laid},
                    by_age = {WK_AGE, 1 / traits->lifetime, 0};
    stroke->laid = wk_path_has(stroke->rows, WK_LAID) ? own : by_distance;
    if (closed_length > 0) { // whole repeats of the noise leave no seam
        const float period = WK_NOISE_PERIOD * stroke->plan->style->def.noise_size.x;
        stroke->laid.scale *=
            wk_max(floorf(closed_length / period + 0.5f), 1) * period / closed_length;
    }
    stroke->life = traits->lifetime < HUGE_VALF ? by_age : traits->along;
    stroke->material_word = row | traits->noise_seed << 16;
}

bool wk_insert_repeats(wk_workspace *work, wk_path *path) {
    const float *u = wk_channel_of(path, WK_U);
    wk_places *places = &work->tracer.places;
    wk_places_clear(places);
    for (uint32_t i = 0; i + 1 < path->count; i++) {
        // Turned round if it falls, so that one loop serves both ways.
        const float sign = u[i + 1] < u[i] ? -1.0f : 1.0f, from = sign * u[i], to = sign * u[i + 1];
        const float first = floorf(from + ON_A_REPEAT) + 1;
        if (!(first < to - ON_A_REPEAT) || wk_is_break(path, i + 1)) {
            continue;
        }
        wk_places_keep(places, path, i + 1);
        for (int32_t k = 0, count = (int32_t)ceilf(to - ON_A_REPEAT - first); k < count; k++) {
            wk_places_add(places, i, (first + (float)k - from) / (to - from));
        }
    }
    wk_places_keep(places, path, path->count);
    return wk_resample(&work->tracer, path);
}

// The rows of a corner all have one u, and stay in the tile that leads to them.
static float tile_after(const float *u, uint32_t i, float before) {
    return fabsf(u[i + 1] - u[i]) > ON_A_REPEAT ? floorf((u[i] + u[i + 1]) / 2) : before;
}

static bool patch_u(wk_workspace *work, uint32_t row, float u) {
    wk_patch *patch = wk_add_patch(work, row, WK_U, 1);
    if (patch) {
        patch->values[0] = wk_saturate(u);
    }
    return patch != NULL;
}

bool wk_wrap_tiles(wk_workspace *work, wk_path *rows) {
    float *u = wk_channel_of(rows, WK_U);
    wk_places *places = &work->tracer.places;
    wk_places_clear(places);
    work->patch_count = 0;
    for (uint32_t index = 0; index < rows->piece_count; index++) {
        const wk_piece piece = wk_piece_at(rows, index);
        float tile =
            floorf(u[piece.first] + (u[piece.last] < u[piece.first] ? -ON_A_REPEAT : ON_A_REPEAT));
        for (uint32_t i = piece.first; i <= piece.last; i++) {
            const float next = i < piece.last ? tile_after(u, i, tile) : tile;
            if (next != tile && i > piece.first) {
                wk_places_keep(places, rows, i + 1);
                if (!patch_u(work, places->count - 1, u[i] - tile)) {
                    return false;
                }
                wk_places_add(places, i, 0);
            }
            tile = next;
            u[i] = wk_saturate(u[i] - tile);
        }
    }
    wk_places_keep(places, rows, rows->count);
    if (!wk_resample(&work->tracer, rows)) {
        return false;
    }
    wk_apply_patches(work, rows);
    return true;
}

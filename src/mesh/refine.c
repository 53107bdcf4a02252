// Adds the points that a style needs and its path may lack.
#include "mesh/stroker.h"

// Nearer to a point than this share of a segment, a key is as good as on it.
#define ON_A_POINT 1e-5f

static bool add_place(wk_stroker *stroker, uint32_t *count, uint32_t segment, float share) {
    if (!wk_buffer_fit(&stroker->places, stroker->tracer.allocator, *count + 1, sizeof(wk_place))) {
        return false;
    }
    wk_place place = {segment, share};
    WK_ITEMS(wk_place, stroker->places)[(*count)++] = place;
    return true;
}

static bool insert_keys(wk_stroker *stroker, wk_path *path) {
    const wk_style *style = stroker->shading.style;
    const float *source = wk_channel_of(path, stroker->shading.course.channel);
    const float scale = stroker->shading.course.scale;
    uint32_t count = 0;
    int32_t below = 0; // keys at or below the current point
    float from = source[0] * scale;
    while (below < style->key_count && style->keys[below] <= from) {
        below++;
    }
    for (uint32_t i = 1; i < path->count; i++) {
        float to = source[i] * scale;
        for (;;) { // by speed, the place can fall as well as rise
            bool rises = below < style->key_count && style->keys[below] <= to;
            if (!rises && !(below > 0 && style->keys[below - 1] > to)) {
                break;
            }
            float share = (style->keys[rises ? below++ : --below] - from) / (to - from);
            if (share > ON_A_POINT && share < 1 - ON_A_POINT &&
                !add_place(stroker, &count, i - 1, share)) {
                return false;
            }
        }
        from = to;
    }
    return wk_path_insert(path, stroker->tracer.allocator, WK_ITEMS(wk_place, stroker->places),
                          count);
}

// The tile that a stroke is in as it leaves u. Rounding must not make a sliver of the next.
static float tile_leaving(float u, float direction) {
    return floorf(u + direction * 1e-5f);
}

// Lists each repeat as one place if it is on a point, which then makes the pair, and as two if not.
static bool find_repeats(wk_stroker *stroker, const wk_path *path, float direction,
                         uint32_t *count) {
    const float *u = wk_channel_of(path, WK_U);
    float tile = tile_leaving(u[0], direction);
    for (uint32_t i = 1; i < path->count; i++) {
        int32_t repeats = (int32_t)((tile_leaving(u[i], -direction) - tile) * direction);
        for (int32_t k = 0; k < repeats; k++) {
            float edge = direction > 0 ? tile + 1 : tile;
            float share = wk_saturate(wk_ratio(edge - u[i - 1], u[i] - u[i - 1]));
            bool on_point = fabsf(edge - u[i - 1]) <= 2e-5f && i > 1;
            if (!add_place(stroker, count, i - 1, on_point ? 0 : share) ||
                (!on_point && !add_place(stroker, count, i - 1, share))) {
                return false;
            }
            tile += direction;
        }
    }
    return true;
}

// Brings u into 0..1, stepping to the next tile at the last point of each listed repeat.
static void wrap_tiles(wk_path *path, const wk_place *places, uint32_t count, float direction) {
    float *u = wk_channel_of(path, WK_U);
    float tile = tile_leaving(u[0], direction);
    bool pair_open = false;
    for (uint32_t i = 0, k = 0; i < path->count; i++) {
        if (k < count && i == places[k].segment + 1 + k) {
            pair_open = !pair_open && (places[k].share != 0 || places[k].segment == 0);
            tile += pair_open ? 0 : direction;
            k++;
        }
        u[i] = wk_saturate(u[i] - tile);
    }
}

static bool split_tiles(wk_stroker *stroker, wk_path *path) {
    wk_shading *shading = &stroker->shading;
    const float *source = wk_channel_of(path, shading->u_channel);
    float *u = wk_channel_of(path, WK_U);
    float direction = shading->u_scale < 0 ? -1.0f : 1.0f;
    for (uint32_t i = 0; i < path->count; i++) {
        u[i] = source[i] * shading->u_scale + shading->u_offset;
    }
    path->channels |= WK_BIT(WK_U);
    shading->u_channel = WK_U;
    shading->u_offset = 0;
    float span = fabsf(u[path->count - 1] - u[0]);
    if (!(span <= WAKE_MAX_PIECES)) {
        stroker->past_limit = true;
        shading->u_scale = direction / span;
        return true;
    }
    shading->u_scale = 1;
    uint32_t count = 0;
    if (!find_repeats(stroker, path, direction, &count) ||
        !wk_path_insert(path, stroker->tracer.allocator, WK_ITEMS(wk_place, stroker->places),
                        count)) {
        return false;
    }
    wrap_tiles(path, WK_ITEMS(wk_place, stroker->places), count, direction);
    return true;
}

bool wk_refine(wk_stroker *stroker, wk_path *path) {
    const wk_style *style = stroker->shading.style;
    return (!style->key_count || insert_keys(stroker, path)) &&
           (!stroker->shading.splits_tiles || split_tiles(stroker, path));
}

// Level of detail: the fewest points and tube sides that stay within an error on screen.
#include "mesh/steps.h"

typedef struct thinning {
    const wk_path *path;
    const wk_camera *camera;
    float pixels;     // the error allowed
    float half_width; // the greatest
    bool pixel_widths;
} thinning;

// A curve of some length that turns by some angle in all stays within length * angle / 4 of its
// chord, and the edge of a stroke on it within a further half_width * angle^2 / 8.
static bool chord_is_close(const thinning *t, uint32_t first, uint32_t last, float turn) {
    const float *distance = wk_channel_of(t->path, WK_DISTANCE);
    const float length = distance[last] - distance[first];
    const float pixel = wk_min(wk_pixel_size(t->camera, wk_path_point(t->path, first)),
                               wk_pixel_size(t->camera, wk_path_point(t->path, last)));
    const float half_width = t->pixel_widths ? t->half_width * pixel : t->half_width;
    return length * wk_min(turn / 4, 0.5f) + half_width * wk_min(turn * turn / 8, 1) <=
           t->pixels * pixel;
}

// Chords end where a point's number is a multiple of a power of two. Points keep their numbers, so
// a moving trail keeps the same ones from frame to frame, and a coarser level only drops some.
static uint32_t next_kept(const thinning *t, uint32_t first, uint32_t last) {
    const float *turns = wk_channel_of(t->path, WK_TURN);
    uint32_t kept = first + 1;
    float turn = 0;
    while (kept < last) {
        // Adding its lowest set bit to a number gives the next multiple of a higher power of two.
        // Numbers wrap, and 0 counts as a multiple of every power.
        const uint32_t number = t->path->traits.number + kept, between = (number - 1) & ~number;
        const uint32_t next = kept + 1 + wk_min_u32(between, last - kept - 1);
        for (uint32_t i = kept; i < next; i++) {
            turn += turns[i];
        }
        if (!chord_is_close(t, first, next, turn)) {
            break;
        }
        kept = next;
    }
    return kept;
}

bool wk_thin_points(wk_workspace *work, const wk_plan *plan, wk_path *path) {
    const wk_style *style = plan->style;
    wk_places *places = &work->tracer.places;
    thinning t = {path, plan->camera, plan->camera->lod_pixels / (style->def.smoothing > 0 ? 2 : 1),
                  style->half_width * path->traits.width_scale, plan->pixel_widths};
    if (wk_path_has(path, WK_BASE)) { // its width is a factor on its length
        t.half_width *= wk_distance(wk_path_point(path, 0), wk_path_vec(path, WK_BASE, 0));
    }
    work->kernels->measure_turns(plan, path, t.half_width, t.pixels);
    wk_places_clear(places);
    for (uint32_t index = 0; index < path->piece_count; index++) {
        const wk_piece piece = wk_piece_at(path, index);
        wk_places_begin_piece(places);
        for (uint32_t i = piece.first; i < piece.last; i = next_kept(&t, i, piece.last)) {
            wk_places_add(places, i, 0);
        }
        wk_places_add(places, piece.last, 0);
    }
    // A loop of two points would turn straight back on itself.
    const bool thinner = places->count < path->count && !(path->traits.closed && places->count < 4);
    return (!thinner && !places->out_of_memory) || wk_resample(&work->tracer, path);
}

// A polygon of n sides misses its circle by radius * (pi / n)^2 / 2.
uint32_t wk_tube_sides(const wk_stroke *stroke) {
    const float pixels = stroke->plan->camera->lod_pixels,
                sides = (float)stroke->plan->style->def.sides;
    const float *half_width = wk_channel_of(stroke->rows, WK_HALF_WIDTH),
                *pixel = wk_channel_of(stroke->rows, WK_PIXEL);
    if (pixels == 0) {
        return (uint32_t)sides;
    }
    float widest = 0; // in pixels
    for (uint32_t i = 0; i < stroke->rows->count; i++) {
        widest = wk_max(widest, half_width[i] / wk_max(pixel[i], 1e-20f));
    }
    return (uint32_t)wk_clamp(ceilf((float)WK_PI * sqrtf(widest / (2 * pixels))), 3, sides);
}

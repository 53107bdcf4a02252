// Works out the room that strips need, and groups those that need about the same.

#include "batches.h"

#include "common/vector.h"

// As in spline.glsl, expand.glsl and pivots.frag.glsl.
enum { MOST_STEPS = 64, CAP_SPOKES = 34, MOST_INNER_RAILS = 7 };

// Fewer unused slots than this cost less than another draw call.
enum { TOLERATED_SLOTS = 1 << 15 };

static uint32_t features_of(const wake_draw *draw) {
    bool pattern = draw->texture || draw->builtin_texture || draw->material ||
                   (draw->material_uses & WAKE_USES_MATERIAL) || draw->profile != WAKE_PROFILE_FLAT;
    uint32_t blades = WKGL_BLADES | (draw->blend == WAKE_BLEND_ADDITIVE ? WKGL_ADDITIVE_BLADES : 0);
    return draw->strip_features | (draw->type == WAKE_DRAW_GPU_BLADES ? blades : WKGL_RIBBONS) |
           (pattern ? WKGL_PATTERN : 0) | (draw->repeats ? WKGL_REPEATS : 0);
}

// smooth.frag.glsl and divide.frag.glsl stay within these limits.
static uint32_t points_for(uint32_t samples, uint32_t features) {
    uint32_t segments = samples - 1;
    uint32_t points = samples;
    if (features & WAKE_GPU_SMOOTHING)
        points += wk_min_u32((MOST_STEPS - 1) * segments, 128 + 2 * segments);
    if (features & WAKE_GPU_CURVES)
        points += WAKE_GPU_MAX_KEYS + 64;
    if (features & WAKE_GPU_POINT_FACTORS)
        points += 64 + 2 * segments;
    return points;
}

static uint32_t runs_for(uint32_t samples, uint32_t features) {
    return (points_for(samples, features) + WKGL_RUN - 1) / WKGL_RUN;
}

// As vertices_of in strip.vert.glsl.
static uint32_t grid_vertices(uint32_t ribs, uint32_t rails) {
    return rails == 2 ? 2 * ribs + 2 : (ribs - 1) * (2 * rails + 2);
}

static uint32_t pass_vertices(uint32_t points, uint32_t features, bool soft) {
    uint32_t rails = soft ? 4 : 2;
    if (features & WKGL_BLADES)
        rails += features & (WKGL_PATTERN | WAKE_GPU_TILES) ? MOST_INNER_RAILS : 1;
    uint32_t cap = grid_vertices(2, 2) + grid_vertices(CAP_SPOKES, soft ? 3 : 2);
    return grid_vertices(points, rails) + (features & WAKE_GPU_ROUND_CAPS ? 2 * cap : 0);
}

static uint32_t vertices_for(uint32_t samples, uint32_t features) {
    uint32_t points = points_for(samples, features);
    uint32_t glow = pass_vertices(points, features, features & WAKE_GPU_SOFT_GLOW);
    return pass_vertices(points, features, false) + (features & WAKE_GPU_GLOW ? glow : 0);
}

// Adds strips until they fill the tables, or until one long strip would waste too many slots: every
// strip of a batch gets as many as the longest.
static wkgl_batch take_batch(const wake_gpu_strip *strips, uint32_t first, uint32_t end,
                             uint32_t features, uint32_t most_runs) {
    uint32_t longest = strips[first].count;
    uint32_t runs_each = runs_for(longest, features);
    uint32_t needed = runs_each;
    uint32_t count = 1;
    for (; first + count < end; count++) {
        uint32_t samples = strips[first + count].count;
        uint32_t runs = runs_for(samples, features);
        uint64_t given = (uint64_t)(runs > runs_each ? runs : runs_each) * (count + 1);
        needed += runs;
        if (given > most_runs || given > 2 * needed + TOLERATED_SLOTS / WKGL_RUN)
            break;
        if (samples > longest) {
            longest = samples;
            runs_each = runs;
        }
    }
    return (wkgl_batch){first, count, features, runs_each, vertices_for(longest, features)};
}

wake_status wkgl_batches_list(wkgl_device *device, wkgl_batches *batches, const wake_mesh *mesh,
                              uint32_t most_runs) {
    wake_mesh_data data = {sizeof data};
    wake_gpu_data trails = {sizeof trails};
    wake_mesh_get_data(mesh, &data);
    wake_gpu_get_data(mesh, &trails);
    batches->count = 0;
    for (uint32_t i = 0; i < data.draw_count; i++) {
        wake_draw draw = {sizeof draw};
        wake_mesh_get_draw(mesh, i, &draw);
        uint32_t end =
            draw.type == WAKE_DRAW_GPU_PARTICLES ? 0 : draw.first_strip + draw.strip_count;
        for (uint32_t first = draw.first_strip; first < end;) {
            wkgl_batch batch = take_batch(trails.strips, first, end, features_of(&draw), most_runs);
            if (batch.runs_each > most_runs)
                return wk_report(&device->error, WAKE_ERROR_LIMIT,
                                 "a trail of %u points is past this driver's texture size; build "
                                 "the mesh with gpu off",
                                 (unsigned)trails.strips[first].count);
            wake_status status =
                wkgl_block_reserve(device, &batches->items, (batches->count + 1) * sizeof batch);
            if (status != WAKE_OK)
                return status;
            *wkgl_batch_at(batches, batches->count++) = batch;
            first += batch.strip_count;
        }
    }
    return WAKE_OK;
}

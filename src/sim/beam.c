// Beams: straight from hit to hit.
#include "base/random.h"
#include "base/sized.h"
#include "sim/collider/collider.h"
#include "sim/fade.h"

typedef struct beam_state {
    wake_beam_def def;
    wk_block hits; // room for one more than the bounces, and then for the corners
    int32_t hit_count;
    wake_vec3 start, end;
    bool has_moved;       // since it was cast
    int32_t corner_count; // 0 if they are not known
    bool is_stale;        // an edit waits for the next step to be cast
} beam_state;

static beam_state *beam_at(const wake_world *world, wk_ref ref) {
    return (beam_state *)wk_cold(world, ref);
}
static wake_hit *hits_of(const wake_world *world, const beam_state *b) {
    return (wake_hit *)wk_block_at(world, b->hits);
}

// For motion vectors: a point of the beam at the last step, and how far that step moved it.
typedef struct beam_corner {
    wake_vec3 point, motion;
} beam_corner;

static beam_corner *corners_of(const wake_world *world, const beam_state *b) {
    return (beam_corner *)(void *)(hits_of(world, b) + b->def.bounces + 1);
}
static size_t hit_bytes(int32_t bounces) {
    return ((size_t)bounces + 1) * sizeof(wake_hit) + ((size_t)bounces + 3) * sizeof(beam_corner);
}

// From its start, through its hits, to its end.
static wake_vec3 corner_at(const wake_world *world, const beam_state *b, int32_t i) {
    return i == 0 ? b->start : i <= b->hit_count ? hits_of(world, b)[i - 1].point : b->end;
}

// If the number of segments has changed, only the start can be matched with the last step's.
static void note_corners(const wake_world *world, beam_state *b) {
    beam_corner *corners = corners_of(world, b);
    const int32_t count = b->def.emitting ? b->hit_count + 2 : 0;
    for (int32_t i = 0; i < count; i++) {
        const wake_vec3 point = corner_at(world, b, i);
        const bool is_known = b->corner_count == count || (i == 0 && b->corner_count);
        corners[i].motion = is_known ? wk_sub(point, corners[i].point) : wk_zero();
        corners[i].point = point;
    }
    b->corner_count = count;
}

static void cast_beam(wake_world *world, wk_ref ref) {
    beam_state *b = beam_at(world, ref);
    const wake_beam_def *def = &b->def;
    bool aimed = wk_is_zero(def->direction);
    wake_vec3 direction = wk_unit(aimed ? wk_sub(def->to, def->from) : def->direction);
    float reach = aimed ? wk_distance(def->from, def->to) : def->max_length;
    float travelled = wk_min(def->start_offset, reach);
    b->hit_count = 0;
    b->has_moved = b->is_stale = false;
    b->start = wk_confine(wk_along(def->from, direction, travelled));
    b->end = aimed ? def->to : wk_confine(wk_along(def->from, direction, reach));
    wake_ray ray = {sizeof ray, def->collide_with, wk_id_of(world, ref),
                    b->start,   direction,         reach - travelled,
                    0};
    wake_hit hit;
    while (def->emitting && ray.length > 0 && !wk_is_zero(direction) &&
           wk_cast(world, &ray, &hit)) {
        const float leg = hit.distance;
        travelled += leg;
        hit.distance = travelled;
        b->end = hit.point = wk_confine(hit.point);
        hits_of(world, b)[b->hit_count++] = hit;
        if (!hit.reflects || b->hit_count > def->bounces) {
            break;
        }
        // The next ray starts a little off the surface. Otherwise rounding could make it hit the
        // same surface at once or, in a corner, start inside the next one.
        float approach = wk_dot(ray.direction, hit.normal);
        float clearance = 1e-6f * (wk_length(hit.point) + travelled) + 1e-9f;
        ray.origin = wk_along(wk_along(hit.point, ray.direction, -wk_min(clearance, leg)),
                              hit.normal, approach > 0 ? -clearance : clearance);
        ray.direction = wk_unit_or(wk_along(ray.direction, hit.normal, -2 * approach), hit.normal);
        ray.length = wk_max(wk_max(def->max_length, reach) - travelled, 0);
        b->end = wk_confine(wk_along(hit.point, ray.direction, ray.length));
    }
}

static bool step_beams(wake_world *world, wake_kind kind) {
    for (wk_ref ref = wk_before(kind); wk_next(world, &ref);) {
        cast_beam(world, ref);
        if (world->keeps_motion) {
            note_corners(world, beam_at(world, ref));
        }
    }
    return wk_step_fades(world, kind);
}

static void settle_beam(wake_world *world, wk_ref ref) {
    if (beam_at(world, ref)->is_stale) {
        cast_beam(world, ref);
    }
}

static void move_beam(wake_world *world, wk_ref ref, wake_vec3 position) {
    beam_at(world, ref)->def.from = position;
    beam_at(world, ref)->has_moved = true;
}

static void move_beam_end(wake_world *world, wk_ref ref, wake_vec3 position) {
    beam_at(world, ref)->def.to = position;
    beam_at(world, ref)->has_moved = true;
}

static wk_blocks list_beam_blocks(void *hot, void *cold) {
    beam_state *b = (beam_state *)cold;
    const wk_blocks blocks = {{{&b->hits, hit_bytes(b->def.bounces)}}};
    (void)hot;
    return blocks;
}

static bool casts_alike(const wake_beam_def *a, const wake_beam_def *b) {
    return !a->emitting == !b->emitting && wk_same(a->from, b->from) && wk_same(a->to, b->to) &&
           wk_same(a->direction, b->direction) && a->max_length == b->max_length &&
           a->bounces == b->bounces && a->collide_with == b->collide_with &&
           a->start_offset == b->start_offset;
}

static wake_status adopt_beam(wake_world *world, wk_ref ref, const void *any_def) {
    const wake_beam_def *def = (const wake_beam_def *)any_def;
    beam_state *b = beam_at(world, ref);
    // The host's ray casts are expensive, so they wait for the step if the old hits can still be
    // used.
    const bool waits = world->ray_cast && b->hits && def->bounces == b->def.bounces &&
                       !def->emitting == !b->def.emitting &&
                       wk_effect_at(world, ref)->serial < world->state.counters.created_by_step;
    const bool differs = b->has_moved || !casts_alike(def, &b->def);
    const bool is_cast = !b->hits || (world->ray_cast ? differs && !waits : true);
    if (!b->hits || def->bounces != b->def.bounces) {
        wk_block hits = wk_take_block(world, hit_bytes(def->bounces));
        if (!hits) {
            return wk_out_of_memory(&world->error);
        }
        wk_arena_give(&world->state.arena, b->hits, hit_bytes(b->def.bounces));
        b->hits = hits;
        b->corner_count = 0;
    }
    b->def = *def;
    b->is_stale |= differs;
    if (is_cast) { // or it would show through walls until the next step
        cast_beam(world, ref);
    }
    return WAKE_OK;
}

static bool retire_beam(wake_world *world, wk_ref ref) {
    return wk_start_fade(world, ref, beam_at(world, ref)->def.fade_out);
}

static uint64_t hash_beam(const wake_world *world, wk_ref ref, uint64_t hash) {
    const beam_state *b = beam_at(world, ref);
    for (int32_t i = 0; i < b->hit_count; i++) {
        hash = wk_hash_vector(hash, hits_of(world, b)[i].point);
    }
    return wk_hash_fade(world, ref, wk_hash_vector(hash, b->end));
}

static void shift_beam(wake_world *world, wk_ref ref, wake_vec3 offset) {
    beam_state *b = beam_at(world, ref);
    wk_shift(&b->def.from, offset);
    wk_shift(&b->def.to, offset);
    wk_shift(&b->start, offset);
    wk_shift(&b->end, offset);
    for (wake_hit *hit = hits_of(world, b); hit < hits_of(world, b) + b->hit_count; hit++) {
        wk_shift(&hit->point, offset);
    }
    for (int32_t i = 0; i < b->corner_count; i++) {
        wk_shift(&corners_of(world, b)[i].point, offset);
    }
}

static void trace_beam(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const beam_state *b = beam_at(world, ref);
    wk_path *path = b->def.emitting && (b->hit_count || !wk_same(b->start, b->end))
                        ? wk_trace_begin(tracer, (uint32_t)b->hit_count + 2)
                        : NULL;
    if (!path) {
        return;
    }
    wk_trace_point(path, b->start);
    for (int32_t i = 0; i < b->hit_count; i++) {
        wk_trace_point(path, hits_of(world, b)[i].point);
    }
    if (!b->hit_count || !wk_same(b->end, hits_of(world, b)[b->hit_count - 1].point)) {
        wk_trace_point(path, b->end);
    }
    wk_path_end_piece(path);
    if (b->corner_count == b->hit_count + 2 && wk_trace_motion(tracer, path)) {
        for (uint32_t i = 0; i < path->count; i++) {
            wk_path_set_vec(path, WK_MOTION, i, corners_of(world, b)[i].motion);
        }
    }
    path->traits.tint = wk_faded(world, ref, b->def.tint);
    path->traits.noise_seed = b->def.noise_seed;
    path->traits.width_scale = b->def.width_scale;
    if (b->def.pulse > 0) {
        path->traits.width_scale *=
            1 + b->def.pulse * wk_sine(b->def.pulse_rate * wk_time_of(world, ref) / (2 * WK_PI));
    }
}

static wk_extent beam_extent(const wake_world *world, wk_ref ref) {
    const beam_state *b = beam_at(world, ref);
    wake_box box = {b->start, b->start};
    wk_box_add(&box, b->end);
    for (int32_t i = 0; i < b->hit_count; i++) {
        wk_box_add(&box, hits_of(world, b)[i].point);
    }
    wk_extent extent = {wk_sphere_around(&box), b->def.width_scale * (1 + b->def.pulse)};
    return extent;
}

static wake_vec3 beam_start(const wake_world *world, wk_ref ref) {
    return beam_at(world, ref)->start;
}

static wake_vec3 beam_end(wake_world *world, wk_ref ref, float dt) {
    (void)dt;
    return beam_at(world, ref)->end;
}

static wake_vec3 beam_center(const wake_world *world, wk_ref ref) {
    return beam_extent(world, ref).sphere.center;
}

int32_t wake_beam_hit_count(const wake_world *world, wake_effect beam) {
    wk_ref ref;
    return wk_look_up(world, NULL, beam, WK_KIND(WAKE_BEAM), &ref) == WAKE_OK
               ? beam_at(world, ref)->hit_count
               : 0;
}

wake_status wake_beam_get_hit(wake_world *world, wake_effect beam, int32_t index, wake_hit *hit) {
    wk_ref ref;
    WK_TRY(wk_find(world, beam, WK_KIND(WAKE_BEAM), &ref));
    const beam_state *b = beam_at(world, ref);
    if (index < 0 || index >= b->hit_count) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "index is %d, but the beam has %d hits",
                       (int)index, (int)b->hit_count);
    }
    return wk_sized_write(&world->error, hit, &hits_of(world, b)[index], sizeof *hit, "wake_hit");
}

const wk_kind wk_beam_kind = {
    {sizeof(wk_fade), sizeof(beam_state), adopt_beam, NULL, list_beam_blocks},
    {move_beam, move_beam_end, shift_beam, NULL, NULL, NULL, retire_beam},
    {NULL, step_beams, wk_has_faded_out, hash_beam, NULL, settle_beam},
    {WK_CENTER_LINE, trace_beam, NULL, beam_start, beam_center, beam_extent, NULL, beam_end}};

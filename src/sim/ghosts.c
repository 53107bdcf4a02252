// Ghosts: fading copies of a sprite, captured at exact times.
#include "base/random.h"
#include "base/sized.h"
#include "base/transform.h"
#include "sim/frame.h"
#include "sim/kind.h"

typedef struct capture {
    int64_t tick;
    wake_ghost ghost;   // its age and colour are worked out when it is read
    float cosine, sine; // of its rotation, from its right toward its bottom
} capture;

typedef struct ghosts_state {
    wake_ghosts_def def;
    wk_block ring, frame;
    int32_t oldest, count;
    wake_vec3 position;
    wake_ghost last_pose;            // at the end of the last step
    int64_t run_start, run_captures; // since emitting began, so that rounding never adds up
    bool placed, continuous, running, retired;
    bool has_last_move; // it was moved and then retired, and the next step still captures that move
} ghosts_state;

static ghosts_state *ghosts_at(const wake_world *world, wk_ref ref) {
    return (ghosts_state *)wk_cold(world, ref);
}

static capture *capture_at(const wake_world *world, const ghosts_state *g, int32_t i) {
    const int32_t place = g->oldest + i;
    return (capture *)wk_block_at(world, g->ring) +
           (place < g->def.capacity ? place : place - g->def.capacity);
}

static void drop_oldest(ghosts_state *g) {
    g->oldest = g->oldest + 1 < g->def.capacity ? g->oldest + 1 : 0;
    g->count--;
}

static void expire_ghosts(const wake_world *world, ghosts_state *g, int64_t now) {
    while (g->count && now - capture_at(world, g, 0)->tick >= wk_ticks(g->def.lifetime)) {
        drop_oldest(g);
    }
}

static wake_ghost present_pose(const ghosts_state *g) {
    const wake_ghosts_def *def = &g->def;
    wake_ghost pose = {
        sizeof pose,      0,           {0, 0, 0, 0}, g->position,      def->rotation,
        def->attitude,    def->scale,  def->origin,  def->sprite_rect, def->flip_x != 0,
        def->flip_y != 0, def->payload};
    return pose;
}

// A scale that changes sign is a flip, and has no halfway.
static float blend_scales(float from, float to, float share) {
    return from * to > 0 ? wk_lerp(from, to, share) : to;
}

static wake_ghost pose_part_way(const wake_ghost *from, wake_ghost to, float share) {
    double turns = ((double)to.rotation - from->rotation) / (2 * WK_PI);
    to.position = wk_mix(from->position, to.position, share);
    to.rotation -= (float)((turns - floor(turns + 0.5)) * 2 * WK_PI) * (1 - share);
    to.attitude = wk_quat_mix(from->attitude, to.attitude, share);
    to.scale.x = blend_scales(from->scale.x, to.scale.x, share);
    to.scale.y = blend_scales(from->scale.y, to.scale.y, share);
    return to;
}

// From +x toward +y in either space.
static void find_turn(const wake_world *world, capture *made) {
    const double turns = made->ghost.rotation / (world->space == WAKE_2D ? 2 * WK_PI : -2 * WK_PI);
    made->cosine = wk_cosine(turns);
    made->sine = wk_sine(turns);
}

static void capture_due(wake_world *world, ghosts_state *g, int64_t before, int64_t now) {
    const double interval = g->def.interval;
    if (!g->running) {
        g->run_start = now;
        g->run_captures = 0;
    }
    // After a long step, only the last `capacity` captures can be seen.
    int64_t due = (int64_t)(wk_seconds(now - g->run_start) / interval);
    g->run_captures =
        due - g->run_captures > g->def.capacity ? due - g->def.capacity : g->run_captures;
    for (;; g->run_captures++) {
        int64_t tick = g->run_start + wk_ticks((double)g->run_captures * interval);
        if (tick > now) {
            return;
        }
        if (g->count == g->def.capacity) {
            drop_oldest(g);
        }
        capture *made = capture_at(world, g, g->count++);
        made->tick = tick;
        made->ghost = present_pose(g);
        if (g->continuous && tick < now && before < now) {
            made->ghost =
                pose_part_way(&g->last_pose, made->ghost,
                              wk_saturate((float)(tick - before) / (float)(now - before)));
        }
        find_turn(world, made);
    }
}

static bool ghosts_have_faded(const wake_world *world, wk_ref ref) {
    return ghosts_at(world, ref)->retired && ghosts_at(world, ref)->count == 0;
}

static void step_one_sprite(wake_world *world, wk_ref ref) {
    ghosts_state *g = ghosts_at(world, ref);
    const wk_clock *clock = wk_clock_of(world, ref);
    if ((g->def.emitting || g->has_last_move) && g->placed) {
        capture_due(world, g, clock->before, clock->now);
    }
    g->running = g->def.emitting && g->placed;
    g->continuous = g->placed;
    g->has_last_move = false;
    g->last_pose = present_pose(g);
    expire_ghosts(world, g, clock->now);
}

static bool step_ghosts(wake_world *world, wake_kind kind) {
    bool faded = false;
    for (wk_ref ref = wk_before(kind); wk_next(world, &ref);) {
        step_one_sprite(world, ref);
        faded |= ghosts_have_faded(world, ref);
    }
    return faded;
}

static bool ghosts_have_ages(const wake_world *world, wk_ref ref) {
    return ghosts_at(world, ref)->running || ghosts_at(world, ref)->count;
}

static uint64_t hash_ghosts(const wake_world *world, wk_ref ref, uint64_t hash) {
    const ghosts_state *g = ghosts_at(world, ref);
    for (int32_t i = 0; i < g->count; i++) {
        const capture *captured = capture_at(world, g, i);
        hash = wk_hash_vector(hash, wk_frame_point(world, g->frame, captured->ghost.position));
        hash = wk_hash_float(wk_hash(hash, (uint64_t)captured->tick), captured->ghost.rotation);
    }
    return wk_hash(wk_hash_vector(hash, g->position), g->retired);
}

static void move_ghosts(wake_world *world, wk_ref ref, wake_vec3 position) {
    ghosts_state *g = ghosts_at(world, ref);
    g->position = position;
    g->placed = true;
}

static void cut_ghosts(wake_world *world, wk_ref ref) {
    ghosts_at(world, ref)->continuous = false;
}

static bool retire_ghosts(wake_world *world, wk_ref ref) {
    ghosts_state *g = ghosts_at(world, ref);
    g->has_last_move |= g->def.emitting && !wk_same(g->position, g->last_pose.position);
    g->retired = true;
    g->def.emitting = 0;
    return true;
}

static wake_ghost read_ghost(const wake_world *world, wk_ref ref, int32_t i) {
    const ghosts_state *g = ghosts_at(world, ref);
    const capture *captured = capture_at(world, g, i);
    wake_ghost ghost = captured->ghost;
    ghost.age = (float)wk_seconds(wk_tick_of(world, ref) - captured->tick);
    const float along = wk_saturate(wk_ratio(ghost.age, g->def.lifetime));
    ghost.color =
        wk_multiply_colors(wk_style_color_at(wk_style_of(world, ref), along), g->def.tint);
    ghost.position = wk_frame_point(world, g->frame, ghost.position);
    ghost.scale.x *= g->def.width_scale;
    ghost.scale.y *= g->def.width_scale;
    return ghost;
}

static wake_box ghosts_bounds(const wake_world *world, wk_ref ref) {
    const ghosts_state *g = ghosts_at(world, ref);
    wake_box bounds = wk_box_empty();
    for (int32_t i = 0; i < g->count; i++) {
        const wake_ghost *ghost = &capture_at(world, g, i)->ghost;
        wake_vec3 corner = wk_vec(
            g->def.sprite_size.x * ghost->scale.x * (0.5f + fabsf(ghost->origin.x - 0.5f)),
            g->def.sprite_size.y * ghost->scale.y * (0.5f + fabsf(ghost->origin.y - 0.5f)), 0);
        const wk_sphere local = {ghost->position, wk_length(corner) * g->def.width_scale};
        const wk_sphere placed = wk_frame_sphere(world, g->frame, local);
        wake_box box = {wk_confine(placed.center), wk_confine(placed.center)};
        // A sprite that faces the camera is not scaled with its frame.
        box = wk_box_padded(box, wk_max(local.radius, placed.radius));
        wk_box_merge(&bounds, &box);
    }
    return bounds;
}

static void transform_ghost(const wake_world *world, const wake_transform *change,
                            wake_ghost *ghost) {
    const wk_turn_and_scale parts = wk_decompose(change);
    wk_transform_point(change, &ghost->position);
    if (world->space == WAKE_3D) {
        ghost->attitude = wk_quat_compose(parts.turn, ghost->attitude);
        return;
    }
    ghost->rotation = (parts.scale.x < 0 ? -ghost->rotation : ghost->rotation) +
                      (float)(4 * WK_PI * wk_angle(parts.turn.z, parts.turn.w));
    ghost->scale.x *= parts.scale.x;
    ghost->scale.y *= parts.scale.y;
}

static wake_status set_ghosts_frame(wake_world *world, wk_ref ref, const wake_transform *frame,
                                    bool stays) {
    ghosts_state *g = ghosts_at(world, ref);
    wake_transform change;
    WK_TRY(wk_frame_set(world, ref, &g->frame, frame, stays ? &change : NULL));
    if (stays) {
        wk_transform_point(&change, &g->position);
        transform_ghost(world, &change, &g->last_pose);
        for (int32_t i = 0; i < g->count; i++) {
            transform_ghost(world, &change, &capture_at(world, g, i)->ghost);
            find_turn(world, capture_at(world, g, i));
        }
    }
    return WAKE_OK;
}

static wk_blocks list_ghosts_blocks(void *hot, void *cold) {
    ghosts_state *g = (ghosts_state *)cold;
    const wk_blocks blocks = {
        {{&g->ring, (size_t)g->def.capacity * sizeof(capture)}, {&g->frame, sizeof(wk_frame)}}};
    (void)hot;
    return blocks;
}

static wake_status adopt_ghosts(wake_world *world, wk_ref ref, const void *any_def) {
    const wake_ghosts_def *def = (const wake_ghosts_def *)any_def;
    ghosts_state *g = ghosts_at(world, ref);
    const int64_t now = wk_tick_of(world, ref);
    if (def->capacity != g->def.capacity) {
        wk_block ring = wk_take_block(world, (size_t)def->capacity * sizeof(capture));
        if (!ring) {
            return wk_out_of_memory(&world->error);
        }
        while (g->count > def->capacity) {
            drop_oldest(g);
        }
        for (int32_t i = 0; i < g->count; i++) {
            ((capture *)wk_block_at(world, ring))[i] = *capture_at(world, g, i);
        }
        wk_arena_give(&world->state.arena, g->ring, (size_t)g->def.capacity * sizeof(capture));
        g->ring = ring;
        g->oldest = 0;
    }
    if (g->running &&
        def->interval != g->def.interval) { // the new interval runs from the last capture
        g->run_start += wk_ticks((double)(g->run_captures - 1) * g->def.interval);
        g->run_captures = 1;
        if (g->run_start + wk_ticks(def->interval) < now) { // overdue, but only once
            g->run_start = now;
            g->run_captures = 0;
        }
    }
    g->def = *def;
    g->def.emitting = def->emitting && !g->retired;
    expire_ghosts(world, g, now);
    return WAKE_OK;
}

static void clear_ghosts(wake_world *world, wk_ref ref) {
    ghosts_state *g = ghosts_at(world, ref);
    g->count = 0;
    g->running = g->continuous = false;
}

static void shift_ghosts(wake_world *world, wk_ref ref, wake_vec3 offset) {
    ghosts_state *g = ghosts_at(world, ref);
    if (g->frame) {
        wk_frame_shift(world, g->frame, offset);
        return;
    }
    wk_shift(&g->position, offset);
    wk_shift(&g->last_pose.position, offset);
    for (int32_t i = 0; i < g->count; i++) {
        wk_shift(&capture_at(world, g, i)->ghost.position, offset);
    }
}

// Lists the ghosts from far to near in WK_U. At one depth, newer ones are drawn over older.
static const uint32_t *sort_by_depth(const wake_world *world, const ghosts_state *g,
                                     const wk_camera *camera, const wk_path *path) {
    uint32_t *order = wk_integers_of(path, WK_U);
    float *depths = wk_channel_of(path, WK_DISTANCE);
    const wake_transform *frame = wk_frame_at(world, g->frame);
    const wake_vec3 forward = camera->forward;
    const wake_vec3 deeper =
        frame ? wk_vec(wk_dot(frame->x_axis, forward), wk_dot(frame->y_axis, forward),
                       wk_dot(frame->z_axis, forward))
              : forward;
    const float bias =
        g->count
            ? 0.01f * wk_pixel_size(camera, wk_frame_point(world, g->frame,
                                                           capture_at(world, g, 0)->ghost.position))
            : 0;
    for (int32_t i = 0; i < g->count; i++) {
        depths[i] = wk_dot(capture_at(world, g, i)->ghost.position, deeper) - bias * (float)i;
    }
    // Taken from the farther end, they are nearly in order already.
    const bool recedes = g->count && depths[0] < depths[g->count - 1];
    for (int32_t i = 0; i < g->count; i++) {
        const uint32_t next = (uint32_t)(recedes ? g->count - 1 - i : i);
        int32_t at = i;
        for (; at > 0 && depths[order[at - 1]] < depths[next]; at--) {
            order[at] = order[at - 1];
        }
        order[at] = next;
    }
    return order;
}

// Oldest first. In 3D they are sorted by depth instead, unless they are additive.
static void trace_sprites(const wake_world *world, const ghosts_state *g, int64_t now,
                          wk_tracer *tracer) {
    wk_path *path = &tracer->path;
    const bool with_attitudes = !wk_sprites_face_camera(tracer->style, world->space);
    const uint32_t *order =
        world->space == WAKE_3D && tracer->style->def.blend != WAKE_BLEND_ADDITIVE
            ? sort_by_depth(world, g, tracer->camera, path)
            : NULL;
    const float width = g->def.sprite_size.x * g->def.width_scale,
                height = g->def.sprite_size.y * g->def.width_scale;
    const float fading = wk_ratio(1, g->def.lifetime);
    const size_t stride = path->stride;
    float *to = path->data;
    for (int32_t i = 0, count = g->count; i < count; i++, to++) {
        const capture *captured = capture_at(world, g, order ? (int32_t)order[i] : i);
        const wake_ghost *ghost = &captured->ghost;
        const wake_rect rect = ghost->sprite_rect;
        const float age = wk_age_seconds((int32_t)(now - captured->tick));
        const float values[WK_SPRITE_ATTITUDE + 4 - WK_SPRITE_TURN] = {
            captured->cosine,
            captured->sine,
            width * ghost->scale.x,
            height * ghost->scale.y,
            ghost->origin.x,
            ghost->origin.y,
            ghost->flip_x ? rect.x + rect.width : rect.x,
            ghost->flip_y ? rect.y + rect.height : rect.y,
            ghost->flip_x ? -rect.width : rect.width,
            ghost->flip_y ? -rect.height : rect.height,
            ghost->attitude.x,
            ghost->attitude.y,
            ghost->attitude.z,
            ghost->attitude.w};
        to[WK_X * stride] = ghost->position.x;
        to[WK_Y * stride] = ghost->position.y;
        to[WK_Z * stride] = ghost->position.z;
        to[WK_AGE * stride] = age;
        to[WK_ALONG * stride] = wk_min(age * fading, 1);
        WK_UNROLL
        for (size_t k = 0; k < WK_SPRITE_ATTITUDE + 4 - WK_SPRITE_TURN; k++) {
            if (with_attitudes || WK_SPRITE_TURN + k < WK_SPRITE_ATTITUDE) {
                to[(WK_SPRITE_TURN + k) * stride] = values[k];
            }
        }
    }
    path->count = (uint32_t)g->count;
    path->channels |= with_attitudes ? WK_BIT(WK_SPRITE_ATTITUDE) : 0;
    path->traits.tint = g->def.tint;
    path->traits.noise_seed = g->def.noise_seed;
    path->traits.frame = wk_frame_at(world, g->frame);
}

static void trace_positions(const wake_world *world, const ghosts_state *g, int64_t now,
                            wk_path *path) {
    for (int32_t i = g->count; i-- > 0;) {
        const capture *captured = capture_at(world, g, i);
        wk_channel_of(path, WK_AGE)[path->count] = (float)wk_seconds(now - captured->tick);
        wk_trace_point(path, captured->ghost.position);
    }
    path->traits.width_scale = 0;
}

static void trace_ghosts(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const ghosts_state *g = ghosts_at(world, ref);
    wk_path *path =
        g->def.quads || !tracer->camera ? wk_trace_begin(tracer, (uint32_t)g->count) : NULL;
    if (!path) {
        return;
    }
    if (tracer->camera) {
        trace_sprites(world, g, wk_tick_of(world, ref), tracer);
    } else {
        trace_positions(world, g, wk_tick_of(world, ref), path);
    }
    path->channels |= WK_BIT(WK_AGE);
    wk_path_end_piece(path);
    if (g->frame) {
        wk_trace_frame(world, g->frame, tracer);
    }
}

static void prefetch_ghosts(const wake_world *world, wk_ref ref) {
    const ghosts_state *g = ghosts_at(world, ref);
    wk_prefetch_bytes(capture_at(world, g, 0), (size_t)g->count * sizeof(capture));
}

static wake_vec3 ghosts_head(const wake_world *world, wk_ref ref) {
    const ghosts_state *g = ghosts_at(world, ref);
    return wk_frame_point(world, g->frame, g->position);
}

static wake_vec3 ghosts_center(const wake_world *world, wk_ref ref) {
    const ghosts_state *g = ghosts_at(world, ref);
    const wake_vec3 oldest = capture_at(world, g, 0)->ghost.position;
    const wake_vec3 newest = capture_at(world, g, g->count ? g->count - 1 : 0)->ghost.position;
    return wk_frame_point(world, g->frame, wk_mix(oldest, newest, 0.5f));
}

static wk_extent ghosts_extent(const wake_world *world, wk_ref ref) {
    wake_box bounds = ghosts_bounds(world, ref);
    wk_extent extent = {wk_sphere_around(&bounds), 0};
    return extent;
}

int32_t wake_ghosts_count(const wake_world *world, wake_effect ghosts) {
    wk_ref ref;
    return wk_look_up(world, NULL, ghosts, WK_KIND(WAKE_GHOSTS), &ref) == WAKE_OK
               ? ghosts_at(world, ref)->count
               : 0;
}

wake_status wake_ghosts_get_ghost(wake_world *world, wake_effect ghosts, int32_t index,
                                  wake_ghost *ghost) {
    wk_ref ref;
    WK_TRY(wk_find(world, ghosts, WK_KIND(WAKE_GHOSTS), &ref));
    int32_t count = ghosts_at(world, ref)->count;
    if (index < 0 || index >= count) {
        return WK_FAIL(&world->error, WAKE_ERROR_VALUE, "index is %d, but there are %d ghosts",
                       (int)index, (int)count);
    }
    wake_ghost ours = read_ghost(world, ref, index);
    return wk_sized_write(&world->error, ghost, &ours, sizeof ours, "wake_ghost");
}

const wk_kind wk_ghosts_kind = {
    {sizeof(wk_effect), sizeof(ghosts_state), adopt_ghosts, NULL, list_ghosts_blocks},
    {move_ghosts, NULL, shift_ghosts, cut_ghosts, clear_ghosts, set_ghosts_frame, retire_ghosts},
    {NULL, step_ghosts, ghosts_have_faded, hash_ghosts, ghosts_have_ages},
    {WK_SPRITES, trace_ghosts, prefetch_ghosts, ghosts_head, ghosts_center, ghosts_extent,
     ghosts_bounds}};

// Ghosts: fading copies of a sprite, captured at exact times.
#include "sim/ghosts.h"

typedef struct capture {
    int64_t tick;
    wake_ghost ghost; // its age and colour are worked out when it is read
} capture;

typedef struct ghosts_state {
    wake_ghosts_def def;
    wk_block ring;
    int32_t oldest, count;
    wake_vec3 position;
    wake_ghost last_pose;            // at the end of the last step
    int64_t run_start, run_captures; // since emitting began, so that rounding never adds up
    bool placed, continuous, running, retired;
} ghosts_state;

static ghosts_state *ghosts_at(const wake_world *world, wk_ref ref) {
    return (ghosts_state *)wk_cold(world, ref);
}

static capture *capture_at(const wake_world *world, const ghosts_state *g, int32_t i) {
    return (capture *)wk_block_at(world, g->ring) + (g->oldest + i) % g->def.capacity;
}

static void drop_oldest(ghosts_state *g) {
    g->oldest = (g->oldest + 1) % g->def.capacity;
    g->count--;
}

static void expire_ghosts(const wake_world *world, ghosts_state *g) {
    while (g->count &&
           world->state.now - capture_at(world, g, 0)->tick >= wk_ticks(g->def.lifetime)) {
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

static wake_quat unit_attitude(wake_quat q) {
    float scale = wk_ratio(1, sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w));
    wake_quat unit = {q.x * scale, q.y * scale, q.z * scale, scale > 0 ? q.w * scale : 1};
    return unit;
}

static wake_quat blend_attitudes(wake_quat a, wake_quat b, float share) {
    a = unit_attitude(a);
    b = unit_attitude(b);
    float toward = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -share : share,
          keep = 1 - share;
    wake_quat q = {a.x * keep + b.x * toward, a.y * keep + b.y * toward, a.z * keep + b.z * toward,
                   a.w * keep + b.w * toward};
    return unit_attitude(q);
}

// A scale that changes sign is a flip, and has no halfway.
static float blend_scales(float from, float to, float share) {
    return from * to > 0 ? wk_lerp(from, to, share) : to;
}

static wake_ghost pose_part_way(const wake_ghost *from, wake_ghost to, float share) {
    double turns = ((double)to.rotation - from->rotation) / (2 * WK_PI);
    to.position = wk_mix(from->position, to.position, share);
    to.rotation -= (float)((turns - floor(turns + 0.5)) * 2 * WK_PI) * (1 - share);
    to.attitude = blend_attitudes(from->attitude, to.attitude, share);
    to.scale.x = blend_scales(from->scale.x, to.scale.x, share);
    to.scale.y = blend_scales(from->scale.y, to.scale.y, share);
    return to;
}

static void capture_due(wake_world *world, ghosts_state *g, int64_t before) {
    const int64_t now = world->state.now;
    const double interval = g->def.interval;
    if (!g->running) {
        g->run_start = now;
        g->run_captures = 0;
    }
    // After a long step, only the last ringful could show.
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
    }
}

bool wk_ghosts_step(wake_world *world, wk_ref ref, int64_t before) {
    ghosts_state *g = ghosts_at(world, ref);
    if (g->def.emitting && g->placed) {
        capture_due(world, g, before);
    }
    g->running = g->def.emitting && g->placed;
    g->continuous = g->placed;
    g->last_pose = present_pose(g);
    expire_ghosts(world, g);
    return g->retired && g->count == 0;
}

void wk_ghosts_move(wake_world *world, wk_ref ref, wake_vec3 position) {
    ghosts_state *g = ghosts_at(world, ref);
    g->position = position;
    g->placed = true;
}

void wk_ghosts_cut(wake_world *world, wk_ref ref) {
    ghosts_at(world, ref)->continuous = false;
}

void wk_ghosts_retire(wake_world *world, wk_ref ref) {
    ghosts_state *g = ghosts_at(world, ref);
    g->retired = true;
    g->def.emitting = 0;
}

static wake_ghost read_ghost(const wake_world *world, wk_ref ref, int32_t i, float *along) {
    const ghosts_state *g = ghosts_at(world, ref);
    const capture *captured = capture_at(world, g, i);
    wake_ghost ghost = captured->ghost;
    ghost.age = (float)wk_seconds(world->state.now - captured->tick);
    *along = wk_saturate(wk_ratio(ghost.age, g->def.lifetime));
    ghost.color =
        wk_multiply_colors(wk_style_color_at(wk_style_of(world, ref), *along), g->def.tint);
    return ghost;
}

static wake_rect frame_of(const wake_ghost *ghost, wake_rect atlas) {
    wake_rect frame = ghost->sprite_rect;
    wake_rect rect = {atlas.x + atlas.width * (frame.x + (ghost->flip_x ? frame.width : 0)),
                      atlas.y + atlas.height * (frame.y + (ghost->flip_y ? frame.height : 0)),
                      atlas.width * (ghost->flip_x ? -frame.width : frame.width),
                      atlas.height * (ghost->flip_y ? -frame.height : frame.height)};
    return rect;
}

// The plane that a sprite lies in, as the directions of its right and its bottom.
static void find_sprite_axes(const wake_world *world, const wk_stroker *stroker,
                             const wake_ghost *ghost, wake_vec3 *axes) {
    const wake_style_def *style = &stroker->shading.style->def;
    if (world->space == WAKE_3D && style->orientation == WAKE_FACE_CAMERA) {
        wake_vec3 forward = stroker->shading.camera->forward;
        axes[0] = wk_unit_or(wk_cross(forward, style->up), wk_perpendicular(forward));
        axes[1] = wk_cross(forward, axes[0]);
    } else {
        axes[0] = wk_rotate(ghost->attitude, wk_vec(1, 0, 0));
        axes[1] = wk_rotate(ghost->attitude, wk_vec(0, world->space == WAKE_2D ? 1.0f : -1.0f, 0));
    }
}

void wk_ghosts_stroke(const wake_world *world, wk_ref ref, wk_stroker *stroker) {
    const ghosts_state *g = ghosts_at(world, ref);
    for (int32_t i = 0; i < g->count && g->def.quads; i++) {
        wk_sprite sprite;
        wake_vec3 axes[2];
        wake_ghost ghost = read_ghost(world, ref, i, &sprite.along);
        find_sprite_axes(world, stroker, &ghost, axes);
        // From +x toward +y in either space.
        double turns = ghost.rotation / (world->space == WAKE_2D ? 2 * WK_PI : -2 * WK_PI);
        float cosine = wk_cosine(turns), sine = wk_sine(turns);
        sprite.right = wk_scale(wk_along(wk_scale(axes[0], cosine), axes[1], sine),
                                g->def.sprite_size.x * ghost.scale.x);
        sprite.down = wk_scale(wk_along(wk_scale(axes[1], cosine), axes[0], -sine),
                               g->def.sprite_size.y * ghost.scale.y);
        sprite.corner = wk_along(wk_along(ghost.position, sprite.right, -ghost.origin.x),
                                 sprite.down, -ghost.origin.y);
        sprite.rect = frame_of(&ghost, stroker->shading.style->def.texture_rect);
        sprite.color = ghost.color;
        sprite.age = ghost.age;
        wk_stroke_sprite(stroker, &sprite);
    }
}

wake_box wk_ghosts_bounds(const wake_world *world, wk_ref ref) {
    const ghosts_state *g = ghosts_at(world, ref);
    wake_box bounds = wk_box_empty();
    for (int32_t i = 0; i < g->count; i++) {
        const wake_ghost *ghost = &capture_at(world, g, i)->ghost;
        wake_vec3 corner = wk_vec(
            g->def.sprite_size.x * ghost->scale.x * (0.5f + fabsf(ghost->origin.x - 0.5f)),
            g->def.sprite_size.y * ghost->scale.y * (0.5f + fabsf(ghost->origin.y - 0.5f)), 0);
        wake_box box = {ghost->position, ghost->position};
        box = wk_box_padded(box, wk_length(corner));
        wk_box_merge(&bounds, &box);
    }
    return bounds;
}

static void release_ghosts(wake_world *world, wk_ref ref) {
    ghosts_state *g = ghosts_at(world, ref);
    wk_arena_give(&world->state.arena, g->ring, (size_t)g->def.capacity * sizeof(capture));
}

static wake_status adopt_ghosts(wake_world *world, wk_ref ref, const void *any_def) {
    const wake_ghosts_def *def = (const wake_ghosts_def *)any_def;
    ghosts_state *g = ghosts_at(world, ref);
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
        release_ghosts(world, ref);
        g->ring = ring;
        g->oldest = 0;
    }
    if (g->running &&
        def->interval != g->def.interval) { // the new interval runs from the last capture
        g->run_start += wk_ticks((double)(g->run_captures - 1) * g->def.interval);
        g->run_captures = 1;
        if (g->run_start + wk_ticks(def->interval) < world->state.now) { // overdue, but only once
            g->run_start = world->state.now;
            g->run_captures = 0;
        }
    }
    g->def = *def;
    g->def.emitting = def->emitting && !g->retired;
    expire_ghosts(world, g);
    return WAKE_OK;
}

static void clear_ghosts(wake_world *world, wk_ref ref) {
    ghosts_state *g = ghosts_at(world, ref);
    g->count = 0;
    g->running = g->continuous = false;
}

static void shift_ghosts(wake_world *world, wk_ref ref, wake_vec3 offset) {
    ghosts_state *g = ghosts_at(world, ref);
    g->position = wk_confine(wk_add(g->position, offset));
    g->last_pose.position = wk_confine(wk_add(g->last_pose.position, offset));
    for (int32_t i = 0; i < g->count; i++) {
        wake_ghost *ghost = &capture_at(world, g, i)->ghost;
        ghost->position = wk_confine(wk_add(ghost->position, offset));
    }
}

static void trace_ghosts(const wake_world *world, wk_ref ref, wk_tracer *tracer) {
    const ghosts_state *g = ghosts_at(world, ref);
    wk_path *path = wk_trace_begin(tracer, (uint32_t)g->count);
    if (!path) {
        return;
    }
    for (int32_t i = g->count; i-- > 0;) {
        const capture *captured = capture_at(world, g, i);
        if (wk_trace_point(path, captured->ghost.position)) {
            wk_channel_of(path, WK_AGE)[path->count - 1] =
                (float)wk_seconds(world->state.now - captured->tick);
        }
    }
    path->traits.width_scale = 0;
    wk_trace_end(tracer);
}

static wk_extent ghosts_extent(const wake_world *world, wk_ref ref) {
    wake_box bounds = wk_ghosts_bounds(world, ref);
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
    float along;
    wake_ghost ours = read_ghost(world, ref, index, &along);
    return wk_sized_write(&world->error, ghost, &ours, sizeof ours, "wake_ghost");
}

const wk_effect_type wk_ghosts_type = {sizeof(wk_effect), sizeof(ghosts_state), adopt_ghosts,
                                       release_ghosts,    clear_ghosts,         shift_ghosts,
                                       trace_ghosts,      ghosts_extent};

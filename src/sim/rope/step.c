// Steps ropes, in batches of those that are alike.
#include "sim/collider/collider.h"
#include "sim/rope/lane.h"

#include <string.h>

// Time past this in one step is dropped, so that a hitch cannot cause a longer one.
#define LONGEST_ROPE_STEP (WK_TICKS_PER_SECOND / 4)

#define TENSION_RATE 60.0f

#define OPEN_GROUPS 8
#define ROPES_PER_TASK 64

typedef struct rope_group {
    int32_t segments, rate;
    uint32_t substeps, count;
    uint32_t members[WK_MAX_LANES];
} rope_group;

typedef struct rope_job {
    wake_world *world;
    const wk_rope_solver *solver;
    uint32_t tasks;
} rope_job;

static uint32_t rope_tasks(const wake_world *world) {
    // The host's callback must run on the stepping thread.
    return world->ray_cast
               ? 1
               : wk_task_count(world, world->state.pools[WAKE_ROPE].alive, ROPES_PER_TASK);
}

static size_t batch_floats(const wake_world *world) {
    return (size_t)world->state.counters.longest_rope * WK_ROPE_ROWS * WK_MAX_LANES;
}

wake_status wk_ropes_prepare_step(wake_world *world, wake_kind kind) {
    (void)kind;
    bool fits = wk_scratch_fit(&world->rope_lanes, &world->allocator,
                               (uint64_t)rope_tasks(world) * batch_floats(world), sizeof(float));
    return fits ? WAKE_OK : wk_out_of_memory(&world->error);
}

static uint32_t substeps_at(const wk_clock *clock, int32_t rate) {
    const int64_t ticks = clock->ticks < LONGEST_ROPE_STEP ? clock->ticks : LONGEST_ROPE_STEP;
    const int64_t phase = wk_rope_phase(clock->now - ticks, rate) % WK_TICKS_PER_SECOND;
    return (uint32_t)((phase + ticks * rate) / WK_TICKS_PER_SECOND);
}

// Keeps the origin near the rope, and carries a rope that teleports.
static void place_origin(const wake_world *world, wk_rope *rope) {
    wk_rope_node *nodes = wk_rope_nodes(world, rope);
    if (rope->teleports) {
        rope->origin = wk_confine(wk_sub(rope->def.from, nodes[0].position));
        rope->teleports = false;
    }
    if (world->space == WAKE_2D) {
        rope->origin.z = rope->def.from.z;
    }
    if (wk_dot(nodes[0].position, nodes[0].position) > rope->length * rope->length / 4) {
        wake_vec3 origin = wk_confine(wk_add(rope->origin, nodes[0].position)),
                  moved = wk_sub(origin, rope->origin);
        for (uint32_t i = 0; i <= wk_rope_last(rope); i++) {
            nodes[i].position = wk_sub(nodes[i].position, moved);
        }
        rope->origin = origin;
    }
}

// Returns how far the value will go in `ahead` seconds.
static wake_vec3 extrapolate(wk_trend *trend, wake_vec3 value, float seconds, float ahead) {
    const wake_vec3 velocity =
        wk_confine(wk_scale(wk_sub(value, trend->last), wk_ratio(1, seconds)));
    const wake_vec3 lead = wk_scale(wk_steady_motion(velocity, trend->velocity), ahead);
    trend->last = value;
    trend->velocity = velocity;
    return lead;
}

static void aim_pins(const wake_world *world, wk_rope *rope, float seconds, uint32_t substeps) {
    wk_rope_node *nodes = wk_rope_nodes(world, rope);
    const uint32_t last = wk_rope_last(rope);
    for (uint32_t i = 0; i <= last; i += rope->inner_pins ? 1 : last) {
        if (nodes[i].weight > 0) {
            continue;
        }
        const wake_vec3 pin = wk_rope_pin_of(world, rope, i);
        const wake_vec3 lead = extrapolate(&wk_rope_holds(world, rope)[i].trend, pin, seconds,
                                           rope->lag / (float)rope->rate);
        const wake_vec3 target = wk_rope_vector(world, wk_add(wk_sub(pin, rope->origin), lead));
        if (substeps) {
            nodes[i].motion = wk_scale(wk_sub(target, nodes[i].position), 1 / (float)substeps);
        }
    }
}

// Brings each loose node within a link of the one before it, going one way along the rope.
static void pull_within_links(wk_rope_node *nodes, uint32_t last, float rest, bool backward) {
    for (uint32_t k = 0; k < last; k++) {
        wk_rope_node *pair = nodes + (backward ? last - 1 - k : k);
        wk_rope_node *leader = pair + backward, *follower = pair + !backward;
        float span = wk_distance(leader->position, follower->position);
        if (span > rest && follower->weight > 0 && pair->link != 0) {
            follower->position = wk_mix(leader->position, follower->position, rest / span);
        }
    }
}

// A length that drops faster than anything on the rope could fall is treated as an edit, not as
// reeling in. The nodes are put where they must be, since pulling them there would fling them.
static void jump_to_length(const wake_world *world, wk_rope *rope, float seconds) {
    float wanted = rope->def.length;
    if (wanted == WAKE_AUTO || wanted >= rope->length || rope->def.reel_speed > 0) {
        return;
    }
    float fastest =
        wk_max(sqrtf(2 * wk_length(rope->def.gravity) * rope->length), 2 * rope->length);
    if (rope->length - wanted > fastest * seconds) {
        rope->length = wanted;
        for (int32_t backward = 0; backward < 2; backward++) {
            pull_within_links(wk_rope_nodes(world, rope), wk_rope_last(rope),
                              wanted / (float)rope->def.segments, backward);
        }
    }
}

// If the pins are too far apart, the rope is lengthened to 99% of the gap. The rest shows as
// tension.
static float length_between_pins(const wake_world *world, const wk_rope *rope, float substeps) {
    if (!rope->def.pin_start || !rope->def.pin_end || rope->inner_pins) {
        return rope->length;
    }
    const wk_rope_node *first = wk_rope_nodes(world, rope), *last = first + wk_rope_last(rope);
    float needed = 0.99f * wk_distance(wk_along(first->position, first->motion, substeps),
                                       wk_along(last->position, last->motion, substeps));
    for (const wk_rope_node *node = first; needed > rope->length && node < last; node++) {
        needed *= node->link;
    }
    return wk_max(needed, rope->length);
}

static void reel(wk_rope *rope, float wanted, float seconds) {
    const float most = rope->def.reel_speed * seconds;
    if (rope->def.length != WAKE_AUTO) {
        rope->length =
            most > 0 ? wk_clamp(wanted, rope->length - most, rope->length + most) : wanted;
    }
}

static void fill_lane(wk_rope_batch *batch, uint32_t lane, const wake_world *world, wk_ref ref,
                      uint32_t substeps) {
    wk_rope *rope = wk_rope_at(world, ref);
    const float tick = 1 / (float)rope->rate, links = (float)rope->def.segments,
                seconds = (float)wk_clock_of(world, ref)->seconds;
    const float keep = 1 / (1 + rope->def.damping * tick);
    const wake_vec3 fall =
        wk_along(wk_scale(rope->def.gravity, tick * tick), rope->def.wind, tick * (1 - keep));
    const float lead =
        extrapolate(&rope->length_trend, wk_vec(rope->def.length, 0, 0), seconds, rope->lag * tick)
            .x;
    aim_pins(world, rope, seconds, substeps);
    batch->nodes[lane] = wk_rope_nodes(world, rope);
    batch->rest[lane] = rope->length / links;
    if (!substeps) {
        return;
    }
    jump_to_length(world, rope, tick * (float)substeps);
    const float length = length_between_pins(world, rope, 0);
    reel(rope, wk_max(rope->def.length + lead, 0), tick * (float)substeps);
    batch->fall[0][lane] = fall.x;
    batch->fall[1][lane] = fall.y;
    batch->fall[2][lane] = fall.z;
    batch->keep[lane] = keep;
    batch->rest[lane] = length / links;
    batch->rest_change[lane] =
        (length_between_pins(world, rope, (float)substeps) - length) / (links * (float)substeps);
    batch->irregular |= rope->inner_pins || rope->def.pin_end;
}

// The rounding of a host's positions shakes a short step's pull, so those are averaged.
static void note_tension(wk_rope *rope, wake_vec3 pull, uint32_t substeps) {
    const float rate = (float)rope->rate, share = wk_min(TENSION_RATE * (float)substeps / rate, 1);
    const float tension = wk_min(wk_length(pull) * rate * rate / (float)substeps, FLT_MAX);
    rope->tension = share < 1 ? wk_lerp(rope->tension, tension, share) : tension;
}

static void solve_group(const rope_job *job, const rope_group *group, float *rows) {
    const wake_world *world = job->world;
    const uint32_t substeps = group->substeps;
    wk_rope_batch batch;
    wk_rope_lane special[WK_MAX_LANES]; // those that need work of their own between substeps
    uint32_t special_count = 0;
    memset(&batch, 0, sizeof batch);
    batch.rows = rows;
    batch.node_count = (uint32_t)group->segments + 1;
    batch.flat = world->space == WAKE_2D;
    for (uint32_t lane = 0; lane < job->solver->lanes; lane++) {
        if (lane >= group->count) {
            batch.nodes[lane] = batch.nodes[0];
            continue;
        }
        const wk_ref ref = wk_ref_to(WAKE_ROPE, group->members[lane]);
        wk_rope_lane *rope = &special[special_count];
        fill_lane(&batch, lane, world, ref, substeps);
        wk_rope_open_lane(rope, world, ref, &batch, lane, job->solver->lanes);
        rope->collides = wk_rope_may_collide(rope, substeps);
        special_count += rope->collides || (substeps && wk_rope_at(world, ref)->def.end_mass > 0);
    }
    if (!substeps && !special_count) {
        return;
    }
    job->solver->load(&batch);
    for (uint32_t substep = 0; substep < substeps; substep++) {
        job->solver->substep(&batch);
        const float share = (float)(substep + 1) / (float)substeps;
        for (uint32_t i = 0; i < special_count; i++) {
            wk_rope_hold_load(&special[i],
                              special[i].collides && wk_rope_collide(&special[i], share));
        }
    }
    // A collider can move in a step that is too short for a substep.
    for (uint32_t i = 0; !substeps && i < special_count; i++) {
        (void)wk_rope_collide(&special[i], 1);
    }
    for (uint32_t i = 0; i < special_count && substeps && world->ray_cast; i++) {
        if (special[i].collides) {
            wk_rope_probe(&special[i]);
        }
    }
    job->solver->save(&batch, group->count);
    for (uint32_t lane = 0; substeps && lane < group->count; lane++) {
        note_tension(wk_rope_at(world, wk_ref_to(WAKE_ROPE, group->members[lane])),
                     wk_vec(batch.pull[0][lane], batch.pull[1][lane], batch.pull[2][lane]),
                     substeps);
    }
}

// Returns whether any time has passed for the rope.
static bool ready_rope(const wake_world *world, wk_ref ref) {
    wk_rope *rope = wk_rope_at(world, ref);
    const bool runs = wk_clock_of(world, ref)->ticks > 0;
    if (runs || rope->teleports) { // a pause must not change the nodes, even by rounding
        place_origin(world, rope);
        wk_rope_choose_rate(world, rope);
    }
    if (runs) {
        rope->started = true;
        rope->lag = wk_rope_lag(world, ref);
        rope->last_lead = rope->lead;
        rope->lead = wk_clamp(
            wk_ratio(rope->lag, (float)wk_clock_of(world, ref)->seconds * (float)rope->rate), 0,
            WK_MOST_LEAD);
    }
    return runs;
}

static bool suits_group(const rope_group *group, const wk_rope *rope, uint32_t substeps) {
    return group->segments == rope->def.segments && group->rate == rope->rate &&
           group->substeps == substeps;
}

// The open group that a rope belongs in; failing that an empty one, or else the fullest.
static rope_group *group_for(rope_group *groups, const wk_rope *rope, uint32_t substeps) {
    rope_group *spare = groups;
    for (rope_group *group = groups; group < groups + OPEN_GROUPS; group++) {
        if (suits_group(group, rope, substeps)) {
            return group;
        }
        if (spare->count && (!group->count || group->count > spare->count)) {
            spare = group;
        }
    }
    return spare;
}

static void step_some_ropes(void *context, int32_t task) {
    const rope_job *job = (const rope_job *)context;
    const wk_pool *pool = &job->world->state.pools[WAKE_ROPE];
    float *rows = WK_ITEMS(float, job->world->rope_lanes) + (size_t)task * batch_floats(job->world);
    rope_group groups[OPEN_GROUPS];
    memset(groups, 0, sizeof groups);
    uint32_t end = wk_task_start(pool->count, job->tasks, (uint32_t)task + 1);
    for (uint32_t i = wk_pool_next(pool, wk_task_start(pool->count, job->tasks, (uint32_t)task));
         i < end; i = wk_pool_next(pool, i + 1)) {
        const wk_ref ref = wk_ref_to(WAKE_ROPE, i);
        const wk_rope *rope = wk_rope_at(job->world, ref);
        if (!ready_rope(job->world, ref)) {
            continue;
        }
        const uint32_t substeps = substeps_at(wk_clock_of(job->world, ref), rope->rate);
        rope_group *group = group_for(groups, rope, substeps);
        if (group->count == job->solver->lanes ||
            (group->count && !suits_group(group, rope, substeps))) {
            solve_group(job, group, rows);
            group->count = 0;
        }
        group->segments = rope->def.segments;
        group->rate = rope->rate;
        group->substeps = substeps;
        group->members[group->count++] = i;
        // Prefetch its nodes while the group fills.
        for (uint32_t node = 0; node <= wk_rope_last(rope); node += 2) {
            WK_PREFETCH(wk_rope_nodes(job->world, rope) + node);
        }
    }
    for (const rope_group *group = groups; group < groups + OPEN_GROUPS; group++) {
        if (group->count) {
            solve_group(job, group, rows);
        }
    }
}

bool wk_ropes_step(wake_world *world, wake_kind kind) {
    rope_job job = {world, wk_rope_solver_for(world->kernel), rope_tasks(world)};
    if (world->state.pools[kind].alive) {
        wk_run_tasks(world, step_some_ropes, &job, job.tasks);
    }
    for (wk_ref ref = wk_before(kind); world->keeps_motion && wk_next(world, &ref);) {
        wk_rope_note_drawn(world, wk_rope_at(world, ref));
    }
    return wk_step_fades(world, kind);
}

// Moves instances through time, from stop to stop.
#include "prefab/instance.h"

// Past this many stops within one step, the jumps that are left are taken together at its end.
#define MOST_STOPS_PER_STEP 64

static wake_status play_places(const wk_play_context *p) {
    const int32_t nodes = p->prefab->node_count, leading = nodes - p->prefab->end_follower_count;
    double next_jump = wk_pose_nodes(p, 0, leading);
    if (leading < nodes) {
        WK_TRY(wk_drive_layers(p, true));
        next_jump = fmin(next_jump, wk_pose_nodes(p, leading, nodes));
    }
    wk_instance *instance = wk_instance_at(p->world, p->index);
    const bool will_end = p->prefab->duration > 0 && !p->is_ending;
    instance->next_jump = will_end ? fmin(next_jump, p->prefab->duration) : next_jump;
    instance->time = p->stop->time;
    return WAKE_OK;
}

static void retire_parts(wake_world *world, uint32_t index, const wk_stop *stop) {
    wk_instance_at(world, index)->retired = true;
    for (uint32_t i = 0; i < wk_prefab_of(world, index)->part_count; i++) {
        const wake_id id = wk_parts_of(world, index)[i].id;
        const wk_ref ref = wk_ref_of(id);
        if (!wk_holds(world, id)) {
            continue;
        }
        if (ref.kind == WAKE_INSTANCE) {
            wk_instance_end(world, ref.index, stop);
        } else if (wk_is_effect(ref.kind)) {
            wk_retire(world, ref);
        } else {
            wk_remove(world, ref);
        }
    }
}

void wk_instance_end(wake_world *world, uint32_t index, const wk_stop *stop) {
    const wk_instance *instance = wk_instance_at(world, index);
    if (instance->retired) {
        return;
    }
    if (stop && !instance->restarts) {
        const wake_transform root = instance->root;
        wk_stop last = *stop;
        last.keeps_places = true;
        const wk_play_context p = {world, index, wk_prefab_of(world, index), &root, &last, true};
        (void)wk_drive_layers(&p, false);
    }
    retire_parts(world, index, stop);
}

wake_status wk_play(wake_world *world, uint32_t index, wake_transform root, wk_stop stop) {
    wk_instance *instance = wk_instance_at(world, index);
    const wk_prefab *prefab = wk_prefab_of(world, index);
    stop.keeps_places &= !instance->restarts;
    stop.is_first |= instance->restarts;
    stop.reschedules |= stop.is_first;
    stop.refreshes |= stop.reschedules || instance->refreshes;
    const bool ends = !instance->retired && !stop.keeps_places && prefab->duration > 0 &&
                      stop.time.side == WK_AFTER &&
                      stop.time.seconds + WK_MOMENT >= prefab->duration;
    const wk_play_context p = {world, index, prefab, &root, &stop, ends || instance->retired};
    instance->restarts = false;
    wake_status status = stop.keeps_places ? WAKE_OK : play_places(&p);
    status = status == WAKE_OK ? wk_drive_layers(&p, false) : status;
    wk_instance_at(world, index)->refreshes = status != WAKE_OK;
    if (ends) {
        retire_parts(world, index, &stop);
    }
    return status;
}

wake_status wk_replay(wake_world *world, uint32_t index, bool keeps_places) {
    const wk_instance *instance = wk_instance_at(world, index);
    wk_stop stop = wk_stop_at(instance->time, 0);
    stop.keeps_places = keeps_places;
    stop.refreshes = true;
    return wk_play(world, index, instance->root, stop);
}

static wake_vec3 axis_between(wake_vec3 a, wake_vec3 b, float share) {
    const float length = wk_lerp(wk_length(a), wk_length(b), share);
    return wk_same(a, b) ? a : wk_scale(wk_unit_or(wk_mix(a, b, share), wk_unit(b)), length);
}

// One step of one instance.
typedef struct instance_step {
    wake_world *world;
    uint32_t index;
    double start, end; // in its time
    int64_t ticks;
} instance_step;

static wake_status stop_within(const instance_step *s, wk_stop stop) {
    wk_instance *instance = wk_instance_at(s->world, s->index);
    const wake_transform *a = &instance->last_root, *b = &instance->root;
    const double share =
        s->end > s->start ? fmin(fmax((stop.time.seconds - s->start) / (s->end - s->start), 0), 1)
                          : 1;
    const wake_transform root = {axis_between(a->x_axis, b->x_axis, (float)share),
                                 axis_between(a->y_axis, b->y_axis, (float)share),
                                 axis_between(a->z_axis, b->z_axis, (float)share),
                                 wk_mix(a->origin, b->origin, (float)share)};
    stop.is_timed = true;
    instance->ahead = stop.ticks = (int64_t)(share * (double)s->ticks + 0.5);
    return wk_play(s->world, s->index, root, stop);
}

// Trails take timed samples only up to an hour ahead, and none would be left of older ones.
static bool can_stop_within(const instance_step *s) {
    return wk_seconds(s->ticks) < WAKE_MAX_LIFETIME;
}

static double next_stop_within(const instance_step *s) {
    const wk_instance *instance = wk_instance_at(s->world, s->index);
    const double rate = wk_prefab_of(s->world, s->index)->step_rate;
    const double sample =
        rate > 0 ? (floor((instance->time.seconds + WK_MOMENT) * rate) + 1) / rate : HUGE_VAL;
    return fmin(instance->next_jump, sample < s->end - 1e-4 ? sample : HUGE_VAL);
}

static wake_status play_within(const instance_step *s) {
    for (int32_t stops = 0; next_stop_within(s) <= s->end + WK_MOMENT; stops++) {
        const bool is_last = stops == MOST_STOPS_PER_STEP || !can_stop_within(s);
        const double time = is_last ? s->end : fmin(next_stop_within(s), s->end);
        const bool jumps = wk_instance_at(s->world, s->index)->next_jump <= time + WK_MOMENT;
        wk_stop stop =
            wk_stop_at(wk_moment_at(time, jumps ? WK_BEFORE : WK_AFTER), time - s->start);
        WK_TRY(can_stop_within(s) ? stop_within(s, stop) : WAKE_OK);
        stop.time.side = WK_AFTER;
        stop.is_jump = true;
        if (jumps) {
            WK_TRY(can_stop_within(s) ? stop_within(s, stop)
                                      : wk_play(s->world, s->index,
                                                wk_instance_at(s->world, s->index)->root, stop));
        }
        if (is_last) {
            break;
        }
    }
    return WAKE_OK;
}

static wake_status prepare_instance(wake_world *world, uint32_t index) {
    wk_instance *instance = wk_instance_at(world, index);
    const int64_t ticks = wk_clock_at(world, wk_instance_head(world, index)->clock)->ticks;
    const double now = instance->time.seconds,
                 span = wk_seconds(ticks > instance->ahead ? ticks - instance->ahead : 0) *
                        instance->rate;
    const instance_step s = {world, index, now - wk_seconds(instance->ahead) * instance->rate,
                             now + span, ticks};
    const bool is_timed = wk_prefab_of(world, index)->is_timed ||
                          instance->next_jump <= s.end + WK_MOMENT || instance->restarts;
    if (is_timed) {
        if (instance->is_new || instance->was_cut) {
            instance->last_root = instance->root;
        }
        if ((instance->is_new || instance->restarts) && ticks > 0) {
            wk_stop opening = wk_stop_at(instance->time, 0);
            opening.is_opening = true;
            WK_TRY(stop_within(&s, opening));
        }
        WK_TRY(play_within(&s));
        instance = wk_instance_at(world, index);
    }
    instance->ahead = ticks > instance->ahead ? ticks : instance->ahead;
    if (!is_timed && !instance->is_stale && !instance->refreshes) {
        instance->time.seconds = s.end;
        return WAKE_OK;
    }
    return wk_play(world, index, instance->root, wk_stop_at(wk_moment_at(s.end, WK_AFTER), span));
}

// Blocks lie far apart in the arena, so the processor cannot guess the next one.
static void prefetch_next_instance(const wake_world *world, wk_ref ref) {
    if (wk_next(world, &ref)) {
        const wk_instance *next = wk_instance_at(world, ref.index);
        wk_prefetch_bytes(wk_block_at(world, next->block), next->bytes);
    }
}

wake_status wk_prepare_instances(wake_world *world, wake_kind kind) {
    for (wk_ref ref = wk_before(kind); wk_next(world, &ref);) {
        const wk_instance *instance = wk_instance_at(world, ref.index);
        prefetch_next_instance(world, ref);
        WK_TRY(instance->is_nested || instance->host_owns_time
                   ? WAKE_OK
                   : prepare_instance(world, ref.index));
    }
    return WAKE_OK;
}

bool wk_step_instances(wake_world *world, wake_kind kind) {
    bool some_retired = false;
    for (wk_ref ref = wk_before(kind); wk_next(world, &ref);) {
        wk_instance *instance = wk_instance_at(world, ref.index);
        instance->is_new &= instance->ahead == 0;
        instance->ahead = 0;
        instance->was_cut = instance->is_stale = false;
        instance->last_root = instance->root;
        some_retired |= instance->retired;
    }
    return some_retired;
}

static wake_status find_timeline(wake_world *world, wake_effect id, double time, wk_ref *ref) {
    WK_TRY(wk_find(world, id, WK_KIND(WAKE_INSTANCE), ref));
    return fabs(time) <= 1e9 ? WAKE_OK
                             : WK_FAIL(&world->error, WAKE_ERROR_VALUE,
                                       "time must be from -1e9 to 1e9 seconds, not %g", time);
}

wake_status wake_instance_set_time(wake_world *world, wake_effect instance, double time) {
    wk_ref ref;
    WK_TRY(find_timeline(world, instance, time, &ref));
    wk_instance *found = wk_instance_at(world, ref.index);
    wk_stop stop = wk_stop_at(wk_moment_at(time, WK_AFTER), 0);
    stop.is_first = stop.is_cut = true;
    found->host_owns_time = false;
    return wk_play(world, ref.index, found->root, stop);
}

wake_status wake_instance_seek(wake_world *world, wake_effect instance, double time) {
    wk_ref ref;
    WK_TRY(find_timeline(world, instance, time, &ref));
    wk_instance *found = wk_instance_at(world, ref.index);
    const double was = found->time.seconds;
    const bool is_first = !found->host_owns_time || time < was;
    const bool is_due = !is_first && found->next_jump <= time + WK_MOMENT;
    const bool crosses = is_due && time == was && found->time.side == WK_BEFORE;
    wk_stop stop = wk_stop_at(wk_moment_at(time, is_due && !crosses ? WK_BEFORE : WK_AFTER),
                              is_first ? 0 : time - was);
    stop.is_first = stop.is_cut = is_first;
    stop.is_jump = crosses;
    stop.is_timed = stop.is_past = time < 0;
    stop.ticks = wk_ticks(fmin(fmax(time, -wk_seconds(WK_OLDEST_AGE)), 0));
    found->host_owns_time = true;
    world->revision++;
    return wk_play(world, ref.index, found->root, stop);
}

// Trails and blades: recording new positions, and dropping old ones.
#include "sim/trail/history.h"

#include "base/transform.h"

#include <string.h>

#define HISTORIES_PER_TASK 1024

// The flags that take recording off its fast path.
#define SPECIAL_RECORDING (WK_DRIFTS | WK_JUMPS | WK_HAS_EXTRAS)

// The most fixed-rate samples that one long step adds to an automatic ring.
#define LARGEST_SAMPLED_STEP 65536

// A shorter stop is not a rest. It only means that the host moves things less often than it draws.
#define SHORTEST_REST (WK_TICKS_PER_SECOND / 25)

// Everything here that takes `special` is compiled twice, so that plain trails skip it all.
typedef struct recorder {
    wake_world *world;
    wk_ref ref;
    wk_history *history;
    wk_ring ring;
} recorder;

// The times that go with a new position.
typedef struct sample_time {
    uint32_t tick;
    uint32_t previous; // when the emitter's position was last given
    int32_t interval;  // how old the last kept sample must be for this one to be kept
} sample_time;

static recorder recorder_for(wake_world *world, wk_ref ref) {
    wk_history *history = wk_history_at(world, ref);
    recorder r = {world, ref, history, wk_ring_of(world, history)};
    return r;
}

WK_INLINE uint32_t place_of(const recorder *r, uint32_t i) {
    return (r->history->head + i) & r->ring.mask;
}

WK_INLINE wk_pose pose_at(const recorder *r, uint32_t place, bool special) {
    wk_pose pose = {{0, 0, 0}, r->ring.samples[place].position};
    if (special && r->ref.kind == WAKE_BLADE) {
        pose.base = wk_extras_of(r->world, r->ref)[place].base;
    }
    return pose;
}

WK_INLINE float moved_squared(const recorder *r, wk_pose pose, uint32_t place, bool special) {
    wk_pose then = pose_at(r, place, special);
    float tip = wk_distance_squared(pose.tip, then.tip);
    return special && r->ref.kind == WAKE_BLADE
               ? wk_max(tip, wk_distance_squared(pose.base, then.base))
               : tip;
}

// Running distances lose precision as they grow, so their common part moves to a double.
WK_NOINLINE static void rebase_distances(recorder r) {
    float oldest = fabsf(r.ring.distances[place_of(&r, r.history->count - 1)]);
    if (oldest <= 64 * (fabsf(r.ring.distances[place_of(&r, 0)]) - oldest)) {
        return;
    }
    for (uint32_t i = 0; i < r.history->count; i++) {
        float *distance = &r.ring.distances[place_of(&r, i)];
        *distance = copysignf(fabsf(*distance) - oldest, *distance);
    }
    wk_history_cold_at(r.world, r.ref)->distance_origin += oldest;
    r.history->sample_edits++;
}

WK_INLINE void push_sample(const recorder *r, wk_pose pose, uint32_t tick, float distance,
                           bool special) {
    wk_history *history = r->history;
    uint32_t place = --history->head & r->ring.mask;
    history->count += history->count < history->limit;
    r->ring.samples[place].position = pose.tip;
    r->ring.samples[place].tick = tick;
    r->ring.distances[place] = distance;
    if (special && (history->flags & WK_HAS_EXTRAS)) {
        const wk_history_cold *cold = wk_history_cold_at(r->world, r->ref);
        const wk_sample_extra extra = {pose.base, cold->point_width};
        wk_sample_extra *extras = wk_extras_of(r->world, r->ref);
        extras[place] = extra;
        memcpy(wk_ring_tint(extras, r->ring.mask, place), cold->point_tint,
               sizeof cold->point_tint);
    }
    if (WK_UNLIKELY(history->head % 64 == 0)) {
        rebase_distances(*r);
    }
}

WK_INLINE uint32_t not_before(uint32_t tick, uint32_t earliest) {
    return wk_age(tick, earliest) < 0 ? earliest : tick;
}

WK_NOINLINE static void begin_strip(recorder r, wk_pose pose, uint32_t tick) {
    wk_history *history = r.history;
    float distance = 0;
    if (history->count) {
        distance = fabsf(r.ring.distances[place_of(&r, 0)]);
        tick = not_before(tick, r.ring.samples[place_of(&r, 0)].tick);
    }
    wk_set_flags(history, WK_BROKEN, history->count > 0);
    wk_set_flags(history, WK_OPEN, true);
    wk_set_flags(history, WK_LIVE_HEAD, false);
    push_sample(&r, pose, tick, -distance, true);
    wk_history_cold_at(r.world, r.ref)->newest_break = history->head;
}

// When an emitter moves after a wait, this adds a sample for the moment that it left. Without one,
// the ages of the whole wait would be spread over the first segment.
WK_NOINLINE static void keep_departure(recorder r, uint32_t left) {
    uint32_t place = place_of(&r, 0);
    wk_set_flags(r.history, WK_LIVE_HEAD, false);
    if (r.ring.samples[place].tick != left) {
        push_sample(&r, pose_at(&r, place, true), left, fabsf(r.ring.distances[place]), true);
    }
}

WK_INLINE bool is_jump(const recorder *r, float squared) {
    const float *limit = &wk_history_cold_at(r->world, r->ref)->def.jump_distance;
    return (r->history->flags & WK_JUMPS) && squared > *limit * *limit;
}

// How far apart two points will lie, which for smoke includes the drift between their times.
WK_INLINE float drifted_apart(const recorder *r, wk_pose pose, uint32_t anchor, int32_t elapsed) {
    wake_vec3 drift = wk_history_cold_at(r->world, r->ref)->def.drift;
    pose.tip = wk_along(pose.tip, drift, -wk_age_seconds(elapsed));
    return sqrtf(moved_squared(r, pose, anchor, true));
}

// After a full stop, any move counts as leaving. After very slow or jittering motion, only a long
// move does.
WK_INLINE bool starts_moving(const recorder *r, sample_time when, uint32_t kept, float squared) {
    const int32_t frame = wk_age(when.tick, when.previous);
    const int32_t wait = wk_age(when.previous, r->ring.samples[kept].tick);
    if (wait <= when.interval) {
        return false;
    }
    const int32_t rest = wk_age(when.previous, r->ring.samples[place_of(r, 0)].tick);
    return frame >= 0 && rest >= 0 &&
           ((rest > SHORTEST_REST && rest > when.interval) ||
            (wait - frame > when.interval && squared >= r->history->min_distance_squared));
}

WK_INLINE void record(const recorder *r, wk_pose pose, sample_time when, bool special) {
    wk_history *history = r->history;
    uint32_t anchor = place_of(r, 0);
    float squared = history->flags & WK_OPEN ? moved_squared(r, pose, anchor, special) : 0;
    if (WK_UNLIKELY(!(history->flags & WK_OPEN) || (special && is_jump(r, squared)))) {
        begin_strip(*r, pose, when.tick);
        return;
    }
    if (squared == 0 &&
        !(special && (history->flags & WK_DRIFTS) && history->min_distance_squared == 0 &&
          wk_age(when.tick, r->ring.samples[anchor].tick) > 0)) {
        return;
    }
    uint32_t kept = place_of(r, wk_newest_kept(history));
    if (WK_UNLIKELY(starts_moving(r, when, kept, squared))) {
        keep_departure(*r, when.previous);
        anchor = place_of(r, 0);
    } else if (history->flags & WK_LIVE_HEAD) {
        history->head++;
        history->count--;
        anchor = kept;
        squared = moved_squared(r, pose, anchor, special);
    }
    uint32_t tick = not_before(when.tick, r->ring.samples[anchor].tick);
    int32_t elapsed = wk_age(tick, r->ring.samples[anchor].tick);
    float apart = special && (history->flags & WK_DRIFTS) ? drifted_apart(r, pose, anchor, elapsed)
                                                          : sqrtf(squared);
    wk_set_flags(history, WK_LIVE_HEAD,
                 squared < history->min_distance_squared || elapsed < when.interval);
    push_sample(r, pose, tick, fabsf(r->ring.distances[anchor]) + apart, special);
}

WK_NOINLINE static void record_special(recorder r, wk_pose pose, sample_time when) {
    record(&r, pose, when, true);
}

WK_INLINE void expire(const recorder *r, uint32_t now) {
    wk_history *history = r->history;
    const bool broken = history->flags & WK_BROKEN;
    uint32_t count = history->count;
    while (count >= 2) {
        uint32_t next = place_of(r, count - 2);
        if (wk_age(now, r->ring.samples[next].tick) < history->lifetime &&
            !(broken && signbit(r->ring.distances[next]))) {
            break;
        }
        count--;
    }
    history->count = count;
    if (WK_UNLIKELY(count < 2)) { // the last sample stays, as the start of whatever comes next
        wk_set_flags(history, WK_LIVE_HEAD | WK_BROKEN, false);
    } else if (WK_UNLIKELY(broken)) {
        wk_set_flags(history, WK_BROKEN,
                     wk_history_cold_at(r->world, r->ref)->newest_break - history->head <
                         count - 1);
    }
}

// At a fixed rate, how many samples the next step adds depends on its length.
WK_INLINE bool may_overflow(const wk_history *history) {
    return (history->flags & WK_GROWS) &&
           (history->count + 2 > history->limit || (history->flags & WK_FIXED_RATE));
}

void wk_history_expire(wake_world *world, wk_ref ref) {
    recorder r = recorder_for(world, ref);
    expire(&r, (uint32_t)wk_tick_of(world, ref));
    world->state.counters.full_rings |= may_overflow(r.history) ? WK_KIND(ref.kind) : 0;
}

// The span of a step in which fixed-rate samples would still be alive at its end.
static int64_t sampled_span(const wk_history *history, int64_t ticks) {
    int64_t period = history->min_interval + 1;
    int64_t reach = (int64_t)fmin(history->lifetime, WK_OLDEST_AGE) + period;
    int64_t room = (history->flags & WK_GROWS ? LARGEST_SAMPLED_STEP : history->limit) * period;
    return (int64_t)fmin((double)ticks, fmin(WK_OLDEST_AGE, (double)(reach < room ? reach : room)));
}

static void record_at_rate(recorder r, wk_pose pose, const wk_clock *clock, double rate) {
    const int64_t now = clock->now, timed = wk_history_cold_at(r.world, r.ref)->last_timed;
    const int64_t before = timed > clock->before && timed <= now ? timed : clock->before;
    sample_time when = {0, (uint32_t)(now - (int64_t)fmin((double)(now - before), WK_OLDEST_AGE)),
                        r.history->min_interval - 1};
    if ((r.history->flags & WK_OPEN) &&
        !is_jump(&r, moved_squared(&r, pose, place_of(&r, 0), true))) {
        wk_pose from = pose_at(&r, place_of(&r, 0), true);
        int64_t start = now - sampled_span(r.history, now - before);
        bool still = wk_same(from.base, pose.base) && wk_same(from.tip, pose.tip);
        for (int64_t k = (int64_t)(wk_seconds(start) * rate);
             (double)k <= wk_seconds(now + 1) * rate; k++) {
            int64_t tick = wk_ticks((double)k / rate);
            if (tick > start && tick <= now) {
                float share = (float)((double)(tick - before) / (double)(now - before));
                when.tick = (uint32_t)tick;
                record_special(r, tick == now || still ? pose : wk_pose_between(from, pose, share),
                               when);
                when.previous = when.tick;
            }
        }
    }
    when.tick = (uint32_t)now;
    when.interval = WK_NEVER;
    record_special(r, pose, when);
}

WK_INLINE wk_pose pose_plus(wk_pose pose, wake_vec3 offset) {
    const wk_pose moved = {wk_add(pose.base, offset), wk_add(pose.tip, offset)};
    return moved;
}

// The first swing after emitting turns on starts where the idle blade was.
WK_INLINE void note_swing(const recorder *r, wk_pose pose, const wk_clock *clock) {
    wk_history_cold *cold = wk_history_cold_at(r->world, r->ref);
    wk_swing *swing = wk_swing_of(r->world, r->ref);
    const bool open = r->history->flags & WK_OPEN;
    swing->from = swing->is_posed ? swing->to
                                  : pose_plus(pose_at(r, place_of(r, 0), true), cold->wind_offset);
    swing->to = pose;
    swing->start = clock->before > cold->last_timed ? clock->before : cold->last_timed;
    swing->end = clock->now;
    swing->happened = (r->history->flags & WK_EMITTING) && (open || swing->is_posed) &&
                      !is_jump(r, wk_max(wk_distance_squared(pose.tip, swing->from.tip),
                                         wk_distance_squared(pose.base, swing->from.base)));
    swing->is_posed = true;
}

WK_NOINLINE static void apply_wind(recorder r, const wk_clock *clock) {
    wk_history_cold *cold = wk_history_cold_at(r.world, r.ref);
    const wake_vec3 wind_step = wk_scale(cold->wind, (float)wk_seconds(clock->now - clock->before));
    if (wk_wind_offset_is_large(cold->wind_offset, wind_step)) {
        const wake_transform none = wk_identity();
        wk_history_transform_samples(r.world, r.ref, &none);
    }
    wk_shift(&cold->wind_offset, wind_step);
}

WK_INLINE void step_special(const recorder *r, sample_time when, const wk_clock *clock) {
    const wk_history_cold *cold = wk_history_cold_at(r->world, r->ref);
    const uint32_t flags = r->history->flags;
    wk_pose pose = {flags & WK_HAS_EXTRAS ? cold->base : wk_zero(), r->history->emitter};
    if (r->ref.kind == WAKE_BLADE) {
        note_swing(r, pose, clock);
    }
    if (flags & WK_DRIFTS) {
        pose = pose_plus(pose, wk_scale(cold->wind_offset, -1));
    }
    if (!(flags & WK_EMITTING)) {
        return;
    }
    if (r->ref.kind == WAKE_BLADE && (flags & WK_FIXED_RATE)) {
        record_at_rate(*r, pose, clock, cold->def.sample_rate);
    } else {
        record(r, pose, when, true);
    }
}

// With an infinite lifetime, samples are dropped once they are past max_length. A trail that drifts
// keeps more, since drift can bring a point back within that length.
WK_NOINLINE static void drop_past_max_length(recorder r, const wk_clock *clock) {
    wk_history_cold *cold = wk_history_cold_at(r.world, r.ref);
    const int64_t ticks = clock->now - clock->before;
    cold->run_out_left = ticks < cold->run_out_left ? cold->run_out_left - (int32_t)ticks : 0;
    const float reach = wk_history_max_length(cold) * (r.history->flags & WK_DRIFTS ? 4 : 1);
    const float head = fabsf(r.ring.distances[place_of(&r, 0)]);
    const uint32_t spare = 3; // a spline's end needs its neighbours
    while (r.history->count > spare &&
           head - fabsf(r.ring.distances[place_of(&r, r.history->count - spare - 1)]) > reach) {
        r.history->count--;
    }
    r.history->count = reach > 0 ? r.history->count : 0;
}

// Prefetches the cache lines that recording will touch.
WK_INLINE void prefetch_recording(const wake_world *world, wk_ref ref) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_ring ring = wk_ring_of(world, history);
    const uint32_t head = history->head & ring.mask, next = (history->head - 1) & ring.mask;
    WK_PREFETCH(&ring.samples[head]);
    WK_PREFETCH(&ring.samples[(history->head + history->count - 3) & ring.mask]);
    WK_PREFETCH(&ring.distances[next]);
    if (ref.kind == WAKE_BLADE) {
        wk_sample_extra *extras = wk_extras_of(world, ref);
        WK_PREFETCH(&extras[next]);
        WK_PREFETCH(wk_ring_tint(extras, ring.mask, next));
    }
}

// Work that a task finds but must leave to the stepping thread.
enum { NEEDS_GROWTH = 1, NEEDS_FREEING = 2 };

WK_INLINE sample_time end_of_step(const wk_clock *clock) {
    const int64_t earliest = clock->now - WK_OLDEST_AGE;
    const sample_time when = {(uint32_t)clock->now,
                              (uint32_t)(clock->before > earliest ? clock->before : earliest), 0};
    return when;
}

WK_INLINE uint32_t record_slots(wake_world *world, wake_kind kind, uint32_t first, uint32_t end) {
    const uint32_t ahead = 28; // far enough for a ring's cache lines to arrive in time
    const wk_pool *pool = &world->state.pools[kind];
    wk_history *all = WK_ITEMS(wk_history, pool->hot);
    const wk_clock *clocks = wk_clock_at(world, 0);
    const sample_time by_world_clock = end_of_step(clocks);
    uint32_t needs = 0;
    for (uint32_t i = first; i < end; i++) {
        wk_history *history = &all[i];
        if (!wk_slot_alive(&history->effect.slot)) {
            i = wk_pool_next(pool, i) - 1;
            continue;
        }
        if (i + ahead < end) {
            prefetch_recording(world, wk_ref_to(kind, i + ahead));
        }
        const recorder r = {world, {kind, i}, history, wk_ring_of(world, history)};
        const uint32_t flags = history->flags;
        const wk_clock *clock = clocks + history->effect.clock;
        sample_time when = WK_UNLIKELY(clock != clocks) ? end_of_step(clock) : by_world_clock;
        when.interval = history->min_interval;
        history->flags = (uint16_t)(flags & ~(uint32_t)WK_MOVED);
        if ((flags & (WK_EMITTING | WK_MOVED | SPECIAL_RECORDING)) == (WK_EMITTING | WK_MOVED)) {
            wk_pose pose = {{0, 0, 0}, history->emitter};
            record(&r, pose, when, false);
        } else if (flags & (WK_MOVED | WK_DRIFTS)) {
            if ((flags & WK_DRIFTS) && !wk_is_zero(wk_history_cold_at(world, r.ref)->wind)) {
                apply_wind(r, clock);
            }
            if (flags & WK_PLACED) {
                step_special(&r, when, clock);
            }
        }
        if (WK_UNLIKELY(history->lifetime == WK_NEVER) && (flags & WK_RESHAPED)) {
            drop_past_max_length(r, clock);
        }
        expire(&r, when.tick);
        if (WK_UNLIKELY(flags & WK_RETIRED)) {
            wk_set_flags(history, WK_EMITTING | WK_GROWS | WK_OPEN | WK_LIVE_HEAD, false);
            needs |= wk_history_has_faded(history) ? NEEDS_FREEING : 0;
        } else if (may_overflow(history)) {
            needs |= NEEDS_GROWTH;
        }
    }
    return needs;
}

typedef struct history_job {
    wake_world *world;
    wake_kind kind;
    uint32_t slots, tasks;
    uint32_t needs[WK_MOST_TASKS];
} history_job;

static void record_some_slots(void *context, int32_t task) {
    history_job *job = (history_job *)context;
    const uint32_t first = wk_task_start(job->slots, job->tasks, (uint32_t)task),
                   end = wk_task_start(job->slots, job->tasks, (uint32_t)task + 1);
    // A constant kind gives each its own loop.
    job->needs[task] = job->kind == WAKE_BLADE ? record_slots(job->world, WAKE_BLADE, first, end)
                                               : record_slots(job->world, WAKE_TRAIL, first, end);
}

// Holds ages below WK_OLDEST_AGE, before 32 bits of the clock can wrap.
static void saturate_ages(wake_world *world, wk_ref ref) {
    const int64_t before = wk_clock_of(world, ref)->before, now = wk_tick_of(world, ref);
    recorder r = recorder_for(world, ref);
    for (uint32_t i = r.history->count; i-- > 0;) {
        uint32_t *tick = &r.ring.samples[place_of(&r, i)].tick;
        if (wk_age((uint32_t)before, *tick) + (now - before) <= WK_OLDEST_AGE) {
            break;
        }
        *tick = (uint32_t)(now - WK_OLDEST_AGE);
        if (i + 1 == r.history->count) {
            r.history->sample_edits++;
        }
    }
}

static bool some_clock_saturates(const wake_world *world) {
    const wk_pool *pool = &world->state.pools[WAKE_CLOCK];
    bool found = false;
    for (uint32_t i = 0; i < pool->count; i = wk_pool_next(pool, i + 1)) {
        const wk_clock *clock = wk_clock_at(world, i);
        found |= clock->before / (WK_OLDEST_AGE / 2) != clock->now / (WK_OLDEST_AGE / 2);
    }
    return found;
}

bool wk_history_step(wake_world *world, wake_kind kind) {
    wk_counters *counters = &world->state.counters;
    const wk_pool *pool = &world->state.pools[kind];
    const bool saturates = some_clock_saturates(world);
    for (wk_ref ref = wk_before(kind); saturates && wk_next(world, &ref);) {
        saturate_ages(world, ref);
    }
    uint32_t needs = 0;
    history_job job = {
        world, kind, pool->count, wk_task_count(world, pool->alive, HISTORIES_PER_TASK), {0}};
    wk_run_tasks(world, record_some_slots, &job, job.tasks);
    for (uint32_t task = 0; task < job.tasks; task++) {
        needs |= job.needs[task];
    }
    counters->full_rings =
        (counters->full_rings & ~WK_KIND(kind)) | (needs & NEEDS_GROWTH ? WK_KIND(kind) : 0);
    for (wk_ref ref = wk_before(kind); counters->has_tubes_or_crosses && wk_next(world, &ref);) {
        if (wk_style_of(world, ref)->def.shape != WAKE_SHAPE_FLAT) {
            const uint32_t newest_kept = wk_newest_kept(wk_history_at(world, ref));
            wk_history_cold_at(world, ref)->carried = wk_carry_side(world, ref, newest_kept);
        }
    }
    return needs & NEEDS_FREEING;
}

wake_status wk_history_prepare_step(wake_world *world, wake_kind kind) {
    for (wk_ref ref = wk_before(kind);
         (world->state.counters.full_rings & WK_KIND(kind)) && wk_next(world, &ref);) {
        const int64_t ticks = wk_clock_of(world, ref)->ticks;
        const double rate = wk_history_cold_at(world, ref)->def.sample_rate;
        const uint64_t samples =
            rate > 0
                ? (uint64_t)(wk_seconds(sampled_span(wk_history_at(world, ref), ticks)) * rate) + 1
                : 0;
        WK_TRY(wk_history_reserve(world, ref, samples + 2));
    }
    return WAKE_OK;
}

void wk_history_add(wake_world *world, wk_ref ref, wk_pose pose, int64_t tick) {
    const recorder r = recorder_for(world, ref);
    wk_history_cold *cold = wk_history_cold_at(world, ref);
    const int64_t now = wk_tick_of(world, ref), earliest = now - WK_OLDEST_AGE;
    const sample_time when = {
        (uint32_t)tick, (uint32_t)(cold->last_timed > earliest ? cold->last_timed : earliest), 0};
    if (cold->def.emitting) {
        const wake_vec3 wind_offset =
            wk_along(cold->wind_offset, cold->wind, (float)wk_seconds(tick - now));
        const wk_pose stored = pose_plus(pose, wk_scale(wk_confine(wind_offset), -1));
        record_special(r, stored, when);
    }
    cold->last_timed = tick;
    if (wk_swing_of(world, ref)) {
        const wk_swing none = {pose, pose, tick, tick, false, true};
        *wk_swing_of(world, ref) = none;
    }
    wk_blade_move(world, ref, &pose.base, &pose.tip);
    wk_set_flags(r.history, WK_MOVED, false);
}

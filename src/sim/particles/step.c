// Finds the particles that a step gives birth to. Each has a tick of its own, so the frame rate
// changes nothing.
#include "base/random.h"
#include "sim/particles/particles.h"

// The ways of being born.
enum { BORN_TIMED, BORN_SPACED, BORN_IN_BURST };

// A point that particles are born at, as it moves over one step.
typedef struct birth_point {
    wake_vec3 from, to, velocity, normal;
    bool is_new;
} birth_point;

typedef struct emission {
    wake_world *world;
    wk_emitter *emitter;
    int64_t before, now;
    int64_t first, last; // the ticks between which it emits
    int64_t earliest;    // whatever is born before this tick is dead by now
    birth_point birth_points[WK_MOST_HITS];
    int32_t birth_point_count;
} emission;

static bool is_active(const wk_emitter *emitter) {
    return (emitter->def.emitting || emitter->ends) &&
           (emitter->placed || emitter->def.source != WAKE_SOURCE_OWNER);
}

// It is 0 in the first step after emitting starts, and after a cut.
static float distance_moved(const wk_emitter *emitter) {
    return emitter->running && emitter->continuous ? wk_distance(emitter->origin, emitter->position)
                                                   : 0;
}

// Leaves the source's path in the world's tracer. False if it has none.
static bool trace_source(wake_world *world, const wk_emitter *emitter) {
    wk_ref ref;
    if (wk_look_up(world, NULL, emitter->source, WK_ANY_EFFECT, &ref) != WAKE_OK) {
        return false;
    }
    wk_tracer_use(&world->tracer, wk_style_of(world, ref));
    wk_kind_at(ref.kind)->geometry.trace(world, ref, &world->tracer);
    return wk_trace_finish(&world->tracer);
}

static int32_t most_hits(wake_world *world, const wk_emitter *emitter) {
    wake_beam_def beam = {sizeof beam};
    return wake_kind_of(world, emitter->source) == WAKE_BEAM &&
                   wake_beam_get(world, emitter->source, &beam) == WAKE_OK
               ? beam.bounces + 1
               : 0;
}

static wake_status prepare_emitter(wake_world *world, wk_ref ref) {
    const int64_t ticks = wk_clock_of(world, ref)->ticks;
    const wk_emitter *emitter = wk_emitter_at(world, ref);
    const wake_particles_def *def = &emitter->def;
    const bool at_hits = def->source == WAKE_SOURCE_HITS;
    const double seconds = fmin(wk_seconds(ticks), def->lifetime);
    const double each = (def->rate > 0 ? def->rate * (seconds + wk_seconds(1)) + 2 : 0) +
                        ceil((double)def->per_distance * distance_moved(emitter)) +
                        (!emitter->running || at_hits ? def->burst : 0);
    const double most = emitter->count + each * (at_hits ? most_hits(world, emitter) : 1);
    WK_TRY(wk_reserve_particles(world, ref, (uint32_t)fmin(most, wk_particle_limit(def))));
    if (def->source == WAKE_SOURCE_PATH && each > 0) { // the scratch grows with room to spare
        world->tracer.out_of_memory = false;
        (void)trace_source(world, emitter);
        return world->tracer.out_of_memory ? wk_out_of_memory(&world->error) : WAKE_OK;
    }
    return WAKE_OK;
}

wake_status wk_prepare_particles(wake_world *world, wake_kind kind) {
    for (wk_ref ref = wk_before(kind); wk_next(world, &ref);) {
        WK_TRY(is_active(wk_emitter_at(world, ref)) ? prepare_emitter(world, ref) : WAKE_OK);
    }
    return WAKE_OK;
}

static wake_vec3 velocity_over(const emission *e, wake_vec3 from, wake_vec3 to) {
    return wk_scale(wk_sub(to, from), wk_ratio(1, (float)wk_seconds(e->now - e->before)));
}

static void follow_emitter(emission *e) {
    wk_emitter *emitter = e->emitter;
    if (!emitter->continuous || e->now > e->before) {
        emitter->velocity =
            emitter->continuous ? velocity_over(e, emitter->origin, emitter->position) : wk_zero();
    }
    const birth_point own = {distance_moved(emitter) > 0 ? emitter->origin : emitter->position,
                             emitter->position, emitter->velocity, wk_vec(1, 0, 0), false};
    e->birth_points[0] = own;
    e->birth_point_count = 1;
}

// A hit counts as the same one while that segment of the beam ends on the same collider.
static void follow_hits(emission *e) {
    wk_emitter *emitter = e->emitter;
    wk_hits *last = wk_hits_of(e->world, emitter);
    e->birth_point_count = wake_beam_hit_count(e->world, emitter->source);
    for (int32_t i = 0; i < e->birth_point_count || i < emitter->hit_count; i++) {
        wake_hit hit = {sizeof hit};
        const bool exists = i < e->birth_point_count &&
                            wake_beam_get_hit(e->world, emitter->source, i, &hit) == WAKE_OK;
        const uint64_t target = wk_hash(hit.collider, hit.tag);
        const bool goes_on = exists && i < emitter->hit_count && last->targets[i] == target;
        if (!goes_on && i < emitter->hit_count && emitter->def.attached) {
            wk_remove_particles_at(e->world, emitter, i);
        }
        const wake_vec3 from = goes_on ? last->points[i] : hit.point;
        const birth_point at_hit = {from, hit.point, velocity_over(e, from, hit.point),
                                    wk_unit_or(hit.normal, wk_vec(1, 0, 0)), !goes_on};
        e->birth_points[i] = at_hit;
        last->points[i] = hit.point;
        last->velocities[i] = at_hit.velocity;
        last->targets[i] = target;
    }
    emitter->hit_count = e->birth_point_count;
}

// `share` is how far through the step it is.
static void spawn_particle(const emission *e, int32_t index, uint64_t key, int64_t tick,
                           float share) {
    const wake_particles_def *def = &e->emitter->def;
    const birth_point *from = &e->birth_points[index];
    const wake_vec3 source = wk_mix(from->from, from->to, share);
    wk_birthplace place = {source, from->velocity, from->normal, tick, e->now, index};
    key = wk_hash(key, (uint64_t)index);
    if (tick < e->earliest || tick > e->last ||
        (def->source == WAKE_SOURCE_PATH && !wk_place_on_path(e->world, key, &place))) {
        return;
    }
    place.position = def->attached ? wk_sub(place.position, source) : place.position;
    const float since = (float)wk_seconds(e->now - tick);
    place.position = wk_along(wk_sub(place.position, e->emitter->wind_offset), def->wind, since);
    place.tick = tick > e->now - WK_OLDEST_AGE ? tick : e->now - WK_OLDEST_AGE;
    const wk_particle particle = wk_launch_particle(e->world, def, key, &place);
    wk_add_particle(e->world, e->emitter, &particle);
}

static uint64_t key_of(const wk_emitter *emitter, uint64_t way, int64_t number) {
    return wk_hash(wk_hash(emitter->def.seed, way), (uint64_t)number);
}

static void spawn_bursts(const emission *e) {
    wk_emitter *emitter = e->emitter;
    for (int32_t i = 0; i < e->birth_point_count; i++) {
        for (int32_t k = 0;
             (!emitter->running || e->birth_points[i].is_new) && k < emitter->def.burst; k++) {
            spawn_particle(e, i, key_of(emitter, BORN_IN_BURST, emitter->bursts++), e->first, 0);
        }
    }
}

static int64_t tick_of_timed(const emission *e, int64_t number) {
    const wk_emitter *emitter = e->emitter;
    const double seconds = fmin(((double)number - emitter->rate_phase) / emitter->def.rate, 1e11);
    const int64_t tick = emitter->rate_start + wk_ticks(fmax(seconds, 0));
    return tick > e->first ? tick : e->first;
}

static double phase_at(const wk_emitter *emitter, int64_t tick) {
    return emitter->rate_phase + emitter->def.rate * wk_seconds(tick - emitter->rate_start);
}

// Births by time and by distance are taken in turn, so that the ring stays in order of age.
static void spawn_steadily(const emission *e) {
    wk_emitter *emitter = e->emitter;
    const double elapsed = (double)(e->now - e->before), start = emitter->spacing_phase;
    const double gained = (double)emitter->def.per_distance * distance_moved(emitter);
    const int64_t spaced = (int64_t)(start + gained);
    // After a long step or a long move, skip the births that the ring would overwrite at once.
    const int64_t useful =
        e->birth_point_count ? wk_particle_limit(&emitter->def) / (uint32_t)e->birth_point_count + 2
                             : 0;
    const double skipped =
        fmax(phase_at(emitter, e->now) - (double)useful, phase_at(emitter, e->earliest)) - 1;
    emitter->timed = skipped > (double)emitter->timed ? (int64_t)skipped : emitter->timed;
    for (int64_t k = spaced > useful ? spaced - useful : 0;;) {
        const double share = k < spaced ? ((double)k + 1 - start) / gained : 0;
        const int64_t by_distance =
            k < spaced ? e->before + (int64_t)(share * elapsed + 0.5) : INT64_MAX;
        const int64_t by_time =
            emitter->def.rate > 0 ? tick_of_timed(e, emitter->timed) : INT64_MAX;
        const bool timed = by_time <= by_distance;
        if (timed && by_time > e->now) {
            break;
        }
        const uint64_t key = timed ? key_of(emitter, BORN_TIMED, emitter->timed++)
                                   : key_of(emitter, BORN_SPACED, emitter->spaced + k++);
        const double part = !timed        ? share
                            : elapsed > 0 ? (double)(by_time - e->before) / elapsed
                                          : 1;
        for (int32_t i = 0; i < e->birth_point_count; i++) {
            spawn_particle(e, i, key, timed ? by_time : by_distance, (float)part);
        }
    }
    emitter->spaced = (emitter->spaced + spaced) & (INT64_MAX >> 1);
    emitter->spacing_phase = wk_fraction(start + gained);
}

static void apply_particle_wind(const emission *e) {
    wk_emitter *emitter = e->emitter;
    const wake_vec3 wind_step = wk_scale(emitter->def.wind, (float)wk_seconds(e->now - e->before));
    if (wk_wind_offset_is_large(emitter->wind_offset, wind_step)) {
        wk_shift_births(e->world, emitter, emitter->wind_offset);
        emitter->wind_offset = wk_zero();
    }
    wk_shift(&emitter->wind_offset, wind_step);
}

static void step_emitter(emission *e) {
    wk_emitter *emitter = e->emitter;
    const int32_t life = wk_whole_life(&emitter->def);
    e->earliest = life == WK_NEVER ? e->before : e->now - life + 1;
    e->first =
        e->before + (emitter->begins < e->now - e->before ? emitter->begins : e->now - e->before);
    e->last =
        emitter->ends && emitter->ends < e->now - e->before ? e->before + emitter->ends : e->now;
    wk_expire_particles(e->world, emitter, e->before, e->now);
    apply_particle_wind(e);
    (emitter->def.source == WAKE_SOURCE_HITS ? follow_hits : follow_emitter)(e);
    if (is_active(emitter)) {
        if (!emitter->running) {
            emitter->rate_start = e->first;
            emitter->rate_phase = (double)emitter->timed;
            emitter->spacing_phase = 0;
        }
        e->world->tracer.out_of_memory = false;
        if (emitter->def.source == WAKE_SOURCE_PATH && !trace_source(e->world, emitter)) {
            e->birth_point_count = 0;
        }
        spawn_bursts(e);
        spawn_steadily(e);
    }
    emitter->begins = emitter->ends = 0;
    emitter->running = is_active(emitter);
    emitter->continuous = emitter->placed;
    emitter->origin = emitter->position;
}

bool wk_step_particles(wake_world *world, wake_kind kind) {
    emission e;
    e.world = world;
    bool faded = false;
    for (wk_ref ref = wk_before(kind); wk_next(world, &ref);) {
        e.emitter = wk_emitter_at(world, ref);
        e.before = wk_clock_of(world, ref)->before;
        e.now = wk_tick_of(world, ref);
        step_emitter(&e);
        faded |= wk_emitter_has_faded(e.emitter);
    }
    return faded;
}

// Entities that follow recordings. The rows become keys for the entity's motion, and each is also
// a timed sample of its trail or blade.
#include "player.h"

#include "scene/base/file.h"

enum { SAMPLES_AT_ONCE = 256 };

static bool is_break(const wake_sample *row) {
    return isnan(row->position.x);
}

static bool is_in_range(wake_vec3 p) {
    return fabsf(p.x) <= WAKE_MAX_COORDINATE && fabsf(p.y) <= WAKE_MAX_COORDINATE &&
           fabsf(p.z) <= WAKE_MAX_COORDINATE;
}

// Turns the rows into keys. During a break the node waits, and then moves to the next row almost at
// once. A real cut would come too late, after the row that starts the next strip.
static bool make_path(wake_player *player, wks_tape *tape) {
    const wake_sample *rows = tape->samples;
    size_t most = 0;
    for (int32_t i = 0; i < tape->count; i++)
        most += !is_break(&rows[i]) || (i > 0 && !is_break(&rows[i - 1]));
    wake_track_key *keys = wks_arena_take(&player->arena, most, sizeof *keys);
    if (!keys)
        return WKS_NO_MEMORY(&player->report);
    int32_t count = 0;
    for (int32_t i = 0; i < tape->count; i++) {
        double time = rows[i].time;
        if (is_break(&rows[i]))
            continue;
        if (count > 0 && time - keys[count - 1].time < 2 * WKS_MOMENT) {
            time = keys[--count].time;
        } else if (count > 0 && is_break(&rows[i - 1]) &&
                   time - keys[count - 1].time > 6 * WKS_MOMENT) {
            keys[count] = wks_key_of(time - 3 * WKS_MOMENT, wks_key_value(&keys[count - 1]));
            count++;
        }
        keys[count++] = wks_key_of(time, wks_from_vec3(rows[i].position));
    }
    tape->path = (wake_track){keys, count, WAKE_EASE_LINEAR};
    return true;
}

static bool check_rows(wake_player *player, const wks_path *at, const wks_tape *tape) {
    for (int32_t i = 0; i < tape->count; i++) {
        const wake_sample *row = &tape->samples[i];
        if (!(fabs(row->time) <= 1e12) || (i > 0 && row->time < row[-1].time))
            return WKS_INVALID(&player->report, at, "the time of sample %d is out of order", i);
        if (!is_break(row) && !is_in_range(row->position))
            return WKS_INVALID(&player->report, at, "sample %d is NaN or too far away", i);
    }
    return true;
}

static bool load_recording(wake_player *player, int32_t index) {
    const wks_group *cast = wks_cast_of(player);
    const wks_path *at = WKS_KEY(WKS_KEY(WKS_ENTITY_PATH(cast, index), "motion"), "recording");
    const wks_recording *recording = &wks_entity_at(cast, index)->motion.recording;
    const wake_loader *loader = &player->compiler.applier.loader;
    char *path = recording->file ? wks_path_beside(player->model->file, recording->file) : NULL;
    if (recording->file && !path)
        return WKS_NO_MEMORY(&player->report);
    wake_recording_request request = {sizeof request,
                                      0,
                                      path,
                                      recording->track.name,
                                      recording->tip.name,
                                      recording->track.index < 0 ? 0 : recording->track.index,
                                      recording->tip.index,
                                      recording->columns,
                                      recording->rate};
    bool ok = loader->load_recording(loader->user, &request) ||
              WKS_FAIL(&player->report, WAKE_ERROR_FILE, at, "%s",
                       request.error ? request.error : "the host could not read it");
    wks_release(path);
    if (!ok || !request.samples)
        return ok;
    wks_tape *tape = &player->tapes[index];
    *tape = (wks_tape){request.samples, request.count > 0 ? request.count : 0};
    return check_rows(player, at, tape) && make_path(player, tape);
}

bool wks_load_recordings(wake_player *player) {
    const wks_group *cast = wks_cast_of(player);
    for (int32_t i = 0; player->compiler.applier.loader.load_recording && i < cast->entities.count;
         i++) {
        if (!wks_entity_at(cast, i)->motion.recording.is.given)
            continue;
        if (!player->tapes) {
            player->tapes =
                wks_arena_take(&player->arena, (size_t)cast->entities.count, sizeof(wks_tape));
            player->reels =
                wks_arena_take(&player->arena, (size_t)cast->copy_count, sizeof(wks_reel));
        }
        if (!((player->tapes && player->reels) || WKS_NO_MEMORY(&player->report)) ||
            !load_recording(player, i))
            return false;
    }
    return true;
}

void wks_rewind_recordings(wake_player *player) {
    for (int32_t i = 0; player->reels && i < wks_cast_of(player)->copy_count; i++)
        player->reels[i].time = HUGE_VAL;
}

// How many rows lie at or before a time.
static int32_t rows_until(const wks_tape *tape, double seconds) {
    int32_t low = 0, high = tape->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (tape->samples[middle].time <= seconds + WKS_MOMENT)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/// One trail or blade, and the rows that are due to it.
typedef struct feed {
    wake_world *world;
    wake_effect effect;
    const wks_tape *tape;
    wake_instance_node node;
    const wake_transform *frame; ///< of its parent; NULL if its points need none
    double now;                  ///< the world's time at the end of the coming step
    int32_t first, end;
} feed;

static wake_vec3 placed(const feed *f, wks_vec recorded) {
    wake_vec3 point = wks_to_vec3(wks_spread(&f->node, recorded));
    return f->frame ? wk_transform(f->frame, point) : point;
}

static wake_status add_rows(const feed *f) {
    const wake_sample *rows = f->tape->samples;
    wake_status status = WAKE_OK;
    for (int32_t next = f->first; next < f->end && status == WAKE_OK;) {
        wake_sample batch[SAMPLES_AT_ONCE];
        int32_t count = 0;
        while (next < f->end && is_break(&rows[next]))
            next++;
        if (next < f->end && next > 0 && is_break(&rows[next - 1]))
            wake_cut(f->world, f->effect);
        for (; next < f->end && count < SAMPLES_AT_ONCE && !is_break(&rows[next]); next++)
            batch[count++] =
                (wake_sample){f->now - fmax((f->node.time - rows[next].time) / f->node.speed, 0),
                              placed(f, wks_from_vec3(rows[next].position)),
                              placed(f, wks_from_vec3(rows[next].tip))};
        if (count > 0)
            status = wake_add_samples(f->world, f->effect, batch, count);
    }
    return status;
}

// The head goes on toward the next row.
static wake_status move_head(const feed *f, wake_kind kind) {
    if (f->end == 0 || f->end == f->tape->count)
        return WAKE_OK;
    const wake_sample *a = &f->tape->samples[f->end - 1], *b = a + 1;
    if (is_break(a) || is_break(b))
        return WAKE_OK;
    double share = fmax(0, (f->node.time - a->time) / (b->time - a->time));
    wake_vec3 head =
        placed(f, wks_mix(wks_from_vec3(a->position), wks_from_vec3(b->position), share));
    wake_vec3 tip = placed(f, wks_mix(wks_from_vec3(a->tip), wks_from_vec3(b->tip), share));
    wake_status status = wake_move(f->world, f->effect, head.x, head.y, head.z);
    return status == WAKE_OK && kind == WAKE_BLADE
               ? wake_move_end(f->world, f->effect, tip.x, tip.y, tip.z)
               : status;
}

static bool feed_actor(wake_player *player, wks_actor actor, double time) {
    const wks_group *cast = wks_cast_of(player);
    const wks_entity *entity = wks_entity_at(cast, actor.entity);
    wks_reel *reel = &player->reels[entity->first_copy + actor.copy];
    feed f = {player->world,
              0,
              &player->tapes[actor.entity],
              wks_node_of(player, actor.entity, actor.copy),
              NULL,
              player->epoch + time};
    wake_instance_node parent = {0};
    if (entity->parent.name)
        parent = wks_node_of(player, entity->parent.index,
                             actor.copy % wks_entity_at(cast, entity->parent.index)->count);
    // A recording that starts over, or starts late, has nothing older to add.
    f.first = f.node.time < reel->time ? rows_until(f.tape, f.node.time - 2 * WKS_MOMENT)
                                       : reel->samples_fed;
    f.end = rows_until(f.tape, f.node.time);
    *reel = (wks_reel){f.end, f.node.time};
    for (wake_kind kind = WAKE_TRAIL; kind <= WAKE_BLADE; kind++) {
        if (!entity->components[kind] || !wks_is_recorded(entity, kind))
            continue;
        f.effect = wake_player_component(player, actor.entity, actor.copy, kind);
        f.frame =
            entity->parent.name && !entity->components[kind]->local ? &parent.transform : NULL;
        wake_status status = add_rows(&f);
        if (!wks_accepted(&player->report,
                          WKS_KEY(WKS_ENTITY_PATH(cast, actor.entity), wake_kind_name(kind)),
                          f.world, status == WAKE_OK && time >= 0 ? move_head(&f, kind) : status))
            return false;
    }
    return true;
}

bool wks_feed_recordings(wake_player *player, double time) {
    const wks_group *cast = wks_cast_of(player);
    for (int32_t i = 0; player->tapes && i < cast->entities.count; i++)
        for (int32_t copy = 0; player->tapes[i].samples && copy < wks_entity_at(cast, i)->count;
             copy++)
            if (!feed_actor(player, (wks_actor){i, copy}, time))
                return false;
    return true;
}

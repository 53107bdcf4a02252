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
static bool make_path(wake_player *player, wks_recorded_rows *recorded) {
    const wake_sample *rows = recorded->samples;
    size_t most = 0;
    for (int32_t i = 0; i < recorded->count; i++)
        most += !is_break(&rows[i]) || (i > 0 && !is_break(&rows[i - 1]));
    wake_track_key *keys = wks_arena_allocate(&player->arena, most, sizeof *keys);
    if (!keys)
        return WKS_NO_MEMORY(&player->report);
    int32_t count = 0;
    for (int32_t i = 0; i < recorded->count; i++) {
        double time = rows[i].time;
        if (is_break(&rows[i]))
            continue;
        if (count > 0 && time - keys[count - 1].time < 2 * WKS_TIME_EPSILON) {
            time = keys[--count].time;
        } else if (count > 0 && is_break(&rows[i - 1]) &&
                   time - keys[count - 1].time > 6 * WKS_TIME_EPSILON) {
            keys[count] = wks_key_of(time - 3 * WKS_TIME_EPSILON, wks_key_value(&keys[count - 1]));
            count++;
        }
        keys[count++] = wks_key_of(time, wks_from_vec3(rows[i].position));
    }
    recorded->path = (wake_track){keys, count, WAKE_EASE_LINEAR};
    return true;
}

static bool check_rows(wake_player *player, const wks_path *at, const wks_recorded_rows *recorded) {
    for (int32_t i = 0; i < recorded->count; i++) {
        const wake_sample *row = &recorded->samples[i];
        if (!(fabs(row->time) <= 1e12) || (i > 0 && row->time < row[-1].time))
            return WKS_INVALID(&player->report, at, "the time of sample %d is out of order", i);
        if (!is_break(row) && !is_in_range(row->position))
            return WKS_INVALID(&player->report, at, "sample %d is NaN or too far away", i);
    }
    return true;
}

static bool load_recording(wake_player *player, int32_t index) {
    const wks_group *group = wks_scene_group(player);
    const wks_path *at = WKS_KEY(WKS_KEY(WKS_ENTITY_PATH(group, index), "motion"), "recording");
    const wks_recording *recording = &wks_entity_at(group, index)->motion.recording;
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
    wks_recorded_rows *recorded = &player->recordings[index];
    *recorded = (wks_recorded_rows){request.samples, request.count > 0 ? request.count : 0};
    return check_rows(player, at, recorded) && make_path(player, recorded);
}

bool wks_load_recordings(wake_player *player) {
    const wks_group *group = wks_scene_group(player);
    for (int32_t i = 0; player->compiler.applier.loader.load_recording && i < group->entities.count;
         i++) {
        if (!wks_entity_at(group, i)->motion.recording.is.given)
            continue;
        if (!player->recordings) {
            player->recordings = wks_arena_allocate(&player->arena, (size_t)group->entities.count,
                                                    sizeof(wks_recorded_rows));
            player->cursors = wks_arena_allocate(&player->arena, (size_t)group->copy_count,
                                                 sizeof(wks_recording_cursor));
        }
        if (!((player->recordings && player->cursors) || WKS_NO_MEMORY(&player->report)) ||
            !load_recording(player, i))
            return false;
    }
    return true;
}

void wks_rewind_recordings(wake_player *player) {
    for (int32_t i = 0; player->cursors && i < wks_scene_group(player)->copy_count; i++)
        player->cursors[i].time = HUGE_VAL;
}

// How many rows lie at or before a time.
static int32_t rows_until(const wks_recorded_rows *recorded, double seconds) {
    int32_t low = 0, high = recorded->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (recorded->samples[middle].time <= seconds + WKS_TIME_EPSILON)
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
    const wks_recorded_rows *recorded;
    wake_instance_node node;
    const wake_transform *frame; ///< of its parent; NULL if its points need none
    double now;                  ///< the world's time at the end of the coming step
    int32_t first, end;
} feed;

static wake_vec3 placed(const feed *f, wks_vec recorded) {
    wake_vec3 point = wks_to_vec3(wks_apply_vary(&f->node, recorded));
    return f->frame ? wk_transform(f->frame, point) : point;
}

static wake_status add_rows(const feed *f) {
    const wake_sample *rows = f->recorded->samples;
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

// Moves the head part of the way to the next row.
static wake_status move_head(const feed *f, wake_kind kind) {
    if (f->end == 0 || f->end == f->recorded->count)
        return WAKE_OK;
    const wake_sample *a = &f->recorded->samples[f->end - 1], *b = a + 1;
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

static bool feed_copy(wake_player *player, wks_entity_copy which, double time) {
    const wks_group *group = wks_scene_group(player);
    const wks_entity *entity = wks_entity_at(group, which.entity);
    wks_recording_cursor *cursor = &player->cursors[entity->first_copy + which.copy];
    feed f = {player->world,
              0,
              &player->recordings[which.entity],
              wks_node_of(player, which.entity, which.copy),
              NULL,
              player->epoch + time};
    wake_instance_node parent = {0};
    if (entity->parent.name)
        parent = wks_node_of(player, entity->parent.index,
                             which.copy % wks_entity_at(group, entity->parent.index)->count);
    // When a recording starts again or starts late, its earlier rows are skipped.
    f.first = f.node.time < cursor->time
                  ? rows_until(f.recorded, f.node.time - 2 * WKS_TIME_EPSILON)
                  : cursor->samples_fed;
    f.end = rows_until(f.recorded, f.node.time);
    *cursor = (wks_recording_cursor){f.end, f.node.time};
    for (wake_kind kind = WAKE_TRAIL; kind <= WAKE_BLADE; kind++) {
        if (!entity->components[kind] || !wks_is_recorded(entity, kind))
            continue;
        f.effect = wake_player_component(player, which.entity, which.copy, kind);
        f.frame =
            entity->parent.name && !entity->components[kind]->local ? &parent.transform : NULL;
        wake_status status = add_rows(&f);
        if (!wks_accepted(&player->report,
                          WKS_KEY(WKS_ENTITY_PATH(group, which.entity), wake_kind_name(kind)),
                          f.world, status == WAKE_OK && time >= 0 ? move_head(&f, kind) : status))
            return false;
    }
    return true;
}

bool wks_feed_recordings(wake_player *player, double time) {
    const wks_group *group = wks_scene_group(player);
    for (int32_t i = 0; player->recordings && i < group->entities.count; i++)
        for (int32_t copy = 0;
             player->recordings[i].samples && copy < wks_entity_at(group, i)->count; copy++)
            if (!feed_copy(player, (wks_entity_copy){i, copy}, time))
                return false;
    return true;
}

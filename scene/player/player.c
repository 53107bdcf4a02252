// The public calls that start a scene and move it through time.
#include "player.h"

#include "scene/api/scene.h"
#include "scene/document/prefabs.h"
#include "scene/edit/override.h"

/// The core takes samples up to an hour ahead of its clock.
#define LONGEST_RECORDED_STEP 3000.0

/// A jump (a cut or a held key) needs a step, and a step visits every entity. With n entities that
/// jump at different times, that would cost n^2. So a jump may wait this long for each copy in the
/// scene, and shares its step with other jumps.
#define JUMP_DELAY_PER_COPY 1e-6
#define LONGEST_JUMP_DELAY 0.02

static bool accepted(wake_player *player, wake_status status) {
    return wks_accepted(&player->report, NULL, player->world, status);
}

static bool step_to(wake_player *player, double time) {
    wks_move_driven_nodes(player, time);
    if (!accepted(player, wake_instance_seek(player->world, player->instance, time)) ||
        !wks_feed_recordings(player, time))
        return false;
    // Before time 0 trails are given samples, and the world's clock stands still.
    double dt = player->time < 0 ? 0 : time - player->time;
    if (time >= 0 && !accepted(player, wake_step(player->world, dt)))
        return false;
    player->time = time;
    return true;
}

static double next_jump(const wake_player *player) {
    wake_instance_info info = {sizeof info, .next_jump = HUGE_VAL};
    wake_instance_get_info(player->world, player->instance, &info);
    return info.next_jump;
}

static double next_stop(const wake_player *player, double goal) {
    const wks_document *document = &player->model->document;
    double rate = player->time < 0 ? wks_history_rate(document) : document->step_rate;
    double delay =
        fmin(wks_scene_group(player)->total_copies * JUMP_DELAY_PER_COPY, LONGEST_JUMP_DELAY);
    double stop = fmax(next_jump(player), player->time + delay);
    rate = fmax(rate, player->compiler.step_rate);
    if (rate > 0)
        stop = fmin(stop, (floor((player->time + WKS_TIME_EPSILON) * rate) + 1) / rate);
    if (player->cursors)
        stop = fmin(stop, player->time + LONGEST_RECORDED_STEP);
    return stop < goal - WKS_TIME_EPSILON ? stop : goal;
}

static bool refuse_long_advance(wake_player *player, double goal) {
    return WKS_FAIL(&player->report, WAKE_ERROR_LIMIT, NULL,
                    "reaching %.10g seconds at once is over the limit of %d steps; advance by less",
                    goal, WAKE_SCENE_MAX_STEPS);
}

// The world is stepped up to each jump and across it, so that a cut or a switch
// lands at its own time and not at the next frame.
static bool play_until(wake_player *player, double goal) {
    double rate = fmax(player->model->document.step_rate, player->nbody.count ? WKS_NBODY_RATE : 0);
    if ((goal - player->time) * rate > WAKE_SCENE_MAX_STEPS)
        return refuse_long_advance(player, goal);
    for (int32_t steps = 0; steps < WAKE_SCENE_MAX_STEPS; steps++) {
        double time = next_stop(player, goal);
        bool jumps = next_jump(player) <= time + WKS_TIME_EPSILON;
        if (!step_to(player, time) || (jumps && !step_to(player, time)))
            return false;
        if (time == goal)
            return true;
    }
    return refuse_long_advance(player, goal);
}

static bool start(wake_player *player) {
    double history = player->model->document.history;
    player->epoch = wake_world_time(player->world);
    player->time = 0 - history;
    player->pointer = (wks_pointer){.fed = player->pointer.fed, .to = player->pointer.to};
    wks_start_driven_nodes(player);
    wks_rewind_recordings(player);
    bool ok = step_to(player, player->time) && (history == 0 || play_until(player, 0));
    wks_list_props(player);
    return ok;
}

static void use_model(wake_player *player, wks_model *model) {
    player->model = model;
    player->report.file = model->file;
}

static bool compile(wake_player *player) {
    return wks_compile_scene(&player->compiler, wks_scene_group(player), player->recordings,
                             &player->prefab);
}

static bool spawn(wake_player *player) {
    const wks_group *group = wks_scene_group(player);
    player->props =
        wks_arena_allocate(&player->arena, (size_t)group->copy_count, sizeof *player->props);
    player->nbody.bodies =
        wks_arena_allocate(&player->arena, (size_t)group->body_count, sizeof(wks_point_mass));
    player->compiler.compiled = json_object();
    if (!player->props || !player->nbody.bodies || !player->compiler.compiled)
        return WKS_NO_MEMORY(&player->report);
    if (!wks_load_recordings(player) || !compile(player))
        return false;
    player->instance = wake_spawn(player->world, player->prefab, NULL);
    return wks_created(&player->report, NULL, player->world, player->instance);
}

wake_player *wake_player_create(wake_scene *scene, wake_world *world, const wake_loader *loader) {
    if (!scene)
        return NULL;
    wks_report *report = wks_scene_report(scene);
    wake_space space = (wake_space)scene->model->document.space;
    if (!world || wake_world_space(world) != space) {
        (void)WKS_INVALID(report, NULL, "the scene needs a %s world",
                          space == WAKE_2D ? "2D" : "3D");
        return NULL;
    }
    wks_model *model = wks_model_create(report, scene->model->json, scene->model->file);
    wake_player *player = model ? wks_allocate(sizeof *player) : NULL;
    if (!player) {
        (void)WKS_NO_MEMORY(report);
        wks_model_destroy(model);
        return NULL;
    }
    *player = (wake_player){.world = world};
    player->compiler = wks_compiler_for(&player->report, world, loader, player);
    use_model(player, model);
    if (spawn(player) && start(player))
        return player;
    *report = player->report;
    wake_player_destroy(player);
    return NULL;
}

void wake_player_destroy(wake_player *player) {
    if (!player)
        return;
    const char *name;
    json_t *id;
    json_object_foreach(player->compiler.compiled, name, id) {
        wake_destroy(player->world, (wake_id)json_integer_value(id));
    }
    const wake_id own[] = {player->instance, player->prefab};
    for (size_t i = 0; i < WKS_COUNT(own); i++)
        if (own[i])
            wake_destroy(player->world, own[i]);
    json_decref(player->compiler.compiled);
    wks_free_texture_cache(&player->compiler.applier);
    wks_model_destroy(player->model);
    wks_arena_free(&player->arena);
    wks_release(player);
}

const char *wake_player_error(const wake_player *player) {
    return player ? player->report.text : "the player is NULL";
}

static wake_status status_of(const wake_player *player, bool ok) {
    return ok ? WAKE_OK : player->report.status;
}

wake_status wake_player_advance(wake_player *player, double time) {
    if (!player)
        return WAKE_ERROR_VALUE;
    if (!(time >= player->time && time <= 1e9))
        return status_of(
            player,
            WKS_INVALID(
                &player->report, NULL,
                "time must run from %.10g, where it is, to 1e9, not to %.10g; restart to go back",
                player->time, time));
    wks_pointer *pointer = &player->pointer;
    bool ok = true;
    if (pointer->fed && !pointer->followed) {
        *pointer = (wks_pointer){true, true, pointer->to, pointer->to};
        ok = step_to(player, player->time);
    }
    pointer->start = player->time;
    pointer->end = time;
    ok = ok && play_until(player, time);
    pointer->from = pointer->to;
    if (player->has_end_followers)
        wks_list_props(player);
    return status_of(player, ok);
}

double wake_player_time(const wake_player *player) {
    return player ? player->time : 0;
}

wake_status wake_player_restart(wake_player *player) {
    if (!player)
        return WAKE_ERROR_VALUE;
    return status_of(player, accepted(player, wake_clear(player->world, player->instance)) &&
                                 start(player));
}

wake_status wake_player_point(wake_player *player, wake_vec3 position) {
    if (!player)
        return WAKE_ERROR_VALUE;
    if (!(wks_length(wks_from_vec3(position)) <= WAKE_MAX_COORDINATE))
        return status_of(player, WKS_INVALID(&player->report, NULL,
                                             "the pointer's position is NaN or too far away"));
    player->pointer.to = wks_from_vec3(position);
    player->pointer.fed = true;
    return WAKE_OK;
}

wake_status wake_player_set(wake_player *player, int32_t entity, wake_kind kind, const char *field,
                            const char *value) {
    if (!player)
        return WAKE_ERROR_VALUE;
    if (!field || !value)
        return status_of(player,
                         WKS_INVALID(&player->report, NULL, "the field or its value is NULL"));
    wks_model *before = player->model;
    wks_model *after = wks_edit_component(&player->report, before, entity, kind, field, value);
    if (!after)
        return player->report.status;
    use_model(player, after);
    bool ok = compile(player);
    use_model(player, ok ? after : before);
    wks_model_destroy(ok ? before : after);
    return status_of(player, ok);
}

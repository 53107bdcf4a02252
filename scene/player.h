// What a wake_player holds, and the stages of playing: spawn, pose, drive.
#ifndef WKS_PLAYER_H
#define WKS_PLAYER_H

#include "apply.h"
#include "nbody.h"

/// One copy of an entity.
typedef struct wks_actor {
    int32_t entity, copy;
    wake_id ids[WKS_KINDS];
    wake_effect sprite; ///< the figure that its ghosts are copies of

    // How this copy differs.
    wks_vec origin, turn, tint;
    double reach, speed, delay, width;

    wks_time clock, last_clock; ///< its own time, now and when last driven
    double next_jump;           ///< in the player's time
    wks_pose local, pose;       ///< in its parent's frame, and in the world
    wks_vec heading;
    bool cut;          ///< it has just teleported
    unsigned cut_ends; ///< a bit for each kind whose keyed `from` or `to` just has

    int32_t particle;
    int32_t samples_fed; ///< of its recording
} wks_actor;

/// What the copies of an entity share: fields as they are before a pose is applied.
typedef struct wks_rest {
    wks_vec collider_position, collider_rotation;
    wks_vec beam_direction, particle_direction;
    wks_vec ghost_attitude, ghost_scale;
    double ghost_rotation;
    wks_vec spans[WKS_KINDS]; ///< from start to end, where no `to` is given
    const wake_sample *samples;
    int32_t sample_count;
} wks_rest;

typedef struct wks_pointer {
    bool fed, followed;
    wks_vec from, to; ///< at the start and the end of the advance
    double start, end;
} wks_pointer;

struct wake_player {
    wks_arena arena;
    wks_model *model;
    wks_report report;
    wks_applier applier;
    wake_world *world;
    wks_actor *actors;
    wks_rest *rests;
    int32_t *props; ///< the actors that have one
    int32_t prop_count;
    wks_nbody nbody;
    wks_pointer pointer;
    bool has_recordings, has_riders; ///< a rider follows the end of a rope or a beam
    double time;
    double epoch;     ///< the world's time at the player's 0
    double next_jump; ///< the earliest of any actor
};

/// A moment that the player stops at.
typedef struct wks_stop {
    wks_time time;
    double dt;          ///< since the last one
    bool first;         ///< there was no last one
    bool jump;          ///< it is the far side of a jump
    bool takes_pointer; ///< the pointer takes over here
} wks_stop;

static inline const wks_entity *wks_entity_of(const wake_player *player, const wks_actor *actor) {
    return wks_entity_at(player->model, actor->entity);
}

/// Copy n of one entity goes with copy n of another, wrapping around. NULL for no link.
static inline wks_actor *wks_linked(const wake_player *player, wks_link link, int32_t copy) {
    if (link.index < 0)
        return NULL;
    const wks_entity *entity = wks_entity_at(player->model, link.index);
    return &player->actors[entity->first_copy + copy % entity->count];
}

// spawn.c
bool wks_spawn(wake_player *player);
void wks_despawn(wake_player *player);

/// Sets a field again from the model, on every copy.
bool wks_refresh(wake_player *player, int32_t entity, wake_kind kind, const char *field);

// motion.c
void wks_pose_actors(wake_player *player, const wks_stop *stop);
void wks_start_bodies(wake_player *player);

/// Finds each actor's first jump after the player's time.
void wks_schedule_jumps(wake_player *player);
wks_vec wks_anchor_at(const wake_player *player, const wks_anchor *anchor, int32_t copy,
                      wks_time time);

/// A point of an actor's motion, in its parent's frame.
wks_vec wks_spread(const wks_actor *actor, wks_vec point);

/// How many samples of a recording lie at or before a time.
int32_t wks_samples_until(const wks_rest *rest, double seconds);

/// Where a recording is: between two samples, or at the last one before a break.
wake_sample wks_recording_at(const wks_rest *rest, double seconds);

// drive.c
bool wks_drive_actor(wake_player *player, wks_actor *actor, const wks_stop *stop);

/// Whether a component takes the rows of its entity's recording as samples.
bool wks_is_recorded(const wks_entity *entity, wake_kind kind);

#endif

// What a wake_player holds. Its scene's entities are one instance of a prefab, whose time it owns.
#ifndef WKS_PLAYER_H
#define WKS_PLAYER_H

#include "nbody.h"
#include "scene/compile/compile.h"

/// One copy of an entity.
typedef struct wks_actor {
    int32_t entity, copy;
} wks_actor;

/// How far one copy of an entity has played its recording.
typedef struct wks_reel {
    int32_t samples_fed;
    double time; ///< its own; infinite before it starts
} wks_reel;

typedef struct wks_pointer {
    bool fed, followed;
    wks_vec from, to; ///< at the start and the end of the advance
    double start, end;
} wks_pointer;

struct wake_player {
    wks_arena arena;
    wks_model *model;
    wks_report report;
    wks_compiler compiler;
    wake_world *world;
    wake_prefab prefab;
    wake_effect instance;
    wks_tape *tapes; ///< by entity; this and `reels` are NULL if there are no recordings
    wks_reel *reels;
    wks_actor *props;
    int32_t prop_count;
    wks_nbody nbody;
    wks_pointer pointer;
    bool has_riders; ///< which may hide props
    double time;
    double epoch; ///< the world's time at the player's 0
};

static inline const wks_group *wks_cast_of(const wake_player *player) {
    return &player->model->document.scene;
}

static inline wake_instance_node wks_node_of(const wake_player *player, int32_t entity,
                                             int32_t copy) {
    wake_instance_node state = {sizeof state};
    wake_instance_get_node(player->world, player->instance, entity, copy, &state);
    return state;
}

/// A point of a copy's motion, in its parent's frame.
static inline wks_vec wks_spread(const wake_instance_node *node, wks_vec point) {
    return wks_add(wks_from_vec3(node->origin),
                   wks_rotate(wks_from_quat(node->turn), wks_scale(point, node->reach)));
}

// driven_nodes.c

void wks_start_free_nodes(wake_player *player);
void wks_move_free_nodes(wake_player *player, double time);

// recordings.c

bool wks_load_recordings(wake_player *player);
void wks_rewind_recordings(wake_player *player);

/// Gives trails and blades the rows up to the time that the instance has been sought to.
bool wks_feed_recordings(wake_player *player, double time);

// props.c

void wks_list_props(wake_player *player);

#endif

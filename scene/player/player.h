// What a wake_player holds. The scene is one instance of a prefab, and the player sets its time.
#ifndef WKS_PLAYER_H
#define WKS_PLAYER_H

#include "nbody.h"
#include "scene/compile/compile.h"

/// One copy of an entity.
typedef struct wks_entity_copy {
    int32_t entity, copy;
} wks_entity_copy;

/// How far one copy of an entity has played its recording.
typedef struct wks_recording_cursor {
    int32_t samples_fed;
    double time; ///< on the entity's clock; infinite before it starts
} wks_recording_cursor;

typedef struct wks_pointer {
    bool fed, followed; ///< the host has given a position; entities have begun to follow it
    wks_vec from, to;   ///< at the start and the end of the advance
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
    wks_recorded_rows
        *recordings; ///< by entity; this and `cursors` are NULL if there are no recordings
    wks_recording_cursor *cursors;
    wks_entity_copy *props;
    int32_t prop_count;
    wks_nbody nbody;
    wks_pointer pointer;
    bool has_end_followers; ///< an entity has "endOf", so its prop may come and go
    double time;
    double epoch; ///< the world's time at the player's 0
};

static inline const wks_group *wks_scene_group(const wake_player *player) {
    return &player->model->document.scene;
}

static inline wake_instance_node wks_node_of(const wake_player *player, int32_t entity,
                                             int32_t copy) {
    wake_instance_node state = {sizeof state};
    wake_instance_get_node(player->world, player->instance, entity, copy, &state);
    return state;
}

/// Moves a point of an entity's motion as `vary` moves this copy. It is in the parent's frame.
static inline wks_vec wks_apply_vary(const wake_instance_node *node, wks_vec point) {
    return wks_add(wks_from_vec3(node->origin),
                   wks_rotate(wks_from_quat(node->turn), wks_scale(point, node->reach)));
}

// driven_nodes.c

void wks_start_driven_nodes(wake_player *player);
void wks_move_driven_nodes(wake_player *player, double time);

// recordings.c

bool wks_load_recordings(wake_player *player);
void wks_rewind_recordings(wake_player *player);

/// Gives trails and blades their rows up to `time`. Call it after wake_instance_seek.
bool wks_feed_recordings(wake_player *player, double time);

// props.c

void wks_list_props(wake_player *player);

#endif

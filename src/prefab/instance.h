// An instance of a prefab: its time, its place, and the effects that it drives.
//
//     wake_step -> play.c: stops -> pose.c: nodes -> bind.c: fields -> drive.c: ends
//
// A stop is a moment at which the nodes are posed and the layers are updated. A jump is a sudden
// change: a cut, a held key, a start or a loop. A step has one stop at its end, and one on each
// side of each jump within it, so that cuts and switches happen at their exact times.
#ifndef WK_INSTANCE_H
#define WK_INSTANCE_H

#include "base/transform.h"
#include "prefab/motion.h"

/// One copy of a node, as it was at the last stop.
typedef struct wk_node_state {
    wake_transform world;
    wake_vec3 position; ///< this, `turn` and `scale` are in its parent's frame
    bool is_posed, has_started, hidden;
    bool cut;             ///< it has just teleported
    bool has_crossed;     ///< the last stop crossed a jump, at `crossed` in its own time
    bool has_turned;      ///< ever, in the world
    bool is_placed;       ///< it has ever turned, or left the origin
    bool is_host_moved;   ///< after wake_instance_move_node
    bool host_takes_over; ///< at the next stop, with a cut
    wake_quat turn, heading;
    wake_vec3 scale;
    wake_vec3 host_position, host_direction;
    wk_moment time, last_time; ///< its own
    double crossed, cycle;
    double next_jump; ///< in the instance's time
} wk_node_state;

static inline wake_transform wk_local_transform(const wk_node_state *state) {
    const wake_transform local = {wk_rotate(state->turn, wk_vec(state->scale.x, 0, 0)),
                                  wk_rotate(state->turn, wk_vec(0, state->scale.y, 0)),
                                  wk_rotate(state->turn, wk_vec(0, 0, state->scale.z)),
                                  state->position};
    return local;
}

/// One copy of a layer.
typedef struct wk_part {
    wake_id id;
    double cycle; ///< of its node's loop, when its nested instance was spawned
    bool is_made;
    bool is_enabled; ///< whether its instance and its node let it emit, as of the last stop
} wk_part;

/// The cold part. The link of its slot is the index of its prefab.
typedef struct wk_instance {
    wake_transform root; ///< at the end of the next step
    wk_block block;      ///< node states, parts, and then parameters
    bool emitting, retired, has_end;
    bool is_nested;      ///< another instance plays it
    bool host_owns_time; ///< after wake_instance_seek
    bool is_new;         ///< it has not been stepped since it started
    bool is_stale;       ///< it needs a stop, even if nothing in it is animated
    bool was_cut;
    bool restarts;  ///< its next stop is a first one
    bool refreshes; ///< its next stop sets every field
    uint8_t depth;  ///< of nesting
    wk_moment time;
    double rate;   ///< its seconds for each of its clock's
    int64_t ahead; ///< ticks of the coming step that it has played already
    double next_jump;
    wake_transform last_root;
    wake_vec3 end;
    uint32_t bytes;
    uint32_t given;      ///< a bit for each parameter that has been set
    wk_block next_block; ///< only during a reload
    wake_effect older;   ///< the nested instance of the loop before, while that fades
} wk_instance;

typedef struct wk_stop {
    wk_moment time;
    double dt;       ///< since the last one
    int64_t ticks;   ///< from its layers' present, if it is timed
    bool is_timed;   ///< it is not at the end of the step, so trails and blades take a timed sample
    bool is_past;    ///< it is before time 0, so only trails and blades are moved
    bool is_opening; ///< it starts the first step, and only what is animated needs a sample
    bool is_first;   ///< there is no stop before it
    bool is_jump;    ///< it is the far side of a jump
    bool is_cut;     ///< the instance has teleported
    bool reschedules;  ///< each node's next jump must be found again
    bool refreshes;    ///< every bound field is to be set
    bool keeps_places; ///< it only sets fields
} wk_stop;

static inline wk_stop wk_stop_at(wk_moment time, double dt) {
    const wk_stop stop = {time, dt};
    return stop;
}

static inline wk_instance *wk_instance_at(const wake_world *world, uint32_t index) {
    return WK_ITEMS(wk_instance, world->state.pools[WAKE_INSTANCE].cold) + index;
}
static inline wk_effect *wk_instance_head(const wake_world *world, uint32_t index) {
    return WK_ITEMS(wk_effect, world->state.pools[WAKE_INSTANCE].hot) + index;
}
static inline const wk_prefab *wk_prefab_of(const wake_world *world, uint32_t index) {
    return wk_prefab_at(world, wk_instance_head(world, index)->slot.link);
}

static inline size_t wk_instance_bytes(const wk_prefab *prefab) {
    return prefab->copy_count * sizeof(wk_node_state) + prefab->part_count * sizeof(wk_part) +
           (size_t)prefab->parameter_count * sizeof(wk_wide);
}
static inline wk_node_state *wk_node_states_in(const wake_world *world, wk_block block) {
    return (wk_node_state *)wk_block_at(world, block);
}
static inline wk_part *wk_parts_in(const wake_world *world, const wk_prefab *prefab,
                                   wk_block block) {
    return (wk_part *)(void *)(wk_node_states_in(world, block) + prefab->copy_count);
}
static inline wk_wide *wk_values_in(const wake_world *world, const wk_prefab *prefab,
                                    wk_block block) {
    return (wk_wide *)(void *)(wk_parts_in(world, prefab, block) + prefab->part_count);
}

static inline wk_part *wk_parts_of(const wake_world *world, uint32_t index) {
    return wk_parts_in(world, wk_prefab_of(world, index), wk_instance_at(world, index)->block);
}
static inline wk_wide *wk_values_of(const wake_world *world, uint32_t index) {
    return wk_values_in(world, wk_prefab_of(world, index), wk_instance_at(world, index)->block);
}

/// Copy n of one node goes with copy n of another, wrapping around.
static inline uint32_t wk_paired_copy(const wk_node *node, uint32_t number) {
    return number < node->count ? number : number % wk_max_u32(node->count, 1);
}

/// An instance at one stop.
typedef struct wk_play_context {
    wake_world *world;
    uint32_t index;
    const wk_prefab *prefab;
    const wake_transform *root; ///< at this stop; it is not in the world's memory
    const wk_stop *stop;
    bool is_ending; ///< it retires here, or has done
} wk_play_context;

static inline wk_node_state *wk_node_state_at(const wk_play_context *p, int32_t node,
                                              uint32_t number) {
    const wk_node *found = wk_node_at(p->world, p->prefab, node);
    return wk_node_states_in(p->world, wk_instance_at(p->world, p->index)->block) +
           found->first_copy + wk_paired_copy(found, number);
}

static inline const wake_transform *wk_parent_frame(const wk_play_context *p, const wk_node *node,
                                                    uint32_t number) {
    return node->parent < 0 ? p->root : &wk_node_state_at(p, node->parent, number)->world;
}

/// One part at that stop.
typedef struct wk_part_context {
    const wk_play_context *p;
    int32_t layer_index;
    uint32_t number; ///< of the copy
    wk_ref ref;

    // These point into the arena. See wk_refresh_pointers.
    const wk_layer *layer;
    const wk_node *node;
    wk_node_state *state;
    wk_part *part;
} wk_part_context;

/// Sets the pointers into the arena. Call it again after anything that may take a block.
static inline void wk_refresh_pointers(wk_part_context *d) {
    const wake_world *world = d->p->world;
    const wk_prefab *prefab = d->p->prefab;
    const wk_block block = wk_instance_at(world, d->p->index)->block;
    d->layer = wk_layer_at(world, prefab, d->layer_index);
    d->node = wk_node_at(world, prefab, d->layer->node);
    d->state = wk_node_states_in(world, block) + d->node->first_copy + d->number;
    d->part = wk_parts_in(world, prefab, block) + d->layer->first_part + d->number;
}

static inline wk_node_copy wk_node_copy_of(const wk_play_context *p, const wk_node *node,
                                           uint32_t number) {
    const wk_node_copy found = {p->world, p->prefab, node,
                                wk_variant_at(p->world, p->prefab, node->first_copy + number)};
    return found;
}

// instance.c

/// Makes an instance, but does not pose it. Null on failure.
wake_effect wk_add_instance(wake_world *world, uint32_t prefab, uint32_t clock, bool is_nested);

/// A layer's def for one of its copies, before any key or pose.
void wk_layer_def(const wake_world *world, const wk_prefab *prefab, const wk_layer *layer,
                  uint32_t number, wk_any_def *def);
void wk_part_use_style(wake_world *world, wk_ref ref, uint32_t style);
wake_status wk_put_layer_points(wake_world *world, const wk_prefab *prefab, int32_t layer,
                                wk_ref line);

/// Makes the effects that it lacks, and tells particles their sources.
wake_status wk_make_parts(wake_world *world, uint32_t index);

/// Removes a part. For a nested instance, it also removes those of earlier loops that are still
/// fading.
void wk_remove_part(wake_world *world, wake_id id);

wake_status wk_instance_emit(wake_world *world, uint32_t index, bool emitting);
wake_status wk_instance_follow_clock(wake_world *world, uint32_t index, uint32_t leader);
wake_effect wk_instance_clone(wake_world *world, uint32_t index);

/// The caller must have checked the transform.
void wk_instance_place(wake_world *world, uint32_t index, const wake_transform *transform);

// parameters.c

/// Sets every parameter to its default.
void wk_reset_parameters(wake_world *world, uint32_t index);
wake_status wk_set_parameter(wake_world *world, uint32_t index, int32_t parameter,
                             const double *values, int32_t count);
wake_status wk_set_parameter_named(wake_world *world, uint32_t index, const char *name,
                                   const double *values, int32_t count);
wake_status wk_get_parameter_named(wake_world *world, uint32_t index, const char *name,
                                   double *numbers, int32_t *count, const char **word);

// play.c

wake_status wk_play(wake_world *world, uint32_t index, wake_transform root, wk_stop stop);

/// Plays a stop at the instance's present time and transform.
wake_status wk_replay(wake_world *world, uint32_t index, bool keeps_places);

/// Retires the layers at the tick of `stop`. If that is NULL, they retire after their last moves.
void wk_instance_end(wake_world *world, uint32_t index, const wk_stop *stop);

wake_status wk_prepare_instances(wake_world *world, wake_kind kind);
bool wk_step_instances(wake_world *world, wake_kind kind);

// pose.c

/// Poses the nodes from `first` up to `end` in the prefab's order, and returns the time of their
/// earliest next jump.
double wk_pose_nodes(const wk_play_context *p, int32_t first, int32_t end);

/// A node's rotation and scale in the world.
wk_turn_and_scale wk_orientation_of(const wk_play_context *p, const wk_node *node, uint32_t number);

// bind.c

/// For the members of a def that follow the node's pose: `reset` gives them the prototype's values,
/// and `pose` then transforms them.
typedef struct wk_posed_members {
    void (*reset)(wk_any_def *def, const wk_any_def *prototype);
    void (*pose)(const wk_part_context *d, wk_any_def *def);
} wk_posed_members;

/// `posed` is NULL if nothing follows the pose.
wake_status wk_bind_fields(wk_part_context *d, const wk_posed_members *posed);
wake_status wk_bind_style(wk_part_context *d);

/// Returns whether any of the nested instance's parameters changed.
bool wk_bind_parameters(const wk_part_context *d);

// drive.c

/// Moves the layers and sets their fields. With `followed_only`, it drives only those that nodes
/// with `end_of` depend on.
wake_status wk_drive_layers(const wk_play_context *p, bool followed_only);

// nest.c

wake_status wk_drive_nested(wk_part_context *d);

#endif

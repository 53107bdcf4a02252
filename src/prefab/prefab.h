// A compiled prefab: arrays in one block, which name each other by offset.
//
// The block is in the arena, so pointers into it go stale whenever an effect is made or changed.
#ifndef WK_PREFAB_H
#define WK_PREFAB_H

#include "prefab/track.h"
#include "sim/thing.h"

/// Bytes from the start of the block. 0 is none, and reads as the empty string.
typedef uint32_t wk_offset;

typedef struct wk_keys {
    wk_offset keys;
    int32_t count;
    wake_ease ease;
} wk_keys;

typedef struct wk_node {
    wk_offset name, waves;
    wk_offset jumps; ///< the sorted times, in its own time, at which something on it jumps
    int32_t wave_count, jump_count;
    int32_t parent, end_of;
    uint32_t first_copy, count;
    uint32_t vary_seed;
    wk_keys path, rotation, scale;
    wake_vec3 velocity, acceleration, spin;
    float drag;
    double loop;
    bool align, hide_until_start;
    bool varies;   ///< the fields of its copies may differ from the prototypes'
    bool spawns;   ///< it has a nested prefab
    bool turns;    ///< it is rotated or scaled in its parent's frame
    bool moves;    ///< in its parent's frame, over time
    bool is_timed; ///< it moves, spawns or has a layer with keys, so its time counts between jumps

    // A node inherits these two from its parents.
    bool is_animated, follows_end;
} wk_node;

/// How one copy of a node differs.
typedef struct wk_variant {
    double speed, delay;
    wake_vec3 origin;
    wake_quat turn;
    wake_rgba tint;
    float reach, width;
} wk_variant;

/// Marks a field that the instance also changes, on top of its keys and parameters.
typedef enum wk_role {
    WK_ROLE_NONE,
    WK_ROLE_TINT, ///< this and the next three differ between copies
    WK_ROLE_WIDTH,
    WK_ROLE_SEED,
    WK_ROLE_NOISE_SEED,
    WK_ROLE_EMITTING
} wk_role;

typedef struct wk_binding {
    wk_keys track;
    int32_t count;     ///< of numbers in a key
    int32_t parameter; ///< or WAKE_UNUSED
    int32_t field;
    wk_offset name; ///< of a nested prefab's parameter, whose index a reload may change
    wk_role role;
    bool of_style;
} wk_binding;

typedef struct wk_layer {
    wake_kind kind; ///< WAKE_INSTANCE for a nested prefab
    int32_t node, source, from_node, to_node;
    uint32_t first_part; ///< among an instance's; it has one for each copy of its node
    wk_keys from, to;
    wake_vec3 span; ///< from start to end, where no `to` is given
    wk_offset def, bindings;
    wk_offset style_def; ///< as it was compiled: the host may have edited the style since
    uint32_t style;      ///< an index; the layer counts as one of its users
    int32_t binding_count;
    int32_t varied[WK_ROLE_EMITTING]; ///< the field with each role, or WAKE_UNUSED
    wk_offset points, point_widths, point_colors;
    int32_t point_count;
    wake_prefab nested;
    bool local, manual;
    bool binds_style, binds_emitting, is_keyed, end_is_followed;
} wk_layer;

typedef struct wk_parameter {
    wk_offset name;
    int32_t count;
    wk_wide value;
} wk_parameter;

/// The cold part of a prefab. The link of its slot counts its users: instances, and the host.
typedef struct wk_prefab {
    wk_block block;
    uint32_t bytes;
    wk_offset name, nodes, copies, layers, parameters;
    wk_offset order; ///< of nodes: parents before their children, and those that follow an end last
    int32_t node_count, layer_count, parameter_count;
    int32_t end_follower_count;
    uint32_t copy_count, part_count;
    uint64_t tag;
    double duration, step_rate;
    bool is_timed; ///< some node is
    bool has_colliders;
    bool switches_followed; ///< a layer named by an `end_of` may turn on or off at a jump
} wk_prefab;

static inline wk_prefab *wk_prefab_at(const wake_world *world, uint32_t index) {
    return (wk_prefab *)wk_cold(world, wk_ref_to(WAKE_PREFAB, index));
}

#define WK_IN_PREFAB(type, world, prefab, offset)                                                  \
    ((type *)(void *)((char *)wk_block_at(world, (prefab)->block) + (offset)))

static inline wk_node *wk_node_at(const wake_world *world, const wk_prefab *prefab, int32_t i) {
    return WK_IN_PREFAB(wk_node, world, prefab, prefab->nodes) + i;
}
static inline wk_layer *wk_layer_at(const wake_world *world, const wk_prefab *prefab, int32_t i) {
    return WK_IN_PREFAB(wk_layer, world, prefab, prefab->layers) + i;
}
static inline wk_variant *wk_variant_at(const wake_world *world, const wk_prefab *prefab,
                                        uint32_t i) {
    return WK_IN_PREFAB(wk_variant, world, prefab, prefab->copies) + i;
}
static inline wk_parameter *wk_parameter_at(const wake_world *world, const wk_prefab *prefab,
                                            int32_t i) {
    return WK_IN_PREFAB(wk_parameter, world, prefab, prefab->parameters) + i;
}
static inline wk_binding *wk_binding_at(const wake_world *world, const wk_prefab *prefab,
                                        const wk_layer *layer, int32_t i) {
    return WK_IN_PREFAB(wk_binding, world, prefab, layer->bindings) + i;
}
static inline const char *wk_text_at(const wake_world *world, const wk_prefab *prefab,
                                     wk_offset text) {
    return WK_IN_PREFAB(const char, world, prefab, text);
}

static inline wake_track wk_track_of(const wake_world *world, const wk_prefab *prefab,
                                     wk_keys keys) {
    const wake_track track = {WK_IN_PREFAB(const wake_track_key, world, prefab, keys.keys),
                              keys.count, keys.ease};
    return track;
}

static inline wk_wide wk_keys_at(const wake_world *world, const wk_prefab *prefab, wk_keys keys,
                                 wk_moment time) {
    const wake_track track = wk_track_of(world, prefab, keys);
    return wk_track_at(&track, time);
}

// check.c

/// A caller's def. The items of its arrays still have the caller's sizes, so use the functions
/// below to read them.
typedef struct wk_prefab_input {
    wake_prefab_def def;
    const wake_world *prototype_world;
} wk_prefab_input;

/// `self` is the prefab that it is to replace, or null.
wake_status wk_input_read(wake_world *world, wk_prefab_input *input, const wake_prefab_def *theirs,
                          wake_prefab self);
wake_prefab_node wk_input_node(const wk_prefab_input *input, int32_t index);
wake_prefab_layer wk_input_layer(const wk_prefab_input *input, int32_t index);
wake_parameter wk_input_parameter(const wk_prefab_input *input, int32_t index);

/// WAKE_UNUSED if there is none.
int32_t wk_input_find_parameter(const wk_prefab_input *input, const char *name);

static inline bool wk_is_nested(const wake_prefab_layer *layer) {
    return wk_id_kind(layer->prototype) == WAKE_PREFAB;
}

// compile.c

/// Its layers have no styles yet. On failure nothing has changed.
wake_status wk_prefab_compile(wake_world *world, const wk_prefab_input *input, wk_prefab *prefab);

// vary.c

wk_variant wk_make_variant(const wake_prefab_node *node, int32_t copy);

/// Applies one copy's variation to the numbers of a field with this role.
void wk_vary_numbers(wk_role role, const wk_node *node, const wk_variant *copy, uint32_t number,
                     double *numbers);

// prefab.c

/// WAKE_UNUSED if there is none.
int32_t wk_find_parameter(const wake_world *world, const wk_prefab *prefab, const char *name);
wake_status wk_refuse_parameter(wake_world *world, const wk_prefab *prefab, const char *name);

/// Gives a layer a new style. It needs a reserved slot.
void wk_layer_add_style(wake_world *world, const wk_prefab *prefab, int32_t index);
wake_status wk_prefab_reserve_styles(wake_world *world, const wk_prefab *prefab);
void wk_prefab_release_styles(wake_world *world, const wk_prefab *prefab);

void wk_prefab_release(wake_world *world, uint32_t index);
void wk_prefab_destroy(wake_world *world, uint32_t index);

// bind.c

/// Multiplies a track's numbers by a parameter's, and returns how many there are. A factor with a
/// count of 0 is left out, and one with a count of 1 scales every number.
int32_t wk_bound_numbers(wk_wide keyed, int32_t keyed_count, wk_wide parameter,
                         int32_t parameter_count, double *numbers);

#endif

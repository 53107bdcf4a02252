// The broad phase: a balanced tree of boxes over the colliders.
//
// A tree of n leaves has n - 1 branches, so each collider's slot holds one of each, and the tree
// needs no memory of its own. Solids without bounds are in a second tree, to keep the first tight.
#ifndef WK_COLLIDER_TREE_H
#define WK_COLLIDER_TREE_H

#include "sim/state.h"

/// Nodes are numbered from 1: the leaf of slot i is 2i + 1, and its branch 2i + 2.
typedef struct wk_tree_node {
    wake_box box;
    uint32_t children[2];
    uint32_t parent;
    uint32_t height; ///< 1 for a leaf, and 0 for a node that is in no tree
} wk_tree_node;

typedef struct wk_tree_slot {
    wk_slot slot; ///< its link says which tree
    wk_tree_node nodes[2];
} wk_tree_slot;

/// Adds a collider, or updates its leaf if that no longer fits `box`.
void wk_tree_place(wake_world *world, uint32_t index, wake_box box, bool boundless);
void wk_tree_remove(wake_world *world, uint32_t index);

/// The nodes that a search has yet to look at. 2^24 leaves are at most 35 deep.
typedef struct wk_tree_walk {
    uint32_t count;
    uint32_t nodes[64];
} wk_tree_walk;

void wk_tree_begin(const wake_world *world, wk_tree_walk *walk);

/// Each finds the next collider that may be there. In 2D, z is not looked at.
bool wk_tree_next_in_box(const wake_world *world, wk_tree_walk *walk, wake_box box,
                         uint32_t *index);
bool wk_tree_next_on_ray(const wake_world *world, wk_tree_walk *walk, const wake_ray *ray,
                         float length, uint32_t *index);

#endif

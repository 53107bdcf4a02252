// The tree of colliders: insertion by least growth, and rotations that keep it balanced.
#include "sim/collider/tree.h"

#include <string.h>

// A leaf's box is larger by this share of its size, so that a slow collider seldom moves in the
// tree.
#define BOX_SLACK 0.1f

static wk_tree_slot *tree_slot(const wake_world *world, uint32_t index) {
    return WK_ITEMS(wk_tree_slot, world->state.pools[WAKE_COLLIDER].hot) + index;
}

static wk_tree_node *tree_node(const wake_world *world, uint32_t number) {
    return &tree_slot(world, (number - 1) / 2)->nodes[(number - 1) % 2];
}

static float size_sum(const wake_box *box) {
    const wake_vec3 size = wk_sub(box->max, box->min);
    return size.x + size.y + size.z;
}

static float merged_size_sum(wake_box box, const wake_box *other) {
    wk_box_merge(&box, other);
    return size_sum(&box);
}

// Puts `number` where `old` is under `parent`, which may be none.
static void replace_child(wake_world *world, uint32_t *root, uint32_t parent, uint32_t old,
                          uint32_t number) {
    uint32_t *children = parent ? tree_node(world, parent)->children : NULL;
    *(children ? &children[children[1] == old] : root) = number;
    tree_node(world, number)->parent = parent;
}

static void refit(const wake_world *world, uint32_t number) {
    wk_tree_node *node = tree_node(world, number);
    const wk_tree_node *a = tree_node(world, node->children[0]),
                       *b = tree_node(world, node->children[1]);
    node->box = a->box;
    wk_box_merge(&node->box, &b->box);
    node->height = 1 + wk_max_u32(a->height, b->height);
}

// A child that is too short changes places with the taller of its sibling's children.
static void balance(wake_world *world, uint32_t *root, uint32_t number) {
    const uint32_t *children = tree_node(world, number)->children;
    const bool side = tree_node(world, children[1])->height > tree_node(world, children[0])->height;
    const uint32_t tall = children[side], low = children[!side];
    if (tree_node(world, tall)->height > tree_node(world, low)->height + 1) {
        const uint32_t *lower = tree_node(world, tall)->children;
        const uint32_t raised =
            lower[tree_node(world, lower[1])->height > tree_node(world, lower[0])->height];
        replace_child(world, root, tall, raised, low);
        replace_child(world, root, number, low, raised);
        refit(world, tall);
    }
}

static void refit_upward(wake_world *world, uint32_t *root, uint32_t number) {
    for (; number; number = tree_node(world, number)->parent) {
        balance(world, root, number);
        refit(world, number);
    }
}

static uint32_t find_sibling(const wake_world *world, uint32_t number, const wake_box *box) {
    while (tree_node(world, number)->height > 1) {
        const uint32_t *children = tree_node(world, number)->children;
        float costs[2];
        for (int32_t i = 0; i < 2; i++) { // its growth, and a little of its size to settle a tie
            const wake_box *own = &tree_node(world, children[i])->box;
            costs[i] = merged_size_sum(*box, own) - 0.9f * size_sum(own);
        }
        number = children[costs[1] < costs[0]];
    }
    return number;
}

void wk_tree_remove(wake_world *world, uint32_t index) {
    wk_tree_slot *slot = tree_slot(world, index);
    uint32_t *root = &world->state.counters.tree_roots[slot->slot.link];
    const uint32_t leaf = 2 * index + 1, branch = leaf + 1, parent = slot->nodes[0].parent;
    if (!parent) {
        *root = slot->nodes[0].height ? 0 : *root;
    } else {
        wk_tree_node *freed = tree_node(world, parent);
        const uint32_t above = freed->parent;
        replace_child(world, root, above, parent, freed->children[freed->children[0] == leaf]);
        freed->height = 0;
        refit_upward(world, root, above);
        if (slot->nodes[1].height) { // its branch moves to the node that was freed
            *freed = slot->nodes[1];
            replace_child(world, root, freed->parent, branch, parent);
            tree_node(world, freed->children[0])->parent = parent;
            tree_node(world, freed->children[1])->parent = parent;
        }
    }
    memset(slot->nodes, 0, sizeof slot->nodes);
}

void wk_tree_place(wake_world *world, uint32_t index, wake_box box, bool boundless) {
    wk_tree_slot *slot = tree_slot(world, index);
    wk_tree_node *leaf = &slot->nodes[0], *branch = &slot->nodes[1];
    const wake_vec3 size = wk_sub(box.max, box.min);
    const wake_box loose = wk_box_padded(
        box, BOX_SLACK * wk_min(wk_min(size.x, size.y), world->space == WAKE_2D ? size.x : size.z));
    if (leaf->height && slot->slot.link == boundless &&
        wk_same(wk_lower(leaf->box.min, box.min), leaf->box.min) &&
        wk_same(wk_upper(leaf->box.max, box.max), leaf->box.max) &&
        size_sum(&leaf->box) <= 2 * size_sum(&loose)) {
        return;
    }
    wk_tree_remove(world, index);
    slot->slot.link = boundless;
    leaf->box = loose;
    leaf->height = 1;
    uint32_t *root = &world->state.counters.tree_roots[boundless];
    if (!*root) {
        *root = 2 * index + 1;
        return;
    }
    const uint32_t sibling = find_sibling(world, *root, &loose), number = 2 * index + 2;
    replace_child(world, root, tree_node(world, sibling)->parent, sibling, number);
    branch->children[0] = sibling;
    branch->children[1] = number - 1;
    leaf->parent = tree_node(world, sibling)->parent = number;
    refit_upward(world, root, number);
}

void wk_tree_begin(const wake_world *world, wk_tree_walk *walk) {
    walk->count = 0;
    for (int32_t tree = 0; tree < 2; tree++) {
        walk->nodes[walk->count] = world->state.counters.tree_roots[tree];
        walk->count += walk->nodes[walk->count] != 0;
    }
}

// Returns whether it is a leaf. Of a branch, the child `first` is looked at next.
static bool open_node(wk_tree_walk *walk, const wk_tree_node *node, bool first) {
    if (node->height > 1) {
        WK_ASSERT(walk->count + 2 <= (uint32_t)WK_COUNT(walk->nodes));
        walk->nodes[walk->count++] = node->children[!first];
        walk->nodes[walk->count++] = node->children[first];
    }
    return node->height == 1;
}

bool wk_tree_next_in_box(const wake_world *world, wk_tree_walk *walk, wake_box box,
                         uint32_t *index) {
    if (world->space == WAKE_2D) {
        box.min.z = box.max.z = 0;
    }
    while (walk->count) {
        const uint32_t number = walk->nodes[--walk->count];
        const wk_tree_node *node = tree_node(world, number);
        if (wk_boxes_meet(&node->box, &box) && open_node(walk, node, false)) {
            *index = number / 2;
            return true;
        }
    }
    return false;
}

static float safe_inverse(float direction) {
    return fabsf(direction) > 1e-20f ? 1 / direction : 1e20f;
}

bool wk_tree_next_on_ray(const wake_world *world, wk_tree_walk *walk, const wake_ray *ray,
                         float length, uint32_t *index) {
    const wake_vec3 origin = wk_in_space(ray->origin, world->space),
                    way = wk_in_space(ray->direction, world->space);
    const wake_vec3 inverse = wk_vec(safe_inverse(way.x), safe_inverse(way.y), safe_inverse(way.z));
    const float rounding = 1e-6f * (wk_length(origin) + length) + 1e-9f;
    const wake_vec3 pad = wk_vec(rounding, rounding, rounding);
    while (walk->count) {
        const uint32_t number = walk->nodes[--walk->count];
        const wk_tree_node *node = tree_node(world, number);
        const wake_vec3 low = wk_sub(wk_sub(node->box.min, origin), pad),
                        high = wk_add(wk_sub(node->box.max, origin), pad);
        const wake_vec3 a = wk_multiply(low, inverse), b = wk_multiply(high, inverse);
        const wake_vec3 enter = wk_lower(a, b), leave = wk_upper(a, b);
        if (wk_max(wk_max(enter.x, enter.y), wk_max(enter.z, 0)) >
            wk_min(wk_min(leave.x, leave.y), wk_min(leave.z, length))) {
            continue;
        }
        // The nearer child goes first, since a hit in it shortens the ray.
        const wake_box *second =
            node->height > 1 ? &tree_node(world, node->children[1])->box : &node->box;
        const float ahead = wk_dot(
            wk_sub(wk_add(second->min, second->max), wk_add(node->box.min, node->box.max)), way);
        if (open_node(walk, node, ahead < 0)) {
            *index = number / 2;
            return true;
        }
    }
    return false;
}

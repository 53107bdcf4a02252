// How the copies of a node differ.
#include "base/random.h"
#include "prefab/motion.h"

// A prime, so that two sets of copies seldom share their noise.
#define NOISE_SEEDS_PER_SET 7919u

typedef struct copy_random {
    const wake_prefab_node *node;
    int32_t copy;
    uint64_t draws;
} copy_random;

// From 0 to 1.
static double next_random(copy_random *d) {
    const uint64_t key = (uint64_t)d->node->vary_seed << 32 | (uint32_t)d->copy;
    return d->node->vary_evenly ? (d->copy + 0.5) / d->node->count
                                : (double)(wk_hash(key, d->draws++) >> 11) / 9007199254740992.0;
}

static double random_within(copy_random *d, double range) {
    return (2 * next_random(d) - 1) * range;
}

static wk_wide random_vector(copy_random *d, wake_vec3 range) {
    const double x = random_within(d, range.x), y = random_within(d, range.y);
    return wk_wide_of(x, y, random_within(d, range.z), 0);
}

static wake_rgba tint_of_copy(const wake_prefab_node *node, int32_t copy) {
    const wake_rgba white = {1, 1, 1, 1};
    const int32_t last = node->tint_count - 1;
    if (last < 0) {
        return white;
    }
    const double place = node->count > 1 ? (double)copy * last / (node->count - 1) : 0;
    const int32_t below = (int32_t)place;
    const wake_rgba a = node->tints[below], b = node->tints[below < last ? below + 1 : last];
    const float share = (float)(place - below);
    const wake_rgba tint = {wk_lerp(a.r, b.r, share), wk_lerp(a.g, b.g, share),
                            wk_lerp(a.b, b.b, share), wk_lerp(a.a, b.a, share)};
    return tint;
}

wk_variant wk_make_variant(const wake_prefab_node *node, int32_t copy) {
    copy_random d = {node, copy, 0};
    wk_variant made;
    made.origin =
        wk_narrow(wk_wide_add(wk_widen(node->position), random_vector(&d, node->vary_position)));
    made.turn = wk_turn_by(random_vector(&d, node->vary_turn));
    made.reach = (float)(1 + random_within(&d, node->vary_reach));
    made.speed = node->speed * (1 + random_within(&d, node->vary_speed));
    made.delay = node->delay + node->vary_delay * (node->vary_evenly ? (double)copy / node->count
                                                                     : next_random(&d));
    made.width = (float)(1 + random_within(&d, node->vary_width));
    made.tint = tint_of_copy(node, copy);
    return made;
}

void wk_vary_numbers(wk_role role, const wk_node *node, const wk_variant *copy, uint32_t number,
                     double *numbers) {
    switch (role) {
    case WK_ROLE_TINT:
        numbers[0] *= copy->tint.r;
        numbers[1] *= copy->tint.g;
        numbers[2] *= copy->tint.b;
        numbers[3] *= copy->tint.a;
        break;
    case WK_ROLE_WIDTH: numbers[0] *= copy->width; break;
    case WK_ROLE_SEED: numbers[0] = (uint32_t)numbers[0] + number; break;
    case WK_ROLE_NOISE_SEED:
        numbers[0] =
            (uint16_t)((uint32_t)numbers[0] + number + node->vary_seed * NOISE_SEEDS_PER_SET);
        break;
    default: break;
    }
}

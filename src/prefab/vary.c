// How the copies of a node differ.
#include "base/random.h"
#include "prefab/motion.h"

// A prime, so that two sets of copies seldom share their noise.
#define NOISE_SEEDS_A_SET 7919u

typedef struct dice {
    const wake_prefab_node *node;
    int32_t copy;
    uint64_t rolls;
} dice;

// From 0 to 1.
static double roll(dice *d) {
    const uint64_t key = (uint64_t)d->node->vary_seed << 32 | (uint32_t)d->copy;
    return d->node->vary_evenly ? (d->copy + 0.5) / d->node->count
                                : (double)(wk_hash(key, d->rolls++) >> 11) / 9007199254740992.0;
}

static double roll_within(dice *d, double range) {
    return (2 * roll(d) - 1) * range;
}

static wk_wide roll_vector(dice *d, wake_vec3 range) {
    const double x = roll_within(d, range.x), y = roll_within(d, range.y);
    return wk_wide_of(x, y, roll_within(d, range.z), 0);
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

wk_copy wk_vary_copy(const wake_prefab_node *node, int32_t copy) {
    dice d = {node, copy, 0};
    wk_copy made;
    made.origin =
        wk_narrow(wk_wide_add(wk_widen(node->position), roll_vector(&d, node->vary_position)));
    made.turn = wk_turn_by(roll_vector(&d, node->vary_turn));
    made.reach = (float)(1 + roll_within(&d, node->vary_reach));
    made.speed = node->speed * (1 + roll_within(&d, node->vary_speed));
    made.delay = node->delay +
                 node->vary_delay * (node->vary_evenly ? (double)copy / node->count : roll(&d));
    made.width = (float)(1 + roll_within(&d, node->vary_width));
    made.tint = tint_of_copy(node, copy);
    return made;
}

void wk_vary_numbers(wk_role role, const wk_node *node, const wk_copy *copy, uint32_t number,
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
            (uint16_t)((uint32_t)numbers[0] + number + node->vary_seed * NOISE_SEEDS_A_SET);
        break;
    default: break;
    }
}

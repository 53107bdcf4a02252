// The fading out of a retired effect that has no history to age.
#include "sim/fade.h"

#include "base/random.h"

bool wk_start_fade(wake_world *world, wk_ref ref, float seconds) {
    wk_fade *fade = wk_fade_at(world, ref);
    if (!fade->whole) {
        fade->left = fade->whole = (int32_t)wk_ticks(seconds);
        world->state.counters.fading |= WK_KIND(ref.kind);
    }
    return fade->whole > 0;
}

bool wk_step_fades(wake_world *world, wake_kind kind) {
    if (!(world->state.counters.fading & WK_KIND(kind))) {
        return false;
    }
    bool faded = false;
    world->state.counters.fading &= ~WK_KIND(kind);
    for (wk_ref ref = wk_before(kind); wk_next(world, &ref);) {
        wk_fade *fade = wk_fade_at(world, ref);
        const int64_t ticks = wk_clock_of(world, ref)->ticks;
        fade->left = ticks < fade->left ? fade->left - (int32_t)ticks : 0;
        world->state.counters.fading |= fade->left ? WK_KIND(kind) : 0;
        faded |= wk_has_faded_out(world, ref);
    }
    return faded;
}

bool wk_has_faded_out(const wake_world *world, wk_ref ref) {
    return wk_fade_at(world, ref)->whole && !wk_fade_at(world, ref)->left;
}

uint64_t wk_hash_fade(const wake_world *world, wk_ref ref, uint64_t hash) {
    return wk_hash(hash, (uint64_t)wk_fade_at(world, ref)->left);
}

// The fading out of a retired effect that has no history to age.
#ifndef WK_FADE_H
#define WK_FADE_H

#include "sim/kind.h"

/// The hot part of such an effect.
typedef struct wk_fade {
    wk_effect effect;
    int32_t left, whole; ///< in ticks; both are 0 until it is retired
} wk_fade;

static inline wk_fade *wk_fade_at(const wake_world *world, wk_ref ref) {
    return (wk_fade *)wk_hot(world, ref);
}

/// As a kind's `retire`.
bool wk_start_fade(wake_world *world, wk_ref ref, float seconds);

bool wk_step_fades(wake_world *world, wake_kind kind);
bool wk_has_faded_out(const wake_world *world, wk_ref ref);
uint64_t wk_hash_fade(const wake_world *world, wk_ref ref, uint64_t hash);

static inline wake_rgba wk_faded(const wake_world *world, wk_ref ref, wake_rgba tint) {
    const wk_fade *fade = wk_fade_at(world, ref);
    tint.a *= fade->whole ? (float)fade->left / (float)fade->whole : 1;
    return tint;
}

#endif

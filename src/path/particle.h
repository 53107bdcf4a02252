// A particle as it was born. Where it is now follows from that and its age.
#ifndef WK_PARTICLE_H
#define WK_PARTICLE_H

#include "base/maths.h"
#include "base/ticks.h"

typedef struct wk_particle {
    wake_vec3 position; ///< from its anchor, if it is attached
    uint32_t tick;
    wake_vec3 velocity;
    uint32_t bits;
} wk_particle;

/// Where each random number begins in a particle's bits. As in
/// backends/gl/shaders/particle.vert.glsl.
enum {
    WK_BITS_LIFE = 0,
    WK_BITS_SIZE = 8,
    WK_BITS_BRIGHTNESS = 14,
    WK_BITS_TURN = 19,
    WK_BITS_ANCHOR = 25, ///< not random: the hit that it was born at
    WK_BITS_FRAME = 3    ///< eight that overlap those of life and size, where they matter least
};

/// A ring of particles, oldest first, and how they move.
typedef struct wk_flight {
    const wake_particles_def *def;
    const wk_particle *ring;
    uint32_t mask, oldest, count;
    uint32_t now;
    const wake_vec3 *anchors; ///< NULL unless they are attached
    wake_vec3 offset;         ///< added to them all
} wk_flight;

static inline int32_t wk_whole_life(const wake_particles_def *def) {
    return def->lifetime == WAKE_INFINITE ? WK_NEVER : (int32_t)wk_ticks(def->lifetime);
}

/// The longest life. An infinite one is so large that age / life is 0 in effect.
static inline float wk_life_in_ticks(const wake_particles_def *def) {
    return def->lifetime == WAKE_INFINITE ? 1e30f : (float)wk_whole_life(def);
}

/// What a life falls short by, for each unit of its random number.
static inline float wk_life_step(const wake_particles_def *def) {
    return wk_life_in_ticks(def) * def->random / 256;
}

static inline bool wk_is_alive(const wk_particle *particle, uint32_t now, float life, float step) {
    return (float)wk_age(now, particle->tick) <
           life - (float)(int32_t)(particle->bits & 255) * step;
}

typedef struct wk_frames {
    float columns, rows;
} wk_frames;

static inline wk_frames wk_frames_of(const wake_particles_def *def) {
    const wk_frames frames = {floorf(def->flipbook.x), floorf(def->flipbook.y)};
    return frames;
}

/// Converts degrees from +x toward +y into turns from a sprite's right toward its bottom.
static inline float wk_turns_per_degree(wake_space space) {
    return (space == WAKE_2D ? 1.0f : -1.0f) / 360;
}

#endif

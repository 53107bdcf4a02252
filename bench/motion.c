// The motions that candidates follow. Working them out is the game's job, and is never timed.
#include "bench.h"

#define TURN 6.2831853f

// From 0 to 1, and the same for an emitter in every frame.
static float random_for(int emitter, uint32_t which) {
    uint32_t bits = ((uint32_t)emitter * 16 + which + 1) * 0x9E3779B9u;
    bits = (bits ^ bits >> 15) * 0x85EBCA6Bu;
    return (float)((bits ^ bits >> 13) >> 8) / (1 << 24);
}

// A swing of 1 to 2 m each way, at 2 to 5 radians a second, about a point within `range`.
static float swing(int emitter, uint32_t axis, float range, float time) {
    float middle = (random_for(emitter, axis) - 0.5f) * range,
          reach = 1 + random_for(emitter, 3 + axis);
    float rate = 2 + 3 * random_for(emitter, 6 + axis),
          phase = TURN * random_for(emitter, 9 + axis);
    return middle + reach * sinf(rate * time + phase);
}

// Each axis swings at a rate of its own, which gives about 6 m/s. Far ends whirl 1.5 m away.
static void weave(wake_vec3 *positions, int n, int frame) {
    const float time = (float)(frame * FRAME_TIME);
    for (int i = 0; i < n; i++) {
        wake_vec3 at = {swing(i, 0, 12, time), swing(i, 1, 6, time), swing(i, 2, 16, time)};
        float angle = (2 + 3 * random_for(i, 12)) * time + TURN * random_for(i, 13);
        float cosine = cosf(angle), sine = sinf(angle);
        positions[i] = at;
        positions[n + i] =
            (wake_vec3){at.x + 1.5f * cosine, at.y + 0.9f * sine, at.z + 1.2f * sine};
    }
}

// Each emitter follows a tilted circle of its own, and goes round in about two seconds.
static void circle(wake_vec3 *positions, int n, int frame) {
    enum { PHASES = 127 };
    float cosines[PHASES], sines[PHASES];
    for (int phase = 0; phase < PHASES; phase++) {
        cosines[phase] = cosf(0.05f * (float)(frame + phase));
        sines[phase] = sinf(0.05f * (float)(frame + phase));
    }
    for (int i = 0; i < n; i++) {
        float radius = 2 + (float)(i % 7) / 2, cosine = cosines[i % PHASES],
              sine = sines[i % PHASES];
        positions[i].x = (float)(i * 37 % 101) - 50 + radius * cosine;
        positions[i].y = (float)(i * 53 % 103) - 50 + radius * sine;
        positions[i].z = (float)(i * 71 % 107) - 50 + radius * sine / 2;
    }
}

// Each camera sees every emitter.
const motion weaving = {weave, {0, 2, 20}, 60};
const motion circling = {circle, {0, 0, 400}, 45};

wake_view motion_view(const motion *moves) {
    wake_view view = wake_view_defaults(1920, 1080);
    view.cull = true;
    wake_view_perspective(&view, moves->eye, (wake_vec3){0, 0, 0}, (wake_vec3){0, 1, 0}, moves->fov,
                          1, 2 * moves->eye.z);
    return view;
}

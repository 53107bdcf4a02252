// The material's formulas, for baking.
#include "material/density.h"

// A bilinear sample that repeats, from -0.5 to 0.5.
static float noise_channel(const uint8_t *noise, float u, float v, size_t channel) {
    const float x = (float)wk_fraction(u) * WAKE_NOISE_SIZE + WAKE_NOISE_SIZE - 0.5f,
                y = (float)wk_fraction(v) * WAKE_NOISE_SIZE + WAKE_NOISE_SIZE - 0.5f;
    float rows[2];
    for (size_t j = 0; j < 2; j++) {
        const uint8_t *row =
            noise + ((size_t)y + j) % WAKE_NOISE_SIZE * WAKE_NOISE_SIZE * 4 + channel;
        rows[j] = wk_lerp(row[(size_t)x % WAKE_NOISE_SIZE * 4],
                          row[((size_t)x + 1) % WAKE_NOISE_SIZE * 4], x - floorf(x));
    }
    return wk_lerp(rows[0], rows[1], y - floorf(y)) / 255 - 0.5f;
}

// Adds the noise's value and its two slopes to `field`.
static void add_noise(const wake_material *m, const uint8_t *noise, float u, float v, float weight,
                      float *field) {
    const wake_vec2 scroll = m->noise_offset;
    const float bend =
        2 * m->warp *
        noise_channel(noise, (u + scroll.x) / 2 + 0.31f, (v + scroll.y) / 2 + 0.17f, 3);
    u += 0.1f * bend;
    v += 0.25f * bend;
    for (size_t c = 0; c < 3; c++) {
        const float coarse = noise_channel(noise, u + scroll.x, v + scroll.y, c),
                    fine = noise_channel(noise, 2 * u + 3 * scroll.x + 0.43f,
                                         2 * v - scroll.y + 0.71f, c);
        field[c] += weight * (coarse + m->detail * fine) / sqrtf(1 + m->detail * m->detail);
    }
}

static void find_field(const wake_material *m, const uint8_t *noise, const wk_material_point *point,
                       float *field) {
    const float u = point->is_sprite ? -point->spot.y / 2 / m->noise_size.y
                                     : point->laid / m->noise_size.x,
                v = point->spot.x / 2 / m->noise_size.y;
    if (m->noise_grow == 0 || point->is_sprite) {
        add_noise(m, noise, u, v, 1, field);
        return;
    }
    const float growth =
        wk_clamp(log2f(2 * point->half_width * m->noise_size.y / m->noise_size.x), -12, 5.999f);
    const float share = wk_smoothstep(0, 1, growth - floorf(growth)),
                scale = exp2f(-floorf(growth)), contrast = 1 / hypotf(share, 1 - share);
    add_noise(m, noise, u * scale, v, (1 - share) * contrast, field);
    add_noise(m, noise, u * scale / 2, v, share * contrast, field);
}

wk_density wk_density_at(const wake_material *m, const uint8_t *noise,
                         const wk_material_point *point) {
    float field[3] = {0, 0, 0};
    if (noise) {
        find_field(m, noise, point, field);
    }
    const wake_vec2 spot = point->spot;
    const float aside = (spot.x - m->peak) / (spot.x > m->peak ? 1 - m->peak : 1 + m->peak);
    const float rise =
        m->edge_fade > 0 ? wk_saturate((1 - hypotf(aside, spot.y)) / m->edge_fade) : 1;
    wk_density density = {1,
                          wk_saturate(0.5f + field[0]),
                          {spot.x - 2 * m->bump * field[2], spot.y + 2 * m->bump * field[1]}};
    if (m->has_density != 0) {
        density.value =
            rise * (2 - rise) -
            wk_lerp(m->noise_head, m->noise_tail, sqrtf(point->life)) * (1 - density.noise) -
            wk_lerp(m->erode_head, m->erode_tail, powf(point->life, m->erode_power));
    }
    return density;
}

// The sun is on the side of v_min, and half-way round to the eye.
static float daylight(const wk_density *density) {
    const wake_vec2 tilt = density->tilt;
    const wake_vec3 normal =
        wk_unit(wk_vec(tilt.x, tilt.y, sqrtf(wk_max(1 - tilt.x * tilt.x, 0.05f))));
    const float sunlit = wk_saturate((wk_dot(normal, wk_vec(-0.8f, 0, 0.6f)) + 0.4f) / 1.4f);
    return (0.25f + 1.35f * sunlit * sunlit) * wk_lerp(0.55f, 1.15f, density->noise);
}

float wk_shade_density(const wake_material *m, const wk_density *density, float life, float blur,
                       float *light) {
    wake_rgba ramp = m->ramp[0];
    for (int32_t k = 1; k < WAKE_MAX_KEYS; k++) {
        const float lower = m->ramp_at[k - 1], upper = m->ramp_at[k];
        const float share = wk_saturate(
            (density->value - (lower + upper) / 2) / wk_max(upper - lower, blur) + 0.5f);
        ramp.r += (m->ramp[k].r - m->ramp[k - 1].r) * share;
        ramp.g += (m->ramp[k].g - m->ramp[k - 1].g) * share;
        ramp.b += (m->ramp[k].b - m->ramp[k - 1].b) * share;
        ramp.a += (m->ramp[k].a - m->ramp[k - 1].a) * share;
    }
    const float gain = wk_lerp(1, daylight(density), m->lit) / wk_max(ramp.a, 1e-6f);
    light[0] *= wk_max(ramp.r, 0) * gain;
    light[1] *= wk_max(ramp.g, 0) * gain;
    light[2] *= wk_max(ramp.b, 0) * gain;
    const float fade = wk_min(wk_max(wk_lerp(m->soft_head, m->soft_tail, life), 1.5f * blur), 1);
    return wk_smoothstep(0, fade, density->value) * ramp.a;
}

// The built-in textures. All but the runner repeat seamlessly along u.
#include "base/random.h"
#include "style/field_rows.h"

static wake_rgba texel(float r, float g, float b, float a) {
    wake_rgba color = {r, g, b, a};
    return color;
}

// Smooth noise from 0 to 1 that repeats every `period` cells in x.
static float value_noise(uint64_t seed, float x, float y, uint32_t period) {
    uint32_t column = (uint32_t)x, row = (uint32_t)y;
    float corners[2];
    for (uint32_t i = 0; i < 2; i++) {
        uint64_t key = wk_hash(seed, row + i);
        corners[i] = wk_lerp(wk_random(key, column % period), wk_random(key, (column + 1) % period),
                             wk_smoothstep(0, 1, x - (float)column));
    }
    return wk_lerp(corners[0], corners[1], wk_smoothstep(0, 1, y - (float)row));
}

static float cloud_noise(uint64_t seed, float u, float v, uint32_t columns, float rows) {
    float sum = 0, weight = 8.0f / 15;
    for (uint32_t octave = 0; octave < 4; octave++) {
        uint32_t period = columns << octave;
        sum += weight * value_noise(seed + octave, u * (float)period,
                                    v * rows * (float)(1u << octave), period);
        weight /= 2;
    }
    return sum;
}

static float off_center(float v) {
    return fabsf(2 * v - 1);
}
static float soft_edges(float v) {
    return 1 - wk_smoothstep(0, 0.97f, off_center(v));
}

static wake_rgba fire_texel(float u, float v) {
    float lick = cloud_noise(1, u, v, 5, 5);
    float heat = wk_saturate(1.15f - 1.1f * off_center(v) + 1.5f * (lick - 0.6f)) *
                 (1 - wk_smoothstep(0.7f, 0.97f, off_center(v)));
    return texel(1, 0.22f + 0.68f * heat * heat, 0.03f + 0.5f * wk_smoothstep(0.65f, 1.1f, heat),
                 wk_smoothstep(0.08f, 0.85f, heat));
}

static wake_rgba ice_texel(float u, float v) {
    float x = u * 20, y = v * 5;
    uint64_t cell = wk_hash((uint64_t)x, (uint64_t)y);
    float dx = fabsf(x - floorf(x) - 0.5f - 0.2f * wk_random_signed(cell, 0));
    float dy = fabsf(y - floorf(y) - 0.5f - 0.2f * wk_random_signed(cell, 1));
    float star = wk_saturate(2.2f * (1 - (sqrtf(dx) + sqrtf(dy)) / 0.68f));
    float sparkle = wk_random(cell, 2) < 0.45f ? star : 0;
    float frost = cloud_noise(2, u, v, 4, 9);
    float white = wk_saturate(sparkle + 1.2f * (frost - 0.45f));
    return texel(
        wk_lerp(0.55f, 1, white), wk_lerp(0.8f, 1, white), 1,
        wk_max(soft_edges(v) * (0.3f + 0.7f * frost), sparkle * wk_saturate(6 * soft_edges(v))));
}

// A zigzag's height at u, from -1 to 1.
static float zigzag(uint64_t seed, float u, uint32_t corners) {
    float x = u * (float)corners;
    uint32_t i = (uint32_t)x;
    return wk_lerp(wk_random_signed(seed, i % corners), wk_random_signed(seed, (i + 1) % corners),
                   x - (float)i);
}

static wake_rgba electric_texel(float u, float v) {
    float light = 0;
    for (uint32_t strand = 0; strand < 3; strand++) {
        float center =
            0.5f + 0.22f * zigzag(strand + 10, u, 9) + 0.08f * zigzag(strand + 20, u, 31);
        float away = fabsf(v - center) / (strand ? 0.02f : 0.035f);
        light += (strand ? 0.5f : 1) * (expf(-away * away) + 0.2f * expf(-away / 3));
    }
    float white = wk_saturate(light);
    return texel(wk_lerp(0.6f, 1, white), wk_lerp(0.8f, 1, white), 1,
                 light * wk_saturate(5 * soft_edges(v)));
}

static wake_rgba soft_texel(float u, float v) {
    (void)u;
    return texel(1, 1, 1, soft_edges(v));
}

static wake_rgba smoke_texel(float u, float v) {
    float billow = cloud_noise(3, u, v, 8, 3);
    float shade = 0.7f + 0.3f * cloud_noise(4, u, v, 10, 4);
    return texel(shade, shade, shade,
                 soft_edges(v) * wk_smoothstep(0.1f, 0.8f, billow + 0.15f * soft_edges(v)));
}

static wake_rgba beam_texel(float u, float v) {
    float ripple = 0.55f + 0.6f * cloud_noise(5, u, v, 3, 4);
    float core = 1 - wk_smoothstep(0.1f, 0.6f, off_center(v));
    return texel(1, 1, 1,
                 (1 - wk_smoothstep(0.55f, 1, off_center(v))) * wk_lerp(ripple, 1, 0.5f * core));
}

static wake_rgba rope_texel(float u, float v) {
    float twist = (float)wk_fraction(4 * u + v);
    float strand = sqrtf(wk_saturate(4 * twist * (1 - twist)));
    float fibre = 0.9f + 0.1f * wk_sine(12 * u + 7 * v);
    float light = (0.3f + 0.7f * strand) * fibre * (1 - 0.35f * off_center(v) * off_center(v));
    return texel(0.88f * light, 0.7f * light, 0.44f * light, 1);
}

// One link seen flat, and the next seen on its edge.
static wake_rgba chain_texel(float u, float v) {
    const float wire = 0.125f;
    float x = 2 * fabsf(u - 0.5f), y = v - 0.5f;
    float ring = fabsf(hypotf(wk_max(x - 0.28f, 0), y) - 0.34f);
    float bar = hypotf(wk_max(0.44f - x, 0), y);
    float depth = (bar < wire ? bar : ring) / wire;
    float light = 0.3f + 0.62f * sqrtf(wk_saturate(1 - depth * depth)) - 0.15f * y;
    return texel(0.92f * light, 0.95f * light, light,
                 1 - wk_smoothstep(0.88f, 1.12f, wk_min(bar, ring) / wire));
}

static wake_rgba tread_texel(float u, float v) {
    float block =
        wk_smoothstep(0.08f, 0.16f, fabsf((float)wk_fraction(4 * u + off_center(v)) - 0.5f));
    float groove = wk_smoothstep(0.03f, 0.08f, fabsf(off_center(v) - 0.36f));
    float wear = 0.6f + 0.55f * cloud_noise(6, u, v, 3, 10);
    return texel(1, 1, 1,
                 (0.35f + 0.65f * block) * groove * wear *
                     (1 - wk_smoothstep(0.84f, 1, off_center(v))));
}

static wake_rgba runner_texel(float u, float v) {
    static const float limbs[][5] = {
        {0.66f, 0.16f, 0.66f, 0.16f, 0.095f}, {0.57f, 0.33f, 0.46f, 0.55f, 0.085f},
        {0.57f, 0.33f, 0.70f, 0.46f, 0.045f}, {0.70f, 0.46f, 0.84f, 0.37f, 0.04f},
        {0.55f, 0.32f, 0.37f, 0.30f, 0.045f}, {0.37f, 0.30f, 0.26f, 0.43f, 0.04f},
        {0.47f, 0.56f, 0.66f, 0.68f, 0.06f},  {0.66f, 0.68f, 0.60f, 0.90f, 0.05f},
        {0.45f, 0.56f, 0.36f, 0.75f, 0.06f},  {0.36f, 0.75f, 0.13f, 0.77f, 0.05f}};
    wake_vec3 p = wk_vec(u, v, 0);
    float outside = 1;
    for (int32_t i = 0; i < WK_COUNT(limbs); i++) {
        wake_vec3 a = wk_vec(limbs[i][0], limbs[i][1], 0), b = wk_vec(limbs[i][2], limbs[i][3], 0);
        outside =
            wk_min(outside, wk_distance(p, wk_mix(a, b, wk_nearest_share(a, b, p))) - limbs[i][4]);
    }
    return texel(1, 1, 1, 1 - wk_smoothstep(-0.007f, 0.007f, outside));
}

typedef struct builtin_texture {
    int32_t width, height;
    wake_rgba (*texel_at)(float u, float v);
} builtin_texture;

static const builtin_texture *find_builtin(wake_builtin texture) {
    static const builtin_texture all[] = {{256, 64, fire_texel},     {256, 64, ice_texel},
                                          {256, 64, electric_texel}, {64, 64, soft_texel},
                                          {256, 64, smoke_texel},    {128, 32, beam_texel},
                                          {64, 32, rope_texel},      {128, 64, chain_texel},
                                          {64, 64, tread_texel},     {128, 128, runner_texel}};
    uint32_t index = (uint32_t)texture - 1;
    return index < (uint32_t)WK_COUNT(all) ? &all[index] : NULL;
}

const char *wake_builtin_name(wake_builtin texture) {
    return find_builtin(texture) ? wk_builtin_words[texture] : NULL;
}

wake_status wake_builtin_size(wake_builtin texture, int32_t *width, int32_t *height) {
    const builtin_texture *builtin = find_builtin(texture);
    if (!builtin || !width || !height) {
        return WAKE_ERROR_VALUE;
    }
    *width = builtin->width;
    *height = builtin->height;
    return WAKE_OK;
}

wake_status wake_builtin_pixels(wake_builtin texture, uint8_t *pixels, size_t bytes) {
    const builtin_texture *builtin = find_builtin(texture);
    if (!builtin || !pixels) {
        return WAKE_ERROR_VALUE;
    }
    if (bytes < (size_t)builtin->width * (size_t)builtin->height * 4) {
        return WAKE_ERROR_OVERFLOW;
    }
    for (int32_t y = 0; y < builtin->height; y++) {
        for (int32_t x = 0; x < builtin->width; x++) {
            wake_rgba color = builtin->texel_at(((float)x + 0.5f) / (float)builtin->width,
                                                ((float)y + 0.5f) / (float)builtin->height);
            *pixels++ = wk_to_byte(color.r);
            *pixels++ = wk_to_byte(color.g);
            *pixels++ = wk_to_byte(color.b);
            *pixels++ = wk_to_byte(color.a);
        }
    }
    return WAKE_OK;
}

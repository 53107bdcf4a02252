// The built-in textures. All but the sprites repeat seamlessly along u.
#include "base/random.h"
#include "common/srgb.h"
#include "fields/field.h"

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

// Tongues of flame, swept toward lower u, which is the tail of a static texture.
static wake_rgba fire_texel(float u, float v) {
    float edge = off_center(v), swept = 1 + u + 0.16f * edge * edge;
    float curl = cloud_noise(7, swept, v, 6, 2) - 0.5f;
    float lick = cloud_noise(1, swept + 0.05f * curl, 1 + v + 0.35f * curl, 7, 5);
    float heat = wk_saturate(1.02f - 1.2f * edge + (0.9f + 1.5f * edge) * (lick - 0.52f)) *
                 (1 - wk_smoothstep(0.75f, 0.98f, edge));
    return texel(1, 0.2f + 0.68f * heat * heat, 0.03f + 0.55f * wk_smoothstep(0.6f, 1.15f, heat),
                 wk_smoothstep(0.06f, 0.3f, heat) * (0.15f + 0.85f * heat));
}

// Four-pointed stars of many sizes, at most one in each cell of a grid.
static float sparkle_at(float u, float v) {
    float x = u * 16, y = v * 4;
    uint64_t cell = wk_hash((uint64_t)x, (uint64_t)y);
    float size = 0.5f * wk_random(cell, 2) * wk_random(cell, 3);
    float dx = fabsf(x - floorf(x) - 0.5f - (0.5f - size) * wk_random_signed(cell, 0));
    float dy = fabsf(y - floorf(y) - 0.5f - (0.5f - size) * wk_random_signed(cell, 1));
    return wk_saturate(3 * (1 - (sqrtf(dx) + sqrtf(dy)) / sqrtf(size + 0.01f)));
}

// Needles of frost that grow back from a spine, as on a window.
static wake_rgba ice_texel(float u, float v) {
    float edge = off_center(v), swept = u + 0.11f * edge, side = v < 0.5f ? 0.0f : 2.0f;
    float needle = 0.55f * value_noise(8, swept * 48, side, 48) +
                   0.45f * value_noise(9, swept * 110, side, 110);
    float reach = wk_min(0.15f + 1.05f * needle, 0.97f);
    float crystal = 1 - wk_smoothstep(0.75f * reach, reach, edge);
    float frost = cloud_noise(2, u, v, 10, 4), spine = 1 - wk_smoothstep(0, 0.35f, edge);
    float sparkle = sparkle_at(u, v) * wk_saturate(12 * soft_edges(v));
    float white = wk_saturate(sparkle + 0.5f * spine * spine + 1.3f * (needle * frost - 0.15f));
    float body = crystal * (0.2f + 0.75f * needle * frost + 0.4f * spine) + 0.1f * soft_edges(v);
    return texel(wk_lerp(0.4f, 1, white), wk_lerp(0.72f, 1, white), 1, wk_max(body, sparkle));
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
        float center = 0.5f + 0.22f * zigzag(strand + 10, u, 9) +
                       0.08f * zigzag(strand + 20, u, 31) + 0.025f * zigzag(strand + 30, u, 83);
        float away = fabsf(v - center) / (strand ? 0.012f : 0.022f);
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

// Overlapping puffs, roughened by noise. The texture is four times as long as it is wide.
static wake_rgba smoke_texel(float u, float v) {
    enum { PUFFS = 30 };
    float rough = cloud_noise(3, u, v, 20, 5), density = 0, height = 0;
    for (uint32_t i = 0; i < PUFFS; i++) {
        float radius = 0.15f + 0.16f * wk_random(30, i);
        float along = (float)wk_fraction(u - ((float)i + wk_random(31, i)) / PUFFS + 1.5f) - 0.5f;
        float across = v - 0.5f - (0.46f - radius) * wk_random_signed(32, i);
        float away = sqrtf(16 * along * along + across * across) / radius + 0.7f * (rough - 0.5f);
        float puff = wk_saturate(1 - away * away);
        density += puff * puff;
        height = wk_max(height, puff);
    }
    float shade = 0.52f + 0.3f * height + 0.25f * rough;
    return texel(shade, shade, shade, (1 - expf(-2 * density)) * wk_saturate(10 * soft_edges(v)));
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
    return texel(1, 1, 1, 1 - wk_smoothstep(-0.004f, 0.004f, outside));
}

static float sprite_radius(float u, float v) {
    return 2 * hypotf(u - 0.5f, v - 0.5f);
}

static wake_rgba dot_texel(float u, float v) {
    const float r = sprite_radius(u, v), inside = wk_saturate(1 - r * r);
    return texel(1, 1, 1, inside * inside * inside);
}

// A flare is drawn many times brighter than white, where each step of a byte would show as a ring.
// So alpha is rounded up, and the colour, which is finer near black, takes off the difference.
static wake_rgba faint_texel(float opacity) {
    const float rounded = ceilf(opacity * 255) / 255;
    const float grey = rounded > 0 ? wk_srgb_encode(opacity / rounded) : 0;
    return texel(grey, grey, grey, rounded);
}

static wake_rgba glow_texel(float u, float v) {
    const float r = sprite_radius(u, v), inside = wk_saturate(1 - r);
    return faint_texel(inside * inside / (1 + 30 * r * r));
}

static wake_rgba star_texel(float u, float v) {
    const float inside = wk_saturate(1 - sqrtf(off_center(u)) - sqrtf(off_center(v)));
    return faint_texel(inside * inside);
}

static wake_rgba ring_texel(float u, float v) {
    const float inside = wk_saturate(1 - fabsf(sprite_radius(u, v) - 0.9f) / 0.1f);
    return texel(1, 1, 1, inside * inside);
}

typedef struct builtin_texture {
    int32_t width, height;
    wake_rgba (*texel_at)(float u, float v);
} builtin_texture;

static const builtin_texture *find_builtin(wake_builtin texture) {
    static const builtin_texture all[] = {
        {512, 128, fire_texel},   {512, 128, ice_texel},   {512, 128, electric_texel},
        {64, 64, soft_texel},     {512, 128, smoke_texel}, {128, 32, beam_texel},
        {64, 32, rope_texel},     {128, 64, chain_texel},  {64, 64, tread_texel},
        {256, 256, runner_texel}, {64, 64, dot_texel},     {256, 256, glow_texel},
        {512, 512, star_texel},   {256, 256, ring_texel}};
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

wake_status wake_premultiply_pixels(uint8_t *pixels, size_t bytes) {
    if (!pixels || bytes % 4) {
        return WAKE_ERROR_VALUE;
    }
    for (size_t i = 0; i < bytes; i++) {
        const uint8_t alpha = pixels[i | 3];
        if (alpha < UINT8_MAX && i % 4 != 3) {
            const float light = wk_srgb_decode((float)pixels[i] / 255) * (float)alpha / 255;
            pixels[i] = wk_to_byte(wk_srgb_encode(light));
        }
    }
    return WAKE_OK;
}

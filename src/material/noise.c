// The noise of materials: the built-in ones, and a host's own picture in the same form.
#include "base/maths.h"

#include <string.h>

#define NOISE_TEXELS ((size_t)WAKE_NOISE_SIZE * WAKE_NOISE_SIZE)
#define MOST_CELLS 41

// One octave: a lattice of so many cells a side, which wraps.
typedef struct octave {
    uint32_t cells, seed;
    float weight;
} octave;

typedef struct noise_settings {
    bool is_puffy; // blobs about scattered points, and otherwise gradient noise
    octave octaves[4];
} noise_settings;

// For each cell, a unit gradient, or the place of its point.
typedef struct lattice {
    uint32_t cells;
    wake_vec2 at[MOST_CELLS][MOST_CELLS];
} lattice;

static float lattice_random(uint32_t i, uint32_t j, uint32_t seed) {
    uint32_t bits = i * 374761393u + j * 668265263u + seed * 2246822519u;
    bits = (bits ^ bits >> 13) * 1274126177u;
    return (float)((bits ^ bits >> 16) >> 8) / 16777216.0f;
}

static void fill_lattice(lattice *grid, octave layer, bool is_puffy) {
    grid->cells = layer.cells;
    for (uint32_t j = 0; j < layer.cells; j++) {
        for (uint32_t i = 0; i < layer.cells; i++) {
            const float first = lattice_random(i, j, layer.seed);
            grid->at[j][i].x = is_puffy ? first : wk_cosine(first);
            grid->at[j][i].y = is_puffy ? lattice_random(i, j, layer.seed + 100) : wk_sine(first);
        }
    }
}

static float quintic_fade(float t) {
    return t * t * t * (10 + t * (6 * t - 15));
}

static float gradient_noise(const lattice *grid, float x, float y) {
    const uint32_t column = (uint32_t)x, row = (uint32_t)y;
    const float dx = x - (float)column, dy = y - (float)row;
    float edges[2];
    for (uint32_t j = 0; j < 2; j++) {
        const wake_vec2 *line = grid->at[(row + j) % grid->cells];
        const wake_vec2 left = line[column % grid->cells], right = line[(column + 1) % grid->cells];
        edges[j] = wk_lerp(left.x * dx + left.y * (dy - (float)j),
                           right.x * (dx - 1) + right.y * (dy - (float)j), quintic_fade(dx));
    }
    return wk_lerp(edges[0], edges[1], quintic_fade(dy));
}

// A smooth maximum of domes, one about each point. Points two cells away are too far to count.
static float puff_noise(const lattice *grid, float x, float y) {
    const float sharpness = 16;
    const uint32_t column = (uint32_t)x, row = (uint32_t)y, cells = grid->cells;
    float sum = 0;
    for (uint32_t j = 0; j < 3; j++) {
        for (uint32_t i = 0; i < 3; i++) {
            const wake_vec2 point =
                grid->at[(row + cells + j - 1) % cells][(column + cells + i - 1) % cells];
            const float dx = (float)(column + i) - 1 + point.x - x,
                        dy = (float)(row + j) - 1 + point.y - y;
            sum += expf(-sharpness * (dx * dx + dy * dy));
        }
    }
    return logf(sum) / sharpness;
}

static float octave_at(const lattice *grid, octave layer, bool is_puffy, size_t texel) {
    const size_t column = texel % WAKE_NOISE_SIZE, row = texel / WAKE_NOISE_SIZE;
    const float scale = (float)layer.cells / WAKE_NOISE_SIZE, shift = (float)layer.seed;
    const float x = ((float)column + 0.5f) * scale, y = ((float)row + 0.5f) * scale;
    // The shift keeps the zeros of one octave off those of the next.
    return layer.weight * (is_puffy ? puff_noise(grid, x, y)
                                    : gradient_noise(grid, x + 0.37f * shift, y + 0.61f * shift));
}

// There is no allocator here, so each height is kept in the first 16 bits of its texel.
static float load_height(const uint8_t *pair) {
    int16_t height;
    memcpy(&height, pair, sizeof height);
    return (float)height / 16384;
}

static void store_height(uint8_t *pair, float height) {
    const int16_t rounded = (int16_t)floorf(wk_clamp(height, -1.99f, 1.99f) * 16384 + 0.5f);
    memcpy(pair, &rounded, sizeof rounded);
}

// Leaves heights with a mean of 0.5 and a standard deviation of 0.2, clamped to 0..1.
static void make_heights(const noise_settings *settings, uint8_t *pairs) {
    lattice grid;
    for (const octave *layer = settings->octaves; layer < settings->octaves + 4 && layer->cells;
         layer++) {
        fill_lattice(&grid, *layer, settings->is_puffy);
        for (size_t i = 0; i < NOISE_TEXELS; i++) {
            store_height(pairs + 4 * i, load_height(pairs + 4 * i) +
                                            octave_at(&grid, *layer, settings->is_puffy, i));
        }
    }
    double sum = 0, squares = 0;
    for (size_t i = 0; i < NOISE_TEXELS; i++) {
        const double height = load_height(pairs + 4 * i);
        sum += height;
        squares += height * height;
    }
    const double mean = sum / NOISE_TEXELS, deviation = sqrt(squares / NOISE_TEXELS - mean * mean);
    for (size_t i = 0; i < NOISE_TEXELS; i++) {
        const double score = (load_height(pairs + 4 * i) - mean) / deviation;
        store_height(pairs + 4 * i, wk_saturate((float)(0.5 + 0.2 * score)));
    }
}

// From heights in the first two bytes of each texel, writes the value and its slopes.
static void finish_texels(size_t width, size_t height, uint8_t *pixels) {
    // Slopes are measured per tile, so that they do not depend on the picture's size.
    const float gain_x = 2 * (float)width / WAKE_NOISE_SIZE,
                gain_y = 2 * (float)height / WAKE_NOISE_SIZE;
    for (size_t y = 0; y < height; y++) {
        uint8_t *row = pixels + 4 * width * y;
        const uint8_t *above = pixels + 4 * width * ((y + height - 1) % height),
                      *below = pixels + 4 * width * ((y + 1) % height);
        for (size_t x = 0; x < width; x++) {
            const float left = load_height(row + 4 * ((x + width - 1) % width)),
                        right = load_height(row + 4 * ((x + 1) % width));
            row[4 * x + 3] = wk_to_byte(0.5f + gain_x * (right - left));
            row[4 * x + 2] = wk_to_byte(
                0.5f + gain_y * (load_height(below + 4 * x) - load_height(above + 4 * x)));
        }
    }
    for (uint8_t *texel = pixels; texel < pixels + 4 * width * height; texel += 4) {
        texel[0] = wk_to_byte(load_height(texel));
        texel[1] = texel[3];
    }
}

// There is no room to store the warp's heights, so a first pass only measures their deviation.
static void add_warp(uint8_t *pixels) {
    static const octave coarse = {4, 11, 1}, fine = {8, 12, 0.5f};
    lattice grids[2];
    fill_lattice(&grids[0], coarse, false);
    fill_lattice(&grids[1], fine, false);
    double sum = 0, squares = 0;
    for (int32_t pass = 0; pass < 2; pass++) {
        const double mean = sum / NOISE_TEXELS,
                     deviation = sqrt(squares / NOISE_TEXELS - mean * mean);
        for (size_t i = 0; i < NOISE_TEXELS; i++) {
            const double height =
                octave_at(&grids[0], coarse, false, i) + octave_at(&grids[1], fine, false, i);
            sum += height;
            squares += height * height;
            pixels[4 * i + 3] =
                pass ? wk_to_byte((float)(0.5 + 0.2 * (height - mean) / deviation)) : 0;
        }
    }
}

wake_status wake_noise_pixels(wake_noise noise, uint8_t *pixels, size_t bytes) {
    static const noise_settings all_settings[] = {
        {false, {{4, 5, 1}, {8, 6, 0.3f}}},
        {false, {{4, 1, 1}, {8, 2, 0.5f}, {16, 3, 0.25f}, {32, 4, 0.125f}}},
        {true, {{4, 21, 1}, {9, 22, 0.42f}, {19, 23, 0.17f}, {MOST_CELLS, 24, 0.06f}}}};
    if ((uint32_t)noise - 1 >= (uint32_t)WK_COUNT(all_settings) || !pixels) {
        return WAKE_ERROR_VALUE;
    }
    if (bytes < 4 * NOISE_TEXELS) {
        return WAKE_ERROR_OVERFLOW;
    }
    memset(pixels, 0, 4 * NOISE_TEXELS);
    make_heights(&all_settings[noise - 1], pixels);
    finish_texels(WAKE_NOISE_SIZE, WAKE_NOISE_SIZE, pixels);
    add_warp(pixels);
    return WAKE_OK;
}

wake_status wake_noise_from_picture(int32_t width, int32_t height, uint8_t *pixels) {
    if (!pixels || width < 1 || height < 1) {
        return WAKE_ERROR_VALUE;
    }
    const size_t count = (size_t)width * (size_t)height;
    for (uint8_t *texel = pixels; texel < pixels + 4 * count; texel += 4) {
        store_height(texel, (float)(texel[0] + 2 * texel[1] + texel[2]) / (4 * 255));
    }
    finish_texels((size_t)width, (size_t)height, pixels);
    // The warp is read at another scale, so the picture itself will do for it.
    for (uint8_t *texel = pixels; texel < pixels + 4 * count; texel += 4) {
        texel[3] = texel[0];
    }
    return WAKE_OK;
}

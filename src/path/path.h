// A path: a centre line as one array of floats for each thing known about its points.
#ifndef WK_PATH_H
#define WK_PATH_H

#include "base/maths.h"
#include "base/memory.h"

typedef int32_t wk_channel;

enum {
    // Every path has these.
    WK_X,
    WK_Y,
    WK_Z,
    WK_DISTANCE, ///< from the head
    WK_AGE,
    // These count only if their bit is in `channels`.
    WK_WIDTH,
    WK_RED,
    WK_GREEN,
    WK_BLUE,
    WK_ALPHA,
    WK_BASE_X,
    WK_BASE_Y,
    WK_BASE_Z, ///< a blade's base; x, y and z are then its tip
    WK_PACE,   ///< speed, as a place from head to tail
    WK_U,
    // The stroker works these out.
    WK_SIDE_X,
    WK_SIDE_Y,
    WK_SIDE_Z,
    WK_HALF_WIDTH,
    WK_COLOR, ///< raw RGBA8
    WK_TEXTURE_U,
    WK_ALONG,
    WK_CHANNEL_COUNT,
    // Smoothing is done before those are needed, and keeps each segment's curve in their place.
    WK_START_VELOCITY = WK_SIDE_X,
    WK_END_VELOCITY = WK_HALF_WIDTH,
    WK_STEPS = WK_ALONG
};

#define WK_BIT(channel) (1u << (channel))
#define WK_BASIC_CHANNELS (WK_BIT(WK_WIDTH) - 1)
#define WK_TINT_CHANNELS (15u << WK_RED)
#define WK_BASE_CHANNELS (7u << WK_BASE_X)

/// Floats of slack before and after each channel, for whole-vector loads and stores.
#define WK_PATH_SLACK 16

/// What holds for a whole path.
typedef struct wk_traits {
    bool closed;      ///< the last point repeats the first
    bool has_history; ///< it has ages, and `travelled` pins it to the world
    bool displaced;   ///< points have moved since their distances were recorded
    bool sole;        ///< the effect has no other path
    float lifetime;   ///< the age at which it is clipped; curves run over it
    float max_length;
    float width_scale;
    wake_rgba tint;
    double travelled; ///< by the head
    const wake_blade_def *blade;
} wk_traits;

typedef struct wk_path {
    float *data;
    size_t stride;
    uint32_t count;
    uint32_t channels;
    wk_traits traits;
    bool is_slice;
    wake_vec3 neighbors[2]; ///< of a slice: the points beyond its head and its tail
    wk_buffer buffer;
} wk_path;

/// Between two points of a path.
typedef struct wk_place {
    uint32_t segment;
    float share;
} wk_place;

typedef enum wk_end { WK_HEAD, WK_TAIL } wk_end;

static inline float *wk_channel_of(const wk_path *path, int32_t channel) {
    return path->data + (size_t)channel * path->stride;
}

/// The vector in three channels from `first` on. `i` may be -1.
static inline wake_vec3 wk_path_vec(const wk_path *path, wk_channel first, ptrdiff_t i) {
    const float *x = wk_channel_of(path, first) + i;
    return wk_vec(x[0], x[path->stride], x[2 * path->stride]);
}

static inline void wk_path_set_vec(wk_path *path, wk_channel first, ptrdiff_t i, wake_vec3 v) {
    float *x = wk_channel_of(path, first) + i;
    x[0] = v.x;
    x[path->stride] = v.y;
    x[2 * path->stride] = v.z;
}

static inline wake_vec3 wk_path_point(const wk_path *path, ptrdiff_t i) {
    return wk_path_vec(path, WK_X, i);
}
static inline uint32_t wk_end_index(const wk_path *path, wk_end end) {
    return end == WK_HEAD ? 0 : path->count - 1;
}

static inline float wk_path_length(const wk_path *path) {
    const float *distance = wk_channel_of(path, WK_DISTANCE);
    return distance[path->count - 1] - distance[0];
}

/// The point before or after one of a sealed path, passing over a repeat of it.
static inline wake_vec3 wk_path_neighbor(const wk_path *path, ptrdiff_t i, ptrdiff_t step) {
    bool repeats = (size_t)(i + step) < path->count &&
                   wk_same(wk_path_point(path, i + step), wk_path_point(path, i));
    return wk_path_point(path, i + (repeats ? 2 * step : step));
}

/// From head to tail, at a point of a sealed path; zero where there is no telling.
static inline wake_vec3 wk_path_tangent(const wk_path *path, ptrdiff_t i) {
    return wk_unit(wk_sub(wk_path_neighbor(path, i, 1), wk_path_neighbor(path, i, -1)));
}

bool wk_path_grow(wk_path *path, const wk_allocator *allocator, uint32_t count);

/// Makes room for `count` points, keeping the first path->count.
static inline bool wk_path_fit(wk_path *path, const wk_allocator *allocator, uint32_t count) {
    return count + 2 * (size_t)WK_PATH_SLACK < path->stride || wk_path_grow(path, allocator, count);
}

/// Empties a path, with the basic channels, plain traits and room for `count` points.
static inline bool wk_path_begin(wk_path *path, const wk_allocator *allocator, uint32_t count) {
    static const wk_traits plain = {false,     false, false,        false, HUGE_VALF,
                                    HUGE_VALF, 1,     {1, 1, 1, 1}, 0,     NULL};
    path->count = 0;
    path->channels = WK_BASIC_CHANNELS;
    path->traits = plain;
    path->is_slice = false;
    return wk_path_fit(path, allocator, count);
}

/// Empties `to` and gives it the channels and traits of `from`, and room for `count` points.
bool wk_path_like(wk_path *to, const wk_path *from, const wk_allocator *allocator, uint32_t count);

/// Sets point i of `to` from a place on `from`, which may be the same path.
static inline void wk_path_sample(wk_path *to, uint32_t i, const wk_path *from, wk_place place) {
    const float *source = from->data + place.segment;
    float *target = to->data + i;
    for (uint32_t left = from->channels; left;
         left >>= 1, source += from->stride, target += to->stride) {
        if (left & 1) {
            *target = place.share < 1 ? wk_lerp(source[0], source[1], place.share) : source[1];
        }
    }
}

/// Sets the distances from the positions.
void wk_path_measure(wk_path *path);

/// Cuts the tail off where a rising channel passes `limit`.
void wk_path_clip(wk_path *path, wk_channel channel, float limit);

/// Where the distance is reached. At a point itself, the head of a piece takes the
/// segment after it and the tail the one before.
wk_place wk_path_locate(const wk_path *path, float distance, wk_end end);

bool wk_path_slice(wk_path *to, const wk_path *from, const wk_allocator *allocator, wk_place head,
                   wk_place tail);

/// Adds points at places that are in order.
bool wk_path_insert(wk_path *path, const wk_allocator *allocator, const wk_place *places,
                    uint32_t count);

/// Takes positions, and a blade's bases, through a transform.
void wk_path_transform(wk_path *path, const wake_transform *transform);

#endif

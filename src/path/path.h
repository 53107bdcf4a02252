// A path: the centre lines of one effect, as an array of floats (a channel) for each thing that is
// known about its points. It has one or more pieces, such as the branches of a bolt.
#ifndef WK_PATH_H
#define WK_PATH_H

#include "base/maths.h"
#include "base/memory.h"

typedef uint32_t wk_channel;

enum {
    WK_X,
    WK_Y,
    WK_Z,
    WK_DISTANCE, ///< from the head, running on from piece to piece
    WK_AGE,
    WK_WIDTH, ///< a factor on the style's
    WK_RED,   ///< likewise
    WK_GREEN,
    WK_BLUE,
    WK_ALPHA,
    WK_BASE,                ///< three channels: a blade's base. x, y and z are then its tip.
    WK_ALONG = WK_BASE + 3, ///< present only if no wk_source can give it
    WK_U,                   ///< likewise
    WK_LAID,                ///< likewise: the distance that pins a material's noise to the points
    WK_MOTION,              ///< three channels: how far it went in the last step, within its frame
    WK_SCRATCH = WK_MOTION + 3,  ///< the first scratch channel; each stage names its own
    WK_STARTS = WK_SCRATCH + 35, ///< integers: the first point of each piece, then the count
    WK_BREAKS,                   ///< bits: see wk_breaks_at
    WK_CHANNEL_COUNT
};

/// The scratch channels of a path of sprites.
enum {
    WK_SPRITE_TURN = WK_SCRATCH,            ///< cosine and sine
    WK_SPRITE_SIZE = WK_SPRITE_TURN + 2,    ///< width and height
    WK_SPRITE_ORIGIN = WK_SPRITE_SIZE + 2,  ///< x and y, from 0 to 1 across it
    WK_SPRITE_RECT = WK_SPRITE_ORIGIN + 2,  ///< as a wake_rect, within the style's
    WK_SPRITE_ATTITUDE = WK_SPRITE_RECT + 4 ///< a quaternion; not read if it faces the camera
};

/// The scratch channels of a path of particles.
enum {
    WK_PARTICLE_VELOCITY = WK_SCRATCH,
    WK_PARTICLE_BITS = WK_PARTICLE_VELOCITY + 3 ///< integers: see path/particle.h
};

#define WK_BIT(channel) ((uint64_t)1 << (channel))
#define WK_BITS3(channel) ((uint64_t)7 << (channel))
#define WK_POINT_FACTORS (WK_BIT(WK_BASE) - WK_BIT(WK_WIDTH)) ///< width and tint

/// Floats before and after each channel that whole vectors may read and overwrite.
#define WK_SLACK_BEFORE 16
#define WK_SLACK_AFTER 48

/// A mesh may move the end of a trembling blade by up to this share of the blade's length.
#define WK_JITTER_SHARE 0.02f

/// What the points of a path stand for.
typedef enum wk_primitive { WK_CENTER_LINE, WK_SWEPT_BLADE, WK_SPRITES } wk_primitive;

typedef enum wk_end { WK_HEAD, WK_TAIL } wk_end;

/// A value for each point that needs no channel of its own: channel * scale + offset.
typedef struct wk_source {
    wk_channel channel;
    float scale, offset;
} wk_source;

/// The properties of a whole path.
typedef struct wk_traits {
    bool closed;      ///< the last point repeats the first, and the path runs on through it
    bool has_history; ///< it has ages and recorded distances, and `travelled` pins it to the world
    bool displaced;   ///< points have moved since their distances were recorded
    bool jagged;      ///< its corners are much closer together than its glow is wide
    float lifetime;   ///< the age at which it is clipped
    float max_length;
    float width_scale;
    wake_rgba tint;
    wk_source
        along; ///< where the style's curves are read, once clamped: 0 at the head, 1 at the tail
    wake_vec3 side;   ///< where a tube's frame starts at the head; zero leaves it to the style
    uint32_t number;  ///< of the first point. Points keep their numbers as a trail moves on.
    double travelled; ///< by the head
    float laid;       ///< at the head, if it has no WK_LAID
    uint32_t noise_seed;
    const wake_particles_def *particles; ///< NULL unless its sprites are particles
    const wake_blade_def *blade;
    const wake_transform *frame; ///< that turns sprites, or NULL
    const wake_transform *back;  ///< takes the world to where its frame was a step ago, or NULL
    float whole_length;          ///< if not 0, only the start of the path was traced
} wk_traits;

typedef struct wk_path {
    float *data;
    size_t stride; ///< floats from one channel to the next
    wk_buffer buffer;
    uint32_t count, piece_count;
    uint64_t channels; ///< a bit for each that holds values
    wk_traits traits;
} wk_path;

static inline float *wk_channel_of(const wk_path *path, wk_channel channel) {
    return path->data + channel * path->stride;
}

static inline uint32_t *wk_integers_of(const wk_path *path, wk_channel channel) {
    return (uint32_t *)(void *)wk_channel_of(path, channel);
}

static inline bool wk_path_has(const wk_path *path, wk_channel channel) {
    return path->channels >> channel & 1;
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

static inline float wk_along_at(const wk_path *path, uint32_t i) {
    return wk_saturate(wk_channel_of(path, path->traits.along.channel)[i] *
                       path->traits.along.scale);
}

/// The points from `first` to `last`.
typedef struct wk_piece {
    uint32_t first, last;
} wk_piece;

static inline wk_piece wk_piece_at(const wk_path *path, uint32_t index) {
    const uint32_t *starts = wk_integers_of(path, WK_STARTS) + index;
    wk_piece piece = {starts[0], starts[1] - 1};
    return piece;
}

static inline float wk_piece_length(const wk_path *path, wk_piece piece) {
    const float *distance = wk_channel_of(path, WK_DISTANCE);
    return distance[piece.last] - distance[piece.first];
}

/// The first side vector of a tube or a cross, from a unit direction and a style's `up`.
static inline wake_vec3 wk_side_across(wake_vec3 direction, wake_vec3 up) {
    const wake_vec3 across = wk_cross(direction, wk_unit(up));
    return wk_length(across) > 1e-3f ? wk_unit(across) : wk_perpendicular(direction);
}

/// Makes a piece of the points added since the last one.
static inline void wk_path_end_piece(wk_path *path) {
    wk_integers_of(path, WK_STARTS)[++path->piece_count] = path->count;
}

/// For a path that wk_path_link has linked: bit k, up to 16, is set if no segment leads to
/// point i + k. The count has its bit too. Each word holds the bits of 16 points and of the next
/// 16, so that one load is enough.
static inline uint32_t wk_breaks_at(const wk_path *path, uint32_t i) {
    return wk_integers_of(path, WK_BREAKS)[i / 16] >> i % 16;
}

static inline bool wk_is_break(const wk_path *path, uint32_t i) {
    return wk_breaks_at(path, i) & 1;
}

/// Derives the breaks from the pieces, and gives the ends of a closed path their neighbours.
void wk_path_link(wk_path *path);

bool wk_path_grow(wk_path *path, const wk_allocator *allocator, uint64_t count);

/// Makes room for `count` points, and keeps what the path holds.
static inline bool wk_path_fit(wk_path *path, const wk_allocator *allocator, uint64_t count) {
    return count + WK_SLACK_BEFORE + WK_SLACK_AFTER < path->stride ||
           wk_path_grow(path, allocator, count);
}

/// Copies all that `from` holds. `to` must have the room.
void wk_path_copy(wk_path *to, const wk_path *from);

/// Removes pieces of one point and, if asked, each point that repeats the one before it.
void wk_path_compact(wk_path *path, bool repeats);

/// Cuts the tail off where a rising channel passes `limit`.
void wk_path_clip(wk_path *path, wk_channel channel, float limit);

#endif

// wakefx: trails, ribbons and line effects for any engine.
// SPDX-License-Identifier: MIT
//
// Each frame: move the emitters, step the world, build a mesh, draw it.
//
// Units. Times are seconds, widths are full widths, colours are sRGB in 0..1
// with straight alpha. Distances are the host's own; a world's space only picks
// defaults that suit pixels or metres.
//
// Errors. A call that fails changes nothing and returns a status or the null
// id. If it takes a world or a mesh that is not const, wake_world_error or
// wake_mesh_error then gives a sentence.
//
// Structs that begin with `size` may gain fields in later releases. Start an
// option struct from its defaults function. Before asking for a record, set its
// size: `wake_hit hit = {sizeof hit};`.
//
// Threads. Calls that take a const world may run at once. Any other call needs
// the world to itself. A mesh is used by one thread at a time.

#ifndef WAKEFX_H
#define WAKEFX_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define WAKE_VERSION_MAJOR 1
#define WAKE_VERSION_MINOR 1
#define WAKE_VERSION_PATCH 0

#ifndef WAKE_API
#if defined(_WIN32) && defined(WAKE_EXPORTS)
#define WAKE_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(WAKE_EXPORTS)
#define WAKE_API __attribute__((visibility("default")))
#else
#define WAKE_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Basics -----------------------------------------------------------------

/// Where a field allows it: let the library work the value out.
#define WAKE_AUTO (-1)
/// A lifetime that never ends. It is the floating-point infinity.
#define WAKE_INFINITE HUGE_VALF

/// Limits. Each is also a field's range or has its own message.
#define WAKE_MAX_COORDINATE 1e9f   ///< magnitude of any position or distance
#define WAKE_MAX_LIFETIME 3600.0f  ///< seconds, unless infinite
#define WAKE_MAX_POINTS 4194304    ///< in one trail, blade or line
#define WAKE_MAX_PIECES 100000     ///< dashes, or repeats of an atlas tile, in one path
#define WAKE_MAX_KEYS 8            ///< in a curve, a gradient, a ramp or a dash pattern
#define WAKE_MAX_VALUES 40         ///< numbers in a wake_value, which only a long ramp exceeds
#define WAKE_MAX_NUMBERS 48        ///< numbers in one field
#define WAKE_MAX_PARTICLES 1048576 ///< in one effect
#define WAKE_MAX_MATERIALS 65536   ///< styles with a material or an atlas, in one mesh
#define WAKE_MAX_CLOCKS 65535      ///< in a world; changing an effect's clock may add a hidden one
#define WAKE_MAX_PARAMETERS 32     ///< of a prefab
#define WAKE_MAX_NESTING 16        ///< of a node's parents, and of prefabs within prefabs
#define WAKE_MAX_PARTS 4000000     ///< copies of nodes and layers in one instance, nested ones too

/// Ids are plain values that fit in 53 bits. 0 is null, and an id goes stale
/// when what it names is destroyed.
typedef uint64_t wake_id;
typedef wake_id wake_effect;
typedef wake_id wake_style;
typedef wake_id wake_collider;
typedef wake_id wake_clock;
typedef wake_id wake_prefab;

/// 0 or 1, four bytes wide so that structs need no padding.
typedef int32_t wake_bool;

typedef struct wake_world wake_world;
typedef struct wake_mesh wake_mesh;
typedef struct wake_snapshot wake_snapshot;

typedef struct wake_vec2 {
    float x, y;
} wake_vec2;

typedef struct wake_vec3 {
    float x, y, z;
} wake_vec3;

typedef struct wake_quat {
    float x, y, z, w;
} wake_quat;

typedef struct wake_rgb {
    float r, g, b;
} wake_rgb;

typedef struct wake_rgba {
    float r, g, b, a;
} wake_rgba;

/// A part of a texture, in texture coordinates. The whole is {0, 0, 1, 1}.
typedef struct wake_rect {
    float x, y, width, height;
} wake_rect;

/// All zeros when it holds nothing.
typedef struct wake_box {
    wake_vec3 min, max;
} wake_box;

/// Takes a local point p to origin + p.x * x_axis + p.y * y_axis + p.z * z_axis.
typedef struct wake_transform {
    wake_vec3 x_axis, y_axis, z_axis, origin;
} wake_transform;

typedef enum wake_status {
    WAKE_OK,
    WAKE_ERROR_ID,       ///< a null or stale id
    WAKE_ERROR_KIND,     ///< the call does not apply to this kind of thing
    WAKE_ERROR_VALUE,    ///< a null pointer, NaN, or a value out of range
    WAKE_ERROR_NAME,     ///< no such field, word or preset
    WAKE_ERROR_MEMORY,   ///< the allocator refused
    WAKE_ERROR_LIMIT,    ///< past a stated limit
    WAKE_ERROR_OVERFLOW, ///< the caller's buffers are too small
    WAKE_ERROR_FILE,     ///< wakefx_scene: unreadable, unwritable or malformed
    WAKE_ERROR_GRAPHICS  ///< wakefx_gl: the driver refused
} wake_status;

typedef enum wake_kind {
    WAKE_TRAIL,
    WAKE_BLADE,
    WAKE_LINE,
    WAKE_BEAM,
    WAKE_LIGHTNING,
    WAKE_ROPE,
    WAKE_GHOSTS,
    WAKE_STYLE,
    WAKE_COLLIDER,
    WAKE_PARTICLES,
    WAKE_CLOCK,
    WAKE_PREFAB,
    WAKE_INSTANCE,
    WAKE_NOTHING = -1
} wake_kind;

/// The library's version, as "major.minor.patch".
WAKE_API const char *wake_version(void);

/// A few words for a status.
WAKE_API const char *wake_status_name(wake_status status);

/// "trail", "blade" ... as files spell them; NULL for anything else.
WAKE_API const char *wake_kind_name(wake_kind kind);

// ---- World ------------------------------------------------------------------

/// Pixels with y down, or metres with y up. It never flips a coordinate.
typedef enum wake_space { WAKE_2D, WAKE_3D } wake_space;

typedef enum wake_kernel {
    WAKE_KERNEL_BEST,
    WAKE_KERNEL_SCALAR,
    WAKE_KERNEL_SSE2,
    WAKE_KERNEL_AVX2,
    WAKE_KERNEL_AVX512,
    WAKE_KERNEL_NEON,
    WAKE_KERNEL_SIMD128 ///< WebAssembly's
} wake_kernel;

/// Returns `bytes` of memory, aligned as malloc's is, or NULL. Builds that run
/// on several threads may call it from any of them.
typedef void *wake_allocate_fn(void *user, size_t bytes);
typedef void wake_release_fn(void *user, void *memory, size_t bytes);

/// Must call task(context, i) once for each i below `count`, in any order and on
/// any threads, and return when all have finished.
typedef void wake_task_fn(void *context, int32_t index);
typedef void wake_parallel_for_fn(void *user, wake_task_fn *task, void *context, int32_t count);

typedef struct wake_world_def {
    uint32_t size;
    wake_kernel kernel;
    wake_allocate_fn *allocate; ///< with `release`; both NULL for malloc and free
    wake_release_fn *release;
    void *allocator_user;
    wake_parallel_for_fn *parallel_for; ///< spreads step and build; the bytes stay the same
    void *parallel_user;
    /// Worlds with different tags refuse each other's ids, except about once in 30 million.
    /// With equal tags, another world's id names whatever was made here in the same order.
    uint32_t tag;
    uint32_t unused;
} wake_world_def;

WAKE_API void wake_world_def_init(wake_world_def *def, uint32_t size);

static inline wake_world_def wake_world_defaults(void) {
    wake_world_def def;
    wake_world_def_init(&def, sizeof def);
    return def;
}

/// `def` may be NULL. Returns NULL if memory is refused, the def is malformed or
/// this processor lacks the kernel asked for.
WAKE_API wake_world *wake_world_create(wake_space space, const wake_world_def *def);

/// Frees the world and all in it. Its meshes and snapshots may be destroyed
/// before or after it.
WAKE_API void wake_world_destroy(wake_world *world);

/// Why the last failed call on this world failed; "" if none has.
WAKE_API const char *wake_world_error(const wake_world *world);

/// The status of that failure, for the calls that return an id or a pointer.
WAKE_API wake_status wake_world_error_status(const wake_world *world);

WAKE_API wake_space wake_world_space(const wake_world *world);
WAKE_API wake_kernel wake_world_kernel(const wake_world *world);

/// Seconds stepped so far, to the nearest tick of 10 microseconds.
WAKE_API double wake_world_time(const wake_world *world);

/// How many things of a kind are alive, retired ones included.
WAKE_API int32_t wake_world_count(const wake_world *world, wake_kind kind);

/// A hash of all that has been simulated, equal on every kernel and processor.
/// Peers compare it to find a desync. Styles and the host's handles are left out.
WAKE_API uint64_t wake_world_hash(wake_world *world);

/// Adds `offset` to every position in the world. No trail records it as a move.
WAKE_API wake_status wake_world_shift(wake_world *world, wake_vec3 offset);

/// Advances the clock by `dt` (0 to 1e9 seconds) and records where emitters are
/// at its end. A step of 0 records moves and ages nothing. If it runs out of memory,
/// instances may have played some of it, and a retry plays the rest.
WAKE_API wake_status wake_step(wake_world *world, double dt);

/// "scalar", "sse2", "avx2", "avx512", "neon", "simd128" or "best"; NULL for anything else.
WAKE_API const char *wake_kernel_name(wake_kernel kernel);
WAKE_API wake_bool wake_kernel_available(wake_kernel kernel);

// ---- Clocks -----------------------------------------------------------------
//
// A clock gives its effects a step of dt * scale. Times that the host passes to
// calls such as wake_add_samples and wake_query_sweep are still world times.

/// It starts at the world's time, with a scale of 1. Destroying it returns its
/// effects to the world's clock.
WAKE_API wake_clock wake_clock_create(wake_world *world);

/// From 0 to 1000. At 0 its effects take steps of 0: they follow moves, and nothing ages.
WAKE_API wake_status wake_clock_set_scale(wake_world *world, wake_clock clock, float scale);

/// Both are 0 for a bad id. A null clock means the world's.
WAKE_API float wake_clock_scale(const wake_world *world, wake_clock clock);
WAKE_API double wake_clock_time(const wake_world *world, wake_clock clock);

/// For loading a saved game: bolts, pulses and scrolling go to where they were at
/// that time. Recorded points keep their ages. A null clock is the world's.
WAKE_API wake_status wake_clock_set_time(wake_world *world, wake_clock clock, double seconds);

/// Puts an effect on a clock, with no jump in how it looks. A null clock is the
/// world's. An effect that has never been stepped also takes the clock's time.
WAKE_API wake_status wake_set_clock(wake_world *world, wake_effect effect, wake_clock clock);

/// An effect's clock. It is null if the effect keeps the world's time, or the id is bad.
WAKE_API wake_clock wake_clock_of(const wake_world *world, wake_effect effect);

// ---- Styles -----------------------------------------------------------------

typedef enum wake_curve_by { WAKE_BY_AGE, WAKE_BY_LENGTH, WAKE_BY_SPEED } wake_curve_by;
typedef enum wake_orientation { WAKE_FACE_CAMERA, WAKE_FACE_FIXED } wake_orientation;
typedef enum wake_width_unit { WAKE_WIDTH_WORLD, WAKE_WIDTH_PIXELS } wake_width_unit;
typedef enum wake_shape { WAKE_SHAPE_FLAT, WAKE_SHAPE_CROSS, WAKE_SHAPE_TUBE } wake_shape;
typedef enum wake_cap { WAKE_CAP_BUTT, WAKE_CAP_SQUARE, WAKE_CAP_ROUND } wake_cap;
typedef enum wake_profile { WAKE_PROFILE_FLAT, WAKE_PROFILE_SINE, WAKE_PROFILE_NEON } wake_profile;

typedef enum wake_join {
    WAKE_JOIN_SMOOTH,
    WAKE_JOIN_MITER,
    WAKE_JOIN_BEVEL,
    WAKE_JOIN_ROUND
} wake_join;

typedef enum wake_texture_mode {
    WAKE_TEXTURE_STRETCH,    ///< once, u = 0 at the head
    WAKE_TEXTURE_TILE,       ///< every tile_length from the head
    WAKE_TEXTURE_STATIC,     ///< tiled and pinned to the world
    WAKE_TEXTURE_PER_SEGMENT ///< once between each two points
} wake_texture_mode;

typedef enum wake_blend {
    WAKE_BLEND_ALPHA,
    WAKE_BLEND_ADDITIVE,
    WAKE_BLEND_PREMULTIPLIED ///< the texture's colour is already multiplied by its alpha
} wake_blend;

/// Textures that the library generates. See wake_builtin_pixels.
typedef enum wake_builtin {
    WAKE_BUILTIN_NONE,
    WAKE_BUILTIN_FIRE,
    WAKE_BUILTIN_ICE,
    WAKE_BUILTIN_ELECTRIC,
    WAKE_BUILTIN_SOFT,
    WAKE_BUILTIN_SMOKE,
    WAKE_BUILTIN_BEAM,
    WAKE_BUILTIN_ROPE,
    WAKE_BUILTIN_CHAIN,
    WAKE_BUILTIN_TREAD,
    WAKE_BUILTIN_RUNNER, ///< a running figure: a stand-in sprite for ghosts
    WAKE_BUILTIN_DOT,    ///< this and the next three are sprites for particles
    WAKE_BUILTIN_GLOW,
    WAKE_BUILTIN_STAR,
    WAKE_BUILTIN_RING
} wake_builtin;

/// Noise for materials that the library generates. See wake_noise_pixels.
typedef enum wake_noise {
    WAKE_NOISE_NONE,
    WAKE_NOISE_SMOOTH, ///< clean streaks, haze
    WAKE_NOISE_CLOUDS, ///< fire, energy
    WAKE_NOISE_PUFFS   ///< smoke
} wake_noise;

/// `at` runs from 0 at the head to 1 at the tail. Keys are in rising order.
typedef struct wake_curve_key {
    float at, value;
} wake_curve_key;

typedef struct wake_gradient_key {
    float at;
    wake_rgba color;
} wake_gradient_key;

/// `at` is a density. Keys are in rising order, and two at one place make a hard band.
typedef struct wake_ramp_key {
    float at;
    wake_rgba color;
    float intensity; ///< HDR multiplier
} wake_ramp_key;

/// How an effect looks. Any number of effects may share one style, and an edit
/// restyles what is already on screen. docs/fields.md has ranges and defaults.
typedef struct wake_style_def {
    uint32_t size;
    int32_t layer;     ///< lower layers are drawn first
    uint64_t texture;  ///< the host's handle, or 0; it wins over builtin_texture
    uint64_t material; ///< the host's tag, handed back in each draw
    wake_builtin builtin_texture;

    float width_head, width_tail; ///< for a blade, factors on its length
    float alpha_head, alpha_tail;
    wake_rgb color_head;
    wake_rgb color_tail; ///< a channel left at WAKE_AUTO follows color_head
    int32_t width_curve_count;
    wake_curve_key width_curve[WAKE_MAX_KEYS];
    int32_t gradient_count;
    wake_gradient_key gradient[WAKE_MAX_KEYS];
    wake_curve_by curve_by;
    float speed_head, speed_tail; ///< the speeds that WAKE_BY_SPEED maps to head and tail

    wake_orientation orientation;
    wake_vec3 up; ///< the surface's normal, for WAKE_FACE_FIXED
    wake_width_unit width_unit;
    wake_shape shape;
    int32_t sides; ///< of a tube
    wake_join join;
    float miter_limit; ///< in half-widths from the path
    wake_cap cap;
    int32_t dash_count;        ///< 0 for a solid stroke
    float dash[WAKE_MAX_KEYS]; ///< lengths of dash, gap, dash, gap ...
    float dash_offset;         ///< how far into the pattern the stroke begins
    float dash_speed;          ///< at which the dashes travel along the stroke
    float smoothing;           ///< how far the drawn curve may stray from the spline; 0 is off
    float feather;             ///< width of a fade across each edge, in the width's unit

    wake_rect texture_rect;
    wake_texture_mode texture_mode;
    float tile_length;   ///< WAKE_AUTO: the texture's width in 2D, 1 in 3D
    float texture_width; ///< pixels across the host's texture, for WAKE_AUTO tiles
    float scroll;        ///< u gained a second

    wake_blend blend;
    wake_bool blend_once; ///< never blend twice where the stroke overlaps itself
    wake_profile profile;
    float intensity; ///< HDR multiplier
    float core;      ///< tightness of the neon core

    float glow_width;    ///< a wider pass beneath, as a multiple of the width; 0 is off
    wake_rgb glow_color; ///< a channel left at WAKE_AUTO follows the stroke's colour
    float glow_alpha;
    float glow_softness; ///< the share of the glow's half-width that fades out

    int32_t priority;      ///< past a view's vertex_budget, the lowest is dropped first
    wake_bool depth_write; ///< where it is opaque, it hides what is behind it

    // The material. A pixel's density is the stroke's shape, minus noise, minus erosion.
    // It decides whether the pixel is drawn, and picks its colour from the ramp.
    uint64_t noise_texture; ///< the host's handle, or 0; it wins over builtin_noise
    wake_noise builtin_noise;
    wake_vec2 noise_size;         ///< of one tile: units along, and stroke widths across
    wake_vec2 noise_scroll;       ///< tiles a second; 0 is pinned to the world
    wake_bool noise_grow;         ///< keep features round as the stroke widens
    float noise_head, noise_tail; ///< how much density the noise removes
    float detail, warp; ///< the weight of a finer noise, and how much the noise is distorted
    float edge_fade;    ///< the share of the half-width over which the density rises
    float peak;         ///< where it is densest, from -1 at v_min to 1 at v_max
    float head_round;   ///< half-widths over which the density rounds off at the head
    float erode_head, erode_tail, erode_power; ///< density removed at birth and at death
    float soft_head, soft_tail;                ///< density over which the edge fades in
    int32_t ramp_count;
    wake_ramp_key ramp[WAKE_MAX_KEYS];
    float additive;   ///< 0 covers the background, 1 adds to it; WAKE_AUTO follows `blend`
    float lit, bump;  ///< how much the sun shades it, and how much the noise tilts its normal
    float refract;    ///< half-widths by which the background is displaced
    float depth_fade; ///< distance over which it fades into the scene behind it
    float near_fade;  ///< distance from the eye at which it starts to fade
    uint32_t unused;
} wake_style_def;

/// Writes the style that an effect of this kind has by default.
WAKE_API wake_status wake_style_def_init(const wake_world *world, wake_kind kind,
                                         wake_style_def *def, uint32_t size);

static inline wake_style_def wake_style_defaults(const wake_world *world, wake_kind kind) {
    wake_style_def def;
    wake_style_def_init(world, kind, &def, sizeof def);
    return def;
}

WAKE_API wake_style wake_style_create(wake_world *world, const wake_style_def *def);

/// These two take a style, or an effect to reach the style that it uses. An
/// effect made with no style gets one of its own when first edited.
WAKE_API wake_status wake_style_get(wake_world *world, wake_id id, wake_style_def *def);
WAKE_API wake_status wake_style_set(wake_world *world, wake_id id, const wake_style_def *def);

/// Gives an effect another style; a null one is the kind's default.
WAKE_API wake_status wake_style_attach(wake_world *world, wake_effect effect, wake_style style);

/// The style that an effect uses, to share with others; null for the kind's
/// default and for a bad id.
WAKE_API wake_style wake_style_of(const wake_world *world, wake_effect effect);

/// Draws a style's colours, profile and material into width x height RGBA8 pixels
/// (sRGB, straight alpha, u along a row), for renderers without the wakefx shader.
/// Use the result as the texture of a plain white style. `id` as wake_style_get.
WAKE_API wake_status wake_style_bake(wake_world *world, wake_id id, int32_t width, int32_t height,
                                     uint8_t *pixels);

/// "fire", "ice" ...; NULL for WAKE_BUILTIN_NONE and past the last.
WAKE_API const char *wake_builtin_name(wake_builtin texture);
WAKE_API wake_status wake_builtin_size(wake_builtin texture, int32_t *width, int32_t *height);

/// Generates a texture: RGBA8, sRGB, straight alpha, the row of v = 0 first.
/// `bytes` is the room at `pixels`, at least width * height * 4.
WAKE_API wake_status wake_builtin_pixels(wake_builtin texture, uint8_t *pixels, size_t bytes);

#define WAKE_NOISE_SIZE 256 ///< pixels along each side of a built-in noise

/// Multiplies sRGB RGBA8 pixels by their alpha, in linear light and in place. Filtered
/// as an sRGB texture, they then have no dark fringe.
WAKE_API wake_status wake_premultiply_pixels(uint8_t *pixels, size_t bytes);

/// Generates a noise as RGBA8: its value, its slopes along x and y, and a second
/// noise for warping. It is linear data, to be mipmapped and to repeat both ways.
WAKE_API wake_status wake_noise_pixels(wake_noise noise, uint8_t *pixels, size_t bytes);

/// Turns a grey RGBA8 picture that tiles into such a noise, in place.
WAKE_API wake_status wake_noise_from_picture(int32_t width, int32_t height, uint8_t *pixels);

// ---- Every effect -----------------------------------------------------------
//
// Each kind has wake_KIND_defaults, _create, _get and _set. Any field may change at any time.
// A NULL def creates the default effect. A null style is the kind's default at
// creation, and in _set keeps the style that the effect has.

/// Writes the default def of an effect kind or of WAKE_COLLIDER.
WAKE_API wake_status wake_def_init(const wake_world *world, wake_kind kind, void *def,
                                   uint32_t size);

/// Creates a default effect or collider, to be shaped by presets and named fields.
WAKE_API wake_id wake_create(wake_world *world, wake_kind kind);

/// Creates a fresh effect with the def of another, and the same clock and shared style.
/// A line's points are copied; recorded history is not.
WAKE_API wake_effect wake_clone(wake_world *world, wake_effect effect);

/// Removes anything at once. Effects that use a destroyed style keep their look.
WAKE_API wake_status wake_destroy(wake_world *world, wake_id id);

/// Lets an effect outlive its owner: it stops emitting, fades and frees itself.
/// A move since the last step still counts. Lines, beams, lightning and ropes fade
/// over their `fade_out`, or go at once. A trail with an infinite lifetime shortens
/// to nothing if it has a max_length. With none it stays, so destroy it instead.
WAKE_API wake_status wake_retire(wake_world *world, wake_effect effect);

/// What an id names; WAKE_NOTHING if it is null or stale.
WAKE_API wake_kind wake_kind_of(const wake_world *world, wake_id id);

/// Says where a thing will be at the end of the next step: a trail's emitter, a
/// blade's base, a line's offset, the sprite of ghosts, an emitter of particles, a
/// collider, or the start of a beam, bolt or rope.
WAKE_API wake_status wake_move(wake_world *world, wake_id id, float x, float y, float z);

/// As wake_move, for the other end: a blade's tip, or the `to` of a beam, bolt or rope.
/// On an instance, it moves the end of each such layer whose `to` is not a node.
/// A beam uses `to` only if it has no direction. Once placed, a rope uses it only with pin_end.
WAKE_API wake_status wake_move_end(wake_world *world, wake_effect effect, float x, float y,
                                   float z);

/// wake_move for many things, from arrays. Strides are in bytes, 0 meaning tightly packed. A
/// position is two floats in a 2D world and three in a 3D one. A bad row is
/// skipped, the rest still move, and the first failure is returned.
WAKE_API wake_status wake_move_many(wake_world *world, const wake_id *ids, size_t id_stride,
                                    const float *positions, size_t position_stride, size_t count);

/// Sets an effect's `emitting` field.
WAKE_API wake_status wake_emit(wake_world *world, wake_effect effect, wake_bool emitting);

/// Says that the emitter teleports. A trail or blade ends its strip, and the
/// next position starts a new one; ghosts and particles are not placed along the
/// jump; a rope is carried along with its start; a collider sweeps no rope aside on
/// its way. Others have no history to break.
WAKE_API wake_status wake_cut(wake_world *world, wake_effect effect);

/// Forgets what is recorded or simulated: samples, ghosts, particles, a line's
/// points, a rope's motion, pins and cuts. An instance starts again, and keeps its lines.
WAKE_API wake_status wake_clear(wake_world *world, wake_effect effect);

/// Lays a trail, blade, line or ghosts in a moving frame, such as a camera or a
/// train: its positions are then in the frame's coordinates, and all of it moves
/// with the frame. Call it whenever the frame moves. NULL returns to world space.
WAKE_API wake_status wake_set_frame(wake_world *world, wake_effect effect,
                                    const wake_transform *frame);

/// Enters, leaves or changes a frame, with all that is there staying where it is in
/// the world. The frame must have volume: in 2D, give it a z axis too.
WAKE_API wake_status wake_change_frame(wake_world *world, wake_effect effect,
                                       const wake_transform *frame);

// ---- Trails and blades ------------------------------------------------------

/// A strip along an emitter's recent positions.
typedef struct wake_trail_def {
    uint32_t size;
    wake_bool emitting; ///< off leaves a gap
    wake_style style;
    wake_rgba tint;
    float width_scale;
    float lifetime;         ///< or WAKE_INFINITE
    float min_distance;     ///< between stored points
    float min_interval;     ///< between stored points
    int32_t max_points;     ///< with the head and the clipped tail; WAKE_AUTO is always enough
    float max_length;       ///< 0 is off
    float jump_distance;    ///< a longer move cuts the strip; 0 is off
    wake_vec3 drift;        ///< velocity of points
    wake_vec3 gravity;      ///< acceleration of points
    float inherit_velocity; ///< the share of the emitter's velocity that points keep
    float turbulence;       ///< speed at which points wander; less in a wide trail
    float point_width;      ///< width factor given to points laid from now on
    wake_rgba point_tint;   ///< tint given to points laid from now on
    uint32_t noise_seed;    ///< 0 to 65535: where in its material's noise it starts
    wake_vec3 wind;         ///< as `drift`, but a change acts only from now on
} wake_trail_def;

typedef enum wake_taper { WAKE_TAPER_BASE, WAKE_TAPER_MIDDLE, WAKE_TAPER_TIP } wake_taper;

/// The surface swept by a segment. Up to point_tint, its fields are those of a trail.
typedef struct wake_blade_def {
    uint32_t size;
    wake_bool emitting;
    wake_style style;
    wake_rgba tint;
    float width_scale;
    float lifetime;
    float min_distance; ///< at whichever end moved more
    float min_interval;
    int32_t max_points;
    float max_length;
    float jump_distance;
    wake_vec3 drift;
    wake_vec3 gravity;
    float inherit_velocity;
    float turbulence;
    float point_width;
    wake_rgba point_tint;
    wake_vec3 base, tip;             ///< the local segment that wake_blade_place transforms
    wake_rgba base_color, tip_color; ///< multiplied into each edge; v is 0 at the base
    wake_taper taper;                ///< where a narrowing blade shrinks toward
    float sample_rate;               ///< samples a second, whatever the frame rate; 0 is off
    uint32_t noise_seed;
    wake_vec3 wind;
} wake_blade_def;

/// A position with its own time, on the clock of wake_world_time.
typedef struct wake_sample {
    double time;
    wake_vec3 position; ///< for a blade, its base
    wake_vec3 tip;      ///< blades only
} wake_sample;

static inline wake_trail_def wake_trail_defaults(const wake_world *world) {
    wake_trail_def def;
    wake_def_init(world, WAKE_TRAIL, &def, sizeof def);
    return def;
}

WAKE_API wake_effect wake_trail_create(wake_world *world, const wake_trail_def *def);
WAKE_API wake_status wake_trail_get(wake_world *world, wake_effect trail, wake_trail_def *def);
WAKE_API wake_status wake_trail_set(wake_world *world, wake_effect trail,
                                    const wake_trail_def *def);

static inline wake_blade_def wake_blade_defaults(const wake_world *world) {
    wake_blade_def def;
    wake_def_init(world, WAKE_BLADE, &def, sizeof def);
    return def;
}

WAKE_API wake_effect wake_blade_create(wake_world *world, const wake_blade_def *def);
WAKE_API wake_status wake_blade_get(wake_world *world, wake_effect blade, wake_blade_def *def);
WAKE_API wake_status wake_blade_set(wake_world *world, wake_effect blade,
                                    const wake_blade_def *def);

/// Moves both ends of a blade to its local segment under `transform`.
WAKE_API wake_status wake_blade_place(wake_world *world, wake_effect blade,
                                      const wake_transform *transform);

/// Records samples on a trail or blade at once, oldest first; min_interval does
/// not apply. Times may be negative, or up to an hour ahead of the clock (drawn
/// as new until it gets there), but not before the newest stored point. The
/// last becomes the emitter's position, in place of any move since the last step.
WAKE_API wake_status wake_add_samples(wake_world *world, wake_effect effect,
                                      const wake_sample *samples, int32_t count);

// ---- Lines ------------------------------------------------------------------

typedef struct wake_line_def {
    uint32_t size;
    wake_bool emitting; ///< off hides it
    wake_style style;
    wake_rgba tint;
    float width_scale;
    wake_vec3 offset; ///< added to every point
    wake_bool closed;
    uint32_t unused;
    uint32_t noise_seed;
    float fade_out; ///< seconds that it takes to go, once retired
} wake_line_def;

/// Points for a line. The arrays are copied, and each holds `count` items.
typedef struct wake_points {
    uint32_t size;
    int32_t count;
    const wake_vec3 *positions;
    const float *widths;     ///< factors on the style's width, or NULL
    const wake_rgba *colors; ///< multiplied into the style's colour, or NULL
} wake_points;

WAKE_API void wake_points_init(wake_points *points, uint32_t size);

static inline wake_points wake_points_of(const wake_vec3 *positions, int32_t count) {
    wake_points points;
    wake_points_init(&points, sizeof points);
    points.positions = positions;
    points.count = count;
    return points;
}

static inline wake_line_def wake_line_defaults(const wake_world *world) {
    wake_line_def def;
    wake_def_init(world, WAKE_LINE, &def, sizeof def);
    return def;
}

WAKE_API wake_effect wake_line_create(wake_world *world, const wake_line_def *def);
WAKE_API wake_status wake_line_get(wake_world *world, wake_effect line, wake_line_def *def);
WAKE_API wake_status wake_line_set(wake_world *world, wake_effect line, const wake_line_def *def);
WAKE_API wake_status wake_line_set_points(wake_world *world, wake_effect line,
                                          const wake_points *points);

// ---- Colliders and rays -----------------------------------------------------

typedef enum wake_collider_shape {
    WAKE_COLLIDER_PLANE,
    WAKE_COLLIDER_SPHERE,
    WAKE_COLLIDER_CAPSULE,
    WAKE_COLLIDER_BOX
} wake_collider_shape;

/// A solid that stops beams and holds ropes out, for hosts without physics.
typedef struct wake_collider_def {
    uint32_t size;
    wake_collider_shape shape;
    uint64_t tag; ///< the host's own, handed back in hits
    wake_vec3 position;
    wake_quat rotation;
    wake_vec3 normal;       ///< plane: points out of the solid side
    float radius;           ///< sphere and capsule
    wake_vec3 half_axis;    ///< capsule: from its centre to the centre of one end
    wake_vec3 half_extents; ///< box
    uint32_t category;      ///< bits, met by an effect's collide_with
    wake_bool reflects;     ///< off: a beam ends here even with bounces left
    float friction;         ///< for ropes
} wake_collider_def;

typedef struct wake_ray {
    uint32_t size;
    uint32_t collide_with;
    wake_effect effect; ///< who is asking
    wake_vec3 origin;
    wake_vec3 direction; ///< unit length
    float length;
    float radius; ///< of a rope; 0 for a beam. A host may ignore it.
} wake_ray;

typedef struct wake_hit {
    uint32_t size;
    float distance;         ///< along the ray, or along the whole beam
    wake_collider collider; ///< null for a hit from the host's callback
    uint64_t tag;
    wake_vec3 point;
    wake_vec3 normal;
    wake_bool reflects;
    float friction;
} wake_hit;

/// Returns 1 on a hit, having set hit->distance and hit->normal, and if it
/// likes tag, reflects and friction. It runs on the thread that steps or edits
/// the world, and must not call into that world.
typedef wake_bool wake_ray_cast_fn(void *user, const wake_ray *ray, wake_hit *hit);

/// Lets beams and ropes meet the host's own physics, as well as colliders. A beam
/// that has been stepped then casts once a step, however often it is edited.
WAKE_API wake_status wake_world_set_ray_cast(wake_world *world, wake_ray_cast_fn *cast, void *user);

static inline wake_collider_def wake_collider_defaults(const wake_world *world) {
    wake_collider_def def;
    wake_def_init(world, WAKE_COLLIDER, &def, sizeof def);
    return def;
}

WAKE_API wake_collider wake_collider_create(wake_world *world, const wake_collider_def *def);
WAKE_API wake_status wake_collider_get(wake_world *world, wake_collider collider,
                                       wake_collider_def *def);
WAKE_API wake_status wake_collider_set(wake_world *world, wake_collider collider,
                                       const wake_collider_def *def);

// ---- Beams ------------------------------------------------------------------

/// A straight beam that stops at the first hit, or reflects from it.
typedef struct wake_beam_def {
    uint32_t size;
    wake_bool emitting;
    wake_style style;
    wake_rgba tint;
    float width_scale;
    wake_vec3 from, to;
    wake_vec3 direction; ///< if not zero, it is followed in place of `to`
    float max_length;    ///< of a beam that follows a direction or has bounced
    int32_t bounces;
    uint32_t collide_with; ///< collider categories; 0 passes through everything
    float pulse;           ///< the width is times 1 + pulse * sin(pulse_rate * t)
    float pulse_rate;      ///< radians a second
    float start_offset;    ///< how far past `from` it begins, to clear its owner's own collider
    uint32_t noise_seed;
    float fade_out;
} wake_beam_def;

static inline wake_beam_def wake_beam_defaults(const wake_world *world) {
    wake_beam_def def;
    wake_def_init(world, WAKE_BEAM, &def, sizeof def);
    return def;
}

WAKE_API wake_effect wake_beam_create(wake_world *world, const wake_beam_def *def);
WAKE_API wake_status wake_beam_get(wake_world *world, wake_effect beam, wake_beam_def *def);
WAKE_API wake_status wake_beam_set(wake_world *world, wake_effect beam, const wake_beam_def *def);

/// How many things the beam hit in the last step; 0 for a bad id.
WAKE_API int32_t wake_beam_hit_count(const wake_world *world, wake_effect beam);

/// One of those hits, counted from the start of the beam.
WAKE_API wake_status wake_beam_get_hit(wake_world *world, wake_effect beam, int32_t index,
                                       wake_hit *hit);

// ---- Lightning --------------------------------------------------------------

typedef enum wake_jitter_unit { WAKE_JITTER_LENGTH, WAKE_JITTER_WORLD } wake_jitter_unit;

/// A branching bolt, whose shape depends on the seed and its clock's time alone.
typedef struct wake_lightning_def {
    uint32_t size;
    wake_bool emitting;
    wake_style style;
    wake_rgba tint;
    float width_scale;
    wake_vec3 from, to;
    uint32_t seed;
    int32_t subdivisions; ///< the trunk has 2^subdivisions + 1 points
    float jitter;         ///< the first midpoint's greatest stray; it halves each level
    wake_jitter_unit jitter_unit;
    float branch_chance; ///< at each midpoint
    int32_t branch_depth;
    float branch_scale; ///< length, width and opacity of a branch against its parent
    float interval;     ///< between strikes; 0 holds one shape
    wake_bool morph;    ///< blend from one strike to the next
    uint32_t noise_seed;
    float fade_out;
} wake_lightning_def;

static inline wake_lightning_def wake_lightning_defaults(const wake_world *world) {
    wake_lightning_def def;
    wake_def_init(world, WAKE_LIGHTNING, &def, sizeof def);
    return def;
}

WAKE_API wake_effect wake_lightning_create(wake_world *world, const wake_lightning_def *def);
WAKE_API wake_status wake_lightning_get(wake_world *world, wake_effect bolt,
                                        wake_lightning_def *def);
WAKE_API wake_status wake_lightning_set(wake_world *world, wake_effect bolt,
                                        const wake_lightning_def *def);

// ---- Ropes ------------------------------------------------------------------

/// A simulated rope of segments + 1 nodes. It is laid from `from` to `to` when
/// time first passes, sagging if it is longer than the gap.
typedef struct wake_rope_def {
    uint32_t size;
    wake_bool emitting; ///< off hides it, from queries too, while it goes on swinging
    wake_style style;
    wake_rgba tint;
    float width_scale;
    wake_vec3 from, to; ///< where the ends are held while pinned
    wake_bool pin_start, pin_end;
    float length;     ///< change it to reel in or out; WAKE_AUTO: the gap when first laid
    float reel_speed; ///< the fastest that the rope follows a new length; 0 is at once
    wake_vec3 gravity;
    float damping;         ///< the rate at which speed decays, a second
    int32_t quality;       ///< substeps a second
    float mass;            ///< of the whole rope
    float end_mass;        ///< a load on the last node
    uint32_t collide_with; ///< collider categories; 0 passes through everything
    float radius;          ///< kept from colliders; WAKE_AUTO: half the style's world width
    int32_t segments;
    uint32_t unused;
    uint32_t noise_seed;
    float fade_out;
    wake_vec3 wind; ///< the velocity that `damping` draws the nodes toward
    uint32_t unused2;
} wake_rope_def;

typedef struct wake_rope_node {
    uint32_t size;
    wake_bool pinned;
    wake_vec3 position; ///< as drawn
    wake_vec3 velocity;
    wake_bool severed; ///< no segment leads to the next node
    float rest_length; ///< of each of the rope's segments, as far as it has reeled
} wake_rope_node;

/// The point that a rope's last node swings from: the nearest pin, or the last corner
/// that the rope bends round.
typedef struct wake_tether {
    uint32_t size;
    wake_bool holds; ///< 0 if no pin is joined to the last node
    wake_vec3 anchor;
    float reach; ///< the length of rope from there
} wake_tether;

/// As a node's number: the last one.
#define WAKE_ROPE_END (-1)

static inline wake_rope_def wake_rope_defaults(const wake_world *world) {
    wake_rope_def def;
    wake_def_init(world, WAKE_ROPE, &def, sizeof def);
    return def;
}

WAKE_API wake_effect wake_rope_create(wake_world *world, const wake_rope_def *def);
WAKE_API wake_status wake_rope_get(wake_world *world, wake_effect rope, wake_rope_def *def);
WAKE_API wake_status wake_rope_set(wake_world *world, wake_effect rope, const wake_rope_def *def);

/// Holds a node at `position` from the end of the next step. Call again to move it.
WAKE_API wake_status wake_rope_pin(wake_world *world, wake_effect rope, int32_t node,
                                   wake_vec3 position);
WAKE_API wake_status wake_rope_release(wake_world *world, wake_effect rope, int32_t node);

/// Removes the segment between a node and the next, leaving two ropes in one effect.
WAKE_API wake_status wake_rope_sever(wake_world *world, wake_effect rope, int32_t node);

/// Gives a free node an impulse: mass times change of velocity.
WAKE_API wake_status wake_rope_push(wake_world *world, wake_effect rope, int32_t node,
                                    wake_vec3 impulse);
WAKE_API wake_status wake_rope_get_node(wake_world *world, wake_effect rope, int32_t node,
                                        wake_rope_node *out);

/// For loading a saved game: gives a node what wake_rope_get_node gave. A
/// `rest_length` of 0 leaves the rope's length as it is.
WAKE_API wake_status wake_rope_set_node(wake_world *world, wake_effect rope, int32_t node,
                                        const wake_rope_node *state);

/// The force with which the rope pulled on its last node during the last step, or
/// over about 1/60 s if steps are shorter.
WAKE_API wake_status wake_rope_get_tension(wake_world *world, wake_effect rope, float *tension);

/// For a body that the host's physics owns. Pin the last node to the body, and give
/// the body a joint that keeps it within `reach` of `anchor`.
WAKE_API wake_status wake_rope_get_tether(wake_world *world, wake_effect rope, wake_tether *tether);

/// In place of that joint: the force that keeps the body within reach over a step of
/// `dt`. `velocity` must already hold the step's other forces, gravity included.
WAKE_API wake_status wake_rope_pull(wake_world *world, wake_effect rope, wake_vec3 position,
                                    wake_vec3 velocity, float mass, float dt, wake_vec3 *force);

// ---- Ghosts -----------------------------------------------------------------

/// Fading copies of a sprite. The fields from `rotation` on are the sprite's
/// present pose, which each ghost captures along with its position.
typedef struct wake_ghosts_def {
    uint32_t size;
    wake_bool emitting;
    wake_style style;
    wake_rgba tint;
    float interval;
    float lifetime;
    int32_t capacity;
    wake_bool quads; ///< off: keep them out of meshes, and draw the records yourself
    wake_vec2 sprite_size;
    float rotation;     ///< radians, in the sprite's plane
    wake_quat attitude; ///< in 3D, for models and for WAKE_FACE_FIXED sprites
    wake_vec2 scale;
    wake_vec2 origin;      ///< the point of the sprite at its position; {0.5, 0.5} is the middle
    wake_rect sprite_rect; ///< the animation frame, within the style's texture_rect
    wake_bool flip_x, flip_y;
    uint32_t payload;  ///< the host's own, such as the index of a pose
    float width_scale; ///< multiplied into the size of every ghost, old ones too
    uint32_t noise_seed;
} wake_ghosts_def;

typedef struct wake_ghost {
    uint32_t size;
    float age;
    wake_rgba color; ///< style, tint and fade together
    wake_vec3 position;
    float rotation;
    wake_quat attitude;
    wake_vec2 scale;
    wake_vec2 origin;
    wake_rect sprite_rect;
    wake_bool flip_x, flip_y;
    uint32_t payload;
} wake_ghost;

static inline wake_ghosts_def wake_ghosts_defaults(const wake_world *world) {
    wake_ghosts_def def;
    wake_def_init(world, WAKE_GHOSTS, &def, sizeof def);
    return def;
}

WAKE_API wake_effect wake_ghosts_create(wake_world *world, const wake_ghosts_def *def);
WAKE_API wake_status wake_ghosts_get(wake_world *world, wake_effect ghosts, wake_ghosts_def *def);
WAKE_API wake_status wake_ghosts_set(wake_world *world, wake_effect ghosts,
                                     const wake_ghosts_def *def);

/// How many ghosts are showing; 0 for a bad id.
WAKE_API int32_t wake_ghosts_count(const wake_world *world, wake_effect ghosts);

/// One of them, oldest first.
WAKE_API wake_status wake_ghosts_get_ghost(wake_world *world, wake_effect ghosts, int32_t index,
                                           wake_ghost *ghost);

// ---- Particles --------------------------------------------------------------

typedef enum wake_particle_source {
    WAKE_SOURCE_OWNER, ///< the point given to wake_move
    WAKE_SOURCE_PATH,  ///< anywhere on the effect given to wake_particles_set_source
    WAKE_SOURCE_HITS   ///< each hit of the beam given to it, bounces too
} wake_particle_source;

/// Sprites that are born at exact times, and then fly free of their emitter. At an
/// age t, one is at p + v * (1 - exp(-drag * t)) / drag + gravity * t^2 / 2. The
/// style's width, colour, curve and gradient run over its life.
typedef struct wake_particles_def {
    uint32_t size;
    wake_bool emitting;
    wake_style style;
    wake_rgba tint;
    float width_scale;
    uint32_t noise_seed;
    float rate;         ///< births a second
    float per_distance; ///< births for each unit that the emitter moves
    int32_t burst;      ///< births when `emitting` turns on, or a hit begins
    wake_particle_source source;
    float radius;        ///< of the ball in which they are born
    wake_vec3 direction; ///< of the cone's axis; zero is the hit's normal, or else +x
    float spread;        ///< degrees from that axis
    float speed;         ///< if negative, they start at `radius` and fly inward
    float lifetime;      ///< or WAKE_INFINITE
    wake_vec3 gravity;
    float inherit_velocity;
    float drag;
    float random;  ///< life, speed, size and brightness are reduced by up to this share
    float stretch; ///< seconds of its velocity that are added to a particle's length
    float aspect;  ///< length over width
    float rotation, rotation_spread; ///< degrees: for all, and at random either way
    wake_bool attached;              ///< they move with their source
    wake_vec2 flipbook;              ///< columns and rows of frames in the style's texture_rect
    float flipbook_rate;             ///< frames a second; 0 plays them once over a life
    wake_bool flipbook_random;       ///< each starts at a frame of its own
    int32_t capacity;                ///< past it the oldest is removed; WAKE_AUTO grows as needed
    uint32_t seed;
    wake_vec3 wind; ///< carries them all; a change acts only from now on
    uint32_t unused;
} wake_particles_def;

typedef struct wake_particle {
    uint32_t size;
    float age, lifetime;
    wake_vec3 position;
    wake_vec3 velocity; ///< of its own flight, without the wind or an attached source's motion
} wake_particle;

static inline wake_particles_def wake_particles_defaults(const wake_world *world) {
    wake_particles_def def;
    wake_def_init(world, WAKE_PARTICLES, &def, sizeof def);
    return def;
}

WAKE_API wake_effect wake_particles_create(wake_world *world, const wake_particles_def *def);
WAKE_API wake_status wake_particles_get(wake_world *world, wake_effect particles,
                                        wake_particles_def *def);
WAKE_API wake_status wake_particles_set(wake_world *world, wake_effect particles,
                                        const wake_particles_def *def);

/// Names the effect whose path or hits they are born on. While it is null or
/// stale, those two sources give nothing.
WAKE_API wake_status wake_particles_set_source(wake_world *world, wake_effect particles,
                                               wake_effect source);

/// How many are alive; 0 for a bad id.
WAKE_API int32_t wake_particles_count(const wake_world *world, wake_effect particles);

/// Writes the living ones, oldest first, to an array with room for `count`.
/// Set `size` in the first item only: it is the stride. Too little room is
/// WAKE_ERROR_OVERFLOW.
WAKE_API wake_status wake_particles_list(wake_world *world, wake_effect particles,
                                         wake_particle *list, int32_t count);

// ---- Fields by name, and presets --------------------------------------------
//
// Every field is a list of numbers, and some values also have a word: the
// choices of an enum, "true" and "false", "auto", "infinite". Names are those of
// scene files ("widthHead"). An effect also takes its style's fields, and
// an edit then shows on every effect that shares the style.

typedef enum wake_field_type {
    WAKE_FIELD_NUMBER,
    WAKE_FIELD_INTEGER,
    WAKE_FIELD_BOOL,
    WAKE_FIELD_CHOICE, ///< the index of one of its words
    WAKE_FIELD_VECTOR, ///< x, y and an optional z; `gravity` also takes y alone
    WAKE_FIELD_COLOR,  ///< r, g, b, and an optional a where max_count is 4
    WAKE_FIELD_LIST,   ///< a pair, a rectangle, a quaternion or a dash pattern
    WAKE_FIELD_KEYS,   ///< keys of key_size numbers each, the place first
    WAKE_FIELD_TEXTURE ///< the host's handle, or a built-in texture's word
} wake_field_type;

typedef struct wake_field {
    uint32_t size;
    wake_field_type type;
    const char *name;
    const char *unit;             ///< "" for a pure number
    const char *help;             ///< one line
    const char *const *words;     ///< those that it accepts, ended by NULL
    double min, max;              ///< for each number
    int32_t min_count, max_count; ///< how many numbers it takes
    int32_t key_size;             ///< 1 unless the type is WAKE_FIELD_KEYS
    wake_bool of_style;           ///< it belongs to the style, not to the effect
    wake_bool shorthand;          ///< it sets two other fields, so apply it before them
    wake_bool optional;           ///< no numbers at all is a value: off, or automatic
} wake_field;

/// The fields of a kind: an effect's own, then its style's.
WAKE_API int32_t wake_field_count(wake_kind kind);
WAKE_API wake_status wake_field_at(wake_kind kind, int32_t index, wake_field *field);

/// The index of a field, or -1.
WAKE_API int32_t wake_field_find(wake_kind kind, const char *name);

/// Of `count` names, the index of the one that `name` most likely misspells, or
/// -1 if none is near. Editors use it to suggest what was meant.
WAKE_API int32_t wake_nearest_name(const char *name, const char *const *names, int32_t count);

WAKE_API wake_status wake_set(wake_world *world, wake_id id, const char *name, const double *values,
                              int32_t count);

/// As wake_set, by an index from wake_field_find, for a field that is set every frame.
WAKE_API wake_status wake_set_by_index(wake_world *world, wake_id id, int32_t field,
                                       const double *values, int32_t count);
WAKE_API wake_status wake_set_number(wake_world *world, wake_id id, const char *name, double value);
/// The word may be in any letter case.
WAKE_API wake_status wake_set_word(wake_world *world, wake_id id, const char *name,
                                   const char *word);

/// A field's value. An automatic colour comes back as the colour that it follows.
typedef struct wake_value {
    uint32_t size;
    int32_t count;
    double numbers[WAKE_MAX_VALUES];
    const char *word; ///< the value's word if it has one, else NULL
} wake_value;

/// A ramp of more than six keys does not fit, and gives WAKE_ERROR_OVERFLOW.
WAKE_API wake_status wake_get(wake_world *world, wake_id id, const char *name, wake_value *value);

/// The numbers of any field. `count` is the room at `numbers`, for which
/// WAKE_MAX_NUMBERS is enough, and becomes how many there are.
WAKE_API wake_status wake_get_numbers(wake_world *world, wake_id id, const char *name,
                                      double *numbers, int32_t *count);

typedef struct wake_preset {
    uint32_t size;
    wake_kind kind; ///< what it was made for
    const char *name;
    const char *help;
} wake_preset;

WAKE_API int32_t wake_preset_count(void);
WAKE_API wake_status wake_preset_at(int32_t index, wake_preset *preset);

/// Sets the fields that a preset names, at the scale of the world's space, on an
/// effect or a style. Fields that the target lacks are skipped.
WAKE_API wake_status wake_preset_apply(wake_world *world, wake_id id, const char *name);

// ---- Prefabs ----------------------------------------------------------------
//
// A prefab is several effects, called its layers, with their motion and their keys.
// wake_scene_prefab makes one from a file. An instance of it is an effect. The calls
// under "Every effect", except the two for frames, act on all its layers. Its fields are
// the prefab's parameters and "emitting". Its time starts at its spawn.
//
// A call on an instance or a prefab that gives WAKE_ERROR_MEMORY may have made part of
// its change. A retry completes it, but the world's hash may then differ from a peer's.

/// `transform` may be NULL for the origin.
WAKE_API wake_effect wake_spawn(wake_world *world, wake_prefab prefab,
                                const wake_transform *transform);

/// As wake_move, with a rotation and a scale. Widths and speeds are not scaled.
/// It also takes a blade, and moves any other effect to the origin of `transform`.
WAKE_API wake_status wake_place(wake_world *world, wake_effect effect,
                                const wake_transform *transform);

/// The effect on the node with this name, here or in a nested instance; null if
/// there is none. `kind` picks among the node's layers, and WAKE_NOTHING takes the
/// first. Its style is shared with other instances, unless keys or parameters set it.
WAKE_API wake_effect wake_instance_find(const wake_world *world, wake_effect instance,
                                        const char *name, wake_kind kind);

/// An instance's effect by the index of its layer, for any copy.
WAKE_API wake_id wake_instance_layer(const wake_world *world, wake_effect instance, int32_t layer,
                                     int32_t copy);

typedef struct wake_instance_info {
    uint32_t size;
    wake_bool retired;
    wake_prefab prefab;
    double time;
    double next_jump; ///< the time of the next cut, held key or start; infinite if none
    wake_transform transform;
} wake_instance_info;

WAKE_API wake_status wake_instance_get_info(wake_world *world, wake_effect instance,
                                            wake_instance_info *info);

/// For loading a saved game: it plays on from this time, with a cut.
WAKE_API wake_status wake_instance_set_time(wake_world *world, wake_effect instance, double time);

/// Up to four numbers that each instance may set for itself.
typedef struct wake_parameter {
    uint32_t size;
    int32_t count;
    const char *name;
    double value[4]; ///< the default
} wake_parameter;

typedef struct wake_prefab_info {
    uint32_t size;
    int32_t parameter_count, node_count, layer_count;
    const char *name; ///< this and a parameter's name last until the world next changes
    uint64_t tag;
    double duration;
} wake_prefab_info;

/// `id` is a prefab or an instance. wake_set_by_index takes a parameter's index.
WAKE_API wake_status wake_prefab_get_info(wake_world *world, wake_id id, wake_prefab_info *info);
WAKE_API wake_status wake_prefab_get_parameter(wake_world *world, wake_id id, int32_t index,
                                               wake_parameter *parameter);

// ---- Making prefabs in code -------------------------------------------------
//
// These structs mirror the entities of a scene file, which docs/scenes.md explains.
// Angles are in degrees, and WAKE_UNUSED stands for no node or layer.

typedef enum wake_ease {
    WAKE_EASE_LINEAR,
    WAKE_EASE_SMOOTH, ///< a spline through the keys
    WAKE_EASE_IN_OUT, ///< it comes to rest at each key
    WAKE_EASE_HOLD
} wake_ease;

typedef struct wake_track_key {
    double time;
    double value[4];
} wake_track_key;

/// A value over time. One key is a constant, and two at one time are a cut.
typedef struct wake_track {
    const wake_track_key *keys; ///< times never fall
    int32_t count;              ///< 0 for no track
    wake_ease ease;
} wake_track;

/// Writes four numbers. The keys are not checked.
WAKE_API wake_status wake_track_at(const wake_track *track, double time, double *value);

/// amplitude * sin(360 * frequency * t + phase), along each axis.
typedef struct wake_wave {
    wake_vec3 amplitude, frequency, phase;
} wake_wave;

/// A moving place that layers are attached to.
typedef struct wake_prefab_node {
    uint32_t size;
    int32_t parent;   ///< with none, it is in the instance's frame
    const char *name; ///< or NULL

    wake_track path, rotation, scale;
    wake_vec3 position, velocity, acceleration, spin;
    float drag;
    int32_t wave_count;
    const wake_wave *waves;
    int32_t end_of; ///< a rope, beam or lightning layer whose end it follows
    wake_bool align;

    double delay, speed, loop;  ///< of its own time
    wake_bool hide_until_start; ///< its layers and children are off until `delay` has passed

    int32_t count; ///< of copies; the members below say how much they differ
    int32_t vary_seed;
    wake_bool vary_evenly;
    wake_vec3 vary_position, vary_turn;
    float vary_reach, vary_speed, vary_width;
    int32_t tint_count;
    const wake_rgba *tints;
    double vary_delay;
} wake_prefab_node;

WAKE_API void wake_prefab_node_init(wake_prefab_node *node, uint32_t size);

static inline wake_prefab_node wake_prefab_node_defaults(void) {
    wake_prefab_node node;
    wake_prefab_node_init(&node, sizeof node);
    return node;
}

/// Gives a field the value of a track, of a parameter, or of their product.
typedef struct wake_binding {
    const char *field;     ///< of the layer; for a nested prefab, one of its parameters
    const char *parameter; ///< or NULL
    wake_track track;
    int32_t count; ///< of numbers in each key
    uint32_t unused;
} wake_binding;

typedef struct wake_prefab_layer {
    uint32_t size;
    int32_t node;
    /// An effect or a collider to copy, with its style and a line's points. It may be
    /// destroyed afterward. Or a prefab, to spawn each time the node's time starts.
    wake_id prototype;
    const wake_binding *bindings;
    int32_t binding_count;
    int32_t source; ///< the layer that its particles are born on

    /// The ends of a blade, beam, bolt or rope: a node, or else a point in the instance's frame.
    int32_t from_node, to_node;
    wake_track from, to;

    wake_bool local;       ///< a trail or blade is laid in the frame of its node's parent
    wake_bool manual;      ///< the host moves it
    wake_bool ignore_vary; ///< every copy has the prototype's own tint, width and seeds
    uint32_t unused;
} wake_prefab_layer;

WAKE_API void wake_prefab_layer_init(wake_prefab_layer *layer, uint32_t size);

static inline wake_prefab_layer wake_prefab_layer_of(int32_t node, wake_id prototype) {
    wake_prefab_layer layer;
    wake_prefab_layer_init(&layer, sizeof layer);
    layer.node = node;
    layer.prototype = prototype;
    return layer;
}

/// All that it points to is copied. In each array, the first item's `size` is the stride.
typedef struct wake_prefab_def {
    uint32_t size;
    int32_t node_count, layer_count, parameter_count;
    const wake_prefab_node *nodes;
    const wake_prefab_layer *layers;
    const wake_parameter *parameters;
    const wake_world *prototype_world; ///< holds the prototypes; NULL for the prefab's own
    const char *name;                  ///< or NULL
    uint64_t tag;                      ///< the host's own
    double duration;                   ///< after which an instance retires; 0 is never
    double step_rate;                  ///< trails and blades also get this many samples a second
} wake_prefab_def;

WAKE_API void wake_prefab_def_init(wake_prefab_def *def, uint32_t size);

static inline wake_prefab_def wake_prefab_defaults(void) {
    wake_prefab_def def;
    wake_prefab_def_init(&def, sizeof def);
    return def;
}

/// Destroying a prefab leaves its instances playing.
WAKE_API wake_prefab wake_prefab_create(wake_world *world, const wake_prefab_def *def);

/// Changes a prefab and its live instances. A layer keeps its history, and an instance
/// the parameters that it was given. Layers are matched by their nodes' names, then by
/// their looks, and then in order. If memory runs out, an instance may lack new layers.
WAKE_API wake_status wake_prefab_set(wake_world *world, wake_prefab prefab,
                                     const wake_prefab_def *def);

// ---- Instances on a timeline ------------------------------------------------
//
// For players and editors, which own the time and may move nodes themselves.

/// Poses an instance as it is at `time`, for the end of the next step. From then on steps
/// leave its time alone, until wake_clear or wake_instance_set_time.
///
/// At a jump, seek to `next_jump` and step: that gives the pose just before it. Seek the
/// same time again for the pose just after. Times before 0 need no step: they fill
/// trails and blades with a history that ends at the world's present time.
WAKE_API wake_status wake_instance_seek(wake_world *world, wake_effect instance, double time);

/// Puts one copy of a node at a position in its parent's frame, in place of its own
/// motion. A node with `align` faces `direction`, or if that is zero the way that it moves.
WAKE_API wake_status wake_instance_move_node(wake_world *world, wake_effect instance, int32_t node,
                                             int32_t copy, wake_vec3 position, wake_vec3 direction);

typedef struct wake_instance_node {
    uint32_t size;
    wake_bool hidden; ///< it has not started, or its `end_of` layer is off
    double time;      ///< its own

    wake_transform transform; ///< in the world
    wake_quat rotation;       ///< with `scale`, that transform without its shear
    wake_vec3 scale;

    // How this copy differs. A point p of its motion is at origin + turn * (reach * p).
    wake_vec3 origin;
    wake_quat turn;
    float reach, width;
    wake_rgba tint;
    double speed;
} wake_instance_node;

WAKE_API wake_status wake_instance_get_node(wake_world *world, wake_effect instance, int32_t node,
                                            int32_t copy, wake_instance_node *state);

// ---- Views ------------------------------------------------------------------

/// A camera. Give it the engine's own matrix, or make one with a function below.
typedef struct wake_view {
    uint32_t size;
    wake_bool cull;           ///< skip effects wholly outside the frustum
    uint64_t layer_mask;      ///< a layer is built if bit (layer & 63) is set
    float matrix[16];         ///< projection times view, column-major, world to clip space
    float width, height;      ///< of the viewport, in pixels
    float smoothing_pixels;   ///< smoothing never works finer than this on screen
    wake_bool reversed_depth; ///< the matrix gives nearer things greater depth
    float lod_pixels;         ///< the error allowed on screen to save vertices, to 1000; 0 is off
    uint32_t vertex_budget;   ///< whole effects are dropped to keep within it; 0 is off
    wake_bool sort_across_blends; ///< sort additive effects in with the rest, for more draws
    uint32_t unused;
} wake_view;

/// Writes a view of the pixels (0, 0) to (width, height), y down.
WAKE_API void wake_view_init(wake_view *view, uint32_t size, float width, float height);

/// Sets the matrix, for the view's width and height. `fov` is the vertical angle
/// in degrees, and `span` the world height that an orthographic view shows.
/// Depth runs from -1 at `z_near` to 1 at `z_far`, as in OpenGL.
WAKE_API wake_status wake_view_perspective(wake_view *view, wake_vec3 eye, wake_vec3 target,
                                           wake_vec3 up, float fov, float z_near, float z_far);
WAKE_API wake_status wake_view_orthographic(wake_view *view, wake_vec3 eye, wake_vec3 target,
                                            wake_vec3 up, float span, float z_near, float z_far);

static inline wake_view wake_view_defaults(float width, float height) {
    wake_view view;
    wake_view_init(&view, sizeof view, width, height);
    return view;
}

// ---- Meshes -----------------------------------------------------------------

/// The default vertex, 24 bytes. The colour is sRGB with straight alpha.
typedef struct wake_vertex {
    float x, y, z;
    float u, v;
    uint8_t color[4];
} wake_vertex;

/// The optional second stream, for profiles, exact tapers and anti-aliasing.
/// Interpolate each member, and only then divide: across / half_width runs from
/// -1 at the edge of v_min to 1 at the edge of v_max.
typedef struct wake_vertex_detail {
    float across;               ///< signed distance from the centre line, edge margin included
    float half_width;           ///< without the margin
    float along;                ///< 0 at the head, 1 at the tail
    float facing;               ///< 1; on a tube, the cosine between its normal and the eye
    float from_head, from_tail; ///< distance inside each cut end; negative in the margin
    float v_min, v_max;         ///< equal where the vertex's own v is to be used: tubes and ghosts
} wake_vertex_detail;

typedef enum wake_surface {
    WAKE_SURFACE_RIBBON = 0,   ///< its side is the cross product of its tangent and its normal
    WAKE_SURFACE_FLIPPED = -1, ///< a ribbon with the opposite side, after a sharp reversal
    WAKE_SURFACE_SHEET = -2,   ///< a blade or a cross
    WAKE_SURFACE_SPRITE = -3
} wake_surface;

/// The optional third stream, for materials and atlases. It is written only for
/// draws with `material_uses`, so other effects pay nothing for it.
typedef struct wake_vertex_material {
    float laid;     ///< the emitter's distance travelled when the point was recorded
    float life;     ///< age over lifetime; `along` where there is no history
    int8_t side[3]; ///< toward the edge of v_max; 127 is 1
    int8_t around;  ///< a wake_surface; round a tube it runs from 1 to 127 and back
    uint16_t row;   ///< in wake_mesh_data.materials
    uint16_t seed;
} wake_vertex_material;

/// A style's material as a shader wants it: 18 texels of four floats. Members
/// named as in wake_style_def are the same, with switches as 0 or 1.
typedef struct wake_material {
    wake_vec2 noise_size;
    wake_vec2 noise_offset; ///< in tiles: how far it has scrolled by now
    float noise_head, noise_tail, detail, warp;
    float edge_fade, peak, head_round, noise_grow;
    float erode_head, erode_tail, erode_power, has_density;
    float soft_head, soft_tail, additive, has_noise;
    float lit, bump, refract, ramp_count;
    float depth_fade, near_fade, unused[2];
    wake_rect texture_rect;
    float ramp_at[WAKE_MAX_KEYS];
    wake_rgba ramp[WAKE_MAX_KEYS]; ///< linear light times alpha, and alpha; white if it has none
} wake_material;

/// Where one attribute goes. Attributes that name the same buffer are interleaved.
typedef struct wake_attribute {
    int32_t buffer;  ///< 0 to WAKE_MAX_BUFFERS - 1, or WAKE_UNUSED
    uint32_t offset; ///< bytes from the start of the vertex in that buffer
} wake_attribute;

#define WAKE_MAX_BUFFERS 8
#define WAKE_UNUSED (-1)

/// How the numbers of an attribute are stored. Three 16-bit numbers take the room
/// of four: the last is 1 in a position, and 0 in a normal or a tangent. A value
/// that a format cannot hold is clamped.
typedef enum wake_vertex_format {
    WAKE_FORMAT_FLOAT,
    WAKE_FORMAT_HALF,    ///< IEEE 754 binary16
    WAKE_FORMAT_UNORM16, ///< 0 to 65535 stand for 0 to 1
    WAKE_FORMAT_SNORM16  ///< -32767 to 32767 stand for -1 to 1
} wake_vertex_format;

/// The layout of a mesh. By default buffer 0 holds wake_vertex, and indices are
/// 32 bits wide.
typedef struct wake_mesh_def {
    uint32_t size;
    uint32_t strides[WAKE_MAX_BUFFERS]; ///< bytes from one vertex to the next
    wake_attribute position;            ///< position_floats numbers
    wake_attribute uv;                  ///< 2 numbers
    wake_attribute color;               ///< RGBA: 4 bytes, or 4 floats
    wake_attribute normal;              ///< 3 numbers
    wake_attribute tangent;             ///< 3 numbers, from head to tail
    wake_attribute age;                 ///< 1 float, seconds
    wake_attribute distance;            ///< 1 float, from the head
    wake_attribute detail;              ///< a wake_vertex_detail
    int32_t position_floats;            ///< 2 or 3
    wake_bool float_color;
    wake_bool premultiply;   ///< multiply each vertex colour by its alpha
    int32_t index_bytes;     ///< 4, or 2 with draws split to fit
    wake_bool split_repeats; ///< split strokes at each tile, for renderers that cannot wrap u
    float edge_margin;       ///< pixels added around strokes for a shader to anti-alias in
    wake_bool gpu;           ///< leave plain trails and blades to a vertex shader
    wake_bool gpu_extended;  ///< `gpu` for more styles, with tables that a 1.0 renderer lacks

    wake_vertex_format position_format; ///< float or half
    wake_vertex_format uv_format;
    wake_vertex_format normal_format; ///< of normals and tangents: float, half or snorm16

    /// A wake_vertex_material; it needs `detail`. Without it, or with NULL for its
    /// buffer in wake_buffers, effects share a draw only if their materials are equal.
    wake_attribute material;

    /// For motion vectors: position_floats floats, of where each vertex was before the last
    /// step. It follows frames, drift, wind, ropes, particles, the ends of beams and bolts, and a
    /// line's offset and points. Drifting trails and particles then stay on the CPU.
    wake_attribute previous_position;
} wake_mesh_def;

WAKE_API void wake_mesh_def_init(wake_mesh_def *def, uint32_t size);

static inline wake_mesh_def wake_mesh_defaults(void) {
    wake_mesh_def def;
    wake_mesh_def_init(&def, sizeof def);
    return def;
}

/// `def` may be NULL. On failure returns NULL, with the reason on the world.
WAKE_API wake_mesh *wake_mesh_create(wake_world *world, const wake_mesh_def *def);
WAKE_API void wake_mesh_destroy(wake_mesh *mesh);
WAKE_API wake_status wake_mesh_get_def(const wake_mesh *mesh, wake_mesh_def *def);

/// Why the last failed call on this mesh failed; "" if none has.
WAKE_API const char *wake_mesh_error(const wake_mesh *mesh);

/// The caller's own memory, such as mapped GPU buffers. It is only written.
typedef struct wake_buffers {
    uint32_t size;
    uint32_t vertex_capacity; ///< each buffer in use holds this many strides
    void *vertices[WAKE_MAX_BUFFERS];
    void *indices;
    size_t index_capacity;
} wake_buffers;

/// Makes later builds write there; NULL returns to the library's own memory.
/// Either way the mesh is empty until it is next built.
WAKE_API wake_status wake_mesh_set_buffers(wake_mesh *mesh, const wake_buffers *buffers);

/// Turns the world into triangles for one view, replacing what the mesh held.
/// A NULL view is flat 2D, one unit to a pixel, with nothing culled.
///
/// The mesh is drawable whatever the status. WAKE_ERROR_OVERFLOW and
/// WAKE_ERROR_MEMORY leave the whole effects that fitted; with WAKE_ERROR_LIMIT
/// a stroke that needed over WAKE_MAX_PIECES pieces was drawn in one.
WAKE_API wake_status wake_build(const wake_world *world, const wake_view *view, wake_mesh *mesh);

/// Appends a line to a built mesh, for that build's view, on top of the rest. It
/// is gone at the next build, and ignores the vertex budget. `def` may be NULL.
WAKE_API wake_status wake_mesh_add_line(const wake_world *world, wake_mesh *mesh,
                                        const wake_line_def *def, const wake_points *points);

typedef struct wake_mesh_data {
    uint32_t size;
    uint32_t draw_count;
    const void *vertices[WAKE_MAX_BUFFERS]; ///< valid until the mesh next changes
    const void *indices;
    uint32_t vertex_count, index_count;
    uint32_t vertices_needed, indices_needed; ///< more than the counts after an overflow
    wake_box bounds;                          ///< holds every vertex
    uint32_t effects_dropped;                 ///< to keep within the view's vertex_budget
    uint32_t material_count;
    const wake_material *materials; ///< the table that vertices and draws point into
    wake_bool carries_materials;    ///< the `material` attribute was written
    uint32_t unused;
} wake_mesh_data;

WAKE_API wake_status wake_mesh_get_data(const wake_mesh *mesh, wake_mesh_data *data);

typedef enum wake_draw_type {
    WAKE_DRAW_TRIANGLES,
    WAKE_DRAW_GPU_TRAILS, ///< only from a mesh with `gpu` on
    WAKE_DRAW_GPU_BLADES,
    WAKE_DRAW_GPU_PARTICLES ///< only with `gpu_extended`
} wake_draw_type;

/// What a draw wants from the table of materials.
typedef enum wake_material_use {
    WAKE_USES_MATERIAL = 1 << 0,
    WAKE_USES_ATLAS = 1 << 1,      ///< keep the texture's samples inside texture_rect
    WAKE_USES_REFRACTION = 1 << 2, ///< it refracts, and needs a copy of the picture so far
    WAKE_USES_DEPTH_FADE = 1 << 3  ///< some of it fades by the scene's depth
} wake_material_use;

/// A run of equal state. Draw them in order, two-sided.
typedef struct wake_draw {
    uint32_t size;
    wake_draw_type type;
    uint32_t first_index, index_count;
    uint32_t base_vertex;                ///< add it to each index; 0 with 32-bit indices
    uint32_t first_vertex, vertex_count; ///< the range that the indices reach
    int32_t layer;                       ///< of the first effect in the draw
    uint64_t texture;
    uint64_t material;
    wake_builtin builtin_texture; ///< WAKE_BUILTIN_NONE when `texture` is set
    wake_bool repeats;            ///< wrap u; v is always clamped
    wake_blend blend;
    wake_bool blend_once; ///< the draw is one stroke, to cover each pixel once
    wake_profile profile;
    float intensity, core;
    uint32_t first_strip, strip_count; ///< GPU draws: their part of wake_gpu_data.strips
    uint32_t strip_points;             ///< GPU draws: the most points in any of those
    uint32_t strip_features;           ///< GPU draws: each wake_gpu_feature that any of those has
    wake_bool depth_write;             ///< only where it is opaque
    uint32_t material_uses;            ///< bits of wake_material_use
    uint32_t material_row;             ///< of the first effect in the draw, if it has any of those
    uint64_t noise_texture;
    wake_noise builtin_noise; ///< WAKE_NOISE_NONE when `noise_texture` is set
    uint32_t unused;
} wake_draw;

WAKE_API wake_status wake_mesh_get_draw(const wake_mesh *mesh, uint32_t index, wake_draw *draw);

/// As wake_style_bake, for a draw: its profile, core and intensity, in white.
/// Use the result as the draw's texture, and the vertex colours tint it. A neon
/// core then has the tint too; only a baked style keeps it white.
WAKE_API wake_status wake_draw_bake(const wake_draw *draw, int32_t width, int32_t height,
                                    uint8_t *pixels);

/// As wake_draw_bake, for a draw of a built mesh, with the material of its first effect.
/// `extent` is a typical stroke's length and width, or for a sprite 0 and its width.
WAKE_API wake_status wake_mesh_bake(wake_mesh *mesh, uint32_t draw, wake_vec2 extent, int32_t width,
                                    int32_t height, uint8_t *pixels);

// ---- Queries ----------------------------------------------------------------
//
// They work on an effect's centre lines and world widths, with no camera: a
// pixel width counts as 0. A blade's path is its tip edge, a bolt's trunk comes
// before its branches, and the path of ghosts runs through their positions.
// Particles have bounds, but no path.

typedef struct wake_paths {
    uint32_t size;
    int32_t count;
    const int32_t *starts;   ///< path i is points[starts[i]] up to points[starts[i + 1]]
    const wake_vec3 *points; ///< head first; a closed line repeats its first point
} wake_paths;

typedef struct wake_path_point {
    uint32_t size;
    wake_bool found; ///< 0 if the effect has no path, or nothing touched
    int32_t path;
    float distance; ///< along the paths, taken one after another
    wake_vec3 position;
    wake_vec3 direction; ///< unit, from head to tail; zero where there is none
    float width;
    float age;
} wake_path_point;

/// The arrays belong to the world and last until its next query.
WAKE_API wake_status wake_query_paths(wake_world *world, wake_effect effect, wake_paths *paths);
WAKE_API wake_status wake_query_length(wake_world *world, wake_effect effect, float *length);

/// A box that holds every vertex of the effect or instance, for any camera.
WAKE_API wake_status wake_query_bounds(wake_world *world, wake_effect effect, wake_box *bounds);

/// The point `distance` from the head, clamped to the ends.
WAKE_API wake_status wake_query_point_at(wake_world *world, wake_effect effect, float distance,
                                         wake_path_point *point);
WAKE_API wake_status wake_query_nearest(wake_world *world, wake_effect effect, wake_vec3 position,
                                        wake_path_point *point);

/// A sphere where a equals b.
typedef struct wake_capsule {
    wake_vec3 a, b;
    float radius;
} wake_capsule;

/// Whether a capsule touches the effect as it is drawn, and the deepest place.
WAKE_API wake_status wake_query_touch(wake_world *world, wake_effect effect, wake_capsule target,
                                      wake_path_point *point);

/// Whether a capsule touches the surface that a blade has swept since the world
/// time `since`, at full length and along its arc, and the earliest place. Pass
/// the time before the last step to test that step's whole swing.
WAKE_API wake_status wake_query_sweep(wake_world *world, wake_effect blade, wake_capsule target,
                                      double since, wake_path_point *point);

// ---- Snapshots --------------------------------------------------------------

/// An empty snapshot, to be taken into any number of times. It lives in memory
/// only, and allocates only when the world has grown.
WAKE_API wake_snapshot *wake_snapshot_create(wake_world *world);
WAKE_API void wake_snapshot_destroy(wake_snapshot *snapshot);
WAKE_API wake_status wake_snapshot_take(wake_world *world, wake_snapshot *snapshot);

/// Returns a world of the same space to that moment: clock, ids, styles and all.
/// Hooks and callbacks stay as they are.
WAKE_API wake_status wake_snapshot_restore(wake_world *world, const wake_snapshot *snapshot);

// ---- Trails on the GPU, for authors of renderers ----------------------------
//
// A mesh with `gpu` on lists plain trails and blades as strips, in place of their
// triangles. The renderer keeps three tables (styles, trails and samples), brings
// them up to date with wake_gpu_take_changes, and expands the strips in a vertex
// shader. These records mirror GPU memory, so their layout is fixed.
//
// With `gpu_extended`, more styles are listed. Their draws say what they use in
// strip_features, and three more kinds of row describe it: style extras, motions
// and turbulences. With `gpu` alone there are no such styles and no such rows.

typedef enum wake_gpu_feature {
    WAKE_GPU_CURVES = 1 << 0,    ///< a width curve or a gradient
    WAKE_GPU_SMOOTHING = 1 << 1, ///< splines, or a blade's arcs
    WAKE_GPU_PIXEL_WIDTHS = 1 << 2,
    WAKE_GPU_SQUARE_CAPS = 1 << 3,
    WAKE_GPU_ROUND_CAPS = 1 << 4,
    WAKE_GPU_GLOW = 1 << 5,
    WAKE_GPU_SOFT_GLOW = 1 << 6, ///< always with WAKE_GPU_GLOW
    WAKE_GPU_MOTION = 1 << 7,    ///< drift, gravity, inherited velocity or turbulence

    // These two need no more rows, and may come with `gpu` alone. They mean that the
    // CPU mesh would have added vertices to the strip.
    WAKE_GPU_POINT_FACTORS = 1 << 8, ///< points have widths or tints of their own
    WAKE_GPU_TILES = 1 << 9,         ///< the texture mode is tile or static

    WAKE_GPU_MATERIAL = 1 << 10, ///< its strips have a wake_gpu_strip_material
    WAKE_GPU_CLOCK = 1 << 11     ///< some have a time of their own, in their motion
} wake_gpu_feature;

/// Point i of a strip, head first, is sample
/// trail.first_sample + ((head + i) & trail.ring_mask). Only the last point can
/// be past the trail's lifetime; slide it toward its neighbour until it is not.
typedef struct wake_gpu_strip {
    uint32_t trail;
    uint16_t head, count;
} wake_gpu_strip;

/// More about a strip, with the same index. A sample's `laid` is this `laid`, minus
/// its recorded distance from the strip's head, minus laid_rate times its age.
typedef struct wake_gpu_strip_material {
    float laid, laid_rate;
    uint16_t row, seed;
} wake_gpu_strip_material;

typedef struct wake_gpu_sample {
    uint32_t index;
    wake_vec3 position; ///< for a blade, its tip
    uint32_t tick;      ///< its age in ticks is max(0, (int32_t)(now - tick))
    float distance;     ///< running total: it falls from head to tail
} wake_gpu_sample;

/// More about a sample, sent only for blades and for trails with `has_extras`.
typedef struct wake_gpu_extra {
    uint32_t index;
    wake_vec3 base;
    float width;
    uint8_t tint[4];
} wake_gpu_extra;

typedef struct wake_gpu_trail {
    uint32_t index;
    uint32_t style;
    uint32_t first_sample, ring_mask;
    uint32_t lifetime; ///< in ticks; 0x7FFFFFFF if infinite
    wake_bool has_extras;
    float width_scale;
    float u_origin; ///< WAKE_TEXTURE_STATIC: u is u_origin + distance / tile_length
    wake_rgba tint;
    wake_rgba base_color, tip_color; ///< blades only
    float taper;                     ///< blades only: 0 at the base, 1 at the tip
    float unused[3];
} wake_gpu_trail;

typedef struct wake_gpu_style {
    uint32_t index;
    wake_curve_by curve_by;         ///< age or length
    wake_texture_mode texture_mode; ///< stretch, tile or static
    wake_orientation orientation;
    wake_rgba color_head, color_tail;
    wake_rect texture_rect;
    wake_vec3 up;
    float tile_length;
    float width_head, width_tail;
    float u_scroll; ///< add it to u, before texture_rect
    float unused;
} wake_gpu_style;

#define WAKE_GPU_MAX_KEYS (2 * WAKE_MAX_KEYS)

/// More about a style, with the same index. Places rise strictly. A list is padded
/// with places past 1 that repeat its last value, or hold 1 if it is empty.
typedef struct wake_gpu_style_extra {
    uint32_t index;
    uint32_t features; ///< those of wake_gpu_feature that belong to a style
    float smoothing;
    uint32_t key_count;
    wake_rgba glow_color; ///< a channel at WAKE_AUTO follows the stroke; alpha multiplies its alpha
    float glow_width, glow_softness;
    float greatest_width; ///< of the stroke, curve included: a wider one is smoothed more finely
    float unused;
    float curve_at[WAKE_MAX_KEYS], curve[WAKE_MAX_KEYS];
    float gradient_at[WAKE_MAX_KEYS];
    wake_rgba gradient[WAKE_MAX_KEYS];
    float key_at[WAKE_GPU_MAX_KEYS]; ///< where a strip needs a point, to follow those two
} wake_gpu_style_extra;

/// More about a trail, with the same index. At an age of t seconds a sample has moved by
/// t * (drift + inherit_velocity * v + turbulence * w + gravity * t / 2). v is the velocity
/// from it to the next newer sample, or else to it from the next older. w is the mean
/// wake_gpu_turbulence of the samples within its half-width, as in wakefx_gl's drift.frag.glsl.
typedef struct wake_gpu_motion {
    uint32_t index;
    wake_bool moves; ///< 0 if the next five are all zero
    float inherit_velocity, turbulence;
    wake_vec3 drift, gravity;
    wake_vec3 offset;    ///< added to every sample: how far the wind has blown
    wake_bool has_clock; ///< use the next two
    uint32_t now;        ///< in place of wake_gpu_data.now
    float u_scroll;      ///< in place of its style's
} wake_gpu_motion;

/// More about a sample, sent only for trails with turbulence.
typedef struct wake_gpu_turbulence {
    uint32_t index;
    wake_vec3 velocity;
} wake_gpu_turbulence;

/// An effect of particles. It is made anew for each build.
typedef struct wake_gpu_emitter {
    uint32_t style;
    uint32_t first_sample, ring_mask;
    uint16_t material_row, noise_seed;
    float lifetime, random, drag, stretch;
    wake_vec3 gravity;
    float width_scale;
    wake_vec3 origin; ///< added to every position
    float aspect;
    wake_rgba tint;
    wake_vec3 right; ///< a sprite's axes, before it is turned or stretched
    float rotation;  ///< in whole turns, as is the spread
    wake_vec3 down;
    float rotation_spread;
    wake_vec2 flipbook;
    float flipbook_rate;
    float flipbook_random;
    uint32_t now; ///< on its own clock
    uint32_t unused[3];
} wake_gpu_emitter;

/// A draw of particles counts these in place of strips. Particle i of a run is
/// sample emitter.first_sample + ((first + i) & emitter.ring_mask), as it was born.
/// Its extra holds its velocity in `base`, and its random bits in `tint`.
typedef struct wake_gpu_run {
    uint32_t emitter, first, count;
} wake_gpu_run;

typedef struct wake_gpu_data {
    uint32_t size;
    uint32_t strip_count;
    const wake_gpu_strip *strips;
    uint32_t style_capacity, trail_capacity, sample_capacity; ///< room that the tables need
    uint32_t now; ///< the clock, in ticks of 10 microseconds
    /// The way to the eye from a point p is eye - p * perspective.
    wake_vec3 eye;
    float perspective; ///< 1, or 0 for an orthographic view
    /// A pixel at p is dot(pixel_slope, p) + pixel_base world units wide.
    wake_vec3 pixel_slope;
    float pixel_base;
    /// Smoothing may stray by a style's `smoothing` or by this many pixels, whichever is more.
    float smoothing_pixels;
    float lod_pixels;                               ///< the view's
    const wake_gpu_strip_material *strip_materials; ///< set only where the draw has a material
    const wake_gpu_emitter *emitters;
    const wake_gpu_run *runs;
    uint32_t strip_material_count, emitter_count, run_count;
    uint32_t unused;
} wake_gpu_data;

typedef struct wake_gpu_changes {
    uint32_t size;
    uint32_t sequence; ///< hand it to the next call
    const wake_gpu_style *styles;
    const wake_gpu_trail *trails;
    const wake_gpu_sample *samples;
    const wake_gpu_extra *extras;
    uint32_t style_count, trail_count, sample_count, extra_count;
    const wake_gpu_style_extra *style_extras;
    const wake_gpu_motion *motions;
    const wake_gpu_turbulence *turbulences;
    uint32_t style_extra_count, motion_count, turbulence_count;
    uint32_t unused;
} wake_gpu_changes;

WAKE_API wake_status wake_gpu_get_data(const wake_mesh *mesh, wake_gpu_data *data);

/// The table rows that the mesh's strips need and that have changed since the
/// call that gave `sequence`. With 0, or any but the latest, it gives them all.
/// Pass 0 when the mesh was built from another world than the last time.
/// It reads the world, so call it after the build and before the world is next
/// stepped, edited or destroyed.
WAKE_API wake_status wake_gpu_take_changes(wake_mesh *mesh, uint32_t sequence,
                                           wake_gpu_changes *changes);

#ifdef __cplusplus
}
#endif

#endif

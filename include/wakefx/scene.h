// wakefx_scene: scene files, their presets, and a player for them.
// SPDX-License-Identifier: MIT
//
// A wake_scene is a checked document, to load, edit and save. A wake_player
// brings one to life in a world. docs/scenes.md describes the file format.
//
// Errors are values, as in wakefx.h. Memory comes from jansson's allocator, so
// json_set_alloc_funcs redirects it. A scene and the players made from it are
// used by one thread at a time.

#ifndef WAKEFX_SCENE_H
#define WAKEFX_SCENE_H

#include "wakefx.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Scenes -----------------------------------------------------------------

/// The newest file format that this library reads.
#define WAKE_SCENE_FORMAT 1

/// Limits. Past one, a file is refused with WAKE_ERROR_LIMIT.
#define WAKE_SCENE_MAX_BYTES 67108864  ///< in a file
#define WAKE_SCENE_MAX_VALUES 5000000  ///< JSON values in a file
#define WAKE_SCENE_MAX_DEPTH 16        ///< of brackets, parents, and presets or prefabs in others
#define WAKE_SCENE_MAX_ENTITIES 200000 ///< copies included
#define WAKE_SCENE_MAX_POINTS 50000000 ///< in all effects together
#define WAKE_SCENE_MAX_BODIES 256      ///< under N-body gravity
#define WAKE_SCENE_MAX_STEPS 10000000  ///< that one advance may take

typedef struct wake_scene wake_scene;

/// An empty 2D scene; NULL if memory is refused.
WAKE_API wake_scene *wake_scene_create(void);

/// Its players may be destroyed before or after it.
WAKE_API void wake_scene_destroy(wake_scene *scene);

/// Why the last failed call on this scene failed: the file, the line or field,
/// the cause and the way out. "" if none has.
WAKE_API const char *wake_scene_error(const wake_scene *scene);

/// The status of that failure, for the calls that return an id or a pointer.
WAKE_API wake_status wake_scene_error_status(const wake_scene *scene);

/// Where in the document that failure lies.
typedef struct wake_scene_error_location {
    uint32_t size;
    int32_t line, column; ///< from 1, if the JSON is broken; else 0
    uint32_t unused;
    const char *path; ///< a PATH as in wake_scene_edit; "[]" for the whole file
} wake_scene_error_location;

WAKE_API wake_status wake_scene_get_error_location(const wake_scene *scene,
                                                   wake_scene_error_location *location);

/// Reads and checks a file. On failure the scene keeps what it held, so a host
/// may reload at every save. Textures and recordings are not opened here.
WAKE_API wake_status wake_scene_load(wake_scene *scene, const char *path);

/// As wake_scene_load, from `bytes` of UTF-8 text. `path` is what messages call it, and
/// what the paths in it are relative to. It may be NULL.
WAKE_API wake_status wake_scene_parse(wake_scene *scene, const char *text, size_t bytes,
                                      const char *path);

/// Writes every key and value in the order loaded, edits included. The file is
/// replaced whole, or on failure is left as it was.
WAKE_API wake_status wake_scene_save(wake_scene *scene, const char *path);

/// What wake_scene_save would write, valid until the next call of this. NULL on failure.
WAKE_API const char *wake_scene_text(wake_scene *scene);

/// Makes all of a JSON list of changes, or none. A PATH lists keys and places in
/// lists, such as ["entities", 0, "trail", "width"].
///
///     {"set": PATH, "to": VALUE}        makes the objects that the path lacks
///     {"insert": PATH, "value": VALUE}  into a list
///     {"remove": PATH}                  is no error if there is nothing there
///     {"move": PATH, "to": PLACE}       within its list
///     {"rename": PATH, "to": NAME}      an entity, a prefab or a parameter
///
/// What refers to a renamed thing follows it. What refers to a removed one is taken
/// out, and so are an entity's children.
WAKE_API wake_status wake_scene_edit(wake_scene *scene, const char *changes);

/// For editors: creates one component in `world`, with its fields as they are at `time` on
/// its entity's own clock. Read it, and then destroy it. `prefab` is NULL for the scene's own
/// entities. Parameters are at their defaults, and no file is opened. Null on failure.
WAKE_API wake_id wake_scene_create_component(wake_scene *scene, wake_world *world,
                                             const char *prefab, int32_t entity, wake_kind kind,
                                             double time);

/// Edits the scene by "FIELD=VALUE", where VALUE is JSON or a bare word. FIELD is
/// a field of any effect ("width"), of one kind ("rope.gravity"), of one entity
/// ("comet.width"), of the scene ("duration", "bloom.radius"), or a parameter of the
/// prefabs that entities use ("power"). Matching nothing is an error. Players that
/// exist already are not affected.
WAKE_API wake_status wake_scene_override(wake_scene *scene, const char *assignment);

/// Edits one field of one component. Entities are numbered from 0 in the file's
/// order. `value` is JSON or a bare word; NULL takes the field out.
WAKE_API wake_status wake_scene_set(wake_scene *scene, int32_t entity, wake_kind kind,
                                    const char *field, const char *value);

/// What a scene asks of whoever draws it.
typedef struct wake_scene_settings {
    uint32_t size;
    wake_space space;
    const char *description; ///< "" if it has none; valid until the scene next changes
    double duration;
    int32_t width, height; ///< of the picture, in pixels
    wake_rgb background;
    wake_bool bloom; ///< this and the next five are as in wake_gl_options
    float bloom_threshold, bloom_strength, bloom_radius;
    float exposure;
    wake_bool tone_map;
    wake_rgb ambient;        ///< light on every side of a prop
    wake_rgb sun;            ///< light from one side
    wake_vec3 sun_direction; ///< unit, toward the sun
    wake_rgb sky;            ///< overhead, or in 2D at the top; it fades to `background`
    wake_rgb fog_color;
    float fog_density;
    wake_bool sort_across_blends; ///< as in wake_view
} wake_scene_settings;

WAKE_API wake_status wake_scene_get_settings(const wake_scene *scene,
                                             wake_scene_settings *settings);

// ---- Files that a scene names -----------------------------------------------

typedef struct wake_texture_request {
    uint32_t size;
    int32_t width;      ///< set it to the picture's width in pixels
    const char *path;   ///< already joined to the scene's folder
    uint64_t texture;   ///< set it to the host's handle, which stays the host's to free
    const char *error;  ///< on failure, set it to the reason
    wake_bool is_noise; ///< it is a material's: pass it through wake_noise_from_picture
    uint32_t unused;
} wake_texture_request;

/// One track of a table of positions over time, or two for a blade.
typedef struct wake_recording_request {
    uint32_t size;
    int32_t count;       ///< set it to the number of samples
    const char *path;    ///< already joined to the scene's folder; NULL if none is given
    const char *track;   ///< its name, or NULL to go by track_index
    const char *tip;     ///< the track of a blade's tip, or NULL to go by tip_index
    int32_t track_index; ///< from 0
    int32_t tip_index;   ///< -1 for no tip
    const char *columns; ///< as the command's --columns, or NULL
    double rate;         ///< as the command's --rate, or 0
    /// Set it to samples in rising order of time, in seconds from the start. One
    /// whose position.x is NaN breaks the strip. They are not copied, and must
    /// outlive the player.
    const wake_sample *samples;
    const char *error; ///< on failure, set it to the reason
} wake_recording_request;

/// Each returns 1 on success.
typedef wake_bool wake_load_texture_fn(void *user, wake_texture_request *request);
typedef wake_bool wake_load_recording_fn(void *user, wake_recording_request *request);

/// How the host opens those files. With no callback for it, a texture is left
/// out and a recording never moves.
typedef struct wake_loader {
    uint32_t size;
    uint32_t unused;
    wake_load_texture_fn *load_texture; ///< each call or player asks once for each path
    wake_load_recording_fn *load_recording;
    void *user;
} wake_loader;

WAKE_API void wake_loader_init(wake_loader *loader, uint32_t size);

static inline wake_loader wake_loader_defaults(void) {
    wake_loader loader;
    wake_loader_init(&loader, sizeof loader);
    return loader;
}

/// Asks the loader for each texture that the scene names. A host whose files arrive
/// later can learn their paths this way, before it needs them.
WAKE_API wake_status wake_scene_request_textures(wake_scene *scene, const wake_loader *loader);

// ---- Presets ----------------------------------------------------------------

/// The file's own presets. Their strings last until the scene next changes.
WAKE_API int32_t wake_scene_preset_count(const wake_scene *scene);
WAKE_API wake_status wake_scene_preset_at(const wake_scene *scene, int32_t index,
                                          wake_preset *preset);

/// As wake_preset_apply, looking among the file's presets before the built-in
/// ones. `loader` may be NULL. The reason for a failure is on the scene.
WAKE_API wake_status wake_scene_preset_apply(wake_scene *scene, wake_world *world, wake_id id,
                                             const char *name, const wake_loader *loader);

// ---- Prefabs ----------------------------------------------------------------

/// The file's prefab of this name, or else the built-in one, for wake_spawn. It is
/// compiled once for each world, and stays there when the scene is destroyed. `loader`
/// may be NULL. On failure returns null, with the reason on the scene.
WAKE_API wake_prefab wake_scene_prefab(wake_scene *scene, wake_world *world, const char *name,
                                       const wake_loader *loader);

/// After the scene is loaded again or edited, brings the prefabs that it gave to this
/// world up to date, and their live instances with them. One that the file no longer
/// has stays as it is. If a texture cannot be opened, nothing changes.
WAKE_API wake_status wake_scene_reload(wake_scene *scene, wake_world *world,
                                       const wake_loader *loader);

typedef struct wake_prefab_entry {
    uint32_t size;
    wake_bool built_in;
    const char *name, *description; ///< valid until the scene next changes
    double duration;
} wake_prefab_entry;

/// The names that wake_scene_prefab takes: the file's own, and then the built-in ones.
WAKE_API int32_t wake_scene_prefab_count(wake_scene *scene);
WAKE_API wake_status wake_scene_prefab_at(wake_scene *scene, int32_t index,
                                          wake_prefab_entry *entry);

// ---- Players ----------------------------------------------------------------

typedef struct wake_player wake_player;

/// Creates the scene's effects and colliders in a world of the scene's space, as
/// they are at time 0. From then on the player steps that world. `loader` may be
/// NULL. On failure returns NULL, with the reason on the scene.
///
/// The same advances in a fresh world always give the same result.
WAKE_API wake_player *wake_player_create(wake_scene *scene, wake_world *world,
                                         const wake_loader *loader);

/// Takes its effects out of the world, so call it before wake_world_destroy.
WAKE_API void wake_player_destroy(wake_player *player);

/// Why the last failed call on this player failed; "" if none has.
WAKE_API const char *wake_player_error(const wake_player *player);

/// Plays one frame: moves every emitter to where it is at `time`, in seconds from
/// the start, and steps the world up to then. Time may pass the scene's duration
/// but not go back. A failure may leave the player part of the way there.
WAKE_API wake_status wake_player_advance(wake_player *player, double time);
WAKE_API double wake_player_time(const wake_player *player);

/// Goes back to time 0 with the same effects, emptied. The world's clock runs on,
/// and bolts, pulses and scrolling textures with it.
WAKE_API wake_status wake_player_restart(wake_player *player);

/// Says where the pointer will be, in the world, at the end of the next advance.
WAKE_API wake_status wake_player_point(wake_player *player, wake_vec3 position);

/// Changes a field on what is playing, in every copy of the entity, with
/// arguments as wake_scene_set but no NULL. The scene is not edited.
WAKE_API wake_status wake_player_set(wake_player *player, int32_t entity, wake_kind kind,
                                     const char *field, const char *value);

/// In 2D it is orthographic, and looks along +z at the middle of the scene.
typedef struct wake_camera {
    uint32_t size;
    wake_vec3 eye, target, up;
    float fov;  ///< vertical, in degrees; 0 for an orthographic camera
    float span; ///< the world height that an orthographic camera shows
    float z_near, z_far;
} wake_camera;

/// The camera at the player's time.
WAKE_API wake_status wake_player_get_camera(const wake_player *player, wake_camera *camera);

/// Sets the matrix of a view from that camera, for the view's width and height.
/// A 2D scene is scaled to fit the view, and centred in it. If the scene asks for
/// sort_across_blends, that is set too.
WAKE_API wake_status wake_player_get_view(wake_player *player, wake_view *view);

typedef struct wake_entity {
    uint32_t size;
    wake_vec3 position;
    const char *name; ///< NULL if it has none; valid as long as the player
    int32_t copies;   ///< its `count`
    wake_bool follows_pointer;
    const char *prefab;       ///< the name of the one that it spawns, or NULL
    wake_transform transform; ///< in the world
} wake_entity;

/// Entities are numbered from 0 in the file's order, and so are the copies of each.
WAKE_API int32_t wake_player_entity_count(const wake_player *player);
WAKE_API wake_status wake_player_entity_at(const wake_player *player, int32_t entity, int32_t copy,
                                           wake_entity *out);

/// The number of the entity with this name, or -1.
WAKE_API int32_t wake_player_find(const wake_player *player, const char *name);

/// An entity's effect of one kind, its collider, or for WAKE_INSTANCE its prefab's
/// instance as it now is; null if it has none.
WAKE_API wake_id wake_player_component(const wake_player *player, int32_t entity, int32_t copy,
                                       wake_kind kind);

/// A plain solid for the host to draw before the effects. Its geometry is as in
/// wake_collider_def, and in 2D it is the outline of that at z = 0.
typedef struct wake_prop {
    uint32_t size;
    wake_collider_shape shape;
    wake_vec3 position;
    wake_quat rotation;
    wake_vec3 normal;
    float radius;
    wake_vec3 half_axis;
    wake_vec3 half_extents;
    wake_rgb color;
    float glow;  ///< it shines with `color` times this, in linear light, as well as being lit
    float light; ///< it casts `color` times this over the square of the distance on other props
    wake_bool mirror; ///< beams bounce off it, so draw it polished
} wake_prop;

/// The props at the player's time.
WAKE_API int32_t wake_player_prop_count(const wake_player *player);
WAKE_API wake_status wake_player_prop_at(const wake_player *player, int32_t index, wake_prop *prop);

#ifdef __cplusplus
}
#endif

#endif

// The scene file format: what each object holds, and tables that describe it.
// The reader, the edits, the JSON Schema and the reference page all follow the
// tables. The fields of effects come from the core's own table.
#ifndef WKS_FORMAT_H
#define WKS_FORMAT_H

#include "scene/base/report.h"
#include "scene/base/track.h"

typedef enum wks_type {
    WKS_NUMBER,    ///< double
    WKS_INTEGER,   ///< int32_t
    WKS_BOOL,      ///< bool
    WKS_TEXT,      ///< const char *
    WKS_CHOICE,    ///< int32_t, the index of a word
    WKS_SIZE,      ///< wks_vec from two whole numbers
    WKS_VECTOR,    ///< wks_vec from [x, y] or [x, y, z]
    WKS_FACTORS,   ///< the same, or one number for every axis
    WKS_ANGLES,    ///< wks_vec from [x, y, z], or one number for z
    WKS_COLOR,     ///< wks_vec from [r, g, b]
    WKS_TINT,      ///< the same, with an optional alpha
    WKS_KEYS,      ///< wks_track from a bare list of keyed vectors
    WKS_NAME,      ///< wks_link from an entity's name
    WKS_ANCHOR,    ///< wks_anchor from a keyable vector or an entity's name
    WKS_TRACK_ID,  ///< wks_link from a recorded track's name or number
    WKS_OBJECT,    ///< a struct that opens with a wks_presence
    WKS_SWITCH,    ///< the same, from an object, true or false
    WKS_COMPONENT, ///< wks_component *, of the kind that has the property's name
    WKS_PRESETS,   ///< json_t *
    WKS_DEFAULTS,  ///< wks_list of wake_parameter
    WKS_ARGUMENTS, ///< wks_list of wks_binding, to a prefab's parameters
    WKS_PREFABS    ///< wks_list of wks_group
} wks_type;

/// One key of an object. A table of them ends with a null name.
typedef struct wks_property {
    const char *name;
    size_t offset;
    wks_type type;
    bool keyable; ///< it is kept as a wks_track
    bool many;    ///< it is a wks_list of such values
    const char *help;
    double min, max;
    wks_vec initial; ///< a single number is in x
    const char *const *words;
    const struct wks_property *members;
    size_t item_size; ///< of each item, if there are many
    size_t most;      ///< the greatest number of items
} wks_property;

/// `given` if the file has the key, and `on` unless its value is false.
typedef struct wks_presence {
    bool given, on;
} wks_presence;

typedef struct wks_list {
    void *items;
    int32_t count;
} wks_list;

typedef struct wks_link {
    const char *name; ///< NULL if there is none
    int32_t index;    ///< -1 if there is none
} wks_link;

typedef struct wks_anchor {
    wks_link entity;
    wks_track point;
} wks_anchor;

/// A field, or a parameter of a nested prefab, that follows keys, a parameter or both.
typedef struct wks_binding {
    wake_field field;      ///< of a parameter, only the name is set
    const char *parameter; ///< NULL if there is none
    int32_t width;         ///< numbers in each key
    wks_track track;
} wks_binding;

/// A component. Its constant fields are not copied here, and stay in `json`.
typedef struct wks_component {
    wake_kind kind;
    json_t *json;
    const char *preset;
    bool local;
    wks_anchor from, to;
    wks_list points, widths, colors;
    wks_list bindings; ///< shorthands first
} wks_component;

typedef struct wks_wave {
    wks_presence is;
    wks_vec amplitude, frequency, phase;
} wks_wave;

typedef struct wks_curve {
    wks_presence is;
    wks_vec velocity, acceleration;
    double drag;
    wks_list waves;
} wks_curve;

typedef struct wks_body {
    wks_presence is;
    double mass;
    wks_vec offset, velocity;
} wks_body;

typedef struct wks_recording {
    wks_presence is;
    const char *file, *columns;
    wks_link track, tip;
    double rate;
} wks_recording;

typedef struct wks_motion {
    wks_presence is;
    wks_track keys;
    wks_curve curve;
    bool pointer;
    wks_body body;
    wks_recording recording;
    wks_link end_of;
} wks_motion;

typedef struct wks_vary {
    wks_presence is;
    int32_t seed;
    bool even;
    wks_vec position, turn;
    double reach, speed, delay, width;
    wks_list tints;
} wks_vary;

/// A prop has the shape of a collider, or this one.
enum { WKS_SPRITE = WAKE_COLLIDER_BOX + 1 };

typedef struct wks_prop {
    wks_presence is;
    int32_t shape;
    double radius;
    wks_vec half_axis, half_extents, normal;
    wks_track color, glow, light;
    bool mirror;
} wks_prop;

/// Components are indexed by kind, so the place of WAKE_STYLE stays empty.
enum { WKS_KINDS = WAKE_PARTICLES + 1 };

/// For loops over the kinds of effect, which start at WAKE_TRAIL and end before WKS_KINDS.
static inline wake_kind wks_next_effect(wake_kind kind) {
    return kind == WAKE_GHOSTS ? WAKE_PARTICLES : kind + 1;
}

typedef struct wks_entity {
    wks_presence is;
    const char *name, *description;
    wks_link parent;
    wks_vec position, spin;
    wks_track rotation, scale;
    bool align;
    wks_motion motion;
    double delay, speed, loop;
    int32_t count;
    wks_vary vary;
    wks_component *components[WKS_KINDS];
    wks_prop prop;
    const char *prefab;
    wks_list arguments;

    // Worked out by the model.
    int32_t first_copy;                 ///< its index among all the copies in its group
    int32_t layers[WKS_KINDS];          ///< of its components, in the prefab that the group becomes
    int32_t sprite_layer, prefab_layer; ///< each of these is WAKE_UNUSED if there is none
} wks_entity;

/// Entities that play together: a prefab's, or those of the scene itself.
typedef struct wks_group {
    wks_presence is;
    const char *name; ///< NULL for the scene's
    const char *description;
    wks_list parameters, entities;
    double duration, step_rate;

    // Worked out by the model.
    struct wks_model *model;
    wks_path places[2]; ///< the storage for `at`
    const wks_path *at; ///< NULL for the scene's
    json_t *names;      ///< each entity's number, by name
    int32_t copy_count, body_count, layer_count;
    int32_t depth;       ///< 1 more than its deepest prefab; 0 at first, and -1 during the search
    double total_copies; ///< its nested prefabs included
    double own_points, total_points;
} wks_group;

typedef struct wks_bloom {
    wks_presence is;
    double threshold, strength, radius;
} wks_bloom;

typedef struct wks_camera {
    wks_presence is;
    wks_anchor eye, target;
    wks_vec up;
    double fov, height, z_near, z_far, orbit;
} wks_camera;

typedef struct wks_light {
    wks_presence is;
    wks_vec ambient, sun, direction;
} wks_light;

typedef struct wks_sky {
    wks_presence is;
    wks_vec color;
} wks_sky;

typedef struct wks_fog {
    wks_presence is;
    wks_vec color;
    double density;
} wks_fog;

typedef struct wks_gravity {
    wks_presence is;
    double constant, softening;
} wks_gravity;

typedef struct wks_document {
    wks_presence is;
    const char *schema, *description;
    int32_t format, space;
    wks_vec size, background;
    double duration, exposure, step_rate, history;
    wks_bloom bloom;
    wks_sky sky;
    wks_fog fog;
    bool tone_map, sort_across_blends;
    wks_camera camera;
    wks_light light;
    wks_gravity nbody;
    json_t *presets;
    wks_list prefabs;
    wks_group scene;
} wks_document;

/// Samples a second, in the time before 0.
static inline double wks_history_rate(const wks_document *document) {
    return document->step_rate > 0 ? document->step_rate : 60;
}

enum { WKS_MAX_KEYS = 1000000 };

extern const wks_property wks_document_properties[];
extern const wks_property wks_entity_properties[];
extern const wks_property wks_prefab_properties[];
extern const char *const wks_ease_words[];

/// The keys of a component that the scene library reads itself. They hide fields of the same name.
const wks_property *wks_component_properties(wake_kind kind);

const wks_property *wks_find_property(const wks_property *table, const char *name);
void wks_names_add_properties(wks_names *names, const wks_property *table);
void wks_names_add_fields(wks_names *names, wake_kind kind);

/// The kind of component with this name, or WAKE_NOTHING.
wake_kind wks_find_kind(const char *name);
bool wks_find_field(wake_kind kind, const char *name, wake_field *field);
bool wks_component_has(wake_kind kind, const char *name);

/// Whether a field may be given as {"keys": ...} or {"parameter": ...}.
bool wks_field_is_keyable(const wake_field *field);

#endif

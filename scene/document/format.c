// The tables that describe the scene file format.
#include "format.h"

#include <string.h>

#define FAR_AWAY ((double)WAKE_MAX_COORDINATE)
#define ANYWHERE .min = -FAR_AWAY, .max = FAR_AWAY
#define LIST_OF(item, limit) .many = true, .item_size = sizeof(item), .most = (limit)
#define KEY(owner, text, member, kind)                                                             \
    .name = (text), .offset = offsetof(owner, member), .type = kind

const char *const wks_ease_words[] = {"linear", "smooth", "inOut", "hold", NULL};
static const char *const space_words[] = {"2d", "3d", NULL};
static const char *const shape_words[] = {"plane", "sphere", "capsule", "box", "sprite", NULL};

// clang-format off
static const wks_property wave[] = {
    {KEY(wks_wave, "amplitude", amplitude, WKS_VECTOR), ANYWHERE,
     .help = "How far it swings along each axis."},
    {KEY(wks_wave, "frequency", frequency, WKS_FACTORS), .min = -1e4, .max = 1e4,
     .initial = {1, 1, 1}, .help = "Cycles a second."},
    {KEY(wks_wave, "phase", phase, WKS_FACTORS), ANYWHERE,
     .help = "Degrees into the cycle at time 0. [90, 0] makes a circle."},
    {0}};

static const wks_property curve[] = {
    {KEY(wks_curve, "velocity", velocity, WKS_VECTOR), ANYWHERE, .help = "Its velocity at time 0."},
    {KEY(wks_curve, "acceleration", acceleration, WKS_VECTOR), ANYWHERE,
     .help = "A constant acceleration, the same for every copy."},
    {KEY(wks_curve, "drag", drag, WKS_NUMBER), .max = 1000,
     .help = "The rate at which `velocity` decays, per second."},
    {KEY(wks_curve, "waves", waves, WKS_OBJECT), LIST_OF(wks_wave, 64), .members = wave,
     .help = "Sine waves, added together."},
    {0}};

static const wks_property body[] = {
    {KEY(wks_body, "mass", mass, WKS_NUMBER), .max = 1e12, .initial = {1},
     .help = "How hard it pulls the other bodies."},
    {KEY(wks_body, "offset", offset, WKS_VECTOR), ANYWHERE,
     .help = "Where it starts, from the entity's position. `vary.turn` rotates it."},
    {KEY(wks_body, "velocity", velocity, WKS_VECTOR), ANYWHERE, .help = "Its velocity at time 0."},
    {0}};

static const wks_property recording[] = {
    {KEY(wks_recording, "file", file, WKS_TEXT), .help = "Its path, from the scene's folder."},
    {KEY(wks_recording, "track", track, WKS_TRACK_ID), .help = "The track to follow; the first if left out."},
    {KEY(wks_recording, "tip", tip, WKS_TRACK_ID), .help = "The track of a blade's tip."},
    {KEY(wks_recording, "columns", columns, WKS_TEXT), .help = "As the command's `--columns`."},
    {KEY(wks_recording, "rate", rate, WKS_NUMBER), .max = 1e9, .help = "As the command's `--rate`."},
    {0}};

static const wks_property motion[] = {
    {KEY(wks_motion, "keys", keys, WKS_KEYS), ANYWHERE,
     .help = "Positions over time. It rests before the first and after the last. Two at one time are a cut."},
    {KEY(wks_motion, "ease", keys.ease, WKS_CHOICE), .words = wks_ease_words,
     .help = "How it passes between keys."},
    {KEY(wks_motion, "curve", curve, WKS_OBJECT), .members = curve,
     .help = "A formula of time, added to the keys."},
    {KEY(wks_motion, "pointer", pointer, WKS_BOOL),
     .help = "Follow the pointer once there is one, in place of the keys and the curve."},
    {KEY(wks_motion, "body", body, WKS_OBJECT), .members = body,
     .help = "Move under the gravity of every other body."},
    {KEY(wks_motion, "recording", recording, WKS_OBJECT), .members = recording,
     .help = "Follow a table of positions over time."},
    {KEY(wks_motion, "endOf", end_of, WKS_NAME), .help = "Follow the end of the named entity's rope, beam or lightning."},
    {0}};

static const wks_property vary[] = {
    {KEY(wks_vary, "seed", seed, WKS_INTEGER), .max = INT32_MAX, .help = "The seed of the random differences."},
    {KEY(wks_vary, "even", even, WKS_BOOL), .help = "Spread each range evenly, in order, not at random."},
    {KEY(wks_vary, "position", position, WKS_VECTOR), ANYWHERE, .help = "Shifts a copy by up to this, either way."},
    {KEY(wks_vary, "turn", turn, WKS_ANGLES), .min = -360, .max = 360,
     .help = "Turns a copy and its motion by up to this many degrees, either way."},
    {KEY(wks_vary, "reach", reach, WKS_NUMBER), .max = 1,
     .help = "Scales a copy's motion by up to this share, either way."},
    {KEY(wks_vary, "speed", speed, WKS_NUMBER), .max = 0.99,
     .help = "Changes a copy's speed by up to this share, either way."},
    {KEY(wks_vary, "delay", delay, WKS_NUMBER), ANYWHERE, .help = "Delays a copy by up to this many seconds."},
    {KEY(wks_vary, "width", width, WKS_NUMBER), .max = 1,
     .help = "Changes a copy's width by up to this share, either way."},
    {KEY(wks_vary, "tints", tints, WKS_TINT), LIST_OF(wks_vec, 256), .max = 1,
     .help = "A ramp of tints, which the copies take from first to last."},
    {0}};

static const wks_property prop[] = {
    {KEY(wks_prop, "shape", shape, WKS_CHOICE), .words = shape_words, .initial = {WAKE_COLLIDER_SPHERE},
     .help = "Its shape. `sprite` draws the sprite that the entity's ghosts are copies of."},
    {KEY(wks_prop, "radius", radius, WKS_NUMBER), .max = FAR_AWAY,
     .help = "The radius of a sphere or a capsule; 0 is 8 in 2D and 0.1 in 3D."},
    {KEY(wks_prop, "halfAxis", half_axis, WKS_VECTOR), ANYWHERE,
     .help = "From a capsule's centre to the centre of one end."},
    {KEY(wks_prop, "halfExtents", half_extents, WKS_VECTOR), .max = FAR_AWAY,
     .help = "Half the size of a box; all 0 makes a cube that holds the sphere."},
    {KEY(wks_prop, "normal", normal, WKS_VECTOR), ANYWHERE,
     .help = "Points out of a plane's solid side; all 0 is upward."},
    {KEY(wks_prop, "color", color, WKS_COLOR), .keyable = true, .max = 1, .initial = {0.5, 0.52, 0.58}, .help = "Its colour."},
    {KEY(wks_prop, "glow", glow, WKS_NUMBER), .keyable = true, .max = 1e4, .help = "How brightly it shines by itself."},
    {KEY(wks_prop, "light", light, WKS_NUMBER), .keyable = true, .max = 1e12,
     .help = "How brightly it lights other props one unit away."},
    {KEY(wks_prop, "mirror", mirror, WKS_BOOL), .help = "Draw it polished."},
    {0}};

#define COMPONENT(text, kind, about) \
    {KEY(wks_entity, text, components[kind], WKS_COMPONENT), .help = (about)}

const wks_property wks_entity_properties[] = {
    {KEY(wks_entity, "name", name, WKS_TEXT), .help = "What other entities and `--set` call it."},
    {KEY(wks_entity, "description", description, WKS_TEXT), .help = "A note for the reader."},
    {KEY(wks_entity, "parent", parent, WKS_NAME), .help = "It moves, turns and scales with the named entity."},
    {KEY(wks_entity, "position", position, WKS_VECTOR), ANYWHERE, .help = "Where it is; its motion is added."},
    {KEY(wks_entity, "motion", motion, WKS_OBJECT), .members = motion, .help = "How it moves."},
    {KEY(wks_entity, "rotation", rotation, WKS_ANGLES), .keyable = true, ANYWHERE,
     .help = "Degrees about x, then y, then z."},
    {KEY(wks_entity, "spin", spin, WKS_ANGLES), ANYWHERE, .help = "Degrees a second added to its rotation."},
    {KEY(wks_entity, "align", align, WKS_BOOL), .help = "Point its x axis the way it is going."},
    {KEY(wks_entity, "scale", scale, WKS_FACTORS), .keyable = true, .min = -1e6, .max = 1e6,
     .initial = {1, 1, 1}, .help = "Scales its blade, line, ghosts, prop and children."},
    {KEY(wks_entity, "delay", delay, WKS_NUMBER), ANYWHERE, .help = "Seconds by which its own clock starts late. In a prefab, it is hidden until then."},
    {KEY(wks_entity, "speed", speed, WKS_NUMBER), .min = 1e-6, .max = 1e9, .initial = {1},
     .help = "How fast its own clock runs."},
    {KEY(wks_entity, "loop", loop, WKS_NUMBER), .max = FAR_AWAY,
     .help = "Seconds after which its own clock starts again; 0 is never."},
    {KEY(wks_entity, "count", count, WKS_INTEGER), .min = 1, .max = WAKE_SCENE_MAX_ENTITIES, .initial = {1},
     .help = "Copies of it, which share their styles."},
    {KEY(wks_entity, "vary", vary, WKS_OBJECT), .members = vary, .help = "How the copies differ."},
    COMPONENT("trail", WAKE_TRAIL, "A strip along its recent positions."),
    COMPONENT("blade", WAKE_BLADE, "The surface swept by a segment."),
    COMPONENT("line", WAKE_LINE, "A thick polyline."),
    COMPONENT("beam", WAKE_BEAM, "A straight beam that stops at colliders, or bounces."),
    COMPONENT("lightning", WAKE_LIGHTNING, "A branching bolt."),
    COMPONENT("rope", WAKE_ROPE, "A simulated rope."),
    COMPONENT("ghosts", WAKE_GHOSTS, "Fading copies of a sprite."),
    COMPONENT("particles", WAKE_PARTICLES, "Sprites that move independently once born. Their `source` is this entity's effect, or else its parent's."),
    COMPONENT("collider", WAKE_COLLIDER, "A solid for beams and ropes."),
    {KEY(wks_entity, "prop", prop, WKS_SWITCH), .members = prop,
     .help = "A plain solid to draw. A collider is drawn as a prop of its own shape, unless this is false."},
    {KEY(wks_entity, "prefab", prefab, WKS_TEXT),
     .help = "The file's own prefab, or a built-in one, to spawn each time its own clock starts."},
    {KEY(wks_entity, "parameters", arguments, WKS_ARGUMENTS), .help = "Values for that prefab's parameters; each may be keys."},
    {0}};

#define ENTITIES(owner, member, about) \
    {KEY(owner, "entities", member, WKS_OBJECT), LIST_OF(wks_entity, WAKE_SCENE_MAX_ENTITIES), \
     .members = wks_entity_properties, .help = (about)}

const wks_property wks_prefab_properties[] = {
    {KEY(wks_group, "description", description, WKS_TEXT), .help = "One line about the prefab."},
    {KEY(wks_group, "parameters", parameters, WKS_DEFAULTS), .help = "What each instance may set, with the defaults."},
    {KEY(wks_group, "duration", duration, WKS_NUMBER), .max = 1e9,
     .help = "Seconds after which an instance retires; 0 is never."},
    {KEY(wks_group, "stepRate", step_rate, WKS_NUMBER), .max = 10000,
     .help = "Also sample its trails and blades this many times a second; 0 is off."},
    ENTITIES(wks_group, entities, "Its layers, placed from where it is spawned."),
    {0}};

static const wks_property bloom[] = {
    {KEY(wks_bloom, "threshold", threshold, WKS_NUMBER), .max = 1000, .initial = {1},
     .help = "The linear brightness above which light spreads."},
    {KEY(wks_bloom, "strength", strength, WKS_NUMBER), .max = 100, .initial = {1}, .help = "Multiplies the halo."},
    {KEY(wks_bloom, "radius", radius, WKS_NUMBER), .max = 1, .initial = {0.5},
     .help = "0 is a tight rim, and 1 a haze over the picture."},
    {0}};

static const wks_property camera[] = {
    {KEY(wks_camera, "eye", eye, WKS_ANCHOR), ANYWHERE, .initial = {0, 0, 10}, .help = "Where it is."},
    {KEY(wks_camera, "target", target, WKS_ANCHOR), ANYWHERE, .help = "What it looks at."},
    {KEY(wks_camera, "up", up, WKS_VECTOR), ANYWHERE, .initial = {0, 1, 0}, .help = "The direction that is up in the picture."},
    {KEY(wks_camera, "fov", fov, WKS_NUMBER), .min = 0.1, .max = 179, .initial = {60},
     .help = "The vertical angle, in degrees."},
    {KEY(wks_camera, "height", height, WKS_NUMBER), .min = 1e-9, .max = FAR_AWAY,
     .help = "In place of `fov`: the world height of an orthographic view."},
    {KEY(wks_camera, "near", z_near, WKS_NUMBER), .min = 1e-9, .max = FAR_AWAY,
     .help = "The nearest distance drawn; if left out, it suits the distance to the target."},
    {KEY(wks_camera, "far", z_far, WKS_NUMBER), .min = 1e-9, .max = FAR_AWAY,
     .help = "The farthest distance drawn; if left out, it is chosen in the same way."},
    {KEY(wks_camera, "orbit", orbit, WKS_NUMBER), .min = -1e4, .max = 1e4,
     .help = "Degrees a second at which the eye circles the target."},
    {0}};

static const wks_property light[] = {
    {KEY(wks_light, "ambient", ambient, WKS_COLOR), .max = 1, .initial = {0.3, 0.32, 0.38},
     .help = "Light on every side."},
    {KEY(wks_light, "sun", sun, WKS_COLOR), .max = 1, .initial = {0.8, 0.78, 0.74}, .help = "Light from one side."},
    {KEY(wks_light, "direction", direction, WKS_VECTOR), ANYWHERE,
     .help = "Toward the sun; all 0 is from the upper left."},
    {0}};

static const wks_property sky[] = {
    {KEY(wks_sky, "color", color, WKS_COLOR), .max = 1, .initial = {0.25, 0.45, 0.8},
     .help = "The colour overhead, which fades to `background` at the horizon. In 2D it fades from top to bottom."},
    {0}};

static const wks_property fog[] = {
    {KEY(wks_fog, "color", color, WKS_COLOR), .max = 1, .initial = {0.6, 0.65, 0.7}, .help = "What far things fade to."},
    {KEY(wks_fog, "density", density, WKS_NUMBER), .max = 100,
     .help = "The share of light that arrives from a distance d is exp(-density * d)."},
    {0}};

static const wks_property nbody[] = {
    {KEY(wks_gravity, "constant", constant, WKS_NUMBER), .max = 1e12, .initial = {1},
     .help = "The constant of gravitation."},
    {KEY(wks_gravity, "softening", softening, WKS_NUMBER), .max = FAR_AWAY,
     .help = "A distance that limits the force when two bodies pass close to each other."},
    {0}};

const wks_property wks_document_properties[] = {
    {KEY(wks_document, "$schema", schema, WKS_TEXT), .help = "Where an editor finds the JSON Schema."},
    {KEY(wks_document, "wakefx", format, WKS_INTEGER), .min = 1, .max = WAKE_SCENE_FORMAT, .initial = {1},
     .help = "The version of the format. It is the only key that a scene must have."},
    {KEY(wks_document, "description", description, WKS_TEXT), .help = "One line about the scene."},
    {KEY(wks_document, "space", space, WKS_CHOICE), .words = space_words,
     .help = "Pixels with y down, or metres with y up."},
    {KEY(wks_document, "size", size, WKS_SIZE), .min = 1, .max = 16384, .initial = {1280, 720},
     .help = "The size of the picture, in pixels."},
    {KEY(wks_document, "duration", duration, WKS_NUMBER), .max = 1e9, .initial = {2}, .help = "How long the scene plays, in seconds."},
    {KEY(wks_document, "background", background, WKS_COLOR), .max = 1, .help = "The colour behind everything."},
    {KEY(wks_document, "sky", sky, WKS_SWITCH), .members = sky, .help = "Makes the background a gradient."},
    {KEY(wks_document, "fog", fog, WKS_OBJECT), .members = fog, .help = "Haze over effects and props."},
    {KEY(wks_document, "sortAcrossBlends", sort_across_blends, WKS_BOOL),
     .help = "Sort additive effects by depth with the rest, at the cost of more draws."},
    {KEY(wks_document, "bloom", bloom, WKS_SWITCH), .members = bloom, .help = "A halo around what is bright."},
    {KEY(wks_document, "toneMap", tone_map, WKS_BOOL), .help = "Roll bright colours off toward white."},
    {KEY(wks_document, "exposure", exposure, WKS_NUMBER), .min = 0.001, .max = 1000, .initial = {1},
     .help = "Multiplies the picture, before bloom."},
    {KEY(wks_document, "camera", camera, WKS_OBJECT), .members = camera, .help = "The view of a 3D scene."},
    {KEY(wks_document, "light", light, WKS_OBJECT), .members = light, .help = "What lights props, and effects that are `lit`."},
    {KEY(wks_document, "stepRate", step_rate, WKS_NUMBER), .max = 10000,
     .help = "Also move and step this many times a second, whatever the frame rate; 0 is off."},
    {KEY(wks_document, "history", history, WKS_NUMBER), .max = 60,
     .help = "Seconds of motion before time 0, so that trails and blades start full."},
    {KEY(wks_document, "nbody", nbody, WKS_OBJECT), .members = nbody, .help = "The gravity between bodies."},
    {KEY(wks_document, "presets", presets, WKS_PRESETS), .help = "Named sets of fields."},
    {KEY(wks_document, "prefabs", prefabs, WKS_PREFABS), .help = "Named sets of entities, which a game spawns."},
    ENTITIES(wks_document, scene.entities, "The things in the scene."),
    {0}};

#define PRESET {KEY(wks_component, "preset", preset, WKS_TEXT), \
    .help = "The file's own preset, or a built-in one, to start from."}
#define LOCAL {KEY(wks_component, "local", local, WKS_BOOL), \
    .help = "Record it in the frame of the entity's parent, so that all of it moves with the parent."}
#define ENDS \
    {KEY(wks_component, "from", from, WKS_ANCHOR), ANYWHERE, .help = "Its start; if left out, the entity's position."}, \
    {KEY(wks_component, "to", to, WKS_ANCHOR), ANYWHERE, .help = "Its other end."}

static const wks_property trail[] = {PRESET, LOCAL, {0}};
static const wks_property blade[] = {PRESET, LOCAL, ENDS, {0}};
static const wks_property two_ended[] = {PRESET, ENDS, {0}};
static const wks_property sprites[] = {PRESET, {0}};
static const wks_property collider[] = {{0}};
static const wks_property line[] = {
    PRESET,
    {KEY(wks_component, "points", points, WKS_VECTOR), LIST_OF(wks_vec, WKS_MAX_KEYS), ANYWHERE,
     .help = "Its points, relative to the entity."},
    {KEY(wks_component, "widths", widths, WKS_NUMBER), LIST_OF(double, WKS_MAX_KEYS), .max = 1e6,
     .help = "A factor on the width for each point."},
    {KEY(wks_component, "colors", colors, WKS_TINT), LIST_OF(wks_vec, WKS_MAX_KEYS), .max = 1,
     .help = "A tint for each point."},
    {0}};
// clang-format on

const wks_property *wks_component_properties(wake_kind kind) {
    switch (kind) {
    case WAKE_TRAIL: return trail;
    case WAKE_BLADE: return blade;
    case WAKE_LINE: return line;
    case WAKE_GHOSTS:
    case WAKE_PARTICLES: return sprites;
    case WAKE_COLLIDER: return collider;
    default: return two_ended;
    }
}

const wks_property *wks_find_property(const wks_property *table, const char *name) {
    for (; table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}

void wks_names_add_properties(wks_names *names, const wks_property *table) {
    for (; table->name; table++)
        wks_names_add(names, table->name);
}

void wks_names_add_fields(wks_names *names, wake_kind kind) {
    wake_field field = {sizeof field};
    for (int32_t i = 0; wake_field_at(kind, i, &field) == WAKE_OK; i++)
        wks_names_add(names, field.name);
}

wake_kind wks_find_kind(const char *name) {
    for (wake_kind kind = WAKE_TRAIL; (int)kind < WKS_KINDS; kind++)
        if (kind != WAKE_STYLE && strcmp(wake_kind_name(kind), name) == 0)
            return kind;
    return WAKE_NOTHING;
}

bool wks_find_field(wake_kind kind, const char *name, wake_field *field) {
    *field = (wake_field){sizeof *field};
    return wake_field_at(kind, wake_field_find(kind, name), field) == WAKE_OK;
}

bool wks_component_has(wake_kind kind, const char *name) {
    return wks_find_property(wks_component_properties(kind), name) ||
           wake_field_find(kind, name) >= 0;
}

bool wks_field_is_keyable(const wake_field *field) {
    return field->max_count <= 4 && field->type != WAKE_FIELD_CHOICE &&
           field->type != WAKE_FIELD_TEXTURE;
}

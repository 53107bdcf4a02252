// The fields of each kind of effect, and of colliders.
#include "fields/field_rows.h"

static const char *const infinite_words[] = {"infinite", NULL};
static const char *const taper_words[] = {"base", "middle", "tip", NULL};
static const char *const jitter_words[] = {"length", "world", NULL};
static const char *const source_words[] = {"owner", "path", "hits", NULL};
static const char *const collider_words[] = {"plane", "sphere", "capsule", "box", NULL};

// clang-format off
#define WK_WHITE WK_BOTH(1, 1, 1, 1)
#define WK_NOISE_SEED_ROW \
    WK_INTEGER("noiseSeed", noise_seed, 0, 65535, 0, "Picks a part of the material's noise, so that effects of one style differ.")
#define WK_WIND_ROW(help) WK_XYZ("wind", wind, -WK_FAR, WK_BOTH(0), "units/s", help)
#define WK_FADE_ROW \
    WK_NUMBER("fadeOut", fade_out, 0, WK_LONGEST, WK_BOTH(0), "s", "How long it takes to fade once it is retired.")
#define WK_TINT_ROWS \
    WK_RGBA("tint", tint, wk_tint_words, WK_WHITE, "Multiplied into the style's colour, for this effect alone."), \
    WK_NUMBER("widthScale", width_scale, 0, 1e4, WK_BOTH(1), "", "Multiplied into the style's width, for this effect alone.")
#define WK_END_ROWS \
    WK_XYZ("from", from, -WK_FAR, WK_BOTH(0), "units", "The start, which is the head."), \
    WK_XYZ("to", to, -WK_FAR, WK_BOTH(0), "units", "The end, which is the tail.")
#define WK_COLLIDE_ROW \
    WK_BITS("collideWith", collide_with, UINT32_MAX, "Bits of the collider categories that it meets; 0 passes through everything.")
#define WK_HISTORY_ROWS \
    WK_SWITCH("emitting", emitting, 1, "Off leaves a gap; what is there fades."), \
    WK_NUMBER_OR(WK_MAY_BE_INFINITE, infinite_words, "lifetime", lifetime, 0, WK_LONGEST, WK_BOTH(0.5), "s", "How long a point lives."), \
    WK_NUMBER("minDistance", min_distance, 0, WK_FAR, WK_EACH(1, 0.01), "units", "Least spacing between stored points."), \
    WK_NUMBER("minInterval", min_interval, 0, WK_LONGEST, WK_BOTH(1.0 / 120), "s", "Least time between stored points."), \
    WK_INTEGER_OR_AUTO("maxPoints", max_points, 2, WAKE_MAX_POINTS, "", "Most points, with the head and the tail; automatic is always enough."), \
    WK_NUMBER("maxLength", max_length, 0, WK_FAR, WK_BOTH(0), "units", "A bound on the length; 0 is off."), \
    WK_NUMBER("jumpDistance", jump_distance, 0, WK_FAR, WK_BOTH(0), "units", "A longer move is a teleport and cuts the strip; 0 is off."), \
    WK_XYZ("drift", drift, -WK_FAR, WK_BOTH(0), "units/s", "Velocity of points as they age."), \
    WK_WIND_ROW("Carries every point. Unlike drift, a change acts only from now on."), \
    WK_GRAVITY(WK_BOTH(0), "Acceleration of points as they age."), \
    WK_NUMBER("inheritVelocity", inherit_velocity, -100, 100, WK_BOTH(0), "", "The share of the emitter's velocity that points keep."), \
    WK_NUMBER("turbulence", turbulence, 0, 1e6, WK_BOTH(0), "units/s", "Speed at which points wander as they age."), \
    WK_TINT_ROWS, \
    WK_NUMBER("pointWidth", point_width, 0, 1e4, WK_BOTH(1), "", "Width factor given to points laid from now on."), \
    WK_RGBA("pointTint", point_tint, NULL, WK_WHITE, "Tint given to points laid from now on.")

#define WK_DEF wake_trail_def
static const wk_field trail_rows[] = {WK_HISTORY_ROWS, WK_NOISE_SEED_ROW};
#undef WK_DEF

#define WK_DEF wake_blade_def
static const wk_field blade_rows[] = {
    WK_HISTORY_ROWS,
    WK_XYZ("base", base, -WK_FAR, WK_BOTH(0, -1, 0), "units", "The local point of the base, when fed with a transform."),
    WK_XYZ("tip", tip, -WK_FAR, WK_BOTH(0, 1, 0), "units", "The local point of the tip, when fed with a transform."),
    WK_RGBA("baseColor", base_color, NULL, WK_WHITE, "Multiplied into the base edge."),
    WK_RGBA("tipColor", tip_color, NULL, WK_WHITE, "Multiplied into the tip edge."),
    WK_CHOICE("taper", taper, taper_words, WAKE_TAPER_TIP, "Where a narrowing blade shrinks toward."),
    WK_NUMBER("sampleRate", sample_rate, 0, 10000, WK_BOTH(0), "Hz", "Records at this rate, whatever the frame rate; 0 is off."),
    WK_NOISE_SEED_ROW,
};
#undef WK_DEF

#define WK_DEF wake_line_def
static const wk_field line_rows[] = {
    WK_SWITCH("emitting", emitting, 1, "Off, it draws nothing."),
    WK_SWITCH("closed", closed, 0, "Join the last point to the first."),
    WK_XYZ("offset", offset, -WK_FAR, WK_BOTH(0), "units", "Added to every point."),
    WK_FADE_ROW,
    WK_TINT_ROWS,
    WK_NOISE_SEED_ROW,
};
#undef WK_DEF

#define WK_DEF wake_beam_def
static const wk_field beam_rows[] = {
    WK_SWITCH("emitting", emitting, 1, "Off, it draws nothing and hits nothing."),
    WK_END_ROWS,
    WK_XYZ("direction", direction, -WK_FAR, WK_BOTH(0), "", "If not zero, the beam follows it in place of to."),
    WK_NUMBER("maxLength", max_length, 0, WK_FAR, WK_EACH(2000, 100), "units", "Length of a beam that follows a direction or has bounced."),
    WK_NUMBER("startOffset", start_offset, 0, WK_FAR, WK_BOTH(0), "units", "How far past from it begins, to clear its owner's collider."),
    WK_INTEGER("bounces", bounces, 0, 64, 0, "How many times it may reflect."),
    WK_COLLIDE_ROW,
    WK_NUMBER("pulse", pulse, 0, 1, WK_BOTH(0.15), "", "The width is times 1 + pulse * sin(pulseRate * t)."),
    WK_NUMBER("pulseRate", pulse_rate, 0, 1e4, WK_BOTH(12), "rad/s", "Speed of the pulse."),
    WK_FADE_ROW,
    WK_TINT_ROWS,
    WK_NOISE_SEED_ROW,
};
#undef WK_DEF

#define WK_DEF wake_lightning_def
static const wk_field lightning_rows[] = {
    WK_SWITCH("emitting", emitting, 1, "Off, it draws nothing."),
    WK_END_ROWS,
    WK_BITS("seed", seed, 0, "With the time, it decides the shape."),
    WK_INTEGER("subdivisions", subdivisions, 0, 12, 5, "Levels of halving; the trunk has 2^subdivisions + 1 points."),
    WK_NUMBER("jitter", jitter, 0, 1e6, WK_BOTH(0.15), "", "The first midpoint's greatest stray; it halves at each level."),
    WK_CHOICE("jitterUnit", jitter_unit, jitter_words, WAKE_JITTER_LENGTH, "Whether jitter is a share of the length or in world units."),
    WK_NUMBER("branchChance", branch_chance, 0, 1, WK_BOTH(0.15), "", "Chance that a branch starts at each midpoint."),
    WK_INTEGER("branchDepth", branch_depth, 0, 4, 1, "Generations of branches. A bolt has at most 4096 in all."),
    WK_NUMBER("branchScale", branch_scale, 0, 1, WK_BOTH(0.55), "", "Length, width and opacity of a branch against its parent."),
    WK_NUMBER("interval", interval, 0, WK_LONGEST, WK_BOTH(0.05), "s", "Time between strikes; 0 holds one shape."),
    WK_SWITCH("morph", morph, 0, "Blend from each strike to the next."),
    WK_FADE_ROW,
    WK_TINT_ROWS,
    WK_NOISE_SEED_ROW,
};
#undef WK_DEF

#define WK_DEF wake_rope_def
static const wk_field rope_rows[] = {
    WK_SWITCH("emitting", emitting, 1, "Off, it draws nothing, but goes on swinging."),
    WK_END_ROWS,
    WK_INTEGER("segments", segments, 1, 1024, 20, "Links in the rope; it has one node more."),
    WK_NUMBER_OR(WK_MAY_BE_AUTO, wk_auto_words, "length", length, 0, 1e6, WK_BOTH(WAKE_AUTO), "units", "Change it to reel in or out; automatic, the gap between the ends when first laid."),
    WK_NUMBER("reelSpeed", reel_speed, 0, 1e6, WK_BOTH(0), "units/s", "The fastest that the rope follows a new length; 0 is at once."),
    WK_SWITCH("pinStart", pin_start, 1, "Hold the first node at from."),
    WK_SWITCH("pinEnd", pin_end, 0, "Hold the last node at to."),
    WK_GRAVITY(WK_EACH_XYZ(0, 980, 0, 0, -9.81, 0), "Acceleration of the nodes."),
    WK_NUMBER("damping", damping, 0, 1000, WK_BOTH(0.5), "1/s", "The rate at which speed decays."),
    WK_WIND_ROW("The velocity that damping draws the nodes toward."),
    WK_INTEGER_OR_AUTO("quality", quality, 1, 9600, "substeps/s", "Automatic is 600: more for ropes of many short links, fewer for very long ones."),
    WK_NUMBER("mass", mass, 1e-6, 1e6, WK_BOTH(1), "kg", "Mass of the whole rope."),
    WK_NUMBER("endMass", end_mass, 0, 1e6, WK_BOTH(0), "kg", "A load on the last node."),
    WK_COLLIDE_ROW,
    WK_NUMBER_OR(WK_MAY_BE_AUTO, wk_auto_words, "radius", radius, 0, 1e6, WK_BOTH(WAKE_AUTO), "units", "Distance kept from colliders; automatic, half the width."),
    WK_FADE_ROW,
    WK_TINT_ROWS,
    WK_NOISE_SEED_ROW,
};
#undef WK_DEF

#define WK_DEF wake_ghosts_def
static const wk_field ghosts_rows[] = {
    WK_SWITCH("emitting", emitting, 1, "While on, it captures at once and then every interval."),
    WK_NUMBER("interval", interval, 1e-4, WK_LONGEST, WK_BOTH(0.04), "s", "Time between captures."),
    WK_NUMBER("lifetime", lifetime, 0, WK_LONGEST, WK_BOTH(0.4), "s", "How long a ghost lives."),
    WK_INTEGER("capacity", capacity, 1, 4096, 12, "Most ghosts at once; past it the oldest is removed."),
    WK_RGBA("tint", tint, wk_tint_words, WK_BOTH(80 / 255.0, 140 / 255.0, 1, 1), "Multiplied into the style's colour."),
    WK_NUMBER("widthScale", width_scale, 0, 1e4, WK_BOTH(1), "", "Multiplied into the size of every ghost, old ones too."),
    WK_SWITCH("quads", quads, 1, "Off keeps them out of meshes, for hosts that draw the records."),
    WK_LIST("spriteSize", sprite_size, 2, 0, 1e6, WK_EACH_XYZ(48, 48, 0, 1, 1, 0), "units", "Width and height of the sprite."),
    WK_NUMBER("rotation", rotation, -1e6, 1e6, WK_BOTH(0), "rad", "The sprite's turn in its own plane."),
    WK_LIST("attitude", attitude, 4, -1000, 1000, WK_BOTH(0, 0, 0, 1), "", "A quaternion (x, y, z, w), for models and for sprites of fixed orientation."),
    WK_LIST("scale", scale, 2, -1e4, 1e4, WK_BOTH(1, 1), "", "The sprite's scale."),
    WK_LIST("origin", origin, 2, -1000, 1000, WK_BOTH(0.5, 0.5), "", "The point of the sprite that sits at its position, from its top left."),
    WK_LIST("spriteRect", sprite_rect, 4, -1000, 1000, WK_BOTH(0, 0, 1, 1), "", "The animation frame, within textureRect."),
    WK_SWITCH("flipX", flip_x, 0, "Mirror the picture left to right."),
    WK_SWITCH("flipY", flip_y, 0, "Mirror the picture top to bottom."),
    WK_BITS("payload", payload, 0, "The host's own number, captured with each ghost."),
    WK_NOISE_SEED_ROW,
};
#undef WK_DEF

#define WK_DEF wake_particles_def
static const wk_field particles_rows[] = {
    WK_SWITCH("emitting", emitting, 1, "When off, no more are born, and attached ones with an infinite lifetime are removed."),
    WK_NUMBER("rate", rate, 0, 1e5, WK_BOTH(0), "1/s", "Births a second, at exact times between frames."),
    WK_NUMBER("perDistance", per_distance, 0, 1e4, WK_BOTH(0), "1/unit", "Births for each unit that the emitter moves."),
    WK_INTEGER("burst", burst, 0, 1e4, 0, "Births when emitting turns on, or when a hit begins."),
    WK_CHOICE("source", source, source_words, WAKE_SOURCE_OWNER, "Where they are born: at the emitter, anywhere on an effect's path, or at each hit of a beam."),
    WK_NUMBER("radius", radius, 0, 1e6, WK_BOTH(0), "units", "Scatter at birth."),
    WK_XYZ("direction", direction, -WK_FAR, WK_BOTH(0), "", "The axis of the cone that they leave in. Zero is the hit's normal, or else +x."),
    WK_NUMBER("spread", spread, 0, 180, WK_BOTH(180), "degrees", "From that axis to the cone's edge."),
    WK_NUMBER("speed", speed, -1e6, 1e6, WK_BOTH(0), "units/s", "At birth. If it is negative, they start at radius and fly inward."),
    WK_NUMBER_OR(WK_MAY_BE_INFINITE, infinite_words, "lifetime", lifetime, 0, WK_LONGEST, WK_BOTH(0.5), "s", "How long a particle lives."),
    WK_GRAVITY(WK_BOTH(0), "Acceleration of particles."),
    WK_WIND_ROW("Carries every particle. A change acts only from now on."),
    WK_NUMBER("inheritVelocity", inherit_velocity, -100, 100, WK_BOTH(0), "", "The share of their source's velocity that they keep."),
    WK_NUMBER("drag", drag, 0, 1000, WK_BOTH(0), "1/s", "The rate at which the velocity that they were born with decays."),
    WK_NUMBER("random", random, 0, 1, WK_BOTH(0), "", "Each particle's life, speed, size and brightness are reduced by a random share, up to this."),
    WK_NUMBER("stretch", stretch, 0, 1, WK_BOTH(0), "s", "Turns a particle along its velocity, and lengthens it by its speed times this."),
    WK_NUMBER("aspect", aspect, 0.01, 100, WK_BOTH(1), "", "A particle's length over its width."),
    WK_NUMBER("rotation", rotation, -1e6, 1e6, WK_BOTH(0), "degrees", "Turns every particle, from +x toward +y."),
    WK_NUMBER("rotationSpread", rotation_spread, 0, 180, WK_BOTH(0), "degrees", "Turns each particle by up to this much more, either way."),
    WK_SWITCH("attached", attached, 0, "They move with their source, as a muzzle's or an impact's flare does. Changing it clears them."),
    WK_LIST("flipbook", flipbook, 2, 1, 256, WK_BOTH(1, 1), "", "Columns and rows of frames in textureRect, played row by row."),
    WK_NUMBER("flipbookRate", flipbook_rate, 0, 1000, WK_BOTH(0), "frames/s", "It loops at this rate; 0 plays it once over a particle's life."),
    WK_SWITCH("flipbookRandom", flipbook_random, 0, "Each particle starts at a frame of its own."),
    WK_INTEGER_OR_AUTO("capacity", capacity, 1, WAKE_MAX_PARTICLES, "", "Most particles at once; past it the oldest is removed. Automatic grows up to the limit."),
    WK_BITS("seed", seed, 0, "Decides all that is random."),
    WK_TINT_ROWS,
    WK_NOISE_SEED_ROW,
};
#undef WK_DEF

#define WK_DEF wake_collider_def
static const wk_field collider_rows[] = {
    WK_CHOICE("shape", shape, collider_words, WAKE_COLLIDER_SPHERE, "The kind of solid."),
    WK_XYZ("position", position, -WK_FAR, WK_BOTH(0), "units", "Its centre, or a point of the plane."),
    WK_LIST("rotation", rotation, 4, -1000, 1000, WK_BOTH(0, 0, 0, 1), "", "A quaternion (x, y, z, w)."),
    WK_XYZ("normal", normal, -WK_FAR, WK_EACH_XYZ(0, -1, 0, 0, 1, 0), "", "Plane: points out of the solid side."),
    WK_NUMBER("radius", radius, 0, WK_FAR, WK_EACH(20, 0.5), "units", "Of a sphere or a capsule."),
    WK_XYZ("halfAxis", half_axis, -WK_FAR, WK_EACH_XYZ(0, 20, 0, 0, 0.5, 0), "units", "Capsule: from its centre to the centre of one end."),
    WK_XYZ("halfExtents", half_extents, 0, WK_EACH_XYZ(20, 20, 20, 0.5, 0.5, 0.5), "units", "Box: half its size. In 2D its depth is ignored."),
    WK_BITS("category", category, 1, "Bits, met by an effect's collideWith."),
    WK_SWITCH("reflects", reflects, 1, "Off, a beam ends here even with bounces left."),
    WK_NUMBER("friction", friction, 0, 10, WK_BOTH(0.4), "", "Friction against ropes."),
    WK_HANDLE("tag", tag, "The host's own number, handed back in hits."),
};
#undef WK_DEF
// clang-format on

wk_fields wk_fields_of(wake_kind kind) {
    static const wk_fields tables[] = {
        {trail_rows, WK_COUNT(trail_rows)},         {blade_rows, WK_COUNT(blade_rows)},
        {line_rows, WK_COUNT(line_rows)},           {beam_rows, WK_COUNT(beam_rows)},
        {lightning_rows, WK_COUNT(lightning_rows)}, {rope_rows, WK_COUNT(rope_rows)},
        {ghosts_rows, WK_COUNT(ghosts_rows)},       {NULL, 0},
        {collider_rows, WK_COUNT(collider_rows)},   {particles_rows, WK_COUNT(particles_rows)}};
    return kind == WAKE_STYLE ? wk_style_fields() : tables[wk_has_fields(kind) ? kind : WAKE_STYLE];
}

uint32_t wk_def_size(wake_kind kind) {
    static const uint32_t sizes[] = {sizeof(wake_trail_def),     sizeof(wake_blade_def),
                                     sizeof(wake_line_def),      sizeof(wake_beam_def),
                                     sizeof(wake_lightning_def), sizeof(wake_rope_def),
                                     sizeof(wake_ghosts_def),    sizeof(wake_style_def),
                                     sizeof(wake_collider_def),  sizeof(wake_particles_def)};
    return sizes[kind];
}

// What a show holds. show.c keeps its clock, and its source fills in the rest.

#ifndef WAKEFX_TOOL_STATE_H
#define WAKEFX_TOOL_STATE_H

#include <stdbool.h>
#include <wakefx/scene.h>

typedef struct show_options {
    wake_kernel kernel;
    double fps;
    int width, height;     ///< 0 for the input's own
    const char **settings; ///< each --set as typed
    size_t setting_count;
    const char *prefab; ///< to show in place of a scene's entities, or NULL
    float lod_pixels;   ///< these two are as in wake_view
    uint32_t vertex_budget;
    bool writes_output; ///< show_can_write will be asked

    // For recordings: as typed, and 0 or NULL unless given.
    double rate;
    const char *columns, *up, *blade;
    bool whole_history; ///< nothing expires
    bool exact;         ///< keep even the samples that a picture could not tell apart
} show_options;

/// An effect or a collider.
typedef struct show_part {
    const char *name; ///< of its entity or track; NULL if that has none
    int32_t entity, copy;
    wake_kind kind;
    wake_id id;
} show_part;

typedef struct show {
    const struct show_source *source;
    show_options options;
    char *name; ///< as the user gave it
    bool built_in;

    wake_scene *scene; ///< for a recording, it holds the picture's settings alone
    wake_scene_settings settings;
    int width, height; ///< of the picture
    double duration;
    struct assets *assets;
    struct recording *recording;

    // From show_start on.
    wake_world *world;
    wake_mesh *mesh; ///< made by show_draw, and freed with the world
    wake_player *player;
    struct playback *playback;
    show_part *parts;
    size_t part_count;
    bool follows_pointer;
    double origin[3], unit; ///< a world point p is origin + p * unit in the input
    double time;
} show;

#endif

// The inputs for drawing one frame.

#ifndef WAKEFX_PREVIEW_SUBJECT_H
#define WAKEFX_PREVIEW_SUBJECT_H

#include <wakefx/scene.h>

typedef struct wake_subject {
    const char *name; ///< for messages
    const wake_world *world;
    wake_mesh *mesh;
    const wake_player *player; ///< whose props are drawn; may be NULL
    const wake_scene_settings *settings;
    const wake_camera *camera;
    int32_t width, height;
    float lod_pixels;
    uint32_t vertex_budget;
    uint32_t backdrop; ///< a texture that covers the picture in place of the sky, or 0
    wake_bool wireframe;
} wake_subject;

#endif

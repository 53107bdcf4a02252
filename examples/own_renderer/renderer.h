// A whole renderer for wakefx's triangles that does not use wakefx_gl.

#ifndef OWN_RENDERER_H
#define OWN_RENDERER_H

#include <wakefx/scene.h>

void renderer_create(void);

/// The layout that renderer_draw reads.
wake_mesh_def renderer_layout(void);

/// Draws over black, into the window. The camera must be a perspective one.
void renderer_draw(const wake_mesh *mesh, const wake_view *view, wake_vec3 eye,
                   const wake_scene_settings *settings);

#endif

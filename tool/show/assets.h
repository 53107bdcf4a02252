// Opens the files that a scene names, PNG textures and recordings, and keeps them.

#ifndef WAKEFX_TOOL_ASSETS_H
#define WAKEFX_TOOL_ASSETS_H

#include "common/failure.h"

#include <wakefx/gl.h>
#include <wakefx/scene.h>

typedef struct assets assets;

assets *assets_create(void);

/// Call it after its players are destroyed, and before its renderer is.
void assets_destroy(assets *self);

/// With no renderer a texture is read and checked, and its handle is its number from 1.
void assets_use_renderer(assets *self, wake_gl *gl);

/// Notes every texture that a scene names, without opening any. A run may use only some of them.
wake_status assets_note_textures(assets *self, wake_scene *scene);

/// The same for recordings. It costs as much as starting the scene.
bool assets_note_recordings(assets *self, wake_scene *scene, failure *why);

/// Whether the file has been opened or noted, by this name or another.
bool assets_include(const assets *self, const char *path);

/// The loader is valid until assets_destroy.
const wake_loader *assets_loader(assets *self);

#endif

// What must hold of an editor's calls on a scene.

#ifndef WAKEFX_FUZZ_SCENE_EDITS_H
#define WAKEFX_FUZZ_SCENE_EDITS_H

#include <wakefx/scene.h>

#include <stdbool.h>

/// A number below `count`, or 0 if that is 0. It advances the seed.
int32_t pick(uint32_t *seed, size_t count);

/// The last failure has a status, a message, and either a line and a column or a path in valid
/// JSON.
void check_error(const wake_scene *scene);

/// A refused edit leaves the text as it was, and the text of an accepted one loads again and
/// prints the same. Returns whether it was accepted.
bool check_edit(wake_scene *scene, const char *changes);

/// The same for one change at a random place in the document.
bool check_random_edit(wake_scene *scene, uint32_t *seed);

/// wake_scene_create_component adds one thing of the right kind, or fails and adds none.
void check_components(wake_scene *scene, wake_world *world, uint32_t *seed);

#endif

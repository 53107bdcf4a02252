// A scene, a world and a player for tests. In scene text, ' stands for ".
#ifndef RIG_H
#define RIG_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wakefx/scene.h>

#include "../common/near.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PI 3.14159265358979323846

#define SCENE(top, entities) "{'wakefx': 1, " top "'entities': [" entities "]}"

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("\"%s\" lacks \"%s\"", text, part);                                           \
    } while (0)

typedef struct rig {
    wake_scene *scene;
    wake_world *world;
    wake_player *player;
    wake_loader loader;
} rig;

/// Fixtures: the state is a rig with an empty scene.
int rig_setup(void **state);
int rig_teardown(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

/// The text with " for each '. It lasts until the next call.
const char *quoted(const char *text);

/// Parses the text as "dir/test.json".
wake_status parse(rig *r, const char *text);

/// Plays the rig's scene from 0 in a fresh world.
void start(rig *r);
void play(rig *r, const char *text);

/// Advances through each frame up to `until`, and then to exactly that.
void run(rig *r, double until, double fps);

wake_value field(rig *r, int32_t entity, wake_kind kind, const char *name);
double number(rig *r, int32_t entity, wake_kind kind, const char *name);
wake_vec3 position(rig *r, int32_t entity, int32_t copy);
wake_paths paths(rig *r, int32_t entity, wake_kind kind);
double length(rig *r, int32_t entity, wake_kind kind);

/// A scene with one of every kind of component.
extern const char *const every_component;

#endif

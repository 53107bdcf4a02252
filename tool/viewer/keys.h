// The viewer's controls: one table binds the keys and fills the help.

#ifndef WAKEFX_TOOL_KEYS_H
#define WAKEFX_TOOL_KEYS_H

#include <SDL_keycode.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum action {
    ACTION_NONE,
    ACTION_SCENE,
    ACTION_POINTER_SCENE,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_SLOW,
    ACTION_RESTART,
    ACTION_RESET_CAMERA,
    ACTION_GPU,
    ACTION_WIREFRAME,
    ACTION_SCREENSHOT,
    ACTION_STATUS,
    ACTION_HELP,
    ACTION_NEON_CYCLE,
    ACTION_NEON_CHANGE,
    ACTION_FIELDS,
    ACTION_TARGET,
    ACTION_FIELD,
    ACTION_CHANGE,
    ACTION_ELEMENT,
    ACTION_TYPE,
    ACTION_SAVE,
    ACTION_BACK,
    ACTION_QUIT
} action;

typedef struct key_press {
    SDL_Keycode key;
    int modifiers; ///< KMOD_SHIFT or KMOD_CTRL, or 0
    int amount;    ///< handed to the action: which way, and how far
} key_press;

typedef struct binding {
    const char *group; ///< a heading, on the first row under it
    action action;
    key_press presses[2];
    const char *help;
    const char *gesture; ///< for the mouse, in place of keys
    bool repeats;        ///< while the key is held
    bool in_fields;      ///< only while the list of fields is open, when it wins over other rows
} binding;

extern const binding bindings[];
extern const int binding_count;

/// NULL if the key does nothing.
const binding *keys_find(SDL_Keycode key, int modifiers, bool fields_open, int *amount);

/// "Shift+I / Ctrl+I"
void keys_describe(const binding *row, char *text, size_t room);

#endif

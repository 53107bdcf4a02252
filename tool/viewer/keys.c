// The table of controls.

#include "keys.h"

#include "support/count.h"

#include <SDL_keyboard.h>
#include <stdio.h>

#define SHIFT KMOD_SHIFT
#define CTRL KMOD_CTRL

// clang-format off
const binding bindings[] = {
    {"Scenes", ACTION_SCENE, {{SDLK_LEFT, 0, -1}, {SDLK_RIGHT, 0, 1}}, "previous, next scene"},
    {NULL, ACTION_SCENE, {{SDLK_PAGEUP, 0, -1}, {SDLK_PAGEDOWN, 0, 1}}, "the same, at any time"},
    {NULL, ACTION_POINTER_SCENE, {{SDLK_m}}, "effects follow the mouse"},

    {"Time", ACTION_PAUSE, {{SDLK_SPACE}}, "pause"},
    {NULL, ACTION_STEP, {{SDLK_PERIOD}}, "step one frame", .repeats = true},
    {NULL, ACTION_SLOW, {{SDLK_s}}, "slow motion"},
    {NULL, ACTION_RESTART, {{SDLK_r}}, "restart"},

    {"Camera", .gesture = "Drag", .help = "orbit; in 2D, pan"},
    {NULL, .gesture = "Right drag", .help = "pan"},
    {NULL, .gesture = "Wheel", .help = "zoom"},
    {NULL, ACTION_RESET_CAMERA, {{SDLK_c}}, "the scene's own camera"},

    {"Picture", ACTION_GPU, {{SDLK_g}}, "CPU or GPU path"},
    {NULL, ACTION_WIREFRAME, {{SDLK_w}}, "wireframe"},
    {NULL, ACTION_SCREENSHOT, {{SDLK_F12}, {SDLK_p}}, "screenshot"},

    {"Neon", ACTION_NEON_CYCLE, {{SDLK_i}}, "Intensity, Core or Width"},
    {NULL, ACTION_NEON_CHANGE, {{SDLK_i, SHIFT, 1}, {SDLK_i, CTRL, -1}}, "raise, lower it",
     .repeats = true},

    {"Fields", ACTION_FIELDS, {{SDLK_f}}, "list the fields"},
    {NULL, ACTION_TARGET, {{SDLK_TAB, 0, 1}, {SDLK_TAB, SHIFT, -1}}, "next, previous effect",
     .repeats = true},
    {NULL, ACTION_FIELD, {{SDLK_UP, 0, -1}, {SDLK_DOWN, 0, 1}}, "pick a field", .repeats = true},
    {NULL, ACTION_CHANGE, {{SDLK_LEFT, 0, -1}, {SDLK_RIGHT, 0, 1}}, "in the list: change it",
     .repeats = true, .in_fields = true},
    {NULL, ACTION_CHANGE, {{SDLK_LEFT, SHIFT, -10}, {SDLK_RIGHT, SHIFT, 10}}, "ten steps at once",
     .repeats = true, .in_fields = true},
    {NULL, ACTION_ELEMENT, {{SDLK_LEFT, CTRL, -1}, {SDLK_RIGHT, CTRL, 1}}, "pick one of its numbers",
     .repeats = true, .in_fields = true},
    {NULL, ACTION_TYPE, {{SDLK_RETURN}}, "type VALUE or FIELD=VALUE"},
    {NULL, ACTION_SAVE, {{SDLK_s, CTRL}}, "save the scene"},

    {"Window", ACTION_HELP, {{SDLK_F2}}, "these keys"},
    {NULL, ACTION_STATUS, {{SDLK_F3}}, "the status line"},
    {NULL, ACTION_BACK, {{SDLK_ESCAPE}}, "close a panel, or quit"},
    {NULL, ACTION_QUIT, {{SDLK_q}}, "quit"},
};
// clang-format on

const int binding_count = COUNT(bindings);

const binding *keys_find(SDL_Keycode key, int modifiers, bool fields_open, int *amount) {
    // Alt and the system key belong to the window manager; lock keys, and left or right, are
    // ignored.
    if (modifiers & (KMOD_ALT | KMOD_GUI))
        return NULL;
    int held = (modifiers & SHIFT ? SHIFT : 0) | (modifiers & CTRL ? CTRL : 0);
    const binding *found = NULL;
    for (const binding *row = bindings; row < bindings + binding_count; row++) {
        if (row->in_fields ? !fields_open : found != NULL)
            continue;
        for (int i = 0; i < COUNT(row->presses); i++) {
            const key_press *press = &row->presses[i];
            if (press->key != SDLK_UNKNOWN && press->key == key && press->modifiers == held) {
                found = row;
                *amount = press->amount;
            }
        }
    }
    return found;
}

static const char *prefix_of(int modifiers) {
    return modifiers == SHIFT ? "Shift+" : modifiers == CTRL ? "Ctrl+" : "";
}

void keys_describe(const binding *row, char *text, size_t room) {
    const key_press *first = &row->presses[0], *second = &row->presses[1];
    // SDL_GetKeyName reuses one buffer, so each name is printed before the next is asked for.
    int length = snprintf(text, room, "%s%s", prefix_of(first->modifiers),
                          row->gesture ? row->gesture : SDL_GetKeyName(first->key));
    if (second->key != SDLK_UNKNOWN && (size_t)length < room)
        (void)snprintf(text + length, room - (size_t)length, " / %s%s",
                       second->modifiers == first->modifiers ? "" : prefix_of(second->modifiers),
                       SDL_GetKeyName(second->key));
}

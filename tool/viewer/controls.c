// Turns keys and the mouse into changes of the viewer's state.

#include "controls.h"

#include "clock.h"
#include "gallery.h"
#include "keys.h"
#include "notice.h"

#include <string.h>

static wake_camera own_camera(const viewer *self) {
    return show_camera(self->shown, self->width, self->height);
}

static void tell(viewer *self, bool ok, const editor_report *report) {
    if (ok)
        notice_say(self, "%s", report->text);
    else
        notice_complain(self, report);
}

// ---- Typing a value

// SDL's text input stays on throughout: switched on here, it would miss what is already queued.
static void set_typing(viewer *self, bool typing) {
    self->typing = typing;
    self->typed[0] = '\0';
}

static void type_text(viewer *self, const char *text) {
    size_t length = strlen(self->typed);
    if (length + strlen(text) < sizeof self->typed)
        memcpy(self->typed + length, text, strlen(text) + 1);
}

static void type_key(viewer *self, const SDL_KeyboardEvent *key) {
    SDL_Keycode code = key->keysym.sym;
    if (code == SDLK_BACKSPACE) {
        size_t length = strlen(self->typed);
        while (length > 0 && (self->typed[--length] & 0xC0) == 0x80) // a whole UTF-8 character
            ;
        self->typed[length] = '\0';
    } else if (code == SDLK_ESCAPE) {
        set_typing(self, false);
    } else if ((code == SDLK_RETURN || code == SDLK_KP_ENTER) && !key->repeat) {
        editor_report report;
        bool ok = editor_type(&self->editor, self->typed, &report);
        tell(self, ok, &report);
        if (ok) // otherwise the text stays, to be corrected
            set_typing(self, false);
    }
}

// ---- Keys

static void edit(viewer *self, action wanted, int amount) {
    editor *edits = &self->editor;
    editor_report report;
    if (!editor_lead(edits, &report)) {
        notice_complain(self, &report);
        return;
    }
    // The first press only opens the list, so that what is picked is seen before it moves.
    int way = self->fields_open ? amount : 0;
    self->fields_open = wanted != ACTION_FIELDS || !self->fields_open;
    self->help_open = false;
    switch (wanted) {
    case ACTION_TARGET: editor_pick_target(edits, way); break;
    case ACTION_FIELD: editor_pick_field(edits, way); break;
    case ACTION_PART: editor_pick_part(edits, way); break;
    case ACTION_CHANGE: tell(self, editor_step(edits, way, &report), &report); break;
    case ACTION_TYPE: set_typing(self, true); break;
    default: break;
    }
}

static void change_neon(viewer *self, int steps) {
    editor_report report;
    tell(self, neon_change(&self->editor, self->neon, steps, &report), &report);
}

// A key that would lose changes has to be pressed twice.
static bool may_leave(viewer *self, bool was_warned) {
    if (!self->editor.changed || self->shown->recording || was_warned)
        return true;
    self->warned = true;
    notice_say(self, "There are unsaved changes: Ctrl+S saves them, the same key again drops them");
    return false;
}

static void toggle(viewer *self, bool *setting, const char *when_on, const char *when_off) {
    *setting = !*setting;
    notice_say(self, "%s", *setting ? when_on : when_off);
}

static void slow_down(viewer *self) {
    self->slowness = self->slowness >= 16 ? 1 : self->slowness * 4;
    if (self->slowness == 1)
        notice_say(self, "Full speed");
    else
        notice_say(self, "Slow motion: 1/%d", self->slowness);
}

static void leave(viewer *self, action wanted, int amount, bool was_warned) {
    if (wanted == ACTION_BACK && self->help_open)
        self->help_open = false;
    else if (wanted == ACTION_BACK && self->fields_open)
        self->fields_open = false;
    else if (!may_leave(self, was_warned))
        return;
    else if (wanted == ACTION_SCENE)
        gallery_move(self, amount);
    else if (wanted == ACTION_POINTER_SCENE)
        gallery_go_to_pointer_scene(self);
    else
        self->quit = true;
}

static void act(viewer *self, action wanted, int amount) {
    bool was_warned = self->warned;
    self->warned = false;
    switch (wanted) {
    case ACTION_NONE: break;
    case ACTION_SCENE:
    case ACTION_POINTER_SCENE:
    case ACTION_BACK: leave(self, wanted, amount, was_warned); break;
    case ACTION_QUIT: self->quit = true; break;
    case ACTION_PAUSE: toggle(self, &self->paused, "Paused", "Playing"); break;
    case ACTION_STEP: clock_step(self); break;
    case ACTION_SLOW: slow_down(self); break;
    case ACTION_RESTART: clock_restart(self); break;
    case ACTION_RESET_CAMERA: self->orbit = (orbit){0}; break;
    case ACTION_GPU: toggle(self, &self->gpu, "GPU path", "CPU path"); break;
    case ACTION_WIREFRAME: toggle(self, &self->wireframe, "Wireframe", "Filled"); break;
    case ACTION_SCREENSHOT: self->wants_screenshot = true; break;
    case ACTION_STATUS: self->status_hidden = !self->status_hidden; break;
    case ACTION_HELP: self->help_open = !self->help_open; break;
    case ACTION_NEON_CYCLE:
        self->neon = (self->neon + 1) % NEON_COUNT;
        change_neon(self, 0);
        break;
    case ACTION_NEON_CHANGE: change_neon(self, amount); break;
    case ACTION_FIELDS:
    case ACTION_TARGET:
    case ACTION_FIELD:
    case ACTION_CHANGE:
    case ACTION_PART:
    case ACTION_TYPE: edit(self, wanted, amount); break;
    case ACTION_SAVE: gallery_save(self); break;
    }
}

static void press(viewer *self, const SDL_KeyboardEvent *key) {
    if (self->typing) {
        type_key(self, key);
        return;
    }
    int amount = 0;
    bool in_fields = self->fields_open && self->editor.target_count > 0;
    const binding *row = keys_find(key->keysym.sym, key->keysym.mod, in_fields, &amount);
    if (row && (row->repeats || !key->repeat))
        act(self, row->action, amount);
}

// ---- The mouse

static void move_pointer(viewer *self, const SDL_MouseMotionEvent *motion) {
    int width, height; // in the window's units, which on a dense screen are not pixels
    SDL_GetWindowSize(self->window.handle, &width, &height);
    float unit = 1 / (float)height;
    float x = ((float)motion->x + 0.5f - (float)width / 2) * unit;
    float y = 0.5f - ((float)motion->y + 0.5f) * unit;
    if (motion->state && self->pointed) {
        wake_camera camera = own_camera(self);
        bool turns = motion->state == SDL_BUTTON_LMASK && self->shown->settings.space == WAKE_3D &&
                     !(SDL_GetModState() & KMOD_SHIFT);
        (turns ? orbit_turn : orbit_pan)(&self->orbit, &camera, x - self->pointer_x,
                                         y - self->pointer_y);
        self->needs_drawing = true;
    }
    self->pointed = true;
    self->pointer_x = x;
    self->pointer_y = y;
}

static void turn_wheel(viewer *self, const SDL_MouseWheelEvent *wheel) {
    wake_camera camera = own_camera(self);
    orbit_zoom(&self->orbit, &camera, wheel->preciseY, self->pointer_x, self->pointer_y);
}

void controls_handle(viewer *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: self->quit = true; break;
    case SDL_KEYDOWN: press(self, &event->key); break;
    case SDL_TEXTINPUT: type_text(self, event->text.text); break;
    case SDL_MOUSEMOTION: move_pointer(self, &event->motion); return;
    case SDL_MOUSEWHEEL: turn_wheel(self, &event->wheel); break;
    case SDL_WINDOWEVENT: break;
    default: return;
    }
    self->needs_drawing = true;
}

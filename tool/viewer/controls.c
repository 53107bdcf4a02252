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

static void report_result(viewer *self, bool ok, const inspector_report *report) {
    if (ok)
        notice_info(self, "%s", report->text);
    else
        notice_error(self, report);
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
        inspector_report report;
        bool ok = inspector_type(&self->inspector, self->typed, &report);
        report_result(self, ok, &report);
        if (ok) // otherwise the text stays, to be corrected
            set_typing(self, false);
    }
}

// ---- Keys

static void edit(viewer *self, action wanted, int amount) {
    inspector *edits = &self->inspector;
    inspector_report report;
    if (!inspector_lead(edits, &report)) {
        notice_error(self, &report);
        return;
    }
    // The first press only opens the list, so that what is picked is seen before it moves.
    int direction = self->fields_open ? amount : 0;
    self->fields_open = wanted != ACTION_FIELDS || !self->fields_open;
    self->help_open = false;
    switch (wanted) {
    case ACTION_TARGET: inspector_pick_target(edits, direction); break;
    case ACTION_FIELD: inspector_pick_field(edits, direction); break;
    case ACTION_ELEMENT: inspector_pick_element(edits, direction); break;
    case ACTION_CHANGE:
        report_result(self, inspector_step(edits, direction, &report), &report);
        break;
    case ACTION_TYPE: set_typing(self, true); break;
    default: break;
    }
}

static void change_neon(viewer *self, int steps) {
    inspector_report report;
    report_result(self, neon_change(&self->inspector, self->neon, steps, &report), &report);
}

// A key that would lose changes has to be pressed twice.
static bool confirm_leaving(viewer *self, bool was_warned) {
    if (!self->inspector.changed || self->shown->recording || was_warned)
        return true;
    self->warned = true;
    notice_info(self,
                "There are unsaved changes: Ctrl+S saves them, the same key again drops them");
    return false;
}

static void toggle(viewer *self, bool *setting, const char *when_on, const char *when_off) {
    *setting = !*setting;
    notice_info(self, "%s", *setting ? when_on : when_off);
}

static void slow_down(viewer *self) {
    self->slow_motion = self->slow_motion >= 16 ? 1 : self->slow_motion * 4;
    if (self->slow_motion == 1)
        notice_info(self, "Full speed");
    else
        notice_info(self, "Slow motion: 1/%d", self->slow_motion);
}

static void leave(viewer *self, action wanted, int amount, bool was_warned) {
    if (wanted == ACTION_BACK && self->help_open)
        self->help_open = false;
    else if (wanted == ACTION_BACK && self->fields_open)
        self->fields_open = false;
    else if (!confirm_leaving(self, was_warned))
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
    case ACTION_ELEMENT:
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
    bool in_fields = self->fields_open && self->inspector.target_count > 0;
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
    if (motion->state && self->has_pointer) {
        wake_camera camera = own_camera(self);
        bool turns = motion->state == SDL_BUTTON_LMASK && self->shown->settings.space == WAKE_3D &&
                     !(SDL_GetModState() & KMOD_SHIFT);
        (turns ? orbit_turn : orbit_pan)(&self->orbit, &camera, x - self->pointer_x,
                                         y - self->pointer_y);
        self->needs_drawing = true;
    }
    self->has_pointer = true;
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

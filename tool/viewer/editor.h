// Picks an effect and one of its fields, through the field table, and changes it.

#ifndef WAKEFX_TOOL_EDITOR_H
#define WAKEFX_TOOL_EDITOR_H

#include "show/show.h"
#include "value.h"

/// One entity's effect, or all the effects of its kind.
typedef struct editor_target {
    size_t part;  ///< in show.parts; for all, the one whose values are shown
    size_t count; ///< how many entities it takes in
} editor_target;

typedef struct editor {
    show *shown;
    editor_target *targets;
    int target_count;
    int target, field, part; ///< what is picked; `part` is one of the field's numbers
    bool changed;            ///< since the show was opened or saved
} editor;

/// What a change did or why it failed, as a sentence to show.
typedef failure editor_report;

/// Takes a started show. With `keep_place`, the same rows stay picked where they still exist.
bool editor_attach(editor *self, show *shown, bool keep_place, failure *why);
void editor_free(editor *self);

/// The effect whose values are shown; NULL, with a report, if the show has none.
const show_part *editor_lead(const editor *self, editor_report *report);

/// Goes through the picked effects that each have their own value of a field, starting from NULL
/// and ending with it.
const show_part *editor_next(const editor *self, const char *field, const show_part *after);

bool editor_is_neon(const editor *self, const show_part *part);

// The rest need a show with an effect in it.

/// "comet: trail", or "trail: all 5".
void editor_describe_target(const editor *self, char *text, size_t room);
void editor_pick_target(editor *self, int way);
void editor_pick_field(editor *self, int way);
void editor_pick_part(editor *self, int way);

/// A field of the lead effect, and its value for people to read.
value_text editor_read(const editor *self, int index, wake_field *field);

bool editor_set(editor *self, const show_part *part, const char *field, const char *value,
                editor_report *report);

/// Moves the picked field of each picked effect from its own value.
bool editor_step(editor *self, int steps, editor_report *report);

/// "VALUE" for the picked field, "FIELD=VALUE" for any, or "FIELD=" only to pick one.
bool editor_type(editor *self, const char *text, editor_report *report);

#endif

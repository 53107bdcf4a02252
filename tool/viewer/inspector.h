// Picks an effect and one of its fields, through the field table, and changes it.

#ifndef WAKEFX_TOOL_INSPECTOR_H
#define WAKEFX_TOOL_INSPECTOR_H

#include "show/show.h"
#include "value.h"

/// One entity's effect, or all the effects of its kind.
typedef struct inspector_target {
    size_t part;  ///< in show.parts; for all, the one whose values are shown
    size_t count; ///< how many entities it covers
} inspector_target;

typedef struct inspector {
    show *shown;
    inspector_target *targets;
    int target_count;
    int target, field, element; ///< what is picked; `element` is one of the field's numbers
    bool changed;               ///< since the show was opened or saved
} inspector;

/// What a change did or why it failed, as a sentence to show.
typedef failure inspector_report;

/// Takes a started show. With `keep_selection`, the same rows stay picked where they still exist.
bool inspector_attach(inspector *self, show *shown, bool keep_selection, failure *why);
void inspector_free(inspector *self);

/// The effect whose values are shown; NULL, with a report, if the show has none.
const show_part *inspector_lead(const inspector *self, inspector_report *report);

/// Iterates over the picked effects: pass NULL for the first, and stop at NULL. If they share one
/// value of the field, it gives only one of them.
const show_part *inspector_next(const inspector *self, const char *field, const show_part *after);

bool inspector_is_neon(const inspector *self, const show_part *part);

// The rest need a show with an effect in it.

/// "trail: comet", or "trail: all 5".
void inspector_describe_target(const inspector *self, char *text, size_t room);
void inspector_pick_target(inspector *self, int direction);
void inspector_pick_field(inspector *self, int direction);
void inspector_pick_element(inspector *self, int direction);

/// A field of the lead effect, and its value for people to read.
value_text inspector_read(const inspector *self, int index, wake_field *field);

bool inspector_set(inspector *self, const show_part *part, const char *field, const char *value,
                   inspector_report *report);

/// Moves the picked field of each picked effect from its own value.
bool inspector_step(inspector *self, int steps, inspector_report *report);

/// "VALUE" for the picked field, "FIELD=VALUE" for any, or "FIELD=" only to pick one.
bool inspector_type(inspector *self, const char *text, inspector_report *report);

#endif

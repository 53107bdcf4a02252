// The viewer's inspector.

#include "inspector.h"

#include <stdlib.h>
#include <string.h>

static int wrap(int index, int count) {
    return count > 0 ? (index % count + count) % count : 0;
}

bool inspector_is_neon(const inspector *self, const show_part *part) {
    wake_value value;
    return part->kind != WAKE_COLLIDER && show_get(self->shown, part, "profile", &value) &&
           value.numbers[0] == WAKE_PROFILE_NEON;
}

// Adds a target for all effects of a kind, then one for each. The first target shows the values of
// a neon effect, if there is one.
static void add_targets(inspector *self, wake_kind kind) {
    inspector_target *all = &self->targets[self->target_count];
    *all = (inspector_target){0};
    bool neon = false;
    for (size_t i = 0; i < self->shown->part_count; i++) {
        const show_part *part = &self->shown->parts[i];
        if (part->kind != kind || part->copy > 0)
            continue;
        if (all->count == 0 || (!neon && inspector_is_neon(self, part))) {
            all->part = i;
            neon = inspector_is_neon(self, part);
        }
        all[++all->count] = (inspector_target){i, 1};
    }
    self->target_count += (int)all->count + (all->count > 1);
}

static const show_part *lead(const inspector *self) {
    return &self->shown->parts[self->targets[self->target].part];
}

static void pick_first_neon(inspector *self) {
    self->field = self->element = 0;
    for (self->target = 0; self->target < self->target_count; self->target++)
        if (inspector_is_neon(self, lead(self)))
            return;
    self->target = 0;
}

bool inspector_attach(inspector *self, show *shown, bool keep_selection, failure *why) {
    inspector_target *targets = calloc(2 * shown->part_count + 1, sizeof *targets);
    if (!targets)
        return failure_set(why, "out of memory");
    free(self->targets);
    self->shown = shown;
    self->targets = targets;
    self->target_count = 0;
    self->changed = false;
    for (wake_kind kind = WAKE_TRAIL; wake_field_count(kind); kind++)
        add_targets(self, kind);
    if (!keep_selection || self->target >= self->target_count ||
        self->field >= wake_field_count(lead(self)->kind))
        pick_first_neon(self);
    return true;
}

void inspector_free(inspector *self) {
    free(self->targets);
}

const show_part *inspector_lead(const inspector *self, inspector_report *report) {
    if (self->target_count > 0)
        return lead(self);
    failure_set(report, "This scene has no effects to change");
    return NULL;
}

static wake_field field_at(const inspector *self, int index) {
    wake_field field = {sizeof field};
    wake_field_at(lead(self)->kind, index, &field);
    return field;
}

const show_part *inspector_next(const inspector *self, const char *field, const show_part *after) {
    // The tracks of a recording share one style.
    bool shared =
        self->shown->recording && field_at(self, wake_field_find(lead(self)->kind, field)).of_style;
    if (shared || self->targets[self->target].count == 1)
        return after ? NULL : lead(self);
    const show_part *end = self->shown->parts + self->shown->part_count;
    for (const show_part *part = after ? after + 1 : self->shown->parts; part < end; part++)
        if (part->kind == lead(self)->kind && part->copy == 0)
            return part;
    return NULL;
}

void inspector_describe_target(const inspector *self, char *text, size_t room) {
    const show_part *part = lead(self);
    const char *kind = wake_kind_name(part->kind);
    size_t count = self->targets[self->target].count;
    if (count > 1)
        (void)snprintf(text, room, "%s: all %zu", kind, count);
    else if (part->name)
        (void)snprintf(text, room, "%s: %s", kind, part->name);
    else
        (void)snprintf(text, room, "%s: entity %d", kind, part->entity);
}

void inspector_pick_target(inspector *self, int direction) {
    const char *name = field_at(self, self->field).name;
    self->target = wrap(self->target + direction, self->target_count);
    int same = wake_field_find(lead(self)->kind, name);
    self->field = same < 0 ? 0 : same;
    self->element = 0;
}

void inspector_pick_field(inspector *self, int direction) {
    self->field = wrap(self->field + direction, wake_field_count(lead(self)->kind));
    self->element = 0;
}

void inspector_pick_element(inspector *self, int direction) {
    wake_value value;
    if (show_get(self->shown, lead(self), field_at(self, self->field).name, &value))
        self->element = wrap(self->element + direction, value.count);
}

value_text inspector_read(const inspector *self, int index, wake_field *field) {
    *field = field_at(self, index);
    wake_value value;
    if (!show_get(self->shown, lead(self), field->name, &value))
        return (value_text){""};
    if (field->type == WAKE_FIELD_TEXTURE && !value.word)
        value.word = value.count > 0 && value.numbers[0] != 0 ? "a PNG file" : "none";
    return value_format(field, &value, self->element);
}

bool inspector_set(inspector *self, const show_part *part, const char *field, const char *value,
                   inspector_report *report) {
    bool ok = show_set(self->shown, part, field, value, report);
    self->changed |= ok;
    return ok;
}

static bool report_field(const inspector *self, inspector_report *report) {
    wake_field field;
    value_text value = inspector_read(self, self->field, &field);
    failure_set(report, "%s = %s", field.name, value.text);
    return true;
}

bool inspector_step(inspector *self, int steps, inspector_report *report) {
    wake_field field = field_at(self, self->field);
    for (const show_part *part = NULL; (part = inspector_next(self, field.name, part));) {
        wake_value value;
        if (!show_get(self->shown, part, field.name, &value) ||
            !value_step(&field, &value, self->element, steps))
            return failure_set(report, "%s has no number to change; press Return and type a value",
                               field.name);
        if (!inspector_set(self, part, field.name, value_format(&field, &value, 0).text, report))
            return false;
    }
    return report_field(self, report);
}

bool inspector_type(inspector *self, const char *text, inspector_report *report) {
    char name[64] = "";
    int value_at = 0;
    (void)sscanf(text, " %63[a-zA-Z] = %n", name, &value_at);
    const char *field = value_at > 0 ? name : field_at(self, self->field).name;
    int index = wake_field_find(lead(self)->kind, field);
    if (index >= 0) {
        self->field = index;
        self->element = 0;
    }
    // An unknown name is passed on, for the message that suggests the nearest.
    if (index < 0 || text[value_at])
        for (const show_part *part = NULL; (part = inspector_next(self, field, part));)
            if (!inspector_set(self, part, field, text + value_at, report))
                return false;
    return report_field(self, report);
}

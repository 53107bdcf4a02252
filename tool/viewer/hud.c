// What the viewer writes over the picture: the status line, messages, the fields and the help.

#include "hud.h"

#include "clock.h"
#include "keys.h"

#include <string.h>

enum {
    PAD = 4,
    GAP = 4,
    FIELDS_WIDTH = 212,
    FIELD_NAME_WIDTH = 88,
    FIELD_HELP_LINES = 3,
    MESSAGE_LINES = 8
};

// ---- Paragraphs

// Lays text out in a box, and draws it unless `layer` is NULL. Returns how many lines it took.
static int paragraph(overlay *layer, overlay_box box, overlay_color color, const char *text) {
    int most = box.height / OVERLAY_LINE, lines = 0;
    for (; *text && lines < most; lines++) {
        size_t length = overlay_wrap(text, box.width);
        char line[OVERLAY_MAX_TEXT];
        (void)snprintf(line, sizeof line, "%.*s", (int)length, text);
        if (layer)
            overlay_text(layer, box.x, box.y + lines * OVERLAY_LINE, box.width, color,
                         lines == most - 1 ? text : line);
        text += length;
    }
    return lines;
}

// Takes the top of the free space for a message on its own panel.
static void draw_message(overlay *layer, overlay_box *space, overlay_color color,
                         const char *text) {
    if (!*text)
        return;
    overlay_box inside = {space->x + GAP + PAD, space->y + GAP + PAD,
                          space->width - 2 * (GAP + PAD), MESSAGE_LINES * OVERLAY_LINE};
    int height = paragraph(NULL, inside, color, text) * OVERLAY_LINE + 2 * PAD - 3;
    int width = SDL_min(overlay_text_width(text), inside.width) + 2 * PAD;
    overlay_fill(layer, (overlay_box){space->x + GAP, space->y + GAP, width, height}, COLOR_PANEL);
    paragraph(layer, inside, color, text);
    space->y += height + GAP;
    space->height -= height + GAP;
}

// ---- Bars along the bottom

// Takes one line from the bottom of the free space, and returns the room for its text.
static overlay_box take_bar(overlay *layer, overlay_box *space) {
    int height = OVERLAY_LINE + PAD;
    space->height -= height;
    int top = space->y + space->height;
    overlay_fill(layer, (overlay_box){space->x, top, space->width, height}, COLOR_PANEL);
    return (overlay_box){space->x + PAD, top + PAD - 1, space->width - 2 * PAD, OVERLAY_LINE};
}

static void draw_status(const viewer *self, overlay_box *space) {
    overlay_box bar = take_bar(self->overlay, space);
    char figures[OVERLAY_MAX_TEXT], state[OVERLAY_MAX_TEXT], speed[32] = "", dropped[32] = "";
    if (self->painter.dropped)
        (void)snprintf(dropped, sizeof dropped, "   %u dropped", self->painter.dropped);
    (void)snprintf(figures, sizeof figures, "%.1f ms   %u vertices%s   %u draw%s   %s   F2: keys",
                   self->frame_seconds * 1000, self->painter.vertices, dropped, self->painter.draws,
                   self->painter.draws == 1 ? "" : "s", self->gpu ? "GPU" : "CPU");
    if (clock_speed(self) != 1)
        (void)snprintf(speed, sizeof speed, "   x%.4g", clock_speed(self));
    const char *slash = strrchr(self->shown->name, '/');
    (void)snprintf(state, sizeof state, "%.100s%s   %.2f s%s%s",
                   slash ? slash + 1 : self->shown->name, self->inspector.changed ? "*" : "",
                   self->shown->time, speed, self->paused ? "   paused" : "");
    int right = SDL_min(overlay_text_width(figures), bar.width);
    overlay_text(self->overlay, bar.x + bar.width - right, bar.y, right, COLOR_DIM, figures);
    overlay_text(self->overlay, bar.x, bar.y, bar.width - right - 2 * GAP, COLOR_TEXT, state);
}

static void draw_prompt(const viewer *self, overlay_box *space) {
    overlay_box bar = take_bar(self->overlay, space);
    const char *label = "VALUE or FIELD=VALUE: ";
    int indent = overlay_text_width(label);
    const char *visible = self->typed;
    while (*visible && overlay_text_width(visible) > bar.width - indent - GAP)
        visible++;
    overlay_text(self->overlay, bar.x, bar.y, bar.width, COLOR_DIM, label);
    overlay_text(self->overlay, bar.x + indent, bar.y, bar.width - indent, COLOR_TEXT, visible);
    int cursor = bar.x + indent + overlay_text_width(visible) + 1;
    overlay_fill(self->overlay, (overlay_box){cursor, bar.y - 1, 1, OVERLAY_LINE - 1},
                 COLOR_ACCENT);
}

// ---- The list of fields

// Scrolls a long value until its picked number shows, and underlines that.
static void draw_picked_value(overlay *layer, overlay_box box, value_text *value) {
    char *text = value->text, *end = text + value->element_end, after = *end;
    *end = '\0';
    const char *element = text + value->element_start;
    while (text < element && overlay_text_width(text) > box.width - overlay_text_width("..."))
        text++;
    int width = overlay_text_width(element), right = overlay_text_width(text);
    *end = after;
    overlay_text(layer, box.x, box.y, box.width, COLOR_ACCENT, text);
    if (after)
        overlay_fill(layer, (overlay_box){box.x + right - width, box.y + 8, width - 1, 1},
                     COLOR_ACCENT);
}

static void draw_field(const viewer *self, int index, overlay_box row) {
    bool picked = index == self->inspector.field;
    wake_field field;
    value_text value = inspector_read(&self->inspector, index, &field);
    if (picked)
        overlay_fill(self->overlay,
                     (overlay_box){row.x - PAD, row.y - 2, row.width + 2 * PAD, OVERLAY_LINE + 1},
                     COLOR_MARK);
    overlay_text(self->overlay, row.x, row.y, FIELD_NAME_WIDTH, picked ? COLOR_TEXT : COLOR_DIM,
                 field.name);
    row.x += FIELD_NAME_WIDTH;
    row.width -= FIELD_NAME_WIDTH;
    if (picked)
        draw_picked_value(self->overlay, row, &value);
    else
        overlay_text(self->overlay, row.x, row.y, row.width, COLOR_TEXT, value.text);
}

// Takes the right of the free space.
static void draw_fields(const viewer *self, wake_kind kind, overlay_box *space) {
    const inspector *edits = &self->inspector;
    space->width -= FIELDS_WIDTH;
    overlay_box panel = {space->x + space->width, space->y, FIELDS_WIDTH, space->height};
    overlay_fill(self->overlay, panel, COLOR_PANEL);
    overlay_box row = {panel.x + PAD, panel.y + PAD, panel.width - 2 * PAD, OVERLAY_LINE};

    char text[2 * OVERLAY_MAX_TEXT];
    (void)snprintf(text, sizeof text, "Tab %d/%d", edits->target + 1, edits->target_count);
    int room = row.width - overlay_text_width(text);
    overlay_text(self->overlay, row.x + room, row.y, row.width, COLOR_DIM, text);
    inspector_describe_target(edits, text, sizeof text);
    overlay_text(self->overlay, row.x, row.y, room - GAP, COLOR_ACCENT, text);
    row.y += OVERLAY_LINE + GAP;

    int help_top = panel.y + panel.height - FIELD_HELP_LINES * OVERLAY_LINE - 1;
    int count = wake_field_count(kind);
    int rows = SDL_clamp((help_top - GAP - row.y) / OVERLAY_LINE, 1, count);
    int first = SDL_clamp(edits->field - rows / 2, 0, count - rows);
    for (int i = 0; i < rows; i++, row.y += OVERLAY_LINE)
        draw_field(self, first + i, row);

    wake_field field;
    inspector_read(edits, edits->field, &field);
    (void)snprintf(text, sizeof text, *field.unit ? "%s (%s)" : "%s", field.help, field.unit);
    overlay_fill(self->overlay, (overlay_box){row.x, help_top - GAP, row.width, 1}, COLOR_MARK);
    paragraph(self->overlay,
              (overlay_box){row.x, help_top, row.width, FIELD_HELP_LINES * OVERLAY_LINE}, COLOR_DIM,
              text);
}

// ---- The help

typedef struct help_column {
    int first, end; ///< in the table of bindings
    int keys_width, width, height;
} help_column;

static help_column measure_help(int first, int end) {
    help_column column = {first, end, .height = -GAP};
    int help_width = 0;
    for (int i = first; i < end; i++) {
        char keys[64];
        keys_describe(&bindings[i], keys, sizeof keys);
        column.keys_width = SDL_max(column.keys_width, overlay_text_width(keys) + 2 * GAP);
        help_width = SDL_max(help_width, overlay_text_width(bindings[i].help));
        column.height += bindings[i].group ? 2 * OVERLAY_LINE + GAP : OVERLAY_LINE;
    }
    column.width = column.keys_width + help_width;
    return column;
}

static void draw_help_column(overlay *layer, const help_column *column, int x, int y) {
    y -= GAP;
    for (int i = column->first; i < column->end; i++, y += OVERLAY_LINE) {
        if (bindings[i].group) {
            overlay_text(layer, x, y + GAP, column->width, COLOR_ACCENT, bindings[i].group);
            y += OVERLAY_LINE + GAP;
        }
        char keys[64];
        keys_describe(&bindings[i], keys, sizeof keys);
        overlay_text(layer, x, y, column->width, COLOR_TEXT, keys);
        overlay_text(layer, x + column->keys_width, y, column->width, COLOR_DIM, bindings[i].help);
    }
}

static void draw_help(overlay *layer, overlay_box screen) {
    int split = binding_count / 2;
    while (!bindings[split].group)
        split--;
    help_column left = measure_help(0, split), right = measure_help(split, binding_count);
    int margin = 2 * PAD, width = left.width + right.width + 4 * margin;
    int height = SDL_max(left.height, right.height) + 2 * margin;
    overlay_box panel = {SDL_max((screen.width - width) / 2, 0),
                         SDL_max((screen.height - height) / 2, 0), width, height};
    overlay_fill(layer, panel, COLOR_PANEL);
    draw_help_column(layer, &left, panel.x + margin, panel.y + margin);
    draw_help_column(layer, &right, panel.x + left.width + 3 * margin, panel.y + margin);
}

void hud_draw(viewer *self) {
    overlay *layer = self->overlay;
    overlay_box space = overlay_begin(layer, self->width, self->height);
    if (!self->status_hidden)
        draw_status(self, &space);
    if (self->typing)
        draw_prompt(self, &space);
    inspector_report unused;
    const show_part *lead = inspector_lead(&self->inspector, &unused);
    if (self->help_open)
        draw_help(layer, space);
    else if (self->fields_open && lead)
        draw_fields(self, lead->kind, &space);
    draw_message(layer, &space, COLOR_ERROR, self->file_error.text);
    draw_message(layer, &space, COLOR_ERROR, self->picture_error.text);
    draw_message(layer, &space, self->notice_is_error ? COLOR_ERROR : COLOR_TEXT,
                 self->notice.text);
    overlay_end(layer);
}

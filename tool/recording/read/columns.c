// Picks the time, id and position columns, and refuses a header that is ambiguous.

#include "columns.h"

#include "times.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool columns_have_positions(char *const *names, size_t count, const choices *chosen) {
    const char *x = chosen->of[ROLE_X], *y = chosen->of[ROLE_Y];
    if (x && y && choice_find(names, count, x) >= 0 && choice_find(names, count, y) >= 0)
        return true;
    positions found;
    bool any = positions_find(names, count, &found) && found.count > 0;
    positions_free(&found);
    return any;
}

// ---- How well a name fits a role: 0 is not at all.

#define TIME_WORDS "t time times timestamp timestamps stamp ts datetime elapsed epoch utc zeit"
#define FRAME_WORDS "frame frames frameid framenum framenumber frameno fr"
#define OBJECT_WORDS                                                                               \
    "track trajectory traj object obj agent particle person pers ped pedestrian entity body "      \
    "marker vehicle player animal subject individual target actor robot drone"

static int time_score(const char *name) {
    words parts = words_of(name);
    if (words_in(&parts, "frames zone timezone step delta") > 0)
        return 0;
    size_t units = time_unit_in(name) != NULL, named = words_in(&parts, TIME_WORDS);
    size_t filler = words_in(&parts, "date unix iso iso8601 8601 in total rel relative");
    if (named > 0 && named + units + filler == parts.count)
        return 3;
    if (parts.count == 1)
        return word_in(parts.at[0], "date")                                                   ? 1
               : word_in(parts.at[0], "sec secs seconds ms millis milliseconds us micros ns") ? 2
                                                                                              : 0;
    return named > words_in(&parts, "t ts") || (named > 0 && units > 0) ? 1 : 0;
}

static int frame_score(const char *name) {
    words parts = words_of(name);
    size_t filler = words_in(&parts, "id no nr num number index idx count time t");
    if (words_in(&parts, FRAME_WORDS) == 1 && filler + 1 == parts.count)
        return words_in(&parts, "time t") && !words_in(&parts, "frames") ? 0 : 2;
    return words_in(&parts, "step timestep tick") == 1 && filler + 1 == parts.count;
}

static int id_score(const char *name) {
    words parts = words_of(name);
    size_t objects = words_in(&parts, OBJECT_WORDS);
    size_t ids = words_in(&parts, "id ids trackid persid personid objectid agentid");
    size_t names = words_in(&parts, "name no nr num number index idx");
    if (parts.count == 0 || frame_score(name))
        return 0;
    if (objects + ids + names == parts.count)
        return ids || words_in(&parts, "track") ? 3 : objects ? 2 : words_in(&parts, "name") > 0;
    return word_in(parts.at[parts.count - 1], "id");
}

typedef struct mapping {
    const table *head;
    const choices *chosen;
    const reader *from;
    int column[ROLE_COUNT]; ///< as --columns gives them
    bool *used;
} mapping;

static name_list all_names(const table *head) {
    name_list list = {""};
    for (size_t i = 0; i < head->width; i++)
        name_list_add(&list, head->names[i]);
    return list;
}

static bool resolve_choices(mapping *map) {
    const table *head = map->head;
    for (role r = 0; r < ROLE_COUNT; r++) {
        const char *choice = map->chosen->of[r];
        int column =
            choice_is_column(choice) ? choice_find(head->names, head->width, choice) : NO_COLUMN;
        if (choice_is_column(choice) && column == NO_COLUMN)
            return reader_fail(map->from, head->header_line,
                               "--columns gives %s for %s, but there is no such column; the "
                               "columns are %s",
                               quote(choice).text, role_names[r], all_names(head).text);
        map->column[r] = column;
        if (column != NO_COLUMN)
            map->used[column] = true;
    }
    return true;
}

static bool fail_ambiguous(const mapping *map, int one, int other, const char *role_name) {
    return reader_fail(map->from, map->head->header_line,
                       "is ambiguous: both %s (column %d) and %s (column %d) could be %s; choose "
                       "with --columns %s=%d or --columns %s=%d",
                       quote(map->head->names[one]).text, one + 1,
                       quote(map->head->names[other]).text, other + 1, role_name, role_name,
                       one + 1, role_name, other + 1);
}

// Picks the column that --columns gives, or else the unused one with the best score, if that is at
// least `least`. A tie is a failure.
static bool pick(mapping *map, role r, int (*score_of)(const char *), int least, int *column) {
    *column = map->column[r];
    if (map->chosen->of[r])
        return true;
    int best = least - 1, rival = NO_COLUMN;
    for (int i = 0; i < (int)map->head->width; i++) {
        int score = map->used[i] ? 0 : score_of(map->head->names[i]);
        if (score > best) {
            best = score;
            *column = i;
            rival = NO_COLUMN;
        } else if (score == best && *column != NO_COLUMN) {
            rival = i;
        }
    }
    if (*column != NO_COLUMN)
        map->used[*column] = true;
    return rival == NO_COLUMN || fail_ambiguous(map, *column, rival, role_names[r]);
}

static bool has_column(const position_columns *group, int column) {
    return column != NO_COLUMN && (group->axis[0] == column || group->axis[1] == column ||
                                   group->axis[2] == column || group->duplicate == column);
}

// An axis that --columns leaves out comes from the same group as one that it gives: x=hand_x
// implies y=hand_y, unless that column is already used.
static bool choose_positions(mapping *map, positions *found) {
    position_columns chosen = {strdup(""), STEM_NONE, {0}, NO_COLUMN};
    const position_columns *source = NULL;
    for (size_t i = 0; i < found->count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (!source && has_column(&found->at[i], map->column[axis]))
                source = &found->at[i];
    if (!source && (map->column[ROLE_X] == NO_COLUMN || map->column[ROLE_Y] == NO_COLUMN)) {
        positions_keep_likeliest(found);
        source = found->count == 1 ? found->at : NULL;
    }
    for (int axis = 0; axis < 3; axis++) {
        int sibling = source ? source->axis[axis] : NO_COLUMN;
        bool is_free = !map->chosen->of[axis] && sibling != NO_COLUMN && !map->used[sibling];
        chosen.axis[axis] = is_free ? sibling : map->column[axis];
    }
    while (found->count > 0)
        free(found->at[--found->count].stem);
    if (!chosen.stem)
        return reader_out_of_memory(map->from);
    found->at[found->count++] = chosen;
    return true;
}

static bool map_positions(mapping *map, positions *found) {
    const table *head = map->head;
    if (!positions_find(head->names, head->width, found))
        return reader_out_of_memory(map->from);
    const char *const *of = map->chosen->of;
    if (!of[ROLE_X] && !of[ROLE_Y] && !choice_is_column(of[ROLE_Z]))
        positions_keep_likeliest(found);
    else if (!choose_positions(map, found))
        return false;
    if (found->count == 0 || found->at->axis[0] == NO_COLUMN || found->at->axis[1] == NO_COLUMN)
        return reader_fail(map->from, head->header_line,
                           "%s %s; say which is which with --columns, by name or number, as in "
                           "--columns %s",
                           head->header_line ? "no x and y among the columns"
                                             : "no header names the columns",
                           all_names(head).text,
                           head->width > 3    ? "t=1,x=2,y=3,z=4"
                           : head->width == 3 ? "t=1,x=2,y=3"
                                              : "x=1,y=2 --rate 60");
    for (position_columns *group = found->at; group < found->at + found->count; group++) {
        if (choice_is_none(of[ROLE_Z]))
            group->axis[2] = NO_COLUMN;
        if (group->duplicate != NO_COLUMN)
            return reader_fail(map->from, head->header_line,
                               "is ambiguous: %s (column %d) repeats an earlier column; rename "
                               "one, or choose by number, as in --columns x=%d,y=%d",
                               quote(head->names[group->duplicate]).text, group->duplicate + 1,
                               group->axis[0] + 1, group->axis[1] + 1);
        for (int axis = 0; axis < 3; axis++)
            if (group->axis[axis] != NO_COLUMN)
                map->used[group->axis[axis]] = true;
    }
    return true;
}

static bool needs_rate(const mapping *map, int frame) {
    const table *head = map->head;
    char hint[120] = "";
    if (head->rate_line)
        (void)snprintf(hint, sizeof hint, " (line %u suggests --rate %g)", head->rate_line,
                       head->stated_rate);
    if (frame != NO_COLUMN)
        return reader_fail(map->from, head->header_line,
                           "%s counts frames, not seconds; give the frames a second with --rate "
                           "HZ%s",
                           quote(head->names[frame]).text, hint);
    return reader_fail(map->from, head->header_line,
                       "no time among the columns %s; name one with --columns t=NAME, or give the "
                       "rows a second with --rate HZ%s",
                       all_names(head).text, hint);
}

// Where a file has both, --rate asks for the frames.
static bool map_time(mapping *map, layout *out) {
    bool has_rate = map->from->options->rate > 0;
    bool wants_frames = !choice_is_column(map->chosen->of[ROLE_TIME]) &&
                        (has_rate || choice_is_column(map->chosen->of[ROLE_FRAME]));
    if (wants_frames && !pick(map, ROLE_FRAME, frame_score, 1, &out->frame))
        return false;
    if (out->frame == NO_COLUMN && !pick(map, ROLE_TIME, time_score, has_rate ? 2 : 1, &out->time))
        return false;
    if (out->time == NO_COLUMN)
        return has_rate ||
               (pick(map, ROLE_FRAME, frame_score, 1, &out->frame) && needs_rate(map, out->frame));
    for (int i = 0; i < (int)map->head->width; i++)
        if (i != out->time && strcasecmp(map->head->names[i], "date") == 0)
            out->date = i;
    return true;
}

static bool map_id(mapping *map, layout *out) {
    const position_columns *first = out->tracks.at;
    bool several = out->tracks.count > 1;
    out->id_chosen = map->chosen->of[ROLE_ID] != NULL;
    if (!pick(map, ROLE_ID, id_score, several ? 2 : 1, &out->id))
        return false;
    out->wide = several || (out->id == NO_COLUMN && first->kind >= STEM_NAME);
    if (!several || out->id == NO_COLUMN)
        return true;
    return reader_fail(map->from, map->head->header_line,
                       "is ambiguous: it has both an id column, %s, and several sets of positions; "
                       "choose one set, as in --columns x=%d,y=%d, or make each set a track with "
                       "--columns id=none",
                       quote(map->head->names[out->id]).text, first->axis[0] + 1,
                       first->axis[1] + 1);
}

bool columns_map(const table *head, const choices *chosen, layout *out, const reader *from) {
    *out = (layout){NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN};
    mapping map = {head, chosen, from, {0}, calloc(head->width + 1, sizeof(bool))};
    if (!map.used)
        return reader_out_of_memory(from);
    bool mapped = resolve_choices(&map) && map_positions(&map, &out->tracks) &&
                  map_time(&map, out) && map_id(&map, out);
    for (int i = 0; i < (int)head->width; i++)
        if (!map.used[i] && i != out->date && *head->names[i])
            name_list_add(&out->ignored, head->names[i]);
    free(map.used);
    return mapped;
}

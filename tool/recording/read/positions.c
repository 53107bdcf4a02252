// Groups columns by what is left of their names once the axis is taken away.

#include "positions.h"

#include "words.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS "_ .:-/"
#define LENGTH_UNITS                                                                               \
    "m mm cm km um \xC2\xB5m \xCE\xBCm nm px pixel pixels in ft au meter meters metre metres"

// Tried in this order, each on the columns that the earlier ones left.
typedef enum axis_place { AXIS_FIRST, AXIS_LAST, AXIS_FIRST_JOINED, AXIS_LAST_JOINED } axis_place;

static bool is_any(char c, const char *set) {
    return c && strchr(set, c);
}

static word without_separators(word name) {
    while (name.length > 0 && is_any(name.text[name.length - 1], SEPARATORS "(["))
        name.length--;
    return name;
}

// "x (m)", "x/m" and "hand_x_mm" lose their unit. "x_m" and "x (drone)" may name a track.
static word without_unit(const char *name) {
    word whole = {name, strlen(name)};
    words parts = words_of(name);
    if (parts.count < 2)
        return whole;
    word last = parts.at[parts.count - 1], before = parts.at[parts.count - 2];
    const char *bracket = strpbrk(parts.at[1].text, "([");
    if (bracket && is_any(name[whole.length - 1], ")]"))
        return without_separators((word){name, (size_t)(bracket - name)});
    bool set_apart = is_any(last.text[-1], "([/") || (parts.count > 2 && word_in(before, "x y z"));
    if (set_apart && word_in(last, LENGTH_UNITS))
        return without_separators((word){name, (size_t)(last.text - name)});
    return whole;
}

// Returns the axis, 3 for a quaternion's w, or -1.
static int split_axis(word name, axis_place place, word *stem) {
    static const char axes[] = "xyzw";
    bool first = place == AXIS_FIRST || place == AXIS_FIRST_JOINED;
    if (name.length == 0)
        return -1;
    const char *axis = strchr(axes, tolower((unsigned char)name.text[first ? 0 : name.length - 1]));
    *stem = (word){name.text + first, name.length - 1};
    char next = stem->length ? stem->text[first ? 0 : stem->length - 1] : '_';
    if (!axis || is_any(next, first ? SEPARATORS "([" : SEPARATORS) != (place <= AXIS_LAST))
        return -1;
    if (place == AXIS_LAST && stem->length > 0)
        stem->length--;
    if (place == AXIS_FIRST && stem->length > 0) {
        size_t opening = stem->length > 1 && next == ' ' && is_any(stem->text[1], "([") ? 2 : 1;
        bool closing = stem->length > opening && is_any(stem->text[opening - 1], "([");
        *stem = (word){stem->text + opening, stem->length - opening - closing};
    }
    return (int)(axis - axes);
}

static stem_kind kind_of_stem(const char *stem, axis_place place) {
    static const char position[] =
        "pos position positions p t coord coords coordinate coordinates loc location center centre "
        "centroid translation trans pose world global axis " LENGTH_UNITS;
    static const char derived[] =
        "vel velocity speed acc accel acceleration rot rotation orientation quat quaternion angle "
        "angular euler gyro mag omega force torque err error std sigma var variance scale size "
        "normal dir direction dot";
    words parts = words_of(stem);
    if (!*stem)
        return STEM_NONE;
    if (parts.count > 0 && words_in(&parts, position) == parts.count)
        return STEM_POSITION;
    // Vicon writes an object's rotation as RX, beside TX.
    bool rotation =
        place == AXIS_LAST_JOINED && parts.count > 1 && word_in(parts.at[parts.count - 1], "r");
    if (rotation || words_in(&parts, derived) > 0)
        return STEM_DERIVED;
    bool letter = place > AXIS_LAST && !stem[1] && isalpha((unsigned char)*stem);
    return letter ? STEM_LETTER : STEM_NAME;
}

// Adds a column to the group with its stem. `index` maps stems to groups.
static bool add_column(positions *found, json_t *index, word stem, axis_place place, int axis,
                       int column) {
    char *key = strndup(stem.text, stem.length);
    if (!key)
        return false;
    json_t *known = json_object_get(index, key);
    size_t at = known ? (size_t)json_integer_value(known) : found->count++;
    position_columns *group = &found->at[at];
    if (known)
        free(key);
    else
        *group = (position_columns){
            key, kind_of_stem(key, place), {NO_COLUMN, NO_COLUMN, NO_COLUMN}, NO_COLUMN};
    if (axis == 3)
        group->kind = group->kind >= STEM_NAME ? STEM_DERIVED : group->kind;
    else
        *(group->axis[axis] == NO_COLUMN ? &group->axis[axis] : &group->duplicate) = column;
    return known || json_object_set_new_nocheck(index, key, json_integer((json_int_t)at)) == 0;
}

static void keep_complete(positions *found, size_t first, bool *taken) {
    size_t kept = first;
    for (size_t i = first; i < found->count; i++) {
        position_columns group = found->at[i];
        if (group.axis[0] == NO_COLUMN || group.axis[1] == NO_COLUMN) {
            free(group.stem);
            continue;
        }
        for (int axis = 0; axis < 3; axis++)
            if (group.axis[axis] != NO_COLUMN)
                taken[group.axis[axis]] = true;
        found->at[kept++] = group;
    }
    found->count = kept;
}

static int by_x_column(const void *a, const void *b) {
    return ((const position_columns *)a)->axis[0] - ((const position_columns *)b)->axis[0];
}

bool positions_find(char *const *names, size_t count, positions *found) {
    *found = (positions){calloc(count + 1, sizeof *found->at), 0};
    bool *taken = calloc(count + 1, sizeof *taken);
    bool ok = found->at && taken;
    for (axis_place place = AXIS_FIRST; ok && place <= AXIS_LAST_JOINED; place++) {
        json_t *index = json_object();
        size_t first = found->count;
        for (size_t i = 0; ok && i < count; i++) {
            word stem;
            int axis = taken[i] ? -1 : split_axis(without_unit(names[i]), place, &stem);
            ok = axis < 0 || add_column(found, index, stem, place, axis, (int)i);
        }
        json_decref(index);
        keep_complete(found, first, taken);
    }
    free(taken);
    if (ok)
        qsort(found->at, found->count, sizeof *found->at, by_x_column);
    return ok;
}

void positions_keep_likeliest(positions *found) {
    stem_kind best = STEM_DERIVED;
    for (size_t i = 0; i < found->count; i++)
        best = found->at[i].kind < best ? found->at[i].kind : best;
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        position_columns group = found->at[i];
        // Beside "centre", other names are tracks too. But "v" and "a" beside "p" are its velocity
        // and acceleration.
        bool is_rate = word_in((word){group.stem, strlen(group.stem)}, "v a");
        if (group.kind == best || (best == STEM_POSITION && group.kind == STEM_NAME && !is_rate))
            found->at[kept++] = group;
        else
            free(group.stem);
    }
    found->count = kept;
}

void positions_free(positions *found) {
    for (size_t i = 0; i < found->count; i++)
        free(found->at[i].stem);
    free(found->at);
    *found = (positions){NULL, 0};
}

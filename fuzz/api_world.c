// Calls on the world, on things of any kind, and on fields by name.

#include "api.h"

#include <stdlib.h>
#include <string.h>

static wake_kind take_kind(input *in) {
    return (wake_kind)(take_rarely(in) ? take_int(in) : take_below(in, WAKE_PARTICLES + 1));
}

static bool step(api_run *run) {
    double dt = take_byte(run->in) < 160 ? 1.0 / 60 : take_double(run->in);
    wake_status status = wake_step(take_world(run), dt);
    // Instances may play a part of a step that runs out of memory.
    return status == WAKE_OK ||
           (status == WAKE_ERROR_MEMORY && wake_world_count(run->world, WAKE_INSTANCE));
}

static bool shift(api_run *run) {
    return wake_world_shift(take_world(run), take_vec3(run->in)) == WAKE_OK;
}

static bool create(api_run *run) {
    return remember(run, wake_create(take_world(run), take_kind(run->in)));
}

static bool move(api_run *run) {
    wake_vec3 to = take_vec3(run->in);
    return (take_byte(run->in) & 1 ? wake_move_end : wake_move)(take_world(run), take_id(run), to.x,
                                                                to.y, to.z) == WAKE_OK;
}

// Enough frames in one call to fill the widest kernel's lanes, and to wrap a ring.
static bool travel(api_run *run) {
    wake_id id = take_id(run);
    wake_vec3 reach = take_vec3(run->in);
    float turn = take_float(run->in);
    for (int frame = take_below(run->in, 48); frame > 0; frame--) {
        float angle = turn * (float)frame;
        wake_move(run->world, id, reach.x * cosf(angle), reach.y * sinf(angle), reach.z * angle);
        wake_step(run->world, 1.0 / 60);
    }
    return true;
}

static bool move_many(api_run *run) {
    struct {
        wake_id id;
        wake_vec3 position;
    } rows[3];
    for (size_t i = 0; i < COUNT(rows); i++) {
        rows[i].id = take_id(run);
        rows[i].position = take_vec3(run->in);
    }
    wake_move_many(take_world(run), take_pointer(run->in, &rows->id), sizeof *rows,
                   take_pointer(run->in, &rows->position.x), sizeof *rows,
                   (size_t)take_below(run->in, COUNT(rows) + 1));
    return true;
}

static bool change_life(api_run *run) {
    wake_world *world = take_world(run);
    wake_id id = take_id(run);
    switch (take_below(run->in, 8)) {
    case 0: return remember(run, wake_clone(world, id));
    case 1: return wake_destroy(world, id) == WAKE_OK;
    case 2: return wake_retire(world, id) == WAKE_OK;
    case 3: return wake_emit(world, id, take_int(run->in)) == WAKE_OK;
    case 4: return wake_cut(world, id) == WAKE_OK;
    case 5: return wake_style_attach(world, id, take_id(run)) == WAKE_OK;
    case 6: return remember(run, wake_style_of(world, id));
    default: return wake_clear(world, id) == WAKE_OK;
    }
}

static wake_field take_field(api_run *run, wake_id id) {
    static const char *const no_words[] = {NULL};
    wake_kind kind = take_rarely(run->in) ? take_kind(run->in) : wake_kind_of(run->world, id);
    int32_t index = take_below(run->in, (size_t)wake_field_count(kind) + 1);
    wake_field field = {sizeof field};
    if (wake_field_at(kind, index, &field) != WAKE_OK)
        return (wake_field){.name = take_pointer(run->in, "widht"), .words = no_words};
    REQUIRE(wake_field_find(kind, field.name) == index);
    return field;
}

static bool set_field(api_run *run) {
    wake_id id = take_id(run);
    wake_field field = take_field(run, id);
    int32_t words = 0, count = take_below(run->in, (size_t)field.max_count + 2);
    while (field.words && field.words[words])
        words++;
    if (words > 0 && take_byte(run->in) < 160)
        return wake_set_word(take_world(run), id, field.name,
                             field.words[take_below(run->in, (size_t)words + 1)]) == WAKE_OK;
    double values[WAKE_MAX_NUMBERS + 1];
    for (int32_t i = 0; i < count; i++)
        values[i] = take_rarely(run->in) ? field.max : take_double(run->in);
    if (count == 1)
        return wake_set_number(take_world(run), id, field.name, values[0]) == WAKE_OK;
    return wake_set(take_world(run), id, field.name, take_pointer(run->in, values), count) ==
           WAKE_OK;
}

static bool get_field(api_run *run) {
    wake_id id = take_id(run);
    wake_value value = {sizeof value};
    const char *name = take_field(run, id).name;
    if (wake_get(take_world(run), id, name, take_pointer(run->in, &value)) != WAKE_OK)
        return false;
    for (int32_t i = 0; i < value.count; i++)
        REQUIRE(!isnan(value.numbers[i]));
    return true;
}

static bool apply_preset(api_run *run) {
    wake_preset preset = {sizeof preset};
    wake_preset_at(take_below(run->in, (size_t)wake_preset_count() + 1), &preset);
    return wake_preset_apply(take_world(run), take_id(run), preset.name) == WAKE_OK;
}

static bool use_snapshot(api_run *run) {
    if (!run->snapshot)
        run->snapshot = wake_snapshot_create(take_world(run));
    wake_snapshot *snapshot = take_pointer(run->in, run->snapshot);
    if (take_byte(run->in) & 1) {
        if (wake_snapshot_restore(take_world(run), snapshot) != WAKE_OK)
            return false;
        run->memory.until_failure = 0;
        REQUIRE(same_hash(run->world, run->snapshot_hash));
    } else if (wake_snapshot_take(take_world(run), snapshot) == WAKE_OK) {
        run->snapshot_hash = wake_world_hash(run->world);
    }
    return true;
}

static bool ask_names(api_run *run) {
    int32_t any = take_int(run->in);
    const char *names[] = {wake_version(), wake_status_name((wake_status)any), "width"};
    REQUIRE(names[1] != NULL);
    int32_t nearest = wake_nearest_name(wake_kind_name((wake_kind)any), names, COUNT(names));
    REQUIRE(nearest >= -1 && nearest < (int32_t)COUNT(names));
    REQUIRE(wake_kernel_name((wake_kernel)any) || !wake_kernel_available((wake_kernel)any));
    REQUIRE(wake_field_find((wake_kind)any, wake_builtin_name((wake_builtin)any)) >= -1);
    wake_world *world = take_world(run);
    REQUIRE(wake_world_space(world) <= WAKE_3D && wake_world_kernel(world) <= WAKE_KERNEL_NEON);
    REQUIRE(wake_world_time(world) >= 0 && wake_world_count(world, (wake_kind)any) >= 0);
    return false;
}

static bool draw_pixels(api_run *run) {
    int32_t width = take_below(run->in, 9) - 1, height = take_below(run->in, 9) - 1;
    wake_builtin texture = (wake_builtin)take_int(run->in);
    bool builtin =
        take_byte(run->in) == 255 && wake_builtin_size(texture, &width, &height) == WAKE_OK;
    size_t bytes = 4 * (size_t)abs(width * height) - (builtin && take_rarely(run->in));
    uint8_t *pixels = malloc(bytes + !bytes);
    if (builtin)
        wake_builtin_pixels(texture, take_pointer(run->in, pixels), bytes);
    else
        wake_style_bake(take_world(run), take_id(run), width, height,
                        take_pointer(run->in, pixels));
    free(pixels);
    return false;
}

api_call *const world_calls[] = {step,         create,       move,        travel, set_field,
                                 change_life,  apply_preset, move_many,   shift,  get_field,
                                 use_snapshot, ask_names,    draw_pixels, NULL};

// What a GPU's copy of the rings lacks. The mesh holds the cursors, so the world is only read.
#include "view/gpu.h"

#include "sim/style_slot.h"

#include <string.h>

// What the reader has of one trail. All zeros matches none, since no stamp is 0.
typedef struct trail_cursor {
    uint32_t stamp, style;
    uint32_t sent_up_to; // the `head` of the newest sample that can no longer change
    uint16_t sample_edits, def_edits;
    uint32_t style_edit; // matters to a static texture's origin
    uint32_t sequence;   // of the last call that saw it: a trail with gaps is several strips
} trail_cursor;

typedef struct style_cursor {
    uint32_t edit, sequence;
} style_cursor;

typedef struct change_list {
    wake_mesh *mesh;
    const wake_world *world;
    wake_gpu_changes changes;
} change_list;

void wk_gpu_note_build(wake_mesh *mesh, const wake_world *world) {
    const wk_state *state = &world->state;
    const wk_camera *camera = &mesh->camera;
    wake_gpu_data data = {
        sizeof data,
        0,
        NULL,
        state->pools[WAKE_STYLE].count,
        2 * wk_max_u32(state->pools[WAKE_TRAIL].count, state->pools[WAKE_BLADE].count),
        (uint32_t)((uint64_t)state->arena.used * WK_CACHE_LINE / WK_RING_BYTES_A_SAMPLE),
        (uint32_t)state->now,
        camera->eye,
        camera->perspective,
        camera->pixel.normal,
        camera->pixel.offset};
    wk_gpu_feed *feed = &mesh->gpu;
    if (feed->world != world || feed->restores != world->restores) {
        feed->known_trails = feed->known_styles = 0;
    }
    feed->data = data;
    feed->world = world;
    feed->revision = world->revision;
    feed->restores = world->restores;
}

wake_status wake_gpu_get_data(const wake_mesh *mesh, wake_gpu_data *data) {
    if (!mesh) {
        return WAKE_ERROR_VALUE;
    }
    wake_gpu_data ours = mesh->gpu.data;
    ours.strip_count = mesh->gpu.strip_count;
    ours.strips = WK_ITEMS(wake_gpu_strip, mesh->gpu.strips);
    return wk_sized_write(NULL, data, &ours, sizeof ours, "wake_gpu_data");
}

// Rings never overlap in the arena, so their places there, in samples, do not either.
static uint32_t first_sample_of(const wk_history *history) {
    return (uint32_t)((uint64_t)history->ring * WK_CACHE_LINE / WK_RING_BYTES_A_SAMPLE);
}

static bool fit_cursors(wk_buffer *cursors, const wk_allocator *allocator, uint32_t *known,
                        uint32_t count, size_t size) {
    if (!wk_buffer_fit(cursors, allocator, count, size)) {
        return false;
    }
    if (count > *known) {
        memset(cursors->data + *known * size, 0, (count - *known) * size);
        *known = count;
    }
    return true;
}

static wake_rgba paint_color(const wk_paint *paint, float along) {
    const float *head = paint->color, *change = paint->color_change;
    wake_rgba color = {head[0] + along * change[0], head[1] + along * change[1],
                       head[2] + along * change[2], head[3] + along * change[3]};
    return color;
}

WK_NOINLINE static bool list_style(change_list *list, uint32_t index) {
    wk_gpu_feed *feed = &list->mesh->gpu;
    style_cursor *cursor = WK_ITEMS(style_cursor, feed->style_cursors) + index;
    const wk_style *style = wk_style_at(list->world, index);
    const wake_style_def *def = &style->def;
    style_cursor current = {wk_style_slot_at(list->world, index)->edit, list->changes.sequence};
    bool changed = cursor->edit != current.edit || def->scroll != 0;
    *cursor = current;
    if (!changed) {
        return true;
    }
    if (!wk_buffer_fit(&feed->styles, &list->mesh->allocator, list->changes.style_count + 1,
                       sizeof(wake_gpu_style))) {
        return false;
    }
    wake_gpu_style row = {index,
                          def->curve_by,
                          def->texture_mode,
                          def->orientation,
                          paint_color(&style->stroke, 0),
                          paint_color(&style->stroke, 1),
                          def->texture_rect,
                          def->up,
                          style->tile_length,
                          def->width_head,
                          def->width_tail,
                          (float)wk_style_scroll(style, wk_now(list->world)),
                          0};
    WK_ITEMS(wake_gpu_style, feed->styles)[list->changes.style_count++] = row;
    return true;
}

WK_NOINLINE static bool list_trail(change_list *list, wk_ref ref) {
    wk_gpu_feed *feed = &list->mesh->gpu;
    const wk_history *history = wk_history_at(list->world, ref);
    const wk_history_cold *cold = wk_history_cold_at(list->world, ref);
    if (!wk_buffer_fit(&feed->trails, &list->mesh->allocator, list->changes.trail_count + 1,
                       sizeof(wake_gpu_trail))) {
        return false;
    }
    wake_gpu_trail row = {
        wk_gpu_row(ref),
        history->effect.slot.link,
        first_sample_of(history),
        (1u << history->ring_bits) - 1,
        (uint32_t)history->lifetime,
        (history->flags & WK_HAS_EXTRAS) != 0,
        cold->def.width_scale,
        (float)wk_fraction(cold->distance_origin / wk_style_of(list->world, ref)->tile_length),
        cold->def.tint,
        cold->def.base_color,
        cold->def.tip_color,
        0.5f * (float)cold->def.taper,
        {0, 0, 0}};
    WK_ITEMS(wake_gpu_trail, feed->trails)[list->changes.trail_count++] = row;
    return true;
}

WK_NOINLINE static bool list_extras(change_list *list, wk_ref ref, uint32_t count) {
    wk_gpu_feed *feed = &list->mesh->gpu;
    const wk_history *history = wk_history_at(list->world, ref);
    if (!wk_buffer_fit(&feed->extras, &list->mesh->allocator,
                       (uint64_t)list->changes.extra_count + count, sizeof(wake_gpu_extra))) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = (history->head + i) & ((1u << history->ring_bits) - 1);
        wk_sample_extra *extras = wk_extras_of(list->world, ref);
        const wk_sample_extra *extra = extras + place;
        const uint8_t *tint = wk_ring_tint(extras, (1u << history->ring_bits) - 1, place);
        wake_gpu_extra row = {first_sample_of(history) + place,
                              extra->base,
                              extra->width,
                              {tint[0], tint[1], tint[2], tint[3]}};
        WK_ITEMS(wake_gpu_extra, feed->extras)[list->changes.extra_count++] = row;
    }
    return true;
}

WK_INLINE bool list_samples(change_list *list, wk_ref ref, const wk_history *history,
                            uint32_t count) {
    wk_gpu_feed *feed = &list->mesh->gpu;
    const wk_ring ring = wk_ring_of(list->world, history);
    if (!wk_buffer_fit(&feed->samples, &list->mesh->allocator,
                       (uint64_t)list->changes.sample_count + count, sizeof(wake_gpu_sample))) {
        return false;
    }
    wake_gpu_sample *rows = WK_ITEMS(wake_gpu_sample, feed->samples) + list->changes.sample_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = (history->head + i) & ring.mask;
        wake_gpu_sample row = {first_sample_of(history) + place, ring.samples[place].position,
                               ring.samples[place].tick, fabsf(ring.distances[place])};
        rows[i] = row;
    }
    list->changes.sample_count += count;
    return !(history->flags & WK_HAS_EXTRAS) || list_extras(list, ref, count);
}

static wk_ref ref_of_row(uint32_t row) {
    return wk_ref_to(row % 2 ? WAKE_BLADE : WAKE_TRAIL, row / 2);
}

WK_INLINE bool list_changes_of(change_list *list, uint32_t row) {
    const wk_gpu_feed *feed = &list->mesh->gpu;
    const wk_ref ref = ref_of_row(row);
    const wk_history *history = wk_history_at(list->world, ref);
    const wk_slot *slot = &history->effect.slot;
    const style_cursor *style = WK_ITEMS(style_cursor, feed->style_cursors) + slot->link;
    trail_cursor *cursor = WK_ITEMS(trail_cursor, feed->trail_cursors) + row;
    if (cursor->sequence == list->changes.sequence) {
        return true;
    }
    if (style->sequence != list->changes.sequence && !list_style(list, slot->link)) {
        return false;
    }
    bool same_samples =
        cursor->stamp == slot->stamp && cursor->sample_edits == history->sample_edits;
    bool same_row = same_samples && cursor->def_edits == history->def_edits &&
                    cursor->style == slot->link &&
                    (cursor->style_edit == style->edit ||
                     wk_style_at(list->world, slot->link)->def.texture_mode != WAKE_TEXTURE_STATIC);
    uint32_t unsent = same_samples ? wk_min_u32(cursor->sent_up_to - history->head, history->count)
                                   : history->count;
    trail_cursor current = {slot->stamp,
                            slot->link,
                            history->head + ((history->flags & WK_LIVE_HEAD) != 0),
                            history->sample_edits,
                            history->def_edits,
                            style->edit,
                            list->changes.sequence};
    *cursor = current;
    return (same_row || list_trail(list, ref)) && list_samples(list, ref, history, unsent);
}

static bool list_changes(change_list *list) {
    const uint32_t lead = 12;
    wk_gpu_feed *feed = &list->mesh->gpu;
    const wk_allocator *allocator = &list->mesh->allocator;
    const wake_gpu_strip *strips = WK_ITEMS(wake_gpu_strip, feed->strips);
    if (!fit_cursors(&feed->trail_cursors, allocator, &feed->known_trails,
                     feed->data.trail_capacity, sizeof(trail_cursor)) ||
        !fit_cursors(&feed->style_cursors, allocator, &feed->known_styles,
                     feed->data.style_capacity, sizeof(style_cursor))) {
        return false;
    }
    for (uint32_t i = 0, count = feed->strip_count; i < count; i++) {
        if (i + lead < count) {
            wk_ring ring = wk_ring_of(
                list->world, wk_history_at(list->world, ref_of_row(strips[i + lead].trail)));
            WK_PREFETCH(ring.samples + strips[i + lead].head);
            WK_PREFETCH(ring.distances + strips[i + lead].head);
        }
        if (!list_changes_of(list, strips[i].trail)) {
            return false;
        }
    }
    return true;
}

wake_status wake_gpu_take_changes(wake_mesh *mesh, uint32_t sequence, wake_gpu_changes *changes) {
    if (!mesh) {
        return WAKE_ERROR_VALUE;
    }
    wk_gpu_feed *feed = &mesh->gpu;
    WK_TRY(wk_sized_check(&mesh->error, changes, "wake_gpu_changes"));
    if (feed->strip_count && feed->world->revision != feed->revision) {
        return WK_FAIL(&mesh->error, WAKE_ERROR_VALUE,
                       "the world has changed since the mesh was built: build it again");
    }
    if (sequence == 0 || sequence != feed->sequence) {
        feed->known_trails = feed->known_styles = 0;
    }
    feed->sequence = feed->sequence == UINT32_MAX ? 1 : feed->sequence + 1;
    change_list list = {
        mesh,
        feed->world,
        {sizeof(wake_gpu_changes), feed->sequence, NULL, NULL, NULL, NULL, 0, 0, 0, 0}};
    if (!list_changes(
            &list)) { // the caller's sequence is now out of date, so it will be sent everything
        return wk_out_of_memory(&mesh->error);
    }
    list.changes.styles = WK_ITEMS(wake_gpu_style, feed->styles);
    list.changes.trails = WK_ITEMS(wake_gpu_trail, feed->trails);
    list.changes.samples = WK_ITEMS(wake_gpu_sample, feed->samples);
    list.changes.extras = WK_ITEMS(wake_gpu_extra, feed->extras);
    return wk_sized_write(&mesh->error, changes, &list.changes, sizeof list.changes,
                          "wake_gpu_changes");
}

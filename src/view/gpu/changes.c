// Lists the changes that bring a GPU's copy of the rings up to date. The mesh holds the cursors, so
// the world is only read.
#include "base/sized.h"
#include "path/turbulence.h"
#include "sim/particles/particles.h"
#include "sim/style_slot.h"
#include "view/gpu/rows.h"
#include "view/mesh.h"

#include <string.h>

// What the renderer has been sent of one trail. All zeros matches none, since no stamp is 0.
typedef struct sent_trail {
    uint32_t stamp, style;
    uint32_t sent_up_to; // the `head` of the newest sample that can no longer change
    uint16_t sample_edits, def_edits;
    uint32_t style_edit; // matters to a static texture's origin
    uint32_t sequence;   // of the last call that saw it: a trail with gaps is several strips
    bool has_turbulence;
    bool has_wind, has_clock; // its rows change with every step
} sent_trail;

// A cache of the two eddies round a trail's newest sample. They stay the same for many frames.
typedef struct kept_eddies {
    uint64_t seed;
    wake_vec3 from, to;
} kept_eddies;

// One cache line.
typedef struct trail_cursor {
    sent_trail sent;
    uint32_t next_eddy; // the number of the second that is kept; 0 matches none
    kept_eddies eddies;
} trail_cursor;

typedef struct style_cursor {
    uint32_t edit, sequence;
} style_cursor;

typedef struct emitter_cursor {
    uint32_t stamp, edits;
    uint32_t sent_up_to; // the number of the next particle to be born
} emitter_cursor;

typedef struct change_list {
    wk_gpu_feed *feed;
    const wk_allocator *allocator;
    const wake_world *world;
    bool extended;
    wake_gpu_changes changes;
} change_list;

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

// Takes room for more rows at the end of a list; NULL if memory was refused.
WK_INLINE void *add_rows(const change_list *list, wk_buffer *rows, uint32_t *count, uint32_t more,
                         size_t size) {
    if (!wk_buffer_fit(rows, list->allocator, (uint64_t)*count + more, size)) {
        return NULL;
    }
    *count += more;
    return rows->data + (*count - more) * size;
}

#define ADD_ROWS(type, list, rows, count, more)                                                    \
    ((type *)add_rows(list, &(list)->feed->rows, &(list)->changes.count, more, sizeof(type)))

WK_NOINLINE static bool list_style(change_list *list, uint32_t index) {
    style_cursor *cursor = WK_ITEMS(style_cursor, list->feed->style_cursors) + index;
    const style_cursor current = {wk_style_slot_at(list->world, index)->edit,
                                  list->changes.sequence};
    const bool edited = cursor->edit != current.edit;
    *cursor = current;
    if (edited || wk_style_at(list->world, index)->def.scroll != 0) {
        wake_gpu_style *style = ADD_ROWS(wake_gpu_style, list, styles, style_count, 1);
        if (!style) {
            return false;
        }
        *style = wk_gpu_style_row(list->world, index);
    }
    if (edited && list->extended) {
        wake_gpu_style_extra *extra =
            ADD_ROWS(wake_gpu_style_extra, list, style_extras, style_extra_count, 1);
        if (!extra) {
            return false;
        }
        *extra = wk_gpu_style_extra_row(list->world, index);
    }
    return true;
}

WK_NOINLINE static bool list_trail(change_list *list, wk_ref ref) {
    wake_gpu_trail *trail = ADD_ROWS(wake_gpu_trail, list, trails, trail_count, 1);
    if (!trail) {
        return false;
    }
    *trail = wk_gpu_trail_row(list->world, ref);
    if (list->extended) {
        wake_gpu_motion *motion = ADD_ROWS(wake_gpu_motion, list, motions, motion_count, 1);
        if (!motion) {
            return false;
        }
        *motion = wk_gpu_motion_row(list->world, ref);
    }
    return true;
}

WK_NOINLINE static bool list_extras(change_list *list, wk_ref ref, uint32_t count) {
    const wk_history *history = wk_history_at(list->world, ref);
    const uint32_t mask = (1u << history->ring_bits) - 1, first = wk_gpu_sample_row(history->ring);
    wk_sample_extra *extras = wk_extras_of(list->world, ref);
    wake_gpu_extra *rows = ADD_ROWS(wake_gpu_extra, list, extras, extra_count, count);
    for (uint32_t i = 0; rows && i < count; i++) {
        const uint32_t place = (history->head + i) & mask;
        rows[i].index = first + place;
        rows[i].base = extras[place].base;
        rows[i].width = extras[place].width;
        memcpy(rows[i].tint, wk_ring_tint(extras, mask, place), sizeof rows[i].tint);
    }
    return rows != NULL;
}

WK_NOINLINE static bool list_turbulences(change_list *list, wk_ref ref,
                                         const wake_gpu_sample *samples, uint32_t count) {
    trail_cursor *cursor = WK_ITEMS(trail_cursor, list->feed->trail_cursors) + wk_gpu_row(ref);
    const uint64_t seed = wk_history_at(list->world, ref)->effect.serial;
    const bool flat = list->world->space == WAKE_2D;
    wake_gpu_turbulence *rows =
        ADD_ROWS(wake_gpu_turbulence, list, turbulences, turbulence_count, count);
    for (uint32_t i = count; rows && i-- > 0;) {
        const uint32_t next = (samples[i].tick >> WK_EDDY_BITS) + 1;
        if (cursor->next_eddy != next || cursor->eddies.seed != seed) {
            const kept_eddies found = {seed, wk_eddy(seed, next - 1, flat),
                                       wk_eddy(seed, next, flat)};
            cursor->next_eddy = next;
            cursor->eddies = found;
        }
        const float t = (float)(samples[i].tick % WK_EDDY_TICKS) * (1.0f / WK_EDDY_TICKS);
        rows[i].index = samples[i].index;
        rows[i].velocity = wk_mix(cursor->eddies.from, cursor->eddies.to, t * t * (3 - 2 * t));
    }
    return rows != NULL;
}

WK_INLINE bool list_samples(change_list *list, wk_ref ref, const wk_history *history,
                            uint32_t count, bool has_turbulence) {
    const wk_ring ring = wk_ring_of(list->world, history);
    const uint32_t head = history->head, first = wk_gpu_sample_row(history->ring);
    wake_gpu_sample *rows = ADD_ROWS(wake_gpu_sample, list, samples, sample_count, count);
    if (!rows) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = (head + i) & ring.mask;
        const wake_gpu_sample row = {first + place, ring.samples[place].position,
                                     ring.samples[place].tick, fabsf(ring.distances[place])};
        rows[i] = row;
    }
    return (!(history->flags & WK_HAS_EXTRAS) || list_extras(list, ref, count)) &&
           (!has_turbulence || list_turbulences(list, ref, rows, count));
}

WK_INLINE bool list_changes_of(change_list *list, uint32_t row) {
    const wk_ref ref = wk_gpu_row_ref(row);
    const wk_history *history = wk_history_at(list->world, ref);
    const wk_slot *slot = &history->effect.slot;
    const style_cursor *style = WK_ITEMS(style_cursor, list->feed->style_cursors) + slot->link;
    sent_trail *cursor = &WK_ITEMS(trail_cursor, list->feed->trail_cursors)[row].sent;
    if (cursor->sequence == list->changes.sequence) {
        return true;
    }
    if (style->sequence != list->changes.sequence && !list_style(list, slot->link)) {
        return false;
    }
    const bool same_def = cursor->stamp == slot->stamp && cursor->def_edits == history->def_edits;
    const bool has_turbulence = same_def ? cursor->has_turbulence
                                         : wk_history_cold_at(list->world, ref)->def.turbulence > 0;
    const bool same_samples = cursor->stamp == slot->stamp &&
                              cursor->sample_edits == history->sample_edits &&
                              cursor->has_turbulence >= has_turbulence;
    const bool has_wind =
        same_def ? cursor->has_wind : !wk_is_zero(wk_history_cold_at(list->world, ref)->wind);
    const bool has_clock = history->effect.clock != 0;
    const bool same_row =
        same_samples && same_def && !has_wind && !has_clock && !cursor->has_clock &&
        cursor->style == slot->link &&
        (cursor->style_edit == style->edit ||
         wk_style_at(list->world, slot->link)->def.texture_mode != WAKE_TEXTURE_STATIC);
    const uint32_t unsent = same_samples
                                ? wk_min_u32(cursor->sent_up_to - history->head, history->count)
                                : history->count;
    const sent_trail current = {slot->stamp,
                                slot->link,
                                history->head + wk_newest_kept(history),
                                history->sample_edits,
                                history->def_edits,
                                style->edit,
                                list->changes.sequence,
                                has_turbulence,
                                has_wind,
                                has_clock};
    *cursor = current;
    return (same_row || list_trail(list, ref)) &&
           (!unsent || list_samples(list, ref, history, unsent, has_turbulence));
}

// A particle never changes, so each is sent once, as a sample and its extra.
static bool list_births(change_list *list, uint32_t slot) {
    const wk_ref ref = wk_ref_to(WAKE_PARTICLES, slot);
    const wk_slot *owner = (const wk_slot *)wk_hot(list->world, ref);
    const wk_emitter *emitter = wk_emitter_at(list->world, ref);
    emitter_cursor *cursor = WK_ITEMS(emitter_cursor, list->feed->emitter_cursors) + slot;
    const emitter_cursor current = {owner->stamp, emitter->edits, emitter->oldest + emitter->count};
    const uint32_t unsent =
        cursor->stamp == current.stamp && cursor->edits == current.edits
            ? wk_min_u32(current.sent_up_to - cursor->sent_up_to, emitter->count)
            : emitter->count;
    *cursor = current;
    if (WK_ITEMS(style_cursor, list->feed->style_cursors)[owner->link].sequence !=
            list->changes.sequence &&
        !list_style(list, owner->link)) {
        return false;
    }
    if (!unsent) {
        return true;
    }
    wake_gpu_sample *samples = ADD_ROWS(wake_gpu_sample, list, samples, sample_count, unsent);
    wake_gpu_extra *extras = ADD_ROWS(wake_gpu_extra, list, extras, extra_count, unsent);
    for (uint32_t i = 0; samples && extras && i < unsent; i++) {
        const uint32_t place = (current.sent_up_to - unsent + i) & (emitter->room - 1);
        const wk_particle *born = wk_particles_of(list->world, emitter) + place;
        const wake_gpu_sample sample = {wk_gpu_sample_row(emitter->ring) + place, born->position,
                                        born->tick, 0};
        const wake_gpu_extra extra = {sample.index, born->velocity, 0, {0}};
        samples[i] = sample;
        extras[i] = extra;
        memcpy(extras[i].tint, &born->bits, sizeof born->bits);
    }
    return samples && extras;
}

static bool list_particles(change_list *list) {
    wk_gpu_feed *feed = list->feed;
    bool listed =
        !feed->emitter_count ||
        fit_cursors(&feed->emitter_cursors, list->allocator, &feed->known_emitters,
                    list->world->state.pools[WAKE_PARTICLES].count, sizeof(emitter_cursor));
    for (uint32_t i = 0; listed && i < feed->emitter_count; i++) {
        listed = list_births(list, WK_ITEMS(uint32_t, feed->emitter_slots)[i]);
    }
    return listed;
}

static bool list_changes(change_list *list) {
    const uint32_t lead = 12;
    wk_gpu_feed *feed = list->feed;
    const wake_gpu_strip *strips = WK_ITEMS(wake_gpu_strip, feed->strips);
    if (!fit_cursors(&feed->trail_cursors, list->allocator, &feed->known_trails,
                     feed->data.trail_capacity, sizeof(trail_cursor)) ||
        !fit_cursors(&feed->style_cursors, list->allocator, &feed->known_styles,
                     feed->data.style_capacity, sizeof(style_cursor))) {
        return false;
    }
    for (uint32_t i = 0, count = feed->strip_count; i < count; i++) {
        if (i + lead < count) {
            const wk_ring ring = wk_ring_of(
                list->world, wk_history_at(list->world, wk_gpu_row_ref(strips[i + lead].trail)));
            WK_PREFETCH(WK_ITEMS(trail_cursor, feed->trail_cursors) + strips[i + lead].trail);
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
    if ((feed->strip_count || feed->emitter_count) && feed->world->revision != feed->revision) {
        return WK_FAIL(&mesh->error, WAKE_ERROR_VALUE,
                       "the world has changed since the mesh was built: build it again");
    }
    if (sequence == 0 || sequence != feed->sequence) {
        wk_gpu_forget(feed);
    }
    feed->sequence = feed->sequence == UINT32_MAX ? 1 : feed->sequence + 1;
    change_list list = {feed,
                        &mesh->allocator,
                        feed->world,
                        mesh->layout.def.gpu_extended != 0,
                        {sizeof(wake_gpu_changes), feed->sequence}};
    // After a failure the caller's sequence is out of date, so it will be sent everything.
    if (!list_changes(&list) || !list_particles(&list)) {
        return wk_out_of_memory(&mesh->error);
    }
    list.changes.styles = WK_ITEMS(wake_gpu_style, feed->styles);
    list.changes.trails = WK_ITEMS(wake_gpu_trail, feed->trails);
    list.changes.samples = WK_ITEMS(wake_gpu_sample, feed->samples);
    list.changes.extras = WK_ITEMS(wake_gpu_extra, feed->extras);
    list.changes.style_extras = WK_ITEMS(wake_gpu_style_extra, feed->style_extras);
    list.changes.motions = WK_ITEMS(wake_gpu_motion, feed->motions);
    list.changes.turbulences = WK_ITEMS(wake_gpu_turbulence, feed->turbulences);
    return wk_sized_write(&mesh->error, changes, &list.changes, sizeof list.changes,
                          "wake_gpu_changes");
}

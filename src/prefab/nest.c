// Instances within instances. One is spawned each time that its node's own time starts.
#include "prefab/instance.h"

// Retires the instance of the previous loop, which then fades by itself where it is. Returns its
// id.
static wake_effect retire_nested(const wk_part_context *d) {
    wake_world *world = d->p->world;
    const wake_effect id = d->part->id;
    if (!wk_holds(world, id)) {
        return 0;
    }
    wk_instance *old = wk_instance_at(world, d->ref.index);
    old->is_nested = false;
    old->last_root = old->root;
    old->ahead = d->p->stop->is_timed && !d->p->stop->is_past ? d->p->stop->ticks : 0;
    wk_instance_end(world, d->ref.index, d->p->stop);
    return id;
}

static wake_status spawn_nested(wk_part_context *d) {
    wake_world *world = d->p->world;
    const wake_effect older = retire_nested(d);
    const uint8_t depth = wk_instance_at(world, d->p->index)->depth;
    wake_effect id = 0;
    wk_refresh_pointers(d);
    if (wk_holds(world, d->layer->nested) && depth < WAKE_MAX_NESTING) {
        id = wk_add_instance(world, wk_id_index(d->layer->nested),
                             wk_instance_head(world, d->p->index)->clock, true);
        if (!id) { // the part still names the old instance, which must go when its holder does
            return WAKE_ERROR_MEMORY;
        }
        d->ref = wk_ref_of(id);
        wk_instance *nested = wk_instance_at(world, d->ref.index);
        nested->depth = (uint8_t)(depth + 1);
        nested->older = older;
    }
    wk_refresh_pointers(d);
    d->part->id = id;
    d->part->is_made = true;
    d->part->cycle = d->state->cycle;
    return WAKE_OK;
}

static wake_status play_nested(wk_part_context *d) {
    wake_world *world = d->p->world;
    const wk_instance *holder = wk_instance_at(world, d->p->index);
    wk_instance *nested = wk_instance_at(world, d->ref.index);
    const double speed = wk_node_copy_of(d->p, d->node, d->number).copy->speed;
    wk_stop stop = *d->p->stop;
    stop.time = d->state->time;
    stop.dt *= speed;
    stop.is_cut = d->state->cut;
    stop.is_opening &= !d->node->is_animated;
    stop.refreshes = wk_bind_parameters(d);
    stop.keeps_places &= !nested->restarts;
    nested->root = d->state->world;
    nested->rate = holder->rate * speed;
    nested->emitting = holder->emitting && !d->state->hidden;
    nested->has_end = holder->has_end;
    nested->end = holder->end;
    const wake_status status = wk_play(world, d->ref.index, d->state->world, stop);
    wk_instance *outer = wk_instance_at(world, d->p->index);
    const double ahead = wk_instance_at(world, d->ref.index)->next_jump - stop.time.seconds;
    outer->next_jump =
        fmin(outer->next_jump, stop.time.side == WK_BEFORE && ahead <= WK_MOMENT
                                   ? d->p->stop->time.seconds
                                   : wk_later(d->p->stop->time.seconds, ahead / speed));
    return status;
}

wake_status wk_drive_nested(wk_part_context *d) {
    const bool is_due = d->state->has_started && !d->state->hidden &&
                        (!d->part->is_made || d->part->cycle != d->state->cycle);
    // A seek may have gone back to before its spawn.
    if (d->part->is_made && !d->state->has_started) {
        wk_remove_part(d->p->world, d->part->id);
        d->part->is_made = false;
    } else if (is_due && !d->p->is_ending) {
        WK_TRY(spawn_nested(d));
    }
    return wk_holds(d->p->world, d->part->id) ? play_nested(d) : WAKE_OK;
}

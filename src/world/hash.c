// A hash of the state that a simulation depends on.
#include "base/random.h"
#include "fields/field.h"
#include "sim/kind.h"

// Handles are left out, since a host's may be addresses.
static uint64_t hash_def(const wake_world *world, wk_ref ref, uint64_t hash) {
    const wk_fields fields = wk_fields_of(ref.kind);
    for (const wk_field *field = fields.rows; field < fields.rows + fields.count; field++) {
        double numbers[WAKE_MAX_NUMBERS];
        const int32_t count =
            field->storage == WK_UINT64 ? 0 : wk_field_read(field, wk_cold(world, ref), numbers);
        for (int32_t i = 0; i < count; i++) {
            hash = field->storage == WK_FLOAT       ? wk_hash_float(hash, (float)numbers[i])
                   : field->type == WAKE_FIELD_BOOL ? wk_hash(hash, numbers[i] != 0)
                                                    : wk_hash(hash, (uint64_t)(int64_t)numbers[i]);
        }
    }
    return hash;
}

static uint64_t hash_clock(const wake_world *world, const wk_clock *clock, uint64_t hash) {
    return wk_hash_float(wk_hash(hash, (uint64_t)clock->now),
                         wk_clock_at(world, clock->leader)->scale);
}

static uint64_t hash_thing(const wake_world *world, wk_ref ref, uint64_t hash) {
    const wk_kind_steps *steps = &wk_kind_at(ref.kind)->steps;
    hash = wk_hash(hash, (uint64_t)ref.kind << WK_INDEX_BITS | ref.index);
    if (ref.kind == WAKE_CLOCK) {
        return hash_clock(world, wk_clock_at(world, ref.index), hash);
    }
    hash = wk_has_fields(ref.kind) ? hash_def(world, ref, hash) : hash;
    hash =
        WK_KIND(ref.kind) & WK_ANY_DRIVEN ? hash_clock(world, wk_clock_of(world, ref), hash) : hash;
    return steps->hash ? steps->hash(world, ref, hash) : hash;
}

uint64_t wake_world_hash(wake_world *world) {
    uint64_t hash = world ? hash_clock(world, wk_clock_at(world, 0), 0) : 0;
    for (int32_t kind = 0; world && kind < WK_KINDS; kind++) {
        for (wk_ref ref = wk_before((wake_kind)kind); kind != WAKE_STYLE && wk_next(world, &ref);) {
            hash = hash_thing(world, ref, hash);
        }
    }
    return hash;
}

// Operations that treat every channel of a path alike.
#include "path/path.h"

#include <string.h>

#define LONGEST_PATH (1u << 27)

static size_t break_words(uint32_t count) {
    return count / 16 + 1;
}

void wk_path_link(wk_path *path) {
    uint32_t *breaks = wk_integers_of(path, WK_BREAKS);
    const uint32_t *starts = wk_integers_of(path, WK_STARTS);
    const uint32_t closed = path->traits.closed, count = path->count;
    WK_ASSERT(starts[0] == 0 && starts[path->piece_count] == count);
    breaks[-1] = 0;
    size_t cleared = 0;
    do { // fixed-size steps compile to plain stores, and most paths need only one
        memset(breaks + cleared, 0, 8 * sizeof *breaks);
        cleared += 8;
    } while (cleared < break_words(count));
    for (uint32_t piece = closed; piece + closed <= path->piece_count; piece++) {
        uint32_t *word = breaks + starts[piece] / 16;
        word[0] |= 1u << starts[piece] % 16;
        word[-1] |= 1u << (starts[piece] % 16 + 16);
    }
    if (closed) {
        wk_path_set_vec(path, WK_X, -1, wk_path_point(path, (ptrdiff_t)count - 2));
        wk_path_set_vec(path, WK_X, count, wk_path_point(path, 1));
    }
}

void wk_path_copy(wk_path *to, const wk_path *from) {
    WK_ASSERT(from->count + WK_SLACK_BEFORE + WK_SLACK_AFTER < to->stride);
    const uint64_t all = from->channels | WK_BIT(WK_STARTS) | WK_BIT(WK_BREAKS);
    for (uint64_t left = all; left; left &= left - 1) {
        const wk_channel channel = wk_lowest_bit(left);
        const size_t count = channel == WK_BREAKS   ? break_words(from->count)
                             : channel == WK_STARTS ? from->piece_count + 1
                                                    : from->count + 1;
        // With the neighbours that the ends of a closed path have.
        memcpy(wk_channel_of(to, channel) - 1, wk_channel_of(from, channel) - 1,
               (count + 1) * sizeof(float));
    }
    to->count = from->count;
    to->piece_count = from->piece_count;
    to->channels = from->channels;
    to->traits = from->traits;
}

bool wk_path_grow(wk_path *path, const wk_allocator *allocator, uint64_t count) {
    wk_path grown = *path;
    memset(&grown.buffer, 0, sizeof grown.buffer);
    if (count > LONGEST_PATH) {
        return false;
    }
    // An odd number of cache lines, so that the channels do not compete for one cache set.
    grown.stride = (size_t)((count + count / 4 + 128) / 16 | 1) * 16;
    if (!wk_scratch_fit(&grown.buffer, allocator, (uint64_t)grown.stride * WK_CHANNEL_COUNT,
                        sizeof(float))) {
        return false;
    }
    grown.data = WK_ITEMS(float, grown.buffer) + WK_SLACK_BEFORE;
    wk_integers_of(&grown, WK_STARTS)[0] = 0;
    if (path->count) {
        wk_path_copy(&grown, path);
    }
    wk_buffer_free(&path->buffer, allocator);
    *path = grown;
    return true;
}

void wk_path_compact(wk_path *path, bool repeats) {
    const uint32_t *starts = wk_integers_of(path, WK_STARTS), pieces = path->piece_count;
    path->count = path->piece_count = 0;
    for (uint32_t piece = 0, i = 0; piece < pieces; piece++) {
        const uint32_t first = path->count;
        for (const uint32_t end = starts[piece + 1]; i < end; i++) {
            if (repeats && path->count > first &&
                wk_same(wk_path_point(path, i), wk_path_point(path, path->count - 1))) {
                continue;
            }
            for (uint64_t left = path->channels; left; left &= left - 1) {
                float *values = wk_channel_of(path, wk_lowest_bit(left));
                values[path->count] = values[i];
            }
            path->count++;
        }
        if (path->count >= first + 2) {
            wk_path_end_piece(path);
        } else {
            path->count = first;
        }
    }
}

void wk_path_clip(wk_path *path, wk_channel channel, float limit) {
    const float *value = wk_channel_of(path, channel);
    uint32_t *starts = wk_integers_of(path, WK_STARTS), count = path->count;
    while (count && value[count - 1] > limit) {
        const float before = value[count - 2];
        // An age that only rounds to the lifetime stays, so that a ring's count is its path's.
        if (before < limit || (before == limit && channel == WK_AGE)) {
            const float share = (limit - before) / (value[count - 1] - before);
            for (uint64_t left = path->channels; left; left &= left - 1) {
                float *last = wk_channel_of(path, wk_lowest_bit(left)) + count - 1;
                *last = wk_lerp(last[-1], *last, share);
            }
            break;
        }
        if (--count < starts[path->piece_count - 1] + 2) {
            count = starts[--path->piece_count];
        }
    }
    starts[path->piece_count] = path->count = count;
}

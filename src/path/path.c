// Operations that treat every channel of a path alike.
#include "path/path.h"

#include <string.h>

#define LONGEST_PATH (1u << 26)

static void move_points(wk_path *to, uint32_t at, const wk_path *from, uint32_t first,
                        uint32_t count) {
    for (int32_t channel = 0; from->channels >> channel; channel++) {
        if (from->channels & WK_BIT(channel)) {
            memmove(wk_channel_of(to, channel) + at, wk_channel_of(from, channel) + first,
                    count * sizeof(float));
        }
    }
}

bool wk_path_grow(wk_path *path, const wk_allocator *allocator, uint32_t count) {
    wk_path grown = *path;
    memset(&grown.buffer, 0, sizeof grown.buffer);
    // An odd number of cache lines, so that the channels do not compete for one cache set.
    size_t lines = ((size_t)count + count / 4 + 128) / 16;
    grown.stride = (lines | 1) * 16;
    if (count > LONGEST_PATH ||
        !wk_scratch_fit(&grown.buffer, allocator, (uint64_t)grown.stride * WK_CHANNEL_COUNT,
                        sizeof(float))) {
        return false;
    }
    grown.data = WK_ITEMS(float, grown.buffer) + WK_PATH_SLACK;
    if (path->count) {
        move_points(&grown, 0, path, 0, path->count);
    }
    wk_buffer_free(&path->buffer, allocator);
    *path = grown;
    return true;
}

bool wk_path_like(wk_path *to, const wk_path *from, const wk_allocator *allocator, uint32_t count) {
    to->count = 0;
    to->channels = from->channels;
    to->traits = from->traits;
    to->is_slice = false;
    return wk_path_fit(to, allocator, count);
}

void wk_path_measure(wk_path *path) {
    float *distance = wk_channel_of(path, WK_DISTANCE);
    double total = 0;
    distance[0] = 0;
    for (uint32_t i = 1; i < path->count; i++) {
        total += wk_distance(wk_path_point(path, i), wk_path_point(path, i - 1));
        distance[i] = (float)total;
    }
}

void wk_path_clip(wk_path *path, wk_channel channel, float limit) {
    float *value = wk_channel_of(path, channel);
    uint32_t count = path->count;
    if (count < 2 || value[count - 1] <= limit) {
        return;
    }
    // An age that only rounds to the lifetime stays, so that a ring's count is its path's.
    while (count >= 2 &&
           (value[count - 2] > limit || (value[count - 2] == limit && channel != WK_AGE))) {
        count--;
    }
    path->count = count;
    if (count >= 2 && value[count - 1] > limit) {
        wk_place place = {count - 2,
                          (limit - value[count - 2]) / (value[count - 1] - value[count - 2])};
        wk_path_sample(path, count - 1, path, place);
    }
}

wk_place wk_path_locate(const wk_path *path, float distance, wk_end end) {
    const float *distances = wk_channel_of(path, WK_DISTANCE);
    uint32_t low = 0, high = path->count - 1;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (end == WK_HEAD ? distances[middle] <= distance : distances[middle] < distance) {
            low = middle;
        } else {
            high = middle;
        }
    }
    wk_place place = {
        low, wk_saturate(wk_ratio(distance - distances[low], distances[high] - distances[low]))};
    return place;
}

bool wk_path_slice(wk_path *to, const wk_path *from, const wk_allocator *allocator, wk_place head,
                   wk_place tail) {
    if (tail.segment < head.segment) {
        tail = head;
    }
    uint32_t inner = tail.segment - head.segment;
    if (!wk_path_like(to, from, allocator, inner + 2)) {
        return false;
    }
    to->count = inner + 2;
    to->traits.closed = to->traits.sole = false;
    to->is_slice = true;
    to->neighbors[WK_HEAD] = wk_path_point(from, head.segment);
    to->neighbors[WK_TAIL] = wk_path_point(from, tail.segment + 1);
    wk_path_sample(to, 0, from, head);
    move_points(to, 1, from, head.segment + 1, inner);
    wk_path_sample(to, inner + 1, from, tail);
    return true;
}

bool wk_path_insert(wk_path *path, const wk_allocator *allocator, const wk_place *places,
                    uint32_t count) {
    if (!wk_path_fit(path, allocator, path->count + count)) {
        return false;
    }
    // From the tail, each run of points moves up by the number of places before it.
    uint32_t run_end = path->count;
    for (uint32_t k = count; k-- > 0;) {
        uint32_t segment = places[k].segment, run_start = segment + 1;
        move_points(path, run_start + k + 1, path, run_start, run_end - run_start);
        run_end = run_start;
        // Only the very first place lands on its segment's far end, and nothing reads that
        // afterwards.
        wk_path_sample(path, run_start + k, path, places[k]);
    }
    path->count += count;
    return true;
}

void wk_path_transform(wk_path *path, const wake_transform *transform) {
    for (uint32_t i = 0; i < path->count; i++) {
        wk_path_set_vec(path, WK_X, i, wk_confine(wk_transform(transform, wk_path_point(path, i))));
        if (path->channels & WK_BASE_CHANNELS) {
            wk_path_set_vec(path, WK_BASE_X, i,
                            wk_confine(wk_transform(transform, wk_path_vec(path, WK_BASE_X, i))));
        }
    }
    path->traits.displaced = true;
}

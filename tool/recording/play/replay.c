// For each frame, the effect is cleared and refilled with the samples that are still alive. That
// costs about as much as meshing them. The result does not depend on the frame rate, and time may
// go back.

#include "replay.h"

enum {
    BATCH = 256,
    LEAD_IN = 3 ///< samples before the tail, to clip it against and to shape its spline
};

typedef struct feeder {
    wake_world *world;
    wake_effect effect;
    double time, now, second;
    wake_sample batch[BATCH];
    int32_t count;
    wake_status status;
} feeder;

static void flush(feeder *feed) {
    if (feed->count > 0 && feed->status == WAKE_OK)
        feed->status = wake_add_samples(feed->world, feed->effect, feed->batch, feed->count);
    feed->count = 0;
}

static void cut(feeder *feed) {
    flush(feed);
    if (feed->status == WAKE_OK)
        feed->status = wake_cut(feed->world, feed->effect);
}

static void add(feeder *feed, wake_sample sample) {
    sample.time = feed->now - fmax(feed->time - sample.time, 0) / feed->second;
    feed->batch[feed->count++] = sample;
    if (feed->count == BATCH)
        flush(feed);
}

static double number_of(wake_world *world, wake_effect effect, const char *field) {
    wake_value value = {sizeof value};
    return wake_get(world, effect, field, &value) == WAKE_OK && value.count ? value.numbers[0] : 0;
}

static bool has_noise(const feeder *feed) {
    wake_style_def style = {sizeof style};
    wake_style_get(feed->world, feed->effect, &style);
    return style.noise_texture || style.builtin_noise;
}

static size_t first_needed(const feeder *feed, const trajectory *path) {
    double oldest = feed->time - number_of(feed->world, feed->effect, "lifetime") * feed->second;
    size_t first = trajectory_count_until(path, oldest), lead_in = LEAD_IN;
    // These features depend on all earlier samples. Without them, they would jump between frames.
    if (number_of(feed->world, feed->effect, "textureMode") == WAKE_TEXTURE_STATIC ||
        number_of(feed->world, feed->effect, "dash") > 0 || has_noise(feed) ||
        number_of(feed->world, feed->effect, "minDistance") > 0)
        lead_in = first;
    if (first == path->count)
        return first;
    for (; lead_in > 0 && first > 0 && !trajectory_is_break(&path->samples[first - 1]); lead_in--)
        first--;
    return first;
}

wake_status replay_trajectory(wake_world *world, wake_effect effect, const trajectory *path,
                              double time, double second) {
    feeder feed = {world, effect, time, wake_world_time(world), second};
    feed.status = wake_clear(world, effect);
    // A frame's time and a row's may differ by rounding alone.
    double slack = 1e-12 * time + 1e-9 * second;
    size_t end = trajectory_count_until(path, time + slack);
    for (size_t i = first_needed(&feed, path); i < end; i++) {
        if (trajectory_is_break(&path->samples[i]))
            cut(&feed);
        else
            add(&feed, path->samples[i]);
    }
    const wake_sample *last = end > 0 ? &path->samples[end - 1] : NULL;
    if (last && end < path->count && !trajectory_is_break(last) && !trajectory_is_break(last + 1) &&
        last->time < time - slack)
        add(&feed, trajectory_between(path, end, time, number_of(world, effect, "smoothing") > 0));
    cut(&feed);
    return feed.status;
}

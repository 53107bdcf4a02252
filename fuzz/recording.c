// Reads any bytes as a recording, and plays whatever is accepted. The length picks the options.

#include "load.h"

#include "check.h"
#include "playback.h"

#include <string.h>

static void check_track(const recording *rec, const recording_track *track) {
    REQUIRE(track->count > 0 && track->samples->starts_strip && track->samples->time >= 0);
    for (size_t i = 0; i < track->count; i++) {
        const recording_sample *sample = &track->samples[i];
        REQUIRE(sample->time <= rec->duration && (i == 0 || sample->time >= sample[-1].time));
        for (int axis = 0; axis < 3; axis++)
            REQUIRE(sample->position[axis] >= rec->min[axis] &&
                    sample->position[axis] <= rec->max[axis]);
    }
}

static void check_reports(const recording *rec) {
    char text[4096];
    FILE *out = fmemopen(text, sizeof text, "w");
    failure why;
    REQUIRE(recording_print_json(rec, out, &why));
    recording_print_text(rec, out);
    fclose(out);
}

static void play(const recording *rec, size_t choice) {
    char blade[2 * RECORDING_MAX_NAME + 2];
    playback_options options = {
        .y_up = choice & 1, .whole_history = choice & 2, .exact = choice & 4};
    if (choice & 8 && rec->track_count > 1) {
        snprintf(blade, sizeof blade, "%s,%s", rec->tracks[0].name, rec->tracks[1].name);
        options.blade = blade;
    }
    failure why;
    wake_world *world = wake_world_create(WAKE_3D, NULL);
    playback *played = playback_create(rec, world, &options, &why);
    REQUIRE(played || options.blade);
    for (int i = 1; played && i <= 2; i++) {
        playback_camera camera = playback_fit_camera(played, 1.5);
        wake_view view = wake_view_defaults(300, 200);
        REQUIRE(wake_view_orthographic(&view, camera.eye, camera.target, camera.up, camera.span,
                                       camera.z_near, camera.z_far) == WAKE_OK);
        if (!playback_seek(played, rec->duration * i / 2, &why))
            check_failed(why.text, __FILE__, __LINE__);
        check_build(world, &view);
    }
    playback_free(played);
    wake_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const recording_options choices[7] = {
        {0}, {0}, {0}, {25}, {0, "t=1,x=2,y=3"}, {1e-3, "id=none,y=z"}, {60, "frame=t,z=none"}};
    failure why = {0};
    FILE *stream = fmemopen((void *)data, size, "r");
    if (!stream)
        return 0;
    recording *rec = recording_read(stream, "fuzz", &choices[size % COUNT(choices)], &why);
    fclose(stream);
    if (!rec) {
        REQUIRE(strncmp(why.text, "fuzz: ", 6) == 0 && !strpbrk(why.text, "\n\r\x1B"));
        return 0;
    }
    REQUIRE(rec->track_count > 0 && isfinite(rec->duration));
    for (size_t i = 0; i < rec->track_count; i++)
        check_track(rec, &rec->tracks[i]);
    check_reports(rec);
    play(rec, size);
    recording_free(rec);
    return 0;
}

// Animated WebP.

#include "movie.h"
#include "staged.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <webp/encode.h>
#include <webp/mux.h>

// Browsers show a frame of 10 ms or less for 100 ms.
enum { SHORTEST_FRAME_MS = 11 };

typedef struct webp {
    staged *file;
    WebPAnimEncoder *encoder;
    WebPConfig config;
    double earliest_ms; ///< at which the next frame may start
} webp;

static bool encoder_failed(const output_movie *movie, failure *why) {
    return failure_set(why, "%s: cannot encode the animation: %s", movie->path,
                       WebPAnimEncoderGetError(((webp *)movie->state)->encoder));
}

static bool open_webp(output_movie *movie, failure *why) {
    webp *state = movie->state;
    if (movie->def.width > WEBP_MAX_DIMENSION || movie->def.height > WEBP_MAX_DIMENSION)
        return failure_set(why, "%s: WebP holds at most %d pixels a side; give a smaller --size",
                           movie->path, WEBP_MAX_DIMENSION);
    WebPAnimEncoderOptions options;
    if (!WebPAnimEncoderOptionsInit(&options) || !WebPConfigInit(&state->config))
        return failure_set(why, "%s: the installed libwebp is not the one built for", movie->path);
    // Between key frames the encoder skips pixels that barely change, so a slow fade never ends.
    options.kmax = 1;
    options.anim_params.bgcolor = 0xFF000000;
    state->config.quality = 88;
    state->config.method = 2;
    state->encoder = WebPAnimEncoderNew(movie->def.width, movie->def.height, &options);
    if (!state->encoder)
        return staged_fail(movie->path, ENOMEM, why);
    state->file = staged_open(movie->path, why);
    return state->file != NULL;
}

static double next_start_ms(const output_movie *movie) {
    return round((double)movie->frames * 1000 / movie->def.fps);
}

// A NULL picture ends the last frame.
static bool add_at(output_movie *movie, WebPPicture *picture, double ms, failure *why) {
    webp *state = movie->state;
    if (ms > INT_MAX)
        return failure_set(why, "%s: WebP holds at most 24 days; write numbered PNG frames",
                           movie->path);
    state->earliest_ms = ms + SHORTEST_FRAME_MS;
    return WebPAnimEncoderAdd(state->encoder, picture, (int)ms, &state->config) ||
           encoder_failed(movie, why);
}

static bool add_webp(output_movie *movie, const uint8_t *rgba, failure *why) {
    const webp *state = movie->state;
    if (next_start_ms(movie) < state->earliest_ms)
        return true;
    WebPPicture picture;
    if (!WebPPictureInit(&picture))
        return encoder_failed(movie, why);
    picture.use_argb = 1;
    picture.width = movie->def.width;
    picture.height = movie->def.height;
    bool added = WebPPictureImportRGBX(&picture, rgba, 4 * picture.width)
                     ? add_at(movie, &picture, next_start_ms(movie), why)
                     : staged_fail(movie->path, ENOMEM, why);
    WebPPictureFree(&picture);
    return added;
}

static bool commit_webp(output_movie *movie, failure *why) {
    webp *state = movie->state;
    WebPData data;
    WebPDataInit(&data);
    if (!add_at(movie, NULL, fmax(next_start_ms(movie), state->earliest_ms), why))
        return false;
    if (!WebPAnimEncoderAssemble(state->encoder, &data))
        return encoder_failed(movie, why);
    staged *file = state->file;
    state->file = NULL;
    bool written = fwrite(data.bytes, 1, data.size, file->stream) == data.size ||
                   staged_fail(movie->path, errno, why);
    WebPDataClear(&data);
    return staged_finish(file, written, why);
}

static void release_webp(output_movie *movie) {
    webp *state = movie->state;
    WebPAnimEncoderDelete(state->encoder);
    staged_discard(state->file);
}

const movie_encoder webp_encoder = {sizeof(webp), open_webp, add_webp, commit_webp, release_webp};

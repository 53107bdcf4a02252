// Hands an animation's frames to the encoder for its format.

#include "movie.h"

#include "staged.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const movie_encoder *encoder_for(const char *path) {
    switch (output_format_of(path)) {
    case OUTPUT_PNG_FRAMES: return &frames_encoder;
    case OUTPUT_WEBP: return &webp_encoder;
    case OUTPUT_GIF: return &gif_encoder;
    case OUTPUT_MP4: return &mp4_encoder;
    default: return NULL;
    }
}

output_movie *output_movie_open(const char *path, const output_movie_def *def, failure *why) {
    const movie_encoder *encoder = encoder_for(path);
    if (!encoder) {
        failure_usage(why, "%s: an animation's name ends in .webp, .gif, .mp4 or %%04d.png", path);
        return NULL;
    }
    output_movie *movie = malloc(sizeof *movie);
    if (movie)
        *movie = (output_movie){encoder, calloc(1, encoder->state_size), strdup(path), *def, 0};
    if (!movie || !movie->state || !movie->path)
        staged_fail(path, ENOMEM, why);
    else if (!encoder->open || encoder->open(movie, why))
        return movie;
    output_movie_abort(movie);
    return NULL;
}

bool output_movie_add(output_movie *movie, const uint8_t *rgba, failure *why) {
    if (!movie->encoder->add(movie, rgba, why))
        return false;
    movie->frames++;
    return true;
}

bool output_movie_commit(output_movie *movie, failure *why) {
    bool committed = movie->frames > 0
                         ? movie->encoder->commit(movie, why)
                         : failure_set(why, "%s: there is no frame to write", movie->path);
    output_movie_abort(movie);
    return committed;
}

void output_movie_abort(output_movie *movie) {
    if (!movie)
        return;
    if (movie->state)
        movie->encoder->release(movie);
    free(movie->state);
    free(movie->path);
    free(movie);
}

// What each kind of animation provides.

#ifndef WAKEFX_TOOL_MOVIE_H
#define WAKEFX_TOOL_MOVIE_H

#include "output.h"

typedef struct movie_encoder {
    size_t state_size;                               ///< of movie->state, which starts as zeros
    bool (*open)(output_movie *movie, failure *why); ///< may be NULL
    bool (*add)(output_movie *movie, const uint8_t *rgba, failure *why);
    bool (*commit)(output_movie *movie, failure *why);
    void (*release)(output_movie *movie); ///< always called; removes whatever was not committed
} movie_encoder;

struct output_movie {
    const movie_encoder *encoder;
    void *state;
    char *path;
    output_movie_def def;
    int64_t frames; ///< added so far
};

extern const movie_encoder frames_encoder, webp_encoder, gif_encoder, mp4_encoder;

#endif

// Pictures, animations and meshes, written whole or not at all.
//
// Everything goes to a temporary file beside its destination and is renamed when complete. A
// symbolic link is followed and kept. A device or pipe is written to, never replaced, and the path
// "-" is standard output. One output is open at a time.

#ifndef WAKEFX_TOOL_OUTPUT_H
#define WAKEFX_TOOL_OUTPUT_H

#include "common/failure.h"

#include <wakefx/wakefx.h>

typedef enum output_format {
    OUTPUT_UNKNOWN,
    OUTPUT_PNG,
    OUTPUT_PNG_FRAMES, ///< a .png whose file name holds %d or %0Nd
    OUTPUT_WEBP,
    OUTPUT_GIF,
    OUTPUT_MP4,
    OUTPUT_PFM,
    OUTPUT_JSON, ///< also "-"
    OUTPUT_OBJ,
    OUTPUT_GLB
} output_format;

/// By the extension, in any case.
output_format output_format_of(const char *path);

/// Makes SIGINT, SIGTERM, SIGHUP and SIGQUIT remove unfinished output before they end the process,
/// and turns SIGPIPE and SIGXFSZ into write errors. Call it once, before any output is opened.
void output_catch_signals(void);

/// Flushes standard output, and fails if anything printed there was lost.
bool output_flush_stdout(failure *why);

// ---- Pictures: the top row first. Alpha is not written.

bool output_png(const char *path, const uint8_t *rgba, int width, int height, failure *why);
bool output_pfm(const char *path, const float *rgb, int width, int height, failure *why);

// ---- Animations: PNG frames, WebP, GIF and MP4.

typedef struct output_movie output_movie;

typedef struct output_movie_def {
    int width, height;
    double fps;
    int64_t first_number; ///< of the first PNG frame; the rest count up from it
} output_movie_def;

/// The name of one PNG frame. False if the path is not of PNG frames, or the name does not fit.
bool output_frame_path(const char *path, int64_t number, char *name, size_t room);

output_movie *output_movie_open(const char *path, const output_movie_def *def, failure *why);

/// After a failure, call output_movie_abort.
bool output_movie_add(output_movie *movie, const uint8_t *rgba, failure *why);

/// Both free the movie. Nothing appears at the path unless a commit succeeds.
bool output_movie_commit(output_movie *movie, failure *why);
void output_movie_abort(output_movie *movie);

// ---- Meshes: JSON, OBJ and GLB.

typedef struct output_entity {
    const char *name; ///< UTF-8; if NULL, `index` is used
    int32_t index;
    wake_effect effect;
} output_entity;

typedef struct output_geometry {
    wake_world *world;
    const wake_view *view;         ///< as for wake_build; nothing is culled, whatever it says
    const output_entity *entities; ///< one for each effect whose paths are wanted
    size_t entity_count;
    double origin[3]; ///< a world point p is written as origin + p * unit
    double unit;
    uint32_t *dropped; ///< gets the count of effects that the view's budget left out; may be NULL
} output_geometry;

/// Builds the world at true widths and writes it as OBJ or GLB if the path says so, or else JSON.
bool output_mesh(const char *path, const output_geometry *geometry, failure *why);

#endif

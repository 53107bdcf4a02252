// A recording: tracks of positions over time.

#ifndef WAKEFX_TOOL_RECORDING_H
#define WAKEFX_TOOL_RECORDING_H

#include "common/failure.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define RECORDING_MAX_BYTES 2000000000
#define RECORDING_MAX_LINE 1000000 ///< bytes
#define RECORDING_MAX_COLUMNS 10000
#define RECORDING_MAX_TRACKS 100000
#define RECORDING_MAX_SAMPLES 20000000 ///< in all, blank positions included
#define RECORDING_MAX_TRACK_SAMPLES 4000000
#define RECORDING_MAX_NAME 200     ///< bytes
#define RECORDING_MAX_NUMBER 1e100 ///< magnitude of a time or a coordinate

/// All zeros reads a file with no options.
typedef struct recording_options {
    double rate;         ///< --rate, or 0
    const char *columns; ///< --columns as typed, or NULL
} recording_options;

typedef struct recording_sample {
    double time; ///< seconds from the file's first sample
    double position[3];
    uint32_t line;
    bool starts_strip; ///< the first of its track, or the first after a break
} recording_sample;

typedef struct recording_track {
    char *name;                ///< UTF-8
    recording_sample *samples; ///< at least one, in order of time
    size_t count;
    size_t strips;
    double interval; ///< the median time between samples; 0 if no time passes
    double min[3], max[3];
} recording_track;

typedef struct recording {
    char *path;
    recording_track *tracks; ///< at least one, in the order that the file first names them
    size_t track_count;
    double duration;
    double min[3], max[3];
    bool has_z;
    char *read, *assumed; ///< for people: a sentence a line
} recording;

void recording_free(recording *rec);

/// What `wakefx info` prints. The caller checks the stream for write errors.
void recording_print_text(const recording *rec, FILE *out);
bool recording_print_json(const recording *rec, FILE *out, failure *why);

#endif

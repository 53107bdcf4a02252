// Spreads the bright parts of an image into a halo.

#ifndef WAKEFX_GL_BLOOM_H
#define WAKEFX_GL_BLOOM_H

#include "program.h"
#include "target.h"

enum { WKGL_BLOOM_LEVELS = 12 };

typedef struct wkgl_bloom {
    wkgl_target levels[WKGL_BLOOM_LEVELS]; ///< each half the size of the one before
    float gain;                            ///< the halo is levels[0] times this
} wkgl_bloom;

/// `peaks` is a texture of the image's size. Its red channel is also compared with the threshold,
/// so that thin lines bloom steadily: see bloom_extract.frag.glsl.
wake_status wkgl_bloom_run(wkgl_device *device, wkgl_programs *programs, wkgl_bloom *bloom,
                           const wkgl_target *image, GLuint peaks, const wake_gl_options *options);
void wkgl_bloom_delete(const wkgl_device *device, wkgl_bloom *bloom);

#endif

// A frame: what is drawn between a beginning and an end, directly or through the HDR target.

#ifndef WAKEFX_GL_FRAME_H
#define WAKEFX_GL_FRAME_H

#include "bloom.h"
#include "surface.h"

typedef struct wkgl_frame {
    bool open;
    bool hdr;       ///< this frame, or the last, uses `image`
    bool over_host; ///< it started from the host's picture, which `host_copy` holds
    float exposure;
    wkgl_surface host;
    GLuint host_read_framebuffer;
    wkgl_target image, host_copy;
    wkgl_target peaks; ///< also attached to `image`; see bloom_extract.frag.glsl
    bool has_peaks;
    wkgl_bloom bloom;
} wkgl_frame;

/// These run with the context borrowed, and change `state` to what must be restored. Each
/// leaves the framebuffer and viewport of `state` bound, unless it fails.
wake_status wkgl_frame_begin(wkgl_device *device, wkgl_programs *programs, wkgl_frame *frame,
                             const wake_gl_options *options, const wake_rgb *background,
                             const wkgl_surface *host, wkgl_state *state);
wake_status wkgl_frame_end(wkgl_device *device, wkgl_programs *programs, wkgl_frame *frame,
                           const wake_gl_options *options, wkgl_state *state);

/// Writes three floats for each pixel of an HDR frame that has ended, the top row first.
wake_status wkgl_frame_read(wkgl_device *device, wkgl_programs *programs, wkgl_frame *frame,
                            float *rgb);
void wkgl_frame_delete(const wkgl_device *device, wkgl_frame *frame);

#endif

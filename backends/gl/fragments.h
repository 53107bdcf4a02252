// The host's own fragment code, by the tag that styles have in `material`.

#ifndef WAKEFX_GL_FRAGMENTS_H
#define WAKEFX_GL_FRAGMENTS_H

#include "program.h"

typedef struct wkgl_fragments {
    wk_heap_block items;
    size_t count;
    uint32_t last_number;
} wkgl_fragments;

/// NULL if the tag has none.
wkgl_fragment *wkgl_fragment_find(const wkgl_fragments *fragments, uint64_t tag);

/// Compiles the code once, to check it. NULL removes it. On failure nothing has changed.
wake_status wkgl_fragment_set(wkgl_device *device, wkgl_programs *programs,
                              wkgl_fragments *fragments, uint64_t tag, const char *code);
void wkgl_fragments_free(wkgl_device *device, wkgl_fragments *fragments);

#endif

// Keeps the host's fragment code, which is compiled into each variant that a draw needs.

#include "fragments.h"

#include <string.h>

wkgl_fragment *wkgl_fragment_find(const wkgl_fragments *fragments, uint64_t tag) {
    wkgl_fragment *items = fragments->items.bytes;
    for (size_t i = 0; i < fragments->count; i++)
        if (items[i].tag == tag)
            return &items[i];
    return NULL;
}

static wake_status try_code(wkgl_device *device, wkgl_programs *programs, wkgl_fragment *fragment,
                            const char *code) {
    size_t size = strlen(code) + 1;
    wake_status status = wkgl_block_reserve(device, &fragment->code, size);
    if (status != WAKE_OK)
        return status;
    memcpy(fragment->code.bytes, code, size);
    if (wkgl_use_stroke(device, programs, (wkgl_variant){.linear = true, .fragment = fragment}))
        return WAKE_OK;
    wk_heap_free(device->heap, &fragment->code);
    return device->error.status;
}

wake_status wkgl_fragment_set(wkgl_device *device, wkgl_programs *programs,
                              wkgl_fragments *fragments, uint64_t tag, const char *code) {
    wkgl_fragment fresh = {tag, ++fragments->last_number};
    wake_status status =
        wkgl_block_reserve(device, &fragments->items, (fragments->count + 1) * sizeof fresh);
    if (status == WAKE_OK && code)
        status = try_code(device, programs, &fresh, code);
    if (status != WAKE_OK)
        return status;
    wkgl_fragment *items = fragments->items.bytes;
    wkgl_fragment *old = wkgl_fragment_find(fragments, tag);
    if (old) {
        memcpy(fresh.values, old->values, sizeof fresh.values);
        wkgl_programs_remove(device, programs, old);
        wk_heap_free(device->heap, &old->code);
        *old = items[--fragments->count];
    }
    if (code)
        items[fragments->count++] = fresh;
    return WAKE_OK;
}

void wkgl_fragments_free(wkgl_device *device, wkgl_fragments *fragments) {
    for (size_t i = 0; i < fragments->count; i++)
        wk_heap_free(device->heap, &((wkgl_fragment *)fragments->items.bytes)[i].code);
    wk_heap_free(device->heap, &fragments->items);
}

// Errors and memory.

#include "device.h"

wake_status wksdl_fail(wksdl_device *device, wake_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(device->error, sizeof device->error, format, arguments);
    va_end(arguments);
    return status;
}

wake_status wksdl_refused(wksdl_device *device, const char *what) {
    return wksdl_fail(device, WAKE_ERROR_GRAPHICS, "SDL refused %s: %s", what, SDL_GetError());
}

wake_status wksdl_reserve(wksdl_device *device, wk_heap_block *block, size_t size) {
    size_t refused = wk_heap_reserve(device->heap, block, size);
    if (refused)
        return wksdl_fail(device, WAKE_ERROR_MEMORY, "the allocator refused %llu bytes",
                          (unsigned long long)refused);
    return WAKE_OK;
}

void wksdl_free(const wksdl_device *device, wk_heap_block *block) {
    wk_heap_release(device->heap, block->bytes, block->size);
    *block = (wk_heap_block){0};
}

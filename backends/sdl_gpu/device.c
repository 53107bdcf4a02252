// SDL's errors, and memory.

#include "device.h"

wake_status wksdl_refused(wksdl_device *device, const char *what) {
    return wk_report(&device->error, WAKE_ERROR_GRAPHICS, "SDL refused %s: %s", what,
                     SDL_GetError());
}

wake_status wksdl_reserve(wksdl_device *device, wk_heap_block *block, size_t size) {
    return wk_heap_reserve(device->heap, &device->error, block, size);
}

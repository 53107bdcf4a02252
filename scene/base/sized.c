// Public structs that begin with `size`, which may differ between the caller's header and ours.
#include "sized.h"

#include <string.h>

wake_status wks_write_record(void *to, const void *from, size_t size) {
    uint32_t room = 0;
    if (to)
        memcpy(&room, to, sizeof room);
    if (room < sizeof room)
        return WAKE_ERROR_VALUE;
    size_t bytes = room < size ? room : size;
    memcpy((char *)to + sizeof room, (const char *)from + sizeof room, bytes - sizeof room);
    return WAKE_OK;
}

void wake_loader_init(wake_loader *loader, uint32_t size) {
    if (!loader || size < sizeof size)
        return;
    memset(loader, 0, size);
    loader->size = size;
}

wake_loader wks_read_loader(const wake_loader *loader) {
    wake_loader whole = wake_loader_defaults();
    if (loader)
        memcpy(&whole, loader, loader->size < sizeof whole ? loader->size : sizeof whole);
    return whole;
}

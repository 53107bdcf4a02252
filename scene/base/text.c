// A buffer of bytes that grows.
#include "text.h"

#include "memory.h"

#include <string.h>

bool wks_text_reserve(wks_text *text, size_t more) {
    if (more <= text->capacity - text->length)
        return true;
    size_t capacity = 2 * text->capacity + more;
    char *bytes = wks_allocate(capacity);
    if (!bytes)
        return false;
    if (text->bytes)
        memcpy(bytes, text->bytes, text->length);
    wks_release(text->bytes);
    text->bytes = bytes;
    text->capacity = capacity;
    return true;
}

// A failure's sentence, and the passing of structs that begin with their size.
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void wk_describe(wk_error *error, wake_status status, const char *format, ...) {
    if (error) {
        error->status = status;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(error->text, sizeof error->text, format, arguments);
        va_end(arguments);
    }
}

static uint32_t declared_size(const void *theirs) {
    uint32_t size;
    memcpy(&size, theirs, sizeof size);
    return size;
}

static bool size_is_believable(uint32_t size) {
    return size >= 8 && size <= 4096 && size % 4 == 0;
}

static void copy_past_size(void *to, const void *from, size_t a, size_t b) {
    size_t skip = sizeof(uint32_t);
    memcpy((char *)to + skip, (const char *)from + skip, (a < b ? a : b) - skip);
}

wake_status wk_sized_check(wk_error *error, const void *theirs, const char *name) {
    if (!theirs) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "the %s is a null pointer", name);
    }
    if (!size_is_believable(declared_size(theirs))) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "the %s has size %u: start it from its defaults, or set size to its sizeof",
                       name, (unsigned)declared_size(theirs));
    }
    return WAKE_OK;
}

wake_status wk_sized_read(wk_error *error, void *ours, size_t size, const void *theirs,
                          const char *name) {
    WK_TRY(wk_sized_check(error, theirs, name));
    copy_past_size(ours, theirs, size, declared_size(theirs));
    return WAKE_OK;
}

wake_status wk_sized_write(wk_error *error, void *theirs, const void *ours, size_t size,
                           const char *name) {
    WK_TRY(wk_sized_check(error, theirs, name));
    copy_past_size(theirs, ours, size, declared_size(theirs));
    return WAKE_OK;
}

wake_status wk_sized_init(void *theirs, uint32_t their_size, const void *ours, size_t size) {
    if (!theirs || !size_is_believable(their_size)) {
        return WAKE_ERROR_VALUE;
    }
    memset(theirs, 0, their_size);
    memcpy(theirs, &their_size, sizeof their_size);
    copy_past_size(theirs, ours, size, their_size);
    return WAKE_OK;
}

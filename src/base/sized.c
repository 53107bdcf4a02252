// Structs that begin with their size, with the core's checks and messages.
#include "base/sized.h"

#include "common/sized.h"

// The size itself, and at least one field.
#define SMALLEST_STRUCT 8

wake_status wk_sized_check(wk_error *error, const void *theirs, const char *name) {
    if (!theirs) {
        return WK_FAIL(error, WAKE_ERROR_VALUE, "the %s is a null pointer", name);
    }
    if (wk_struct_size(theirs) < SMALLEST_STRUCT) {
        return WK_FAIL(error, WAKE_ERROR_VALUE,
                       "the %s has size %u: start it from its defaults, or set size to its sizeof",
                       name, (unsigned)wk_declared_size(theirs));
    }
    return WAKE_OK;
}

wake_status wk_sized_read(wk_error *error, void *ours, size_t size, const void *theirs,
                          const char *name) {
    WK_TRY(wk_sized_check(error, theirs, name));
    (void)wk_struct_copy(ours, theirs, (uint32_t)size, wk_declared_size(theirs));
    return WAKE_OK;
}

wake_status wk_sized_write(wk_error *error, void *theirs, const void *ours, size_t size,
                           const char *name) {
    WK_TRY(wk_sized_check(error, theirs, name));
    (void)wk_struct_copy(theirs, ours, (uint32_t)size, wk_declared_size(theirs));
    return WAKE_OK;
}

wake_status wk_sized_init(void *theirs, uint32_t their_size, const void *ours, size_t size) {
    if (!theirs || wk_struct_size(&their_size) < SMALLEST_STRUCT) {
        return WAKE_ERROR_VALUE;
    }
    wk_struct_init(theirs, their_size, ours, (uint32_t)size);
    return WAKE_OK;
}

// The version, and the names of statuses, kinds and kernels.
#include <wakefx/wakefx.h>

#define WK_TEXT_OF(x) #x
#define WK_TEXT(x) WK_TEXT_OF(x)

const char *wake_version(void) {
    return WK_TEXT(WAKE_VERSION_MAJOR) "." WK_TEXT(WAKE_VERSION_MINOR) "." WK_TEXT(
        WAKE_VERSION_PATCH);
}

const char *wake_status_name(wake_status status) {
    static const char *const names[] = {
        "ok",           "null or stale id", "wrong kind",   "bad value",
        "unknown name", "out of memory",    "past a limit", "buffer too small",
        "file error",   "graphics error"};
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown status";
}

const char *wake_kind_name(wake_kind kind) {
    static const char *const names[] = {"trail", "blade",  "line",    "beam",     "lightning",
                                        "rope",  "ghosts", "style",   "collider", "particles",
                                        "clock", "prefab", "instance"};
    return (size_t)kind < sizeof names / sizeof *names ? names[kind] : NULL;
}

const char *wake_kernel_name(wake_kernel kernel) {
    static const char *const names[] = {"best",   "scalar", "sse2",   "avx2",
                                        "avx512", "neon",   "simd128"};
    return (size_t)kernel < sizeof names / sizeof *names ? names[kernel] : NULL;
}

// Reading and replacing whole files.
#define _XOPEN_SOURCE 700

#include "file.h"

#include "memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { READ_BYTES = 1 << 16, TEMPORARY_NAMES = 1000, TEMPORARY_SUFFIX_BYTES = 16 };

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

static const char separators[] = "/\\:";

static char *follow_links(const char *path) {
    return _fullpath(NULL, path, 0);
}

static const char *why_not_replaceable(const char *path) {
    return _access(path, 0) == 0 && _access(path, 2) != 0 ? strerror(errno) : NULL;
}

// msvcrt's fopen has no "x" mode.
static FILE *create_new(const char *path) {
    int descriptor = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
    if (descriptor >= 0 && !file) {
        (void)_close(descriptor);
        (void)remove(path);
    }
    return file;
}

static bool sync_file(FILE *file, const char *original) {
    (void)original;
    return _commit(_fileno(file)) == 0;
}

static bool move_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}
#else
#include <sys/stat.h>
#include <unistd.h>

static const char separators[] = "/";

static char *follow_links(const char *path) {
#ifdef __wasi__ // WASI has no symbolic links or file modes
    return strdup(path);
#else
    return realpath(path, NULL);
#endif
}

// rename would replace a device or a read-only file, so those are refused first.
static const char *why_not_replaceable(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0)
        return NULL;
    if (!S_ISREG(info.st_mode))
        return "it is not a plain file";
    return access(path, W_OK) == 0 ? NULL : strerror(errno);
}

static FILE *create_new(const char *path) {
    return fopen(path, "wbx");
}

static bool sync_file(FILE *file, const char *original) {
#ifdef __wasi__
    (void)original;
#else
    struct stat info;
    if (stat(original, &info) == 0)
        (void)fchmod(fileno(file), info.st_mode & 0777); // some file systems have no modes
#endif
    return fsync(fileno(file)) == 0;
}

static bool move_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}
#endif

bool wks_read_file(wks_report *report, const char *path, wks_text *text) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return WKS_FAIL(report, WAKE_ERROR_FILE, NULL, "cannot open it: %s; check the path",
                        strerror(errno));
    bool ok = true;
    while (ok && !feof(file) && text->length <= WAKE_SCENE_MAX_BYTES) {
        ok = wks_text_reserve(text, READ_BYTES) || WKS_NO_MEMORY(report);
        if (ok)
            text->length += fread(text->bytes + text->length, 1, READ_BYTES, file);
        if (ferror(file))
            ok = WKS_FAIL(report, WAKE_ERROR_FILE, NULL, "cannot read it: %s", strerror(errno));
    }
    (void)fclose(file);
    return ok;
}

static FILE *create_temporary(const char *path, char *name, size_t room) {
    for (int i = 0; i < TEMPORARY_NAMES; i++) {
        (void)snprintf(name, room, "%s.%d.part", path, i);
        FILE *file = create_new(name);
        if (file || errno != EEXIST)
            return file;
    }
    return NULL;
}

// Returns why it failed, or NULL.
static const char *write_and_rename(const char *path, char *temporary_name, size_t room,
                                    const wks_text *text) {
    FILE *file = create_temporary(path, temporary_name, room);
    if (!file)
        return strerror(errno);
    bool written = fwrite(text->bytes, 1, text->length, file) == text->length &&
                   fflush(file) == 0 && sync_file(file, path);
    int cause = errno;
    if (fclose(file) == 0 && written && move_over(temporary_name, path))
        return NULL;
    cause = written ? errno : cause;
    (void)remove(temporary_name);
    return strerror(cause);
}

bool wks_replace_file(wks_report *report, const char *path, const wks_text *text) {
    char *resolved = follow_links(path);
    const char *target = resolved ? resolved : path;
    size_t room = strlen(target) + TEMPORARY_SUFFIX_BYTES;
    char *temporary_name = wks_allocate(room);
    bool ok = temporary_name || WKS_NO_MEMORY(report);
    if (ok) {
        const char *problem = why_not_replaceable(target);
        if (!problem)
            problem = write_and_rename(target, temporary_name, room, text);
        if (problem)
            ok = WKS_FAIL(report, WAKE_ERROR_FILE, NULL,
                          "cannot save it: %s; nothing was changed, so try another place", problem);
    }
    wks_release(temporary_name);
    free(resolved);
    return ok;
}

static bool is_separator(char c) {
    return c != '\0' && strchr(separators, c);
}

char *wks_path_beside(const char *file, const char *name) {
    bool has_drive = is_separator(':') && name[0] && name[1] == ':';
    size_t folder = file && !is_separator(name[0]) && !has_drive ? strlen(file) : 0;
    while (folder > 0 && !is_separator(file[folder - 1]))
        folder--;
    size_t room = folder + strlen(name) + 1;
    char *joined = wks_allocate(room);
    if (joined)
        (void)snprintf(joined, room, "%.*s%s", (int)folder, folder ? file : "", name);
    return joined;
}

// Temporary files: where they go, how they replace their targets, and their removal on a signal.

#include "staged.h"

#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { MAX_LINKS = 40, ENDING_SIGNAL_COUNT = 4 };

static const int ending_signals[ENDING_SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

// The handler walks this list, so it changes only while the ending signals are blocked.
static staged *unfinished;
static volatile sig_atomic_t writer;

static sigset_t ending_set(void) {
    sigset_t set;
    sigemptyset(&set);
    for (int i = 0; i < ENDING_SIGNAL_COUNT; i++)
        sigaddset(&set, ending_signals[i]);
    return set;
}

static sigset_t block_signals(void) {
    sigset_t blocked = ending_set(), before;
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    return before;
}

static void restore_signals(const sigset_t *before) {
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

static void remove_unfinished(int number) {
    if (writer > 0) {
        kill(writer, SIGKILL);
        waitpid(writer, NULL, 0);
    }
    for (const staged *file = unfinished; file; file = file->next)
        unlink(file->temporary);
    // Dying of the signal itself tells a calling shell to stop too.
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void output_catch_signals(void) {
    struct sigaction action = {.sa_handler = remove_unfinished, .sa_mask = ending_set()}, before;
    for (int i = 0; i < ENDING_SIGNAL_COUNT; i++) {
        sigaction(ending_signals[i], &action, &before);
        bool under_nohup = ending_signals[i] == SIGHUP && before.sa_handler == SIG_IGN;
        if (under_nohup)
            sigaction(SIGHUP, &before, NULL);
    }
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

int staged_start_writer(char *const *words, const posix_spawn_file_actions_t *actions,
                        pid_t *process) {
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error)
        return error;
    sigset_t before = block_signals();
    posix_spawnattr_setsigmask(&attributes, &before);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    error = posix_spawnp(process, words[0], actions, &attributes, words, environ);
    writer = *process = error ? 0 : *process;
    restore_signals(&before);
    posix_spawnattr_destroy(&attributes);
    return error;
}

void staged_forget_writer(void) {
    writer = 0;
}

static const char *advice_for(int error) {
    switch (error) {
    case ENOSPC:
    case EDQUOT:
    case EFBIG: return "; free some space, or write somewhere else";
    case ENOENT: return "; create its folder first";
    case EISDIR: return "; give the name of a file";
    case EACCES:
    case EPERM:
    case EROFS: return "; write somewhere else";
    default: return "";
    }
}

bool staged_fail(const char *path, int error, failure *why) {
    return failure_set(why, "%s: cannot write: %s%s", strcmp(path, "-") ? path : "standard output",
                       strerror(error ? error : EIO), advice_for(error));
}

bool output_flush_stdout(failure *why) {
    return (fflush(stdout) == 0 && !ferror(stdout)) || staged_fail("-", errno, why);
}

// The path of `name` in the folder that holds `path`.
static char *beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    int folder = slash && name[0] != '/' ? (int)(slash - path) + 1 : 0;
    size_t size = (size_t)folder + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined)
        (void)snprintf(joined, size, "%.*s%s", folder, path, name);
    return joined;
}

// Unlike realpath, this reaches the end of a link whose target does not exist yet.
static char *follow_links(const char *path) {
    char *target = strdup(path);
    for (int hops = 0; target && hops < MAX_LINKS; hops++) {
        char link[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            break;
        link[length] = '\0';
        char *next = beside(target, link);
        free(target);
        target = next;
    }
    return target;
}

static int create_temporary(staged *file) {
    static unsigned long serial;
    for (;;) {
        char name[64];
        (void)snprintf(name, sizeof name, ".wakefx-%ld-%lu.part", (long)getpid(), serial++);
        char *path = beside(file->target, name);
        if (!path)
            return -1;
        sigset_t before = block_signals();
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        int error = errno;
        if (descriptor >= 0) {
            file->temporary = path;
            file->next = unfinished;
            if (unfinished)
                unfinished->previous = file;
            unfinished = file;
        } else {
            free(path);
        }
        restore_signals(&before);
        errno = error;
        if (descriptor >= 0 || error != EEXIST)
            return descriptor;
    }
}

static bool is_standard_output(const struct stat *status) {
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == status->st_dev &&
           out.st_ino == status->st_ino;
}

// Returns a descriptor, or -1 with errno set.
static int open_destination(staged *file) {
    struct stat status;
    bool dash = strcmp(file->path, "-") == 0;
    bool exists = !dash && stat(file->path, &status) == 0;
    if (!dash && !exists && errno != ENOENT)
        return -1;
    // Renaming over the file behind /dev/stdout would cut it off from the shell that opened it.
    if (dash || (exists && is_standard_output(&status)))
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (exists && !S_ISREG(status.st_mode))
        return open(file->path, O_WRONLY | O_CLOEXEC);
    if (exists && access(file->path, W_OK) != 0)
        return -1;
    file->target = follow_links(file->path);
    int descriptor = file->target ? create_temporary(file) : -1;
    if (descriptor >= 0 && exists)
        fchmod(descriptor, status.st_mode & 0777);
    return descriptor;
}

static staged *open_with(const char *path, const char *target, failure *why) {
    staged *file = calloc(1, sizeof *file);
    int descriptor = -1;
    if (file)
        file->path = strdup(path);
    if (file && file->path && target) {
        file->target = strdup(target);
        descriptor = file->target ? create_temporary(file) : -1;
    } else if (file && file->path) {
        descriptor = open_destination(file);
    }
    if (descriptor >= 0)
        file->stream = fdopen(descriptor, "wb");
    if (file && file->stream)
        return file;
    staged_fail(path, errno, why);
    if (descriptor >= 0)
        close(descriptor);
    staged_discard(file);
    return NULL;
}

staged *staged_open(const char *path, failure *why) {
    return open_with(path, NULL, why);
}

staged *staged_open_scratch(const staged *near, failure *why) {
    if (near->temporary)
        return open_with(near->path, near->target, why);
    const char *folder = getenv("TMPDIR");
    char target[PATH_MAX];
    (void)snprintf(target, sizeof target, "%s/", folder && *folder ? folder : "/tmp");
    return open_with(target, target, why);
}

bool staged_close(staged *file, failure *why) {
    if (!file->stream)
        return true;
    bool written = fflush(file->stream) == 0 && !ferror(file->stream);
    // Some file systems report a full disk only when asked to store the data.
    if (written && file->temporary && fsync(fileno(file->stream)) != 0 && errno != EINVAL)
        written = false;
    int error = errno;
    if (fclose(file->stream) != 0 && written) {
        written = false;
        error = errno;
    }
    file->stream = NULL;
    return written || staged_fail(file->path, error, why);
}

static void forget_temporary(staged *file) {
    *(file->previous ? &file->previous->next : &unfinished) = file->next;
    if (file->next)
        file->next->previous = file->previous;
    free(file->temporary);
    file->temporary = NULL;
}

void staged_discard(staged *file) {
    if (!file)
        return;
    if (file->stream)
        (void)fclose(file->stream);
    if (file->temporary) {
        sigset_t before = block_signals();
        unlink(file->temporary);
        forget_temporary(file);
        restore_signals(&before);
    }
    free(file->path);
    free(file->target);
    free(file);
}

bool staged_commit(staged **files, size_t count, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = staged_close(files[i], why);
    sigset_t before = block_signals();
    for (size_t i = 0; i < count; i++) {
        if (ok && files[i]->temporary) {
            if (rename(files[i]->temporary, files[i]->target) == 0)
                forget_temporary(files[i]);
            else
                ok = staged_fail(files[i]->path, errno, why);
        }
        staged_discard(files[i]);
    }
    restore_signals(&before);
    return ok;
}

bool staged_finish(staged *file, bool written, failure *why) {
    if (written)
        return staged_commit(&file, 1, why);
    staged_discard(file);
    return false;
}

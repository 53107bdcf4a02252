// A file that is written under a temporary name, and renamed when it is complete.

#ifndef WAKEFX_TOOL_STAGED_H
#define WAKEFX_TOOL_STAGED_H

#include "common/failure.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct staged {
    FILE *stream;    ///< NULL once closed
    char *path;      ///< as the user gave it
    char *target;    ///< the path with its links followed
    char *temporary; ///< NULL for a device or pipe, which is written directly
    struct staged *previous, *next;
} staged;

staged *staged_open(const char *path, failure *why);

/// A working file on the same disk as `near`, to be discarded after use.
staged *staged_open_scratch(const staged *near, failure *why);

/// Ends writing, and fails if any write was lost. Closing twice does nothing.
bool staged_close(staged *file, failure *why);

/// Closes the files and moves them all into place, with no signal in between. Frees them whether
/// or not it succeeds.
bool staged_commit(staged **files, size_t count, failure *why);

/// Removes and frees it. NULL is allowed.
void staged_discard(staged *file);

/// Commits a file that was `written`, and discards one that was not.
bool staged_finish(staged *file, bool written, failure *why);

/// Reports the system's error number `error` for the file. Returns false.
bool staged_fail(const char *path, int error, failure *why);

/// Starts a program from PATH that writes staged files. On a signal, it is killed before they are
/// removed. Returns 0, or an error number. Call staged_forget_writer after waiting for it.
int staged_start_writer(char *const *words, const posix_spawn_file_actions_t *actions,
                        pid_t *process);
void staged_forget_writer(void);

#endif

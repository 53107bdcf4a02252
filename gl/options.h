// The public structs: their defaults, their sizes and their ranges.

#ifndef WAKEFX_GL_OPTIONS_H
#define WAKEFX_GL_OPTIONS_H

#include "device.h"

/// Lays a caller's struct over `ours`, which holds the defaults. False if its size is not one
/// that a defaults function can have given it.
bool wkgl_struct_read(void *ours, uint32_t size, const void *theirs);

/// Writes a record at the size that the caller has set in it. False if that is unset.
bool wkgl_struct_write(void *theirs, const void *ours, uint32_t size);

wake_status wkgl_options_read(wkgl_device *device, const wake_gl_options *theirs,
                              wake_gl_options *options);

#endif

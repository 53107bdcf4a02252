// The public structs: their defaults and their ranges.

#ifndef WAKEFX_GL_OPTIONS_H
#define WAKEFX_GL_OPTIONS_H

#include "device.h"

wake_status wkgl_options_read(wkgl_device *device, const wake_gl_options *theirs,
                              wake_gl_options *options);

#endif

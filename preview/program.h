// OpenGL, and shader programs.

#ifndef WAKEFX_PREVIEW_PROGRAM_H
#define WAKEFX_PREVIEW_PROGRAM_H

#include "common/failure.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

/// The shaders have no #version line. Returns 0 on failure.
GLuint program_create(const char *name, const char *vertex, const char *fragment, failure *why);

#endif

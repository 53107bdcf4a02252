// OpenGL, and the command's own shader programs.

#ifndef WAKEFX_TOOL_PROGRAM_H
#define WAKEFX_TOOL_PROGRAM_H

#include "failure.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

/// Links the embedded shaders NAME.vert.glsl and NAME.frag.glsl. Returns 0 on failure.
GLuint program_create(const char *name, failure *why);

#endif

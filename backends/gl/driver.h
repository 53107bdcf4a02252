// The OpenGL functions that the renderer calls, found through the host's loader.

#ifndef WAKEFX_GL_DRIVER_H
#define WAKEFX_GL_DRIVER_H

#include "constants.h"

#include <stdbool.h>
#include <wakefx/gl.h>

typedef unsigned GLenum, GLuint;
typedef int GLint, GLsizei;
typedef unsigned char GLboolean;

#ifdef _WIN32
#define WKGL_CALL __stdcall
#else
#define WKGL_CALL
#endif

#define WKGL_FUNCTIONS(X)                                                                          \
    X(void, ActiveTexture, (GLenum))                                                               \
    X(void, AttachShader, (GLuint, GLuint))                                                        \
    X(void, BindBuffer, (GLenum, GLuint))                                                          \
    X(void, BindFramebuffer, (GLenum, GLuint))                                                     \
    X(void, BindSampler, (GLuint, GLuint))                                                         \
    X(void, BindTexture, (GLenum, GLuint))                                                         \
    X(void, BindVertexArray, (GLuint))                                                             \
    X(void, BlendEquationSeparate, (GLenum, GLenum))                                               \
    X(void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum))                                   \
    X(void, BlitFramebuffer,                                                                       \
      (GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLenum, GLenum))                    \
    X(void, BufferData, (GLenum, ptrdiff_t, const void *, GLenum))                                 \
    X(GLenum, CheckFramebufferStatus, (GLenum))                                                    \
    X(void, ClearBufferfv, (GLenum, GLint, const float *))                                         \
    X(void, ColorMask, (GLboolean, GLboolean, GLboolean, GLboolean))                               \
    X(void, CompileShader, (GLuint))                                                               \
    X(void, CopyTexSubImage2D, (GLenum, GLint, GLint, GLint, GLint, GLint, GLsizei, GLsizei))      \
    X(GLuint, CreateProgram, (void))                                                               \
    X(GLuint, CreateShader, (GLenum))                                                              \
    X(void, DeleteBuffers, (GLsizei, const GLuint *))                                              \
    X(void, DeleteFramebuffers, (GLsizei, const GLuint *))                                         \
    X(void, DeleteProgram, (GLuint))                                                               \
    X(void, DeleteSamplers, (GLsizei, const GLuint *))                                             \
    X(void, DeleteShader, (GLuint))                                                                \
    X(void, DeleteTextures, (GLsizei, const GLuint *))                                             \
    X(void, DeleteVertexArrays, (GLsizei, const GLuint *))                                         \
    X(void, DepthFunc, (GLenum))                                                                   \
    X(void, DepthMask, (GLboolean))                                                                \
    X(void, Disable, (GLenum))                                                                     \
    X(void, DisableVertexAttribArray, (GLuint))                                                    \
    X(void, DrawArrays, (GLenum, GLint, GLsizei))                                                  \
    X(void, DrawArraysInstanced, (GLenum, GLint, GLsizei, GLsizei))                                \
    X(void, DrawBuffers, (GLsizei, const GLenum *))                                                \
    X(void, DrawElements, (GLenum, GLsizei, GLenum, const void *))                                 \
    X(void, Enable, (GLenum))                                                                      \
    X(void, EnableVertexAttribArray, (GLuint))                                                     \
    X(void, FramebufferTexture2D, (GLenum, GLenum, GLenum, GLuint, GLint))                         \
    X(void, GenBuffers, (GLsizei, GLuint *))                                                       \
    X(void, GenFramebuffers, (GLsizei, GLuint *))                                                  \
    X(void, GenSamplers, (GLsizei, GLuint *))                                                      \
    X(void, GenTextures, (GLsizei, GLuint *))                                                      \
    X(void, GenVertexArrays, (GLsizei, GLuint *))                                                  \
    X(void, GenerateMipmap, (GLenum))                                                              \
    X(GLenum, GetError, (void))                                                                    \
    X(void, GetFramebufferAttachmentParameteriv, (GLenum, GLenum, GLenum, GLint *))                \
    X(void, GetIntegeri_v, (GLenum, GLuint, GLint *))                                              \
    X(void, GetIntegerv, (GLenum, GLint *))                                                        \
    X(void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, char *))                               \
    X(void, GetProgramiv, (GLuint, GLenum, GLint *))                                               \
    X(void, GetShaderInfoLog, (GLuint, GLsizei, GLsizei *, char *))                                \
    X(void, GetShaderiv, (GLuint, GLenum, GLint *))                                                \
    X(const uint8_t *, GetString, (GLenum))                                                        \
    X(const uint8_t *, GetStringi, (GLenum, GLuint))                                               \
    X(void, GetTexParameteriv, (GLenum, GLenum, GLint *))                                          \
    X(GLint, GetUniformLocation, (GLuint, const char *))                                           \
    X(GLboolean, IsEnabled, (GLenum))                                                              \
    X(GLboolean, IsTexture, (GLuint))                                                              \
    X(void, LinkProgram, (GLuint))                                                                 \
    X(void, PixelStorei, (GLenum, GLint))                                                          \
    X(void, ReadBuffer, (GLenum))                                                                  \
    X(void, ReadPixels, (GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *))                  \
    X(void, SamplerParameteri, (GLuint, GLenum, GLint))                                            \
    X(void, Scissor, (GLint, GLint, GLsizei, GLsizei))                                             \
    X(void, ShaderSource, (GLuint, GLsizei, const char *const *, const GLint *))                   \
    X(void, TexImage2D,                                                                            \
      (GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *))               \
    X(void, TexSubImage2D,                                                                         \
      (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *))               \
    X(void, TexParameteri, (GLenum, GLenum, GLint))                                                \
    X(void, Uniform1f, (GLint, float))                                                             \
    X(void, Uniform1i, (GLint, GLint))                                                             \
    X(void, Uniform2f, (GLint, float, float))                                                      \
    X(void, Uniform3f, (GLint, float, float, float))                                               \
    X(void, Uniform4fv, (GLint, GLsizei, const float *))                                           \
    X(void, Uniform4i, (GLint, GLint, GLint, GLint, GLint))                                        \
    X(void, Uniform4f, (GLint, float, float, float, float))                                        \
    X(void, UniformMatrix4fv, (GLint, GLsizei, GLboolean, const float *))                          \
    X(void, UseProgram, (GLuint))                                                                  \
    X(void, VertexAttribDivisor, (GLuint, GLuint))                                                 \
    X(void, VertexAttribIPointer, (GLuint, GLint, GLenum, GLsizei, const void *))                  \
    X(void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *))        \
    X(void, Viewport, (GLint, GLint, GLsizei, GLsizei))

enum { WKGL_MOST_DRAW_BUFFERS = 16 };

typedef struct wkgl_driver {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration.
#define WKGL_MEMBER(result, name, parameters) result(WKGL_CALL *name) parameters;
    WKGL_FUNCTIONS(WKGL_MEMBER)
    WKGL_MEMBER(void, PolygonMode, (GLenum, GLenum)) // not in ES

    // Each group is NULL where the context lacks it.
    WKGL_MEMBER(void, ClipControl, (GLenum, GLenum))

    WKGL_MEMBER(void, ColorMaski, (GLuint, GLboolean, GLboolean, GLboolean, GLboolean))
    WKGL_MEMBER(void, Disablei, (GLenum, GLuint))
    WKGL_MEMBER(void, Enablei, (GLenum, GLuint))
    WKGL_MEMBER(GLboolean, IsEnabledi, (GLenum, GLuint))

    WKGL_MEMBER(void, BlendEquationSeparatei, (GLuint, GLenum, GLenum))
    WKGL_MEMBER(void, BlendFuncSeparatei, (GLuint, GLenum, GLenum, GLenum, GLenum))
#undef WKGL_MEMBER
    bool es;
    GLint max_size;     ///< of a side of a texture that can be drawn to
    GLint draw_buffers; ///< how many a framebuffer may have, up to WKGL_MOST_DRAW_BUFFERS
} wkgl_driver;

/// Fills `driver` from the current context, or writes into `why` what it lacks.
bool wkgl_driver_load(wkgl_driver *driver, wake_gl_loader_fn *loader, char *why, size_t room);

GLint wkgl_get(const wkgl_driver *driver, GLenum name);
void wkgl_switch(const wkgl_driver *driver, GLenum capability, bool on);

/// The oldest pending error. All of them are cleared.
GLenum wkgl_take_error(const wkgl_driver *driver);

/// An offset into a buffer, in the form that GL takes it.
static inline const void *wkgl_offset(size_t bytes) {
    return (const void *)bytes;
}

#endif

// What every renderer test works with: a context, a renderer, a world, and its pixels.

#ifndef WAKEFX_TESTS_GL_STAGE_H
#define WAKEFX_TESTS_GL_STAGE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <headless.h>
#include <wakefx/gl.h>

enum { SIDE = 128, PIXELS = SIDE * SIDE };

typedef struct picture {
    uint8_t at[SIDE][SIDE][4]; ///< by row from the top, then column
} picture;

typedef struct stage_state {
    headless_api api;
    headless *context;
    wake_gl *gl;
    wake_gl_options options; ///< applied by the functions that render
    wake_world *world;
    wake_mesh *mesh;
    const wake_view *view; ///< NULL for pixels
    picture shown;
    float light[SIDE][SIDE][3];
} stage_state;

extern stage_state stage;
extern const wake_rgb BLACK;

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define assert_ok(status) assert_int_equal(status, WAKE_OK)
#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, __FILE__, __LINE__)
void check_near(double value, double expected, double tolerance, const char *file, int line);

/// Each test starts with an empty 2D world, default options and a black framebuffer.
#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, stage_open, stage_close)
int stage_open(void **state);
int stage_close(void **state);

/// Replace the world, or only the mesh.
void use_space(wake_space space);
void use_layout(const wake_mesh_def *layout);

/// Looks from `eye` at the origin, with a field of view of 90 degrees.
void look_from(wake_vec3 eye);

#define POINTS(...)                                                                                \
    (const wake_vec3[]){__VA_ARGS__}, sizeof((wake_vec3[]){__VA_ARGS__}) / sizeof(wake_vec3)
#define SET(id, name, ...)                                                                         \
    assert_ok(wake_set(stage.world, id, name, (const double[]){__VA_ARGS__},                       \
                       sizeof((double[]){__VA_ARGS__}) / sizeof(double)))
#define SET_WORD(id, name, word) assert_ok(wake_set_word(stage.world, id, name, word))

/// An opaque white line.
wake_effect add_line(double width, const wake_vec3 *points, int32_t count);

/// A horizontal line across the whole picture.
wake_effect add_band(double width, float y);

/// Builds the mesh, and draws it into whatever is bound.
void draw(void);

/// Draws over what the framebuffer holds, or over black, and reads it into stage.shown.
void render_over(void);
void render(void);

/// Draws an HDR frame over black, and reads stage.light as well.
void render_light(void);

void clear_to(float red, float green, float blue);

typedef struct framebuffer {
    GLenum color, depth;
    GLsizei samples;
    GLuint name, buffers[2];
    GLint previous;
} framebuffer;

/// Binds a new one, cleared to black, until it is closed.
void open_framebuffer(framebuffer *target);
void close_framebuffer(const framebuffer *target);

bool has_extension(const char *name);

/// The sum of one channel down a column of stage.light.
double column_channel(int x, int channel);

/// Sums of the red channel of stage.light.
double column_light(int x);
double total_light(void);

/// The greatest difference in any colour channel.
int difference(const picture *a, const picture *b);

/// The sRGB byte of a linear value, from the standard's formula.
double srgb_byte(double light);

int test_strokes(void);
int test_textures(void);
int test_hdr(void);
int test_host(void);
int test_framebuffers(void);
int test_material(void);
int test_depth(void);
int test_fragments(void);
int test_gpu_material(void);
int test_window(void);
int test_gpu(void);
int test_gpu_extended(void);
int test_failures(void);

#endif

// What the core's tests share: checks, measures of a mesh, a counting allocator and random numbers.

#ifndef WAKEFX_TEST_SUPPORT_H
#define WAKEFX_TEST_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <wakefx/wakefx.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PI 3.14159265358979323846

// ---- Checks

#define assert_ok(call) assert_int_equal((call), WAKE_OK)

/// In doubles, and unlike assert_float_equal it fails on NaN.
#define assert_near(value, expected, margin)                                                       \
    check_near((value), (expected), (margin), #value, __FILE__, __LINE__)
#define assert_at_most(value, most) check_order((value), (most), #value, __FILE__, __LINE__)
#define assert_at_least(value, least) check_order((least), (value), #value, __FILE__, __LINE__)
#define assert_near_point(point, expected, margin)                                                 \
    check_point((point), (expected), (margin), #point, __FILE__, __LINE__)

void check_near(double value, double expected, double margin, const char *what, const char *file,
                int line);
void check_order(double low, double high, const char *what, const char *file, int line);
void check_point(wake_vec3 point, wake_vec3 expected, double margin, const char *what,
                 const char *file, int line);

// ---- Vectors

wake_vec3 vec(double x, double y, double z);
wake_vec3 vec_add(wake_vec3 a, wake_vec3 b);
wake_vec3 vec_sub(wake_vec3 a, wake_vec3 b);
wake_vec3 vec_scale(wake_vec3 a, double factor);
wake_vec3 vec_cross(wake_vec3 a, wake_vec3 b);
wake_vec3 vec_unit(wake_vec3 a);
double vec_dot(wake_vec3 a, wake_vec3 b);
double vec_length(wake_vec3 a);
double vec_distance(wake_vec3 a, wake_vec3 b);
bool box_holds(wake_box box, wake_vec3 point);

// ---- Meshes

/// A built mesh whose buffer 0 holds wake_vertex, with 32-bit indices. It lasts until the mesh
/// next changes.
typedef struct built {
    const wake_mesh *mesh;
    const wake_vertex *vertices;
    const uint32_t *indices;
    wake_mesh_data data;
} built;

built read_mesh(const wake_mesh *mesh);

/// Builds, reads and checks that the result is sound.
built build_mesh(const wake_world *world, const wake_view *view, wake_mesh *mesh);

/// Every number is finite, every vertex is inside the bounds, and the draws cover the indices in
/// order, each reaching only its own vertices.
void assert_sound(const built *mesh);
void assert_inside(const built *mesh, wake_box box);

wake_draw draw_at(const wake_mesh *mesh, uint32_t index);
wake_vec3 position_at(const built *mesh, uint32_t vertex);

/// The sum of the triangles' areas, in space.
double mesh_area(const built *mesh);

/// How many triangles cover a point, seen along z. A shared edge counts once.
int mesh_coverage(const built *mesh, double x, double y);

/// The tightest box around the vertices that triangles use.
wake_box mesh_extent(const built *mesh);

/// How many separate pieces there are. Triangles are joined where they share a vertex.
int mesh_islands(const built *mesh);

/// A hash of the vertices and indices, to compare builds byte for byte.
uint64_t mesh_hash(const built *mesh);

/// What a rasteriser would interpolate at a point, seen along z. Colours are in 0..1.
typedef struct fragment {
    double z, u, v, r, g, b, a;
} fragment;

/// From the last triangle that covers the point. It fails the test if none does.
fragment mesh_sample(const built *mesh, double x, double y);

/// The length of ink on the line x = `x`, counting overlaps as often as they occur.
double mesh_width_at(const built *mesh, double x);

// ---- Views

wake_view perspective_view(wake_vec3 eye, wake_vec3 target, float fov, float width, float height);
wake_view orthographic_view(wake_vec3 eye, wake_vec3 target, float span, float width, float height);

// ---- Memory

/// Counts what a world takes, and checks the size given with each release. Start it zeroed.
typedef struct counting_allocator {
    size_t calls;       ///< requests so far, refused ones too
    size_t blocks;      ///< held now
    size_t bytes;       ///< held now
    size_t refuse_from; ///< if not 0, this request (the first is 1) and all later ones fail
} counting_allocator;

wake_world_def counted_world_def(counting_allocator *allocator);

// ---- Random numbers

/// Any value is a seed.
typedef uint64_t generator;

uint32_t random_bits(generator *state);
float random_between(generator *state, double low, double high);
int random_below(generator *state, int count);
bool random_chance(generator *state, double chance);

/// Each coordinate lies within `reach` of 0.
wake_vec3 random_point(generator *state, double reach);

#endif

// A world with a mesh, and short ways to fill it.

#ifndef WAKEFX_TEST_RIG_H
#define WAKEFX_TEST_RIG_H

#include "support.h"

/// An array of positions and its length, as two arguments.
#define POINTS(...) (const wake_vec3[]){__VA_ARGS__}, COUNT(((const wake_vec3[]){__VA_ARGS__}))

typedef struct rig {
    wake_world *world;
    wake_mesh *mesh;
} rig;

rig open_rig(wake_space space);
rig open_rig_with(wake_space space, const wake_world_def *def);
void close_rig(rig r);

/// Replaces the mesh.
void use_layout(rig *r, const wake_mesh_def *layout);

/// wake_vertex in buffer 0, wake_vertex_detail in buffer 1, and a `surface` in buffer 2.
wake_mesh_def detailed_layout(void);
wake_mesh_def full_layout(void);

/// The detailed one, with wake_vertex_material in buffer 4.
wake_mesh_def material_layout(void);

typedef struct surface {
    wake_vec3 normal, tangent;
    float age, distance;
} surface;

/// Sets fields by name, from a printf format such as "width=%g join=round dash=8,6".
void set_fields(rig r, wake_id id, const char *format, ...);
wake_id add(rig r, wake_kind kind, const char *fields);
wake_effect add_line(rig r, const char *fields, const wake_vec3 *points, int count);

/// Moves and then steps.
void move_to(rig r, wake_effect effect, wake_vec3 position, double dt);
void swing_to(rig r, wake_effect blade, wake_vec3 base, wake_vec3 tip, double dt);

/// Carries an emitter from one place to another at an even speed, recording both ends.
void glide(rig r, wake_effect effect, wake_vec3 from, wake_vec3 to, double seconds, int steps);

/// Builds for the flat view.
built draw_flat(rig r);
built draw_for(rig r, wake_view view);

double length_of(rig r, wake_effect effect);
wake_paths paths_of(rig r, wake_effect effect);
wake_box bounds_of(rig r, wake_effect effect);
wake_vec3 head_of(rig r, wake_effect effect);
wake_vec3 tail_of(rig r, wake_effect effect);

/// Of a mesh with two vertices a point: the middle of a pair, and the way from one to the other.
wake_vec3 rib_center(const built *mesh, uint32_t point);
wake_vec3 rib_span(const built *mesh, uint32_t point);

double distance_to_path(wake_vec3 p, const wake_vec3 *points, int count);
double fraction(double value);

/// Clip space after the division by w.
wake_vec3 project(const wake_view *view, wake_vec3 p);

#endif

// Short ways to make effects and read them back. Each fails the test if its call does.

#ifndef WAKEFX_PLAY_RIG_H
#define WAKEFX_PLAY_RIG_H

#include "support.h"

/// set_field(world, id, "to", 1, 2, 3)
#define set_field(world, id, name, ...)                                                            \
    set_numbers((world), (id), (name), (const double[]){__VA_ARGS__},                              \
                COUNT(((const double[]){__VA_ARGS__})))

void set_numbers(wake_world *world, wake_id id, const char *name, const double *numbers, int count);
void set_word(wake_world *world, wake_id id, const char *name, const char *word);
void set_vector(wake_world *world, wake_id id, const char *name, wake_vec3 vector);
wake_value field_of(wake_world *world, wake_id id, const char *name);

/// The world's last error has this text in it.
void assert_blames(const wake_world *world, const char *text);

/// A beam, bolt or rope.
wake_effect make_span(wake_world *world, wake_kind kind, wake_vec3 from, wake_vec3 to);
wake_collider make_plane(wake_world *world, wake_vec3 point, wake_vec3 normal);
wake_collider make_sphere(wake_world *world, wake_vec3 center, double radius);
wake_collider make_capsule(wake_world *world, wake_vec3 center, wake_vec3 half_axis, double radius);
wake_collider make_box(wake_world *world, wake_vec3 center, wake_vec3 half_extents);

/// A def with no parameters. The arrays must last as long as it does.
wake_prefab_def prefab_def_of(const wake_prefab_node *nodes, int node_count,
                              const wake_prefab_layer *layers, int layer_count);

void move_to(wake_world *world, wake_id id, wake_vec3 position);
void move_ends(wake_world *world, wake_effect effect, wake_vec3 from, wake_vec3 to);
void run_for(wake_world *world, double seconds, double frame_rate);

wake_paths paths_of(wake_world *world, wake_effect effect);
double length_of(wake_world *world, wake_effect effect);
wake_box bounds_of(wake_world *world, wake_effect effect);
wake_path_point point_along(wake_world *world, wake_effect effect, double distance);
wake_hit hit_of(wake_world *world, wake_effect beam, int index);
wake_rope_node node_of(wake_world *world, wake_effect rope, int node);
double tension_of(wake_world *world, wake_effect rope);
wake_ghost ghost_of(wake_world *world, wake_effect ghosts, int index);

double distance_to_segment(wake_vec3 point, wake_vec3 a, wake_vec3 b);

#endif

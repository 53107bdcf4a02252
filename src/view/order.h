// What a view draws, and in which order.
#ifndef WK_ORDER_H
#define WK_ORDER_H

#include "sim/kind.h"
#include "view/mesh.h"

/// Fills mesh->items with what the camera sees, in draw order.
bool wk_list_items(const wake_world *world, wake_mesh *mesh);

/// A stable sort by the bits of the keys that are in `varying`. The buffers may change places.
void wk_sort_items(wk_buffer *items, wk_buffer *spare, uint32_t count, uint64_t varying);

/// A sphere that holds every vertex of an effect, in this mesh's view.
wk_sphere wk_drawn_sphere(const wake_mesh *mesh, const wk_style *style, wk_extent extent);

/// Greater for nearer, so that a rising order is back to front.
uint32_t wk_nearness(const wk_camera *camera, wake_vec3 center);

#endif

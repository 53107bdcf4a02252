// Keeps a build within its view's vertex budget.
#ifndef WK_BUDGET_H
#define WK_BUDGET_H

#include "view/mesh.h"

/// Takes effects off the mesh's list until the rest fit. False if memory was refused.
bool wk_apply_budget(const wake_world *world, wake_mesh *mesh);

#endif

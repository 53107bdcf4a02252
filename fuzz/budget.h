// An allocator that can be made to fail, and whose small limit keeps each run short.

#ifndef WAKEFX_FUZZ_BUDGET_H
#define WAKEFX_FUZZ_BUDGET_H

#include <wakefx/wakefx.h>

typedef struct budget {
    size_t held;
    int until_failure; ///< the allocation that brings this down to 0 is refused
} budget;

wake_world_def budget_world_def(budget *memory);

#endif

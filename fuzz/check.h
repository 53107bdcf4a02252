// What must hold of the library's output, whatever went in.

#ifndef WAKEFX_FUZZ_CHECK_H
#define WAKEFX_FUZZ_CHECK_H

#include <wakefx/wakefx.h>

#include <stdbool.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define REQUIRE(condition) ((condition) ? (void)0 : check_failed(#condition, __FILE__, __LINE__))

_Noreturn void check_failed(const char *condition, const char *file, int line);

bool is_finite(wake_vec3 point);

/// Every number is finite, every vertex inside the bounds, and every index inside its draw.
void check_mesh(const wake_mesh *mesh);

/// Builds the world in the default layout with every optional attribute, and checks that.
void check_build(wake_world *world, const wake_view *view);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif

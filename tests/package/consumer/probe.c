// Prints the kernel in use and the hash of a short simulation, which must be the same however the
// library was obtained. It is valid as C and as C++.

#ifdef TWO_FILES
#include "wakefx.h"
#else
#include <wakefx/wakefx.h>
#endif

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_effect trail = wake_create(world, WAKE_TRAIL);
    wake_effect rope = wake_create(world, WAKE_ROPE);
    wake_effect bolt = wake_create(world, WAKE_LIGHTNING);
    wake_move_end(world, rope, 200, 0, 0);
    wake_move_end(world, bolt, 100, 300, 0);
    for (int frame = 0; frame < 90; frame++) {
        wake_move(world, trail, (float)(3 * frame), (float)(frame * frame % 17), 0);
        wake_move(world, rope, (float)frame, 0, 0);
        wake_step(world, 1.0 / 60);
    }

    // Made from its bits, since the host may have fast math.
    const volatile union {
        uint64_t bits;
        double value;
    } not_a_number = {0x7FF8000000000000u};
    if (wake_step(world, not_a_number.value) != WAKE_ERROR_VALUE)
        return 1;

    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_mesh_data data = {sizeof data};
    if (wake_build(world, NULL, mesh) != WAKE_OK || wake_mesh_get_data(mesh, &data) != WAKE_OK ||
        data.index_count == 0)
        return 1;
    printf("%s %016" PRIx64 " %" PRIu32 "\n", wake_kernel_name(wake_world_kernel(world)),
           wake_world_hash(world), data.index_count);
    wake_mesh_destroy(mesh);
    wake_world_destroy(world);
    return 0;
}

// The styles that a world holds.
#include "sim/style_slot.h"

#include "sim/kind.h"

wake_status wk_style_index(const wake_world *world, wk_error *error, wake_style id, wake_kind kind,
                           uint32_t *index) {
    wk_ref ref = wk_ref_to(WAKE_STYLE, (uint32_t)kind);
    wake_status status = id ? wk_look_up(world, NULL, id, WK_KIND(WAKE_STYLE), &ref) : WAKE_OK;
    *index = ref.index;
    return status == WAKE_OK
               ? status
               : WK_FAIL(error, status, "style is %s",
                         status == WAKE_ERROR_ID ? "a stale id" : "not the id of a style");
}

const wk_kind wk_style_kind = {
    {sizeof(wk_style_slot), sizeof(wk_style), NULL, NULL, NULL}, {NULL}, {NULL}, {WK_CENTER_LINE}};

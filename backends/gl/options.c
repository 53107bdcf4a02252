// Defaults and checks for the structs of gl.h.

#include "options.h"

#include "backends/common/checks.h"
#include "backends/common/shading.h"

void wake_gl_def_init(wake_gl_def *def, uint32_t size) {
    wk_struct_init(def, size, &(wake_gl_def){0}, sizeof *def);
}

void wake_gl_options_init(wake_gl_options *options, uint32_t size) {
    const wake_gl_options defaults = {
        .bloom_threshold = 1,
        .bloom_strength = 1,
        .bloom_radius = 0.5f,
        .exposure = 1,
        .dither = 1,
        .sun = WK_DEFAULT_SUN,
        .ambient = WK_DEFAULT_AMBIENT,
    };
    wk_struct_init(options, size, &defaults, sizeof defaults);
}

void wake_gl_mesh_def_init(wake_mesh_def *def, uint32_t size) {
    wk_shaded_layout_init(def, size);
}

wake_status wkgl_options_read(wkgl_device *device, const wake_gl_options *theirs,
                              wake_gl_options *options) {
    wake_gl_options next = wake_gl_options_defaults();
    if (!wk_struct_read(&next, sizeof next, theirs))
        return wk_report(&device->error, WAKE_ERROR_VALUE,
                         "options must start from wake_gl_options_defaults");
    const wk_option_range ranges[] = {
        {"bloom_threshold", next.bloom_threshold, 0, 1000},
        {"bloom_strength", next.bloom_strength, 0, 100},
        {"bloom_radius", next.bloom_radius, 0, 1},
        {"exposure", next.exposure, 0.001f, 1000},
        {"output", (float)next.output, WAKE_GL_OUTPUT_DETECT, WAKE_GL_OUTPUT_LINEAR},
        WK_LIGHT_RANGES(next),
    };
    wake_status status = wk_check_ranges(&device->error, ranges, sizeof ranges / sizeof *ranges);
    if (status != WAKE_OK)
        return status;
    if ((next.hdr || next.bloom || next.tone_map) && !device->half_floats)
        return wk_report(&device->error, WAKE_ERROR_GRAPHICS,
                         "hdr, bloom and tone_map need a half-float target, which this driver "
                         "lacks (EXT_color_buffer_half_float); leave them off");
    *options = next;
    return WAKE_OK;
}

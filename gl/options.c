// Defaults and checks for the structs of gl.h.

#include "options.h"

#include <string.h>

// A struct from a newer header is longer than ours, but none is anywhere near this long.
enum { GREATEST_SIZE = 4096 };

static uint32_t size_of(const void *sized) {
    uint32_t size = 0;
    if (sized)
        memcpy(&size, sized, sizeof size);
    return size % sizeof size == 0 && size <= GREATEST_SIZE ? size : 0;
}

// Copies the fields that both have, and leaves each its own size.
static bool copy_fields(void *to, const void *from, uint32_t ours, uint32_t theirs) {
    if (theirs == 0)
        return false;
    memcpy((char *)to + sizeof ours, (const char *)from + sizeof ours,
           (ours < theirs ? ours : theirs) - sizeof ours);
    return true;
}

bool wkgl_struct_read(void *ours, uint32_t size, const void *theirs) {
    return copy_fields(ours, theirs, size, size_of(theirs));
}

bool wkgl_struct_write(void *theirs, const void *ours, uint32_t size) {
    return copy_fields(theirs, ours, size, size_of(theirs));
}

static void write_defaults(void *theirs, uint32_t their_size, const void *ours, uint32_t size) {
    if (!theirs || size_of(&their_size) == 0)
        return;
    memset(theirs, 0, their_size);
    memcpy(theirs, &their_size, sizeof their_size);
    wkgl_struct_write(theirs, ours, size);
}

void wake_gl_def_init(wake_gl_def *def, uint32_t size) {
    write_defaults(def, size, &(wake_gl_def){0}, sizeof *def);
}

void wake_gl_options_init(wake_gl_options *options, uint32_t size) {
    const wake_gl_options defaults = {
        .bloom_threshold = 1,
        .bloom_strength = 1,
        .bloom_radius = 0.5f,
        .exposure = 1,
        .dither = 1,
        .sun = {0.8f, 0.78f, 0.74f},
        .ambient = {0.3f, 0.32f, 0.38f},
    };
    write_defaults(options, size, &defaults, sizeof defaults);
}

void wake_gl_mesh_def_init(wake_mesh_def *def, uint32_t size) {
    wake_mesh_def defaults = wake_mesh_defaults();
    defaults.detail = (wake_attribute){.buffer = 1};
    defaults.strides[1] = sizeof(wake_vertex_detail);
    defaults.edge_margin = 1;
    // It is in the last buffer, so that a host's own attributes can follow the detail stream.
    if (size >= offsetof(wake_mesh_def, material) + sizeof defaults.material) {
        defaults.material.buffer = WAKE_MAX_BUFFERS - 1;
        defaults.strides[defaults.material.buffer] = sizeof(wake_vertex_material);
    }
    write_defaults(def, size, &defaults, sizeof defaults);
}

// One that is negative or NaN, or else the greatest.
static float worst_of(float a, float b, float c) {
    return !(a >= 0) ? a : !(b >= 0) ? b : !(c >= 0) ? c : fmaxf(a, fmaxf(b, c));
}

wake_status wkgl_options_read(wkgl_device *device, const wake_gl_options *theirs,
                              wake_gl_options *options) {
    wake_gl_options next = wake_gl_options_defaults();
    if (!wkgl_struct_read(&next, sizeof next, theirs))
        return wkgl_fail(device, WAKE_ERROR_VALUE,
                         "options must start from wake_gl_options_defaults");
    wake_vec3 way = next.sun_direction;
    const struct {
        const char *name;
        float value, least, greatest;
    } ranges[] = {
        {"bloom_threshold", next.bloom_threshold, 0, 1000},
        {"bloom_strength", next.bloom_strength, 0, 100},
        {"bloom_radius", next.bloom_radius, 0, 1},
        {"exposure", next.exposure, 0.001f, 1000},
        {"output", (float)next.output, WAKE_GL_OUTPUT_DETECT, WAKE_GL_OUTPUT_LINEAR},
        {"sun", worst_of(next.sun.r, next.sun.g, next.sun.b), 0, 100},
        {"ambient", worst_of(next.ambient.r, next.ambient.g, next.ambient.b), 0, 100},
        {"sun_direction", worst_of(fabsf(way.x), fabsf(way.y), fabsf(way.z)), 0, 1e9f},
        {"fog_color", worst_of(next.fog_color.r, next.fog_color.g, next.fog_color.b), 0, 100},
        {"fog_density", next.fog_density, 0, 100},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (!(ranges[i].value >= ranges[i].least && ranges[i].value <= ranges[i].greatest))
            return wkgl_fail(device, WAKE_ERROR_VALUE, "%s is %g, and must be from %g to %g",
                             ranges[i].name, ranges[i].value, ranges[i].least, ranges[i].greatest);
    if ((next.hdr || next.bloom || next.tone_map) && !device->half_floats)
        return wkgl_fail(device, WAKE_ERROR_GRAPHICS,
                         "hdr, bloom and tone_map need a half-float target, which this driver "
                         "lacks (EXT_color_buffer_half_float); leave them off");
    *options = next;
    return WAKE_OK;
}

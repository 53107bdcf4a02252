// Defaults and checks for the structs of sdl_gpu.h.

#include "options.h"

#include "backends/common/checks.h"
#include "backends/common/shading.h"

void wake_sdl_gpu_def_init(wake_sdl_gpu_def *def, uint32_t size) {
    wk_struct_init(def, size, &(wake_sdl_gpu_def){0}, sizeof *def);
}

void wake_sdl_gpu_options_init(wake_sdl_gpu_options *options, uint32_t size) {
    const wake_sdl_gpu_options defaults = {
        .depth_test = 1,
        .sun = WK_DEFAULT_SUN,
        .ambient = WK_DEFAULT_AMBIENT,
        .draw_count = UINT32_MAX,
    };
    wk_struct_init(options, size, &defaults, sizeof defaults);
}

void wake_sdl_gpu_mesh_def_init(wake_mesh_def *def, uint32_t size) {
    wk_shaded_layout_init(def, size);
}

static bool is_float(uint32_t format) {
    return format >= SDL_GPU_TEXTUREFORMAT_R16_FLOAT &&
           format <= SDL_GPU_TEXTUREFORMAT_R11G11B10_UFLOAT;
}

static bool is_srgb(uint32_t format) {
    return format == SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB ||
           format == SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM_SRGB;
}

static bool is_unorm(uint32_t format) {
    return format >= SDL_GPU_TEXTUREFORMAT_R8_UNORM &&
           format <= SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM;
}

static bool is_depth(uint32_t format) {
    return format >= SDL_GPU_TEXTUREFORMAT_D16_UNORM &&
           format <= SDL_GPU_TEXTUREFORMAT_D32_FLOAT_S8_UINT;
}

wake_status wksdl_options_read(wksdl_device *device, const wake_sdl_gpu_options *theirs,
                               wake_sdl_gpu_options *options) {
    *options = wake_sdl_gpu_options_defaults();
    if (!wk_struct_read(options, sizeof *options, theirs))
        return wk_report(&device->error, WAKE_ERROR_VALUE,
                         "options must start from wake_sdl_gpu_options_defaults");
    const wk_option_range ranges[] = {
        {"sample_count, an SDL_GPUSampleCount,", (float)options->sample_count,
         SDL_GPU_SAMPLECOUNT_1, SDL_GPU_SAMPLECOUNT_8},
        {"output", (float)options->output, WAKE_SDL_GPU_OUTPUT_DETECT, WAKE_SDL_GPU_OUTPUT_LINEAR},
        WK_LIGHT_RANGES(*options),
    };
    wake_status status = wk_check_ranges(&device->error, ranges, sizeof ranges / sizeof *ranges);
    if (status != WAKE_OK)
        return status;
    // SDL looks formats up in tables, and checks them only in its debug mode.
    bool is_linear = is_float(options->color_format) || is_srgb(options->color_format);
    if (!is_linear && !is_unorm(options->color_format))
        return wk_report(&device->error, WAKE_ERROR_VALUE,
                         "color_format is %u, and must be the SDL_GPUTextureFormat of the pass's "
                         "target: a UNORM, SRGB or FLOAT one",
                         options->color_format);
    if (options->depth_format && !is_depth(options->depth_format))
        return wk_report(&device->error, WAKE_ERROR_VALUE,
                         "depth_format is %u, and must be 0 or an SDL_GPUTextureFormat of depth",
                         options->depth_format);
    if (options->output == WAKE_SDL_GPU_OUTPUT_DETECT)
        options->output = is_linear ? WAKE_SDL_GPU_OUTPUT_LINEAR : WAKE_SDL_GPU_OUTPUT_SRGB;
    options->depth_test = options->depth_test && options->depth_format;
    return WAKE_OK;
}

static bool is_alike(wake_attribute a, wake_attribute b) {
    return a.buffer == b.buffer && a.offset == b.offset;
}

// The first member that the pipelines depend on and that the host has changed, or NULL.
static const char *changed_member(const wake_mesh_def *layout) {
    wake_mesh_def ours = wake_sdl_gpu_mesh_defaults();
#define ATTRIBUTE(member)                                                                          \
    { #member, is_alike(layout->member, ours.member) }
#define NUMBER(member)                                                                             \
    { #member, layout->member == ours.member }
    const struct {
        const char *name;
        bool is_kept;
    } members[] = {
        ATTRIBUTE(position), ATTRIBUTE(uv),           ATTRIBUTE(color),        ATTRIBUTE(detail),
        ATTRIBUTE(material), NUMBER(position_floats), NUMBER(position_format), NUMBER(uv_format),
        NUMBER(float_color), NUMBER(premultiply),     NUMBER(gpu_extended),    NUMBER(gpu),
    };
#undef ATTRIBUTE
#undef NUMBER
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        if (!members[i].is_kept)
            return members[i].name;
    for (size_t i = 0; i < WAKE_MAX_BUFFERS; i++)
        if (ours.strides[i] && layout->strides[i] != ours.strides[i])
            return "strides";
    return NULL;
}

wake_status wksdl_layout_check(wksdl_device *device, const wake_mesh_def *layout) {
    const char *changed = changed_member(layout);
    if (changed)
        return wk_report(&device->error, WAKE_ERROR_VALUE,
                         "the mesh's %s must be as in wake_sdl_gpu_mesh_defaults", changed);
    return WAKE_OK;
}

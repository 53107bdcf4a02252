// Loads the SPIR-V that the build made, and describes pipelines to SDL.

#include "pipelines.h"

static const uint32_t plain_vert[] = {
#include "plain_vert.spv.h"
};
static const uint32_t plain_frag[] = {
#include "plain_frag.spv.h"
};
static const uint32_t material_vert[] = {
#include "material_vert.spv.h"
};
static const uint32_t material_frag[] = {
#include "material_frag.spv.h"
};

// It has no padding, so that keys compare as bytes.
typedef struct pipeline_key {
    uint32_t color_format, depth_format, sample_count;
    bool has_stream, tests_depth, writes_depth, reversed_depth;
} pipeline_key;

typedef struct pipeline_entry {
    pipeline_key key;
    SDL_GPUGraphicsPipeline *pipeline;
} pipeline_entry;

static SDL_GPUShader *load(SDL_GPUDevice *sdl, const uint32_t *code, size_t size,
                           uint32_t samplers) {
    SDL_GPUShaderCreateInfo info = {
        .code_size = size,
        .code = (const Uint8 *)code,
        .entrypoint = "main",
        .format = SDL_GPU_SHADERFORMAT_SPIRV,
        .stage = samplers ? SDL_GPU_SHADERSTAGE_FRAGMENT : SDL_GPU_SHADERSTAGE_VERTEX,
        .num_samplers = samplers,
        .num_uniform_buffers = 1,
    };
    return SDL_CreateGPUShader(sdl, &info);
}

wake_status wksdl_pipelines_init(wksdl_device *device, wksdl_pipelines *pipelines) {
    SDL_GPUDevice *sdl = device->sdl;
    if (!(SDL_GetGPUShaderFormats(sdl) & SDL_GPU_SHADERFORMAT_SPIRV))
        return wk_report(&device->error, WAKE_ERROR_GRAPHICS,
                         "SDL's %s device takes no SPIR-V; create the device with "
                         "SDL_GPU_SHADERFORMAT_SPIRV alone, which chooses Vulkan",
                         SDL_GetGPUDeviceDriver(sdl));
    pipelines->vertex[0] = load(sdl, plain_vert, sizeof plain_vert, 0);
    pipelines->vertex[1] = load(sdl, material_vert, sizeof material_vert, 0);
    pipelines->fragment[0] = load(sdl, plain_frag, sizeof plain_frag, 1);
    pipelines->fragment[1] = load(sdl, material_frag, sizeof material_frag, WKSDL_SAMPLERS);
    for (int i = 0; i < 2; i++)
        if (!pipelines->vertex[i] || !pipelines->fragment[i])
            return wksdl_refused(device, "a shader");
    return WAKE_OK;
}

void wksdl_pipelines_free(const wksdl_device *device, wksdl_pipelines *pipelines) {
    const pipeline_entry *entries = pipelines->list.bytes;
    for (size_t i = 0; i < pipelines->count; i++)
        SDL_ReleaseGPUGraphicsPipeline(device->sdl, entries[i].pipeline);
    wk_heap_free(device->heap, &pipelines->list);
    for (int i = 0; i < 2; i++) {
        SDL_ReleaseGPUShader(device->sdl, pipelines->vertex[i]);
        SDL_ReleaseGPUShader(device->sdl, pipelines->fragment[i]);
    }
}

static SDL_GPUVertexInputState vertex_input(bool has_stream) {
    static const SDL_GPUVertexBufferDescription buffers[] = {
        {0, sizeof(wake_vertex)},
        {1, sizeof(wake_vertex_detail)},
        {2, sizeof(wake_vertex_material)},
    };
    static const SDL_GPUVertexAttribute attributes[] = {
        {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(wake_vertex, x)},
        {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, offsetof(wake_vertex, u)},
        {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM, offsetof(wake_vertex, color)},
        {3, 1, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(wake_vertex_detail, across)},
        {4, 1, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(wake_vertex_detail, from_head)},
        {5, 2, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, offsetof(wake_vertex_material, laid)},
        {6, 2, SDL_GPU_VERTEXELEMENTFORMAT_BYTE4, offsetof(wake_vertex_material, side)},
        {7, 2, SDL_GPU_VERTEXELEMENTFORMAT_USHORT2, offsetof(wake_vertex_material, row)},
    };
    return (SDL_GPUVertexInputState){buffers, has_stream ? 3 : 2, attributes, has_stream ? 8 : 5};
}

static SDL_GPUGraphicsPipeline *make(SDL_GPUDevice *sdl, const wksdl_pipelines *pipelines,
                                     pipeline_key key) {
    // Shaders write premultiplied colour, and additive light has no alpha, so one blend serves all.
    SDL_GPUColorTargetDescription target = {
        (SDL_GPUTextureFormat)key.color_format,
        {SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_GPU_BLENDOP_ADD,
         SDL_GPU_BLENDFACTOR_ONE, SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_GPU_BLENDOP_ADD,
         .enable_blend = true},
    };
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = pipelines->vertex[key.has_stream],
        .fragment_shader = pipelines->fragment[key.has_stream],
        .vertex_input_state = vertex_input(key.has_stream),
        .primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
        .rasterizer_state = {.cull_mode = SDL_GPU_CULLMODE_NONE, .enable_depth_clip = true},
        .multisample_state = {(SDL_GPUSampleCount)key.sample_count},
        .depth_stencil_state = {key.reversed_depth ? SDL_GPU_COMPAREOP_GREATER_OR_EQUAL
                                                   : SDL_GPU_COMPAREOP_LESS_OR_EQUAL,
                                .enable_depth_test = key.tests_depth,
                                .enable_depth_write = key.writes_depth},
        .target_info = {&target, 1, (SDL_GPUTextureFormat)key.depth_format, key.depth_format != 0},
    };
    return SDL_CreateGPUGraphicsPipeline(sdl, &info);
}

wake_status wksdl_pipeline_for(wksdl_device *device, wksdl_pipelines *pipelines,
                               const wake_sdl_gpu_options *options, bool has_stream,
                               bool writes_depth, SDL_GPUGraphicsPipeline **pipeline) {
    pipeline_key key = {
        options->color_format, options->depth_format, options->sample_count,  has_stream,
        options->depth_test,   writes_depth,          options->reversed_depth};
    const pipeline_entry *entries = pipelines->list.bytes;
    for (size_t i = 0; i < pipelines->count; i++)
        if (memcmp(&entries[i].key, &key, sizeof key) == 0) {
            *pipeline = entries[i].pipeline;
            return WAKE_OK;
        }
    wake_status status =
        wksdl_reserve(device, &pipelines->list, (pipelines->count + 1) * sizeof *entries);
    if (status != WAKE_OK)
        return status;
    *pipeline = make(device->sdl, pipelines, key);
    if (!*pipeline)
        return wksdl_refused(device, "a pipeline");
    ((pipeline_entry *)pipelines->list.bytes)[pipelines->count++] =
        (pipeline_entry){key, *pipeline};
    return WAKE_OK;
}

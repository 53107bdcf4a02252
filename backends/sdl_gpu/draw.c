// Sets the uniforms, textures and pipeline of each draw.

#include "draw.h"

// As in stroke.frag.glsl. The four bits below these are those of wake_material_use.
enum { HAS_TEXTURE = 16, PREMULTIPLIED = 32, LINEAR = 64, SOLID_PART = 128, SOFT_PART = 256 };

typedef struct vertex_uniforms {
    float projection[16];
    wake_vec3 eye;
    float perspective;
} vertex_uniforms;

// In std140, where a float fills the room after each vector of three.
typedef struct fragment_uniforms {
    wake_vec3 eye;
    float perspective;
    float depth_curve[4];
    wake_vec3 sun_direction;
    float core;
    wake_rgb sun;
    float intensity;
    wake_rgb ambient;
    float additive;
    wake_rgb fog_color;
    float fog_density;
    float edge_margin;
    int32_t profile;
    int32_t texels;
    uint32_t flags;
} fragment_uniforms;

static void push_view(const wksdl_job *job) {
    const wake_gpu_data *build = &job->upload->build;
    vertex_uniforms view = {.eye = build->eye, .perspective = build->perspective};
    memcpy(view.projection, job->projection, sizeof view.projection);
    for (int z = 2; job->options->gl_depth_range && z < 16; z += 4)
        view.projection[z] = 0.5f * (view.projection[z] + view.projection[z + 1]);
    SDL_PushGPUVertexUniformData(job->commands, 0, &view, sizeof view);
}

// What all the draws share.
static fragment_uniforms scene_of(const wksdl_job *job) {
    const wake_sdl_gpu_options *options = job->options;
    const wake_gpu_data *build = &job->upload->build;
    fragment_uniforms scene = {
        .eye = build->eye,
        .perspective = build->perspective,
        .sun_direction = wk_sun_direction(wk_unit(options->sun_direction), job->projection, build),
        .sun = wk_to_linear(options->sun),
        .ambient = wk_to_linear(options->ambient),
        .fog_color = wk_to_linear(options->fog_color),
        .fog_density = options->fog_density,
        .edge_margin = job->upload->edge_margin,
    };
    wk_depth_curve(job->projection, !options->gl_depth_range, options->reversed_depth,
                   scene.depth_curve);
    return scene;
}

// The material stream exists only if some draw has needed it.
static void bind_buffers(const wksdl_job *job) {
    SDL_GPUBuffer *const *buffers = job->upload->buffers;
    const SDL_GPUBufferBinding streams[] = {
        {buffers[WKSDL_VERTICES]}, {buffers[WKSDL_DETAILS]}, {buffers[WKSDL_MATERIAL_STREAM]}};
    SDL_BindGPUVertexBuffers(job->pass, 0, streams, buffers[WKSDL_MATERIAL_STREAM] ? 3 : 2);
    SDL_BindGPUIndexBuffer(job->pass, &(SDL_GPUBufferBinding){buffers[WKSDL_INDICES]},
                           job->upload->index_size);
}

static uint32_t flags_for(const wake_sdl_gpu_options *options, const wake_draw *draw) {
    uint32_t offered = WAKE_USES_MATERIAL | WAKE_USES_ATLAS |
                       (options->color_texture ? WAKE_USES_REFRACTION : 0u) |
                       (options->depth_texture ? WAKE_USES_DEPTH_FADE : 0u);
    return (draw->material_uses & offered) |
           (draw->texture || draw->builtin_texture ? HAS_TEXTURE : 0u) |
           (draw->blend == WAKE_BLEND_PREMULTIPLIED ? PREMULTIPLIED : 0u) |
           (options->output == WAKE_SDL_GPU_OUTPUT_LINEAR ? LINEAR : 0u);
}

static wake_status bind_textures(const wksdl_job *job, const wake_draw *draw, wk_texels *texels) {
    SDL_GPUTextureSamplerBinding bindings[WKSDL_SAMPLERS];
    for (int i = 0; i < WKSDL_SAMPLERS; i++)
        bindings[i] = (SDL_GPUTextureSamplerBinding){job->textures->blank,
                                                     job->textures->nearest[WKSDL_CLAMP]};
    bindings[WKSDL_MATERIALS].texture = job->upload->materials;
    if (job->options->depth_texture)
        bindings[WKSDL_DEPTH].texture = job->options->depth_texture;
    if (job->options->color_texture)
        bindings[WKSDL_PICTURE].texture = job->options->color_texture;
    wake_status status =
        wksdl_image_for(job->device, job->textures, draw, &bindings[WKSDL_IMAGE], texels);
    if (status == WAKE_OK && (draw->material_uses & WAKE_USES_MATERIAL))
        status = wksdl_noise_for(job->device, job->textures, draw, &bindings[WKSDL_NOISE]);
    if (status == WAKE_OK)
        SDL_BindGPUFragmentSamplers(job->pass, 0, bindings,
                                    draw->material_uses ? WKSDL_SAMPLERS : 1);
    return status;
}

// `part` is SOLID_PART, SOFT_PART, or 0 for the whole.
static wake_status draw_part(const wksdl_job *job, const wake_draw *draw,
                             fragment_uniforms uniforms, uint32_t part) {
    SDL_GPUGraphicsPipeline *pipeline = NULL;
    wake_status status =
        wksdl_pipeline_for(job->device, job->pipelines, job->options, draw->material_uses != 0,
                           part == SOLID_PART, &pipeline);
    if (status != WAKE_OK)
        return status;
    SDL_BindGPUGraphicsPipeline(job->pass, pipeline);
    wk_texels texels = WK_TEXELS_SRGB;
    status = bind_textures(job, draw, &texels);
    if (status != WAKE_OK)
        return status;
    uniforms.core = draw->core;
    uniforms.intensity = draw->intensity;
    uniforms.additive = draw->blend == WAKE_BLEND_ADDITIVE;
    uniforms.profile = (int32_t)draw->profile;
    uniforms.texels = (int32_t)texels;
    uniforms.flags = flags_for(job->options, draw) | part;
    SDL_PushGPUFragmentUniformData(job->commands, 0, &uniforms, sizeof uniforms);
    SDL_DrawGPUIndexedPrimitives(job->pass, draw->index_count, 1, draw->first_index,
                                 (int32_t)draw->base_vertex, 0);
    return WAKE_OK;
}

// What is opaque goes first and writes depth. Its soft edges then blend over all of that.
static wake_status draw_one(const wksdl_job *job, const wake_draw *draw, fragment_uniforms scene) {
    if (!draw->depth_write || !job->options->depth_test)
        return draw_part(job, draw, scene, 0);
    wake_status status = draw_part(job, draw, scene, SOLID_PART);
    return status != WAKE_OK ? status : draw_part(job, draw, scene, SOFT_PART);
}

wake_status wksdl_draw(const wksdl_job *job) {
    uint32_t first = wk_min_u32(job->options->first_draw, job->upload->draw_count);
    uint32_t count = wk_min_u32(job->options->draw_count, job->upload->draw_count - first);
    if (count == 0)
        return WAKE_OK;
    push_view(job);
    bind_buffers(job);
    fragment_uniforms scene = scene_of(job);
    const wake_draw *draws = job->upload->draws.bytes;
    wake_status result = WAKE_OK;
    for (uint32_t i = first; i < first + count; i++) {
        wake_status status = draws[i].index_count ? draw_one(job, &draws[i], scene) : WAKE_OK;
        if (status != WAKE_OK)
            result = status;
    }
    return result;
}

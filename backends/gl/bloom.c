// Bloom: a sum of blurs, each twice as wide as the last, worked out on a pyramid of images.

#include "bloom.h"

// The share of the bright light that the halo adds, at a strength of 1.
static const float HALO_SHARE = 0.55f;

// How far the halo reaches at a radius of 0 and of 1, in picture heights. Tying it to the
// picture makes it look the same at any resolution.
static const float LEAST_REACH = 0.012f;
static const float GREATEST_REACH = 0.6f;

// Where the halo begins, in the same unit.
static const float INNER_REACH = 1.0f / 720;

// Gives each level its share of the halo, and returns how many levels have any. Like the glare
// of a lens, each octave of distance holds the same light, from the inner reach to the outer.
// Level i is the octave from 2^i pixels, and the first also takes all that is finer.
static int find_weights(float radius, GLint height, float weights[WKGL_BLOOM_LEVELS]) {
    float inner = log2f((float)height * INNER_REACH);
    float outer = log2f((float)height * LEAST_REACH * powf(GREATEST_REACH / LEAST_REACH, radius));
    int count = 0;
    for (; count < WKGL_BLOOM_LEVELS && (count == 0 || (float)count < outer); count++) {
        float from = count == 0 ? inner : fmaxf(inner, (float)count);
        float to = count == WKGL_BLOOM_LEVELS - 1 ? outer : fminf(outer, (float)count + 1);
        weights[count] = fmaxf(to - from, 0) / (outer - inner);
    }
    return count;
}

static wake_status downsample(wkgl_device *device, wkgl_programs *programs, wkgl_pass pass,
                              const wkgl_target *from, wkgl_target *to,
                              const wake_gl_options *options) {
    wake_status status = wkgl_target_use(device, to, (from->width + 1) / 2, (from->height + 1) / 2,
                                         GL_RGBA16F, GL_NONE);
    if (status != WAKE_OK)
        return status;
    const wkgl_program *program = wkgl_use_pass(device, programs, pass);
    if (!program)
        return device->error.status;
    device->driver.Uniform1f(program->threshold, options->bloom_threshold);
    device->driver.Uniform1f(program->exposure, options->exposure);
    wkgl_bind_texture(device, WKGL_UNIT_IMAGE, from->texture);
    wkgl_fill_viewport(device, programs);
    return WAKE_OK;
}

// From the coarsest level up, each becomes its own weighted light plus all that is wider.
static wake_status upsample(wkgl_device *device, wkgl_programs *programs, wkgl_bloom *bloom,
                            const float *weights, int count) {
    const wkgl_driver *gl = &device->driver;
    const wkgl_program *program = wkgl_use_pass(device, programs, WKGL_PASS_BLOOM_UP);
    if (!program)
        return device->error.status;
    wkgl_blend_on(gl, (const GLint[]){GL_ONE, GL_SRC_ALPHA, GL_ONE, GL_NONE}, GL_FUNC_ADD);
    for (int i = count - 2; i >= 0; i--) {
        wkgl_target_bind(device, &bloom->levels[i]);
        wkgl_bind_texture(device, WKGL_UNIT_IMAGE, bloom->levels[i + 1].texture);
        gl->Uniform2f(program->weights, i == count - 2 ? weights[i + 1] : 1, weights[i]);
        wkgl_fill_viewport(device, programs);
    }
    wkgl_blend_off(gl);
    return WAKE_OK;
}

wake_status wkgl_bloom_run(wkgl_device *device, wkgl_programs *programs, wkgl_bloom *bloom,
                           const wkgl_target *image, GLuint peaks, const wake_gl_options *options) {
    wkgl_bind_texture(device, WKGL_UNIT_HALO, peaks);
    float weights[WKGL_BLOOM_LEVELS];
    int count = find_weights(options->bloom_radius, image->height, weights);
    wake_status status =
        downsample(device, programs, WKGL_PASS_BLOOM_EXTRACT, image, &bloom->levels[0], options);
    for (int i = 1; i < count && status == WAKE_OK; i++)
        status = downsample(device, programs, WKGL_PASS_BLOOM_DOWN, &bloom->levels[i - 1],
                            &bloom->levels[i], options);
    if (status == WAKE_OK)
        status = upsample(device, programs, bloom, weights, count);
    bloom->gain = status == WAKE_OK ? HALO_SHARE * options->bloom_strength : 0;
    return status;
}

void wkgl_bloom_delete(const wkgl_device *device, wkgl_bloom *bloom) {
    for (int i = 0; i < WKGL_BLOOM_LEVELS; i++)
        wkgl_target_delete(device, &bloom->levels[i]);
}

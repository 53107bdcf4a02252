// This lists what the GPU path can draw, and never what it cannot. So a field or a choice that is
// added later keeps its style on the CPU until it is listed here.
#include "material/gpu_features.h"

#include "fields/field.h"

#include <string.h>

typedef struct def_member {
    size_t offset, size;
} def_member;

// clang-format off
#define MEMBER(name) {offsetof(wake_style_def, name), sizeof(((wake_style_def *)NULL)->name)}

// These may have any value. Every other member must have its default.
static const def_member members_on_gpu[] = {
    MEMBER(size),
    // The draw carries these, or they only choose what is drawn and when.
    MEMBER(texture), MEMBER(builtin_texture), MEMBER(material), MEMBER(blend), MEMBER(profile),
    MEMBER(intensity), MEMBER(core), MEMBER(layer), MEMBER(priority), MEMBER(depth_write),
    MEMBER(noise_texture), MEMBER(builtin_noise),
    // wake_material
    MEMBER(noise_size), MEMBER(noise_scroll), MEMBER(noise_grow), MEMBER(noise_head),
    MEMBER(noise_tail), MEMBER(detail), MEMBER(warp), MEMBER(edge_fade), MEMBER(peak),
    MEMBER(head_round), MEMBER(erode_head), MEMBER(erode_tail), MEMBER(erode_power),
    MEMBER(soft_head), MEMBER(soft_tail), MEMBER(ramp_count), MEMBER(ramp), MEMBER(additive),
    MEMBER(lit), MEMBER(bump), MEMBER(refract), MEMBER(depth_fade), MEMBER(near_fade),
    // wake_gpu_style
    MEMBER(width_head), MEMBER(width_tail), MEMBER(alpha_head), MEMBER(alpha_tail),
    MEMBER(color_head), MEMBER(color_tail), MEMBER(curve_by), MEMBER(orientation), MEMBER(up),
    MEMBER(texture_rect), MEMBER(texture_mode), MEMBER(tile_length), MEMBER(texture_width),
    MEMBER(scroll),
    // wake_gpu_style_extra
    MEMBER(width_curve_count), MEMBER(width_curve), MEMBER(gradient_count), MEMBER(gradient),
    MEMBER(smoothing), MEMBER(width_unit), MEMBER(cap), MEMBER(glow_width), MEMBER(glow_color),
    MEMBER(glow_alpha), MEMBER(glow_softness),
    // These mean nothing without a member that is not listed.
    MEMBER(speed_head), MEMBER(speed_tail), MEMBER(sides), MEMBER(miter_limit), MEMBER(dash),
    MEMBER(dash_offset), MEMBER(dash_speed),
};
#undef MEMBER
// clang-format on

static bool has_only_gpu_members(const wake_style_def *def, wake_space space) {
    wake_style_def known;
    wk_def_defaults(WAKE_STYLE, space, &known);
    for (int32_t i = 0; i < WK_COUNT(members_on_gpu); i++) {
        const def_member *member = &members_on_gpu[i];
        memcpy((char *)&known + member->offset, (const char *)def + member->offset, member->size);
    }
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a def has no padding
    return memcmp(&known, def, sizeof known) == 0;
}

static bool has_only_gpu_choices(const wake_style_def *def) {
    return def->curve_by <= WAKE_BY_LENGTH && def->orientation <= WAKE_FACE_FIXED &&
           def->texture_mode <= WAKE_TEXTURE_STATIC && def->width_unit <= WAKE_WIDTH_PIXELS &&
           def->cap <= WAKE_CAP_ROUND;
}

static uint32_t bit_if(bool condition, wake_gpu_feature feature) {
    return condition ? (uint32_t)feature : 0;
}

uint32_t wk_gpu_features(const wake_style_def *def, wake_space space) {
    if (!has_only_gpu_members(def, space) || !has_only_gpu_choices(def)) {
        return WK_CPU_ONLY;
    }
    return bit_if(def->width_curve_count || def->gradient_count, WAKE_GPU_CURVES) |
           bit_if(def->smoothing > 0, WAKE_GPU_SMOOTHING) |
           bit_if(def->width_unit == WAKE_WIDTH_PIXELS, WAKE_GPU_PIXEL_WIDTHS) |
           bit_if(def->cap == WAKE_CAP_SQUARE, WAKE_GPU_SQUARE_CAPS) |
           bit_if(def->cap == WAKE_CAP_ROUND, WAKE_GPU_ROUND_CAPS) |
           bit_if(def->glow_width > 0, WAKE_GPU_GLOW) |
           bit_if(def->glow_width > 0 && def->glow_softness > 0, WAKE_GPU_SOFT_GLOW) |
           bit_if(def->texture_mode != WAKE_TEXTURE_STRETCH, WAKE_GPU_TILES);
}

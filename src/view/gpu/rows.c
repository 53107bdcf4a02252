// Describes styles and trails as a renderer's tables hold them.
#include "view/gpu/rows.h"

#include <string.h>

static wake_rgba paint_color(const wk_paint *paint, float along) {
    const float *head = paint->color, *change = paint->color_change;
    const wake_rgba color = {head[0] + along * change[0], head[1] + along * change[1],
                             head[2] + along * change[2], head[3] + along * change[3]};
    return color;
}

wake_gpu_style wk_gpu_style_row(const wake_world *world, uint32_t index) {
    const wk_style *style = wk_style_at(world, index);
    const wake_style_def *def = &style->def;
    const wake_gpu_style row = {index,
                                def->curve_by,
                                def->texture_mode,
                                def->orientation,
                                paint_color(&style->stroke, 0),
                                paint_color(&style->stroke, 1),
                                def->texture_rect,
                                def->up,
                                style->tile_length,
                                def->width_head,
                                def->width_tail,
                                (float)wk_style_scroll(style, wk_world_time(world)),
                                0};
    return row;
}

static float padded_place(const wk_ramps *ramps, int32_t key) {
    return key < ramps->count ? ramps->start[key] : (float)(2 + key);
}

wake_gpu_style_extra wk_gpu_style_extra_row(const wake_world *world, uint32_t index) {
    const wk_style *style = wk_style_at(world, index);
    const wake_style_def *def = &style->def;
    const wake_rgba glow = {def->glow_color.r, def->glow_color.g, def->glow_color.b,
                            def->glow_alpha};
    wake_gpu_style_extra row;
    memset(&row, 0, sizeof row);
    row.index = index;
    row.features = style->gpu_features;
    row.smoothing = def->smoothing;
    row.key_count = (uint32_t)style->key_count;
    row.glow_color = glow;
    row.glow_width = def->glow_width;
    row.glow_softness = def->glow_softness;
    row.greatest_width = 2 * style->half_width;
    float factor = 1;
    wake_rgba color = {1, 1, 1, 1};
    for (int32_t key = 0; key < WAKE_MAX_KEYS; key++) {
        factor = key < def->width_curve_count ? def->width_curve[key].value : factor;
        color = key < def->gradient_count ? def->gradient[key].color : color;
        row.curve_at[key] = padded_place(&style->width_curve, key);
        row.curve[key] = factor;
        row.gradient_at[key] = padded_place(&style->gradient, key);
        row.gradient[key] = color;
    }
    memcpy(row.key_at, style->keys, sizeof row.key_at);
    return row;
}

wake_gpu_trail wk_gpu_trail_row(const wake_world *world, wk_ref ref) {
    const wk_history *history = wk_history_at(world, ref);
    const wk_history_cold *cold = wk_history_cold_at(world, ref);
    const wake_gpu_trail row = {
        wk_gpu_row(ref),
        history->effect.slot.link,
        wk_gpu_sample_row(history->ring),
        (1u << history->ring_bits) - 1,
        (uint32_t)history->lifetime,
        (history->flags & WK_HAS_EXTRAS) != 0,
        cold->def.width_scale,
        (float)wk_fraction(cold->distance_origin / wk_style_of(world, ref)->tile_length),
        cold->def.tint,
        cold->def.base_color,
        cold->def.tip_color,
        0.5f * (float)cold->def.taper,
        {0, 0, 0}};
    return row;
}

wake_gpu_motion wk_gpu_motion_row(const wake_world *world, wk_ref ref) {
    const wake_blade_def *def = &wk_history_cold_at(world, ref)->def;
    const bool has_clock = wk_history_at(world, ref)->effect.clock != 0;
    const wake_gpu_motion row = {
        wk_gpu_row(ref),
        (wk_history_at(world, ref)->flags & WK_DRIFTS) != 0,
        def->inherit_velocity,
        def->turbulence,
        def->drift,
        def->gravity,
        wk_history_cold_at(world, ref)->wind_offset,
        has_clock,
        has_clock ? (uint32_t)wk_tick_of(world, ref) : 0,
        has_clock ? (float)wk_style_scroll(wk_style_of(world, ref), wk_time_of(world, ref)) : 0};
    return row;
}

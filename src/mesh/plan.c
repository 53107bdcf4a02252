// Decides what each stage does for a style.
#include "mesh/plan.h"

void wk_plan_open(wk_plan *plan, const wk_layout *layout, const wk_camera *camera,
                  wake_space space) {
    plan->style = NULL;
    plan->layout = layout;
    plan->camera = camera;
    plan->space = space;
    plan->pixel_slope = wk_length(camera->pixel.normal);
    plan->arc_tolerance = wk_max(0.1f, camera->lod_pixels / 2);
    plan->widest_arc = (float)WK_PI / (camera->lod_pixels > 0 ? 2 : 8);
}

static wk_shape shape_for(const wake_style_def *def, wk_primitive primitive) {
    if (primitive != WK_CENTER_LINE) {
        return primitive == WK_SPRITES ? WK_SHAPE_SPRITE : WK_SHAPE_BLADE;
    }
    if (def->shape != WAKE_SHAPE_FLAT) {
        return def->shape == WAKE_SHAPE_TUBE ? WK_SHAPE_TUBE : WK_SHAPE_CROSS;
    }
    return def->join == WAKE_JOIN_SMOOTH ? WK_SHAPE_RIBBON : WK_SHAPE_JOINED;
}

static uint32_t steps_for(const wk_plan *plan) {
    const wk_style *style = plan->style;
    const wake_style_def *def = &style->def;
    const wake_mesh_def *layout = &plan->layout->def;
    const bool tube = plan->shape == WK_SHAPE_TUBE;
    const bool has_margin = layout->edge_margin > 0 && def->feather == 0 && !tube;
    const bool has_normals = plan->layout->values & WK_VALUES(WK_VALUE_NORMAL, 6);
    uint32_t steps = 0;
    if (plan->camera->lod_pixels > 0 && def->texture_mode != WAKE_TEXTURE_PER_SEGMENT) {
        steps |= WK_STEP_THIN;
    }
    if (plan->shape == WK_SHAPE_BLADE && def->blend == WAKE_BLEND_ADDITIVE) {
        steps |= WK_STEP_STEADY;
    }
    if (style->key_count || style->variation.width_bend > 0 || style->variation.color_bend > 0) {
        steps |= WK_STEP_KEYS;
    }
    if (style->splits_tiles || (layout->split_repeats && style->state.repeats)) {
        steps |= WK_STEP_TILES;
    }
    if (plan->pixel_widths && plan->camera->perspective != 0) {
        steps |= WK_STEP_NEAR_CLIP;
    }
    if (def->dash_count) {
        steps |= WK_STEP_DASHES;
    }
    if (plan->cap == WAKE_CAP_SQUARE ||
        (plan->cap == WAKE_CAP_BUTT && (has_margin || wk_has_material(style)))) {
        steps |= WK_STEP_EXTEND;
    }
    if (has_normals && !tube) {
        steps |= WK_STEP_NORMALS;
    }
    if (plan->cap == WAKE_CAP_ROUND || def->feather > 0 || tube) {
        steps |= WK_STEP_CAPS;
    }
    return steps;
}

static void add_passes(wk_plan *plan, const wk_paint *paint) {
    const float feather = plan->style->def.feather / 2;
    const bool flat = plan->shape != WK_SHAPE_TUBE && plan->shape != WK_SHAPE_SPRITE;
    wk_pass pass = {
        paint, paint == &plan->style->glow,   flat && (feather > 0 || paint->softness > 0),
        false, plan->layout->def.edge_margin, 0};
    if (pass.is_soft) {
        pass.fringe_pixels = plan->pixel_widths ? feather : 0;
        pass.fringe_units = plan->pixel_widths ? 0 : feather;
    }
    plan->passes[plan->pass_count++] = pass;
    if (plan->shape == WK_SHAPE_CROSS) {
        pass.second_plane = true;
        plan->passes[plan->pass_count++] = pass;
    }
}

static void find_sprite_axes(wk_plan *plan) {
    const wk_camera *camera = plan->camera;
    wake_vec3 *axes = plan->sprite_axes;
    if (!wk_sprites_face_camera(plan->style, plan->space)) {
        axes[0] = wk_vec(1, 0, 0);
        axes[1] = wk_vec(0, plan->space == WAKE_2D ? 1.0f : -1.0f, 0);
        return;
    }
    axes[0] = wk_unit_or(wk_cross(camera->forward, plan->style->def.up),
                         wk_perpendicular(camera->forward));
    axes[1] = wk_cross(camera->forward, axes[0]);
    // A mirrored matrix may only have y down, and then right is still right.
    if (camera->mirrored && wk_dot(axes[0], camera->right) < 0) {
        axes[0] = wk_scale(axes[0], -1);
    }
}

void wk_particle_axes(const wk_camera *camera, const wk_style *style, wake_space space,
                      wake_vec3 *axes) {
    const bool faces_camera = wk_sprites_face_camera(style, space);
    const wake_vec3 away = space == WAKE_2D ? wk_vec(0, 0, 1)
                           : faces_camera
                               ? camera->forward
                               : wk_unit_or(wk_scale(style->def.up, -1), camera->forward);
    axes[0] = faces_camera ? camera->right
                           : wk_unit_or(wk_reject(wk_vec(1, 0, 0), away), wk_perpendicular(away));
    axes[1] = wk_cross(away, axes[0]);
    // A mirrored matrix may only have y down, and then the style's `up` says which way is.
    if (faces_camera && camera->mirrored && wk_dot(axes[1], style->def.up) > 0) {
        axes[1] = wk_scale(axes[1], -1);
    }
}

void wk_plan_compile(wk_plan *plan, const wk_style *style, wk_primitive primitive) {
    const wake_style_def *def = &style->def;
    const bool fixed = def->orientation == WAKE_FACE_FIXED, line = primitive == WK_CENTER_LINE;
    plan->style = style;
    plan->primitive = primitive;
    plan->shape = shape_for(def, primitive);
    plan->eye = fixed ? def->up : plan->camera->eye;
    plan->perspective = fixed ? 0 : plan->camera->perspective;
    plan->pixel_widths = line && def->width_unit == WAKE_WIDTH_PIXELS;
    plan->on_screen = plan->pixel_widths && plan->perspective != 0;
    plan->textured = def->texture || def->builtin_texture || def->material ||
                     wk_has_material(style) || def->texture_mode != WAKE_TEXTURE_STRETCH;
    plan->writes_material = style->material_uses && plan->layout->carries_materials;
    plan->cap = line ? def->cap : WAKE_CAP_BUTT;
    wk_plan_set_time(plan, plan->tick);
    plan->steps = primitive == WK_SPRITES ? 0 : steps_for(plan);
    plan->clamps_u = (plan->steps & WK_STEP_TILES) ||
                     (def->texture_mode == WAKE_TEXTURE_STRETCH && def->scroll == 0);
    if (primitive == WK_SPRITES) {
        find_sprite_axes(plan);
        wk_particle_axes(plan->camera, style, plan->space, plan->particle_axes);
    }
    plan->pass_count = 0;
    if (def->glow_width > 0 && primitive != WK_SPRITES) {
        add_passes(plan, &style->glow);
    }
    add_passes(plan, &style->stroke);
    plan->is_bare_ribbon = plan->shape == WK_SHAPE_RIBBON && plan->pass_count == 1 &&
                           plan->cap == WAKE_CAP_BUTT && !(plan->steps & ~(uint32_t)WK_STEP_EXTEND);
}

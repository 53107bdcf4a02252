// The fields of a style. Defaults are a trail's; presets.c has what other kinds change.
#include "fields/field_rows.h"

const char *const wk_bool_words[] = {"false", "true", NULL};
const char *const wk_auto_words[] = {"auto", NULL};
const char *const wk_builtin_words[] = {"none", "fire", "ice",   "electric", "soft",   "smoke",
                                        "beam", "rope", "chain", "tread",    "runner", "dot",
                                        "glow", "star", "ring",  NULL};

static const char *const noise_words[] = {"none", "smooth", "clouds", "puffs", NULL};
static const char *const curve_by_words[] = {"age", "length", "speed", NULL};
static const char *const orientation_words[] = {"camera", "fixed", NULL};
static const char *const width_unit_words[] = {"world", "pixels", NULL};
static const char *const shape_words[] = {"flat", "cross", "tube", NULL};
static const char *const join_words[] = {"smooth", "miter", "bevel", "round", NULL};
static const char *const cap_words[] = {"butt", "square", "round", NULL};
static const char *const mode_words[] = {"stretch", "tile", "static", "perSegment", NULL};
static const char *const blend_words[] = {"alpha", "additive", "premultiplied", NULL};
static const char *const profile_words[] = {"flat", "sine", "neon", NULL};

#define WK_DEF wake_style_def
// clang-format off
static const wk_field style_rows[] = {
    WK_PAIR("width", WAKE_FIELD_NUMBER, width, 1, WK_FAR, "units", "Sets widthHead and widthTail."),
    WK_NUMBER("widthHead", width_head, 0, WK_FAR, WK_EACH(10, 0.1), "units", "Full width at the head. For a blade, a factor on its length."),
    WK_NUMBER("widthTail", width_tail, 0, WK_FAR, WK_BOTH(0), "units", "Full width at the tail."),
    WK_PAIR("alpha", WAKE_FIELD_NUMBER, alpha, 1, 1, "", "Sets alphaHead and alphaTail."),
    WK_NUMBER("alphaHead", alpha_head, 0, 1, WK_BOTH(1), "", "Opacity at the head."),
    WK_NUMBER("alphaTail", alpha_tail, 0, 1, WK_BOTH(0), "", "Opacity at the tail."),
    WK_PAIR("color", WAKE_FIELD_COLOR, color, 3, 1, "", "Sets colorHead and colorTail."),
    WK_RGB("colorHead", color_head, 0, NULL, 1, "sRGB colour at the head."),
    WK_RGB("colorTail", color_tail, WK_MAY_BE_AUTO, wk_auto_words, WAKE_AUTO, "sRGB colour at the tail; automatic or empty, it is colorHead."),
    WK_KEYS("widthCurve", width_curve, 2, 1000, "Up to 8 keys of [place, factor], multiplied into the width."),
    WK_KEYS("gradient", gradient, 5, 1, "Up to 8 keys of [place, r, g, b, a], multiplied into the colour."),
    WK_CHOICE("curveBy", curve_by, curve_by_words, WAKE_BY_AGE, "What runs from 0 at the head to 1 at the tail. Effects with no history use length."),
    WK_NUMBER("speedHead", speed_head, 0, WK_FAR, WK_EACH(1000, 10), "units/s", "With curveBy speed, the speed that has the head's look."),
    WK_NUMBER("speedTail", speed_tail, 0, WK_FAR, WK_BOTH(0), "units/s", "With curveBy speed, the speed that has the tail's look."),
    WK_CHOICE("orientation", orientation, orientation_words, WAKE_FACE_CAMERA, "Face the eye, or spread along cross(direction, up)."),
    WK_XYZ("up", up, -WK_FAR, WK_EACH_XYZ(0, 0, -1, 0, 1, 0), "", "The surface's normal, for fixed orientation; also where a tube's or a cross's frame starts."),
    WK_CHOICE("widthUnit", width_unit, width_unit_words, WAKE_WIDTH_WORLD, "World units, or pixels on screen at any depth."),
    WK_CHOICE("shape", shape, shape_words, WAKE_SHAPE_FLAT, "One ribbon, two crossed, or a tube with real normals."),
    WK_INTEGER("sides", sides, 3, 64, 8, "Faces around a tube."),
    WK_CHOICE("join", join, join_words, WAKE_JOIN_SMOOTH, "How corners are filled. smooth is the fastest and suits dense points."),
    WK_NUMBER("miterLimit", miter_limit, 1, 100, WK_BOTH(4), "half-widths", "A mitre that would reach further from the path is bevelled."),
    WK_CHOICE("cap", cap, cap_words, WAKE_CAP_BUTT, "How the ends of a stroke, and of each dash, are closed."),
    {"dash", WAKE_FIELD_LIST, WK_FLOAT, WK_AT(dash), WK_AT(dash_count), 1, WAKE_MAX_KEYS, 1, WK_COUNTED, 0, WK_FAR, {{8, 6}, {0.08, 0.06}}, wk_bool_words, "units",
     "Lengths of dash, gap, dash ..., running on across corners. true is 8 and 6 in 2D, 0.08 and 0.06 in 3D."},
    WK_NUMBER("dashOffset", dash_offset, -WK_FAR, WK_FAR, WK_BOTH(0), "units", "How far into the pattern the stroke begins."),
    WK_NUMBER("dashSpeed", dash_speed, -1e6, 1e6, WK_BOTH(0), "units/s", "How fast dashes travel along the stroke."),
    WK_NUMBER("smoothing", smoothing, 0, WK_FAR, WK_BOTH(0), "units", "How far the drawn curve may stray from a spline through the points; 0 is off."),
    WK_NUMBER("feather", feather, 0, WK_FAR, WK_BOTH(0), "units", "Width of a fade across each edge, for renderers with no anti-aliasing."),
    WK_TEXTURE("texture", texture, builtin_texture, wk_builtin_words, "A built-in texture's name or the host's handle; in a scene file, a name or a PNG's path."),
    WK_LIST("textureRect", texture_rect, 4, -1000, 1000, WK_BOTH(0, 0, 1, 1), "", "The part of an atlas to use: x, y, width, height, in texture coordinates."),
    WK_CHOICE("textureMode", texture_mode, mode_words, WAKE_TEXTURE_STRETCH, "Once along the stroke, tiled from the head, tiled and pinned to the world, or once a segment."),
    WK_NUMBER_OR(WK_MAY_BE_AUTO, wk_auto_words, "tileLength", tile_length, 1e-6, WK_FAR, WK_BOTH(WAKE_AUTO), "units", "Length of one tile; automatic, the texture's width in 2D and 1 in 3D."),
    WK_NUMBER("textureWidth", texture_width, 1, 1e6, WK_BOTH(64), "pixels", "Width of the host's texture, for an automatic tileLength."),
    WK_NUMBER("scroll", scroll, -1e6, 1e6, WK_BOTH(0), "u/s", "u gained each second."),
    WK_CHOICE("blend", blend, blend_words, WAKE_BLEND_ALPHA, "How it meets what is behind. premultiplied is for textures that are."),
    WK_SWITCH("blendOnce", blend_once, 0, "Blend only once where the stroke overlaps itself. Each such stroke is a draw of its own."),
    WK_CHOICE("profile", profile, profile_words, WAKE_PROFILE_FLAT, "Brightness across the width."),
    WK_NUMBER("intensity", intensity, 0, 10000, WK_BOTH(1), "", "HDR multiplier on the colour."),
    WK_NUMBER("core", core, 0, 10000, WK_BOTH(12), "", "Tightness of the neon profile's core."),
    WK_NUMBER("glowWidth", glow_width, 0, 1000, WK_BOTH(0), "widths", "A wider, dimmer pass under the stroke; 0 is off."),
    WK_RGB("glowColor", glow_color, WK_MAY_BE_AUTO, wk_auto_words, WAKE_AUTO, "Colour of the glow; automatic, the stroke's own."),
    WK_NUMBER("glowAlpha", glow_alpha, 0, 1, WK_BOTH(0.3), "", "Opacity of the glow, times the stroke's."),
    WK_NUMBER("glowSoftness", glow_softness, 0, 1, WK_BOTH(0.6), "", "The share of the glow's half-width that fades out."),
    WK_HANDLE("material", material, "The host's own tag, handed back in each draw."),
    WK_INTEGER("layer", layer, -32768, 32767, 0, "Draw order: lower layers first."),
    WK_INTEGER("priority", priority, -32768, 32767, 0, "Past a view's vertex budget, the lowest priority is dropped first."),
    WK_SWITCH("depthWrite", depth_write, 0, "Write depth where it is opaque, so that it hides its own far parts and other effects."),
    WK_TEXTURE("noise", noise_texture, builtin_noise, noise_words, "The material's noise: a built-in one or the host's handle; in a scene file, a name or a grey PNG's path."),
    WK_LIST("noiseSize", noise_size, 2, 1e-3, 1e6, WK_EACH_XYZ(100, 1, 0, 1, 1, 0), "units, widths", "One tile of noise, along and across. Long and narrow makes streaks."),
    WK_LIST("noiseScroll", noise_scroll, 2, -100, 100, WK_BOTH(0), "tiles/s", "Along and across. 0 is pinned to the world, and positive flows to the tail."),
    WK_SWITCH("noiseGrow", noise_grow, 0, "Keep the noise's features round as the stroke widens."),
    WK_NUMBER("noiseHead", noise_head, 0, 2, WK_BOTH(0), "density", "How much density the noise removes at birth."),
    WK_NUMBER("noiseTail", noise_tail, 0, 2, WK_BOTH(0), "density", "How much density the noise removes at death."),
    WK_NUMBER("detail", detail, 0, 1, WK_BOTH(0), "", "Weight of a second layer of noise, twice as fine, that moves at another speed."),
    WK_NUMBER("warp", warp, 0, 2, WK_BOTH(0), "", "Distorts the noise into swirls."),
    WK_NUMBER("edgeFade", edge_fade, 0, 1, WK_BOTH(0), "half-widths", "How far in from each edge the density rises."),
    WK_NUMBER("peak", peak, -0.99, 0.99, WK_BOTH(0), "", "Where across the stroke it is densest. Toward 1 is a blade's tip."),
    WK_NUMBER("headRound", head_round, 0, 16, WK_BOTH(0), "half-widths", "Rounds the density off at the head. It needs edgeFade, and a cap that is not round."),
    WK_NUMBER("erodeHead", erode_head, 0, 1, WK_BOTH(0), "density", "Density removed at birth."),
    WK_NUMBER("erodeTail", erode_tail, 0, 1, WK_BOTH(0), "density", "Density removed at death."),
    WK_NUMBER("erodePower", erode_power, 0.1, 8, WK_BOTH(1), "", "The curve of erosion over life. Above 1, it stays whole longer and then breaks up fast."),
    WK_NUMBER("softHead", soft_head, 0, 1, WK_BOTH(0), "density", "Width of the fade at the eroding edge, at birth. 0 is crisp."),
    WK_NUMBER("softTail", soft_tail, 0, 1, WK_BOTH(0), "density", "Width of the fade at the eroding edge, at death."),
    WK_KEYS("ramp", ramp, 6, 10000, "Up to 8 keys of [density, r, g, b, a, intensity], multiplied into the colour. Two at one place make a band."),
    WK_NUMBER_OR(WK_MAY_BE_AUTO, wk_auto_words, "additive", additive, 0, 1, WK_BOTH(WAKE_AUTO), "", "0 covers the background and 1 adds to it. Automatic follows blend."),
    WK_NUMBER("lit", lit, 0, 1, WK_BOTH(0), "", "How much the sun and the ambient light shade it."),
    WK_NUMBER("bump", bump, 0, 8, WK_BOTH(0), "", "How far the noise bends the normal, for lit and refract."),
    WK_NUMBER("refract", refract, -2, 2, WK_BOTH(0), "half-widths", "How far it displaces what is behind it."),
    WK_NUMBER("depthFade", depth_fade, 0, 1e6, WK_BOTH(0), "units", "It fades out over this distance in front of the scene's depth; 0 is off."),
    WK_NUMBER("nearFade", near_fade, 0, 1e6, WK_BOTH(0), "units", "It fades out between this distance from the eye and half of it; 0 is off."),
};
// clang-format on
#undef WK_DEF

wk_fields wk_style_fields(void) {
    wk_fields fields = {style_rows, WK_COUNT(style_rows)};
    return fields;
}

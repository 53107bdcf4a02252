// Each kind's default style, and the presets that need no material.
#include "fields/setting_rows.h"

// clang-format off
static const wk_setting trail_style[] = {WK_DONE};
static const wk_setting blade_style[] = {WK_VALUE("width", 1), WK_ADDITIVE, WK_DONE};
static const wk_setting line_style[] = {
    WK_SIZED("width", 4, 0.04f), WK_VALUE("alpha", 1), WK_WORD("curveBy", "length"), WK_WORD("join", "miter"), WK_DONE};
static const wk_setting beam_style[] = {
    WK_SIZED("width", 8, 0.08f), WK_VALUE("alpha", 1), WK_WORD("curveBy", "length"), WK_WORD("join", "round"),
    WK_ADDITIVE, WK_WORD("texture", "beam"), WK_WORD("textureMode", "tile"), WK_VALUE("scroll", 3),
    WK_VALUE("glowWidth", 3), WK_DONE};
static const wk_setting lightning_style[] = {
    WK_SIZED("width", 2, 0.02f), WK_VALUE("alpha", 1), WK_WORD("curveBy", "length"), WK_WORD("join", "miter"),
    WK_VALUE("miterLimit", 2), WK_ADDITIVE, WK_VALUE("glowWidth", 4), WK_NUMBERS("glowColor", 3, 0, 1, 1), WK_DONE};
static const wk_setting rope_style[] = {
    WK_SIZED("width", 6, 0.05f), WK_VALUE("alpha", 1), WK_WORD("curveBy", "length"), WK_WORD("texture", "rope"),
    WK_WORD("textureMode", "tile"), WK_SIZED("tileLength", 28, 0.24f), WK_DONE};
static const wk_setting ghosts_style[] = {WK_VALUE("alphaHead", 0.6f), WK_DONE};
static const wk_setting particles_style[] = {WK_SIZED("width", 10, 0.1f), WK_WORD("texture", "dot"), WK_DONE};

static const wk_setting neon_preset[] = {
    WK_WORD("profile", "neon"), WK_VALUE("intensity", 5), WK_VALUE("core", 12), WK_SIZED("widthHead", 24, 0.48f),
    WK_ADDITIVE, WK_DONE};
static const wk_setting sine_preset[] = {
    WK_WORD("profile", "sine"), WK_SIZED("width", 16, 0.2f), WK_VALUE("alpha", 1), WK_ADDITIVE, WK_DONE};
static const wk_setting soft_preset[] = {WK_WORD("texture", "soft"), WK_SIZED("widthHead", 20, 0.2f), WK_DONE};
static const wk_setting fire_preset[] = {
    WK_WORD("texture", "fire"), WK_WORD("textureMode", "static"), WK_SIZED("tileLength", 220, 2.2f), WK_VALUE("scroll", 1),
    WK_SIZED("widthHead", 48, 0.48f), WK_SIZED("widthTail", 20, 0.2f), WK_NUMBERS("colorTail", 3, 1, 0.45f, 0.2f),
    WK_NUMBERS("widthCurve", 6, 0, 0.45f, 0.05f, 0.82f, 0.14f, 1),
    WK_WORD("cap", "round"), WK_VALUE("intensity", 2), WK_RISING("drift", 50, 0.5f), WK_VALUE("lifetime", 0.7f), WK_ADDITIVE, WK_DONE};
static const wk_setting ice_preset[] = {
    WK_WORD("texture", "ice"), WK_WORD("textureMode", "static"), WK_SIZED("tileLength", 170, 1.7f),
    WK_SIZED("widthHead", 42, 0.42f), WK_SIZED("widthTail", 18, 0.18f), WK_WORD("cap", "round"),
    WK_VALUE("lifetime", 1), WK_WORD("blend", "alpha"), WK_DONE};
static const wk_setting electric_preset[] = {
    WK_WORD("texture", "electric"), WK_WORD("textureMode", "tile"), WK_SIZED("tileLength", 200, 2), WK_VALUE("scroll", 7),
    WK_NUMBERS("colorHead", 3, 0.75f, 0.85f, 1), WK_NUMBERS("colorTail", 3, 0.4f, 0.3f, 1),
    WK_SIZED("widthHead", 44, 0.44f), WK_SIZED("widthTail", 20, 0.2f), WK_VALUE("intensity", 5), WK_ADDITIVE, WK_DONE};
static const wk_setting smoke_preset[] = {
    WK_WORD("texture", "smoke"), WK_WORD("textureMode", "static"), WK_SIZED("tileLength", 260, 2.6f),
    WK_SIZED("widthHead", 10, 0.1f), WK_SIZED("widthTail", 90, 0.9f), WK_VALUE("alphaHead", 0.85f), WK_VALUE("lifetime", 2.5f),
    WK_RISING("drift", 14, 0.14f), WK_SIZED("turbulence", 8, 0.08f), WK_VALUE("minInterval", 0.03f), WK_DONE};
static const wk_setting vapour_preset[] = {
    WK_WORD("texture", "soft"), WK_SIZED("widthHead", 4, 0.05f), WK_SIZED("widthTail", 30, 0.4f), WK_VALUE("alphaHead", 0.9f),
    WK_VALUE("lifetime", 1.6f), WK_SIZED("turbulence", 2, 0.02f), WK_DONE};
static const wk_setting tracer_preset[] = {
    WK_WORD("profile", "neon"), WK_VALUE("intensity", 4), WK_SIZED("widthHead", 9, 0.09f), WK_VALUE("lifetime", 0.14f),
    WK_NUMBERS("colorHead", 3, 1, 0.75f, 0.3f), WK_NUMBERS("colorTail", 3, 1, 0.3f, 0.05f), WK_WORD("cap", "round"), WK_ADDITIVE, WK_DONE};
static const wk_setting sparks_preset[] = {
    WK_SIZED("widthHead", 2.5f, 0.025f), WK_VALUE("lifetime", 0.16f), WK_VALUE("intensity", 5),
    WK_NUMBERS("colorHead", 3, 1, 0.8f, 0.45f), WK_NUMBERS("colorTail", 3, 1, 0.2f, 0), WK_ADDITIVE, WK_DONE};
static const wk_setting streak_preset[] = {
    WK_WORD("profile", "neon"), WK_VALUE("core", 5), WK_VALUE("intensity", 1.6f), WK_SIZED("widthHead", 48, 0.6f),
    WK_NUMBERS("colorHead", 3, 0.1f, 0.55f, 1), WK_NUMBERS("colorTail", 3, 0.4f, 0.15f, 1), WK_VALUE("lifetime", 0.4f),
    WK_WORD("join", "round"), WK_WORD("cap", "round"), WK_WORD("curveBy", "length"), WK_ADDITIVE, WK_DONE};
static const wk_setting dash_preset[] = {
    WK_WORD("tint", "dash"), WK_DONE};
static const wk_setting damage_preset[] = {WK_WORD("tint", "damage"), WK_DONE};
static const wk_setting heal_preset[] = {WK_WORD("tint", "heal"), WK_DONE};
static const float magic_gradient[] = {0, 0.4f, 0.9f, 1, 1,   0.4f, 0.6f, 0.3f, 1, 1,   1, 1, 0.2f, 0.6f, 1};
static const wk_setting magic_preset[] = {
    WK_WORD("profile", "neon"), WK_VALUE("intensity", 3), WK_VALUE("core", 8), WK_SIZED("widthHead", 16, 0.2f), WK_VALUE("lifetime", 1),
    WK_KEYED("gradient", magic_gradient),
    WK_SIZED("smoothing", 0.25f, 0.003f), WK_WORD("cap", "round"), WK_ADDITIVE, WK_DONE};
static const wk_setting skid_preset[] = {
    WK_WORD("texture", "tread"), WK_WORD("textureMode", "static"), WK_SIZED("tileLength", 28, 0.5f), WK_SIZED("width", 14, 0.25f),
    WK_NUMBERS("color", 3, 0.02f, 0.02f, 0.02f), WK_VALUE("alphaHead", 1), WK_WORD("orientation", "fixed"), WK_VALUE("lifetime", 8),
    WK_VALUE("minInterval", 0.03f), WK_DONE};
static const wk_setting tread_preset[] = {
    WK_WORD("texture", "tread"), WK_WORD("textureMode", "static"), WK_SIZED("tileLength", 28, 0.5f), WK_SIZED("width", 14, 0.25f),
    WK_VALUE("lifetime", 4), WK_WORD("blend", "alpha"), WK_DONE};
static const wk_setting beam_preset[] = {
    WK_WORD("texture", "beam"), WK_WORD("textureMode", "tile"), WK_VALUE("scroll", 3), WK_SIZED("width", 8, 0.08f),
    WK_VALUE("glowWidth", 3), WK_ADDITIVE, WK_DONE};
static const wk_setting slash_preset[] = {
    WK_VALUE("lifetime", 0.22f), WK_VALUE("widthHead", 1), WK_VALUE("widthTail", 0.1f), WK_WORD("taper", "tip"),
    WK_NUMBERS("baseColor", 4, 0.3f, 0.5f, 1, 0), WK_NUMBERS("colorTail", 3, 0.3f, 0.55f, 1), WK_VALUE("intensity", 1.6f),
    WK_SIZED("smoothing", 0.25f, 0.002f), WK_ADDITIVE, WK_DONE};
static const float sabre_gradient[] = {0, 1, 1, 1, 1,   0.12f, 1, 1, 1, 0.4f,   0.4f, 1, 1, 1, 0.09f,   1, 1, 1, 1, 0};
static const wk_setting sabre_preset[] = {
    WK_VALUE("lifetime", 0.2f), WK_VALUE("widthHead", 1), WK_VALUE("widthTail", 0.7f), WK_WORD("taper", "middle"),
    WK_KEYED("gradient", sabre_gradient),
    WK_NUMBERS("color", 3, 0.15f, 1, 0.3f), WK_NUMBERS("baseColor", 4, 1, 1, 1, 0.3f), WK_VALUE("intensity", 4),
    WK_WORD("texture", "beam"), WK_SIZED("smoothing", 0.25f, 0.002f), WK_ADDITIVE, WK_DONE};
static const wk_setting laser_preset[] = {
    WK_WORD("profile", "neon"), WK_VALUE("intensity", 3), WK_NUMBERS("color", 3, 1, 0.1f, 0.08f), WK_SIZED("width", 12, 0.12f),
    WK_WORD("cap", "round"), WK_VALUE("glowAlpha", 0.06f), WK_ADDITIVE, WK_DONE};
static const wk_setting storm_preset[] = {
    WK_VALUE("subdivisions", 7), WK_VALUE("branchChance", 0.08f), WK_VALUE("branchDepth", 2), WK_VALUE("interval", 0.12f),
    WK_VALUE("intensity", 3), WK_SIZED("widthHead", 3, 0.03f), WK_SIZED("widthTail", 1.5f, 0.015f),
    WK_NUMBERS("glowColor", 3, 0.5f, 0.55f, 1), WK_VALUE("glowWidth", 6), WK_VALUE("glowSoftness", 1), WK_DONE};
static const wk_setting arc_preset[] = {
    WK_WORD("morph", "true"), WK_VALUE("interval", 0.12f), WK_VALUE("subdivisions", 6), WK_VALUE("branchChance", 0.03f),
    WK_VALUE("intensity", 4), WK_NUMBERS("color", 3, 0.85f, 0.8f, 1), WK_NUMBERS("glowColor", 3, 0.55f, 0.3f, 1),
    WK_VALUE("glowWidth", 6), WK_VALUE("glowSoftness", 1), WK_DONE};
static const wk_setting rope_preset[] = {
    WK_WORD("texture", "rope"), WK_WORD("textureMode", "tile"), WK_SIZED("tileLength", 28, 0.24f), WK_SIZED("width", 6, 0.05f),
    WK_VALUE("alpha", 1), WK_SIZED("smoothing", 0.25f, 0.002f), WK_DONE};
static const wk_setting chain_preset[] = {
    WK_WORD("texture", "chain"), WK_WORD("textureMode", "tile"), WK_SIZED("tileLength", 28, 0.2f), WK_SIZED("width", 14, 0.1f),
    WK_VALUE("alpha", 1), WK_DONE};

static const wk_preset all_presets[] = {
    {"neon", WAKE_TRAIL, neon_preset, "A white-hot core in a coloured glow."},
    {"sine", WAKE_TRAIL, sine_preset, "A soft ribbon of light of even width."},
    {"soft", WAKE_TRAIL, soft_preset, "A plain trail with clear edges."},
    {"fire", WAKE_TRAIL, fire_preset, "Rising flames, from orange to clear."},
    {"ice", WAKE_TRAIL, ice_preset, "Pale blue frost with white sparkle."},
    {"electric", WAKE_TRAIL, electric_preset, "Jagged white strands, scrolling fast."},
    {"smoke", WAKE_TRAIL, smoke_preset, "Missile smoke that spreads and drifts."},
    {"vapour", WAKE_TRAIL, vapour_preset, "A thin wingtip vapour trail."},
    {"tracer", WAKE_TRAIL, tracer_preset, "A bullet's short, hot streak."},
    {"sparks", WAKE_TRAIL, sparks_preset, "A hairline that cools from yellow to red."},
    {"streak", WAKE_TRAIL, streak_preset, "The bold blue wake of a dash."},
    {"magic", WAKE_TRAIL, magic_preset, "A smooth neon thread from cyan to pink."},
    {"skid", WAKE_TRAIL, skid_preset, "Tyre marks that lie on the ground."},
    {"tread", WAKE_TRAIL, tread_preset, "A tyre's print, pinned to the world, in any colour."},
    {"slash", WAKE_BLADE, slash_preset, "A sword's crescent, bright at the tip."},
    {"sabre", WAKE_BLADE, sabre_preset, "The sweep of a blade of light."},
    {"beam", WAKE_BEAM, beam_preset, "A scrolling ray in a wide glow, as a beam has by default."},
    {"laser", WAKE_BEAM, laser_preset, "A red beam with a white core."},
    {"storm", WAKE_LIGHTNING, storm_preset, "A finely branched bolt."},
    {"arc", WAKE_LIGHTNING, arc_preset, "An electric arc that writhes from shape to shape."},
    {"rope", WAKE_ROPE, rope_preset, "Twisted hemp."},
    {"chain", WAKE_ROPE, chain_preset, "Steel links."},
    {"dash", WAKE_GHOSTS, dash_preset, "Blue after-images."},
    {"damage", WAKE_GHOSTS, damage_preset, "Red after-images."},
    {"heal", WAKE_GHOSTS, heal_preset, "Pale green after-images."},
};
// clang-format on

const wk_preset *wk_preset_at(int32_t index) {
    if (index >= WK_COUNT(all_presets)) {
        return wk_material_preset_at(index - WK_COUNT(all_presets));
    }
    return index >= 0 ? &all_presets[index] : NULL;
}

const wk_setting *wk_default_style_settings(wake_kind kind) {
    static const wk_setting *const styles[] = {
        trail_style, blade_style,  line_style,  beam_style,  lightning_style,
        rope_style,  ghosts_style, trail_style, trail_style, particles_style};
    return styles[kind];
}

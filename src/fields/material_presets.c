// The presets that use a material or particles.
#include "fields/setting_rows.h"

// clang-format off

// Erosion does the fading, so alpha stays at 1.
#define WK_ERODING WK_VALUE("alpha", 1), WK_VALUE("edgeFade", 1), WK_WORD("blend", "alpha"), WK_WORD("texture", "none")
#define WK_CURVED WK_SIZED("smoothing", 0.25f, 0.003f)

static const float crescent_ramp[] = {
    0, 0.03f, 0.01f, 0.1f, 0.95f, 1,   0.17f, 0.09f, 0.02f, 0.28f, 1, 1,
    0.17f, 0.15f, 0.2f, 1, 1, 1.3f,    0.38f, 0.05f, 0.45f, 1, 1, 1.6f,
    0.38f, 0.1f, 0.8f, 1, 1, 1.6f,     0.6f, 0.3f, 0.92f, 1, 1, 2,
    0.6f, 0.85f, 0.98f, 1, 1, 5};
static const float crescent_width[] = {
    0, 0,   0.06f, 0.271f,   0.12f, 0.517f,   0.18f, 0.719f,   0.24f, 0.863f,   0.3f, 0.939f,   0.36f, 0.946f,   1, 0.85f};
static const wk_setting crescent_preset[] = {
    WK_ERODING, WK_VALUE("lifetime", 0.3f), WK_VALUE("width", 1), WK_WORD("curveBy", "length"), WK_KEYED("widthCurve", crescent_width),
    WK_WORD("taper", "tip"), WK_NOISE("smooth", 1600, 10, 0.45f), WK_NUMBERS("noiseScroll", 2, 0.15f, 0), WK_ENDS("noise", 0.15f, 1),
    WK_VALUE("detail", 0.4f), WK_VALUE("peak", 0.6f), WK_ENDS("erode", 0, 0.8f), WK_VALUE("erodePower", 1.4f),
    WK_KEYED("ramp", crescent_ramp), WK_SIZED("smoothing", 0.25f, 0.002f), WK_DONE};

#define WK_BILLOWS(across) \
    WK_ERODING, WK_NOISE("puffs", 128, 1.28f, across), WK_NUMBERS("noiseScroll", 2, 0.02f, 0.02f), WK_ON("noiseGrow"), \
    WK_ENDS("noise", 0.6f, 0.95f), WK_VALUE("detail", 0.2f), WK_VALUE("warp", 0.15f), WK_ENDS("erode", 0, 0.3f), \
    WK_VALUE("erodePower", 2), WK_VALUE("lit", 1), WK_VALUE("bump", 1.5f), WK_VALUE("headRound", 1), WK_VALUE("minInterval", 0.03f), WK_SIZED("minDistance", 14, 0.14f), WK_SIZED("smoothing", 1, 0.01f)
static const float plume_width[] = {0, 0.05f,   0.05f, 0.137f,   0.15f, 0.258f,   0.35f, 0.46f,   0.65f, 0.723f,   1, 1};
static const float plume_gradient[] = {0, 1, 1, 1, 1,   0.7f, 0.95f, 0.95f, 0.95f, 0.95f,   1, 0.9f, 0.9f, 0.92f, 0};
static const wk_setting plume_preset[] = {
    WK_BILLOWS(2), WK_VALUE("lifetime", 2.5f), WK_SIZED("width", 179, 1.79f), WK_KEYED("widthCurve", plume_width),
    WK_KEYED("gradient", plume_gradient), WK_ENDS("soft", 0.18f, 0.7f), WK_DONE};
static const float soot_gradient[] = {
    0, 0.6f, 0.25f, 0.1f, 0,   0.25f, 0.55f, 0.27f, 0.15f, 0.8f,   0.55f, 0.33f, 0.29f, 0.29f, 0.85f,   1, 0.3f, 0.3f, 0.32f, 0};
static const wk_setting soot_preset[] = {
    WK_BILLOWS(1.6f), WK_VALUE("lifetime", 1.2f), WK_SIZED("widthHead", 70, 0.7f), WK_SIZED("widthTail", 180, 1.8f),
    WK_KEYED("gradient", soot_gradient), WK_ENDS("soft", 0.3f, 0.7f), WK_RISING("drift", 30, 0.3f), WK_VALUE("layer", -1), WK_DONE};
static const float contrail_gradient[] = {0, 1, 1, 1, 0.5f,   0.06f, 1, 1, 1, 1,   0.6f, 1, 1, 1, 0.75f,   1, 1, 1, 1, 0};
static const wk_setting contrail_preset[] = {
    WK_ERODING, WK_VALUE("lifetime", 2), WK_SIZED("widthHead", 5, 0.05f), WK_SIZED("widthTail", 50, 0.5f), WK_KEYED("gradient", contrail_gradient),
    WK_NOISE("clouds", 160, 1.6f, 2), WK_ENDS("noise", 0.1f, 1), WK_VALUE("detail", 0.5f), WK_VALUE("warp", 0.4f), WK_ENDS("erode", 0, 0.3f),
    WK_ENDS("soft", 0.7f, 0.9f), WK_VALUE("headRound", 1), WK_VALUE("lit", 0.4f), WK_VALUE("bump", 1), WK_VALUE("intensity", 1.15f), WK_DONE};

static const float flame_ramp[] = {
    0, 0.5f, 0.05f, 0.01f, 0.8f, 1,    0.1f, 0.9f, 0.2f, 0.02f, 1, 1,
    0.24f, 1, 0.42f, 0.03f, 1, 1.6f,   0.4f, 1, 0.58f, 0.08f, 1, 2.4f,
    0.56f, 1, 0.76f, 0.25f, 1, 4.5f,   0.72f, 1, 0.95f, 0.75f, 1, 12};
#define WK_FLAMES \
    WK_ERODING, WK_NUMBERS("noiseScroll", 2, 0.8f, 0), WK_ENDS("noise", 0.1f, 0.9f), WK_VALUE("detail", 0.55f), WK_VALUE("warp", 0.45f), \
    WK_VALUE("headRound", 1.2f), WK_ENDS("erode", 0.1f, 0.9f), WK_VALUE("erodePower", 1.3f), WK_ENDS("soft", 0.3f, 0.15f), \
    WK_KEYED("ramp", flame_ramp)
static const float flame_width[] = {0, 0.8f,   0.25f, 0.954f,   1, 1};
static const wk_setting flame_preset[] = {
    WK_FLAMES, WK_NOISE("clouds", 340, 3.4f, 0.9f), WK_VALUE("lifetime", 0.8f), WK_SIZED("width", 130, 1.3f),
    WK_KEYED("widthCurve", flame_width), WK_DONE};
static const wk_setting exhaust_preset[] = {
    WK_FLAMES, WK_NOISE("clouds", 120, 1.2f, 1.3f), WK_VALUE("lifetime", 0.25f), WK_SIZED("widthHead", 16, 0.16f),
    WK_SIZED("widthTail", 10, 0.1f), WK_VALUE("intensity", 1.6f), WK_VALUE("layer", 1), WK_DONE};

static const float haze_width[] = {0, 0.097f,   0.05f, 0.208f,   0.15f, 0.336f,   0.35f, 0.53f,   0.65f, 0.765f,   1, 1};
static const float haze_gradient[] = {0, 1, 1, 1, 1,   0.6f, 1, 1, 1, 0.8f,   1, 1, 1, 1, 0};
static const wk_setting haze_preset[] = {
    WK_ERODING, WK_VALUE("lifetime", 1.5f), WK_SIZED("width", 144, 1.44f), WK_KEYED("widthCurve", haze_width),
    WK_KEYED("gradient", haze_gradient), WK_NOISE("smooth", 170, 1.7f, 2.5f), WK_NUMBERS("noiseScroll", 2, 0.3f, 0), WK_VALUE("warp", 0.2f),
    WK_ENDS("soft", 0.6f, 0.6f), WK_VALUE("headRound", 1), WK_VALUE("bump", 2.5f), WK_VALUE("refract", 0.3f), WK_NUMBERS("ramp", 6, 0, 1, 1, 1, 0.03f, 1), WK_DONE};

static const float frost_ramp[] = {
    0, 0.1f, 0.25f, 0.6f, 0.5f, 1,       0.14f, 0.15f, 0.45f, 0.85f, 0.85f, 1,
    0.14f, 0.35f, 0.7f, 1, 0.9f, 1.1f,   0.36f, 0.42f, 0.76f, 1, 1, 1.1f,
    0.36f, 0.62f, 0.86f, 1, 1, 1.1f,     0.58f, 0.72f, 0.92f, 1, 1, 1.2f,
    0.58f, 0.9f, 0.98f, 1, 1, 2.2f};
static const wk_setting frost_preset[] = {
    WK_ERODING, WK_VALUE("lifetime", 1.2f), WK_SIZED("widthHead", 64, 0.64f), WK_SIZED("widthTail", 84, 0.84f),
    WK_NOISE("clouds", 260, 2.6f, 0.8f), WK_ENDS("noise", 0.55f, 1), WK_VALUE("detail", 0.8f), WK_VALUE("headRound", 2),
    WK_ENDS("erode", 0.05f, 0.85f), WK_VALUE("erodePower", 1.6f), WK_VALUE("lit", 0.35f), WK_VALUE("bump", 3),
    WK_KEYED("ramp", frost_ramp), WK_CURVED, WK_DONE};

static const float wisp_ramp[] = {
    0, 0.3f, 0.05f, 0.7f, 0.7f, 1,   0.15f, 0.7f, 0.2f, 1, 1, 1.6f,   0.38f, 0.2f, 0.55f, 1, 1, 2,
    0.6f, 0.35f, 0.95f, 1, 1, 3,     0.8f, 0.9f, 1, 1, 1, 7};
static const wk_setting wisp_preset[] = {
    WK_ERODING, WK_VALUE("lifetime", 1), WK_SIZED("widthHead", 36, 0.36f), WK_SIZED("widthTail", 60, 0.6f),
    WK_NOISE("smooth", 520, 5.2f, 0.7f), WK_NUMBERS("noiseScroll", 2, 0.35f, 0.1f), WK_ENDS("noise", 0.2f, 1), WK_VALUE("detail", 0.5f),
    WK_VALUE("warp", 0.9f), WK_VALUE("headRound", 2), WK_ENDS("erode", 0, 0.85f), WK_ENDS("soft", 0.25f, 0.15f),
    WK_KEYED("ramp", wisp_ramp), WK_VALUE("additive", 0.6f), WK_CURVED, WK_DONE};

static const float plasma_ramp[] = {
    0, 0.25f, 0.05f, 0.8f, 0.6f, 1,   0.2f, 0.5f, 0.15f, 1, 1, 1.5f,   0.48f, 1, 0.3f, 0.9f, 1, 2,   0.62f, 1, 0.85f, 1, 1, 5};
static const wk_setting plasma_preset[] = {
    WK_ERODING, WK_SIZED("width", 62, 0.62f), WK_VALUE("glowWidth", 0), WK_VALUE("pulse", 0.04f), WK_NOISE("clouds", 520, 5.2f, 0.9f),
    WK_NUMBERS("noiseScroll", 2, 4, 0), WK_ENDS("noise", 0.55f, 0.55f), WK_VALUE("detail", 0.6f), WK_VALUE("warp", 0.3f),
    WK_VALUE("headRound", 1.5f), WK_ENDS("erode", 0.1f, 0.1f), WK_ENDS("soft", 0.05f, 0.05f), WK_VALUE("additive", 0.5f),
    WK_KEYED("ramp", plasma_ramp), WK_DONE};

static const wk_setting cable_preset[] = {
    WK_WORD("shape", "tube"), WK_WORD("texture", "rope"), WK_WORD("textureMode", "tile"), WK_SIZED("tileLength", 28, 0.24f),
    WK_SIZED("width", 6, 0.05f), WK_VALUE("alpha", 1), WK_VALUE("lit", 1), WK_ON("depthWrite"), WK_CURVED, WK_DONE};

static const float spectre_ramp[] = {0, 0.7f, 1, 1, 1, 5,   0.07f, 0.7f, 1, 1, 1, 5,   0.07f, 0.15f, 0.5f, 1, 0.8f, 1.2f,   1, 0.2f, 0.35f, 1, 0.65f, 1};
static const wk_setting spectre_preset[] = {
    WK_NUMBERS("tint", 4, 1, 1, 1, 1), WK_VALUE("alpha", 1), WK_NOISE("clouds", 100, 1, 1), WK_ENDS("noise", 0.3f, 1), WK_VALUE("detail", 0.4f),
    WK_ENDS("erode", 0.1f, 0.9f), WK_KEYED("ramp", spectre_ramp), WK_DONE};

static const float embers_gradient[] = {0, 1, 0.75f, 0.3f, 1,   0.4f, 0.65f, 0.28f, 0.04f, 1,   0.8f, 0.33f, 0.08f, 0.01f, 1,   1, 0.2f, 0.03f, 0, 0};
static const wk_setting embers_preset[] = {
    WK_WORD("texture", "dot"), WK_VALUE("rate", 135), WK_SIZED("radius", 20, 0.2f), WK_SIZED("speed", 120, 1.2f), WK_VALUE("drag", 2),
    WK_RISING("gravity", 70, 0.7f), WK_VALUE("lifetime", 1.3f), WK_VALUE("random", 0.6f), WK_VALUE("stretch", 0.05f),
    WK_SIZED("width", 5, 0.05f), WK_VALUE("alpha", 1), WK_KEYED("gradient", embers_gradient), WK_VALUE("intensity", 12),
    WK_VALUE("layer", 1), WK_DONE};
static const wk_setting ricochet_preset[] = {
    WK_WORD("texture", "dot"), WK_VALUE("rate", 160), WK_VALUE("spread", 70), WK_SIZED("speed", 620, 6.2f), WK_VALUE("drag", 3),
    WK_RISING("gravity", -500, -5), WK_VALUE("lifetime", 0.45f), WK_VALUE("random", 0.6f), WK_VALUE("stretch", 0.06f),
    WK_SIZED("widthHead", 4, 0.04f), WK_SIZED("widthTail", 2.5f, 0.025f), WK_NUMBERS("colorHead", 3, 1, 0.85f, 0.6f),
    WK_NUMBERS("colorTail", 3, 1, 0.35f, 0.1f), WK_VALUE("intensity", 12), WK_ADDITIVE, WK_VALUE("layer", 1), WK_DONE};
static const wk_setting glints_preset[] = {
    WK_WORD("texture", "dot"), WK_VALUE("rate", 90), WK_SIZED("radius", 16, 0.12f), WK_VALUE("inheritVelocity", 0.12f), WK_VALUE("drag", 4),
    WK_VALUE("lifetime", 0.4f), WK_VALUE("random", 0.5f), WK_VALUE("stretch", 0.09f), WK_VALUE("aspect", 4), WK_SIZED("width", 3, 0.02f),
    WK_NUMBERS("color", 3, 0.35f, 0.85f, 1), WK_VALUE("intensity", 5), WK_VALUE("layer", 1), WK_DONE};
static const float twinkle_width[] = {0, 0,   0.12f, 1,   0.5f, 0.6f,   1, 0};
static const wk_setting twinkle_preset[] = {
    WK_WORD("texture", "star"), WK_VALUE("rate", 40), WK_SIZED("radius", 22, 0.22f), WK_SIZED("speed", 25, 0.25f),
    WK_RISING("gravity", -30, -0.3f), WK_VALUE("lifetime", 1.2f), WK_VALUE("random", 0.6f), WK_SIZED("width", 36, 0.36f),
    WK_KEYED("widthCurve", twinkle_width), WK_VALUE("alpha", 1), WK_VALUE("intensity", 9), WK_ADDITIVE, WK_VALUE("layer", 1), WK_DONE};
static const float dust_gradient[] = {0, 1, 1, 1, 0,   0.1f, 1, 1, 1, 0.8f,   1, 1, 1, 1, 0};
static const wk_setting dust_preset[] = {
    WK_ERODING, WK_VALUE("rate", 25), WK_SIZED("speed", 50, 0.5f), WK_VALUE("drag", 1.5f), WK_RISING("gravity", 20, 0.2f),
    WK_VALUE("lifetime", 1.5f), WK_VALUE("random", 0.4f), WK_VALUE("rotationSpread", 180), WK_SIZED("widthHead", 40, 0.4f),
    WK_SIZED("widthTail", 150, 1.5f), WK_KEYED("gradient", dust_gradient), WK_NOISE("puffs", 100, 1, 1.8f), WK_ENDS("noise", 0.6f, 0.9f),
    WK_VALUE("detail", 0.2f), WK_ENDS("erode", 0, 0.3f), WK_ENDS("soft", 0.5f, 0.8f), WK_VALUE("lit", 1), WK_VALUE("bump", 1.2f),
    WK_SIZED("depthFade", 0, 0.3f), WK_DONE};

// One sprite that stays on its source.
#define WK_LAMP(sprite) \
    WK_WORD("texture", sprite), WK_ON("attached"), WK_VALUE("burst", 1), {"lifetime", "infinite", 0, false, {0}, NULL, true}, WK_ADDITIVE, WK_VALUE("layer", 2)
static const wk_setting flare_preset[] = {WK_LAMP("glow"), WK_SIZED("width", 230, 2.3f), WK_VALUE("intensity", 14), WK_DONE};
static const wk_setting starburst_preset[] = {
    WK_LAMP("star"), WK_SIZED("width", 150, 1.5f), WK_VALUE("aspect", 2.33f), WK_VALUE("intensity", 14), WK_DONE};
static const wk_setting halo_preset[] = {
    WK_LAMP("ring"), WK_SIZED("width", 140, 1.4f), WK_VALUE("aspect", 0.71f), WK_VALUE("intensity", 0.9f), WK_DONE};

static const wk_preset material_presets[] = {
    {"flame", WAKE_TRAIL, flame_preset, "A fireball that tears into tongues, and stays orange by day."},
    {"soot", WAKE_TRAIL, soot_preset, "Dark smoke, to lie under `flame`."},
    {"exhaust", WAKE_TRAIL, exhaust_preset, "A rocket's short flame."},
    {"plume", WAKE_TRAIL, plume_preset, "Sunlit missile smoke that billows and breaks up."},
    {"contrail", WAKE_TRAIL, contrail_preset, "Vapour that frays as it spreads."},
    {"haze", WAKE_TRAIL, haze_preset, "Hot air that bends what is behind it."},
    {"frost", WAKE_TRAIL, frost_preset, "Ice that cracks into flakes."},
    {"wisp", WAKE_TRAIL, wisp_preset, "Strands of magic, from white through blue to violet."},
    {"crescent", WAKE_BLADE, crescent_preset, "A stylised slash in bands of blue, with an inked edge."},
    {"plasma", WAKE_BEAM, plasma_preset, "A thick, churning laser."},
    {"cable", WAKE_ROPE, cable_preset, "A round, lit rope that hides what is behind it."},
    {"spectre", WAKE_GHOSTS, spectre_preset, "After-images that burn away."},
    {"embers", WAKE_PARTICLES, embers_preset, "Sparks that float up from a fire."},
    {"ricochet", WAKE_PARTICLES, ricochet_preset, "A cone of fast sparks, as from a hit."},
    {"glints", WAKE_PARTICLES, glints_preset, "Slivers of light that follow a swing."},
    {"twinkle", WAKE_PARTICLES, twinkle_preset, "Small stars that flash and sink."},
    {"dust", WAKE_PARTICLES, dust_preset, "Lit puffs that swell and thin out."},
    {"flare", WAKE_PARTICLES, flare_preset, "A glow that stays on its source."},
    {"starburst", WAKE_PARTICLES, starburst_preset, "A four-pointed star that stays on its source."},
    {"halo", WAKE_PARTICLES, halo_preset, "A thin ring that stays on its source."},
};
// clang-format on

const wk_preset *wk_material_preset_at(int32_t index) {
    return index < WK_COUNT(material_presets) ? &material_presets[index] : NULL;
}

// The GLSL that both engines' adapters share: it binds wakefx.glsl to uniforms.

import { shaderSource } from "../generated/shader.js";

/** Bits of `wakeUses`. */
export const USES = {
  texture: 1, srgbTexture: 2, premultiplied: 4, material: 8, atlas: 16, depth: 32, picture: 64,
  solidPart: 128, softPart: 256, linearTarget: 512,
} as const;

const varyings = (way: string): string => `
${way} vec4 vWakeUv;
${way} vec4 vWakeColor;
${way} vec4 vWakePlace;
${way} vec4 vWakeEnds;
${way} vec4 vWakeNoise;
${way} vec4 vWakeSide;
${way} vec4 vWakeOffset;
${way} vec2 vWakeDepthAndRow;
uniform vec4 wakeEye;`;

export const vertexShading = `
#define WAKE_VERTEX_SHADER
${shaderSource}
${varyings("varying")}

void wakeHandOn(WakeVertex vertex, float depth, float row) {
  WakeVaryings v = wake_vertex(vertex, wakeEye);
  vWakeUv = v.uv;
  vWakeColor = v.color;
  vWakePlace = v.place;
  vWakeEnds = v.ends;
  vWakeNoise = v.noise;
  vWakeSide = v.side;
  vWakeOffset = v.offset;
  vWakeDepthAndRow = vec2(depth, row);
}
`;

/** The engine defines the three functions that are only declared here, and calls wakePixel. */
export const fragmentShading = `
${shaderSource}
${varyings("varying")}
uniform int wakeUses;
uniform vec4 wakeDraw;
uniform vec4 wakeViewport;
uniform vec3 wakeSun;
uniform vec3 wakeAmbient;
uniform vec3 wakeSunDirection;
uniform sampler2D wakeImage;
uniform sampler2D wakeNoise;
uniform highp sampler2D wakeMaterials;
uniform highp sampler2D wakeDepth;
uniform sampler2D wakePicture;

float wakeSceneDepth(float stored);
vec4 wakeFogOf(float depth, float distance);
vec3 wakeOutput(vec3 light);

bool wakeHas(int bit) {
  return (wakeUses & bit) != 0;
}

WakeTexel wakeTexelAt(WakeVaryings v, vec4 rect) {
  vec4 sampled = vec4(1.0);
  if (wakeHas(${USES.texture})) sampled = wake_sample(wakeImage, v, rect);
  WakeTexel texel = wake_straight_texel(sampled);
  if (wakeHas(${USES.premultiplied})) texel = wake_premultiplied_texel(sampled);
  if (wakeHas(${USES.srgbTexture})) texel.light = wake_decode_srgb(texel.light);
  return texel;
}

// The screen holds nothing past white. A glow moves its excess into its coverage, and light that
// covers must lose it, or its soft edges would turn hard.
WakeColor wakeForScreen(WakeColor color, bool glows) {
  float cover = glows ? min(color.cover * max(wk_brightest(color.light), 1.0), 1.0) : color.cover;
  color.light = min(wakeOutput(color.light * (color.cover / max(cover, 1e-9))), 1.0);
  color.cover = cover;
  return color;
}

vec4 wakePixel() {
  WakeVaryings v = WakeVaryings(vWakeUv, vWakeColor, vWakePlace, vWakeEnds, vWakeNoise, vWakeSide, vWakeOffset);
  float depth = vWakeDepthAndRow.x;
  vec2 pixel = gl_FragCoord.xy - wakeViewport.xy;
  vec4 fog = wakeFogOf(depth, length(v.offset.xyz));
  WakeScene scene = WakeScene(wakeEye, normalize(wakeSunDirection), wakeSun, wakeAmbient, fog.rgb, 1.0);
  WakeDraw draw = WakeDraw(int(wakeDraw.w), wakeDraw.x, wakeDraw.y, wakeDraw.z, 1.0);
  WakeMaterial material;
  vec4 rect = vec4(0.0);
  if (wakeHas(${USES.material | USES.atlas})) material = wake_read_material(wakeMaterials, int(vWakeDepthAndRow.y + 0.5));
  if (wakeHas(${USES.atlas})) rect = material.texture_rect;
  WakeColor color = wake_stroke(v, draw, wakeTexelAt(v, rect));
  if (wakeHas(${USES.material})) {
    float behind = WAKE_NO_END;
    if (wakeHas(${USES.depth})) behind = wakeSceneDepth(textureLod(wakeDepth, pixel / wakeViewport.zw, 0.0).r);
    color = wake_fade(wake_material(color, v, material, scene, wakeNoise), material, depth, behind);
  }
  color = wake_fog(color, scene, -log(max(1.0 - fog.a, 1e-9)));
  if (wakeHas(${USES.solidPart | USES.softPart})) {
    if ((color.opacity * (1.0 - color.additive) >= 0.98) != wakeHas(${USES.solidPart})) discard;
  }
  bool isLinear = wakeHas(${USES.linearTarget});
  if (!isLinear) color = wakeForScreen(color, color.additive > 0.5 || draw.profile == WAKE_PROFILE_NEON);
  vec4 blended = min(wake_blend(color), 65504.0);
  if (!wakeHas(${USES.picture})) return blended;
  vec3 seen = textureLod(wakePicture, (pixel + color.shift) / wakeViewport.zw, 0.0).rgb;
  return wake_refract(blended, color, isLinear ? seen : wakeOutput(seen));
}
`;

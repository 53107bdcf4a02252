// The wakefx shader as a three.js material.

import { CustomBlending, DoubleSide, OneFactor, OneMinusSrcAlphaFactor, ShaderMaterial, UniformsLib, UniformsUtils, type IUniform } from "three";

import { fragmentShading, USES, vertexShading } from "../adapter/shading.js";

// An interleaved buffer of three.js holds one type of number, so each stream is read as words.
const vertexShader = `
#include <common>
#include <logdepthbuf_pars_vertex>
${vertexShading}
attribute uvec3 wakePosition;
attribute uvec3 wakeUvAndColor;
attribute uvec4 wakePlace;
attribute uvec4 wakeEnds;
attribute uvec4 wakeMaterial;

void main() {
  vec3 point = uintBitsToFloat(wakePosition);
  vec4 color = vec4((uvec4(wakeUvAndColor.z) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  vec4 side = vec4((ivec4(wakeMaterial.z) << ivec4(24, 16, 8, 0)) >> 24);
  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  wakeHandOn(WakeVertex(point, uintBitsToFloat(wakeUvAndColor.xy), color, uintBitsToFloat(wakePlace),
    uintBitsToFloat(wakeEnds), uintBitsToFloat(wakeMaterial.xy), side, float(wakeMaterial.w >> 16)),
    -mvPosition.z, float(wakeMaterial.w & 65535u));
  gl_Position = projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
}`;

const fragmentShader = `
#include <logdepthbuf_pars_fragment>
${fragmentShading}
uniform mat4 projectionMatrix;
uniform vec3 fogColor;
uniform float fogDensity, fogNear, fogFar;

float wakeSceneDepth(float stored) {
  #if defined(USE_LOGARITHMIC_DEPTH_BUFFER) || defined(USE_LOGDEPTHBUF)
  if (vIsPerspective == 1.0) return exp2(2.0 * stored / logDepthBufFC) - 1.0;
  #endif
  #ifndef USE_REVERSED_DEPTH_BUFFER
  stored = 2.0 * stored - 1.0;
  #endif
  mat4 p = projectionMatrix;
  return (stored * p[3][3] - p[3][2]) / (stored * p[2][3] - p[2][2]);
}

// On the screen, three.js gives the fog's colour already encoded.
vec4 wakeFogOf(float depth, float distance) {
  vec3 color = wakeHas(${USES.linearTarget}) ? fogColor : wake_decode_srgb(fogColor);
  #if defined(FOG_EXP2)
  return vec4(color, 1.0 - exp(-fogDensity * fogDensity * depth * depth));
  #elif defined(USE_FOG)
  return vec4(color, smoothstep(fogNear, fogFar, depth));
  #else
  return vec4(0.0);
  #endif
}

vec3 wakeOutput(vec3 light) {
  #ifdef TONE_MAPPING
  light = toneMapping(light);
  #endif
  return linearToOutputTexel(vec4(light, 1.0)).rgb;
}

void main() {
  #include <logdepthbuf_fragment>
  gl_FragColor = wakePixel();
}`;

/** One for each pass. They share a program, and the uniforms in `shared`. */
export function createMaterial(shared: Record<string, IUniform>): ShaderMaterial {
  const own = { wakeUses: { value: 0 }, wakeDraw: { value: null }, wakeImage: { value: null }, wakeNoise: { value: null } };
  return new ShaderMaterial({
    name: "wakefx",
    vertexShader,
    fragmentShader,
    uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...shared, ...own },
    fog: true,
    transparent: true,
    side: DoubleSide,
    forceSinglePass: true,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneMinusSrcAlphaFactor,
  });
}

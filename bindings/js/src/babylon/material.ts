// The wakefx shader as a Babylon material.

import "@babylonjs/core/Engines/Extensions/engine.alpha.js";
import "@babylonjs/core/Shaders/ShadersInclude/helperFunctions.js";
import "@babylonjs/core/Shaders/ShadersInclude/imageProcessingDeclaration.js";
import "@babylonjs/core/Shaders/ShadersInclude/imageProcessingFunctions.js";

import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ImageProcessingConfigurationDefines } from "@babylonjs/core/Materials/imageProcessingConfiguration.defines.js";
import { ImageProcessingConfiguration } from "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { fragmentShading, vertexShading } from "../adapter/shading.js";

const { FLOAT, BYTE, UNSIGNED_BYTE, UNSIGNED_SHORT } = Constants;

/** Each attribute's stream, offset in bytes, size and type. */
export const ATTRIBUTES = {
  position: [0, 0, 3, FLOAT], wakeUv: [0, 12, 2, FLOAT], wakeColor: [0, 20, 4, UNSIGNED_BYTE],
  wakePlace: [1, 0, 4, FLOAT], wakeEnds: [1, 16, 4, FLOAT],
  wakeHistory: [2, 0, 2, FLOAT], wakeSide: [2, 8, 4, BYTE], wakeRowAndSeed: [2, 12, 2, UNSIGNED_SHORT],
} as const;

const vertexSource = `
precision highp float;
${vertexShading}
attribute vec3 position;
attribute vec2 wakeUv;
attribute vec4 wakeColor;
attribute vec4 wakePlace;
attribute vec4 wakeEnds;
attribute vec2 wakeHistory;
attribute vec4 wakeSide;
attribute vec2 wakeRowAndSeed;
uniform mat4 worldView;
uniform mat4 projection;

void main(void) {
  vec4 seen = worldView * vec4(position, 1.0);
  wakeHandOn(WakeVertex(position, wakeUv, wakeColor / 255.0, wakePlace, wakeEnds, wakeHistory, wakeSide, wakeRowAndSeed.y),
    abs(seen.z), wakeRowAndSeed.x);
  gl_Position = projection * seen;
}`;

const fragmentSource = `
precision highp float;
#include<helperFunctions>
#include<imageProcessingDeclaration>
#include<imageProcessingFunctions>
${fragmentShading}
uniform vec4 wakeFog;
uniform vec3 wakeFogColor;

float wakeSceneDepth(float stored) {
  return stored == 0.0 ? WAKE_NO_END : abs(stored);
}

// wakeFog is the mode, the start, the end and the density.
vec4 wakeFogOf(float depth, float distance) {
  float thickness = distance * wakeFog.w;
  float clear = 1.0;
  if (wakeFog.x == 1.0) clear = exp(-thickness);
  if (wakeFog.x == 2.0) clear = exp(-thickness * thickness);
  if (wakeFog.x == 3.0) clear = (wakeFog.z - distance) / (wakeFog.z - wakeFog.y);
  return vec4(toLinearSpace(wakeFogColor), 1.0 - clamp(clear, 0.0, 1.0));
}

vec3 wakeOutput(vec3 light) {
  return applyImageProcessing(vec4(light, 1.0)).rgb;
}

void main(void) {
  gl_FragColor = wakePixel();
}`;

/** The scene's image processing, as lines of #define. Its material must be made again when they change. */
export function imageProcessingDefines(scene: Scene): { lines: string; uniforms: string[]; samplers: string[] } {
  const defines = new ImageProcessingConfigurationDefines(), uniforms: string[] = [], samplers: string[] = [];
  scene.imageProcessingConfiguration.prepareDefines(defines);
  ImageProcessingConfiguration.PrepareUniforms(uniforms, defines);
  ImageProcessingConfiguration.PrepareSamplers(samplers, defines);
  return { lines: defines.toString(), uniforms, samplers };
}

export function createMaterial(scene: Scene): ShaderMaterial {
  const { lines, uniforms, samplers } = imageProcessingDefines(scene);
  const material = new ShaderMaterial("wakefx", scene, { vertexSource, fragmentSource }, {
    attributes: Object.keys(ATTRIBUTES),
    uniforms: ["worldView", "projection", "wakeEye", "wakeUses", "wakeDraw", "wakeViewport", "wakeSun", "wakeAmbient",
      "wakeSunDirection", "wakeFog", "wakeFogColor", ...uniforms],
    samplers: ["wakeImage", "wakeNoise", "wakeMaterials", "wakeDepth", "wakePicture", ...samplers],
    defines: lines.split("\n").filter(Boolean),
    needAlphaBlending: true,
  });
  material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
  material.backFaceCulling = false;
  return material;
}

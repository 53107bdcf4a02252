// How fields are presented. A field that is not named here still shows: in the group of the row
// above it, always in use, and with a slider that suits its unit.

import type { ComponentKind } from "../document/json.js";
import type { Spec } from "./row.js";

/** Shown first, in this order. */
export const ESSENTIALS: Record<ComponentKind, string> = {
  trail: "lifetime tint widthScale intensity",
  blade: "lifetime tint base tip intensity",
  line: "tint widthScale points closed",
  beam: "tint widthScale intensity to bounces",
  lightning: "tint widthScale to jitter branchChance",
  rope: "length to pinEnd tint widthScale",
  ghosts: "tint interval lifetime spriteSize",
  particles: "rate burst lifetime speed spread tint widthScale",
  collider: "shape radius halfExtents halfAxis normal",
};

/** The style field that starts each group, in the field table's order. */
export const STYLE_GROUPS: Record<string, string> = {
  width: "Width", alpha: "Color", widthCurve: "Width", gradient: "Color", curveBy: "Shape", dash: "Dashes", smoothing: "Shape",
  texture: "Texture", blend: "Light", glowWidth: "Glow", material: "Order", noise: "Noise", edgeFade: "Erosion", ramp: "Color",
  additive: "Light", depthFade: "Order",
};

export const GROUP_ORDER = ["Main", "Color", "Width", "Behaviour", "Noise", "Erosion", "Light", "Glow", "Texture", "Shape", "Dashes", "Order"];

type Read = (name: string) => unknown;

const isOn = (value: unknown): boolean => (Array.isArray(value) ? value.some(Boolean) : Boolean(value) && value !== "none");

/** Each list of fields does something only if its test holds. */
const NEEDS: [fields: string, test: (read: Read, kind: ComponentKind) => boolean][] = [
  ["speedHead speedTail", (read) => read("curveBy") === "speed"],
  ["up", (read) => read("orientation") === "fixed" || read("shape") !== "flat"],
  ["sides", (read) => read("shape") === "tube"],
  ["miterLimit", (read) => read("join") === "miter"],
  ["dashOffset dashSpeed", (read) => isOn(read("dash"))],
  ["textureRect textureMode scroll", (read) => isOn(read("texture"))],
  ["tileLength", (read) => isOn(read("texture")) && read("textureMode") !== "stretch"],
  ["textureWidth material payload quads tag", () => false],
  ["core", (read) => read("profile") === "neon"],
  ["glowColor glowAlpha glowSoftness", (read) => isOn(read("glowWidth"))],
  ["noiseSize noiseScroll noiseGrow noiseHead noiseTail detail warp noiseSeed", (read) => isOn(read("noise"))],
  ["peak headRound", (read) => isOn(read("edgeFade"))],
  ["erodePower", (read) => read("erodeHead") !== read("erodeTail")],
  ["bump", (read) => isOn(read("noise")) && (isOn(read("lit")) || isOn(read("refract")))],
  ["flipbookRate flipbookRandom", (read) => String(read("flipbook")) !== "1,1"],
  ["branchDepth branchScale", (read) => isOn(read("branchChance"))],
  ["pulseRate", (read) => isOn(read("pulse"))],
  ["to", (read, kind) => kind !== "beam" || !isOn(read("direction"))],
  ["radius", (read, kind) => kind !== "collider" || read("shape") === "sphere" || read("shape") === "capsule"],
  ["halfExtents", (read) => read("shape") === "box"],
  ["halfAxis", (read) => read("shape") === "capsule"],
  ["normal", (read) => read("shape") === "plane"],
  ["shape join miterLimit cap sides dash smoothing feather textureMode tileLength glowWidth curveBy",
    (_, kind) => kind !== "particles" && kind !== "ghosts"],
  ["shape join miterLimit cap sides orientation up widthUnit", (_, kind) => kind !== "blade"],
];

export const isInactive = (name: string, kind: ComponentKind, read: Read): boolean =>
  NEEDS.some(([fields, test]) => fields.split(" ").includes(name) && !test(read, kind));

const USUAL_MAX: Record<string, number> = {
  intensity: 10, core: 40, widthScale: 4, rate: 300, burst: 100, seed: 100, noiseSeed: 100, count: 50, glowWidth: 8, layer: 10,
  priority: 10, jitter: 0.5, inheritVelocity: 1, scroll: 5, noiseScroll: 4, aspect: 6, exposure: 4, strength: 2, threshold: 4,
  interval: 0.3, minInterval: 0.1, density: 0.2, scale: 4, speed: 4, pointWidth: 4, segments: 60, stepRate: 240, size: 2000,
};

/** The range that a slider's width covers. A drag may go further, up to the field's own limits. `metre` is the scene's unit. */
export function sliderRange({ name, unit, min, max, type }: Spec, metre: number, isBlade = false): [number, number] {
  const isWidth = /^width(Head|Tail)?$/.test(name), isPlace = type === "vector" || type === "anchor";
  const byUnit = isWidth && isBlade ? 2
    : unit.startsWith("units/") ? 10 * metre : unit.startsWith("units") || isPlace ? (isPlace ? 5 : 2) * metre
    : type === "angles" ? 180 : unit === "s" ? 3 : undefined;
  const most = Math.min(max, (unit.startsWith("units/") ? undefined : USUAL_MAX[name]) ?? byUnit ?? (max - min <= 360 ? max : 10));
  return [Math.max(min, -most), most];
}

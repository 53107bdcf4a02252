// Draws the stages into the viewport's canvases, whenever something has changed.

import { computed, effect, signal } from "@preact/signals";
import type { Camera, Player, Point } from "wakefx";
import { Renderer, type SceneOptions } from "wakefx/webgl";

import type { SceneJson } from "../document/json.js";
import { showError, version, wake } from "../state.js";
import * as options from "./options.js";
import { advance, isPlaying, time } from "./playback.js";
import { Stage } from "./stage.js";

interface Cell {
  label: string;
  backdrop: options.Backdrop;
}

/** What the first cell last showed. */
export interface Shown {
  json: SceneJson;
  player: Player;
  camera: Camera;
  vertices: number;
  draws: number;
  milliseconds: number;
}

const SEEDS = 6, OVERDRAW_TAG = 4093;
/** The budget for a replay after an edit or a scrub. A longer one is approximate until the input pauses. */
const REPLAY_MILLISECONDS = 4, REST_MILLISECONDS = 250;

// Each layer adds the same light: the picture passes from dark red through yellow to white.
const OVERDRAW = `WakeColor wake_custom(WakeColor color, WakeVaryings v) {
  return WakeColor(vec3(0.12, 0.03, 0.008), 1.0, 1.0, 1.0, 1.0, vec2(0.0));
}`;

const SKIES: Partial<Record<options.Backdrop, SceneOptions["settings"]>> = {
  Night: { background: [0.03, 0.035, 0.06], sky: [0, 0, 0.015] },
  Day: { background: [0.74, 0.82, 0.9], sky: [0.25, 0.45, 0.8] },
};
const BARE: SceneOptions["settings"] = { background: [0, 0, 0], sky: [0, 0, 0], bloom: false, toneMap: false, exposure: 1, fogDensity: 0 };

export const cells = computed((): Cell[] => {
  const [first = "Scene"] = options.backdrops.value;
  return options.showsSeeds.value ? Array.from({ length: SEEDS }, (_, i) => ({ label: `Seed ${i + 1}`, backdrop: first }))
    : options.backdrops.value.map((backdrop) => ({ label: backdrop, backdrop }));
});
export const canvases: (HTMLCanvasElement | null)[] = [];
export const cellSize = signal({ width: 0, height: 0 });
export const shown = signal<Shown | null>(null);
/** The paused picture is approximate, and the exact one is on its way. */
export const isRefining = signal(false);
export const isContextLost = signal(false);
/** Playback pauses under a dialog, to leave time for the thumbnails. */
export const isCovered = signal(false);

// One context draws every cell, and hands each its picture.
const surface = new OffscreenCanvas(1, 1), renderer = new Renderer(wake, surface, { gpu: false });
surface.addEventListener("webglcontextlost", () => (isContextLost.value = true));
surface.addEventListener("webglcontextrestored", () => (isContextLost.value = false));

const variations = computed(() => {
  const overrides = options.shading.value === "overdraw" ? [`material=${OVERDRAW_TAG}`, "depthFade=0", "nearFade=0", "refract=0"] : [];
  const seeds = options.showsSeeds.value ? Array.from({ length: SEEDS }, (_, i) => [`seed=${i + 1}`, `noiseSeed=${i + 1}`]) : [[]];
  return { version: version.value, each: seeds.map((own) => ({ changes: options.viewChanges.value, overrides: [...overrides, ...own] })) };
});

const stages: Stage[] = [];
let loaded: typeof variations.value | undefined;
let hasOverdraw = false, pending = 0, resting = 0, lastFrame: number | undefined;

function loadStages(): void {
  if (loaded === variations.value) return;
  loaded = variations.value;
  for (const stage of stages.splice(loaded.each.length)) stage.dispose();
  for (const [i, variation] of loaded.each.entries()) (stages[i] ??= new Stage(wake)).load(loaded.version, variation);
}

/** A narrow cell gets a taller field of view, so that the sides of the scene stay in it. */
function cameraFor(player: Player, width: number, height: number): Camera {
  const own = player.camera(width, height), widening = Math.min(player.settings.width / player.settings.height, 4 / 3) * height / width;
  const fov = Math.atan(Math.tan(own.fov * Math.PI / 360) * widening) * 360 / Math.PI;
  return options.camera.value ?? (widening > 1.001 ? { ...own, fov } : own);
}

function paint(player: Player, backdrop: options.Backdrop, width: number, height: number): void {
  const shading = options.shading.value, picture = backdrop === "Picture" && shading === "shaded" ? options.backdropPicture.value : null;
  if (shading === "overdraw" && !hasOverdraw) renderer.setFragment(OVERDRAW_TAG, OVERDRAW);
  hasOverdraw ||= shading === "overdraw";
  if (surface.width !== width || surface.height !== height) Object.assign(surface, { width, height });
  renderer.set({ wireframe: shading === "wireframe" });
  renderer.drawScene(player, { camera: cameraFor(player, width, height), settings: shading === "shaded" ? SKIES[backdrop] : BARE, backdrop: picture });
}

function drawFrame(milliseconds: number): void {
  const { width, height } = cellSize.value, start = performance.now();
  loadStages();
  const players = stages.map((stage) => stage.seek(time.value, milliseconds / stages.length)), [first] = players;
  if (!first || width < 1 || height < 1 || renderer.lost) {
    shown.value = null;
    return;
  }
  const simulated = (performance.now() - start) / players.length;
  cells.value.forEach(({ backdrop }, i) => {
    paint(players[i] ?? first, backdrop, width, height);
    if (renderer.lost) return;
    canvases[i]?.getContext("bitmaprenderer")?.transferFromImageBitmap(surface.transferToImageBitmap());
  });
  const { vertexCount: vertices, drawCount: draws } = renderer.stats(), before = shown.peek()?.milliseconds ?? 0;
  const isSteady = isPlaying.value && first === shown.peek()?.player; // not a replay
  const average = isSteady ? before + (before ? 0.05 : 1) * (simulated - before) : before;
  shown.value = { json: version.value.json, player: first, camera: cameraFor(first, width, height), vertices, draws, milliseconds: average };
}

function tryFrame(milliseconds: number): void {
  clearTimeout(resting);
  try {
    drawFrame(milliseconds);
  } catch (error) {
    isPlaying.value = false;
    shown.value = null;
    isRefining.value = false;
    showError(error, "It cannot be shown: ");
    return;
  }
  isRefining.value = !isPlaying.value && stages.some((stage) => stage.isApproximate);
  if (isRefining.value) resting = setTimeout(() => tryFrame(Infinity), REST_MILLISECONDS);
}

function onFrame(now: number): void {
  const runs = (): boolean => isPlaying.value && !isCovered.value;
  if (runs()) advance(Math.min(now - (lastFrame ?? now), 100) / 1000);
  lastFrame = runs() ? now : undefined;
  tryFrame(REPLAY_MILLISECONDS);
  pending = runs() ? requestAnimationFrame(onFrame) : 0;
}

export function startPainting(): void {
  effect(() => {
    const { camera, shading, backdropPicture } = options;
    for (const input of [variations, cells, cellSize, time, isPlaying, isContextLost, isCovered, camera, shading, backdropPicture]) void input.value;
    pending ||= requestAnimationFrame(onFrame);
  });
}

/** For the entities that follow the pointer. */
export function pointAt(position: Point): void {
  if (isPlaying.value) for (const stage of stages) stage.player?.point(position);
}

/** The present moment as a PNG, at the scene's own size. */
export function takePicture(): Promise<Blob> {
  tryFrame(Infinity);
  const player = shown.value?.player;
  if (!player) throw new Error("there is no picture at the moment");
  paint(player, cells.value[0]?.backdrop ?? "Scene", player.settings.width, player.settings.height);
  return surface.convertToBlob();
}

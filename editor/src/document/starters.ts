// New scene files: one prefab, for a game to load, and an entity that carries it through the view.

import type { Change, Wake } from "wakefx";

import { groupOf, KINDS, type ComponentKind, type Group, type SceneJson } from "./json.js";
import { newLayer } from "./layers.js";
import { applyMotion, type MotionName } from "./motions.js";

export type Space = "2d" | "3d";

function motionFor(prefab: Group): MotionName {
  const has = (...kinds: ComponentKind[]): boolean => (prefab.entities ?? []).some((entity) => kinds.some((kind) => entity[kind]));
  if (prefab.duration) return "still";
  return has("beam", "lightning", "rope") ? "left" : has("blade") ? "swing" : has("ghosts") ? "dash" : has("line") ? "still" : "missile";
}

export function stagePrefab(json: SceneJson, name: string): Change[] {
  return applyMotion(json, { prefab: name, entity: null }, motionFor(groupOf(json, name)));
}

export function startFromPrefab(wake: Wake, space: Space, name: string, prefab: Group): string {
  const json = {
    wakefx: 1, space, duration: 2, background: [0.11, 0.12, 0.16], sky: { color: [0.03, 0.04, 0.07] },
    bloom: { strength: 0.5 }, toneMap: true, stepRate: 120,
    ...(space === "3d" && { camera: { eye: [0, 2.2, 9.5], target: [0, 0.4, 0], fov: 40 } }),
    prefabs: { [name]: prefab },
  };
  const scene = wake.createScene();
  try {
    return scene.parse(JSON.stringify(json)).edit([...stagePrefab(json, name), { rename: ["entities", 0], to: "carrier" }]).text();
  } finally {
    scene.dispose();
  }
}

/** With no preset, it is a plain layer of that kind. */
export function startFromLayer(wake: Wake, space: Space, kind: ComponentKind = KINDS[0], preset?: string): string {
  return startFromPrefab(wake, space, "effect", { entities: [newLayer({ space }, kind, preset)] });
}

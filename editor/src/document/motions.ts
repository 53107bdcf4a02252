// Built-in motions for previewing an effect. Each sets the fields of the entity that carries the effect.

import type { Change } from "wakefx";

import { rounded } from "../numbers.js";
import { ancestorsOf, entitiesOf, groupOf, pathOf, spawnerOf, type Fields, type Group, type Place, type SceneJson } from "./json.js";
import { addEntity, unitOf } from "./layers.js";

export const MOTIONS = {
  still: "It stays in the middle.",
  left: "It stays at the left, for a beam or a rope.",
  swing: "A cut there and back, as with a sword.",
  missile: "A weaving flight across the view.",
  dash: "Quick moves, with rests between.",
  orbit: "A steady circle.",
} as const;

export type MotionName = keyof typeof MOTIONS;

interface Motion {
  fields: Fields;
  duration: number;
}

/** The middle of what the scene's camera sees. */
function centerOf(json: SceneJson): number[] {
  const { size = [1280, 720], camera } = json as { size?: number[]; camera?: { target?: unknown } };
  if (json.space !== "3d") return size.map((length) => length / 2);
  return Array.isArray(camera?.target) ? [0, 1, 2].map((axis) => (camera.target as number[])[axis] ?? 0) : [0, 0, 0];
}

function readyMotion(json: SceneJson, name: MotionName, { duration: playSeconds = 0, entities = [] }: Group): Motion {
  const is2d = json.space !== "3d", unit = unitOf(json), position = centerOf(json);
  const point = (x: number, y: number, z = 0): number[] => (is2d ? [x, -y] : [x, y, z]).map((each) => rounded(each * unit, 2));
  const path = (...keys: number[][]): number[][] => keys.map(([time = 0, x = 0, y = 0, z]) => [time, ...point(x, y, z)]);
  const rest = playSeconds > 0 ? rounded(playSeconds + 0.9, 2) : 0;
  const leans = !is2d && rest > 0 && entities.some(({ blade }) => blade); // or a level slash is seen edge-on
  switch (name) {
    case "still": return { fields: { position, loop: rest || undefined, rotation: leans ? [60, 0, 0] : undefined }, duration: rest || 2 };
    case "left": return {
      fields: { position: position.map((each, axis) => each + (point(-2.5, 0.4)[axis] ?? 0)), loop: rest || undefined }, duration: rest || 2,
    };
    case "swing": {
      const cut = (start: number, from: number, to: number): number[][] => Array.from({ length: 9 }, (_, i) =>
        [rounded(start + 0.04 * i, 2), from + (to - from) * (1 - Math.cos(Math.PI * i / 8)) / 2]);
      const angles = [...cut(0, 190, -20), ...cut(0.8, -20, 190)], radians = Math.PI / 180;
      const keys = path(...angles.map(([time = 0, angle = 0]) => [time, 1.3 * Math.cos(angle * radians), 1.3 * Math.sin(angle * radians) - 1]));
      const rotation = { keys: angles.map(([time, angle = 0]) => [time, rounded(is2d ? -angle : angle, 1)]), ease: "smooth" };
      return { fields: { position, motion: { keys, ease: "smooth" }, rotation, loop: 1.6 }, duration: 1.6 };
    }
    case "missile": {
      const keys = path([0, -5.5, -1.6, -1], [0.6, -2.6, 1.2, 0], [1.2, 0.4, -0.6, 1], [1.8, 3.2, 1.3, 0], [2.6, 8, 0, -2]);
      return { fields: { position, motion: { keys, ease: "smooth" }, align: true, loop: 3 }, duration: 3 };
    }
    case "dash": {
      const keys = path([0, -3.5, -1], [0.3, 2, -1], [0.8, 2, -1], [1.05, 3.5, 1.3], [1.5, 3.5, 1.3], [1.9, -3.5, -1]);
      return { fields: { position, motion: { keys, ease: "inOut" }, loop: 2.4 }, duration: 2.4 };
    }
    case "orbit": {
      const wave = { amplitude: point(3, is2d ? 2 : 1, 2), frequency: 0.5, phase: is2d ? [90, 0] : [90, 180, 0] };
      return { fields: { position, motion: { curve: { waves: [wave] } }, align: true }, duration: 4 };
    }
  }
}

/** What moves for this selection: the top ancestor of the entity, or of the one that spawns its prefab. -1 if there is none. */
export function carrierOf(json: SceneJson, { prefab, entity }: Place): number {
  const index = prefab === null ? entity ?? -1 : spawnerOf(json, prefab);
  return ancestorsOf(entitiesOf(json, null), index).at(-1) ?? index;
}

function give(json: SceneJson, place: Place, { fields, duration }: Motion): Change[] {
  const carrier = carrierOf(json, place), entities = entitiesOf(json, null);
  // Other entities may need the time that the scene has.
  const isAlone = entities.every((entity, i) => i === carrier || entity.parent !== undefined || !entity["motion"]);
  const length: Change = { set: ["duration"], to: isAlone ? duration : Math.max(duration, json.duration ?? 2) };
  if (carrier < 0) return place.prefab === null ? [] : [...addEntity(json, null, { prefab: place.prefab, ...fields }), length];
  const path = pathOf({ prefab: null, entity: carrier });
  return [length, ...["position", "motion", "rotation", "align", "loop"].map((key): Change =>
    fields[key] === undefined ? { remove: [...path, key] } : { set: [...path, key], to: fields[key] })];
}

export function applyMotion(json: SceneJson, place: Place, name: MotionName): Change[] {
  return give(json, place, readyMotion(json, name, place.prefab === null ? {} : groupOf(json, place.prefab)));
}

/** `points` are a time from 0 and then a position in the world, as the mouse gave them. */
export function applyDrawnMotion(json: SceneJson, place: Place, points: readonly number[][]): Change[] {
  const keys: number[][] = [], decimals = json.space === "3d" ? 2 : 0;
  for (const [time = 0, ...position] of points) {
    // Dropping keys that are close in time smooths the mouse's jitter.
    if (time - (keys.at(-1)?.[0] ?? -1) < 0.06) {
      if (time !== points.at(-1)?.[0] || keys.length < 2) continue;
      keys.pop();
    }
    keys.push([rounded(time, 2), ...position.slice(0, json.space === "3d" ? 3 : 2).map((each) => rounded(each, decimals))]);
  }
  if (keys.length < 2) return [];
  const duration = rounded((keys.at(-1)?.[0] ?? 0) + 0.8, 2);
  return give(json, place, { fields: { motion: { keys, ease: "smooth" }, align: true, loop: duration }, duration });
}

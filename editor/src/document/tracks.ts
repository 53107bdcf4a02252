// Values that have keys in time, and the clocks that those times are on.

import type { Change, Path } from "wakefx";

import { clamp, rounded } from "../numbers.js";
import { entitiesOf, entityAt, KINDS, pathOf, spawnerOf, type Place, type SceneJson } from "./json.js";

export type Key = [time: number, ...values: (number | boolean)[]];

export interface Track {
  keys?: Key[];
  ease?: string;
  parameter?: string;
  times?: number | number[];
}

export interface KeyedValue {
  label: string;
  path: Path;
  keys: Key[];
  ease: string;
}

/** Times within half a frame count as equal. */
const SAME_TIME = 1 / 120;

export const isTrack = (value: unknown): value is Track =>
  typeof value === "object" && value !== null && ("keys" in value || "parameter" in value) && !Array.isArray(value);

export const keyIndexAt = (keys: readonly Key[], time: number): number => keys.findLastIndex(([at]) => Math.abs(at - time) < SAME_TIME);

export function heldValue(keys: readonly Key[], time: number): unknown {
  const [, ...values] = keys.findLast(([at]) => at < time + SAME_TIME) ?? keys[0] ?? [0];
  return values.length > 1 ? values : values[0];
}

/** Adds a key, or changes the one that is there. */
export function setKey(path: Path, own: unknown, time: number, value: unknown): Change[] {
  const values = [value].flat(), keys = (isTrack(own) && own.keys) || [], index = keyIndexAt(keys, time);
  if (!keys.length) return [{ set: path, to: { keys: [[rounded(time, 3), ...values]] } }];
  if (index >= 0) return [{ set: [...path, "keys", index], to: [keys[index]?.[0], ...values] }];
  return [{ insert: [...path, "keys", keys.filter(([at]) => at < time).length], value: [rounded(time, 3), ...values] }];
}

/** Removing the only key makes its value a constant. */
export function removeKey(path: Path, keys: readonly Key[], index: number): Change[] {
  if (keys.length > 1) return [{ remove: [...path, "keys", index] }];
  return [path.at(-1) === "motion" ? { remove: [...path, "keys"] } : { set: path, to: heldValue(keys, 0) }];
}

/** A key cannot pass its neighbours. */
export function moveKey(path: Path, keys: readonly Key[], index: number, time: number): Change[] {
  const to = clamp(rounded(time, 3), keys[index - 1]?.[0] ?? -Infinity, keys[index + 1]?.[0] ?? Infinity);
  return [{ set: [...path, "keys", index, 0], to }];
}

export function keyedValues(json: SceneJson, place: Place): KeyedValue[] {
  const found: KeyedValue[] = [], entity = entityAt(json, place);
  const search = (members: object, path: Path): void => {
    for (const [label, value] of Object.entries(members) as [string, unknown][]) {
      if (isTrack(value) && value.keys) found.push({ label, path: [...path, label], keys: value.keys, ease: value.ease ?? "linear" });
      else if (members === entity && [...KINDS, "prop", "parameters"].includes(label)) search(value as object, [...path, label]);
    }
  };
  search(entity ?? {}, pathOf(place));
  return found;
}

interface Clock {
  time: number;
  speed: number;
}

/** An entity's own time at a time of the scene, and how fast it runs. */
export function clockOf(json: SceneJson, place: Place, sceneTime: number): Clock {
  const spawner = place.prefab === null ? undefined : entitiesOf(json, null)[spawnerOf(json, place.prefab)];
  return [spawner, entityAt(json, place)].reduce<Clock>((outer, { delay = 0, speed = 1, loop = 0 } = {}) => {
    const time = (outer.time - delay) * speed;
    // The end of a loop belongs to that loop, so that its last key can be reached.
    return { time: loop > 0 && time > loop ? time % loop || loop : time, speed: outer.speed * speed };
  }, { time: sceneTime, speed: 1 });
}

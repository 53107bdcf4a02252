// The changes that add, copy and link layers.

import type { Change, Path } from "wakefx";

import { entitiesOf, entityAt, groupOf, groupPath, labelOf, pathOf, prefabNames, type ComponentKind, type Entity, type Fields, type Place, type SceneJson } from "./json.js";
import { isTrack, type Track } from "./tracks.js";

/** A hundred pixels stand for a metre, as in the built-in presets. */
export const unitOf = (json: SceneJson): number => (json.space === "3d" ? 1 : 100);

export function freshName(wanted: string, taken: readonly (string | undefined)[]): string {
  const stem = wanted.replace(/ \d+$/, "");
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${stem} ${number}`;
  return name;
}

/** The fields that a new component needs to be visible. */
export function newComponent(json: SceneJson, kind: ComponentKind, preset?: string): Fields {
  const unit = unitOf(json), up = json.space === "3d" ? unit : -unit;
  const starts: Partial<Record<ComponentKind, Fields>> = {
    blade: { base: [0.4 * unit, 0], tip: [1.6 * unit, 0] },
    line: { points: [[-2 * unit, 0], [0, up], [2 * unit, 0]] },
    beam: { to: [5 * unit, 0] },
    lightning: { to: [5 * unit, 0] },
    rope: { to: [5 * unit, 0], length: 5.6 * unit, pinEnd: true },
    ghosts: { texture: "runner", spriteSize: [1.4 * unit, 1.4 * unit], interval: 0.1 },
    particles: preset ? {} : { rate: 60, speed: unit, lifetime: 1 },
  };
  return { ...(preset && { preset }), ...starts[kind] };
}

export const newLayer = (json: SceneJson, kind: ComponentKind, preset?: string): Entity & { name: string } =>
  ({ name: preset ?? kind, [kind]: newComponent(json, kind, preset) });

export function addEntity(json: SceneJson, prefab: string | null, entity: Entity, index = entitiesOf(json, prefab).length): Change[] {
  const name = freshName(labelOf(entity), entitiesOf(json, prefab).map((each) => each.name));
  return [{ insert: pathOf({ prefab, entity: index }), value: Object.assign({ name }, entity, { name }) }];
}

export function duplicate(json: SceneJson, place: Place): Change[] {
  const entity = entityAt(json, place);
  if (entity) return addEntity(json, place.prefab, entity, (place.entity ?? 0) + 1);
  if (place.prefab === null) return [];
  return [{ set: groupPath(freshName(place.prefab, prefabNames(json))), to: groupOf(json, place.prefab) }];
}

/** Makes a field follow a parameter. For a number, a factor keeps its current value. */
export function bind(json: SceneJson, prefab: string, path: Path, own: unknown, value: unknown, parameter: string): Change[] {
  const given = groupOf(json, prefab).parameters?.[parameter], { keys, ease }: Track = isTrack(own) ? own : {};
  const factor = typeof given === "number" && given !== 0 && typeof value === "number" && value !== 0 ? value / given : 1;
  return [{ set: path, to: keys ? { parameter, keys, ease } : { parameter, times: factor === 1 ? undefined : factor } }];
}

/** Adds a parameter with a field's value, and makes the field follow it. */
export function expose(json: SceneJson, prefab: string, path: Path, value: unknown): Change[] {
  const parameter = freshName(String(path.at(-1)), Object.keys(groupOf(json, prefab).parameters ?? {}));
  return [{ set: [...groupPath(prefab), "parameters", parameter], to: value }, { set: path, to: { parameter } }];
}

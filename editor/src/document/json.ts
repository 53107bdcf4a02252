// A read-only look at a scene file's JSON. Only the scene library changes it.

import type { Path } from "wakefx";

export const KINDS = ["trail", "blade", "line", "beam", "lightning", "rope", "ghosts", "particles", "collider"] as const;
export type ComponentKind = (typeof KINDS)[number];
export type Fields = Readonly<Record<string, unknown>>;

export interface Entity extends Fields, Partial<Record<ComponentKind, Fields>> {
  name?: string;
  parent?: string;
  prefab?: string;
  position?: number[];
  delay?: number;
  speed?: number;
  loop?: number;
}

/** A prefab, or the scene itself. */
export interface Group {
  description?: string;
  duration?: number;
  stepRate?: number;
  parameters?: Record<string, number | boolean | number[]>;
  entities?: Entity[];
}

export interface SceneJson extends Group {
  space?: "2d" | "3d";
  prefabs?: Record<string, Group>;
  presets?: Record<string, Fields>;
}

/** An entity, or its whole group if `entity` is null. A null prefab is the scene. */
export interface Place {
  prefab: string | null;
  entity: number | null;
}

export function at(json: unknown, path: Path): unknown {
  return path.reduce((value, step) =>
    typeof value === "object" && value !== null && Object.hasOwn(value, step) ? (value as Fields)[step] : undefined, json);
}

export const groupPath = (prefab: string | null): Path => (prefab === null ? [] : ["prefabs", prefab]);

export const pathOf = ({ prefab, entity }: Place): Path =>
  entity === null ? groupPath(prefab) : [...groupPath(prefab), "entities", entity];

export const prefabNames = (json: SceneJson): string[] => Object.keys(json.prefabs ?? {});

/** Each prefab, and then null for the scene. */
export const groupNames = (json: SceneJson): (string | null)[] => [...prefabNames(json), null];

export const groupOf = (json: SceneJson, prefab: string | null): Group => at(json, groupPath(prefab)) ?? {};

export const entitiesOf = (json: SceneJson, prefab: string | null): Entity[] => groupOf(json, prefab).entities ?? [];

export const entityAt = (json: SceneJson, { prefab, entity }: Place): Entity | undefined => entitiesOf(json, prefab)[entity ?? -1];

export const kindsOf = (entity: Entity): ComponentKind[] => KINDS.filter((kind) => entity[kind]);

export const labelOf = (entity: Entity): string =>
  entity.name ?? (kindsOf(entity).map((kind) => entity[kind]?.["preset"] ?? kind).join(" + ") || entity.prefab || (entity["prop"] ? "prop" : "empty"));

/** The scene's first entity that spawns a prefab, or -1. */
export const spawnerOf = (json: SceneJson, prefab: string): number => entitiesOf(json, null).findIndex((entity) => entity.prefab === prefab);

/** The indices of an entity's parent, its parent's parent, and so on. */
export function ancestorsOf(entities: readonly Entity[], index: number): number[] {
  const name = entities[index]?.parent, parent = name === undefined ? -1 : entities.findIndex((each) => each.name === name);
  return parent < 0 ? [] : [parent, ...ancestorsOf(entities, parent)];
}

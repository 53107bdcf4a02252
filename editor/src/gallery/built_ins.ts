// What the gallery offers: the library's own scenes, prefabs and presets.

import { KINDS, type ComponentKind, type Entity, type Group, type SceneJson } from "../document/json.js";
import { newLayer } from "../document/layers.js";
import { startFromLayer, startFromPrefab, type Space } from "../document/starters.js";
import { wake } from "../state.js";

export interface Starter {
  name: string;
  help: string;
  /** A whole scene file. */
  text(): string;
  /** The entity to add when it is picked as a layer. A whole scene has none. */
  layer?: Entity;
}

const sceneFiles = import.meta.glob<string>("../../../scenes/*.json", { query: "?raw", import: "default", eager: true });
const prefabFiles = import.meta.glob<SceneJson>("../../../scene/prefabs/*.json", { import: "default", eager: true });

export const builtInPrefabs = (space: Space): Record<string, Group> => prefabFiles[`../../../scene/prefabs/${space}.json`]?.prefabs ?? {};

export const scenes: Starter[] = Object.entries(sceneFiles).map(([path, text]) =>
  ({ name: path.replace(/.*\/|\.json$/g, ""), help: (JSON.parse(text) as SceneJson).description ?? "", text: () => text }));

export const prefabs = (space: Space): Starter[] => Object.entries(builtInPrefabs(space)).map(([name, prefab]) =>
  ({ name, help: prefab.description ?? "", text: () => startFromPrefab(wake, space, name, prefab), layer: { name, prefab: name } }));

function layer(space: Space, kind: ComponentKind, help: string, preset?: string): Starter {
  const entity = newLayer({ space }, kind, preset);
  return { name: entity.name, help, text: () => startFromLayer(wake, space, kind, preset), layer: entity };
}

export const presets = (space: Space): Starter[] => wake.presets().map(({ kind, name, help }) => layer(space, kind as ComponentKind, help.replaceAll("`", ""), name));

export const blanks = (space: Space, helpOf: (kind: ComponentKind) => string): Starter[] =>
  KINDS.map((kind) => layer(space, kind, helpOf(kind)));

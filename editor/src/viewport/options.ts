// The viewport's options. None of them is saved.

import { computed, effect, signal } from "@preact/signals";
import type { Camera, Change, Picture } from "wakefx";

import { entitiesOf, groupNames, kindsOf, pathOf, spawnerOf, type Entity, type Place } from "../document/json.js";
import { stagePrefab } from "../document/starters.js";
import { json, opened, selection } from "../state.js";

export const BACKDROPS = ["Scene", "Night", "Day", "Picture"] as const;
export type Backdrop = (typeof BACKDROPS)[number];

export const backdrops = signal<readonly Backdrop[]>(["Scene"]);
export const backdropPicture = signal<Picture | null>(null);
export const shading = signal<"shaded" | "wireframe" | "overdraw">("shaded");
export const showsSeeds = signal(false);
export const showsHandles = signal(true);
export const isDrawingMotion = signal(false);
/** Null for the scene's own. */
export const camera = signal<Camera | null>(null);

export const muted = signal<readonly string[]>([]);
export const soloed = signal<readonly string[]>([]);

/** By name where there is one, so that a layer stays muted when it is moved. */
export const layerKey = ({ prefab, entity }: Place, { name }: Entity): string => JSON.stringify([prefab, name ?? entity]);

export const toggled = <T>(list: readonly T[], item: T): T[] => (list.includes(item) ? list.filter((each) => each !== item) : [...list, item]);

effect(() => {
  void opened.value;
  muted.value = soloed.value = [];
  camera.value = null;
});

/** The selected prefab, if nothing in the file spawns it. It is then shown by itself. */
export const lonePrefab = computed(() => {
  const { prefab } = selection.value;
  const isUsed = groupNames(json.value).some((group) => entitiesOf(json.value, group).some((each) => each.prefab === prefab));
  return prefab === null || isUsed ? null : prefab;
});

/** The number of the played entity that spawns a prefab, or -1. */
export const playedSpawner = (prefab: string): number => (lonePrefab.value === prefab ? 0 : spawnerOf(json.value, prefab));

// A muted layer is made transparent, not removed, because other layers may spawn on it or follow it.
function mute(place: Place, entity: Entity): Change[] {
  const path = pathOf(place);
  return [
    ...kindsOf(entity).filter((kind) => kind !== "collider").map((kind) => ({ set: [...path, kind, "tint"], to: [0, 0, 0, 0] })),
    ...["prefab", "parameters"].map((key) => ({ remove: [...path, key] })),
    { set: [...path, "prop"], to: false },
  ];
}

export const viewChanges = computed((): Change[] => {
  const changes = groupNames(json.value).flatMap((prefab) => {
    const layers = entitiesOf(json.value, prefab).map((entity, i) => {
      const place = { prefab, entity: i };
      return { entity, place, key: layerKey(place, entity) };
    });
    const hasSolo = layers.some(({ key }) => soloed.value.includes(key));
    return layers.filter(({ key }) => (hasSolo ? !soloed.value.includes(key) : muted.value.includes(key)))
      .flatMap(({ place, entity }) => mute(place, entity));
  });
  if (lonePrefab.value === null) return changes;
  const leaving = entitiesOf(json.value, null).map((): Change => ({ remove: ["entities", 0] }));
  return [...changes, ...leaving, ...stagePrefab({ ...json.value, entities: [] }, lonePrefab.value).filter((change) => "insert" in change)];
});

// What the panels share: the open document, the selection, and the last message.

import { batch, computed, signal } from "@preact/signals";
import { load, type Change } from "wakefx";

import { SceneDocument, type Textures } from "./document/document.js";
import { at, entitiesOf, entityAt, groupNames, kindsOf, pathOf, type Place } from "./document/json.js";
import { unitOf } from "./document/layers.js";

export const wake = await load();

export const opened = signal(new SceneDocument(wake, '{"wakefx": 1}'));
export const version = signal(opened.value.now);
export const json = computed(() => version.value.json);
export const is3d = computed(() => json.value.space === "3d");
export const metre = computed(() => unitOf(json.value));
export const settings = computed(() => (void version.value, opened.value.scene.settings));

/** Typed in the text panel, and not yet a valid scene. */
export const draft = signal<string | null>(null);

const picked = signal<Place>({ prefab: null, entity: null });

/** What was picked, or the nearest thing to it that is still there. */
export const selection = computed((): Place => {
  const { prefab, entity } = picked.value;
  if (at(json.value, pathOf({ prefab, entity: null })) === undefined) return { prefab: null, entity: null };
  const last = entitiesOf(json.value, prefab).length - 1;
  return entity === null || entity <= last ? picked.value : { prefab, entity: last < 0 ? null : last };
});
export const selected = computed(() => entityAt(json.value, selection.value));

export function select(place: Place): void {
  picked.value = place;
}

export const message = signal<{ text: string; isError: boolean } | null>(null);

export function showMessage(text: string): void {
  message.value = { text, isError: false };
}

export function showError(error: unknown, context = ""): void {
  message.value = { text: context + (error instanceof Error ? error.message : String(error)), isError: true };
}

/** Calls one of the document's methods. Returns false, with a message, if it refuses. */
function change(work: (document: SceneDocument) => void): boolean {
  try {
    work(opened.value);
  } catch (error) {
    showError(error);
    return false;
  }
  batch(() => {
    if (version.value.text !== opened.value.now.text) draft.value = null;
    version.value = opened.value.now;
    if (message.value?.isError) message.value = null;
  });
  return true;
}

export const edit = (changes: readonly Change[], gesture?: string, textures?: Textures): boolean =>
  change((document) => document.edit(changes, gesture, textures));
export const endGesture = (): void => opened.value.endGesture();
export const undo = (): boolean => change((document) => document.undo());
export const redo = (): boolean => change((document) => document.redo());

/** Shows another document, with its first effect selected. */
export function showDocument(document: SceneDocument): void {
  const old = opened.value, { json } = document.now;
  const places = groupNames(json).map((prefab) =>
    ({ prefab, entity: entitiesOf(json, prefab).findIndex((entity) => entity.prefab ?? kindsOf(entity).some((kind) => kind !== "collider")) }));
  batch(() => {
    opened.value = document;
    version.value = document.now;
    draft.value = message.value = null;
    picked.value = places.find(({ entity }) => entity >= 0) ?? { prefab: null, entity: null };
  });
  old.dispose();
}

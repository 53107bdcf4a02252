// Autosave in IndexedDB. Each entry holds the text of a scene file and its pictures.

import { createStore, del, get, update, values } from "idb-keyval";

export interface Stored {
  id: string;
  /** Changes with each write, so that a tab can tell when another has written. */
  revision: string;
  name: string;
  text: string;
  draft: string | null;
  pictures: Map<string, Blob>;
  /** An entry that was never edited is kept only so that a page reload works. */
  isEdited: boolean;
  time: number;
}

const store = createStore("wakefx-editor", "work"), DAY = 86_400_000;

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const fetchStored = (id: string): Promise<Stored | undefined> => get(id, store);
export const forget = (id: string): Promise<void> => del(id, store);

/** Newest first. */
export async function listStored(): Promise<Stored[]> {
  const all = await values<Stored>(store);
  await Promise.all(all.filter((work) => !work.isEdited && Date.now() - work.time > DAY).map(({ id }) => forget(id)));
  return all.filter((work) => work.isEdited).sort((a, b) => b.time - a.time);
}

/** Returns false, and writes nothing, if what is there is not the revision that this tab last saw. */
export async function keep(work: Stored, lastSeen: string | undefined): Promise<boolean> {
  let isOurs = true;
  await update<Stored>(work.id, (old) => {
    isOurs = !old || old.revision === lastSeen;
    return old && !isOurs ? old : work;
  }, store);
  return isOurs;
}

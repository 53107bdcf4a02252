// The open work as a file: where it came from, saving it, and keeping it in the browser meanwhile.

import { batch, computed, effect, signal } from "@preact/signals";

import { SceneDocument, type Textures } from "../document/document.js";
import { draft, showDocument, showError, showMessage, version, wake } from "../state.js";
import { canSaveInPlace, chooseWhereToSave, download, writeInPlace, type Chosen } from "./disk.js";
import { readLink } from "./link.js";
import { readPicture } from "./pictures.js";
import { fetchStored, forget, keep, listStored, newId, type Stored } from "./storage.js";
import { addTexture, pathsFor, selectedTextureField, useAsBackdrop } from "./textures.js";

const MAX_BYTES = 64 << 20, TAB_KEY = "wakefx-editor work";

interface Work {
  id: string;
  revision?: string;
  isEdited: boolean;
  /** The state last sent to storage. */
  kept?: readonly unknown[];
  handle?: FileSystemFileHandle;
}

let work: Work | undefined, writing = Promise.resolve();

export const fileName = signal("effect.json");
const savedText = signal<string | null>(version.value.text);
export const isUnsaved = computed(() => version.value.text !== savedText.value);
/** The last change could not be autosaved. */
export const storageFailed = signal(false);

async function write(target: Work, content: Omit<Stored, "id" | "revision">): Promise<void> {
  const revision = newId();
  try {
    if (!await keep({ ...content, id: target.id, revision }, target.revision)) {
      await keep({ ...content, id: (target.id = newId()), revision }, undefined);
      showMessage("Another tab has also changed this work, so yours is now a copy. The gallery has both.");
    }
    target.revision = revision;
    if (target === work) sessionStorage.setItem(TAB_KEY, target.id);
    storageFailed.value = false;
  } catch (error) {
    const reason = error instanceof DOMException && error.name === "QuotaExceededError" ? "its storage is full" : String(error);
    if (!storageFailed.value) showError(`The browser cannot keep your work: ${reason}. It is still open here, so save it to a file.`);
    storageFailed.value = true;
  }
}

effect(() => {
  const state = [fileName.value, version.value, draft.value] as const, target = work;
  if (!target || state.every((part, i) => part === target.kept?.[i])) return;
  const [name, { text, textures }, typed] = state, pictures = new Map([...textures].map(([path, { file }]) => [path, file]));
  const isEdited = (target.isEdited ||= target.kept !== undefined);
  target.kept = state;
  // One write at a time, and only of the newest state.
  writing = writing.then(() => (target.kept === state ? write(target, { name, text, draft: typed, pictures, isEdited, time: Date.now() }) : undefined));
});

function begin(name: string, text: string | Uint8Array, next: Work, textures?: Textures, stored?: Stored): void {
  const document = new SceneDocument(wake, text, textures), old = work;
  if (old && storageFailed.value && isUnsaved.value && !confirm("Your changes are not saved anywhere. Discard them?")) {
    document.dispose();
    return;
  }
  if (old && !old.isEdited && old.id !== next.id) writing = writing.then(() => forget(old.id)).catch(() => undefined);
  work = next;
  batch(() => {
    showDocument(document);
    fileName.value = name;
    draft.value = stored?.draft ?? null;
    savedText.value = stored?.isEdited ? null : document.now.text;
    if (stored) next.kept = [name, document.now, stored.draft];
  });
}

export function openText(name: string, text: string | Uint8Array, handle?: FileSystemFileHandle): void {
  begin(name, text, { id: newId(), isEdited: false, handle });
}

export async function openStored(stored: Stored): Promise<void> {
  const pictures = await Promise.all([...stored.pictures].map(async ([path, file]) => [path, await readPicture(file)] as const));
  begin(stored.name, stored.text, { id: stored.id, revision: stored.revision, isEdited: stored.isEdited }, new Map(pictures), stored);
  sessionStorage.setItem(TAB_KEY, stored.id);
}

/** Opens what this tab had, or else the newest work. Returns whether it was this tab's. */
export async function resume(): Promise<boolean> {
  try {
    const own = await fetchStored(sessionStorage.getItem(TAB_KEY) ?? ""), stored = own ?? (await listStored())[0];
    if (stored) await openStored(stored);
    return own !== undefined;
  } catch (error) {
    showError(error, "The work that this browser kept cannot be opened: ");
    return false;
  }
}

export const hasWork = (): boolean => work !== undefined;

export async function openLink(): Promise<void> {
  const { hash } = location;
  history.replaceState(null, "", location.pathname + location.search); // or a reload would undo later edits
  try {
    openText("shared.json", await readLink(hash));
  } catch (error) {
    showError(error, "The link cannot be opened: ");
  }
}

/** A picture that the scene does not name becomes the backdrop, or the selected layer's texture. */
export async function openFiles(chosen: readonly Chosen[], asBackdrop = false): Promise<void> {
  const isPicture = ({ file }: Chosen): boolean => file.type.startsWith("image/"), scene = chosen.find((each) => !isPicture(each));
  if (scene) {
    try {
      if (scene.file.size > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_BYTES >> 20} MiB for a scene`);
      openText(scene.file.name, new Uint8Array(await scene.file.arrayBuffer()), scene.handle);
    } catch (error) {
      showError(error, `${scene.file.name} was not opened: `);
      return;
    }
  }
  for (const { file } of chosen.filter(isPicture)) {
    if (scene || pathsFor(file).length) await addTexture(file);
    else await (asBackdrop ? useAsBackdrop(file) : addTexture(file, selectedTextureField()));
  }
}

export async function save(asNewFile = false): Promise<void> {
  const target = work;
  try {
    const handle = (!asNewFile && target?.handle) || await chooseWhereToSave(fileName.value), { text } = version.value;
    if (handle) await writeInPlace(handle, text);
    else if (canSaveInPlace) return;
    else download(fileName.value, new Blob([text], { type: "application/json" }));
    if (target !== work) return;
    if (target) target.handle = handle;
    fileName.value = handle?.name ?? fileName.value;
    savedText.value = text;
    showMessage(`Saved ${fileName.value}${draft.value === null ? "" : ", without the text that has an error"}.`);
  } catch (error) {
    showError(error, `${fileName.value} was not saved: `);
  }
}

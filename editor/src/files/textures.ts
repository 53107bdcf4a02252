// Brings pictures in, as textures or as a backdrop.

import { computed } from "@preact/signals";
import type { Path } from "wakefx";

import { kindsOf, pathOf } from "../document/json.js";
import { edit, opened, selected, selection, showError, showMessage, version } from "../state.js";
import { backdropPicture, backdrops } from "../viewport/options.js";
import { chooseFiles } from "./disk.js";
import { readPicture } from "./pictures.js";

export const texturePaths = computed(() => (void version.value, opened.value.scene.texturePaths()));
export const missingTextures = computed(() => texturePaths.value.filter((path) => !version.value.textures.has(path)));

export const fileNameOf = (path: string): string => path.replace(/.*[/\\]/, "");
export const pathsFor = (file: File): string[] => texturePaths.value.filter((path) => fileNameOf(path) === file.name);

/** Uses the file for every texture path in the scene that has its name. Also sets `field` to it, if given. */
export async function addTexture(file: File, field?: Path): Promise<void> {
  try {
    if (!/\.png$/i.test(file.name)) throw new Error("a texture must be a PNG");
    const texture = await readPicture(file), [path = file.name, ...more] = pathsFor(file), textures = new Map(version.value.textures);
    for (const each of [path, ...more]) textures.set(each, texture);
    if (edit(field ? [{ set: field, to: path }] : [], undefined, textures) && field) showMessage(`Your game will look for ${path} beside the scene file.`);
  } catch (error) {
    showError(error, `${file.name}: `);
  }
}

/** Where a picture that the scene does not name would go. */
export function selectedTextureField(): Path | undefined {
  const kind = selected.value && kindsOf(selected.value).find((each) => each !== "collider");
  return kind && [...pathOf(selection.value), kind, "texture"];
}

export async function useAsBackdrop(file: File): Promise<void> {
  try {
    backdropPicture.value = (await readPicture(file)).picture;
    backdrops.value = ["Picture"];
  } catch (error) {
    showError(error, `${file.name}: `);
  }
}

export async function chooseTexture(field?: Path): Promise<void> {
  for (const file of await chooseFiles(".png", !field)) await addTexture(file, field);
}

export async function chooseBackdrop(): Promise<void> {
  for (const file of await chooseFiles("image/*")) await useAsBackdrop(file);
}

import { decodePicture } from "wakefx";

import type { TextureFile } from "../document/document.js";

const MAX_PIXELS = 4096, MAX_BYTES = 64 << 20;

/** From its header, without decoding it. */
function measure(file: Blob): Promise<[number, number]> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  return new Promise<[number, number]>((resolve, reject) => {
    image.onload = () => resolve([image.naturalWidth, image.naturalHeight]);
    image.onerror = () => reject(new Error(`it is damaged, is no picture, or is far over ${MAX_PIXELS} pixels a side`));
  }).finally(() => URL.revokeObjectURL(image.src));
}

export async function readPicture(file: Blob): Promise<TextureFile> {
  if (file.size > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_BYTES >> 20} MiB for a picture`);
  const [width, height] = await measure(file);
  if (Math.max(width, height) > MAX_PIXELS) throw new Error(`it is ${width} × ${height}, and the limit is ${MAX_PIXELS} pixels a side; scale it down`);
  // A copy, because a file cannot be read once it has changed on disk.
  return { file: new Blob([await file.arrayBuffer()], { type: file.type }), picture: await decodePicture(file) };
}

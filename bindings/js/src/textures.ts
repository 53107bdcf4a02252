// Styles hold a texture as a number. This keeps what each number stands for, as long as its world.

import { wrongType } from "./error.js";
import * as abi from "./generated/abi.js";
import type { Runtime } from "./runtime.js";
import { isPicture, type Picture, type Texture } from "./values.js";

export class Textures {
  // A picture that is also a noise has two handles, since a renderer makes two things of it.
  readonly #handles = [new Map<Texture, number>(), new Map<Texture, number>()] as const;
  readonly #textures = new Map<number, Texture>();

  constructor(private readonly runtime: Runtime) {}

  handleOf(texture: Texture, isNoise: boolean): number {
    const handles = this.#handles[isNoise ? 1 : 0];
    let handle = handles.get(texture);
    if (!handle) {
      handle = this.runtime.newHandle();
      handles.set(checkTexture(texture), handle);
      this.#textures.set(handle, texture);
    }
    return handle;
  }

  get(handle: number): Texture | undefined {
    return this.#textures.get(handle);
  }

  forEach(visit: (texture: Texture, handle: number, isNoise: boolean) => void): void {
    this.#textures.forEach((texture, handle) => visit(texture, handle, this.#handles[1].get(texture) === handle));
  }
}

export function checkTexture(texture: Texture): Texture {
  const isBad = typeof texture !== "object" || texture === null ||
    (isPicture(texture) && texture.data.length !== 4 * texture.width * texture.height);
  if (isBad) throw wrongType("texture", "width * height RGBA pixels, or an engine's texture", texture);
  return texture;
}

/** Copies out the pixels that `draw` writes. */
export function takePicture(runtime: Runtime, width: number, height: number, draw: (pixels: number, bytes: number) => void): Picture {
  const bytes = 4 * Math.max(width * height, 0), pixels = runtime.scratch(bytes);
  draw(pixels, bytes);
  return { width, height, data: runtime.bytes.slice(pixels, pixels + bytes) };
}

export function builtinTexture(runtime: Runtime, index: number): Picture {
  const c = runtime.begin(), size = runtime.scratch(8);
  runtime.bytes.fill(0, size, size + 8);
  c.wake_builtin_size(index, size, size + 4);
  const [width = 0, height = 0] = runtime.words.subarray(size >> 2);
  return takePicture(runtime, width, height, (pixels, bytes) => c.wake_builtin_pixels(index, pixels, bytes));
}

export function premultiply(runtime: Runtime, { width, height, data }: Picture): Picture {
  const c = runtime.begin();
  return takePicture(runtime, width, height, (pixels, bytes) => {
    runtime.bytes.set(data, pixels);
    c.wake_premultiply_pixels(pixels, bytes);
  });
}

const NOISE_SIZE = 256;

/** A built-in noise, or one made from a grey picture that tiles. */
export function noiseFrom(runtime: Runtime, source: (typeof abi.noiseWords)[number] | Picture): Picture {
  const c = runtime.begin();
  if (typeof source === "string") {
    return takePicture(runtime, NOISE_SIZE, NOISE_SIZE, (pixels, bytes) =>
      c.wake_noise_pixels(abi.noiseWords.indexOf(source), pixels, bytes));
  }
  checkTexture(source);
  return takePicture(runtime, source.width, source.height, (pixels) => {
    runtime.bytes.set(source.data, pixels);
    c.wake_noise_from_picture(source.width, source.height, pixels);
  });
}

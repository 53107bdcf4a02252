// Cameras, as a build takes them.

import { checkInteger, checkNumber, WakeError, wrongType } from "./error.js";
import * as abi from "./generated/abi.js";
import { unknownOption, writeSlot, type Options } from "./records.js";
import type { Runtime } from "./runtime.js";
import { putPoint, type Point } from "./values.js";

/** A camera that the library makes the matrix of. */
export interface Lens {
  eye?: Point;
  target?: Point;
  up?: Point;
  /** Vertical, in degrees. */
  fov?: number;
  /** The height of an orthographic view, in place of `fov`. */
  span?: number;
  near?: number;
  far?: number;
}

/** Give the engine's `matrix`, or an `eye`. With neither, a unit is a pixel and y is down. */
export interface View extends Omit<Options<abi.View>, "layerMask">, Lens {
  width: number;
  height: number;
  /** The only layers to build. */
  layers?: readonly number[];
}

const { slots } = abi.view;
const OWN_KEYS = ["eye", "target", "up", "fov", "span", "near", "far", "layers"];
const ORIGIN = [0, 0, 0], UP = [0, 1, 0];

function aim(runtime: Runtime, pointer: number, lens: Lens): void {
  const { eye, target = ORIGIN, up = UP, fov = 60, span = 0, near = 0.1, far = 1000 } = lens, { c } = runtime;
  const status = (span ? c.wake_view_orthographic : c.wake_view_perspective)(
    pointer, putPoint(runtime, eye, "eye"), putPoint(runtime, target, "target"), putPoint(runtime, up, "up"),
    checkNumber(span || fov, "fov"), checkNumber(near, "near"), checkNumber(far, "far"));
  if (status) {
    throw new WakeError("view: expected an eye apart from the target, an up across the line of sight, " +
      "a fov between 0 and 180 or a span above 0, and near before far", "value");
  }
}

/** A wake_view in scratch memory. */
export function putView(runtime: Runtime, view: View): number {
  if (typeof view !== "object" || view === null) throw wrongType("view", "an object", view);
  const pointer = runtime.scratch(abi.view.bytes);
  runtime.c.wake_view_init(pointer, abi.view.bytes, checkNumber(view.width, "width"), checkNumber(view.height, "height"));
  for (const key in view) {
    const name = key as keyof abi.View & keyof View;
    if (OWN_KEYS.includes(key) || view[name] === undefined) continue;
    if (!Object.hasOwn(slots, key)) throw unknownOption(runtime, key, [...Object.keys(slots), ...OWN_KEYS]);
    if (name === "matrix" && view.matrix instanceof Float32Array && view.matrix.length === 16) {
      runtime.floats.set(view.matrix, (pointer + slots.matrix.offset) >> 2);
    } else {
      writeSlot(runtime, pointer, slots[name], view[name], name);
    }
  }
  if (view.layers) {
    const { words } = runtime, mask = (pointer + slots.layerMask.offset) >> 2;
    words.fill(0, mask, mask + 2);
    for (const layer of view.layers) {
      const at = mask + ((checkInteger(layer, "layers") >> 5) & 1);
      words[at] = (words[at] ?? 0) | (1 << layer);
    }
  }
  if (!view.matrix && view.eye) aim(runtime, pointer, view);
  return pointer;
}

// Points, colours, transforms and lists of points, as callers write them and as C takes them.

import { checkNumber, wrongType } from "./error.js";
import * as abi from "./generated/abi.js";
import { blank, unknownOption, write } from "./records.js";
import type { Runtime } from "./runtime.js";

export type Vector3 = [number, number, number];

/** `[x, y]`, `[x, y, z]`, or an engine's own vector. */
export type Point = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };

/** sRGB: `[r, g, b]` from 0 to 1, or `"#ff8000"`. A tint also takes an alpha. */
export type Color = ArrayLike<number> | `#${string}`;

/** RGBA8 pixels with straight alpha, as in an ImageData. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** A picture, which every renderer draws, or the texture of the engine that draws the world. */
export type Texture = Picture | object;

export interface Pose {
  origin?: Point;
  /** Radians about z. With `scale`, it gives the axes that are left out. */
  angle?: number;
  scale?: number;
  xAxis?: Point;
  yAxis?: Point;
  zAxis?: Point;
}

/** Or a matrix, column by column: 16 numbers, or 12 with no last row. */
export type Transform = Pose | ArrayLike<number>;

export interface Points {
  /** Points, or a flat list of two numbers each in 2D and three in 3D. */
  points: readonly Point[] | ArrayLike<number>;
  /** A factor on the width for each point. */
  widths?: ArrayLike<number>;
  colors?: readonly Color[];
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isPicture(value: object): value is Picture {
  return "data" in value && (value.data instanceof Uint8Array || value.data instanceof Uint8ClampedArray);
}

export function parseColor(text: string): number[] | undefined {
  if (!/^#([0-9a-f]{2}){3,4}$/i.test(text)) return undefined;
  return (text.match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16) / 255);
}

export function writePoint(runtime: Runtime, pointer: number, point: unknown, what: string): number {
  const { floats } = runtime, at = pointer >> 2;
  if (isList(point) && (point.length === 2 || point.length === 3)) {
    for (let i = 0; i < 3; i++) floats[at + i] = i < point.length ? checkNumber(point[i], what) : 0;
  } else if (typeof point === "object" && point !== null && "x" in point && "y" in point) {
    floats[at] = checkNumber(point.x, what);
    floats[at + 1] = checkNumber(point.y, what);
    floats[at + 2] = "z" in point ? checkNumber(point.z ?? 0, what) : 0;
  } else {
    throw wrongType(what, "[x, y], [x, y, z] or {x, y, z}", point);
  }
  return pointer;
}

export function putPoint(runtime: Runtime, point: unknown, what: string): number {
  return writePoint(runtime, runtime.scratch(12), point, what);
}

export function readPoint(runtime: Runtime, pointer: number): Vector3 {
  return Array.from(runtime.floats.subarray(pointer >> 2, (pointer >> 2) + 3)) as Vector3;
}

const POSE_KEYS = ["origin", "angle", "scale", "xAxis", "yAxis", "zAxis"];

/** The null pointer for no transform. */
export function putTransform(runtime: Runtime, transform: Transform | null | undefined): number {
  if (transform === null || transform === undefined) return 0;
  if (typeof transform !== "object" || (isList(transform) && transform.length !== 16 && transform.length !== 12)) {
    throw wrongType("transform", "{origin, angle, scale} or a matrix of 16 or 12 numbers", transform);
  }
  const pointer = runtime.scratch(48), { floats } = runtime, at = pointer >> 2;
  if (isList(transform)) {
    const rows = transform.length / 4;
    for (let i = 0; i < 12; i++) floats[at + i] = checkNumber(transform[rows * ((i / 3) | 0) + (i % 3)], "matrix");
    return pointer;
  }
  for (const key in transform) if (!POSE_KEYS.includes(key)) throw unknownOption(runtime, key, POSE_KEYS);
  const angle = checkNumber(transform.angle ?? 0, "angle"), scale = checkNumber(transform.scale ?? 1, "scale");
  floats.fill(0, at, at + 12);
  floats[at] = floats[at + 4] = scale * Math.cos(angle);
  floats[at + 1] = scale * Math.sin(angle);
  floats[at + 3] = -scale * Math.sin(angle);
  floats[at + 8] = scale;
  if (transform.xAxis) writePoint(runtime, pointer, transform.xAxis, "xAxis");
  if (transform.yAxis) writePoint(runtime, pointer + 12, transform.yAxis, "yAxis");
  if (transform.zAxis) writePoint(runtime, pointer + 24, transform.zAxis, "zAxis");
  if (transform.origin) writePoint(runtime, pointer + 36, transform.origin, "origin");
  return pointer;
}

function putPerPoint(
  runtime: Runtime, what: string, list: unknown, count: number, width: number,
  numbersOf: (item: unknown) => ArrayLike<unknown>,
): number {
  if (list === undefined) return 0;
  if (!isList(list) || list.length !== count) throw wrongType(what, `one for each of ${count} points`, list);
  const pointer = runtime.scratch(4 * width * count), { floats } = runtime;
  for (let i = 0; i < count; i++) {
    const numbers = numbersOf(list[i]);
    for (let k = 0; k < width; k++) {
      floats[(pointer >> 2) + i * width + k] = checkNumber(k === 3 ? numbers[k] ?? 1 : numbers[k], what);
    }
  }
  return pointer;
}

/** A wake_points. `axes` is how many numbers a point has in a flat list. */
export function putPoints(runtime: Runtime, { points, widths, colors }: Points, axes: number): number {
  if (!isList(points)) throw wrongType("points", "a list", points);
  const isFlat = typeof points[0] === "number", count = isFlat ? points.length / axes : points.length;
  if (!Number.isInteger(count)) throw wrongType("points", `${axes} numbers for each point`, points);
  const positions = runtime.scratch(12 * count), { floats } = runtime;
  for (let i = 0; i < count; i++) {
    if (!isFlat) writePoint(runtime, positions + 12 * i, points[i], "points");
    for (let k = 0; isFlat && k < 3; k++) {
      floats[(positions >> 2) + 3 * i + k] = k < axes ? checkNumber(points[i * axes + k], "points") : 0;
    }
  }
  return write(runtime, abi.points, blank(runtime, abi.points), {
    count,
    positions,
    widths: putPerPoint(runtime, "widths", widths, count, 1, (width) => [width]),
    colors: putPerPoint(runtime, "colors", colors, count, 4, (color) =>
      isList(color) ? color : parseColor(String(color)) ?? []),
  });
}

// Camera maths: projecting, unprojecting, panning, zooming and orbiting.

import type { Camera, Vector3 } from "wakefx";

import { clamp } from "../numbers.js";

export const toVector = ([x = 0, y = 0, z = 0]: readonly number[]): Vector3 => [x, y, z];
export const along = (a: Vector3, b: Vector3, times: number): Vector3 => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
const minus = (a: Vector3, b: Vector3): Vector3 => along(a, b, -1);
const dot = (a: Vector3, b: Vector3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector3, b: Vector3): Vector3 => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const unit = (a: Vector3): Vector3 => along([0, 0, 0], a, 1 / (Math.hypot(...a) || 1));

/** Its x, y and z axes, and then its origin. */
export type Frame = readonly number[];
export const WORLD: Frame = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];
const column = (frame: Frame, index: number): Vector3 => toVector(frame.slice(3 * index));

export const fromFrame = (frame: Frame, point: Vector3): Vector3 =>
  point.reduce((sum, length, axis) => along(sum, column(frame, axis), length), column(frame, 3));

/** An offset in the world, along a frame's axes. */
export function offsetInFrame(frame: Frame, offset: Vector3): Vector3 {
  const [x, y, z] = [column(frame, 0), column(frame, 1), column(frame, 2)], volume = dot(x, cross(y, z)) || Infinity;
  return toVector([cross(y, z), cross(z, x), cross(x, y)].map((normal) => dot(offset, normal) / volume));
}

function axesOf({ eye, target, up }: Camera): Record<"right" | "up" | "ahead", Vector3> {
  const ahead = unit(minus(target, eye)), right = unit(cross(ahead, up));
  return { right, up: cross(right, ahead), ahead };
}

/** The world's height that the picture shows at the depth of a point. */
function spanAt(camera: Camera, point: Vector3): number {
  return camera.span || 2 * dot(minus(point, camera.eye), axesOf(camera).ahead) * Math.tan(camera.fov * Math.PI / 360);
}

/** The offset from the picture's middle, in picture heights, with y down. Null behind the eye. */
export function project(camera: Camera, point: Vector3): [number, number] | null {
  const { right, up } = axesOf(camera), offset = minus(point, camera.eye), span = spanAt(camera, point);
  return span > 0 ? [dot(offset, right) / span, -dot(offset, up) / span] : null;
}

/** Converts a move on screen, in picture heights, to a world offset at the depth of a point. */
export function worldOffset(camera: Camera, point: Vector3, dx: number, dy: number): Vector3 {
  const { right, up } = axesOf(camera), span = spanAt(camera, point);
  return along(along([0, 0, 0], right, dx * span), up, -dy * span);
}

export const unproject = (camera: Camera, x: number, y: number): Vector3 => along(camera.target, worldOffset(camera, camera.target, x, y), 1);

export function pan(camera: Camera, dx: number, dy: number): Camera {
  const offset = worldOffset(camera, camera.target, dx, dy);
  return { ...camera, eye: minus(camera.eye, offset), target: minus(camera.target, offset) };
}

/** Keeps the point at x, y where it is. */
export function zoom(camera: Camera, factor: number, x: number, y: number): Camera {
  const span = spanAt(camera, camera.target) * factor;
  if (span < 1e-3 || span > 1e6) return camera;
  const moved = pan(camera, x * (factor - 1), y * (factor - 1));
  return camera.span ? { ...moved, span } : { ...moved, eye: along(moved.target, minus(moved.eye, moved.target), factor) };
}

function turn(vector: Vector3, axis: Vector3, angle: number): Vector3 {
  const level = along(vector, axis, -dot(vector, axis));
  return along(along(vector, level, Math.cos(angle) - 1), cross(axis, level), Math.sin(angle));
}

/** It stops short of looking straight up or down. */
export function orbit(camera: Camera, dx: number, dy: number): Camera {
  const back = minus(camera.eye, camera.target), up = unit(camera.up), pitch = Math.asin(dot(unit(back), up));
  const raised = turn(back, axesOf(camera).right, pitch - clamp(pitch + 3 * dy, -1.55, 1.55));
  return { ...camera, eye: along(camera.target, turn(raised, up, -3 * dx), 1) };
}

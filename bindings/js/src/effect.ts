// What every kind of effect can do: its life, its frame, and queries.

import { checkNumber } from "./error.js";
import * as abi from "./generated/abi.js";
import { blank, read } from "./records.js";
import type { Runtime } from "./runtime.js";
import { Movable, type Clock, type Style, type WithPreset } from "./thing.js";
import { putPoint, putTransform, readPoint, writePoint, type Point, type Transform, type Vector3 } from "./values.js";

export interface EffectOptions extends WithPreset {
  /** A style to share. The effect's style fields are then that style's. */
  style?: Style | null;
  clock?: Clock | null;
}

export type PathPoint = Omit<abi.PathPoint, "found">;

/** A sphere, or with `otherEnd` a capsule. */
export interface Target {
  center: Point;
  radius: number;
  otherEnd?: Point;
}

export function putTarget(runtime: Runtime, { center, radius, otherEnd = center }: Target): number {
  const pointer = runtime.scratch(28);
  writePoint(runtime, pointer, center, "center");
  writePoint(runtime, pointer + 12, otherEnd, "otherEnd");
  runtime.view.setFloat32(pointer + 24, checkNumber(radius, "radius"), true);
  return pointer;
}

export abstract class Effect<Fields extends object = object> extends Movable<Fields & EffectOptions> {
  /** @internal */
  override assign(name: string, value: unknown, others?: object): void {
    if (name === "style") this.style = value as Style;
    else if (name === "clock") this.clock = value as Clock;
    else super.assign(name, value, others);
  }

  /** Null for the kind's default. */
  get style(): Style | null {
    return this.world.wrap(this.world.enterLive(this).wake_style_of(this.world.pointer, this.handle)) as Style | null;
  }

  set style(style: Style | null) {
    const { world } = this;
    world.check(world.enter().wake_style_attach(world.pointer, this.handle, world.handleOf(style, "style")));
  }

  /** Null for the world's. */
  get clock(): Clock | null {
    return this.world.wrap(this.world.enterLive(this).wake_clock_of(this.world.pointer, this.handle)) as Clock | null;
  }

  set clock(clock: Clock | null) {
    const { world } = this;
    world.check(world.enter().wake_set_clock(world.pointer, this.handle, world.handleOf(clock, "clock")));
  }

  /** Moves a blade's tip, or the `to` of a beam, bolt or rope. */
  moveEnd(x: number, y: number, z?: number): void;
  moveEnd(position: Point): void;
  moveEnd(x: number | Point, y?: number, z = 0): void {
    this.moveWith(this.world.enter().wake_move_end, x, y, z);
  }

  /** Moves and turns an instance or a blade. Other effects move to the transform's origin. */
  place(transform: Transform): void {
    this.#transform(this.world.enter().wake_place, transform);
  }

  /** Lays a trail, blade, line or ghosts in a moving frame. Null returns to world space. */
  setFrame(frame: Transform | null): void {
    this.#transform(this.world.enter().wake_set_frame, frame);
  }

  /** Enters, leaves or changes a frame, with all that is there staying where it is in the world. */
  changeFrame(frame: Transform | null): void {
    this.#transform(this.world.enter().wake_change_frame, frame);
  }

  #transform(call: abi.Exports["wake_place"], transform: Transform | null): void {
    this.world.check(call(this.world.pointer, this.handle, putTransform(this.world.runtime, transform)));
  }

  /** Forgets what is recorded or simulated. */
  clear(): void {
    this.world.check(this.world.enter().wake_clear(this.world.pointer, this.handle));
  }

  /** Stops emitting, fades, and disposes of itself. */
  retire(): void {
    this.world.check(this.world.enter().wake_retire(this.world.pointer, this.handle));
  }

  /** A fresh effect with the same fields, and no history. */
  clone(): this {
    return this.world.adopt(this.world.enter().wake_clone(this.world.pointer, this.handle)) as this;
  }

  /** The sum of its paths. */
  length(): number {
    const { world } = this, c = world.enter(), length = world.runtime.scratch(4);
    world.check(c.wake_query_length(world.pointer, this.handle, length));
    return world.runtime.view.getFloat32(length, true);
  }

  /** Each path as x, y, z for each point, head first. */
  paths(): Float32Array[] {
    const { world } = this, { runtime } = world, c = world.enter(), pointer = blank(runtime, abi.paths);
    world.check(c.wake_query_paths(world.pointer, this.handle, pointer));
    const { count, starts, points } = read(runtime, abi.paths, pointer);
    const start = (i: number): number => (points >> 2) + 3 * runtime.view.getInt32(starts + 4 * i, true);
    return Array.from({ length: count }, (_, i) => runtime.floats.slice(start(i), start(i + 1)));
  }

  /** A box that holds every vertex, for any camera. */
  bounds(): { min: Vector3; max: Vector3 } {
    const { world } = this, c = world.enter(), box = world.runtime.scratch(24);
    world.check(c.wake_query_bounds(world.pointer, this.handle, box));
    return { min: readPoint(world.runtime, box), max: readPoint(world.runtime, box + 12) };
  }

  /** The point at a distance from the head, or null if there is no path. */
  pointAt(distance: number): PathPoint | null {
    return this.query((c, point) =>
      c.wake_query_point_at(this.world.pointer, this.handle, checkNumber(distance, "distance"), point));
  }

  nearest(position: Point): PathPoint | null {
    const { world } = this;
    return this.query((c, point) =>
      c.wake_query_nearest(world.pointer, this.handle, putPoint(world.runtime, position, "position"), point));
  }

  /** The deepest place at which a sphere or a capsule touches it, or null. */
  touch(target: Target): PathPoint | null {
    const { world } = this;
    return this.query((c, point) =>
      c.wake_query_touch(world.pointer, this.handle, putTarget(world.runtime, target), point));
  }

  /** @internal */
  protected query(call: (c: abi.Exports, point: number) => number): PathPoint | null {
    const { world } = this, c = world.enter(), pointer = blank(world.runtime, abi.pathPoint);
    world.check(call(c, pointer));
    const { found, ...point } = read(world.runtime, abi.pathPoint, pointer);
    return found ? point : null;
  }
}

// The eight kinds of effect, and instances. Each gets its fields as properties when the module loads.

import { Effect, putTarget, type PathPoint, type Target } from "./effect.js";
import { checkInteger, checkNumber, checkWord, wrongType } from "./error.js";
import { fieldTable, getField, setField, type Kind } from "./fields.js";
import * as abi from "./generated/abi.js";
import type * as table from "./generated/fields.js";
import { blank, read, readAll, write, type Options } from "./records.js";
import type { Runtime } from "./runtime.js";
import { Clock, Collider, Prefab, Style, type Thing } from "./thing.js";
import { putPoint, putPoints, readPoint, writePoint, type Color, type Point, type Points, type Vector3 } from "./values.js";

abstract class Recorded<Fields extends object> extends Effect<Fields> {
  /** Records a position with its own time, on the world's clock. A blade also takes its tip. */
  addSample(time: number, position: Point, tip: Point = position): void {
    const { world } = this, { runtime } = world, c = world.enter();
    const sample = write(runtime, abi.sample, blank(runtime, abi.sample), { time });
    writePoint(runtime, sample + abi.sample.slots.position.offset, position, "position");
    writePoint(runtime, sample + abi.sample.slots.tip.offset, tip, "tip");
    world.check(c.wake_add_samples(world.pointer, this.handle, sample, 1));
  }
}

/** A strip along an emitter's recent positions. */
export class Trail extends Recorded<table.TrailFields> {}
export interface Trail extends table.TrailMembers {}

/** The surface that a segment sweeps. */
export class Blade extends Recorded<table.BladeFields> {
  /** The earliest place at which it touched the target since a time of the world, or null. */
  sweep(target: Target, since: number): PathPoint | null {
    const { world } = this;
    return this.query((c, point) => c.wake_query_sweep(
      world.pointer, this.handle, putTarget(world.runtime, target), checkNumber(since, "since"), point));
  }
}
export interface Blade extends table.BladeMembers {}

/** A thick polyline. */
export class Line extends Effect<table.LineFields & Partial<Points>> {
  setPoints(points: Points["points"], widths?: Points["widths"], colors?: Points["colors"]): void {
    const { world } = this, c = world.enter();
    const list = putPoints(world.runtime, { points, widths, colors }, world.axes);
    world.check(c.wake_line_set_points(world.pointer, this.handle, list));
  }

  /** @internal */
  override assign(name: string, value: unknown, others: Partial<Points> = {}): void {
    if (name === "points") this.setPoints(value as Points["points"], others.widths, others.colors);
    else if (name !== "widths" && name !== "colors") super.assign(name, value);
    else if (!others.points) throw wrongType("points", `a list to go with ${name}`, undefined);
  }
}
export interface Line extends table.LineMembers {}

export interface Hit extends Omit<abi.Hit, "collider"> {
  /** Null for a hit from the world's ray cast. */
  collider: Collider | null;
}

/** A ray that stops at the first hit, or reflects from it. */
export class Beam extends Effect<table.BeamFields> {
  /** Those of the last step, from the start of the beam. */
  hits(): Hit[] {
    const { world } = this, c = world.enterLive(this), count = c.wake_beam_hit_count(world.pointer, this.handle);
    return readAll(world.runtime, abi.hit, (i, hit) => i < count ? c.wake_beam_get_hit(world.pointer, this.handle, i, hit) : 1)
      .map((hit) => ({ ...hit, collider: world.wrap(BigInt(hit.collider)) as Collider | null }));
  }
}
export interface Beam extends table.BeamMembers {}

/** A branching bolt. */
export class Lightning extends Effect<table.LightningFields> {}
export interface Lightning extends table.LightningMembers {}

/**
 * A simulated rope. Its nodes count from 0, and -1 is the last.
 * Assigning `length` reels it, `length()` measures it, and `get("length")` reads the field.
 */
export class Rope extends Effect<table.RopeFields> {
  /** Holds a node from the end of the next step. */
  pin(node: number, position: Point): void {
    this.#onNode(this.world.enter().wake_rope_pin, node, putPoint(this.world.runtime, position, "position"));
  }

  release(node: number): void {
    this.#onNode(this.world.enter().wake_rope_release, node, 0);
  }

  /** Removes the segment between a node and the next. */
  sever(node: number): void {
    this.#onNode(this.world.enter().wake_rope_sever, node, 0);
  }

  push(node: number, impulse: Point): void {
    this.#onNode(this.world.enter().wake_rope_push, node, putPoint(this.world.runtime, impulse, "impulse"));
  }

  node(node: number): abi.RopeNode {
    const c = this.world.enter(), state = blank(this.world.runtime, abi.ropeNode);
    this.#onNode(c.wake_rope_get_node, node, state);
    return read(this.world.runtime, abi.ropeNode, state);
  }

  /** For loading a saved game. What is left out stays as it is. */
  setNode(node: number, state: Options<abi.RopeNode>): void {
    const { runtime } = this.world, c = this.world.enter(), pointer = blank(runtime, abi.ropeNode);
    this.#onNode(c.wake_rope_get_node, node, pointer);
    this.#onNode(c.wake_rope_set_node, node, write(runtime, abi.ropeNode, pointer, state));
  }

  #onNode(call: abi.Exports["wake_rope_pin"], node: number, argument: number): void {
    this.world.check(call(this.world.pointer, this.handle, checkInteger(node, "node"), argument));
  }

  /** The force on its last node during the last step. */
  tension(): number {
    const { world } = this, c = world.enter(), tension = world.runtime.scratch(4);
    world.check(c.wake_rope_get_tension(world.pointer, this.handle, tension));
    return world.runtime.view.getFloat32(tension, true);
  }

  /** Where it holds its last node from, for a joint in your own physics. Null if no pin does. */
  tether(): Omit<abi.Tether, "holds"> | null {
    const { world } = this, c = world.enter(), pointer = blank(world.runtime, abi.tether);
    world.check(c.wake_rope_get_tether(world.pointer, this.handle, pointer));
    const { holds, ...tether } = read(world.runtime, abi.tether, pointer);
    return holds ? tether : null;
  }

  /** The force that keeps a body on the last node within reach. `velocity` holds the step's other forces. */
  pull(position: Point, velocity: Point, mass: number, dt: number): Vector3 {
    const { world } = this, { runtime } = world, c = world.enter(), force = runtime.scratch(12);
    world.check(c.wake_rope_pull(world.pointer, this.handle, putPoint(runtime, position, "position"),
      putPoint(runtime, velocity, "velocity"), checkNumber(mass, "mass"), checkNumber(dt, "dt"), force));
    return readPoint(runtime, force);
  }
}
export interface Rope extends table.RopeMembers {}

/** Fading copies of a sprite. */
export class Ghosts extends Effect<table.GhostsFields> {
  /** Oldest first. */
  ghosts(): abi.Ghost[] {
    const { world } = this, c = world.enterLive(this), count = c.wake_ghosts_count(world.pointer, this.handle);
    return readAll(world.runtime, abi.ghost, (i, ghost) =>
      i < count ? c.wake_ghosts_get_ghost(world.pointer, this.handle, i, ghost) : 1);
  }
}
export interface Ghosts extends table.GhostsMembers {}

/** Sparks, embers, puffs and flares. */
export class Particles extends Effect<table.ParticlesFields> {
  /** Names the effect whose path or hits they are born on. */
  setSource(source: Effect | null): void {
    const { world } = this;
    world.check(world.enter().wake_particles_set_source(world.pointer, this.handle, world.handleOf(source, "source")));
  }

  count(): number {
    return this.world.enterLive(this).wake_particles_count(this.world.pointer, this.handle);
  }

  /** Oldest first. */
  particles(): abi.Particle[] {
    const { world } = this, { runtime } = world, { bytes } = abi.particle;
    const count = this.count(), list = runtime.scratch((count + 1) * bytes);
    runtime.view.setUint32(list, bytes, true);
    world.check(runtime.c.wake_particles_list(world.pointer, this.handle, list, count));
    return Array.from({ length: count }, (_, i) => read(runtime, abi.particle, list + i * bytes));
  }
}
export interface Particles extends table.ParticlesMembers {}

/** Values for a prefab's parameters, and `emitting`. */
export type Parameters = Record<string, number | boolean | Point | Color | Clock | null | undefined>;

/** A spawned prefab. `get` and `set` reach its parameters. */
export class Instance extends Effect<Parameters> {
  get emitting(): boolean {
    return this.get("emitting") as boolean;
  }

  set emitting(emitting: boolean) {
    this.assign("emitting", emitting);
  }

  /** Seconds since its spawn. Set it when loading a saved game. */
  get time(): number {
    const { world } = this, c = world.enter(), info = blank(world.runtime, abi.instanceInfo);
    world.check(c.wake_instance_get_info(world.pointer, this.handle, info));
    return read(world.runtime, abi.instanceInfo, info).time;
  }

  set time(time: number) {
    const { world } = this;
    world.check(world.enter().wake_instance_set_time(world.pointer, this.handle, checkNumber(time, "time")));
  }

  /** Where the prefab's entity with this number is: its x, y and z axes, and then its origin. */
  transformOf(entity: number): number[] {
    const { world } = this, c = world.enter(), state = blank(world.runtime, abi.instanceNode);
    world.check(c.wake_instance_get_node(world.pointer, this.handle, checkInteger(entity, "entity"), 0, state));
    return read(world.runtime, abi.instanceNode, state).transform;
  }

  /** The layer on the entity with this name, or null. Without a kind, the entity's first. */
  find(name: string): Effect | null;
  find<K extends Kind>(name: string, kind: K): Things[K] | null;
  find(name: string, kind?: Kind): Thing | null {
    const { world } = this, c = world.enterLive(this), only = kind ? checkWord(kind, abi.kindWords, "kind") : -1;
    return world.wrap(c.wake_instance_find(world.pointer, this.handle, world.runtime.putText(name, "name"), only));
  }
}

export interface Things {
  trail: Trail; blade: Blade; line: Line; beam: Beam; lightning: Lightning; rope: Rope; ghosts: Ghosts;
  particles: Particles; style: Style; collider: Collider; clock: Clock; prefab: Prefab; instance: Instance;
}

/** @internal */
export const classes = {
  trail: Trail, blade: Blade, line: Line, beam: Beam, lightning: Lightning, rope: Rope, ghosts: Ghosts,
  particles: Particles, style: Style, collider: Collider, clock: Clock, prefab: Prefab, instance: Instance,
};

/** @internal */
export function defineFields(runtime: Runtime): void {
  for (const [kind, { prototype }] of Object.entries(classes)) {
    for (const [name, field] of fieldTable(runtime, kind as Kind)) {
      const method = (Effect.prototype as unknown as Record<string, unknown>)[name];
      Object.defineProperty(prototype, name, {
        configurable: true,
        get(this: Thing) {
          return method ?? getField(this.world, this.handle, name, field);
        },
        set(this: Thing, value: unknown) {
          setField(this.world, this.handle, name, field, value);
        },
      });
    }
  }
}

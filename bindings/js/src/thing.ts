// Handles to what a world holds, and those of them that are not effects.

import { checkInteger, checkNumber, wrongType } from "./error.js";
import { fieldTable, getField, setField, type FieldValue, type Kind } from "./fields.js";
import * as abi from "./generated/abi.js";
import type { ColliderFields, ColliderMembers, PresetName, StyleFields, StyleMembers } from "./generated/fields.js";
import { blank, read, readAll, unknownOption } from "./records.js";
import { takePicture } from "./textures.js";
import { putPoint, type Picture, type Point } from "./values.js";
import type { World } from "./world.js";

/** In the order in which scene files apply them, and then the other fields. */
const FIRST = ["style", "clock", "preset", "width", "alpha", "color", "texture"];

export abstract class Thing<Fields extends object = object> {
  /** Equal for two handles to the same thing. */
  readonly id: number;
  /** @internal */
  readonly handle: bigint;

  /** @internal */
  constructor(readonly world: World, readonly kind: Kind, handle: bigint) {
    this.handle = handle;
    this.id = Number(handle);
  }

  /** False once it is disposed, or has retired and faded. */
  get alive(): boolean {
    return !this.world.disposed && this.world.runtime.c.wake_kind_of(this.world.pointer, this.handle) >= 0;
  }

  /** Reads a field, or an instance's parameter. */
  get(name: string): FieldValue {
    return getField(this.world, this.handle, name, fieldTable(this.world.runtime, this.kind).get(name));
  }

  /** Sets several fields: the preset first, then shorthands such as `width`, then the rest. If one throws, those before it stay set. */
  set(fields: Fields): this {
    if (typeof fields !== "object" || fields === null) throw wrongType("fields", "an object", fields);
    const values = fields as Record<string, unknown>;
    for (const name of FIRST) if (values[name] !== undefined) this.assign(name, values[name], values);
    for (const name in values) {
      if (values[name] !== undefined && !FIRST.includes(name)) this.assign(name, values[name], values);
    }
    return this;
  }

  /** @internal `others` are the values that were given along with this one. */
  assign(name: string, value: unknown, others?: object): void;
  /** @internal */
  assign(name: string, value: unknown): void {
    const { world } = this, { runtime } = world;
    if (name !== "preset") {
      setField(world, this.handle, name, fieldTable(runtime, this.kind).get(name), value);
      return;
    }
    const c = world.enter();
    world.check(c.wake_preset_apply(world.pointer, this.handle, runtime.putText(value, name)));
  }

  /** Removes it at once. A second call does nothing. */
  dispose(): void {
    if (this.alive) this.world.destroy(this);
  }
}

// Assigning to a name that no class has then gives the library's "did you mean".
Object.setPrototypeOf(Thing.prototype, new Proxy({}, {
  set(_, name, value, thing: Thing): boolean {
    if (typeof name === "symbol") throw wrongType("name", "text", name);
    thing.assign(name, value);
    return true;
  },
}));

export abstract class Movable<Fields extends object> extends Thing<Fields> {
  /** Says where it will be at the end of the next step. */
  move(x: number, y: number, z?: number): void;
  move(position: Point): void;
  move(x: number | Point, y?: number, z = 0): void {
    this.moveWith(this.world.enter().wake_move, x, y, z);
  }

  /** @internal */
  protected moveWith(call: abi.Exports["wake_move"], x: number | Point, y: number | undefined, z: number): void {
    const { world } = this;
    if (typeof x === "number") {
      world.check(call(world.pointer, this.handle, x, checkNumber(y, "y"), checkNumber(z, "z")));
      return;
    }
    const at = putPoint(world.runtime, x, "position") >> 2, { floats } = world.runtime;
    world.check(call(world.pointer, this.handle, floats[at] ?? 0, floats[at + 1] ?? 0, floats[at + 2] ?? 0));
  }

  /** Says that the next move is a teleport. */
  cut(): void {
    this.world.check(this.world.enter().wake_cut(this.world.pointer, this.handle));
  }
}

export interface WithPreset {
  /** Applied before the other fields. */
  preset?: PresetName;
}

/** A look that effects share. */
export class Style extends Thing<StyleFields & WithPreset> {
  /** Draws its colours, profile and material, for renderers without the wakefx shader. */
  bake(width: number, height: number): Picture {
    const { world } = this, c = world.enter();
    return takePicture(world.runtime, checkInteger(width, "width"), checkInteger(height, "height"), (pixels) =>
      world.check(c.wake_style_bake(world.pointer, this.handle, width, height, pixels)));
  }
}
export interface Style extends StyleMembers {}

/** A solid that stops beams and holds ropes out. */
export class Collider extends Movable<ColliderFields> {}
export interface Collider extends ColliderMembers {}

export interface ClockFields {
  scale?: number;
}

/** The speed of time for some effects: hit-stop, slow motion or a pause. */
export class Clock extends Thing<ClockFields> {
  /** @internal */
  override assign(name: string, value: unknown): void {
    if (name !== "scale") throw unknownOption(this.world.runtime, name, ["scale"]);
    this.scale = value as number;
  }

  /** 0 freezes its effects, and 1 is the world's pace. */
  get scale(): number {
    return this.world.enterLive(this).wake_clock_scale(this.world.pointer, this.handle);
  }

  set scale(scale: number) {
    const { world } = this;
    world.check(world.enter().wake_clock_set_scale(world.pointer, this.handle, checkNumber(scale, "scale")));
  }

  /** Set it when loading a saved game. */
  get time(): number {
    return this.world.enterLive(this).wake_clock_time(this.world.pointer, this.handle);
  }

  set time(time: number) {
    const { world } = this;
    world.check(world.enter().wake_clock_set_time(world.pointer, this.handle, checkNumber(time, "time")));
  }
}

/** Several layers to spawn with one call. A scene gives them. */
export class Prefab extends Thing {
  get name(): string {
    const { world } = this, c = world.enter(), info = blank(world.runtime, abi.prefabInfo);
    world.check(c.wake_prefab_get_info(world.pointer, this.handle, info));
    return read(world.runtime, abi.prefabInfo, info).name;
  }

  /** What each instance may set, with the defaults. */
  get parameters(): Record<string, number | number[]> {
    const { world } = this, c = world.enterLive(this);
    const all = readAll(world.runtime, abi.parameter, (index, pointer) =>
      c.wake_prefab_get_parameter(world.pointer, this.handle, index, pointer));
    return Object.fromEntries(all.map(({ name, count, value }) => [name, count > 1 ? value.slice(0, count) : value[0]]));
  }
}

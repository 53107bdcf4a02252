// C structs as plain objects.

import { checkNumber, checkWord, WakeError, wrongType } from "./error.js";
import type { Layout, Slot, SlotType } from "./layout.js";
import type { Runtime } from "./runtime.js";

const widthOf = (type: SlotType): number => (type === "f64" || type === "u64" ? 8 : 4);

function readOne(runtime: Runtime, at: number, type: SlotType): unknown {
  const { view } = runtime;
  switch (type) {
    case "f32": return view.getFloat32(at, true);
    case "f64": return view.getFloat64(at, true);
    case "i32": return view.getInt32(at, true);
    case "u32": return view.getUint32(at, true);
    case "u64": return view.getUint32(at, true) + view.getUint32(at + 4, true) * 2 ** 32;
    case "bool": return view.getInt32(at, true) !== 0;
    case "text": return runtime.text(view.getUint32(at, true));
    default: return type[view.getInt32(at, true)];
  }
}

function writeOne(runtime: Runtime, at: number, type: SlotType, value: unknown, name: string): void {
  const word = typeof type !== "string" ? checkWord(value, type, name)
    : type === "text" ? runtime.putText(value, name) : undefined;
  const { view } = runtime;
  if (word !== undefined) {
    view.setInt32(at, word, true);
  } else if (type === "bool") {
    if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
    view.setInt32(at, Number(value), true);
  } else if (type === "f32") {
    view.setFloat32(at, checkNumber(value, name), true);
  } else if (type === "f64") {
    view.setFloat64(at, checkNumber(value, name), true);
  } else {
    const number = checkNumber(value, name);
    const fits = type === "u64" ? number >= 0 && Number.isSafeInteger(number)
      : number === (type === "u32" ? number >>> 0 : number | 0);
    if (!fits) throw wrongType(name, "a whole number in range", value);
    view.setUint32(at, number, true);
    if (type === "u64") view.setUint32(at + 4, number / 2 ** 32, true);
  }
}

/** Reading into an earlier result reuses its arrays. */
export function read<T>(runtime: Runtime, layout: Layout<T>, pointer: number, into = {} as T): T {
  for (const name in layout.slots) {
    const { offset, type, count } = layout.slots[name];
    if (count === 1) {
      (into[name] as unknown) = readOne(runtime, pointer + offset, type);
      continue;
    }
    const list = ((into[name] as unknown[] | undefined) ??= []);
    for (let i = 0; i < count; i++) list[i] = readOne(runtime, pointer + offset + i * widthOf(type), type);
  }
  return into;
}

export function writeSlot(runtime: Runtime, pointer: number, slot: Slot, value: unknown, name: string): void {
  const { offset, type, count } = slot;
  if (count === 1) {
    writeOne(runtime, pointer + offset, type, value, name);
    return;
  }
  const list = value as ArrayLike<unknown> | null | undefined;
  if (list?.length !== count) throw wrongType(name, `${count} numbers`, value);
  for (let i = 0; i < count; i++) writeOne(runtime, pointer + offset + i * widthOf(type), type, list[i], name);
}

export function unknownOption(runtime: Runtime, name: string, known: readonly string[]): WakeError {
  const pointers = known.map((each) => runtime.putText(each, "name"));
  const list = runtime.putBytes(new Uint8Array(Uint32Array.from(pointers).buffer));
  const nearest = known[runtime.c.wake_nearest_name(runtime.putText(name, "name"), list, known.length)];
  return new WakeError(`unknown option "${name}"${nearest ? `; did you mean "${nearest}"?` : ""}`, "name");
}

/** Writes the members that `values` has. */
export function write<T>(runtime: Runtime, layout: Layout<T>, pointer: number, values: Options<T>): number {
  if (typeof values !== "object" || values === null) throw wrongType("options", "an object", values);
  for (const name in values) {
    if (!Object.hasOwn(layout.slots, name)) throw unknownOption(runtime, name, Object.keys(layout.slots));
    if (values[name] !== undefined) writeSlot(runtime, pointer, layout.slots[name], values[name], name);
  }
  return pointer;
}

export type Options<T> = { [Name in keyof T]?: T[Name] extends number[] ? ArrayLike<number> : T[Name] };

/** A zeroed struct in scratch memory, with its size set. */
export function blank<T>(runtime: Runtime, layout: Layout<T>): number {
  const pointer = runtime.scratch(layout.bytes);
  runtime.bytes.fill(0, pointer, pointer + layout.bytes);
  if (layout.sized) runtime.view.setUint32(pointer, layout.bytes, true);
  return pointer;
}

/** Calls `fill` with 0, 1, 2 ... until it fails, and gives each struct that it wrote. */
export function readAll<T>(runtime: Runtime, layout: Layout<T>, fill: (index: number, pointer: number) => number): T[] {
  const items: T[] = [];
  const pointer = blank(runtime, layout);
  while (fill(items.length, pointer) === 0) items.push(read(runtime, layout, pointer));
  return items;
}

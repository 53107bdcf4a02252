// Fields by name. The core's table says what there is; no field is listed here.

import { checkNumber, wrongType } from "./error.js";
import * as abi from "./generated/abi.js";
import { blank, read, readAll } from "./records.js";
import type { Runtime } from "./runtime.js";
import { isList, isPicture, parseColor } from "./values.js";
import type { World } from "./world.js";

export type Kind = Exclude<(typeof abi.kindWords)[number], "nothing">;

/** One row of the field table. */
export interface Field extends Omit<abi.Field, "words"> {
  index: number;
  /** Those that it accepts. */
  words: string[];
}

export type FieldValue = number | boolean | string | number[] | number[][] | object;

const MOST_NUMBERS = 48;
const tables = new Map<Kind, Map<string, Field>>();

function readWords(runtime: Runtime, list: number): string[] {
  const word = list && runtime.view.getUint32(list, true);
  return word ? [runtime.text(word), ...readWords(runtime, list + 4)] : [];
}

export function fieldTable(runtime: Runtime, kind: Kind): Map<string, Field> {
  let table = tables.get(kind);
  if (!table) {
    const rows = readAll(runtime, abi.field, (index, pointer) =>
      runtime.c.wake_field_at(abi.kindWords.indexOf(kind), index, pointer));
    table = new Map(rows.map((row, index) => [row.name, { ...row, index, words: readWords(runtime, row.words) }]));
    tables.set(kind, table);
  }
  return table;
}

/** `field` is undefined for a prefab's parameter, and for a name that the core will refuse. */
export function getField(world: World, id: bigint, name: string, field: Field | undefined): FieldValue {
  const c = world.enter(), { runtime } = world;
  const key = runtime.putText(name, "name");
  if (field?.type === "keys") {
    const numbers = runtime.scratch(8 * MOST_NUMBERS), count = runtime.scratch(4);
    runtime.view.setInt32(count, MOST_NUMBERS, true);
    world.check(c.wake_get_numbers(world.pointer, id, key, numbers, count));
    const all = Array.from(new Float64Array(runtime.bytes.buffer, numbers, runtime.view.getInt32(count, true)));
    const size = field.keySize;
    return Array.from({ length: all.length / size }, (_, i) => all.slice(i * size, (i + 1) * size));
  }
  const pointer = blank(runtime, abi.value);
  world.check(c.wake_get(world.pointer, id, key, pointer));
  const { count, numbers, word } = read(runtime, abi.value, pointer), [first = 0] = numbers;
  if (field ? field.type === "bool" : name === "emitting") return first !== 0;
  if (word !== "auto" && (field ? field.maxCount > 1 : count > 1)) return numbers.slice(0, count);
  return word || (field?.type === "texture" ? world.textures.get(first) ?? first : first);
}

function writeList(runtime: Runtime, pointer: number, list: ArrayLike<unknown>, name: string, keySize: number): number {
  if (list.length * keySize > MOST_NUMBERS) throw wrongType(name, "a shorter list", list);
  const { view } = runtime;
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (keySize === 1) {
      view.setFloat64(pointer + 8 * i, checkNumber(item, name), true);
      continue;
    }
    // After its place and colour, a key's numbers are 1 if left out.
    if (!isList(item) || item.length > keySize || item.length < Math.min(keySize, 4)) {
      throw wrongType(`${name}[${i}]`, `a key of ${keySize} numbers`, item);
    }
    for (let k = 0; k < keySize; k++) {
      view.setFloat64(pointer + 8 * (i * keySize + k), checkNumber(item[k] ?? 1, name), true);
    }
  }
  return list.length * keySize;
}

/** Writes a value as numbers, and returns how many. */
function writeNumbers(world: World, pointer: number, name: string, field: Field | undefined, value: unknown): number {
  const { runtime } = world;
  if (typeof value === "number" && field?.type !== "bool" && field?.type !== "choice") {
    runtime.view.setFloat64(pointer, value, true);
    return 1;
  }
  if (typeof value === "boolean" && field?.type === "bool") {
    runtime.view.setFloat64(pointer, Number(value), true);
    return 1;
  }
  if (value === null) return 0;
  if (isList(value)) return writeList(runtime, pointer, value, name, field?.keySize ?? 1);
  if (typeof value === "object" && field?.type === "texture") {
    return writeList(runtime, pointer, [world.textures.handleOf(value, name === "noise")], name, 1);
  }
  if (typeof value === "object" && "x" in value && "y" in value) {
    const all = [value.x, value.y, "z" in value ? value.z : undefined, "w" in value ? value.w : undefined];
    return writeList(runtime, pointer, all.filter((each) => each !== undefined), name, 1);
  }
  const forms: Record<string, string> = { bool: "true or false", choice: `one of ${field?.words.join(", ")}` };
  const usual = field && field.maxCount > 1 ? "a list of numbers" : "a number";
  throw wrongType(name, forms[field?.type ?? ""] ?? usual, value);
}

export function setField(world: World, id: bigint, name: string, field: Field | undefined, given: unknown): void {
  const c = world.enter(), { runtime } = world;
  const value = typeof given === "string" ? parseColor(given) ?? given : given;
  if (typeof value === "string" || (typeof value === "boolean" && field?.type !== "bool")) {
    world.check(c.wake_set_word(world.pointer, id, runtime.putText(name, "name"), runtime.putText(`${value}`, name)));
    return;
  }
  const numbers = runtime.scratch(8 * MOST_NUMBERS), count = writeNumbers(world, numbers, name, field, value);
  world.check(field
    ? c.wake_set_by_index(world.pointer, id, field.index, numbers, count)
    : c.wake_set(world.pointer, id, runtime.putText(name, "name"), numbers, count));
  if (name === "texture" && typeof value === "object" && value && isPicture(value)) {
    world.check(c.wake_set_number(world.pointer, id, runtime.putText("textureWidth", "name"), value.width));
  }
}

// The core's field table and presets, read from its WebAssembly build.

import { layoutOf } from "./wasm_layout.js";

/**
 * @typedef {{name: string, type: string, unit: string, help: string, words: string[],
 *     ofStyle: boolean, optional: boolean, shorthand: boolean, max: number, maxCount: number, keySize: number}} Field
 */

/** @param {import("./headers.js").Api} api @param {BufferSource} wasm */
export async function readFieldTable(api, wasm) {
  const unused = new Proxy({}, { get: () => () => 0 });
  const { instance } = await WebAssembly.instantiate(wasm, new Proxy({}, { get: () => unused }));
  const call = (/** @type {string} */ name, /** @type {number[]} */ ...values) =>
    /** @type {(...values: number[]) => number} */ (instance.exports[name])(...values);
  const pointer = call("malloc", 256);
  const memory = Buffer.from(/** @type {WebAssembly.Memory} */ (instance.exports["memory"]).buffer);
  const text = (/** @type {number} */ at) => memory.toString("utf8", at, memory.indexOf(0, at));

  /**
   * Calls `fill` with 0, 1, 2 ... until it fails, and decodes each record.
   * @template T
   * @param {string} struct
   * @param {(index: number) => number} fill
   * @param {(word: (member: string) => number) => T} decode
   */
  function list(struct, fill, decode) {
    const { bytes, slots } = layoutOf(api, struct);
    const word = (/** @type {string} */ member) => {
      const { offset = NaN, type } = slots.find(({ name }) => name === member) ?? {};
      return type === "f64" ? memory.readDoubleLE(pointer + offset) : memory.readUInt32LE(pointer + offset);
    };
    const items = [];
    memory.writeUInt32LE(bytes, pointer);
    while (fill(items.length) === 0) items.push(decode(word));
    return items;
  }

  /** @param {number} at @returns {string[]} */
  const words = (at) =>
    at && memory.readUInt32LE(at) ? [text(memory.readUInt32LE(at)), ...words(at + 4)] : [];

  /** @type {Map<string, Field[]>} */
  const fields = new Map();
  for (const [kind, name] of (api.enums.get("wake_kind") ?? []).entries()) {
    const found = list("wake_field", (i) => call("wake_field_at", kind, i, pointer), (word) => ({
      name: text(word("name")),
      type: api.enums.get("wake_field_type")?.[word("type")] ?? "",
      unit: text(word("unit")),
      help: text(word("help")),
      words: words(word("words")),
      ofStyle: word("ofStyle") !== 0,
      optional: word("optional") !== 0,
      shorthand: word("shorthand") !== 0,
      max: word("max"),
      maxCount: word("maxCount"),
      keySize: word("keySize"),
    }));
    if (found.length) fields.set(name, found);
  }
  const presets = list("wake_preset", (i) => call("wake_preset_at", i, pointer), (word) => text(word("name")));
  return { fields, presets };
}

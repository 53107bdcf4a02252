// Where the members of a public struct lie in 32-bit WebAssembly memory.

import { camelCase, IDS } from "./headers.js";

/**
 * A nested struct of like numbers, such as a vector, is flattened into a count.
 * @typedef {{name: string, help: string, offset: number, type: string | string[], count: number}} Slot
 */

/** @type {Record<string, string>} */
const SCALARS = {
  float: "f32", double: "f64", int32_t: "i32", uint32_t: "u32", size_t: "u32", uint64_t: "u64",
  wake_bool: "bool", "const char *": "text", ...Object.fromEntries(IDS.map((id) => [id, "u64"])),
};

/**
 * @param {import("./headers.js").Api} api
 * @param {string} name
 * @returns {{type: string | string[], count: number}}
 */
function flatten(api, name) {
  const parts = api.structs.get(name)?.members.map(({ type }) => flatten(api, type));
  if (parts?.[0]) {
    return { type: parts[0].type, count: parts.reduce((sum, part) => sum + part.count, 0) };
  }
  const type = SCALARS[name] ?? api.enums.get(name) ?? (name.includes("*") ? "u32" : undefined);
  if (!type) throw new Error(`no layout for the type ${name}`);
  return { type, count: 1 };
}

/** @param {import("./headers.js").Api} api @param {string} name */
export function layoutOf(api, name) {
  /** @type {Slot[]} */
  const slots = [];
  let offset = 0, alignment = 4;
  for (const member of api.structs.get(name)?.members ?? []) {
    const { type, count } = flatten(api, member.type);
    const width = type === "f64" || type === "u64" ? 8 : 4;
    alignment = Math.max(alignment, width);
    offset = Math.ceil(offset / width) * width;
    slots.push({ name: camelCase(member.name), help: member.help, offset, type, count: count * member.count });
    offset += width * count * member.count;
  }
  return {
    bytes: Math.ceil(offset / alignment) * alignment,
    sized: slots[0]?.name === "size",
    slots: slots.filter((slot) => !["size", "unused", "unused2"].includes(slot.name)),
  };
}

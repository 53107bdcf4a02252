// Writes the package's generated TypeScript. Usage: node js.js WASM FOLDER
// abi.ts comes from the headers, fields.ts from the field table, and shader.ts from wakefx.glsl.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { readFieldTable } from "./field_table.js";
import { camelCase, capitalize, IDS, readHeaders } from "./headers.js";
import { layoutOf } from "./wasm_layout.js";

const [wasm = "", folder = ""] = process.argv.slice(2);
const root = fileURLToPath(new URL("../../", import.meta.url));
const api = readHeaders(`${root}bindings/js/native/host.h`, [`${root}include`, root]);

const RECORDS = [
  "world_def", "field", "value", "preset", "points", "line_def", "sample", "ray", "hit",
  "rope_node", "tether", "ghost", "particle", "parameter", "prefab_info", "instance_info", "view",
  "mesh_def", "buffers", "mesh_data", "draw", "paths", "path_point", "scene_settings",
  "texture_request", "loader", "prefab_entry", "camera", "entity", "prop", "subject", "gl_options",
  "gl_stats", "gl_info", "gpu_data", "scene_error_location", "instance_node",
];

/** @param {string} help */
const comment = (help) => (help ? `/** ${help.replaceAll("*/", "* /")} */ ` : "");

/** @param {string[]} words */
const union = (words) => words.map((word) => JSON.stringify(word)).join(" | ");

/** @param {string} type */
const wasmType = (type) =>
  type === "void" ? "void" : type === "uint64_t" || IDS.includes(type) ? "bigint" : "number";

/** @param {import("./wasm_layout.js").Slot} slot */
function memberType({ type, count }) {
  const one = Array.isArray(type) ? union(type)
    : type === "bool" ? "boolean" : type === "text" ? "string" : "number";
  return count === 1 ? one : count <= 4 ? `[${Array(count).fill(one).join(", ")}]` : `${one}[]`;
}

/** @param {string} name */
function record(name) {
  const { bytes, sized, slots } = layoutOf(api, `wake_${name}`);
  const type = capitalize(camelCase(name));
  const members = slots.map((slot) => `  ${comment(slot.help)}${slot.name}: ${memberType(slot)};`);
  const places = slots.map(({ name, offset, type, count }) => [name, { offset, type, count }]);
  const layout = JSON.stringify({ bytes, sized, slots: Object.fromEntries(places) });
  return `${comment(api.structs.get(`wake_${name}`)?.help ?? "")}export interface ${type} {
${members.join("\n")}
}
export const ${camelCase(name)}: Layout<${type}> = ${layout};`;
}

const calls = api.functions.map(({ name, result, parameters }) => {
  const list = parameters.map((each, i) => `a${i}: ${wasmType(each.type)}`);
  return `  ${name}(${list.join(", ")}): ${wasmType(result)};`;
});
const enums = ["kind", "status", "kernel", "builtin", "noise", "profile"].map(
  (name) => `export const ${name}Words = ${JSON.stringify(api.enums.get(`wake_${name}`))} as const;`,
);
const abi = `import type { Layout } from "../layout.js";
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): number;
  free(pointer: number): void;
${calls.join("\n")}
}
${enums.join("\n")}
${RECORDS.map(record).join("\n")}`;

/** What a field reads as, and what it takes. @param {import("./field_table.js").Field} field */
function fieldTypes({ type, words, optional }) {
  const named = words.map((word) => (/^(true|false)$/.test(word) ? word : JSON.stringify(word)));
  const [read, written = read] = {
    number: ["number"], integer: ["number"], bool: ["boolean"], choice: ["never"],
    vector: ["number[]", "Point | number"], color: ["number[]", "Color"],
    list: ["number[]", "readonly number[]"], keys: ["number[][]", "readonly (readonly number[])[]"],
    texture: ["Texture"],
  }[type] ?? [];
  const isScalar = read === written;
  return {
    read: [read, ...(isScalar ? named : named.filter((word) => word === '"auto"'))].join(" | "),
    written: [written, ...named, ...(optional ? ["null"] : [])].join(" | "),
  };
}

const { fields, presets } = await readFieldTable(api, readFileSync(wasm));
const kinds = [...fields].map(([kind, all]) => {
  const isEffect = kind !== "style" && kind !== "collider";
  const own = all.filter((field) => !(isEffect && field.ofStyle));
  const lines = (/** @type {(name: string, read: string, written: string) => string} */ line) =>
    own.map((field) => {
      const { read, written } = fieldTypes(field);
      const help = field.help + (field.unit ? ` Unit: ${field.unit}.` : "");
      return `  ${comment(help)}${line(field.name, read, written)}`;
    }).join("\n");
  const name = capitalize(kind);
  return `export interface ${name}Fields${isEffect ? " extends StyleFields" : ""} {
${lines((field, _, written) => `${field}?: ${written};`)}
}
export interface ${name}Members${isEffect ? " extends StyleMembers" : ""} {
${lines((field, read, written) =>
    `get ${field}(): ${field === "length" ? "() => number" : read}; set ${field}(value: ${written});`)}
}`;
});

const files = {
  abi,
  fields: `import type { Color, Point, Texture } from "../values.js";
export type PresetName = ${union(presets)};
${kinds.join("\n")}`,
  shader: `export const shaderSource: string = ${JSON.stringify(
    readFileSync(`${root}shaders/wakefx.glsl`, "utf8").replace(/ *\/\/.*/g, "").replace(/\n\s+/g, "\n"),
  )};`,
};
mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries(files)) {
  writeFileSync(`${folder}/${name}.ts`, `// Generated by bindings/generate/js.js.\n${text}\n`);
}

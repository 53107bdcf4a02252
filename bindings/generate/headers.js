// The public headers as data, for the bindings' generators. clang parses them.

import { execFileSync } from "node:child_process";

/**
 * @typedef {{name: string, type: string, help: string}} Variable
 * @typedef {Variable & {count: number}} Member An array has its item's type, and a count.
 * @typedef {{name: string, help: string, members: Member[]}} Struct
 * @typedef {{name: string, help: string, result: string, parameters: Variable[]}} Call
 * @typedef {{structs: Map<string, Struct>, enums: Map<string, string[]>, functions: Call[]}} Api
 * @typedef {{kind: string, name?: string, text?: string, type?: {qualType: string},
 *     storageClass?: string, completeDefinition?: boolean, inner?: Node[]}} Node
 */

/** @param {Node} node @param {string} kind */
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

/** @param {Node} node @returns {string} */
const textOf = (node) => node.text ?? (node.inner ?? []).map(textOf).join("");

/** @param {Node} node @returns {Variable} */
function variable(node) {
  const help = children(node, "FullComment").map(textOf).join("").replace(/\s+/g, " ").trim();
  return { name: node.name ?? "", type: node.type?.qualType ?? "", help };
}

/** @param {Node} node @returns {Member} */
function member(node) {
  const { name, type, help } = variable(node);
  const [, item = type, count = "1"] = /^(.*?) ?\[(\d+)\]$/.exec(type) ?? [];
  return { name, type: item, help, count: Number(count) };
}

/** "width_head" or "WIDTH_HEAD" as "widthHead". @param {string} name */
export const camelCase = (name) =>
  name.toLowerCase().replace(/_(.)/g, (_, /** @type {string} */ letter) => letter.toUpperCase());

/** @param {string} name */
export const capitalize = (name) => name.charAt(0).toUpperCase() + name.slice(1);

/** An enum's constants as words, without the prefix that they share. @param {string[]} names */
function wordsOf(names) {
  let prefix = names[0] ?? "";
  while (!prefix.endsWith("_") || !names.every((name) => name.startsWith(prefix))) {
    prefix = prefix.slice(0, -1);
  }
  return names.map((name) => camelCase(name.slice(prefix.length)));
}

/** @param {string} header @param {string[]} includes @returns {Api} */
export function readHeaders(header, includes) {
  const options = ["-Xclang", "-ast-dump=json", "-fsyntax-only", ...includes.map((folder) => `-I${folder}`), header];
  /** @type {Node} */
  const unit = JSON.parse(execFileSync("clang", options, { maxBuffer: 1 << 28 }).toString());
  /** @type {Api} */
  const api = { structs: new Map(), enums: new Map(), functions: [] };
  for (const node of (unit.inner ?? []).filter(({ name }) => name?.startsWith("wake_"))) {
    const { name, type, help } = variable(node);
    if (node.kind === "RecordDecl" && node.completeDefinition) {
      api.structs.set(name, { name, help, members: children(node, "FieldDecl").map(member) });
    } else if (node.kind === "EnumDecl") {
      api.enums.set(name, wordsOf(children(node, "EnumConstantDecl").map((c) => c.name ?? "")));
    } else if (node.kind === "FunctionDecl" && node.storageClass !== "static") {
      const result = type.slice(0, type.indexOf("(")).trim();
      const parameters = children(node, "ParmVarDecl").map(variable);
      api.functions.push({ name, help, result, parameters });
    }
  }
  return api;
}

export const IDS = ["wake_id", "wake_effect", "wake_style", "wake_collider", "wake_clock", "wake_prefab"];

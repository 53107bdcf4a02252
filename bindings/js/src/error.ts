import { statusWords } from "./generated/abi.js";

export type ErrorCode = "id" | "kind" | "value" | "name" | "memory" | "limit" | "overflow" | "file" | "graphics";

/** Keys, and places in lists, from the top of a scene file. */
export type Path = readonly (string | number)[];

/** A refusal by the library, in its own words. The call that threw it changed nothing. */
export class WakeError extends Error {
  override readonly name = "WakeError";
  /** Where in a scene file: a line and a column from 1 if its JSON is broken, and else a path. */
  declare readonly location?: { line: number; column: number; path: Path };

  constructor(message: string, readonly code: ErrorCode) {
    super(message);
  }
}

export function failure(message: string, status: number): WakeError {
  const code = statusWords[status]?.slice("error".length).toLowerCase() as ErrorCode;
  return new WakeError(code === "id" ? `it has been disposed, or has faded away (${message})` : message, code);
}

export function disposed(what: string): WakeError {
  return new WakeError(`the ${what} has been disposed`, "id");
}

export function wrongType(what: string, expected: string, value: unknown): TypeError {
  const found = value === null || value === undefined ? String(value)
    : typeof value === "string" ? JSON.stringify(value.slice(0, 40))
    : Array.isArray(value) ? `an array of ${value.length}`
    : typeof value === "number" ? String(value) : `this ${typeof value}`;
  return new TypeError(`${what}: expected ${expected}, not ${found}`);
}

export function checkNumber(value: unknown, what: string): number {
  if (typeof value !== "number") throw wrongType(what, "a number", value);
  return value;
}

/** WebAssembly would quietly wrap anything else. */
export function checkInteger(value: unknown, what: string): number {
  if (typeof value !== "number" || (value | 0) !== value) throw wrongType(what, "a whole number", value);
  return value;
}

export function checkWord(value: unknown, words: readonly string[], what: string): number {
  const index = words.indexOf(value as string);
  if (index < 0) throw wrongType(what, `one of ${words.join(", ")}`, value);
  return index;
}

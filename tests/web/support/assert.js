import assert from "node:assert/strict";

/** For numbers, or lists of them. */
export function near(actual, expected, tolerance = 1e-4) {
  const [a, b] = [actual, expected].map((value) => (typeof value === "number" ? [value] : Array.from(value)));
  assert(a.length === b.length && a.every((value, i) => Math.abs(value - b[i]) <= tolerance),
    `${a} is not within ${tolerance} of ${b}`);
}

/** The same numbers from 0 to 1 for the same seed. */
export function seededRandom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

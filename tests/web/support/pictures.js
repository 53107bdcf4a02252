import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";

import { build, command } from "./paths.js";

const folder = join(build, "screenshots");
mkdirSync(folder, { recursive: true });

/** Decodes a PNG, and keeps it in build/screenshots to be looked at. */
export function keep(name, bytes) {
  writeFileSync(join(folder, `${name}.png`), bytes);
  return PNG.sync.read(bytes);
}

/** What `wakefx render` draws. */
export function renderNatively(name, scene, ...flags) {
  const file = join(folder, `${name}.png`);
  execFileSync(command, ["render", scene, "-o", file, ...flags], { stdio: "pipe" });
  return PNG.sync.read(readFileSync(file));
}

/** The root mean square over red, green and blue, from 0 to 1. */
export function difference(a, b) {
  if (a.width !== b.width || a.height !== b.height) return 1;
  let sum = 0;
  for (let i = 0; i < a.data.length; i++) if (i % 4 < 3) sum += (a.data[i] - b.data[i]) ** 2;
  return Math.sqrt(sum / (3 * a.width * a.height)) / 255;
}

/** The share of the pixels for which `test(r, g, b)` holds. */
export function share({ data }, test) {
  let count = 0;
  for (let i = 0; i < data.length; i += 4) if (test(data[i], data[i + 1], data[i + 2])) count++;
  return count / (data.length / 4);
}

import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../../", import.meta.url));
export const build = process.env.WAKEFX_BUILD ?? join(root, "build");
export const command = join(build, "wakefx");

/** The .json files in a folder of the project. */
export function scenesIn(folder) {
  return readdirSync(join(root, folder)).filter((name) => name.endsWith(".json")).map((name) => join(root, folder, name));
}

/** A folder outside the checkout, which is removed at exit. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "wakefx-web-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

// The programs and links that were kept from each release.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { openEditor, site } from "./support/editor.js";
import { root } from "./support/paths.js";

const kept = join(root, "tests/compat");
for (const name of readdirSync(kept, { recursive: true })) {
  if (name.endsWith(".mjs")) test(name, () => import(join(kept, name)));
  if (!name.endsWith(".link")) continue;
  test(name, async (t) => {
    const editor = await openEditor(t, { address: site + readFileSync(join(kept, name), "utf8").trim() });
    await editor.layer("kept").waitFor();
    assert.match((await editor.saved()).description, /From a link/);
  });
}

// The WebAssembly build against the native one, and its size.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { load } from "wakefx";

import { build, root, scenesIn } from "./support/paths.js";

const wake = await load();
const playNatively = (...names) => execFileSync(join(build, "tests/play_natively"), names, { encoding: "utf8" });

function play(file, prefab) {
  const scene = wake.createScene().parse(readFileSync(file)), world = wake.createWorld(scene.settings.space);
  assert.equal(world.kernel, "simd128");
  const player = prefab ? null : scene.createPlayer(world), mesh = world.createMesh();
  if (prefab) world.spawn(scene.prefab(world, prefab));
  for (let frame = 1; frame <= 120; frame++) {
    if (player) player.advance(frame / 60);
    else world.step(1 / 60);
  }
  mesh.build();
  const result = `${world.hash()} ${mesh.vertexCount}\n`;
  world.dispose();
  scene.dispose();
  return result;
}

for (const file of [...scenesIn("scenes"), ...scenesIn("examples/looks")]) {
  test(`${basename(file)} has the native hash`, () => assert.equal(play(file), playNatively(file)));
}

test("the built-in prefabs have the native hash", () => {
  for (const { name } of wake.createScene().prefabs()) {
    for (const file of ["scenes/prefabs.json", "scenes/pointer.json"]) {
      assert.equal(play(join(root, file), name), playNatively(join(root, file), name), name);
    }
  }
});

for (const [name, most] of [["core", 200_000], ["wakefx", 350_000]]) {
  test(`${name}.wasm is under ${most} bytes gzipped`, () => {
    const { length } = gzipSync(readFileSync(join(build, `wasm/${name}.wasm`)), { level: 9 });
    assert(length < most, `it is ${length}`);
  });
}

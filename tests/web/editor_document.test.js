// The editor's document and its history, with no page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runnerImport } from "vite";
import { load } from "wakefx";

import { near, seededRandom } from "./support/assert.js";
import { root, scenesIn } from "./support/paths.js";

const wake = await load();
const [{ SceneDocument }, json, layers, motions, tracks, starters, { snippet }] = await Promise.all(
  ["document", "json", "layers", "motions", "tracks", "starters", "snippets"].map(async (name) =>
    (await runnerImport(join(root, `editor/src/document/${name}.ts`), { configFile: false })).module));

test("every released and built-in scene opens, and saves with every key and value in its order", () => {
  for (const file of ["tests/compat/1.0/scenes", "scenes", "scene/prefabs", "examples/looks"].flatMap(scenesIn)) {
    const text = readFileSync(file, "utf8"), document = new SceneDocument(wake, text);
    document.edit([{ set: ["$schema"], to: "x" }]);
    document.edit([{ remove: ["$schema"] }]);
    assert.equal(JSON.stringify(document.now.json), JSON.stringify(JSON.parse(text)), file);
    document.dispose();
  }
});

test("a space in capitals is understood, and kept in the text", () => {
  const document = new SceneDocument(wake, '{"wakefx": 1, "space": "3D"}');
  assert.equal(document.now.json.space, "3d");
  assert.match(document.now.text, /"3D"/);
  document.dispose();
});

function randomChanges(scene, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const prefab = pick([null, ...Object.keys(scene.prefabs ?? {})]), entities = json.entitiesOf(scene, prefab);
  const place = { prefab, entity: pick([...entities.keys()]) ?? null }, path = json.pathOf(place), kind = pick(json.KINDS);
  const owned = pick(json.kindsOf(entities[place.entity] ?? {})) ?? kind, field = [...path, owned, pick(wake.fields(owned)).name];
  const setField = () => [{ set: field, to: pick([random(), -1, "auto", true, [random(), 1, 0]]) }];
  return pick([
    setField, setField,
    () => [{ remove: field }],
    () => layers.addEntity(scene, prefab, { [kind]: layers.newComponent(scene, kind), parent: entities[place.entity]?.name }),
    () => layers.duplicate(scene, place),
    () => [{ remove: path }],
    () => [{ rename: path, to: pick(["a", "b", "<b>é\"", ""]) }],
    () => [{ move: path, to: pick([0, 1, 2]) }],
    () => tracks.setKey(field, json.at(scene, field), 2 * random(), random()),
    () => layers.expose(scene, prefab ?? "none", field, random()),
    () => motions.applyMotion(scene, place, pick(Object.keys(motions.MOTIONS))),
  ])();
}

test("undoing random edits gives each earlier document, and redoing gives the last", () => {
  let steps = 0, refusals = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const random = seededRandom(seed), start = seed % 2 ? readFileSync(scenesIn("scenes")[2 * seed]) : starters.startFromLayer(wake, "2d");
    const document = new SceneDocument(wake, start), seen = [document.now.text];
    for (let i = 0; i < 120; i++) {
      try {
        if (random() < 0.1 && document.canUndo) (document.undo(), seen.pop());
        else document.edit(document.now.json.entities || random() < 0.5 ? randomChanges(document.now.json, random) : []);
      } catch (error) {
        assert.equal(error.name, "WakeError", error.stack);
        refusals++;
      }
      assert.equal(document.scene.text(), document.now.text);
      if (document.now.text !== seen.at(-1)) seen.push(document.now.text);
    }
    while (document.canRedo) (document.redo(), seen.push(document.now.text));
    for (const text of seen.toReversed()) (assert.equal(document.now.text, text), document.undo());
    assert(!document.canUndo);
    for (const text of seen) (assert.equal(document.now.text, text), document.redo());
    steps += seen.length;
  }
  assert(steps > 400 && refusals > 100, `${steps} steps and ${refusals} refusals`);
});

test("a gesture is one step, and textures are undone with the rest", () => {
  const document = new SceneDocument(wake, '{"wakefx": 1}'), textures = new Map([["a.png", {}]]);
  for (const to of [1, 2, 3]) document.edit([{ set: ["duration"], to }], "drag");
  document.endGesture();
  document.edit([{ set: ["duration"], to: 4 }], "drag", textures);
  document.undo();
  assert.deepEqual([document.now.json.duration, document.now.textures.size], [3, 0]);
  document.undo();
  assert.deepEqual([document.now.json, document.canUndo], [{ wakefx: 1 }, false]);
});

test("every preset, in every motion and both spaces, makes a file that draws something", () => {
  for (const space of ["2d", "3d"]) {
    const world = wake.createWorld(space), mesh = world.createMesh();
    for (const [i, { kind, name }] of wake.presets().entries()) {
      const document = new SceneDocument(wake, starters.startFromLayer(wake, space, kind, name)), player = document.scene.createPlayer(world);
      for (let frame = 1; frame <= 15; frame++) player.advance(frame / 60);
      mesh.build({ width: 640, height: 360, ...player.camera() });
      assert(mesh.vertexCount > 0, `${name} in ${space}`);
      player.dispose();
      document.edit(motions.applyMotion(document.now.json, { prefab: "effect", entity: 0 }, Object.keys(motions.MOTIONS)[i % 6]));
      document.dispose();
    }
  }
});

test("an entity's clock follows its delay, speed and loop, and those of its spawner", () => {
  const scene = { prefabs: { a: { entities: [{ delay: 0.25, speed: 2 }] } }, entities: [{ prefab: "a", delay: 1, loop: 2 }] };
  const { time, speed } = tracks.clockOf(scene, { prefab: "a", entity: 0 }, 4);
  near([time, speed], [(((4 - 1) % 2) - 0.25) * 2, 2]);
});

test("a name stays text in the lines that load it", async () => {
  const name = 'a"); throw 1; ("\\\n', asked = [], scene = { prefab: (_, given) => asked.push(given) };
  const run = new (async () => {}).constructor("wake", "world", snippet("JavaScript", name, name));
  await run({ createScene: () => ({ load: (file) => (asked.push(file), scene) }) }, { spawn() {} });
  assert.deepEqual(asked, [name, name]);
  assert.match(snippet("C", name, null), /"a\\"\); throw 1; \(\\"\\\\\\012"/);
});

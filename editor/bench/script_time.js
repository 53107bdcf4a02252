// How long the editor's script takes for an edit and for a scrub, on a ten-layer effect ten seconds long.
// Usage: scripts/editor --build && node --test editor/bench/script_time.js

import { readFileSync } from "node:fs";
import { test } from "node:test";

import { seededRandom } from "../../tests/web/support/assert.js";
import { openEditor } from "../../tests/web/support/editor.js";

const { prefabs } = JSON.parse(readFileSync(new URL("../../scene/prefabs/3d.json", import.meta.url), "utf8"));
const layers = ["fireball", "missile", "dash", "slash"].flatMap((name) => prefabs[name].entities.map((entity) => ({ ...entity, name: `${name} ${entity.name}` })));
const scene = {
  wakefx: 1, space: "3d", duration: 10, bloom: true, toneMap: true, stepRate: 120, camera: { eye: [0, 2, 9] },
  prefabs: { effect: { parameters: { size: 1, seed: 0, color: [1, 1, 1] }, entities: layers } },
  entities: [{ prefab: "effect", align: true, motion: { curve: { waves: [{ amplitude: [3, 1, 2], frequency: 0.5, phase: [90, 180, 0] }] } } }],
};

test(`${layers.length} layers`, async (t) => {
  const editor = await openEditor(t, { scene }), { page } = editor, session = await page.context().newCDPSession(page), random = seededRandom(1);
  // A small picture, so that a software GPU keeps up with the hand as a real one does.
  await page.addStyleTag({ content: ".cells { flex: none; width: 200px; height: 120px }" });
  // All of the main thread's own CPU time: script, layout and paint.
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () => 1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;

  async function measure(name, act) {
    const times = [];
    for (let i = -10; i < 60; i++) {
      const before = await spent();
      await act();
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
      if (i >= 0) times.push(await spent() - before);
    }
    times.sort((a, b) => a - b);
    t.diagnostic(`${name}: median ${times[30].toFixed(1)} ms, 95th percentile ${times[56].toFixed(1)} ms, most ${times[59].toFixed(1)} ms`);
  }

  await editor.slider("Intensity").focus();
  await measure("an edit at 10 s", () => page.keyboard.press("ArrowUp"));
  await editor.scrub(0.2);
  await editor.slider("Intensity").focus();
  await measure("an edit at 2 s", () => page.keyboard.press("ArrowUp"));
  const { x, y, width } = await page.locator(".ruler").boundingBox();
  await page.mouse.move(x + width / 2, y + 8);
  await page.mouse.down();
  await measure("a scrub to a random time", () => page.mouse.move(x + width * random(), y + 8));
  await page.mouse.up();
});

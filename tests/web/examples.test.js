// The example pages draw their effects, and do not complain.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { buildAndServe, launch, open } from "./support/browser.js";
import { root } from "./support/paths.js";
import { keep, share } from "./support/pictures.js";

const browser = await launch(), site = await buildAndServe(join(root, "examples/web"));

// Frames come when the test asks, at even times, however slow the drawing is.
function takeOverFrames() {
  let waiting = [], now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  performance.now = () => now;
  window.playFrame = async (milliseconds) => {
    while (!waiting.length) await new Promise((resolve) => setTimeout(resolve, 10));
    const callbacks = waiting;
    waiting = [];
    now += milliseconds;
    for (const callback of callbacks) callback(now);
    return document.querySelector("canvas").toDataURL();
  };
}

const examples = {
  three: { frames: 47, step: 50, shows: (r, g, b) => b > 200 && g > 150 && r < b },
  babylon: { frames: 45, step: 50, shows: (r, g, b) => Math.max(r, g, b) > 180 && Math.min(r, g, b) < 150 },
  webgl: { frames: 7, step: 100, shows: (r, g, b) => b > 120 && b > r + 30 },
};

for (const [name, { frames, step, shows }] of Object.entries(examples)) {
  test(`the ${name} example`, async (t) => {
    const page = await open(t, browser, `${site}${name}.html`,
      { viewport: { width: 160, height: 90 }, before: (page) => page.addInitScript(takeOverFrames) });
    const playFrame = () => page.evaluate((step) => window.playFrame(step), step);
    for (let frame = 2; frame < frames; frame++) await playFrame();
    await page.setViewportSize({ width: 960, height: 540 });
    await page.evaluate(() => dispatchEvent(new Event("resize")));
    await playFrame();
    const picture = keep(`example-${name}`, Buffer.from((await playFrame()).split(",")[1], "base64"));
    assert.equal(picture.width, 960);
    assert(share(picture, shows) > 0.003, `only ${share(picture, shows)} of it shows the effect`);
  });
}

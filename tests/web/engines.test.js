// Each adapter in its real engine, against `wakefx render`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { near } from "./support/assert.js";
import { buildAndServe, launch, open } from "./support/browser.js";
import { root, scenesIn } from "./support/paths.js";
import { difference, keep, renderNatively, share } from "./support/pictures.js";

const pages = join(root, "tests/web/pages"), materials = join(pages, "materials.json");
const browser = await launch(), site = await buildAndServe(pages, ["three.html", "babylon.html", "webgl.html"]);
const native = renderNatively("native", materials, "--time", "1");
const nativeTall = renderNatively("native-tall", materials, "--time", "1", "--size", "400x400");

async function openHost(t, engine, query = "") {
  const page = await open(t, browser, `${site}${engine}.html?${query}`);
  await page.waitForFunction(() => window.host);
  const call = (name, ...values) => page.evaluate(([name, values]) => window.host[name](...values), [name, values]);
  return { call, capture: async (name) => keep(`${engine}-${name}`, Buffer.from(await call("capture"), "base64")) };
}

function assertAlike(t, picture, expected, most) {
  const found = difference(picture, expected);
  t.diagnostic(`${(100 * found).toFixed(2)}% apart`);
  assert(found <= most, `${found} apart`);
}

/** The columns from one share of the width to another. */
function columns({ width, height, data }, from, to) {
  const [left, right] = [from, to].map((part) => Math.round(part * width));
  const rows = Array.from({ length: height }, (_, y) => data.subarray(4 * (y * width + left), 4 * (y * width + right)));
  return { width: right - left, height, data: Buffer.concat(rows) };
}

const isBackground = (r, g, b) => Math.hypot(r - 64, g - 89, b - 128) < 4;

test("the reference has effects on both sides", () => {
  for (const half of [columns(native, 0, 0.5), columns(native, 0.5, 1)]) assert(share(half, isBackground) < 0.9);
});

for (const engine of ["three", "babylon", "webgl"]) {
  test(`${engine} draws as wakefx render does, also after a resize and a lost context`, async (t) => {
    const { call, capture } = await openHost(t, engine, "hdr");
    assertAlike(t, await capture("hdr"), native, 0.01);
    await call("resize", 400, 400);
    const resized = await capture("resized");
    assertAlike(t, resized, nativeTall, 0.01);
    await call("loseContext");
    assertAlike(t, await capture("restored"), resized, 0.001);
  });
}

for (const engine of ["three", "babylon"]) {
  // There the engine blends encoded colours, and nothing passes white.
  test(`${engine} draws a fair likeness straight to the screen`, async (t) => {
    const { capture } = await openHost(t, engine);
    assertAlike(t, await capture("screen"), native, 0.04);
  });

  test(`${engine}'s geometry hides the effects, and its fog fades them`, async (t) => {
    const { call, capture } = await openHost(t, engine, "hdr"), open = await capture("hdr");
    await call("addWall");
    const walled = await capture("wall");
    assert.equal(share(columns(walled, 0, 0.49), (r, g, b) => r < 3 && g > 252 && b < 3), 1);
    assert.equal(difference(columns(walled, 0.51, 1), columns(open, 0.51, 1)), 0);
    await call("addFog");
    assert.equal(share(columns(await capture("fog"), 0.51, 1), isBackground), 1);
  });

  // The smoke lies within a metre behind z = 0, and fades over half a metre.
  test(`${engine}'s depth texture fades smoke that is near it`, async (t) => {
    const { call, capture } = await openHost(t, engine, "hdr"), open = await capture("hdr");
    const isSmoke = (r, g, b) => r > 130 && Math.abs(r - b) < 25 && g < 240;
    await call("giveDepthOfPlaneAt", -2);
    assertAlike(t, await capture("far-depth"), open, 0.001);
    await call("giveDepthOfPlaneAt", 0.3);
    assert(share(await capture("near-depth"), isSmoke) < 0.4 * share(open, isSmoke));
  });

  test(`in ${engine} an effect follows a child of a moved object, and disposing leaves nothing drawn`, async (t) => {
    const { call, capture } = await openHost(t, engine);
    await capture("screen");
    near(await call("follow"), [1, -5, 2, 1, -5, 0]);
    await call("dispose");
    assert.equal(share(await capture("disposed"), isBackground), 1);
  });
}

test("webgl runs a host's fragment code with its values, also after a lost context", async (t) => {
  const { call, capture } = await openHost(t, "webgl"), isGreen = (r, g, b) => r < 3 && g > 252 && b < 3;
  await call("coverWith", [0, 1, 0]);
  assert.equal(share(await capture("fragment"), isGreen), 1);
  await call("loseContext");
  assert.equal(share(await capture("fragment-restored"), isGreen), 1);
});

test("webgl draws every built-in scene as wakefx render does", async (t) => {
  const { call, capture } = await openHost(t, "webgl"), far = [];
  await call("resize", 320, 180);
  let most = 0;
  for (const file of scenesIn("scenes")) {
    const name = basename(file, ".json");
    await call("showScene", readFileSync(file, "utf8"), 0.75);
    const found = difference(await capture(name), renderNatively(`native-${name}`, file, "--time", "0.75", "--size", "320x180"));
    most = Math.max(most, found);
    if (found > 0.015) far.push(`${name}: ${found}`);
  }
  t.diagnostic(`at most ${(100 * most).toFixed(2)}% apart`);
  assert.deepEqual(far, []);
});

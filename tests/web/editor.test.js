// The editor's page, driven with mouse and keyboard.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { load } from "wakefx";

import { near } from "./support/assert.js";
import { isGreen, isRed, openEditor, TWO_LINES } from "./support/editor.js";
import { build, scenesIn, scratchFolder } from "./support/paths.js";
import { difference, keep, renderNatively, share } from "./support/pictures.js";

const names = (group) => group.entities.map(({ name }) => name);
const GRAPPLE = JSON.parse(readFileSync(new URL("../../scenes/grapple.json", import.meta.url)));

test("its code is under 1 MB gzipped", (t) => {
  const folder = join(build, "editor/assets");
  const bytes = readdirSync(folder).reduce((sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert(bytes < 1e6);
});

test("a newcomer changes a prefab from the gallery, and C draws and spawns what is saved", async (t) => {
  const editor = await openEditor(t), { page } = editor;
  await page.getByRole("region", { name: "Prefabs" }).locator("img").first().waitFor();
  await page.getByRole("region", { name: "Prefabs" }).getByRole("button", { name: /^fireball/ }).click();
  await editor.scrub(0.5);
  await editor.layer("flame").click();
  await editor.drag(editor.slider("Lifetime"), 20, 0);
  await page.getByLabel("Tint", { exact: true }).and(page.locator("input")).fill("#60ff80");
  await editor.button("Add layer").click();
  await page.keyboard.type("twinkle");
  await page.getByRole("button", { name: /^twinkle/ }).click();

  const file = join(scratchFolder(), "fireball.json");
  writeFileSync(file, await editor.savedText());
  const prefab = JSON.parse(readFileSync(file)).prefabs.fireball;
  assert.deepEqual(names(prefab), ["soot", "flame", "embers", "twinkle"]);
  near([prefab.entities[1].trail.lifetime, ...prefab.entities[1].trail.tint], [0.65 + 3 * 20 / 150, 0x60 / 255, 1, 0x80 / 255, 1], 0.01);
  assert(Number(execFileSync(join(build, "tests/play_natively"), [file, "fireball"]).toString().split(" ")[1]) > 0);

  await editor.tab("Files");
  assert.match(await page.getByLabel("Code").innerText(), /"fireball\.json"[^]*"fireball"/);
  const exported = keep("editor-export", await editor.download(() => editor.button("Export a picture").click()));
  const apart = difference(exported, renderNatively("editor-native", file, "--time", "1.5"));
  t.diagnostic(`${(100 * apart).toFixed(2)}% apart`);
  assert(share(exported, (r, g) => g > 150) > 0.005 && apart < 0.005);
  keep("editor", await page.screenshot());
});

test("an edit shows in the next frame, a drag is one step, and a reset takes the key out", async (t) => {
  const editor = await openEditor(t, { scene: TWO_LINES }), { page } = editor, before = share(await editor.picture(), isRed);
  await editor.type("Width scale", "2");
  near(share(await editor.nextFrame(), isRed) / before, 2, 0.1);
  await page.keyboard.press("ArrowUp");
  await editor.drag(editor.slider("Width head"), 30, 0);
  assert.equal(await page.getByRole("timer").innerText(), "1.00");
  near((await editor.saved()).entities[0].line.widthHead, 20 + 200 * 30 / 168, 2);
  await page.keyboard.press("Control+z");
  assert.deepEqual((await editor.saved()).entities[0].line, { ...TWO_LINES.entities[0].line, widthScale: 2.04 });
  await editor.button("Reset Width scale").click();
  assert.deepEqual(await editor.saved(), TWO_LINES);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+Shift+z");
  await editor.type("Alpha head", "7");
  assert.match(await editor.alert(), /alphaHead must be a number from 0 to 1, not 7/);
  assert.deepEqual(await editor.saved(), TWO_LINES);
});

test("layers are renamed, copied, moved and deleted from the keyboard, and muted with the mouse", async (t) => {
  const editor = await openEditor(t, { scene: TWO_LINES }), { page } = editor;
  const shows = async () => ((picture) => [isRed, isGreen].map((color) => share(picture, color) > 0.01))(await editor.picture());
  await editor.button("Mute red").click();
  assert.deepEqual(await shows(), [false, true]);
  await editor.button("Solo red").click();
  assert.deepEqual(await shows(), [true, false]);
  assert.deepEqual(await editor.saved(), TWO_LINES);

  await page.getByRole("tree").focus();
  for (const key of ["ArrowDown", "Control+d", "F2"]) await page.keyboard.press(key);
  await page.keyboard.type("<img src=x onerror=alert(1)>\n");
  for (const key of ["Alt+ArrowUp", "Alt+ArrowUp", "ArrowDown", "Delete"]) await page.keyboard.press(key);
  assert.deepEqual(names(await editor.saved()), ["<img src=x onerror=alert(1)>", "green"]);
  assert.equal(await page.locator("img").count(), 0);
  await editor.layer("green").dragTo(page.getByRole("treeitem").nth(1));
  assert.equal(names(await editor.saved())[0], "green");
});

test("handles move positions and points by as much as the mouse, in 2D and under a turned parent in 3D", async (t) => {
  const editor = await openEditor(t, { scene: TWO_LINES }), { width, height } = await editor.page.locator(".cell").boundingBox();
  const scale = Math.min(width / 400, height / 300);
  await editor.drag(editor.button("Move position"), 40, -20);
  await editor.drag(editor.button("Move point 2"), 0, 30);
  const [moved] = (await editor.saved()).entities;
  near([...moved.position, ...moved.line.points[1]], [200 + 40 / scale, 100 - 20 / scale, 100, 30 / scale], 0.2);

  const solid = await openEditor(t, {
    scene: {
      wakefx: 1, space: "3d", camera: { eye: [0, 0, 5], target: [0, 0, 0], fov: 90 },
      prefabs: { ray: { entities: [{ beam: { to: [1, 0, 0] } }] } }, entities: [{ prefab: "ray", rotation: 90 }],
    },
  });
  await solid.drag(solid.button("Move to"), 53, 0); // the picture is 10 metres high there
  near((await solid.saved()).prefabs.ray.entities[0].beam.to, [1, -10 * 53 / height, 0], 0.02);
  await solid.page.mouse.move(400, 500);
  await solid.page.mouse.wheel(0, 300);
  await solid.button("Make this view the scene's camera").click();
  assert((await solid.saved()).camera.eye[2] > 7);
});

test("keys, curves, ramps and parameters are edited with the mouse", async (t) => {
  const scene = { wakefx: 1, duration: 2, prefabs: { shot: { entities: [{ trail: {} }] } }, entities: [{ prefab: "shot" }] };
  const editor = await openEditor(t, { scene }), { page } = editor, prefab = async () => (await editor.saved()).prefabs.shot;
  await editor.scrub(0.25);
  await editor.button("Key Intensity at the playhead").click();
  await editor.scrub(0.75);
  await editor.type("Intensity", "5");
  await editor.scrub(0.5);
  assert.equal(await editor.slider("Intensity").inputValue(), "3");
  await editor.drag(editor.button("Intensity key 2"), -(await page.locator(".ruler").boundingBox()).width / 4, 0);
  assert.deepEqual((await prefab()).entities[0].trail.intensity, { keys: [[0.5, 1], [1, 5]] });

  await page.getByRole("group", { name: "Ramp" }).getByRole("button").first().click();
  await page.locator(".gradient").click();
  await editor.type("Ramp HDR", "8");
  await page.getByRole("group", { name: "Width curve" }).getByRole("button").first().click();
  await editor.button("Width curve key 2").scrollIntoViewIfNeeded();
  await editor.drag(editor.button("Width curve key 2"), 0, 32);
  await editor.choose("Lifetime follows", "new parameter…");
  await page.getByLabel("Name of lifetime").fill("life");
  await page.keyboard.press("Enter");
  const { parameters, entities: [{ trail }] } = await prefab();
  near(trail.ramp.flat(), [0, 1, 1, 1, 1, 1, 0.5, 1, 1, 1, 1, 8, 1, 1, 1, 1, 1, 1], 0.01);
  near(trail.widthCurve.flat(), [0, 1, 1, 1 - 1.25 / 2], 0.01);
  assert.deepEqual([parameters, trail.lifetime], [{ life: 0.5 }, { parameter: "life" }]);
});

test("scrubbing back gives the picture that playing forward gave, and the loop range holds", async (t) => {
  const editor = await openEditor(t, { scene: GRAPPLE }), { page } = editor;
  const at = async (part) => (await editor.scrub(part), editor.picture());
  await at(0.1);
  const forward = await at(0.5);
  assert(difference(forward, await at(0.9)) > 0.005);
  assert.equal(difference(forward, await at(0.5)), 0);

  const { width } = await page.locator(".ruler").boundingBox(), duration = Number(await editor.slider("Duration").inputValue());
  await editor.drag(editor.button("Start of the loop"), 0.7 * width, 0);
  await editor.drag(editor.button("End of the loop"), -0.2 * width, 0);
  await editor.button("Play (Space)").click();
  const times = await page.evaluate(async () => {
    const seen = [];
    while (seen.length < 2 || seen.at(-1) >= seen.at(-2)) { // until it loops
      await new Promise(requestAnimationFrame);
      seen.push(Number(document.querySelector("[role=timer]").textContent));
    }
    return seen;
  });
  for (const time of times) near(time / duration, 0.75, 0.06);
});

test("a slow machine says that it is refining, and ends with the same picture", async (t) => {
  const slowDown = () => {
    const { setTimeout } = window;
    let now = 0;
    performance.now = () => (now += 1000);
    window.setTimeout = (work, milliseconds = 0) => setTimeout(work, 4 * milliseconds);
  };
  const usual = await openEditor(t, { scene: GRAPPLE });
  await usual.scrub(0.5);
  const exact = await usual.picture(), slow = await openEditor(t, { scene: GRAPPLE, init: slowDown }), cost = slow.page.locator(".cost");
  await slow.picture();
  await slow.scrub(0.3);
  await slow.picture(); // it learns how slow it is from this replay
  await cost.evaluate((label) => {
    window.labels = [];
    new MutationObserver(() => window.labels.push(label.textContent)).observe(label, { subtree: true, childList: true, characterData: true });
  });
  await slow.scrub(0.5);
  assert.equal(difference(await slow.picture(), exact), 0);
  assert.match(await slow.page.evaluate(() => window.labels.join()), /refining/);
  assert.doesNotMatch(await cost.innerText(), /refining/);
});

test("a ready motion and a drawn one go to the entity that carries the effect", async (t) => {
  const editor = await openEditor(t, { scene: { wakefx: 1, size: [400, 300], prefabs: { shot: { entities: [{ trail: {} }] } } } }), { page } = editor;
  await page.getByText("shown by itself").waitFor();
  await editor.tab("Motion");
  await page.getByRole("button", { name: /^Orbit/ }).click();
  assert.deepEqual((await editor.saved()).entities.map(({ prefab, motion }) => [prefab, Object.keys(motion)]), [["shot", ["curve"]]]);
  await page.getByRole("button", { name: /^Draw/ }).click();
  const { x, y, width, height } = await page.locator(".cell").boundingBox(), scale = Math.min(width / 400, height / 300);
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  for (const step of [1, 2, 3]) await page.waitForTimeout(80).then(() => page.mouse.move(x + width / 2 + 50 * step, y + height / 2));
  await page.mouse.up();
  const { keys } = (await editor.saved()).entities[0].motion;
  near([...keys[0], ...keys.at(-1).slice(1)], [0, 200, 150, 200 + 150 / scale, 150], 1.5);
});

test("backdrops, seeds, wireframe and overdraw change the picture and not the file", async (t) => {
  const scene = { wakefx: 1, duration: 0.5, entities: [{ position: [640, 360], particles: { rate: 200, speed: 500, width: 80 } }] };
  const editor = await openEditor(t, { scene }), { page } = editor, isLit = (r, g, b) => r + g + b > 60;
  const shaded = share(await editor.picture(), isLit);
  await page.getByText(/^400 vertices · 1 draw/).waitFor();
  await editor.button("Overdraw").click();
  assert(share(await editor.picture(), isLit) > shaded);
  await editor.button("Wireframe").click();
  assert(share(await editor.picture(), isLit) < shaded);
  await editor.button("Wireframe").click();
  await editor.button("Both").click();
  await editor.picture();
  assert(share(await editor.picture(0), isLit) < 0.5 && share(await editor.picture(1), isLit) === 1);
  await editor.button("Seeds").click();
  await editor.picture();
  assert(difference(await editor.picture(0), await editor.picture(5)) > 0.02);
  assert.deepEqual(await editor.saved(), scene);
});

test("the text is in step both ways, and names the line of an error", async (t) => {
  const editor = await openEditor(t, { scene: TWO_LINES }), { page } = editor, problem = page.locator(".help.problem");
  await editor.tab("Text");
  await editor.type("Duration", "3");
  await page.locator(".cm-line", { hasText: '"duration": 3,' }).click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(' "backgrund": [0, 1, 0]');
  assert.match(await problem.innerText(), /^line 5, column/);
  await page.keyboard.type(",");
  assert.match(await problem.innerText(), /^line 4: .*did you mean "background"/);
  for (let i = 0; i < 'und": [0, 1, 0],'.length; i++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("o");
  assert(share(await editor.picture(), isGreen) > 0.9);
  await editor.button("Undo (Ctrl+Z)").click();
  assert.doesNotMatch(await page.getByLabel("Scene text").innerText(), /backg/);
});

test("every field of the table has a row, and those with no effect are hidden", async (t) => {
  const wake = await load(), kinds = ["trail", "blade", "line", "beam", "lightning", "rope", "ghosts", "particles", "collider"];
  const scene = { wakefx: 1, entities: [{ ...Object.fromEntries(kinds.map((kind) => [kind, {}])), line: { points: [] } }] };
  const editor = await openEditor(t, { scene }), { page } = editor;
  await editor.button("Noise").click();
  assert.deepEqual([await editor.slider("Warp").count(), await editor.choose("Noise", "clouds"), await editor.slider("Warp").count()], [0, ["clouds"], 1]);
  await page.getByLabel("Search fields").fill("."); // every help has one
  for (const kind of kinds) {
    await editor.tab(kind);
    const labels = (await page.locator(".row .label").allInnerTexts()).map((label) => label.replaceAll(" ", "").toLowerCase());
    assert.deepEqual(wake.fields(kind).filter(({ name, shorthand }) => !shorthand && !labels.includes(name.toLowerCase())), []);
  }
});

test("every built-in and released scene opens, shows its first layers, and saves unchanged", async (t) => {
  const editor = await openEditor(t, { scene: TWO_LINES }), { page } = editor;
  await page.addStyleTag({ content: ".cells { flex: none; height: 0 }" }); // other tests draw them
  for (const file of ["scenes", "tests/compat/1.0/scenes"].flatMap(scenesIn)) {
    await editor.openFiles(file);
    await page.locator(".file-name", { hasText: basename(file) }).waitFor();
    await page.getByLabel("Search fields").fill(".");
    const fewestRows = await page.evaluate(async () => {
      const counts = [], click = (element) => (element.click(), new Promise((resolve) => setTimeout(resolve)));
      for (const layer of [...document.querySelectorAll("[role=treeitem]")].slice(0, 6)) {
        await click(layer);
        for (const part of document.querySelectorAll(".parts [role=tab]")) await click(part);
        counts.push(document.querySelectorAll(".row").length);
      }
      return Math.min(...counts);
    });
    assert(fewestRows >= 3, file);
    assert.deepEqual(await editor.saved(), JSON.parse(readFileSync(file)), file);
  }
});

test("a row that the editor has never heard of appears, with its help, and is saved", async (t) => {
  const renameField = (page) => page.route("**/*.wasm", async (route) => {
    const bytes = await (await route.fetch()).body();
    bytes.write("brandNew\0", bytes.indexOf("smoothing\0"));
    await route.fulfill({ body: bytes });
  });
  const editor = await openEditor(t, { scene: TWO_LINES, before: renameField });
  await editor.page.keyboard.press("/");
  await editor.page.keyboard.type("brand");
  await editor.type("Brand new", "3");
  assert.match(await editor.page.locator(".help").innerText(), /brandNew How far the drawn curve/);
  assert.equal((await editor.saved()).entities[0].line.brandNew, 3);
});

// The editor's files, links and storage. Whatever goes wrong, the work is still there.

import assert from "node:assert/strict";
import { test } from "node:test";

import { isBlue, isRed, linkTo, openEditor, pngFile, site, textFile, TWO_LINES } from "./support/editor.js";
import { difference, share } from "./support/pictures.js";

const widthOf = async (editor) => (await editor.saved()).entities[0].line.widthScale;
const blue = pngFile("blue.png", 8, 8, [0, 0, 255]);

async function waitForBlue(editor) {
  for (const start = Date.now(); share(await editor.picture(), isBlue) < 0.01;) assert(Date.now() - start < 30_000, "nothing turned blue");
}

/** Until the browser's storage has this many edited works, of which the newest has this text. */
const waitUntilKept = ({ page }, count, part) => page.evaluate(async ([count, part]) => {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open("wakefx-editor"));
  for (const start = Date.now(); Date.now() - start < 20_000;) {
    const all = (await result(database.transaction("work").objectStore("work").getAll())).filter((work) => work.isEdited);
    if (all.length === count && all.some((work) => (work.draft ?? work.text).includes(part))) return database.close();
  }
  throw new Error(`${part} was not kept`);
}, [count, part]);

test("bad files and a damaged link each give a message, and leave the work", async (t) => {
  const editor = await openEditor(t, { scene: TWO_LINES }), { page } = editor;
  await editor.type("Width scale", "2");
  const refuses = async (message, act) => {
    await act();
    assert.match(await editor.alert(), message);
    await editor.button("Dismiss").click();
  };
  await refuses(/broken\.json was not opened: line 2/, () => editor.openFiles(textFile("broken.json", '{"wakefx": 1,\n}')));
  await refuses(/package\.json was not opened: .*wakefx/, () => editor.openFiles(textFile("package.json", '{"name": "game"}')));
  await refuses(/model\.glb was not opened: the file is binary/, () => editor.drop("body", textFile("model.glb", "glTF\0\0\0")));
  await refuses(/huge\.png: it is 9000 × 40, and the limit is 4096/, () => editor.openFiles(pngFile("huge.png", 9000, 40, [0, 0, 0])));
  await refuses(/cut\.png: it is damaged/, () => editor.drop("body", { ...blue, name: "cut.png", buffer: blue.buffer.subarray(0, 20) }));
  await refuses(/link cannot be opened: it is damaged/, () => page.goto(linkTo(TWO_LINES).slice(0, -9)));
  await refuses(/link cannot be opened: .*wakefx/, () => page.goto(linkTo([1, 2])));
  assert.equal(await widthOf(editor), 2);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await editor.saved(), TWO_LINES);
});

test("a file saved with a byte order mark and CRLF opens with its textures, and a link holds it", async (t) => {
  const scene = structuredClone(TWO_LINES), editor = await openEditor(t, { scene: { wakefx: 1 } });
  scene.entities[0].line = { points: [[0, 0], [100, 0]], width: 50, texture: "art/blue.png" };
  await editor.openFiles(textFile("lines.json", `\uFEFF${JSON.stringify(scene, null, 1).replaceAll("\n", "\r\n")}`));
  await editor.page.getByText("art/blue.png is missing").waitFor();
  await editor.drop(".viewport", blue);
  await waitForBlue(editor);
  await editor.button("Share").click();
  await editor.page.getByText("but not its textures").waitFor();
  const friend = await openEditor(t, { address: await editor.page.evaluate(() => navigator.clipboard.readText()) });
  await friend.layer("green").waitFor();
  assert.deepEqual(await friend.saved(), scene);
  await friend.drop(".viewport", { ...blue, name: "backdrop.png" });
  await waitForBlue(friend);
});

test("where the browser allows it, saving writes the opened file in place", async (t) => {
  const init = () => {
    window.showOpenFilePicker = async () => [await (await navigator.storage.getDirectory()).getFileHandle("game.json", { create: true })];
  };
  const editor = await openEditor(t, { scene: { wakefx: 1 }, init }), { page } = editor;
  await page.evaluate(async (text) => {
    const stream = await (await window.showOpenFilePicker())[0].createWritable();
    await stream.write(text);
    await stream.close();
  }, JSON.stringify(TWO_LINES));
  await page.keyboard.press("Control+o");
  await editor.type("Width scale", "3");
  await editor.button("Save").click();
  await page.getByText("Saved game.json.").waitFor();
  const text = await page.evaluate(async () => (await (await window.showOpenFilePicker())[0].getFile()).text());
  assert.equal(JSON.parse(text).entities[0].line.widthScale, 3);
});

test("work, its textures and half-typed text survive a reload and a crash", async (t) => {
  const editor = await openEditor(t, { scene: TWO_LINES }), { page, context } = editor;
  await editor.button("Reset Color head").click();
  await editor.drop(".side", blue);
  await waitForBlue(editor);
  await editor.tab("Text");
  await page.getByLabel("Scene text").click();
  await page.keyboard.insertText("half-typed");
  await waitUntilKept(editor, 1, "half-typed");
  await page.reload();
  await editor.tab("Text");
  await page.locator(".help.problem").waitFor();
  await waitForBlue(editor);

  await Promise.all([page.waitForEvent("crash"), page.goto("chrome://crash").catch(() => {})]);
  const after = await openEditor(t, { context });
  await after.page.getByRole("region", { name: "Your work" }).getByRole("button", { name: /^shared\.json/ }).click();
  await after.page.getByRole("dialog").waitFor({ state: "detached" });
  await waitForBlue(after);
});

test("two tabs that change one work each keep their own", async (t) => {
  const first = await openEditor(t, { scene: TWO_LINES });
  await first.type("Width scale", "2");
  await waitUntilKept(first, 1, '"widthScale": 2');
  const second = await openEditor(t, { context: first.context });
  await second.button("Close").click();
  await second.type("Width scale", "3");
  await waitUntilKept(second, 1, '"widthScale": 3');
  await first.page.bringToFront();
  await first.type("Width scale", "4");
  await first.page.getByText("yours is now a copy").waitFor();
  await waitUntilKept(first, 2, '"widthScale": 4');
  for (const [editor, width] of [[first, 4], [second, 3]]) {
    await editor.page.reload();
    await editor.layer("red").waitFor();
    assert.equal(await widthOf(editor), width);
  }
});

test("full storage gives a message, and the work can still be saved", async (t) => {
  const shrink = async (page) => (await page.context().newCDPSession(page)).send("Storage.overrideQuotaForOrigin", { origin: new URL(site).origin, quotaSize: 1 });
  const editor = await openEditor(t, { scene: TWO_LINES, before: shrink });
  assert.match(await editor.alert(), /storage is full.*save it to a file/);
  await editor.type("Width scale", "2");
  await editor.page.getByText("not saved anywhere").waitFor();
  assert.equal(await widthOf(editor), 2);
});

test("after a lost context the picture returns, textures included", async (t) => {
  const watchContexts = () => {
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (kind, options) {
      const context = getContext.call(this, kind, options);
      if (kind === "webgl2" && options) window.control = context.getExtension("WEBGL_lose_context");
      return context;
    };
  };
  const editor = await openEditor(t, { scene: TWO_LINES, init: watchContexts }), { page } = editor;
  await editor.layer("green").click();
  await editor.button("Reset Color").click();
  await editor.drop(".side", blue);
  await waitForBlue(editor);
  const before = await editor.picture();
  await page.evaluate(() => window.control.loseContext());
  await page.getByText("graphics driver has reset").waitFor();
  await editor.type("Duration", "5");
  await page.evaluate(() => window.control.restoreContext());
  await page.getByText("graphics driver has reset").waitFor({ state: "detached" });
  assert(share(before, isRed) > 0.01);
  assert.equal(difference(await editor.picture(), before), 0);
});

test("with no WebGL 2 it says so", async (t) => {
  const editor = await openEditor(t, { init: () => (OffscreenCanvas.prototype.getContext = () => null) });
  assert.match(await editor.alert(), /needs WebGL 2/);
});

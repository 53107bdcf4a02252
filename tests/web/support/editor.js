// The built editor, served from a sub-path, and what a user does in it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";

import { launch, open, serve } from "./browser.js";
import { build } from "./paths.js";

export const browser = await launch(), site = await serve(join(build, "editor"), "/some/where/");
export const linkTo = (scene) => `${site}#scene=${gzipSync(JSON.stringify(scene)).toString("base64url")}`;

/** Without them a browser opens through a file input, and saves by downloading. */
function removePickers() {
  window.showOpenFilePicker = window.showSaveFilePicker = undefined;
}

async function capture(page, cell, mustBeExact) {
  const address = await page.evaluate(async ([cell, mustBeExact]) => {
    const start = Date.now();
    do {
      if (Date.now() - start > 60_000) throw new Error("the picture was never refined");
      await new Promise(requestAnimationFrame);
    } while (mustBeExact && document.querySelector(".viewport").ariaBusy === "true");
    return document.querySelectorAll(".cell canvas")[cell].toDataURL();
  }, [cell, mustBeExact]);
  return PNG.sync.read(Buffer.from(address.split(",")[1], "base64"));
}

/** It opens `scene` paused at its end. With no scene it opens `address`. */
export async function openEditor(t, { scene, address = scene ? linkTo(scene) : site, context, init = removePickers, before } = {}) {
  if (!context) {
    context = await browser.newContext({ viewport: { width: 1280, height: 720 }, permissions: ["clipboard-read", "clipboard-write"] });
  }
  const page = await open(t, context, address, {
    before: async (page) => {
      await page.addInitScript(init);
      await before?.(page);
    },
  });
  const byRole = (role) => (name) => page.getByRole(role, { name, exact: true });
  const editor = {
    page,
    context,
    button: byRole("button"),
    slider: byRole("spinbutton"),
    layer: byRole("treeitem"),
    choose: (name, word) => byRole("combobox")(name).selectOption(word),
    tab: (name) => byRole("tab")(name).click(),
    alert: () => page.getByRole("alert").innerText(),

    async type(name, text) {
      await editor.slider(name).click();
      await page.keyboard.type(`${text}\n`);
    },
    /** From the middle of an element. */
    async drag(element, dx, dy) {
      const { x, y, width, height } = await element.boundingBox();
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps: 5 });
      await page.mouse.up();
    },
    /** To a share of the duration. */
    async scrub(share) {
      const { x, y, width } = await page.locator(".ruler").boundingBox();
      await page.mouse.click(x + Math.min(share, 0.98) * width, y + 8);
      if (share === 1) for (let i = 0; i < 2; i++) await page.keyboard.press("Shift+ArrowRight");
    },
    async download(act) {
      const [download] = await Promise.all([page.waitForEvent("download"), act()]);
      return readFileSync(await download.path());
    },
    savedText: async () => String(await editor.download(() => page.keyboard.press("Control+s"))),
    saved: async () => JSON.parse(await editor.savedText()),
    async openFiles(...files) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), editor.button("Open").click()]);
      await chooser.setFiles(files);
    },
    async drop(selector, { name, mimeType, buffer }) {
      const dataTransfer = await page.evaluateHandle(([name, type, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(bytes)], name, { type }));
        return data;
      }, [name, mimeType, [...buffer]]);
      await page.dispatchEvent(selector, "drop", { dataTransfer });
    },
    /** What the viewport shows in the next frame. A slow machine may show an approximation. */
    nextFrame: () => capture(page, 0, false),
    /** What a cell of the viewport shows once it is exact. */
    picture: (cell = 0) => capture(page, cell, true),
  };
  if (scene) await editor.scrub(1);
  return editor;
}

export function pngFile(name, width, height, color) {
  const png = new PNG({ width, height });
  png.data.fill(Buffer.from([...color, 255]));
  return { name, mimeType: "image/png", buffer: PNG.sync.write(png) };
}

export const textFile = (name, text) => ({ name, mimeType: "application/json", buffer: Buffer.from(text) });

/** A red line and a green one, on black. */
export const TWO_LINES = {
  wakefx: 1, size: [400, 300], duration: 1,
  entities: [
    { name: "red", position: [200, 100], line: { points: [[-100, 0], [100, 0]], widthHead: 20, widthTail: 20, colorHead: [1, 0, 0] } },
    { name: "green", position: [200, 200], line: { points: [[-100, 0], [100, 0]], width: 20, color: [0, 1, 0] } },
  ],
};

export const isRed = (r, g, b) => r > 200 && g < 60 && b < 60;
export const isGreen = (r, g, b) => r < 60 && g > 200 && b < 60;
export const isBlue = (r, g, b) => r < 60 && g < 60 && b > 200;

// Headless Chromium on its software GL, and sites for it to open.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import * as vite from "vite";

import { scratchFolder } from "./paths.js";

// What Chromium says of its own software GL, and of a context that a test loses on purpose.
const HARMLESS = /GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL: loseContext|BJS - .*WebGL context (lost|successfully restored)/;

export async function launch() {
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  after(() => browser.close());
  return browser;
}

/** Serves a folder as it is, and returns its address. */
export async function serve(folder, base = "/") {
  const server = await vite.preview({
    configFile: false, root: folder, base, appType: "mpa", logLevel: "error",
    build: { outDir: "." }, preview: { host: "127.0.0.1", port: 0 },
  });
  after(() => server.close());
  return server.resolvedUrls.local[0];
}

/** Builds a Vite project, and serves it. */
export async function buildAndServe(root, pages) {
  const outDir = scratchFolder(), rolldownOptions = pages && { input: pages.map((page) => join(root, page)) };
  await vite.build({ root, logLevel: "error", build: { outDir, emptyOutDir: true, minify: false, rolldownOptions } });
  return serve(outDir);
}

/** A page whose test fails if it warns, throws, or asks another host for anything. */
export async function open(t, browser, address, { before, ...options } = {}) {
  const page = await browser.newPage(...("newContext" in browser ? [options] : [])), complaints = [];
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => {
    if (["warning", "error"].includes(message.type()) && !HARMLESS.test(message.text())) complaints.push(message.text());
  });
  await page.route((url) => url.hostname !== "127.0.0.1", (route) => {
    complaints.push(`asked for ${route.request().url()}`);
    return route.abort();
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(complaints.slice(0, 5), []);
  });
  await before?.(page);
  await page.goto(address);
  return page;
}

// The tarball, installed in an empty folder as a new user would, runs the manual's programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch, open, serve } from "./support/browser.js";
import { root, scratchFolder } from "./support/paths.js";
import { keep, share } from "./support/pictures.js";

const project = scratchFolder(), browser = await launch();
const run = (program, ...values) => execFileSync(program, values, { cwd: project, encoding: "utf8" }).trim();
const save = (name, text) => writeFileSync(join(project, name), text);
const asTested = (name) => `${name}@${JSON.parse(readFileSync(join(root, "node_modules", name, "package.json"))).version}`;
const install = (...names) => run("npm", "install", "--silent", "--prefer-offline", "--no-audit", ...names);

/** A block that imports starts a program, and those after it go on with it. */
function programsIn(page) {
  const programs = [];
  for (const [, given = "", code] of readFileSync(join(root, page), "utf8").matchAll(/(?:<!-- given:((?:(?!-->)[^])*)-->\n)?```js\n([^]*?)```/g)) {
    if (code.startsWith("import")) programs.push("");
    programs[programs.length - 1] += `${given}\n${code}`;
  }
  return programs;
}

const programs = programsIn("docs/javascript.md"), engineOf = (program) => /"wakefx\/(\w+)"/.exec(program)?.[1];
const pages = programs.filter(engineOf);
const html = (head) => `<!doctype html><link rel="icon" href="data:,">${head}<body>`;

async function assertDraws(t, address, name) {
  const page = await open(t, browser, address, { viewport: { width: 320, height: 170 } });
  const isBlue = (r, g, b) => b > 200 && r < 150;
  for (let tries = 0; share(keep(name, await page.screenshot()), isBlue) < 0.001; tries++) {
    assert(tries < 150, "no effect appeared");
    await page.waitForTimeout(200);
  }
}

test("it runs in Node, with nothing else installed", () => {
  save("package.json", '{"type": "module"}');
  install(run(join(root, "scripts/package"), "js").split("\n").at(-1));
  save("main.js", programs.find((program) => !engineOf(program)));
  assert.match(run("node", "main.js"), /\[ 4, 1, 0 \]/);
});

test("it loads from a plain module script", async (t) => {
  const script = pages.find((program) => engineOf(program) === "webgl")
    .replace('"wakefx"', '"./node_modules/wakefx/dist/index.js"')
    .replace('"wakefx/webgl"', '"./node_modules/wakefx/dist/webgl/index.js"');
  save("plain.html", html(`<script type="module">${script}</script>`));
  await assertDraws(t, `${await serve(project)}plain.html`, "manual-plain");
});

test("it runs in a Vite project with no configuration", async (t) => {
  install(...["vite", "three", "@babylonjs/core"].map(asTested));
  const vite = await import(pathToFileURL(join(project, "node_modules/vite/dist/node/index.js")));
  run("rm", "plain.html");
  for (const program of pages) {
    save(`${engineOf(program)}.js`, program);
    save(`${engineOf(program)}.html`, html(`<script type="module" src="${engineOf(program)}.js"></script>`));
  }
  const server = await (await vite.createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1" } })).listen();
  t.after(() => server.close());
  for (const name of pages.map(engineOf)) {
    await t.test(`${name}, served`, (t) => assertDraws(t, `${server.resolvedUrls.local[0]}${name}.html`, `manual-${name}`));
  }
  await t.test("three, built", async (t) => {
    run("cp", "three.html", "index.html");
    await vite.build({ root: project, logLevel: "error" });
    await assertDraws(t, await serve(join(project, "dist")), "manual-built");
  });
});

test("its types accept the manual, and refuse a wrong field", () => {
  const program = programs.find((each) => !engineOf(each)).replace("hits()[0].", "hits()[0]?.");
  save("typed.ts", `${program}\n// @ts-expect-error\nworld.createTrail({ lifetme: 1 });\n// @ts-expect-error\ntrail.blend = "glow";`);
  assert.equal(run(join(root, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--target", "es2022", "--module", "nodenext", "typed.ts"), "");
});

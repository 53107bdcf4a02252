// Compiles WGSL files, joined in order, with Dawn. Exits with 77 if node cannot find it.
"use strict";
const fs = require("node:fs");

async function compile(dawnPath) {
  const { create } = await import(dawnPath);
  const gpu = create(["backend=null"]);
  const device = await (await gpu.requestAdapter()).requestDevice();
  const code = process.argv.slice(2).map((file) => fs.readFileSync(file, "utf8")).join("\n");
  const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
  for (const message of messages) console.error(`line ${message.lineNum}: ${message.message}`);
  process.exit(messages.length ? 1 : 0);
}

let dawnPath;
try {
  dawnPath = require.resolve("webgpu");
} catch {
  process.exit(77);
}
compile(dawnPath);

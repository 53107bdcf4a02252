// Holds the GLB files that the command writes against the Khronos validator.
// Usage: node validate_glb.js WAKEFX
"use strict";
const { execFileSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");

let validator;
try {
    validator = require("gltf-validator");
} catch {
    console.log("skipped: the npm package gltf-validator is not installed");
    process.exit(77);
}

const scene = (space, entities) => JSON.stringify({ wakefx: 1, space, duration: 0.5, entities });
const moving = { keys: [[0, 0, 0, 0], [0.25, 1, 1, 0], [0.5, 2, 0, 1]] };
const inputs = {
    "empty.json": scene("2d", []),
    "flat.json": scene("2d", [
        { name: "\"\\\n\u2028 caf\u00e9", line: { points: [[0, 0], [90, 0], [90, 0], [0, 1]] } },
        { lightning: { from: [0, 0], to: [50, 90] } },
        { motion: { keys: [[0, 0, 0], [0.5, 99, 0]] }, ghosts: {} },
    ]),
    "solid.json": scene("3d", [
        { motion: moving, trail: { shape: "tube", cap: "round" } },
        { motion: moving, blade: {} },
        { beam: { from: [1, 1, 1], to: [1, 1, 1] } },
    ]),
    "far.csv": "t,x,y\n0,500000,5000000\n1,500001,5000002\n2,500003,5000001\n",
    "tiny.csv": "t,x,y,z\n0,0,0,0\n1,1e-9,2e-9,0\n2,3e-9,1e-9,2e-9\n",
};

async function main(folder) {
    for (const [name, text] of Object.entries(inputs)) {
        const input = path.join(folder, name);
        fs.writeFileSync(input, text);
        execFileSync(process.argv[2], ["mesh", input, "-o", `${input}.glb`]);
        const bytes = new Uint8Array(fs.readFileSync(`${input}.glb`));
        const { issues, info } = await validator.validateBytes(bytes);
        const drawn = info.totalTriangleCount > 0;
        console.log(`${name}: ${info.totalTriangleCount} triangles, ${issues.numErrors} errors`);
        if (issues.numErrors + issues.numWarnings > 0 || drawn === (name === "empty.json")) {
            console.log(issues.messages.filter((message) => message.severity < 2).slice(0, 5));
            process.exitCode = 1;
        }
    }
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "wakefx-glb-"));
main(folder).finally(() => fs.rmSync(folder, { recursive: true }));

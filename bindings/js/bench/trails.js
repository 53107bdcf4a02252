// 1,000 trails of 64 points beside Babylon's TrailMesh, on the CPU, with nothing drawn.
// Usage: node bindings/js/bench/trails.js [TRAILS]

import { FreeCamera, Logger, NullEngine, Scene, TrailMesh, TransformNode, Vector3 } from "@babylonjs/core";
import { load } from "wakefx";
import { Effects } from "wakefx/babylon";

const COUNT = Number(process.argv[2] ?? 1000), POINTS = 64, DT = 1 / 60, TURNS = 15, FRAMES = 12;
const wake = await load();
Logger.LogLevels = Logger.WarningLogLevel;

/** Emitters that weave in 3D, all in sight. Working out where they are is not timed. */
function createStage() {
  const scene = new Scene(new NullEngine({
    renderWidth: 1920, renderHeight: 1080, textureSize: 512, deterministicLockstep: false, lockstepMaxSteps: 1,
  }));
  new FreeCamera("eye", new Vector3(0, 5, -90), scene).setTarget(Vector3.Zero());
  scene.updateTransformMatrix();
  const nodes = Array.from({ length: COUNT }, () => new TransformNode("ship", scene));
  const positions = new Float32Array(3 * COUNT);
  let time = 0;
  const advance = () => {
    time += DT;
    nodes.forEach((node, i) => {
      const t = time * (1 + (i % 7) / 10) + i;
      node.position.set(i % 40 - 20 + 6 * Math.sin(2 * t), i / 40 % 25 - 12 + 5 * Math.cos(3 * t), 8 * Math.sin(t));
      node.computeWorldMatrix(true);
      node.position.toArray(positions, 3 * i);
    });
  };
  advance();
  return { scene, nodes, positions, advance };
}

/** @param {number} sections */
function babylon(sections) {
  const { scene, nodes, advance } = createStage();
  const trails = nodes.map((node) => new TrailMesh("trail", node, scene, { length: POINTS - 1, sections, autoStart: false }));
  return { advance, frame: () => trails.forEach((trail) => trail.update()) };
}

/** @param {boolean} follows */
function wakefx(follows) {
  const { scene, nodes, positions, advance } = createStage();
  const world = wake.createWorld("3d"), effects = new Effects("effects", world, scene);
  const style = world.createStyle({ blend: "additive" });
  const trails = nodes.map(() => world.createTrail({ style, lifetime: (POINTS - 1.5) * DT, minDistance: 0 }));
  if (follows) trails.forEach((trail, i) => effects.follow(trail, nodes[i] ?? null));
  const frame = () => {
    if (!follows) world.moveMany(trails, positions);
    effects.step(DT);
    effects.build();
  };
  return { advance, frame, points: () => effects.vertexCount / 2 / COUNT };
}

const rows = Object.entries({
  "Babylon TrailMesh, 2 sections": babylon(2),
  "Babylon TrailMesh, 4 sections": babylon(4),
  "wakefx/babylon, moveMany": wakefx(false),
  "wakefx/babylon, following nodes": wakefx(true),
}).map(([name, contestant]) => ({ name, contestant, times: /** @type {number[]} */ ([]) }));

const WARMING_TURNS = 8;
for (let turn = -WARMING_TURNS; turn < TURNS; turn++) {
  for (const { contestant, times } of rows) {
    let spent = 0;
    for (let frame = 0; frame < FRAMES; frame++) {
      contestant.advance();
      const start = performance.now();
      contestant.frame();
      spent += performance.now() - start;
    }
    if (turn >= 0) times.push(1e6 * spent / (FRAMES * COUNT * POINTS));
  }
}

const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1] ?? NaN;
for (const { name, contestant, times } of rows) {
  const ns = median(times), speed = median(rows[0]?.times ?? []) / ns;
  const points = "points" in contestant ? contestant.points() : POINTS;
  console.log(`${name.padEnd(34)}${ns.toFixed(1).padStart(6)} ns a point${speed.toFixed(1).padStart(6)}x  ${points.toFixed(1)} points a trail`);
}

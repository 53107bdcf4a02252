import assert from "node:assert/strict";
import { Session } from "node:inspector/promises";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { load } from "wakefx";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
const heapBytes = () => (collect(), process.memoryUsage().heapUsed);

/** The bytes that a function named `frames` allocates, garbage included. */
async function allocatedBy(work) {
  const session = new Session();
  session.connect();
  await session.post("HeapProfiler.startSampling",
    { samplingInterval: 64, includeObjectsCollectedByMinorGC: true, includeObjectsCollectedByMajorGC: true });
  work();
  const { profile } = await session.post("HeapProfiler.stopSampling");
  session.disconnect();
  const sum = ({ callFrame, selfSize, children }, inside) => {
    inside ||= callFrame.functionName === "frames";
    return children.reduce((total, child) => total + sum(child, inside), inside ? selfSize : 0);
  };
  return sum(profile.head, false);
}

test("100,000 effects come and go, and memory stays level", async () => {
  const wake = await load(), world = wake.createWorld("3d"), missile = wake.createScene().prefab(world, "missile");
  const makers = [
    () => world.createTrail({ preset: "neon" }), () => world.createBlade(), () => world.createBeam({ width: 1 }),
    () => world.createLine({ points: [0, 0, 0, 1, 1, 1] }), () => world.createLightning(), () => world.createRope(),
    () => world.createGhosts(), () => world.createParticles(), () => world.spawn(missile), () => world.createTrail(),
  ];
  const churn = (count) => {
    for (let i = 0; i < count; i += makers.length) {
      const effects = makers.map((make) => make());
      world.step(0.01);
      for (const effect of effects) effect.dispose();
    }
  };
  churn(5000);
  const before = [wake.memoryBytes, heapBytes()];
  churn(100_000);
  assert.equal(wake.memoryBytes, before[0]);
  assert(heapBytes() - before[1] < 500_000, "JavaScript kept 5 bytes or more for each");
});

test("worlds and scenes come and go, and memory stays level", async () => {
  const wake = await load();
  const churn = () => {
    const scene = wake.createScene(), world = wake.createWorld("3d");
    world.spawn(scene.prefab(world, "fireball"));
    world.snapshot();
    world.createMesh().build();
    world.dispose();
    scene.dispose();
  };
  for (let i = 0; i < 5; i++) churn();
  const before = wake.memoryBytes;
  for (let i = 0; i < 300; i++) churn();
  assert.equal(wake.memoryBytes, before);
});

test("results are right after the memory has grown", async () => {
  const wake = await load(), world = wake.createWorld("2d"), mesh = world.createMesh();
  const line = world.createLine({ points: [0, 0, 30, 40] });
  mesh.build();
  const before = { bytes: wake.memoryBytes, vertices: mesh.vertices().slice(), path: line.paths()[0] };
  wake.createWorld("2d").createLine({ points: Float32Array.from({ length: 2e6 }, (_, i) => i) });
  assert(wake.memoryBytes > before.bytes);
  assert.deepEqual([mesh.vertices(), line.paths()[0], line.length()], [before.vertices, before.path, 50]);
});

test("a steady frame makes no garbage", async () => {
  const wake = await load(), world = wake.createWorld("3d"), mesh = world.createMesh();
  const trails = Array.from({ length: 100 }, () => world.createTrail({ lifetime: 0.1 })), rows = new Float32Array(300);
  const view = { width: 640, height: 360, matrix: Float32Array.from(wake.matrix({ width: 640, height: 360, eye: [0, 0, 9] })) };
  const frames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      rows.fill(frame % 50);
      world.moveMany(trails, rows);
      trails[0].move(frame % 50, 1, 2);
      world.step(0.015625);
      mesh.build(view);
    }
  };
  frames(20_000); // until it is compiled
  const bytes = await allocatedBy(() => frames(20_000)) / 20_000;
  assert(bytes < 4, `${bytes} bytes a frame`); // the compiler takes a little, and no object is so small
});

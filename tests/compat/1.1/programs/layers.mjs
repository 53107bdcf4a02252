// A program of release 1.1: a trail, a built-in prefab on a clock, particles, an edit and a mesh.

import assert from "node:assert/strict";
import { load, WakeError } from "wakefx";

const wake = await load(), world = wake.createWorld("3d"), scene = wake.createScene(), clock = world.createClock();
const trail = world.createTrail({ preset: "neon", lifetime: 1 }), sparks = world.createParticles({ rate: 100, noise: "clouds" });
const laser = world.spawn(scene.prefab(world, "laser"), { origin: [0, 1, 0] }, { range: 4, clock });
clock.scale = 0.5;
for (let frame = 1; frame <= 120; frame++) {
  world.moveMany([trail, sparks], Float32Array.of(frame / 20, 0, 0, 0, 0, 0));
  world.step(1 / 60);
}
assert.deepEqual([trail.length(), laser.find("beam", "beam").length(), laser.time].map((each) => each.toFixed(2)), ["3.00", "4.00", "1.00"]);
assert(Math.abs(sparks.count() - 50) <= 1);
assert.throws(() => (trail.lifetime = NaN), (error) => error instanceof WakeError && error.code === "value");
assert.equal(JSON.parse(scene.edit([{ set: ["bloom", "radius"], to: 0.25 }]).text()).bloom.radius, 0.25);

const mesh = world.createMesh({ shading: true });
mesh.build({ width: 640, height: 360, eye: [0, 2, 12] });
assert(mesh.draws().some((draw) => draw.hasMaterial && draw.builtinNoise === "clouds"));
assert.equal(mesh.vertices(1).length, 32 * mesh.vertexCount);
for (const [path, name] of [["three", "Effects"], ["babylon", "Effects"], ["webgl", "Renderer"]]) assert((await import(`wakefx/${path}`))[name]);
assert.equal(scene.createPlayer(wake.createWorld("2d")).time, 0);
world.dispose();

// Each mistake throws a clear error, and leaves the world as it was.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load, WakeError } from "wakefx";

const wake = await load();

function refuses(name, kind, message, mistake) {
  test(name, () => {
    const world = wake.createWorld("3d"), trail = world.createTrail({ lifetime: 5 }), gone = world.createTrail();
    gone.dispose();
    trail.move(0, 0, 0);
    world.step(0.1);
    const before = world.hash();
    assert.throws(() => mistake({ world, trail, gone }), (error) => {
      assert(error instanceof kind, error);
      assert.match(error.message, message);
      return true;
    });
    assert.deepEqual([world.hash(), world.count("trail"), trail.lifetime], [before, 1, 5]);
    trail.move(3, 4, 0);
    world.step(0.1);
    assert.equal(trail.length(), 5);
  });
}

refuses("a NaN position", WakeError, /finite|nan/i, ({ trail }) => trail.move(NaN, 0, 0));
refuses("a NaN step", WakeError, /dt/, ({ world }) => world.step(NaN));
refuses("a NaN field", WakeError, /lifetime/, ({ trail }) => (trail.lifetime = NaN));
refuses("a NaN field of a new effect", WakeError, /width/, ({ world }) => world.createTrail({ width: NaN }));
refuses("a NaN transform", WakeError, /origin.*nan/, ({ trail }) => trail.place({ origin: [0, NaN, 0] }));
refuses("text for a position", TypeError, /y: expected a number, not "1"/, ({ trail }) => trail.move(0, "1", 0));
refuses("a missing step", TypeError, /dt: expected a number, not undefined/, ({ world }) => world.step());
refuses("text for a number", WakeError, /lifetime/, ({ trail }) => (trail.lifetime = "long"));
refuses("an object for a number", TypeError, /lifetime: expected a number/, ({ trail }) => (trail.lifetime = {}));
refuses("a number for a switch", TypeError, /emitting: expected true or false/, ({ trail }) => (trail.emitting = 0));
refuses("a plain array of rows", TypeError, /Float32Array/, ({ world, trail }) => world.moveMany([trail], [1, 2, 3]));
refuses("too few rows", TypeError, /1 rows/, ({ world, trail }) => world.moveMany([trail], new Float32Array(2)));
refuses("an unknown field", WakeError, /lifetme.*lifetime/, ({ world }) => world.createTrail({ lifetme: 1 }));
refuses("an unknown property", WakeError, /lifetme.*lifetime/, ({ trail }) => (trail.lifetme = 1));
refuses("an unknown preset", WakeError, /neno.*neon/, ({ world }) => world.createTrail({ preset: "neno" }));
refuses("an unknown word", WakeError, /additive/, ({ trail }) => (trail.blend = "addative"));
refuses("an unknown option", WakeError, /did you mean "origin"/, ({ trail }) => trail.place({ orign: [0, 0] }));
refuses("an unknown prefab", WakeError, /missle.*missile/, ({ world }) => wake.createScene().prefab(world, "missle"));
refuses("moving a disposed effect", WakeError, /disposed/, ({ gone }) => gone.move(1, 2, 3));
refuses("reading a disposed effect", WakeError, /disposed/, ({ gone }) => gone.lifetime);
refuses("measuring a disposed effect", WakeError, /disposed/, ({ gone }) => gone.length());
refuses("another world's style", TypeError, /this world/, ({ trail }) => (trail.style = wake.createWorld("3d").createStyle()));
refuses("broken JSON", WakeError, /a\.json: line 2/, () => wake.createScene().parse('{"wakefx": 1,\n oops}', "a.json"));
refuses("an unknown field of a clock", WakeError, /did you mean "scale"/, ({ world }) => world.createClock({ scal: 1 }));

test("a call that makes something fails with the code that C gives", () => {
  const world = wake.createWorld("3d"), scene = wake.createScene(), prefab = scene.prefab(world, "laser");
  assert.throws(() => scene.prefab(world, "lazer"), { code: "name" });
  assert.throws(() => world.spawn(world.createStyle()), { code: "kind" });
  prefab.dispose();
  assert.throws(() => world.spawn(prefab), { code: "id", message: /disposed/ });
});

test("what a disposed world held throws", () => {
  const world = wake.createWorld("2d"), trail = world.createTrail(), mesh = world.createMesh(), snapshot = world.snapshot();
  const player = wake.createScene().createPlayer(world);
  world.dispose();
  world.dispose();
  trail.dispose();
  snapshot.dispose();
  const uses = [() => world.step(1), () => trail.move(1, 2), () => trail.width, () => mesh.build(), () => mesh.vertices(), () => player.advance(1)];
  for (const use of uses) assert.throws(use, /has been disposed/);
});

test("what a ray cast throws comes out of the step", () => {
  const world = wake.createWorld("3d"), beam = world.createBeam({ from: [0, 0, 0], to: [10, 0, 0] });
  world.setRayCast(() => JSON.parse("{"));
  assert.throws(() => world.step(0.1), SyntaxError);
  world.setRayCast(() => world.dispose());
  assert.throws(() => world.step(0.1), /callback must not use the world/);
  world.setRayCast(null);
  world.step(0.1);
  assert.equal(beam.length(), 10);
});

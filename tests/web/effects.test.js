// Every kind of effect and query, against geometry and physics.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "wakefx";

import { near } from "./support/assert.js";

const wake = await load();

function play(world, seconds, each = () => {}) {
  for (let frame = 1; frame <= Math.round(60 * seconds); frame++) {
    each(frame / 60);
    world.step(1 / 60);
  }
}

test("a trail is as long as its speed times its lifetime", () => {
  const world = wake.createWorld("3d"), trail = world.createTrail({ preset: "neon", lifetime: 1 });
  play(world, 2, (time) => trail.move(3 * time, 1, 2));
  near(trail.length(), 3, 1e-3);
  near(trail.pointAt(1).position, [5, 1, 2]);
  near(trail.nearest([4, 9, 2]).position, [4, 1, 2]);
  assert.equal(trail.touch({ center: [4, 5, 2], radius: 1 }), null);
  assert(trail.touch({ center: [4, 5, 2], otherEnd: [4, 1.5, 2], radius: 1 }));
  near(trail.paths()[0].subarray(0, 3), [6, 1, 2]);
  assert(trail.bounds().min[0] <= 3 && trail.bounds().max[0] >= 6);
  trail.lifetime = 0.5;
  play(world, 0.1, (time) => trail.move({ x: 6 + 3 * time, y: 1, z: 2 }));
  near(trail.length(), 1.5, 1e-3);
  trail.retire();
  play(world, 1);
  assert(!trail.alive);
});

test("moveMany does what move does", () => {
  const hashes = [false, true].map((many) => {
    const world = wake.createWorld("2d"), trails = Array.from({ length: 5 }, () => world.createTrail());
    play(world, 0.5, (time) => {
      const rows = Float32Array.from({ length: 20 }, (_, i) => 100 * i * time);
      if (many) world.moveMany(trails, rows, 4);
      else trails.forEach((trail, i) => trail.move(rows[4 * i], rows[4 * i + 1]));
    });
    near(trails[1].length(), Math.hypot(400, 500) * 29 / 60, 0.01);
    return world.hash();
  });
  assert.equal(hashes[0], hashes[1]);
});

test("every field reads back what it accepts", () => {
  const world = wake.createWorld("3d");
  for (const kind of ["trail", "blade", "line", "beam", "lightning", "rope", "ghosts", "particles", "collider", "style"]) {
    const thing = world[`create${kind[0].toUpperCase()}${kind.slice(1)}`]();
    for (const { name } of wake.fields(kind)) {
      const value = thing.get(name);
      thing[name] = value;
      assert.deepEqual(thing.get(name), value, `${kind}.${name}`);
    }
  }
});

test("fields take colours, words and keys", () => {
  const trail = wake.createWorld("2d").createTrail({
    widthTail: 3, width: 8, color: "#ff8000", blend: "additive", widthCurve: [[0, 0.5], [1, 1]],
  });
  assert.deepEqual([trail.widthHead, trail.widthTail, trail.blend], [8, 3, "additive"]);
  near(trail.colorHead, [1, 128 / 255, 0]);
  assert.equal(trail.glowColor, "auto");
  assert.deepEqual(trail.widthCurve, [[0, 0.5], [1, 1]]);
});

test("a shared style changes all its effects", () => {
  const world = wake.createWorld("2d"), style = world.createStyle({ width: 4 });
  const line = world.createLine({ style, points: [0, 0, 30, 40] });
  style.width = 10;
  assert.equal(line.style, style);
  assert.deepEqual([line.widthHead, line.length()], [10, 50]);
});

test("a blade's sweep finds when it met a target", () => {
  const world = wake.createWorld("3d"), blade = world.createBlade({ lifetime: 2 });
  play(world, 1, (time) => {
    blade.move(4 * time, 0, 0);
    blade.moveEnd(4 * time, 1, 0);
  });
  near(blade.sweep({ center: [2.5, 0.5, 0], radius: 0.5 }, 0).position[0], 2, 0.01);
});

test("a beam stops at a collider, or at the host's own ray cast", () => {
  const world = wake.createWorld("3d"), beam = world.createBeam({ from: [0, 0, 0], to: [10, 0, 0] });
  const ball = world.createCollider({ shape: "sphere", position: [5, 0, 0], radius: 1, reflects: false });
  world.step(0.01);
  near(beam.length(), 4);
  assert.equal(beam.hits()[0].collider, ball);
  world.setRayCast((ray) => (ray.effect.id === beam.id ? { distance: 2.5, normal: [-1, 0, 0], reflects: false } : null));
  world.step(0.01);
  near(beam.hits()[0].point, [2.5, 0, 0]);
});

test("a bolt joins its ends", () => {
  const world = wake.createWorld("3d"), bolt = world.createLightning({ from: [0, 5, 0], to: [1, 0, 0] });
  world.step(0.01);
  const [trunk] = bolt.paths();
  near([...trunk.subarray(0, 3), ...trunk.subarray(-3)], [0, 5, 0, 1, 0, 0]);
});

test("a released rope hangs straight down", () => {
  const world = wake.createWorld("3d"), rope = world.createRope({ from: [0, 0, 0], to: [0.2, -1.9, 0], length: 2, damping: 5 });
  rope.release(-1);
  play(world, 10);
  near(rope.node(-1).position, [0, -2, 0], 0.02);
  near(rope.length(), 2, 0.02);
});

test("ghosts and particles are as many as their rate gives", () => {
  const world = wake.createWorld("3d"), ghosts = world.createGhosts({ interval: 0.1, lifetime: 0.5 });
  const sparks = world.createParticles({ rate: 100, lifetime: 0.5 });
  play(world, 2, (time) => [ghosts, sparks].forEach((effect) => effect.move(10 * time, 0, 0)));
  near(ghosts.ghosts().length, 5, 1);
  near(sparks.count(), 50, 1);
  assert.equal(sparks.particles().length, sparks.count());
});

test("a clock slows only its own effects", () => {
  const world = wake.createWorld("3d"), clock = world.createClock({ scale: 0.5 });
  const slow = world.createTrail({ clock, lifetime: 0.25 }), usual = world.createTrail({ lifetime: 0.25 });
  play(world, 1, (time) => [slow, usual].forEach((trail) => trail.move(4 * time, 0, 0)));
  near([slow.length(), usual.length(), clock.time], [2, 1, 0.5], 0.01);
});

test("a restored snapshot plays the same again", () => {
  const world = wake.createWorld("3d"), rope = world.createRope({ from: [0, 0, 0], to: [3, 0, 0], length: 4 });
  const run = () => (play(world, 0.5, (time) => rope.moveEnd(3, time, 0)), world.hash());
  const snapshot = world.snapshot(), before = world.hash(), after = run();
  assert.notEqual(after, before);
  world.restore(snapshot);
  assert.deepEqual([world.hash(), run()], [before, after]);
});

test("a mesh holds a line's four corners", () => {
  const world = wake.createWorld("2d"), mesh = world.createMesh();
  world.createLine({ points: [[10, 50], [90, 50]], width: 20, cap: "butt" });
  mesh.build({ width: 100, height: 100 });
  const bytes = mesh.vertices(), floats = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const corners = Array.from({ length: mesh.vertexCount }, (_, i) => `${floats[6 * i]},${floats[6 * i + 1]}`);
  assert.deepEqual(corners.sort(), ["10,40", "10,60", "90,40", "90,60"]);
  assert.deepEqual([mesh.indices().length, mesh.draws().length], [6, 1]);
});

test("a shading mesh has three streams, and its draws say what they need", () => {
  const world = wake.createWorld("2d"), mesh = world.createMesh({ shading: true });
  world.createLine({ points: [0, 0, 90, 0], noise: "clouds", depthFade: 4 });
  mesh.build();
  assert.deepEqual([0, 1, 2].map((buffer) => mesh.vertices(buffer).length / mesh.vertexCount), [24, 32, 16]);
  const [{ hasMaterial, hasAtlas, refracts, fadesByDepth }] = mesh.draws();
  assert.deepEqual([hasMaterial, hasAtlas, refracts, fadesByDepth], [true, false, false, true]);
});

test("a transform that the library gives can be given back", () => {
  const world = wake.createWorld("3d"), prefab = wake.createScene().prefab(world, "laser");
  const first = world.spawn(prefab, { origin: [1, 2, 3], angle: Math.PI / 2 });
  world.step(0.1);
  const second = world.spawn(prefab, first.transformOf(0));
  world.step(0.1);
  near(second.transformOf(0), [0, 1, 0, -1, 0, 0, 0, 0, 1, 1, 2, 3]);
});

const library = (lifetime) => JSON.stringify({
  wakefx: 1,
  space: "3d",
  prefabs: {
    shot: {
      parameters: { size: 1 },
      entities: [{ name: "tail", trail: { lifetime, texture: "art/tail.png", widthScale: { parameter: "size" } } }],
    },
  },
});

test("a prefab takes parameters and textures, and reloads while it plays", () => {
  const world = wake.createWorld("3d"), scene = wake.createScene().parse(library(0.5), "game/effects.json");
  const picture = { width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 255) };
  assert.deepEqual(scene.texturePaths(), ["game/art/tail.png"]);
  scene.textures.set("game/art/tail.png", picture);
  const shot = world.spawn(scene.prefab(world, "shot"), { origin: [0, 1, 0] }, { size: 3 });
  play(world, 1, (time) => shot.move(2 * time, 1, 0));
  const tail = shot.find("tail", "trail");
  near([tail.length(), tail.widthScale], [1, 3], 0.01);
  assert.equal(tail.texture, picture);
  scene.parse(library(0.25), "game/effects.json").reload(world);
  play(world, 0.5, (time) => shot.move(2 + 2 * time, 1, 0));
  near(shot.find("tail").length(), 0.5, 0.01);
});

test("an empty scene gives the built-in prefabs in the world's own units", () => {
  const scene = wake.createScene(), [flat, solid] = ["2d", "3d"].map((space) => {
    const world = wake.createWorld(space), laser = world.spawn(scene.prefab(world, "laser"));
    world.step(0.5);
    return laser.find("beam", "beam").length();
  });
  near(solid, 6);
  assert(flat > 100);
});

// 20,000 trails on a bare canvas. Only each frame's new points go to the GPU, which makes the ribbons.

import { load } from "wakefx";
import { Renderer } from "wakefx/webgl";

const COUNT = 20_000, STYLES = 8;
const canvas = document.querySelector("canvas") as HTMLCanvasElement, caption = document.querySelector("p") as HTMLElement;
const wake = await load();
const world = wake.createWorld("3d");
const renderer = new Renderer(wake, canvas, { hdr: true, bloom: true, toneMap: true, background: [0.01, 0.01, 0.03] });

// From a warm core to blue arms.
const styles = Array.from({ length: STYLES }, (_, i) => world.createStyle({
  color: [1 - 0.11 * i, 0.62 - 0.02 * i, 0.3 + 0.1 * i], blend: "additive", width: 0.02, alphaHead: 0.1 + 0.04 * i,
}));
const radii = Float32Array.from({ length: COUNT }, (_, i) => 0.3 + 9 * (i / COUNT) ** 1.2);
const heights = radii.map((radius) => (Math.random() - 0.5) * 1.6 / (1 + radius / 2));
const phases = radii.map(() => 2 * Math.PI * Math.random());
const trails = Array.from(radii, (_, i) =>
  world.createTrail({ style: styles[Math.floor(STYLES * i / COUNT)], lifetime: 0.5, minInterval: 0.05, minDistance: 0 }));
const positions = new Float32Array(3 * COUNT);

// Each orbit is an ellipse, turned a little more than the one inside it. That makes spiral arms.
function moveStars(time: number): void {
  for (let i = 0; i < COUNT; i++) {
    const radius = radii[i] ?? 0, angle = (phases[i] ?? 0) + 1.6 * time / (1 + radius / 2), turn = 0.55 * radius;
    const x = radius * Math.cos(angle), z = 0.75 * radius * Math.sin(angle);
    positions[3 * i] = x * Math.cos(turn) + z * Math.sin(turn);
    positions[3 * i + 1] = heights[i] ?? 0;
    positions[3 * i + 2] = z * Math.cos(turn) - x * Math.sin(turn);
  }
}

const view = { eye: [0, 11, 15], target: [0, -1.6, 0], fov: 45 };
let before: number | undefined;

function frame(now: number): void {
  const dt = Math.min(now - (before ?? now), 100) / 1000;
  before = now;
  if (canvas.width !== innerWidth || canvas.height !== innerHeight) Object.assign(canvas, { width: innerWidth, height: innerHeight });
  moveStars(world.time + dt);
  world.moveMany(trails, positions);
  world.step(dt);
  renderer.draw(world, view);
  requestAnimationFrame(frame);
}

caption.textContent = `${COUNT.toLocaleString("en")} trails`;
requestAnimationFrame(frame);

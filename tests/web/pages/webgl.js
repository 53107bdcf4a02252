import { Renderer } from "wakefx/webgl";

import { canvas, play, publish, wake } from "./stage.js";
import text from "./materials.json?raw";

const { world, camera, settings } = play(text, 1);
const { background, sun, ambient, sunDirection } = settings;
const renderer = new Renderer(wake, canvas, { hdr: true, background, sun, ambient, sunDirection });
let scene;

publish({
  gl: renderer.gl,
  draw: () => (scene ? renderer.drawScene(scene.player) : renderer.draw(world, camera)),
  resize: (width, height) => void Object.assign(canvas, { width, height }),
  showScene(text, until) {
    scene?.world.dispose();
    scene = play(text, until);
  },
  coverWith(color) {
    world.createLine({ points: [-99, 0, 1, 99, 0, 1], width: 99, layer: 9, material: 7 });
    renderer.setFragment(7, "WakeColor wake_custom(WakeColor c, WakeVaryings v) { c.light *= wake_values[0].rgb; return c; }");
    renderer.setFragmentValues(7, color);
  },
  stats: () => renderer.stats(),
});

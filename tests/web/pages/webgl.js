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
  stats: () => renderer.stats(),
});

// What the engines' pages share. Each gives the tests the same `host`:
// draw(), resize(width, height), addWall() and its WebGL context.

import { load } from "wakefx";

export const canvas = document.querySelector("canvas");
export const hdr = new URLSearchParams(location.search).has("hdr");
export const wake = await load();

/** Plays a scene's text as `wakefx render` does. */
export function play(text, until) {
  const scene = wake.createScene().parse(text), world = wake.createWorld(scene.settings.space), player = scene.createPlayer(world);
  for (let frame = 1; frame / 60 < until; frame++) player.advance(frame / 60);
  player.advance(until);
  return { world, player, camera: player.camera(), settings: scene.settings };
}

const once = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve, 50), { once: true }));

export function publish(host) {
  window.host = {
    ...host,
    async capture() {
      await host.ready?.();
      host.draw();
      const error = host.gl.getError();
      if (error) throw new Error(`GL error ${error}`);
      return canvas.toDataURL().split(",")[1];
    },
    async loseContext() {
      const control = host.gl.getExtension("WEBGL_lose_context");
      control.loseContext();
      await once("webglcontextlost");
      host.draw();
      control.restoreContext();
      await once("webglcontextrestored");
    },
  };
}

// Small pictures of scenes, drawn one at a time as they are asked for.

import { Renderer } from "wakefx/webgl";

import { entitiesOf, type SceneJson } from "../document/json.js";
import { wake } from "../state.js";
import { zoom } from "../viewport/geometry.js";
import { Stage } from "../viewport/stage.js";

const made = new Map<string, string>();
let tools: { surface: OffscreenCanvas; renderer: Renderer; stage: Stage } | undefined, queue: Promise<unknown> = Promise.resolve();

/** A scene is shown at its end. A single prefab is shown in mid-motion, and zoomed in. */
function shotOf(json: SceneJson): { time: number; zoomFactor: number } {
  const [carrier, ...rest] = entitiesOf(json, null), prefab = json.prefabs?.[carrier?.prefab ?? ""];
  if (!prefab || rest.length) return { time: Math.min(json.duration ?? 2, 6), zoomFactor: 1 };
  if (prefab.duration) return { time: 0.75 * prefab.duration, zoomFactor: 0.6 };
  return { time: carrier?.["align"] ? 1.6 : carrier?.["motion"] ? 0.26 : 1, zoomFactor: 0.65 };
}

async function draw(text: string): Promise<string> {
  const surface = tools?.surface ?? new OffscreenCanvas(352, 198);
  const { renderer, stage } = (tools ??= { surface, renderer: new Renderer(wake, surface, { gpu: false }), stage: new Stage(wake) });
  const json = JSON.parse(text) as SceneJson;
  stage.load({ text, json, textures: new Map() });
  const { time, zoomFactor } = shotOf(json), player = stage.seek(time);
  renderer.drawScene(player, { camera: zoom(player.camera(surface.width, surface.height), zoomFactor, 0, 0) });
  const address = URL.createObjectURL(await surface.convertToBlob());
  made.set(text, address);
  return address;
}

/** Gives nothing if it is no longer wanted when its turn comes, or cannot be drawn. */
export function thumbnail(text: string, isWanted: () => boolean): Promise<string | undefined> {
  if (made.has(text)) return Promise.resolve(made.get(text));
  const turn = queue.then(() => made.get(text) ?? (isWanted() ? draw(text) : undefined)).catch(() => undefined);
  queue = turn;
  return turn;
}

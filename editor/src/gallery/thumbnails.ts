// Small pictures of scenes, drawn one at a time as they are asked for.

import { Renderer } from "wakefx/webgl";

import { entitiesOf, type SceneJson } from "../document/json.js";
import { wake } from "../state.js";
import { Stage } from "../viewport/stage.js";

const made = new Map<string, string>();
let tools: { surface: OffscreenCanvas; renderer: Renderer; stage: Stage } | undefined, queue: Promise<unknown> = Promise.resolve();

/** A scene's still is of its end. A lone prefab is caught in the middle of its move. */
function momentOf(json: SceneJson): number {
  const [carrier, ...rest] = entitiesOf(json, null), prefab = json.prefabs?.[carrier?.prefab ?? ""];
  if (!prefab || rest.length) return Math.min(json.duration ?? 2, 6);
  return prefab.duration ? 0.75 * prefab.duration : carrier?.["align"] ? 1.75 : carrier?.["motion"] ? 0.26 : 1;
}

async function draw(text: string): Promise<string> {
  const surface = tools?.surface ?? new OffscreenCanvas(352, 198);
  const { renderer, stage } = (tools ??= { surface, renderer: new Renderer(wake, surface, { gpu: false }), stage: new Stage(wake) });
  stage.load({ text, textures: new Map() });
  renderer.drawScene(stage.seek(momentOf(JSON.parse(text) as SceneJson)));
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

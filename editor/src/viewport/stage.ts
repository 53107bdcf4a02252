// Plays a scene, and seeks to any time. Seeking backward replays it from the start, so the picture
// depends only on the file and the time.

import type { Change, Player, Scene, Snapshot, Wake, World } from "wakefx";

import type { Version } from "../document/document.js";

/** The same step as `wakefx render`. */
export const FPS = 60;
const LONG_STEP = 15, MIN_EXACT_SECONDS = 0.25;

/** Changes that apply to the viewport only, and not to the document. */
interface Variation {
  changes?: readonly Change[];
  /** As --set. Those that match nothing are ignored. */
  overrides?: readonly string[];
}

export class Stage {
  player: Player | undefined;
  /** It reached its time in longer steps than a game would take. */
  isApproximate = false;
  readonly #wake: Wake;
  readonly #scene: Scene;
  // One world serves every replay, so that the renderer keeps its buffers and textures.
  #world: World | undefined;
  #empty: Snapshot | undefined;
  #millisecondsPerSecond = 1;
  #stepRate = 0;

  constructor(wake: Wake) {
    this.#wake = wake;
    this.#scene = wake.createScene();
  }

  load({ text, json, textures }: Version, { changes = [], overrides = [] }: Variation = {}): void {
    const scene = this.#scene.parse(text);
    if (changes.length) scene.edit(changes);
    for (const assignment of overrides) {
      try {
        scene.override(assignment);
      } catch (error) {
        if ((error as { code?: string }).code !== "name") throw error;
      }
    }
    const pictures = [...textures.values()].map(({ picture }) => picture);
    const holdsOldPictures = [...scene.textures.values()].some((old) => !pictures.some((picture) => picture === old));
    scene.textures.clear();
    for (const [path, { picture }] of textures) scene.textures.set(path, picture);
    this.#stop();
    this.#stepRate = json.stepRate ?? 0;
    this.isApproximate = false;
    if (this.#world?.space === scene.settings.space && !holdsOldPictures) return;
    this.#world?.dispose();
    this.#world = this.#wake.createWorld(scene.settings.space);
    this.#empty = this.#world.snapshot();
  }

  #stop(): void {
    this.player?.dispose();
    this.player = undefined;
  }

  #restart(world: World, isApproximate: boolean): Player {
    this.#stop();
    world.restore(this.#empty as Snapshot);
    if (isApproximate !== this.isApproximate && this.#stepRate) this.#scene.override(`stepRate=${isApproximate ? 0 : this.#stepRate}`);
    this.isApproximate = isApproximate;
    return (this.player = this.#scene.createPlayer(world));
  }

  /** If getting there would take more than `milliseconds`, the early part is played in long steps. */
  seek(time: number, milliseconds = Infinity): Player {
    if (!this.#world) throw new Error("nothing is loaded");
    const affordable = Math.max(milliseconds / this.#millisecondsPerSecond, MIN_EXACT_SECONDS);
    let { player } = this;
    if (!player || time < player.time || time - player.time > affordable || (this.isApproximate && affordable === Infinity)) {
      player = this.#restart(this.#world, time > affordable);
    }
    const seconds = time - player.time, start = performance.now();
    for (let frame = Math.floor(player.time * FPS + 1e-6); ;) {
      frame += time - (frame + LONG_STEP) / FPS > affordable && this.isApproximate ? LONG_STEP : 1;
      if (frame > time * FPS - 1e-6) break;
      player.advance(frame / FPS);
    }
    if (seconds > 0) player.advance(time);
    if (!this.isApproximate && seconds > MIN_EXACT_SECONDS) this.#millisecondsPerSecond = (performance.now() - start) / seconds;
    return player;
  }

  dispose(): void {
    this.#world?.dispose();
    this.#scene.dispose();
  }
}

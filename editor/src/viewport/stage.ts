// A scene at play, which can be put at any time. Going back plays it again from the start, so what
// it shows is what the file gives.

import type { Change, Player, Scene, Snapshot, Wake, World } from "wakefx";

import type { Version } from "../document/document.js";

/** As `wakefx render` steps. */
export const FPS = 60;
const LONG_STEP = 15, SHORTEST_RUN_UP = 0.25;

/** How a copy of the document differs from it, for looking only. */
export interface Variation {
  changes?: readonly Change[];
  /** As --set. Those that match nothing are passed over. */
  overrides?: readonly string[];
}

export class Stage {
  player: Player | undefined;
  /** It reached its time in longer steps than a game would take. */
  isRough = false;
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
    this.isRough = false;
    if (this.#world?.space === scene.settings.space && !holdsOldPictures) return;
    this.#world?.dispose();
    this.#world = this.#wake.createWorld(scene.settings.space);
    this.#empty = this.#world.snapshot();
  }

  #stop(): void {
    this.player?.dispose();
    this.player = undefined;
  }

  #restart(world: World, isRough: boolean): Player {
    this.#stop();
    world.restore(this.#empty as Snapshot);
    if (isRough !== this.isRough && this.#stepRate) this.#scene.override(`stepRate=${isRough ? 0 : this.#stepRate}`);
    this.isRough = isRough;
    return (this.player = this.#scene.play(world));
  }

  /** If getting there would take more than `milliseconds`, only the last of the way is played frame by frame. */
  seek(time: number, milliseconds = Infinity): Player {
    if (!this.#world) throw new Error("nothing is loaded");
    const affordable = Math.max(milliseconds / this.#millisecondsPerSecond, SHORTEST_RUN_UP);
    let { player } = this;
    if (!player || time < player.time || time - player.time > affordable || (this.isRough && affordable === Infinity)) {
      player = this.#restart(this.#world, time > affordable);
    }
    const seconds = time - player.time, start = performance.now();
    for (let frame = Math.floor(player.time * FPS + 1e-6); ;) {
      frame += time - (frame + LONG_STEP) / FPS > affordable && this.isRough ? LONG_STEP : 1;
      if (frame > time * FPS - 1e-6) break;
      player.advance(frame / FPS);
    }
    if (seconds > 0) player.advance(time);
    if (!this.isRough && seconds > SHORTEST_RUN_UP) this.#millisecondsPerSecond = (performance.now() - start) / seconds;
    return player;
  }

  dispose(): void {
    this.#world?.dispose();
    this.#scene.dispose();
  }
}

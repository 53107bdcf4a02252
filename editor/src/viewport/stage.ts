// A scene at play, which can be put at any time. Going back plays it again from the start, so what
// it shows is what the file gives.

import type { Change, Player, Scene, Snapshot, Wake, World } from "wakefx";

import type { Version } from "../document/document.js";

/** As `wakefx render` steps. */
export const FPS = 60;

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
  #millisecondsPerSecond = 0;

  constructor(wake: Wake) {
    this.#wake = wake;
    this.#scene = wake.createScene();
  }

  load({ text, textures }: Pick<Version, "text" | "textures">, { changes = [], overrides = [] }: Variation = {}): void {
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
    if (this.#world?.space === scene.settings.space && !holdsOldPictures) return;
    this.#world?.dispose();
    this.#world = this.#wake.createWorld(scene.settings.space);
    this.#empty = this.#world.snapshot();
  }

  #stop(): void {
    this.player?.dispose();
    this.player = undefined;
  }

  /** If getting there would take more than `milliseconds`, it takes fewer steps. */
  seek(time: number, milliseconds = Infinity): Player {
    if (!this.#world || !this.#empty) throw new Error("nothing is loaded");
    if (!this.player || time < this.player.time || (this.isRough && milliseconds === Infinity)) {
      this.#stop();
      this.#world.restore(this.#empty);
      this.player = this.#scene.play(this.#world);
      this.isRough = false;
    }
    const { player } = this, seconds = time - player.time, start = performance.now();
    const stride = Math.min(Math.ceil(seconds * this.#millisecondsPerSecond / milliseconds) || 1, FPS / 4);
    for (let frame = Math.floor(player.time * FPS + 1e-6) + stride; frame < time * FPS - 1e-6; frame += stride) player.advance(frame / FPS);
    if (seconds > 0) player.advance(time);
    if (stride === 1 && seconds > 0.25) this.#millisecondsPerSecond = (performance.now() - start) / seconds;
    this.isRough ||= stride > 1;
    return player;
  }

  dispose(): void {
    this.#world?.dispose();
    this.#scene.dispose();
  }
}

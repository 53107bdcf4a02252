// A scene and its pictures, with the history of their changes.

import type { Change, Picture, Scene, Wake } from "wakefx";

import type { SceneJson } from "./json.js";

export interface TextureFile {
  readonly file: Blob;
  readonly picture: Picture;
}

/** By the path that the scene gives. */
export type Textures = ReadonlyMap<string, TextureFile>;

interface Step {
  readonly text: string;
  readonly textures: Textures;
}

export interface Version extends Step {
  readonly json: SceneJson;
}

/** The oldest steps go when the history holds more characters than this. */
const MAX_HISTORY = 100_000_000;

/** A change that the library refuses throws, and leaves everything as it was. */
export class SceneDocument {
  /** Always holds `now`. */
  readonly scene: Scene;
  now: Version;
  readonly #past: Step[] = [];
  readonly #future: Step[] = [];
  #gesture: string | undefined;

  constructor(wake: Wake, text: string | Uint8Array, textures: Textures = new Map()) {
    this.scene = wake.createScene();
    try {
      this.now = versionOf({ text: this.scene.parse(text).text(), textures });
    } catch (error) {
      this.scene.dispose();
      throw error;
    }
  }

  /** Consecutive changes with the same gesture name are one undo step, until `endGesture`. */
  edit(changes: readonly Change[], gesture?: string, textures = this.now.textures): void {
    this.#record({ text: this.scene.edit(changes).text(), textures }, gesture);
  }

  replaceText(text: string, gesture?: string): void {
    this.#record({ text: this.scene.parse(text).text(), textures: this.now.textures }, gesture);
  }

  endGesture(): void {
    this.#gesture = undefined;
  }

  #record(step: Step, gesture: string | undefined): void {
    const { text, textures } = this.now;
    if (step.text === text && step.textures === textures) return;
    if (gesture === undefined || gesture !== this.#gesture) this.#past.push({ text, textures });
    if (this.#past.length * text.length > MAX_HISTORY) this.#past.shift();
    this.#future.length = 0;
    this.#gesture = gesture;
    this.now = versionOf(step);
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Step[], to: Step[]): void {
    const step = from.at(-1);
    if (!step) return;
    this.scene.parse(step.text);
    from.pop();
    to.push({ text: this.now.text, textures: this.now.textures });
    this.now = versionOf(step);
    this.endGesture();
  }

  dispose(): void {
    this.scene.dispose();
  }
}

function versionOf(step: Step): Version {
  const json = JSON.parse(step.text) as SceneJson;
  // The file may say "3D", but the editor compares with lower case.
  if (json.space) json.space = json.space.toLowerCase() === "3d" ? "3d" : "2d";
  return { ...step, json };
}

// Scene files: their prefabs, presets and textures.

import { checkInteger, checkNumber, checkWord, disposed, failure, WakeError, wrongType, type Path } from "./error.js";
import type { Kind } from "./fields.js";
import * as abi from "./generated/abi.js";
import type { Things } from "./kinds.js";
import { Player } from "./player.js";
import { blank, read, readAll, write } from "./records.js";
import type { Runtime } from "./runtime.js";
import { checkTexture } from "./textures.js";
import { Thing, type Prefab } from "./thing.js";
import { isPicture, type Picture, type Texture } from "./values.js";
import { World } from "./world.js";

/** As wake_scene_edit. */
export type Change =
  | { set: Path; to: unknown }
  | { insert: Path; value: unknown }
  | { remove: Path }
  | { move: Path; to: number }
  | { rename: Path; to: string };

/** JSON would write it as null, which means "automatic". */
function refuseNaN(key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw wrongType(key, "a finite number", value);
  return value;
}

const encoder = new TextEncoder();

async function download(url: string): Promise<Response> {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new WakeError(`${url}: cannot open it: HTTP ${response.status}`, "file");
  return response;
}

/** Decodes a PNG, in a browser. */
export async function decodePicture(file: Blob): Promise<Picture> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  if (!context) throw new WakeError("the picture is too large for this browser", "limit");
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

/** A checked scene file. An empty one has the built-in prefabs. */
export class Scene {
  /** What the file's paths stand for. `load` fills it, and a path that it lacks is left out. */
  readonly textures = new Map<string, Texture>();
  /** @internal */
  readonly runtime: Runtime;
  /** @internal 0 once it is disposed. */
  pointer: number;

  /** @internal */
  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.pointer = runtime.begin().wake_scene_create();
    if (!this.pointer) throw new WakeError("out of memory", "memory");
  }

  /** @internal */
  enter(): abi.Exports {
    if (!this.pointer) throw disposed("scene");
    return this.runtime.begin();
  }

  /** @internal */
  check(status: number): void {
    if (!status) return;
    const { runtime } = this, pointer = blank(runtime, abi.sceneErrorLocation);
    runtime.c.wake_scene_get_error_location(this.pointer, pointer);
    const { path, ...position } = read(runtime, abi.sceneErrorLocation, pointer);
    const error = failure(runtime.text(runtime.c.wake_scene_error(this.pointer)), status);
    throw Object.assign(error, { location: { ...position, path: JSON.parse(path) as Path } });
  }

  #checkMade(made: number | bigint): void {
    this.check(made ? 0 : this.runtime.c.wake_scene_error_status(this.pointer));
  }

  /** Reads a file's text or bytes. `path` is what messages call it. On an error the scene keeps what it held. */
  parse(text: string | Uint8Array, path?: string): this {
    const c = this.enter(), { runtime } = this, bytes = typeof text === "string" ? encoder.encode(text) : text;
    if (!(bytes instanceof Uint8Array)) throw wrongType("text", "the text of a scene file", text);
    const name = path === undefined ? 0 : runtime.putText(path, "path");
    this.check(c.wake_scene_parse(this.pointer, runtime.putBytes(bytes), bytes.length, name));
    return this;
  }

  /** Fetches a file and its textures. On an error the scene keeps what it held. */
  async load(url: string | URL): Promise<this> {
    const path = String(url), bytes = new Uint8Array(await (await download(path)).arrayBuffer());
    const trial = new Scene(this.runtime);
    try {
      const pictures = await Promise.all(trial.parse(bytes, path).texturePaths().map(async (file) =>
        [file, await decodePicture(await (await download(file)).blob())] as const));
      this.parse(bytes, path);
      for (const [file, picture] of pictures) this.textures.set(file, picture);
      return this;
    } finally {
      trial.dispose();
    }
  }

  /** The text of its file, edits included. */
  text(): string {
    const text = this.enter().wake_scene_text(this.pointer);
    this.#checkMade(text);
    return this.runtime.text(text);
  }

  /** Makes all of the changes, or none. What refers to a renamed or removed thing follows it. */
  edit(changes: readonly Change[]): this {
    const c = this.enter();
    this.check(c.wake_scene_edit(this.pointer, this.runtime.putText(JSON.stringify(changes, refuseNaN), "changes")));
    return this;
  }

  /** Creates a component in `world`, with its fields as they are at `time`. `prefab` is null for the scene's own entities. */
  createComponent<K extends Kind>(world: World, prefab: string | null, entity: number, kind: K, time = 0): Things[K] {
    const handle = this.#inWorld(world, (c) => c.wake_scene_create_component(
      this.pointer, world.pointer, prefab === null ? 0 : this.runtime.putText(prefab, "prefab"),
      checkInteger(entity, "entity"), checkWord(kind, abi.kindWords, "kind"), checkNumber(time, "time")));
    this.#checkMade(handle);
    return world.adopt(handle) as Things[K];
  }

  /** Edits it by "FIELD=VALUE", as the command's --set. */
  override(assignment: string): this {
    const c = this.enter();
    this.check(c.wake_scene_override(this.pointer, this.runtime.putText(assignment, "assignment")));
    return this;
  }

  /** What it asks of whoever draws it. */
  get settings(): abi.SceneSettings {
    const c = this.enter(), settings = blank(this.runtime, abi.sceneSettings);
    c.wake_scene_get_settings(this.pointer, settings);
    return read(this.runtime, abi.sceneSettings, settings);
  }

  /** The file's own prefabs, and then the built-in ones. */
  prefabs(): abi.PrefabEntry[] {
    const c = this.enter();
    return readAll(this.runtime, abi.prefabEntry, (i, entry) => c.wake_scene_prefab_at(this.pointer, i, entry));
  }

  /** The file's own presets. */
  presets(): abi.Preset[] {
    const c = this.enter();
    return readAll(this.runtime, abi.preset, (i, preset) => c.wake_scene_preset_at(this.pointer, i, preset));
  }

  /** The textures that it names, each joined to the scene's own path. */
  texturePaths(): string[] {
    const paths = new Set<string>();
    this.check(this.#withLoader(({ path }) => void paths.add(path), (c, loader) =>
      c.wake_scene_request_textures(this.pointer, loader)));
    return [...paths];
  }

  #withLoader<T>(
    answer: (request: abi.TextureRequest) => Partial<abi.TextureRequest> | undefined,
    call: (c: abi.Exports, loader: number) => T,
  ): T {
    const c = this.enter(), { runtime } = this, user = runtime.newHandle(), layout = abi.textureRequest;
    const loader = write(runtime, abi.loader, blank(runtime, abi.loader), { loadTexture: c.wake_js_texture_loader(), user });
    runtime.callbacks.set(user, {
      loadTexture: (request) => write(runtime, layout, request, answer(read(runtime, layout, request)) ?? {}) > 0,
    });
    try {
      return call(c, loader);
    } finally {
      runtime.callbacks.delete(user);
    }
  }

  #inWorld<T>(world: World, call: (c: abi.Exports, loader: number) => T): T {
    if (!(world instanceof World) || world.runtime !== this.runtime) throw wrongType("world", "a world", world);
    world.enter();
    this.textures.forEach(checkTexture); // nothing may throw through the core
    return this.#withLoader(({ path, isNoise }) => {
      const texture = this.textures.get(path);
      return texture && { texture: world.textures.handleOf(texture, isNoise), width: isPicture(texture) ? texture.width : 0 };
    }, call);
  }

  /** The file's prefab of this name, or else the built-in one, for `world.spawn`. */
  prefab(world: World, name: string): Prefab {
    const handle = this.#inWorld(world, (c, loader) =>
      c.wake_scene_prefab(this.pointer, world.pointer, this.runtime.putText(name, "name"), loader));
    this.#checkMade(handle);
    return world.adopt(handle) as Prefab;
  }

  /** After loading again, brings the world's prefabs and their live instances up to date. */
  reload(world: World): void {
    this.check(this.#inWorld(world, (c, loader) => c.wake_scene_reload(this.pointer, world.pointer, loader)));
    world.check(0);
  }

  /** Applies one of the file's presets, or else a built-in one, to an effect or a style. */
  applyPreset(target: Thing, name: string): void {
    if (!(target instanceof Thing)) throw wrongType("target", "an effect or a style", target);
    this.check(this.#inWorld(target.world, (c, loader) => c.wake_scene_preset_apply(
      this.pointer, target.world.pointer, target.handle, this.runtime.putText(name, "name"), loader)));
    target.world.check(0);
  }

  /** Creates the scene's entities in a world of its space. From then on the player steps that world. */
  createPlayer(world: World): Player {
    const pointer = this.#inWorld(world, (c, loader) => c.wake_player_create(this.pointer, world.pointer, loader));
    this.#checkMade(pointer);
    return new Player(world, pointer, this.settings);
  }

  dispose(): void {
    this.runtime.c.wake_scene_destroy(this.pointer);
    this.pointer = 0;
  }
}

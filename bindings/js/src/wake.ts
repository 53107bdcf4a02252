import { checkWord, WakeError } from "./error.js";
import { fieldTable, type Field, type Kind } from "./fields.js";
import * as abi from "./generated/abi.js";
import { defineFields } from "./kinds.js";
import { read, readAll } from "./records.js";
import { Runtime } from "./runtime.js";
import { Scene } from "./scene.js";
import { builtinTexture, noiseFrom } from "./textures.js";
import { type Picture } from "./values.js";
import { putView, type View } from "./view.js";
import { World, type Space, type WorldOptions } from "./world.js";

/** The library, with a memory of its own. */
export class Wake {
  /** @internal */
  readonly runtime: Runtime;
  readonly version: string;

  /** @internal */
  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.version = runtime.text(runtime.c.wake_version());
    defineFields(runtime);
  }

  /** The space picks defaults: pixels with y down, or metres with y up. */
  createWorld(space: Space, options: WorldOptions = {}): World {
    return new World(this.runtime, space, options);
  }

  /** An empty scene, which has the built-in prefabs. Call `parse` or `load` on it for a file's. */
  createScene(): Scene {
    return new Scene(this.runtime);
  }

  /** An effect's own fields, and then its style's. */
  fields(kind: Kind): Field[] {
    checkWord(kind, abi.kindWords, "kind");
    this.runtime.begin();
    return structuredClone([...fieldTable(this.runtime, kind).values()]);
  }

  presets(): abi.Preset[] {
    const c = this.runtime.begin();
    return readAll(this.runtime, abi.preset, (index, preset) => c.wake_preset_at(index, preset));
  }

  /** A built-in texture, in sRGB. */
  texture(name: Exclude<abi.Draw["builtinTexture"], "none">): Picture {
    return builtinTexture(this.runtime, checkWord(name, abi.builtinWords.slice(1), "name") + 1);
  }

  /** A built-in noise, or one made from a grey picture that tiles, as the shader reads it. */
  noise(source: Exclude<abi.Draw["builtinNoise"], "none"> | Picture): Picture {
    if (typeof source !== "object") checkWord(source, abi.noiseWords.slice(1), "noise");
    return noiseFrom(this.runtime, source);
  }

  /** A view's projection times its view matrix, column by column. */
  matrix(view: View): number[] {
    this.runtime.begin();
    return read(this.runtime, abi.view, putView(this.runtime, view)).matrix;
  }

  /** The size of its WebAssembly memory, which grows and never shrinks. */
  get memoryBytes(): number {
    return this.runtime.bytes.length;
  }
}

export interface LoadOptions {
  /** Where wakefx.wasm is, or its bytes, if it is not beside the package's scripts. */
  wasm?: string | URL | BufferSource;
}

interface NodeProcess {
  getBuiltinModule(name: "node:fs"): { readFileSync(url: URL): BufferSource };
}

async function bytesOf(source: string | URL | BufferSource): Promise<BufferSource> {
  if (typeof source !== "string" && !(source instanceof URL)) return source;
  // Node cannot fetch a file, and an import of node:fs would trouble bundlers.
  const { process } = globalThis as { process?: NodeProcess };
  if (process && String(source).startsWith("file:")) return process.getBuiltinModule("node:fs").readFileSync(new URL(source));
  const response = await fetch(source);
  if (!response.ok) throw new WakeError(`cannot load ${String(source)}: HTTP ${response.status}`, "file");
  return response.arrayBuffer();
}

export async function load(options: LoadOptions = {}): Promise<Wake> {
  const bytes = await bytesOf(options.wasm ?? new URL("./wakefx.wasm", import.meta.url));
  return new Wake(await Runtime.create(await WebAssembly.compile(bytes)));
}

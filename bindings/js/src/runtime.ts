// One instance of wakefx.wasm: its memory, room for arguments, and its calls back into JavaScript.

import { WakeError, wrongType } from "./error.js";
import type { Exports } from "./generated/abi.js";

const SCRATCH_BYTES = 1 << 16;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A function that wakefx_gl calls. Every argument is a number. */
export type GlFunction = (...values: never[]) => unknown;

/** What the core's calls back into JavaScript reach, by their `user` pointer. */
export interface Callbacks {
  castRay?(ray: number, hit: number): boolean;
  loadTexture?(request: number): boolean;
}

export class Runtime {
  c!: Exports;
  /** The functions of the renderer that is drawing. */
  gl: Record<string, GlFunction> = {};
  readonly callbacks = new Map<number, Callbacks>();

  #view = new DataView(new ArrayBuffer(0));
  #bytes = new Uint8Array(0);
  #floats = new Float32Array(0);
  #words = new Uint32Array(0);
  // Arguments are stacked from `base`, and those too large for that are on the heap.
  #base = 0;
  #top = 0;
  #end = 0;
  #large: number[] = [];
  #handles = 0;

  static async create(module: WebAssembly.Module): Promise<Runtime> {
    const runtime = new Runtime();
    const { exports } = await WebAssembly.instantiate(module, runtime.#imports(module));
    runtime.c = exports as unknown as Exports;
    runtime.c._initialize();
    runtime.#base = runtime.#top = runtime.allocate(SCRATCH_BYTES);
    runtime.#end = runtime.#base + SCRATCH_BYTES;
    return runtime;
  }

  #imports(module: WebAssembly.Module): WebAssembly.Imports {
    const env: WebAssembly.ModuleImports = {}, system: WebAssembly.ModuleImports = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      // libc links a clock and stderr, for jansson's hash seed and for failed assertions.
      if (from !== "env") system[name] = () => 0;
      else env[name] = (...values: never[]) => this.gl[name]?.(...values);
    }
    const host = {
      castRay: (user: number, ray: number, hit: number) =>
        this.#nested(() => this.callbacks.get(user)?.castRay?.(ray, hit)),
      loadTexture: (user: number, request: number) =>
        this.#nested(() => this.callbacks.get(user)?.loadTexture?.(request)),
    };
    return { env, host, wasi_snapshot_preview1: system };
  }

  // A callback may use other worlds, and must leave its caller's arguments alone.
  #nested(call: () => boolean | undefined): boolean | undefined {
    const base = this.#base, top = this.#top, large = this.#large;
    this.#base = top;
    this.#large = [];
    try {
      return call();
    } finally {
      this.begin();
      this.#base = base;
      this.#large = large;
    }
  }

  // Growing the memory empties every view of it.
  #refresh(): void {
    if (this.#bytes.length) return;
    const { buffer } = this.c.memory;
    this.#view = new DataView(buffer);
    this.#bytes = new Uint8Array(buffer);
    this.#floats = new Float32Array(buffer);
    this.#words = new Uint32Array(buffer);
  }

  get view(): DataView {
    this.#refresh();
    return this.#view;
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    this.#refresh();
    return this.#bytes;
  }

  get floats(): Float32Array<ArrayBuffer> {
    this.#refresh();
    return this.#floats;
  }

  get words(): Uint32Array<ArrayBuffer> {
    this.#refresh();
    return this.#words;
  }

  allocate(bytes: number): number {
    const pointer = bytes < 2 ** 31 ? this.c.malloc(Math.max(bytes, 1)) : 0;
    if (!pointer) throw new WakeError("out of memory", "memory");
    return pointer;
  }

  /** Starts a call, and ends the life of the last one's arguments. */
  begin(): Exports {
    this.#top = this.#base;
    while (this.#large.length) this.c.free(this.#large.pop() ?? 0);
    return this.c;
  }

  /** Memory that lasts until the next `begin`. */
  scratch(bytes: number): number {
    const pointer = this.#top;
    if (bytes <= this.#end - pointer) {
      this.#top += (bytes + 7) & ~7;
      return pointer;
    }
    const large = this.allocate(bytes);
    this.#large.push(large);
    return large;
  }

  /** Copies text into scratch memory. */
  putText(text: unknown, what: string): number {
    if (typeof text !== "string" || text.includes("\0")) throw wrongType(what, "text", text);
    return this.putBytes(encoder.encode(`${text}\0`));
  }

  putBytes(bytes: Uint8Array | Uint8ClampedArray): number {
    const pointer = this.scratch(bytes.length);
    this.bytes.set(bytes, pointer);
    return pointer;
  }

  text(pointer: number): string {
    const { bytes } = this;
    return pointer ? decoder.decode(bytes.subarray(pointer, bytes.indexOf(0, pointer))) : "";
  }

  /** A number that nothing else here has: for a callback's `user`, a texture or a GL object. */
  newHandle(): number {
    return ++this.#handles;
  }
}

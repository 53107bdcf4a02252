// wakefx/webgl: wakefx_gl on a canvas, with HDR, bloom and trails on the GPU.

import { checkInteger, checkNumber, disposed, failure, WakeError, wrongType } from "../error.js";
import * as abi from "../generated/abi.js";
import type { Mesh } from "../mesh.js";
import type { Player } from "../player.js";
import { blank, read, write, type Options } from "../records.js";
import type { Runtime } from "../runtime.js";
import { isList, isPicture, putPoint, type Picture } from "../values.js";
import { putView, type Lens, type View } from "../view.js";
import type { Wake } from "../wake.js";
import type { World } from "../world.js";
import { GlFunctions } from "./functions.js";

export type RendererOptions = Options<Omit<abi.GlOptions, "depthTexture" | "linearTextures" | "output">> & {
  /** Expand trails, blades and particles in the vertex shader. On unless it is set to false. */
  gpu?: boolean;
  /** sRGB. With null, a frame is drawn over what the canvas holds. Black unless it is given. */
  background?: ArrayLike<number> | null;
};

export interface SceneOptions extends Pick<View, "lodPixels" | "vertexBudget"> {
  /** In place of the scene's own. */
  camera?: Lens;
  /** Over the scene's own. */
  settings?: Options<abi.SceneSettings>;
  /** In place of the sky. */
  backdrop?: Picture | null;
}

export interface FrameStats extends abi.GlStats {
  vertexCount: number;
  /** Of the effects alone. `drawCalls` also counts bloom and the other passes. */
  drawCount: number;
}

const ATTRIBUTES = { antialias: false, alpha: false, depth: true, powerPreference: "high-performance" } as const;

/** While its context is lost it draws nothing. Afterward it makes again all that it had. */
export class Renderer {
  readonly gl: WebGL2RenderingContext;
  readonly #runtime: Runtime;
  readonly #meshes = new Map<World, Mesh>();
  readonly #fragments = new Map<number, { code: string; values: Float32Array }>();
  readonly #events = new AbortController();
  #options: RendererOptions = { gpu: true, background: [0, 0, 0] };
  #functions!: GlFunctions;
  #painter = 0;
  #pointer = 0;
  #locked = 0;
  #drawn: Mesh | undefined;
  /** For each texture that is made, the world that named it. */
  #textures = new Map<number, World>();

  constructor(wake: Wake, canvas: HTMLCanvasElement | OffscreenCanvas, options: RendererOptions = {}) {
    const gl = canvas.getContext("webgl2", ATTRIBUTES) as WebGL2RenderingContext | null;
    if (!gl) throw new WakeError("this browser or canvas has no WebGL 2", "graphics");
    this.gl = gl;
    this.#runtime = wake.runtime;
    this.#start();
    this.set(options);
    const { signal } = this.#events;
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or it is never restored
      this.#stop();
    }, { signal });
    canvas.addEventListener("webglcontextrestored", () => this.#start(), { signal });
  }

  #start(): void {
    const runtime = this.#runtime;
    this.gl.getExtension("EXT_color_buffer_float");
    this.gl.getExtension("EXT_color_buffer_half_float");
    this.#functions = new GlFunctions(runtime, this.gl);
    const c = this.#enter();
    this.#painter = c.wake_js_painter_create();
    if (!this.#painter) throw new WakeError(runtime.text(c.wake_js_painter_error()), "graphics");
    this.#pointer = c.wake_js_painter_gl(this.#painter);
    for (const [tag, { code, values }] of this.#fragments) {
      this.setFragment(tag, code);
      this.setFragmentValues(tag, values);
    }
  }

  #stop(): void {
    this.#enter().wake_js_painter_destroy(this.#painter);
    this.#painter = this.#pointer = this.#locked = 0;
    this.#textures.clear();
  }

  #enter(): abi.Exports {
    if (this.#events.signal.aborted) throw disposed("renderer");
    this.#runtime.gl = this.#functions.table;
    return this.#runtime.begin();
  }

  #check(status: number): void {
    const runtime = this.#runtime;
    if (status && !this.lost) throw failure(runtime.text(runtime.c.wake_gl_error(this.#pointer)), status);
  }

  get lost(): boolean {
    return !this.#painter || this.gl.isContextLost();
  }

  /** Changes the options that are given. */
  set(options: RendererOptions): void {
    const all = { ...this.#options, ...options };
    this.#enter();
    if (all.background) putPoint(this.#runtime, all.background, "background");
    if (!this.lost) this.#apply(all);
    this.#options = all;
  }

  #apply(options: RendererOptions): void {
    const runtime = this.#runtime, { c } = runtime, pointer = blank(runtime, abi.glOptions);
    const { gpu: _gpu, background: _background, ...rest } = options;
    c.wake_gl_options_init(pointer, abi.glOptions.bytes);
    this.#check(c.wake_gl_set_options(this.#pointer, write(runtime, abi.glOptions, pointer, rest)));
  }

  /** Runs GLSL on the styles whose `material` is this tag, as wake_gl_set_fragment. Null removes it. */
  setFragment(tag: number, code: string | null): void {
    const c = this.#enter(), text = code === null ? 0 : this.#runtime.putText(code, "code");
    if (!this.lost) this.#check(c.wake_gl_set_fragment(this.#pointer, BigInt(checkInteger(tag, "tag")), text));
    if (code === null) this.#fragments.delete(tag);
    else this.#fragments.set(tag, { code, values: this.#fragments.get(tag)?.values ?? new Float32Array(16) });
  }

  /** Sets the 16 numbers that a tag's code reads as `vec4 wake_values[4]`. Those left out are 0. */
  setFragmentValues(tag: number, values: ArrayLike<number>): void {
    const c = this.#enter(), runtime = this.#runtime, fragment = this.#fragments.get(tag);
    if (!fragment) throw new WakeError(`the tag ${tag} has no fragment code`, "value");
    if (!isList(values) || values.length > 16) throw wrongType("values", "up to 16 numbers", values);
    const pointer = runtime.scratch(64);
    for (let i = 0; i < 16; i++) runtime.floats[(pointer >> 2) + i] = checkNumber(values[i] ?? 0, "values");
    if (!this.lost) this.#check(c.wake_gl_set_fragment_values(this.#pointer, BigInt(tag), pointer));
    for (let i = 0; i < 16; i++) fragment.values[i] = values[i] ?? 0;
  }

  #meshFor(world: World): Mesh {
    let mesh = this.#meshes.get(world);
    const gpu = this.#options.gpu !== false;
    if (mesh?.pointer && mesh.layout.gpuExtended === gpu) return mesh;
    mesh?.dispose();
    this.#meshes.set(world, mesh = world.createMesh({ shading: true, gpuExtended: gpu }));
    this.#forgetDisposedWorlds();
    return mesh;
  }

  #forgetDisposedWorlds(): void {
    const c = this.#enter();
    for (const world of this.#meshes.keys()) if (world.disposed) this.#meshes.delete(world);
    for (const [handle, world] of this.#textures) {
      if (!world.disposed) continue;
      c.wake_gl_texture_destroy(this.#pointer, BigInt(handle));
      this.#textures.delete(handle);
    }
  }

  #makeTextures(world: World): void {
    world.textures.forEach((texture, handle, isNoise) => {
      if (this.#textures.has(handle)) return;
      if (!isPicture(texture)) throw wrongType("texture", "a picture such as an ImageData", texture);
      const c = this.#enter(), create = isNoise ? c.wake_gl_noise_create : c.wake_gl_texture_create;
      this.#functions.nextTexture = handle;
      const made = create(this.#pointer, texture.width, texture.height, this.#runtime.putBytes(texture.data));
      this.#functions.nextTexture = 0;
      this.#check(made ? 0 : abi.statusWords.indexOf("errorGraphics"));
      this.#textures.set(handle, world);
    });
  }

  // Asking WebGL for its state waits for the GPU, and nothing else draws on this canvas between frames.
  #lockTarget(width: number, height: number): abi.Exports {
    const c = this.#enter(), size = width * 65536 + height;
    this.gl.viewport(0, 0, width, height);
    if (this.#locked !== size) this.#check(c.wake_gl_lock_target(this.#pointer));
    this.#locked = size;
    return c;
  }

  /** Draws a frame over the whole canvas. The view's size is the canvas's unless it is given. */
  draw(world: World, view: Partial<View> = {}): void {
    this.#enter();
    if (this.lost) return;
    const { gl } = this, runtime = this.#runtime, { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const mesh = this.#meshFor(world), whole = { width, height, ...view };
    mesh.build(whole);
    this.#drawn = mesh;
    this.#makeTextures(world);
    const c = this.#lockTarget(width, height), { background } = this.#options;
    this.#apply(this.#options);
    this.#check(c.wake_gl_begin(this.#pointer, background ? putPoint(runtime, background, "background") : 0));
    try {
      this.#check(c.wake_gl_draw(this.#pointer, mesh.pointer, putView(runtime, whole) + abi.view.slots.matrix.offset));
    } finally {
      c.wake_gl_end(this.#pointer);
    }
  }

  /** Draws a scene as `wakefx render` does: with its own camera, sky, props, bloom and tone mapping. */
  drawScene(player: Player, { camera, settings, backdrop, lodPixels, vertexBudget }: SceneOptions = {}): void {
    this.#enter();
    if (this.lost) return;
    const { world } = player, runtime = this.#runtime, { drawingBufferWidth: width, drawingBufferHeight: height } = this.gl;
    const mesh = this.#meshFor(world), behind = backdrop ? world.textures.handleOf(backdrop, false) : 0;
    const { near, far, ...lens } = { ...player.camera(width, height), ...camera };
    this.#makeTextures(world);
    const c = this.#lockTarget(width, height);
    const drawn = c.wake_js_paint(this.#painter, write(runtime, abi.subject, blank(runtime, abi.subject), {
      name: "the scene", world: world.pointer, mesh: mesh.pointer, player: player.pointer,
      settings: write(runtime, abi.sceneSettings, blank(runtime, abi.sceneSettings), { ...player.settings, ...settings }),
      camera: write(runtime, abi.camera, blank(runtime, abi.camera),
        { ...lens, fov: lens.span ? 0 : lens.fov, zNear: near, zFar: far } as Options<abi.Camera>),
      width, height, lodPixels, vertexBudget, backdrop: behind, wireframe: this.#options.wireframe,
    }));
    mesh.finish(0);
    this.#drawn = mesh;
    if (!drawn && !this.lost) throw new WakeError(runtime.text(c.wake_js_painter_error()), "graphics");
  }

  /** The work of the last frame. Vertices that the GPU made are not counted. */
  stats(): FrameStats {
    const c = this.#enter(), stats = blank(this.#runtime, abi.glStats);
    c.wake_gl_get_stats(this.#pointer, stats);
    const { vertexCount = 0, drawCount = 0 } = this.#drawn?.pointer ? this.#drawn : {};
    return { ...read(this.#runtime, abi.glStats, stats), vertexCount, drawCount };
  }

  dispose(): void {
    if (this.#events.signal.aborted) return;
    this.#stop();
    for (const mesh of this.#meshes.values()) mesh.dispose();
    this.#events.abort();
  }
}

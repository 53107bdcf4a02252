// A world as triangles, for your own renderer.

import { checkInteger, disposed, failure } from "./error.js";
import * as abi from "./generated/abi.js";
import { blank, read, write, type Options } from "./records.js";
import type { Style } from "./thing.js";
import { putPoints, type Points, type Texture } from "./values.js";
import { putView, type View } from "./view.js";
import type { World } from "./world.js";

/** The layout, as wake_mesh_def. An attribute is `[buffer, offset]`. */
export interface MeshOptions extends Options<Omit<abi.MeshDef, "gpu" | "gpuExtended">> {
  /** @internal */
  gpuExtended?: boolean;
  /** Start from the three streams that the wakefx shader reads, in buffers 0, 1 and 2. */
  shading?: boolean;
}

type GpuMembers = "type" | "firstStrip" | "stripCount" | "stripPoints" | "stripFeatures";

export interface Draw extends Omit<abi.Draw, GpuMembers | "materialUses" | "texture" | "noiseTexture"> {
  /** What was assigned to the style, if it is not built in. */
  texture: Texture | undefined;
  noiseTexture: Texture | undefined;
  hasMaterial: boolean;
  /** Keep the texture's samples inside the material's `texture_rect`. */
  hasAtlas: boolean;
  /** It needs a copy of the picture so far. */
  refracts: boolean;
  /** It needs the scene's depth. */
  fadesByDepth: boolean;
}

/** @internal The bits of wake_material_use. */
export const MATERIAL_USES = { material: 1, atlas: 2, refraction: 4, depthFade: 8 } as const;
/** @internal Bytes a vertex: wake_vertex, wake_vertex_detail and wake_vertex_material. */
export const STRIDES = [24, 32, 16] as const;
/** @internal */
export const MATERIAL_TEXELS = 18;

const SHADING = { detail: [1, 0], material: [2, 0], strides: [...STRIDES, 0, 0, 0, 0, 0], edgeMargin: 1 };
const { slots } = abi.meshData;

/** The arrays that it gives are views of the library's memory: use them before any other call. */
export class Mesh {
  /** @internal 0 once it is disposed. */
  pointer: number;
  readonly layout: Readonly<abi.MeshDef>;
  readonly world: World;
  // A wake_mesh_data, as of the last build.
  readonly #data: number;

  /** @internal */
  constructor(world: World, { shading, ...options }: MeshOptions) {
    const c = world.enter(), { runtime } = world, def = blank(runtime, abi.meshDef);
    c.wake_mesh_def_init(def, abi.meshDef.bytes);
    if (shading) write(runtime, abi.meshDef, def, SHADING);
    this.pointer = c.wake_mesh_create(world.pointer, write(runtime, abi.meshDef, def, options));
    world.checkMade(this.pointer);
    this.world = world;
    this.layout = read(runtime, abi.meshDef, def);
    this.#data = runtime.allocate(abi.meshData.bytes);
    runtime.view.setUint32(this.#data, abi.meshData.bytes, true);
    this.finish(0);
    world.dependents.add(this);
  }

  /** @internal */
  enter(): abi.Exports {
    const c = this.world.enter();
    if (!this.pointer) throw disposed("mesh");
    return c;
  }

  /** @internal */
  finish(status: number): void {
    const { runtime } = this.world;
    runtime.c.wake_mesh_get_data(this.pointer, this.#data);
    if (status) throw failure(runtime.text(runtime.c.wake_mesh_error(this.pointer)), status);
  }

  /** @internal One 32-bit member of the data. */
  word(name: keyof abi.MeshData, index = 0): number {
    if (!this.pointer) throw disposed("mesh");
    return this.world.runtime.view.getUint32(this.#data + slots[name].offset + 4 * index, true);
  }

  /** Replaces what it held. With no view it is flat, one unit to a pixel, and nothing is culled. */
  build(view?: View): void {
    const c = this.enter(), { world } = this;
    this.finish(c.wake_build(world.pointer, view === undefined ? 0 : putView(world.runtime, view), this.pointer));
  }

  /** Appends a line that lasts until the next build. */
  addLine(line: Points & { closed?: boolean; style?: Style }): void {
    const c = this.enter(), { world } = this, { runtime } = world, def = blank(runtime, abi.lineDef);
    c.wake_def_init(world.pointer, abi.kindWords.indexOf("line"), def, abi.lineDef.bytes);
    write(runtime, abi.lineDef, def, { closed: line.closed, style: Number(world.handleOf(line.style ?? null, "style")) });
    this.finish(c.wake_mesh_add_line(world.pointer, this.pointer, def, putPoints(runtime, line, world.axes)));
  }

  get vertexCount(): number {
    return this.word("vertexCount");
  }

  get indexCount(): number {
    return this.word("indexCount");
  }

  get drawCount(): number {
    return this.word("drawCount");
  }

  /** Effects that the view's `vertexBudget` left out. */
  get droppedCount(): number {
    return this.word("effectsDropped");
  }

  /** The bytes of one buffer of the layout. */
  vertices(buffer = 0): Uint8Array {
    const stride = this.layout.strides[checkInteger(buffer, "buffer")] ?? 0;
    const start = stride && this.word("vertices", buffer);
    return this.world.runtime.bytes.subarray(start, start && start + stride * this.vertexCount);
  }

  indices(): Uint32Array | Uint16Array {
    const type = this.layout.indexBytes === 2 ? Uint16Array : Uint32Array;
    return new type(this.world.runtime.bytes.buffer, this.word("indices"), this.indexCount);
  }

  /** The table of materials: 18 texels of four floats for each. */
  materials(): Float32Array {
    const start = this.word("materials") >> 2;
    return this.world.runtime.floats.subarray(start, start + 4 * MATERIAL_TEXELS * this.word("materialCount"));
  }

  /** @internal */
  readDraw(index: number, into?: abi.Draw): abi.Draw {
    const c = this.enter(), { runtime } = this.world, draw = blank(runtime, abi.draw);
    c.wake_mesh_get_draw(this.pointer, index, draw);
    return read(runtime, abi.draw, draw, into);
  }

  /** Runs of equal state, to be drawn in order and two-sided. */
  draws(): Draw[] {
    return Array.from({ length: this.drawCount }, (_, index) => {
      const { materialUses, ...draw } = this.readDraw(index), { textures } = this.world;
      const uses = (bit: number): boolean => (materialUses & bit) !== 0;
      return {
        ...draw, texture: textures.get(draw.texture), noiseTexture: textures.get(draw.noiseTexture),
        hasMaterial: uses(MATERIAL_USES.material), hasAtlas: uses(MATERIAL_USES.atlas),
        refracts: uses(MATERIAL_USES.refraction), fadesByDepth: uses(MATERIAL_USES.depthFade),
      };
    });
  }

  dispose(): void {
    if (!this.pointer) return;
    const { c } = this.world.runtime;
    c.wake_mesh_destroy(this.pointer);
    c.free(this.#data);
    this.world.dependents.delete(this);
    this.pointer = 0;
  }
}

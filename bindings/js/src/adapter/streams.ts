// A mesh in buffers of a fixed capacity, which is how engines want them.

import * as abi from "../generated/abi.js";
import { MATERIAL_TEXELS, STRIDES, type Mesh } from "../mesh.js";
import { blank, write } from "../records.js";
import { putView, type View } from "../view.js";
import type { World } from "../world.js";

const OVERFLOW = abi.statusWords.indexOf("errorOverflow");

export class Streams {
  readonly mesh: Mesh;
  /** Views of the whole capacity. They change only in `build`. */
  vertices: Uint32Array<ArrayBuffer>[] = [];
  indices = new Uint32Array(0);
  /** The table of materials, one to a row of texels, with spare rows. */
  materials = new Float32Array(4 * MATERIAL_TEXELS);
  /** As WakeScene.eye. */
  readonly eye = new Float32Array(4);

  #memory = 0;
  #vertexRoom = 0;
  #indexRoom = 0;

  constructor(readonly world: World) {
    this.mesh = world.createMesh({ shading: true });
    this.#reserve(256, 1024);
    world.dependents.add(this);
  }

  get hasMaterials(): boolean {
    return this.mesh.word("materialCount") > 0;
  }

  /** Where a stream starts. The indices come after the last. */
  #start(stream: number): number {
    return this.#memory + this.#vertexRoom * STRIDES.slice(0, stream).reduce((sum, stride) => sum + stride, 0);
  }

  #reserve(vertices: number, indices: number): void {
    const { runtime } = this.world, c = this.mesh.enter();
    const memory = runtime.allocate(vertices * (STRIDES[0] + STRIDES[1] + STRIDES[2]) + 4 * indices);
    c.free(this.#memory);
    this.#memory = memory;
    this.#vertexRoom = vertices;
    this.#indexRoom = indices;
    this.mesh.finish(c.wake_mesh_set_buffers(this.mesh.pointer, write(runtime, abi.buffers, blank(runtime, abi.buffers), {
      vertexCapacity: vertices, vertices: [this.#start(0), this.#start(1), this.#start(2), 0, 0, 0, 0, 0],
      indices: this.#start(3), indexCapacity: indices,
    })));
    this.#makeViews();
  }

  #makeViews(): void {
    const { buffer } = this.world.runtime.bytes;
    this.vertices = STRIDES.map((stride, i) => new Uint32Array(buffer, this.#start(i), this.#vertexRoom * stride / 4));
    this.indices = new Uint32Array(buffer, this.#start(3), this.#indexRoom);
  }

  /** Makes the views again, if the library's memory has grown since they were made. */
  refresh(): void {
    if (!this.indices.length) this.#makeViews();
  }

  #build(view: View): number {
    const { mesh, world } = this;
    return mesh.enter().wake_build(world.pointer, putView(world.runtime, view), mesh.pointer);
  }

  /** Returns whether the capacity has changed. */
  build(view: View): boolean {
    const { mesh } = this;
    let status = this.#build(view);
    const grows = status === OVERFLOW;
    if (grows) {
      mesh.finish(0);
      this.#reserve(Math.max(this.#vertexRoom, Math.ceil(1.5 * mesh.word("verticesNeeded"))),
        Math.max(this.#indexRoom, Math.ceil(1.5 * mesh.word("indicesNeeded"))));
      status = this.#build(view);
    }
    mesh.finish(status);
    this.#readEye();
    this.#copyMaterials();
    return grows;
  }

  #readEye(): void {
    const { runtime } = this.world, data = blank(runtime, abi.gpuData), { eye, perspective } = abi.gpuData.slots;
    runtime.c.wake_gpu_get_data(this.mesh.pointer, data);
    for (let i = 0; i < 3; i++) this.eye[i] = runtime.floats[((data + eye.offset) >> 2) + i] ?? 0;
    this.eye[3] = runtime.floats[(data + perspective.offset) >> 2] ?? 0;
  }

  #copyMaterials(): void {
    const count = 4 * MATERIAL_TEXELS * this.mesh.word("materialCount"), start = this.mesh.word("materials") >> 2;
    if (count > this.materials.length) this.materials = new Float32Array(2 * count);
    const { floats } = this.world.runtime;
    for (let i = 0; i < count; i++) this.materials[i] = floats[start + i] ?? 0;
  }

  dispose(): void {
    this.mesh.dispose();
    this.world.runtime.c.free(this.#memory);
    this.world.dependents.delete(this);
    this.#memory = 0;
  }
}

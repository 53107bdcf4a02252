// The streams of a mesh as a three.js geometry, with no copy in between.

import { BufferAttribute, BufferGeometry, DynamicDrawUsage, InterleavedBuffer, InterleavedBufferAttribute, Sphere } from "three";

import type { Streams } from "../adapter/streams.js";
import { STRIDES } from "../mesh.js";

/** Each attribute's stream, size and offset, in words. */
const ATTRIBUTES = {
  wakePosition: [0, 3, 0], wakeUvAndColor: [0, 3, 3], wakePlace: [1, 4, 0], wakeEnds: [1, 4, 4], wakeMaterial: [2, 4, 0],
} as const;

export class StreamGeometry extends BufferGeometry {
  readonly #streams: Streams;
  readonly #buffers: InterleavedBuffer[];
  readonly #indices: BufferAttribute;
  readonly #ranges = [0, 1, 2, 3].map(() => ({ start: 0, count: 0 }));

  constructor(streams: Streams) {
    super();
    this.#streams = streams;
    this.#buffers = streams.vertices.map((words, i) => new InterleavedBuffer(words, (STRIDES[i] ?? 0) / 4).setUsage(DynamicDrawUsage));
    for (const [name, [stream, size, offset]] of Object.entries(ATTRIBUTES)) {
      this.setAttribute(name, new InterleavedBufferAttribute(this.#buffers[stream] as InterleavedBuffer, size, offset));
    }
    this.#indices = new BufferAttribute(streams.indices, 1).setUsage(DynamicDrawUsage);
    this.setIndex(this.#indices);
    this.boundingSphere = new Sphere(); // only for sorting, since the build has culled
  }

  /** Points at the streams as they now are, and marks what is in use for upload. */
  update(): void {
    const streams = this.#streams, { vertexCount, indexCount } = streams.mesh;
    for (let i = 0; i < STRIDES.length; i++) {
      const buffer = this.#buffers[i] as InterleavedBuffer;
      this.#mark(buffer, i, streams.vertices[i] as Uint32Array, i < 2 || streams.hasMaterials ? vertexCount * buffer.stride : 0);
    }
    this.#mark(this.#indices, STRIDES.length, streams.indices, indexCount);
  }

  #mark(buffer: InterleavedBuffer | BufferAttribute, slot: number, array: Uint32Array, count: number): void {
    const range = this.#ranges[slot];
    buffer.array = array;
    if (!range || !count) return;
    range.count = count;
    buffer.updateRanges[0] = range;
    buffer.needsUpdate = true;
  }
}

// wakefx/babylon: a world as a mesh of a Babylon scene, on its WebGL 2 engine.

import { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Effect as Program } from "@babylonjs/core/Materials/effect.js";
import type { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { Followers } from "../adapter/followers.js";
import { Passes, type Pass, type TextureMaker } from "../adapter/passes.js";
import { USES } from "../adapter/shading.js";
import { Streams } from "../adapter/streams.js";
import type { Effect } from "../effect.js";
import { MATERIAL_TEXELS, STRIDES } from "../mesh.js";
import type { View } from "../view.js";
import type { World } from "../world.js";
import { ATTRIBUTES, createMaterial, imageProcessingDefines } from "./material.js";

function textureMaker(scene: Scene): TextureMaker<BaseTexture> {
  return {
    make({ data, width, height }, use) {
      const texture = RawTexture.CreateRGBATexture(new Uint8Array(data), width, height, scene, true, false,
        Constants.TEXTURE_TRILINEAR_SAMPLINGMODE, Constants.TEXTURETYPE_UNSIGNED_BYTE, 0, use !== "noise");
      texture.wrapU = use === "clamped" ? Constants.TEXTURE_CLAMP_ADDRESSMODE : Constants.TEXTURE_WRAP_ADDRESSMODE;
      texture.wrapV = use === "noise" ? Constants.TEXTURE_WRAP_ADDRESSMODE : Constants.TEXTURE_CLAMP_ADDRESSMODE;
      return texture;
    },
    owns: (texture): texture is BaseTexture => texture instanceof BaseTexture,
  };
}

const matrix = new Matrix(), color = new Color3();

export class Effects extends Mesh {
  /** The light on `lit` materials, in sRGB, as is `ambient`. */
  sun = new Color3(0.8, 0.78, 0.74);
  ambient = new Color3(0.3, 0.32, 0.38);
  /** Toward the sun. */
  sunDirection = new Vector3(-2, 4, 3);
  /** The map of a depth renderer that stores camera-space z. `depthFade` needs it. */
  depthTexture: BaseTexture | null = null;
  /** The rest of the scene in linear light, from an earlier pass. `refract` needs it. */
  colorTexture: BaseTexture | null = null;
  /** Such as `lodPixels` and `vertexBudget`. The size and the matrix are set for each camera. */
  readonly view: View = { width: 1, height: 1, cull: true, reversedDepth: false, matrix: new Float32Array(16) };
  readonly world: World;

  readonly #streams: Streams;
  readonly #passes: Passes<BaseTexture>;
  readonly #fromWorld = new Matrix();
  readonly #followers: Followers<Node>;
  #shader!: ShaderMaterial;
  #defines: string | undefined;
  #buffers: Buffer[] = [];
  #table: RawTexture | undefined;
  #pass: Pass<BaseTexture> | undefined;

  constructor(name: string, world: World, scene: Scene) {
    super(name, scene);
    this.world = world;
    // Unless it is forced, Babylon keeps a matrix until the next render, even for a node that has moved.
    this.#followers = new Followers(world, (node) => {
      const own = node.isSynchronized() ? node.getWorldMatrix() : node.computeWorldMatrix(true);
      return (this.#fromWorld.isIdentity() ? own : own.multiplyToRef(this.#fromWorld, matrix)).m;
    });
    this.#streams = new Streams(world);
    this.#passes = new Passes(this.#streams.mesh, textureMaker(scene));
    this.alwaysSelectAsActiveMesh = this.doNotSyncBoundingInfo = this.doNotSerialize = true; // the build culls
    this.isPickable = false;
    this.#makeBuffers();
    this.#makeMaterial();

    const engine = scene.getEngine(), { onUpdateParameters } = scene.imageProcessingConfiguration;
    const processing = onUpdateParameters.add(() => this.#makeMaterial());
    const restored = engine.onContextRestoredObservable.add(() => this.#makeBuffers());
    this.onDisposeObservable.add(() => {
      onUpdateParameters.remove(processing);
      engine.onContextRestoredObservable.remove(restored);
      for (const part of [this.#shader, this.#table, this.#passes, this.#streams, ...this.#buffers]) part?.dispose();
    });
  }

  /** How many vertices the last build made. */
  get vertexCount(): number {
    return this.#streams.mesh.vertexCount;
  }

  /** From now on `step` places the effect on the node. Null lets it go. */
  follow<T extends Effect>(effect: T, node: Node | null): T {
    this.computeWorldMatrix(true).invertToRef(this.#fromWorld);
    this.#followers.set(effect, node);
    return effect;
  }

  /** Moves what follows a node, and steps the world by `dt` seconds. */
  step(dt: number): void {
    this.computeWorldMatrix().invertToRef(this.#fromWorld);
    this.#followers.place();
    this.world.step(dt);
  }

  #makeMaterial(): void {
    const { lines } = imageProcessingDefines(this.getScene()), old = this.material;
    if (lines === this.#defines) return;
    this.#defines = lines;
    this.material = this.#shader = createMaterial(this.getScene());
    this.#shader.onBindObservable.add(() => this.#bindUniforms(this.#shader.getEffect()));
    old?.dispose();
  }

  // Babylon keeps and reads the arrays that a buffer starts with, so they must not be views that can go stale.
  #makeBuffers(): void {
    const streams = this.#streams, engine = this.getEngine(), old = this.#buffers;
    streams.refresh();
    const count = (streams.vertices[0]?.byteLength ?? 0) / STRIDES[0];
    this.#buffers = STRIDES.map((stride) => new Buffer(engine, new Uint8Array(count * stride), true, stride, false, false, true));
    for (const [kind, [stream, offset, size, type]] of Object.entries(ATTRIBUTES)) {
      const buffer = this.#buffers[stream] as Buffer;
      this.setVerticesBuffer(new VertexBuffer(engine, buffer, kind, { stride: STRIDES[stream], offset, size, type, useBytes: true }), true, count);
    }
    this.setIndices(new Uint32Array(streams.indices.length), count, true);
    this.subMeshes[0]?.setBoundingInfo(this.getBoundingInfo()); // a part of a mesh is sorted by its own
    for (const buffer of old) buffer.dispose();
  }

  /** Builds the triangles for the scene's present camera. `render` calls it. */
  build(): void {
    const scene = this.getScene(), engine = scene.getEngine(), viewport = engine.currentViewport;
    this.view.width = Math.max(engine.getRenderWidth() * (viewport?.width ?? 1), 1);
    this.view.height = Math.max(engine.getRenderHeight() * (viewport?.height ?? 1), 1);
    this.view.reversedDepth = engine.useReverseDepthBuffer;
    (this.view.matrix as Float32Array).set(this.getWorldMatrix().multiplyToRef(scene.getTransformMatrix(), matrix).m);
    if (this.#streams.build(this.view)) this.#makeBuffers();
    this.#passes.update((this.depthTexture ? USES.depth : 0) | (this.colorTexture ? USES.picture : 0) |
      (scene.imageProcessingConfiguration.applyByPostProcess ? USES.linearTarget : 0));
    this.#streams.refresh();
  }

  #upload(): void {
    const streams = this.#streams, engine = this.getEngine(), { vertexCount, indexCount } = streams.mesh;
    for (let i = 0; i < (streams.hasMaterials ? 3 : 2); i++) {
      const buffer = this.#buffers[i]?.getBuffer(), words = streams.vertices[i];
      if (buffer && words) engine.updateDynamicVertexBuffer(buffer, words.subarray(0, vertexCount * (STRIDES[i] ?? 0) / 4));
    }
    const indices = this.geometry?.getIndexBuffer();
    if (indices) engine.updateDynamicIndexBuffer(indices, streams.indices.subarray(0, indexCount));
    if (!streams.hasMaterials) return;
    const rows = streams.materials.length / (4 * MATERIAL_TEXELS);
    if (this.#table?.getSize().height !== rows) {
      this.#table?.dispose();
      this.#table = RawTexture.CreateRGBATexture(null, MATERIAL_TEXELS, rows, this.getScene(), false, false,
        Constants.TEXTURE_NEAREST_SAMPLINGMODE, Constants.TEXTURETYPE_FLOAT);
    }
    this.#table.update(streams.materials);
  }

  override render(_: SubMesh, enableAlphaMode: boolean, replacement?: AbstractMesh): Mesh {
    if (this.world.disposed) return this;
    this.build();
    const [subMesh] = this.subMeshes, passes = this.#passes;
    if (!subMesh || !passes.count) return this;
    this.#upload();
    for (let i = 0; i < passes.count; i++) {
      const pass = (this.#pass = passes.list[i]);
      if (!pass) break;
      subMesh.indexStart = pass.draw.firstIndex;
      subMesh.indexCount = pass.draw.indexCount;
      this.#shader.forceDepthWrite = (pass.uses & USES.solidPart) !== 0;
      this.#shader.disableDepthWrite = !this.#shader.forceDepthWrite;
      super.render(subMesh, enableAlphaMode, replacement);
    }
    return this;
  }

  #bindUniforms(program: Program): void {
    const scene = this.getScene(), engine = scene.getEngine(), pass = this.#pass, viewport = engine.currentViewport;
    if (!pass) return;
    scene.imageProcessingConfiguration.bind(program);
    program.setInt("wakeUses", pass.uses | (pass.image?.gammaSpace ? USES.srgbTexture : 0));
    program.setFloatArray4("wakeDraw", pass.settings);
    program.setFloatArray4("wakeEye", this.#streams.eye);
    program.setFloat4("wakeViewport", (viewport?.x ?? 0) * engine.getRenderWidth(),
      (viewport?.y ?? 0) * engine.getRenderHeight(), this.view.width, this.view.height);
    this.sun.toLinearSpaceToRef(color, true);
    program.setColor3("wakeSun", color);
    this.ambient.toLinearSpaceToRef(color, true);
    program.setColor3("wakeAmbient", color);
    program.setVector3("wakeSunDirection", this.sunDirection);
    program.setFloat4("wakeFog", scene.fogEnabled && this.applyFog ? scene.fogMode : 0, scene.fogStart, scene.fogEnd, scene.fogDensity);
    program.setColor3("wakeFogColor", scene.fogColor);
    program.setTexture("wakeImage", pass.image);
    program.setTexture("wakeNoise", pass.noise);
    program.setTexture("wakeMaterials", this.#table ?? null);
    program.setTexture("wakeDepth", this.depthTexture);
    program.setTexture("wakePicture", this.colorTexture);
  }
}

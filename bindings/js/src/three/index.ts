// wakefx/three: a world as an object of a three.js scene, for its WebGLRenderer.

import * as THREE from "three";

import { Followers } from "../adapter/followers.js";
import { Passes, type TextureMaker } from "../adapter/passes.js";
import { USES } from "../adapter/shading.js";
import { Streams } from "../adapter/streams.js";
import type { Effect } from "../effect.js";
import { MATERIAL_TEXELS } from "../mesh.js";
import type { View } from "../view.js";
import type { World } from "../world.js";
import { StreamGeometry } from "./geometry.js";
import { createMaterial } from "./material.js";

const textureMaker: TextureMaker<THREE.Texture> = {
  make({ data, width, height }, use) {
    const texture = new THREE.DataTexture(new Uint8Array(data), width, height);
    texture.colorSpace = use === "noise" ? THREE.NoColorSpace : THREE.SRGBColorSpace;
    texture.wrapS = use === "clamped" ? THREE.ClampToEdgeWrapping : THREE.RepeatWrapping;
    texture.wrapT = use === "noise" ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
    texture.magFilter = THREE.LinearFilter;
    texture.minFilter = THREE.LinearMipmapLinearFilter;
    texture.generateMipmaps = texture.needsUpdate = true;
    return texture;
  },
  owns: (texture): texture is THREE.Texture => "isTexture" in texture,
};

const srgb = (r: number, g: number, b: number): THREE.Color => new THREE.Color().setRGB(r, g, b, THREE.SRGBColorSpace);
const matrix = new THREE.Matrix4();

/** It is an LOD because that is the object which three.js asks to prepare for each camera. */
export class Effects extends THREE.LOD {
  /** The light on `lit` materials, as is `ambient`. */
  readonly sun = srgb(0.8, 0.78, 0.74);
  readonly ambient = srgb(0.3, 0.32, 0.38);
  /** Toward the sun. */
  readonly sunDirection = new THREE.Vector3(-2, 4, 3);
  /** The depth of the rest of the scene, from an earlier pass. `depthFade` needs it. */
  depthTexture: THREE.Texture | null = null;
  /** The rest of the scene in linear light, from an earlier pass. `refract` needs it. */
  colorTexture: THREE.Texture | null = null;
  /** Such as `lodPixels` and `vertexBudget`. The size and the matrix are set for each camera. */
  readonly view: View = { width: 1, height: 1, cull: true, reversedDepth: false, matrix: new Float32Array(16) };

  readonly #renderer: THREE.WebGLRenderer;
  readonly #streams: Streams;
  readonly #passes: Passes<THREE.Texture>;
  readonly #mesh: THREE.Mesh<StreamGeometry, THREE.ShaderMaterial[]>;
  readonly #groups: THREE.GeometryGroup[] = [];
  readonly #fromWorld = new THREE.Matrix4();
  readonly #followers: Followers<THREE.Object3D>;
  readonly #uniforms;

  constructor(readonly world: World, renderer: THREE.WebGLRenderer) {
    super();
    this.#renderer = renderer;
    this.#followers = new Followers(world, (object) => {
      object.updateWorldMatrix(true, false);
      return matrix.multiplyMatrices(this.#fromWorld, object.matrixWorld).elements;
    });
    this.#streams = new Streams(world);
    this.#passes = new Passes(this.#streams.mesh, textureMaker);
    this.#uniforms = {
      wakeEye: { value: this.#streams.eye },
      wakeViewport: { value: new THREE.Vector4() },
      wakeSun: { value: this.sun },
      wakeAmbient: { value: this.ambient },
      wakeSunDirection: { value: this.sunDirection },
      wakeMaterials: { value: null as THREE.DataTexture | null },
      wakeDepth: { value: this.depthTexture },
      wakePicture: { value: this.colorTexture },
    };
    this.#mesh = new THREE.Mesh(new StreamGeometry(this.#streams), []);
    this.#mesh.frustumCulled = false;
    this.#mesh.raycast = () => undefined;
    this.add(this.#mesh);
  }

  /** How many vertices the last build made. */
  get vertexCount(): number {
    return this.#streams.mesh.vertexCount;
  }

  /** From now on `step` places the effect on the object. Null lets it go. */
  follow<T extends Effect>(effect: T, object: THREE.Object3D | null): T {
    this.#findOwnSpace();
    this.#followers.set(effect, object);
    return effect;
  }

  /** Moves what follows an object, and steps the world by `dt` seconds. */
  step(dt: number): void {
    this.#findOwnSpace();
    this.#followers.place();
    this.world.step(dt);
  }

  #findOwnSpace(): void {
    this.updateWorldMatrix(true, false);
    this.#fromWorld.copy(this.matrixWorld).invert();
  }

  /** Builds the triangles for a camera. The renderer calls it. */
  override update(camera: THREE.Camera): void {
    const mesh = this.#mesh, streams = this.#streams, uniforms = this.#uniforms;
    const renderer = this.#renderer, viewport = uniforms.wakeViewport.value;
    // The current viewport is empty until three.js first binds something.
    const { z: width, w: height } = renderer.getRenderTarget() ? renderer.getCurrentViewport(viewport)
      : renderer.getViewport(viewport).multiplyScalar(renderer.getPixelRatio()).round();
    mesh.visible = !this.world.disposed && streams.mesh.pointer !== 0 && width > 0 && height > 0;
    if (!mesh.visible) return;
    mesh.layers.mask = this.layers.mask;
    mesh.renderOrder = this.renderOrder;

    this.view.width = width;
    this.view.height = height;
    this.view.reversedDepth = camera.reversedDepth;
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(this.matrixWorld);
    (this.view.matrix as Float32Array).set(matrix.elements);
    const grew = streams.build(this.view);
    this.#updateMaterials();
    streams.refresh();
    if (grew) {
      mesh.geometry.dispose();
      mesh.geometry = new StreamGeometry(streams);
    }
    mesh.geometry.update();
    mesh.geometry.groups = this.#groups;
  }

  #updateMaterials(): void {
    const passes = this.#passes, uniforms = this.#uniforms;
    uniforms.wakeDepth.value = this.depthTexture;
    uniforms.wakePicture.value = this.colorTexture;
    passes.update((this.depthTexture ? USES.depth : 0) | (this.colorTexture ? USES.picture : 0) |
      (this.#renderer.getRenderTarget() ? USES.linearTarget : 0));
    this.#groups.length = passes.count;
    for (let i = 0; i < passes.count; i++) {
      const pass = passes.list[i];
      if (!pass) break;
      const group = (this.#groups[i] ??= { start: 0, count: 0, materialIndex: i });
      group.start = pass.draw.firstIndex;
      group.count = pass.draw.indexCount;
      const material = (this.#mesh.material[i] ??= createMaterial(uniforms));
      const own = material.uniforms as Record<"wakeUses" | "wakeDraw" | "wakeImage" | "wakeNoise", THREE.IUniform>;
      material.depthWrite = (pass.uses & USES.solidPart) !== 0;
      own.wakeUses.value = pass.uses;
      own.wakeDraw.value = pass.settings;
      own.wakeImage.value = pass.image;
      own.wakeNoise.value = pass.noise;
    }
    if (this.#streams.hasMaterials) this.#updateTable();
  }

  #updateTable(): void {
    const { materials } = this.#streams, table = this.#uniforms.wakeMaterials;
    if (table.value?.image.data !== materials) {
      table.value?.dispose();
      table.value = new THREE.DataTexture(materials, MATERIAL_TEXELS, materials.length / (4 * MATERIAL_TEXELS),
        THREE.RGBAFormat, THREE.FloatType);
    }
    table.value.needsUpdate = true;
  }

  /** Frees what it has on the GPU and its buffers. The world stays. */
  override dispose(): void {
    super.dispose?.();
    this.removeFromParent();
    this.#mesh.geometry.dispose();
    for (const material of this.#mesh.material) material.dispose();
    this.#uniforms.wakeMaterials.value?.dispose();
    this.#passes.dispose();
    this.#streams.dispose();
  }
}

// A mesh's draws as the shared shader takes them, with the engine's own textures.

import { wrongType } from "../error.js";
import * as abi from "../generated/abi.js";
import { MATERIAL_USES, type Mesh } from "../mesh.js";
import { builtinTexture, noiseFrom, premultiply } from "../textures.js";
import { isPicture, type Picture } from "../values.js";
import { USES } from "./shading.js";

export interface Pass<T> {
  readonly draw: abi.Draw;
  /** For `wakeUses`. */
  uses: number;
  /** For `wakeDraw`. */
  readonly settings: Float32Array;
  image: T | null;
  noise: T | null;
}

type Use = "clamped" | "repeating" | "noise";

export interface TextureMaker<T> {
  /** A noise is linear and repeats both ways. Anything else is sRGB, and is clamped across. */
  make(picture: Picture, use: Use): T;
  owns(texture: object): texture is T & object;
}

const { material: MATERIAL, atlas: ATLAS, refraction: REFRACTION, depthFade: DEPTH } = MATERIAL_USES;

export class Passes<T extends { dispose(): void }> {
  /** The first `count` are in use. */
  readonly list: Pass<T>[] = [];
  count = 0;
  readonly #made = { clamped: new Map<unknown, T>(), repeating: new Map<unknown, T>(), noise: new Map<unknown, T>() };

  constructor(private readonly mesh: Mesh, private readonly maker: TextureMaker<T>) {}

  /** `offered` has the bits of USES for the depth, the picture and a linear target, if the engine has them. */
  update(offered: number): void {
    this.count = 0;
    for (let i = 0; i < this.mesh.drawCount; i++) {
      const first = this.#add(i, offered);
      if (!first.draw.depthWrite) continue;
      first.uses |= USES.solidPart;
      this.#add(i, offered).uses |= USES.softPart;
    }
  }

  #add(index: number, offered: number): Pass<T> {
    const pass = (this.list[this.count++] ??=
      { draw: {} as abi.Draw, uses: 0, settings: new Float32Array(4), image: null, noise: null });
    const draw = this.mesh.readDraw(index, pass.draw), wants = draw.materialUses;
    const given = draw.texture && this.mesh.world.textures.get(draw.texture);
    const isPremultiplied = Boolean(given) && draw.blend === "premultiplied";
    pass.image = this.#texture(draw.texture || draw.builtinTexture, draw.repeats ? "repeating" : "clamped", !isPremultiplied);
    pass.noise = this.#texture(draw.noiseTexture || draw.builtinNoise, "noise", false);
    pass.uses = (offered & (USES.linearTarget | (wants & DEPTH && USES.depth) | (wants & REFRACTION && USES.picture))) |
      (wants & MATERIAL && USES.material) | (wants & ATLAS && USES.atlas) | (pass.image ? USES.texture : 0) |
      (isPremultiplied || pass.image !== given ? USES.premultiplied : 0);
    pass.settings[0] = draw.core;
    pass.settings[1] = draw.intensity;
    pass.settings[2] = draw.blend === "additive" ? 1 : 0;
    pass.settings[3] = abi.profileWords.indexOf(draw.profile);
    return pass;
  }

  #texture(name: number | string, use: Use, premultiplies: boolean): T | null {
    if (name === "none") return null;
    const { world } = this.mesh, given = typeof name === "number" ? world.textures.get(name) : undefined;
    if (given && this.maker.owns(given)) return given;
    const made = this.#made[use], key = typeof name === "number" && premultiplies ? -name : name;
    let texture = made.get(key);
    if (!texture) {
      const picture = this.#picture(given ?? name, use === "noise");
      made.set(key, texture = this.maker.make(premultiplies ? premultiply(world.runtime, picture) : picture, use));
    }
    return texture;
  }

  #picture(source: object | number | string, isNoise: boolean): Picture {
    const { runtime } = this.mesh.world;
    if (typeof source === "string") {
      return isNoise ? noiseFrom(runtime, source as abi.Draw["builtinNoise"])
        : builtinTexture(runtime, abi.builtinWords.indexOf(source as abi.Draw["builtinTexture"]));
    }
    if (typeof source === "number" || !isPicture(source)) throw wrongType("texture", "a picture or this engine's texture", source);
    return isNoise ? noiseFrom(runtime, source) : source;
  }

  dispose(): void {
    for (const made of Object.values(this.#made)) {
      for (const texture of made.values()) texture.dispose();
      made.clear();
    }
  }
}

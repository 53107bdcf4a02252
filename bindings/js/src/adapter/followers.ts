// Effects that follow an engine's objects.

import { Effect } from "../effect.js";
import { wrongType } from "../error.js";
import type { World } from "../world.js";

/** Two lists side by side, because `moveMany` takes the first as it is. */
class Pairs<Node> {
  readonly effects: Effect[] = [];
  readonly nodes: Node[] = [];

  removeIf(test: (effect: Effect) => boolean): boolean {
    const { effects, nodes } = this, count = effects.length;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      if (test(effects[i] as Effect)) continue;
      effects[kept] = effects[i] as Effect;
      nodes[kept++] = nodes[i] as Node;
    }
    if (kept < count) effects.length = nodes.length = kept;
    return kept < count;
  }
}

const isGone = (effect: Effect): boolean => !effect.alive;

export class Followers<Node> {
  // Instances and blades also turn. The rest only move, all in one call.
  readonly #turning = new Pairs<Node>();
  readonly #moving = new Pairs<Node>();
  #positions = new Float32Array(0);

  /** `matrixOf` gives an object's transform in the space of the effects. */
  constructor(private readonly world: World, private readonly matrixOf: (node: Node) => ArrayLike<number>) {}

  set(effect: Effect, node: Node | null): void {
    if (!(effect instanceof Effect) || effect.world !== this.world) throw wrongType("effect", "an effect of this world", effect);
    const pairs = effect.kind === "instance" || effect.kind === "blade" ? this.#turning : this.#moving;
    pairs.removeIf((each) => each.id === effect.id);
    if (!node) return;
    effect.place(this.matrixOf(node));
    effect.cut();
    pairs.effects.push(effect);
    pairs.nodes.push(node);
  }

  place(): void {
    const { effects, nodes } = this.#turning;
    this.#turning.removeIf(isGone);
    for (let i = 0; i < effects.length; i++) effects[i]?.place(this.matrixOf(nodes[i] as Node));
    try {
      this.#move();
    } catch (error) {
      if (!this.#moving.removeIf(isGone)) throw error;
      this.#move();
    }
  }

  #move(): void {
    const { effects, nodes } = this.#moving;
    if (this.#positions.length < 3 * nodes.length) this.#positions = new Float32Array(4 * nodes.length);
    const positions = this.#positions;
    for (let i = 0; i < nodes.length; i++) {
      const matrix = this.matrixOf(nodes[i] as Node);
      for (let k = 0; k < 3; k++) positions[3 * i + k] = matrix[12 + k] as number;
    }
    if (effects.length) this.world.moveMany(effects, positions, 3);
  }
}

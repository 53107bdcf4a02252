// Effects that follow an engine's objects.

import { Effect } from "../effect.js";
import { wrongType } from "../error.js";

export class Followers<Node> {
  readonly #effects: Effect[] = [];
  readonly #nodes: Node[] = [];

  /** `matrixOf` gives an object's transform in the space of the effects. */
  constructor(private readonly matrixOf: (node: Node) => ArrayLike<number>) {}

  set(effect: Effect, node: Node | null): void {
    if (!(effect instanceof Effect)) throw wrongType("effect", "an effect", effect);
    const known = this.#effects.findIndex((each) => each.id === effect.id);
    if (known >= 0) this.#remove(known);
    if (!node) return;
    effect.place(this.matrixOf(node));
    effect.cut();
    this.#effects.push(effect);
    this.#nodes.push(node);
  }

  #remove(index: number): void {
    const effect = this.#effects.pop(), node = this.#nodes.pop();
    if (!effect || !node || index === this.#effects.length) return;
    this.#effects[index] = effect;
    this.#nodes[index] = node;
  }

  place(): void {
    for (let i = this.#effects.length - 1; i >= 0; i--) {
      const effect = this.#effects[i], node = this.#nodes[i];
      if (node && effect?.alive) effect.place(this.matrixOf(node));
      else this.#remove(i);
    }
  }
}

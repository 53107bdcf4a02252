import { disposed, wrongType } from "./error.js";
import type { World } from "./world.js";

/** A moment of a world, kept in memory. */
export class Snapshot {
  readonly #world: World;
  #pointer: number;

  /** @internal */
  constructor(world: World) {
    this.#world = world;
    this.#pointer = world.enter().wake_snapshot_create(world.pointer);
    world.checkMade(this.#pointer);
    world.dependents.add(this);
  }

  /** @internal */
  static pointerOf(snapshot: unknown, world: World): number {
    if (!(snapshot instanceof Snapshot) || snapshot.#world !== world) {
      throw wrongType("snapshot", "one of this world", snapshot);
    }
    if (!snapshot.#pointer) throw disposed("snapshot");
    return snapshot.#pointer;
  }

  dispose(): void {
    this.#world.runtime.c.wake_snapshot_destroy(this.#pointer);
    this.#world.dependents.delete(this);
    this.#pointer = 0;
  }
}

import { checkInteger, checkNumber, checkWord, disposed, failure } from "./error.js";
import type { Kind } from "./fields.js";
import * as abi from "./generated/abi.js";
import type { Things } from "./kinds.js";
import { blank, read, readAll } from "./records.js";
import { putPoint, type Point } from "./values.js";
import type { Lens } from "./view.js";
import type { World } from "./world.js";

export type Camera = Required<Lens> & Pick<abi.Camera, "eye" | "target" | "up">;

/** A scene at play in a world. */
export class Player {
  /** @internal 0 once it is disposed. */
  pointer: number;
  readonly world: World;
  /** The scene's, as they were when the player was made. */
  readonly settings: abi.SceneSettings;

  /** @internal */
  constructor(world: World, pointer: number, settings: abi.SceneSettings) {
    this.world = world;
    this.pointer = pointer;
    this.settings = settings;
    world.dependents.add(this);
  }

  /** @internal */
  enter(): abi.Exports {
    const c = this.world.enter();
    if (!this.pointer) throw disposed("player");
    return c;
  }

  #check(status: number): void {
    const { runtime } = this.world;
    this.world.check(0);
    if (status) throw failure(runtime.text(runtime.c.wake_player_error(this.pointer)), status);
  }

  /** Plays one frame, up to `time` seconds from the start. Time may not go back. */
  advance(time: number): void {
    this.#check(this.enter().wake_player_advance(this.pointer, checkNumber(time, "time")));
  }

  get time(): number {
    return this.enter().wake_player_time(this.pointer);
  }

  restart(): void {
    this.#check(this.enter().wake_player_restart(this.pointer));
  }

  /** Says where the pointer will be, in the world, at the end of the next advance. */
  point(position: Point): void {
    const c = this.enter();
    this.#check(c.wake_player_point(this.pointer, putPoint(this.world.runtime, position, "position")));
  }

  /** The scene's camera at the player's time, for a picture of this size. A 2D scene is scaled to fit. */
  camera(width = this.settings.width, height = this.settings.height): Camera {
    const c = this.enter(), { runtime } = this.world, pointer = blank(runtime, abi.camera), { settings } = this;
    c.wake_player_get_camera(this.pointer, pointer);
    const { zNear, zFar, ...camera } = read(runtime, abi.camera, pointer);
    const span = settings.space === "2d" ? Math.max(settings.height, settings.width * height / width) : camera.span;
    return { ...camera, span: camera.fov ? 0 : span, near: zNear, far: zFar };
  }

  /** The first copy of each entity, in the file's order. */
  entities(): abi.Entity[] {
    const c = this.enter();
    return readAll(this.world.runtime, abi.entity, (i, entity) => c.wake_player_entity_at(this.pointer, i, 0, entity));
  }

  /** The solids that the scene asks its host to draw. */
  props(): abi.Prop[] {
    const c = this.enter();
    return readAll(this.world.runtime, abi.prop, (i, prop) => c.wake_player_prop_at(this.pointer, i, prop));
  }

  /** A component of the entity with this name or number, or null. */
  find<K extends Kind>(entity: string | number, kind: K, copy = 0): Things[K] | null {
    const c = this.enter(), { world } = this;
    const index = typeof entity === "number" ? entity : c.wake_player_find(this.pointer, world.runtime.putText(entity, "entity"));
    return world.wrap(c.wake_player_component(this.pointer, checkInteger(index, "entity"), checkInteger(copy, "copy"),
      checkWord(kind, abi.kindWords, "kind"))) as Things[K] | null;
  }

  /** Takes its effects out of the world. */
  dispose(): void {
    if (!this.pointer) return;
    this.enter().wake_player_destroy(this.pointer);
    this.world.dependents.delete(this);
    this.pointer = 0;
  }
}

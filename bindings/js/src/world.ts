import type { Effect, EffectOptions } from "./effect.js";
import { checkInteger, checkNumber, checkWord, disposed, failure, WakeError, wrongType } from "./error.js";
import type { Kind } from "./fields.js";
import * as abi from "./generated/abi.js";
import type * as table from "./generated/fields.js";
import { classes, type Instance, type Parameters, type Things } from "./kinds.js";
import { Mesh, type MeshOptions } from "./mesh.js";
import { blank, read, write } from "./records.js";
import type { Runtime } from "./runtime.js";
import { Snapshot } from "./snapshot.js";
import { Textures } from "./textures.js";
import { Thing, type Clock, type ClockFields, type Prefab, type Style, type WithPreset } from "./thing.js";
import { putPoint, putTransform, writePoint, type Point, type Points, type Transform } from "./values.js";

export type Space = "2d" | "3d";
export type WorldOptions = Partial<Pick<abi.WorldDef, "kernel">>;

export interface Ray extends Omit<abi.Ray, "effect"> {
  effect: Effect;
}

export interface RayHit extends Partial<Pick<abi.Hit, "tag" | "reflects" | "friction">> {
  distance: number;
  normal: Point;
}

/** @internal What a world disposes of along with itself. */
export interface Dependent {
  dispose(): void;
}

export class World {
  /** @internal 0 once it is disposed. */
  pointer: number;
  /** @internal */
  readonly runtime: Runtime;
  /** @internal */
  readonly textures: Textures;
  /** @internal */
  readonly dependents = new Set<Dependent>();
  /** @internal The core is calling back, and must not be entered. */
  busy = false;
  /** @internal How many numbers a position has in a flat list. */
  readonly axes: number;
  readonly space: Space;

  // Handles that callers compare. Effects are not kept, since they may free themselves.
  readonly #kept = new Map<bigint, Thing>();
  readonly #user: number;
  #thrown: { error: unknown } | undefined;

  /** @internal */
  constructor(runtime: Runtime, space: Space, options: WorldOptions) {
    const c = runtime.begin(), def = blank(runtime, abi.worldDef);
    c.wake_world_def_init(def, abi.worldDef.bytes);
    this.pointer = c.wake_world_create(checkWord(space, ["2d", "3d"], "space"), write(runtime, abi.worldDef, def, options));
    if (!this.pointer) throw new WakeError("cannot make a world: out of memory, or no such kernel here", "memory");
    this.runtime = runtime;
    this.space = space;
    this.axes = space === "2d" ? 2 : 3;
    this.textures = new Textures(runtime);
    this.#user = runtime.newHandle();
  }

  // ---- Calls into the core

  /** @internal Every call begins here. */
  enter(): abi.Exports {
    if (!this.pointer) throw disposed("world");
    if (this.busy) throw new WakeError("a callback must not use the world that called it", "value");
    return this.runtime.begin();
  }

  /** @internal For calls that would give 0 for a stale id. */
  enterLive(thing: Thing): abi.Exports {
    const c = this.enter();
    if (!thing.alive) throw disposed(thing.kind);
    return c;
  }

  /** @internal Every call ends here. What a ray cast threw has waited for the core to return. */
  check(status: number): void {
    const thrown = this.#thrown;
    if (thrown) {
      this.#thrown = undefined;
      throw thrown.error;
    }
    if (status) throw failure(this.runtime.text(this.runtime.c.wake_world_error(this.pointer)), status);
  }

  /** @internal As `check`, for a call that gives a null id or pointer when it fails. */
  checkMade(made: unknown): void {
    this.check(made ? 0 : this.runtime.c.wake_world_error_status(this.pointer));
  }

  /** @internal */
  handleOf(thing: unknown, what: string): bigint {
    if (thing === null) return 0n;
    if (!(thing instanceof Thing) || thing.world !== this) throw wrongType(what, "one of this world", thing);
    return thing.handle;
  }

  /** @internal */
  wrap(handle: bigint): Thing | null {
    const kind = abi.kindWords[this.runtime.c.wake_kind_of(this.pointer, handle)];
    if (!kind || kind === "nothing") return null;
    const kept = this.#kept.get(handle);
    if (kept) return kept;
    return new classes[kind](this, kind, handle);
  }

  /** @internal Wraps what a call has made, and sets its fields. An error leaves nothing behind. */
  adopt(handle: bigint, fields?: object): Thing {
    const thing = this.wrap(handle);
    try {
      this.checkMade(thing);
      if (fields !== undefined) thing?.set(fields);
    } catch (error) {
      thing?.dispose();
      throw error;
    }
    if (thing && ["style", "collider", "clock", "prefab"].includes(thing.kind)) this.#kept.set(handle, thing);
    return thing as Thing;
  }

  /** @internal */
  destroy(thing: Thing): void {
    this.check(this.enter().wake_destroy(this.pointer, thing.handle));
    this.#kept.delete(thing.handle);
  }

  // ---- Creating

  #create<K extends Kind>(kind: K, fields: object | undefined): Things[K] {
    return this.adopt(this.enter().wake_create(this.pointer, abi.kindWords.indexOf(kind)), fields) as Things[K];
  }

  createTrail(fields?: table.TrailFields & EffectOptions): Things["trail"] {
    return this.#create("trail", fields);
  }

  createBlade(fields?: table.BladeFields & EffectOptions): Things["blade"] {
    return this.#create("blade", fields);
  }

  createLine(fields?: table.LineFields & Partial<Points> & EffectOptions): Things["line"] {
    return this.#create("line", fields);
  }

  createBeam(fields?: table.BeamFields & EffectOptions): Things["beam"] {
    return this.#create("beam", fields);
  }

  createLightning(fields?: table.LightningFields & EffectOptions): Things["lightning"] {
    return this.#create("lightning", fields);
  }

  createRope(fields?: table.RopeFields & EffectOptions): Things["rope"] {
    return this.#create("rope", fields);
  }

  createGhosts(fields?: table.GhostsFields & EffectOptions): Things["ghosts"] {
    return this.#create("ghosts", fields);
  }

  createParticles(fields?: table.ParticlesFields & EffectOptions): Things["particles"] {
    return this.#create("particles", fields);
  }

  createCollider(fields?: table.ColliderFields): Things["collider"] {
    return this.#create("collider", fields);
  }

  /** It starts from the default look of `kind`. */
  createStyle(fields?: table.StyleFields & WithPreset, kind: Kind = "trail"): Style {
    const c = this.enter(), room = 1024, def = this.runtime.scratch(room);
    this.check(c.wake_style_def_init(this.pointer, checkWord(kind, abi.kindWords, "kind"), def, room));
    return this.adopt(c.wake_style_create(this.pointer, def), fields) as Style;
  }

  createClock(fields?: ClockFields): Clock {
    return this.adopt(this.enter().wake_clock_create(this.pointer), fields) as Clock;
  }

  /** `parameters` may also hold a `clock`. */
  spawn(prefab: Prefab, transform?: Transform | null, parameters?: Parameters): Instance {
    const c = this.enter(), where = putTransform(this.runtime, transform);
    return this.adopt(c.wake_spawn(this.pointer, this.handleOf(prefab, "prefab"), where), parameters) as Instance;
  }

  /** For your own renderer. The adapters make their own. */
  createMesh(options: MeshOptions = {}): Mesh {
    return new Mesh(this, options);
  }

  // ---- Playing

  /** Advances by `dt` seconds, and records where the emitters are. */
  step(dt: number): void {
    this.check(this.enter().wake_step(this.pointer, checkNumber(dt, "dt")));
  }

  /** Moves each effect to its row of `positions`. `stride` is the numbers in a row: by default 2 in 2D, and 3 in 3D. */
  moveMany(effects: readonly Thing[], positions: Float32Array, stride = this.axes): void {
    const c = this.enter(), { runtime } = this, count = effects.length;
    if (!(checkInteger(stride, "stride") >= this.axes)) throw wrongType("stride", `${this.axes} or more`, stride);
    if (!(positions instanceof Float32Array) || !(positions.length >= (count - 1) * stride + this.axes)) {
      throw wrongType("positions", `a Float32Array with ${count} rows`, positions);
    }
    const ids = runtime.scratch(8 * count), rows = runtime.scratch(positions.byteLength), { words } = runtime;
    for (let i = 0; i < count; i++) {
      const effect = effects[i];
      if (effect?.world !== this) throw wrongType(`effects[${i}]`, "one of this world", effect);
      words[(ids >> 2) + 2 * i] = effect.id;
      words[(ids >> 2) + 2 * i + 1] = effect.id / 2 ** 32;
    }
    runtime.floats.set(positions, rows >> 2);
    this.check(c.wake_move_many(this.pointer, ids, 0, rows, 4 * stride, count));
  }

  /** Adds an offset to every position, and draws nothing for it. */
  shift(offset: Point): void {
    const c = this.enter();
    this.check(c.wake_world_shift(this.pointer, putPoint(this.runtime, offset, "offset")));
  }

  /** Seconds stepped so far. Set it when loading a saved game. */
  get time(): number {
    return this.enter().wake_world_time(this.pointer);
  }

  set time(time: number) {
    this.check(this.enter().wake_clock_set_time(this.pointer, 0n, checkNumber(time, "time")));
  }

  get kernel(): abi.WorldDef["kernel"] {
    return abi.kernelWords[this.enter().wake_world_kernel(this.pointer)] ?? "best";
  }

  /** How many things of a kind are alive, retired ones included. */
  count(kind: Kind): number {
    return this.enter().wake_world_count(this.pointer, checkWord(kind, abi.kindWords, "kind"));
  }

  /** Sixteen hex digits of all that has been simulated, equal to the native library's. */
  hash(): string {
    return BigInt.asUintN(64, this.enter().wake_world_hash(this.pointer)).toString(16).padStart(16, "0");
  }

  /** Lets beams and ropes meet your own physics. What `cast` throws is thrown when the step has finished. */
  setRayCast(cast: ((ray: Ray) => RayHit | null | undefined) | null): void {
    const c = this.enter();
    if (cast !== null && typeof cast !== "function") throw wrongType("cast", "a function or null", cast);
    if (cast) this.runtime.callbacks.set(this.#user, { castRay: (ray, hit) => this.#castRay(cast, ray, hit) });
    this.check(c.wake_world_set_ray_cast(this.pointer, cast ? c.wake_js_ray_cast() : 0, this.#user));
  }

  #castRay(cast: (ray: Ray) => RayHit | null | undefined, rayPointer: number, hit: number): boolean {
    if (this.#thrown) return false;
    const { runtime } = this, ray = read(runtime, abi.ray, rayPointer);
    this.busy = true;
    try {
      const found = cast({ ...ray, effect: this.wrap(BigInt(ray.effect)) as Effect });
      if (!found) return false;
      const { distance, normal, tag, reflects, friction } = found;
      write(runtime, abi.hit, hit, { distance: checkNumber(distance, "distance"), tag, reflects, friction });
      writePoint(runtime, hit + abi.hit.slots.normal.offset, normal, "normal");
      return true;
    } catch (error) {
      this.#thrown = { error };
      return false;
    } finally {
      this.busy = false;
    }
  }

  /** Keeps this moment, in a new snapshot or over an old one. */
  snapshot(reuse?: Snapshot): Snapshot {
    const snapshot = reuse ?? new Snapshot(this);
    this.check(this.enter().wake_snapshot_take(this.pointer, Snapshot.pointerOf(snapshot, this)));
    return snapshot;
  }

  /** Returns to that moment. Handles made since then will name new things, so drop them. */
  restore(snapshot: Snapshot): void {
    this.check(this.enter().wake_snapshot_restore(this.pointer, Snapshot.pointerOf(snapshot, this)));
  }

  get disposed(): boolean {
    return !this.pointer;
  }

  /** Frees the world, and its effects, meshes, snapshots and players. */
  dispose(): void {
    if (this.disposed) return;
    const c = this.enter();
    for (const dependent of this.dependents) dependent.dispose();
    c.wake_world_destroy(this.pointer);
    this.runtime.callbacks.delete(this.#user);
    this.#kept.clear();
    this.pointer = 0;
  }
}

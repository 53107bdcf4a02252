// wakefx: trails, ribbons and line effects.

export { Effect, type EffectOptions, type PathPoint, type Target } from "./effect.js";
export { WakeError, type ErrorCode, type Path } from "./error.js";
export type { Field, FieldValue, Kind } from "./fields.js";
export type { Entity, Ghost, Particle, PrefabEntry, Preset, Prop, RopeNode, SceneSettings } from "./generated/abi.js";
export type * from "./generated/fields.js";
export { shaderSource } from "./generated/shader.js";
export { Beam, Blade, Ghosts, Instance, Lightning, Line, Particles, Rope, Trail, type Hit, type Parameters } from "./kinds.js";
export { Mesh, type Draw, type MeshOptions } from "./mesh.js";
export { Player, type Camera } from "./player.js";
export { decodePicture, Scene, type Change } from "./scene.js";
export { Snapshot } from "./snapshot.js";
export { Clock, Collider, Prefab, Style, Thing, type ClockFields } from "./thing.js";
export type { Color, Picture, Point, Points, Pose, Texture, Transform, Vector3 } from "./values.js";
export type { Lens, View } from "./view.js";
export { load, Wake, type LoadOptions } from "./wake.js";
export { World, type Ray, type RayHit, type Space, type WorldOptions } from "./world.js";

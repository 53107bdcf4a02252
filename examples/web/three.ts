// A sword and missiles, from the built-in prefabs, through three.js's own bloom and tone mapping.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";
import { load, type Instance } from "wakefx";
import { Effects } from "wakefx/three";

// ---- An ordinary scene

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas") ?? undefined });
renderer.toneMapping = THREE.ACESFilmicToneMapping;
const scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera(42, 1, 0.1, 200);
scene.background = new THREE.Color("#3d4763");
scene.fog = new THREE.Fog(scene.background, 14, 60);
camera.position.set(0, 4.2, 10);
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.set(0, 2, 0);

const sun = new THREE.DirectionalLight("#fff1dc", 2.2);
sun.position.set(-5, 7, 4.5);
scene.add(sun, new THREE.HemisphereLight("#9db4e8", "#3a3632", 1));

function addSolid(geometry: THREE.BufferGeometry, color: string, parent: THREE.Object3D = scene): THREE.Mesh {
  const solid = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.7 }));
  parent.add(solid);
  return solid;
}

addSolid(new THREE.CircleGeometry(90).rotateX(-Math.PI / 2), "#4b4f58");
for (const x of [-4.5, 4.5]) addSolid(new THREE.CylinderGeometry(0.35, 0.42, 5), "#8d8a86").position.set(x, 2.5, -1);
const knight = addSolid(new THREE.CapsuleGeometry(0.3, 1.2), "#2f5fa8");
knight.position.set(0, 0.9, 2.5);
const shoulder = new THREE.Group();
shoulder.position.y = 0.3;
knight.add(shoulder);
const sword = addSolid(new THREE.BoxGeometry(1.4, 0.02, 0.08).translate(1.05, 0, 0), "#e8eef4", shoulder);

const composer = new EffectComposer(renderer, new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, samples: 4 }));
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new UnrealBloomPass(new THREE.Vector2(), 0.12, 0.3, 1.5));
composer.addPass(new OutputPass());

function resize(): void {
  renderer.setSize(innerWidth, innerHeight, false);
  composer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

// ---- Its effects

const wake = await load();
const world = wake.createWorld("3d"), effects = new Effects(world, renderer), library = wake.createScene();
const [slash, missile, impact] = [library.prefab(world, "slash"), library.prefab(world, "missile"), library.prefab(world, "impact")];
effects.sunDirection.copy(sun.position);
scene.add(effects);

const SWING_EVERY = 0.7, SWING_SECONDS = 0.26, FLIGHT_SECONDS = 2.4;
let swings = -1;

function swing(time: number): void {
  const count = Math.floor(time / SWING_EVERY), part = (time - count * SWING_EVERY) / SWING_SECONDS;
  if (count !== swings) {
    swings = count;
    // The shoulder is flipped for every second swing, so that the sword starts where it stopped.
    shoulder.rotation.set(0.5 + Math.PI * count, count % 2 ? Math.PI / 2 : -Math.PI / 2, 0);
    effects.follow(world.spawn(slash, null, { color: "#a8dcff", seed: count }), shoulder);
  }
  sword.rotation.y = THREE.MathUtils.degToRad(260 * THREE.MathUtils.smoothstep(part, 0, 1) - 130);
}

const FORWARD = new THREE.Vector3(1, 0, 0), heading = new THREE.Vector3();

class Rocket {
  readonly #body = addSolid(new THREE.ConeGeometry(0.1, 0.6).rotateZ(-Math.PI / 2).translate(0.3, 0, 0), "#d8d8d0");
  readonly #path: THREE.Curve<THREE.Vector3>;
  #exhaust: Instance | undefined;
  #flight = -1;

  constructor(private readonly seed: number) {
    const side = seed % 2 ? 1 : -1, at = (x: number, y: number, z: number) => new THREE.Vector3(side * x, y, z - seed);
    this.#path = new THREE.CubicBezierCurve3(at(-11, 1, -2), at(-4, 9 - seed, -6), at(5, 6, -1), at(3 + seed / 2, 0.2, 1));
  }

  fly(time: number): void {
    const flights = time / FLIGHT_SECONDS + this.seed / 3, body = this.#body;
    this.#path.getPoint(flights % 1, body.position);
    body.quaternion.setFromUnitVectors(FORWARD, this.#path.getTangent(flights % 1, heading));
    if (Math.floor(flights) === this.#flight) return;
    this.#flight = Math.floor(flights);
    if (this.#exhaust) {
      effects.follow(this.#exhaust, null).retire(); // its smoke stays, and fades
      world.spawn(impact, { origin: this.#path.getPoint(1) }, { seed: this.#flight });
    }
    this.#exhaust = effects.follow(world.spawn(missile, null, { size: 0.7, seed: this.seed }), body);
  }
}

const rockets = [new Rocket(0), new Rocket(1), new Rocket(2)];
let before: number | undefined;
renderer.setAnimationLoop((now) => {
  const dt = Math.min(now - (before ?? now), 50) / 1000;
  before = now;
  swing(world.time + dt);
  for (const rocket of rockets) rocket.fly(world.time + dt);
  effects.step(dt);
  controls.update();
  composer.render();
});

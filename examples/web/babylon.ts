// Ships with light trails around a PBR sphere, through Babylon's own bloom and tone mapping.

import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { DefaultRenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js";
import { Scene } from "@babylonjs/core/scene.js";
import { load } from "wakefx";
import { Effects } from "wakefx/babylon";

const engine = new Engine(document.querySelector("canvas")), scene = new Scene(engine);
addEventListener("resize", () => engine.resize());
scene.clearColor = new Color4(0.001, 0.001, 0.004);
const camera = new ArcRotateCamera("eye", -1.2, 1.25, 9.5, Vector3.Zero(), scene);
camera.attachControl();
new HemisphericLight("sky", new Vector3(-0.5, 1, -0.4), scene).intensity = 0.7;

const pipeline = new DefaultRenderingPipeline("post", true, scene, [camera]);
Object.assign(pipeline, { samples: 4, bloomEnabled: true, bloomThreshold: 0.9, bloomWeight: 0.12, bloomKernel: 96 });
scene.imageProcessingConfiguration.toneMappingEnabled = true;

const COLORS = ["#22c8ff", "#ff3d9a", "#ffb020", "#5dff8a", "#9a6bff", "#ff5a2a"] as const;
const metal = new PBRMaterial("metal", scene);
Object.assign(metal, { albedoColor: new Color3(0.2, 0.24, 0.36), metallic: 0.35, roughness: 0.3, maxSimultaneousLights: 8 });
CreateSphere("planet", { diameter: 4, segments: 48 }, scene).material = metal;

const wake = await load();
const world = wake.createWorld("3d"), effects = new Effects("effects", world, scene);

const orbits = COLORS.map((color, i) => {
  const plane = new TransformNode("plane", scene), orbit = new TransformNode("orbit", scene);
  plane.rotation.set(0.25 * i - 0.6, 1.1 * i, 0.45 * Math.sin(2 * i));
  orbit.parent = plane;
  orbit.rotation.y = 2.4 * i;

  const ship = CreateCylinder("ship", { diameterTop: 0, diameterBottom: 0.2, height: 0.4, tessellation: 4 }, scene);
  ship.parent = orbit;
  ship.position.x = 2.7 + 0.3 * i;
  ship.rotation.x = -Math.PI / 2;
  ship.material = metal;
  const lamp = new PointLight("lamp", new Vector3(0, -0.3, 0), scene);
  Object.assign(lamp, { parent: ship, diffuse: Color3.FromHexString(color), intensity: 14 });

  effects.follow(world.createTrail({ preset: "neon", color, widthHead: 0.2, intensity: 1.5, lifetime: 2 }), ship);
  effects.follow(world.createParticles({ preset: "glints", color, rate: 40, speed: 0.4, lifetime: 1.2 }), ship);
  return orbit;
});

engine.runRenderLoop(() => {
  const dt = Math.min(engine.getDeltaTime(), 50) / 1000;
  orbits.forEach((orbit, i) => (orbit.rotation.y += dt * (2 - 0.15 * i)));
  effects.step(dt);
  scene.render();
});

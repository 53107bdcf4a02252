import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { Effects } from "wakefx/three";

import { canvas, hdr, play, publish } from "./stage.js";
import text from "./materials.json?raw";

const { world, camera: lens, settings } = play(text, 1);
const renderer = new THREE.WebGLRenderer({ canvas }), scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(lens.fov, canvas.width / canvas.height, 0.1, 100);
camera.position.fromArray(lens.eye);
scene.background = new THREE.Color().setRGB(...settings.background, THREE.SRGBColorSpace);
const effects = new Effects(world, renderer);
scene.add(effects);
const composer = new EffectComposer(renderer);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new OutputPass());

publish({
  gl: renderer.getContext(),
  draw: () => (hdr ? composer.render() : renderer.render(scene, camera)),
  resize(width, height) {
    renderer.setSize(width, height);
    composer.setSize(width, height);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
  },
  addWall() {
    const wall = new THREE.Mesh(new THREE.PlaneGeometry(10, 10), new THREE.MeshBasicMaterial({ color: "#00ff00" }));
    wall.position.set(-5, 0, 3);
    scene.add(wall);
  },
  giveDepthOfPlaneAt(z) {
    const target = new THREE.WebGLRenderTarget(480, 270, { depthTexture: new THREE.DepthTexture(480, 270) });
    renderer.setRenderTarget(target);
    renderer.render(new THREE.Mesh(new THREE.PlaneGeometry(99, 99).translate(0, 0, z)), camera);
    renderer.setRenderTarget(null);
    effects.depthTexture = target.depthTexture;
  },
  addFog() {
    scene.fog = new THREE.Fog(scene.background, 1, 4);
  },
  follow() {
    const parent = new THREE.Group(), child = new THREE.Group();
    parent.add(child);
    child.position.x = 1;
    effects.position.y = 5;
    const trail = effects.follow(world.createTrail(), child);
    effects.follow(world.createTrail(), child).dispose();
    effects.step(0.01);
    parent.position.z = 2;
    effects.step(0.01);
    return Array.from(trail.paths()[0]);
  },
  dispose: () => effects.dispose(),
});

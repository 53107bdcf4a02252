import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { ImageProcessingPostProcess } from "@babylonjs/core/PostProcesses/imageProcessingPostProcess.js";
import "@babylonjs/core/Rendering/depthRendererSceneComponent.js";
import { Scene } from "@babylonjs/core/scene.js";
import { Effects } from "wakefx/babylon";

import { canvas, hdr, play, publish } from "./stage.js";
import text from "./materials.json?raw";

const { world, camera: lens, settings } = play(text, 1);
const engine = new Engine(canvas, false, { useExactSrgbConversions: true }), scene = new Scene(engine);
scene.useRightHandedSystem = true;
const camera = new TargetCamera("eye", Vector3.FromArray(lens.eye), scene), background = Color3.FromArray(settings.background);
camera.setTarget(Vector3.Zero());
camera.fov = lens.fov * Math.PI / 180;
scene.clearColor = (hdr ? background.toLinearSpace(true) : background).toColor4();
if (hdr) new ImageProcessingPostProcess("output", 1, camera, undefined, engine, false, Engine.TEXTURETYPE_HALF_FLOAT);
const effects = new Effects("effects", world, scene);

function draw() {
  if (engine._gl.isContextLost()) return; // as Babylon's own loop does
  engine.beginFrame();
  scene.render();
  engine.endFrame();
}

publish({
  gl: engine._gl,
  draw,
  async ready() {
    for (let i = 0; i < 2; i++) {
      draw();
      await scene.whenReadyAsync();
    }
  },
  resize: (width, height) => engine.setSize(width, height),
  addWall() {
    const wall = CreatePlane("wall", { size: 10 }, scene);
    wall.material = Object.assign(new StandardMaterial("green", scene),
      { disableLighting: true, backFaceCulling: false, emissiveColor: Color3.Green() });
    wall.position.set(-5, 0, 3);
  },
  giveDepthOfPlaneAt(z) {
    const plane = CreatePlane("plane", { size: 99, sideOrientation: 2 }, scene);
    plane.position.z = z;
    plane.layerMask = 0; // only the depth renderer draws it
    effects.depthTexture = scene.enableDepthRenderer(camera, false, true, undefined, true).getDepthMap();
    effects.depthTexture.renderList = [plane];
  },
  addFog() {
    Object.assign(scene, { fogMode: Scene.FOGMODE_LINEAR, fogStart: 1, fogEnd: 4, fogColor: background });
  },
  follow() {
    const parent = new TransformNode("parent", scene), child = new TransformNode("child", scene);
    child.parent = parent;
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

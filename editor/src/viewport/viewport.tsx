// The picture, its toolbar, and moving the camera with the mouse.

import { useSignal } from "@preact/signals";
import { Camera as CameraIcon, Dices, Flame, Move, RotateCcw, Triangle } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { applyDrawnMotion } from "../document/motions.js";
import { chooseBackdrop, missingTextures } from "../files/textures.js";
import { rounded } from "../numbers.js";
import { edit, is3d, json, selection } from "../state.js";
import { Button } from "../widgets/button.js";
import { drag, pointerFraction } from "../widgets/drag.js";
import { orbit, pan, unproject, zoom } from "./geometry.js";
import { Handles } from "./handles.js";
import * as options from "./options.js";
import { canvases, cells, cellSize, isContextLost, isRefining, pointAt, shown } from "./painter.js";
import { isPlaying, time } from "./playback.js";

function pickBackdrop(name: options.Backdrop, sideBySide: boolean): void {
  const chosen = sideBySide ? options.toggled(options.backdrops.value, name) : [name];
  if (name === "Picture" && !options.backdropPicture.value) void chooseBackdrop();
  else if (chosen.length) options.backdrops.value = options.BACKDROPS.filter((each) => chosen.includes(each));
}

function keepCamera(): void {
  const view = options.camera.value;
  if (!view) return;
  const keys = { eye: view.eye.map((each) => rounded(each, 3)), target: view.target.map((each) => rounded(each, 3)), height: view.span || undefined };
  if (edit(Object.entries(keys).filter(([, to]) => to).map(([key, to]) => ({ set: ["camera", key], to })))) options.camera.value = null;
}

function Toolbar() {
  const { backdrops, shading, showsSeeds, showsHandles, camera } = options, isPair = backdrops.value.length > 1;
  const toggleShading = (mode: typeof shading.value) => (shading.value = shading.value === mode ? "shaded" : mode);
  return (
    <div class="toolbar">
      <div class="segments" role="group" aria-label="Backdrop">
        {options.BACKDROPS.map((name) => (
          <Button key={name} title="Shift-click to see several side by side" pressed={backdrops.value.includes(name)}
            onClick={(event) => pickBackdrop(name, event.shiftKey)}>{name}</Button>
        ))}
        <Button title="Night and day, side by side" pressed={isPair} onClick={() => (backdrops.value = isPair ? ["Scene"] : ["Night", "Day"])}>Both</Button>
      </div>
      <span class="spacer" />
      {camera.value && is3d.value && <Button icon={CameraIcon} title="Make this view the scene's camera" onClick={keepCamera} />}
      {camera.value && <Button icon={RotateCcw} title="Back to the scene's camera" onClick={() => (camera.value = null)} />}
      <Button icon={Move} title="Handles" pressed={showsHandles.value} onClick={() => (showsHandles.value = !showsHandles.value)} />
      <Button icon={Triangle} pressed={shading.value === "wireframe"} onClick={() => toggleShading("wireframe")}>Wireframe</Button>
      <Button icon={Flame} title="Red is few layers on a pixel, and white is many" pressed={shading.value === "overdraw"}
        onClick={() => toggleShading("overdraw")}>Overdraw</Button>
      <Button icon={Dices} pressed={showsSeeds.value} onClick={() => (showsSeeds.value = !showsSeeds.value)}>Seeds</Button>
    </div>
  );
}

function Cost() {
  const { vertices = 0, draws = 0, milliseconds = 0 } = shown.value ?? {};
  return (
    <span class="cost">
      {vertices.toLocaleString("en")} vertices · {draws} {draws === 1 ? "draw" : "draws"}
      {milliseconds > 0 && ` · ${milliseconds.toFixed(2)} ms a step`}
      {isRefining.value && " · refining…"}
    </span>
  );
}

function notice(): string | undefined {
  const [missing] = missingTextures.value;
  if (isContextLost.value) return "The graphics driver has reset. The picture returns when it is back, and your work is safe.";
  if (options.isDrawingMotion.value) return "Drag here, at the speed that it should move. Escape cancels.";
  if (options.lonePrefab.value !== null) return "Nothing in the scene spawns this prefab, so it is shown by itself.";
  return missing && `The texture ${missing} is missing. Drop it on this page.`;
}

export function Viewport() {
  const first = useRef<HTMLDivElement>(null), stroke = useSignal("");
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      cellSize.value = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    });
    if (first.current) observer.observe(first.current);
    return () => observer.disconnect();
  }, []);

  /** The pointer's offset from the cell's middle, in cell heights. */
  function screenPointOf(event: MouseEvent, cell: Element): [number, number] {
    const [x, y] = pointerFraction(event, cell);
    return [(x - 0.5) * cell.clientWidth / cell.clientHeight, y - 0.5];
  }

  function press(event: PointerEvent): void {
    const view = shown.value?.camera, cell = event.currentTarget as Element, points: number[][] = [];
    if (!view) return;
    if (!options.isDrawingMotion.value) {
      const move = is3d.value && event.button === 0 && !event.shiftKey ? orbit : pan;
      drag(event, (_, dx, dy) => (options.camera.value = move(view, dx / cell.clientHeight, dy / cell.clientHeight)));
      return;
    }
    const record = (now: PointerEvent): void => {
      const [x, y] = pointerFraction(now, cell);
      points.push([(now.timeStamp - event.timeStamp) / 1000, ...unproject(view, ...screenPointOf(now, cell))]);
      stroke.value += `${x * cell.clientWidth},${y * cell.clientHeight} `;
    };
    record(event);
    drag(event, record, () => {
      stroke.value = "";
      if (options.isDrawingMotion.value) edit(applyDrawnMotion(json.value, selection.value, points));
      options.isDrawingMotion.value = false;
      time.value = 0;
      isPlaying.value = true;
    });
  }

  function wheel(event: WheelEvent): void {
    const view = options.camera.value ?? shown.value?.camera;
    event.preventDefault();
    if (view) options.camera.value = zoom(view, 1.0015 ** event.deltaY, ...screenPointOf(event, event.currentTarget as Element));
  }

  function hover(event: PointerEvent): void {
    const view = shown.value?.camera;
    if (view) pointAt(unproject(view, ...screenPointOf(event, event.currentTarget as Element)));
  }

  const { length } = cells.value, isDrawing = options.isDrawingMotion.value;
  return (
    <main class="viewport" aria-label="Viewport" aria-busy={isRefining}>
      <Toolbar />
      <div class={`cells ${isDrawing ? "drawing" : ""}`} style={{ gridTemplateColumns: `repeat(${length === 4 ? 2 : Math.min(length, 3)}, 1fr)` }}>
        {cells.value.map(({ label }, i) => (
          <div class="cell" key={i} ref={i ? undefined : first} onPointerDown={press} onPointerMove={hover} onWheel={wheel}
            onContextMenu={(event) => event.preventDefault()}>
            <canvas ref={(canvas) => void (canvases[i] = canvas)} />
            {length > 1 && <span class="caption">{label}</span>}
            {i === 0 && options.showsHandles.value && !isDrawing && <Handles />}
            {i === 0 && isDrawing && <svg class="handles"><polyline class="stroke" points={stroke} /></svg>}
          </div>
        ))}
        {notice() && <p class="notice" role="status">{notice()}</p>}
        <Cost />
      </div>
    </main>
  );
}

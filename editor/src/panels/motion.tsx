// Motions to try the effect on.

import { ArrowLeftToLine, ChevronsRight, Crosshair, Orbit, PenLine, Rocket, Sword, type LucideIcon } from "lucide-preact";

import { entitiesOf, labelOf } from "../document/json.js";
import { applyMotion, carrierOf, MOTIONS, type MotionName } from "../document/motions.js";
import { toLabel } from "../inspector/row.js";
import { edit, json, selection } from "../state.js";
import { isDrawingMotion, showsSeeds } from "../viewport/options.js";
import { chosenLoop, isPlaying, time } from "../viewport/playback.js";
import { Button } from "../widgets/button.js";

const ICONS: Record<MotionName, LucideIcon> = { still: Crosshair, left: ArrowLeftToLine, swing: Sword, missile: Rocket, dash: ChevronsRight, orbit: Orbit };

function tryOn(name: MotionName): void {
  if (!edit(applyMotion(json.value, selection.value, name))) return;
  chosenLoop.value = null;
  time.value = 0;
  isPlaying.value = true;
}

function toggleDrawing(): void {
  isDrawingMotion.value = !isDrawingMotion.value;
  showsSeeds.value = false;
}

export function Motion() {
  const carrier = entitiesOf(json.value, null)[carrierOf(json.value, selection.value)], { prefab } = selection.value;
  if (!carrier && prefab === null) return <p class="hint">Select a layer, to give it a motion.</p>;
  return (
    <div class="scroll motions">
      <p class="hint">
        {carrier ? <>These replace the motion of <b>{labelOf(carrier)}</b>.</> : "These add an entity to the scene, which carries the prefab."}
        {prefab !== null && " A game that spawns the prefab moves it by itself."}
      </p>
      {(Object.keys(MOTIONS) as MotionName[]).map((name) => (
        <Button key={name} icon={ICONS[name]} onClick={() => tryOn(name)}><b>{toLabel(name)}</b> <small>{MOTIONS[name]}</small></Button>
      ))}
      <Button icon={PenLine} pressed={isDrawingMotion.value} onClick={toggleDrawing}><b>Draw</b> <small>Drag in the picture, with your own timing.</small></Button>
    </div>
  );
}

// Playing, scrubbing, the loop range, and the keys of the selected layer.

import { computed } from "@preact/signals";
import { Pause, Play, SkipBack, StepBack, StepForward } from "lucide-preact";

import { clockOf, keyedValues, moveKey, removeKey, type KeyedValue } from "../document/tracks.js";
import { toLabel } from "../inspector/row.js";
import { clamp } from "../numbers.js";
import { edit, endGesture, json, selection } from "../state.js";
import { chosenLoop, duration, isPlaying, loop, pauseAt, speed, stepFrames, time, toFrame, togglePlaying } from "../viewport/playback.js";
import { FPS } from "../viewport/stage.js";
import { Button } from "../widgets/button.js";
import { drag, pointerFraction } from "../widgets/drag.js";
import { Choice } from "../widgets/inputs.js";
import { Slider } from "../widgets/slider.js";

const MAX_KEYS = 200;
const percent = (seconds: number): string => `${100 * seconds / duration.value}%`;
const readout = computed(() => time.value.toFixed(2));
const headStyle = computed(() => `left: ${percent(Math.min(time.value, duration.value))}`);
const directionOf = ({ key }: KeyboardEvent): number => ({ ArrowLeft: -1, ArrowRight: 1 })[key] ?? 0;

/** When the selected entity's own clock last stood at 0, in the scene's time. */
const clockStart = computed(() => {
  const own = clockOf(json.value, selection.value, time.value);
  return toFrame(time.value - own.time / own.speed);
});

function timeAt(event: PointerEvent, lane: Element): number {
  return toFrame(clamp(pointerFraction(event, lane)[0], 0, 1) * duration.value);
}

function scrub(event: PointerEvent): void {
  const lane = event.currentTarget as Element;
  pauseAt(timeAt(event, lane));
  drag(event, (now) => pauseAt(timeAt(now, lane)));
}

function LoopEnd({ end }: { end: 0 | 1 }) {
  function moveTo(seconds: number): void {
    const [start, stop] = loop.value;
    const range = end ? [start, Math.max(seconds, start + 1 / FPS)] as const : [clamp(seconds, 0, stop - 1 / FPS), stop] as const;
    chosenLoop.value = [range[0], range[1] >= duration.value - 0.5 / FPS ? Infinity : range[1]];
  }
  function press(event: PointerEvent): void {
    const lane = (event.currentTarget as Element).parentElement as Element;
    event.stopPropagation();
    drag(event, (now) => moveTo(timeAt(now, lane)));
  }
  function keyDown(event: KeyboardEvent): void {
    if (!directionOf(event)) return;
    event.preventDefault();
    moveTo(loop.value[end] + directionOf(event) / FPS);
  }
  const label = end ? "End of the loop" : "Start of the loop";
  return <button type="button" class="loop-end" style={{ left: percent(loop.value[end]) }} title={label} aria-label={label} onPointerDown={press} onKeyDown={keyDown} />;
}

function Ruler() {
  const power = 10 ** Math.floor(Math.log10(duration.value / 8)), step = ([1, 2, 5].find((each) => duration.value / (each * power) <= 12) ?? 10) * power;
  const [start, end] = loop.value;
  return (
    <div class="lane ruler" aria-label="Time" onPointerDown={scrub}>
      <span class="loop" style={{ left: percent(start), width: percent(end - start) }} />
      {Array.from({ length: Math.ceil(duration.value / step - 0.4) }, (_, i) =>
        <span key={i} class="tick" style={{ left: percent(i * step) }}>{Number((i * step).toPrecision(3))}</span>)}
      <LoopEnd end={0} />
      <LoopEnd end={1} />
    </div>
  );
}

function Track({ track: { label, path, keys, ease } }: { track: KeyedValue }) {
  const start = clockStart.value, pace = clockOf(json.value, selection.value, 0).speed, name = toLabel(label);
  function press(event: PointerEvent, index: number, at: number): void {
    const lane = (event.currentTarget as Element).parentElement as Element;
    event.stopPropagation();
    pauseAt(at);
    drag(event, (now) => edit(moveKey(path, keys, index, (timeAt(now, lane) - start) * pace), "key"), endGesture);
  }
  function keyDown(event: KeyboardEvent, index: number): void {
    if (event.key === "Delete" || event.key === "Backspace") edit(removeKey(path, keys, index));
    else if (directionOf(event)) edit(moveKey(path, keys, index, toFrame((keys[index]?.[0] ?? 0) + directionOf(event) / FPS)), "key");
    else return;
    event.preventDefault();
  }
  return (
    <>
      <div class="line">
        <span class="name">{name}</span>
        <Choice label={`Ease of ${name}`} value={ease} words={["linear", "smooth", "inOut", "hold"]} onChange={(to) => edit([{ set: [...path, "ease"], to }])} />
      </div>
      <div class="lane" onPointerDown={scrub}>
        {keys.slice(0, MAX_KEYS).map(([own], i) => ({ i, at: start + own / pace })).filter(({ at }) => at >= 0 && at <= duration.value).map(({ i, at }) => (
          <button key={i} type="button" class="diamond" style={{ left: percent(at) }} aria-label={`${name} key ${i + 1}`} title="Drag to move. Delete removes it."
            onPointerDown={(event) => press(event, i, at)} onKeyDown={(event) => keyDown(event, i)} onBlur={endGesture} />
        ))}
      </div>
    </>
  );
}

export function Timeline() {
  const tracks = keyedValues(json.value, selection.value);
  return (
    <section class="timeline" aria-label="Timeline">
      <div class="toolbar">
        <Button icon={SkipBack} title="To the start (Home)" onClick={() => (time.value = loop.value[0])} />
        <Button icon={StepBack} title="Back a frame (←)" onClick={() => stepFrames(-1)} />
        <Button class="primary" icon={isPlaying.value ? Pause : Play} title={isPlaying.value ? "Pause (Space)" : "Play (Space)"} onClick={togglePlaying} />
        <Button icon={StepForward} title="On a frame (→)" onClick={() => stepFrames(1)} />
        <span class="readout" role="timer">{readout}</span>
        <small>of</small>
        <Slider label="Duration" unit="s" value={duration.value} range={[0, 10]} limits={[0.1, 3600]} onChange={(to) => edit([{ set: ["duration"], to }], "duration")} />
        <span class="spacer" />
        {chosenLoop.value && <Button onClick={() => (chosenLoop.value = null)}>Loop it all</Button>}
        <div class="segments" role="group" aria-label="Speed">
          {[0.1, 0.25, 0.5, 1].map((each) => <Button key={each} pressed={speed.value === each} onClick={() => (speed.value = each)}>{`${each}×`}</Button>)}
        </div>
      </div>
      <div class="scroll">
        <div class="tracks">
          <small>{tracks.length ? "Keys" : "◆ by a field adds a key"}</small>
          <Ruler />
          {tracks.map((track) => <Track key={JSON.stringify(track.path)} track={track} />)}
          <div class="playhead"><span style={headStyle} /></div>
        </div>
      </div>
    </section>
  );
}

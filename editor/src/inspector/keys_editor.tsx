// Curves, gradients and HDR ramps. A key is its place from 0 to 1, and then its values.

import { useSignal } from "@preact/signals";
import { Plus, Trash2 } from "lucide-preact";

import { clamp, rounded } from "../numbers.js";
import { endGesture } from "../state.js";
import { Button } from "../widgets/button.js";
import { drag, pointerFraction } from "../widgets/drag.js";
import { ColorInput } from "../widgets/inputs.js";
import { Slider } from "../widgets/slider.js";
import type { Spec } from "./row.js";

type Keys = readonly (readonly number[])[];

function keyAt(keys: Keys, place: number, size: number): number[] {
  const before = keys.findLast(([at = 0]) => at <= place) ?? keys[0], after = keys.find(([at = 0]) => at > place) ?? before;
  const fraction = (place - (before?.[0] ?? 0)) / ((after?.[0] ?? 0) - (before?.[0] ?? 0) || Infinity);
  return Array.from({ length: size }, (_, i) => rounded(i ? (before?.[i] ?? 1) * (1 - fraction) + (after?.[i] ?? 1) * fraction : place, 3));
}

/** A colour that is brighter than white shows paler, as it does in the picture. */
function cssColor([, r = 1, g = 1, b = 1, alpha = 1, intensity = 1]: readonly number[]): string {
  return `rgb(${[r, g, b].map((each) => 255 * Math.min(each * intensity ** 0.45, 1)).join(" ")} / ${alpha})`;
}

export function KeysEditor({ spec, label, keys, onChange }: { spec: Spec; label: string; keys: Keys; onChange(keys: Keys): void }) {
  const chosen = useSignal(0), { keySize: size } = spec, isCurve = size === 2, isFull = keys.length * size >= spec.maxCount;
  const index = Math.min(chosen.value, keys.length - 1), key = keys[index];
  const top = Math.max(1, ...keys.map(([, factor = 0]) => factor)) * 1.25, percent = (fraction: number): string => `${100 * fraction}%`;

  /** A key cannot pass its neighbours. */
  function replace(all: Keys, which: number, [place = 0, ...values]: readonly number[]): void {
    onChange(all.with(which, [clamp(rounded(place, 3), all[which - 1]?.[0] ?? 0, all[which + 1]?.[0] ?? 1), ...values]));
  }

  function add(place: number, factor?: number): Keys {
    const added = factor === undefined ? keyAt(keys, place, size) : [rounded(place, 3), rounded(factor, 2)];
    const all = [...keys, added].sort(([a = 0], [b = 0]) => a - b);
    chosen.value = all.indexOf(added);
    onChange(all);
    return all;
  }

  function addInWidestGap(): void {
    const gaps = keys.slice(1).map(([end = 1], i) => [end - (keys[i]?.[0] ?? 0), end]), [width = 0, end = 1] = gaps.sort(([a = 0], [b = 0]) => b - a)[0] ?? [];
    if (keys.length) add(end - width / 2);
    else onChange([keyAt([], 0, size), keyAt([], 1, size)]);
    endGesture();
  }

  function remove(): void {
    onChange(keys.toSpliced(index, 1));
    endGesture();
  }

  function press(event: PointerEvent, which?: number): void {
    const area = (event.currentTarget as Element).closest(".keys-area") as Element, [x, y] = pointerFraction(event, area);
    event.stopPropagation();
    if (which === undefined && isFull) return;
    const all = which === undefined ? add(clamp(x, 0, 1), isCurve ? top * (1 - y) : undefined) : keys;
    const held = (chosen.value = which ?? chosen.value), [place = 0, ...values] = all[held] ?? [];
    drag(event, (_, dx, dy) => replace(all, held, [place + dx / area.clientWidth,
      ...(isCurve ? [clamp(rounded((values[0] ?? 1) - top * dy / area.clientHeight, 2), 0, spec.max)] : values)]), endGesture);
  }

  function keyDown(event: KeyboardEvent): void {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Delete" || event.key === "Backspace") remove();
    else if (direction && key) replace(keys, index, key.with(0, (key[0] ?? 0) + 0.01 * direction));
    else return;
    event.preventDefault();
  }

  const part = (name: string, at: number, most: number, limit = most) => key && (
    <Slider label={`${label} ${name}`} unit={name} value={key[at] ?? 1} range={[0, most]} limits={[0, limit]}
      onChange={(value) => replace(keys, index, key.with(at, value))} />
  );
  const ends = [keyAt(keys, 0, size), ...keys, keyAt(keys, 1, size)], stops = ends.map((each) => `${cssColor(each)} ${percent(each[0] ?? 0)}`);
  if (!key) return <Button icon={Plus} title={`Add ${label.toLowerCase()}`} onClick={addInWidestGap}>Add</Button>;
  return (
    <div class="keys">
      <div class={`keys-area ${isCurve ? "curve" : "gradient"}`} title="Click to add a key" onPointerDown={(event) => press(event)}>
        {isCurve ? (
          <svg viewBox={`0 0 1 ${top}`} preserveAspectRatio="none">
            <polygon points={`0,${top} ${ends.map(([place, factor = 1]) => `${place},${top - factor}`).join(" ")} 1,${top}`} />
          </svg>
        ) : <span style={{ background: `linear-gradient(to right, ${stops.join()})` }} />}
        {keys.map((each, i) => (
          <button key={i} type="button" class="stop" aria-label={`${label} key ${i + 1}`} aria-pressed={i === index}
            style={{ left: percent(each[0] ?? 0), ...(isCurve ? { top: percent(1 - (each[1] ?? 1) / top) } : { background: cssColor(each.with(4, 1)) }) }}
            onPointerDown={(event) => press(event, i)} onFocus={() => (chosen.value = i)} onKeyDown={keyDown} onBlur={endGesture} />
        ))}
      </div>
      <div class="line">
        {part("at", 0, 1)}
        {isCurve ? part("times", 1, 2, spec.max) : (
          <ColorInput label={`${label} color`} value={key.slice(1)} onChange={(values) => replace(keys, index, [key[0] ?? 0, ...values])} />
        )}
        {size > 4 && part("alpha", 4, 1)}
        {size > 5 && part("HDR", 5, 16, spec.max)}
        <Button icon={Plus} title={`Add a key to ${label}`} disabled={isFull} onClick={addInWidestGap} />
        <Button icon={Trash2} title={`Remove the key from ${label}`} onClick={remove} />
      </div>
    </div>
  );
}

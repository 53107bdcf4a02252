// A number to drag, to step with the arrow keys, or to type.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";

import { clamp, rounded, tidy } from "../numbers.js";
import { endGesture, showError } from "../state.js";
import { drag } from "./drag.js";

interface Props {
  label: string;
  value: number;
  /** The range that its width covers. */
  range: readonly [number, number];
  limits?: readonly [number, number];
  isWhole?: boolean;
  unit?: string;
  onChange(value: number): void;
}

export function Slider({ label, value, range, limits = range, isWhole, unit, onChange }: Props) {
  const typed = useSignal<string | null>(null), [low, high] = range;
  const isEditing = useRef(false); // then a press places the caret, and does not drag
  // A value far below the usual range needs finer steps.
  const isSmall = !isWhole && low === 0 && high < limits[1] && value > 0 && value < high / 10;
  const span = isSmall ? Math.max(10 * value, high / 20) : Math.max(high - low, Math.abs(value));
  const decimals = isWhole ? 0 : Math.max(Math.ceil(Math.log10(100 / span)), 0);
  const moveBy = (fraction: number, isFine: boolean): void =>
    onChange(clamp(rounded(value + fraction * span * (isFine ? 0.1 : 1), decimals + Number(isFine && !isWhole)), ...limits));

  function press(event: PointerEvent): void {
    const input = event.currentTarget as HTMLInputElement, width = Math.max(input.clientWidth, 150);
    if (isEditing.current || event.button !== 0) return;
    event.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
    drag(event, ({ shiftKey }, dx) => moveBy(dx / width, shiftKey), (moved) => {
      isEditing.current = !moved;
      if (moved) endGesture();
      else input.focus();
    });
  }

  function commit(): void {
    const text = typed.value?.trim().replace(/^(-?\d*),(\d{1,2})$/, "$1.$2");
    typed.value = null;
    isEditing.current = false;
    if (text && Number.isFinite(Number(text))) onChange(Number(text));
    else if (text) showError(`${label}: "${text}" is not a number`);
    endGesture();
  }

  function keyDown(event: KeyboardEvent): void {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape" || direction) typed.value = null;
    if (event.key === "Enter") commit();
    if (!direction) return;
    event.preventDefault();
    moveBy(direction * (event.shiftKey ? 10 : 1) * (isWhole ? 1 / span : 0.01), false);
  }

  return (
    <span class="slider" style={{ "--fill": low < 0 ? 0 : clamp((value - low) / (high - low), 0, 1) }}>
      <input type="text" inputmode="decimal" role="spinbutton" aria-label={label} aria-valuenow={value} value={typed.value ?? String(tidy(value, 4))}
        data-typing={typed.value !== null} onPointerDown={press} onKeyDown={keyDown} onBlur={commit}
        onFocus={(event) => event.currentTarget.select()} onInput={(event) => (typed.value = event.currentTarget.value)} />
      {unit && <small>{unit}</small>}
    </span>
  );
}

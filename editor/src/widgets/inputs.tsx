// Small inputs that the panels share.

import { rounded } from "../numbers.js";
import { endGesture } from "../state.js";

const toHex = (color: readonly number[]): string =>
  `#${color.slice(0, 3).map((each) => Math.round(255 * each).toString(16).padStart(2, "0")).join("")}`;
const fromHex = (hex: string): number[] => [1, 3, 5].map((start) => rounded(parseInt(hex.slice(start, start + 2), 16) / 255, 3));

/** It keeps any numbers after the first three. */
export function ColorInput({ label, value, onChange }: { label: string; value: readonly number[]; onChange(color: number[]): void }) {
  return (
    <input type="color" aria-label={label} value={toHex(value)} onChange={endGesture}
      onInput={(event) => onChange([...fromHex(event.currentTarget.value), ...value.slice(3)])} />
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  words: readonly string[];
  /** What the empty word is called. */
  none?: string;
  onChange(word: string): void;
}

/** It goes back to its value if the change is refused. */
export function Choice({ label, value, words, none = "none", onChange }: ChoiceProps) {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget: select }) => {
      const word = select.value;
      select.value = value;
      onChange(word);
      endGesture();
    }}>
      {[...new Set([...words, value])].map((word) => <option key={word} value={word}>{word || none}</option>)}
    </select>
  );
}

/** It gives its text on Enter, or when it loses the focus. Escape drops what was typed. */
export function TextInput({ label, value, onChange }: { label: string; value: string; onChange(text: string): void }) {
  return (
    <input key={value} type="text" aria-label={label} defaultValue={value} spellcheck={false}
      onKeyDown={(event) => event.key === "Escape" && (event.currentTarget.value = value)}
      onChange={(event) => {
        onChange(event.currentTarget.value);
        endGesture();
      }} />
  );
}

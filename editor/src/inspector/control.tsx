// The input that suits a row's type.

import { FolderOpen } from "lucide-preact";

import { chooseTexture } from "../files/textures.js";
import { endGesture, is3d, json, metre, selection, showError, version } from "../state.js";
import { Button } from "../widgets/button.js";
import { Choice, ColorInput, TextInput } from "../widgets/inputs.js";
import { Slider } from "../widgets/slider.js";
import { sliderRange } from "./hints.js";
import { KeysEditor } from "./keys_editor.js";
import type { Row } from "./row.js";
import { otherNames } from "./rows.js";

interface Props {
  row: Row;
  /** With undefined, the key is taken out of the file. */
  onChange(value: unknown): void;
}

const POINT = "a point";

/** In 2D a z of 0 is left out. */
function numbersOf({ spec: { type, maxCount }, value }: Row): number | number[] {
  if (type === "angles" && typeof value === "number") return is3d.value ? [0, 0, value] : value;
  if (type !== "vector" && type !== "anchor") return Array.isArray(value) || typeof value === "number" ? value : maxCount > 1 ? [] : 0;
  const [x = 0, y = 0, z = 0] = Array.isArray(value) ? value as number[] : [];
  return is3d.value || z ? [x, y, z] : [x, y];
}

function Numbers({ row, onChange }: Props) {
  const { spec, label } = row, numbers = numbersOf(row);
  const shared = {
    range: sliderRange(spec, metre.value, row.path.includes("blade")), limits: [spec.min, spec.max] as const,
    isWhole: spec.type === "integer" || spec.name === "size" || spec.name === "flipbook",
  };
  const unit = spec.unit.replace("units", is3d.value ? "m" : "px").replace("^2", "²");
  if (typeof numbers === "number") return <Slider label={label} value={numbers} unit={unit} {...shared} onChange={onChange} />;
  const nameOf = (i: number): string => (spec.type === "list" ? String(i + 1) : "xyz".charAt(i));
  return numbers.map((value, i) => (
    <Slider key={i} label={`${label} ${nameOf(i)}`} value={value} unit={spec.type === "list" ? "" : nameOf(i)} {...shared}
      onChange={(number) => onChange(numbers.with(i, number))} />
  ));
}

function Input({ row, onChange }: Props) {
  const { spec, label, value } = row;
  const toggle = (isOn: boolean) => (
    <input type="checkbox" aria-label={label} checked={isOn} onChange={() => {
      onChange(!isOn);
      endGesture();
    }} />
  );
  switch (spec.type) {
    case "bool": return toggle(Boolean(value));
    case "choice": return <Choice label={label} value={String(value)} words={spec.words} onChange={(word) => onChange(word || undefined)} />;
    case "text": return <TextInput label={label} value={String(value ?? "")} onChange={(text) => onChange(text || undefined)} />;
    case "keys": return <KeysEditor spec={spec} label={label} keys={value as number[][]} onChange={onChange} />;
    case "json": return (
      <TextInput label={label} value={JSON.stringify(value) ?? ""} onChange={(text) => {
        try {
          onChange(text.trim() ? JSON.parse(text) : undefined);
        } catch {
          showError(`${label}: expected a list in JSON, such as [[0, 0], [1, 2]]`);
        }
      }} />
    );
    case "texture": return (
      <>
        <Choice label={label} value={String(value)} words={[...spec.words, ...version.value.textures.keys()]} onChange={onChange} />
        <Button icon={FolderOpen} title={`Choose a PNG as the ${spec.name}`} onClick={() => chooseTexture(row.path)} />
      </>
    );
    case "anchor": return (
      <>
        <Choice label={`${label} is`} value={Array.isArray(value) ? POINT : String(value ?? "")} none="not given"
          words={["", POINT, ...otherNames({ json: json.value, place: selection.value })]}
          onChange={(word) => onChange(word === POINT ? [metre.value, 0] : word || undefined)} />
        {Array.isArray(value) && <span class="line whole"><Numbers row={row} onChange={onChange} /></span>}
      </>
    );
    case "color": {
      const color = value as number[];
      return (
        <>
          <ColorInput label={label} value={color} onChange={onChange} />
          {color.length > 3 && <Slider label={`${label} alpha`} unit="alpha" value={color[3] ?? 1} range={[0, 1]} onChange={(alpha) => onChange(color.with(3, alpha))} />}
        </>
      );
    }
    default: return (
      <>
        {spec.words.includes("true") && toggle((value as number[]).length > 0)}
        <Numbers row={row} onChange={onChange} />
      </>
    );
  }
}

/** "auto" and "infinite" are a button beside the input. */
export function Control({ row, onChange }: Props) {
  const { spec, value } = row, word = spec.words.find((each) => each === "auto" || each === "infinite");
  if (!word) return <Input row={row} onChange={onChange} />;
  const isWord = value === word, start = spec.type === "color" ? [1, 1, 1] : Math.max(sliderRange(spec, metre.value)[1] / 2, spec.min);
  return (
    <>
      {!isWord && <Input row={row} onChange={onChange} />}
      <Button class={isWord ? "grow" : "word"} title={`${row.label}: ${word}`} pressed={isWord} onClick={() => {
        onChange(isWord ? start : word);
        endGesture();
      }}>{isWord || word === "auto" ? word : "∞"}</Button>
    </>
  );
}

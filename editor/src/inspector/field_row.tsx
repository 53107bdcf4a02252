// One field: its name, its input, and buttons for keys, parameters and resetting.

import { computed, effect, signal } from "@preact/signals";
import { Diamond, Link, RotateCcw } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Change } from "wakefx";

import { groupOf } from "../document/json.js";
import { bind, expose } from "../document/layers.js";
import { isTrack, keyIndexAt, removeKey, setKey, type Track } from "../document/tracks.js";
import { edit, json, selection } from "../state.js";
import { isPlaying, pauseAt, time as playhead } from "../viewport/playback.js";
import { Button } from "../widgets/button.js";
import { Choice } from "../widgets/inputs.js";
import { Slider } from "../widgets/slider.js";
import { Control } from "./control.js";
import type { Row } from "./row.js";

/** The row that the pointer or the focus was last in. */
export const explained = signal<Row | null>(null);
effect(() => (void selection.value, void (explained.value = null)));

const NEW_PARAMETER = "new parameter…";

// As text, so that rows are drawn again only when the names change.
const parameterNames = computed(() => JSON.stringify(Object.keys(groupOf(json.value, selection.value.prefab).parameters ?? {})));

function Binding({ row, prefab, track }: { row: Row; prefab: string; track: Track }) {
  const { path, own, value, label } = row, names = JSON.parse(parameterNames.value) as string[];
  const unbound: Change[] = [{ set: path, to: track.keys ? { keys: track.keys, ease: track.ease } : value }];
  return (
    <Choice label={`${label} follows`} value={track.parameter ?? ""} words={["", ...names, NEW_PARAMETER]} none="no parameter"
      onChange={(name) => edit(name === NEW_PARAMETER ? expose(json.value, prefab, path, value)
        : name ? bind(json.value, prefab, path, own, value, name) : unbound)} />
  );
}

/** `time` is the playhead's, on the entity's own clock. */
function RowBody({ row, time }: { row: Row; time: number }) {
  const { spec, label, path, own, value } = row, track: Track = isTrack(own) ? own : {}, { prefab } = selection.value;
  const gesture = JSON.stringify(path), keyHere = track.keys ? keyIndexAt(track.keys, time) : -1;
  const isNumeric = value !== undefined && [value].flat().every((each) => typeof each === "boolean" || typeof each === "number");
  const isBound = track.parameter !== undefined;

  function onChange(to: unknown): void {
    const addsKey = track.keys && to !== undefined && typeof to !== "string";
    if (addsKey && isPlaying.value) pauseAt(playhead.value);
    edit(addsKey ? setKey(path, own, time, to) : [to === undefined ? { remove: path } : { set: path, to }], gesture);
  }

  function toggleKey(): void {
    pauseAt(playhead.value);
    edit(track.keys && keyHere >= 0 ? removeKey(path, track.keys, keyHere) : setKey(path, own, time, value));
  }

  const explain = (): unknown => (explained.value = row), isWide = spec.type === "keys" && (value as unknown[]).length > 0;
  return (
    <div class={`row ${own === undefined ? "" : "changed"} ${row.isInactive ? "idle" : ""} ${isWide ? "wide" : ""}`} role="group" aria-label={label}
      onPointerEnter={explain} onFocusIn={explain}>
      <span class="label" title={spec.help}>{label}</span>
      <span class="control">
        {!isBound ? <Control row={row} onChange={onChange} /> : prefab !== null && <Binding row={row} prefab={prefab} track={track} />}
        {isBound && !track.keys && typeof value === "number" && (
          <Slider label={`${label} times`} unit="times" value={Number(track.times ?? 1)} range={[0, 3]} limits={[-1e6, 1e6]}
            onChange={(to) => edit([{ set: [...path, "times"], to }], gesture)} />
        )}
      </span>
      <span class="actions">
        {row.isBindable && isNumeric && prefab !== null && !isBound && (
          <span class="bind" title="Follow a parameter"><Link size={13} /><Binding row={row} prefab={prefab} track={track} /></span>
        )}
        {spec.isKeyable && isNumeric && !isBound && (
          <Button class={`key ${track.keys ? "keyed" : ""}`} icon={Diamond} title={`Key ${label} at the playhead`} pressed={keyHere >= 0} onClick={toggleKey} />
        )}
        {own !== undefined && <Button class="reset" icon={RotateCcw} title={`Reset ${label}`} onClick={() => edit([{ remove: path }])} />}
      </span>
    </div>
  );
}

/** Most edits change one row, and the rest are left as they are. */
export function FieldRow({ row, time }: { row: Row; time: number }) {
  return useMemo(() => <RowBody row={row} time={time} />, [JSON.stringify(row), time]);
}

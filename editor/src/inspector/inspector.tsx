// The fields of the selection, in groups.

import { computed, signal } from "@preact/signals";
import { Pencil, Trash2 } from "lucide-preact";

import { groupOf, groupPath, KINDS, kindsOf, labelOf, pathOf, type ComponentKind, type Group } from "../document/json.js";
import { newComponent } from "../document/layers.js";
import { clockOf, keyedValues } from "../document/tracks.js";
import { builtInPrefabs } from "../gallery/built_ins.js";
import { edit, json, opened, select, selected, selection, wake } from "../state.js";
import { toggled } from "../viewport/options.js";
import { isPlaying, time } from "../viewport/playback.js";
import { Button, Tabs } from "../widgets/button.js";
import { Choice } from "../widgets/inputs.js";
import { explained, FieldRow } from "./field_row.js";
import type { Row } from "./row.js";
import { argumentRows, ComponentRows, entityRows, groupRows } from "./rows.js";

type Part = ComponentKind | "prefab" | "placement";

const components = new ComponentRows(wake);
const search = signal(""), openGroups = signal<readonly string[]>(["Main", "Color", "Width"]), wanted = signal<Part | null>(null);

const parts = computed((): Part[] =>
  selected.value ? [...kindsOf(selected.value), ...(selected.value.prefab ? ["prefab" as const] : []), "placement"] : []);
const part = computed(() => parts.value.find((each) => each === wanted.value) ?? parts.value[0]);

// While it plays, the rows follow the playhead only if they have keys, and then ten times a second.
const hasKeys = computed(() => keyedValues(json.value, selection.value).some(({ label }) => label !== "motion"));
const sceneTime = computed(() => (!isPlaying.value ? time.value : hasKeys.value ? Math.floor(10 * time.value) / 10 : -1));
const ownTime = (): number => clockOf(json.value, selection.value, sceneTime.value < 0 ? time.peek() : sceneTime.value).time;

const builtIn = (name: string): Group | undefined => (json.value.prefabs?.[name] ? undefined : builtInPrefabs(json.value.space ?? "2d")[name]);

function rowsNow(): Row[] {
  const entity = selected.value, subject = { scene: opened.value.scene, json: json.value, place: selection.value, time: ownTime() };
  if (!entity || !part.value) return groupRows(subject);
  if (part.value === "placement") return entityRows(subject, entity);
  if (part.value !== "prefab") return components.of(subject, part.value);
  return argumentRows(subject, (builtIn(entity.prefab ?? "") ?? groupOf(json.value, entity.prefab ?? "")).parameters ?? {});
}

function RowGroup({ name, rows }: { name: string; rows: Row[] }) {
  const isOpen = search.value.trim() !== "" || openGroups.value.includes(name), changed = rows.filter((row) => row.own !== undefined).length;
  return (
    <section class="group" aria-label={name}>
      {name !== "Main" && (
        <button type="button" class="heading" aria-expanded={isOpen} onClick={() => (openGroups.value = toggled(openGroups.value, name))}>
          {name}{changed > 0 && <span class="count" title={`${changed} changed`}>{changed}</span>}
        </button>
      )}
      {isOpen && rows.map((row) => <FieldRow key={JSON.stringify(row.path)} row={row} time={ownTime()} />)}
    </section>
  );
}

function Parts() {
  const entity = selected.value, current = part.value, path = pathOf(selection.value);
  if (!entity || !current) return null;
  const add = (kind: ComponentKind): void => {
    if (edit([{ set: [...path, kind], to: newComponent(json.value, kind) }])) wanted.value = kind;
  };
  return (
    <div class="line parts">
      <Tabs label="Part" names={parts.value} current={current} onPick={(name) => (wanted.value = name)} />
      <span class="spacer" />
      <Choice label="Add to this layer" value="" none="Add" words={["", ...KINDS.filter((kind) => !entity[kind])]} onChange={(kind) => add(kind as ComponentKind)} />
      <Button icon={Trash2} title={`Remove the ${current} from this layer`} disabled={current === "placement"}
        onClick={() => edit((current === "prefab" ? ["prefab", "parameters"] : [current]).map((key) => ({ remove: [...path, key] })))} />
    </div>
  );
}

/** A built-in prefab is first copied into the file. */
function editPrefab(name: string): void {
  const original = builtIn(name);
  if (!original || edit([{ set: groupPath(name), to: original }])) select({ prefab: name, entity: 0 });
}

function Explanation() {
  const row = explained.value;
  if (!row) return <p class="help">Drag a number, or click it to type. Shift makes a drag finer.</p>;
  const { name, help, unit } = row.spec;
  return <p class="help"><code>{name}</code> {help}{unit && ` (${unit})`}{row.isInactive && " It has no effect at present."}</p>;
}

export function Inspector() {
  const words = search.value.trim().toLowerCase(), entity = selected.value, spawned = part.value === "prefab" ? entity?.prefab : undefined;
  const rows = rowsNow().filter((row) => (words
    ? `${row.label} ${row.spec.name} ${row.group} ${row.spec.help}`.toLowerCase().includes(words) : !row.isInactive || row.own !== undefined));
  return (
    <>
      <div class="line head">
        <h2>{entity ? labelOf(entity) : selection.value.prefab ?? "Scene"}</h2>
        <input id="field-search" type="search" placeholder="Search fields  ( / )" aria-label="Search fields" value={search.value}
          onInput={(event) => (search.value = event.currentTarget.value)} />
      </div>
      <Parts />
      <div class="scroll">
        {[...new Set(rows.map(({ group }) => group))].map((name) => <RowGroup key={name} name={name} rows={rows.filter(({ group }) => group === name)} />)}
        {words && !rows.length && <p class="hint">No field matches “{search.value}”.</p>}
        {spawned !== undefined && <p class="hint"><Button icon={Pencil} onClick={() => editPrefab(spawned)}>Edit the layers of {spawned}</Button></p>}
      </div>
      <Explanation />
    </>
  );
}

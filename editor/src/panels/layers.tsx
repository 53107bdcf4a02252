// The list of layers: each prefab's, and then the scene's own.

import { signal } from "@preact/signals";
import { Box, Clapperboard, Copy, Eye, EyeOff, Focus, Package, Plus, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { ancestorsOf, entitiesOf, groupNames, groupPath, kindsOf, labelOf, pathOf, prefabNames, type Entity, type Place } from "../document/json.js";
import { duplicate, freshName } from "../document/layers.js";
import { gallery } from "../gallery/gallery.js";
import { edit, json, select, selection } from "../state.js";
import { layerKey, muted, soloed, toggled } from "../viewport/options.js";
import { Button } from "../widgets/button.js";

const MAX_LISTED = 500;
const isRenaming = signal(false);
let dragged: Place | undefined;

const isSelected = ({ prefab, entity }: Place): boolean => prefab === selection.value.prefab && entity === selection.value.entity;
const isScene = ({ prefab, entity }: Place): boolean => prefab === null && entity === null;

export function duplicateSelection(): void {
  const { prefab, entity } = selection.value;
  if (edit(duplicate(json.value, selection.value)) && entity !== null) select({ prefab, entity: entity + 1 });
}

function removeSelection(): void {
  if (!isScene(selection.value)) edit([{ remove: pathOf(selection.value) }]);
}

function moveTo(place: Place, entity: number): void {
  if (entitiesOf(json.value, place.prefab)[entity] && edit([{ move: pathOf(place), to: entity }])) select({ ...place, entity });
}

function addPrefab(): void {
  const prefab = freshName("effect", prefabNames(json.value));
  if (edit([{ set: groupPath(prefab), to: { entities: [] } }])) select({ prefab, entity: null });
}

function keyDown(event: KeyboardEvent): void {
  const place = selection.value, direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.target instanceof HTMLInputElement) return;
  if (direction && event.altKey && place.entity !== null) {
    moveTo(place, place.entity + direction);
  } else if (direction) {
    const places = groupNames(json.value).flatMap((prefab) => [null, ...entitiesOf(json.value, prefab).keys()].map((entity) => ({ prefab, entity })));
    select(places[places.findIndex(isSelected) + direction] ?? place);
  } else if (event.key === "F2") {
    isRenaming.value = !isScene(place);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    removeSelection();
  } else {
    return;
  }
  event.preventDefault();
}

function NameInput({ place, name }: { place: Place; name: string }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  function finish(to: string): void {
    if (!isRenaming.value) return;
    isRenaming.value = false;
    if (to !== name && edit([{ rename: pathOf(place), to }]) && place.entity === null) select({ prefab: to, entity: null });
  }
  function keyDown({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (key === "Escape") currentTarget.value = name;
    if (key === "Escape" || key === "Enter") currentTarget.closest<HTMLElement>("[role=tree]")?.focus();
  }
  return <input ref={input} type="text" aria-label="Name" defaultValue={name} onKeyDown={keyDown} onBlur={(event) => finish(event.currentTarget.value.trim())} />;
}

function Switches({ place, entity }: { place: Place; entity: Entity }) {
  const key = layerKey(place, entity), name = labelOf(entity), isMuted = muted.value.includes(key);
  return (
    <>
      <Button icon={Focus} title={`Solo ${name}`} pressed={soloed.value.includes(key)} onClick={() => (soloed.value = toggled(soloed.value, key))} />
      <Button icon={isMuted ? EyeOff : Eye} title={`Mute ${name}`} pressed={isMuted} onClick={() => (muted.value = toggled(muted.value, key))} />
    </>
  );
}

/** The list is in the file's order, so a layer is indented only where it follows its parent. */
function depthOf(entities: readonly Entity[], index: number): number {
  const [parent = index] = ancestorsOf(entities, index);
  let above = index - 1;
  while (above > parent && entities[above]?.parent === entities[index]?.parent) above--;
  const follows = parent < index && (above === parent || ancestorsOf(entities, above).includes(parent));
  return follows ? depthOf(entities, parent) + 1 : 1;
}

function Item({ place, entity, depth = 0 }: { place: Place; entity?: Entity; depth?: number }) {
  const isCurrent = isSelected(place), name = entity ? labelOf(entity) : place.prefab ?? "Scene", item = useRef<HTMLLIElement>(null);
  const holds = entity ? [...kindsOf(entity), ...(entity.prefab === undefined ? [] : [entity.prefab])].filter((each) => each !== name).join(", ") : place.prefab === null ? "" : "prefab";
  const takesDrop = (): boolean => dragged?.prefab === place.prefab && entity !== undefined;
  useLayoutEffect(() => void (isCurrent && item.current?.scrollIntoView({ block: "nearest" })), [isCurrent]);
  return (
    <li ref={item} id={isCurrent ? "selected-layer" : undefined} role="treeitem" aria-label={name} aria-selected={isCurrent} aria-level={depth + 1}
      class={entity ? "" : "heading"} style={{ "--depth": depth }} draggable={entity !== undefined && !isRenaming.value}
      onClick={() => select(place)} onDragStart={() => (dragged = place)} onDragEnd={() => (dragged = undefined)}
      onDragOver={(event) => takesDrop() && event.preventDefault()} onDrop={() => dragged && takesDrop() && moveTo(dragged, place.entity ?? 0)}>
      {!entity && (place.prefab === null ? <Clapperboard size={14} /> : <Package size={14} />)}
      {isCurrent && isRenaming.value ? <NameInput place={place} name={name} /> : (
        <span class="name" onDblClick={() => (isRenaming.value = !isScene(place))}>
          {name} <small>{holds}{entity?.parent !== undefined && depth === 1 && ` on ${entity.parent}`}</small>
        </span>
      )}
      {entity && <Switches place={place} entity={entity} />}
    </li>
  );
}

export function Layers() {
  const isWhole = isScene(selection.value);
  return (
    <section class="layers" aria-label="Layers">
      <div class="toolbar">
        <Button class="primary" icon={Plus} onClick={() => (gallery.value = "add")}>Add layer</Button>
        <span class="spacer" />
        <Button icon={Box} title="New prefab" onClick={addPrefab} />
        <Button icon={Copy} title="Duplicate (Ctrl+D)" disabled={isWhole} onClick={duplicateSelection} />
        <Button icon={Trash2} title="Delete, with its children" disabled={isWhole} onClick={removeSelection} />
      </div>
      <ul class="scroll" role="tree" aria-label="Layers" aria-activedescendant="selected-layer" tabindex={0} onKeyDown={keyDown}>
        {groupNames(json.value).flatMap((prefab) => {
          const entities = entitiesOf(json.value, prefab);
          return [
            <Item key={JSON.stringify([prefab])} place={{ prefab, entity: null }} />,
            ...entities.slice(0, MAX_LISTED).map((entity, i) =>
              <Item key={JSON.stringify([prefab, i])} place={{ prefab, entity: i }} entity={entity} depth={depthOf(entities, i)} />),
            entities.length > MAX_LISTED && <li key={JSON.stringify([prefab, "rest"])} class="hint">{entities.length - MAX_LISTED} more are in the text.</li>,
          ];
        })}
      </ul>
    </section>
  );
}

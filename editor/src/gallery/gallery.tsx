// The gallery: things to start from, or to add as a layer.

import { signal, useSignal } from "@preact/signals";
import { Trash2, X } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { entitiesOf } from "../document/json.js";
import { addEntity } from "../document/layers.js";
import { applyMotion } from "../document/motions.js";
import type { Space } from "../document/starters.js";
import { forget, listStored, type Stored } from "../files/storage.js";
import { openStored, openText } from "../files/work.js";
import { entityHelp } from "../inspector/schema.js";
import { edit, json, select, selected, selection, showError } from "../state.js";
import { Button, Tabs } from "../widgets/button.js";
import { blanks, prefabs, presets, scenes, type Starter } from "./built_ins.js";
import { thumbnail } from "./thumbnails.js";

export const gallery = signal<"start" | "add" | null>(null);
const chosenSpace = signal<Space>("3d");

function Card({ item, onPick, onForget }: { item: Starter; onPick(): void; onForget?(): void }) {
  const picture = useSignal<string | undefined>(undefined), card = useRef<HTMLLIElement>(null);
  useEffect(() => {
    let isVisible = false;
    const observer = new IntersectionObserver((entries) => {
      isVisible = entries.at(-1)?.isIntersecting ?? false;
      if (isVisible) void thumbnail(item.text(), () => isVisible).then((address) => (picture.value = address ?? picture.value));
    });
    if (card.current) observer.observe(card.current);
    return () => {
      isVisible = false;
      observer.disconnect();
    };
  }, [item]);
  return (
    <li ref={card}>
      <button type="button" class="card" title={item.help} onClick={onPick}>
        <span class="thumbnail">{picture.value && <img src={picture.value} alt="" />}</span>
        <b>{item.name}</b>
        <small>{item.help}</small>
      </button>
      {onForget && <Button class="forget" icon={Trash2} title={`Forget ${item.name}`} onClick={onForget} />}
    </li>
  );
}

/** Outside a prefab, the layer becomes a child of the selected entity, or else gets its own motion. */
function addLayer({ layer = {} }: Starter): void {
  const { prefab } = selection.value, place = { prefab, entity: entitiesOf(json.value, prefab).length };
  const parent = prefab === null ? selected.value?.name : undefined, changes = addEntity(json.value, prefab, { ...layer, parent });
  const withIt = { ...json.value, entities: [...entitiesOf(json.value, null), layer] };
  if (prefab === null && parent === undefined) changes.push(...applyMotion(withIt, place, layer.trail ?? layer.prefab ? "missile" : "still"));
  if (edit(changes)) select(place);
}

export function Gallery() {
  const isAdding = gallery.value === "add", space = isAdding ? json.value.space ?? "2d" : chosenSpace.value;
  const dialog = useRef<HTMLDialogElement>(null), search = useSignal(""), stored = useSignal<Stored[]>([]);
  const refresh = (): void => void listStored().then((all) => (stored.value = all), () => undefined);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    if (!isAdding) refresh();
  }, []);

  const recent = useMemo(() => stored.value.map((work) =>
    ({ work, name: work.name, help: new Date(work.time).toLocaleString(), text: () => work.text })), [stored.value]);
  const sections = useMemo((): [string, Starter[]][] => {
    const plain = blanks(space, entityHelp);
    return isAdding ? [["Presets", presets(space)], ["Plain", plain], ["Prefabs", prefabs(space)]]
      : [["Prefabs", prefabs(space)], ["From nothing", plain.filter(({ name }) => name !== "collider")], ["Scenes", scenes], ["Presets", presets(space)]];
  }, [space]);
  const matches = ({ name, help }: Starter): boolean => `${name} ${help}`.toLowerCase().includes(search.value.trim().toLowerCase());
  const close = (): void => dialog.current?.close();

  function pick(item: Starter): void {
    close();
    if (isAdding) addLayer(item);
    else openText(`${item.name}.json`, item.text());
  }

  const title = isAdding ? "Add a layer" : "Start from an effect";
  return (
    <dialog ref={dialog} class="gallery" aria-label={title} onClose={() => (gallery.value = null)}>
      <header>
        <h2>{title}</h2>
        {!isAdding && <Tabs label="Space" names={["3D", "2D"]} current={space.toUpperCase()} onPick={(name) => (chosenSpace.value = name.toLowerCase() as Space)} />}
        <input type="search" placeholder="Search" aria-label="Search the gallery" autofocus onInput={(event) => (search.value = event.currentTarget.value)} />
        <Button icon={X} title="Close" onClick={close} />
      </header>
      <div class="scroll">
        {recent.some(matches) && (
          <section aria-label="Your work">
            <h3>Your work</h3>
            <ul>
              {recent.filter(matches).map((item) => (
                <Card key={item.work.id} item={item} onPick={() => void openStored(item.work).catch(showError).finally(close)}
                  onForget={() => confirm(`Forget ${item.name}? Files that you saved stay.`) && void forget(item.work.id).then(refresh, showError)} />
              ))}
            </ul>
          </section>
        )}
        {sections.filter(([, items]) => items.some(matches)).map(([name, items]) => (
          <section key={name} aria-label={name}>
            <h3>{name}</h3>
            <ul>{items.filter(matches).map((item) => <Card key={item.name} item={item} onPick={() => pick(item)} />)}</ul>
          </section>
        ))}
      </div>
    </dialog>
  );
}

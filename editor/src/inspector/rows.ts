// The rows that the inspector shows for a selection.

import type { Field, Scene, Wake, World } from "wakefx";

import { at, entitiesOf, groupOf, pathOf, type ComponentKind, type Entity, type Fields, type Place, type SceneJson } from "../document/json.js";
import { tidy } from "../numbers.js";
import { ESSENTIALS, GROUP_ORDER, isInactive, STYLE_GROUPS } from "./hints.js";
import { PLAIN_SPEC, toLabel, type Row, type Spec } from "./row.js";
import { componentMembers, MEMBERS, rowOf, schemaRows, specOf } from "./schema.js";

interface Subject {
  scene: Scene;
  json: SceneJson;
  place: Place;
  /** On the entity's own clock. */
  time: number;
}

const tidied = (value: unknown): unknown => (Array.isArray(value) ? value.map(tidied) : typeof value === "number" ? tidy(value) : value);

const choice = (row: Row, words: string[]): Row => ({ ...row, value: row.own ?? "", spec: { ...row.spec, type: "choice", words: ["", ...words] } });

export const otherNames = ({ json, place }: Pick<Subject, "json" | "place">): string[] =>
  entitiesOf(json, place.prefab).flatMap(({ name }, i) => (name !== undefined && i !== place.entity ? [name] : []));

export class ComponentRows {
  readonly #wake: Wake;
  readonly #worlds: Record<string, World>;
  readonly #presets: ReturnType<Wake["presets"]>;
  readonly #tables = new Map<ComponentKind, Field[]>();

  constructor(wake: Wake) {
    this.#wake = wake;
    this.#presets = wake.presets();
    this.#worlds = { "2d": wake.createWorld("2d"), "3d": wake.createWorld("3d") };
  }

  /** Every field of the table, and the keys that only scene files have. */
  of(subject: Subject, kind: ComponentKind): Row[] {
    const { scene, json, place, time } = subject, path = [...pathOf(place), kind], given = at(json, path) as Fields;
    const table = this.#tables.get(kind) ?? this.#wake.fields(kind), members = componentMembers(kind);
    this.#tables.set(kind, table);
    const sample = scene.createComponent(this.#worlds[json.space ?? "2d"] as World, place.prefab, place.entity ?? 0, kind, time);
    const values = new Map(table.map(({ name }) => [name, tidied(sample.get(name))]));
    sample.dispose();

    const extras = Object.entries(members).map(([name, schema]) => specOf(name, schema)).filter((spec) => spec.type === "anchor" || !values.has(spec.name));
    const rows: Row[] = extras.map((spec) =>
      ({ ...rowOf(spec, [...path, spec.name], given[spec.name], members[spec.name]?.default, time), group: "Behaviour" }));
    let group = "Behaviour";
    for (const field of table.filter(({ name }) => !extras.some((spec) => spec.name === name))) {
      const { name, type } = field, own = given[name];
      if (field.ofStyle) group = STYLE_GROUPS[name] ?? group;
      if (type === "texture" && typeof own === "string") values.set(name, own);
      if (field.shorthand && own === undefined) continue;
      const spec: Spec = { ...field, isKeyable: field.maxCount <= 4 && type !== "choice" && type !== "texture" };
      rows.push({ spec, label: toLabel(name), group, path: [...path, name], own, value: values.get(name), isBindable: spec.isKeyable });
    }

    const first = ["preset", ...ESSENTIALS[kind].split(" ")];
    const presets = [...scene.presets(), ...this.#presets].filter((preset) => preset.kind === kind || preset.name === given["preset"]);
    const rank = (row: Row): number => 100 * GROUP_ORDER.indexOf(row.group) + first.indexOf(row.spec.name);
    return rows.map((row) => ({
      ...(row.spec.name === "preset" ? choice(row, [...new Set(presets.map(({ name }) => name))]) : row),
      group: first.includes(row.spec.name) ? "Main" : row.group,
      isInactive: isInactive(row.spec.name, kind, (name) => values.get(name)),
    })).sort((a, b) => rank(a) - rank(b));
  }
}

/** Its place, motion, clock and copies. */
export function entityRows(subject: Subject, entity: Entity): Row[] {
  const isSingle = (entity["count"] ?? 1) === 1;
  return schemaRows(MEMBERS.entity, entity, pathOf(subject.place), subject.time).map((row) => ({
    ...(["parent", "endOf"].includes(row.spec.name) ? choice(row, otherNames(subject)) : row),
    isInactive: row.isInactive || (row.group === "Vary" && isSingle) || /body|recording/.test(row.group),
  }));
}

export function groupRows({ json, place }: Subject): Row[] {
  const rows = schemaRows(place.prefab === null ? MEMBERS.scene : MEMBERS.prefab, groupOf(json, place.prefab) as Fields, pathOf(place), 0);
  return rows.map((row) => ({ ...row, isInactive: row.isInactive || row.group === "Nbody" || (row.group === "Camera" && json.space !== "3d") }));
}

/** A parameter has no type of its own, so its numbers say what it is. */
export function parameterSpec(name: string, value: unknown): Spec {
  const numbers = Array.isArray(value) ? value as number[] : [], isColor = numbers.length >= 3 && numbers.every((each) => each >= 0 && each <= 1);
  const type = typeof value === "boolean" ? "bool" : isColor ? "color" : numbers.length ? "list" : name === "seed" ? "integer" : "number";
  return { ...PLAIN_SPEC, name: name === "size" ? "widthScale" : name, type, maxCount: numbers.length || 1, help: "A parameter of the prefab." };
}

/** The values that an entity gives the prefab that it spawns. */
export function argumentRows({ json, place, time }: Subject, defaults: Fields): Row[] {
  return Object.entries(defaults).map(([name, fallback]) => {
    const path = [...pathOf(place), "parameters", name];
    return { ...rowOf({ ...parameterSpec(name, fallback), isKeyable: true }, path, at(json, path), fallback, time), label: name, isBindable: true };
  });
}

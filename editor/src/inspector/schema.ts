// Rows for the keys of a scene, a prefab and an entity, from the scene schema.

import type { Path } from "wakefx";

import schemaText from "../../../schema/scene.schema.json?raw";
import { at, KINDS, type Fields } from "../document/json.js";
import { heldValue, isTrack } from "../document/tracks.js";
import { PLAIN_SPEC, toLabel, type Row, type Spec } from "./row.js";

interface Schema {
  $ref?: string;
  type?: string;
  anyOf?: Schema[];
  enum?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  maximum?: number;
  default?: unknown;
  description?: string;
}

const root = JSON.parse(schemaText) as Schema & { definitions: Record<string, Schema> };
const membersOf = (schema: Schema | undefined): Record<string, Schema> => schema?.properties ?? {};

export const MEMBERS = {
  scene: membersOf(root),
  prefab: membersOf(membersOf(root)["prefabs"]?.additionalProperties),
  entity: membersOf(root.definitions["entity"]),
};

export const componentMembers = (kind: string): Record<string, Schema> => membersOf(root.definitions[kind]);
export const entityHelp = (key: string): string => specOf(key, MEMBERS.entity[key] ?? {}).help;

function typeOf(forms: Schema[]): Spec["type"] {
  const list = forms.find((form) => form.type === "array"), has = (type: string): boolean => forms.some((form) => form.type === type);
  if (!list) return forms[0]?.enum ? "choice" : has("boolean") ? "bool" : has("string") ? "text" : has("integer") ? "integer" : "number";
  if ((list.maxItems ?? 0) > 4) return "json";
  if (has("string")) return "anchor";
  if (has("number")) return list.minItems === 1 ? "factors" : "angles";
  return list.items?.maximum === 1 ? "color" : list.maxItems === 2 ? "list" : "vector";
}

export function specOf(name: string, schema: Schema): Spec {
  const forms = schema.anyOf ?? [schema], list = forms.find((form) => form.type === "array"), number = list?.items ?? forms[0];
  return {
    ...PLAIN_SPEC, name, type: typeOf(forms), help: schema.description?.replaceAll("`", "") ?? "", words: forms[0]?.enum ?? [],
    min: number?.minimum ?? -1e9, max: number?.maximum ?? 1e9, maxCount: list?.maxItems ?? 1,
    isKeyable: forms.some((form) => form.$ref?.endsWith("/keyed")),
  };
}

export function rowOf(spec: Spec, path: Path, own: unknown, fallback: unknown, time: number): Row {
  const value = !isTrack(own) ? own ?? fallback : own.keys ? heldValue(own.keys, time) : fallback;
  return { spec, label: toLabel(spec.name), group: "Main", path, own, value };
}

/** Other panels edit these. */
const ELSEWHERE = ["$schema", "wakefx", "name", "entities", "prefabs", "presets", "parameters", "prefab", ...KINDS];

/** A member that is an object becomes a group. Where it may be true or false, its first row turns it on. */
export function schemaRows(members: Record<string, Schema>, values: Fields, path: Path, time: number, steps: string[] = []): Row[] {
  return Object.entries(members).filter(([name]) => steps.length || !ELSEWHERE.includes(name)).flatMap(([name, schema]): Row[] => {
    const here = [...steps, name], own = at(values, here), inner = (schema.anyOf ?? [schema]).find((form) => form.properties);
    const row = rowOf(specOf(name, schema), [...path, ...here], own, schema.default, time);
    if (!inner) return [{ ...row, group: steps.length ? toLabel(steps.join(" ")) : "Main" }];
    const rows = schemaRows(membersOf(inner), values, path, time, here);
    if (!schema.anyOf) return rows;
    return [{ ...row, label: "On", group: toLabel(name), value: Boolean(own) }, ...rows.map((each) => ({ ...each, isInactive: !own }))];
  });
}

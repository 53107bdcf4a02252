// One line of the inspector.

import type { Field, Path } from "wakefx";

/** What a value may be. The field table gives an effect's, and the scene schema gives the rest. */
export interface Spec extends Pick<Field, "name" | "help" | "unit" | "words" | "min" | "max" | "maxCount" | "keySize"> {
  type: Field["type"] | "angles" | "factors" | "anchor" | "text" | "json";
  isKeyable: boolean;
}

export interface Row {
  spec: Spec;
  label: string;
  group: string;
  path: Path;
  /** What the file says, if anything. */
  own: unknown;
  /** The effective value at the playhead. */
  value: unknown;
  /** With the other fields as they are, it changes nothing. */
  isInactive?: boolean;
  /** It may follow a prefab's parameter. */
  isBindable?: boolean;
}

export const PLAIN_SPEC: Spec = { name: "", help: "", unit: "", words: [], min: -1e9, max: 1e9, maxCount: 1, keySize: 1, type: "number", isKeyable: false };

/** "widthHead" as "Width head". */
export const toLabel = (name: string): string =>
  name.charAt(0).toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

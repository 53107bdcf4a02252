// How a C struct lies in memory. The layouts themselves are generated from the headers.

/** An enum is the list of its words. */
export type SlotType = "f32" | "f64" | "i32" | "u32" | "u64" | "bool" | "text" | readonly string[];

export interface Slot {
  readonly offset: number;
  readonly type: SlotType;
  readonly count: number;
}

export interface Layout<T> {
  readonly bytes: number;
  /** It begins with its own size. */
  readonly sized: boolean;
  readonly slots: { readonly [Name in keyof T]: Slot };
}

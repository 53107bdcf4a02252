// Clamping and rounding.

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** Rounds to significant digits, which hides float errors and keeps files readable. */
export const tidy = (value: number, digits = 6): number => (Number.isInteger(value) ? value : Number(value.toPrecision(digits)));

export const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals)) + 0;

// The playhead.

import { computed, effect, signal } from "@preact/signals";

import { clamp } from "../numbers.js";
import { opened, settings } from "../state.js";
import { FPS } from "./stage.js";

export const time = signal(0);
export const isPlaying = signal(true);
export const speed = signal(1);
export const duration = computed(() => Math.max(settings.value.duration, 1 / FPS));

/** Null for the whole scene. */
export const chosenLoop = signal<readonly [number, number] | null>(null);
export const loop = computed((): readonly [number, number] => {
  const [start, end] = chosenLoop.value ?? [0, Infinity];
  return start < duration.value ? [start, Math.min(end, duration.value)] : [0, duration.value];
});

effect(() => {
  void opened.value;
  time.value = 0;
  chosenLoop.value = null;
  isPlaying.value = true;
});

export const toFrame = (seconds: number): number => Math.round(seconds * FPS) / FPS;

export function pauseAt(seconds: number): void {
  isPlaying.value = false;
  time.value = clamp(toFrame(seconds), 0, duration.value);
}

export const stepFrames = (count: number): void => pauseAt(time.value + count / FPS);

export function togglePlaying(): void {
  if (isPlaying.value) pauseAt(time.value);
  else isPlaying.value = true;
}

export function advance(seconds: number): void {
  const [start, end] = loop.value, next = time.value + seconds * speed.value;
  time.value = next > end || next < start ? start : next;
}

// Keys that work anywhere on the page.

import { chooseSceneFiles } from "./files/disk.js";
import { openFiles, save } from "./files/work.js";
import { duplicateSelection } from "./panels/layers.js";
import { message, redo, showError, undo } from "./state.js";
import { isDrawingMotion } from "./viewport/options.js";
import { loop, stepFrames, time, togglePlaying } from "./viewport/playback.js";

export const openFromDisk = (): Promise<void> => chooseSceneFiles().then(openFiles, showError);

const TEXT = "input[type=text], input[type=search], .cm-content";

function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
  const target = event.target as HTMLElement, key = event.key.toLowerCase(), isText = target.matches(TEXT);
  if (event.ctrlKey || event.metaKey) {
    // Text has its own undo. A number that is not being typed in does not.
    const ownsHistory = isText && target.dataset["typing"] !== "false";
    const history = ownsHistory ? {} : { z: event.shiftKey ? redo : undo, y: redo, d: duplicateSelection };
    return ({ s: () => (target.blur(), save(event.shiftKey)), o: openFromDisk, ...history } as Record<string, () => unknown>)[key];
  }
  if (key === "escape") {
    return () => {
      isDrawingMotion.value = false;
      message.value = null;
      if (isText) target.blur();
    };
  }
  if (isText || event.altKey || target.matches("select") || (key === " " && target.matches(":is(button, input):focus-visible"))) return undefined;
  const frames = event.shiftKey ? 10 : 1;
  return ({
    " ": togglePlaying, arrowleft: () => stepFrames(-frames), arrowright: () => stepFrames(frames), home: () => (time.value = loop.value[0]),
    "/": () => document.getElementById("field-search")?.focus(),
  } as Record<string, () => unknown>)[key];
}

export function onKeyDown(event: KeyboardEvent): void {
  const action = event.defaultPrevented || document.querySelector("dialog[open]") ? undefined : actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}

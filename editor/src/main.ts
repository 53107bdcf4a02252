// Starts the editor, or says plainly why it cannot run here.

import "./styles/base.css";
import "./styles/controls.css";
import "./styles/panels.css";

function refuse(reason: string): void {
  document.body.replaceChildren(Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: reason }));
}

if (typeof OffscreenCanvas === "undefined" || !new OffscreenCanvas(1, 1).getContext("webgl2")) {
  refuse("The wakefx editor needs WebGL 2, which this browser lacks or has turned off. " +
    "Turn on hardware acceleration in its settings, or try another browser. Your saved work is untouched.");
} else {
  import("./app.js").then(({ start }) => start()).catch((error: unknown) => refuse(`The wakefx editor could not start: ${String(error)}`));
}

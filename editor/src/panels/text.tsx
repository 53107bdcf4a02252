import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

import { showError } from "../state.js";

export function Text() {
  const host = useRef<HTMLDivElement>(null), problem = useSignal("");
  useEffect(() => {
    // The text editor is large, so it is fetched when it is first wanted.
    const closing = import("./text_editor.js").then(
      ({ openTextEditor }) => host.current && openTextEditor(host.current, (text) => (problem.value = text)),
      (error: unknown) => showError(error, "The text editor cannot be loaded: "));
    return () => void closing.then((close) => close?.());
  }, []);
  return (
    <>
      <div class="text" ref={host} />
      <p class={`help ${problem.value ? "problem" : ""}`} role="status">
        {problem.value ? `${problem.value}. The picture shows the last text that was valid.` : "What you type shows at once."}
      </p>
    </>
  );
}

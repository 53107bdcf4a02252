// The scene as text, kept in sync with the document.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json as jsonLanguage } from "@codemirror/lang-json";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Transaction, type Text } from "@codemirror/state";
import { oneDarkHighlightStyle } from "@codemirror/theme-one-dark";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { batch, effect } from "@preact/signals";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import type { WakeError } from "wakefx";

import { draft, endGesture, opened, version } from "../state.js";

/** The text to underline. If the error's key is not in the text, its nearest parent is used. */
function rangeOf({ location: place = { line: 0, column: 0, path: [] } }: WakeError, text: Text): [number, number] {
  if (place.line) {
    const line = text.line(Math.min(place.line, text.lines)), end = Math.min(line.from + place.column, line.to);
    return [Math.max(end - 1, line.from), end];
  }
  const tree = parseTree(text.toString());
  for (let steps = place.path.length; tree && steps > 0; steps--) {
    const value = findNodeAtLocation(tree, place.path.slice(0, steps)), node = value?.parent?.type === "property" ? value.parent : value;
    if (node) return [node.offset, Math.min(node.offset + node.length, text.lineAt(node.offset).to)];
  }
  return [0, text.line(1).to];
}

/** Replaces only what differs, so that the cursor and the scroll stay. */
function show(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  let from = 0, kept = 0;
  while (from < old.length && old[from] === text[from]) from++;
  while (kept < Math.min(old.length, text.length) - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  view.dispatch({
    changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
    annotations: [Transaction.addToHistory.of(false), Transaction.remote.of(true)],
  });
}

/** `report` is given each problem, or "" once there is none. Returns a function that closes it. */
export function openTextEditor(parent: Element, report: (problem: string) => void): () => void {
  let synced = version.value;

  function mark(error?: WakeError): void {
    const [from = 0, to = 0] = error ? rangeOf(error, view.state.doc) : [];
    view.dispatch(setDiagnostics(view.state, error ? [{ from, to, severity: "error", message: error.message }] : []));
    report(!error ? "" : error.location?.line ? error.message : `line ${view.state.doc.lineAt(from).number}: ${error.message}`);
  }

  function apply(): void {
    const text = view.state.doc.toString();
    try {
      opened.value.replaceText(text, "text");
    } catch (error) {
      draft.value = text;
      mark(error as WakeError);
      return;
    }
    mark();
    batch(() => {
      draft.value = null;
      version.value = synced = opened.value.now;
    });
  }

  const view = new EditorView({
    parent,
    doc: draft.value ?? synced.text,
    extensions: [
      lineNumbers(), highlightActiveLine(), history(), bracketMatching(), indentOnInput(), jsonLanguage(),
      syntaxHighlighting(oneDarkHighlightStyle), keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.theme({}, { dark: true }), EditorView.contentAttributes.of({ "aria-label": "Scene text" }),
      EditorView.domEventHandlers({ blur: endGesture, drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote))) queueMicrotask(apply);
      }),
    ],
  });
  if (draft.value !== null) apply();
  const stop = effect(() => {
    if (version.value === synced) return;
    synced = version.value;
    show(view, draft.peek() ?? synced.text);
    if (draft.peek() === null) mark();
    else queueMicrotask(apply);
  });
  return () => {
    stop();
    view.destroy();
  };
}

// The page: its bar, its panels, and what happens when it opens.

import { effect, signal } from "@preact/signals";
import { FolderOpen, LayoutGrid, Link, Redo2, Save, Undo2, X } from "lucide-preact";
import { render } from "preact";

import { startFromLayer } from "./document/starters.js";
import { droppedFiles } from "./files/disk.js";
import { isLink } from "./files/link.js";
import { fileName, hasWork, isUnsaved, openFiles, openLink, openText, resume, save, storageFailed } from "./files/work.js";
import { Gallery, gallery } from "./gallery/gallery.js";
import { Inspector } from "./inspector/inspector.js";
import { copyLink, Files } from "./panels/files.js";
import { Layers } from "./panels/layers.js";
import { Motion } from "./panels/motion.js";
import { Parameters } from "./panels/parameters.js";
import { Text } from "./panels/text.js";
import { Timeline } from "./panels/timeline.js";
import { onKeyDown, openFromDisk } from "./shortcuts.js";
import { message, opened, redo, showError, undo, version, wake } from "./state.js";
import { isCovered, startPainting } from "./viewport/painter.js";
import { Viewport } from "./viewport/viewport.js";
import { Button, Tabs } from "./widgets/button.js";

const PANELS = { Inspector, Motion, Text, Files }, MESSAGE_MILLISECONDS = 5000;
const panel = signal<keyof typeof PANELS>("Inspector");

function Bar() {
  const { canUndo, canRedo } = (void version.value, opened.value);
  return (
    <header class="bar">
      <h1>wakefx</h1>
      <Button icon={LayoutGrid} onClick={() => (gallery.value = "start")}>Gallery</Button>
      <Button icon={FolderOpen} title="Ctrl+O. You can also drop files on the page." onClick={openFromDisk}>Open</Button>
      <Button icon={Undo2} title="Undo (Ctrl+Z)" disabled={!canUndo} onClick={undo} />
      <Button icon={Redo2} title="Redo (Ctrl+Shift+Z)" disabled={!canRedo} onClick={redo} />
      <span class="file-name">
        {fileName.value}
        {isUnsaved.value && <small class={storageFailed.value ? "problem" : ""}>{storageFailed.value ? " not saved anywhere" : " not yet saved to a file"}</small>}
      </span>
      <Button icon={Link} title="Copy a link that holds this scene" onClick={copyLink}>Share</Button>
      <Button class="primary" icon={Save} title="Ctrl+S" onClick={() => save()}>Save</Button>
    </header>
  );
}

function Message() {
  if (!message.value) return null;
  const { text, isError } = message.value;
  return (
    <div class={`message ${isError ? "error" : ""}`} role={isError ? "alert" : "status"}>
      <span>{text}</span>
      <Button icon={X} title="Dismiss" onClick={() => (message.value = null)} />
    </div>
  );
}

function Side() {
  const Panel = PANELS[panel.value];
  return (
    <aside class={`side ${panel.value === "Text" ? "broad" : ""}`} aria-label={panel.value}>
      <Tabs label="Panel" names={Object.keys(PANELS) as (keyof typeof PANELS)[]} current={panel.value} onPick={(name) => (panel.value = name)} />
      <Panel />
    </aside>
  );
}

const Dialog = () => gallery.value && <Gallery key={gallery.value} />;

function App() {
  return (
    <>
      <Bar />
      <div class="left"><Layers /><Parameters /></div>
      <Viewport />
      <Timeline />
      <Side />
      <Dialog />
      <Message />
    </>
  );
}

function listen(): void {
  addEventListener("keydown", onKeyDown);
  addEventListener("hashchange", () => void (isLink(location.hash) && openLink().then(() => (gallery.value = null))));
  addEventListener("beforeunload", (event) => storageFailed.value && isUnsaved.value && event.preventDefault());
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    gallery.value = null;
    const isOnPicture = (event.target as Element).closest(".viewport") !== null;
    droppedFiles(event.dataTransfer).then((files) => openFiles(files, isOnPicture), showError);
  });
  effect(() => void (isCovered.value = gallery.value !== null));
  effect(() => {
    const timer = message.value?.isError === false ? setTimeout(() => (message.value = null), MESSAGE_MILLISECONDS) : 0;
    return () => clearTimeout(timer);
  });
}

export async function start(): Promise<void> {
  const hasOwnWork = await resume(), problem = message.value, cameByLink = isLink(location.hash);
  if (!hasWork()) openText("effect.json", startFromLayer(wake, "3d", "trail", "magic"));
  message.value = problem;
  if (cameByLink) await openLink();
  else if (!hasOwnWork && !problem) gallery.value = "start";
  listen();
  render(<App />, document.body);
  startPainting();
}

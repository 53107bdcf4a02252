// Saving and sharing, the scene's textures, and the lines that load it.

import { signal } from "@preact/signals";
import { ClipboardCopy, Download, Image, ImagePlus, Link, SaveAll } from "lucide-preact";

import { prefabNames } from "../document/json.js";
import { LANGUAGES, snippet, type Language } from "../document/snippets.js";
import { canSaveInPlace, download } from "../files/disk.js";
import { linkTo } from "../files/link.js";
import { chooseTexture, fileNameOf, texturePaths } from "../files/textures.js";
import { fileName, save } from "../files/work.js";
import { json, selection, showError, showMessage, version } from "../state.js";
import { takePicture } from "../viewport/painter.js";
import { Button, Tabs } from "../widgets/button.js";
import { TextInput } from "../widgets/inputs.js";

const language = signal<Language>("C");

async function copy(text: Promise<string> | string, done: string): Promise<void> {
  try {
    const whole = await text;
    // Only a secure page has a clipboard.
    if (isSecureContext) await navigator.clipboard.writeText(whole);
    else prompt("Copy this:", whole);
    showMessage(done);
  } catch (error) {
    showError(error, "It was not copied: ");
  }
}

export const copyLink = (): Promise<void> =>
  copy(linkTo(version.value.text), `The link is copied. It holds the scene${texturePaths.value.length ? ", but not its textures" : ""}.`);

async function exportPicture(): Promise<void> {
  try {
    download(`${fileName.value.replace(/\.json$/i, "")}.png`, await takePicture());
  } catch (error) {
    showError(error, "The picture was not exported: ");
  }
}

function Textures() {
  const { textures } = version.value;
  return (
    <>
      <h3>Textures</h3>
      {[...new Set([...texturePaths.value, ...textures.keys()])].map((path) => {
        const { file, picture } = textures.get(path) ?? {};
        return (
          <div key={path} class="line">
            <span class="name">{path}</span>
            <small class={picture ? "" : "problem"}>{picture ? `${picture.width} × ${picture.height}` : "missing"}</small>
            {file && <Button icon={Download} title={`Download ${path}`} onClick={() => download(fileNameOf(path), file)} />}
          </div>
        );
      })}
      <p><Button icon={ImagePlus} onClick={() => chooseTexture()}>Add a PNG</Button></p>
      <p><small>A game looks for them beside the scene file.</small></p>
    </>
  );
}

export function Files() {
  const code = snippet(language.value, fileName.value, selection.value.prefab ?? prefabNames(json.value)[0] ?? null);
  return (
    <div class="scroll files">
      <h3>This file</h3>
      <div class="line"><TextInput label="File name" value={fileName.value} onChange={(name) => (fileName.value = `${name.trim().replace(/\.json$/i, "") || "effect"}.json`)} /></div>
      <p>
        <Button icon={SaveAll} onClick={() => save(true)}>{canSaveInPlace ? "Save as" : "Download"}</Button>
        <Button icon={Link} onClick={copyLink}>Copy a link</Button>
        <Button icon={Image} onClick={exportPicture}>Export a picture</Button>
      </p>
      <Textures />
      <h3>In your game</h3>
      <div class="line">
        <Tabs label="Language" names={LANGUAGES} current={language.value} onPick={(name) => (language.value = name)} />
        <span class="spacer" />
        <Button icon={ClipboardCopy} title="Copy these lines" onClick={() => copy(code, "The lines are copied.")} />
      </div>
      <pre aria-label="Code">{code}</pre>
    </div>
  );
}

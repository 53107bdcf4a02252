// Choosing files, and writing them.

/** The parts of the File System Access API that only some browsers have. */
interface Pickers {
  showOpenFilePicker?(options: object): Promise<FileSystemFileHandle[]>;
  showSaveFilePicker?(options: object): Promise<FileSystemFileHandle>;
}

export interface Chosen {
  file: File;
  /** For saving in place. */
  handle?: FileSystemFileHandle;
}

const pickers = window as Pickers;

/** Undefined if the user cancels. */
async function unlessCancelled<T>(picking: Promise<T>): Promise<T | undefined> {
  try {
    return await picking;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    throw error;
  }
}

export function chooseFiles(accept: string, multiple = false): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  input.click();
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...input.files ?? []]);
  });
}

export async function chooseSceneFiles(): Promise<Chosen[]> {
  if (!pickers.showOpenFilePicker) return (await chooseFiles(".json,.png", true)).map((file) => ({ file }));
  const types = [{ description: "Scenes and their textures", accept: { "application/json": [".json"], "image/png": [".png"] } }];
  const handles = await unlessCancelled(pickers.showOpenFilePicker({ types, multiple: true })) ?? [];
  return Promise.all(handles.map(async (handle) => ({ file: await handle.getFile(), handle })));
}

/** Call it during the drop event: the files cannot be read afterward. */
export function droppedFiles(data: DataTransfer): Promise<Chosen[]> {
  return Promise.all([...data.items].flatMap((item) => {
    const file = item.getAsFile(), asked = (item as { getAsFileSystemHandle?(): Promise<FileSystemFileHandle | null> }).getAsFileSystemHandle?.();
    return file ? [Promise.resolve(asked).then((handle) => ({ file, handle: handle ?? undefined }), () => ({ file }))] : [];
  }));
}

export const canSaveInPlace = pickers.showSaveFilePicker !== undefined;

export async function chooseWhereToSave(suggestedName: string): Promise<FileSystemFileHandle | undefined> {
  const types = [{ description: "wakefx scene", accept: { "application/json": [".json"] } }];
  return pickers.showSaveFilePicker && unlessCancelled(pickers.showSaveFilePicker({ suggestedName, types }));
}

/** The browser replaces the file only once it is whole, so a game never reloads half of it. */
export async function writeInPlace(handle: FileSystemFileHandle, text: string): Promise<void> {
  const stream = await handle.createWritable();
  await stream.write(text);
  await stream.close();
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

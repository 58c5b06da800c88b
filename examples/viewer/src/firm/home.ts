// Saves a firm in the folder that it came from, in browsers that allow it.
import { baseName, type Held } from "./firm.js";

export interface Folder extends FileSystemDirectoryHandle {
  requestPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
}

export interface Home {
  handle: Folder;
  /** Each file as the page last read or wrote it. */
  onDisk: Map<string, Blob>;
}

async function folderOf(root: FileSystemDirectoryHandle, path: string, create = false) {
  let folder = root;
  for (const name of path.split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
  return folder;
}

async function fileAt(root: Folder, path: string, create = false): Promise<FileSystemFileHandle> {
  return (await folderOf(root, path, create)).getFileHandle(baseName(path), { create });
}

async function remove(root: Folder, path: string): Promise<void> {
  await (await folderOf(root, path)).removeEntry(baseName(path));
  // An empty folder would pass for a download that lacks every export. One that is not empty refuses to go.
  if (path.includes("/")) await remove(root, path.slice(0, path.lastIndexOf("/"))).catch(() => undefined);
}

async function isAsKnown({ handle, onDisk }: Home, path: string): Promise<boolean> {
  const known = onDisk.get(path);
  const found = await fileAt(handle, path).catch(() => undefined);
  if (!known || !found) return !known && !found;
  const before = new Uint8Array(await known.arrayBuffer());
  const now = new Uint8Array(await (await found.getFile()).arrayBuffer());
  return before.length === now.length && before.every((byte, at) => byte === now[at]);
}

/** Writes what has changed, and then removes what has moved. It throws, and writes nothing, rather than overwrite a colleague. */
export async function writeInPlace(home: Home, files: readonly Held[]): Promise<void> {
  const { handle, onDisk } = home;
  if ((await handle.requestPermission({ mode: "readwrite" })) !== "granted")
    throw new Error("The browser was not allowed to write to the folder.");
  const changed = files.filter(({ path, blob }) => onDisk.get(path) !== blob);
  const gone = [...onDisk.keys()].filter((path) => !files.some((file) => file.path === path));
  for (const path of [...changed.map((file) => file.path), ...gone]) {
    if (!(await isAsKnown(home, path)))
      throw new Error(`${path} has changed in the folder since you opened it.`);
  }
  for (const { path, blob } of changed) {
    await blob.stream().pipeTo(await (await fileAt(handle, path, true)).createWritable());
    onDisk.set(path, blob);
  }
  for (const path of gone) {
    await remove(handle, path);
    onDisk.delete(path);
  }
}

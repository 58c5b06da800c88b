// Lists what the user chose or dropped. A folder is listed as the command lists one, so the two give one report.
import { folderEntry } from "@attest/register/files";

export interface Listed {
  /** What reports call it: its path from the folder that was chosen, or else its name. */
  name: string;
  /** The folder that was chosen, if it came in one. */
  folder?: string;
  /** Absent if it could not be opened. */
  file?: Blob;
  /** Why a folder could not be listed, and the fix. */
  problem?: string;
}

const NO_REGISTER =
  "The folder holds no register. Put in it text, CSV, Excel or JSON files, and choose it again.";
const CANNOT_LIST = "The folder could not be read. Choose it again, or choose the files in it.";

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function isHidden(name: string): boolean {
  return folderEntry(name) === "hidden";
}

export function listFiles(files: readonly File[]): Listed[] {
  return files.map((file) => ({ name: file.name, file }));
}

/** A folder's files stay together, which they would not if a slash sorted among the other characters. */
function byPath(a: Listed, b: Listed): number {
  return a.name.replaceAll("/", "\0") < b.name.replaceAll("/", "\0") ? -1 : 1;
}

function inFolder(folder: string, found: readonly Listed[]): Listed[] {
  const listed = found
    .filter(({ name, problem }) => problem || folderEntry(baseName(name)) !== "other")
    .sort(byPath);
  const hasRegister = listed.some(({ name, problem }) => problem || folderEntry(baseName(name)) === "read");
  if (!hasRegister) listed.push({ name: folder, problem: NO_REGISTER });
  return listed.map((each) => ({ ...each, folder }));
}

/** A file or folder within one that was dropped. Browsers have two ways to give one. */
type Dropped = { name: string } & (
  | { isFolder: true; list(): Promise<Dropped[]> }
  | { isFolder: false; open(): Promise<File> }
);

/** Chromium's way, and its only one on a page that was opened from a file. */
type Handle = FileSystemFileHandle | (FileSystemDirectoryHandle & { values(): AsyncIterable<Handle> });

function fromHandle(handle: Handle): Dropped {
  const { name } = handle;
  if (handle.kind === "file") return { name, isFolder: false, open: () => handle.getFile() };
  const list = async () => {
    const children: Dropped[] = [];
    for await (const child of handle.values()) children.push(fromHandle(child as Handle));
    return children;
  };
  return { name, isFolder: true, list };
}

/** Other browsers' way, which gives a folder's entries a batch at a time. */
function fromEntry(entry: FileSystemEntry): Dropped {
  const { name } = entry;
  const open = () =>
    new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  if (!entry.isDirectory) return { name, isFolder: false, open };
  const list = async () => {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const children: Dropped[] = [];
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      );
      if (batch.length === 0) return children;
      children.push(...batch.map(fromEntry));
    }
  };
  return { name, isFolder: true, list };
}

/** What cannot be opened is still listed, so that it is reported as not checked. */
async function listDropped(dropped: Dropped, name: string): Promise<Listed[]> {
  if (!dropped.isFolder) return [{ name, file: await dropped.open().catch(() => undefined) }];
  const children = await dropped.list().catch(() => undefined);
  if (!children) return [{ name, problem: CANNOT_LIST }];
  const wanted = children.filter((child) => !isHidden(child.name));
  return (await Promise.all(wanted.map((child) => listDropped(child, `${name}/${child.name}`)))).flat();
}

type DroppedItem = DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle | null> };

/** Call it while the drop is being handled: afterwards the browser empties the list. */
export async function listDrop(items: DataTransferItemList): Promise<Listed[]> {
  const lists = [...items].map(async (item: DroppedItem) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (!entry?.isDirectory) return listFiles(file ? [file] : []);
    const handle = await item.getAsFileSystemHandle?.().catch(() => null);
    return inFolder(
      entry.name,
      await listDropped(handle ? fromHandle(handle) : fromEntry(entry), entry.name),
    );
  });
  return (await Promise.all(lists)).flat();
}

/** From all the files under one folder, as a folder picker gives them. */
export function listFolder(files: readonly File[]): Listed[] {
  const all = files.map((file) => ({ name: file.webkitRelativePath, file }));
  const isWanted = ({ name }: Listed) => !name.split("/").slice(1).some(isHidden);
  return inFolder(all[0]?.name.split("/")[0] ?? "", all.filter(isWanted));
}
